/* getters.h: a built-in class's declared properties whose values are computed when they are read. */
#pragma once
#include "lib/builtin.h"

/* The class's handlers are `&this.handlers`, which start with GETTER_HANDLERS. Each row of its table is a struct of the
 * class's own, which starts with a property's name as a `const char *`. */
typedef struct Getters {
    ObjectHandlers handlers;
    const void *rows;
    size_t row_count, row_size;
    bool (*get)(Vm *vm, Object *object, const void *row, Value *result); /* runs no PHP code */
    bool (*set)(Vm *vm, Object *object, const void *row, Value *value);  /* may be one of the refusals below */
    bool are_always_listed;                                              /* and not only by var_dump() */
} Getters;

#define GETTER_ROWS(table) .rows = (table), .row_count = COUNT_OF(table), .row_size = sizeof *(table)

#define GETTER_HANDLERS \
    .read_property = getters_read, .write_property = getters_write, .has_property = getters_have, \
    .property_place = getters_place, .properties = getters_list

/* The same for properties that are virtual, and so cannot be unset. Of others, unset() does nothing. */
#define VIRTUAL_GETTER_HANDLERS GETTER_HANDLERS, .unset_property = getters_refuse_unset, .has_virtual_properties = true

bool getters_read(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Value *result);
bool getters_write(Vm *vm, Object *object, String *name, const Class *scope, Value *value);
bool getters_have(Vm *vm, Object *object, String *name, const Class *scope, Presence presence);
bool getters_place(Vm *vm, Object *object, String *name, const Class *scope, Intent intent, Place *place);
Array *getters_list(Vm *vm, Object *object, Purpose purpose);
bool getters_refuse_unset(Vm *vm, Object *object, String *name, const Class *scope);

/* PHP's two messages: "Cannot write read-only property" and "Cannot modify readonly property". */
bool getters_refuse_write(Vm *vm, Object *object, const void *row, Value *value);
bool getters_refuse_change(Vm *vm, Object *object, const void *row, Value *value);
