/* blocks.c: cuts an algorithm's input into blocks. */
#include "lib/hash/blocks.h"

_Static_assert(sizeof(BlockState) <= sizeof(HashState), "every state fits");

void blocks_update(void *state, const uint8_t *bytes, size_t length)
{
    BlockState *blocks = state;
    size_t size = blocks->algorithm->block_size, filled = blocks->length % size;

    blocks->length += length;
    if (filled && filled + length >= size) {
        memcpy(blocks->pending + filled, bytes, size - filled);
        blocks->compress(blocks, blocks->pending);
        bytes += size - filled;
        length -= size - filled;
        filled = 0;
    }
    for (; length >= size; bytes += size, length -= size)
        blocks->compress(blocks, bytes);
    memcpy(blocks->pending + filled, bytes, length);
}

size_t blocks_pad(BlockState *state, uint8_t byte)
{
    size_t size = state->algorithm->block_size, filled = state->length % size;

    memset(state->pending + filled, byte, size - filled);
    return filled;
}

void blocks_pad_with_length(BlockState *state, uint8_t marker, size_t reserved)
{
    size_t filled = blocks_pad(state, 0), length_offset = state->algorithm->block_size - sizeof state->length;

    state->pending[filled] = marker;
    if (filled + reserved >= length_offset) {
        state->compress(state, state->pending);
        memset(state->pending, 0, length_offset);
    }
    store_little_endian(state->pending + length_offset, state->length * 8, sizeof state->length);
}
