/* image.c: building an image, paying for it, and publishing it. */
#include "cache/image.h"
#include "cache/control.h"
#include "cache/local_symbols.h"
#include "site/engine.h"
#include "site/site.h"
#include <apr_hash.h>
#include <apr_tables.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHARED_SYMBOL_COUNT (SYMBOL_FIRST_LOCAL - SYMBOL_FIRST_SHARED)
#define IMAGE_ALIGNMENT 16

typedef struct Publication {
    Table table;
    uint32_t hash, place;
    const void *replaced;
} Publication;

typedef struct Deferred {
    Relocator *relocate;
    void *item;
} Deferred;

struct Image {
    Vm *vm;
    const Generation *generation;
    size_t start; /* in the generation's data */
    char *draft;
    size_t size, limit;
    apr_pool_t *pool;
    apr_hash_t *copies, *strings, *symbols; /* by address, by text and by local number */
    apr_array_header_t *publications, *deferred;
    uint32_t entry_counts[TABLE_TOTAL], symbol_count; /* what it adds */
    jmp_buf abandoned;
};

typedef struct Payer {
    bool is_chosen;
    uint64_t tenant; /* 0 for a site that is not confined, which has no quota */
} Payer;

REQUEST_STATE(Payer, payer_of)

/* Building */

void image_abandon(Image *image)
{
    longjmp(image->abandoned, 1);
}

void image_check_stack(Image *image)
{
    if (stack_is_exhausted(image->vm->stack.machine_limit))
        image_abandon(image);
}

const Generation *image_generation(const Image *image)
{
    return image->generation;
}

size_t image_size(const Image *image)
{
    return image->size;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

void *image_allocate(Image *image, size_t size)
{
    size = round_up(size, PLACE_UNIT);
    if (size > image->limit - image->size)
        image_abandon(image);
    image->size += size;
    return image->draft + image->size - size;
}

void *image_copy(Image *image, const void *bytes, size_t size)
{
    void *draft = image_allocate(image, size);
    return size ? memcpy(draft, bytes, size) : draft;
}

void image_align(Image *image, size_t alignment)
{
    image_allocate(image, round_up(image->size, alignment) - image->size);
}

static size_t offset_of(const Image *image, const void *draft)
{
    return image->start + (size_t)((const char *)draft - image->draft);
}

void *image_address(const Image *image, const void *draft)
{
    return (void *)(image->generation->data + offset_of(image, draft));
}

void *image_draft(const Image *image, const void *address)
{
    return image->draft + ((const char *)address - image->generation->data - image->start);
}

void image_remember(Image *image, const void *original, const void *copy)
{
    const void **key = apr_palloc(image->pool, sizeof *key);
    *key = original;
    apr_hash_set(image->copies, key, sizeof *key, copy);
}

void *image_recall(const Image *image, const void *original)
{
    return apr_hash_get(image->copies, &original, sizeof original);
}

void image_publish(Image *image, Table table, uint32_t hash, const void *draft, const void *replaced)
{
    APR_ARRAY_PUSH(image->publications, Publication) =
        (Publication){table, hash, offset_of(image, draft) / PLACE_UNIT, replaced};
    image->entry_counts[table] += !replaced;
}

void image_defer(Image *image, Relocator *relocate, void *item)
{
    APR_ARRAY_PUSH(image->deferred, Deferred) = (Deferred){relocate, item};
}

String *image_string(Image *image, const String *string)
{
    if (!string || generation_holds(image->generation, string))
        return (String *)string;
    if (string->length <= 1)
        return string->length ? string_of_byte(string->bytes[0]) : string_empty();

    uint32_t hash = string_hash(string);
    const String *shared;
    CANDIDATES_FOREACH (image->generation, TABLE_STRINGS, hash, shared)
        if (shared->hash == hash && string_equals(shared, string))
            return (String *)shared;
    String *address = apr_hash_get(image->strings, string->bytes, (apr_ssize_t)string->length);
    if (address)
        return address;

    String *draft = image_copy(image, string, string_block_size(string->length));
    draft->header = (Counted){2, STRING_BITS | COUNTED_IMMUTABLE};
    draft->hash = hash;
    draft->flags = STRING_IN_CACHE;
    image_publish(image, TABLE_STRINGS, hash, draft, NULL);
    address = image_address(image, draft);
    apr_hash_set(image->strings, draft->bytes, (apr_ssize_t)draft->length, address);
    return address;
}

uint32_t image_symbol(Image *image, uint32_t symbol)
{
    if (symbol < SYMBOL_FIRST_LOCAL)
        return symbol;
    const NameEntry *local = symbols_local_name(image->vm, symbol);
    uint32_t shared = (uintptr_t)apr_hash_get(image->symbols, &local->symbol, sizeof local->symbol);
    if (!shared && local->text) {
        SymbolKey key = symbol_key(local->kind, local->text->bytes, local->text->length);
        shared = generation_find_symbol(image->generation, &key);
    }
    if (shared)
        return shared;

    shared = generation_next_symbol(image->generation) + image->symbol_count++;
    apr_hash_set(image->symbols, &local->symbol, sizeof local->symbol, (void *)(uintptr_t)shared);
    if (local->text) {
        NameEntry name = {image_string(image, local->text), local->hash, shared, local->kind};
        image_publish(image, TABLE_NAMES, name.hash, image_copy(image, &name, sizeof name), NULL);
    }
    return shared;
}

/* Room */

static size_t entry_limit(const Generation *generation, Table table)
{
    return ((size_t)generation->masks[table] + 1) / 4 * 3;
}

/* The image's share of whatever it uses most of (data, a table or symbols), counted in bytes of a generation. */
static size_t image_cost(const Image *image)
{
    const Generation *generation = image->generation;
    size_t cost = image->symbol_count * generation->size / SHARED_SYMBOL_COUNT;
    for (Table table = 0; table < TABLE_TOTAL; table++) {
        size_t share = image->entry_counts[table] * generation->size / entry_limit(generation, table);
        cost = share > cost ? share : cost;
    }
    return image->size > cost ? image->size : cost;
}

static bool image_fits(const Image *image)
{
    const Generation *generation = image->generation;
    for (Table table = 0; table < TABLE_TOTAL; table++)
        if (generation->index->entry_counts[table] + image->entry_counts[table] > entry_limit(generation, table))
            return false;
    return image->start + image->size <= generation->size &&
           generation->index->symbol_count + image->symbol_count <= SHARED_SYMBOL_COUNT;
}

uint64_t image_choose_tenant(Vm *vm)
{
    Payer *payer = payer_of(vm);
    if (!payer->is_chosen)
        memcpy(&payer->tenant, site_identity(vm), sizeof payer->tenant);
    payer->is_chosen = true;
    return payer->tenant;
}

/* Committing */

static bool write_all(int descriptor, const char *bytes, size_t size, off_t offset)
{
    while (size) {
        ssize_t written = pwrite(descriptor, bytes, size, offset);
        if (written <= 0)
            return false;
        bytes += written;
        offset += written;
        size -= (size_t)written;
    }
    return true;
}

static void publish(const Generation *generation, const Publication *entry)
{
    uint32_t position = first_position(entry->hash);
    while (generation_entry(generation, entry->table, position) != entry->replaced)
        position++;
    generation->index->entry_counts[entry->table] += !entry->replaced;
    atomic_store_explicit(&generation->slots[entry->table][position & generation->masks[entry->table]], entry->place,
                          memory_order_release);
}

/* Names go first: whoever finds the code must find every symbol in it below generation_next_symbol(). */
static bool commit(const Image *image, const Cache *cache)
{
    const Generation *generation = image->generation;
    GenerationIndex *index = generation->index;
    if (!write_all(cache->descriptor, image->draft, image->size, generation->data_offset + (off_t)image->start))
        return false;
    index->used = image->start + image->size;

    const Publication *first = (const Publication *)image->publications->elts;
    const Publication *end = first + image->publications->nelts;
    for (const Publication *entry = first; entry < end; entry++) {
        if (entry->table == TABLE_NAMES) {
            const NameEntry *name = generation_at(generation, entry->place);
            index->name_places[name->symbol - SYMBOL_FIRST_SHARED] = entry->place;
            publish(generation, entry);
        }
    }
    index->symbol_count += image->symbol_count;
    for (const Publication *entry = first; entry < end; entry++)
        if (entry->table != TABLE_NAMES)
            publish(generation, entry);
    return true;
}

/* APR's own function would let a script choose strings that collide while it holds the lock. */
static unsigned hash_key(const char *key, apr_ssize_t *length)
{
    return hash_bytes(key, (size_t)*length);
}

static const void *build_whole(Image *image, ImageBuilder *build, const void *data)
{
    const void *result = build(image, data);
    for (int i = 0; i < image->deferred->nelts; i++) {
        Deferred step = APR_ARRAY_IDX(image->deferred, i, Deferred);
        step.relocate(image, step.item);
    }
    return result;
}

static NOINLINE const void *try_to_build(Image *image, ImageBuilder *build, const void *data)
{
    return setjmp(image->abandoned) ? NULL : build_whole(image, build, data);
}

/* No image may take more than half a generation, so that a file which can never fit does not empty the cache. */
static const void *store_locked(Image *image, Cache *cache, ImageBuilder *build, const void *data)
{
    uint64_t tenant = payer_of(image->vm)->tenant;
    Allowance unlimited = {0}, *allowance = tenant ? cache_allowance(cache, tenant) : &unlimited;
    if (!allowance || allowance->spent >= image->limit)
        return NULL;
    image->limit -= allowance->spent;
    image->start = round_up(image->generation->index->used + 1, IMAGE_ALIGNMENT);

    const void *result = try_to_build(image, build, data);
    size_t cost = image_cost(image);
    allowance->spent += cost;
    if (!result || cost > image->limit)
        return NULL;
    if (!image->size && !image->symbol_count)
        return result;
    if (!image_fits(image)) {
        cache_close_generation(cache);
        return NULL;
    }
    return commit(image, cache) ? result : NULL;
}

const void *image_store(Vm *vm, ImageBuilder *build, const void *data)
{
    const Generation *generation = generation_of(vm);
    if (!generation || generation->index->is_closed)
        return NULL;
    size_t largest = generation->size / 2;
    Image image = {.vm = vm, .generation = generation, .limit = largest};
    image.draft = mmap(NULL, largest, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (image.draft == MAP_FAILED)
        return NULL;
    /* A pool apart from the request's, whose failure would leave by longjmp(). */
    apr_pool_create_unmanaged(&image.pool);
    image.copies = apr_hash_make_custom(image.pool, hash_key);
    image.strings = apr_hash_make_custom(image.pool, hash_key);
    image.symbols = apr_hash_make_custom(image.pool, hash_key);
    image.publications = apr_array_make(image.pool, 64, sizeof(Publication));
    image.deferred = apr_array_make(image.pool, 64, sizeof(Deferred));

    const void *result = NULL;
    Cache *cache = vm->engine->cache;
    if (cache_lock(cache, generation)) {
        result = store_locked(&image, cache, build, data);
        cache_unlock(cache);
    }
    apr_pool_destroy(image.pool);
    munmap(image.draft, largest);
    return result;
}
