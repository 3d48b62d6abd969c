/* multibyte.c: the Chinese, Japanese and Korean encodings that have no state. iconv has their tables.
 * It is asked about one character at a time, so that ASCII and errors are treated as PHP treats them. */
#include "lib/mbstring/codecs/codecs.h"
#include "value/upcalls.h"
#include <iconv.h>

typedef struct Table {
    const char *name;
    iconv_t decoder, encoder; /* (iconv_t)-1 if the system lacks the table */
    struct Table *next;
} Table;

typedef struct Tables {
    Table *first;
} Tables;

VM_STATE(Tables, open_tables)

static apr_status_t close_converter(void *converter)
{
    iconv_close(converter);
    return APR_SUCCESS;
}

static iconv_t open_converter(Vm *vm, const char *to, const char *from)
{
    iconv_t converter = iconv_open(to, from);

    if (converter != (iconv_t)-1)
        apr_pool_cleanup_register(vm->lasting_pool, converter, close_converter, apr_pool_cleanup_null);
    return converter;
}

static const Table *find_table(Vm *vm, const char *name)
{
    Tables *tables = open_tables(vm);

    vm_check_time(vm);
    for (const Table *table = tables->first; table; table = table->next)
        if (table->name == name)
            return table;

    Table *table = apr_palloc(vm->lasting_pool, sizeof(*table));
    *table = (Table){name, open_converter(vm, "WCHAR_T", name), open_converter(vm, name, "WCHAR_T"), tables->first};
    return tables->first = table;
}

/* Returns the size of the output, or 0 unless all the input has an exact counterpart. */
static size_t convert(iconv_t converter, const void *input, size_t length, void *output, size_t room)
{
    char *in = (char *)input, *out = output;

    if (converter == (iconv_t)-1)
        return 0;
    bool is_exact = iconv(converter, &in, &length, &out, &room) == 0;
    iconv(converter, NULL, NULL, &out, &room);
    return is_exact ? (size_t)(out - (char *)output) : 0;
}

/* iconv has no CP51932, whose characters are those of this table in another form. */
static const char windows_table[] = "CP932";

static bool is_windows_euc(const char *table)
{
    return !strcmp(table, "CP51932");
}

void table_decode(Vm *vm, const char *table, const uint8_t *bytes, size_t length, Buffer *text)
{
    uint32_t characters[LONGEST_SEQUENCE];
    uint8_t shifted[2];

    if (is_windows_euc(table)) {
        table = windows_table;
        length = windows_euc_to_shift_jis(bytes, length, shifted);
        bytes = shifted;
    }
    size_t count = convert(find_table(vm, table)->decoder, bytes, length, characters, sizeof(characters)) / 4;

    if (!count)
        text_append(text, BAD_INPUT);
    for (size_t i = 0; i < count; i++)
        text_append(text, characters[i]);
}

size_t table_encode(Vm *vm, const char *table, uint32_t character, uint8_t bytes[static LONGEST_SEQUENCE])
{
    /* Windows and the Japanese standards give different Unicode characters for the same signs. */
    static const uint16_t twins[][2] = {{0xff5e, 0x301c}, {0xff0d, 0x2212}, {0x2225, 0x2016}, {0xffe0, 0xa2},
                                        {0xffe1, 0xa3},   {0xffe2, 0xac},   {0x203e, 0xffe3}};

    if (is_windows_euc(table)) {
        character = character == 0xa5 ? 0xffe5 : character == 0x203e ? 0xffe3 : character;
        return windows_euc_from_shift_jis(bytes, table_encode(vm, windows_table, character, bytes));
    }
    iconv_t encoder = find_table(vm, table)->encoder;
    bool follows_standard = !strcmp(table, "SJIS") || !strcmp(table, "EUC-JP");

    for (size_t i = 0; i < COUNT_OF(twins) && follows_standard; i++)
        if (character == twins[i][0])
            character = twins[i][1];
    if (character == 0xa5 && !strcmp(table, "SJIS"))
        character = 0xffe5;
    return convert(encoder, &character, sizeof(character), bytes, LONGEST_SEQUENCE);
}

static size_t measure_multibyte(const Encoding *encoding, const uint8_t *at)
{
    uint8_t lead = *at;

    if (lead <= 0x80 || lead == 0xff)
        return 1;
    if (encoding->flags & ENCODING_SHIFT_JIS)
        return lead < 0xa0 || (lead >= 0xe0 && lead <= 0xfc) ? 2 : 1;
    if (encoding->flags & ENCODING_EUC_JP)
        return lead == 0x8f ? 3 : lead == 0x8e || lead > 0xa0 ? 2 : 1;
    if (encoding->flags & ENCODING_GB18030)
        return ascii_is_digit(at[1]) ? 4 : 2;
    if (encoding->flags & ENCODING_EUC_TW && lead == 0x8e)
        return 4;
    return lead > 0xa0 || (strncmp(encoding->table, "EUC", 3) && strcmp(encoding->table, "BIG5")) ? 2 : 1;
}

/* iconv passes C1 controls through some of these encodings. */
static bool is_stray_control(const Encoding *encoding, uint8_t byte)
{
    return byte >= 0x80 && byte <= 0xa0 && strcmp(encoding->table, "GBK") != 0;
}

static bool decode_multibyte(Vm *vm, const Encoding *encoding, const uint8_t *at, const uint8_t *end, Buffer *text)
{
    for (size_t length; at < end; at += length) {
        length = measure_multibyte(encoding, at);
        if (length > (size_t)(end - at))
            length = (size_t)(end - at);
        if (*at < 0x80)
            text_append(text, *at);
        else if (length == 1 && is_stray_control(encoding, *at))
            text_append(text, BAD_INPUT);
        else
            table_decode(vm, encoding->table, at, length, text);
    }
    return true;
}

static bool put_multibyte(Encoder *encoder, uint32_t character)
{
    uint8_t bytes[LONGEST_SEQUENCE] = {(uint8_t)character};
    size_t length = character < 0x80 ? 1 : table_encode(encoder->vm, encoder->encoding->table, character, bytes);

    if (length == 1 && is_stray_control(encoder->encoding, bytes[0]))
        return false;
    buffer_append(&encoder->bytes, (const char *)bytes, length);
    return length > 0;
}

const Codec multibyte_codec = {decode_multibyte, put_multibyte, NULL, measure_multibyte, NULL};
