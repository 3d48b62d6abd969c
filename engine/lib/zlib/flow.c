/* flow.c: one run of zlib's deflate() or inflate(). */
#include "lib/zlib/flow.h"
#include "value/upcalls.h"

enum {
    /* What zlib's manual gives for the largest window and memory level. */
    COMPRESSING_MEMORY = 390 * 1024,
    EXPANDING_MEMORY = 40 * 1024,
    SMALLEST_STEP = 1024,
    LARGEST_STEP = 1 << 20, /* between looks at the time */
};

static size_t memory_of(const Flow *flow)
{
    return flow->compresses ? COMPRESSING_MEMORY : EXPANDING_MEMORY;
}

static apr_status_t end_zlib(void *data)
{
    Flow *flow = data;
    (flow->compresses ? deflateEnd : inflateEnd)(&flow->zlib);
    return APR_SUCCESS;
}

static void reserve(Vm *vm, Flow *flow, bool compresses)
{
    *flow = (Flow){.compresses = compresses};
    if (!heap_charge(&vm->heap, memory_of(flow)))
        vm->heap.exhausted(&vm->heap, memory_of(flow));
}

static int adopt(Vm *vm, Flow *flow, int status)
{
    flow->is_open = status == Z_OK;
    if (flow->is_open)
        apr_pool_cleanup_register(vm->pool, flow, end_zlib, apr_pool_cleanup_null);
    else
        heap_refund(&vm->heap, memory_of(flow));
    return status;
}

int flow_start_compressing(Vm *vm, Flow *flow, Compression compression)
{
    reserve(vm, flow, true);
    return adopt(vm, flow,
                 deflateInit2(&flow->zlib, compression.level, Z_DEFLATED, compression.window, compression.memory,
                              compression.strategy));
}

int flow_start_expanding(Vm *vm, Flow *flow, int window)
{
    reserve(vm, flow, false);
    return adopt(vm, flow, inflateInit2(&flow->zlib, window));
}

void flow_end(Vm *vm, Flow *flow)
{
    if (!flow->is_open)
        return;
    flow->is_open = false;
    apr_pool_cleanup_run(vm->pool, flow, end_zlib);
    heap_refund(&vm->heap, memory_of(flow));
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
