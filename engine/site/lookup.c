/* lookup.c: the resolver cannot be interrupted, so it runs on a thread that the request can leave behind. */
#include "site/lookup.h"
#include "site/deadline.h"
#include "site/watchdog.h"
#include "value/upcalls.h"
#include <apr_strings.h>
#include <apr_time.h>
#include <resolv.h>
#include <semaphore.h>
#include <stdlib.h>

/* A question and its answer. It points to nothing of the request's. */
typedef struct Lookup {
    _Atomic int owners; /* the request and the thread */
    sem_t is_done;
    void (*ask)(struct Lookup *lookup);
    int error;
    char host[NI_MAXHOST], port[NI_MAXSERV];
    struct addrinfo hints, *found;
    struct sockaddr_storage address;
    int record_type, length; /* the length of `address` or of `reply` */
    uint8_t reply[];
} Lookup;

static Lookup *lookup_new(Vm *vm, void (*ask)(Lookup *lookup), const char *host, size_t reply_size)
{
    Lookup *lookup = calloc(1, sizeof *lookup + reply_size);

    if (!lookup)
        fatal_error(vm, "Out of memory for a name lookup");
    lookup->owners = 1;
    lookup->ask = ask;
    sem_init(&lookup->is_done, false, 0);
    apr_cpystrn(lookup->host, host, sizeof lookup->host); /* a name that is cut is still too long to exist */
    return lookup;
}

static void release(Lookup *lookup)
{
    if (--lookup->owners)
        return;
    if (lookup->found)
        freeaddrinfo(lookup->found);
    sem_destroy(&lookup->is_done);
    free(lookup);
}

/* Releases one that is done, and returns its error. */
static int conclude(Lookup *lookup)
{
    int error = lookup->error;

    release(lookup);
    return error;
}

static void *ask_and_answer(void *data)
{
    Lookup *lookup = data;

    lookup->ask(lookup);
    sem_post(&lookup->is_done);
    release(lookup);
    return NULL;
}

/* Where no thread can be had, the request asks by itself. */
static void perform(Vm *vm, Lookup *lookup)
{
    pthread_t thread;

    lookup->owners++;
    if (helper_thread_start(&thread, ask_and_answer, lookup) == 0)
        pthread_detach(thread);
    else
        ask_and_answer(lookup);
    do {
        int64_t end = monotonic_time() + apr_time_from_msec(deadline_slice(vm, INT32_MAX));
        struct timespec until = {apr_time_sec(end), apr_time_usec(end) * 1000};
        if (sem_clockwait(&lookup->is_done, CLOCK_MONOTONIC, &until) == 0)
            return;
    } while (deadline_clamp(vm, -1) != 0);
    release(lookup);
    fatal_timeout(vm);
}

static void ask_for_addresses(Lookup *lookup)
{
    lookup->error = getaddrinfo(lookup->host, *lookup->port ? lookup->port : NULL, &lookup->hints, &lookup->found);
}

int lookup_addresses(Vm *vm, const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found)
{
    struct addrinfo numeric = *hints;

    numeric.ai_flags |= AI_NUMERICHOST;
    if (getaddrinfo(host, port, &numeric, found) == 0)
        return 0;
    Lookup *lookup = lookup_new(vm, ask_for_addresses, host, 0);
    lookup->hints = *hints;
    apr_cpystrn(lookup->port, port ?: "", sizeof lookup->port);
    perform(vm, lookup);
    *found = lookup->found;
    lookup->found = NULL;
    return conclude(lookup);
}

static void ask_for_name(Lookup *lookup)
{
    lookup->error = getnameinfo((const struct sockaddr *)&lookup->address, (socklen_t)lookup->length, lookup->host,
                                sizeof lookup->host, NULL, 0, NI_NAMEREQD);
}

int lookup_name(Vm *vm, const struct sockaddr *address, socklen_t length, char name[static NI_MAXHOST])
{
    Lookup *lookup = lookup_new(vm, ask_for_name, "", 0);

    memcpy(&lookup->address, address, length);
    lookup->length = (int)length;
    perform(vm, lookup);
    memcpy(name, lookup->host, NI_MAXHOST);
    return conclude(lookup);
}

static void ask_for_records(Lookup *lookup)
{
    struct __res_state resolver = {0};

    lookup->error = NO_RECOVERY;
    if (res_ninit(&resolver) != 0)
        return;
    lookup->length = res_nsearch(&resolver, lookup->host, ns_c_in, lookup->record_type, lookup->reply, NS_MAXMSG);
    lookup->error = lookup->length >= 0 && lookup->length <= NS_MAXMSG ? 0 : resolver.res_h_errno ?: NO_RECOVERY;
    res_nclose(&resolver);
}

int lookup_records(Vm *vm, const char *host, int type, uint8_t reply[static NS_MAXMSG], int *length)
{
    Lookup *lookup = lookup_new(vm, ask_for_records, host, NS_MAXMSG);

    lookup->record_type = type;
    perform(vm, lookup);
    *length = lookup->error ? 0 : lookup->length;
    memcpy(reply, lookup->reply, (size_t)*length);
    return conclude(lookup);
}
