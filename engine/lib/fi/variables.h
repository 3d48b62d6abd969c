/* variables.h: PHP/FI's variables. Each is a list of elements, kept as an array whose keys are all strings. The array's
 * pointer is the variable's cursor, and an element's spare bytes hold the position that it was added at.
 *
 * Names are looked up in the running scope. A NULL `key` means the first element. */
#pragma once
#include "lib/fi/values.h"

/* A function's variables by name, and where it keeps its static ones. Both are NULL for the page. */
typedef struct FiScope {
    Array *variables;
    Array **statics;
} FiScope;

/* Starts an empty scope, and returns the one to go back to. */
FiScope fi_scope_enter(Vm *vm, Array **statics);
void fi_scope_leave(Vm *vm, FiScope outer);

/* Returns the owned element, or else what the server provides under that name, or else the empty string. */
Value fi_read(Vm *vm, const String *name, const String *key);
bool fi_is_set(Vm *vm, const String *name, const String *key);

/* Return the borrowed elements, or NULL if the variable has none. The second's may be written, until an error. */
const Array *fi_elements(Vm *vm, const String *name);
Array *fi_elements_for_writing(Vm *vm, const String *name);
Value *fi_element_for_writing(Vm *vm, const String *name, const String *key);

/* Returns a variable of the page, whatever scope is running: owned, and empty if it is not set. */
String *fi_page_variable(Vm *vm, const String *name);

/* These take a scalar. The second does `$a[] = value`. */
void fi_write(Vm *vm, const String *name, const String *key, Value value);
void fi_append(Vm *vm, const String *name, Value value);

/* Does `$a = value`, for anything. */
void fi_assign(Vm *vm, const String *name, const Value *value);

/* Removes one element, or for a NULL `key` all. */
void fi_unset(Vm *vm, const String *name, const String *key);

/* Removes a variable of the page. */
void fi_unset_in_page(Vm *vm, const String *name);

/* These take `value`. The second numbers it as `$a[] = value` does. */
void fi_elements_put(Vm *vm, Array **elements, const String *key, Value value);
void fi_elements_append(Vm *vm, Array **elements, Value value);

/* Overwrites an element without releasing it, and keeps its position. */
static inline void fi_element_store(Value *element, Value value)
{
    element->integer = value.integer;
    element->tag = value.tag;
}

static inline uint32_t fi_first_position(const Array *elements)
{
    return array_skip_holes(elements, elements->head_end);
}

static inline Value *fi_first_element(const Array *elements)
{
    return array_value_at(elements, fi_first_position(elements));
}

/* Returns the position of the nearest element before `position`, or ARRAY_END. */
uint32_t fi_position_before(const Array *elements, uint32_t position);

/* server.c */

/* Returns, owned, what the server provides as `$name[key]`, or undefined. */
Value fi_server_variable(Vm *vm, const String *name, const String *key);

/* Whether the name is the server's, even if this request has no such variable. */
bool fi_is_servers_name(Vm *vm, const String *name);

/* Returns a CGI variable as the host gave it, or "". */
const char *fi_cgi_variable(Vm *vm, const char *name);
