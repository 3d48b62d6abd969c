/* library_memory.h: counts what libraries allocate toward the memory_limit of the thread's request.
 *
 * No block is refused, since the libraries do not all survive that. What passes the limit is an overdraft, which
 * ends the request at its next vm_check_time() unless it has been given back by then. The blocks are malloc()'s own,
 * so other threads and other modules can use the libraries as ever. */
#pragma once
#include "value/state.h"

/* For a library that takes an allocator. */
void *library_allocate(size_t size);
void *library_allocate_zeroed(size_t elements, size_t size);
void *library_resize(void *block, size_t size);
char *library_copy_text(const char *text);
void library_free(void *block);

/* For one that takes none: counts `size` for a thing of its own in place of `*counted`, and stores it there. */
void library_memory_estimate(size_t *counted, size_t size);

/* Makes `vm`, which may be NULL, the one that pays on this thread. Returns the one that did. */
Vm *library_memory_bill(Vm *vm);

/* A call whose memory grows with its input asks this as it goes, and gives up once the overdraft is as large as the
 * limit. The request then ends whatever is given back. */
bool library_memory_is_spent(Vm *vm);

/* Answers INTERRUPT_OVERDRAFT. */
void library_memory_settle(Vm *vm);

/* For a request that the limit has ended, whose shutdown functions would otherwise have no room. */
void library_memory_forgive(Vm *vm);
