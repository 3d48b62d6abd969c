/* reading.c: reading a stream, through its filters and its buffer. */
#include "request/streams/filter.h"

enum {
    LARGEST_PIECE = 128 * 1024
}; /* of a transfer whose length is not known */

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

static const char *unread(const Stream *stream)
{
    return stream->input.bytes + stream->input_start;
}

static void consume(Stream *stream, size_t count)
{
    stream->input_start += count;
    stream->position += (int64_t)count;
}

static ssize_t read_source(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    vm->io_count++;
    return stream->methods->read(vm, stream, bytes, size);
}

static bool fill_filtered(Vm *vm, Stream *stream, size_t wanted)
{
    wanted = smaller(wanted, stream_unread_count(stream) + stream->chunk_size);
    while (!stream->at_end && stream_unread_count(stream) < wanted) {
        String *chunk = string_allocate(vm, stream->chunk_size);
        ssize_t count = read_source(vm, stream, chunk->bytes, chunk->length);
        if (count < 0 && !stream_unread_count(stream)) {
            string_release(vm, chunk);
            return false;
        }
        chunk = string_resize(vm, chunk, count > 0 ? count : 0);
        FilterFlush how = stream->at_end ? FILTER_CLOSE : count > 0 ? FILTER_GO_ON : FILTER_FLUSH;
        if (!filters_read(vm, stream, stream->read_filters, chunk, how)) {
            stream_drop_input(stream); /* it may be the start of what the filter found damaged */
            stream->at_end = true;
            return false;
        }
        if (count <= 0)
            break;
        vm_check_time(vm);
    }
    return true;
}

/* Reads ahead once, or through filters until `wanted` bytes are unread. */
static bool fill(Vm *vm, Stream *stream, size_t wanted)
{
    if (!stream->methods->read || !stream_enter(stream))
        return false;
    vm_check_time(vm);
    size_t kept = stream_unread_count(stream);
    if (stream->input_start > kept) {
        memmove(stream->input.bytes, unread(stream), kept);
        stream->input.length = kept;
        stream->input_start = 0;
    }
    bool is_filled;
    if (stream->read_filters) {
        is_filled = fill_filtered(vm, stream, wanted);
    } else {
        size_t size = stream->chunk_size;
        ssize_t count = read_source(vm, stream, buffer_reserve(&stream->input, size), size);
        is_filled = count >= 0;
        stream->input.length += is_filled ? count : 0;
    }
    stream_leave(stream);
    return is_filled;
}

static size_t take_unread(Stream *stream, char *bytes, size_t size)
{
    size_t count = smaller(size, stream_unread_count(stream));
    if (count)
        memcpy(bytes, unread(stream), count);
    consume(stream, count);
    return count;
}

static ssize_t read_once(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    bool skips_buffer = stream->flags & STREAM_UNBUFFERED || stream->chunk_size == 1 ||
                        (stream->flags & STREAM_FILLS_READS && size > stream->chunk_size && stream->mode[0] == 'r');
    if (!skips_buffer || stream->read_filters)
        return fill(vm, stream, size) ? (ssize_t)take_unread(stream, bytes, size) : -1;
    if (!stream->methods->read || !stream_enter(stream))
        return -1;
    vm_check_time(vm);
    ssize_t count = read_source(vm, stream, bytes, size);
    stream->position += count > 0 ? count : 0;
    stream_leave(stream);
    return count;
}

ssize_t stream_read(Vm *vm, Stream *stream, char *bytes, size_t size)
{
    if (stream->flags & STREAM_IS_BUSY)
        return -1;
    size_t total = take_unread(stream, bytes, size);
    ssize_t count = 0;
    while (total < size) {
        stream->flags |= total ? STREAM_HAS_READ_SOME : 0;
        count = read_once(vm, stream, bytes + total, size - total);
        total += count > 0 ? count : 0;
        if (count <= 0 || !(stream->flags & STREAM_FILLS_READS))
            break;
    }
    stream->flags &= ~STREAM_HAS_READ_SOME;
    return total ? (ssize_t)total : count;
}

String *stream_read_string(Vm *vm, Stream *stream, size_t size)
{
    Buffer text = buffer_new(vm);
    size_t piece = stream_unread_count(stream) + stream->chunk_size + LARGEST_PIECE;
    for (;; piece = text.length) {
        piece = smaller(piece, size - text.length);
        ssize_t count = stream_read(vm, stream, buffer_reserve(&text, piece), piece);
        if (count < 0 && !text.length) {
            buffer_free(&text);
            return NULL;
        }
        text.length += count > 0 ? count : 0;
        if (count < (ssize_t)piece || text.length == size)
            return buffer_finish(&text);
    }
}

String *stream_read_all(Vm *vm, Stream *stream, size_t limit)
{
    Buffer text = buffer_new(vm);
    size_t piece = STREAM_CHUNK_SIZE;
    bool is_limited = limit != SIZE_MAX;
    struct stat status;
    /* One byte more than is expected lets the same call find the end. */
    if (limit > 4 * piece && stream_stat(vm, stream, &status) && status.st_size > stream->position &&
        stream->flags & STREAM_FILLS_READS && !stream->read_filters && stream->mode[0] != 'w' && stream->mode[0] != 'a')
        piece = status.st_size - stream->position + 1;

    while (text.length < limit && !vm->exception && !(is_limited && stream_is_at_end(vm, stream))) {
        size_t size = smaller(piece, limit - text.length);
        ssize_t count = stream_read(vm, stream, buffer_reserve(&text, size), size);
        if (count <= 0)
            break;
        text.length += count;
        if (stream->flags & STREAM_FILLS_READS && stream->at_end && !stream_unread_count(stream))
            break;
        piece = (size_t)count < size ? STREAM_CHUNK_SIZE : smaller(text.length + STREAM_CHUNK_SIZE, LARGEST_PIECE);
    }
    return buffer_finish(&text);
}

const char *stream_find_line_end(Stream *stream, const char *bytes, size_t length)
{
    if (!length)
        return NULL;
    if (UNLIKELY(stream->flags & STREAM_DETECTS_ENDS)) {
        const char *feed = memchr(bytes, '\n', length), *carriage = memchr(bytes, '\r', length);
        if (carriage && (!feed || feed > carriage + 1))
            stream->flags |= STREAM_ENDS_WITH_CR;
        if (carriage || feed)
            stream->flags &= ~STREAM_DETECTS_ENDS;
    }
    return memchr(bytes, stream->flags & STREAM_ENDS_WITH_CR ? '\r' : '\n', length);
}

static String *take_string(Vm *vm, Stream *stream, size_t length, size_t skipped)
{
    String *taken = length ? string_new(vm, unread(stream), length) : string_empty();
    consume(stream, length + skipped);
    return taken;
}

/* Returns whether more is unread than before. Where reading never waits, filters are run until `limit` bytes are. */
static bool fill_more(Vm *vm, Stream *stream, size_t limit)
{
    size_t before = stream_unread_count(stream);
    fill(vm, stream, stream->flags & STREAM_FILLS_READS ? limit : before + 1);
    return stream_unread_count(stream) > before;
}

String *stream_read_line(Vm *vm, Stream *stream, size_t limit)
{
    if (stream->flags & STREAM_IS_BUSY)
        return NULL;
    for (size_t searched = 0;;) {
        size_t length = smaller(stream_unread_count(stream), limit);
        const char *end = length ? stream_find_line_end(stream, unread(stream) + searched, length - searched) : NULL;
        if (end)
            return take_string(vm, stream, end + 1 - unread(stream), 0);
        if (length == limit || stream->at_end || !fill_more(vm, stream, limit))
            break;
        searched = length;
    }
    size_t rest = smaller(stream_unread_count(stream), limit);
    return rest ? take_string(vm, stream, rest, 0) : NULL;
}

String *stream_read_record(Vm *vm, Stream *stream, size_t limit, const String *delimiter)
{
    if (stream->flags & STREAM_IS_BUSY)
        return NULL;
    size_t length, searched = 0;
    do {
        length = smaller(stream_unread_count(stream), limit);
        if (delimiter->length && length >= delimiter->length) {
            const char *end = memmem(unread(stream) + searched, length - searched, delimiter->bytes, delimiter->length);
            if (end)
                return take_string(vm, stream, end - unread(stream), delimiter->length);
            searched = length - delimiter->length + 1;
        }
    } while (length < limit && fill_more(vm, stream, limit));
    length = smaller(stream_unread_count(stream), limit);
    /* What has arrived of an unfinished record stays for the next call. */
    return length == limit || (length && stream->at_end) ? take_string(vm, stream, length, 0) : NULL;
}

ssize_t stream_pass_through(Vm *vm, Stream *stream)
{
    char *piece = vm_allocate(vm, LARGEST_PIECE);
    size_t size = stream->flags & STREAM_FILLS_READS && stream->mode[0] == 'r' ? LARGEST_PIECE : STREAM_CHUNK_SIZE;
    ssize_t total = 0, count = 0;
    while (!vm->exception && (count = stream_read(vm, stream, piece, size)) > 0) {
        output_write(vm, piece, count);
        total += count;
    }
    vm_free(vm, piece, LARGEST_PIECE);
    return total ? total : count;
}

bool stream_copy(Vm *vm, Stream *from, Stream *to, size_t limit, size_t *copied)
{
    char *piece = vm_allocate(vm, LARGEST_PIECE);
    size_t size = from->flags & STREAM_FILLS_READS && !to->write_filters ? LARGEST_PIECE : STREAM_CHUNK_SIZE;
    ssize_t count = 0;
    for (*copied = 0; *copied < limit;) {
        count = stream_read(vm, from, piece, smaller(size, limit - *copied));
        if (count <= 0)
            break;
        ssize_t written = stream_write(vm, to, piece, count);
        *copied += written > 0 ? written : 0;
        if (written < (to->write_filters ? 0 : count) || vm->exception) {
            count = -1;
            break;
        }
    }
    vm_free(vm, piece, LARGEST_PIECE);
    return count >= 0;
}
