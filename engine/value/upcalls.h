/* upcalls.h: all that a lower layer may ask of the layers above it: to report, to throw, and to run PHP code. */
#pragma once
#include "value/object.h"

/* Diagnostics (request/errors.c) */

typedef enum ErrorLevel {
    E_ERROR = 1,
    E_WARNING = 2,
    E_PARSE = 4,
    E_NOTICE = 8,
    E_CORE_ERROR = 16,
    E_CORE_WARNING = 32,
    E_COMPILE_ERROR = 64,
    E_COMPILE_WARNING = 128,
    E_USER_ERROR = 256,
    E_USER_WARNING = 512,
    E_USER_NOTICE = 1024,
    E_STRICT = 2048,
    E_RECOVERABLE_ERROR = 4096,
    E_DEPRECATED = 8192,
    E_USER_DEPRECATED = 16384,
    E_ALL = 30719,
    E_FATAL = E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR | E_RECOVERABLE_ERROR,
} ErrorLevel;

typedef struct Location {
    String *path; /* borrowed for the request; NULL if no script is running */
    uint32_t line;
} Location;

/* The script's error handler may run. These return false if an exception is pending afterwards. */
bool raise_error(Vm *vm, ErrorLevel level, const char *format, ...) PRINTF_LIKE(3, 4);
bool raise_error_at(Vm *vm, ErrorLevel level, Location location, const char *format, ...) PRINTF_LIKE(4, 5);
bool raise_message(Vm *vm, ErrorLevel level, Location location, String *message);
#define raise_warning(vm, ...) raise_error(vm, E_WARNING, __VA_ARGS__)
#define raise_notice(vm, ...) raise_error(vm, E_NOTICE, __VA_ARGS__)
#define raise_deprecation(vm, ...) raise_error(vm, E_DEPRECATED, __VA_ARGS__)

/* The same after "name(): " of the running built-in, or after "name(detail): ". */
bool builtin_error(Vm *vm, ErrorLevel level, const char *format, ...) PRINTF_LIKE(3, 4);
bool builtin_error_about(Vm *vm, ErrorLevel level, const char *detail, const char *format, ...) PRINTF_LIKE(4, 5);
#define builtin_warning(vm, ...) builtin_error(vm, E_WARNING, __VA_ARGS__)

/* Report, and leave by longjmp() for the end of the request. */
NORETURN void fatal_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
NORETURN void fatal_error_at(Vm *vm, ErrorLevel level, Location location, const char *format, ...) PRINTF_LIKE(4, 5);
NORETURN void fatal_timeout(Vm *vm);

COLD void vm_answer_watchdog(Vm *vm);

ALWAYS_INLINE bool vm_is_watched(Vm *vm)
{
    return UNLIKELY(atomic_load_explicit(&vm->interrupts, memory_order_relaxed) &
                    (INTERRUPT_TIMEOUT | INTERRUPT_OBSERVE | INTERRUPT_OVERDRAFT));
}

/* Long loops in C call this now and then, and those that read elements' text on each turn: a million elements can all
 * be one long string. It runs no PHP code. */
ALWAYS_INLINE void vm_check_time(Vm *vm)
{
    if (vm_is_watched(vm))
        vm_answer_watchdog(vm);
}

/* Output (request/output.c). An output handler may run. */

void output_write(Vm *vm, const char *bytes, size_t length);

/* Exceptions (vm/exception.c). Each returns false. One that was pending becomes the new one's previous. */

bool throw_object(Vm *vm, Object *exception); /* takes it */
bool throw_exception(Vm *vm, const Class *class, int64_t code, const char *format, ...) PRINTF_LIKE(4, 5);
bool throw_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
bool throw_type_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
bool throw_value_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);

/* "name(): Argument #N ($parameter) " of the running function, and then the text. `number` counts from 1. */
bool throw_argument(Vm *vm, const Class *class, uint32_t number, const char *format, ...) PRINTF_LIKE(4, 5);
#define throw_argument_value(vm, number, ...) throw_argument(vm, CLASS(ValueError), number, __VA_ARGS__)
#define throw_argument_type(vm, number, ...) throw_argument(vm, CLASS(TypeError), number, __VA_ARGS__)

/* Throws a ParseError or CompileError that gives `location` as its own. */
bool throw_at(Vm *vm, const Class *class, Location location, const char *message);

bool throw_stack_overflow(Vm *vm);

/* Every C recursion that input can deepen starts with this. Throws Error when the stack is nearly full. It looks at
 * the time too, since arrays that share their parts make a tree far larger than memory. */
ALWAYS_INLINE MUST_CHECK bool vm_check_stack(Vm *vm)
{
    vm_check_time(vm);
    return !stack_is_exhausted(vm->stack.machine_limit) || throw_stack_overflow(vm);
}

/* Makes `previous`, which it takes, the last of the exception's chain, unless that would close a loop. */
void exception_chain(Vm *vm, Object *exception, Object *previous);

/* Running PHP code (vm/) */

/* The line that the innermost PHP code is at. */
Location vm_location(Vm *vm);

/* The file that this request loaded the unit from; for eval(), "file(line) : eval()'d code". */
String *unit_path(Vm *vm, const Unit *unit);

/* Calls a method of `object`. `result` is owned and never a reference; it is null on failure, and may be NULL to
 * discard it. With an exception already pending, it fails at once. */
bool call_method(Vm *vm, Object *object, const Function *method, uint32_t count, const Value *arguments, Value *result);

/* The same, but a function that returns by reference gives a reference. */
bool call_method_for_reference(Vm *vm, Object *object, const Function *method, uint32_t count, const Value *arguments,
                               Value *result);

/* A function with what it runs on. It borrows from the value that it was resolved from, until callable_retain(). */
struct Callable {
    const Function *function; /* if it has FUNCTION_IN_CLOSURE, that closure is borrowed too */
    Object *this;
    const Class *called_class; /* what `static` means where there is no `this`; NULL for a plain function */
    String *magic_name;        /* interned: the method that `function`, a trampoline, stands for; or NULL */
};

/* As call_method(). An argument that is a reference is passed as one where the parameter wants it. */
bool call_function(Vm *vm, const Callable *callee, uint32_t count, const Value *arguments, Value *result);

/* For keeping a callable beyond the value that it came from. */
void callable_retain(const Callable *callable);
void callable_release(Vm *vm, const Callable *callable);
void callable_trace(const Callable *callable, Tracer *tracer);

/* Computes a constant expression as code of `scope`. `result` is owned. */
MUST_CHECK bool initializer_evaluate(Vm *vm, const Initializer *initializer, const Class *scope, Value *result);

/* Whether a `callable` type accepts the value in the running scope. If not, and `reason` is not NULL, it receives text
 * for the request such as `function "f" not found or invalid function name`. */
bool value_is_callable(Vm *vm, const Value *value, const char **reason);

/* Whether the name is that of `$_GET` or its kin; not of `$GLOBALS`. */
bool name_is_superglobal(const char *bytes, size_t length);

/* Forgets the inline caches that point into the request's heap; with `all`, those into the opcode cache too. */
void inline_caches_clear(Vm *vm, bool all);

/* Classes in this request (vm/class_state.c) */

/* Computes the class's constants and defaults if need be, and returns the borrowed default of each slot. NULL on
 * failure. */
const Value *class_defaults(Vm *vm, const Class *class);

/* Return an address that is stable for the request, or NULL on failure. Neither checks visibility. */
Value *class_static_slot(Vm *vm, const Property *property);
const Value *class_constant_value(Vm *vm, const ClassConstant *constant);

/* Clears the weak references and weak maps' entries of an object that is being freed (lib/core/). The entries' values
 * go to the list `values`, so it runs no PHP code. */
void weak_references_forget(Vm *vm, Object *object, Array *values);

/* A class that BUILTIN_CLASS defines: see lib/builtin.h. */
typedef struct BuiltinClass {
    const Class *class; /* NULL until it is compiled: at server start, or in the command on first use */
    const char *identifier, *source, *file;
    const ObjectHandlers *handlers;
    uint32_t native_size;
    uint32_t flags; /* ClassFlags to add, which subclasses inherit */
} BuiltinClass;

const Class *builtin_class_compile(BuiltinClass *builtin) __attribute__((returns_nonnull));

/* For a comparison with an object's class: no object can be of one that is not compiled yet. It calls nothing. */
#define CLASS_IF_COMPILED(identifier) \
    ({ \
        extern BuiltinClass builtin_class_##identifier __attribute__((visibility("hidden"))); \
        builtin_class_##identifier.class; \
    })

#define CLASS(identifier) \
    ({ \
        extern BuiltinClass builtin_class_##identifier __attribute__((visibility("hidden"))); \
        LIKELY(builtin_class_##identifier.class) ? builtin_class_##identifier.class \
                                                 : builtin_class_compile(&builtin_class_##identifier); \
    })
