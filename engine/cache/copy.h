/* copy.h: deep copies of compiled code into an image. They return shared addresses.
 *
 * Strings are interned, symbols renumbered, and whatever is built in or already in the generation stays where it is.
 * Every pointer that is added to a compiled structure needs a line in copy.c. */
#pragma once
#include "cache/image.h"
#include "compile/unit.h"

const Unit *copy_unit(Image *image, const Unit *unit);

/* Abandons the image if the class leads to another linked class of the request's. */
const Class *copy_linked_class(Image *image, const Class *class);

/* Abandons the image if the array holds an object or a reference. */
Array *copy_constant_array(Image *image, const Array *array);

/* Changes a name in the image's private memory. */
void relocate_name(Image *image, Name *name);
