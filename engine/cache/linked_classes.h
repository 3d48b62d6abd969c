/* linked_classes.h: sharing the result of linking a class between requests. */
#pragma once
#include "compile/unit.h"

/* A class that a variance check looked up by name, other than the one being linked. */
typedef struct ConsultedClass {
    String *name;
    const Class *class; /* NULL if none was declared */
} ConsultedClass;

/* What linking a class had to say about a line of `unit`. */
typedef struct LinkWarning {
    const Unit *unit;
    Diagnostic diagnostic;
} LinkWarning;

/* The outcome of linking. Whoever declares the class raises the warnings. */
typedef struct LinkedClass {
    const Class *class;
    const LinkWarning *warnings;
    uint32_t warning_count;
} LinkedClass;

/* `bases` are the classes that the declaration names (parent, interfaces, traits), in any fixed order.
 * Returns what was linked from the same declaration and bases, and whose consulted names stand for the same classes
 * now; or NULL. It does not autoload, and runs no PHP code. */
const LinkedClass *linked_class_find(Vm *vm, const Class *declaration, const Class *const *bases, uint32_t base_count);

/* Returns the shared copy of the class, with CLASS_SHARED and its own anonymous symbols, or the class itself if it
 * cannot be shared: there is no room, or its declaration, a base or a consulted class belongs to the request.
 * Nothing else may refer to it yet. Do not store one whose name holds a path. */
const Class *linked_class_store(Vm *vm, LinkedClass linked, const Class *const *bases, uint32_t base_count,
                                const ConsultedClass *consulted, uint32_t consulted_count);
