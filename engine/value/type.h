/* type.h: declared types, and the checks and coercions of arguments, results, properties and references. */
#pragma once
#include "value/symbols.h"

typedef enum TypeMask {
    MAY_BE_NULL = 1 << TYPE_NULL,
    MAY_BE_FALSE = 1 << TYPE_FALSE,
    MAY_BE_TRUE = 1 << TYPE_TRUE,
    MAY_BE_INT = 1 << TYPE_INT,
    MAY_BE_FLOAT = 1 << TYPE_FLOAT,
    MAY_BE_STRING = 1 << TYPE_STRING,
    MAY_BE_ARRAY = 1 << TYPE_ARRAY,
    MAY_BE_OBJECT = 1 << TYPE_OBJECT,
    MAY_BE_RESOURCE = 1 << TYPE_RESOURCE,
    MAY_BE_BOOL = MAY_BE_FALSE | MAY_BE_TRUE,
    MAY_BE_SCALAR = MAY_BE_BOOL | MAY_BE_INT | MAY_BE_FLOAT | MAY_BE_STRING,
    MAY_BE_ANY = (1 << TYPE_REFERENCE) - MAY_BE_NULL, /* `mixed`, and no declaration */

    MAY_BE_CALLABLE = 1 << 16,
    MAY_BE_STATIC = 1 << 17,
    MAY_BE_VOID = 1 << 18,
    MAY_BE_NEVER = 1 << 19,
    TYPE_SAYS_ITERABLE = 1 << 20, /* written `iterable` or `?iterable`; it also has `array` and Traversable */
    TYPE_IS_DECLARED = 1 << 21,
} TypeMask;

typedef enum ClassRelation {
    RELATION_NAMED,
    RELATION_SELF,
    RELATION_PARENT,
    RELATION_STATIC,
} ClassRelation;

typedef struct TypeClass {
    Name name;              /* "self" or "parent", with no symbol, unless the relation is RELATION_NAMED */
    ClassRelation relation; /* left open only where the compiler cannot name the class, as in traits and closures */
    uint32_t intersection;  /* neighbours with the same number, other than 0, must all match */
} TypeClass;

typedef struct Type {
    uint32_t mask; /* MAY_BE_ANY alone where nothing is declared */
    uint32_t class_count;
    const TypeClass *classes;
} Type;

static inline bool type_is_declared(const Type *type)
{
    return type->mask & TYPE_IS_DECLARED;
}

ALWAYS_INLINE bool mask_accepts(uint32_t mask, const Value *value)
{
    return (mask >> value->type) & 1;
}

/* Appends the type as PHP prints it. With a `scope`, `self` and `parent` become names. */
void type_append(Buffer *buffer, const Type *type, const Class *scope);

/* Whether `value`, which is not a reference, has the type as it is. `called` is what `static` means, or NULL. */
bool type_accepts(Vm *vm, const Type *type, const Value *value, const Class *scope, const Class *called);

/* Converts the owned `value` to a scalar type in `mask` by PHP's rules; under `strict` only int to float.
 * Returns false if it cannot. It does not throw for that, but a deprecation's handler or __toString() may. */
bool type_coerce_scalar(Vm *vm, uint32_t mask, Value *value, bool strict);

/* The same for a built-in's argument, where that raises nothing and runs no PHP code. Otherwise it returns false, and
 * the value is as it was. The running function is the caller. */
bool type_coerce_quietly(Vm *vm, const Parameter *parameter, Value *value);

/* Check and convert in place, through a reference too, or throw TypeError. `frame` is the running one, and for an
 * argument its caller decides on strictness. They know the rules of built-ins: null for a scalar, invalid callbacks. */
MUST_CHECK bool type_check_argument(Vm *vm, const Frame *frame, uint32_t position, Value *argument);
MUST_CHECK bool type_check_result(Vm *vm, const Frame *frame, Value *result); /* undefined: "none returned" */
MUST_CHECK bool type_check_property(Vm *vm, const Property *property, Value *value, bool strict);

/* A reference must satisfy the type of every typed property that holds it. */
typedef struct TypeSources {
    uint32_t count, capacity;
    const Property *properties[];
} TypeSources;

void reference_add_source(Vm *vm, Reference *reference, const Property *property);
void reference_remove_source(Vm *vm, Reference *reference, const Property *property);

/* Converts the owned `value` so that all the reference's sources accept it, or throws TypeError. */
MUST_CHECK bool type_check_reference(Vm *vm, Reference *reference, Value *value, bool strict);

/* Assigns as `=` does, through a reference and its types. Takes `value`, which is not a reference. Unless `result` is
 * NULL, it receives an owned copy of what was stored, before the old value is released. */
bool value_assign(Vm *vm, Value *variable, Value value, Value *result);

/* Does `$slot = &$reference`, where `property` is the slot's typed property or NULL. Retains the reference. */
MUST_CHECK bool value_bind(Vm *vm, Value *slot, const Property *property, Reference *reference);
