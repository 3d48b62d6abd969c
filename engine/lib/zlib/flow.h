/* flow.h: one run of zlib's deflate() or inflate(), whose memory counts as the script's and ends with the request. */
#pragma once
#define ZLIB_CONST
#include "value/string.h"
#include <zlib.h>

/* These are zlib's window bits, and PHP's ZLIB_ENCODING_ constants. */
typedef enum Encoding {
    ENCODING_RAW = -MAX_WBITS,
    ENCODING_DEFLATE = MAX_WBITS,
    ENCODING_GZIP = MAX_WBITS + 16,
    ENCODING_ANY = MAX_WBITS + 32,
} Encoding;

/* It must not move while it is open. */
typedef struct Flow {
    z_stream zlib;
    bool is_open, compresses;
} Flow;

typedef struct Compression {
    int window, level, memory, strategy;
} Compression;

static inline Compression compression_of(int window, int level)
{
    return (Compression){window, level, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY};
}

/* These return zlib's status. */
int flow_start_compressing(Vm *vm, Flow *flow, Compression compression);
int flow_start_expanding(Vm *vm, Flow *flow, int window);

/* Appends all that the bytes yield, and stores how many of them were used. It stops early at the data's end, on an
 * error, and with Z_MEM_ERROR once `output` is longer than `limit`. Lacking more input is Z_OK, except with Z_FINISH.
 */
int flow_run(Vm *vm, Flow *flow, const char *bytes, size_t *length, int flush, Buffer *output, size_t limit);

/* Does nothing unless it is open. */
void flow_end(Flow *flow);

#define ENCODING_CHOICES "ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE"

static inline bool is_encoding(int64_t number)
{
    return number == ENCODING_RAW || number == ENCODING_DEFLATE || number == ENCODING_GZIP;
}
