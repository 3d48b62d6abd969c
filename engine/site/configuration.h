/* configuration.h: where settings get their values: php.ini at start, a directory's overrides for each request, and
 * the script. Code that only reads a setting needs no more than settings.h. */
#pragma once
#include "phtml/settings.h"
#include "site/engine.h"
#include "site/settings.h"
#include <apr_hash.h>
#include <apr_tables.h>

/* A value is parsed once, so that reading it in any form is a load. */
typedef struct SettingValue {
    String *text; /* NULL for no value */
    int64_t integer;
    bool truth;
    bool is_from_operator; /* php_admin_value's, which nothing less may change */
    bool is_trusted;       /* php.ini's or the server's configuration's, and not a site's */
} SettingValue;

/* A line of php.ini, whether or not it names a setting. */
typedef struct ConfigurationEntry {
    const char *name;
    const char *offset; /* NULL unless it is written `name[offset]` */
    const char *value;
} ConfigurationEntry;

typedef struct Configuration {
    apr_hash_t *settings;              /* Setting by name */
    SettingValue *values;              /* by a Setting's index */
    apr_array_header_t *announced;     /* the Settings with an `on_change` whose value is not the initial one */
    apr_array_header_t *entries;       /* ConfigurationEntry, in order */
    const char *loaded_file;           /* or NULL */
    apr_array_header_t *scanned_files; /* their paths */
    apr_hash_t *folder_owners;         /* from phtml_engine_assign_folder(): a site's name, or empty */
} Configuration;

typedef struct Override {
    const Setting *setting;
    SettingValue value;
} Override;

struct PhtmlSettings {
    apr_array_header_t *overrides; /* for a setting at most a trusted one, and after it a site's */
};

/* Every declared setting; its position is its index. */
extern Setting *const __start_phtml_settings[] __attribute__((visibility("hidden")));
extern Setting *const __stop_phtml_settings[] __attribute__((visibility("hidden")));

static inline size_t settings_count(void)
{
    return (size_t)(__stop_phtml_settings - __start_phtml_settings);
}

/* Reads the .ini files that the engine's options name. */
Configuration *configuration_new(const Engine *engine);

static inline const Setting *configuration_find(const Configuration *configuration, const char *name, size_t length)
{
    return apr_hash_get(configuration->settings, name, (apr_ssize_t)length);
}

/* `text` may be NULL. The first borrows it; the second makes an immutable copy in `pool`. */
SettingValue setting_value_of(String *text);
SettingValue setting_value_new(apr_pool_t *pool, const char *text);

/* Gives a new request php.ini's values and then `overrides`, which may be NULL. */
void settings_begin(Vm *vm, const PhtmlSettings *overrides);

const SettingValue *setting_value(Vm *vm, const Setting *setting);

/* Whether `text` is what the server's configuration or php.ini gave the setting. Such a path may lie outside
 * open_basedir. */
bool setting_is_operators_choice(Vm *vm, const Setting *setting, const String *text);

/* Makes a site's change for a whole folder, as a line of .user.ini does. */
void setting_change_for_folder(Vm *vm, const Setting *setting, String *value);

/* Goes back to php.ini's value, as ini_restore() does. */
void setting_restore(Vm *vm, const Setting *setting);

/* An `on_change` for a setting that holds a size: warns of a malformed one, and accepts it. */
bool setting_check_quantity(Vm *vm, const Setting *setting, const String *value);

/* Appends the text of a built-in constant that is the same in every request, for php.ini (lib/standard/). */
bool builtin_constant_text(const char *name, Buffer *text);
