/* ini_parsing.c: .ini text as PHP arrays. */
#include "base/number.h"
#include "lib/builtin.h"
#include "request/request.h"
#include "request/stream.h"
#include "site/configuration.h"
#include "site/ini.h"
#include "value/symbols.h"

CONSTANT_INT(INI_SCANNER_NORMAL, INI_NORMAL);
CONSTANT_INT(INI_SCANNER_RAW, INI_RAW);
CONSTANT_INT(INI_SCANNER_TYPED, INI_TYPED);

typedef struct Collector {
    IniReader reader;
    Vm *vm;
    bool has_sections;
    Array *all;
    Array **current; /* `all`, or its newest section */
} Collector;

/* Takes `value`. `offset` is NULL for a plain entry. */
static void store_entry(Vm *vm, Array **entries, const char *name, const char *offset, Value value)
{
    String *key = string_from_text(vm, name);
    Value *slot = array_find_or_add(vm, entries, array_key_string(key));

    string_release(vm, key);
    if (offset) {
        if (!value_is_array(slot))
            value_replace(vm, slot, value_array(array_new(vm, 0)));
        key = string_from_text(vm, offset);
        slot =
            *offset ? array_find_or_add(vm, &slot->array, array_key_string(key)) : array_append_slot(vm, &slot->array);
        string_release(vm, key);
    }
    if (slot)
        value_replace(vm, slot, value);
    else
        value_release(vm, &value);
}

static Value entry_value(Vm *vm, IniEntry *entry, IniMode mode)
{
    const char *text = buffer_text(&entry->value);

    if (mode == INI_TYPED && entry->kind == INI_NUMBER) {
        Number number = number_parse(text, entry->value.length);
        if (!number.overflowed)
            return number.kind == NUMBER_INT ? value_int(number.integer) : value_float(number.real);
    } else if (mode == INI_TYPED && entry->kind != INI_TEXT) {
        return entry->kind == INI_NULL ? value_null() : value_bool(entry->kind == INI_TRUE);
    }
    return value_bytes(vm, text, entry->value.length);
}

static void collect_entry(IniReader *reader, IniEntry *entry)
{
    Collector *collector = CONTAINER_OF(reader, Collector, reader);

    store_entry(collector->vm, collector->current, buffer_text(&entry->name),
                entry->has_offset ? buffer_text(&entry->offset) : NULL,
                entry_value(collector->vm, entry, reader->mode));
}

static void collect_section(IniReader *reader, Buffer *name)
{
    Collector *collector = CONTAINER_OF(reader, Collector, reader);
    Vm *vm = collector->vm;

    if (!collector->has_sections)
        return;
    String *key = buffer_finish(name);
    Value *section = array_find_or_add(vm, &collector->all, array_key_string(key));
    value_replace(vm, section, value_array(array_new(vm, 0)));
    collector->current = &section->array;
    string_release(vm, key);
}

static bool append_constant(IniReader *reader, const char *name, Buffer *text)
{
    Vm *vm = CONTAINER_OF(reader, Collector, reader)->vm;
    const Constant *constant = symbol_find(vm, SYMBOL_CONSTANT, name, strlen(name));

    return constant && buffer_append_value(vm, text, &constant->value);
}

static Value configured_value(Vm *vm, const char *name)
{
    const apr_array_header_t *entries = vm->engine->configuration->entries;
    Array *found = array_new_hash(vm, 1);

    for (int index = 0; index < entries->nelts; index++) {
        const ConfigurationEntry *entry = &APR_ARRAY_IDX(entries, index, ConfigurationEntry);
        if (strcmp(entry->name, name) == 0)
            store_entry(vm, &found, "value", entry->offset, value_text(vm, entry->value));
    }
    Value value = found->count ? value_copy(array_find_text(found, "value")) : value_bool(false);
    array_release(vm, found);
    return value;
}

static bool append_variable(IniReader *reader, const char *name, Buffer *text)
{
    Vm *vm = CONTAINER_OF(reader, Collector, reader)->vm;
    Value configured = configured_value(vm, name);
    const char *value = value_is_string(&configured) ? configured.string->bytes : request_getenv(vm, name, false);

    if (value)
        buffer_append_text(text, value);
    value_release(vm, &configured);
    return value;
}

/* `args` are the two that both functions have after the first. */
static bool parse(Vm *vm, const String *text, const char *origin, const Value *args, Value *result)
{
    Collector collector = {
        .reader = {.heap = &vm->heap,
                   .mode = (IniMode)args[1].integer,
                   .section = collect_section,
                   .entry = collect_entry,
                   .constant = append_constant,
                   .variable = append_variable},
        .vm = vm,
        .has_sections = value_is_true(&args[0]),
        .all = array_new_hash(vm, 0),
        .current = &collector.all,
    };

    if (args[1].integer < INI_NORMAL || args[1].integer > INI_TYPED)
        raise_warning(vm, "Invalid scanner mode");
    else if (ini_read(&collector.reader, text->bytes, text->length))
        return give(result, value_array(collector.all));
    else
        raise_warning(vm, "%s in %s on line %d\n", collector.reader.error, origin, collector.reader.line);
    array_release(vm, collector.all);
    return give(result, value_bool(false));
}

BUILTIN(parse_ini_string,
        "string $ini_string, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL: array|false")
{
    return parse(vm, args[0].string, "Unknown", &args[1], result);
}

BUILTIN(parse_ini_file,
        "string $filename, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL: array|false")
{
    const String *path = args[0].string;

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!path->length)
        return throw_argument_value(vm, 1, "must not be empty");
    String *text =
        stream_read_path(vm, path->bytes, STREAM_USE_INCLUDE_PATH | STREAM_REPORT_ERRORS | STREAM_FOR_INCLUDE, NULL);
    if (!text)
        return give(result, value_bool(false));
    parse(vm, text, path->bytes, &args[1], result);
    string_release(vm, text);
    return true;
}

BUILTIN(get_cfg_var, "string $option: array|string|false")
{
    const char *loaded_file = vm->engine->configuration->loaded_file;

    if (loaded_file && string_is(args[0].string, "cfg_file_path"))
        return give(result, value_text(vm, loaded_file));
    return give(result, configured_value(vm, args[0].string->bytes));
}

bool builtin_constant_text(const char *name, Buffer *text)
{
    extern const BuiltinConstant *const __start_phtml_constants[] __attribute__((visibility("hidden")));
    extern const BuiltinConstant *const __stop_phtml_constants[] __attribute__((visibility("hidden")));

    for (const BuiltinConstant *const *entry = __start_phtml_constants; entry < __stop_phtml_constants; entry++) {
        const BuiltinConstant *constant = *entry;
        if ((constant->type != TYPE_INT && constant->type != TYPE_STRING) || strcmp(constant->name, name) != 0 ||
            strstr(constant->file, "/php5/"))
            continue;
        if (constant->type == TYPE_INT)
            buffer_append_int(text, constant->integer);
        else
            buffer_append_text(text, constant->text);
        return true;
    }
    return false;
}
