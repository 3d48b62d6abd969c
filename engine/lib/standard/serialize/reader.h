/* reader.h: what the files of unserialize() share.
 *
 * No pointer into an array or object is kept, because PHP code runs in the middle of reading. Instead the text is first
 * searched for "R:N;", and each value that one of these might name is made a reference as it is read. */
#pragma once
#include "base/ascii.h"
#include "lib/builtin.h"
#include "lib/standard/serialize/serialize.h"

typedef struct UnserializeOptions {
    Array *allowed_classes; /* by lowercase name, or NULL for all */
    int64_t depth, max_depth;
} UnserializeOptions;

struct Unserializer {
    Array *remembered;    /* objects and references, by number */
    Array *referenced;    /* the numbers that "R:" may name */
    Array *delayed_calls; /* pairs: an object, and the array for its __unserialize() or a pointer to its __wakeup() */
    int64_t count;
    UnserializeOptions options;
    uint32_t users;
};

/* `at` is left where the fault is, for the message. There is a NUL at `end`. */
typedef struct Reader {
    Vm *vm;
    Unserializer *table;
    const char *at, *end;
    const Class *recent_classes[8]; /* that were allowed and found, by the length of their names */
} Reader;

/* These move past what they match, and only then. */
static inline bool scan_byte(const char **at, char expected)
{
    return **at == expected && ++*at;
}

/* Whether a count of elements is plausible, given the text from `start` on. */
static inline bool reader_may_hold(const Reader *reader, const char *start, int64_t count)
{
    return count <= (reader->end - start) / 2;
}

/* Digits. What is too large becomes INT64_MAX. */
static inline bool scan_size(const char **at, int64_t *size)
{
    const char *digit = *at;
    int64_t number = 0;

    if (!ascii_is_digit(*digit))
        return false;
    for (; ascii_is_digit(*digit); digit++)
        number = number > (INT64_MAX - 9) / 10 ? INT64_MAX : number * 10 + (*digit - '0');
    *size = number;
    *at = digit;
    return true;
}

/* These leave an owned value, even when they fail. A key is an int or a string. */
bool reader_read_value(Reader *reader, Value *result);
bool reader_read_key(Reader *reader, Value *key);

/* Reads `count` keys and values. */
bool reader_read_elements(Reader *reader, int64_t count, Array **array);

/* Counts one more level of nesting, which the caller takes off again if this succeeds. */
bool reader_descend(Reader *reader);

/* Lets later values refer to the object, which was the last value to get a number. */
void reader_remember_object(Reader *reader, Object *object);

/* Calls Serializable::unserialize() so that the unserialize() calls in it join this table. */
bool reader_call_serializable(Reader *reader, Object *object, const Value *payload);

/* Whether it has only the bytes that a class's name can. */
bool may_name_class(const char *bytes, size_t length);

/* Read "O:" or "C:", and "E:" (unserialize_object.c). */
bool reader_read_object(Reader *reader, Value *result);
bool reader_read_enum(Reader *reader, Value *result);
