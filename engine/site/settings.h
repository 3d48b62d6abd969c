/* settings.h: php.ini's settings. Each is declared beside the code that uses it. */
#pragma once
#include "value/string.h"

/* Who may change a setting: PHP's INI_ constants. */
typedef enum SettingAccess {
    SETTING_USER = 1,
    SETTING_PER_DIRECTORY = 2,
    SETTING_SYSTEM = 4,
    SETTING_ALL = 7,
} SettingAccess;

/* Checks a value that a request is about to get, and applies it to any state that mirrors it. It is called by
 * ini_set() and ini_restore() (`at_run_time`), and at the start of each request whose value is not the default.
 * Returning false refuses the value. */
typedef bool SettingChange(Vm *vm, const String *value, bool at_run_time);

typedef struct Setting {
    const char *name;
    const char *initial; /* or NULL for no value */
    SettingAccess access;
    SettingChange *on_change; /* or NULL */
    const char *file;         /* its folder names the extension */
    uint32_t index;           /* assigned at start, as is the next */
    uint32_t dialects;        /* a bit for each Dialect that has it */
} Setting;

/* SETTING(pcre_jit, "pcre.jit", "1", SETTING_ALL, NULL) defines `setting_pcre_jit`. */
#define SETTING(identifier, name, initial, access, on_change) \
    Setting setting_##identifier = {name, initial, access, on_change, __FILE__, 0, 0}; \
    static Setting *const setting_entry_##identifier __attribute__((section("phtml_settings"), used, no_reorder)) = \
        &setting_##identifier

/* For reading a setting that another file defines. */
#define EXTERN_SETTING(identifier) extern Setting setting_##identifier

/* The request's current value. The string is borrowed until the setting changes, and is empty for no value. */
String *setting_string(Vm *vm, const Setting *setting);
int64_t setting_int(Vm *vm, const Setting *setting); /* with K, M and G */
bool setting_bool(Vm *vm, const Setting *setting);

/* Changes it for the rest of the request as ini_set() does. Returns false if that is refused. */
bool setting_change(Vm *vm, const Setting *setting, String *value);
