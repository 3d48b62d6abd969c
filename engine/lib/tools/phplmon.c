/* phplmon.c: the overview of all counters, and the lists of referrers in NAME.ref. */
#include "lib/tools/answer.h"
#include "lib/tools/files.h"
#include "lib/tools/hit_log.h"
#include "lib/tools/programs.h"
#include "lib/tools/query.h"
#include "lib/tools/visit.h"
#include <errno.h>
#include <inttypes.h>
#include <strings.h>

#define REFERRERS_EXTENSION ".ref"
#define TEXT_ROW "%-24s %8s %6s  %-16s %s\n"

static void write_counter(Vm *vm, const char *name, bool is_text)
{
    Counts counts = counter_read(vm, name);
    const char *total = vm_format(vm, "%" PRId64, counts.total), *today = vm_format(vm, "%" PRId64, counts.today);

    if (is_text)
        answer_html(vm, "%s", vm_format(vm, TEXT_ROW, name, total, today, counts.last_time, counts.last_visitor));
    else
        answer_html(vm,
                    "<tr><td>%s</td><td><a href=\"phplview.cgi?%u.log+dherb\">%s</a></td>"
                    "<td><a href=\"phplview.cgi?%u.log+dherbt\">%s</a></td><td>%s</td><td>%s</td></tr>\n",
                    name, name, total, name, today, counts.last_time, counts.last_visitor);
}

static void show_counters(Vm *vm, bool is_text)
{
    Array *names = counter_names(vm);

    answer_open(vm, "Page Accesses");
    output_format(vm,
                  is_text ? "<pre>\n" TEXT_ROW
                          : "<table border>\n<tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
                  "Page", "Total", "Today", "Last Access", "Last Visitor");
    ARRAY_FOREACH (names, entry)
        write_counter(vm, entry.value->string->bytes, is_text);
    output_text(vm, is_text ? "</pre>\n" : "</table>\n");
    answer_close(vm);
    array_release(vm, names);
}

/* Referrers */

/* Returns whether it is new to the set. */
static bool remember(Vm *vm, Array **known, const char *referrer)
{
    if (array_find_bytes(*known, referrer, strlen(referrer)))
        return false;
    String *key = string_from_text(vm, referrer);
    array_set(vm, known, array_key_name(key), value_null());
    string_release(vm, key);
    return true;
}

static Buffer find_new_referrers(Vm *vm, const char *name)
{
    Array *known = array_new_hash(vm, 0);
    Buffer added = buffer_new(vm);
    Hit hit;

    Lines list = lines_open(vm, log_file_open(vm, name, REFERRERS_EXTENSION, O_RDONLY));
    for (const char *line; (line = lines_next(vm, &list));)
        remember(vm, &known, line);
    lines_close(vm, &list);

    Lines log = lines_open(vm, log_file_open(vm, name, HIT_LOG_EXTENSION, O_RDONLY));
    for (char *line; (line = lines_next(vm, &log));)
        if (hit_parse(line, &hit) && strncasecmp(hit.referrer, "http", 4) == 0 && remember(vm, &known, hit.referrer))
            buffer_append_format(&added, "%s\n", hit.referrer);
    lines_close(vm, &log);
    array_release(vm, known);
    return added;
}

/* What the list has stays, so that it outlasts a log that is rotated. It is locked first, against a second update. */
static void update_referrers(Vm *vm, const char *name)
{
    int list = log_file_open(vm, name, REFERRERS_EXTENSION, O_RDWR | O_CREAT);
    bool is_locked = list >= 0 && operator_file_lock(vm, list, F_WRLCK);
    Buffer added = is_locked ? find_new_referrers(vm, name) : buffer_new(vm);

    if (lines_append(vm, list, &added))
        answer_html(vm, "<p>%s is up to date.</p>\n", name);
    else
        answer_html(vm, "<p>%s could not be updated: %s</p>\n", name, strerror(errno));
    buffer_free(&added);
}

static void show_referrers(Vm *vm, const char *name)
{
    Lines list = lines_open(vm, log_file_open(vm, name, REFERRERS_EXTENSION, O_RDONLY));

    answer_html(vm, "<h2>%s</h2>\n<ul>\n", name);
    for (const char *line; (line = lines_next(vm, &list));) {
        output_text(vm, "<li>");
        answer_link(vm, line);
        output_text(vm, "</li>\n");
    }
    output_text(vm, "</ul>\n");
    lines_close(vm, &list);
}

/* Visits each name that has a file with the extension, or only the page's if the query has one. */
static void for_pages(Vm *vm, const char *extension, void (*visit)(Vm *vm, const char *name))
{
    const char *page = visit_word(vm, 1), *stem = path_stem(vm->pool, page);
    Array *names = folder_list(vm, log_folder_open(vm), extension);

    answer_open(vm, "Referrers");
    ARRAY_FOREACH (names, entry)
        if (!*page || string_is(entry.value->string, page) || string_is(entry.value->string, stem))
            visit(vm, entry.value->string->bytes);
    answer_close(vm);
    array_release(vm, names);
}

void phplmon_serve(Vm *vm)
{
    const char *action = visit_word(vm, 0);

    if (strcasecmp(action, "ref_update") == 0)
        for_pages(vm, HIT_LOG_EXTENSION, update_referrers);
    else if (strcasecmp(action, "ref_show") == 0)
        for_pages(vm, REFERRERS_EXTENSION, show_referrers);
    else
        show_counters(vm, strcasecmp(action, "text") == 0);
}
