/* symbols.h: finding functions, classes and constants by number.
 *
 * `vm->symbols[number]` holds what the request has declared under a name: a `const Function *`, `const Class *` or
 * `const Constant *`. Anonymous numbers hold the request's state for a unit, a class or a function's statics.
 * For any number in code that the request has loaded, an empty slot means "not declared", with one exception:
 * a built-in's slot is filled on first use, and then stays for the life of the Vm.
 *
 * Names have no leading backslash. Those of functions and classes ignore ASCII case; those of constants ignore it in
 * their namespace part. cache/symbols.c implements this file. */
#pragma once
#include "value/array.h"

typedef enum SymbolKind {
    SYMBOL_FUNCTION,
    SYMBOL_CLASS,
    SYMBOL_CONSTANT,
} SymbolKind;

/* A name in compiled code. It is as large as a Value, and lies among an instruction's literals. */
typedef struct Name {
    String *text; /* resolved, in the case that it was written in; NULL for no name */
    uint32_t symbol;
    uint32_t fallback : 30; /* for an unqualified function or constant in a namespace: the global one's symbol */
    uint32_t kind : 2;      /* a SymbolKind */
} Name;

/* `text` is immutable. With `has_fallback`, its last segment is the fallback. */
Name name_new(Vm *vm, SymbolKind kind, String *text, bool has_fallback);

/* Whether a built-in has the name, whose slot may then be empty only because nothing has used it yet. */
ALWAYS_INLINE bool name_is_builtin(const Name *name)
{
    return name->symbol < SYMBOL_FIRST_SHARED;
}

void *name_find_slowly(Vm *vm, const Name *name);

/* Return what is declared under the name, or NULL. Neither autoloads. */
ALWAYS_INLINE void *name_find(Vm *vm, const Name *name)
{
    void *found = vm->symbols[name->symbol];
    return LIKELY(found) ? found : name_find_slowly(vm, name);
}

void *symbol_find(Vm *vm, SymbolKind kind, const char *bytes, size_t length);

/* The same for a name that a script gives as a string, which may start with a backslash. */
void *symbol_find_string(Vm *vm, SymbolKind kind, const String *name);

/* Returns the number of such a name for name_find(), or 0 if it has none yet. */
uint32_t symbol_of_string(Vm *vm, SymbolKind kind, const String *name);

/* Return false, changing nothing, if the name is taken. */
bool name_declare(Vm *vm, const Name *name, const void *thing);
bool symbol_declare(Vm *vm, SymbolKind kind, const String *text, const void *thing);

/* Changes what a declared name stands for; NULL withdraws it. */
void name_redeclare(Vm *vm, const Name *name, const void *thing);

/* Returns an owned table of all that is declared, built-ins first, keyed by the name with its case folded. */
Array *symbols_list(Vm *vm, SymbolKind kind);

/* Visits what the request has declared, in order, under the name as it was first written. That is cheaper, but a name
 * that was withdrawn and declared again comes twice. `visit` declares nothing. */
typedef void SymbolVisitor(Vm *vm, SymbolKind kind, const String *name, const void *thing, void *data);
void symbols_visit_declared(Vm *vm, SymbolKind kind, SymbolVisitor *visit, void *data);

/* Returns a number that stands for no name. The cache gives it another when it stores the thing that has it. */
uint32_t symbol_new_anonymous(Vm *vm);

/* Fills an anonymous number's slot until the request ends. */
void symbol_set_state(Vm *vm, uint32_t symbol, void *state);

/* Returns the built-in of that name unless it is disabled. It is the same in every process and request. */
const void *symbol_find_builtin(Vm *vm, SymbolKind kind, const char *bytes, size_t length);
