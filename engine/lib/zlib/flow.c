/* flow.c: one run of zlib's deflate() or inflate(). */
#include "lib/zlib/flow.h"
#include "value/upcalls.h"

enum {
    SMALLEST_STEP = 1024,
    LARGEST_STEP = 1 << 20, /* between looks at the time */
};

/* zlib does not say what size it frees, so that lies ahead of each block. It holds no lock and nothing else of the
 * system's, so the memory limit may jump over its frames. */
static void *allocate_block(void *heap, uInt count, uInt item_size)
{
    size_t size = HEAP_GRANULE + (size_t)count * item_size, *start = heap_allocate(heap, size);

    *start = size;
    return (char *)start + HEAP_GRANULE;
}

static void free_block(void *heap, void *block)
{
    size_t *start = (size_t *)((char *)block - HEAP_GRANULE);

    heap_free(heap, start, *start);
}

static z_stream *prepare(Vm *vm, Flow *flow, bool compresses)
{
    *flow = (Flow){{.zalloc = allocate_block, .zfree = free_block, .opaque = &vm->heap}, .compresses = compresses};
    return &flow->zlib;
}

int flow_start_compressing(Vm *vm, Flow *flow, Compression compression)
{
    int status = deflateInit2(prepare(vm, flow, true), compression.level, Z_DEFLATED, compression.window,
                              compression.memory, compression.strategy);
    flow->is_open = status == Z_OK;
    return status;
}

int flow_start_expanding(Vm *vm, Flow *flow, int window)
{
    int status = inflateInit2(prepare(vm, flow, false), window);
    flow->is_open = status == Z_OK;
    return status;
}

void flow_end(Flow *flow)
{
    if (flow->is_open)
        (flow->compresses ? deflateEnd : inflateEnd)(&flow->zlib);
    flow->is_open = false;
}

static uInt step_of(size_t size)
{
    return size < LARGEST_STEP ? size : LARGEST_STEP;
}

int flow_run(Vm *vm, Flow *flow, const char *bytes, size_t *length, int flush, Buffer *output, size_t limit)
{
    z_stream *zlib = &flow->zlib;
    const Bytef *end = (const Bytef *)bytes + *length;
    int status;
    zlib->next_in = (const Bytef *)bytes;
    do {
        vm_check_time(vm);
        uInt room = step_of(SMALLEST_STEP + *length + output->length);
        zlib->next_out = (Bytef *)buffer_reserve(output, room);
        zlib->avail_out = room;
        zlib->avail_in = step_of(end - zlib->next_in);
        bool is_last = zlib->next_in + zlib->avail_in == end;
        status = flow->compresses ? deflate(zlib, is_last ? flush : Z_NO_FLUSH)
                                  : inflate(zlib, flush == Z_FINISH ? Z_SYNC_FLUSH : flush);
        output->length += room - zlib->avail_out;
        if (output->length > limit)
            status = Z_MEM_ERROR;
    } while (status == Z_OK && (zlib->next_in < end || !zlib->avail_out));
    *length = (const char *)zlib->next_in - bytes;
    if (status == Z_OK || status == Z_BUF_ERROR)
        return flush == Z_FINISH ? Z_BUF_ERROR : Z_OK;
    return status;
}
