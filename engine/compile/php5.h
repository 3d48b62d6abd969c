/* php5.h: what the compiler does differently for the php5 dialect, where that takes more than a line. */
#pragma once
#include "compile/body.h"

static inline bool compiles_php5(const Compiler *compiler)
{
    return compiler->options.dialect == DIALECT_PHP5;
}

/* Whether the method is the constructor of `compiler->class` by having its name. */
bool php5_is_named_constructor(const Compiler *compiler, const Ast *members, const Ast *method);

/* Returns the method, or after a warning a copy of it, if it is a magic one that is wrongly static or not. */
const Ast *php5_correct_magic_method(Compiler *compiler, const Ast *method);

/* Returns the names of the locals that receive the function's arguments. A parameter is received under a hidden name,
 * which starts with a NUL, if its own is repeated or a superglobal's, or if func_get_args() is to see what was passed.
 */
String **php5_receiving_names(Compiler *compiler, const Ast *function);

/* Copies the parameters that were received under hidden names to their variables. */
void php5_copy_parameters(Compiler *compiler, const Ast *function, String *const *receiving_names);

/* Returns the initial value, which may be NULL, of the last `static` in the body that names the same variable. */
const Ast *php5_static_initial(Compiler *compiler, const Ast *declaration);

bool php5_has_reference_argument(const Ast *arguments);

/* `list()`: all of its targets are evaluated from the left and before the source, and then assigned from the right. */
typedef struct ListTarget {
    Access access;
    uint32_t *path; /* its position in each list, from the outermost */
    uint32_t depth;
} ListTarget;

typedef struct ListTargets {
    ListTarget *items;
    uint32_t count;
} ListTargets;

/* Whether it is a `list()` that PHP 5 had: without keys or references. */
bool php5_is_plain_list(Compiler *compiler, const Ast *list);
ListTargets php5_prepare_list(Compiler *compiler, const Ast *list);
void php5_assign_list(Compiler *compiler, ListTargets targets, Operand source); /* `source` stays */

/* From assignment.c, for those. */
Access prepare_target(Compiler *compiler, const Ast *target, Intent intent);
Operand emit_assignment(Compiler *compiler, const Access *access, Operand value, bool is_used);
