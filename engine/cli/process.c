/* process.c: the standard streams and the environment, as parts of a host. */
#include "cli.h"
#include <apr_strings.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

Process process_new(apr_pool_t *pool)
{
    Process process = {.pool = pool, .variables = apr_table_make(pool, 64)};

    for (char **entry = environ; *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals)
            apr_table_addn(process.variables, apr_pstrmemdup(pool, *entry, (size_t)(equals - *entry)), equals + 1);
    }
    return process;
}

bool process_write(void *context, const char *bytes, size_t length, PhtmlDelivery delivery)
{
    (void)delivery;
    while (length && !((Process *)context)->omits_body) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void process_log(void *context, int priority, const char *message)
{
    (void)context, (void)priority;
    fprintf(stderr, "%s\n", message);
}

const apr_table_t *process_variables(void *context)
{
    return ((Process *)context)->variables;
}
