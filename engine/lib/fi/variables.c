#include "lib/fi/function.h"
#include <stdlib.h>

/* A scope's entry is the variable's elements, or null; or a reference to either, after `global` or `static`. */
typedef struct Scopes {
    Array *page; /* NULL at first */
    FiScope running;
} Scopes;

REQUEST_STATE(Scopes, scopes_of)

static Array **page_variables(Vm *vm)
{
    Scopes *scopes = scopes_of(vm);

    if (!scopes->page)
        scopes->page = array_new_hash(vm, 0);
    return &scopes->page;
}

static Array **running_variables(Vm *vm)
{
    Scopes *scopes = scopes_of(vm);

    return scopes->running.variables ? &scopes->running.variables : page_variables(vm);
}

FiScope fi_scope_enter(Vm *vm, Array **statics)
{
    FiScope outer = scopes_of(vm)->running;

    scopes_of(vm)->running = (FiScope){array_new_hash(vm, 0), statics};
    return outer;
}

void fi_scope_leave(Vm *vm, FiScope outer)
{
    array_release(vm, scopes_of(vm)->running.variables);
    scopes_of(vm)->running = outer;
}

/* Elements */

static const String *first_key(const Array *elements)
{
    return array_key_at(elements, fi_first_position(elements)).string;
}

static Value *find_element(const Array *elements, const String *key)
{
    return !elements ? NULL : key ? array_find_name(elements, key) : fi_first_element(elements);
}

uint32_t fi_position_before(const Array *elements, uint32_t position)
{
    for (position = position < elements->used ? position : elements->used; position > elements->head_end;)
        if (!value_is_undefined(array_value_at(elements, --position)))
            return position;
    return ARRAY_END;
}

void fi_elements_put(Vm *vm, Array **elements, const String *key, Value value)
{
    Value *element = (*elements)->count ? find_element(array_separate(vm, elements), key) : NULL;

    if (element) {
        value_release(vm, element);
        fi_element_store(element, value);
    } else {
        uint32_t position = (*elements)->count;
        array_add_new(vm, elements, array_key_name(key ? key : string_of_byte('0')), value)->spare = position;
    }
}

void fi_elements_append(Vm *vm, Array **elements, Value value)
{
    uint32_t last = fi_position_before(*elements, ARRAY_END);
    uint64_t number = last == ARRAY_END ? 0 : (uint64_t)strtoll(array_key_at(*elements, last).string->bytes, NULL, 10);

    for (bool is_placed = false; !is_placed; number++) {
        String *key = string_from_int(vm, (int64_t)number);
        is_placed = !array_find_name(*elements, key);
        if (is_placed)
            fi_elements_put(vm, elements, key, value);
        string_release(vm, key);
    }
}

/* Variables */

/* Returns the entry of a variable that has elements, or NULL. */
static Value *find_entry(const Array *variables, const String *name)
{
    Value *entry = array_find_name(variables, name);

    entry = entry ? value_target(entry) : NULL;
    return entry && value_is_array(entry) && entry->array->count ? entry : NULL;
}

static Value *make_entry(Vm *vm, const String *name)
{
    return value_target(array_find_or_add(vm, running_variables(vm), array_key_name(name)));
}

static Array **make_elements(Vm *vm, const String *name)
{
    Value *entry = make_entry(vm, name);

    if (!value_is_array(entry) || !entry->array->count)
        value_replace(vm, entry, value_array(array_new_hash(vm, 0)));
    return value_separate_array(vm, entry);
}

const Array *fi_elements(Vm *vm, const String *name)
{
    const Value *entry = find_entry(*running_variables(vm), name);

    return entry ? entry->array : NULL;
}

Array *fi_elements_for_writing(Vm *vm, const String *name)
{
    Value *entry = find_entry(*running_variables(vm), name);

    return entry ? *value_separate_array(vm, entry) : NULL;
}

Value *fi_element_for_writing(Vm *vm, const String *name, const String *key)
{
    return find_element(fi_elements_for_writing(vm, name), key);
}

/* Returns an owned scalar, or undefined. */
static Value look_up(Vm *vm, const String *name, const String *key)
{
    const Array *elements = fi_elements(vm, name);
    const Value *element = find_element(elements, key);

    return element ? value_retain(element) : elements ? value_undefined() : fi_server_variable(vm, name, key);
}

Value fi_read(Vm *vm, const String *name, const String *key)
{
    Value value = look_up(vm, name, key);

    return value_is_undefined(&value) ? fi_empty() : value;
}

bool fi_is_set(Vm *vm, const String *name, const String *key)
{
    Value value = look_up(vm, name, key);

    value_release(vm, &value);
    return !value_is_undefined(&value);
}

String *fi_page_variable(Vm *vm, const String *name)
{
    const Value *entry = find_entry(*page_variables(vm), name);

    return entry ? fi_text(vm, fi_first_element(entry->array)) : string_empty();
}

void fi_write(Vm *vm, const String *name, const String *key, Value value)
{
    fi_elements_put(vm, make_elements(vm, name), key, value);
}

void fi_append(Vm *vm, const String *name, Value value)
{
    fi_elements_append(vm, make_elements(vm, name), value);
}

static void replace_elements(Vm *vm, const String *name, const Array *elements)
{
    Value *entry = make_entry(vm, name);

    value_replace(vm, entry, value_array(array_retain(elements)));
    if (elements->pointer)
        (*value_separate_array(vm, entry))->pointer = 0;
}

/* The first element gets another key, so the others are put after it again. */
static void replace_first_key(Vm *vm, const String *name, const Array *single)
{
    Array *old = array_retain(fi_elements(vm, name));

    replace_elements(vm, name, single);
    ARRAY_FOREACH (old, entry)
        if (entry.value != fi_first_element(old) && !string_equals(entry.key.string, first_key(single)))
            fi_write(vm, name, entry.key.string, value_retain(entry.value));
    array_release(vm, old);
}

void fi_assign(Vm *vm, const String *name, const Value *value)
{
    if (value_is_null(value))
        return;
    if (!fi_is_elements(value))
        return fi_write(vm, name, NULL, value_retain(value));
    const Array *old = fi_elements(vm, name), *new = value->array;
    if (!old || new->count != 1)
        replace_elements(vm, name, new);
    else if (string_equals(first_key(old), first_key(new)))
        fi_write(vm, name, NULL, value_retain(fi_first_element(new)));
    else
        replace_first_key(vm, name, new);
}

void fi_unset(Vm *vm, const String *name, const String *key)
{
    Value *entry = find_entry(*running_variables(vm), name);

    if (entry && key)
        array_remove(vm, value_separate_array(vm, entry), array_key_name(key));
    else if (entry)
        value_replace(vm, entry, value_null());
}

void fi_unset_in_page(Vm *vm, const String *name)
{
    Value *entry = find_entry(*page_variables(vm), name);

    if (entry)
        value_replace(vm, entry, value_null());
}

/* Operations */

FI_OPERATION(read, "n|s")
{
    return fi_read(vm, args[0].string, fi_optional_text(&args[1]));
}

FI_OPERATION(read_all, "n")
{
    const Array *elements = fi_elements(vm, args[0].string);

    return elements ? value_array(array_retain(elements)) : fi_read(vm, args[0].string, NULL);
}

FI_OPERATION(assign, "na|s")
{
    Value scalar = fi_scalar(&args[1]);

    if (value_is_undefined(&args[2]))
        fi_assign(vm, args[0].string, &args[1]);
    else if (!value_is_null(&args[1]))
        fi_write(vm, args[0].string, args[2].string, value_retain(&scalar));
    return value_null();
}

FI_OPERATION(append, "na")
{
    const String *name = args[0].string;
    Value scalar = fi_scalar(&args[1]);

    if (fi_is_elements(&args[1]) && args[1].array->count != 1) {
        const Array *old = fi_elements(vm, name);
        bool is_list = old && string_is(first_key(old), "0");
        ARRAY_FOREACH (args[1].array, entry) {
            if (is_list)
                fi_append(vm, name, value_retain(entry.value));
            else
                fi_write(vm, name, entry.key.string, value_retain(entry.value));
        }
    } else if (!value_is_null(&args[1])) {
        fi_append(vm, name, value_retain(&scalar));
    }
    return value_null();
}

static void share(Vm *vm, Array **variables, const String *name)
{
    Value *entry = array_find_or_add(vm, variables, array_key_name(name));

    value_make_reference(vm, entry);
    array_set(vm, running_variables(vm), array_key_name(name), value_retain(entry));
}

FI_OPERATION(share_global, "n")
{
    if (scopes_of(vm)->running.variables)
        share(vm, page_variables(vm), args[0].string);
    return value_null();
}

/* The statements that have run are noted among the statics, under their sites. */
FI_OPERATION(share_static, "n")
{
    Array **statics = scopes_of(vm)->running.statics;

    if (!statics)
        return value_bool(true);
    share(vm, statics, args[0].string);
    Value *has_run = array_find_or_add(vm, statics, array_key_int(fi_running_frame(vm)->registers[0].integer));
    bool is_due = value_is_null(has_run);
    *has_run = value_bool(true);
    return value_bool(is_due);
}
