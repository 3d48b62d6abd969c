/* idle.c: the pool of persistent connections. */
#include "lib/mysql_client/idle.h"
#include "site/gateway.h"
#include "site/site.h"
#include <openssl/sha.h>
#include <pthread.h>
#include <time.h>

#define MOST_IDLE 32
#define LONGEST_IDLE_SECONDS 60

typedef struct Idle {
    MYSQL *handle;
    time_t since;
    uint8_t key[DB_KEY_SIZE];
} Idle;

static struct {
    pthread_mutex_t mutex;
    Idle items[MOST_IDLE]; /* oldest first */
    size_t count;
} pool = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void append_field(Buffer *buffer, const char *text)
{
    buffer_append_format(buffer, "%zu:%s", text ? strlen(text) : 0, text ? text : "");
}

void db_idle_key(const DbConnection *connection, const DbAddress *address, uint8_t key[static DB_KEY_SIZE])
{
    const struct st_mysql_options *options = &connection->handle->options;
    const char *fields[] = {address->host,   address->user,      address->password, address->database,
                            address->socket, address->charset,   options->ssl_key,  options->ssl_cert,
                            options->ssl_ca, options->ssl_capath};
    Buffer text = buffer_new(connection->vm);

    buffer_append(&text, (const char *)site_identity(connection->vm), SITE_IDENTITY_SIZE);
    buffer_append(&text, (const char *)gateway_identity(connection->vm), GATEWAY_IDENTITY_SIZE);
    buffer_append_format(&text, "%u %lu %lu %d ", address->port, address->flags, options->client_flag,
                         options->use_ssl);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        append_field(&text, fields[i]);
    SHA256((const unsigned char *)text.bytes, text.length, key);
    buffer_free(&text);
}

static time_t seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec;
}

/* The mutex is held. */
static MYSQL *remove_at(size_t index)
{
    MYSQL *handle = pool.items[index].handle;

    memmove(&pool.items[index], &pool.items[index + 1], (--pool.count - index) * sizeof(Idle));
    return handle;
}

/* Returns with the mutex held and room for `wanted` more. Closing happens outside it. */
static void lock_and_prune(size_t wanted)
{
    pthread_mutex_lock(&pool.mutex);
    while (pool.count > 0 &&
           (pool.count + wanted > MOST_IDLE || seconds_now() - pool.items[0].since > LONGEST_IDLE_SECONDS)) {
        MYSQL *oldest = remove_at(0);
        pthread_mutex_unlock(&pool.mutex);
        mysql_close(oldest);
        pthread_mutex_lock(&pool.mutex);
    }
}

MYSQL *db_idle_take(const uint8_t key[static DB_KEY_SIZE])
{
    MYSQL *handle = NULL;

    lock_and_prune(0);
    for (size_t i = pool.count; !handle && i-- > 0;)
        if (memcmp(pool.items[i].key, key, DB_KEY_SIZE) == 0)
            handle = remove_at(i);
    pthread_mutex_unlock(&pool.mutex);
    return handle;
}

void db_idle_put(const uint8_t key[static DB_KEY_SIZE], MYSQL *handle)
{
    lock_and_prune(1);
    Idle *idle = &pool.items[pool.count++];
    *idle = (Idle){.handle = handle, .since = seconds_now()};
    memcpy(idle->key, key, DB_KEY_SIZE);
    pthread_mutex_unlock(&pool.mutex);
}
