/* link.h: declaring classes, and finding them and their constants. */
#pragma once
#include "compile/unit.h"

/* Declares the unit's top-level classes that PHP would declare before running it. */
MUST_CHECK bool classes_declare_early(Vm *vm, const Unit *unit);

/* Runs a class's statement: links and declares it, unless classes_declare_early() did. An anonymous class is linked
 * once a request. NULL on failure. */
const Class *class_declare(Vm *vm, const Class *declaration);

/* Returns the class, or NULL without throwing (an autoloader may). `name` may start with a backslash. */
const Class *class_find(Vm *vm, const String *name, bool autoload);

/* Autoload, and throw `Class "Name" not found`. */
const Class *class_require(Vm *vm, const String *name);
const Class *class_require_name(Vm *vm, const Name *name);

/* What `self`, `parent` or `static` means in `frame`. Throws if it means nothing. */
const Class *class_require_relative(Vm *vm, ClassRelation relation, const Frame *frame);

/* Fetches `Class::NAME` as code in `scope`: visibility, deprecation, evaluation. NULL on failure. `relation` is how the
 * class was written. `found`, if not NULL, learns the constant's declaration. */
const Value *class_constant_fetch(Vm *vm, const Class *class, ClassRelation relation, const String *name,
                                  const Class *scope, const ClassConstant **found);

/* Raise PHP's diagnostics for #[Deprecated] and #[NoDiscard], with the attribute's message and version. */
bool report_deprecated_function(Vm *vm, const Function *function);
bool report_deprecated_constant(Vm *vm, const Constant *constant);
bool report_discarded_result(Vm *vm, const Function *function);

/* Does define() and `const`: takes `value`, and returns the constant, or NULL after warning that it exists. */
Constant *constant_define(Vm *vm, String *name, Value value);
