/* lookup.c: the resolver cannot be interrupted, so it runs on a thread that the request can leave behind. */
#include "site/lookup.h"
#include "site/deadline.h"
#include "site/watchdog.h"
#include "value/upcalls.h"
#include <apr_strings.h>
#include <apr_time.h>
#include <semaphore.h>
#include <stdlib.h>

typedef struct Lookup {
    _Atomic int owners; /* the request and the thread */
    sem_t is_done;
    int error;
    char host[NI_MAXHOST], port[NI_MAXSERV];
    struct addrinfo hints, *found;
    struct sockaddr_storage address;
    socklen_t address_length; /* not 0 if `host` is what is wanted */
} Lookup;

static void release(Lookup *lookup)
{
    if (--lookup->owners)
        return;
    if (lookup->found)
        freeaddrinfo(lookup->found);
    sem_destroy(&lookup->is_done);
    free(lookup);
}

static void *resolve(void *data)
{
    Lookup *lookup = data;

    lookup->error =
        lookup->address_length
            ? getnameinfo((const struct sockaddr *)&lookup->address, lookup->address_length, lookup->host,
                          sizeof lookup->host, NULL, 0, NI_NAMEREQD)
            : getaddrinfo(lookup->host, *lookup->port ? lookup->port : NULL, &lookup->hints, &lookup->found);
    sem_post(&lookup->is_done);
    release(lookup);
    return NULL;
}

static bool await(Vm *vm, Lookup *lookup)
{
    for (;;) {
        int slice = deadline_slice(vm, INT32_MAX);
        int64_t end = monotonic_time() + apr_time_from_msec(slice);
        if (sem_clockwait(&lookup->is_done, CLOCK_MONOTONIC,
                          &(struct timespec){apr_time_sec(end), apr_time_usec(end) * 1000}) == 0)
            return true;
        if (deadline_clamp(vm, -1) == 0)
            return false;
    }
}

/* Fills in the answer, and returns the resolver's error. */
static int perform(Vm *vm, Lookup *question)
{
    Lookup *lookup = malloc(sizeof *lookup);
    pthread_t thread;

    if (!lookup)
        return EAI_MEMORY;
    *lookup = *question;
    lookup->owners = 2;
    sem_init(&lookup->is_done, false, 0);
    if (helper_thread_start(&thread, resolve, lookup) != 0) {
        free(lookup);
        return EAI_AGAIN;
    }
    pthread_detach(thread);
    if (!await(vm, lookup)) {
        release(lookup);
        fatal_timeout(vm);
    }
    int error = lookup->error;
    question->found = lookup->found;
    lookup->found = NULL;
    memcpy(question->host, lookup->host, sizeof question->host);
    release(lookup);
    return error;
}

int lookup_addresses(Vm *vm, const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found)
{
    struct addrinfo numeric = *hints;

    numeric.ai_flags |= AI_NUMERICHOST;
    if (getaddrinfo(host, port, &numeric, found) == 0)
        return 0;
    if (strlen(host) >= NI_MAXHOST)
        return EAI_NONAME;
    Lookup question = {.hints = *hints};
    apr_cpystrn(question.host, host, sizeof question.host);
    apr_cpystrn(question.port, port ?: "", sizeof question.port);
    int error = perform(vm, &question);
    *found = question.found;
    return error;
}

int lookup_name(Vm *vm, const struct sockaddr *address, socklen_t length, char name[static NI_MAXHOST])
{
    Lookup question = {.address_length = length};

    memcpy(&question.address, address, length);
    int error = perform(vm, &question);
    memcpy(name, question.host, NI_MAXHOST);
    return error;
}
