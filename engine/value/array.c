/* array.c: finding, adding and removing elements. */
#include "base/number.h"
#include "value/array_storage.h"
#include "value/upcalls.h"

#define FIRST_CAPACITY 4
#define ALWAYS_PACKED 8 /* an index below this never makes an array a hash for being too far out */

ArrayKey array_key_numeric_string(const String *string)
{
    int64_t index;
    bool is_index = number_parse_canonical_int(string->bytes, string->length, &index);
    return is_index ? array_key_int(index) : array_key_name(string);
}

bool array_is_list(const Array *array)
{
    if (array_is_vector(array))
        return true;
    int64_t expected = 0;
    ARRAY_FOREACH (array, entry)
        if (entry.key.string || entry.key.index != expected++)
            return false;
    return true;
}

/* Finding */

#define LONGEST_COMPARED_BY_WORDS 32 /* past this, memcmp() is worth its call */

ALWAYS_INLINE Value *find_text(const Array *array, const char *bytes, size_t length, uint32_t hash, bool folds_case)
{
    for (uint32_t at = *array_chain(array, hash); at != ARRAY_END; at = array->buckets[at].next) {
        Bucket *bucket = &array->buckets[at];
        if (bucket->hash != hash || bucket->string->length != length)
            continue;
        if (memcmp(bucket->string->bytes, bytes, length) == 0 ||
            (folds_case && bytes_compare_ignoring_case(bucket->string->bytes, length, bytes, length) == 0))
            return &bucket->value;
    }
    return NULL;
}

static NOINLINE Value *find_unhashed(const Array *array, const String *name)
{
    uint32_t hash = string_compute_hash(name);

    return name->length > LONGEST_COMPARED_BY_WORDS ? find_text(array, name->bytes, name->length, hash, false)
                                                    : array_find_in_hash(array, name, hash);
}

Value *array_find_name(const Array *array, const String *name)
{
    if (array_is_packed(array))
        return NULL;
    uint32_t hash = string_known_hash(name);
    return LIKELY(hash) ? array_find_in_hash(array, name, hash) : find_unhashed(array, name);
}

Value *array_find_bytes(const Array *array, const char *bytes, size_t length)
{
    return array_is_packed(array) ? NULL : find_text(array, bytes, length, hash_bytes(bytes, length), false);
}

Value *array_find_lowercase(const Array *array, const char *bytes, size_t length)
{
    return array_is_packed(array) ? NULL : find_text(array, bytes, length, hash_bytes_lowercase(bytes, length), true);
}

const Value *array_find_text(const Array *array, const char *name)
{
    const Value *found = array_find_bytes(array, name, strlen(name));
    return found ? value_target(found) : NULL;
}

/* Adding. A helper that is given no value returns a slot for the caller to fill. */

static size_t doubled(size_t count)
{
    return count < FIRST_CAPACITY ? FIRST_CAPACITY : 2UL << (63 - __builtin_clzl(count + count / 2));
}

static NOINLINE void make_room_for_bucket(Vm *vm, Array *array)
{
    size_t capacity = doubled(array->count);
    bool was_reserved = array_is_packed(array) && array->capacity > array->used;
    array_resize_hash(vm, array, was_reserved ? array->count + (array->capacity - array->used) : capacity);
}

ALWAYS_INLINE bool has_room_for_bucket(const Array *array)
{
    return !array_is_packed(array) && array->used < array->capacity;
}

ALWAYS_INLINE Value *add_name(Vm *vm, Array *array, const String *name, uint32_t hash)
{
    if (UNLIKELY(!has_room_for_bucket(array)))
        make_room_for_bucket(vm, array);
    return array_link_name(array, name, hash);
}

/* Returns NULL if the array cannot stay packed: the index is out of order, or most positions would be holes. */
static Value *add_packed_slowly(Vm *vm, Array *array, uint64_t index)
{
    if (index < array->used) {
        uint32_t last = array_last_position(array);
        if (last != ARRAY_END && index < last)
            return NULL;
        array->tail_start = index + 1;
        array->tail_end = array->used;
        array->head_end = array->head_end < index ? array->head_end : index;
        array->pointer = array->pointer < index ? array->pointer : index;
        if (array->first_cursor)
            cursors_clamp(vm, array, index);
    } else {
        if (index >= array->capacity) {
            if (index >= ALWAYS_PACKED && index / 3 > array->count)
                return NULL;
            array_resize_packed(vm, array, 0, doubled(index));
        }
        while (array->used < index)
            array->values[array->used++] = value_undefined();
        array->used++;
    }
    array->count++;
    return &array->values[index];
}

/* Returns NULL if that takes a call. */
ALWAYS_INLINE Value *add_index_in_room(Array *array, int64_t index)
{
    if (UNLIKELY(array->used == array->capacity))
        return NULL;
    if (!array_is_packed(array))
        return array_link_index(array, index);
    if (UNLIKELY(index != array->used))
        return NULL;
    array->count++;
    return &array->values[array->used++];
}

static NOINLINE Value *add_index_slowly(Vm *vm, Array *array, int64_t index, Value value)
{
    Value *slot = array_is_packed(array) ? add_packed_slowly(vm, array, index) : NULL;
    if (!slot) {
        make_room_for_bucket(vm, array);
        slot = array_link_index(array, index);
    }
    value_store(slot, value);
    return slot;
}

ALWAYS_INLINE Value *add_index(Vm *vm, Array *array, int64_t index, Value value)
{
    Value *slot = add_index_in_room(array, index);
    if (UNLIKELY(!slot))
        return add_index_slowly(vm, array, index, value);
    value_store(slot, value);
    return slot;
}

Value *array_add_index(Vm *vm, Array *array, int64_t index)
{
    return add_index(vm, array, index, value_null());
}

ALWAYS_INLINE Value *find_or_add(Vm *vm, Array *array, ArrayKey key)
{
    if (!key.string)
        return array_find_int(array, key.index) ?: array_add_index(vm, array, key.index);
    uint32_t hash = string_hash(key.string);
    Value *slot = array_is_packed(array) ? NULL : array_find_in_hash(array, key.string, hash);
    if (!slot)
        value_store(slot = add_name(vm, array, key.string, hash), value_null());
    return slot;
}

Value *array_find_or_add(Vm *vm, Array **array, ArrayKey key)
{
    return find_or_add(vm, array_separate(vm, array), key);
}

static NOINLINE Value *add_new_slowly(Vm *vm, Array **array, ArrayKey key, Value value)
{
    Array *own = array_separate(vm, array);
    Value *slot =
        key.string ? add_name(vm, own, key.string, string_hash(key.string)) : array_add_index(vm, own, key.index);
    value_store(slot, value);
    return slot;
}

Value *array_add_new(Vm *vm, Array **array, ArrayKey key, Value value)
{
    Array *own = *array;
    if (UNLIKELY(own->header.count > 1))
        return add_new_slowly(vm, array, key, value);
    if (!key.string)
        return add_index(vm, own, key.index, value);
    uint32_t hash = string_known_hash(key.string);
    if (UNLIKELY(!hash || !has_room_for_bucket(own)))
        return add_new_slowly(vm, array, key, value);
    Value *slot = array_link_name(own, key.string, hash);
    value_store(slot, value);
    return slot;
}

void array_set(Vm *vm, Array **array, ArrayKey key, Value value)
{
    value_replace(vm, find_or_add(vm, array_separate(vm, array), key), value);
}

void array_set_text(Vm *vm, Array **array, const char *name, Value value)
{
    String *key = string_from_text(vm, name);
    array_set(vm, array, array_key_name(key), value);
    string_release(vm, key);
}

Value *array_append_slot(Vm *vm, Array **array)
{
    Array *own = array_separate(vm, array);
    int64_t index = array_next_index(own);
    if (UNLIKELY(index == INT64_MAX) && array_find_int(own, index))
        return NULL;
    return array_add_index(vm, own, index);
}

bool array_append(Vm *vm, Array **array, Value value)
{
    Value *slot = array_append_slot(vm, array);
    if (UNLIKELY(!slot)) {
        value_release(vm, &value);
        return throw_error(vm, "Cannot add element to the array as the next element is already occupied");
    }
    value_store(slot, value);
    return true;
}

void array_add_missing(Vm *vm, Array **array, const Array *source)
{
    if (*array == source || !source->count)
        return;
    Array *own = array_separate(vm, array);
    const Array fixed = *source;
    ARRAY_FOREACH (&fixed, entry) {
        uint32_t count = own->count;
        Value *slot = find_or_add(vm, own, entry.key);
        if (own->count != count)
            value_store(slot, value_copy_element(entry.value));
    }
}

void array_merge_into(Vm *vm, Array *array, const Array *source)
{
    const Array fixed = *source;
    ARRAY_FOREACH (&fixed, entry) {
        if (entry.key.string)
            value_replace(vm, find_or_add(vm, array, entry.key), value_copy_element(entry.value));
        else
            array_push(vm, array, value_copy_element(entry.value));
    }
}

/* Removing */

static void remove_bucket(Vm *vm, Array *array, uint32_t position)
{
    Bucket *bucket = &array->buckets[position];
    uint32_t *link = array_chain(array, bucket->hash);
    while (*link != position)
        link = &array->buckets[*link].next;
    *link = bucket->next;
    if (bucket->hash & HASH_OF_STRING)
        string_release(vm, bucket->string);
    bucket->hash = 0;
    if (position + 1 < array->used)
        return;
    array->used = array->count ? array_previous_position(array, position) + 1 : 0;
    array->pointer = array->pointer < array->used ? array->pointer : array->used;
    array->head_end = array->head_end < array->used ? array->head_end : array->used;
    if (UNLIKELY(array->first_cursor))
        cursors_clamp(vm, array, array->used);
}

Value array_take_at(Vm *vm, Array *array, uint32_t position)
{
    Value *slot = array_value_at(array, position), taken = value_load(slot);
    value_store(slot, value_undefined());
    array->count--;
    if (!array_is_packed(array)) {
        remove_bucket(vm, array, position);
    } else if (position + 1 == (array->tail_end == array->used ? array->tail_start : array->used)) {
        array->tail_start = array->count ? array_previous_position(array, position) + 1 : 0;
        array->tail_end = array->used;
    }
    if (array->count)
        array->head_end = array_first_position(array);
    return taken;
}

void array_remove_element(Vm *vm, Array *array, const Value *element)
{
    uint32_t position =
        (uint32_t)(array_is_packed(array) ? element - array->values : (const Bucket *)element - array->buckets);
    Value removed = array_take_at(vm, array, position);

    value_release(vm, &removed);
}

bool array_remove(Vm *vm, Array **array, ArrayKey key)
{
    const Value *found = array_find(*array, key);
    if (!found)
        return false;
    uint32_t position = array_is_packed(*array) ? key.index : (const Bucket *)found - (*array)->buckets;
    Value removed = array_take_at(vm, array_separate(vm, array), position);
    value_release(vm, &removed);
    return true;
}
