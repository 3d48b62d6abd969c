/* variables.c: tables of variables by name. */
#include "vm/variables.h"
#include "value/array_edit.h"
#include "vm/dispatch.h"

#define SPARE_VARIABLES 4 /* room in a function's table for those that it does not name */

/* A variable's own storage. While a script has the variable in a register, it is undefined. */
typedef struct Cell {
    Value value;
    struct Cell *older;
} Cell;

/* What a script's frame must put back. A function's frame has just its table. */
typedef struct Attachment {
    Variables *variables;
    Value *origins[];
} Attachment;

Variables *variables_global(Vm *vm)
{
    if (!vm->globals) {
        Array *places = array_new_hash(vm, 0);
        vm->globals = heap_allocate_zeroed(&vm->heap, sizeof(Variables) + RECENT_GLOBAL_COUNT * sizeof(RecentGlobal));
        vm->globals->places = places;
    }
    return vm->globals;
}

static Value *hidden_local(const Frame *frame)
{
    return frame_register(frame, (int32_t)frame->function->code->bytecode->variables_offset);
}

/* The hidden local is the last one. */
static uint32_t named_local_count(const Frame *frame)
{
    return frame->function->local_count - 1;
}

/* A script that is not attached keeps the frame whose table it would share. */
static Frame *owner_of_table(Frame *frame)
{
    bool is_unattached = frame->function->flags & FUNCTION_SCRIPT && !(frame->flags & FRAME_HAS_VARIABLES);

    return is_unattached ? hidden_local(frame)->pointer : frame;
}

Variables *variables_of_frame(Vm *vm, Frame *frame)
{
    frame = owner_of_table(frame);
    if (!frame->function->code->bytecode->variables_offset) {
        throw_error(vm, "Cannot reach the variables of %s() by name", function_full_name(vm, frame->function));
        return NULL;
    }
    if (frame->function->flags & FUNCTION_SCRIPT)
        return ((Attachment *)hidden_local(frame)->pointer)->variables;
    if (frame->flags & FRAME_HAS_VARIABLES)
        return hidden_local(frame)->pointer;

    Variables *variables = vm_allocate(vm, sizeof *variables);
    *variables = (Variables){.places = array_new_hash(vm, named_local_count(frame) + SPARE_VARIABLES)};
    /* A name that starts with a NUL is a hidden parameter's: see compile/php5.h. */
    for (uint32_t i = 0; i < named_local_count(frame); i++) {
        const String *name = frame->function->code->local_names[i];
        if (name->bytes[0] || !name->length)
            value_store(array_link_name(variables->places, name, string_hash(name)),
                        value_pointer(&frame->registers[i]));
    }
    *hidden_local(frame) = value_pointer(variables);
    frame->flags |= FRAME_HAS_VARIABLES;
    return variables;
}

Value *variables_find(Variables *variables, const String *name)
{
    Value *place = table_find(variables->places, name);

    return place && !value_is_undefined(place) ? place : NULL;
}

/* Returns the table's entry, which holds the variable's address. */
ALWAYS_INLINE Value *find_or_add_entry(Vm *vm, Variables *variables, const String *name)
{
    Array *places = variables->places;
    uint32_t hash = string_hash(name);
    Value *entry = array_find_in_hash(places, name, hash);

    if (entry)
        return entry;
    Cell *cell = vm_allocate(vm, sizeof *cell);
    *cell = (Cell){value_undefined(), variables->cells};
    variables->cells = cell;
    if (places->used == places->capacity)
        array_reserve(vm, places, places->count);
    entry = array_link_name(places, name, hash);
    value_store(entry, value_pointer(&cell->value));
    return entry;
}

Value *variables_place(Vm *vm, Variables *variables, const String *name)
{
    return find_or_add_entry(vm, variables, name)->pointer;
}

void variables_reserve(Vm *vm, Variables *variables, uint32_t count)
{
    array_reserve(vm, variables->places, count);
}

Array *variables_to_array(Vm *vm, Variables *variables)
{
    if (variables == vm->globals)
        superglobal_prepare(vm, NULL);

    Array *array = array_new_hash(vm, variables->places->count);
    ARRAY_FOREACH (variables->places, entry)
        if (!value_is_undefined(entry.value->place))
            array_set(vm, &array, array_key_string(entry.key.string), value_copy_element(entry.value->place));
    return array;
}

static void move_variable(Vm *vm, Variables *variables, const String *name, Value *entry, Value *destination)
{
    if (variables == vm->globals)
        recent_global(variables, string_hash(name))->name = NULL;
    *destination = *entry->place;
    *entry->place = value_undefined();
    entry->place = destination;
}

void variables_attach(Vm *vm, Variables *variables, Frame *frame)
{
    if (!variables && !named_local_count(frame)) {
        *hidden_local(frame) = value_pointer(owner_of_table(frame->caller));
        return;
    }
    variables = variables ?: variables_of_frame(vm, frame->caller);

    Attachment *attachment = vm_allocate(vm, sizeof *attachment + named_local_count(frame) * sizeof(Value *));

    attachment->variables = variables;
    *hidden_local(frame) = value_pointer(attachment);
    frame->flags |= FRAME_HAS_VARIABLES;
    for (uint32_t i = 0; i < named_local_count(frame); i++) {
        const String *name = frame->function->code->local_names[i];
        Value *entry = find_or_add_entry(vm, variables, name);
        attachment->origins[i] = entry->place;
        move_variable(vm, variables, name, entry, &frame->registers[i]);
    }
}

void variables_detach(Vm *vm, Frame *frame)
{
    Attachment *attachment = hidden_local(frame)->pointer;
    Variables *variables = attachment->variables;

    frame->flags &= ~FRAME_HAS_VARIABLES;
    for (uint32_t i = 0; i < named_local_count(frame); i++) {
        const String *name = frame->function->code->local_names[i];
        move_variable(vm, variables, name, array_find_name(variables->places, name), attachment->origins[i]);
    }
    vm_free(vm, attachment, sizeof *attachment + named_local_count(frame) * sizeof(Value *));
}

void variables_free(Vm *vm, Frame *frame)
{
    Variables *variables = hidden_local(frame)->pointer;
    Cell *oldest = NULL;

    while (variables->cells) {
        Cell *cell = variables->cells;
        variables->cells = cell->older;
        cell->older = oldest;
        oldest = cell;
    }
    for (Cell *cell = oldest, *next; cell; cell = next) {
        next = cell->older;
        value_release(vm, &cell->value);
        vm_free(vm, cell, sizeof *cell);
    }
    array_release(vm, variables->places);
    vm_free(vm, variables, sizeof *variables);
}

void variables_release_global_objects(Vm *vm)
{
    for (bool has_released = vm->globals != NULL; has_released;) {
        has_released = false;
        for (uint32_t position = vm->globals->places->used; position-- > 0 && !vm->exception;) {
            Value *variable = array_value_at(vm->globals->places, position)->place;
            if (value_is_object(variable) && variable->counted->count == 1) {
                value_replace(vm, variable, value_undefined());
                has_released = true;
            }
        }
    }
}

bool name_is_superglobal(const char *bytes, size_t length)
{
    static const char *const names[] = {"_GET",    "_POST", "_COOKIE",  "_FILES",
                                        "_SERVER", "_ENV",  "_REQUEST", "_SESSION"};

    for (size_t i = 0; length > 0 && bytes[0] == '_' && i < COUNT_OF(names); i++)
        if (strlen(names[i]) == length && memcmp(names[i], bytes, length) == 0)
            return true;
    return false;
}
