/* value.h: a PHP value in 16 bytes, and the header of everything that is reference counted.
 *
 * Throughout the engine: a BORROWED thing is used but not released; an OWNED one is released or handed on exactly
 * once; a function that TAKES an argument becomes its owner. Arguments are borrowed unless a comment says otherwise.
 * A function that returns `false` or NULL "on failure" has left an exception pending on the Vm. */
#pragma once
#include "base/attributes.h"

typedef struct Vm Vm;
typedef struct String String;
typedef struct Array Array;
typedef struct Object Object;
typedef struct Resource Resource;
typedef struct Reference Reference;
typedef struct Class Class;
typedef struct Function Function;
typedef struct Parameter Parameter;
typedef struct Property Property;
typedef struct Frame Frame;
typedef struct Unit Unit;

typedef enum ValueType {
    TYPE_UNDEFINED,
    TYPE_NULL,
    TYPE_FALSE,
    TYPE_TRUE,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_STRING,
    TYPE_ARRAY,
    TYPE_OBJECT,
    TYPE_RESOURCE,
    TYPE_REFERENCE,
    TYPE_PLACE,   /* in a temporary register: the address of a value that is about to be written */
    TYPE_POINTER, /* in the engine's own tables: anything */
} ValueType;

typedef struct Counted {
    uint32_t count;
    uint32_t bits; /* a ValueType, the COUNTED_ flags, and the collector's colour and position */
} Counted;

enum {
    COUNTED_TYPE_MASK = 0x0f,
    COUNTED_IMMUTABLE = 0x10, /* never counted, written or freed; its count stays 2, so it reads as shared */
    COUNTED_ACYCLIC = 0x20,   /* cannot be part of a cycle: strings and resources */
    COUNTED_COLOUR_SHIFT = 6, /* two bits */
    COUNTED_ROOT_SHIFT = 8,   /* the position among the collector's suspects, or 0 */
};
#define COUNTED_ROOT_MASK (~0U << COUNTED_ROOT_SHIFT)

#define VALUE_COUNTED 0x100 /* a tag's highest bit: the payload is a Counted that is not immutable */

typedef struct Value {
    union {
        int64_t integer;
        double real;
        String *string;
        Array *array;
        Object *object;
        Resource *resource;
        Reference *reference;
        Counted *counted;
        struct Value *place;
        void *pointer;
    };
    union {
        struct {
            uint8_t type; /* a ValueType */
            uint8_t is_counted;
        };
        struct {
            uint32_t tag;   /* both of the above */
            uint32_t spare; /* the container's: see SLOT_ in object.h. It means nothing in a copy */
        };
        uint64_t word; /* always stored whole, so that the processor can forward it to a load of any width */
    };
} Value;

/* A variable that several names share. */
struct Reference {
    Counted header;
    struct TypeSources *sources; /* the typed properties that hold it, or NULL: see type.h */
    Value value;                 /* never undefined, and never another reference */
};

typedef struct ResourceKind {
    const char *name; /* as get_resource_type() gives it */
    void (*close)(Vm *vm, void *data);
} ResourceKind;

struct Resource {
    Counted header;
    int64_t number;
    const ResourceKind *kind; /* NULL once closed */
    void *data;
};

#define VALUE_MAKER(name, parameter, member, argument, tag_word) \
    ALWAYS_INLINE Value name(parameter) \
    { \
        return (Value){.member = (argument), .word = (tag_word)}; \
    }
#define TAG_UNLESS_IMMUTABLE(type, thing) \
    ((((const Counted *)(thing))->bits & COUNTED_IMMUTABLE) ? (type) : (type) | VALUE_COUNTED)

/* These wrap their argument without retaining it. */
VALUE_MAKER(value_undefined, void, integer, 0, TYPE_UNDEFINED)
VALUE_MAKER(value_null, void, integer, 0, TYPE_NULL)
VALUE_MAKER(value_bool, bool truth, integer, 0, TYPE_FALSE + truth)
VALUE_MAKER(value_int, int64_t integer, integer, integer, TYPE_INT)
VALUE_MAKER(value_float, double real, real, real, TYPE_FLOAT)
VALUE_MAKER(value_string, const String *string, string, (String *)string, TAG_UNLESS_IMMUTABLE(TYPE_STRING, string))
VALUE_MAKER(value_array, const Array *array, array, (Array *)array, TAG_UNLESS_IMMUTABLE(TYPE_ARRAY, array))
VALUE_MAKER(value_object, Object *object, object, object, TYPE_OBJECT | VALUE_COUNTED)
VALUE_MAKER(value_resource, Resource *resource, resource, resource, TYPE_RESOURCE | VALUE_COUNTED)
VALUE_MAKER(value_reference, Reference *reference, reference, reference, TYPE_REFERENCE | VALUE_COUNTED)
VALUE_MAKER(value_place, Value *place, place, place, TYPE_PLACE)
VALUE_MAKER(value_pointer, const void *pointer, pointer, (void *)pointer, TYPE_POINTER)

#define VALUE_TEST(name, condition) \
    ALWAYS_INLINE bool name(const Value *value) \
    { \
        return condition; \
    }

/* These look at the tag alone: they neither convert nor see through a reference. */
VALUE_TEST(value_is_undefined, value->type == TYPE_UNDEFINED)
VALUE_TEST(value_is_null, value->type == TYPE_NULL)
VALUE_TEST(value_is_false, value->type == TYPE_FALSE)
VALUE_TEST(value_is_true, value->type == TYPE_TRUE)
VALUE_TEST(value_is_bool, value->type == TYPE_FALSE || value->type == TYPE_TRUE)
VALUE_TEST(value_is_int, value->type == TYPE_INT)
VALUE_TEST(value_is_float, value->type == TYPE_FLOAT)
VALUE_TEST(value_is_string, value->type == TYPE_STRING)
VALUE_TEST(value_is_array, value->type == TYPE_ARRAY)
VALUE_TEST(value_is_object, value->type == TYPE_OBJECT)
VALUE_TEST(value_is_resource, value->type == TYPE_RESOURCE)
VALUE_TEST(value_is_reference, value->type == TYPE_REFERENCE)

/* The value behind a reference, or the value itself. */
ALWAYS_INLINE Value *value_target(const Value *value)
{
    return UNLIKELY(value_is_reference(value)) ? &value->reference->value : (Value *)value;
}

/* Overwrites `to` as two words. A plain assignment is as correct, but may stall on a value that was just written. */
ALWAYS_INLINE void value_store(Value *to, Value value)
{
    to->integer = value.integer;
    to->word = value.word;
}

/* Returns the same value without retaining it, and without its container's spare bytes. */
ALWAYS_INLINE Value value_load(const Value *value)
{
    return (Value){.integer = value->integer, .word = value->tag};
}

/* Returns an owned copy. A reference stays a reference. */
ALWAYS_INLINE Value value_retain(const Value *value)
{
    Value copy = value_load(value);
    if (copy.word >= VALUE_COUNTED)
        copy.counted->count++;
    return copy;
}

/* Returns an owned copy of what a script would read here: never a reference. */
ALWAYS_INLINE Value value_copy(const Value *value)
{
    Value copy = value_load(value);
    if (copy.word < VALUE_COUNTED)
        return copy;
    if (UNLIKELY(copy.word == (TYPE_REFERENCE | VALUE_COUNTED)))
        return value_retain(&copy.reference->value);
    copy.counted->count++;
    return copy;
}

/* Returns an owned copy for another array: a reference stays one only if something else shares it. */
ALWAYS_INLINE Value value_copy_element(const Value *value)
{
    bool is_lone_reference = value_is_reference(value) && value->counted->count == 1;
    return value_retain(UNLIKELY(is_lone_reference) ? &value->reference->value : value);
}

/* Frees what has lost its last owner. Destructors run, and may leave an exception pending. */
void counted_destroy(Vm *vm, Counted *counted);

/* Notes that `counted` lost an owner and may now be garbage in a cycle. Never collects and never runs PHP code. */
void collector_suspect(Vm *vm, Counted *counted);

ALWAYS_INLINE bool counted_needs_suspecting(const Counted *counted)
{
    return !(counted->bits & (COUNTED_ROOT_MASK | COUNTED_ACYCLIC));
}

/* The same, but it looks through a reference as collector_suspect() would: for where references are common. */
ALWAYS_INLINE bool counted_is_new_suspect(const Counted *counted)
{
    if (LIKELY(!counted_needs_suspecting(counted)))
        return false;
    const Value *target = &((const Reference *)counted)->value;
    return (counted->bits & COUNTED_TYPE_MASK) != TYPE_REFERENCE ||
           (target->is_counted && counted_needs_suspecting(target->counted));
}

/* `counted` is not immutable. */
ALWAYS_INLINE void counted_release(Vm *vm, Counted *counted)
{
    if (--counted->count == 0)
        counted_destroy(vm, counted);
    else if (UNLIKELY(counted_needs_suspecting(counted)))
        collector_suspect(vm, counted);
}

ALWAYS_INLINE void value_release(Vm *vm, const Value *value)
{
    if (value->is_counted)
        counted_release(vm, value->counted);
}

/* Stores `value`, which it takes, and then releases what was there. It does not see through a reference. */
ALWAYS_INLINE void value_replace(Vm *vm, Value *slot, Value value)
{
    Value old = value_load(slot);
    value_store(slot, value);
    value_release(vm, &old);
}

/* Returns an owned reference to `value`, which it takes. */
Reference *reference_new(Vm *vm, Value value);

/* Turns `slot` into a reference unless it is one, and returns it, borrowed. Undefined becomes null. */
Reference *value_make_reference(Vm *vm, Value *slot);

/* Turns an owned value that may be a reference into an owned copy of its target. */
void value_unwrap(Vm *vm, Value *value);

/* Returns an owned resource with the next number. It is closed at the end of the request at the latest. */
Resource *resource_new(Vm *vm, const ResourceKind *kind, void *data);
void resource_close(Vm *vm, Resource *resource);
void resources_close_all(Vm *vm);

/* The names in PHP's messages: "int", "bool", "null", "resource", or the class. Valid for the request. */
const char *value_type_name(const Value *value);

/* The same, but "true" and "false" for "bool", as in "..., true given". */
const char *value_describe(const Value *value);
