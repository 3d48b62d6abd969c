/* weak.h: what the cycle collector and weak maps know of each other. */
#pragma once
#include "value/object.h"

/* For a value that lives only while two objects both do. Each of the two visits it, and names the other. The value's
 * spare bytes are the collector's. */
void tracer_visit_joint(Tracer *tracer, Value *value, const Object *other);

/* Visits the values that weak maps have for `key`, which has OBJECT_WEAKLY_HELD (lib/core/). */
void weak_references_trace(Vm *vm, const Object *key, Tracer *tracer);
