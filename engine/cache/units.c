/* units.c: units by their content, and the index from paths to them. */

/* The EVP interface would add a millisecond of set-up to every run of the command. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "cache/units.h"
#include "cache/control.h"
#include "cache/copy.h"
#include "cache/local_symbols.h"
#include "cache/trail.h"
#include "site/engine.h"
#include "site/gateway.h"
#include "site/last_status.h"
#include <apr_hash.h>
#include <apr_time.h>
#include <openssl/sha.h>
#include <time.h>

/* A file could change again within the resolution of its time stamps, so a newer one is not indexed by its path. */
#define SETTLING_SECONDS 2

/* Stamps that have a fraction of a second come from a clock that ticks well within this. */
#define FINE_SETTLING_TIME apr_time_from_msec(50)

/* How many paths of one request can have the same content and still run from the cache. */
#define COPY_LIMIT 64

/* eval()'s code may fill one part in so many of a generation, which leaves files the rest. */
#define EVAL_SHARE 16

/* What including a file reads of its unit, which no processor has in its cache from one request to the next. */
#define USUAL_UNIT_HEAD 640

typedef struct Digest {
    uint8_t bytes[SHA256_DIGEST_LENGTH];
} Digest;

/* All that a unit depends on beside its source, and who may have it. It has no padding. */
typedef struct Context {
    uint8_t confinement[GATEWAY_IDENTITY_SIZE];
    Digest disabled_functions;
    CompileOptions options;
} Context;

typedef struct UnitEntry {
    Digest digest;
    uint32_t copy;
    bool is_eval;
    const Unit *unit;
    size_t size; /* what it added to the generation */
} UnitEntry;

typedef struct Stamp {
    uint64_t device, inode, size;
    apr_time_t modified, changed;
    time_t reset_time; /* of the site's last opcache_reset() */
} Stamp;

typedef struct PathEntry {
    IndexedFile file; /* with the first copy */
    Stamp stamp;
    const Digest *digest;
    Context context;
} PathEntry;

typedef struct OwnPath {
    PathEntry entry;
    bool has_settled;
    Instant read;          /* if it has not, the entry holds no longer than this */
    apr_time_t first_read; /* with this stamp, by the clock of instants */
} OwnPath;

typedef struct Units {
    bool is_started;
    uint64_t hits; /* the shared count would be fought over by all processors */
    Digest disabled_functions;
    _Atomic time_t *reset_time;
    Array *own;       /* a table of those in the request's heap, by the digest of their digest and path */
    Array *own_paths; /* the index for those and for new files: a table of OwnPath, by path */
} Units;

REQUEST_STATE(Units, units_of)

/* Keys */

static Digest digest_of(const void *head, size_t head_size, const String *text)
{
    Digest digest;
    SHA256_CTX state;
    SHA256_Init(&state);
    SHA256_Update(&state, head, head_size);
    SHA256_Update(&state, text->bytes, text->length);
    SHA256_Final(digest.bytes, &state);
    return digest;
}

static Units *started_units(Vm *vm)
{
    Units *units = units_of(vm);
    if (UNLIKELY(!units->is_started)) {
        const String *disabled = cache_disabled_functions(vm);
        if (disabled->length)
            units->disabled_functions = digest_of("", 0, disabled);
        if (generation_of(vm))
            units->reset_time = &vm->engine->cache->control->reset_times[image_choose_tenant(vm) % RESET_TIME_COUNT];
        units->own = units->own_paths = array_empty();
        units->is_started = true;
    }
    return units;
}

static Context context_of(Vm *vm, const CompileOptions *options, bool is_private)
{
    Context context = {.disabled_functions = started_units(vm)->disabled_functions, .options = *options};
    if (is_private)
        memcpy(context.confinement, gateway_identity(vm), sizeof context.confinement);
    return context;
}

/* In microseconds, which is all that Apache knows of a script's times. */
static apr_time_t time_of(struct timespec time)
{
    return (apr_time_t)((uint64_t)time.tv_sec * APR_USEC_PER_SEC + (uint64_t)time.tv_nsec / 1000);
}

static Stamp stamp_of(Vm *vm, const struct stat *status)
{
    const _Atomic time_t *reset_time = started_units(vm)->reset_time;

    return (Stamp){status->st_dev,           status->st_ino,           (uint64_t)status->st_size,
                   time_of(status->st_mtim), time_of(status->st_ctim), reset_time ? *reset_time : 0};
}

static uint32_t unit_hash(const Digest *digest, uint32_t copy)
{
    return hash_bytes((const char *)digest, sizeof *digest) + hash_integer(copy);
}

typedef struct PathKey {
    const Context *context;
    const char *bytes;
    size_t length;
    uint32_t hash;
} PathKey;

static PathKey path_key(const Context *context, const char *bytes, size_t length)
{
    return (PathKey){context, bytes, length,
                     hash_bytes(bytes, length) + hash_bytes((const char *)context, sizeof *context)};
}

static PathKey key_of_entry(const PathEntry *entry)
{
    return path_key(&entry->context, entry->file.path->bytes, entry->file.path->length);
}

/* The shared tables */

static const UnitEntry *find_unit_entry(const Generation *generation, const Digest *digest, uint32_t copy)
{
    const UnitEntry *entry;
    CANDIDATES_FOREACH (generation, TABLE_UNITS, unit_hash(digest, copy), entry)
        if (entry->copy == copy && memcmp(&entry->digest, digest, sizeof *digest) == 0)
            return entry;
    return NULL;
}

static const PathEntry *find_path_entry(const Generation *generation, PathKey key)
{
    const PathEntry *entry;
    CANDIDATES_FOREACH (generation, TABLE_PATHS, key.hash, entry)
        if (entry->file.path->length == key.length && memcmp(entry->file.path->bytes, key.bytes, key.length) == 0 &&
            memcmp(&entry->context, key.context, sizeof *key.context) == 0)
            return entry;
    return NULL;
}

static bool has_stamp(const PathEntry *entry, const Stamp *stamp)
{
    return entry && memcmp(&entry->stamp, stamp, sizeof *stamp) == 0;
}

static const void *build_unit_entry(Image *image, const void *data)
{
    const UnitEntry *wanted = data;
    const UnitEntry *rival = find_unit_entry(image_generation(image), &wanted->digest, wanted->copy);
    if (rival)
        return rival->unit;
    UnitEntry *entry = image_copy(image, wanted, sizeof *wanted);
    entry->unit = copy_unit(image, wanted->unit);
    entry->size = image_size(image);
    if (entry->is_eval)
        image_generation(image)->index->used_by_eval += entry->size;
    image_publish(image, TABLE_UNITS, unit_hash(&entry->digest, entry->copy), entry, NULL);
    return entry->unit;
}

static const void *build_path_entry(Image *image, const void *data)
{
    const PathEntry *wanted = data;
    const PathEntry *old = find_path_entry(image_generation(image), key_of_entry(wanted));
    if (has_stamp(old, &wanted->stamp))
        return old;
    PathEntry *entry = image_copy(image, wanted, sizeof *wanted);
    entry->file.path = image_string(image, wanted->file.path);
    image_publish(image, TABLE_PATHS, key_of_entry(wanted).hash, entry, old);
    return image_address(image, entry);
}

static void index_path(Vm *vm, const Digest *digest, String *path, const struct stat *status,
                       const CompileOptions *options)
{
    const UnitEntry *first = find_unit_entry(generation_of(vm), digest, 0);
    /* A second reset within the same second would not change the stamp. */
    if (!first || *started_units(vm)->reset_time == time(NULL))
        return;
    PathEntry entry = {{path, first->unit}, stamp_of(vm, status), &first->digest, context_of(vm, options, true)};
    if (!has_stamp(find_path_entry(generation_of(vm), key_of_entry(&entry)), &entry.stamp))
        image_store(vm, build_path_entry, &entry);
}

/* The request's own index, which spares a template that is new or not cached from being read each time */

/* A file with a fine stamp also settles by being watched: its clock has ticked since the request first read it. */
static void index_own_path(Vm *vm, const Unit *unit, String *path, const struct stat *status,
                           const CompileOptions *options, bool has_settled)
{
    Units *units = units_of(vm);
    OwnPath *old = table_find(units->own_paths, path);
    Instant now = instant_now(vm);
    OwnPath own = {{.file = {path, unit}, .stamp = stamp_of(vm, status), .context = context_of(vm, options, true)},
                   has_settled,
                   now,
                   time_of(now.tick)};

    if (old && has_stamp(&old->entry, &own.entry.stamp)) {
        own.first_read = old->first_read;
        own.has_settled |= status->st_ctim.tv_nsec && time_of(old->read.tick) - old->first_read > FINE_SETTLING_TIME;
    }
    table_set(vm, &units->own_paths, path, memcpy(old ?: vm_allocate(vm, sizeof own), &own, sizeof own));
}

static const Unit *find_own_file(Vm *vm, const String *path, const struct stat *status, const CompileOptions *options)
{
    const OwnPath *own = table_find(started_units(vm)->own_paths, path);

    if (!own || (!own->has_settled && !instant_lasts(vm, &own->read)))
        return NULL;
    Context context = context_of(vm, options, true);
    Stamp stamp = stamp_of(vm, status);
    if (!has_stamp(&own->entry, &stamp) || memcmp(&own->entry.context, &context, sizeof context) != 0)
        return NULL;
    units_of(vm)->hits += own->entry.file.unit->is_shared;
    return own->entry.file.unit;
}

/* Binding */

static bool is_free_for(const Vm *vm, const Unit *unit, const String *path)
{
    const String *bound = vm->symbols[unit->state_symbol];
    return !bound || string_equals(bound, path);
}

static const Unit *bind_path(Vm *vm, const Unit *unit, String *path)
{
    if (unit->is_shared)
        symbols_catch_up(vm);
    symbol_set_state(vm, unit->state_symbol, path);
    return unit;
}

/* Returns a shared copy that no other path has in this request; or NULL, with the first number that has no copy. */
static const Unit *find_free_copy(Vm *vm, const Digest *digest, const String *path, uint32_t *copy)
{
    const UnitEntry *entry;
    for (*copy = 0; (entry = find_unit_entry(generation_of(vm), digest, *copy)); ++*copy)
        if (is_free_for(vm, entry->unit, path))
            return entry->unit;
    return NULL;
}

const IndexedFile *units_find_path(Vm *vm, const char *path, size_t length, const CompileOptions *options)
{
    const Generation *generation = generation_of(vm);
    if (!generation)
        return NULL;
    Context context = context_of(vm, options, true);
    PathKey key = path_key(&context, path, length);
    const PathEntry *entry = find_path_entry(generation, key);
    if (!entry)
        return NULL;
    if (trail_is_recording(vm))
        trail_note_entry(vm, TABLE_PATHS, key.hash, entry, sizeof *entry + sizeof(String) + length);
    for (size_t offset = 0; offset < USUAL_UNIT_HEAD; offset += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)entry->file.unit + offset);
    return &entry->file;
}

static bool is_current(Vm *vm, const PathEntry *entry, const struct stat *status)
{
    if (!status)
        return !has_stamp(entry, &(Stamp){0}) && entry->stamp.reset_time == *started_units(vm)->reset_time;
    Stamp stamp = stamp_of(vm, status);
    return has_stamp(entry, &stamp);
}

const Unit *units_take(Vm *vm, const IndexedFile *file, const struct stat *status)
{
    const PathEntry *entry = CONTAINER_OF(file, const PathEntry, file);
    if (!is_current(vm, entry, status))
        return NULL;
    uint32_t copy;
    const Unit *unit =
        is_free_for(vm, file->unit, file->path) ? file->unit : find_free_copy(vm, entry->digest, file->path, &copy);
    if (!unit)
        return NULL;
    units_of(vm)->hits++;
    return bind_path(vm, unit, file->path);
}

const Unit *units_find_file(Vm *vm, const String *path, const struct stat *status, const CompileOptions *options)
{
    const IndexedFile *file = units_find_path(vm, path->bytes, path->length, options);
    const Unit *unit = file ? units_take(vm, file, status) : NULL;

    return unit ? unit : find_own_file(vm, path, status, options);
}

/* Compiling */

static bool has_anonymous_class(const Unit *unit)
{
    for (uint32_t i = 0; i < unit->class_count; i++)
        if (unit->classes[i]->flags & CLASS_ANONYMOUS)
            return true;
    return false;
}

/* Much of what eval() gets has data in it and never comes again, so a text is kept only from its second compiling. */
static bool admits_eval(const Generation *generation, const Digest *digest, size_t length)
{
    uint32_t words[2];

    memcpy(words, digest, sizeof words);
    return atomic_exchange(&generation->index->eval_sightings[words[0] % EVAL_SIGHTING_COUNT], words[1]) == words[1] &&
           generation->index->used_by_eval + length < generation->size / EVAL_SHARE;
}

/* `copy` is the number to share it under, or COPY_LIMIT to keep it to the request. */
static const Unit *compile_once(Vm *vm, const String *source, String *path, const CompileOptions *options,
                                const Digest *digest, uint32_t copy)
{
    Units *units = units_of(vm);
    Digest own_key = digest_of(digest, sizeof *digest, path);
    const Value *own = array_find_bytes(units->own, (const char *)&own_key, sizeof own_key);
    if (own)
        return own->pointer;

    const Unit *unit = compile_source(vm, source->bytes, source->length, path, options);
    if (!unit)
        return NULL;
    if (cache_process(vm) && !options->is_eval)
        atomic_fetch_add_explicit(&cache_process(vm)->compiles, 1, memory_order_relaxed);
    /* Each eval() of an anonymous class makes a new class. */
    if (options->is_eval && has_anonymous_class(unit))
        return bind_path(vm, unit, path);

    bool is_kept = copy < COPY_LIMIT && (!options->is_eval || admits_eval(generation_of(vm), digest, source->length));
    const Unit *shared =
        is_kept ? image_store(vm, build_unit_entry, &(UnitEntry){*digest, copy, options->is_eval, unit, 0}) : NULL;
    if (shared)
        return bind_path(vm, shared, path);
    table_set(vm, &units->own, string_intern(vm, (const char *)&own_key, sizeof own_key), unit);
    return bind_path(vm, unit, path);
}

const Unit *units_get(Vm *vm, const String *source, String *path, const struct stat *status,
                      const CompileOptions *options)
{
    bool is_shareable = (status || options->is_eval) && generation_of(vm);
    if (is_shareable && status)
        trail_give_up(vm);
    Context context = context_of(vm, options, is_shareable && (!status || vm->engine->options.cache_is_private));
    Digest digest = digest_of(&context, sizeof context, source);
    bool has_settled = status && status->st_ctime + SETTLING_SECONDS < time(NULL);
    uint32_t copy = COPY_LIMIT;
    const Unit *unit = is_shareable ? find_free_copy(vm, &digest, path, &copy) : NULL;

    if (unit && status)
        units_of(vm)->hits++;
    unit = unit ? bind_path(vm, unit, path) : compile_once(vm, source, path, options, &digest, copy);
    if (!unit || !status)
        return unit;
    if (is_shareable && has_settled)
        index_path(vm, &digest, path, status, options);
    if (!unit->is_shared || !has_settled)
        index_own_path(vm, unit, path, status, options, has_settled);
    return unit;
}

/* Managing */

void units_report_hits(Vm *vm)
{
    if (units_of(vm)->hits)
        atomic_fetch_add_explicit(&cache_process(vm)->hits, units_of(vm)->hits, memory_order_relaxed);
    units_of(vm)->hits = 0;
}

void units_forget_file(Vm *vm, const String *path, const CompileOptions *options)
{
    OwnPath *own = table_find(started_units(vm)->own_paths, path);

    if (own)
        own->entry.stamp = (Stamp){0};
    if (!generation_of(vm))
        return;
    Context context = context_of(vm, options, true);
    const PathEntry *old = find_path_entry(generation_of(vm), path_key(&context, path->bytes, path->length));
    if (!old || has_stamp(old, &(Stamp){0}))
        return;
    PathEntry voided = *old;
    voided.stamp = (Stamp){0};
    if (!image_store(vm, build_path_entry, &voided))
        units_forget_site(vm);
}

void units_forget_site(Vm *vm)
{
    ARRAY_FOREACH (started_units(vm)->own_paths, own)
        ((OwnPath *)own.value->pointer)->entry.stamp = (Stamp){0};
    if (generation_of(vm))
        *units_of(vm)->reset_time = time(NULL);
}

PhtmlCacheSharing units_sharing(const Generation *generation, apr_pool_t *scratch)
{
    PhtmlCacheSharing sharing = {0};
    apr_hash_t *seen = apr_hash_make(scratch);

    for (uint32_t position = 0; position <= generation->masks[TABLE_PATHS]; position++) {
        const PathEntry *entry = generation_entry(generation, TABLE_PATHS, position);
        if (!entry)
            continue;
        sharing.files++;
        if (apr_hash_get(seen, entry->digest, sizeof(Digest)))
            sharing.bytes_saved += CONTAINER_OF(entry->digest, const UnitEntry, digest)->size;
        else
            apr_hash_set(seen, entry->digest, sizeof(Digest), entry);
    }
    sharing.units = apr_hash_count(seen);
    return sharing;
}

String *unit_path(Vm *vm, const Unit *unit)
{
    String *path = unit ? vm->symbols[unit->state_symbol] : NULL;
    return path ? path : string_empty();
}
