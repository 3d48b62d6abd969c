/* select.c: stream_select(). */
#include "lib/standard/file/file.h"
#include "request/streams/socket.h"
#include "request/streams/tls.h"
#include "site/gateway.h"
#include <errno.h>
#include <poll.h>

enum {
    SET_COUNT = 3
}; /* to read, to write, and for exceptions */

typedef struct Selection {
    Array *sets[SET_COUNT]; /* owned */
    struct pollfd *polled;  /* one for each of their elements, in order */
    size_t count;
} Selection;

/* Returns how many streams can be waited for. */
static size_t find_descriptors(Vm *vm, const Selection *selection)
{
    static const short events[SET_COUNT] = {POLLIN, POLLOUT, POLLPRI};
    struct pollfd *polled = selection->polled;
    size_t usable = 0;
    for (int set = 0; set < SET_COUNT; set++) {
        ARRAY_FOREACH (selection->sets[set], entry) {
            Stream *stream = value_stream(entry.value);
            *polled = (struct pollfd){.fd = -1, .events = events[set]};
            if (stream) {
                polled->fd = stream_descriptor(vm, stream_retain(stream), STREAM_CAST_FOR_SELECT);
                stream_release(vm, stream);
            } else if (!vm->exception) {
                throw_type_error(vm, "stream_select(): supplied %s is not a valid stream resource",
                                 value_is_resource(value_target(entry.value)) ? "resource" : "argument");
            }
            usable += polled++->fd >= 0;
        }
    }
    return usable;
}

/* What was read ahead makes a stream ready, whatever its descriptor says. */
static bool mark_buffered(const Selection *selection)
{
    struct pollfd *polled = selection->polled;
    bool has_any = false;
    ARRAY_FOREACH (selection->sets[0], entry) {
        Stream *stream = value_stream(entry.value);
        const SocketStream *socket = stream ? stream_as_socket(stream) : NULL;
        polled->revents = (stream && stream_unread_count(stream)) || (socket && tls_has_pending(socket)) ? POLLIN : 0;
        has_any |= polled++->revents;
    }
    return has_any;
}

static bool give_ready(Vm *vm, const Selection *selection, Value *args, Value *result)
{
    const struct pollfd *polled = selection->polled;
    int64_t count = 0;
    for (int set = 0; set < SET_COUNT; set++) {
        Array *ready = array_new(vm, 0);
        ARRAY_FOREACH (selection->sets[set], entry) {
            if (polled->revents & (polled->events == POLLPRI ? POLLPRI : polled->events | POLLHUP | POLLERR))
                array_set(vm, &ready, entry.key, value_copy(entry.value));
            polled++;
        }
        count += ready->count;
        if (value_is_array(value_target(&args[set])))
            argument_assign(vm, &args[set], value_array(ready));
        else
            array_release(vm, ready);
    }
    return give(result, value_int(count));
}

static bool select_streams(Vm *vm, const Selection *selection, Value *args, Value *result)
{
    const Value *seconds = &args[3], *microseconds = &args[4];
    int64_t fraction = value_is_int(microseconds) ? microseconds->integer : 0;
    if (!find_descriptors(vm, selection))
        return throw_value_error(vm, "No stream arrays were passed");
    if (vm->exception)
        return false;
    if (value_is_null(seconds) && fraction)
        return throw_argument_value(vm, 5, "must be null when argument #4 ($seconds) is null");
    if (value_is_int(seconds) && (seconds->integer < 0 || fraction < 0))
        return throw_argument_value(vm, seconds->integer < 0 ? 4 : 5, "must be greater than or equal to 0");
    int64_t timeout =
        value_is_null(seconds) ? -1 : timeout_from_seconds((double)seconds->integer + (double)fraction / 1e6);
    if (!mark_buffered(selection) && descriptors_poll(vm, selection->polled, selection->count, timeout) < 0)
        return give_false_warning(vm, result, "Unable to select [%d]: %s", errno, strerror(errno));
    return give_ready(vm, selection, args, result);
}

BUILTIN(stream_select,
        "?array &$read, ?array &$write, ?array &$except, ?int $seconds, ?int $microseconds = null: int|false")
{
    Selection selection = {0};
    for (int set = 0; set < SET_COUNT; set++) {
        const Value *given = value_target(&args[set]);
        selection.sets[set] = value_is_array(given) ? array_retain(given->array) : array_empty();
        selection.count += selection.sets[set]->count;
    }
    selection.polled = vm_allocate(vm, selection.count * sizeof(struct pollfd));
    bool is_done = select_streams(vm, &selection, args, result);
    vm_free(vm, selection.polled, selection.count * sizeof(struct pollfd));
    for (int set = 0; set < SET_COUNT; set++)
        array_release(vm, selection.sets[set]);
    return is_done;
}
