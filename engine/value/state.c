/* state.c: the first use of a module's state. */
#include "value/state.h"

void *state_create(void **state, apr_pool_t *pool, size_t size)
{
    return *state = apr_pcalloc(pool, size);
}
