/* array_storage.c: allocating, growing and copying arrays. */
#include "value/array_storage.h"
#include "value/collector.h"
#include "value/upcalls.h"

#define SMALLEST_HASH 4
#define SHORT_LIST 8 /* up to here a loop copies faster than a call */

const Array empty_array = {.header = {2, TYPE_ARRAY | COUNTED_IMMUTABLE}};

ALWAYS_INLINE void check_capacity(Vm *vm, size_t capacity, size_t element_size)
{
    if (UNLIKELY(capacity > ARRAY_MAX_SIZE))
        fatal_error(vm, "Possible integer overflow in memory allocation (%zu * %zu + %zu)", capacity, element_size,
                    element_size);
}

static NOINLINE Array *new_packed_slowly(Vm *vm, size_t capacity)
{
    check_capacity(vm, capacity, sizeof(Value));
    if (capacity * sizeof(Value) <= ARRAY_INLINE_LIMIT)
        return array_start_inline(vm_allocate(vm, sizeof(Array) + capacity * sizeof(Value)), capacity);
    Value *values = vm_allocate(vm, capacity * sizeof(Value));
    Array *array = vm_allocate(vm, sizeof(Array));
    *array = (Array){.header = {1, TYPE_ARRAY}, .capacity = capacity, .values = values};
    return array;
}

Array *array_new(Vm *vm, size_t capacity)
{
    return array_try_new(vm, capacity) ?: new_packed_slowly(vm, capacity);
}

/* At most two buckets for three chains. */
ALWAYS_INLINE uint32_t mask_for_capacity(size_t capacity)
{
    return UINT32_MAX >> __builtin_clz((uint32_t)(capacity + capacity / 2 - 1));
}

ALWAYS_INLINE Bucket *allocate_buckets(Vm *vm, size_t capacity, uint32_t mask)
{
    size_t heads_size = heads_size_for_mask(mask);
    return (Bucket *)((char *)vm_allocate(vm, heads_size + capacity * sizeof(Bucket)) + heads_size);
}

/* Returns an empty hash whose chains are yet to be filled in. */
ALWAYS_INLINE Array *allocate_hash(Vm *vm, size_t capacity, uint32_t mask, bool may_be_inline)
{
    size_t heads_size = heads_size_for_mask(mask), size = heads_size + capacity * sizeof(Bucket);
    size_t inline_size = may_be_inline && size <= ARRAY_INLINE_LIMIT ? size : 0;
    Bucket *apart = inline_size ? NULL : allocate_buckets(vm, capacity, mask);
    Array *array = vm_allocate(vm, sizeof(Array) + inline_size);

    *array = (Array){
        .header = {1, TYPE_ARRAY},
        .capacity = capacity,
        .mask = mask,
        .buckets = apart ? apart : (Bucket *)((char *)(array + 1) + heads_size),
        .next_index = INT64_MIN,
        .inline_size = inline_size,
        .is_inline = !apart,
    };
    return array;
}

ALWAYS_INLINE void clear_chains(Array *array)
{
    char *heads = (char *)array->buckets - array_heads_size(array);
    if (array->mask == 7)
        memset(heads, 0xff, 8 * sizeof(uint32_t));
    else if (array->mask == 15)
        memset(heads, 0xff, 16 * sizeof(uint32_t));
    else
        memset(heads, 0xff, array_heads_size(array));
}

static Array *new_hash_of_unknown_size(Vm *vm)
{
    Array *array = allocate_hash(vm, SMALLEST_HASH, mask_for_capacity(SMALLEST_HASH), false);
    clear_chains(array);
    return array;
}

Array *array_new_hash(Vm *vm, size_t capacity)
{
    if (!capacity)
        return new_hash_of_unknown_size(vm);
    check_capacity(vm, capacity, sizeof(Bucket));
    capacity = capacity < SMALLEST_HASH ? SMALLEST_HASH : capacity;
    Array *array = allocate_hash(vm, capacity, mask_for_capacity(capacity), true);
    clear_chains(array);
    return array;
}

void array_rebuild_chains(Array *array)
{
    clear_chains(array);
    uint32_t *first_head = array_chain(array, 0), mask = array->mask, used = array->used;
    Bucket *bucket = array->buckets;
    for (uint32_t position = 0; position < used; position++, bucket++) {
        if (UNLIKELY(value_is_undefined(&bucket->value)))
            continue;
        uint32_t *head = first_head - (bucket->hash & mask);
        bucket->next = *head;
        *head = position;
    }
}

void array_resize_packed(Vm *vm, Array *array, uint32_t front_room, size_t capacity)
{
    check_capacity(vm, capacity, sizeof(Value));
    if (!front_room && !array->front_room && !array->is_inline) {
        array->values =
            heap_resize(&vm->heap, array->values, array->capacity * sizeof(Value), capacity * sizeof(Value));
    } else {
        Value *values = (Value *)vm_allocate(vm, (front_room + capacity) * sizeof(Value)) + front_room;
        if (array->used)
            memcpy(values, array->values, array->used * sizeof(Value));
        array_free_storage(vm, array);
        array->values = values;
        array->front_room = front_room;
    }
    array->capacity = capacity;
}

/* Copies the elements without their holes, and returns where the pointer lands. */
static uint32_t move_to_buckets(const Array *array, Bucket *buckets)
{
    if (!array_is_packed(array) && array->count == array->used) {
        memcpy(buckets, array->buckets, array->used * sizeof(Bucket));
        return array->pointer;
    }
    uint32_t count = 0, pointer = 0;
    for (uint32_t position = array->head_end; position < array->used; position++) {
        if (value_is_undefined(array_value_at(array, position)))
            continue;
        pointer += position < array->pointer;
        if (array_is_packed(array))
            buckets[count++] = (Bucket){array->values[position], .index = position, .hash = hash_integer(position)};
        else
            buckets[count++] = array->buckets[position];
    }
    return pointer;
}

void array_resize_hash(Vm *vm, Array *array, size_t capacity)
{
    check_capacity(vm, capacity, sizeof(Bucket));
    capacity = capacity < SMALLEST_HASH ? SMALLEST_HASH : capacity;
    uint32_t mask = mask_for_capacity(capacity);
    Bucket *buckets = allocate_buckets(vm, capacity, mask);
    if (UNLIKELY(array->first_cursor))
        cursors_close_holes(vm, array);
    array->pointer = move_to_buckets(array, buckets);
    array_free_storage(vm, array);
    if (array_is_packed(array)) {
        array->next_index = array->used ? (int64_t)array->used : INT64_MIN;
        array->has_counted_keys = false;
    }
    array->buckets = buckets;
    array->capacity = capacity;
    array->mask = mask;
    array->used = array->count;
    array->head_end = 0;
    array_rebuild_chains(array);
}

void array_make_dense_hash(Vm *vm, Array *array)
{
    if (array_is_packed(array) || array->count != array->used)
        array_resize_hash(vm, array, array->count);
}

void array_reserve(Vm *vm, Array *array, size_t more)
{
    if (more <= array->capacity - array->used)
        return;
    size_t kept = array_is_packed(array) ? array->used : array->count;
    size_t capacity = kept + (more > kept / 2 ? more : kept / 2);
    if (array_is_packed(array))
        array_resize_packed(vm, array, 0, capacity);
    else
        array_resize_hash(vm, array, capacity);
}

/* Gives `element`, which was copied bit by bit from `source`, a count of its own. */
ALWAYS_INLINE void own_element(Value *element, const Array *source)
{
    if (!element->is_counted)
        return;
    if (UNLIKELY(value_is_reference(element)) && element->counted->count == 1) {
        const Value *target = &element->reference->value;
        if (!value_is_array(target) || target->array != source) {
            value_store(element, value_retain(target));
            return;
        }
    }
    element->counted->count++;
}

/* As in PHP, a pointer that has left the array starts over in a copy. PHP 5 copied at other times: see its each(). */
ALWAYS_INLINE uint32_t pointer_of_copy(const Vm *vm, const Array *array)
{
    return LIKELY(array->pointer < array->used) || vm->dialect == DIALECT_PHP5 ? array->pointer : 0;
}

ALWAYS_INLINE Array *duplicate_packed(Vm *vm, const Array *array, size_t more)
{
    uint32_t used = array->used;
    Array *copy = array_new(vm, used + more);
    if (used > SHORT_LIST) {
        Value *values = memcpy(copy->values, array->values, used * sizeof(Value)), *end = values + used;
        for (Value *value = skip_uncounted(values, end); value < end; value++)
            own_element(value, array);
    } else {
        for (uint32_t i = 0; i < used; i++) {
            value_store(&copy->values[i], value_load(&array->values[i]));
            own_element(&copy->values[i], array);
        }
    }
    copy->count = array->count;
    copy->used = used;
    copy->pointer = pointer_of_copy(vm, array);
    return copy;
}

ALWAYS_INLINE void own_buckets(Array *copy, const Array *source)
{
    Bucket *end = copy->buckets + copy->used;

    if (source->header.bits & COUNTED_IMMUTABLE)
        return;
    for (Bucket *bucket = copy->buckets; bucket < end; bucket++)
        own_element(&bucket->value, source);
    copy->has_counted_keys = source->has_counted_keys;
    if (!copy->has_counted_keys)
        return;
    for (Bucket *bucket = copy->buckets; bucket < end; bucket++)
        if ((bucket->hash & HASH_OF_STRING) && !value_is_undefined(&bucket->value))
            string_retain(bucket->string);
}

ALWAYS_INLINE Array *duplicate_hash(Vm *vm, const Array *array, size_t more)
{
    size_t capacity = array->used + more;
    check_capacity(vm, capacity, sizeof(Bucket));
    capacity = capacity < SMALLEST_HASH ? SMALLEST_HASH : capacity;
    bool keeps_chains = capacity <= array->mask + 1UL && array->mask / 4 <= capacity;
    uint32_t mask = keeps_chains ? array->mask : mask_for_capacity(capacity);
    Array *copy = allocate_hash(vm, capacity, mask, true);
    copy->count = array->count;
    copy->used = array->used;
    copy->next_index = array->next_index;
    copy->pointer = pointer_of_copy(vm, array);
    copy->head_end = array->head_end;

    size_t heads_size = keeps_chains ? array_heads_size(array) : 0;
    memcpy((char *)copy->buckets - heads_size, (char *)array->buckets - heads_size,
           heads_size + array->used * sizeof(Bucket));
    own_buckets(copy, array);
    if (!keeps_chains)
        array_rebuild_chains(copy);
    return copy;
}

Array *array_duplicate_with_room(Vm *vm, const Array *array, size_t more)
{
    return array_is_packed(array) ? duplicate_packed(vm, array, more) : duplicate_hash(vm, array, more);
}

Array *array_duplicate(Vm *vm, const Array *array)
{
    return array_duplicate_with_room(vm, array, 0);
}

void array_replace_by_copy(Vm *vm, Array **array)
{
    /* A write follows, and it often adds an element. */
    Array *shared = *array, *copy = array_duplicate_with_room(vm, shared, shared->used ? 2 : 0);
    if (UNLIKELY(shared->first_cursor))
        cursors_copy(vm, shared, copy);
    if (!(shared->header.bits & COUNTED_IMMUTABLE))
        shared->header.count--;
    *array = copy;
}

static void move_storage_out(Vm *vm, Array *array)
{
    if (!array->is_inline)
        return;
    size_t front = array_storage_front(array), size = array_storage_size(array);
    char *block = memcpy(vm_allocate(vm, size), (char *)array->values - front, size);
    array->values = (Value *)(block + front);
    array->is_inline = false;
}

void array_swap_elements(Vm *vm, Array *left, Array *right)
{
    move_storage_out(vm, left);
    move_storage_out(vm, right);
    Array old_left = *left;
    array_adopt_elements(left, right);
    array_adopt_elements(right, &old_left);
}

static String *freeze_string(Vm *vm, String *string)
{
    String *frozen = string_intern(vm, string->bytes, string->length);
    string_release(vm, string);
    return frozen;
}

void array_check_depth(Vm *vm)
{
    if (stack_is_exhausted(vm->stack.machine_limit))
        fatal_error(vm, "Maximum call stack size reached. An array is nested too deeply");
}

Array *array_freeze(Vm *vm, Array *array)
{
    if (array->header.bits & COUNTED_IMMUTABLE)
        return array;
    if (!array->count && array_next_index(array) == 0) {
        array_release(vm, array);
        return array_empty();
    }
    array_check_depth(vm);
    array_separate(vm, &array);
    ARRAY_FOREACH (array, entry) {
        if (entry.key.string && !(entry.key.string->header.bits & COUNTED_IMMUTABLE))
            array->buckets[entry.next_position - 1].string = freeze_string(vm, entry.key.string);
        if (entry.value->is_counted && value_is_string(entry.value))
            *entry.value = value_string(freeze_string(vm, entry.value->string));
        else if (value_is_array(entry.value))
            *entry.value = value_array(array_freeze(vm, entry.value->array));
    }
    collector_forget(vm, &array->header);
    array->header = (Counted){2, TYPE_ARRAY | COUNTED_IMMUTABLE};
    return array;
}
