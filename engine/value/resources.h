/* resources.h: the request's list of resources. Making and closing one is in value.h. */
#pragma once
#include "value/state.h"

/* Returns the next newer resource, open or closed, or the oldest for NULL. It is borrowed, and NULL at the end. */
Resource *resource_after(Vm *vm, const Resource *resource);

/* For one that has lost its last owner. */
void resource_destroy(Vm *vm, Resource *resource);
