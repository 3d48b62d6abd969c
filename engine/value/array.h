/* array.h: PHP's ordered map, reference counted and copied on write.
 *
 * While its keys are ascending, fairly dense integers, an array is PACKED: a vector of values indexed by key.
 * Otherwise it is an insertion-ordered hash. Either way a POSITION runs from 0 to `used`, and an undefined value is a
 * hole. Arrays in the opcode cache are immutable and count as always shared.
 *
 * Whatever takes `Array **` first replaces a shared `*array` by a copy. A pointer to an element is valid until the
 * array is written or PHP code runs (a warning or a release can run it). Elements may be references. */
#pragma once
#include "value/string.h"

typedef struct Bucket {
    Value value;
    union {
        String *string; /* if `hash` has HASH_OF_STRING */
        int64_t index;
    };
    uint32_t hash;
    uint32_t next; /* the position of the next bucket in this chain, or ARRAY_END */
} Bucket;

#define ARRAY_END UINT32_MAX
#define ARRAY_MAX_SIZE (1U << 30)

/* Elements of up to so many bytes start out beside their header, which saves an allocation and a miss of the cache. */
#define ARRAY_INLINE_LIMIT 448

struct Array {
    Counted header;
    uint32_t count, used, capacity;
    uint32_t mask; /* 0 if packed; else mask + 1 heads of chains lie just ahead of `buckets` */
    union {
        Value *values;
        Bucket *buckets;
    };
    union {
        int64_t next_index; /* for an append to a hash, or INT64_MIN before any integer key. A packed one uses `used` */
        struct {
            uint32_t front_room; /* packed: how many values of the block lie ahead of `values`, after shifts */
            uint32_t tail_end;   /* packed: while this equals `used`, there are only holes from `tail_start` on */
        };
    };
    uint32_t pointer;      /* the position of current() and next() */
    uint32_t first_cursor; /* 0 if it has none: see array_cursor_open() */
    uint32_t head_end;     /* there are only holes before this position */
    union {
        uint32_t tail_start;
        uint32_t has_counted_keys; /* a hash: while this is 0, copying or freeing it need not read its keys */
    };
    uint32_t inline_size; /* the bytes that follow this header in its block */
    uint32_t is_inline;   /* the elements still lie there, and have no block of their own */
};

/* A borrowed key: an integer if `string` is NULL. */
typedef struct ArrayKey {
    String *string;
    int64_t index;
} ArrayKey;

ALWAYS_INLINE ArrayKey array_key_int(int64_t index)
{
    return (ArrayKey){NULL, index};
}

/* The string as it is, even "12": for names of properties and variables. */
ALWAYS_INLINE ArrayKey array_key_name(const String *string)
{
    return (ArrayKey){(String *)string, 0};
}

ALWAYS_INLINE bool string_may_be_index(const String *string)
{
    return (uint8_t)(string->bytes[0] - '0') <= 9 || string->bytes[0] == '-';
}

ArrayKey array_key_numeric_string(const String *string);

/* The key that a script means by this string: "12" is the integer. */
ALWAYS_INLINE ArrayKey array_key_string(const String *string)
{
    return UNLIKELY(string_may_be_index(string)) ? array_key_numeric_string(string) : array_key_name(string);
}

/* Returns the key as an owned value. */
ALWAYS_INLINE Value array_key_value(ArrayKey key)
{
    return key.string ? value_string(string_retain(key.string)) : value_int(key.index);
}

extern const Array empty_array __attribute__((visibility("hidden")));
extern uint64_t hash_integer_seed __attribute__((visibility("hidden")));

/* The immutable empty array. */
ALWAYS_INLINE Array *array_empty(void)
{
    return (Array *)&empty_array;
}

/* Return an owned, empty array with room for `capacity` elements: packed, or already a hash. For a hash, 0 means that
 * its size is unknown. Its first buckets then lie apart, where they can be freed once it outgrows them. */
Array *array_new(Vm *vm, size_t capacity);
Array *array_new_hash(Vm *vm, size_t capacity);

/* `array` is a block with room for the values after its header. */
ALWAYS_INLINE Array *array_start_inline(Array *array, size_t capacity)
{
    *array = (Array){.header = {1, TYPE_ARRAY},
                     .capacity = capacity,
                     .values = (Value *)(array + 1),
                     .inline_size = capacity * sizeof(Value),
                     .is_inline = true};
    return array;
}

/* array_new() if a free list has the memory at hand, else NULL. It calls nothing. */
ALWAYS_INLINE Array *array_try_new(Vm *vm, size_t capacity)
{
    Array *array = capacity <= ARRAY_INLINE_LIMIT / sizeof(Value)
                       ? heap_try_allocate(&vm->heap, sizeof(Array) + capacity * sizeof(Value))
                       : NULL;

    return LIKELY(array) ? array_start_inline(array, capacity) : NULL;
}

/* Returns an owned, unshared copy with the same positions. */
Array *array_duplicate(Vm *vm, const Array *array);

/* For a recursion into nested arrays that cannot throw: a C stack that is nearly full is a fatal error. */
void array_check_depth(Vm *vm);

/* Takes `array`, whose elements are scalars, strings and such arrays, and returns it immutable for the request. */
Array *array_freeze(Vm *vm, Array *array);

ALWAYS_INLINE Array *array_retain(const Array *array)
{
    if (!(array->header.bits & COUNTED_IMMUTABLE))
        ((Array *)array)->header.count++;
    return (Array *)array;
}

ALWAYS_INLINE void array_release(Vm *vm, Array *array)
{
    if (!(array->header.bits & COUNTED_IMMUTABLE))
        counted_release(vm, &array->header);
}

void array_replace_by_copy(Vm *vm, Array **array);

/* Makes `*array` safe to write in place, and returns it. Never runs PHP code. */
ALWAYS_INLINE Array *array_separate(Vm *vm, Array **array)
{
    if (UNLIKELY((*array)->header.count > 1))
        array_replace_by_copy(vm, array);
    return *array;
}

/* The same for an array inside a Value, whose tag says whether it is immutable. Use this before passing
 * `&value->array` to anything below. */
ALWAYS_INLINE Array **value_separate_array(Vm *vm, Value *value)
{
    array_separate(vm, &value->array);
    value->word = TYPE_ARRAY | VALUE_COUNTED;
    return &value->array;
}

ALWAYS_INLINE bool array_is_packed(const Array *array)
{
    return array->mask == 0;
}

/* Whether `values[0]` to `values[count - 1]` are the elements. */
ALWAYS_INLINE bool array_is_vector(const Array *array)
{
    return array_is_packed(array) && array->count == array->used;
}

/* Whether it is a hash that has never had an integer key. */
ALWAYS_INLINE bool array_has_only_names(const Array *array)
{
    return !array_is_packed(array) && array->next_index == INT64_MIN;
}

/* Whether the keys are 0, 1, 2 and so on, however they are stored. */
bool array_is_list(const Array *array);

ALWAYS_INLINE uint32_t *array_chain(const Array *array, uint32_t hash)
{
    return (uint32_t *)array->buckets - 1 - (hash & array->mask);
}

/* Runs of 1,024 keys are scattered by the seed, so no choice of keys makes a long chain. Within a run, neighbours get
 * neighbouring chains, which neither collide nor miss the processor's cache. */
ALWAYS_INLINE uint32_t hash_integer(int64_t index)
{
    __uint128_t product = (__uint128_t)((uint64_t)index >> 10 ^ hash_integer_seed) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((((uint64_t)(product >> 64) ^ (uint64_t)product) >> 33) + index) & ~HASH_OF_STRING;
}

/* These return the borrowed element, or NULL if there is none. */
ALWAYS_INLINE Value *array_find_int(const Array *array, int64_t index)
{
    if (LIKELY(array_is_packed(array)))
        return (uint64_t)index < array->used && !value_is_undefined(&array->values[index]) ? &array->values[index]
                                                                                           : NULL;
    uint32_t hash = hash_integer(index);
    for (uint32_t at = *array_chain(array, hash); at != ARRAY_END; at = array->buckets[at].next)
        if (array->buckets[at].index == index && array->buckets[at].hash == hash)
            return &array->buckets[at].value;
    return NULL;
}

/* Looks for a name in a hash without reading any string. Returns false if only their bytes can tell; otherwise
 * `*element` is the element or NULL. `hash` is the name's. */
ALWAYS_INLINE bool array_glance(const Array *array, const String *name, uint32_t hash, Value **element)
{
    for (uint32_t at = *array_chain(array, hash); at != ARRAY_END; at = array->buckets[at].next) {
        if (array->buckets[at].hash == hash) {
            *element = &array->buckets[at].value;
            return LIKELY(array->buckets[at].string == name);
        }
    }
    *element = NULL;
    return true;
}

/* array_find_name() without a call. `hash` is the name's. */
ALWAYS_INLINE Value *array_find_in_hash(const Array *array, const String *name, uint32_t hash)
{
    for (uint32_t at = *array_chain(array, hash); at != ARRAY_END;) {
        Bucket *bucket = &array->buckets[at];
        if (bucket->hash == hash && (LIKELY(bucket->string == name) || string_equals_by_words(bucket->string, name)))
            return &bucket->value;
        at = bucket->next;
    }
    return NULL;
}

Value *array_find_name(const Array *array, const String *name);
Value *array_find_bytes(const Array *array, const char *bytes, size_t length);     /* as a name */
Value *array_find_lowercase(const Array *array, const char *bytes, size_t length); /* among lowercase names */

ALWAYS_INLINE Value *array_find(const Array *array, ArrayKey key)
{
    return key.string ? array_find_name(array, key.string) : array_find_int(array, key.index);
}

/* For options: the element at a name that is not numeric, seen through a reference. */
const Value *array_find_text(const Array *array, const char *name);

/* Returns the element at `key`, which it adds as null if there is none. */
Value *array_find_or_add(Vm *vm, Array **array, ArrayKey key);

/* Adds an element at `key`, which the caller knows is not there. Takes `value`. */
Value *array_add_new(Vm *vm, Array **array, ArrayKey key, Value value);

/* Take `value`, and replace the element itself even if it is a reference. `name` is not numeric. */
void array_set(Vm *vm, Array **array, ArrayKey key, Value value);
void array_set_text(Vm *vm, Array **array, const char *name, Value value);

/* Adds null at the next index and returns it, or NULL, without throwing, if that would pass PHP_INT_MAX. */
Value *array_append_slot(Vm *vm, Array **array);

/* Appends `value`, which it takes even on failure. Throws Error if the next index would pass PHP_INT_MAX. */
MUST_CHECK bool array_append(Vm *vm, Array **array, Value value);

/* Appends to an unshared array that the caller is building, in which the next index cannot overflow. Takes `value`. */
ALWAYS_INLINE void array_push(Vm *vm, Array *array, Value value)
{
    if (LIKELY(array_is_packed(array) && array->used < array->capacity)) {
        array->count++;
        value_store(&array->values[array->used++], value);
    } else {
        value_store(array_append_slot(vm, &array), value);
    }
}

/* Returns whether there was such an element. */
bool array_remove(Vm *vm, Array **array, ArrayKey key);

ALWAYS_INLINE Value *array_value_at(const Array *array, uint32_t position)
{
    return array_is_packed(array) ? &array->values[position] : &array->buckets[position].value;
}

ALWAYS_INLINE ArrayKey array_key_at(const Array *array, uint32_t position)
{
    if (array_is_packed(array))
        return array_key_int(position);
    const Bucket *bucket = &array->buckets[position];
    return bucket->hash & HASH_OF_STRING ? array_key_name(bucket->string) : array_key_int(bucket->index);
}

/* Returns the first position from `position` on that is not a hole, or one that is not below `used`. */
ALWAYS_INLINE uint32_t array_skip_holes(const Array *array, uint32_t position)
{
    while (position < array->used && value_is_undefined(array_value_at(array, position)))
        position++;
    return position;
}

typedef struct ArrayEntry {
    ArrayKey key;
    Value *value;
    uint32_t next_position;
} ArrayEntry;

ALWAYS_INLINE bool array_next_entry(const Array *array, ArrayEntry *entry)
{
    uint32_t position = array_skip_holes(array, entry->next_position);
    if (position >= array->used)
        return false;
    *entry = (ArrayEntry){array_key_at(array, position), array_value_at(array, position), position + 1};
    return true;
}

/* Visits `entry.key` and `entry.value` in order. If PHP code can run in the body, the caller must own the array. */
#define ARRAY_FOREACH(array, entry) for (ArrayEntry entry = {0}; array_next_entry(array, &entry);)

/* A cursor is a position that follows its array through growth, compaction, shifts and separation, as
 * `foreach` by reference needs. `array` is not immutable. Numbers of cursors start at 1. */
uint32_t array_cursor_open(Vm *vm, Array *array, uint32_t position);
void array_cursor_close(Vm *vm, uint32_t cursor);

/* Returns where the cursor is in `array`, for reading and writing. In an unrelated array it starts afresh. */
uint32_t *array_cursor_position(Vm *vm, uint32_t cursor, Array *array);

/* A TABLE is an array of TYPE_POINTER values by name, such as a class's methods. It is never NULL. */
static inline void *table_find(const Array *table, const String *name)
{
    const Value *found = array_find_name(table, name);
    return found ? found->pointer : NULL;
}

static inline void *table_find_lowercase(const Array *table, const char *bytes, size_t length)
{
    const Value *found = array_find_lowercase(table, bytes, length);
    return found ? found->pointer : NULL;
}

static inline void table_set(Vm *vm, Array **table, const String *name, const void *pointer)
{
    array_set(vm, table, array_key_name(name), value_pointer(pointer));
}
