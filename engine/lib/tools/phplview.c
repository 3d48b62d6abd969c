/* phplview.c: one log as a table, with a form that changes the view. */
#include "lib/tools/answer.h"
#include "lib/tools/files.h"
#include "lib/tools/hit_log.h"
#include "lib/tools/programs.h"
#include "lib/tools/query.h"
#include "lib/tools/visit.h"
#include <time.h>

typedef enum Choice {
    DATE,
    HOST,
    ADDRESS,
    REFERRER,
    BROWSER,
    COLUMN_COUNT,
    TODAY_ONLY = COLUMN_COUNT,
    TEXT_ONLY,
    CHOICE_COUNT
} Choice;

static const struct {
    char flag;
    const char *field, *label;
} choices[CHOICE_COUNT] = {
    [DATE] = {'d', "show_date", "Date"},           [HOST] = {'h', "show_host", "Host"},
    [ADDRESS] = {'e', "show_email", "Email"},      [REFERRER] = {'r', "show_ref", "Referrer"},
    [BROWSER] = {'b', "show_agent", "Browser"},    [TODAY_ONLY] = {'t', "today_only", "Today only"},
    [TEXT_ONLY] = {'a', "text_only", "Text only"},
};

/* A posted form replaces the query's flags. With no column chosen, all are shown. */
static void read_choices(Vm *vm, bool *chosen)
{
    bool has_column = false;

    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        chosen[choice] = visit_of(vm)->field_count ? visit_filled_field(vm, choices[choice].field)
                                                   : strchr(visit_word(vm, 1), choices[choice].flag);
        has_column |= choice < COLUMN_COUNT && chosen[choice];
    }
    for (Choice column = 0; column < COLUMN_COUNT; column++)
        chosen[column] |= !has_column;
}

static void write_heading(Vm *vm, const bool *chosen)
{
    output_text(vm, chosen[TEXT_ONLY] ? "<pre>\n" : "<table border>\n<tr>");
    for (Choice column = 0; column < COLUMN_COUNT; column++)
        if (chosen[column] && !chosen[TEXT_ONLY])
            answer_html(vm, "<th>%s</th>", choices[column].label);
    output_text(vm, chosen[TEXT_ONLY] ? "" : "</tr>\n");
}

static void write_hit(Vm *vm, const bool *chosen, const Hit *hit)
{
    const char *cells[COLUMN_COUNT] = {hit->time, hit->host, hit->address, hit->referrer, hit->browser};

    output_text(vm, chosen[TEXT_ONLY] ? "" : "<tr>");
    for (Choice column = 0; column < COLUMN_COUNT; column++)
        if (chosen[column])
            answer_html(vm, chosen[TEXT_ONLY] ? "%s " : "<td>%s</td>", cells[column]);
    output_text(vm, chosen[TEXT_ONLY] ? "\n" : "</tr>\n");
}

static void write_form(Vm *vm, const bool *chosen, const char *name)
{
    answer_html(vm, "<form method=\"POST\" action=\"?%u" HIT_LOG_EXTENSION "\">\n", name);
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++)
        answer_html(vm, "<label><input type=\"checkbox\" name=\"%s\" value=\"on\"%s> %s</label>\n",
                    choices[choice].field, chosen[choice] ? " checked" : "", choices[choice].label);
    output_text(vm, "<input type=\"submit\" value=\"Show\">\n</form>\n");
}

static void show_log(Vm *vm, int descriptor, const char *name)
{
    const char *today = visit_format_time(vm, time(NULL), "M d");
    Lines log = lines_open(vm, descriptor);
    bool chosen[CHOICE_COUNT];
    Hit hit;

    read_choices(vm, chosen);
    answer_open(vm, vm_format(vm, "Access Log of %s", name));
    write_heading(vm, chosen);
    for (char *line; (line = lines_next(vm, &log));)
        if (hit_parse(line, &hit) && (!chosen[TODAY_ONLY] || strncmp(hit.time, today, strlen(today)) == 0))
            write_hit(vm, chosen, &hit);
    output_text(vm, chosen[TEXT_ONLY] ? "</pre>\n" : "</table>\n");
    write_form(vm, chosen, name);
    answer_close(vm);
    lines_close(vm, &log);
}

/* Old links name the log by a path of their server's. Only its last part counts. */
void phplview_serve(Vm *vm)
{
    const char *path = visit_word(vm, 0);
    const char *name = path_has_extension(path, HIT_LOG_EXTENSION) ? path_stem(vm->pool, path) : path_last_part(path);
    int descriptor = log_file_open(vm, name, HIT_LOG_EXTENSION, O_RDONLY);

    if (descriptor >= 0)
        show_log(vm, descriptor, name);
    else
        answer_failure(vm, 200, *path ? vm_format(vm, "There is no log of %s.", name) : "The query names no log.");
}
