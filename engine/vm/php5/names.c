/* names.c: the variables and constants that only PHP 5 has. */
#include "compile/opcodes.h"
#include "site/settings.h"
#include "value/php5.h"
#include "vm/dispatch.h"
#include "vm/variables.h"

SETTING(track_errors, "track_errors", "0", SETTING_ALL, NULL);

typedef struct Names {
    Value globals;             /* the reference that `&$GLOBALS` gives, or undefined */
    Array *caseless_constants; /* a table by lowercase name, or NULL */
} Names;

REQUEST_STATE(Names, names_of)

static bool has_table(const Frame *frame)
{
    return frame->function->code->bytecode->variables_offset;
}

/* A function that names the variable has a table, so the others need none. */
void php5_track_error(Vm *vm, const String *message)
{
    Frame *frame = setting_bool(vm, &setting_track_errors) ? vm_script_frame(vm) : NULL;

    if (frame && has_table(frame))
        value_assign(vm, variables_place(vm, variables_of_frame(vm, frame), LITERAL("php_errormsg")),
                     value_string(string_retain(message)), NULL);
}

Array *php5_error_context(Vm *vm)
{
    Frame *frame = vm_script_frame(vm);

    if (!frame)
        return array_empty();
    uint32_t count = frame->function->local_count;
    if (frame->pc && frame_note(frame).opcode == OP_CHECK_ARGUMENT)
        count = (uint32_t)(frame_register(frame, frame->pc->a) - frame->registers);
    else if (has_table(frame))
        return variables_to_array(vm, variables_of_frame(vm, frame));

    Array *context = array_new_hash(vm, count);
    for (uint32_t i = 0; i < count; i++) {
        const String *name = frame->function->code->local_names[i];
        if (name->bytes[0] && !value_is_undefined(&frame->registers[i]))
            array_set(vm, &context, array_key_string(name), value_copy_element(&frame->registers[i]));
    }
    return context;
}

/* It is the same array each time, brought up to date, so that each() can walk it. */
Value php5_bind_globals(Vm *vm)
{
    Value *bound = &names_of(vm)->globals;
    Variables *globals = variables_global(vm);
    Array *current = variables_to_array(vm, globals), *references = array_new_hash(vm, current->count);

    ARRAY_FOREACH (current, entry) {
        Value *variable = entry.key.string ? variables_find(globals, entry.key.string) : NULL;
        if (variable) {
            value_make_reference(vm, variable);
            array_add_new(vm, &references, entry.key, value_retain(variable));
        }
    }
    array_release(vm, current);

    Value *target = &value_make_reference(vm, bound)->value;
    if (value_is_array(target))
        references->pointer = target->array->pointer < references->used ? target->array->pointer : references->used;
    value_replace(vm, target, value_array(references));
    return value_retain(bound);
}

void php5_ignore_case_of(Vm *vm, const Constant *constant)
{
    Array **table = &names_of(vm)->caseless_constants;
    String *key = string_to_lower(vm, constant->name);

    if (!*table)
        *table = array_empty();
    table_set(vm, table, key, constant);
    string_release(vm, key);
}

const Constant *php5_find_caseless_constant(Vm *vm, const char *name, size_t length)
{
    const Array *table = names_of(vm)->caseless_constants;

    return table ? table_find_lowercase(table, name, length) : NULL;
}

bool php5_read_missing_constant(Vm *vm, const Name *name, Value *result)
{
    const char *backslash = memrchr(name->text->bytes, '\\', name->text->length);
    const char *word = backslash && name->fallback ? backslash + 1 : name->text->bytes;
    const Constant *constant = php5_find_caseless_constant(vm, word, strlen(word));

    if (constant) {
        value_store(result, value_retain(&constant->value));
        return true;
    }
    if (backslash && !name->fallback)
        return throw_error(vm, "Undefined constant '%s'", word);
    value_store(result, backslash ? value_text(vm, word) : value_string(name->text));
    return raise_notice(vm, "Use of undefined constant %s - assumed '%s'", word, word);
}
