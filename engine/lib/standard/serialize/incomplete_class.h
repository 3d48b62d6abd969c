/* incomplete_class.h: the stand-in for an object whose class unserialize() could not, or might not, load. */
#pragma once
#include "value/object.h"

/* The property that keeps the real class's name. */
#define INCOMPLETE_NAME_PROPERTY "__PHP_Incomplete_Class_Name"

/* Returns that name, borrowed, or NULL if the object has none. */
String *incomplete_class_name(const Object *object);
