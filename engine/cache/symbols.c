/* symbols.c: numbering names, and the request's declarations.
 *
 * A name is a built-in's, or else has the generation's number, or else one of the request's own. When the generation
 * numbers a name that already has a local number, the two become TWINS, and every store goes to both slots. */
#include "cache/builtins.h"
#include "cache/local_symbols.h"
#include "cache/trail.h"
#include "value/php5.h"
#include "value/upcalls.h"

#define FIRST_CAPACITY 64
#define KNOWN_NAME_COUNT 2048

typedef struct LocalSymbol {
    NameEntry name;
    uint32_t twin;
} LocalSymbol;

typedef struct Symbols {
    uint32_t *filled; /* the slots to empty at the end, in order of declaration */
    uint32_t filled_count, filled_capacity;
    LocalSymbol *locals; /* by number, from SYMBOL_FIRST_LOCAL */
    uint32_t local_count, local_capacity;
    uint32_t *table; /* the numbers of named locals, by open addressing; twice as large as `local_capacity` */
    uint32_t name_count, twin_count;
    uint32_t first_unseen; /* shared symbols below this one have been matched with their twins */
    bool knows_own_names;  /* some of the KnownNames end with the request */
} Symbols;

REQUEST_STATE(Symbols, symbols_of)

static SymbolKey key_of_entry(const NameEntry *name)
{
    return symbol_key(name->kind, name->text->bytes, name->text->length);
}

/* The request's own table */

static LocalSymbol *local_at(const Symbols *symbols, uint32_t symbol)
{
    return &symbols->locals[symbol - SYMBOL_FIRST_LOCAL];
}

static LocalSymbol *local_find(const Symbols *symbols, const SymbolKey *key)
{
    if (!symbols->name_count)
        return NULL;
    uint32_t mask = 2 * symbols->local_capacity - 1;
    for (uint32_t at = key->hash & mask; symbols->table[at]; at = (at + 1) & mask) {
        LocalSymbol *local = local_at(symbols, symbols->table[at]);
        if (name_entry_is(&local->name, key))
            return local;
    }
    return NULL;
}

static void local_index(Symbols *symbols, const NameEntry *name)
{
    uint32_t mask = 2 * symbols->local_capacity - 1, at = name->hash & mask;
    while (symbols->table[at])
        at = (at + 1) & mask;
    symbols->table[at] = name->symbol;
}

static void locals_grow(Vm *vm, Symbols *symbols)
{
    size_t old = symbols->local_capacity, capacity = old ? 2 * old : FIRST_CAPACITY;
    if (capacity > SYMBOL_LIMIT - SYMBOL_FIRST_LOCAL)
        fatal_error(vm, "A request cannot have more than %zu names of functions, classes and constants", old);

    uint32_t *table = heap_allocate_zeroed(&vm->heap, 2 * capacity * sizeof *table);
    symbols->locals =
        heap_resize(&vm->heap, symbols->locals, old * sizeof(LocalSymbol), capacity * sizeof(LocalSymbol));
    vm_free(vm, symbols->table, 2 * old * sizeof *table);
    symbols->table = table;
    symbols->local_capacity = capacity;
    for (uint32_t i = 0; i < symbols->local_count; i++)
        if (symbols->locals[i].name.text)
            local_index(symbols, &symbols->locals[i].name);
}

static NameEntry *local_add(Vm *vm, Symbols *symbols)
{
    if (symbols->local_count == symbols->local_capacity)
        locals_grow(vm, symbols);
    LocalSymbol *local = &symbols->locals[symbols->local_count];
    *local = (LocalSymbol){.name.symbol = SYMBOL_FIRST_LOCAL + symbols->local_count++};
    return &local->name;
}

const NameEntry *symbols_local_name(Vm *vm, uint32_t symbol)
{
    return &local_at(symbols_of(vm), symbol)->name;
}

/* Numbers */

/* Returns 0 if the name has no number yet. */
static uint32_t symbol_of(Vm *vm, const SymbolKey *key)
{
    uint32_t symbol = builtins_symbol(key, vm->dialect);
    if (symbol)
        return symbol;
    const LocalSymbol *local = local_find(symbols_of(vm), key);
    if (local)
        return local->name.symbol;
    const Generation *generation = generation_of(vm);
    symbol = generation ? generation_find_symbol(generation, key) : 0;
    if (trail_is_recording(vm))
        trail_note_entry(vm, TABLE_NAMES, key->hash, symbol ? generation_name(generation, symbol) : NULL,
                         sizeof(NameEntry));
    return symbol;
}

/* `text`, if not NULL, is immutable and has the key's bytes. */
static uint32_t symbol_assign(Vm *vm, const SymbolKey *key, String *text)
{
    /* What the boot Vm compiles serves every generation, so its other names are looked up by their text. */
    if (vm_is_boot(vm))
        return builtins_symbol(key, DIALECT_PHP8);

    /* Read ahead of the lookup, so that a name which another child numbers in between counts as unseen. */
    Symbols *symbols = symbols_of(vm);
    const Generation *generation = generation_of(vm);
    if (generation && symbols->name_count == symbols->twin_count)
        symbols->first_unseen = generation_next_symbol(generation);
    uint32_t symbol = symbol_of(vm, key);
    if (symbol)
        return symbol;

    if (!text)
        text = string_intern(vm, key->bytes, key->length);
    NameEntry *name = local_add(vm, symbols);
    name->text = text;
    name->hash = key->hash;
    name->kind = key->kind;
    local_index(symbols, name);
    symbols->name_count++;
    return name->symbol;
}

Name name_new(Vm *vm, SymbolKind kind, String *text, bool has_fallback)
{
    SymbolKey key = symbol_key(kind, text->bytes, text->length);
    Name name = {.text = text, .symbol = symbol_assign(vm, &key, text), .kind = kind};
    if (has_fallback) {
        size_t skipped = namespace_length(text->bytes, text->length);
        key = symbol_key(kind, text->bytes + skipped, text->length - skipped);
        name.fallback = symbol_assign(vm, &key, NULL);
    }
    return name;
}

uint32_t symbol_new_anonymous(Vm *vm)
{
    return vm_is_boot(vm) ? builtins_new_anonymous_symbol() : local_add(vm, symbols_of(vm))->symbol;
}

/* Finding */

ALWAYS_INLINE void *slot_find(Vm *vm, uint32_t symbol)
{
    void *found = vm->symbols[symbol];
    return found || symbol >= SYMBOL_FIRST_SHARED || !symbol ? found : (void *)builtins_resolve(vm, symbol);
}

void *symbol_find(Vm *vm, SymbolKind kind, const char *bytes, size_t length)
{
    SymbolKey key = symbol_key(kind, bytes, length);
    return slot_find(vm, symbol_of(vm, &key));
}

/* The numbers of strings in the opcode cache, by address: callbacks and defined() name the same few again and again.
 * A request that has no cache keeps those of its own literals here. */
typedef struct KnownNames {
    struct KnownName {
        const String *text;
        uint32_t symbol;
        SymbolKind kind;
    } entries[KNOWN_NAME_COUNT];
} KnownNames;

VM_STATE(KnownNames, known_names_of)

void symbols_forget_known_names(Vm *vm)
{
    *known_names_of(vm) = (KnownNames){0};
}

ALWAYS_INLINE uint32_t number_of_string(Vm *vm, SymbolKind kind, const String *name)
{
    struct KnownName *known = &known_names_of(vm)->entries[(uintptr_t)name / PLACE_UNIT % KNOWN_NAME_COUNT];

    if (known->text == name && known->kind == kind) {
        if (!vm->symbols[known->symbol] && name->flags & STRING_IN_CACHE)
            symbols_catch_up(vm);
        return known->symbol;
    }
    size_t skipped = name->bytes[0] == '\\';
    SymbolKey key = symbol_key(kind, name->bytes + skipped, name->length - skipped);
    uint32_t symbol = symbol_of(vm, &key);
    bool is_own_literal = name->header.bits & COUNTED_IMMUTABLE && !generation_of(vm);
    if (symbol && (is_own_literal || (name->flags & STRING_IN_CACHE && symbol < SYMBOL_FIRST_LOCAL))) {
        *known = (struct KnownName){name, symbol, kind};
        symbols_of(vm)->knows_own_names |= is_own_literal;
    }
    return symbol;
}

uint32_t symbol_of_string(Vm *vm, SymbolKind kind, const String *name)
{
    return number_of_string(vm, kind, name);
}

void *symbol_find_string(Vm *vm, SymbolKind kind, const String *name)
{
    return slot_find(vm, number_of_string(vm, kind, name));
}

void *name_find_slowly(Vm *vm, const Name *name)
{
    void *found = NULL;
    if (LIKELY(name->symbol))
        found = slot_find(vm, name->symbol);
    else if (name->text)
        found = symbol_find(vm, name->kind, name->text->bytes, name->text->length);
    return found ? found : slot_find(vm, name->fallback);
}

/* Declaring */

static COLD void filled_grow(Vm *vm, Symbols *symbols)
{
    size_t old = symbols->filled_capacity, capacity = old ? 4 * old : FIRST_CAPACITY;
    symbols->filled = heap_resize(&vm->heap, symbols->filled, old * sizeof(uint32_t), capacity * sizeof(uint32_t));
    symbols->filled_capacity = capacity;
}

/* Makes room for a symbol and its twin, so that running out of memory cannot part them. */
ALWAYS_INLINE void filled_reserve(Vm *vm, Symbols *symbols)
{
    if (UNLIKELY(symbols->filled_capacity - symbols->filled_count < 2))
        filled_grow(vm, symbols);
}

ALWAYS_INLINE void slot_store(Vm *vm, Symbols *symbols, uint32_t symbol, const void *thing)
{
    if (!vm->symbols[symbol] && thing)
        symbols->filled[symbols->filled_count++] = symbol;
    vm->symbols[symbol] = (void *)thing;
}

static NOINLINE void twin_store(Vm *vm, Symbols *symbols, uint32_t symbol, const void *thing)
{
    uint32_t twin = 0;
    if (symbol >= SYMBOL_FIRST_LOCAL) {
        twin = local_at(symbols, symbol)->twin;
    } else if (symbol >= SYMBOL_FIRST_SHARED) {
        SymbolKey key = key_of_entry(generation_name(generation_of(vm), symbol));
        const LocalSymbol *local = local_find(symbols, &key);
        twin = local ? local->name.symbol : 0;
    }
    if (twin)
        slot_store(vm, symbols, twin, thing);
}

ALWAYS_INLINE void symbol_store(Vm *vm, uint32_t symbol, const void *thing)
{
    Symbols *symbols = symbols_of(vm);
    filled_reserve(vm, symbols);
    slot_store(vm, symbols, symbol, thing);
    if (UNLIKELY(symbols->twin_count))
        twin_store(vm, symbols, symbol, thing);
}

bool name_yields(Vm *vm, const Name *name)
{
    return builtins_is_alias(name->symbol) && slot_find(vm, name->symbol) == builtins_original(vm, name->symbol);
}

bool name_declare(Vm *vm, const Name *name, const void *thing)
{
    if (UNLIKELY(slot_find(vm, name->symbol))) {
        if (!name_yields(vm, name))
            return false;
        vm->symbols[name->symbol] = NULL; /* so that the end of the request empties it again */
    }
    symbol_store(vm, name->symbol, thing);
    return true;
}

bool symbol_declare(Vm *vm, SymbolKind kind, const String *text, const void *thing)
{
    SymbolKey key = symbol_key(kind, text->bytes, text->length);
    return name_declare(vm, &(Name){.symbol = symbol_assign(vm, &key, NULL)}, thing);
}

void name_redeclare(Vm *vm, const Name *name, const void *thing)
{
    symbol_store(vm, name->symbol, thing);
}

void symbol_set_state(Vm *vm, uint32_t symbol, void *state)
{
    Symbols *symbols = symbols_of(vm);
    filled_reserve(vm, symbols);
    slot_store(vm, symbols, symbol, state);
}

void symbols_catch_up(Vm *vm)
{
    Symbols *symbols = symbols_of(vm);
    if (LIKELY(symbols->name_count == symbols->twin_count))
        return;
    const Generation *generation = generation_of(vm);
    for (uint32_t end = generation_next_symbol(generation); symbols->first_unseen < end; symbols->first_unseen++) {
        const NameEntry *name = generation_name(generation, symbols->first_unseen);
        if (!name)
            continue;
        SymbolKey key = key_of_entry(name);
        LocalSymbol *local = local_find(symbols, &key);
        if (!local)
            continue;
        filled_reserve(vm, symbols);
        local->twin = name->symbol;
        symbols->twin_count++;
        slot_store(vm, symbols, name->symbol, vm->symbols[local->name.symbol]);
    }
}

void symbols_end_request(Vm *vm)
{
    Symbols *symbols = symbols_of(vm);
    while (symbols->filled_count)
        vm->symbols[symbols->filled[--symbols->filled_count]] = NULL;
    if (symbols->knows_own_names)
        symbols_forget_known_names(vm);
}

/* Listing */

void symbol_list_add(Vm *vm, Array **list, const SymbolKey *key, const void *thing)
{
    String *folded = string_allocate(vm, key->length);
    for (size_t i = 0; i < key->length; i++) {
        char byte = key->bytes[i];
        folded->bytes[i] = (char)(i < key->caseless_length && byte >= 'A' && byte <= 'Z' ? byte + 'a' - 'A' : byte);
    }
    if (!table_find(*list, folded))
        table_set(vm, list, folded, thing);
    string_release(vm, folded);
}

static bool has_local_twin(const Symbols *symbols, const NameEntry *shared)
{
    if (!symbols->twin_count)
        return false;
    SymbolKey key = key_of_entry(shared);
    return local_find(symbols, &key) != NULL;
}

void symbols_visit_declared(Vm *vm, SymbolKind kind, SymbolVisitor *visit, void *data)
{
    const Symbols *symbols = symbols_of(vm);
    for (uint32_t i = 0; i < symbols->filled_count; i++) {
        uint32_t symbol = symbols->filled[i];
        if (symbol < SYMBOL_FIRST_SHARED || !vm->symbols[symbol])
            continue;
        bool is_local = symbol >= SYMBOL_FIRST_LOCAL;
        const NameEntry *name =
            is_local ? &local_at(symbols, symbol)->name : generation_name(generation_of(vm), symbol);
        if (name && name->text && name->kind == kind && (is_local || !has_local_twin(symbols, name)))
            visit(vm, kind, name->text, vm->symbols[symbol], data);
    }
}

static void add_to_list(Vm *vm, SymbolKind kind, const String *name, const void *thing, void *list)
{
    SymbolKey key = symbol_key(kind, name->bytes, name->length);
    symbol_list_add(vm, list, &key, thing);
}

Array *symbols_list(Vm *vm, SymbolKind kind)
{
    Array *list = builtins_list(vm, kind, NULL);
    symbols_visit_declared(vm, kind, add_to_list, &list);
    return list;
}
