/* object.h: objects, their life cycle, and what a built-in class can do differently. */
#pragma once
#include "value/class.h"

typedef enum ObjectFlag {
    OBJECT_DESTRUCTED = 1, /* its destructor has run, or must not */
    OBJECT_WEAKLY_HELD = 2,
    OBJECT_LAZY = 4,             /* a ghost or proxy that is not yet initialized */
    OBJECT_PROXY = 8,            /* a lazy proxy, initialized or not */
    OBJECT_FREED = 16,           /* what it holds is being released, or is about to be */
    OBJECT_IN_MAGIC = 128,       /* __get() or one of its kin is running on it */
    OBJECT_FIRST_GUARD = 1 << 8, /* from here up: marks against endless recursion, one for each kind of walk */
    OBJECT_GUARD_DUMP = OBJECT_FIRST_GUARD,
    OBJECT_GUARD_EXPORT = OBJECT_FIRST_GUARD << 1,
    OBJECT_GUARD_JSON = OBJECT_FIRST_GUARD << 2,
    OBJECT_GUARD_COMPARE = OBJECT_FIRST_GUARD << 3,
    OBJECT_GUARD_OTHER = OBJECT_FIRST_GUARD << 4,
} ObjectFlag;

/* In a slot's spare bytes. The VM writes straight to an undefined slot only if none is set. */
typedef enum SlotFlag {
    SLOT_UNSET = 1,    /* by unset(), so __get() and __set() apply */
    SLOT_LAZY = 2,     /* undefined until the object is initialized */
    SLOT_WRITABLE = 4, /* readonly, but a clone may still set it once */
    SLOT_DEFERRED = 8, /* undefined until the class's `complete` handler has run */
} SlotFlag;

struct Object {
    Counted header;
    uint32_t handle;
    uint32_t flags;
    const Class *class;
    Array *dynamic; /* undeclared properties by name, or NULL. It may be shared, like any array */
    Value slots[];
};

/* A built-in class's own struct lies just ahead of the object, and starts zeroed. */
#define NATIVE_SIZE(Type) ((sizeof(Type) + 15) & ~(size_t)15)
#define NATIVE(Type, object) ((Type *)((char *)(object)-NATIVE_SIZE(Type)))
#define NATIVE_OBJECT(native) ((Object *)((char *)(native) + NATIVE_SIZE(*(native))))

/* Tells the cycle collector of each value that an object owns, once for each count that it holds. */
typedef struct Tracer Tracer;
void tracer_visit(Tracer *tracer, const Value *value);
void tracer_visit_object(Tracer *tracer, Object *object); /* or NULL */
void tracer_visit_array(Tracer *tracer, Array *array);    /* or NULL */

typedef enum Purpose {
    PURPOSE_VARIABLES, /* get_object_vars(), foreach, array_walk() */
    PURPOSE_DEBUG,
    PURPOSE_ARRAY_CAST,
    PURPOSE_SERIALIZE,
    PURPOSE_EXPORT,
    PURPOSE_JSON,
} Purpose;

/* Why an element or property is fetched. */
typedef enum Intent {
    INTENT_READ,
    INTENT_QUIET,     /* for isset() and ??: what is missing is null, with no warning */
    INTENT_WRITE,     /* to write inside it: what is missing is made */
    INTENT_UPDATE,    /* to read it and write inside it: what is missing is made, with a warning */
    INTENT_UNSET,     /* to unset inside it: nothing is made */
    INTENT_REFERENCE, /* to take a reference to it */
} Intent;

typedef enum Presence {
    PRESENCE_SET,       /* isset() */
    PRESENCE_NOT_EMPTY, /* !empty() */
    PRESENCE_EXISTS,    /* even if null */
} Presence;

/* Where a write goes. If `slot` is `&temporary`, there is no real place (as with __get()), and the caller owns it. */
typedef struct Place {
    Value *slot;
    const Property *property; /* if the slot is a typed property's */
    Counted *owner;           /* what must stay alive and unchanged for `slot` to be valid, or NULL */
    Value temporary;
} Place;

typedef struct Iterator Iterator;
typedef struct Callable Callable;

/* Any member may be NULL, which gives the standard behaviour. Results are owned. */
typedef struct ObjectHandlers {
    void (*create)(Vm *vm, Object *object);   /* after the slots are filled; must not fail */
    void (*destruct)(Vm *vm, Object *object); /* in place of __destruct(); may run PHP code */
    void (*free)(Vm *vm, Object *object);     /* releases the native part. The end of a request does not call it */
    void (*trace)(Vm *vm, Object *object, Tracer *tracer);
    bool (*clone)(Vm *vm, Object *copy, Object *original); /* copies the native part, after `create` */
    void (*complete)(Vm *vm, Object *object); /* fills the slots that have SLOT_DEFERRED; runs no PHP code */
    const char *construct_error;              /* if set, `new` throws Error with this text */

    int (*compare)(Vm *vm, const Value *left, const Value *right);       /* either may be the object */
    bool (*cast)(Vm *vm, Object *object, ValueType type, Value *result); /* false: standard. TYPE_TRUE is bool */
    bool (*count)(Vm *vm, Object *object, int64_t *count);
    Array *(*properties)(Vm *vm, Object *object, Purpose purpose); /* see object_standard_properties() */

    /* `offset` is NULL for `[]`. For an intent to write, `result` may be a reference. */
    bool (*read_element)(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result);
    bool (*write_element)(Vm *vm, Object *object, const Value *offset, const Value *value);
    bool (*has_element)(Vm *vm, Object *object, const Value *offset, Presence presence);
    bool (*unset_element)(Vm *vm, Object *object, const Value *offset);

    /* Does `$object[$offset] = &$variable`. Returns false, without throwing, where it cannot. */
    bool (*bind_element)(Vm *vm, Object *object, const Value *offset, Reference *reference);

    /* The VM's shortcut: an element that exists, if the first three would do no more than read, test or replace it.
     * Else NULL. It runs no PHP code. `offset` may be of any type. */
    Value *(*find_element)(Object *object, const Value *offset, bool for_writing);

    /* As their namesakes in property.h, to which they can fall back. With `read_property` set and no
     * `property_place`, writes inside a property go to a temporary. */
    bool (*read_property)(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result);
    bool (*write_property)(Vm *vm, Object *object, String *name, const Class *scope, Value *value);
    bool (*has_property)(Vm *vm, Object *object, String *name, const Class *scope, Presence presence);
    bool (*unset_property)(Vm *vm, Object *object, String *name, const Class *scope);
    bool (*property_place)(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place);

    /* The properties that built-in classes declare take no slot: `read_property` gives them all. */
    bool has_virtual_properties;

    /* For a method that the class lacks. Returns false, without throwing, if it has none either. */
    bool (*find_method)(Vm *vm, Object *object, String *name, Callable *method);

    /* A static method of the built-in class that is called by `->` gets the object as its `self`. */
    bool gives_self_to_static;

    /* Prepares `iterator`, whose subject is the object, for a traversal in C: see vm/iteration.h. If it leaves the
     * methods NULL, those of Iterator or IteratorAggregate are called. */
    bool (*iterate)(Vm *vm, Iterator *iterator, bool by_reference);
} ObjectHandlers;

extern const ObjectHandlers standard_handlers __attribute__((visibility("hidden")));

/* Returns an owned object with its defaults, without calling a constructor. NULL on failure, as for an interface. */
Object *object_new(Vm *vm, const Class *class);

/* The same with no checks, for an enum's case or a class that is known to need none. */
Object *object_allocate(Vm *vm, const Class *class, const Value *defaults);

/* Does `clone`, as code in `scope`; `changes` are the properties of `clone($object, [...])`, or NULL. */
Object *object_clone(Vm *vm, Object *object, const Class *scope, const Array *changes);

ALWAYS_INLINE Object *object_retain(Object *object)
{
    object->header.count++;
    return object;
}

ALWAYS_INLINE void object_release(Vm *vm, Object *object)
{
    counted_release(vm, &object->header);
}

/* Whether a pointer that does not own the object may hand it to a script. PHP code can run while it is being freed. */
ALWAYS_INLINE bool object_may_get_owner(const Object *object)
{
    return object && object->header.count && !(object->flags & OBJECT_FREED);
}

ALWAYS_INLINE bool value_is_a(const Value *value, const Class *class)
{
    return value_is_object(value) && class_is_a(value->object->class, class);
}

/* Runs the destructor of every object that still has one to run, oldest first. */
void objects_destruct_all(Vm *vm);

/* Frees garbage cycles, after running their destructors, and returns what gc_collect_cycles() reports.
 * Only where every live value is counted: in a built-in, or between instructions. */
int64_t collector_run(Vm *vm);
