#include "request/body.h"
#include "request/request.h"
#include "site/gateway.h"
#include "value/upcalls.h"
#include <errno.h>
#include <unistd.h>

/* What is read beyond this is kept in a file. */
#define MOST_IN_MEMORY ((size_t)256 * 1024)
#define BLOCK_SIZE ((size_t)16 * 1024)

typedef struct Body {
    Buffer start;
    int file; /* has what follows `start`, if `length` is larger than that */
    uint64_t length;
    bool is_at_end, broke_off;
} Body;

REQUEST_STATE(Body, body_of)

size_t body_consume(Vm *vm, char *bytes, size_t size)
{
    const PhtmlRequest *input = vm->request->input;
    Body *body = body_of(vm);

    if (body->is_at_end || !input->host->read_body)
        return 0;
    apr_ssize_t count = input->host->read_body(input->context, bytes, size);
    body->is_at_end = count <= 0;
    body->broke_off = count < 0;
    return count < 0 ? 0 : (size_t)count;
}

bool body_broke_off(Vm *vm)
{
    return body_of(vm)->broke_off;
}

static void keep(Vm *vm, Body *body, const char *bytes, size_t length)
{
    if (body->length < MOST_IN_MEMORY) {
        body->start.heap = &vm->heap;
        buffer_append(&body->start, bytes, length);
    } else {
        if (body->length == body->start.length)
            body->file = gateway_open_nameless(vm);
        if (body->file < 0 || write(body->file, bytes, length) != (ssize_t)length)
            fatal_error(vm, "Cannot keep the request's body in %s: %s", gateway_temporary_directory(vm),
                        strerror(errno ? errno : ENOSPC));
    }
    body->length += length;
}

size_t request_body_read(Vm *vm, uint64_t offset, char *bytes, size_t size)
{
    Body *body = body_of(vm);
    char block[BLOCK_SIZE];

    while (offset >= body->length) {
        size_t count = body_consume(vm, block, sizeof block);
        if (!count)
            return 0;
        errno = 0;
        keep(vm, body, block, count);
        vm_check_time(vm);
    }
    if (offset >= body->start.length) {
        ssize_t count = pread(body->file, bytes, size, (off_t)(offset - body->start.length));
        return count < 0 ? 0 : (size_t)count;
    }
    size_t count = body->start.length - offset < size ? body->start.length - offset : size;
    memcpy(bytes, body->start.bytes + offset, count);
    return count;
}
