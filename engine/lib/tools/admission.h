/* admission.h: letting a visitor in, or answering with the refusal page or a form. */
#pragma once
#include "lib/tools/access.h"

/* Applies the rules of the page NAME, and stores what they say. Returns false if the request has had its answer. */
bool admit_visitor(Vm *vm, const char *name, Access *access);
