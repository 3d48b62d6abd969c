/* variables.h: variables by name, for the globals, `$$name`, extract(), compact() and included files.
 *
 * Locals are registers. A table by name is made only when one of these needs it. It maps each name to an address that
 * stays valid as long as the table does: a register of the frame that is attached, or else a cell of its own. A
 * variable that is not set is undefined there. */
#pragma once
#include "value/function.h"

#define RECENT_GLOBAL_COUNT 256

/* Where the global that a literal names was last found. It is forgotten when the variable moves. */
typedef struct RecentGlobal {
    const String *name;
    Value *place;
} RecentGlobal;

typedef struct Variables {
    Array *places; /* a hash of addresses, which nothing shares */
    struct Cell *cells;
    RecentGlobal recent[]; /* the globals alone have these: RECENT_GLOBAL_COUNT, by the hash of the name */
} Variables;

ALWAYS_INLINE RecentGlobal *recent_global(Variables *globals, uint32_t hash)
{
    return &globals->recent[hash % RECENT_GLOBAL_COUNT];
}

Variables *variables_global(Vm *vm);

/* The table of a frame of PHP code that the compiler saw might need one. For any other frame it throws Error. */
Variables *variables_of_frame(Vm *vm, Frame *frame);

/* Returns the variable, which may be a reference, or NULL if it is not set. */
Value *variables_find(Variables *variables, const String *name);

/* Returns the variable's place, which is undefined if it is not set. */
Value *variables_place(Vm *vm, Variables *variables, const String *name);

/* Makes room for so many more. */
void variables_reserve(Vm *vm, Variables *variables, uint32_t count);

/* Returns an owned array of those that are set, as get_defined_vars() does. */
Array *variables_to_array(Vm *vm, Variables *variables);

/* Moves a script's variables into its frame's registers, and back out to where they were. NULL stands for its caller's
 * table, which a script that names no variable, as most files of classes, leaves unmade: it gets no
 * FRAME_HAS_VARIABLES. */
void variables_attach(Vm *vm, Variables *variables, Frame *frame);
void variables_detach(Vm *vm, Frame *frame);

/* Ends a function's table. Its registers are left to the frame. */
void variables_free(Vm *vm, Frame *frame);

/* The first step of shutting down: unsets, newest first, the globals that alone hold an object. */
void variables_release_global_objects(Vm *vm);

/* Builds that superglobal among the globals unless this request already has; a NULL name builds them all.
 * request/ provides it. */
void superglobal_prepare(Vm *vm, const String *name);
