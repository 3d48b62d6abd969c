/* compile.h: source text to a Unit. Compiling reads nothing but the source, the options and the built-ins. */
#pragma once
#include "compile/source_encoding.h"
#include "compile/unit.h"

/* Everything here is part of a Unit's key in the cache. */
typedef struct CompileOptions {
    Dialect dialect;
    bool short_open_tag, asp_tags;
    bool starts_in_code; /* eval() and `phtml -r` */
    bool is_eval;
    bool skips_shebang;
    bool compiles_assertions; /* zend.assertions is not -1 */
    bool optimizes;
    bool is_for_command, only_checks; /* these matter to the dialect `fi` alone: see syntax/fi/parser.h */
    /* The source declares built-ins: functions and methods have `{}` for a body and get no bytecode, and
     * `= UNKNOWN` and three attributes have the meanings that lib/builtin.h gives. */
    bool declares_builtins;
    SourceEncodings encodings; /* of the dialects php8 and php5 */
} CompileOptions;

/* Returns a Unit that lasts for the request, or NULL after throwing ParseError or CompileError. Other errors are
 * fatal. `path` is only for those errors; the caller binds it to the unit and raises the unit's diagnostics. */
Unit *compile_source(Vm *vm, const char *source, size_t length, String *path, const CompileOptions *options);

/* Appends a listing of all the unit's bytecode. */
void unit_disassemble(Vm *vm, const Unit *unit, Buffer *listing);
