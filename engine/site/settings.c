/* settings.c: a request's values. They are php.ini's own table until the first change, and a copy after it. */
#include "base/number.h"
#include "site/configuration.h"
#include "site/quantity.h"
#include "value/upcalls.h"
#include <stdlib.h>

typedef struct RequestSettings {
    SettingValue *copy; /* owns its strings */
} RequestSettings;

REQUEST_STATE(RequestSettings, request_settings)

SettingValue setting_value_of(String *text)
{
    int64_t integer;

    if (!text)
        return (SettingValue){0};
    if (number_parse_canonical_int(text->bytes, text->length, &integer))
        return (SettingValue){.text = text, .integer = integer, .truth = integer != 0};
    return (SettingValue){
        .text = text,
        .integer = quantity_parse(text->bytes, text->length, NULL),
        .truth = strtol(text->bytes, NULL, 10) != 0 || strcasecmp(text->bytes, "on") == 0 ||
                 strcasecmp(text->bytes, "yes") == 0 || strcasecmp(text->bytes, "true") == 0,
    };
}

SettingValue setting_value_new(apr_pool_t *pool, const char *text)
{
    if (!text)
        return setting_value_of(NULL);
    size_t length = strlen(text);
    String *string = apr_palloc(pool, string_block_size(length));
    *string = (String){.header = {2, STRING_BITS | COUNTED_IMMUTABLE}, .length = length};
    memcpy(string->bytes, text, length + 1);
    return setting_value_of(string);
}

const SettingValue *setting_value(Vm *vm, const Setting *setting)
{
    const SettingValue *copy = request_settings(vm)->copy;
    return &(copy ? copy : vm->engine->configuration->values)[setting->index];
}

String *setting_string(Vm *vm, const Setting *setting)
{
    String *text = setting_value(vm, setting)->text;
    return text ? text : string_empty();
}

int64_t setting_int(Vm *vm, const Setting *setting)
{
    return setting_value(vm, setting)->integer;
}

bool setting_bool(Vm *vm, const Setting *setting)
{
    return setting_value(vm, setting)->truth;
}

static void store(Vm *vm, const Setting *setting, SettingValue value)
{
    RequestSettings *settings = request_settings(vm);

    if (!settings->copy) {
        size_t size = settings_count() * sizeof(SettingValue);
        settings->copy = memcpy(vm_allocate(vm, size), vm->engine->configuration->values, size);
    }
    String *old = settings->copy[setting->index].text;
    settings->copy[setting->index] = value;
    if (value.text)
        string_retain(value.text);
    if (old)
        string_release(vm, old);
}

/* `on_change` still sees the old value as the current one. */
static bool change(Vm *vm, const Setting *setting, SettingValue value, bool at_run_time)
{
    if (setting->on_change && !setting->on_change(vm, value.text ? value.text : string_empty(), at_run_time))
        return false;
    store(vm, setting, value);
    return true;
}

static bool script_may_change(Vm *vm, const Setting *setting)
{
    return (setting->access & SETTING_USER) && !setting_value(vm, setting)->is_from_operator;
}

bool setting_change(Vm *vm, const Setting *setting, String *value)
{
    return script_may_change(vm, setting) && change(vm, setting, setting_value_of(value), true);
}

void setting_change_for_folder(Vm *vm, const Setting *setting, String *value)
{
    if ((setting->access & SETTING_PER_DIRECTORY) && !setting_value(vm, setting)->is_from_operator)
        change(vm, setting, setting_value_of(value), true);
}

void setting_restore(Vm *vm, const Setting *setting)
{
    SettingValue original = vm->engine->configuration->values[setting->index];

    if (script_may_change(vm, setting) && setting_value(vm, setting)->text != original.text)
        change(vm, setting, original, true);
}

static void apply_overrides(Vm *vm, const PhtmlSettings *settings, bool is_trusted)
{
    for (int index = 0; index < settings->overrides->nelts; index++) {
        const Override *override = &APR_ARRAY_IDX(settings->overrides, index, Override);
        if (override->value.is_trusted == is_trusted)
            change(vm, override->setting, override->value, !is_trusted);
    }
}

void settings_begin(Vm *vm, const PhtmlSettings *overrides)
{
    const Configuration *configuration = vm->engine->configuration;

    for (int index = 0; index < configuration->announced->nelts; index++) {
        const Setting *setting = APR_ARRAY_IDX(configuration->announced, index, const Setting *);
        if (!setting->on_change(vm, configuration->values[setting->index].text, false))
            store(vm, setting, setting_value_new(vm->pool, setting->initial));
    }
    /* A site's lines come last and are checked as ini_set() is, so that they stay within the operator's confinement. */
    if (overrides) {
        apply_overrides(vm, overrides, true);
        apply_overrides(vm, overrides, false);
    }
}

bool setting_check_quantity(Vm *vm, const Setting *setting, const String *value)
{
    Buffer complaint = buffer_new(vm);

    quantity_parse(value->bytes, value->length, &complaint);
    if (complaint.length)
        raise_warning(vm, "Invalid \"%s\" setting. %s", setting->name, buffer_text(&complaint));
    buffer_free(&complaint);
    return true;
}

bool setting_is_operators_choice(Vm *vm, const Setting *setting, const String *text)
{
    const SettingValue *current = setting_value(vm, setting);
    const String *common = vm->engine->configuration->values[setting->index].text;

    return (current->is_trusted && current->text && string_equals(text, current->text)) ||
           (common && string_equals(text, common));
}
