/* registry.c: the built-ins by name and by symbol.
 *
 * Symbols run from 1 through the linker's sections of functions, classes and constants, in that order. The anonymous
 * ones that their declarations need come after. */
#include "cache/builtins.h"
#include "compile/unit.h"
#include "lib/declarations.h"
#include <apr_strings.h>
#include <strings.h>

#define TABLE_SIZE SYMBOL_FIRST_SHARED

LINKER_SECTION(const BuiltinFunction, functions);
LINKER_SECTION(BuiltinClass, classes);
LINKER_SECTION(const BuiltinConstant, constants);
LINKER_SECTION(const Extension, extensions);

SETTING(disable_functions, "disable_functions", "", SETTING_SYSTEM, NULL);

CONSTANT_ENTRY(constant_true, .name = "TRUE", .type = TYPE_TRUE);
CONSTANT_ENTRY(constant_false, .name = "FALSE", .type = TYPE_FALSE);
CONSTANT_ENTRY(constant_null, .name = "NULL", .type = TYPE_NULL);

static struct {
    uint32_t engine_count;
    apr_pool_t *pool;
    uint32_t first[SYMBOL_CONSTANT + 2]; /* the first symbol of each kind, and the first anonymous one */
    uint32_t next_anonymous;
    const char **class_names, **extension_names;
    uint16_t table[TABLE_SIZE];              /* symbols, by open addressing */
    const void *things[SYMBOL_FIRST_SHARED]; /* by symbol, once compiled */
} registry;

/* What differs between requests. */
typedef struct Variations {
    uint8_t *disabled;    /* a byte for each function's symbol, or NULL if none is */
    Constant halt_offset; /* the latest answer */
} Variations;

REQUEST_STATE(Variations, variations_of)

/* Entries */

typedef struct Entry {
    SymbolKind kind;
    const char *name, *file;
    const void *declaration;
} Entry;

static bool is_named(uint32_t symbol)
{
    return symbol && symbol < registry.first[SYMBOL_CONSTANT + 1];
}

static Entry entry_of(uint32_t symbol)
{
    if (symbol < registry.first[SYMBOL_CLASS]) {
        const BuiltinFunction *function = first_functions[symbol - registry.first[SYMBOL_FUNCTION]];
        return (Entry){SYMBOL_FUNCTION, function->name, function->file, function};
    }
    if (symbol < registry.first[SYMBOL_CONSTANT]) {
        uint32_t index = symbol - registry.first[SYMBOL_CLASS];
        return (Entry){SYMBOL_CLASS, registry.class_names[index], first_classes[index]->file, first_classes[index]};
    }
    const BuiltinConstant *constant = first_constants[symbol - registry.first[SYMBOL_CONSTANT]];
    return (Entry){SYMBOL_CONSTANT, constant->name, constant->file, constant};
}

static SymbolKey key_of(const Entry *entry)
{
    return symbol_key(entry->kind, entry->name, strlen(entry->name));
}

static uint32_t table_lookup(const SymbolKey *key)
{
    for (uint32_t at = key->hash % TABLE_SIZE; registry.table[at]; at = (at + 1) % TABLE_SIZE) {
        Entry entry = entry_of(registry.table[at]);
        if (entry.kind == key->kind && symbol_key_is(key, entry.name, strlen(entry.name)))
            return registry.table[at];
    }
    return 0;
}

uint32_t builtins_symbol(const SymbolKey *key)
{
    static const BuiltinConstant *const caseless[] = {&constant_true, &constant_false, &constant_null};
    uint32_t symbol = table_lookup(key);
    for (size_t i = 0; !symbol && key->kind == SYMBOL_CONSTANT && i < COUNT_OF(caseless); i++) {
        const char *name = caseless[i]->name;
        if (key->length == strlen(name) && strncasecmp(key->bytes, name, key->length) == 0) {
            SymbolKey canonical = symbol_key(SYMBOL_CONSTANT, name, key->length);
            symbol = table_lookup(&canonical);
        }
    }
    return symbol;
}

uint32_t builtins_new_anonymous_symbol(void)
{
    if (registry.next_anonymous >= SYMBOL_FIRST_SHARED)
        builtins_reject(0, "The built-ins need more symbols than SYMBOL_FIRST_SHARED");
    return registry.next_anonymous++;
}

static const void *compiled(uint32_t symbol)
{
    if (registry.things[symbol])
        return registry.things[symbol];
    Entry entry = entry_of(symbol);
    if (entry.kind == SYMBOL_FUNCTION)
        return registry.things[symbol] = declaration_compile_function(entry.declaration);
    if (entry.kind == SYMBOL_CLASS)
        return registry.things[symbol] = declaration_compile_class((BuiltinClass *)entry.declaration);
    return registry.things[symbol] = declaration_compile_constant(entry.declaration);
}

/* In a request */

static bool is_available(Vm *vm, uint32_t symbol)
{
    if (!is_named(symbol))
        return false;
    const uint8_t *disabled = variations_of(vm)->disabled;
    if (disabled && symbol < registry.first[SYMBOL_CLASS] && disabled[symbol])
        return false;
    /* A tools page calls nothing by name, so its built-ins never get into a slot that another dialect reads. */
    if (vm->dialect != DIALECT_TOOLS && strstr(entry_of(symbol).file, "/lib/tools/"))
        return false;
    return engine_offers(vm->engine, entry_of(symbol).file);
}

const String *builtins_begin_request(Vm *vm)
{
    static const char separators[] = ", \t";
    const String *list = setting_string(vm, &setting_disable_functions);
    if (LIKELY(!list->length))
        return list;

    uint8_t *disabled = variations_of(vm)->disabled = apr_pcalloc(vm->pool, registry.first[SYMBOL_CLASS]);
    for (const char *name = list->bytes; *(name += strspn(name, separators));) {
        SymbolKey key = symbol_key(SYMBOL_FUNCTION, name, strcspn(name, separators));
        uint32_t symbol = table_lookup(&key);
        disabled[symbol] = true;
        vm->symbols[symbol] = NULL;
        name += key.length;
    }
    return list;
}

const void *symbol_find_builtin(Vm *vm, SymbolKind kind, const char *bytes, size_t length)
{
    SymbolKey key = symbol_key(kind, bytes, length);
    uint32_t symbol = builtins_symbol(&key);
    return is_available(vm, symbol) ? compiled(symbol) : NULL;
}

/* The one constant that depends on the running file, so no slot may hold it. */
static const Constant *resolve_halt_offset(Vm *vm, const Constant *pattern)
{
    const Frame *frame = vm_script_frame(vm);
    const Unit *unit = frame ? frame->function->code->unit : NULL;
    if (!unit || unit->halt_offset < 0)
        return NULL;
    Constant *constant = &variations_of(vm)->halt_offset;
    *constant = *pattern;
    constant->value = value_int(unit->halt_offset);
    return constant;
}

CONSTANT_ENTRY(constant_halt_offset, .name = "__COMPILER_HALT_OFFSET__");

static const Constant *resolve_computed(Vm *vm, uint32_t symbol, const Constant *pattern)
{
    const BuiltinConstant *builtin = entry_of(symbol).declaration;
    if (builtin == &constant_halt_offset)
        return resolve_halt_offset(vm, pattern);
    Value value = value_null();
    if (!builtin->compute(vm, &value))
        return NULL;
    Constant *constant = vm_allocate(vm, sizeof *constant);
    *constant = *pattern;
    constant->value = value;
    symbol_set_state(vm, symbol, constant);
    return constant;
}

const void *builtins_resolve(Vm *vm, uint32_t symbol)
{
    const void *thing = is_available(vm, symbol) ? compiled(symbol) : NULL;
    if (thing && symbol >= registry.first[SYMBOL_CONSTANT] && value_is_undefined(&((const Constant *)thing)->value))
        return resolve_computed(vm, symbol, thing);
    return vm->symbols[symbol] = (void *)thing;
}

Array *builtins_list(Vm *vm, SymbolKind kind, const char *extension)
{
    Array *list = array_new_hash(vm, 0);
    for (uint32_t symbol = registry.first[kind]; symbol < registry.first[kind + 1]; symbol++) {
        Entry entry = entry_of(symbol);
        if (entry.declaration == &constant_halt_offset ||
            (extension && strcasecmp(extension, builtins_extension_of_file(entry.file)) != 0))
            continue;
        const void *thing = vm->symbols[symbol] ? vm->symbols[symbol] : builtins_resolve(vm, symbol);
        SymbolKey key = key_of(&entry);
        if (thing)
            symbol_list_add(vm, &list, &key, thing);
    }
    return list;
}

/* Extensions */

const char *const *builtins_extensions(void)
{
    return registry.extension_names;
}

const char *builtins_extension_of_file(const char *file)
{
    static const char library[] = "engine/lib/";
    const char *folder = strstr(file, library);
    for (const char **name = registry.extension_names; folder && *name; name++)
        if (strncasecmp(folder + strlen(library), *name, strlen(*name)) == 0 &&
            folder[strlen(library) + strlen(*name)] == '/')
            return *name;
    return registry.extension_names[0];
}

static void list_extensions(const Engine *engine)
{
    const char **name = registry.extension_names =
        apr_pcalloc(registry.pool, (size_t)(end_extensions - first_extensions + 2) * sizeof *name);
    *name++ = "Core";
    for (const Extension *const *extension = first_extensions; extension < end_extensions; extension++) {
        char *folder = apr_pstrcat(registry.pool, "engine/lib/", (*extension)->name, "/", NULL);
        if (strcmp((*extension)->name, "Core") != 0 && engine_offers(engine, folder))
            *name++ = (*extension)->name;
    }
}

/* The process */

static apr_status_t stop(UNUSED void *data)
{
    if (--registry.engine_count)
        return APR_SUCCESS;
    for (BuiltinClass *const *builtin = first_classes; builtin < end_classes; builtin++)
        (*builtin)->class = NULL;
    declarations_stop();
    apr_pool_destroy(registry.pool);
    memset(registry.table, 0, sizeof registry.table);
    memset(registry.things, 0, registry.next_anonymous * sizeof *registry.things);
    return APR_SUCCESS;
}

void builtins_start(Engine *engine)
{
    apr_pool_cleanup_register(engine->pool, &registry, stop, apr_pool_cleanup_null);
    if (registry.engine_count++)
        return;
    apr_pool_create_unmanaged(&registry.pool);
    declarations_start(engine);
    list_extensions(engine);

    size_t class_count = (size_t)(end_classes - first_classes);
    registry.class_names = apr_palloc(registry.pool, class_count * sizeof *registry.class_names);
    for (size_t i = 0; i < class_count; i++)
        registry.class_names[i] = declaration_class_name(registry.pool, first_classes[i]);

    uint32_t *first = registry.first;
    first[SYMBOL_FUNCTION] = 1;
    first[SYMBOL_CLASS] = first[SYMBOL_FUNCTION] + (end_functions - first_functions);
    first[SYMBOL_CONSTANT] = first[SYMBOL_CLASS] + class_count;
    first[SYMBOL_CONSTANT + 1] = registry.next_anonymous = first[SYMBOL_CONSTANT] + (end_constants - first_constants);
    builtins_new_anonymous_symbol(); /* checks that they fit */

    for (uint32_t symbol = 1; is_named(symbol); symbol++) {
        Entry entry = entry_of(symbol);
        uint32_t at = key_of(&entry).hash % TABLE_SIZE;
        while (registry.table[at])
            at = (at + 1) % TABLE_SIZE;
        registry.table[at] = symbol;
    }
}

void builtins_compile_all(void)
{
    for (uint32_t symbol = 1; is_named(symbol); symbol++)
        compiled(symbol);
}
