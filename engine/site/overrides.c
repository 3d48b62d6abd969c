/* overrides.c: the settings that a part of a server changes. See phtml/settings.h. */
#include "site/configuration.h"

PhtmlSettings *phtml_settings_new(apr_pool_t *pool)
{
    PhtmlSettings *settings = apr_palloc(pool, sizeof *settings);
    settings->overrides = apr_array_make(pool, 4, sizeof(Override));
    return settings;
}

static Override *find_override(const PhtmlSettings *settings, const Setting *setting)
{
    for (int index = 0; settings && index < settings->overrides->nelts; index++) {
        Override *override = &APR_ARRAY_IDX(settings->overrides, index, Override);
        if (override->setting == setting)
            return override;
    }
    return NULL;
}

static void add_override(PhtmlSettings *settings, const Override *override)
{
    Override *earlier = find_override(settings, override->setting);

    if (!earlier)
        APR_ARRAY_PUSH(settings->overrides, Override) = *override;
    else if (override->value.is_from_operator || !earlier->value.is_from_operator)
        *earlier = *override;
}

void phtml_settings_put(PhtmlSettings *settings, const char *name, const char *value, PhtmlAuthority authority)
{
    for (size_t index = 0; index < settings_count(); index++) {
        const Setting *setting = __start_phtml_settings[index];
        if (strcmp(setting->name, name) != 0)
            continue;
        Override override = {setting, setting_value_new(settings->overrides->pool, value)};
        override.value.is_from_operator = authority == PHTML_BY_OPERATOR;
        if (override.value.is_from_operator || (setting->access & SETTING_PER_DIRECTORY))
            add_override(settings, &override);
        return;
    }
}

const PhtmlSettings *phtml_settings_merge(apr_pool_t *pool, const PhtmlSettings *outer, const PhtmlSettings *inner)
{
    if (!outer || !inner)
        return outer ? outer : inner;
    PhtmlSettings *merged = apr_palloc(pool, sizeof *merged);
    merged->overrides = apr_array_copy(pool, outer->overrides);
    for (int index = 0; index < inner->overrides->nelts; index++)
        add_override(merged, &APR_ARRAY_IDX(inner->overrides, index, Override));
    return merged;
}

static SettingValue value_named(const PhtmlEngine *engine, const PhtmlSettings *settings, const char *name)
{
    const Configuration *configuration = engine->configuration;
    const Setting *setting = configuration_find(configuration, name, strlen(name));
    const Override *override = find_override(settings, setting);

    return override ? override->value : setting ? configuration->values[setting->index] : (SettingValue){0};
}

const char *phtml_settings_text(const PhtmlEngine *engine, const PhtmlSettings *settings, const char *name)
{
    const String *text = value_named(engine, settings, name).text;
    return text ? text->bytes : "";
}

bool phtml_settings_flag(const PhtmlEngine *engine, const PhtmlSettings *settings, const char *name)
{
    return value_named(engine, settings, name).truth;
}

/* The settings that only a host reads. */
SETTING(engine, "engine", "1", SETTING_ALL, NULL);
SETTING(last_modified, "last_modified", "0", SETTING_ALL, NULL);
SETTING(xbithack, "xbithack", "0", SETTING_ALL, NULL);
