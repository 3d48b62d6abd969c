/* overrides.c: the settings that a part of a server changes. See phtml/settings.h. */
#include "site/configuration.h"

EXTERN_SETTING(open_basedir);

PhtmlSettings *phtml_settings_new(apr_pool_t *pool)
{
    PhtmlSettings *settings = apr_palloc(pool, sizeof *settings);
    settings->overrides = apr_array_make(pool, 4, sizeof(Override));
    return settings;
}

/* Returns the one that holds. */
static Override *find_override(const PhtmlSettings *settings, const Setting *setting)
{
    for (int index = settings ? settings->overrides->nelts : 0; index-- > 0;) {
        Override *override = &APR_ARRAY_IDX(settings->overrides, index, Override);
        if (override->setting == setting)
            return override;
    }
    return NULL;
}

/* A site's value does not replace a trusted one but follows it, so that open_basedir can only become tighter. */
static void add_override(PhtmlSettings *settings, const Override *override)
{
    const Override *earlier = find_override(settings, override->setting);
    Override *all = (Override *)settings->overrides->elts;
    int kept = 0;

    if (earlier && earlier->value.is_from_operator && !override->value.is_from_operator)
        return;
    for (int index = 0; index < settings->overrides->nelts; index++)
        if (all[index].setting != override->setting || (all[index].value.is_trusted && !override->value.is_trusted))
            all[kept++] = all[index];
    settings->overrides->nelts = kept;
    APR_ARRAY_PUSH(settings->overrides, Override) = *override;
}

void phtml_settings_put(PhtmlSettings *settings, const char *name, const char *value, PhtmlAuthority authority)
{
    for (size_t index = 0; index < settings_count(); index++) {
        const Setting *setting = __start_phtml_settings[index];
        if (strcmp(setting->name, name) != 0)
            continue;
        Override override = {setting, setting_value_new(settings->overrides->pool, value)};
        override.value.is_from_operator = authority == PHTML_BY_OPERATOR;
        override.value.is_trusted = authority != PHTML_BY_SITE;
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

bool phtml_settings_confine(const PhtmlEngine *engine, const PhtmlSettings *settings)
{
    const String *list = engine->configuration->values[setting_open_basedir.index].text;

    for (int index = 0; settings && index < settings->overrides->nelts; index++) {
        const Override *override = &APR_ARRAY_IDX(settings->overrides, index, Override);
        if (override->setting == &setting_open_basedir && override->value.is_trusted)
            list = override->value.text;
    }
    return list && list->length;
}

/* The settings that only a host reads. */
SETTING(engine, "engine", "1", SETTING_ALL, NULL);
SETTING(last_modified, "last_modified", "0", SETTING_ALL, NULL);
SETTING(xbithack, "xbithack", "0", SETTING_ALL, NULL);
