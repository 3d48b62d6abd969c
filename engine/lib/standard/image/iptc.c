/* iptc.c: the IPTC records that press photographs carry in a JPEG's APP13 segment. */
#include "lib/standard/file/file.h"

enum {
    RECORD_MARK = 0x1c,
    APP0 = 0xe0,
    APP1 = 0xe1,
    APP13 = 0xed,
    START_OF_SCAN = 0xda,
    END_OF_IMAGE = 0xd9
};

static void add_record(Vm *vm, Array **records, const uint8_t *record, Value contents)
{
    String *name = string_format(vm, "%u#%03u", record[1], record[2]);
    Value *list = array_find_or_add(vm, records, array_key_name(name));
    string_release(vm, name);
    if (value_is_null(list))
        value_store(list, value_array(array_new(vm, 1)));
    array_push(vm, list->array, contents);
}

BUILTIN(iptcparse, "string $iptc_block: array|false")
{
    const uint8_t *at = (const uint8_t *)args[0].string->bytes, *end = at + args[0].string->length;
    while (at < end && !(at[0] == RECORD_MARK && (at[1] == 1 || at[1] == 2)))
        at++;
    Array *records = array_empty();
    while (end - at >= 5 && at[0] == RECORD_MARK) {
        ptrdiff_t header = at[3] & 0x80 ? 9 : 5, length = 0; /* a long record has four more bytes of length */
        for (ptrdiff_t i = header == 9 ? 5 : 3; i < header && at + i < end; i++)
            length = length << 8 | at[i];
        if (header + length > end - at)
            break;
        add_record(vm, &records, at, value_bytes(vm, (const char *)at + header, length));
        at += header + length;
    }
    return give(result, records->count ? value_array(records) : value_bool(false));
}

static void append_short(Buffer *output, size_t number)
{
    buffer_append(output, (char[]){(char)(number >> 8), (char)number}, 2);
}

/* The records travel as a Photoshop resource, of even length. */
static void append_segment(Buffer *output, const String *records)
{
    static const char header[] = "Photoshop 3.0\0"
                                 "8BIM\4\4\0\0\0\0";
    size_t length = records->length + records->length % 2;
    append_short(output, 0xff00 | APP13);
    append_short(output, 2 + sizeof header - 1 + 2 + length);
    buffer_append(output, header, sizeof header - 1);
    append_short(output, length);
    buffer_append(output, records->bytes, length);
}

/* Returns the owned picture with `records` after its first APP0 or APP1 segment, and without its old ones. */
static String *embed(Vm *vm, const String *picture, const String *records)
{
    const uint8_t *bytes = (const uint8_t *)picture->bytes;
    Buffer output = buffer_new(vm);
    size_t at = 2;
    buffer_append(&output, picture->bytes, at);
    for (bool is_added = false; at + 4 <= picture->length && bytes[at] == 0xff;) {
        uint8_t marker = bytes[at + 1];
        size_t length = marker == 0xff ? 1 : 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
        if (marker == START_OF_SCAN || marker == END_OF_IMAGE || length > picture->length - at)
            break;
        if (marker != APP13)
            buffer_append(&output, picture->bytes + at, length);
        if ((marker == APP0 || marker == APP1) && !is_added) {
            append_segment(&output, records);
            is_added = true;
        }
        at += length;
    }
    buffer_append(&output, picture->bytes + at, picture->length - at);
    return buffer_finish(&output);
}

BUILTIN(iptcembed, "string $iptc_data, string $filename, int $spool = 0: string|bool")
{
    enum {
        MOST_RECORD_BYTES = 0xffff - 29
    };
    if (!argument_has_no_nul(vm, 2))
        return false;
    if (args[0].string->length > MOST_RECORD_BYTES)
        return throw_argument_value(vm, 1, "is too large");
    String *picture = args[1].string->length ? stream_read_path(vm, args[1].string->bytes, 0, NULL) : NULL;
    if (!picture)
        return give_false_warning(vm, result, "Unable to open %s", args[1].string->bytes);
    String *embedded = strncmp(picture->bytes, "\xff\xd8", 2) == 0 ? embed(vm, picture, args[0].string) : NULL;
    string_release(vm, picture);
    give_string_or_false(result, embedded);
    if (embedded && args[2].integer > 0)
        output_string(vm, embedded);
    if (embedded && args[2].integer >= 2)
        value_replace(vm, result, value_bool(true));
    return true;
}
