/* report.c: the findings, for a reader or as JSON. */
#include "check.h"
#include <stdio.h>
#include <unistr.h>

enum {
    MOST_USES_SHOWN = 3
};

/* Names and messages come from a site's files, so none of their bytes may act on a terminal or break the JSON. What is
 * not UTF-8 is read as Latin-1. */
static void write_escaped(const char *text, bool is_json)
{
    for (const char *end = text + strlen(text); text < end;) {
        ucs4_t character;
        int length = u8_mbtoucr(&character, (const uint8_t *)text, end - text);
        if (length < 0 || character < ' ' || (character >= 0x7f && character < 0xa0))
            printf(is_json ? "\\u%04x" : "\\x%02x", length < 0 ? (uint8_t)*text : character);
        else
            printf("%s%.*s", is_json && strchr("\"\\", *text) ? "\\" : "", length, text);
        text += length < 0 ? 1 : length;
    }
}

static const Gap *gap_at(const Report *report, int index)
{
    return APR_ARRAY_IDX(report->gaps, index, const Gap *);
}

static int count_fatal_gaps(const Report *report)
{
    int count = 0;

    for (int i = 0; i < report->gaps->nelts; i++)
        count += gap_at(report, i)->is_fatal;
    return count;
}

int report_count_problems(const Report *report)
{
    return report->faults->nelts + count_fatal_gaps(report);
}

/* Text */

static void write_place(const char *indent, const char *path, uint32_t line)
{
    fputs(indent, stdout);
    write_escaped(path, false);
    if (line)
        printf(":%u", line);
}

static void write_fault(const Fault *fault)
{
    write_place("  ", fault->path, fault->line);
    fputs(": ", stdout);
    write_escaped(fault->message, false);
    if (fault->needs_short_tags)
        fputs("\n      It compiles with: php_flag short_open_tag On", stdout);
    if (fault->dialect)
        printf("\n      It compiles with: PhtmlDialect %s", fault->dialect);
    putchar('\n');
}

/* Whether the two share an entry of the text. */
static bool belong_together(const Gap *first, const Gap *second)
{
    return first->is_fatal == second->is_fatal && first->extension && first->extension == second->extension &&
           first->dialect == second->dialect;
}

/* Of fatal gaps it shows the uses that make them so. */
static void write_uses(const Report *report, int start, int end)
{
    int count = 0;

    for (int index = start; index < end; index++) {
        const Gap *gap = gap_at(report, index);
        for (int i = 0; i < gap->uses->nelts; i++) {
            const Use *use = &APR_ARRAY_IDX(gap->uses, i, Use);
            if (!(gap->is_fatal && use->is_guarded) && count++ < MOST_USES_SHOWN)
                write_place("\n      ", use->path, use->line);
        }
    }
    if (count > MOST_USES_SHOWN)
        printf("\n      and %d more", count - MOST_USES_SHOWN);
}

/* Writes the gap at `start` with those that belong with it, and returns the index after them. */
static int write_group(const Report *report, int start)
{
    const Gap *first = gap_at(report, start);
    int end = start;

    fputs("  ", stdout);
    if (first->extension)
        printf("%s extension: ", first->extension);
    do {
        bool is_class = gap_at(report, end)->kind == PHTML_CLASS;
        printf("%s%s", end > start ? ", " : "", is_class ? "class " : "");
        write_escaped(gap_at(report, end)->name, false);
        fputs(is_class ? "" : "()", stdout);
    } while (++end < report->gaps->nelts && belong_together(first, gap_at(report, end)));
    write_uses(report, start, end);
    if (first->dialect)
        printf("\n      Built in with: PhtmlDialect %s", first->dialect);
    putchar('\n');
    return end;
}

static void write_gaps(const Report *report, int start, int end, const char *heading)
{
    if (start == end)
        return;
    puts(heading);
    while (start < end)
        start = write_group(report, start);
    putchar('\n');
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

void report_write_text(const Report *report)
{
    int faults = report->faults->nelts, gaps = count_fatal_gaps(report), first_fatal = report->gaps->nelts - gaps;

    write_gaps(report, 0, first_fatal, "Missing, but the code tests for them or may autoload them:");
    write_gaps(report, first_fatal, report->gaps->nelts, "Missing, and neither built in nor declared in these files:");
    if (faults)
        puts("Files that would not run:");
    for (int i = 0; i < faults; i++)
        write_fault(&APR_ARRAY_IDX(report->faults, i, Fault));
    printf("%sChecked %d file%s: %d would not run, and %d needed name%s missing.\n", faults ? "\n" : "",
           report->script_count, plural(report->script_count), faults, gaps, gaps == 1 ? " is" : "s are");
}

/* JSON */

/* `before` ends with the member's name. */
static void write_member(const char *before, const char *text)
{
    printf("%s%s", before, text ? "\"" : "null");
    if (text) {
        write_escaped(text, true);
        putchar('"');
    }
}

static const char *truth(bool is_true)
{
    return is_true ? "true" : "false";
}

static void write_json_fault(const Fault *fault)
{
    write_member("\n    {\"path\": ", fault->path);
    printf(", \"line\": %u", fault->line);
    write_member(", \"message\": ", fault->message);
    write_member(", \"dialect\": ", fault->dialect);
    printf(", \"short_open_tag\": %s}", truth(fault->needs_short_tags));
}

static void write_json_gap(const Gap *gap)
{
    write_member("\n    {\"name\": ", gap->name);
    write_member(", \"kind\": ", gap->kind == PHTML_CLASS ? "class" : "function");
    write_member(", \"extension\": ", gap->extension);
    write_member(", \"dialect\": ", gap->dialect);
    printf(", \"needed\": %s, \"uses\": [", truth(gap->is_fatal));
    for (int i = 0; i < gap->uses->nelts; i++) {
        const Use *use = &APR_ARRAY_IDX(gap->uses, i, Use);
        write_member(i ? ", {\"path\": " : "{\"path\": ", use->path);
        printf(", \"line\": %u, \"guarded\": %s}", use->line, truth(use->is_guarded));
    }
    fputs("]}", stdout);
}

void report_write_json(const Report *report)
{
    printf("{\n  \"files\": %d,\n  \"problems\": %d,\n  \"errors\": [", report->script_count,
           report_count_problems(report));
    for (int i = 0; i < report->faults->nelts; i++) {
        fputs(i ? "," : "", stdout);
        write_json_fault(&APR_ARRAY_IDX(report->faults, i, Fault));
    }
    fputs("\n  ],\n  \"missing\": [", stdout);
    for (int i = 0; i < report->gaps->nelts; i++) {
        fputs(i ? "," : "", stdout);
        write_json_gap(gap_at(report, i));
    }
    puts("\n  ]\n}");
}
