/* entities.h: parsing XML whose entities may not stand for too much. */
#pragma once
#include "lib/libxml/library.h"

/* xmlReadIO() of `length` bytes, inside an XML_CALL. A document past the bound in docs/limits.md is an error of the
 * library's. */
xmlDocPtr xml_read_within_bounds(Vm *vm, xmlInputReadCallback supply, void *source, size_t length, const char *base,
                                 int options);
