/* callees.h: what the PHP/FI front end calls, and lib/fi/ defines: the dialect's built-in functions, and the operations
 * that stand for its operators, variables and statements. None of them has a name that PHP code could reach.
 *
 * Each is called with its SITE first: twice the offset in the source where the scanner stood, plus 1 under `@`. The
 * other arguments follow its signature, which has a letter for each:
 *
 *   s i d   the text, the integer view or the double view
 *   v       a value with its tag
 *   a       anything: a bare variable gives all its elements, and "no value" stays null
 *   n       the name of the variable that is written there
 *   k       after `n`, and no argument of its own: that variable's key, or the integer 0 if none is written
 *
 * Arguments after a `|` are optional. A leading `!` says that the function cannot take `@`. */
#pragma once
#include "value/function.h"

/* Returns an owned value, or null for no value. */
typedef Value FiBody(Vm *vm, const Value *args);

typedef struct FiCallee {
    Function function;
    const char *signature;
    FiBody *body;
} FiCallee;

/* The values are the first element of a number that has a spelling of its own: see lib/fi/values.h. */
typedef enum FiTag {
    FI_INTEGER,
    FI_DOUBLE,
    FI_STRING
} FiTag;

#define FI_OPERATIONS(X) \
    X(begin)          /* source, [[name, [parameter], closure]]: starts every unit */ \
    X(define)         /* first, end: control has passed these definitions. Gives true */ \
    X(call)           /* name, [argument] */ \
    X(complain)       /* message */ \
    X(text)           /* value: gives its text */ \
    X(binary)         /* AstOperator, left, right */ \
    X(unary)          /* AstOperator, operand */ \
    X(read)           /* name, key? */ \
    X(read_next)      /* name: `$a[]` */ \
    X(read_all)       /* name */ \
    X(assign)         /* name, value, key? */ \
    X(append)         /* name, value */ \
    X(update)         /* name, AstOperator, value, key? */ \
    X(step)           /* name, 1 or -1, key? */ \
    X(share_global)   /* name */ \
    X(share_static)   /* name: gives whether its initial value is due */ \
    X(test)           /* value: gives PHP's true or false, as do the next and the two labels */ \
    X(test_loop)      /* value */ \
    X(switch_begin)   /* subject */ \
    X(switch_case)    /* label: gives whether the arm runs */ \
    X(switch_default) /* the same */ \
    X(switch_break) \
    X(switch_end) \
    X(page_text)   /* text from outside the tags */ \
    X(echo)        /* value... */ \
    X(echo_format) /* format, value... */ \
    X(header)      /* line */ \
    X(include)     /* name */ \
    X(exit)

#define X(name) extern const FiCallee fi_operation_##name;
FI_OPERATIONS(X)
#undef X

/* Returns the built-in function of that lowercase name, or NULL. */
const FiCallee *fi_function_find(const char *name);

typedef struct FiBackEnd {
    const char *name;
    const char *prefix;  /* of its functions' names */
    const char *endings; /* of them, each between spaces; one may be empty */
    int failure;         /* what they return */
    bool is_reserved;    /* otherwise a script may define functions of these names */
} FiBackEnd;

/* Returns the back end that a function of that lowercase name needed, or NULL. */
const FiBackEnd *fi_back_end_find(const char *name);
