/* counters.c: a counter is a hash with the fields of SharedCounts, at "phtml:counter:SITE:FOLDER/FILE". Stored counts
 * are found by that name, so it can never change. */
#include "lib/redis_client/counters.h"
#include "lib/redis_client/server.h"
#include "site/operator_files.h"
#include "site/site.h"
#include "value/upcalls.h"
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#define DEFAULT_PREFIX "phtml:"

/* Gives the fields with a space between them, or nil for no counter. With a day and a note, it then counts a hit. */
#define READ_SCRIPT \
    "local old = redis.call('HMGET', KEYS[1], 'total', 'today', 'day', 'since', 'last') " \
    "if not old[1] then return false end " \
    "local fields = table.concat(old, ' ') " \
    "if ARGV[1] then " \
    "  if tonumber(ARGV[1]) > tonumber(old[3]) then redis.call('HSET', KEYS[1], 'today', 0, 'day', ARGV[1]) end " \
    "  redis.call('HINCRBY', KEYS[1], 'total', 1) " \
    "  redis.call('HINCRBY', KEYS[1], 'today', 1) " \
    "  redis.call('HSET', KEYS[1], 'last', ARGV[2]) " \
    "end " \
    "return fields"

#define START_SCRIPT \
    "if redis.call('EXISTS', KEYS[1]) == 0 then " \
    "  redis.call('HSET', KEYS[1], 'total', ARGV[1], 'today', ARGV[2], 'day', ARGV[3], 'since', ARGV[4], " \
    "    'last', ARGV[5]) " \
    "end"

SETTING(phtml_counter_store, "phtml.counter_store", NULL, SETTING_SYSTEM, NULL);

/* One use of a counter. Its strings last for the request. */
typedef struct Errand {
    const SharedCounter *counter;
    RedisServer *server;
    const String *key;
    const String *day, *note; /* NULL unless it is a hit */
} Errand;

bool shared_counters_are_used(Vm *vm)
{
    return setting_string(vm, &setting_phtml_counter_store)->length != 0;
}

static const String *word(Vm *vm, const char *text)
{
    return string_intern(vm, text, strlen(text));
}

static const String *number_word(Vm *vm, int64_t number)
{
    return word(vm, vm_format(vm, "%" PRId64, number));
}

/* Takes `fields`. */
static void parse_counts(Vm *vm, String *fields, SharedCounts *counts)
{
    int64_t *numbers[] = {&counts->total, &counts->today, &counts->day, &counts->since};
    char *rest = fields->bytes;

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = strtoll(rest, &rest, 10);
    counts->last = vm_format(vm, "%s", rest + (*rest == ' '));
    string_release(vm, fields);
}

static bool ask(Vm *vm, const Errand *errand, SharedCounts *counts, bool *exists)
{
    Value reply;

    if (!REDIS_CALL(vm, errand->server, &reply, LITERAL("EVAL"), LITERAL(READ_SCRIPT), LITERAL("1"), errand->key,
                    errand->day, errand->note))
        return false;
    if ((*exists = value_is_string(&reply)))
        parse_counts(vm, reply.string, counts);
    return true;
}

static bool start(Vm *vm, const Errand *errand, const SharedCounts *counts)
{
    return REDIS_CALL(vm, errand->server, NULL, LITERAL("EVAL"), LITERAL(START_SCRIPT), LITERAL("1"), errand->key,
                      number_word(vm, counts->total), number_word(vm, counts->today), number_word(vm, counts->day),
                      number_word(vm, counts->since), word(vm, counts->last));
}

static bool run_errand(Vm *vm, const Errand *errand, SharedCounts *counts)
{
    bool exists;

    if (!ask(vm, errand, counts, &exists))
        return false;
    if (exists)
        return true;
    *counts = (SharedCounts){.since = time(NULL), .last = ""};
    return errand->counter->read_file(vm, errand->counter, counts) &&
           (!errand->day || (start(vm, errand, counts) && ask(vm, errand, counts, &exists)));
}

static bool use(Vm *vm, Errand errand, SharedCounts *counts)
{
    const Setting *setting = &setting_phtml_counter_store;
    RedisServers *servers = redis_servers_find(vm, setting_string(vm, setting), setting);
    const char *folder = operator_folder(vm, OPERATOR_LOG_FOLDER);

    if (!servers || !folder)
        return false;
    if (servers->count > 1) {
        raise_warning(vm, "%s takes one address", setting->name);
        return false;
    }
    const String *prefix = servers->items->prefix;
    const char *site = site_is_tenant(vm) ? request_site_name(vm) : NULL;
    errand.server = servers->items;
    errand.key = word(vm, vm_format(vm, "%scounter:%s:%s/%s", prefix ? prefix->bytes : DEFAULT_PREFIX, site ? site : "",
                                    folder, errand.counter->file));
    bool is_done = run_errand(vm, &errand, counts);
    /* Otherwise the end of the request closes it, and a page that lists all counters needs only one. */
    if (errand.server->is_persistent)
        redis_hang_up(vm, errand.server);
    return is_done;
}

bool shared_counter_read(Vm *vm, const SharedCounter *counter, SharedCounts *counts)
{
    return use(vm, (Errand){.counter = counter}, counts);
}

bool shared_counter_hit(Vm *vm, const SharedCounter *counter, int64_t day, const char *note, SharedCounts *before)
{
    return use(vm, (Errand){.counter = counter, .day = number_word(vm, day), .note = word(vm, note)}, before);
}
