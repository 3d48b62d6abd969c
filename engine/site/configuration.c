/* configuration.c: reading php.ini when the engine starts. */
#include "site/configuration.h"
#include "site/ini.h"
#include <apr_file_io.h>
#include <apr_strings.h>
#include <glob.h>
#include <stdlib.h>

/* A server with no php.ini behaves as one with the php.ini that Debian's mod_php comes with. */
static const char server_without_ini[] = "display_errors=0\n"
                                         "display_startup_errors=0\n"
                                         "error_reporting=E_ALL & ~E_DEPRECATED\n"
                                         "expose_php=0\n"
                                         "log_errors=1\n"
                                         "output_buffering=4096\n"
                                         "request_order=GP\n"
                                         "short_open_tag=0\n"
                                         "variables_order=GPCS\n"
                                         "zend.assertions=-1\n"
                                         "zend.exception_ignore_args=1\n"
                                         "zend.exception_string_param_max_len=0\n";

/* These win over php.ini, which may have been written for a server. */
static const char command_over_ini[] = "html_errors=0\n"
                                       "implicit_flush=1\n"
                                       "max_execution_time=0\n"
                                       "output_buffering=0\n";

typedef struct Loader {
    IniReader reader;
    const Engine *engine;
    Configuration *configuration;
    apr_pool_t *scratch;
    bool is_in_special_section;
} Loader;

static PRINTF_LIKE(2, 3) void warn(Loader *loader, const char *format, ...)
{
    const PhtmlEngineOptions *options = &loader->engine->options;
    va_list arguments;

    va_start(arguments, format);
    if (options->warn)
        options->warn(options->context, apr_pvsprintf(loader->scratch, format, arguments));
    va_end(arguments);
}

/* [PATH=...] and [HOST=...] are PHP-FPM's. As on mod_php, what they hold is ignored. */
static void read_section(IniReader *reader, Buffer *name)
{
    const char *text = buffer_text(name);
    CONTAINER_OF(reader, Loader, reader)->is_in_special_section =
        strncasecmp(text, "PATH=", 5) == 0 || strncasecmp(text, "HOST=", 5) == 0;
}

static void read_entry(IniReader *reader, IniEntry *entry)
{
    Loader *loader = CONTAINER_OF(reader, Loader, reader);
    apr_pool_t *pool = loader->engine->pool;

    if (loader->is_in_special_section)
        return;
    APR_ARRAY_PUSH(loader->configuration->entries, ConfigurationEntry) = (ConfigurationEntry){
        .name = apr_pstrdup(pool, buffer_text(&entry->name)),
        .offset = entry->has_offset ? apr_pstrdup(pool, buffer_text(&entry->offset)) : NULL,
        .value = apr_pstrdup(pool, buffer_text(&entry->value)),
    };
}

static bool read_constant(IniReader *reader, const char *name, Buffer *text)
{
    (void)reader;
    return builtin_constant_text(name, text);
}

static bool read_variable(IniReader *reader, const char *name, Buffer *text)
{
    const apr_array_header_t *entries = CONTAINER_OF(reader, Loader, reader)->configuration->entries;
    const char *value = getenv(name);

    for (int index = 0; index < entries->nelts; index++) {
        const ConfigurationEntry *entry = &APR_ARRAY_IDX(entries, index, ConfigurationEntry);
        if (!entry->offset && strcmp(entry->name, name) == 0)
            value = entry->value;
    }
    if (value)
        buffer_append_text(text, value);
    return value;
}

static void load_text(Loader *loader, const char *text, size_t length, const char *origin)
{
    loader->is_in_special_section = false;
    if (!ini_read(&loader->reader, text, length))
        warn(loader, "PHP:  %s in %s on line %d", loader->reader.error, origin, loader->reader.line);
}

/* Returns false if there is no such file. */
static bool load_file(Loader *loader, const char *path)
{
    apr_file_t *file;
    apr_finfo_t information;
    apr_size_t length = 0;
    char *text = NULL;

    if (apr_stat(&information, path, APR_FINFO_TYPE | APR_FINFO_SIZE, loader->scratch) != APR_SUCCESS ||
        information.filetype != APR_REG)
        return false;
    apr_status_t status = apr_file_open(&file, path, APR_FOPEN_READ, APR_FPROT_OS_DEFAULT, loader->scratch);
    if (status == APR_SUCCESS && information.size) {
        text = apr_palloc(loader->scratch, (size_t)information.size);
        status = apr_file_read_full(file, text, (size_t)information.size, &length);
    }
    if (status != APR_SUCCESS)
        warn(loader, "PHP:  cannot read %s: %s", path, apr_strerror(status, (char[128]){0}, 128));
    else if (text)
        load_text(loader, text, length, path);
    return true;
}

static const char *load_main_file(Loader *loader, const char *path)
{
    const char *candidates[] = {path, apr_pstrcat(loader->scratch, path, "/php.ini", NULL)};
    char *absolute;

    for (size_t index = 0; index < COUNT_OF(candidates); index++) {
        if (load_file(loader, candidates[index]) &&
            apr_filepath_merge(&absolute, NULL, candidates[index], 0, loader->engine->pool) == APR_SUCCESS)
            return absolute;
    }
    return NULL;
}

static void load_folder(Loader *loader, const char *folder)
{
    glob_t found;

    if (glob(apr_pstrcat(loader->scratch, folder, "/*.ini", NULL), 0, NULL, &found) != 0)
        return;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        if (load_file(loader, found.gl_pathv[index]))
            APR_ARRAY_PUSH(loader->configuration->scanned_files, const char *) =
                apr_pstrdup(loader->engine->pool, found.gl_pathv[index]);
    }
    globfree(&found);
}

static void load_all(Loader *loader)
{
    const PhtmlEngineOptions *options = &loader->engine->options;

    if (options->ini_path)
        loader->configuration->loaded_file = load_main_file(loader, options->ini_path);
    if (options->interface != PHTML_COMMAND && options->ini_path && !loader->configuration->loaded_file)
        load_text(loader, server_without_ini, strlen(server_without_ini), "Unknown");
    if (options->ini_scan_folder)
        load_folder(loader, options->ini_scan_folder);
    if (options->interface == PHTML_COMMAND)
        load_text(loader, command_over_ini, strlen(command_over_ini), "Unknown");
    if (options->ini_overrides)
        load_text(loader, options->ini_overrides, strlen(options->ini_overrides), "Unknown");
}

static void assign_values(Configuration *configuration, apr_pool_t *pool)
{
    configuration->values = apr_palloc(pool, settings_count() * sizeof(SettingValue));
    for (uint32_t index = 0; index < settings_count(); index++) {
        Setting *setting = __start_phtml_settings[index];
        setting->index = index;
        apr_hash_set(configuration->settings, setting->name, APR_HASH_KEY_STRING, setting);
        configuration->values[index] = setting_value_new(pool, setting->initial);
    }
    for (int index = 0; index < configuration->entries->nelts; index++) {
        const ConfigurationEntry *entry = &APR_ARRAY_IDX(configuration->entries, index, ConfigurationEntry);
        const Setting *setting = configuration_find(configuration, entry->name, strlen(entry->name));
        if (setting && !entry->offset)
            configuration->values[setting->index] = setting_value_new(pool, entry->value);
    }
    for (uint32_t index = 0; index < settings_count(); index++) {
        const Setting *setting = __start_phtml_settings[index];
        const String *text = configuration->values[index].text;
        configuration->values[index].is_trusted = true;
        if (setting->on_change && text && !(setting->initial && string_is(text, setting->initial)))
            APR_ARRAY_PUSH(configuration->announced, const Setting *) = setting;
    }
}

/* With no limit, the heap gets here only if the system has no memory for a server that is just starting. */
static void abort_for_lack_of_memory(Heap *heap, size_t size)
{
    (void)heap, (void)size;
    abort();
}

Configuration *configuration_new(const Engine *engine)
{
    Configuration *configuration = apr_palloc(engine->pool, sizeof *configuration);
    *configuration = (Configuration){
        .settings = apr_hash_make(engine->pool),
        .announced = apr_array_make(engine->pool, 8, sizeof(Setting *)),
        .entries = apr_array_make(engine->pool, 32, sizeof(ConfigurationEntry)),
        .scanned_files = apr_array_make(engine->pool, 4, sizeof(char *)),
        .folder_owners = apr_hash_make(engine->pool),
    };
    Heap heap;
    Loader loader = {
        .reader = {.heap = &heap,
                   .section = read_section,
                   .entry = read_entry,
                   .constant = read_constant,
                   .variable = read_variable},
        .engine = engine,
        .configuration = configuration,
    };

    apr_pool_create(&loader.scratch, engine->pool);
    heap_start(&heap, loader.scratch, SIZE_MAX / 2, abort_for_lack_of_memory);
    load_all(&loader);
    apr_pool_destroy(loader.scratch);
    assign_values(configuration, engine->pool);
    return configuration;
}
