/* code_page.c: asking iconv once for each byte of a character set. */
#include "lib/standard/encoding/code_page.h"
#include <iconv.h>

typedef struct CodePages {
    CodePage *first;
} CodePages;

VM_STATE(CodePages, code_pages)

static uint16_t convert_byte(iconv_t converter, char byte)
{
    uint8_t units[2];
    char *in = &byte, *out = (char *)units;
    size_t in_left = 1, out_left = sizeof(units);

    iconv(converter, &in, &in_left, &out, &out_left);
    iconv(converter, NULL, NULL, &out, &out_left);
    return out_left ? CODE_PAGE_UNUSED : (uint16_t)(units[0] << 8 | units[1]);
}

const CodePage *code_page_find(Vm *vm, const char *name)
{
    CodePages *pages = code_pages(vm);

    for (const CodePage *page = pages->first; page; page = page->next)
        if (!strcmp(page->name, name))
            return page;

    CodePage *page = apr_pcalloc(vm->lasting_pool, sizeof(*page));
    iconv_t converter = iconv_open("UTF-16BE", name);
    bool is_known = converter != (iconv_t)-1;
    for (uint16_t byte = 0; byte < 256; byte++)
        page->characters[byte] = byte < 0x80 ? byte : is_known ? convert_byte(converter, (char)byte) : CODE_PAGE_UNUSED;
    if (is_known)
        iconv_close(converter);
    if (!strcmp(name, "MACINTOSH")) {
        /* Apple's own table, which PHP follows, differs from glibc's for the increment sign and the logo. */
        page->characters[0xc6] = 0x2206;
        page->characters[0xf0] = 0xf8ff;
    }
    for (uint8_t byte = 0xff; byte >= 0x80; byte--)
        if (page->characters[byte] != CODE_PAGE_UNUSED)
            page->guesses[page->characters[byte] % CODE_PAGE_GUESSES] = byte;
    page->name = name;
    page->next = pages->first;
    return pages->first = page;
}

int code_page_byte(const CodePage *page, uint32_t character)
{
    if (character < 256 && page->characters[character] == character)
        return (int)character;
    int first = page->guesses[character % CODE_PAGE_GUESSES];
    for (int byte = first; first && byte < 256 && character != CODE_PAGE_UNUSED; byte++)
        if (page->characters[byte] == character)
            return byte;
    return -1;
}
