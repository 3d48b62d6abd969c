/* browser.c: get_browser(), which looks a User-Agent header up in the operator's browscap.ini. */
#include "lib/builtin.h"
#include "request/superglobals.h"
#include "site/deadline.h"
#include "site/ini.h"
#include <apr_file_io.h>
#include <apr_hash.h>
#include <apr_strings.h>
#include <apr_tables.h>

#define DEFAULT_SECTION "default browser capability settings"
#define LONGEST_ANCESTRY 64 /* parents may form a ring */

SETTING(browscap, "browscap", NULL, SETTING_SYSTEM, NULL);

typedef struct Capability {
    const char *name, *value;
} Capability;

/* A section of the file. */
typedef struct Browser {
    const char *pattern, *lowercase, *parent;
    size_t literal_count; /* of the pattern's bytes that are no wildcard: the match with most wins */
    int first_capability, capability_count;
} Browser;

typedef struct Catalogue {
    apr_pool_t *pool;
    const char *path; /* NULL until a file has been read to its end */
    apr_array_header_t *browsers, *capabilities;
    apr_hash_t *by_pattern, *texts;
} Catalogue;

typedef struct Loader {
    IniReader reader;
    Catalogue *catalogue;
} Loader;

VM_STATE(Catalogue, catalogue_of)

/* Reading the file */

/* The same few names and values fill most of the file. */
static const char *intern(Catalogue *catalogue, const char *text)
{
    const char *known = apr_hash_get(catalogue->texts, text, APR_HASH_KEY_STRING);
    if (!known) {
        known = apr_pstrdup(catalogue->pool, text);
        apr_hash_set(catalogue->texts, known, APR_HASH_KEY_STRING, known);
    }
    return known;
}

static const char *lowered(Buffer *text)
{
    for (size_t i = 0; i < text->length; i++)
        text->bytes[i] = (char)(text->bytes[i] >= 'A' && text->bytes[i] <= 'Z' ? text->bytes[i] | ' ' : text->bytes[i]);
    return buffer_text(text);
}

static void read_section(IniReader *reader, Buffer *name)
{
    Catalogue *catalogue = CONTAINER_OF(reader, Loader, reader)->catalogue;
    Browser *browser = apr_pcalloc(catalogue->pool, sizeof *browser);

    browser->pattern = intern(catalogue, buffer_text(name));
    browser->lowercase = intern(catalogue, lowered(name));
    browser->first_capability = catalogue->capabilities->nelts;
    for (const char *at = browser->pattern; *at; at++)
        browser->literal_count += *at != '*' && *at != '?';
    APR_ARRAY_PUSH(catalogue->browsers, Browser *) = browser;
    apr_hash_set(catalogue->by_pattern, browser->pattern, APR_HASH_KEY_STRING, browser);
}

static const char *with_switches_as_digits(const char *value)
{
    static const char *const on[] = {"on", "yes", "true"}, *const off[] = {"off", "no", "false", "none"};

    for (size_t i = 0; i < COUNT_OF(on); i++)
        if (strcasecmp(value, on[i]) == 0)
            return "1";
    for (size_t i = 0; i < COUNT_OF(off); i++)
        if (strcasecmp(value, off[i]) == 0)
            return "";
    return value;
}

static void read_entry(IniReader *reader, IniEntry *entry)
{
    Catalogue *catalogue = CONTAINER_OF(reader, Loader, reader)->catalogue;

    if (apr_is_empty_array(catalogue->browsers))
        return;
    Browser *browser = APR_ARRAY_IDX(catalogue->browsers, catalogue->browsers->nelts - 1, Browser *);
    Capability capability = {intern(catalogue, lowered(&entry->name)),
                             intern(catalogue, with_switches_as_digits(buffer_text(&entry->value)))};
    if (strcmp(capability.name, "parent") == 0) {
        browser->parent = capability.value;
    } else {
        APR_ARRAY_PUSH(catalogue->capabilities, Capability) = capability;
        browser->capability_count++;
    }
}

static bool find_nothing(UNUSED IniReader *reader, UNUSED const char *name, UNUSED Buffer *text)
{
    return false;
}

/* The path is the operator's, so it need not lie inside open_basedir, and its size is not the script's to pay for. */
static const char *read_file(Vm *vm, const char *path, size_t *length)
{
    apr_file_t *file;
    apr_finfo_t information;

    if (apr_file_open(&file, path, APR_FOPEN_READ, APR_FPROT_OS_DEFAULT, vm->pool) != APR_SUCCESS)
        return NULL;
    char *text = NULL;
    if (apr_file_info_get(&information, APR_FINFO_SIZE, file) == APR_SUCCESS) {
        text = heap_resize_uncounted(&vm->heap, NULL, (size_t)information.size + 1);
        if (apr_file_read_full(file, text, (size_t)information.size, length) != APR_SUCCESS)
            text = NULL;
    }
    apr_file_close(file);
    return text;
}

/* Returns false after a warning. */
static bool load(Vm *vm, Catalogue *catalogue, const char *path)
{
    size_t length;
    const char *text = read_file(vm, path, &length);

    if (!text) {
        builtin_warning(vm, "Cannot open \"%s\" for reading", path);
        return false;
    }
    apr_pool_t *pool = catalogue->pool;
    if (pool)
        apr_pool_clear(pool);
    else
        apr_pool_create(&pool, vm->lasting_pool);
    *catalogue = (Catalogue){.pool = pool,
                             .browsers = apr_array_make(pool, 1024, sizeof(Browser *)),
                             .capabilities = apr_array_make(pool, 1024, sizeof(Capability)),
                             .by_pattern = apr_hash_make(pool),
                             .texts = apr_hash_make(pool)};
    Loader loader = {.reader = {.heap = &vm->heap,
                                .mode = INI_RAW,
                                .section = read_section,
                                .entry = read_entry,
                                .constant = find_nothing,
                                .variable = find_nothing},
                     .catalogue = catalogue};
    if (!ini_read(&loader.reader, text, length)) {
        builtin_warning(vm, "%s in %s on line %d", loader.reader.error, path, loader.reader.line);
        return false;
    }
    catalogue->path = apr_pstrdup(pool, path);
    return true;
}

/* Matching */

static bool matches(const char *pattern, const char *text)
{
    const char *after_star = NULL, *retry = NULL;

    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' || *pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static const Browser *browser_named(const Catalogue *catalogue, const char *pattern)
{
    return pattern ? apr_hash_get(catalogue->by_pattern, pattern, APR_HASH_KEY_STRING) : NULL;
}

static const Browser *best_match(Vm *vm, const Catalogue *catalogue, const char *agent)
{
    const Browser *best = NULL;

    for (int index = 0; index < catalogue->browsers->nelts; index++) {
        const Browser *browser = APR_ARRAY_IDX(catalogue->browsers, index, Browser *);
        if (index % 1024 == 0)
            deadline_check(vm);
        if (strcmp(browser->lowercase, agent) == 0)
            return browser;
        if ((!best || browser->literal_count > best->literal_count) && matches(browser->lowercase, agent))
            best = browser;
    }
    return best ? best : browser_named(catalogue, DEFAULT_SECTION);
}

/* The answer */

static Value regex_of(Vm *vm, const char *pattern)
{
    Buffer regex = buffer_new(vm);

    buffer_append_text(&regex, "~^");
    for (; *pattern; pattern++) {
        if (*pattern == '*')
            buffer_append_byte(&regex, '.');
        else if (strchr(".\\()~+", *pattern))
            buffer_append_byte(&regex, '\\');
        buffer_append_byte(&regex, (char)(*pattern == '?' ? '.' : *pattern));
    }
    buffer_append_text(&regex, "$~");
    return value_string(buffer_finish(&regex));
}

static Array *describe(Vm *vm, const Catalogue *catalogue, const Browser *browser)
{
    Array *description = array_new_hash(vm, 0);

    array_set_text(vm, &description, "browser_name_regex", regex_of(vm, browser->lowercase));
    array_set_text(vm, &description, "browser_name_pattern", value_text(vm, browser->pattern));
    if (browser->parent)
        array_set_text(vm, &description, "parent", value_text(vm, browser->parent));
    for (int depth = 0; browser && depth < LONGEST_ANCESTRY; depth++) {
        for (int i = 0; i < browser->capability_count; i++) {
            Capability own = APR_ARRAY_IDX(catalogue->capabilities, browser->first_capability + i, Capability);
            String *name = string_from_text(vm, own.name);
            if (!array_find(description, array_key_string(name)))
                array_add_new(vm, &description, array_key_string(name), value_text(vm, own.value));
            string_release(vm, name);
        }
        browser = browser_named(catalogue, browser->parent);
    }
    return description;
}

BUILTIN(get_browser, "?string $user_agent = null, bool $return_array = false: object|array|false")
{
    const char *path = setting_string(vm, &setting_browscap)->bytes;
    Catalogue *catalogue = catalogue_of(vm);

    *result = value_bool(false);
    if (!*path)
        return builtin_warning(vm, "browscap ini directive not set");
    if ((!catalogue->path || strcmp(catalogue->path, path) != 0) && !load(vm, catalogue, path))
        return true;
    const Value *agent =
        value_is_string(&args[0]) ? &args[0] : array_find_text(superglobal_original(vm, "_SERVER"), "HTTP_USER_AGENT");
    if (!agent || !value_is_string(agent))
        return builtin_warning(vm, "HTTP_USER_AGENT variable is not set, cannot determine user agent name");

    String *lowercase = string_to_lower(vm, agent->string);
    const Browser *browser = best_match(vm, catalogue, lowercase->bytes);
    string_release(vm, lowercase);
    if (!browser)
        return true;
    Value description = value_array(describe(vm, catalogue, browser));
    if (value_is_true(&args[1]))
        return give(result, description);
    *result = value_object(value_to_object(vm, &description));
    value_release(vm, &description);
    return true;
}
