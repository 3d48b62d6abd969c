/* builtin.h: declaring built-in functions, classes and constants. It is all that most files in lib/ include.
 *
 * A declaration is PHP's own syntax, and the engine's compiler reads it: at server start, or in the command on first
 * use. Its extension is the folder under lib/ that the file is in. These things go beyond PHP:
 *
 *   $x = UNKNOWN             optional with no default: the argument is undefined if it was left out
 *   #[PreferReference] &$x   by reference only where the argument is a variable
 *   #[Unchecked] int $x      the type is only shown: any value reaches the body as it is
 *   #[Unevaluated] $x = E::C an enum's case is only shown, not fetched: the argument is undefined if it was left out
 *   #[Tentative]             on a method: its return type is tentative
 *   #[AcceptsNamed]          on a variadic function: it collects unknown named arguments
 *
 * A body gets `vm`, borrowed `args` that have the declared types with defaults filled in, and `result`, which starts as
 * null and which the caller will own. It returns false after throwing; an exception that a warning's handler left
 * pending is noticed whatever it returns. An argument by value is never a reference. One by reference is a reference,
 * unless it was left out. Variadic arguments follow the others, up to argument_count(). */
#pragma once
#include "request/output.h"
#include "site/settings.h"
#include "value/convert.h"
#include "value/operators.h"
#include "value/property.h"
#include "vm/callable.h"

typedef struct BuiltinFunction {
    const char *name;
    const char *signature;      /* "parameters: return type" */
    const char *prefix;         /* attributes, and a method's modifiers; a closing "&" returns by reference */
    Native *native;             /* NULL for an abstract method */
    struct BuiltinClass *class; /* for a method */
    const char *file;
    uint32_t line;
} BuiltinFunction;

typedef struct BuiltinConstant {
    const char *name;
    ValueType type; /* TYPE_UNDEFINED if it is computed */
    union {
        int64_t integer;
        double real;
        const char *text;
        bool (*compute)(Vm *vm, Value *result);
    };
    const char *deprecation; /* what follows "is deprecated", or NULL */
    const char *file;
} BuiltinConstant;

typedef struct Extension {
    const char *name; /* as get_loaded_extensions() shows it; its folder has this name in lowercase */
} Extension;

/* Each kind has a linker section of pointers. */
#define REGISTER(section_name, variable) \
    static __typeof__(variable) *const variable##_entry __attribute__((section(section_name), used, no_reorder)) = \
        &variable

#define NATIVE_BODY(function) \
    bool function(UNUSED Vm *vm, UNUSED Object *self, UNUSED Value *args, UNUSED Value *result)

/* A second name for a body, or a name that is no C identifier: BUILTIN_ALIAS(join, "join", implode, "", "...") */
#define BUILTIN_ALIAS(identifier, name, body, prefix, signature) \
    Native builtin_##body; \
    static const BuiltinFunction function_##identifier = {name, signature, prefix,  builtin_##body, \
                                                          NULL, __FILE__,  __LINE__}; \
    REGISTER("phtml_functions", function_##identifier)

/* BUILTIN(strlen, "string $string: int") { ... } */
#define BUILTIN(name, signature) \
    BUILTIN_ALIAS(name, #name, name, "", signature); \
    NATIVE_BODY(builtin_##name)

/* BUILTIN_WITH(utf8_encode, "#[Deprecated(since: '8.2')]", "string $string: string") { ... } */
#define BUILTIN_WITH(name, attributes, signature) \
    BUILTIN_ALIAS(name, #name, name, attributes, signature); \
    NATIVE_BODY(builtin_##name)

/* BUILTIN_CLASS(ArrayObject, "class ArrayObject implements Countable { const int A = 1; }",
 *               .handlers = &handlers, .native_size = NATIVE_SIZE(Storage));
 * The source has constants, properties, cases and abstract methods; METHOD adds the rest, from any file. It may start
 * with `namespace Name;`. A subclass inherits the handlers and the size. CLASS(identifier) gives the Class. */
#define BUILTIN_CLASS(name, text, ...) \
    BuiltinClass builtin_class_##name = {.identifier = #name, .source = text, .file = __FILE__, __VA_ARGS__}; \
    REGISTER("phtml_classes", builtin_class_##name)

/* A method whose body, declared by NATIVE_BODY or METHOD, is shared. METHOD(A, b, ...) names its body method_A_b. */
#define METHOD_ALIAS(class, name, body, prefix, signature) \
    extern BuiltinClass builtin_class_##class; \
    static const BuiltinFunction entry_##class##_##name = {#name,    signature, prefix, body, &builtin_class_##class, \
                                                           __FILE__, __LINE__}; \
    REGISTER("phtml_methods", entry_##class##_##name)

/* METHOD(ArrayObject, count, "#[Tentative] public", ": int") { ... } also gets `self`. */
#define METHOD(class, name, prefix, signature) \
    Native method_##class##_##name; \
    METHOD_ALIAS(class, name, method_##class##_##name, prefix, signature); \
    NATIVE_BODY(method_##class##_##name)

#define CONSTANT_ENTRY(identifier, ...) \
    static const BuiltinConstant identifier = {.file = __FILE__, __VA_ARGS__}; \
    REGISTER("phtml_constants", identifier)

/* Each may end with `.deprecation = " since 8.4"`. */
#define CONSTANT_INT(constant, value, ...) \
    CONSTANT_ENTRY(constant_##constant, .name = #constant, .type = TYPE_INT, .integer = (value), __VA_ARGS__)
#define CONSTANT_FLOAT(constant, value, ...) \
    CONSTANT_ENTRY(constant_##constant, .name = #constant, .type = TYPE_FLOAT, .real = (value), __VA_ARGS__)
#define CONSTANT_STRING(constant, value, ...) \
    CONSTANT_ENTRY(constant_##constant, .name = #constant, .type = TYPE_STRING, .text = (value), __VA_ARGS__)

/* A constant whose body computes it once a request, or returns false, without throwing, where it does not exist. */
#define CONSTANT_COMPUTED(constant) \
    static bool compute_##constant(Vm *vm, Value *result); \
    CONSTANT_ENTRY(constant_##constant, .name = #constant, .compute = compute_##constant); \
    static bool compute_##constant(UNUSED Vm *vm, Value *result)

/* Says that the extension is there, once it has what programs expect of it. */
#define EXTENSION(identifier) \
    static const Extension extension_##identifier = {#identifier}; \
    REGISTER("phtml_extensions", extension_##identifier)

/* Stores the result and succeeds: `return give(result, value_int(7));` */
ALWAYS_INLINE bool give(Value *result, Value value)
{
    value_store(result, value);
    return true;
}

/* How many positional arguments the caller passed, up to the last that it named. */
static inline uint32_t argument_count(const Vm *vm)
{
    return vm->stack.frame->argument_count;
}

/* The named arguments that a variadic built-in collected, or NULL. Only one declared with #[AcceptsNamed] gets any. */
static inline Array *named_arguments(const Vm *vm)
{
    return vm->stack.frame->flags & FRAME_HAS_EXTRA ? vm->stack.frame->extra : NULL;
}

/* Assigns `value`, which it takes, to an argument by reference, unless that was left out. */
bool argument_assign(Vm *vm, Value *argument, Value value);

/* The array of an `array &$x` argument, unshared, to be written in place until PHP code runs. */
static inline Array **argument_array(Vm *vm, Value *argument)
{
    return value_separate_array(vm, value_target(argument));
}

/* These take the argument's number, from 1, and throw PHP's error for it. */
MUST_CHECK bool argument_callable(Vm *vm, uint32_t number, Callable *callable); /* it lasts for the call */
struct Callback;
MUST_CHECK bool argument_callback(Vm *vm, uint32_t number, uint32_t count, struct Callback *callback);
MUST_CHECK bool argument_has_no_nul(Vm *vm, uint32_t number);
void *argument_resource(Vm *vm, uint32_t number, const ResourceKind *kind); /* its data, or NULL on failure */

/* For a built-in that looks into its caller's frame: throws Error if it was called through a callable. */
MUST_CHECK bool forbid_dynamic_call(Vm *vm);
