/* serialize.c: writing values in PHP's serialization format.
 *
 * Values are numbered from 1 as they are written. An object that comes again is "r:N;", and a reference "R:N;". */
#include "lib/standard/serialize/serialize.h"
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/standard/dump/ancestry.h"
#include "lib/standard/serialize/incomplete_class.h"
#include "value/lazy.h"
#include "value/php5.h"
#include "value/prefetch.h"

enum {
    WRITTEN_AS_NULL = -1, /* the number of an object whose serialize() method gave null */
    LONGEST_HEAD = NUMBER_INT_TEXT_SIZE + 3,
};

struct Serializer {
    Array *numbers;            /* of objects and references, by address */
    Array *kept;               /* the same, so that no address is used again */
    Value first, first_number; /* the first of them is in neither, since it is often the only one */
    const Ancestry *ancestry;
    int64_t count;
    uint32_t users;
};

typedef struct SerializeState {
    Serializer *joinable; /* the one whose Serializable::serialize() is running */
} SerializeState;

REQUEST_STATE(SerializeState, serialize_state)

static bool write_value(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *value);

Serializer *serializer_open(Vm *vm)
{
    Serializer *serializer = serialize_state(vm)->joinable;

    if (!serializer) {
        serializer = vm_allocate(vm, sizeof(*serializer));
        *serializer = (Serializer){array_empty(), array_empty(), value_null(), value_null(), NULL, 0, 0};
    }
    serializer->users++;
    return serializer;
}

void serializer_close(Vm *vm, Serializer *serializer)
{
    if (--serializer->users)
        return;
    array_release(vm, serializer->numbers);
    value_release(vm, &serializer->first);
    array_release(vm, serializer->kept);
    vm_free(vm, serializer, sizeof(*serializer));
}

static Value *number_slot(Vm *vm, Serializer *serializer, const void *thing)
{
    if (value_is_null(&serializer->first) || serializer->first.pointer == thing)
        return &serializer->first_number;
    return array_find_or_add(vm, &serializer->numbers, array_key_int((int64_t)(uintptr_t)thing));
}

/* Most numbers are lengths and indexes of a digit or two. */
ALWAYS_INLINE char *put_number(char *to, int64_t number)
{
    if ((uint64_t)number >= 100)
        return to + number_format_int(to, number);
    uint8_t small = (uint8_t)number;
    if (small >= 10)
        *to++ = (char)('0' + small / 10);
    *to++ = (char)('0' + small % 10);
    return to;
}

ALWAYS_INLINE char *put_head(char *to, char letter, int64_t number, char ending)
{
    to[0] = letter;
    to[1] = ':';
    to = put_number(to + 2, number);
    *to = ending;
    return to + 1;
}

/* Writes a letter, a colon, a number and `ending`. */
ALWAYS_INLINE void write_head(Buffer *buffer, char letter, int64_t number, char ending)
{
    char *end = put_head(buffer_reserve(buffer, LONGEST_HEAD), letter, number, ending);

    buffer->length = (size_t)(end - buffer->bytes);
}

static void write_quoted(Buffer *buffer, char letter, const String *string, char ending)
{
    size_t length = string->length;
    char *to = put_head(buffer_reserve(buffer, LONGEST_HEAD + length + 3), letter, (int64_t)length, ':');

    *to = '"';
    to = bytes_put(to + 1, string->bytes, length);
    to[0] = '"';
    to[1] = ending;
    buffer->length = (size_t)(to + 2 - buffer->bytes);
}

/* A reference that nothing shares is written as its value, or as null if it alone closes a cycle of arrays. */
static const Value *element_to_write(const Serializer *serializer, const Value *element)
{
    static const Value null = {.type = TYPE_NULL};

    if (LIKELY(!value_is_reference(element)) || element->counted->count > 1)
        return element;
    element = value_target(element);
    return value_is_array(element) && ancestry_includes(serializer->ancestry, element->array) ? &null : element;
}

/* Writes a string, an int or a bool, which most values are. Returns false, writing nothing, for anything else. */
ALWAYS_INLINE bool write_simple(Buffer *buffer, const Value *value)
{
    if (value_is_string(value))
        write_quoted(buffer, 's', value->string, ';');
    else if (value_is_int(value))
        write_head(buffer, 'i', value->integer, ';');
    else if (value_is_bool(value))
        write_head(buffer, 'b', value_is_true(value), ';');
    else
        return false;
    return true;
}

ALWAYS_INLINE bool write_element(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *element)
{
    if (!write_simple(buffer, element))
        return write_value(vm, serializer, buffer, element_to_write(serializer, element));
    serializer->count++;
    return true;
}

ALWAYS_INLINE void write_opening(Buffer *buffer, uint32_t count)
{
    char *end = mempcpy(put_number(buffer_reserve(buffer, LONGEST_HEAD), count), ":{", 2);

    buffer->length = (size_t)(end - buffer->bytes);
}

/* Writes "count:{...}" for `entries`, which it takes. `omitted` is a key to leave out, or NULL. */
static bool write_entries(Vm *vm, Serializer *serializer, Buffer *buffer, Array *entries, const String *omitted)
{
    Ancestry ancestry = {entries, serializer->ancestry};
    bool is_written = vm_check_stack(vm);

    vm_check_time(vm);
    serializer->ancestry = &ancestry;
    write_opening(buffer, entries->count - (omitted && array_find_name(entries, omitted)));
    for (ArrayEntry entry = {0}; is_written && array_next_entry(entries, &entry);) {
        prefetch_later_row(entries, entry.next_position);
        if (!entry.key.string)
            write_head(buffer, 'i', entry.key.index, ';');
        else if (omitted && string_equals(entry.key.string, omitted))
            continue;
        else
            write_quoted(buffer, 's', entry.key.string, ';');
        is_written = write_element(vm, serializer, buffer, entry.value);
    }
    serializer->ancestry = ancestry.outer;
    buffer_append_byte(buffer, '}');
    array_release(vm, entries);
    return is_written;
}

/* Takes `properties`. */
static bool write_properties(Vm *vm, Serializer *serializer, Buffer *buffer, Object *object, Array *properties)
{
    bool is_incomplete = object->class == CLASS(__PHP_Incomplete_Class);
    const String *name = is_incomplete ? incomplete_class_name(object) : NULL;

    write_quoted(buffer, 'O', name ? name : object->class->name.text, ':');
    return write_entries(vm, serializer, buffer, properties, is_incomplete ? LITERAL(INCOMPLETE_NAME_PROPERTY) : NULL);
}

/* For an object whose properties are its slots. They are copied first, since a hook of one may change the others. */
static bool write_slots(Vm *vm, Serializer *serializer, Buffer *buffer, const Object *object)
{
    const Class *class = object->class;
    Value *copies = vm_allocate(vm, class->slot_count * sizeof(Value));
    uint32_t count = 0;
    bool is_written = vm_check_stack(vm);

    vm_check_time(vm);
    for (uint32_t slot = 0; slot < class->slot_count; slot++) {
        value_store(&copies[slot], value_copy_element(&object->slots[slot]));
        count += !value_is_undefined(&copies[slot]);
    }
    write_quoted(buffer, 'O', class->name.text, ':');
    write_opening(buffer, count);
    for (uint32_t slot = 0; is_written && slot < class->slot_count; slot++) {
        if (value_is_undefined(&copies[slot]))
            continue;
        write_quoted(buffer, 's', class->slots[slot]->mangled_name, ';');
        is_written = write_element(vm, serializer, buffer, &copies[slot]);
    }
    buffer_append_byte(buffer, '}');
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        value_release(vm, &copies[slot]);
    vm_free(vm, copies, class->slot_count * sizeof(Value));
    return is_written;
}

static bool write_through_serialize_hook(Vm *vm, Serializer *serializer, Buffer *buffer, Object *object)
{
    Value data;

    if (!call_method(vm, object, object->class->special[SPECIAL_SERIALIZE], 0, NULL, &data))
        return false;
    if (value_is_array(&data))
        return write_properties(vm, serializer, buffer, object, data.array);
    value_release(vm, &data);
    return throw_type_error(vm, "%s::__serialize() must return an array", class_name(object->class));
}

static bool write_serializable(Vm *vm, Serializer *serializer, Buffer *buffer, Object *object)
{
    Value data;

    /* No other fiber may run, or it would join this table. */
    vm->fiber_switch_blocks++;
    serialize_state(vm)->joinable = serializer;
    bool is_written = call_method_named(vm, object, "serialize", 0, NULL, &data);
    serialize_state(vm)->joinable = NULL;
    vm->fiber_switch_blocks--;
    if (!is_written)
        return false;

    if (value_is_string(&data)) {
        write_quoted(buffer, 'C', object->class->name.text, ':');
        buffer_append_format(buffer, "%zu:{", data.string->length);
        buffer_append_string(buffer, data.string);
        buffer_append_byte(buffer, '}');
    } else if (value_is_null(&data)) {
        *number_slot(vm, serializer, object) = value_int(WRITTEN_AS_NULL);
        buffer_append_text(buffer, "N;");
    } else {
        is_written = throw_exception(vm, CLASS(Exception), 0, "%s::serialize() must return a string or NULL",
                                     class_name(object->class));
    }
    value_release(vm, &data);
    return is_written;
}

static String *mangle(Vm *vm, const String *scope, const String *name)
{
    String *mangled = string_allocate(vm, scope->length + name->length + 2);

    mangled->bytes[0] = '\0';
    bytes_put(bytes_put(mangled->bytes + 1, scope->bytes, scope->length + 1), name->bytes, name->length);
    return mangled;
}

/* Moves the property that __sleep() called `name` from `all` to `chosen`: a public, private or protected one. */
static bool choose_property(Vm *vm, const Class *class, const Array *all, String *name, Array **chosen)
{
    const String *scopes[] = {NULL, class->name.text, LITERAL("*")};

    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        String *key = scopes[i] ? mangle(vm, scopes[i], name) : string_retain(name);
        const Value *value = array_find_name(all, key);
        bool is_repeated = value && array_find_name(*chosen, key);
        if (value && !is_repeated)
            array_add_new(vm, chosen, array_key_name(key), value_retain(value));
        string_release(vm, key);
        if (value)
            return !is_repeated || builtin_warning(vm, "\"%s\" is returned from __sleep() multiple times", name->bytes);
    }
    const Property *declared = table_find(class->properties, name);
    if (declared && type_is_declared(&declared->type) && !(declared->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)))
        return true;
    if (vm_is_php5(vm))
        array_find_or_add(vm, chosen, array_key_name(name));
    return builtin_warning(vm, "\"%s\" returned as member variable from __sleep() but does not exist", name->bytes);
}

static bool warn_of_bad_sleep(Vm *vm, const Class *class)
{
    return builtin_warning(
        vm, "%s::__sleep() should return an array only containing the names of instance-variables to serialize",
        class_name(class));
}

/* Returns the owned properties that `names` lists, or NULL on failure. */
static Array *choose_properties(Vm *vm, Object *object, const Array *names)
{
    Array *all = object_properties(vm, object, PURPOSE_SERIALIZE);
    if (!all)
        return NULL;

    Array *chosen = array_new_hash(vm, names->count);
    ARRAY_FOREACH (names, entry) {
        if (!value_is_string(value_target(entry.value)) && !warn_of_bad_sleep(vm, object->class))
            break;
        String *name = value_to_string(vm, entry.value);
        if (!name)
            break;
        bool is_chosen = choose_property(vm, object->class, all, name, &chosen);
        string_release(vm, name);
        if (!is_chosen)
            break;
    }
    array_release(vm, all);
    if (!vm->exception)
        return chosen;
    array_release(vm, chosen);
    return NULL;
}

static bool write_after_sleep(Vm *vm, Serializer *serializer, Buffer *buffer, Object *object, const Function *sleep)
{
    Value names;

    if (!call_method(vm, object, sleep, 0, NULL, &names))
        return false;
    if (!value_is_array(&names)) {
        value_release(vm, &names);
        buffer_append_text(buffer, "N;");
        return warn_of_bad_sleep(vm, object->class);
    }
    Array *chosen = choose_properties(vm, object, names.array);
    value_release(vm, &names);
    return chosen && write_properties(vm, serializer, buffer, object, chosen);
}

static NOINLINE bool write_object(Vm *vm, Serializer *serializer, Buffer *buffer, Object *object)
{
    const Class *class = object->class;

    if (class->flags & CLASS_ENUM) {
        String *name = string_format(vm, "%s:%s", class_name(class), object->slots[0].string->bytes);
        write_quoted(buffer, 'E', name, ';');
        string_release(vm, name);
        return true;
    }
    if (class->flags & (CLASS_NOT_SERIALIZABLE | CLASS_ANONYMOUS))
        return throw_exception(vm, CLASS(Exception), 0, "Serialization of '%s' is not allowed", class_name(class));
    if (class->special[SPECIAL_SERIALIZE])
        return write_through_serialize_hook(vm, serializer, buffer, object);
    if (class->interface_count && class_is_a(class, CLASS(Serializable)))
        return write_serializable(vm, serializer, buffer, object);

    const Function *sleep = table_find(class->methods, LITERAL("__sleep"));
    if (sleep)
        return write_after_sleep(vm, serializer, buffer, object, sleep);
    if (class->slot_count && class->handlers == &standard_handlers && !object->dynamic && !object_is_lazy(object) &&
        !class_lists_own_first(vm, class))
        return write_slots(vm, serializer, buffer, object);
    Array *properties = object_properties(vm, object, PURPOSE_SERIALIZE);
    return properties && write_properties(vm, serializer, buffer, object, properties);
}

/* Writes a back reference and returns true if the object or reference was written before. Else it remembers it. */
static bool write_repetition(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *value)
{
    const Value *identity = value_is_object(value_target(value)) ? value_target(value) : value;
    Value *number = number_slot(vm, serializer, identity->pointer);

    if (value_is_null(number)) {
        *number = value_int(serializer->count);
        if (number == &serializer->first_number)
            serializer->first = value_retain(identity);
        else
            array_push(vm, array_separate(vm, &serializer->kept), value_retain(identity));
        return false;
    }
    if (number->integer == WRITTEN_AS_NULL) {
        buffer_append_text(buffer, "N;");
    } else if (value_is_reference(value)) {
        write_head(buffer, 'R', number->integer, ';');
        serializer->count--;
    } else {
        write_head(buffer, 'r', number->integer, ';');
    }
    return true;
}

static bool write_value(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *value)
{
    serializer->count++;
    if ((value_is_object(value) || value_is_reference(value)) && write_repetition(vm, serializer, buffer, value))
        return true;

    value = value_target(value);
    if (write_simple(buffer, value))
        return true;
    switch (value->type) {
    case TYPE_FLOAT:
        buffer_append_text(buffer, "d:");
        number_append_float(buffer, value->real, vm->serialize_precision);
        buffer_append_byte(buffer, ';');
        return true;
    case TYPE_ARRAY:
        buffer_append_text(buffer, "a:");
        return write_entries(vm, serializer, buffer, array_retain(value->array), NULL);
    case TYPE_OBJECT:
        return write_object(vm, serializer, buffer, value->object);
    case TYPE_RESOURCE:
        buffer_append_text(buffer, "i:0;");
        return true;
    default:
        buffer_append_text(buffer, "N;");
        return true;
    }
}

bool serializer_write(Vm *vm, Serializer *serializer, Buffer *buffer, const Value *value)
{
    /* A serialize() inside __sleep() or __serialize() has a table of its own. */
    SerializeState *state = serialize_state(vm);
    Serializer *joinable = state->joinable;
    const Ancestry *ancestry = serializer->ancestry;

    state->joinable = NULL;
    serializer->ancestry = NULL; /* after a fatal error it would point into frames that are gone */
    bool is_written = write_value(vm, serializer, buffer, value);
    state->joinable = joinable;
    serializer->ancestry = ancestry;
    return is_written;
}

BUILTIN(serialize, "mixed $value: string")
{
    Buffer buffer = buffer_new(vm);
    Serializer *serializer = serializer_open(vm);
    bool is_written = serializer_write(vm, serializer, &buffer, &args[0]);

    *result = value_string(buffer_finish(&buffer));
    serializer_close(vm, serializer);
    return is_written;
}
