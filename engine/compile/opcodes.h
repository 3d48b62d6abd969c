/* opcodes.h: the VM's instructions, each listed once.
 *
 * The compiler learns from a row which temporaries an instruction consumes, the VM derives the code that loads and
 * releases its operands, and the disassembler prints it. */
#pragma once
#include "compile/unit.h"

typedef enum Role {
    ROLE_NO,    /* unused */
    ROLE_OUT,   /* a temporary that receives the result; it may be one that the instruction consumes */
    ROLE_SET,   /* the same, or a local that the result is assigned to */
    ROLE_IN,    /* a constant, a local or `$this`, which is read, or a temporary, which is consumed. May be absent */
    ROLE_QUIET, /* the same, but an undefined local is null with no warning */
    ROLE_RAW,   /* the same as IN, but a reference in a temporary stays one */
    ROLE_PEEK,  /* the same as IN, but a temporary is not consumed */
    ROLE_PLACE, /* what is written to: a local, `$this`, or a temporary, which is consumed: see vm/place.h */
    ROLE_CLASS, /* a Name, a ClassRelation, or a temporary with a class's address, which is consumed */
    ROLE_REG,   /* a register that the instruction deals with by itself */
    ROLE_NAME,
    ROLE_DATA, /* a literal that is not a PHP operand */
    ROLE_JUMP,
    ROLE_NUMBER,
} Role;

/* clang-format off */
#define OPCODES(X) \
    X(LOAD,                   SET,    IN,     NO,     "a = b") \
    X(LOAD_QUIET,             OUT,    QUIET,  NO,     "a = b, or null") \
    X(COPY,                   OUT,    REG,    NO,     "a = b, which stays") \
    X(MOVE,                   OUT,    RAW,    NO,     "a = b, even a reference") \
    X(FREE,                   NO,     RAW,    NO,     "release b") \
    X(THIS,                   OUT,    NO,     NO,     "a = $this; mode: an Intent") \
    X(REQUIRE_THIS,           NO,     NO,     NO,     "throw unless there is a $this, which operands may then name") \
    X(CONSTANT,               SET,    NAME,   NO,     "a = the constant b") \
    X(CLASS_CONSTANT,         SET,    CLASS,  IN,     "a = b::c") \
    X(MAGIC,                  SET,    NO,     NO,     "a = __FILE__ or its kin; mode: an AstMagic") \
    X(FIND_CLASS,             OUT,    IN,     NO,     "a = the class that b names or is of; mode: whether it may be missing") \
    X(CLASS_NAME,             SET,    NUMBER, NO,     "a = b::class, for a ClassRelation") \
    X(OBJECT_CLASS_NAME,      SET,    IN,     NO,     "a = $b::class") \
    \
    X(ADD,                    SET,    IN,     IN,     "a = b + c") \
    X(SUBTRACT,               SET,    IN,     IN,     "a = b - c") \
    X(MULTIPLY,               SET,    IN,     IN,     "a = b * c") \
    X(DIVIDE,                 SET,    IN,     IN,     "a = b / c") \
    X(MODULO,                 SET,    IN,     IN,     "a = b % c") \
    X(POWER,                  SET,    IN,     IN,     "a = b ** c") \
    X(CONCAT,                 SET,    IN,     IN,     "a = b . c") \
    X(SHIFT_LEFT,             SET,    IN,     IN,     "a = b << c") \
    X(SHIFT_RIGHT,            SET,    IN,     IN,     "a = b >> c") \
    X(BIT_AND,                SET,    IN,     IN,     "a = b & c") \
    X(BIT_OR,                 SET,    IN,     IN,     "a = b | c") \
    X(BIT_XOR,                SET,    IN,     IN,     "a = b ^ c") \
    X(BIT_NOT,                SET,    IN,     NO,     "a = ~b") \
    X(COMPARE,                SET,    IN,     IN,     "a = b <=> c") \
    X(CAST,                   SET,    IN,     NO,     "a = (type) b; mode: a ValueType") \
    X(PIECE,                  OUT,    IN,     NO,     "a = b as a string or an int") \
    X(JOIN,                   SET,    REG,    DATA,   "a = the texts c with the temporaries from b on between them; mode: MODE_UNCONVERTED") \
    X(CONTAINS,               SET,    IN,     DATA,   "a = in_array(b, c's keys); mode: the type of all those, or 0 if strict") \
    X(INTRINSIC,              SET,    IN,     IN,     "a = function(b, c); mode: an Intrinsic") \
    X(INTRINSIC_OF_THREE,     IN,     IN,     IN,     "function(a, b, c), for the RECEIVE that follows; the same") \
    X(RECEIVE,                SET,    NO,     NO,     "nothing: a is a fourth operand of the INTRINSIC_OF_THREE before it") \
    \
    X(JUMP,                   JUMP,   NO,     NO,     "goto a") \
    X(JUMP_IF,                JUMP,   IN,     NO,     "if (b) goto a; mode, here and below: the outcome that jumps") \
    X(JUMP_IF_FILLED,         JUMP,   QUIET,  NO,     "if (!empty(b)) goto a") \
    X(JUMP_IF_LESS,           JUMP,   IN,     IN,     "if (b < c) goto a") \
    X(JUMP_IF_AT_MOST,        JUMP,   IN,     IN,     "if (b <= c) goto a") \
    X(JUMP_IF_EQUAL,          JUMP,   IN,     IN,     "if (b == c) goto a") \
    X(JUMP_IF_IDENTICAL,      JUMP,   IN,     IN,     "if (b === c) goto a") \
    X(JUMP_IF_INSTANCE,       JUMP,   IN,     CLASS,  "if (b instanceof c) goto a") \
    X(JUMP_IF_ELEMENT,        JUMP,   QUIET,  IN,     "if (isset(b[c])) goto a; mode: also a Presence") \
    X(JUMP_IF_PROPERTY,       JUMP,   QUIET,  IN,     "if (isset(b->c)) goto a; mode: also a Presence") \
    X(JUMP_IF_TYPE,           JUMP,   IN,     NUMBER, "if (b's type is in the mask c) goto a") \
    X(JUMP_IF_HOLDS,          JUMP,   REG,    NUMBER, "the same with no warning, and b stays") \
    X(JUMP_UNLESS_ASSERTING,  JUMP,   NO,     NO,     "if (zend.assertions != 1) goto a") \
    X(JUMP_IF_DECLARED,       JUMP,   NAME,   NO,     "if (the function or constant b, which is not built in, exists) goto a") \
    X(SWITCH,                 JUMP,   REG,    DATA,   "goto c[b], or a; go on if b's type is not in the mask `mode`") \
    X(RECALL_CASE,            NO,     REG,    NO,     "go where a LEARN_CASE has found that b leads, if one has") \
    X(LEARN_CASE,             JUMP,   REG,    JUMP,   "goto a, and tell the RECALL_CASE at c; mode: whether no case matched") \
    X(MATCH_FAILS,            NO,     QUIET,  NO,     "throw UnhandledMatchError for b") \
    \
    X(NEW_ARRAY,              OUT,    NUMBER, NO,     "a = [], with room for b") \
    X(BUILD_LIST,             SET,    REG,    NUMBER, "a = [the c temporaries from b on]") \
    X(BUILD_ARRAY,            SET,    REG,    DATA,   "a = c's keys with the temporaries from b on") \
    X(LOCATED_ARRAY,          SET,    DATA,   DATA,   "a = b, with __DIR__ where c's LocatedMarks say") \
    X(ADD_ELEMENT,            REG,    IN,     RAW,    "a[b] = c, in a literal") \
    X(ADD_ELEMENTS,           REG,    IN,     NO,     "a = [...a, ...b]") \
    \
    X(ELEMENT,                SET,    IN,     IN,     "a = b[c]") \
    X(ELEMENT_QUIET,          OUT,    QUIET,  IN,     "a = b[c], or null") \
    X(LIST_ELEMENT,           SET,    PEEK,   IN,     "[c => a] = b") \
    X(PROPERTY,               SET,    IN,     IN,     "a = b->c") \
    X(PROPERTY_QUIET,         OUT,    QUIET,  IN,     "a = b->c, or null") \
    X(STATIC_PROPERTY,        SET,    CLASS,  IN,     "a = b::$c; mode: an Intent") \
    X(VARIABLE,               SET,    IN,     NO,     "a = $$b; mode: an Intent and MODE_GLOBAL") \
    X(GLOBALS,                SET,    NO,     NO,     "a = $GLOBALS") \
    \
    X(REFERENCE,              OUT,    PLACE,  NO,     "a = &b") \
    X(PLACE_ELEMENT,          OUT,    PLACE,  IN,     "a = the place of b[c]; mode: an Intent and a MODE_FOR_") \
    X(PLACE_PROPERTY,         OUT,    PLACE,  IN,     "a = the place of b->c; the same") \
    X(PLACE_STATIC,           OUT,    CLASS,  IN,     "a = the place of b::$c; the same") \
    X(PLACE_VARIABLE,         OUT,    IN,     NO,     "a = the place of $$b; mode: an Intent and MODE_GLOBAL") \
    \
    X(ASSIGN,                 PLACE,  NO,     RAW,    "a = c; mode, here and below: MODE_BINDS, MODE_RESULT") \
    X(ASSIGN_ELEMENT,         PLACE,  IN,     RAW,    "a[b] = c") \
    X(ASSIGN_PROPERTY,        PLACE,  IN,     RAW,    "a->b = c") \
    X(ASSIGN_STATIC,          CLASS,  IN,     RAW,    "a::$b = c") \
    X(ASSIGN_AND_COPY,        OUT,    REG,    IN,     "a = (the local b = c)") \
    X(UPDATE,                 PLACE,  NO,     IN,     "a op= c; mode, here and below: an Arithmetic, MODE_POSTFIX, MODE_RESULT") \
    X(UPDATE_ELEMENT,         PLACE,  IN,     IN,     "a[b] op= c") \
    X(UPDATE_PROPERTY,        PLACE,  IN,     IN,     "a->b op= c") \
    X(UPDATE_STATIC,          CLASS,  IN,     IN,     "a::$b op= c") \
    X(INCREMENT_AND_COPY,     OUT,    PLACE,  NO,     "a = ++b or its kin, for a local; mode: as above") \
    X(RESULT,                 OUT,    NO,     NO,     "nothing: a is a fourth operand of the write before it") \
    X(UNSET,                  PLACE,  NO,     NO,     "unset(a)") \
    X(UNSET_ELEMENT,          PLACE,  IN,     NO,     "unset(a[b])") \
    X(UNSET_PROPERTY,         PLACE,  IN,     NO,     "unset(a->b)") \
    X(UNSET_STATIC,           CLASS,  IN,     NO,     "unset(a::$b)") \
    X(BIND_GLOBAL,            REG,    IN,     NO,     "global $a, whose name is b") \
    X(BIND_STATIC,            JUMP,   REG,    NUMBER, "if (static c is initialized) { b = &it; goto a }") \
    X(INITIALIZE_STATIC,      REG,    IN,     NUMBER, "static c = b; a = &it") \
    \
    X(ITERATOR_OPEN,          REG,    RAW,    NO,     "a = an iterator over b; mode: MODE_BINDS") \
    X(ITERATE,                JUMP,   REG,    SET,    "if (b has more) { c = its next value; goto a }; mode: whether to read the key") \
    X(ITERATOR_KEY,           SET,    REG,    NO,     "a = b's key") \
    X(ITERATOR_CLOSE,         REG,    NO,     NO,     "end a") \
    \
    X(PREPARE_FUNCTION,       REG,    NAME,   NO,     "start the frame a for the function b") \
    X(PREPARE_METHOD,         REG,    IN,     IN,     "start the frame a for b->c; mode: MODE_BORROWS") \
    X(PREPARE_STATIC,         REG,    CLASS,  IN,     "start the frame a for b::c") \
    X(PREPARE_VALUE,          REG,    IN,     NO,     "start the frame a for the callable b; mode: a Forwarder") \
    X(PREPARE_PARENT_HOOK,    REG,    IN,     NO,     "start the frame a for parent::$b::get, or with mode 1 set") \
    X(NEW,                    REG,    CLASS,  JUMP,   "a = new b, and start the frame after it; goto c if it needs no call") \
    X(SEND_LOCAL,             OUT,    REG,    REG,    "a = b or &b, as the frame c wants it") \
    X(SEND_REFERENCE,         OUT,    RAW,    REG,    "a = b, a reference that stays one if the frame c can take it: PHP 5's f(&$b)") \
    X(JUMP_IF_BY_REFERENCE,   JUMP,   REG,    IN,     "if (the frame b takes its argument c by reference) goto a") \
    X(ADD_ARGUMENT,           REG,    IN,     RAW,    "a[b] = c, for CALL_WITH; mode: an ArgumentSource") \
    X(ADD_ARGUMENTS,          REG,    RAW,    NO,     "a = [...a, ...b], for CALL_WITH; mode: MODE_LAST_ARGUMENT") \
    X(CALL,                   REG,    NUMBER, NUMBER, "a = call the frame a with c arguments; b: their sources; mode: a CallMode") \
    X(CALL_FUNCTION,          REG,    NAME,   NUMBER, "the same for the function b, which this unit declares") \
    X(CALL_BUILTIN,           REG,    DATA,   NUMBER, "the same for the built-in b") \
    X(CALL_WITH,              REG,    IN,     NO,     "the same for the frame a with the array of arguments b") \
    X(CALLABLE,               REG,    NO,     NO,     "a = a closure for the frame a; mode: a CallMode") \
    X(CLOSURE,                OUT,    NUMBER, NO,     "a = a closure of the unit's function b") \
    X(CAPTURE,                REG,    REG,    NUMBER, "the closure a's capture c = b; mode: a CaptureKind") \
    X(CLONE,                  SET,    IN,     NO,     "a = clone b") \
    X(INCLUDE,                OUT,    IN,     NO,     "a = include b; mode: an AstInclude") \
    \
    X(CHECK_ARGUMENT,         REG,    NUMBER, NO,     "check the parameter a, whose type has the mask b") \
    X(CHECK_VARIADIC,         REG,    NO,     NO,     "check the elements of the parameter a") \
    X(DEFAULT_ARGUMENT,       REG,    IN,     NO,     "if (a was left out) a = b") \
    X(RECEIVE_CAPTURES,       REG,    NUMBER, NO,     "the b locals from a on = the closure's captures") \
    X(CHECK_RESULT,           OUT,    RAW,    NO,     "a = b, checked against the return type") \
    X(RETURN,                 NUMBER, IN,     NUMBER, "return b, checked unless its type is in the mask c; no local from the register a on is set; mode: a ReturnMode") \
    X(RETURN_REFERENCE,       NO,     RAW,    NO,     "return &b") \
    X(ENSURE_REFERENCE,       OUT,    RAW,    DATA,   "a = &b, with the notice c unless b is a reference") \
    \
    X(GENERATOR_START,        NO,     NO,     NO,     "return a generator that goes on from here") \
    X(YIELD,                  OUT,    RAW,    IN,     "a = yield c => b") \
    X(YIELD_FROM,             OUT,    IN,     NO,     "a = yield from b") \
    X(GENERATOR_RETURN,       NO,     IN,     NO,     "finish the generator with b") \
    \
    X(THROW,                  NO,     IN,     NO,     "throw b") \
    X(FAIL,                   NO,     DATA,   NO,     "throw new Error(b)") \
    X(TRY_FINALLY,            REG,    NO,     NO,     "clear the LIVE_RESUME a") \
    X(CALL_FINALLY,           JUMP,   REG,    RAW,    "keep c in the LIVE_RESUME b; run the finally block at a") \
    X(END_FINALLY,            REG,    NO,     NO,     "go on as the LIVE_RESUME a says") \
    X(BEGIN_SILENCE,          REG,    NO,     NO,     "a = error_reporting, which is lowered") \
    X(END_SILENCE,            REG,    NO,     NO,     "error_reporting = a") \
    \
    X(ECHO,                   NO,     IN,     NO,     "echo b") \
    X(DECLARE_FUNCTION,       NO,     NUMBER, NO,     "declare the unit's function b") \
    X(DECLARE_CLASS,          OUT,    NUMBER, NO,     "a = the unit's class b, declared") \
    X(DECLARE_CONSTANT,       NAME,   IN,     NUMBER, "const a = b, with the unit's attributes c - 1") \
    X(CHECK_TIME,             NO,     NO,     NO,     "heed the time limit, amid a long run of code") \
    X(TICK,                   NO,     NUMBER, NO,     "count a statement under declare(ticks=b)")
/* clang-format on */

typedef enum Opcode {
#define X(name, a, b, c, formula) OP_##name,
    OPCODES(X)
#undef X
    OPCODE_COUNT
} Opcode;

typedef struct OpcodeRoles {
    Role a, b, c;
} OpcodeRoles;

ALWAYS_INLINE OpcodeRoles opcode_roles(Opcode opcode)
{
    static const OpcodeRoles roles[] = {
#define X(name, a, b, c, formula) {ROLE_##a, ROLE_##b, ROLE_##c},
        OPCODES(X)
#undef X
    };
    return roles[opcode];
}

/* Whether the instruction after it can be the next to run. */
static inline bool opcode_may_go_on(Opcode opcode)
{
    return opcode != OP_JUMP && opcode != OP_RETURN && opcode != OP_RETURN_REFERENCE && opcode != OP_GENERATOR_RETURN &&
           opcode != OP_THROW && opcode != OP_LEARN_CASE;
}

/* Parts of an instruction's mode. */
enum {
    MODE_VALUE_MASK = 0x0f,    /* an Intent or an Arithmetic */
    MODE_GLOBAL = 0x10,        /* the variable is a global one */
    MODE_FOR_ELEMENT = 0x20,   /* the place is fetched for an element inside it */
    MODE_FOR_PROPERTY = 0x40,  /* the place is fetched for a property inside it */
    MODE_BINDS = 0x20,         /* by reference */
    MODE_POSTFIX = 0x40,       /* the result is the old value */
    MODE_RESULT = 0x80,        /* the result goes to the RESULT that follows */
    MODE_UNCONVERTED = 1,      /* no PIECE has converted what JOIN joins */
    MODE_FIRST_IS_INTEGER = 2, /* and that piece is to be an int; the higher bits are for the next ones */
    MODE_PRESENCE_SHIFT = 1,   /* above the outcome that jumps */
    MODE_BORROWS = 1,          /* the local keeps the object alive until the call is over, unless it is a reference */
    MODE_LAST_ARGUMENT = 1,
    MODE_THIS_IS_VARIABLE = 0x10, /* PHP 5: where there is no `$this`, it is only an undefined variable */
    MODE_GLOBALS_BOUND = 1,       /* PHP 5: `$GLOBALS` as a reference to an array of references */
};

typedef enum CallMode {
    CALL_DISCARDS = 1,        /* nothing uses the result, which #[NoDiscard] minds */
    CALL_KEEPS_REFERENCE = 2, /* a function that returns by reference gives a reference */
    CALL_IS_ARGUMENT = 4,     /* the same, if the call that the result is passed to takes it by reference */
    CALL_FORWARDED = 8,       /* by call_user_func(), which only warns of a value in place of a reference */
    CALL_FROM_GENERATOR = 16, /* the caller's registers are on the heap, so the frame must move */
    CALL_PLAIN_SHIFT = 5,     /* from here: 1 more than CALL_BUILTIN's arguments, if function_takes_plainly() them */
    CALL_RECURSES = 32,       /* CALL_FUNCTION's callee is the function that it lies in */
    CALL_IN_CONSTANT = 32,    /* CALLABLE lies in a constant expression */
} CallMode;

typedef enum ReturnMode {
    RETURN_FEW_LOCALS = 3, /* a mask: 1 more than the locals that may be set, or 0 if they are too many for it */
    RETURN_ACCEPTED = 4,   /* the result is a constant that needs no check */
} ReturnMode;

/* The built-ins that the compiler turns into a call of their first argument. */
typedef enum Forwarder {
    FORWARDER_NONE,
    FORWARDER_FUNC,
    FORWARDER_FUNC_ARRAY,
} Forwarder;

/* What an argument was written as, which decides what happens if it is wanted by reference. CALL's operand b has a
 * bit for each argument that is not a variable, and ARGUMENT_SOURCE_BITS higher one for each that is a call. */
typedef enum ArgumentSource {
    ARGUMENT_VARIABLE,
    ARGUMENT_EXPRESSION,
    ARGUMENT_CALL,
} ArgumentSource;
#define ARGUMENT_SOURCE_BITS 15

typedef enum CaptureKind {
    CAPTURE_VALUE,
    CAPTURE_REFERENCE,
    CAPTURE_IMPLICIT,
} CaptureKind;

/* Built-ins with a handler for their usual arguments, and the fewest and the most arguments that it takes. From
 * FIRST_INTRINSIC_OF_PHP8 on, the handlers do not suit PHP 5. */
/* clang-format off */
#define INTRINSICS(X) \
    X(strlen, 1, 1) X(count, 1, 1) X(ord, 1, 1) X(chr, 1, 1) X(abs, 1, 1) X(sqrt, 1, 1) X(min, 2, 2) X(max, 2, 2) \
    X(intdiv, 2, 2) X(array_key_exists, 2, 2) X(get_class, 1, 1) X(sizeof, 1, 1) \
    X(substr, 2, 3) X(strpos, 2, 3) X(str_contains, 2, 2) X(str_starts_with, 2, 2) X(str_ends_with, 2, 2) \
    X(trim, 1, 1) X(ltrim, 1, 1) X(rtrim, 1, 1) X(strtolower, 1, 1) X(strtoupper, 1, 1) X(is_numeric, 1, 1) \
    X(in_array, 2, 3) X(current, 1, 1) X(property_exists, 2, 2) X(class_exists, 1, 2) X(is_resource, 1, 1) \
    X(spl_object_id, 1, 1) X(func_num_args, 0, 0) X(func_get_args, 0, 0) X(get_called_class, 0, 0)
/* clang-format on */

typedef enum Intrinsic {
#define X(name, fewest, most) INTRINSIC_##name,
    INTRINSICS(X)
#undef X
} Intrinsic;
#define FIRST_INTRINSIC_OF_PHP8 INTRINSIC_substr

/* PHP has instructions for these too, so a backtrace shows no call of them. */
static inline bool intrinsic_hides_call(Intrinsic intrinsic)
{
    return intrinsic == INTRINSIC_strlen || intrinsic == INTRINSIC_count || intrinsic == INTRINSIC_array_key_exists ||
           intrinsic == INTRINSIC_get_class || intrinsic == INTRINSIC_sizeof;
}

/* JOIN's texts are one string, so that they share lines of memory: a byte with the count of temporaries, and then each
 * text after its length. */
typedef uint32_t JoinLength;

static inline uint32_t join_piece_count(const String *texts)
{
    return (uint8_t)texts->bytes[0];
}

/* Returns the text whose length is at `*at`, and moves that past it. */
static inline const char *join_next_text(const char **at, JoinLength *length)
{
    memcpy(length, *at, sizeof *length);
    *at += sizeof *length + *length;
    return *at - *length;
}

#define JOIN_MOST_INTEGERS 7 /* the pieces that a mode has bits for */

ALWAYS_INLINE bool join_wants_integer(uint32_t mode, uint32_t piece)
{
    return piece < JOIN_MOST_INTEGERS && mode & MODE_FIRST_IS_INTEGER << piece;
}

#define REGISTER_SIZE ((int32_t)sizeof(Value))
#define FRAME_HEADER_SIZE ((int32_t)offsetof(Frame, registers))
#define FRAME_HEADER_REGISTERS (FRAME_HEADER_SIZE / REGISTER_SIZE)
#define ITERATOR_REGISTERS 4 /* an Iterator and its key */
#define RESUME_REGISTERS 2

/* Operands that are neither constants nor registers. */
#define ABSENT_OPERAND 0
#define THIS_OPERAND ((int32_t)offsetof(Frame, this))

/* An OPERAND_OWN_SLOT is `$this` too. It also tells where the instruction's property lies, and what it accepts. */
enum {
    OWN_SLOT = 1,              /* no register's offset is odd */
    OWN_SLOT_BEHIND_HOOKS = 2, /* the code is one of that property's hooks, so no hook comes between */
    OWN_SLOT_OFFSET_MASK = 0xfff0,
    OWN_SLOT_TYPES_SHIFT = 16,
    OWN_SLOT_READONLY = 1 << 30,
};

ALWAYS_INLINE bool operand_is_this(int32_t operand)
{
    return operand == THIS_OPERAND || operand & OWN_SLOT;
}

static inline uint32_t live_register_count(LiveKind kind)
{
    switch (kind) {
    case LIVE_CALL:
    case LIVE_RESERVED:
        return FRAME_HEADER_REGISTERS;
    case LIVE_ITERATOR:
        return ITERATOR_REGISTERS;
    case LIVE_CATCH:
        return 0;
    case LIVE_FINALLY:
    case LIVE_RESUME:
        return RESUME_REGISTERS;
    default:
        return 1;
    }
}

/* What an operand is. The VM has handlers for particular combinations, so these are bits. */
typedef enum OperandKind {
    OPERAND_ABSENT = 1 << 0,
    OPERAND_CONSTANT = 1 << 1,
    OPERAND_LOCAL = 1 << 2,
    OPERAND_TEMPORARY = 1 << 3,
    OPERAND_THIS = 1 << 4,
    OPERAND_NAME = 1 << 5,
    OPERAND_NUMBER = 1 << 6,
    OPERAND_OWN_SLOT = 1 << 7,
    OPERAND_LABEL = 1 << 8, /* to the VM it is a number */
} OperandKind;

/* Pairs of instructions that one handler can do together. The second instruction stays as it is, so a jump may still
 * lead to it, and a handler may leave it undone. */
typedef enum Fusion {
    FUSED_NONE,
    FUSED_LOAD_LOCAL,    /* LOAD into a temporary, and of a local into the next */
    FUSED_LOAD_CONSTANT, /* the same with a constant */
    FUSED_LOOP_ON_LOCAL, /* `$i++`, and a jump if `$i` is less than a local */
    FUSED_LOOP_ON_CONSTANT,
    FUSED_KEY,     /* ITERATE, and the ITERATOR_KEY into a local that it jumps to */
    FUSED_BINDING, /* ITERATE by reference, and the ASSIGN that binds a local */
    FUSED_JUMP,    /* ITERATOR_OPEN, and the JUMP to its loop's test */
    FUSED_CALL,    /* PREPARE_METHOD, and a CALL with no arguments */
    FUSED_TWICE,   /* two instructions with the same opcode and kinds of operand */
} Fusion;
#define FUSION_SHIFT 8

typedef struct InstructionShape {
    Opcode opcode;
    uint32_t mode;
    Fusion fusion;
    OperandKind a, b, c;
} InstructionShape;

/* The compiler's one question to the VM: what goes in an instruction's `handler`. Without `specializes`, it is the
 * opcode's general handler. */
int32_t handler_for_shape(const InstructionShape *shape, bool specializes);
