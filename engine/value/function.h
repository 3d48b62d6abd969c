/* function.h: functions, their signatures and their frames.
 * Code is what the compiler made of one declaration; a Function binds it to a name and a class. Both are immutable. */
#pragma once
#include "base/modifiers.h"
#include "value/type.h"

/* A constant expression: a default, a class constant or an attribute's argument. */
typedef struct Initializer {
    Value value;           /* immutable; undefined if it must be computed, or if there is no expression at all */
    const Function *thunk; /* computes it: see initializer_evaluate() */
    String *source;        /* its text, where it is not a plain literal; else NULL */
} Initializer;

static inline bool initializer_exists(const Initializer *initializer)
{
    return !value_is_undefined(&initializer->value) || initializer->thunk;
}

typedef struct AttributeArgument {
    String *name; /* NULL if positional */
    Initializer value;
} AttributeArgument;

typedef struct Attribute {
    String *name; /* resolved */
    uint32_t line, argument_count;
    const AttributeArgument *arguments;
    String *delayed_error; /* what newInstance() throws under #[DelayedTargetValidation], or NULL */
} Attribute;

typedef struct Attributes {
    const Attribute *items;
    uint32_t count;
} Attributes;

/* Returns the first attribute of that class, or NULL. */
const Attribute *attributes_find(const Attributes *attributes, const char *name);

typedef enum ParameterFlag {
    PARAMETER_BY_REFERENCE = 1,
    PARAMETER_PREFERS_REFERENCE = 2, /* a built-in's: by reference where the argument is a variable */
    PARAMETER_VARIADIC = 4,
    PARAMETER_PROMOTED = 8,
    PARAMETER_SENSITIVE = 16,
    PARAMETER_UNCHECKED = 32,   /* a built-in's: its body checks the type */
    PARAMETER_UNEVALUATED = 64, /* a built-in's: its computed default is only for Reflection, and it gets undefined */
} ParameterFlag;

struct Parameter {
    Type type;
    Initializer initial; /* absent for a required parameter, and for a built-in's `= UNKNOWN` */
    String *name;
    uint32_t flags;
    Attributes attributes;
};

static inline bool parameter_computes_default(const Parameter *parameter)
{
    return parameter->initial.thunk && !(parameter->flags & PARAMETER_UNEVALUATED);
}

typedef struct StaticVariable {
    String *name;
    Value initial;                     /* immutable; null if it is computed */
    bool is_by_reference, is_implicit; /* for a capture: `use (&$x)`; an arrow function's */
} StaticVariable;

typedef struct Code {
    const Parameter *parameters; /* a variadic one comes after the function's `parameter_count` */
    Type return_type;
    String *const *local_names;    /* parameters first, then captures */
    const StaticVariable *statics; /* a closure's captures first, then `static` variables */
    uint32_t static_count, capture_count;
    uint32_t start_line, end_line;
    const Unit *unit;                /* NULL for a built-in */
    const struct Bytecode *bytecode; /* NULL for a built-in or an abstract method */
    String *doc_comment;
    Attributes attributes;
    const char *extension; /* a built-in's */
} Code;

/* Beside the MODIFIER_ bits. */
typedef enum FunctionFlag {
    FUNCTION_BUILTIN = 1 << 13,
    FUNCTION_VARIADIC = 1 << 14,
    FUNCTION_RETURNS_REFERENCE = 1 << 15,
    FUNCTION_GENERATOR = 1 << 16,
    FUNCTION_STRICT_TYPES = 1 << 17,
    FUNCTION_DEPRECATED = 1 << 18,
    FUNCTION_NO_DISCARD = 1 << 19,
    FUNCTION_TENTATIVE_RETURN = 1 << 20,
    FUNCTION_ANONYMOUS = 1 << 21,   /* written as `function () {}` or `fn () =>` */
    FUNCTION_IN_CLOSURE = 1 << 22,  /* this very struct lies inside a Closure */
    FUNCTION_TRAMPOLINE = 1 << 23,  /* stands for a method that __call() or __callStatic() provides */
    FUNCTION_SCRIPT = 1 << 24,      /* the top level of a file or of eval() */
    FUNCTION_INITIALIZER = 1 << 25, /* an Initializer's thunk */
    FUNCTION_USES_THIS = 1 << 26,
    FUNCTION_SHADOWS_PRIVATE = 1 << 27, /* an ancestor has a private method of this name */
    FUNCTION_FROM_TRAIT = 1 << 28,
    FUNCTION_CONSTRUCTOR = 1 << 29,
    FUNCTION_ACCEPTS_NAMED = 1 << 30, /* a variadic built-in that collects unknown named arguments */
} FunctionFlag;

/* `self` is NULL unless it is an instance method. `result` starts as null, and is released if this returns false. */
typedef bool Native(Vm *vm, Object *self, Value *args, Value *result);

struct Function {
    union {
        const struct Instruction *entry;
        Native *native;
    };
    uint32_t flags;
    uint32_t frame_size;      /* in bytes, with the header */
    uint32_t parameter_count; /* without a variadic one */
    uint32_t plain_counts;    /* PHP code's: see function_is_plain() */
    uint32_t local_count;
    uint32_t reference_mask; /* bit N: argument N is by reference. Bit 31: some argument from 31 on may be */
    const Class *scope;
    uint64_t plain_arguments; /* a built-in's: see function_takes_plainly() */
    const Code *code;
    uint32_t required_count;
    uint32_t statics_symbol;   /* anonymous, or 0. Its slot holds `code->static_count` values, undefined at first */
    String *name;              /* for messages use function_name(): a closure's has a path in it */
    const Function *prototype; /* the topmost method that this one overrides or implements, or NULL */
    String *hooked_property;   /* if it is a hook, named "$property::get": its property's name */
};

/* Flags of functions that only the general way of calling serves. */
#define UNUSUAL_FUNCTION (FUNCTION_DEPRECATED | FUNCTION_NO_DISCARD | FUNCTION_TRAMPOLINE | MODIFIER_ABSTRACT)

#define PLAIN_COUNT_LIMIT 32

/* Whether it is PHP code, and a call with `count` arguments has only to link its frame. */
ALWAYS_INLINE bool function_is_plain(const Function *function, uint32_t count)
{
    return count < PLAIN_COUNT_LIMIT && function->plain_counts >> count & 1;
}

/* `plain_arguments` has a bit for each count of arguments that leaves only constant defaults to fill in, and above
 * those a mask for each argument, of the types that need no conversion. */
enum {
    PLAIN_ARGUMENT_LIMIT = 5,
    PLAIN_COUNT_BITS = PLAIN_ARGUMENT_LIMIT + 1,
    PLAIN_TYPE_BITS = TYPE_REFERENCE + 1,
};

ALWAYS_INLINE bool function_takes_plainly(const Function *builtin, uint32_t count)
{
    return count <= PLAIN_ARGUMENT_LIMIT && builtin->plain_arguments >> count & 1;
}

/* Returns the parameter that takes argument `position` (from 0), which may be the variadic one, or NULL. */
static inline const Parameter *function_parameter(const Function *function, uint32_t position)
{
    if (position < function->parameter_count)
        return &function->code->parameters[position];
    return function->flags & FUNCTION_VARIADIC ? &function->code->parameters[function->parameter_count] : NULL;
}

/* Return text that lasts for the request: "name", and "Class::name" as in messages. */
String *function_name(Vm *vm, const Function *function);
const char *function_full_name(Vm *vm, const Function *function);

typedef enum FrameFlag {
    FRAME_HAS_THIS = 1 << 0,
    FRAME_HAS_CLASS = 1 << 1,    /* `called_class` is set */
    FRAME_OWNS_THIS = 1 << 2,    /* otherwise the caller or the closure keeps it alive */
    FRAME_OWNS_CLOSURE = 1 << 3, /* the one that `function` lies in */
    FRAME_HAS_EXTRA = 1 << 4,
    FRAME_FROM_NATIVE = 1 << 5, /* C code called it, so its return leaves the VM's loop */
    FRAME_MOVED = 1 << 6,       /* it does not lie in its caller's registers */
    FRAME_OPENS_SEGMENT = 1 << 7,
    FRAME_OF_GENERATOR = 1 << 8,  /* it lies on the heap */
    FRAME_HAS_VARIABLES = 1 << 9, /* see vm/variables.h */
    FRAME_DYNAMIC_CALL = 1 << 10, /* made through a callable value */
    FRAME_CONSTRUCTS = 1 << 11,   /* made by `new` */
    FRAME_HAS_MAGIC_NAME = 1 << 12,
} FrameFlag;

/* A frame starts in its caller's registers, where the caller evaluated the arguments. */
struct Frame {
    const Function *function;
    Frame *caller;
    const struct Instruction *pc; /* saved before anything that can look at it */
    uint32_t flags;
    uint32_t argument_count; /* positional ones, including those in `extra` */
    union {
        Object *this;
        const Class *called_class;
    };
    union {
        /* Owned. For PHP code: the arguments past the declared ones, positional and then named.
         * A built-in has every positional argument in `registers`, and only unknown named ones here. */
        Array *extra;
        String *magic_name; /* owned, until a call of a trampoline begins */
    };
    Value registers[]; /* parameters, other locals, temporaries */
};

static inline Object *frame_this(const Frame *frame)
{
    return frame->flags & FRAME_HAS_THIS ? frame->this : NULL;
}

/* What `static` means in the frame, or NULL. */
const Class *frame_called_class(const Frame *frame);

/* The innermost frame of PHP code, or NULL. */
Frame *vm_script_frame(const Vm *vm);

/* The class whose private members the running code may see. Built-in functions see what their caller does. */
const Class *vm_scope(const Vm *vm);

/* Whether the running function is PHP code under strict_types. */
bool vm_is_strict(const Vm *vm);
