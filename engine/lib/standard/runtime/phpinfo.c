/* phpinfo.c: phpinfo(), as a page under a server and as text in the command. */
#include "cache/builtins.h"
#include "lib/builtin.h"
#include "lib/standard/html/html.h"
#include "request/request.h"
#include "request/streams/filter.h"
#include "request/streams/socket.h"
#include "request/streams/wrapper.h"
#include "site/configuration.h"
#include "vm/variables.h"
#include <stdlib.h>
#include <sys/utsname.h>

enum {
    GENERAL = 1,
    CREDITS = 2,
    CONFIGURATION = 4,
    MODULES = 8,
    ENVIRONMENT = 16,
    VARIABLES = 32,
    LICENSE = 64
};

CONSTANT_INT(INFO_GENERAL, GENERAL);
CONSTANT_INT(INFO_CREDITS, CREDITS);
CONSTANT_INT(INFO_CONFIGURATION, CONFIGURATION);
CONSTANT_INT(INFO_MODULES, MODULES);
CONSTANT_INT(INFO_ENVIRONMENT, ENVIRONMENT);
CONSTANT_INT(INFO_VARIABLES, VARIABLES);
CONSTANT_INT(INFO_LICENSE, LICENSE);
CONSTANT_INT(INFO_ALL, UINT32_MAX);

/* Applications that show the page inside their own look for these elements and class names. */
static const char page_start[] =
    "<!DOCTYPE html>\n<html><head>\n<style type=\"text/css\">\n"
    "body {font-family: sans-serif} .center {max-width: 60em; margin: auto}\n"
    "table {border-collapse: collapse; width: 100%; margin: 1em 0} td, th {border: 1px solid #888; padding: .3em}\n"
    ".h {background: #9bc} .e {background: #def; font-weight: bold; width: 30%} .v {overflow-wrap: anywhere}\n"
    "</style>\n<title>PHP " PHTML_PHP_VERSION " - phpinfo()</title>"
    "<meta name=\"ROBOTS\" content=\"NOINDEX,NOFOLLOW,NOARCHIVE\" /></head>\n<body><div class=\"center\">\n";

static bool is_page(const Vm *vm)
{
    return vm->engine->options.interface != PHTML_COMMAND;
}

static void show_either(Vm *vm, const char *markup, const char *text)
{
    output_text(vm, is_page(vm) ? markup : text);
}

static void show_text(Vm *vm, const char *text)
{
    String *plain = string_from_text(vm, text);
    String *shown =
        is_page(vm) ? html_escape(vm, plain, HTML_QUOTES | HTML_SUBSTITUTE_INVALID, true) : string_retain(plain);
    output_string(vm, shown);
    string_release(vm, shown);
    string_release(vm, plain);
}

/* `second` may be NULL. */
static void show_row(Vm *vm, const char *name, const char *first, const char *second)
{
    show_either(vm, "<tr><td class=\"e\">", "");
    show_text(vm, name);
    const char *values[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(values) && values[i]; i++) {
        show_either(vm, " </td><td class=\"v\">", " => ");
        if (*values[i])
            show_text(vm, values[i]);
        else
            show_either(vm, "<i>no value</i>", "no value");
    }
    show_either(vm, " </td></tr>\n", "\n");
}

static void start_section(Vm *vm, const char *title)
{
    output_format(vm, is_page(vm) ? "<h2>%s</h2>\n<table>\n" : "\n%s\n\n", title);
}

static void end_section(Vm *vm)
{
    show_either(vm, "</table>\n", "");
}

/* Takes `names`. */
static void show_list(Vm *vm, const char *title, Array *names, bool of_keys)
{
    Buffer text = buffer_new(vm);
    ARRAY_FOREACH (names, entry)
        buffer_append_format(&text, "%s%s", text.length ? ", " : "",
                             (of_keys ? entry.key.string : entry.value->string)->bytes);
    show_row(vm, title, buffer_text(&text), NULL);
    buffer_free(&text);
    array_release(vm, names);
}

static void show_general(Vm *vm)
{
    static const char *const interfaces[] = {
        [PHTML_COMMAND] = "Command Line Interface", [PHTML_CGI] = "CGI/FastCGI", [PHTML_APACHE] = "Apache 2 Handler"};
    const Configuration *configuration = vm->engine->configuration;
    struct utsname system;
    uname(&system);
    show_either(vm, "<h1 class=\"p\">PHP Version " PHTML_PHP_VERSION "</h1>\n<table>\n",
                "PHP Version => " PHTML_PHP_VERSION "\n\n");
    show_row(vm, "System",
             vm_format(vm, "%s %s %s %s %s", system.sysname, system.nodename, system.release, system.version,
                       system.machine),
             NULL);
    show_row(vm, "Engine", "phtml " PHTML_VERSION, NULL);
    show_row(vm, "Server API", interfaces[vm->engine->options.interface], NULL);
    show_row(vm, "Loaded Configuration File", configuration->loaded_file ? configuration->loaded_file : "(none)", NULL);
    Array *scanned = array_new(vm, 0);
    for (int i = 0; i < configuration->scanned_files->nelts; i++)
        array_push(vm, scanned, value_text(vm, APR_ARRAY_IDX(configuration->scanned_files, i, const char *)));
    show_list(vm, "Additional .ini files parsed", scanned, false);
    show_list(vm, "Registered PHP Streams", array_duplicate(vm, wrappers_table(vm)), true);
    show_list(vm, "Registered Stream Socket Transports", socket_transports(vm), false);
    show_list(vm, "Registered Stream Filters", filters_list(vm), false);
    end_section(vm);
}

static int compare_settings(const void *left, const void *right)
{
    return strcasecmp((*(const Setting *const *)left)->name, (*(const Setting *const *)right)->name);
}

static void show_extension(Vm *vm, const char *extension)
{
    size_t size = settings_count() * sizeof(Setting *), count = 0;
    const Setting **own = vm_allocate(vm, size);
    for (size_t i = 0; i < settings_count(); i++)
        if (builtins_offer_setting(vm->dialect, __start_phtml_settings[i]) &&
            strcmp(builtins_extension_of_file(__start_phtml_settings[i]->file), extension) == 0)
            own[count++] = __start_phtml_settings[i];
    qsort(own, count, sizeof(Setting *), compare_settings);

    start_section(vm, extension);
    show_row(vm, vm_format(vm, "%s support", extension), "enabled", NULL);
    if (count)
        show_either(
            vm, "</table>\n<table>\n<tr class=\"h\"><th>Directive</th><th>Local Value</th><th>Master Value</th></tr>\n",
            "\nDirective => Local Value => Master Value\n");
    for (size_t i = 0; i < count; i++) {
        const String *master = vm->engine->configuration->values[own[i]->index].text;
        String *local = string_retain(setting_string(vm, own[i]));
        show_row(vm, own[i]->name, local->bytes, master ? master->bytes : "");
        string_release(vm, local);
    }
    end_section(vm);
    vm_free(vm, own, size);
}

/* Takes `variables`. With a `holder`, the names read `$holder['name']`. */
static void show_variables(Vm *vm, const char *holder, Array *variables)
{
    Native builtin_print_r;
    ARRAY_FOREACH (variables, entry) {
        String *key = entry.key.string ? string_retain(entry.key.string) : string_from_int(vm, entry.key.index);
        String *name = holder ? string_format(vm, "$%s['%s']", holder, key->bytes) : string_retain(key);
        Value arguments[] = {value_copy(entry.value), value_bool(true)}, text = value_null();
        if (builtin_print_r(vm, NULL, arguments, &text))
            show_row(vm, name->bytes, text.string->bytes, NULL);
        value_release(vm, &text);
        value_release(vm, &arguments[0]);
        string_release(vm, name);
        string_release(vm, key);
    }
    array_release(vm, variables);
}

static void show_superglobals(Vm *vm)
{
    const String *names[] = {LITERAL("_REQUEST"), LITERAL("_GET"),    LITERAL("_POST"), LITERAL("_FILES"),
                             LITERAL("_COOKIE"),  LITERAL("_SERVER"), LITERAL("_ENV")};
    start_section(vm, "PHP Variables");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        superglobal_prepare(vm, names[i]);
        const Value *found = variables_find(variables_global(vm), names[i]);
        if (found && value_is_array(value_target(found)))
            show_variables(vm, names[i]->bytes, array_retain(value_target(found)->array));
    }
    end_section(vm);
}

BUILTIN(phpinfo, "int $flags = INFO_ALL: true")
{
    int64_t parts = args[0].integer;
    show_either(vm, page_start, "phpinfo()\n");
    if (parts & GENERAL)
        show_general(vm);
    const char *const *extensions = builtins_extensions(vm->dialect);
    for (size_t i = 0; extensions[i]; i++)
        if (parts & MODULES || (parts & CONFIGURATION && i == 0))
            show_extension(vm, extensions[i]);
    if (parts & ENVIRONMENT) {
        start_section(vm, "Environment");
        show_variables(vm, NULL, request_environment(vm));
        end_section(vm);
    }
    if (parts & VARIABLES)
        show_superglobals(vm);
    show_either(vm, "</div></body></html>", "");
    return give(result, value_bool(true));
}
