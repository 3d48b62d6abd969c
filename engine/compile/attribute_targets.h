/* attribute_targets.h: where an attribute may stand, for the compiler and for Reflection. */
#pragma once
#include "compile/compiler.h"

enum {
    TARGET_ALL = 127,
    ATTRIBUTE_IS_REPEATABLE = 128,
};

/* Returns PHP's message for an attribute on a `target` that is not among the `allowed`. It lasts for the request. */
const char *attribute_target_fault(Vm *vm, const Attribute *attribute, uint32_t target, uint32_t allowed);

bool attribute_is_repeated(const Attributes *attributes, const Attribute *attribute);

/* A promoted parameter shares its attributes with its property. Whether this is a built-in one that suits only the
 * other of the two. */
bool attribute_is_for_twin(const Attribute *attribute, uint32_t target);
