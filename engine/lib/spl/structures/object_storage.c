/* object_storage.c: SplObjectStorage. */
#include "lib/spl/structures/object_storage.h"

#define DEPRECATED_FOR(method) \
    "#[Deprecated(since: '8.5', message: 'use method SplObjectStorage::" method "() instead')] " TENTATIVE

/* Gives an owned int or string. */
static bool identify(Vm *vm, Object *storage, const Value *member, Value *identity)
{
    if (!STORAGE(storage)->get_hash)
        return give(identity, value_int(member->object->handle));
    if (!call_method(vm, storage, STORAGE(storage)->get_hash, 1, member, identity))
        return false;
    if (value_is_string(identity))
        return true;
    throw_type_error(vm, "%s::getHash(): Return value must be of type string, %s returned", class_name(storage->class),
                     value_describe(identity));
    value_release(vm, identity);
    return false;
}

bool storage_attach(Vm *vm, Object *storage, const Value *member, const Value *info)
{
    Value identity;
    if (!identify(vm, storage, member, &identity))
        return false;
    ArrayKey key = key_of_scalar(&identity);
    bool is_new = !array_find(STORAGE(storage)->objects, key);
    /* In this order, reaching the memory limit cannot leave a member without a value. */
    array_set(vm, &STORAGE(storage)->infos, key, value_copy(info));
    if (is_new)
        array_add_new(vm, &STORAGE(storage)->objects, key, value_retain(member));
    value_release(vm, &identity);
    return !vm->exception;
}

static void rewind_storage(Vm *vm, Object *storage)
{
    array_separate(vm, &STORAGE(storage)->objects)->pointer = 0;
    STORAGE(storage)->index = 0;
}

/* Releases the member and its value only when both arrays have lost them. */
bool storage_detach(Vm *vm, Object *storage, const Value *member)
{
    Value identity;
    if (!identify(vm, storage, member, &identity))
        return false;
    ArrayKey key = key_of_scalar(&identity);
    const Value *found = array_find(STORAGE(storage)->objects, key);
    if (found) {
        Value held[] = {value_retain(found), value_retain(array_find(STORAGE(storage)->infos, key))};
        array_remove(vm, &STORAGE(storage)->objects, key);
        array_remove(vm, &STORAGE(storage)->infos, key);
        value_release(vm, &held[0]);
        value_release(vm, &held[1]);
    }
    value_release(vm, &identity);
    return !vm->exception;
}

const Value *storage_find(Vm *vm, Object *storage, const Value *member)
{
    Value identity;
    if (!identify(vm, storage, member, &identity))
        return NULL;
    const Value *info = array_find(STORAGE(storage)->infos, key_of_scalar(&identity));
    value_release(vm, &identity);
    return info;
}

/* Returns an owned list of each member followed by its value, which PHP code cannot disturb. */
static Array *flatten(Vm *vm, Object *storage)
{
    const Storage *state = STORAGE(storage);
    Array *flat = array_new(vm, 2 * (size_t)state->objects->count);
    ARRAY_FOREACH (state->objects, entry) {
        array_push(vm, flat, value_retain(entry.value));
        array_push(vm, flat, value_retain(array_find(state->infos, entry.key)));
    }
    return flat;
}

/* Handlers */

static void create_storage(UNUSED Vm *vm, Object *object)
{
    const Function *get_hash = table_find(object->class->methods, LITERAL("gethash"));
    STORAGE(object)->objects = STORAGE(object)->infos = array_empty();
    if (get_hash && !(get_hash->flags & FUNCTION_BUILTIN) && class_is_a(object->class, CLASS(SplObjectStorage)))
        STORAGE(object)->get_hash = get_hash;
}

static void free_storage(Vm *vm, Object *object)
{
    array_release(vm, STORAGE(object)->objects);
    array_release(vm, STORAGE(object)->infos);
}

static void trace_storage(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_array(tracer, STORAGE(object)->objects);
    tracer_visit_array(tracer, STORAGE(object)->infos);
}

static bool attach_all(Vm *vm, Object *storage, Object *other)
{
    Array *flat = flatten(vm, other);
    for (uint32_t at = 0; at < flat->count && !vm->exception; at += 2)
        storage_attach(vm, storage, &flat->values[at], &flat->values[at + 1]);
    array_release(vm, flat);
    STORAGE(storage)->index = 0;
    return !vm->exception;
}

static int compare_storages(Vm *vm, const Value *left, const Value *right)
{
    if (left->type == right->type && left->object->class->handlers == right->object->class->handlers) {
        Value first = value_array(STORAGE(left->object)->infos), second = value_array(STORAGE(right->object)->infos);
        if (value_compare(vm, &first, &second) != 0)
            return 1;
    }
    return object_compare_standard(vm, left, right);
}

/* Whether `$storage[$member]` can do without a frame for that method: nothing of a script's runs, and nothing throws.
 */
static bool is_direct(const Object *storage, SpecialMethod method, const Value *member)
{
    return storage->class->flags & CLASS_ARRAY_ACCESS && !overriding_method(storage, method) &&
           !STORAGE(storage)->get_hash && member && value_is_object(member);
}

static bool read_element(Vm *vm, Object *storage, const Value *member, Intent intent, Value *result)
{
    const Value *info = intent == INTENT_READ && is_direct(storage, SPECIAL_OFFSET_GET, member)
                            ? storage_find(vm, storage, member)
                            : NULL;

    return info ? give(result, value_copy(info)) : standard_read_element(vm, storage, member, intent, result);
}

static bool write_element(Vm *vm, Object *storage, const Value *member, const Value *info)
{
    return (is_direct(storage, SPECIAL_OFFSET_SET, member) ? storage_attach : standard_write_element)(vm, storage,
                                                                                                      member, info);
}

static bool has_element(Vm *vm, Object *storage, const Value *member, Presence presence)
{
    if (presence == PRESENCE_SET && is_direct(storage, SPECIAL_OFFSET_EXISTS, member))
        return storage_find(vm, storage, member) != NULL;
    return standard_has_element(vm, storage, member, presence);
}

/* Unlike offsetUnset(), it does not rewind. */
static bool unset_element(Vm *vm, Object *storage, const Value *member)
{
    member = value_target(member);
    return (is_direct(storage, SPECIAL_OFFSET_UNSET, member) ? storage_detach : standard_unset_element)(vm, storage,
                                                                                                        member);
}

static Value *find_element(Object *storage, const Value *member, bool for_writing)
{
    const Array *infos = STORAGE(storage)->infos;

    if (!is_direct(storage, SPECIAL_OFFSET_GET, member) || overrides_access(storage, for_writing) ||
        (for_writing && infos->header.count > 1))
        return NULL;
    return array_find_int(infos, member->object->handle);
}

const ObjectHandlers storage_handlers = {.create = create_storage,
                                         .free = free_storage,
                                         .trace = trace_storage,
                                         .clone = attach_all,
                                         .compare = compare_storages,
                                         .read_element = read_element,
                                         .write_element = write_element,
                                         .has_element = has_element,
                                         .unset_element = unset_element,
                                         .find_element = find_element};

BUILTIN_CLASS(SplObjectStorage,
              "class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess {}",
              .handlers = &storage_handlers, .native_size = NATIVE_SIZE(Storage));

/* Members */

static bool check_is_object(Vm *vm, const Value *argument)
{
    return value_is_object(argument) ||
           throw_argument_type(vm, 1, "must be of type object, %s given", value_describe(argument));
}

static bool give_count(Object *storage, Value *result)
{
    return give(result, value_int(STORAGE(storage)->objects->count));
}

METHOD(SplObjectStorage, attach, DEPRECATED_FOR("offsetSet"), "object $object, mixed $info = null: void")
{
    return check_is_object(vm, args) && storage_attach(vm, self, &args[0], &args[1]);
}

METHOD(SplObjectStorage, detach, DEPRECATED_FOR("offsetUnset"), "object $object: void")
{
    if (!check_is_object(vm, args) || !storage_detach(vm, self, args))
        return false;
    rewind_storage(vm, self);
    return true;
}

METHOD(SplObjectStorage, contains, DEPRECATED_FOR("offsetExists"), "object $object: bool")
{
    return check_is_object(vm, args) && give(result, value_bool(storage_find(vm, self, args) != NULL)) &&
           !vm->exception;
}

METHOD(SplObjectStorage, addAll, TENTATIVE, "SplObjectStorage $storage: int")
{
    return attach_all(vm, self, args[0].object) && give_count(self, result);
}

/* Detaches the members of `candidates`, except those of `kept`, which may be NULL. */
static bool detach_all(Vm *vm, Object *storage, Object *candidates, Object *kept, Value *result)
{
    Array *members = array_retain(STORAGE(candidates)->objects);
    ARRAY_FOREACH (members, entry)
        if (!(kept && storage_find(vm, kept, entry.value)) &&
            (vm->exception || !storage_detach(vm, storage, entry.value)))
            break;
    array_release(vm, members);
    rewind_storage(vm, storage);
    return !vm->exception && give_count(storage, result);
}

METHOD(SplObjectStorage, removeAll, TENTATIVE, "SplObjectStorage $storage: int")
{
    return detach_all(vm, self, args[0].object, NULL, result);
}

METHOD(SplObjectStorage, removeAllExcept, TENTATIVE, "SplObjectStorage $storage: int")
{
    return detach_all(vm, self, self, args[0].object, result);
}

/* The current member */

static bool find_current(Object *storage, ArrayEntry *entry)
{
    const Array *objects = STORAGE(storage)->objects;
    entry->next_position = objects->pointer > objects->head_end ? objects->pointer : objects->head_end;
    return array_next_entry(objects, entry);
}

METHOD(SplObjectStorage, getInfo, TENTATIVE, ": mixed")
{
    ArrayEntry entry;
    return !find_current(self, &entry) || give(result, value_retain(array_find(STORAGE(self)->infos, entry.key)));
}

METHOD(SplObjectStorage, setInfo, TENTATIVE, "mixed $info: void")
{
    ArrayEntry entry;
    if (find_current(self, &entry))
        array_set(vm, &STORAGE(self)->infos, entry.key, value_retain(args));
    return true;
}

METHOD(SplObjectStorage, count, TENTATIVE, "int $mode = COUNT_NORMAL: int")
{
    return give_count(self, result);
}

METHOD(SplObjectStorage, rewind, TENTATIVE, ": void")
{
    rewind_storage(vm, self);
    return true;
}

METHOD(SplObjectStorage, valid, TENTATIVE, ": bool")
{
    ArrayEntry entry;
    return give(result, value_bool(find_current(self, &entry)));
}

METHOD(SplObjectStorage, key, TENTATIVE, ": int")
{
    return give(result, value_int(STORAGE(self)->index));
}

METHOD(SplObjectStorage, current, TENTATIVE, ": object")
{
    ArrayEntry entry;
    if (!find_current(self, &entry))
        return throw_exception(vm, CLASS(RuntimeException), 0, "Called current() on invalid iterator");
    return give(result, value_retain(entry.value));
}

static void advance(Vm *vm, Object *storage)
{
    ArrayEntry entry;
    if (find_current(storage, &entry))
        array_separate(vm, &STORAGE(storage)->objects)->pointer = entry.next_position;
    STORAGE(storage)->index++;
}

METHOD(SplObjectStorage, next, TENTATIVE, ": void")
{
    advance(vm, self);
    return true;
}

METHOD(SplObjectStorage, seek, "public", "int $offset: void")
{
    int64_t offset = args[0].integer;
    if (offset < 0 || offset >= STORAGE(self)->objects->count)
        return throw_exception(vm, CLASS(OutOfBoundsException), 0, "Seek position %ld is out of range", offset);
    if (offset < STORAGE(self)->index)
        rewind_storage(vm, self);
    while (STORAGE(self)->index < offset)
        advance(vm, self);
    return true;
}

/* Serializable */

static bool read_member(SerialReader *reader, Object *self)
{
    Value member, info = value_null();
    if (!strchr("OCr", reader->text->bytes[reader->offset]) || !serial_read(reader, MAY_BE_ANY, &member))
        return false;
    bool is_read = !serial_skip(reader, ",") || serial_read(reader, MAY_BE_ANY, &info);
    is_read = is_read && value_is_object(&member) && storage_attach(reader->vm, self, &member, &info);
    value_release(reader->vm, &member);
    value_release(reader->vm, &info);
    return is_read && serial_skip(reader, ";");
}

static bool read_storage(SerialReader *reader, Object *self)
{
    Value count;
    if (!serial_skip(reader, "x:") || !serial_read(reader, MAY_BE_INT, &count) || count.integer < 0)
        return false;
    while (count.integer-- > 0)
        if (!read_member(reader, self))
            return false;
    return serial_read_members(reader, self);
}

METHOD(SplObjectStorage, unserialize, TENTATIVE, "string $data: void")
{
    return serial_read_all(vm, self, args[0].string, read_storage);
}

METHOD(SplObjectStorage, serialize, TENTATIVE, ": string")
{
    Array *flat = flatten(vm, self);
    SerialWriter writer = serial_writer_open(vm);
    serial_write(&writer, "x:", value_int(flat->count / 2));
    for (uint32_t at = 0; at < flat->count; at++)
        serial_write(&writer, at % 2 ? "," : at ? ";" : "", value_retain(&flat->values[at]));
    serial_write(&writer, flat->count ? ";m:" : "m:", value_array(raw_properties_save(vm, self)));
    array_release(vm, flat);
    return serial_writer_finish(&writer, result);
}

/* ArrayAccess */

METHOD_ALIAS(SplObjectStorage, offsetExists, method_SplObjectStorage_contains, TENTATIVE, "$object: bool");

METHOD(SplObjectStorage, offsetGet, TENTATIVE, "$object: mixed")
{
    if (!check_is_object(vm, args))
        return false;
    const Value *info = storage_find(vm, self, args);
    return info ? give(result, value_retain(info))
                : !vm->exception && throw_exception(vm, CLASS(UnexpectedValueException), 0, "Object not found");
}

METHOD_ALIAS(SplObjectStorage, offsetSet, method_SplObjectStorage_attach, TENTATIVE,
             "$object, mixed $info = null: void");

METHOD_ALIAS(SplObjectStorage, offsetUnset, method_SplObjectStorage_detach, TENTATIVE, "$object: void");

METHOD(SplObjectStorage, getHash, TENTATIVE, "object $object: string")
{
    return give(result, value_string(string_format(vm, "%016x%016x", args[0].object->handle, 0)));
}

METHOD(SplObjectStorage, __serialize, TENTATIVE, ": array")
{
    return give(result, LIST_OF(vm, value_array(flatten(vm, self)), value_array(raw_properties_save(vm, self))));
}

METHOD(SplObjectStorage, __unserialize, TENTATIVE, "array $data: void")
{
    const Value *flat = serialized_part(args[0].array, 0, MAY_BE_ARRAY);
    const Value *members = serialized_part(args[0].array, 1, MAY_BE_ARRAY);
    if (!flat || !members)
        return throw_ill_typed_data(vm);
    if (flat->array->count % 2)
        return throw_exception(vm, CLASS(UnexpectedValueException), 0, "Odd number of elements");
    for (ArrayEntry entry = {0}; array_next_entry(flat->array, &entry);) {
        const Value *member = entry.value;
        if (!value_is_object(member))
            return throw_exception(vm, CLASS(UnexpectedValueException), 0, "Non-object key");
        if (!array_next_entry(flat->array, &entry) || !storage_attach(vm, self, member, entry.value))
            return false;
    }
    return raw_properties_load(vm, self, members->array, false);
}

METHOD(SplObjectStorage, __debugInfo, TENTATIVE, ": array")
{
    const Storage *state = STORAGE(self);
    Array *pairs = array_new(vm, state->objects->count), *info = debug_info_new(vm, self);
    ARRAY_FOREACH (state->objects, entry)
        array_push(vm, pairs,
                   named_pair(vm, LITERAL("obj"), value_retain(entry.value), LITERAL("inf"),
                              value_retain(array_find(state->infos, entry.key))));
    debug_info_add(vm, &info, "SplObjectStorage", "storage", value_array(pairs));
    return give(result, value_array(info));
}
