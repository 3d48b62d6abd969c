/* type_text.h: pieces of the messages about types. They last for the request, and are interned, so a script that
 * catches the same error in a loop does not grow. */
#pragma once
#include "value/class.h"

/* As type_append(); with a `called` class, `static` becomes its name. */
const char *type_text(Vm *vm, const Type *type, const Class *scope, const Class *called);

/* "Class::$name of type T" */
const char *property_label(Vm *vm, const Property *property);

const char *interned_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
