/* csv.h: comma-separated values, as PHP reads and writes them. */
#pragma once
#include "request/stream.h"

enum {
    CSV_NO_ESCAPE = -1
};

typedef struct CsvFormat {
    char separator, enclosure;
    int escape; /* an unsigned char, or CSV_NO_ESCAPE */
} CsvFormat;

#define CSV_DEFAULT_FORMAT ((CsvFormat){',', '"', '\\'})

/* The parameters whose values csv_read_format() takes. */
#define CSV_PARAMETERS "string $separator = \",\", string $enclosure = \"\\\"\", string $escape = \"\\\\\""

#define CSV_ADVICE " as its default value will change"

/* Overrides `format` with those of the three arguments from number `first` on that the caller passed. Leaving out
 * the last is deprecated, with `advice` at the message's end, unless that is NULL. */
MUST_CHECK bool csv_read_format(Vm *vm, uint32_t first, const char *advice, CsvFormat *format);

/* Returns the owned fields of `line`. An enclosure that is still open at its end goes on in `stream`, unless that is
 * NULL. */
Array *csv_parse(Vm *vm, const CsvFormat *format, const String *line, Stream *stream);

/* Writes one record, and returns what stream_write() does. */
ssize_t csv_write(Vm *vm, const CsvFormat *format, const Array *fields, const String *line_end, Stream *stream);
