/* results.c: see results.h. */
#include "lib/tools/results.h"
#include "lib/tools/answer.h"
#include "lib/tools/visit.h"
#include <apr_lib.h>
#include <strings.h>

/* Storing */

/* A stored line with "=" starts a field. So a value keeps its line breaks, except ahead of a line that has one. */
static void append_value(Buffer *lines, const char *value)
{
    for (const char *line = value;; line += 1 + (line[0] == '\r' && line[1] == '\n')) {
        size_t length = strcspn(line, "\r\n");
        if (line != value)
            buffer_append_byte(lines, memchr(line, '=', length) ? ' ' : '\n');
        buffer_append(lines, line, length);
        line += length;
        if (!*line)
            break;
    }
    buffer_append_byte(lines, '\n');
}

Buffer results_from_form(Vm *vm, const char *omitted)
{
    const Visit *visit = visit_of(vm);
    Buffer lines = buffer_new(vm);

    for (size_t index = 0; index < visit->field_count; index++) {
        const Field *field = &visit->fields[index];
        if (omitted && strcasecmp(field->name, omitted) == 0)
            continue;
        for (const char *at = field->name; *at; at++)
            buffer_append_byte(&lines, *at == '=' || apr_iscntrl(*at) ? ' ' : *at);
        buffer_append_byte(&lines, '=');
        append_value(&lines, field->value);
    }
    return lines;
}

/* Showing */

typedef struct Spec {
    char letter;
    const char *divider; /* or NULL */
    bool has_occurred;
} Spec;

struct Display {
    Array *specs; /* a table, by the field's name in lowercase */
};

Display *display_new(Vm *vm, size_t first_word)
{
    Display *display = vm_allocate(vm, sizeof *display);
    const char *divider = NULL;

    display->specs = array_new_hash(vm, 0);
    for (size_t index = first_word; index < visit_of(vm)->word_count; index++) {
        const char *word = visit_word(vm, index);
        if (apr_tolower(*word) == 'x') {
            divider = word + 1;
        } else if (*word && strchr("tbilm", apr_tolower(*word))) {
            Spec *spec = vm_allocate(vm, sizeof *spec);
            *spec = (Spec){*word, divider, false};
            table_set(vm, &display->specs, string_to_lower(vm, string_from_text(vm, word + 1)), spec);
            divider = NULL;
        }
    }
    return display;
}

/* Anyone can write a query, so of its markup only the tags that divide are kept. */
static void write_divider(Vm *vm, const char *text)
{
    static const char *const tags[] = {"<hr>", "<br>", "<p>"};
    Buffer html = buffer_new(vm);

    while (*text) {
        size_t tag = 0;
        while (tag < COUNT_OF(tags) && strncasecmp(text, tags[tag], strlen(tags[tag])) != 0)
            tag++;
        size_t length = tag < COUNT_OF(tags) ? strlen(tags[tag]) : 1;
        (tag < COUNT_OF(tags) ? buffer_append : html_append)(&html, text, length);
        text += length;
    }
    output_buffer(vm, &html);
}

static void write_value(Vm *vm, char letter, const char *value)
{
    char style = (char)apr_tolower(letter);

    if (style == 'l')
        answer_link(vm, value);
    else if (style == 'm')
        answer_html(vm, "<a href=\"mailto:%s\">%s</a>", value, value);
    else
        answer_html(vm, style == 'b' ? "<b>%s</b>" : style == 'i' ? "<i>%s</i>" : "%s", value);
    output_text(vm, letter == style ? " " : "<br>");
    output_text(vm, style == 'l' || style == 'm' ? "\n" : "");
}

/* `field` is a `name=value` line with the lines that continue it, or empty. */
static void write_field(Vm *vm, Display *display, Buffer *field)
{
    char *name = (char *)buffer_text(field), *equals = strchr(name, '=');
    Spec *spec = equals ? table_find_lowercase(display->specs, name, (size_t)(equals - name)) : NULL;
    if (!spec)
        return;

    if (spec->divider && spec->has_occurred)
        write_divider(vm, spec->divider);
    spec->has_occurred = true;
    *equals = '\0';
    if (equals[1 + strspn(equals + 1, "\n")]) {
        answer_html(vm, "<b>%s:</b> ", name);
        write_value(vm, spec->letter, equals + 1);
    }
}

void display_results(Vm *vm, Display *display, Lines *lines)
{
    Buffer field = buffer_new(vm);

    for (const char *line; (line = lines_next(vm, lines));) {
        if (strchr(line, '=')) {
            write_field(vm, display, &field);
            field.length = 0;
            buffer_append_text(&field, line);
        } else if (field.length) {
            buffer_append_format(&field, "\n%s", line);
        }
    }
    write_field(vm, display, &field);
    buffer_free(&field);
}
