#include "request/multipart_reader.h"
#include "request/body.h"
#include <apr_lib.h>

#define WINDOW_SIZE ((size_t)64 * 1024)
#define LONGEST_BOUNDARY 5000

typedef struct Line {
    const char *at, *end;
} Line;

const char *multipart_open(Vm *vm, MultipartReader *reader, const char *content_type, uint64_t limit)
{
    const char *parameter = strcasestr(content_type, "boundary");
    const char *boundary = parameter ? strchr(parameter, '=') : NULL;

    if (!boundary)
        return "Missing boundary";
    bool is_quoted = *++boundary == '"';
    size_t length = strcspn(boundary += is_quoted, is_quoted ? "\"" : ",;");
    if (is_quoted && !boundary[length])
        return "Invalid boundary";
    if (length > LONGEST_BOUNDARY)
        return "Boundary too large";
    *reader = (MultipartReader){
        .vm = vm,
        .delimiter = string_format(vm, "\n--%.*s", (int)length, boundary),
        .window = vm_allocate(vm, WINDOW_SIZE),
        .limit = limit,
    };
    return NULL;
}

void multipart_close(MultipartReader *reader)
{
    vm_free(reader->vm, reader->window, WINDOW_SIZE);
    string_release(reader->vm, reader->delimiter);
}

/* Returns false if nothing more came. */
static bool refill(MultipartReader *reader)
{
    reader->end -= reader->start;
    memmove(reader->window, reader->window + reader->start, reader->end);
    reader->start = 0;
    if (reader->end == WINDOW_SIZE)
        return false;
    size_t count = reader->total > reader->limit
                       ? 0
                       : body_consume(reader->vm, reader->window + reader->end, WINDOW_SIZE - reader->end);
    reader->total += count;
    reader->end += count;
    return count > 0;
}

/* A line that does not fit the window comes in pieces. One that the body ends in does not come at all. */
static bool next_line(MultipartReader *reader, Line *line)
{
    size_t searched = 0;
    const char *newline;

    while (
        !(newline = memchr(reader->window + reader->start + searched, '\n', reader->end - reader->start - searched))) {
        searched = reader->end - reader->start;
        if (!refill(reader))
            break;
    }
    if (!newline && reader->end < WINDOW_SIZE)
        return false;
    *line = (Line){reader->window + reader->start, newline ? newline : reader->window + reader->end};
    reader->start = (size_t)(line->end - reader->window) + (newline != NULL);
    if (line->end > line->at && line->end[-1] == '\r')
        line->end--;
    return true;
}

static void skip_spaces(Line *line)
{
    while (line->at < line->end && apr_isspace(*line->at))
        line->at++;
}

static bool skip_prefix(Line *line, const char *prefix)
{
    size_t length = strlen(prefix);
    bool has_it = (size_t)(line->end - line->at) >= length && strncasecmp(line->at, prefix, length) == 0;

    line->at += has_it ? length : 0;
    return has_it;
}

/* Reads a word or a quoted string. A backslash escapes only itself and the quote, since old browsers send C:\paths. */
static String *read_parameter_value(Vm *vm, Line *line)
{
    Buffer value = buffer_new(vm);

    skip_spaces(line);
    char quote = line->at < line->end && (*line->at == '"' || *line->at == '\'') ? *line->at++ : '\0';
    for (; line->at < line->end && (quote ? *line->at != quote : *line->at != ';' && !apr_isspace(*line->at));
         line->at++) {
        if (*line->at == '\\' && line->at + 1 < line->end && (line->at[1] == '\\' || line->at[1] == quote))
            line->at++;
        buffer_append_byte(&value, *line->at);
    }
    value.length = strlen(buffer_text(&value));
    return buffer_finish(&value);
}

static void replace(Vm *vm, String **slot, String *value)
{
    if (*slot)
        string_release(vm, *slot);
    *slot = value;
}

static void read_disposition(Vm *vm, Line line, PartHead *head)
{
    head->has_disposition = true;
    while (line.at < line.end) {
        skip_spaces(&line);
        String *other = NULL;
        String **slot = skip_prefix(&line, "name=")       ? &head->name
                        : skip_prefix(&line, "filename=") ? &head->filename
                                                          : &other;
        while (slot == &other && line.at < line.end && *line.at != ';' && *line.at++ != '=')
            continue;
        replace(vm, slot, read_parameter_value(vm, &line));
        replace(vm, &other, NULL);
        while (line.at < line.end && *line.at++ != ';')
            continue;
    }
}

static void read_header(Vm *vm, Buffer *header, PartHead *head)
{
    const char *text = buffer_text(header);
    Line line = {text, text + header->length};

    if (!head->has_disposition && skip_prefix(&line, "Content-Disposition:")) {
        read_disposition(vm, line, head);
    } else if (!head->type && skip_prefix(&line, "Content-Type:")) {
        skip_spaces(&line);
        head->type = string_new(vm, line.at, strcspn(line.at, ";"));
    }
    header->length = 0;
}

bool multipart_next_part(MultipartReader *reader, PartHead *head)
{
    const String *delimiter = reader->delimiter;
    Buffer header = buffer_new(reader->vm);
    Line line;

    do {
        if (!next_line(reader, &line))
            return false;
    } while (bytes_compare(line.at, (size_t)(line.end - line.at), delimiter->bytes + 1, delimiter->length - 1) != 0);

    *head = (PartHead){0};
    reader->is_at_delimiter = false;
    while (next_line(reader, &line) && line.at < line.end) {
        size_t length = (size_t)(line.end - line.at);
        bool continues_last = apr_isspace(*line.at) || !memchr(line.at, ':', length);
        if (!continues_last)
            read_header(reader->vm, &header, head);
        buffer_append(&header, line.at, length);
    }
    read_header(reader->vm, &header, head);
    buffer_free(&header);
    return true;
}

void part_head_free(Vm *vm, PartHead *head)
{
    replace(vm, &head->name, NULL);
    replace(vm, &head->filename, NULL);
    replace(vm, &head->type, NULL);
}

size_t multipart_next_piece(MultipartReader *reader, const char **bytes)
{
    const String *delimiter = reader->delimiter;
    bool has_more = true;

    if (reader->is_at_delimiter)
        return 0;
    while (has_more && reader->end - reader->start <= delimiter->length)
        has_more = refill(reader);

    size_t length = reader->end - reader->start;
    *bytes = reader->window + reader->start;
    const char *found = memmem(*bytes, length, delimiter->bytes, delimiter->length);
    if (found) {
        reader->is_at_delimiter = true;
        length = (size_t)(found - *bytes);
        reader->start += length;
        return length - (length && found[-1] == '\r');
    }
    /* The last bytes may be a carriage return and the start of the delimiter. */
    length -= has_more ? delimiter->length : 0;
    reader->start += length;
    return length;
}
