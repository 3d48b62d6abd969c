/* locations.h: documents by their path or URI, through the script's streams. */
#pragma once
#include "lib/libxml/library.h"

/* stream_open() for a path or a URI, in the context that libxml_set_streams_context() chose. */
struct Stream *xml_open(Vm *vm, const char *location, const char *mode, uint32_t options);

/* Returns the owned contents of a path or a URI, or NULL after the library's own complaint. */
String *xml_load(Vm *vm, const char *location);

/* Returns the owned URI that a document from that location has. */
String *xml_base_of(Vm *vm, const char *location);

/* Writes a whole file, and returns the count or -1. */
int64_t xml_save(Vm *vm, const char *location, const String *contents);

/* Has the library load through those streams within an XML_CALL. Once for the process. */
void xml_install_loader(void);
