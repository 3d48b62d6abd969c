/* ini_settings.c: reading and changing settings. */
#include "base/recent.h"
#include "cache/builtins.h"
#include "lib/builtin.h"
#include "lib/standard/array/building.h"
#include "site/configuration.h"
#include "site/quantity.h"
#include <stdlib.h>

CONSTANT_INT(INI_USER, SETTING_USER);
CONSTANT_INT(INI_PERDIR, SETTING_PER_DIRECTORY);
CONSTANT_INT(INI_SYSTEM, SETTING_SYSTEM);
CONSTANT_INT(INI_ALL, SETTING_ALL);

typedef struct NamedSetting {
    const Setting *setting;
    String *name; /* immutable */
} NamedSetting;

typedef struct SettingIndex {
    const Setting *recent[64]; /* by the hash of the name, which a script's string mostly has already */
    NamedSetting *sorted;      /* all of them, or NULL until they are first listed */
} SettingIndex;

VM_STATE(SettingIndex, setting_index)

static const Setting *find_setting(Vm *vm, const String *name)
{
    SettingIndex *index = setting_index(vm);
    uint32_t hash = string_hash(name);
    const Setting **recent = RECENT_FIND(index->recent, hash, entry, *entry && string_is(name, (*entry)->name));

    if (!recent) {
        recent = RECENT_ADD(index->recent, hash);
        *recent = configuration_find(vm->engine->configuration, name->bytes, name->length);
    }
    return *recent && builtins_offer_setting(vm->dialect, *recent) ? *recent : NULL;
}

BUILTIN(ini_get, "string $option: string|false")
{
    const Setting *setting = find_setting(vm, args[0].string);
    return give(result, setting ? value_string(string_retain(setting_string(vm, setting))) : value_bool(false));
}

#define INI_SET_SIGNATURE "string $option, #[Unchecked] string|int|float|bool|null $value: string|false"

BUILTIN(ini_set, INI_SET_SIGNATURE)
{
    if (value_is_array(&args[1]) || value_is_object(&args[1]) || value_is_resource(&args[1]))
        return throw_argument_type(vm, 2, "must be of type string|int|float|bool|null");
    const Setting *setting = find_setting(vm, args[0].string);
    String *value = value_to_string(vm, &args[1]);

    if (!value)
        return false;
    give(result, setting ? value_string(string_retain(setting_string(vm, setting))) : value_bool(false));
    if (setting && !setting_change(vm, setting, value))
        value_replace(vm, result, value_bool(false));
    string_release(vm, value);
    return true;
}

BUILTIN_ALIAS(ini_alter, "ini_alter", ini_set, "", INI_SET_SIGNATURE);

BUILTIN(ini_restore, "string $option: void")
{
    const Setting *setting = find_setting(vm, args[0].string);

    if (setting)
        setting_restore(vm, setting);
    return true;
}

static Value text_or_null(const SettingValue *value)
{
    return value->text ? value_string(string_retain(value->text)) : value_null();
}

static Value details_of(Vm *vm, const Setting *setting)
{
    const SettingValue *local = setting_value(vm, setting);
    Array *details = array_new_hash(vm, 3);

    building_add(vm, details, array_key_name(LITERAL("global_value")),
                 text_or_null(&vm->engine->configuration->values[setting->index]));
    building_add(vm, details, array_key_name(LITERAL("local_value")), text_or_null(local));
    building_add(vm, details, array_key_name(LITERAL("access")),
                 value_int(local->is_from_operator ? SETTING_SYSTEM : setting->access));
    return value_array(details);
}

static int compare_names(const void *left, const void *right)
{
    return strcasecmp(((const NamedSetting *)left)->name->bytes, ((const NamedSetting *)right)->name->bytes);
}

static const NamedSetting *sorted_settings(Vm *vm)
{
    SettingIndex *index = setting_index(vm);

    if (index->sorted)
        return index->sorted;
    NamedSetting *sorted = apr_palloc(vm->lasting_pool, settings_count() * sizeof *sorted);
    for (size_t at = 0; at < settings_count(); at++) {
        const Setting *setting = __start_phtml_settings[at];
        sorted[at] = (NamedSetting){setting, setting_value_new(vm->lasting_pool, setting->name).text};
    }
    qsort(sorted, settings_count(), sizeof *sorted, compare_names);
    return index->sorted = sorted;
}

/* As in PHP, the name must be in lowercase. */
static bool is_extension_key(const char *extension, const String *key)
{
    return strcasecmp(extension, key->bytes) == 0 && !strpbrk(key->bytes, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

BUILTIN(ini_get_all, "?string $extension = null, bool $details = true: array|false")
{
    const String *wanted = value_is_string(&args[0]) ? args[0].string : NULL;
    const char *const *extension = builtins_extensions(vm->dialect);

    while (wanted && *extension && !is_extension_key(*extension, wanted))
        extension++;
    if (!*extension) {
        builtin_warning(vm, "Extension \"%s\" cannot be found", wanted ? wanted->bytes : "");
        return give(result, value_bool(false));
    }
    bool wants_all = extension == builtins_extensions(vm->dialect);
    const NamedSetting *sorted = sorted_settings(vm);
    Array *all = array_new_hash(vm, wants_all ? settings_count() : 0);

    for (size_t index = 0; index < settings_count(); index++) {
        const Setting *setting = sorted[index].setting;
        if (builtins_offer_setting(vm->dialect, setting) &&
            (wants_all || strcmp(builtins_extension_of_file(setting->file), *extension) == 0))
            building_set(vm, all, array_key_name(sorted[index].name),
                         value_is_true(&args[1]) ? details_of(vm, setting) : text_or_null(setting_value(vm, setting)));
    }
    return give(result, value_array(all));
}

BUILTIN(ini_parse_quantity, "string $shorthand: int")
{
    return give(result, value_int(quantity_from_script(vm, args[0].string)));
}

BUILTIN(php_ini_loaded_file, ": string|false")
{
    const char *path = vm->engine->configuration->loaded_file;
    return give(result, path ? value_text(vm, path) : value_bool(false));
}

BUILTIN(php_ini_scanned_files, ": string|false")
{
    const apr_array_header_t *files = vm->engine->configuration->scanned_files;
    Buffer list = buffer_new(vm);

    for (int index = 0; index < files->nelts; index++)
        buffer_append_format(&list, "%s%s\n", APR_ARRAY_IDX(files, index, char *), index + 1 < files->nelts ? "," : "");
    return give(result, files->nelts ? value_string(buffer_finish(&list)) : value_bool(false));
}
