/* unit.h: what the compiler makes of one file. A Unit is immutable and holds no path, so that every site with the
 * same source can run it in place from the opcode cache. All its strings and arrays are immutable. */
#pragma once
#include "value/upcalls.h"

/* An operand that is negative is a constant's distance in bytes from the instruction. Otherwise it is a register's
 * offset in the frame, a jump's distance or a plain number, as its opcode says: see opcodes.h. */
typedef struct Instruction {
    int32_t handler; /* the distance from the VM's first handler: the same in every process of one server */
    int32_t a, b, c;
} Instruction;

/* What only slow paths need to know about an instruction. */
typedef struct InstructionNote {
    uint64_t opcode : 8;
    uint64_t mode : 8;  /* a small argument, whose meaning is the opcode's */
    uint64_t live : 24; /* the innermost Live entry that outlasts it, or 0 */
    uint64_t line : 24;
} InstructionNote;

typedef enum LiveKind {
    LIVE_VALUE,    /* a temporary to release */
    LIVE_CALL,     /* the header of a frame whose call has not begun; its arguments follow as values */
    LIVE_RESERVED, /* such a header that is not filled in yet */
    LIVE_ITERATOR,
    LIVE_SILENCE, /* the error_reporting that `@` saved */
    LIVE_CATCH,   /* a `try` block, whose catches start at `target` and find the exception in the register */
    LIVE_FINALLY, /* a `try` or `catch` block whose `finally` starts at `target`; the register is its LIVE_RESUME's */
    LIVE_RESUME,  /* what happens after a `finally` block: null, where to go on, or an exception; then a result */
} LiveKind;

/* What is under way at an instruction, as a list from the innermost out. Unwinding walks it. */
typedef struct Live {
    LiveKind kind;
    uint32_t offset; /* of its register */
    uint32_t target; /* an instruction's index */
    uint32_t outer;  /* 0 ends the list */
} Live;

/* One block holds the names, then the literals, then the instructions, which reach both by distance.
 * A TYPE_POINTER literal is a built-in's address. A string that is no index has its hash in the literal's spare bytes,
 * which are otherwise 0. */
typedef struct Bytecode {
    const Name *names;
    const Value *literals;
    const Instruction *instructions;
    const InstructionNote *notes; /* one an instruction */
    const Live *lives;
    uint32_t name_count, literal_count, instruction_count, live_count;
    uint32_t variables_offset; /* of the local that holds the table of variables by name, or 0: see vm/variables.h */
} Bytecode;

/* A unit has no path, so an array of constants and `__DIR__ . "text"` is a constant with a byte for each element. */
typedef enum LocatedMark {
    LOCATED_NOT,
    LOCATED_TEXT,  /* the folder goes ahead of it */
    LOCATED_ARRAY, /* the marks of its own elements follow */
} LocatedMark;

/* A function that is not a method. */
typedef struct UnitFunction {
    Name name; /* none for a closure */
    const Function *function;
    bool is_top_level; /* declared as soon as the unit is loaded */
} UnitFunction;

typedef struct Diagnostic {
    ErrorLevel level;
    uint32_t line;
    String *message;
} Diagnostic;

struct Unit {
    const Function *main;
    const UnitFunction *functions;
    const Class *const *classes;           /* declarations, in the order of the source */
    const Attributes *constant_attributes; /* of `const` statements that have any */
    const Diagnostic *diagnostics;         /* raised each time that it is loaded */
    uint32_t function_count, class_count, constant_attribute_count, diagnostic_count;
    uint32_t state_symbol; /* anonymous; its slot holds the path */
    bool is_shared;        /* it lies in the cache */
    int64_t halt_offset;   /* of __halt_compiler(), or -1 */
};
