/* ini.h: the syntax of php.ini, for the engine's own settings and for parse_ini_file(). */
#pragma once
#include "base/buffer.h"

/* The values are those of PHP's INI_SCANNER_* constants. */
typedef enum IniMode {
    INI_NORMAL,
    INI_RAW,
    INI_TYPED
} IniMode;

/* What a value was written as, which INI_TYPED's users turn into a type. */
typedef enum IniKind {
    INI_TEXT,
    INI_NUMBER,
    INI_TRUE,
    INI_FALSE,
    INI_NULL
} IniKind;

/* `name = value` or `name[offset] = value`. The parser owns the buffers. */
typedef struct IniEntry {
    Buffer name, offset, value;
    bool has_offset;
    IniKind kind;
} IniEntry;

typedef struct IniReader IniReader;

/* Embed one in a structure of your own, which the functions can reach with CONTAINER_OF. */
struct IniReader {
    Heap *heap;
    IniMode mode;
    void (*section)(IniReader *reader, Buffer *name);
    void (*entry)(IniReader *reader, IniEntry *entry);
    /* These append the text of a constant or of `${name}`, and return false if there is none. */
    bool (*constant)(IniReader *reader, const char *name, Buffer *text);
    bool (*variable)(IniReader *reader, const char *name, Buffer *text);

    char error[128]; /* such as "syntax error, unexpected '='" */
    int line;
};

/* Reports each section and entry in turn. Returns false, with `error` and `line` set, at the first mistake. */
MUST_CHECK bool ini_read(IniReader *reader, const char *bytes, size_t length);
