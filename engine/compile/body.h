/* body.h: writing one function's bytecode.
 *
 * Temporaries are allocated like a stack, and the list of what is live (see Live in unit.h) is the allocator: a result
 * goes to the first register above it. So the arguments of a call land in the callee's frame by being evaluated. */
#pragma once
#include "compile/compiler.h"
#include "compile/opcodes.h"

typedef struct Label {
    uint32_t position;
    bool is_placed;
    struct Label *placed_before;
} Label;

typedef struct Operand {
    OperandKind kind;
    union {
        int32_t index; /* of a local or a temporary, or the number itself */
        Value constant;
        Name name;
        Label *label;
    };
} Operand;

typedef struct Emitted {
    Opcode opcode;
    uint32_t mode, line, live;
    Operand a, b, c;
    Fusion fusion;
    bool is_cold;
} Emitted;

typedef struct LiveEntry {
    LiveKind kind;
    int32_t temporary;
    Label *target;
    uint32_t outer;
    uint32_t first_inner, next_sibling; /* for finding an equal entry again */
} LiveEntry;

typedef enum RegionKind {
    REGION_LOOP,
    REGION_SWITCH,
    REGION_TRY,
    REGION_FINALLY,
} RegionKind;

/* A statement that `break`, `continue` and `goto` must know that they are in. */
typedef struct Region {
    RegionKind kind;
    struct Region *outer;
    uint32_t live; /* between its inner statements */
    Label *on_break, *on_continue;
} Region;

/* A label in the source, or a `goto`. */
typedef struct JumpSite {
    const Ast *node;
    Label *label;
    Region *region;
    uint32_t live;
} JumpSite;

/* SWITCH's table, whose values are positions among `labels` until the code is assembled. */
typedef struct JumpTable {
    Array *cases;
    Label **labels;
} JumpTable;

typedef struct Body {
    struct Body *outer;
    Function *function;
    Code *code;
    uint32_t line;
    bool is_reachable;
    bool has_this; /* `$this` is certain to be set */
    bool is_constant_expression;
    bool sets_response_header; /* it has assigned `$http_response_header` itself */

    Emitted *instructions; /* in the heap, so that a long function leaves no outgrown copies in the arena */
    uint32_t instruction_count, instruction_capacity;
    uint32_t block_start; /* no jump leads to an instruction after this one */
    Label *placed_labels; /* the newest; the rest follow from it */
    uint32_t cold_depth;  /* see emit_cold_alternative() */

    Array *local_indexes; /* by name */
    String **local_names;
    uint32_t local_count;
    bool needs_variables; /* a table by name */

    LiveEntry *lives;
    uint32_t live_count, live;
    int32_t temporary_count;

    StaticVariable *statics;
    Array *static_indexes; /* by name */
    const Ast *statements; /* the whole body, for PHP 5's repeated `static` */
    Region *region;
    JumpSite *gotos;
    uint32_t goto_count;
    Array *labels; /* a table of JumpSites */
} Body;

#define ABSENT ((Operand){.kind = OPERAND_ABSENT})

static inline Operand operand_constant(Value value)
{
    return (Operand){.kind = OPERAND_CONSTANT, .constant = value};
}

static inline Operand operand_number(int64_t number)
{
    return (Operand){.kind = OPERAND_NUMBER, .index = (int32_t)number};
}

static inline Operand operand_label(Label *label)
{
    return (Operand){.kind = OPERAND_LABEL, .label = label};
}

static inline Operand operand_temporary(int32_t index)
{
    return (Operand){.kind = OPERAND_TEMPORARY, .index = index};
}

static inline Operand operand_name(Name name)
{
    return (Operand){.kind = OPERAND_NAME, .name = name};
}

static inline bool operand_is_string(Operand operand)
{
    return operand.kind == OPERAND_CONSTANT && value_is_string(&operand.constant);
}

/* emit.c */

/* Starts a body for a new function, and makes it the compiler's until body_leave(). */
Body *body_enter(Compiler *compiler, Function *function, Code *code);
void body_leave(Compiler *compiler);

Operand body_local(Compiler *compiler, String *name);

/* Returns the position of the static variable or capture of that name, which it adds if there is none. */
uint32_t body_static(Compiler *compiler, StaticVariable variable);

/* Adds an instruction, and ends the life of the temporaries that its opcode consumes. */
void emit(Compiler *compiler, Opcode opcode, uint32_t mode, Operand a, Operand b, Operand c);

/* The same where `a` is a new temporary, which it returns. */
Operand emit_result(Compiler *compiler, Opcode opcode, uint32_t mode, Operand b, Operand c);

/* The same where `a` starts something live of another kind. */
Operand emit_opening(Compiler *compiler, LiveKind kind, Opcode opcode, uint32_t mode, Operand b, Operand c);

void emit_jump(Compiler *compiler, Label *label);
void emit_free(Compiler *compiler, Operand operand); /* if it is a temporary */

/* Returns the operand's value as a temporary in the first free register. */
Operand emit_settle(Compiler *compiler, Operand operand);

/* Returns an operand for the same value that can be consumed while this one stays. */
Operand emit_copy(Compiler *compiler, Operand operand);

/* Assigns to a local, if it can by making the instruction that computes `value` write there. */
void emit_store(Compiler *compiler, Operand local, Operand value);

Label *label_new(Compiler *compiler);
void label_bind(Compiler *compiler, Label *label);
void label_place(Compiler *compiler, Label *label, uint32_t position);

/* Enclose a way from `start` to `end` that is seldom taken, which the optimizer moves out of the usual one. */
void emit_cold_alternative(Compiler *compiler, Label *start, Label *end);
void emit_end_of_cold(Compiler *compiler, Label *end);

/* The first free register. */
Operand live_next(const Compiler *compiler);
Operand live_push(Compiler *compiler, LiveKind kind, Operand first_register, Label *target);

/* Makes the function's frame large enough for so many registers from that one on. */
void live_reserve(Compiler *compiler, Operand first_register, int32_t count);

static inline Operand live_push_value(Compiler *compiler)
{
    return live_push(compiler, LIVE_VALUE, live_next(compiler), NULL);
}

/* Forgets a temporary, wherever it is in the list, without releasing it. Any other operand is ignored. */
void live_drop(Compiler *compiler, Operand operand);

/* assemble.c */

/* Turns the compiler's body into its function's bytecode. */
void body_assemble(Compiler *compiler);

/* flow.c */

const Emitted *flow_jump_target(const Body *body, const Emitted *jump);

/* A jump to a jump goes straight to the end, and a jump to a return is that return. */
void flow_thread_jumps(Compiler *compiler);

/* Drops what is needless or never reached, and moves cold code to the end. */
void flow_straighten(Compiler *compiler);

/* time_checks.c */

/* Comes after whatever drops instructions, and before any are fused. */
void body_add_time_checks(Compiler *compiler);

/* optimize.c */

void body_optimize(Compiler *compiler);

/* Marks the pairs of instructions that share a handler. */
void body_fuse(Body *body);

/* expression.c */

typedef struct Chain Chain;

Operand compile_expression(Compiler *compiler, const Ast *node);
void compile_discarded(Compiler *compiler, const Ast *node);

/*
 * For a place that refuses some constants while compiling: what only the optimizer knows must not fail a file.
 * `chain` is the one that the expression is a link of, or NULL.
 */
Operand compile_unoptimized(Compiler *compiler, const Ast *node, Chain *chain);

/* Returns the result of a binary operator, folded if it can be. */
Operand emit_arithmetic(Compiler *compiler, AstOperator operation, Operand left, Operand right);

/* fold.c. Each returns false where the result must wait for run time; results are immutable. */

bool fold_binary(Compiler *compiler, AstOperator operation, Operand left, Operand right, Value *result);
bool fold_truth(Compiler *compiler, Operand operand, bool *truth);
bool fold_key(Operand operand, ArrayKey *key);
bool fold_element(Operand container, Operand offset, Value *result);
Value fold_freeze(Compiler *compiler, Value value); /* takes it */

/* condition.c */

/* Jumps to `target` if the expression's truth is `outcome`, and otherwise goes on. */
void compile_branch(Compiler *compiler, const Ast *node, bool outcome, Label *target);

/* Whether the expression is sure to give a bool. */
bool ast_is_test(const Ast *node);

/* Returns the expression's truth as a bool. */
Operand compile_truth(Compiler *compiler, const Ast *node);

Operand compile_conditional(Compiler *compiler, const Ast *node);
Operand compile_coalesce(Compiler *compiler, const Ast *node);
void check_nested_conditional(Compiler *compiler, const Ast *node);

/* constant.c */

Operand compile_constant(Compiler *compiler, const Ast *node);
Operand compile_magic_constant(Compiler *compiler, const Ast *node);
Operand compile_class_constant(Compiler *compiler, const Ast *node);
Operand compile_class_name(Compiler *compiler, const Ast *node);

/* Return an operand for ROLE_CLASS. The second is for `instanceof`, where the class may not exist. */
Operand compile_class_reference(Compiler *compiler, const Ast *node);
Operand compile_optional_class(Compiler *compiler, const Ast *node);

/* The same, for the class before a static property or method. */
Operand compile_class_link(Compiler *compiler, const Ast *node, Chain *chain);

/* text.c */

Operand compile_interpolation(Compiler *compiler, const Ast *node);
Operand compile_concatenation(Compiler *compiler, const Ast *node);

/* For a call of sprintf() with plain arguments. Returns false, having emitted nothing, unless its format is simple. */
bool compile_sprintf(Compiler *compiler, const Ast *call, Operand *result);

/* array_literal.c */

Operand compile_array(Compiler *compiler, const Ast *node);

/* access.c: variables, elements and properties.
 *
 * PHP evaluates all the subexpressions of `$a[f()]->b[g()]` first and fetches afterwards. So an Access is prepared,
 * which evaluates them, and can then be read, tested or written. */

typedef enum AccessRoot {
    ROOT_OPERAND,  /* `base` is a local, `$this` or any value */
    ROOT_STATIC,   /* base::$name */
    ROOT_VARIABLE, /* $$name */
    ROOT_GLOBAL,   /* $GLOBALS[name], or a superglobal */
} AccessRoot;

typedef struct AccessStep {
    bool is_property;
    Operand key;
    uint32_t line;
} AccessStep;

typedef struct Access {
    AccessRoot root;
    Operand base, name;
    bool is_of_temporary; /* its root is an expression that is neither a variable nor a call */
    AccessStep *steps;
    uint32_t step_count;
} Access;

/* The end of a chain with `?->` in it, where a null jumps to with itself as the result. `end` is made on demand. */
struct Chain {
    Label *end;
};

bool ast_is_variable(const Ast *node);
bool ast_is_call(const Ast *node);
bool ast_is_this(const Ast *node);
bool ast_is_globals(const Ast *node);
bool ast_is_local(const Ast *node);
bool ast_is_nullsafe_chain(const Ast *node);

/* Returns an operand for `$this` as the object of a property or a method. */
Operand compile_this(Compiler *compiler, Intent intent);

/* `$this` ahead of `->`. Even in a closure or a file's top level, that needs no temporary. */
Operand compile_this_for_member(Compiler *compiler);

/* Returns an operand that is a constant only if it is a string, as the inline caches need. */
Operand compile_member_name(Compiler *compiler, const Ast *node);

/* INTENT_REFERENCE stands for an argument that may turn out to be read or written. */
Access access_prepare(Compiler *compiler, const Ast *node, Intent intent, Chain *chain);

/* These consume the access. `step_count` of its steps are fetched. */
Operand access_read(Compiler *compiler, const Access *access, uint32_t step_count, Intent intent);
Operand access_place(Compiler *compiler, const Access *access, uint32_t step_count, Intent intent);
Operand access_reference(Compiler *compiler, const Access *access);

/* Compiles a link of a chain that goes on after it; the second adds the test of a `?->` that follows. */
Operand compile_link(Compiler *compiler, const Ast *node, Intent intent, Chain *chain);
Operand chain_skip_null(Compiler *compiler, Operand object, Chain *chain);
Operand chain_finish(Compiler *compiler, Operand result, const Chain *chain);

/* Reads a variable, a call or any other expression, with INTENT_READ or INTENT_QUIET. */
Operand compile_read(Compiler *compiler, const Ast *node, Intent intent);

/* Returns a temporary with a reference to a variable, or with what a call returns, which may be one. */
Operand compile_reference(Compiler *compiler, const Ast *node);

void check_writable(Compiler *compiler, const Ast *node);

/* assignment.c. Without `is_used` they return no operand. */

Operand compile_assignment(Compiler *compiler, const Ast *node, bool is_used);
Operand compile_reference_assignment(Compiler *compiler, const Ast *node, bool is_used);
Operand compile_update(Compiler *compiler, const Ast *node, bool is_used);
void compile_unset(Compiler *compiler, const Ast *variable);

/* Assigns a value that is already computed, and consumes it. With `binds` it is a reference. */
void assign_to(Compiler *compiler, const Ast *target, Operand value, bool binds);

/* destructure.c */

bool list_has_references(Compiler *compiler, const Ast *list);

/* `source` stays. It is a reference if the list has any. */
void destructure(Compiler *compiler, const Ast *list, Operand source);

/* Compiles `[$a, $b] = [$b, $a]` with no array, or returns false having done nothing. `list` has no references. */
bool destructure_literal(Compiler *compiler, const Ast *list, const Ast *source);

/* call.c */

/* `mode` has CallMode bits. */
Operand compile_call(Compiler *compiler, const Ast *node, uint32_t mode, Chain *chain);
Operand compile_new(Compiler *compiler, const Ast *node);
Operand compile_pipe(Compiler *compiler, const Ast *node, uint32_t mode);
Operand compile_shell(Compiler *compiler, const Ast *node);

/* Returns the built-in that a call by this AST_NAME is certain to reach, or NULL. */
const Function *call_find_builtin(Compiler *compiler, const Ast *name);

/* Starts the frame for the function of that name. */
Operand call_begin_named(Compiler *compiler, const Ast *name);

/* fallback.c */

/* Whether a call by an AST_NAME is worth compiling twice: for the built-in, and for the namespace's own function. */
bool call_falls_back_to_builtin(Compiler *compiler, const Ast *call);

/* arguments.c */

/* What the compiler knows about the function that a frame is for: one or neither of these. */
typedef struct Callee {
    const Function *builtin;
    const Ast *declaration;
    Operand name; /* of either, if the frame is only reserved; else absent */
} Callee;

/* Whether the arguments go straight into the frame: none is unpacked or named, and it is not `(...)`. */
bool arguments_are_plain(const Ast *arguments);

/* Returns the arguments without their names, if each stands at its position in the built-in's signature anyway.
 * Otherwise it returns them as they are. */
const Ast *arguments_by_position(Compiler *compiler, const Function *builtin, const Ast *arguments);

/* Evaluates the arguments for `frame`, which is the newest live entry, and calls it. */
Operand compile_arguments_and_call(Compiler *compiler, Operand frame, Callee callee, const Ast *arguments,
                                   uint32_t mode, uint32_t line);

/* Ends the life of the frame and its arguments, adds the call, and returns its result. */
Operand emit_call(Compiler *compiler, Opcode opcode, uint32_t mode, Operand frame, Operand b, Operand c);

/* intrinsics.c */

/* Compiles a call of a built-in that needs no frame, or returns false having done nothing. */
bool compile_intrinsic(Compiler *compiler, const Function *builtin, const Ast *call, uint32_t mode, Operand *result);

/* Whether such a call is an instruction even without the optimizer, because a script could tell. */
bool intrinsic_is_required(const Compiler *compiler, const Function *builtin, uint32_t argument_count);

/* The types that a call such as is_int($x) accepts, or 0 for any other expression. */
uint32_t intrinsic_type_test(Compiler *compiler, const Ast *node);

/* Whether it is a call such as defined('A') or function_exists('f'), of a name that no built-in has. */
bool intrinsic_declaration_test(Compiler *compiler, const Ast *node, Name *name);

/* closure.c */

Operand compile_closure(Compiler *compiler, const Ast *node);

/* Gives the body of a closure its captures, as locals and statics. */
void declare_captures(Compiler *compiler, const Ast *node);

/* function.c */

/* Returns a function with no signature yet, for compile_function() and for scripts and thunks. */
Function *function_new(Compiler *compiler, String *name, uint32_t flags, uint32_t line);
void compile_function_statement(Compiler *compiler, const Ast *node, bool is_top_level);
uint32_t unit_add_function(Compiler *compiler, UnitFunction function);

/* statement.c */

void compile_statement(Compiler *compiler, const Ast *node);
void compile_class_statement(Compiler *compiler, const Ast *node, bool is_top_level);

/* script.c */

/* Compiles the compiler's tree as the unit's main function. */
const Function *compile_script(Compiler *compiler);
void compile_declare(Compiler *compiler, const Ast *node);
void compile_constants(Compiler *compiler, const Ast *node);

/* loop.c */

void compile_while(Compiler *compiler, const Ast *node);
void compile_do_while(Compiler *compiler, const Ast *node);
void compile_for(Compiler *compiler, const Ast *node);
void compile_foreach(Compiler *compiler, const Ast *node);

/* selection.c */

void compile_switch(Compiler *compiler, const Ast *node);
Operand compile_match(Compiler *compiler, const Ast *node);

/* jump.c: leaving statements early, and `try` */

Region *region_enter(Compiler *compiler, RegionKind kind);
void region_leave(Compiler *compiler);

/* Ends what is live down to `live`, running `finally` blocks. Returns `kept`, which may have moved. */
Operand emit_exit(Compiler *compiler, uint32_t live, Operand kept);

void compile_break(Compiler *compiler, const Ast *node);
void compile_goto(Compiler *compiler, const Ast *node);
void compile_label(Compiler *compiler, const Ast *node);
void resolve_gotos(Compiler *compiler);
void compile_try(Compiler *compiler, const Ast *node);

/* result.c: `return` and `yield` */

void compile_return(Compiler *compiler, const Ast *value, uint32_t line);
void compile_final_return(Compiler *compiler);
Operand compile_yield(Compiler *compiler, const Ast *node);
void check_generator_type(Compiler *compiler, uint32_t line);

/* initializer.c */

/* Fails unless the expression is a constant one. */
void check_constant_expression(Compiler *compiler, const Ast *node, bool allows_new);
