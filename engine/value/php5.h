/* php5.h: what the php5 dialect asks of the engine. Only slow paths test for it; docs/php5.md has the design.
 *
 * Compiled php5 code may assume nothing about its parameters or `$this`: an argument may be missing, a reference
 * (`f(&$x)`), or of the wrong type after an error handler let it pass, and `$this` may be absent or of any class. */
#pragma once
#include "base/number.h"
#include "value/symbols.h"
#include "value/upcalls.h"

#define PHP5_VERSION "5.6.40"
#define PHP5_E_ALL (E_ALL | E_STRICT)

ALWAYS_INLINE bool vm_is_php5(const Vm *vm)
{
    return UNLIKELY(vm->dialect == DIALECT_PHP5);
}

/* PHP 5 lists a class's own properties ahead of its parent's, which is not the order of the slots. */
static inline bool class_lists_own_first(const Vm *vm, const Class *class)
{
    return vm_is_php5(vm) && class->parent && class->slot_count;
}

/* Whether the name stands for a built-in that came after PHP 5.2, and so gives way to a declaration (cache/symbols.c).
 */
bool name_yields(Vm *vm, const Name *name);

/* Operands (value/php5_operands.c) */

/* As number_parse(), but "0x1A" is a number, and white space after one is trailing text. */
Number php5_parse_number(const String *string);

/* What arithmetic makes of anything but an array. It is silent for text. */
Value php5_to_number(Vm *vm, const Value *operand);

/* Returns the type that the object had as a resource, such as "gd", or NULL for any other value. */
const char *php5_resource_type(const Value *value);

/* Converts an argument of a built-in that PHP 8 refuses for the types in `mask`, if PHP 5 took it. */
bool php5_coerce_argument(Vm *vm, uint32_t mask, Value *argument);

/* Raises the catchable error for an argument of a script's function. Returns whether the call goes on. */
bool php5_refuse_argument(Vm *vm, const Frame *frame, uint32_t position, const Value *argument);

/* ", called in ... and defined", or nothing if a built-in made the call. */
const char *php5_call_site(Vm *vm, const Frame *frame);

/* Messages (request/php5/wording.c) */

/* Returns the owned message in PHP 5's words, and may change its level. NULL if PHP 5 said nothing there. */
String *php5_reword(Vm *vm, ErrorLevel *level, const String *message);

/* Whether PHP 5 ends the request over the Error with this message even where a built-in met it. */
bool php5_is_always_fatal(const String *message);

/* The engine's errors (vm/php5/errors.c)
 *
 * The engine throws Error and its subclasses as for PHP 8, but no php5 script sees one. Where it leaves a built-in it
 * becomes a warning, and where it reaches PHP code, a fatal error. */

/* Notes which built-in, if any, is throwing. */
void php5_note_throw(Vm *vm);

/* If the built-in that has just ended left an Error pending, warns instead and gives what it returns then. */
void php5_excuse_builtin(Vm *vm, Value *result);

/* Deals with an Error that is pending in the running frame. Returns where to go on, or NULL to unwind. */
const struct Instruction *php5_intercept(Vm *vm);

/* Reports a pending ParseError and goes on, as after eval(). */
void php5_excuse_parse_error(Vm *vm);

/* Ends the request if an Error is pending. */
void php5_fail_on_error(Vm *vm);

/* The start of a request (request/php5/input.c) */

/* Sets the variables that register_globals and its kin ask for. */
void php5_register_variables(Vm *vm);

/* Takes the fields of a query, a form or cookies, and returns them with slashes if magic_quotes_gpc is on. */
Array *php5_quote_fields(Vm *vm, Array *fields);

/* Whether a variable of this name may be made from a request's input or a session. */
bool php5_may_register(const String *name);

/* Variables and constants (vm/php5/names.c) */

/* Sets $php_errormsg if track_errors is on. */
void php5_track_error(Vm *vm, const String *message);

/* Returns the owned variables of the running script's frame, for an error handler's fifth argument. */
Array *php5_error_context(Vm *vm);

/* Returns the owned reference that `&$GLOBALS` gives. */
Value php5_bind_globals(Vm *vm);

/* Constants that define() made case-insensitive. The second returns NULL if there is none. */
void php5_ignore_case_of(Vm *vm, const Constant *constant);
const Constant *php5_find_caseless_constant(Vm *vm, const char *name, size_t length);

/* Gives what a constant stands for that no slot has: a case-insensitive one, or else its name. */
bool php5_read_missing_constant(Vm *vm, const Name *name, Value *result);
