/* phpf.c: storing and showing form results. Nothing is ever written outside the form folder. */
#include "lib/tools/admission.h"
#include "lib/tools/answer.h"
#include "lib/tools/programs.h"
#include "lib/tools/query.h"
#include "lib/tools/results.h"
#include "lib/tools/visit.h"
#include "request/request.h"
#include "site/gateway.h"
#include "site/settings.h"
#include "syntax/tools/parser.h"
#include <apr_strings.h>
#include <errno.h>
#include <strings.h>
#include <syslog.h>

#define RESULTS_EXTENSION ".res"

enum {
    FILE_MODE = 0666,
    FOLDER_MODE = 0777,
    FIRST_SPEC = 2
};

/* The host reads it, and passes the folder on with the call. */
SETTING(phtml_form_dir, "phtml.form_dir", "forms", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);

/* The form folder */

static const char *results_path(Vm *vm, const char *file)
{
    return vm_format(vm, "%s/%s", visit_of(vm)->call->form_folder, file);
}

/* Visitors choose the name, and Apache may serve the file: it must not pass for a page, a script or a style. */
static bool is_results_name(const char *file)
{
    return name_is_plain(file) && (!strchr(file, '.') || path_has_extension(file, RESULTS_EXTENSION) ||
                                   path_has_extension(file, ".txt") || path_has_extension(file, ".dat"));
}

static int open_for_storing(Vm *vm, const char *path)
{
    const char *folder = visit_of(vm)->call->form_folder;
    int descriptor = gateway_open(vm, path, O_RDWR | O_NOFOLLOW, 0);

    if (descriptor >= 0 || errno != ENOENT || (!gateway_make_directory(vm, folder, FOLDER_MODE) && errno != EEXIST))
        return descriptor;
    if (folder_has_room(vm, gateway_open(vm, folder, O_RDONLY | O_DIRECTORY, 0), ""))
        return gateway_open(vm, path, O_RDWR | O_NOFOLLOW | O_CREAT, FILE_MODE);
    errno = EDQUOT;
    return -1;
}

/* Returns false if the request has had its answer. */
static bool store_form(Vm *vm, const char *file, const char *omitted_field)
{
    const char *path = results_path(vm, file);
    Buffer lines = results_from_form(vm, omitted_field);

    if (lines.length && !lines_append(vm, open_for_storing(vm, path), &lines)) {
        tools_log(vm, LOG_ERR, "cannot store a form in %s: %s", path, strerror(errno));
        return answer_failure(vm, 500, "The form could not be stored.");
    }
    buffer_free(&lines);
    return true;
}

/* form[+URL[+FILE]] */

/* The referrer is the page's own URL, or has the page as the query of phpl.cgi. */
static const char *default_file(Vm *vm)
{
    char *referrer = apr_pstrdup(vm->pool, visit_variable(vm, "HTTP_REFERER", ""));
    const char *page = strsep(&referrer, "?");
    const char *query = referrer && strcmp(path_stem(vm->pool, page), "phpl") == 0 ? referrer : path_last_part(page);
    size_t count;
    const char *const *words = query_words(vm->pool, query, &count);
    const char *name = count ? path_stem(vm->pool, words[0]) : "";

    return vm_format(vm, "%s" RESULTS_EXTENSION, name_is_plain(name) && !strstr(name, "..") ? name : "form");
}

static void accept_form(Vm *vm, const char *url, const char *path)
{
    const char *file = *path ? path_last_part(path) : default_file(vm);

    if (strcasecmp(url, "debug") == 0)
        url = "";
    if (path_is_refused(path) || !is_results_name(file)) {
        answer_failure(vm, 403, vm_format(vm, "Form results cannot be stored in %s.", path));
    } else if (store_form(vm, file, NULL)) {
        if (*url && redirect_is_allowed(vm, url))
            answer_redirect(vm, url);
        else
            answer_notice(vm, "Thank You", "Thank you for filling in the form.");
    }
}

/* show+FILE+SPEC... and dynamic+FILE+SPEC... */

static void display_file(Vm *vm, Display *display, const char *path)
{
    Lines lines = lines_open(vm, gateway_open(vm, path, O_RDONLY, 0));

    display_results(vm, display, &lines);
    lines_close(vm, &lines);
}

static void show_results(Vm *vm, const char *path)
{
    answer_open(vm, vm_format(vm, "%s Results", path_stem(vm->pool, path)));
    display_file(vm, display_new(vm, FIRST_SPEC), path);
    answer_close(vm);
}

/* phpl would not show the comments either. */
static void append_without_comments(Buffer *page, const String *line)
{
    const char *at = line->bytes, *end = at + line->length;

    for (ToolsComment comment; tools_find_comment(at, end, &comment); at = comment.end)
        buffer_append(page, at, (size_t)(comment.start - at));
    buffer_append(page, at, (size_t)(end - at));
}

/* Reads up to and with the line that has </body>. Returns false if there is none. */
static bool read_frame(Vm *vm, Lines *lines, Buffer *top, Buffer *bottom)
{
    for (const char *line; (line = lines_next(vm, lines));) {
        bool is_last = strcasestr(line, "</body>");
        append_without_comments(is_last ? bottom : top, lines->line);
        if (is_last)
            return true;
    }
    return false;
}

/* A page in the form folder gets the new entries itself. Any other has a file there, named after its URL. */
static const char *entries_file(Vm *vm, const char *page)
{
    struct stat own, namesake;

    if (gateway_stat(vm, page, 0, &own) &&
        gateway_stat(vm, results_path(vm, path_last_part(page)), AT_SYMLINK_NOFOLLOW, &namesake) &&
        own.st_dev == namesake.st_dev && own.st_ino == namesake.st_ino)
        return path_last_part(page);
    char *file = apr_pstrcat(vm->pool, visit_of(vm)->call->file_url + 1, RESULTS_EXTENSION, NULL);
    for (char *slash = file; (slash = strchr(slash, '/'));)
        *slash = '_';
    return file;
}

static void show_guest_book(Vm *vm, const char *page, const Access *access)
{
    Lines lines = lines_open(vm, gateway_open(vm, page, O_RDONLY, 0));
    Buffer top = buffer_new(vm), bottom = buffer_new(vm);
    const char *file = entries_file(vm, page);
    bool has_frame = read_frame(vm, &lines, &top, &bottom);

    if (!has_frame) {
        answer_failure(vm, 200, "A guest book needs a line with </body>.");
    } else if (store_form(vm, file, access->password ? "password" : NULL)) {
        Display *display = display_new(vm, FIRST_SPEC);
        output_buffer(vm, &top);
        display_results(vm, display, &lines);
        if (strcmp(file, path_last_part(page)) != 0)
            display_file(vm, display, results_path(vm, file));
        output_buffer(vm, &bottom);
    }
    lines_close(vm, &lines);
}

/* A page's rules hold here as in phpl, or this would be a way around them. */
static bool may_read(Vm *vm, const char *path, Access *access)
{
    visit_of(vm)->page_name = visit_word(vm, 1);
    visit_set_address(vm, "");
    return path_has_extension(path, RESULTS_EXTENSION) || admit_visitor(vm, path_stem(vm->pool, path), access);
}

void phpf_serve(Vm *vm)
{
    const char *action = visit_word(vm, 0), *path = vm->request->input->script;
    bool is_dynamic = strcasecmp(action, "dynamic") == 0;
    Access access = {0};

    if (strcasecmp(action, "form") == 0)
        accept_form(vm, visit_word(vm, 1), visit_word(vm, 2));
    else if (!is_dynamic && strcasecmp(action, "show") != 0)
        answer_failure(vm, 200, "The query must start with form, show or dynamic.");
    else if (!program_has_file(vm, visit_word(vm, 1)) || !may_read(vm, path, &access))
        return;
    else if (is_dynamic)
        show_guest_book(vm, path, &access);
    else
        show_results(vm, path);
}
