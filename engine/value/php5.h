/* php5.h: what the php5 dialect asks of the engine. Only slow paths test for it; docs/php5.md has the design.
 *
 * Compiled php5 code may assume nothing about its parameters or `$this`: an argument may be missing, a reference
 * (`f(&$x)`), or of the wrong type after an error handler let it pass, and `$this` may be absent or of any class. */
#pragma once
#include "value/symbols.h"
#include "value/upcalls.h"

#define PHP5_VERSION "5.6.40"
#define PHP5_E_ALL (E_ALL | E_STRICT)

ALWAYS_INLINE bool vm_is_php5(const Vm *vm)
{
    return UNLIKELY(vm->dialect == DIALECT_PHP5);
}

/* Whether the name stands for a built-in that came after PHP 5.2, and so gives way to a declaration (cache/symbols.c).
 */
bool name_yields(Vm *vm, const Name *name);
