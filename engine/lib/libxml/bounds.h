/* bounds.h: parsing XML that may not grow too large. */
#pragma once
#include "lib/libxml/library.h"

/* xmlReadMemory(), inside an XML_CALL. A document past the bound in docs/limits.md is an error of the library's. */
xmlDocPtr xml_read_within_bounds(Vm *vm, const String *source, const char *base, int options);
