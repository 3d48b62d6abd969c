/* idle.c: persistent connections. A Vm has its own, so they need no lock, and they close when an idle Vm is freed. */
#include "lib/redis_client/idle.h"
#include "site/gateway.h"
#include "site/site.h"
#include <openssl/sha.h>
#include <poll.h>
#include <unistd.h>

enum {
    MOST_KEPT = 4
};

typedef struct Kept {
    uint8_t key[SHA256_DIGEST_LENGTH];
    int descriptor;
} Kept;

typedef struct KeptList {
    Kept items[MOST_KEPT]; /* oldest first */
    size_t count;
    bool has_cleanup;
} KeptList;

VM_STATE(KeptList, kept_list)

/* What two addresses must have in common for one to use the other's connection. */
static void compute_key(Vm *vm, const RedisServer *server, uint8_t key[static SHA256_DIGEST_LENGTH])
{
    const String *fields[] = {server->target, server->user, server->password};
    Buffer text = buffer_new(vm);

    buffer_append(&text, (const char *)site_identity(vm), SITE_IDENTITY_SIZE);
    buffer_append(&text, (const char *)gateway_identity(vm), GATEWAY_IDENTITY_SIZE);
    buffer_append_format(&text, "%d %ld", server->is_operators, server->database);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const String *field = fields[i] ? fields[i] : string_empty();
        buffer_append_format(&text, " %zu:", field->length);
        buffer_append_string(&text, field);
    }
    SHA256((const unsigned char *)text.bytes, text.length, key);
    buffer_free(&text);
}

static int remove_kept(KeptList *list, size_t index)
{
    int descriptor = list->items[index].descriptor;

    memmove(&list->items[index], &list->items[index + 1], (--list->count - index) * sizeof(Kept));
    return descriptor;
}

static apr_status_t close_kept(void *data)
{
    for (KeptList *list = data; list->count;)
        close(remove_kept(list, 0));
    return APR_SUCCESS;
}

void redis_idle_put(Vm *vm, const RedisServer *server, int descriptor)
{
    KeptList *list = kept_list(vm);
    Kept kept;

    compute_key(vm, server, kept.key);
    if (!list->has_cleanup)
        apr_pool_cleanup_register(vm->lasting_pool, list, close_kept, apr_pool_cleanup_null);
    list->has_cleanup = true;
    if (list->count == MOST_KEPT)
        close(remove_kept(list, 0));
    if ((kept.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) >= 0)
        list->items[list->count++] = kept;
}

bool redis_has_ended(int descriptor)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) != 0;
}

int redis_idle_take(Vm *vm, const RedisServer *server)
{
    KeptList *list = kept_list(vm);
    uint8_t key[SHA256_DIGEST_LENGTH];

    compute_key(vm, server, key);
    for (size_t i = list->count; i-- > 0;) {
        if (memcmp(list->items[i].key, key, sizeof key) != 0)
            continue;
        int descriptor = remove_kept(list, i);
        if (!redis_has_ended(descriptor))
            return descriptor_adopt(vm, descriptor);
        close(descriptor);
    }
    return -1;
}
