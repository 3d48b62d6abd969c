/* iterator.c: APCUIterator, which walks over the keys that were there when it was rewound. */
#include "lib/apcu/apcu.h"
#include "lib/pcre/regex.h"

enum {
    APC_LIST_ACTIVE = 1,
    APC_LIST_DELETED = 2 /* always empty: no request points into the cache, so an entry goes at once */
};

typedef struct Walk {
    Value
        search; /* a pattern, an array with the wanted keys as its own, or null for all. Undefined until constructed */
    Value keys; /* the selected ones, or undefined before the first step */
    Value item; /* the description at `position`, or undefined at the end */
    uint32_t position;
    int64_t fields;
} Walk;

static void free_walk(Vm *vm, Object *object)
{
    Walk *walk = NATIVE(Walk, object);

    value_replace(vm, &walk->search, value_undefined());
    value_replace(vm, &walk->keys, value_undefined());
    value_replace(vm, &walk->item, value_undefined()); /* last, as a destructor may run */
}

static void trace_walk(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit(tracer, &NATIVE(Walk, object)->item);
}

static const ObjectHandlers handlers = {.free = free_walk, .trace = trace_walk};

BUILTIN_CLASS(APCUIterator, "class APCUIterator implements Iterator {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Walk), .flags = CLASS_NOT_CLONEABLE | CLASS_NOT_SERIALIZABLE);

CONSTANT_INT(APC_LIST_ACTIVE, APC_LIST_ACTIVE);
CONSTANT_INT(APC_LIST_DELETED, APC_LIST_DELETED);
CONSTANT_INT(APC_ITER_TYPE, APC_ITER_TYPE);
CONSTANT_INT(APC_ITER_KEY, APC_ITER_KEY);
CONSTANT_INT(APC_ITER_VALUE, APC_ITER_VALUE);
CONSTANT_INT(APC_ITER_NUM_HITS, APC_ITER_NUM_HITS);
CONSTANT_INT(APC_ITER_MTIME, APC_ITER_MTIME);
CONSTANT_INT(APC_ITER_CTIME, APC_ITER_CTIME);
CONSTANT_INT(APC_ITER_DTIME, APC_ITER_DTIME);
CONSTANT_INT(APC_ITER_ATIME, APC_ITER_ATIME);
CONSTANT_INT(APC_ITER_REFCOUNT, APC_ITER_REFCOUNT);
CONSTANT_INT(APC_ITER_MEM_SIZE, APC_ITER_MEM_SIZE);
CONSTANT_INT(APC_ITER_TTL, APC_ITER_TTL);
CONSTANT_INT(APC_ITER_NONE, APC_ITER_NONE);
CONSTANT_INT(APC_ITER_ALL, UINT32_MAX);

static Value set_of(Vm *vm, const Array *keys)
{
    Array *set = array_empty();

    ARRAY_FOREACH (keys, key)
        if (value_is_string(value_target(key.value)))
            array_set(vm, &set, array_key_name(value_target(key.value)->string), value_null());
    return value_array(set);
}

METHOD(APCUIterator, __construct, "public",
       "$search = null, int $format = APC_ITER_ALL, int $chunk_size = 0, int $list = APC_LIST_ACTIVE")
{
    Walk *walk = NATIVE(Walk, self);
    bool has_pattern = value_is_string(&args[0]) && args[0].string->length;

    if (!user_cache_is_enabled(vm))
        return throw_error(vm, "APC must be enabled to use APCUIterator");
    if (args[2].integer < 0)
        return throw_argument_value(vm, 3, "must be greater than or equal to 0");
    if (args[3].integer != APC_LIST_ACTIVE && args[3].integer != APC_LIST_DELETED)
        return throw_argument_value(vm, 4, "must be APC_LIST_ACTIVE or APC_LIST_DELETED");
    if (has_pattern && !regex_find(vm, args[0].string))
        return throw_argument_value(vm, 1, "must be a valid regular expression");
    free_walk(vm, self);
    walk->fields = args[1].integer;
    value_replace(vm, &walk->search,
                  args[3].integer == APC_LIST_DELETED ? value_array(array_empty())
                  : value_is_array(&args[0])          ? set_of(vm, args[0].array)
                  : has_pattern                       ? value_retain(&args[0])
                                                      : value_null());
    return true;
}

static bool is_selected(Vm *vm, const Value *search, const String *key)
{
    if (!value_is_string(search))
        return !value_is_array(search) || array_find_name(search->array, key);
    const Regex *regex = regex_find(vm, search->string);
    if (!regex)
        return false;
    Search match = search_start(regex, key, 0);
    return search_next(vm, &match);
}

/* Returns an owned list, or NULL on failure. */
static Array *select_keys(Vm *vm, Object *iterator)
{
    if (value_is_undefined(&NATIVE(Walk, iterator)->search)) {
        throw_error(vm, "Trying to use uninitialized APCUIterator");
        return NULL;
    }
    Value search = value_retain(&NATIVE(Walk, iterator)->search);
    Array *all = user_cache_keys(vm), *selected = array_new(vm, 0);
    ARRAY_FOREACH (all, key) {
        vm_check_time(vm);
        if (is_selected(vm, &search, key.value->string))
            array_push(vm, selected, value_retain(key.value));
    }
    array_release(vm, all);
    value_release(vm, &search);
    return selected;
}

bool apcu_remove_selected(Vm *vm, Object *iterator)
{
    Array *keys = select_keys(vm, iterator);

    if (!keys)
        return false;
    ARRAY_FOREACH (keys, key)
        user_cache_remove(vm, (UserKey){.text = key.value->string});
    array_release(vm, keys);
    return true;
}

/* Returns the owned description, or undefined if the entry has gone. */
static Value describe(Vm *vm, const Value *key, int64_t fields)
{
    Array *description = array_empty();
    UserEntry entry;
    Value value;

    if (fields & APC_ITER_VALUE ? !apcu_read(vm, key->string, false, &entry, &value)
                                : !user_cache_get(vm, (UserKey){.text = key->string}, &entry, NULL, false))
        return value_undefined();
    if (fields & APC_ITER_TYPE)
        array_set_text(vm, &description, "type", value_text(vm, "user"));
    if (fields & APC_ITER_KEY)
        array_set_text(vm, &description, "key", value_retain(key));
    if (fields & APC_ITER_VALUE)
        array_set_text(vm, &description, "value", value);
    apcu_describe(vm, &description, &entry, fields);
    return value_array(description);
}

/* Goes to the first entry from `position` on that is still there. A __wakeup() may use this same iterator, so all of
 * its fields are set together at the end. */
static bool move_to(Vm *vm, Walk *walk, Array *keys, uint32_t position)
{
    Value item = value_undefined();

    if (!keys)
        return false;
    while (position < keys->count && !vm->exception &&
           (item = describe(vm, &keys->values[position], walk->fields), value_is_undefined(&item)))
        position++;
    walk->position = position;
    value_replace(vm, &walk->keys, value_array(keys));
    value_replace(vm, &walk->item, item);
    return !vm->exception;
}

static bool begin(Vm *vm, Object *self)
{
    Walk *walk = NATIVE(Walk, self);
    return !value_is_undefined(&walk->keys) || move_to(vm, walk, select_keys(vm, self), 0);
}

METHOD(APCUIterator, rewind, "public", ": void")
{
    return move_to(vm, NATIVE(Walk, self), select_keys(vm, self), 0);
}

METHOD(APCUIterator, next, "public", ": void")
{
    Walk *walk = NATIVE(Walk, self);

    return begin(vm, self) &&
           (value_is_undefined(&walk->item) || move_to(vm, walk, array_retain(walk->keys.array), walk->position + 1));
}

METHOD(APCUIterator, valid, "public", ": bool")
{
    return begin(vm, self) && give(result, value_bool(!value_is_undefined(&NATIVE(Walk, self)->item)));
}

static bool require_item(Vm *vm, Object *self, const char *method)
{
    return begin(vm, self) && (!value_is_undefined(&NATIVE(Walk, self)->item) ||
                               throw_error(vm, "Cannot call %s() on invalid iterator", method));
}

METHOD(APCUIterator, key, "public", ": string|int")
{
    const Walk *walk = NATIVE(Walk, self);
    return require_item(vm, self, "key") && give(result, value_retain(&walk->keys.array->values[walk->position]));
}

METHOD(APCUIterator, current, "public", ": mixed")
{
    return require_item(vm, self, "current") && give(result, value_retain(&NATIVE(Walk, self)->item));
}

/* Gives the sum of one field over the selected entries, or their count for APC_ITER_NONE. */
static bool give_total(Vm *vm, Object *self, EntryField field, Value *result)
{
    Array *keys = select_keys(vm, self);
    size_t total = 0;
    UserEntry entry;

    if (!keys)
        return false;
    ARRAY_FOREACH (keys, key)
        if (user_cache_get(vm, (UserKey){.text = key.value->string}, &entry, NULL, false))
            total += field == APC_ITER_NUM_HITS ? entry.hits : field == APC_ITER_MEM_SIZE ? user_entry_size(&entry) : 1;
    array_release(vm, keys);
    return give(result, value_int((int64_t)total));
}

METHOD(APCUIterator, getTotalHits, "public", ": int")
{
    return give_total(vm, self, APC_ITER_NUM_HITS, result);
}

METHOD(APCUIterator, getTotalSize, "public", ": int")
{
    return give_total(vm, self, APC_ITER_MEM_SIZE, result);
}

METHOD(APCUIterator, getTotalCount, "public", ": int")
{
    return give_total(vm, self, APC_ITER_NONE, result);
}
