/* control.c: conditions, switches, the script's own functions, and running other code. */
#include "compile/unit.h"
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "site/gateway.h"
#include "vm/closure.h"
#include "vm/exception.h"
#include "vm/include.h"
#include <errno.h>
#include <stdio.h>

SETTING(fi_loop_limit, "phtml.fi.loop_limit", "100000", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);

/* The elements of a definition, as the front end lists them. */
enum {
    DEFINITION_NAME,
    DEFINITION_PARAMETERS,
    DEFINITION_CLOSURE
};

typedef struct Definition {
    const Array *parts;
    Array *statics;
} Definition;

/* A file or an Eval() that has begun to run. It lasts for the request. */
typedef struct Program {
    const String *source;
    Definition definitions[];
} Program;

typedef struct Switch {
    Value subject;
    bool is_running, has_run; /* of its arms */
    struct Switch *outer;
} Switch;

typedef struct Control {
    Array *programs;  /* by the address of their units */
    Array *functions; /* a table of Definitions */
    Switch *innermost;
    int64_t loop_tests;
} Control;

REQUEST_STATE(Control, control_of)

/* Conditions */

FI_OPERATION(test, "v")
{
    return value_bool(fi_is_true(&args[0]));
}

FI_OPERATION(test_loop, "v")
{
    int64_t limit = setting_int(vm, &setting_fi_loop_limit);
    bool is_past_limit = ++control_of(vm)->loop_tests > limit && limit > 0, is_true = fi_is_true(&args[0]);

    if (is_true && is_past_limit)
        fi_error(vm, "Program in infinite loop (exceeded PHP_LOOPLIMIT), aborting");
    return value_bool(is_true && !is_past_limit);
}

/* Switches */

static void end_switches_within(Vm *vm, const Switch *outer)
{
    for (Control *control = control_of(vm); control->innermost != outer;) {
        Switch *ended = control->innermost;
        control->innermost = ended->outer;
        value_release(vm, &ended->subject);
        vm_free(vm, ended, sizeof *ended);
    }
}

static Value pass_label(Switch *running, bool matches)
{
    running->is_running |= matches;
    running->has_run |= matches;
    return value_bool(running->is_running);
}

FI_OPERATION(switch_begin, "v")
{
    Switch *begun = vm_allocate(vm, sizeof *begun);

    *begun = (Switch){.subject = value_retain(&args[0]), .outer = control_of(vm)->innermost};
    control_of(vm)->innermost = begun;
    return value_null();
}

FI_OPERATION(switch_case, "v")
{
    Switch *running = control_of(vm)->innermost;

    return pass_label(running, fi_compare(vm, fi_tag(&args[0]), &args[0], &running->subject) == 0);
}

FI_OPERATION(switch_default, "")
{
    return pass_label(control_of(vm)->innermost, !control_of(vm)->innermost->has_run);
}

FI_OPERATION(switch_break, "")
{
    control_of(vm)->innermost->is_running = false;
    return value_null();
}

FI_OPERATION(switch_end, "")
{
    end_switches_within(vm, control_of(vm)->innermost->outer);
    return value_null();
}

/* Functions */

static ArrayKey running_unit_key(const Vm *vm)
{
    return array_key_int((int64_t)(uintptr_t)vm_script_frame(vm)->function->code->unit);
}

static Program *running_program(Vm *vm)
{
    const Array *programs = control_of(vm)->programs;
    const Value *found = programs ? array_find(programs, running_unit_key(vm)) : NULL;

    return found ? found->pointer : NULL;
}

const String *fi_running_source(Vm *vm)
{
    const Program *program = running_program(vm);

    return program ? program->source : NULL;
}

FI_OPERATION(begin, "sa")
{
    Control *control = control_of(vm);
    const Array *definitions = args[1].array;

    if (running_program(vm))
        return value_null();
    if (!control->programs)
        control->programs = control->functions = array_empty();
    Program *program = vm_allocate(vm, sizeof *program + definitions->count * sizeof(Definition));
    program->source = string_retain(args[0].string);
    ARRAY_FOREACH (definitions, entry)
        program->definitions[entry.key.index] = (Definition){array_retain(entry.value->array), array_empty()};
    array_set(vm, &control->programs, running_unit_key(vm), value_pointer(program));
    return value_null();
}

FI_OPERATION(define, "ii")
{
    Program *program = running_program(vm);

    for (int64_t i = args[0].integer; i < args[1].integer; i++) {
        const Definition *definition = &program->definitions[i];
        table_set(vm, &control_of(vm)->functions, array_find_int(definition->parts, DEFINITION_NAME)->string,
                  definition);
    }
    return value_bool(true);
}

static void check_depth(Vm *vm)
{
    /* The margin keeps the engine's own check, which throws PHP's Error, from coming first. */
    if (stack_is_exhausted(vm->stack.machine_limit + 32 * 1024))
        fatal_error(vm, "Calls or includes are nested too deeply");
}

/* Arguments bind from the right. */
static void bind_arguments(Vm *vm, const Array *parameters, const Array *arguments)
{
    ARRAY_FOREACH (parameters, parameter) {
        const Value *argument = array_find_int(arguments, parameter.key.index + arguments->count - parameters->count);
        if (argument)
            fi_assign(vm, parameter.value->string, value_is_null(argument) ? (Value[]){fi_empty()} : argument);
    }
}

static Value call_missing(Vm *vm, const String *name)
{
    String *lowercase = string_to_lower(vm, name);
    const FiBackEnd *back_end = fi_back_end_find(lowercase->bytes);

    string_release(vm, lowercase);
    if (!back_end) {
        fi_error(vm, "No function named %s", name->bytes);
        return value_null();
    }
    fi_error(vm, "No %s support", back_end->name);
    return value_int(back_end->failure);
}

FI_OPERATION(call, "sa")
{
    Control *control = control_of(vm);
    Definition *definition = table_find_lowercase(control->functions, args[0].string->bytes, args[0].string->length);
    const Switch *callers_switch = control->innermost;
    Value result;

    if (!definition)
        return call_missing(vm, args[0].string);
    check_depth(vm);
    Callable body = closure_callable(array_find_int(definition->parts, DEFINITION_CLOSURE)->object);
    FiScope outer = fi_scope_enter(vm, &definition->statics);
    bind_arguments(vm, array_find_int(definition->parts, DEFINITION_PARAMETERS)->array, args[1].array);
    call_function(vm, &body, 0, NULL, &result);
    fi_scope_leave(vm, outer);
    end_switches_within(vm, callers_switch);
    return result;
}

/* Other code */

static void run_unit(Vm *vm, const Unit *unit)
{
    const Switch *callers_switch = control_of(vm)->innermost;

    check_depth(vm);
    if (unit)
        call_script(vm, unit, NULL);
    end_switches_within(vm, callers_switch);
}

/* Returns `name` itself if no folder of the include path has it. */
static const char *find_included(Vm *vm, const char *name, Path *path)
{
    struct stat status;

    for (const char *folder = fi_include_path(vm); *name != '/' && *folder; folder += *folder == ':') {
        int length = (int)strcspn(folder, ":");
        if (length && snprintf(path->text, PATH_MAX, "%.*s/%s", length, folder, name) < PATH_MAX &&
            gateway_allows_quietly(vm, path->text) && gateway_stat(vm, path->text, 0, &status))
            return path->text;
        folder += length;
    }
    return name;
}

/* Out of line, so that nested includes do not each keep a Path on the stack. */
static NOINLINE const Unit *load_included(Vm *vm, const char *name)
{
    Path found;
    const char *path = find_included(vm, name, &found);

    if (strncmp(basename(name), FI_UPLOAD_PREFIX, strlen(FI_UPLOAD_PREFIX)) == 0) {
        fi_error(vm, "%s is named like an upload, and cannot be included", name);
        return NULL;
    }
    const Unit *unit = include_load_main(vm, path, NULL, false);
    if (!unit && !vm->exception && !gateway_was_refused(vm))
        fi_error(vm, "Unable to open %s - %s", name, strerror(errno));
    return unit;
}

void fi_include(Vm *vm, const char *name)
{
    run_unit(vm, load_included(vm, name));
}

FI_OPERATION(include, "s")
{
    fi_include(vm, args[0].string->bytes);
    return value_null();
}

FI_FUNCTION(eval, "s")
{
    String *code = fi_decode(vm, args[0].string->bytes);
    Value unused;
    const Unit *unit = include_load(vm, INCLUDE_EVAL, code, &unused);

    string_release(vm, code);
    run_unit(vm, unit);
    return value_null();
}

FI_OPERATION(exit, "")
{
    throw_unwinding(vm, UNWINDING_EXIT);
    return value_null();
}
