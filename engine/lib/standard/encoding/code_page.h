/* code_page.h: character sets with one byte a character, as iconv knows them. */
#pragma once
#include "value/state.h"

enum {
    CODE_PAGE_UNUSED = 0xffff,
    CODE_PAGE_GUESSES = 2048,
};

typedef struct CodePage {
    uint16_t characters[256];           /* Unicode's for each byte, or CODE_PAGE_UNUSED */
    uint8_t guesses[CODE_PAGE_GUESSES]; /* the first byte past ASCII whose character leaves this remainder, or 0 */
    const char *name;
    struct CodePage *next;
} CodePage;

/* `name` is iconv's, and static. The result lasts as long as the Vm. Without iconv's table it has ASCII alone. */
const CodePage *code_page_find(Vm *vm, const char *name);

/* Returns the byte for a Unicode character, or -1. */
int code_page_byte(const CodePage *page, uint32_t character);
