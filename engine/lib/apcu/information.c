/* information.c: what a site can learn about its own cache. */
#include "lib/apcu/apcu.h"

typedef struct Fact {
    const char *name;
    int64_t number;
} Fact;

/* Returns an owned array. */
static Array *array_of_facts(Vm *vm, const Fact *facts, size_t count)
{
    Array *array = array_empty();

    for (size_t i = 0; i < count; i++)
        array_set_text(vm, &array, facts[i].name, value_int(facts[i].number));
    return array;
}

#define FACTS(vm, ...) array_of_facts(vm, (Fact[]){__VA_ARGS__}, COUNT_OF(((Fact[]){__VA_ARGS__})))

void apcu_describe(Vm *vm, Array **description, const UserEntry *entry, int64_t fields)
{
    /* In the order of their flags. */
    const Fact facts[] = {{"num_hits", entry->hits},
                          {"mtime", entry->modified},
                          {"creation_time", entry->created},
                          {"deletion_time", 0},
                          {"access_time", entry->accessed},
                          {"ref_count", 0},
                          {"mem_size", (int64_t)user_entry_size(entry)},
                          {"ttl", entry->lifetime}};

    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (fields & (APC_ITER_NUM_HITS << i))
            array_set_text(vm, description, facts[i].name, value_int(facts[i].number));
}

static Array *describe_all(Vm *vm)
{
    Array *keys = user_cache_keys(vm), *list = array_new(vm, keys->count);

    ARRAY_FOREACH (keys, key) {
        Array *description = array_empty();
        UserEntry entry;
        if (!user_cache_get(vm, (UserKey){.text = key.value->string}, &entry, NULL, false))
            continue;
        array_set_text(vm, &description, "info", value_retain(key.value));
        array_set_text(vm, &description, "ttl", value_int(entry.lifetime));
        apcu_describe(vm, &description, &entry, ~APC_ITER_TTL);
        array_push(vm, list, value_array(description));
    }
    array_release(vm, keys);
    return list;
}

BUILTIN(apcu_cache_info, "bool $limited = false: array|false")
{
    if (!user_cache_is_enabled(vm)) {
        builtin_warning(vm, "No APC info available.  Perhaps APC is not enabled? Check apc.enabled in your ini file");
        return give(result, value_bool(false));
    }
    UserStatistics site = user_cache_statistics(vm);
    Array *information =
        FACTS(vm, {"num_slots", site.buckets}, {"ttl", 0}, {"num_hits", site.hits}, {"num_misses", site.misses},
              {"num_inserts", site.inserts}, {"num_entries", site.entries}, {"expunges", site.evictions},
              {"start_time", site.start_time}, {"mem_size", site.bytes_used});
    array_set_text(vm, &information, "memory_type", value_text(vm, "mmap"));
    if (value_is_false(&args[0])) {
        array_set_text(vm, &information, "cache_list", value_array(describe_all(vm)));
        array_set_text(vm, &information, "deleted_list", value_array(array_empty()));
        array_set_text(vm, &information, "slot_distribution", value_array(array_empty()));
    }
    return give(result, value_array(information));
}

BUILTIN(apcu_key_info, "string $key: ?array")
{
    UserEntry entry;

    if (!user_cache_is_enabled(vm) || !user_cache_get(vm, (UserKey){.text = args[0].string}, &entry, NULL, false))
        return true;
    return give(result, value_array(FACTS(vm, {"hits", entry.hits}, {"access_time", entry.accessed},
                                          {"mtime", entry.modified}, {"creation_time", entry.created},
                                          {"deletion_time", 0}, {"ttl", entry.lifetime}, {"refs", 0})));
}

/* Takes `only`. */
static Array *list_of(Vm *vm, Array *only)
{
    Array *list = array_new(vm, 1);

    array_push(vm, list, value_array(only));
    return list;
}

/* The site's quota stands for the segment. Its free room never fragments, so that is one block. */
BUILTIN(apcu_sma_info, "bool $limited = false: array|false")
{
    if (!user_cache_is_enabled(vm)) {
        builtin_warning(vm, "No APC SMA info available.  Perhaps APC is disabled via apc.enabled?");
        return give(result, value_bool(false));
    }
    UserStatistics site = user_cache_statistics(vm);
    int64_t room = site.quota > site.bytes_used ? (int64_t)(site.quota - site.bytes_used) : 0;
    Array *information = FACTS(vm, {"num_seg", 1}, {"seg_size", site.quota}, {"avail_mem", room});
    if (value_is_false(&args[0])) {
        Array *block = FACTS(vm, {"size", room}, {"offset", site.bytes_used});
        array_set_text(vm, &information, "block_lists", value_array(list_of(vm, list_of(vm, block))));
    }
    return give(result, value_array(information));
}
