/* declarations.h: compiling what lib/builtin.h declares, for the registry. The results last as long as the boot Vm. */
#pragma once
#include "lib/builtin.h"

/* Declares `first_NAME` and `end_NAME`, the bounds of the pointers that REGISTER put in "phtml_NAME". */
#define LINKER_SECTION(Type, name) \
    extern Type *const first_##name[] __asm__("__start_phtml_" #name) __attribute__((weak, visibility("hidden"))); \
    extern Type *const end_##name[] __asm__("__stop_phtml_" #name) __attribute__((weak, visibility("hidden")))

/* The boot Vm is made on first use. Stopping frees it. */
void declarations_start(struct Engine *engine);
void declarations_stop(void);

const Function *declaration_compile_function(const BuiltinFunction *builtin);

/* Returns NULL for a class that is being compiled. */
const Class *declaration_compile_class(BuiltinClass *builtin);

/* A computed constant's value is undefined. */
const Constant *declaration_compile_constant(const BuiltinConstant *builtin);

/* Returns the full name of the class, read from its source. */
const char *declaration_class_name(apr_pool_t *pool, const BuiltinClass *builtin);
