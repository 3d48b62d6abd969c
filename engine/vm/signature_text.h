/* signature_text.h: parameters and defaults as the linker's messages and Reflection show them. */
#pragma once
#include "value/class.h"

/* "Class", "Interface", "Trait" or "Enum". */
const char *class_kind_title(const Class *class);

/* How many parameters were written, a variadic one too. */
static inline uint32_t function_declared_count(const Function *function)
{
    return function->parameter_count + (function->flags & FUNCTION_VARIADIC ? 1 : 0);
}

/* Appends "type &...$name". `scope` is as for type_append(). */
void parameter_append_declaration(Buffer *buffer, const Parameter *parameter, const Class *scope);

/* Returns "NAME" or "Class::NAME" if that is all that the expression is, or else NULL. */
const char *initializer_constant_name(const Initializer *initializer);

/* Appends the default of a built-in's optional parameter as its declaration has it, or "<default>". */
void builtin_default_append(Vm *vm, Buffer *buffer, const Initializer *initial);
