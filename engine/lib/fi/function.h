/* function.h: declaring PHP/FI's built-in functions. It is all that most files in this folder include.
 *
 * FI_FUNCTION(substr, "sii") { ... } has a name in lower case, and a signature as syntax/fi/callees.h describes it. The
 * body gets `vm`, and borrowed `args` without the site: a string for `s` and `n`, an int for `i`, a float for `d`, and
 * undefined for what was left out. It returns an owned value. An error does not end the page, so it never throws. */
#pragma once
#include "lib/builtin.h"
#include "lib/fi/variables.h"

Native fi_dispatch;
extern const Code fi_callee_code;

#define FI_DECLARE(storage, variable, name_text, signature_text) \
    static FiBody variable##_body; \
    static struct { \
        Counted header; \
        uint32_t hash, flags; \
        size_t length; \
        char bytes[sizeof(name_text)]; \
    } variable##_name = {{2, STRING_BITS | COUNTED_IMMUTABLE}, 0, 0, sizeof(name_text) - 1, name_text}; \
    storage const FiCallee variable = { \
        .function = {.native = fi_dispatch, \
                     .flags = FUNCTION_BUILTIN, \
                     .frame_size = sizeof(Frame) + sizeof(signature_text) * sizeof(Value), \
                     .parameter_count = sizeof(signature_text), \
                     .required_count = 1, \
                     .code = &fi_callee_code, \
                     .name = (String *)&variable##_name}, \
        .signature = signature_text, \
        .body = variable##_body, \
    }

#define FI_FUNCTION(name, signature) \
    FI_DECLARE(static, function_##name, #name, signature); \
    REGISTER("phtml_fi_functions", function_##name); \
    static Value function_##name##_body(UNUSED Vm *vm, UNUSED const Value *args)

/* A function that returns one expression. */
#define FI_FORMULA(name, signature, expression) \
    FI_FUNCTION(name, signature) \
    { \
        return expression; \
    } \
    extern const Code fi_callee_code

/* One of the operations that syntax/fi/callees.h lists. Its name starts with a capital, unlike a function's. */
#define FI_OPERATION(name, signature) \
    FI_DECLARE(, fi_operation_##name, "FI " #name, signature); \
    static Value fi_operation_##name##_body(UNUSED Vm *vm, UNUSED const Value *args)

#define FI_FAILURE value_int(-1)

/* The text of an optional argument or of a key, or NULL. */
static inline const String *fi_optional_text(const Value *argument)
{
    return value_is_string(argument) ? argument->string : NULL;
}

/* dispatch.c */

/* The frame of the innermost function or operation, whose first register is its site; or NULL. */
const Frame *fi_running_frame(const Vm *vm);

/* Calls PHP's own built-in function, and returns its owned result. What it throws becomes an error, and gives false. */
Value fi_call_php(Vm *vm, const char *name, uint32_t count, const Value *arguments);
#define FI_CALL_PHP(vm, name, ...) fi_call_php(vm, name, COUNT_OF(((Value[]){__VA_ARGS__})), (Value[]){__VA_ARGS__})

/* errors.c. Each prints an error unless that is turned off, sets $phperrmsg, and returns FI_FAILURE. */

Value fi_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says what `errno` does, about the running function and `subject`, unless the gateway has. */
Value fi_system_error(Vm *vm, const char *subject);

/* Returns 0 if a system call succeeded. */
static inline Value fi_system_result(Vm *vm, bool is_done, const char *subject)
{
    return is_done ? value_int(0) : fi_system_error(vm, subject);
}

/* control.c: the source of the running unit, or NULL. */
const String *fi_running_source(Vm *vm);

/* output.c: all output but that of files and programs goes through this. It frees the buffer. */
void fi_output(Vm *vm, Buffer *text);

/* files.c */

struct Stream;

/* Takes the stream, and returns the number that the script knows it by. */
Value fi_handle_new(Vm *vm, struct Stream *stream);

/* Forgets the number, and returns its owned stream; or NULL after an error. */
struct Stream *fi_handle_take(Vm *vm, int64_t number);

/* Returns an owned stream over the file, opened with open()'s flags, or NULL after an error. */
struct Stream *fi_open_file(Vm *vm, const char *path, int flags);

/* Returns an owned path that PHP's functions take for a file's, even if it looks like a URL. */
Value fi_plain_path(Vm *vm, const String *path);
