/* entries.c: one site's entries: a hash table, and a list in order of use.
 *
 * An entry is a chain of blocks that holds its Head, its key and its value. Nothing is allocated from the request's
 * heap under the lock, because memory_limit would jump out of it. */
#include "cache/user/memory.h"
#include "value/array.h"
#include <time.h>

enum {
    BLOCK_ROOM = sizeof((Block *)NULL)->bytes,
    SMALL_VALUE_SIZE = 2048
};

typedef struct Head {
    uint32_t next_block; /* a Block's own */
    uint32_t next_in_bucket, newer, older, hash;
    bool is_lease;
    UserEntry entry;
} Head;

/* A locked site. */
typedef struct Table {
    const UserCache *cache;
    UserSite *site;
    Holdings *held;
    uint32_t now, quota;
} Table;

static Table table_lock(Vm *vm)
{
    uint32_t quota = user_site_quota(vm);
    UserSite *site = user_site_lock(vm);

    return (Table){vm->engine->user_cache, site, &site->holdings, time(NULL), quota};
}

static void table_unlock(const Table *table)
{
    user_site_unlock(table->site);
}

static Head *head_of(const Table *table, uint32_t number)
{
    return (Head *)&table->cache->blocks[number];
}

static size_t blocks_for(size_t text_length)
{
    return (sizeof(Head) - offsetof(Block, bytes) + text_length + BLOCK_ROOM - 1) / BLOCK_ROOM;
}

size_t user_entry_size(const UserEntry *entry)
{
    return blocks_for((size_t)entry->key_length + entry->value_length) * USER_BLOCK_SIZE;
}

/* An entry's text */

typedef struct Cursor {
    Block *blocks, *block;
    size_t offset;
} Cursor;

typedef enum Transfer {
    TRANSFER_READ,
    TRANSFER_WRITE,
    TRANSFER_COMPARE,
    TRANSFER_SKIP
} Transfer;

static Cursor cursor_at_key(const Table *table, uint32_t number)
{
    return (Cursor){table->cache->blocks, &table->cache->blocks[number], sizeof(Head) - offsetof(Block, bytes)};
}

/* Moves over `length` bytes. Returns false if they were compared and differ. */
ALWAYS_INLINE bool transfer(Cursor *cursor, Transfer how, const char *bytes, size_t length)
{
    for (size_t done = 0, count; done < length; done += count, cursor->offset += count) {
        if (cursor->offset == BLOCK_ROOM) {
            cursor->block = &cursor->blocks[cursor->block->next];
            cursor->offset = 0;
        }
        char *stored = cursor->block->bytes + cursor->offset;
        count = length - done < BLOCK_ROOM - cursor->offset ? length - done : BLOCK_ROOM - cursor->offset;
        if (how == TRANSFER_READ)
            memcpy((char *)bytes + done, stored, count);
        else if (how == TRANSFER_WRITE)
            memcpy(stored, bytes + done, count);
        else if (how == TRANSFER_COMPARE && memcmp(stored, bytes + done, count) != 0)
            return false;
    }
    return true;
}

/* The table and the list */

static uint32_t *buckets_in(const Table *table, uint32_t page)
{
    return (uint32_t *)&table->cache->blocks[(size_t)page * BLOCKS_IN_PAGE];
}

static uint32_t *bucket_for(const Table *table, uint32_t hash)
{
    uint32_t index = hash % (table->held->bucket_page_count * BUCKETS_IN_PAGE);
    return &buckets_in(table, table->held->bucket_pages[index / BUCKETS_IN_PAGE])[index % BUCKETS_IN_PAGE];
}

static void add_to_bucket(const Table *table, uint32_t number)
{
    uint32_t *bucket = bucket_for(table, head_of(table, number)->hash);

    head_of(table, number)->next_in_bucket = *bucket;
    *bucket = number;
}

static void add_to_list(const Table *table, uint32_t number)
{
    Holdings *held = table->held;

    head_of(table, number)->newer = 0;
    head_of(table, number)->older = held->newest;
    *(held->newest ? &head_of(table, held->newest)->newer : &held->oldest) = number;
    held->newest = number;
}

static void take_from_list(const Table *table, const Head *head)
{
    *(head->newer ? &head_of(table, head->newer)->older : &table->held->newest) = head->older;
    *(head->older ? &head_of(table, head->older)->newer : &table->held->oldest) = head->newer;
}

static void mark_used(const Table *table, uint32_t number)
{
    head_of(table, number)->entry.accessed = table->now;
    take_from_list(table, head_of(table, number));
    add_to_list(table, number);
}

static void free_block(const Table *table, uint32_t number)
{
    table->cache->blocks[number].next = table->held->first_free;
    table->held->first_free = number;
    table->held->free_count++;
}

static void remove_entry(const Table *table, uint32_t number)
{
    const Head *head = head_of(table, number);
    uint32_t *link = bucket_for(table, head->hash);

    while (*link != number)
        link = &head_of(table, *link)->next_in_bucket;
    *link = head->next_in_bucket;
    take_from_list(table, head);
    table->held->entry_count--;
    table->held->key_bytes -= head->entry.key_length;
    for (uint32_t next; number; number = next) {
        next = table->cache->blocks[number].next;
        free_block(table, number);
    }
}

static bool has_expired(const Table *table, const UserEntry *entry)
{
    return entry->lifetime && (int64_t)entry->created + entry->lifetime < table->now;
}

/* Returns the entry's first block, or 0. */
static uint32_t find_entry(const Table *table, UserKey key)
{
    uint32_t hash = string_hash(key.text), number = table->held->entry_count ? *bucket_for(table, hash) : 0;

    for (; number; number = head_of(table, number)->next_in_bucket) {
        const Head *head = head_of(table, number);
        Cursor cursor = cursor_at_key(table, number);
        if (head->hash != hash || head->is_lease != key.is_lease || head->entry.key_length != key.text->length ||
            !transfer(&cursor, TRANSFER_COMPARE, key.text->bytes, key.text->length))
            continue;
        if (!has_expired(table, &head->entry))
            return number;
        remove_entry(table, number);
        break;
    }
    return 0;
}

/* Making room */

/* Doubles the buckets once there are as many entries. Returns whether there are any. */
static bool grow_buckets(const Table *table)
{
    Holdings *held = table->held;
    uint32_t before = held->bucket_page_count, wanted = before ? 2 * before : 1, page;

    if (held->entry_count < before * BUCKETS_IN_PAGE)
        return true;
    while (held->bucket_page_count < wanted && held->bucket_page_count < MOST_BUCKET_PAGES &&
           (page = user_site_take_page(table->cache, table->site)))
        held->bucket_pages[held->bucket_page_count++] = page;
    if (held->bucket_page_count == before)
        return before > 0;
    for (uint32_t i = 0; i < held->bucket_page_count; i++)
        memset(buckets_in(table, held->bucket_pages[i]), 0, USER_PAGE_SIZE);
    for (uint32_t number = held->oldest; number; number = head_of(table, number)->newer)
        add_to_bucket(table, number);
    return true;
}

static bool add_page(const Table *table)
{
    uint32_t page = table->held->block_count < table->quota ? user_site_take_page(table->cache, table->site) : 0;

    if (!page)
        return false;
    for (uint32_t i = BLOCKS_IN_PAGE; i-- > 0;)
        free_block(table, page * BLOCKS_IN_PAGE + i);
    table->held->block_count += BLOCKS_IN_PAGE;
    return true;
}

/* At most once a second, since no more can expire meanwhile. */
static void remove_expired(const Table *table)
{
    if (table->held->swept_at == table->now)
        return;
    table->held->swept_at = table->now;
    for (uint32_t number = table->held->oldest, newer; number; number = newer) {
        newer = head_of(table, number)->newer;
        if (has_expired(table, &head_of(table, number)->entry))
            remove_entry(table, number);
    }
}

static bool make_room(const Table *table, size_t blocks)
{
    Holdings *held = table->held;

    if (blocks > table->quota || !grow_buckets(table))
        return false;
    if (held->free_count < blocks)
        remove_expired(table);
    while (held->free_count < blocks && add_page(table))
        continue;
    if (held->block_count < blocks)
        return false;
    for (; held->free_count < blocks; held->statistics.evictions++)
        remove_entry(table, held->oldest);
    return true;
}

static uint32_t take_blocks(const Table *table, size_t count)
{
    uint32_t first = table->held->first_free;
    Block *last = &table->cache->blocks[first];

    for (size_t i = 1; i < count; i++)
        last = &table->cache->blocks[last->next];
    table->held->first_free = last->next;
    table->held->free_count -= count;
    last->next = 0;
    return first;
}

static bool add_entry(const Table *table, UserKey key, UserEntry entry, const String *value)
{
    size_t length = key.text->length + value->length;

    if (length > UINT32_MAX || !make_room(table, blocks_for(length)))
        return false;
    uint32_t number = take_blocks(table, blocks_for(length));
    Head *head = head_of(table, number);
    Cursor cursor = cursor_at_key(table, number);
    entry.hits = 0;
    entry.created = entry.modified = entry.accessed = table->now;
    entry.key_length = key.text->length;
    entry.value_length = value->length;
    *head =
        (Head){.next_block = head->next_block, .hash = string_hash(key.text), .is_lease = key.is_lease, .entry = entry};
    transfer(&cursor, TRANSFER_WRITE, key.text->bytes, key.text->length);
    transfer(&cursor, TRANSFER_WRITE, value->bytes, value->length);
    add_to_bucket(table, number);
    add_to_list(table, number);
    table->held->entry_count++;
    table->held->key_bytes += entry.key_length;
    table->held->statistics.inserts += !key.is_lease;
    return true;
}

/* Operations */

bool user_cache_put(Vm *vm, UserKey key, const UserEntry *entry, const String *value, bool replaces)
{
    Table table = table_lock(vm);
    uint32_t old = find_entry(&table, key);

    if (old && replaces)
        remove_entry(&table, old);
    bool is_stored = (!old || replaces) && add_entry(&table, key, *entry, value ? value : string_empty());
    table_unlock(&table);
    return is_stored;
}

/* Copies the value and counts the access only if it fits in `room` bytes. With NULL for `bytes`, any does. */
static bool read_entry(Vm *vm, UserKey key, UserEntry *entry, char *bytes, size_t room, bool counts)
{
    Table table = table_lock(vm);
    uint32_t number = find_entry(&table, key);

    table.held->statistics.misses += counts && !number;
    if (number) {
        UserEntry *stored = &head_of(&table, number)->entry;
        bool fits = !bytes || stored->value_length <= room;
        if (fits && bytes) {
            Cursor cursor = cursor_at_key(&table, number);
            transfer(&cursor, TRANSFER_SKIP, NULL, stored->key_length);
            transfer(&cursor, TRANSFER_READ, bytes, stored->value_length);
        }
        if (fits && counts) {
            stored->hits++;
            table.held->statistics.hits++;
            mark_used(&table, number);
        }
        *entry = *stored;
    }
    table_unlock(&table);
    return number != 0;
}

bool user_cache_get(Vm *vm, UserKey key, UserEntry *entry, String **value, bool counts)
{
    char small[SMALL_VALUE_SIZE];

    if (!read_entry(vm, key, entry, value ? small : NULL, sizeof small, counts))
        return false;
    if (!value)
        return true;
    if (entry->value_length <= sizeof small) {
        *value = entry->type == USER_INT ? NULL : string_new(vm, small, entry->value_length);
        return true;
    }
    /* Another process may change the entry while the room for it is allocated. */
    for (;;) {
        String *text = string_allocate(vm, entry->value_length);
        bool is_found = read_entry(vm, key, entry, text->bytes, text->length, counts);
        if (is_found && entry->type != USER_INT && entry->value_length <= text->length) {
            *value = string_resize(vm, text, entry->value_length);
            return true;
        }
        string_release(vm, text);
        *value = NULL;
        if (!is_found || entry->type == USER_INT)
            return is_found;
    }
}

/* Returns the entry if it is an integer, and notes its use. */
static UserEntry *use_integer(const Table *table, uint32_t number)
{
    if (!number || head_of(table, number)->entry.type != USER_INT)
        return NULL;
    mark_used(table, number);
    return &head_of(table, number)->entry;
}

bool user_cache_increase(Vm *vm, UserKey key, int64_t step, int32_t lifetime, int64_t *sum)
{
    Table table = table_lock(vm);
    uint32_t number = find_entry(&table, key);
    UserEntry *entry = use_integer(&table, number);
    bool is_done = entry != NULL;

    *sum = step;
    if (entry) {
        *sum = entry->integer = (int64_t)((uint64_t)entry->integer + (uint64_t)step);
        entry->modified = table.now;
    } else if (!number) {
        is_done = add_entry(&table, key, (UserEntry){.integer = step, .lifetime = lifetime}, string_empty());
    }
    table_unlock(&table);
    return is_done;
}

bool user_cache_swap(Vm *vm, UserKey key, int64_t old, int64_t new)
{
    Table table = table_lock(vm);
    UserEntry *entry = use_integer(&table, find_entry(&table, key));
    bool matches = entry && entry->integer == old;

    if (matches) {
        entry->integer = new;
        entry->modified = table.now;
    }
    table_unlock(&table);
    return matches;
}

bool user_cache_remove(Vm *vm, UserKey key)
{
    Table table = table_lock(vm);
    uint32_t number = find_entry(&table, key);

    if (number)
        remove_entry(&table, number);
    table_unlock(&table);
    return number != 0;
}

void user_cache_clear(Vm *vm)
{
    Table table = table_lock(vm);

    user_site_empty(table.cache, table.site);
    table_unlock(&table);
}

/* Copies each key after its length, if `keys` has room for all. Returns 0, or else the room that it needs. */
static size_t copy_keys(Vm *vm, Buffer *keys)
{
    Table table = table_lock(vm);
    size_t needed = table.held->key_bytes + (size_t)table.held->entry_count * sizeof(uint32_t);
    bool fits = needed <= keys->capacity;

    for (uint32_t number = table.held->newest; fits && number; number = head_of(&table, number)->older) {
        const Head *head = head_of(&table, number);
        Cursor cursor = cursor_at_key(&table, number);
        if (head->is_lease || has_expired(&table, &head->entry))
            continue;
        char *text = mempcpy(keys->bytes + keys->length, &head->entry.key_length, sizeof(uint32_t));
        transfer(&cursor, TRANSFER_READ, text, head->entry.key_length);
        keys->length += sizeof(uint32_t) + head->entry.key_length;
    }
    table_unlock(&table);
    return fits ? 0 : needed;
}

Array *user_cache_keys(Vm *vm)
{
    Buffer keys = buffer_new(vm);
    Array *list = array_new(vm, 0);

    for (size_t needed; (needed = copy_keys(vm, &keys));)
        buffer_reserve(&keys, needed + needed / 8);
    for (size_t at = 0; at < keys.length;) {
        uint32_t length;
        memcpy(&length, keys.bytes + at, sizeof length);
        array_push(vm, list, value_bytes(vm, keys.bytes + at + sizeof length, length));
        at += sizeof length + length;
    }
    buffer_free(&keys);
    return list;
}

UserStatistics user_cache_statistics(Vm *vm)
{
    Table table = table_lock(vm);
    UserStatistics statistics = table.held->statistics;

    statistics.entries = table.held->entry_count;
    statistics.buckets = (uint64_t)table.held->bucket_page_count * BUCKETS_IN_PAGE;
    statistics.bytes_used = (uint64_t)(table.held->block_count - table.held->free_count) * USER_BLOCK_SIZE;
    statistics.quota = (uint64_t)table.quota * USER_BLOCK_SIZE;
    table_unlock(&table);
    return statistics;
}
