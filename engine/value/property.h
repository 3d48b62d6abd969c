/* property.h: reading and writing properties as code in `scope` (NULL outside any class): visibility, types,
 * readonly, hooks, magic methods, lazy objects and a built-in class's handlers. The caller keeps `object` alive. */
#pragma once
#include "value/object.h"

/* `intent` is INTENT_READ or INTENT_QUIET. `result` is never a reference. */
MUST_CHECK bool property_read(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result);

/* `value` is the caller's own, and stays so; it is converted in place to what was stored. */
MUST_CHECK bool property_write(Vm *vm, Object *object, String *name, const Class *scope, Value *value);

/* The caller looks for an exception. */
bool property_has(Vm *vm, Object *object, String *name, const Class *scope, Presence presence);

MUST_CHECK bool property_unset(Vm *vm, Object *object, String *name, const Class *scope);

/* Finds the place for `$object->name[...] = `, `$object->name->x = `, `unset($object->name[...])` or
 * `&$object->name`. No PHP code runs after the slot is found. A typed property that is not initialized gives its
 * undefined slot, and the caller checks that what it stores there fits `place->property`. */
MUST_CHECK bool property_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place);

/* Does `$object->name = &$reference`. */
MUST_CHECK bool property_bind(Vm *vm, Object *object, String *name, const Class *scope, Reference *reference);

/* The same without the class's handlers, for those handlers to fall back to. */
bool standard_read_property(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result);
bool standard_write_property(Vm *vm, Object *object, String *name, const Class *scope, Value *value);
bool standard_has_property(Vm *vm, Object *object, String *name, const Class *scope, Presence presence);
bool standard_unset_property(Vm *vm, Object *object, String *name, const Class *scope);
bool standard_property_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place);

/* For inline caches: the property, if `scope` may read its slot directly (and write it, with `for_writing`, readonly
 * aside) in every object of `class` where the slot is not undefined. Else NULL. It never warns or throws. */
const Property *property_find_plain(const Class *class, const String *name, const Class *scope, bool for_writing);

/* Finds a static property, or throws; with INTENT_QUIET it sets `place->slot` to NULL instead. An intent to write
 * checks the set visibility. The slot may be undefined, and its address is stable for the request. */
MUST_CHECK bool static_property_place(Vm *vm, const Class *class, String *name, const Class *scope, Intent intent,
                                      Place *place);

/* Return an owned array of the initialized properties, or NULL on failure. Keys are mangled names, never integers,
 * and references stay references. The first asks the class's handler, and __debugInfo() for PURPOSE_DEBUG. */
Array *object_properties(Vm *vm, Object *object, Purpose purpose);
Array *object_standard_properties(Vm *vm, Object *object, Purpose purpose);

/* Returns what get_object_vars() does in `scope`: plain names, as array keys. */
Array *object_visible_properties(Vm *vm, Object *object, const Class *scope);

/* For built-ins: stores `value`, which it takes, in the declared property or else a dynamic one, with no checks. */
void object_set(Vm *vm, Object *object, String *name, Value value);

/* For built-ins: the borrowed value of such a property, seen through a reference, or NULL if it has none. */
const Value *object_get(const Object *object, const String *name);

typedef struct UnmangledName {
    const char *class_name; /* NULL if public, "*" if protected */
    const char *bytes;
    size_t length;
} UnmangledName;

UnmangledName property_unmangle(const String *mangled);

/* `$object[$offset]`, through the class's handlers or ArrayAccess: see ObjectHandlers. */
MUST_CHECK bool object_read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result);
MUST_CHECK bool object_write_element(Vm *vm, Object *object, const Value *offset, const Value *value);
bool object_has_element(Vm *vm, Object *object, const Value *offset, Presence presence);
MUST_CHECK bool object_unset_element(Vm *vm, Object *object, const Value *offset);

/* The same through ArrayAccess alone, for those handlers to fall back to. */
bool standard_read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result);
bool standard_write_element(Vm *vm, Object *object, const Value *offset, const Value *value);
bool standard_has_element(Vm *vm, Object *object, const Value *offset, Presence presence);
bool standard_unset_element(Vm *vm, Object *object, const Value *offset);
