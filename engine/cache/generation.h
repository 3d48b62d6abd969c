/* generation.h: the shared memory of the opcode cache, as a reader sees it. image.h is the writer's side.
 *
 * A generation is DATA, which is mapped read-only and only ever appended to, and a writable INDEX of hash tables whose
 * slots hold places in the data. A slot is stored after what it leads to is complete, so readers take no lock. */
#pragma once
#include "cache/symbol_key.h"
#include <sys/types.h>

/* A place is an offset in the data, in units of this many bytes. 0 is none. */
#define PLACE_UNIT 8

#define FILE_CHECK_COUNT 65536
#define EVAL_SIGHTING_COUNT 16384

typedef enum Table {
    TABLE_STRINGS,
    TABLE_NAMES,
    TABLE_UNITS,
    TABLE_PATHS,
    TABLE_CLASSES,
    TABLE_ARRAYS,
    TABLE_TOTAL
} Table;

typedef struct NameEntry {
    String *text;
    uint32_t hash, symbol;
    SymbolKind kind;
} NameEntry;

/* All zero for an empty generation. Only the holder of the cache's lock changes it. */
typedef struct GenerationIndex {
    _Atomic size_t used;
    _Atomic uint32_t symbol_count;
    _Atomic bool is_closed; /* it is full, or a writer died in it: nothing more is added */
    uint32_t entry_counts[TABLE_TOTAL];
    _Atomic size_t used_by_eval, used_by_arrays;
    _Atomic uint64_t file_checks[FILE_CHECK_COUNT];       /* any request changes these: see vm/written_paths.c */
    _Atomic uint32_t eval_sightings[EVAL_SIGHTING_COUNT]; /* and these: see units.c */
    uint32_t name_places[SYMBOL_FIRST_LOCAL - SYMBOL_FIRST_SHARED]; /* by symbol; 0 for an anonymous one */
} GenerationIndex;

/* See trail_ring.h. */
typedef struct TrailRing {
    struct RingHead *head;
    _Atomic uint32_t *slots, *words;
    uint32_t word_mask;
} TrailRing;

typedef struct Generation {
    const char *data;
    size_t size;
    off_t index_offset, data_offset; /* in the cache's file */
    GenerationIndex *index;
    _Atomic uint32_t *slots[TABLE_TOTAL];
    uint32_t masks[TABLE_TOTAL];
    TrailRing trails;
} Generation;

/* The generation that the request has pinned, or NULL if it has no cache. */
const Generation *generation_of(Vm *vm);

static inline bool generation_holds(const Generation *generation, const void *pointer)
{
    return (uintptr_t)pointer - (uintptr_t)generation->data < generation->size;
}

static inline const void *generation_at(const Generation *generation, uint32_t place)
{
    return place ? generation->data + (size_t)place * PLACE_UNIT : NULL;
}

/* `position` wraps around. */
static inline _Atomic uint32_t *generation_slot(const Generation *generation, Table table, uint32_t position)
{
    return &generation->slots[table][position & generation->masks[table]];
}

/* Returns the entry in that slot, or NULL. */
static inline const void *generation_entry(const Generation *generation, Table table, uint32_t position)
{
    _Atomic uint32_t *slot = generation_slot(generation, table, position);
    return generation_at(generation, atomic_load_explicit(slot, memory_order_acquire));
}

/* Similar texts have neighbouring hashes, which must not crowd one stretch of a table. */
static inline uint32_t first_position(uint32_t hash)
{
    return hash * 0x9e3779b1U;
}

/* Points `entry` at each entry of the table that may have this hash. */
#define CANDIDATES_FOREACH(generation, table, hash, entry) \
    for (uint32_t position = first_position(hash); ((entry) = generation_entry(generation, table, position)); \
         position++)

/* Every shared symbol below this one can be found by its name and by its number. */
static inline uint32_t generation_next_symbol(const Generation *generation)
{
    return SYMBOL_FIRST_SHARED + atomic_load_explicit(&generation->index->symbol_count, memory_order_acquire);
}

/* Returns NULL for an anonymous symbol. */
static inline const NameEntry *generation_name(const Generation *generation, uint32_t symbol)
{
    return generation_at(generation, generation->index->name_places[symbol - SYMBOL_FIRST_SHARED]);
}

static inline bool name_entry_is(const NameEntry *name, const SymbolKey *key)
{
    return name->hash == key->hash && name->kind == key->kind &&
           symbol_key_is(key, name->text->bytes, name->text->length);
}

/* Returns 0 if the generation has not numbered the name. */
static inline uint32_t generation_find_symbol(const Generation *generation, const SymbolKey *key)
{
    const NameEntry *name;
    CANDIDATES_FOREACH (generation, TABLE_NAMES, key->hash, name)
        if (name_entry_is(name, key))
            return name->symbol;
    return 0;
}
