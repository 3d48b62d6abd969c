/* reader.c: walking a JPEG's segments and a TIFF's directories.
 *
 * Offsets in a file can overlap and loop. So each read is checked against the end, and all of them together may take
 * only a few times the size of what is read. */
#include "lib/exif/exif.h"
#include <unistr.h>

enum {
    TAG_WIDTH = 0x0100,
    TAG_HEIGHT = 0x0101,
    TAG_PHOTOMETRIC = 0x0106,
    TAG_THUMBNAIL_OFFSET = 0x0201,
    TAG_THUMBNAIL_LENGTH = 0x0202,
    TAG_COPYRIGHT = 0x8298,
    TAG_EXIF_DIRECTORY = 0x8769,
    TAG_GPS_DIRECTORY = 0x8825,
    TAG_MAKER_NOTE = 0x927C,
    TAG_FIRST_WINDOWS = 0x9C9B,
    TAG_LAST_WINDOWS = 0x9C9F,
    TAG_EXIF_WIDTH = 0xA002,
    TAG_EXIF_HEIGHT = 0xA003,
    TAG_INTEROP_DIRECTORY = 0xA005,
};

typedef enum Format {
    FORMAT_BYTE = 1,
    FORMAT_TEXT,
    FORMAT_SHORT,
    FORMAT_LONG,
    FORMAT_RATIONAL,
    FORMAT_SIGNED_BYTE,
    FORMAT_UNDEFINED,
    FORMAT_SIGNED_SHORT,
    FORMAT_SIGNED_LONG,
    FORMAT_SIGNED_RATIONAL,
    FORMAT_FLOAT,
    FORMAT_DOUBLE,
    FORMAT_COUNT,
} Format;

static const uint8_t format_sizes[FORMAT_COUNT] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};

enum {
    ENTRY_SIZE = 12,
    MOST_DIRECTORIES = 16,
    MOST_FAULTS = 10,
    READS_OF_EACH_BYTE = 4
};
enum {
    MARKER_SCAN = 0xDA,
    MARKER_END = 0xD9,
    MARKER_EXIF = 0xE1,
    MARKER_COMMENT = 0xFE
};

typedef struct Reader {
    Vm *vm;
    Stream *stream;
    const char *name;
    Exif *exif;
    uint64_t start, size; /* of the part of the file that offsets count in */
    uint64_t allowance;   /* of bytes that may still be read */
    uint32_t directories, faults;
    uint64_t thumbnail_offset, thumbnail_length;
} Reader;

static bool report(Reader *reader, const char *fault)
{
    if (reader->faults++ < MOST_FAULTS)
        builtin_error_about(reader->vm, E_WARNING, reader->name, "%s", fault);
    return false;
}

static void focus(Reader *reader, uint64_t start, uint64_t size)
{
    reader->start = start;
    reader->size = size;
    reader->allowance = size * READS_OF_EACH_BYTE;
}

/* Returns exactly these bytes, owned, or NULL. */
static String *fetch(Reader *reader, uint64_t offset, uint64_t length)
{
    vm_check_time(reader->vm);
    if (offset > reader->size || length > reader->size - offset || length > reader->allowance ||
        reader->vm->exception || !stream_seek(reader->vm, reader->stream, (int64_t)(reader->start + offset), SEEK_SET))
        return NULL;
    reader->allowance -= length;
    String *bytes = length ? stream_read_all(reader->vm, reader->stream, length) : string_empty();
    if (bytes->length == length)
        return bytes;
    string_release(reader->vm, bytes);
    return NULL;
}

static bool fetch_into(Reader *reader, uint64_t offset, void *into, size_t length)
{
    String *bytes = fetch(reader, offset, length);
    if (!bytes)
        return false;
    memcpy(into, bytes->bytes, length);
    string_release(reader->vm, bytes);
    return true;
}

static uint64_t decode_number(const char *bytes, size_t size, bool is_big_endian)
{
    uint64_t number = 0;
    for (size_t at = 0; at < size; at++)
        number = number << 8 | (uint8_t)bytes[is_big_endian ? at : size - 1 - at];
    return number;
}

static uint64_t number_at(const Reader *reader, const char *bytes, size_t size)
{
    return decode_number(bytes, size, reader->exif->is_big_endian);
}

String *exif_decode_utf16(Vm *vm, const char *bytes, size_t length, bool is_big_endian)
{
    Buffer text = buffer_new(vm);
    for (size_t at = 0; at + 2 <= length;) {
        uint16_t units[2] = {decode_number(bytes + at, 2, is_big_endian),
                             at + 4 <= length ? decode_number(bytes + at + 2, 2, is_big_endian) : 0};
        ucs4_t character;
        at += 2 * (size_t)u16_mbtouc(&character, units, COUNT_OF(units));
        if (character == 0)
            break;
        buffer_append_utf8(&text, character);
    }
    return buffer_finish(&text);
}

/* Tags */

static Value decode_component(const Reader *reader, Format format, const char *bytes)
{
    union {
        uint64_t whole;
        double real;
    } wide = {number_at(reader, bytes, format_sizes[format])};
    union {
        uint32_t whole;
        float real;
    } narrow = {(uint32_t)wide.whole};

    switch (format) {
    case FORMAT_RATIONAL:
        return value_string(
            string_format(reader->vm, "%lu/%lu", number_at(reader, bytes, 4), number_at(reader, bytes + 4, 4)));
    case FORMAT_SIGNED_RATIONAL:
        return value_string(string_format(reader->vm, "%d/%d", (int32_t)number_at(reader, bytes, 4),
                                          (int32_t)number_at(reader, bytes + 4, 4)));
    case FORMAT_SIGNED_SHORT:
        return value_int((int16_t)narrow.whole);
    case FORMAT_SIGNED_LONG:
        return value_int((int32_t)narrow.whole);
    case FORMAT_FLOAT:
        return value_float(narrow.real);
    case FORMAT_DOUBLE:
        return value_float(wide.real);
    default:
        return value_int(narrow.whole);
    }
}

static Value decode_value(const Reader *reader, uint32_t tag, Format format, const String *bytes)
{
    size_t size = format_sizes[format];
    if (size == 1) {
        size_t length = format == FORMAT_TEXT || tag == TAG_MAKER_NOTE ? strlen(bytes->bytes) : bytes->length;
        return length ? value_bytes(reader->vm, bytes->bytes, length) : value_null();
    }
    if (bytes->length <= size)
        return bytes->length ? decode_component(reader, format, bytes->bytes) : value_null();
    Array *components = array_new(reader->vm, bytes->length / size);
    for (size_t at = 0; at < bytes->length; at += size)
        array_push(reader->vm, components, decode_component(reader, format, bytes->bytes + at));
    return value_array(components);
}

/* Takes `value`. */
static void store(const Reader *reader, Section section, uint32_t tag, Value value)
{
    const char *name = exif_tag_name(section, tag);
    char unknown[32];
    snprintf(unknown, sizeof unknown, "UndefinedTag:0x%04X", tag);
    array_set_text(reader->vm, &reader->exif->sections[section], name ? name : unknown, value);
    reader->exif->found |= 1 << section | 1 << SECTION_ANY_TAG;
}

/* A TIFF has its own size and colours in tags. */
static void note_number(Reader *reader, Section section, uint32_t tag, int64_t number)
{
    Exif *exif = reader->exif;
    if (section == SECTION_THUMBNAIL) {
        if (tag == TAG_THUMBNAIL_OFFSET)
            reader->thumbnail_offset = number;
        if (tag == TAG_THUMBNAIL_LENGTH)
            reader->thumbnail_length = number;
    } else if (exif->type != IMAGE_JPEG) {
        if (tag == TAG_WIDTH || tag == TAG_EXIF_WIDTH)
            exif->width = number;
        if (tag == TAG_HEIGHT || tag == TAG_EXIF_HEIGHT)
            exif->height = number;
        if (tag == TAG_PHOTOMETRIC) /* the others are grey, or a mask */
            exif->is_color = number == 2 || number == 3 || number == 5 || number == 6 || number == 8;
    }
}

static bool read_directory(Reader *reader, Section section, uint64_t offset);

static bool use_tag(Reader *reader, Section section, uint32_t tag, Format format, const String *bytes)
{
    Exif *exif = reader->exif;
    Value value = decode_value(reader, tag, format, bytes);
    Section linked = tag == TAG_EXIF_DIRECTORY      ? SECTION_EXIF
                     : tag == TAG_GPS_DIRECTORY     ? SECTION_GPS
                     : tag == TAG_INTEROP_DIRECTORY ? SECTION_INTEROP
                                                    : SECTION_COUNT;

    if (linked != SECTION_COUNT && value_is_int(&value)) {
        if (exif->type == IMAGE_JPEG)
            store(reader, section, tag, value);
        exif->found |= 1 << linked;
        return value.integer == 0 || read_directory(reader, linked, value.integer);
    }
    if (value_is_int(&value))
        note_number(reader, section, tag, value.integer);
    if (tag >= TAG_FIRST_WINDOWS && tag <= TAG_LAST_WINDOWS)
        store(reader, SECTION_WINXP, tag,
              value_string(exif_decode_utf16(reader->vm, bytes->bytes, bytes->length, false)));
    if (tag == TAG_COPYRIGHT && section != SECTION_THUMBNAIL)
        value_replace(reader->vm, &exif->copyright, value_string(string_retain(bytes)));
    store(reader, section, tag, value);
    return true;
}

static bool read_entry(Reader *reader, Section section, const char *entry)
{
    uint32_t tag = number_at(reader, entry, 2), format = number_at(reader, entry + 2, 2);
    const char *name = exif_tag_name(section, tag) ? exif_tag_name(section, tag) : "UndefinedTag";
    char fault[160];

    if (format == 0 || format >= FORMAT_COUNT) {
        snprintf(fault, sizeof fault, "Process tag(x%04X=%s): Illegal format code 0x%04X, suppose BYTE", tag, name,
                 format);
        report(reader, fault);
        format = FORMAT_BYTE;
    }
    uint64_t length = number_at(reader, entry + 4, 4) * format_sizes[format], offset = number_at(reader, entry + 8, 4);
    String *bytes = length <= 4 ? string_new(reader->vm, entry + 8, length) : fetch(reader, offset, length);
    if (!bytes) {
        snprintf(fault, sizeof fault,
                 "Process tag(x%04X=%s): Illegal pointer offset(x%04lX + x%04lX = x%04lX > x%04lX)", tag, name, offset,
                 length, offset + length, reader->size);
        report(reader, fault);
        return reader->faults < MOST_FAULTS;
    }
    bool goes_on = use_tag(reader, section, tag, format, bytes);
    string_release(reader->vm, bytes);
    return goes_on;
}

static bool read_directory(Reader *reader, Section section, uint64_t offset)
{
    char field[4];
    if (++reader->directories > MOST_DIRECTORIES)
        return report(reader, "corrupt EXIF header: maximum directory nesting level reached");
    String *entries = fetch_into(reader, offset, field, 2)
                          ? fetch(reader, offset + 2, number_at(reader, field, 2) * ENTRY_SIZE)
                          : NULL;
    if (!entries)
        return report(reader, "Illegal IFD size");
    reader->exif->found |= 1 << SECTION_IFD0;
    bool goes_on = true;
    for (size_t at = 0; goes_on && at < entries->length; at += ENTRY_SIZE)
        goes_on = read_entry(reader, section, entries->bytes + at);
    offset += 2 + entries->length;
    string_release(reader->vm, entries);
    /* The directory after the first is the thumbnail's. */
    if (goes_on && section == SECTION_IFD0 && fetch_into(reader, offset, field, 4) && number_at(reader, field, 4))
        return read_directory(reader, SECTION_THUMBNAIL, number_at(reader, field, 4));
    return goes_on;
}

static bool read_tiff(Reader *reader)
{
    Exif *exif = reader->exif;
    char header[8];

    if (!fetch_into(reader, 0, header, sizeof header) || (memcmp(header, "II", 2) != 0 && memcmp(header, "MM", 2) != 0))
        return report(reader, "Invalid TIFF alignment marker");
    exif->has_tags = true;
    exif->is_big_endian = header[0] == 'M';
    if (number_at(reader, header + 2, 2) != '*')
        return report(reader, "Invalid TIFF start (1)");
    bool is_whole = read_directory(reader, SECTION_IFD0, number_at(reader, header + 4, 4));
    if (reader->thumbnail_offset && reader->thumbnail_length) {
        exif->thumbnail = fetch(reader, reader->thumbnail_offset, reader->thumbnail_length);
        if (!exif->thumbnail)
            report(reader, "Thumbnail goes IFD boundary or end of file reached");
    }
    return is_whole;
}

/* JPEG */

static bool is_frame_marker(uint8_t marker)
{
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static void use_segment(Reader *reader, uint8_t marker, uint64_t offset, uint64_t length)
{
    Exif *exif = reader->exif;
    char start[6];

    if (marker == MARKER_COMMENT) {
        String *comment = fetch(reader, offset, length);
        if (!comment)
            return;
        array_push(reader->vm, exif->sections[SECTION_COMMENT], value_text(reader->vm, comment->bytes));
        exif->found |= 1 << SECTION_COMMENT;
        string_release(reader->vm, comment);
    } else if (length < sizeof start || !fetch_into(reader, offset, start, sizeof start)) {
        return;
    } else if (is_frame_marker(marker)) {
        exif->height = decode_number(start + 1, 2, true);
        exif->width = decode_number(start + 3, 2, true);
        exif->is_color = start[5] == 3;
    } else if (marker == MARKER_EXIF && memcmp(start, "Exif\0", sizeof start) == 0 && !exif->has_tags) {
        Reader inner = *reader;
        focus(&inner, offset + sizeof start, length - sizeof start);
        read_tiff(&inner);
    }
}

static bool read_jpeg(Reader *reader)
{
    uint8_t head[4];
    for (uint64_t offset = 2; fetch_into(reader, offset, head, sizeof head);) {
        uint64_t length = (uint64_t)head[2] << 8 | head[3];
        if (head[0] != 0xFF || head[1] == 0xFF) { /* padding */
            offset++;
            continue;
        }
        if (head[1] == MARKER_SCAN)
            return true;
        if (head[1] == MARKER_END)
            return report(reader, "No image in jpeg!");
        if (length < 2)
            break;
        use_segment(reader, head[1], offset + sizeof head, length - 2);
        offset += 2 + length;
    }
    return report(reader, "File structure corrupted");
}

bool exif_read(Vm *vm, Stream *stream, const char *name, Exif *exif)
{
    Reader reader = {.vm = vm, .stream = stream, .name = name, .exif = exif};
    char start[4] = {0};

    *exif = (Exif){0};
    for (Section section = 0; section < SECTION_COUNT; section++)
        exif->sections[section] = array_new(vm, 0);
    if (stream_seek(vm, stream, 0, SEEK_END))
        exif->file_size = stream->position;
    focus(&reader, 0, exif->file_size);
    if (!fetch_into(&reader, 0, start, sizeof start) && exif->file_size < 2)
        return report(&reader, vm_format(vm, "File too small (%ld)", exif->file_size));
    if (memcmp(start, "\xFF\xD8", 2) == 0) {
        exif->type = IMAGE_JPEG;
        return read_jpeg(&reader) || report(&reader, "Invalid JPEG file");
    }
    if (memcmp(start, "II*\0", 4) != 0 && memcmp(start, "MM\0*", 4) != 0)
        return report(&reader, "File not supported");
    exif->type = start[0] == 'I' ? IMAGE_TIFF_II : IMAGE_TIFF_MM;
    return read_tiff(&reader) || report(&reader, "Invalid TIFF file");
}

void exif_free(Vm *vm, Exif *exif)
{
    for (Section section = 0; section < SECTION_COUNT; section++)
        array_release(vm, exif->sections[section]);
    if (exif->thumbnail)
        string_release(vm, exif->thumbnail);
    value_release(vm, &exif->copyright);
}
