/* multibyte.c: the Chinese, Japanese and Korean encodings that have no state. iconv has their tables.
 * It is asked about one character at a time, so that ASCII and errors are treated as PHP treats them. */
#include "lib/mbstring/codecs/codecs.h"
#include "value/upcalls.h"
#include <endian.h>
#include <iconv.h>

enum {
    MEMO_COUNT = 2048,
    LONGEST_REMEMBERED = 3, /* bytes, which share a word with their count */
};

/* One of iconv's answers, which takes ten times as long to ask for again. A later one may take its place. */
typedef struct Memo {
    uint32_t question, answer; /* no question is 0 */
} Memo;

typedef struct Table {
    const char *name;
    iconv_t decoder, encoder; /* (iconv_t)-1 if the system lacks the table */
    bool is_windows_euc;      /* iconv has no CP51932, whose characters are those of CP932 in another form */
    struct Table *next;
    Memo decoded[MEMO_COUNT], encoded[MEMO_COUNT];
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

static NOINLINE Table *open_table(Vm *vm, const char *name)
{
    Table *table = apr_pcalloc(vm->lasting_pool, sizeof(*table));

    table->name = name;
    table->is_windows_euc = !strcmp(name, "CP51932");
    const char *converted = table->is_windows_euc ? "CP932" : name;
    table->decoder = open_converter(vm, "WCHAR_T", converted);
    table->encoder = open_converter(vm, converted, "WCHAR_T");
    table->next = open_tables(vm)->first;
    return open_tables(vm)->first = table;
}

ALWAYS_INLINE Table *find_table(Vm *vm, const char *name)
{
    vm_check_time(vm);
    for (Table *table = open_tables(vm)->first; table; table = table->next)
        if (table->name == name)
            return table;
    return open_table(vm, name);
}

/* The low three bytes of the word are the sequence's first, and the high one is its length. */
ALWAYS_INLINE uint32_t pack_sequence(const uint8_t *bytes, size_t length)
{
    return (uint32_t)length << 24 | (length > 2 ? bytes[2] << 16 : 0) | (length > 1 ? bytes[1] << 8 : 0) | bytes[0];
}

ALWAYS_INLINE Memo *memo_for(Memo memos[static MEMO_COUNT], uint32_t question)
{
    return &memos[(question * 0x9e3779b1U >> 16) % MEMO_COUNT];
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

static NOINLINE void ask_decoder(Table *table, const uint8_t *bytes, size_t length, Buffer *text)
{
    uint32_t characters[LONGEST_SEQUENCE], question = pack_sequence(bytes, length);
    uint8_t shifted[2];
    const uint8_t *asked = table->is_windows_euc ? shifted : bytes;
    size_t asked_length = table->is_windows_euc ? windows_euc_to_shift_jis(bytes, length, shifted) : length;
    size_t count = convert(table->decoder, asked, asked_length, characters, sizeof(characters)) / 4;

    if (!count)
        characters[count++] = BAD_INPUT;
    if (count == 1 && length <= LONGEST_REMEMBERED)
        *memo_for(table->decoded, question) = (Memo){question, characters[0]};
    for (size_t i = 0; i < count; i++)
        text_append(text, characters[i]);
}

ALWAYS_INLINE void decode_sequence(Table *table, const uint8_t *bytes, size_t length, Buffer *text)
{
    uint32_t question = pack_sequence(bytes, length);
    const Memo *memo = memo_for(table->decoded, question);

    if (memo->question == question)
        text_append(text, memo->answer);
    else
        ask_decoder(table, bytes, length, text);
}

void table_decode(Vm *vm, const char *table, const uint8_t *bytes, size_t length, Buffer *text)
{
    decode_sequence(find_table(vm, table), bytes, length, text);
}

static NOINLINE size_t ask_encoder(const Table *table, uint32_t character, uint8_t bytes[static LONGEST_SEQUENCE])
{
    /* Windows and the Japanese standards give different Unicode characters for the same signs. */
    static const uint16_t twins[][2] = {{0xff5e, 0x301c}, {0xff0d, 0x2212}, {0x2225, 0x2016}, {0xffe0, 0xa2},
                                        {0xffe1, 0xa3},   {0xffe2, 0xac},   {0x203e, 0xffe3}};
    bool follows_standard = !strcmp(table->name, "SJIS") || !strcmp(table->name, "EUC-JP");

    for (size_t i = 0; i < COUNT_OF(twins) && follows_standard; i++)
        if (character == twins[i][0])
            character = twins[i][1];
    if (character == 0xa5 && !strcmp(table->name, "SJIS"))
        character = 0xffe5;
    if (table->is_windows_euc)
        character = character == 0xa5 ? 0xffe5 : character == 0x203e ? 0xffe3 : character;
    size_t length = convert(table->encoder, &character, sizeof(character), bytes, LONGEST_SEQUENCE);
    return table->is_windows_euc ? windows_euc_from_shift_jis(bytes, length) : length;
}

size_t table_encode(Vm *vm, const char *table, uint32_t character, uint8_t bytes[static LONGEST_SEQUENCE])
{
    Table *found = find_table(vm, table);
    Memo *memo = memo_for(found->encoded, character);

    if (character && memo->question == character) {
        memcpy(bytes, &(uint32_t){htole32(memo->answer)}, LONGEST_SEQUENCE);
        return memo->answer >> 24;
    }
    size_t length = ask_encoder(found, character, bytes);
    if (length <= LONGEST_REMEMBERED)
        *memo = (Memo){character, length ? pack_sequence(bytes, length) : 0};
    return length;
}

static inline size_t measure_multibyte(const Encoding *encoding, const uint8_t *at)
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
    Table *table = find_table(vm, encoding->table);

    for (size_t length; at < end; at += length) {
        vm_check_time(vm);
        length = measure_multibyte(encoding, at);
        if (length > (size_t)(end - at))
            length = (size_t)(end - at);
        if (*at < 0x80)
            text_append(text, *at);
        else if (length == 1 && is_stray_control(encoding, *at))
            text_append(text, BAD_INPUT);
        else
            decode_sequence(table, at, length, text);
    }
    return true;
}

static bool put_multibyte(Encoder *encoder, uint32_t character)
{
    uint8_t bytes[LONGEST_SEQUENCE] = {(uint8_t)character};
    size_t length = character < 0x80 ? 1 : table_encode(encoder->vm, encoder->encoding->table, character, bytes);

    if (length == 1 && is_stray_control(encoder->encoding, bytes[0]))
        return false;
    memcpy(buffer_reserve(&encoder->bytes, sizeof bytes), bytes, sizeof bytes);
    encoder->bytes.length += length;
    return length > 0;
}

const Codec multibyte_codec = {decode_multibyte, put_multibyte, NULL, measure_multibyte, NULL};
