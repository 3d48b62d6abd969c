/* registry.c: the built-ins by name and by symbol.
 *
 * Symbols run from 1 through the linker's sections of functions, classes and constants, in that order. Aliases come
 * next, and then the anonymous ones that the declarations need.
 *
 * A symbol means the same in every dialect, but a name may lead to another symbol in php5: to a VARIANT from lib/php5/,
 * to none, or to an ALIAS, which stands for the built-in until the script declares its own. The built-ins' signatures
 * hold the original symbols, so a script's class is never taken for theirs. */
#include "cache/builtins.h"
#include "compile/unit.h"
#include "lib/declarations.h"
#include "lib/php5/later_names.h"
#include "site/configuration.h"
#include <apr_strings.h>
#include <strings.h>

#define TABLE_SIZE SYMBOL_FIRST_SHARED

LINKER_SECTION(const BuiltinFunction, functions);
LINKER_SECTION(BuiltinClass, classes);
LINKER_SECTION(const BuiltinConstant, constants);
LINKER_SECTION(const Extension, extensions);
LINKER_SECTION(const Extension, php5_extensions);

SETTING(disable_functions, "disable_functions", "", SETTING_SYSTEM, NULL);

CONSTANT_ENTRY(constant_true, .name = "TRUE", .type = TYPE_TRUE);
CONSTANT_ENTRY(constant_false, .name = "FALSE", .type = TYPE_FALSE);
CONSTANT_ENTRY(constant_null, .name = "NULL", .type = TYPE_NULL);

typedef struct Meaning {
    uint16_t in_php5;  /* of a symbol in the table: what its name leads to there, or 0 */
    uint16_t original; /* of an alias */
    bool is_only_php5, is_variant;
    bool is_unannounced; /* an alias that function_exists() denies */
} Meaning;

typedef struct TableSlot {
    uint16_t symbol;
    uint16_t tag; /* the upper half of the hash, which spares a script's own names a look at the built-ins' text */
} TableSlot;

static struct {
    uint32_t engine_count;
    apr_pool_t *pool;
    uint32_t first[SYMBOL_CONSTANT + 2]; /* the first symbol of each kind, and the first anonymous one */
    uint32_t next_anonymous, aliases_end;
    const char **class_names, **extension_names, **php5_extension_names;
    TableSlot table[TABLE_SIZE];             /* for each name, by open addressing */
    Meaning meanings[SYMBOL_FIRST_SHARED];   /* by symbol */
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
    for (uint32_t at = key->hash % TABLE_SIZE; registry.table[at].symbol; at = (at + 1) % TABLE_SIZE) {
        if (registry.table[at].tag != key->hash >> 16)
            continue;
        Entry entry = entry_of(registry.table[at].symbol);
        if (entry.kind == key->kind && symbol_key_is(key, entry.name, strlen(entry.name)))
            return registry.table[at].symbol;
    }
    return 0;
}

static uint32_t symbol_in_dialect(uint32_t symbol, Dialect dialect)
{
    const Meaning *meaning = &registry.meanings[symbol];

    return dialect == DIALECT_PHP5 ? meaning->in_php5 : meaning->is_only_php5 ? 0 : symbol;
}

uint32_t builtins_symbol(const SymbolKey *key, Dialect dialect)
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
    return symbol ? symbol_in_dialect(symbol, dialect) : 0;
}

bool builtins_is_alias(uint32_t symbol)
{
    return symbol >= registry.first[SYMBOL_CONSTANT + 1] && symbol < registry.aliases_end;
}

bool builtins_is_unannounced(uint32_t symbol)
{
    return builtins_is_alias(symbol) && registry.meanings[symbol].is_unannounced;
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

/* These are functions only since PHP 8.4, so lists that name them never had an effect. */
static bool is_language_construct(const SymbolKey *key)
{
    return bytes_compare_ignoring_case(key->bytes, key->length, "exit", strlen("exit")) == 0 ||
           bytes_compare_ignoring_case(key->bytes, key->length, "die", strlen("die")) == 0;
}

static void disable(Vm *vm, const String *list)
{
    static const char separators[] = ", \t";
    Variations *variations = variations_of(vm);

    if (!variations->disabled)
        variations->disabled = apr_pcalloc(vm->pool, registry.first[SYMBOL_CLASS]);
    uint8_t *disabled = variations->disabled;
    for (const char *name = list->bytes; *(name += strspn(name, separators));) {
        SymbolKey key = symbol_key(SYMBOL_FUNCTION, name, strcspn(name, separators));
        uint32_t symbol = is_language_construct(&key) ? 0 : table_lookup(&key);
        uint32_t in_php5 = registry.meanings[symbol].in_php5;
        disabled[symbol] = disabled[builtins_is_alias(in_php5) ? registry.meanings[in_php5].original : in_php5] = true;
        vm->symbols[symbol] = vm->symbols[in_php5] = NULL;
        name += key.length;
    }
}

/* As in PHP, a site's list adds to php.ini's. That one is the same for all, so the site's alone tells sites apart. */
const String *builtins_begin_request(Vm *vm)
{
    const String *list = setting_string(vm, &setting_disable_functions);
    const String *common = vm->engine->configuration->values[setting_disable_functions.index].text;

    if (UNLIKELY(list->length))
        disable(vm, list);
    if (UNLIKELY(common != list && common->length))
        disable(vm, common);
    return list;
}

const void *symbol_find_builtin(Vm *vm, SymbolKind kind, const char *bytes, size_t length)
{
    SymbolKey key = symbol_key(kind, bytes, length);
    uint32_t symbol = builtins_symbol(&key, vm->dialect);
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

const void *builtins_original(Vm *vm, uint32_t alias)
{
    uint32_t original = registry.meanings[alias].original;

    return is_available(vm, original) ? compiled(original) : NULL;
}

const void *builtins_resolve(Vm *vm, uint32_t symbol)
{
    if (builtins_is_alias(symbol))
        return vm->symbols[symbol] = (void *)builtins_original(vm, symbol);
    const void *thing = is_available(vm, symbol) ? compiled(symbol) : NULL;
    if (thing && symbol >= registry.first[SYMBOL_CONSTANT] && value_is_undefined(&((const Constant *)thing)->value))
        return resolve_computed(vm, symbol, thing);
    return vm->symbols[symbol] = (void *)thing;
}

Array *builtins_list(Vm *vm, SymbolKind kind, const char *extension)
{
    Array *list = array_new_hash(vm, 0);
    for (uint32_t listed = registry.first[kind]; listed < registry.first[kind + 1]; listed++) {
        Entry entry = entry_of(listed);
        uint32_t symbol = registry.meanings[listed].is_variant ? 0 : symbol_in_dialect(listed, vm->dialect);
        if (!symbol || entry.declaration == &constant_halt_offset ||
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

const char *const *builtins_extensions(Dialect dialect)
{
    return dialect == DIALECT_PHP5 ? registry.php5_extension_names : registry.extension_names;
}

static bool is_of_php5(const char *file)
{
    return strstr(file, "/php5/");
}

static uint32_t dialects_of_setting(const Setting *setting)
{
    if (is_of_php5(setting->file))
        return 1U << DIALECT_PHP5;
    return strncmp(setting->name, "mysql.", strlen("mysql.")) ? UINT32_MAX : ~(1U << DIALECT_PHP8);
}

bool builtins_offer_setting(Dialect dialect, const Setting *setting)
{
    return setting->dialects >> dialect & 1;
}

const char *builtins_extension_of_file(const char *file)
{
    const char *library = is_of_php5(file) ? "engine/lib/php5/" : "engine/lib/";
    const char *folder = strstr(file, library);
    for (const char **name = registry.php5_extension_names; folder && *name; name++)
        if (strncasecmp(folder + strlen(library), *name, strlen(*name)) == 0 &&
            folder[strlen(library) + strlen(*name)] == '/')
            return *name;
    return registry.extension_names[0];
}

static const char **list_extensions(const Engine *engine, Dialect dialect)
{
    size_t capacity = (size_t)(end_extensions - first_extensions + (end_php5_extensions - first_php5_extensions) + 2);
    const char **names = apr_pcalloc(registry.pool, capacity * sizeof *names);
    const char **name = names;
    *name++ = "Core";
    for (const Extension *const *extension = first_extensions; extension < end_extensions; extension++) {
        char *folder = apr_pstrcat(registry.pool, "engine/lib/", (*extension)->name, "/", NULL);
        if (strcmp((*extension)->name, "Core") != 0 && engine_offers(engine, folder))
            *name++ = (*extension)->name;
    }
    for (const Extension *const *extension = first_php5_extensions;
         dialect == DIALECT_PHP5 && extension < end_php5_extensions; extension++)
        *name++ = (*extension)->name;
    return names;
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
    memset(registry.meanings, 0, registry.aliases_end * sizeof *registry.meanings);
    memset(registry.things, 0, registry.next_anonymous * sizeof *registry.things);
    return APR_SUCCESS;
}

static void add_name(uint32_t symbol, const SymbolKey *key)
{
    uint32_t at = key->hash % TABLE_SIZE;
    while (registry.table[at].symbol)
        at = (at + 1) % TABLE_SIZE;
    registry.table[at] = (TableSlot){symbol, key->hash >> 16};
    registry.meanings[symbol].in_php5 = symbol;
}

static void add_names(void)
{
    const char *file = NULL;
    bool is_only_php5 = false;

    for (uint32_t symbol = 1; is_named(symbol); symbol++) {
        Entry entry = entry_of(symbol);
        SymbolKey key = key_of(&entry);
        if (entry.file != file)
            is_only_php5 = is_of_php5(file = entry.file);
        registry.meanings[symbol].is_only_php5 = is_only_php5;
        if (!is_only_php5)
            add_name(symbol, &key);
    }
    for (uint32_t symbol = 1; is_named(symbol); symbol++) {
        if (!registry.meanings[symbol].is_only_php5)
            continue;
        Entry entry = entry_of(symbol);
        SymbolKey key = key_of(&entry);
        uint32_t varied = table_lookup(&key);
        registry.meanings[symbol].is_variant = varied;
        if (varied)
            registry.meanings[varied].in_php5 = symbol;
        else
            add_name(symbol, &key);
    }
}

static void add_later_names(const LaterNames *later)
{
    for (const char *name = later->names; *(name += strspn(name, " "));) {
        SymbolKey key = symbol_key(later->kind, name, strcspn(name, " "));
        uint32_t symbol = table_lookup(&key);
        name += key.length;
        if (!symbol)
            continue;
        uint32_t alias = later->presence == LATER_ABSENT ? 0 : builtins_new_anonymous_symbol();
        if (alias)
            registry.meanings[alias] = (Meaning){.original = registry.meanings[symbol].in_php5,
                                                 .is_unannounced = later->presence == LATER_UNANNOUNCED};
        registry.meanings[symbol].in_php5 = alias;
    }
}

void builtins_start(Engine *engine)
{
    apr_pool_cleanup_register(engine->pool, &registry, stop, apr_pool_cleanup_null);
    if (registry.engine_count++)
        return;
    apr_pool_create_unmanaged(&registry.pool);
    declarations_start(engine);
    registry.extension_names = list_extensions(engine, DIALECT_PHP8);
    registry.php5_extension_names = list_extensions(engine, DIALECT_PHP5);
    for (size_t i = 0; i < settings_count(); i++)
        __start_phtml_settings[i]->dialects = dialects_of_setting(__start_phtml_settings[i]);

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

    add_names();
    for (const LaterNames *later = later_names; later->names; later++)
        add_later_names(later);
    registry.aliases_end = registry.next_anonymous;
}

void builtins_compile_all(void)
{
    for (uint32_t symbol = 1; is_named(symbol); symbol++)
        compiled(symbol);
}
