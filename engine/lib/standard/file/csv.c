/* csv.c: comma-separated values. */
#include "lib/standard/file/csv.h"
#include "lib/standard/file/file.h"
#include <apr_lib.h>

static bool read_character(Vm *vm, uint32_t number, char *character)
{
    const String *given = vm->stack.frame->registers[number - 1].string;
    if (number > argument_count(vm))
        return true;
    *character = given->bytes[0];
    return given->length == 1 || throw_argument_value(vm, number, "must be a single character");
}

bool csv_read_format(Vm *vm, uint32_t first, const char *advice, CsvFormat *format)
{
    if (!read_character(vm, first, &format->separator) || !read_character(vm, first + 1, &format->enclosure))
        return false;
    if (first + 2 > argument_count(vm))
        return !advice || builtin_error(vm, E_DEPRECATED, "the $escape parameter must be provided%s", advice);
    const String *escape = vm->stack.frame->registers[first + 1].string;
    format->escape = escape->length ? (uint8_t)escape->bytes[0] : CSV_NO_ESCAPE;
    return escape->length <= 1 || throw_argument_value(vm, first + 2, "must be empty or a single character");
}

typedef struct Reader {
    Vm *vm;
    const CsvFormat *format;
    Stream *stream;
    String *line;
    const char *at, *end; /* `end` is ahead of the line's own end */
} Reader;

/* Takes `line`. */
static void start_line(Reader *reader, String *line)
{
    string_release(reader->vm, reader->line);
    reader->line = line;
    reader->at = line->bytes;
    reader->end = line->bytes + length_without_line_end(line->bytes, line->length);
}

/* Reads from just after an opening enclosure to just after the closing one. */
static void read_enclosed(Reader *reader, Buffer *field)
{
    const CsvFormat *format = reader->format;
    for (;;) {
        while (reader->at < reader->end) {
            char byte = *reader->at++;
            bool has_next = reader->at < reader->end;
            if (byte == format->enclosure) {
                if (!has_next || *reader->at != byte)
                    return;
                reader->at++;
            } else if ((uint8_t)byte == format->escape && has_next) {
                buffer_append_byte(field, byte);
                byte = *reader->at++;
            }
            buffer_append_byte(field, byte);
        }
        buffer_append(field, reader->end, reader->line->bytes + reader->line->length - reader->end);
        String *next = reader->stream ? stream_read_line(reader->vm, reader->stream, SIZE_MAX) : NULL;
        if (!next)
            return;
        start_line(reader, next);
    }
}

/* Leaves the reader at the separator, or at the end. */
static String *read_field(Reader *reader)
{
    char separator = reader->format->separator;
    const char *start = reader->at;
    while (start < reader->end && *start != separator && apr_isspace(*start))
        start++;
    Buffer field = buffer_new(reader->vm);
    bool is_enclosed = start < reader->end && *start == reader->format->enclosure;
    if (is_enclosed) {
        reader->at = start + 1;
        read_enclosed(reader, &field);
    }
    start = reader->at;
    const char *stop = memchr(start, separator, reader->end - start);
    reader->at = stop ? stop : reader->end;
    if (!is_enclosed)
        return string_new(reader->vm, start, length_without_line_end(start, reader->at - start));
    buffer_append(&field, start, reader->at - start);
    return buffer_finish(&field);
}

Array *csv_parse(Vm *vm, const CsvFormat *format, const String *line, Stream *stream)
{
    Reader reader = {.vm = vm, .format = format, .stream = stream, .line = string_empty()};
    start_line(&reader, string_retain(line));
    Array *fields = array_new(vm, 0);
    if (reader.at == reader.end) {
        array_push(vm, fields, value_null());
    } else {
        do
            array_push(vm, fields, value_string(read_field(&reader)));
        while (reader.at++ < reader.end);
    }
    string_release(vm, reader.line);
    return fields;
}

static bool needs_enclosing(const CsvFormat *format, const String *field)
{
    for (const char *at = field->bytes; at < field->bytes + field->length; at++)
        if (*at == format->separator || *at == format->enclosure || (uint8_t)*at == format->escape || *at == '\n' ||
            *at == '\r' || *at == '\t' || *at == ' ')
            return true;
    return false;
}

static void append_field(Buffer *record, const CsvFormat *format, const String *field)
{
    if (!needs_enclosing(format, field)) {
        buffer_append_string(record, field);
        return;
    }
    buffer_append_byte(record, format->enclosure);
    bool is_escaped = false;
    for (const char *at = field->bytes; at < field->bytes + field->length; at++) {
        bool is_escape = (uint8_t)*at == format->escape;
        if (*at == format->enclosure && !is_escaped && !is_escape)
            buffer_append_byte(record, *at);
        buffer_append_byte(record, *at);
        is_escaped = is_escape;
    }
    buffer_append_byte(record, format->enclosure);
}

ssize_t csv_write(Vm *vm, const CsvFormat *format, const Array *fields, const String *line_end, Stream *stream)
{
    Buffer record = buffer_new(vm);
    uint32_t left = fields->count;
    ARRAY_FOREACH (fields, entry) {
        String *field = value_to_string(vm, entry.value);
        if (!field)
            break;
        append_field(&record, format, field);
        string_release(vm, field);
        if (--left)
            buffer_append_byte(&record, format->separator);
    }
    buffer_append_string(&record, line_end);
    ssize_t count = vm->exception ? -1 : stream_write(vm, stream, record.bytes, record.length);
    buffer_free(&record);
    return count;
}

BUILTIN(fputcsv, "$stream, array $fields, " CSV_PARAMETERS ", string $eol = \"\\n\": int|false")
{
    CsvFormat format = CSV_DEFAULT_FORMAT;
    Stream *stream = argument_stream(vm, 1);
    return stream && csv_read_format(vm, 3, CSV_ADVICE, &format) &&
           give_count_or_false(result, csv_write(vm, &format, args[1].array, args[5].string, stream));
}

BUILTIN(fgetcsv, "$stream, ?int $length = null, " CSV_PARAMETERS ": array|false")
{
    CsvFormat format = CSV_DEFAULT_FORMAT;
    Stream *stream = argument_stream(vm, 1);
    if (!stream || !csv_read_format(vm, 3, CSV_ADVICE, &format))
        return false;
    int64_t length = value_is_int(&args[1]) ? args[1].integer : 0;
    if (length < 0 || length == INT64_MAX)
        return throw_argument_value(vm, 2, "must be between 0 and %ld", INT64_MAX - 1);
    String *line = stream_read_line(vm, stream, length ? (size_t)length : SIZE_MAX);
    if (!line)
        return give(result, value_bool(false));
    *result = value_array(csv_parse(vm, &format, line, stream));
    string_release(vm, line);
    return true;
}

BUILTIN(str_getcsv, "string $string, " CSV_PARAMETERS ": array")
{
    CsvFormat format = CSV_DEFAULT_FORMAT;
    return csv_read_format(vm, 2, CSV_ADVICE, &format) &&
           give(result, value_array(csv_parse(vm, &format, args[0].string, NULL)));
}
