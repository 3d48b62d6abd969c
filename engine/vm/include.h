/* include.h: from a path or a string of code to a unit that is ready to run. */
#pragma once
#include "compile/compile.h"
#include "syntax/ast.h"
#include <sys/stat.h>

/* Finds `subject` along include_path, takes it from the cache or compiles it, binds its path, raises its diagnostics
 * and declares its top-level functions and classes. For INCLUDE_EVAL, `subject` is the code.
 * Returns NULL if there is nothing to run: with an exception pending, or with the expression's value in `result`. */
const Unit *include_load(Vm *vm, AstInclude kind, String *subject, Value *result);

/* The same for the script that a request names, at a path that is not searched for. Returns NULL with an exception
 * pending, or else with `errno` set and nothing reported. `status` is what stat() said in this request, or NULL. */
const Unit *include_load_main(Vm *vm, const char *path, const struct stat *status, bool skips_shebang);

/* The same for code that has no file, such as that of `phtml -r`, under the given name. */
const Unit *include_load_source(Vm *vm, String *source, String *name, bool starts_in_code);

/* Puts a file in the cache, and declares and runs nothing of it. It fails as include_load_main() does. */
bool include_compile(Vm *vm, const char *path);

/* Declares a function, or ends the request with PHP's "Cannot redeclare". */
void function_declare(Vm *vm, const UnitFunction *function);

/* Has the file read again when it is next loaded. Returns false, quietly, if the request cannot see it. */
bool include_invalidate(Vm *vm, const char *path);

/* An upcall (request/run.c): whether the request asks only if its script compiles. */
bool request_only_checks(const Vm *vm);

/* Whether the script has set an error handler. request/ provides it. */
bool errors_have_handler(Vm *vm);
