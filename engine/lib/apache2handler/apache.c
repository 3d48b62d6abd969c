/* apache.c: virtual(), fastcgi_finish_request() and the apache_* functions, which exist only under Apache. */
#include "phtml/apache.h"
#include "lib/builtin.h"
#include "request/buffering.h"
#include "request/client.h"
#include "request/request.h"
#include "site/gateway.h"

#define STATUS_OK 200
/* What an entry takes from Apache's pool beyond its text, with the growth of the table. */
#define ENTRY_OVERHEAD 128

EXTENSION(apache2handler);

static const PhtmlApache *apache_of(Vm *vm)
{
    return vm->request->input->host->apache;
}

static apr_table_t *table_of(Vm *vm, PhtmlApacheTable which)
{
    return apache_of(vm)->table(vm->request->input->context, which);
}

static apr_table_t *environment_of(Vm *vm, const Value *walks_to_top)
{
    return table_of(vm, value_is_true(walks_to_top) ? PHTML_FIRST_ENVIRONMENT : PHTML_ENVIRONMENT);
}

static Value read_entry(Vm *vm, const apr_table_t *table, const String *name)
{
    const char *text = apr_table_get(table, name->bytes);
    return text ? value_text(vm, text) : value_bool(false);
}

/* Apache's pool frees nothing until the request ends, so each write counts toward memory_limit. */
static void write_entry(Vm *vm, apr_table_t *table, const String *name, const String *value)
{
    size_t size = name->length + value->length + ENTRY_OVERHEAD;

    heap_charge_or_fail(&vm->heap, size);
    apr_table_set(table, name->bytes, value->bytes);
}

BUILTIN(apache_note, "string $note_name, ?string $note_value = null: string|false")
{
    give(result, read_entry(vm, table_of(vm, PHTML_NOTES), args[0].string));
    if (value_is_string(&args[1]))
        write_entry(vm, table_of(vm, PHTML_NOTES), args[0].string, args[1].string);
    return true;
}

BUILTIN(apache_getenv, "string $variable, bool $walk_to_top = false: string|false")
{
    return give(result, read_entry(vm, environment_of(vm, &args[1]), args[0].string));
}

BUILTIN(apache_setenv, "string $variable, string $value, bool $walk_to_top = false: bool")
{
    write_entry(vm, environment_of(vm, &args[2]), args[0].string, args[1].string);
    return give(result, value_bool(true));
}

BUILTIN(apache_get_version, ": string|false")
{
    return give(result, value_text(vm, apache_of(vm)->version()));
}

BUILTIN(apache_get_modules, ": array")
{
    Array *modules = array_new(vm, 0);
    const char *name;

    for (size_t index = 0; (name = apache_of(vm)->module(index)); index++) {
        const char *extension = strchr(name, '.');
        if (extension)
            array_push(vm, modules, value_bytes(vm, name, (size_t)(extension - name)));
    }
    return give(result, value_array(modules));
}

/* Apache follows links and knows nothing of open_basedir, so a confined site gets only its own files. */
static bool look_up(Vm *vm, const String *uri, PhtmlSubrequest *found)
{
    apache_of(vm)->look_up(vm->request->input->context, uri->bytes, found);
    if (found->status == STATUS_OK && (!gateway_is_confined(vm) || (found->filename && found->filename[0] == '/' &&
                                                                    gateway_allows(vm, found->filename))))
        return true;
    apache_of(vm)->release(found);
    builtin_warning(vm, "Unable to include '%s' - error finding URI", uri->bytes);
    return false;
}

BUILTIN(virtual, "string $uri: bool")
{
    PhtmlSubrequest found;

    if (!argument_has_no_nul(vm, 1))
        return false;
    /* Neither Apache nor another Vm would know where a fiber's stack ends. */
    if (vm->stack.machine_limit != stack_thread_limit())
        return throw_error(vm, "Cannot call virtual() from a fiber");
    if (vm->request->has_responded || !look_up(vm, args[0].string, &found))
        return give(result, value_bool(false));
    buffers_end_all(vm);
    client_drain(vm);
    give(result, value_bool(!vm->exception && apache_of(vm)->serve(&found)));
    apache_of(vm)->release(&found);
    if (value_is_false(result) && !vm->exception)
        builtin_warning(vm, "Unable to include '%s' - request execution failed", args[0].string->bytes);
    return true;
}

BUILTIN(fastcgi_finish_request, ": bool")
{
    if (vm->request->has_responded || buffers_are_running(vm))
        return give(result, value_bool(false));
    buffers_end_all(vm);
    if (vm->exception)
        return false;
    client_finish_early(vm);
    return give(result, value_bool(true));
}

static void set_text(Vm *vm, Object *object, String *name, const char *text)
{
    if (text)
        object_set(vm, object, name, value_text(vm, text));
}

BUILTIN(apache_lookup_uri, "string $filename: object|false")
{
    PhtmlSubrequest found;

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!look_up(vm, args[0].string, &found))
        return give(result, value_bool(false));
    Object *object = object_new(vm, CLASS(stdClass));
    object_set(vm, object, LITERAL("status"), value_int(found.status));
    set_text(vm, object, LITERAL("the_request"), found.request_line);
    set_text(vm, object, LITERAL("method"), found.method);
    object_set(vm, object, LITERAL("mtime"), value_int(apr_time_sec(found.modified_time)));
    set_text(vm, object, LITERAL("content_type"), found.content_type);
    set_text(vm, object, LITERAL("handler"), found.handler);
    object_set(vm, object, LITERAL("no_cache"), value_int(found.no_cache));
    object_set(vm, object, LITERAL("no_local_copy"), value_int(found.no_local_copy));
    set_text(vm, object, LITERAL("unparsed_uri"), found.unparsed_uri);
    set_text(vm, object, LITERAL("uri"), found.uri);
    set_text(vm, object, LITERAL("filename"), found.filename);
    set_text(vm, object, LITERAL("path_info"), found.path_info);
    set_text(vm, object, LITERAL("args"), found.query);
    object_set(vm, object, LITERAL("allowed"), value_int(found.allowed_methods));
    object_set(vm, object, LITERAL("request_time"), value_int(apr_time_sec(found.request_time)));
    apache_of(vm)->release(&found);
    return give(result, value_object(object));
}
