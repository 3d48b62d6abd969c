/* located_arrays.h: arrays that are constant but for `__DIR__`, such as Composer's maps of thousands of classes.
 *
 * A unit has no path, so it holds only their template. A large one is completed once for each folder, and shared. */
#pragma once
#include "compile/unit.h"

/* Returns the owned array. `marks` has the template's LocatedMarks. */
Array *located_array(Vm *vm, const Array *template, const String *marks, const String *folder);
