/* locale.c: setlocale() and what reads the locale. A request has its own locale_t, made by newlocale(). */
#include "lib/standard/string/locale.h"
#include "lib/builtin.h"
#include "lib/standard/string/locale_names.h"
#include "request/request.h"
#include <langinfo.h>
#include <limits.h>

enum {
    CATEGORY_LIMIT = LC_IDENTIFICATION + 1,
    NAME_LIMIT = 255,
};

static const char *const category_names[CATEGORY_LIMIT] = {
    [LC_CTYPE] = "LC_CTYPE",
    [LC_NUMERIC] = "LC_NUMERIC",
    [LC_TIME] = "LC_TIME",
    [LC_COLLATE] = "LC_COLLATE",
    [LC_MONETARY] = "LC_MONETARY",
    [LC_MESSAGES] = "LC_MESSAGES",
    [LC_PAPER] = "LC_PAPER",
    [LC_NAME] = "LC_NAME",
    [LC_ADDRESS] = "LC_ADDRESS",
    [LC_TELEPHONE] = "LC_TELEPHONE",
    [LC_MEASUREMENT] = "LC_MEASUREMENT",
    [LC_IDENTIFICATION] = "LC_IDENTIFICATION",
};

CONSTANT_INT(CHAR_MAX, CHAR_MAX);
CONSTANT_INT(LC_CTYPE, LC_CTYPE);
CONSTANT_INT(LC_NUMERIC, LC_NUMERIC);
CONSTANT_INT(LC_TIME, LC_TIME);
CONSTANT_INT(LC_COLLATE, LC_COLLATE);
CONSTANT_INT(LC_MONETARY, LC_MONETARY);
CONSTANT_INT(LC_ALL, LC_ALL);
CONSTANT_INT(LC_MESSAGES, LC_MESSAGES);

/* They outlast the request, or libc would map and unmap their files in each. */
typedef struct Locales {
    locale_t initial; /* NULL until something needs one */
    locale_t chosen;  /* by the last request that changed its locale, or NULL */
} Locales;

typedef struct LocaleState {
    bool is_changed;
    String *whole_name; /* or NULL until it is asked for */
} LocaleState;

VM_STATE(Locales, locales_of)
REQUEST_STATE(LocaleState, locale_state)

static apr_status_t free_locales(void *data)
{
    const Locales *locales = data;

    freelocale(locales->initial);
    if (locales->chosen)
        freelocale(locales->chosen);
    return APR_SUCCESS;
}

/* As in PHP, a script starts with UTF-8 characters and everything else as in "C". */
locale_t locale_current(Vm *vm)
{
    Locales *locales = locales_of(vm);

    if (!locales->initial) {
        locales->initial = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL) ?: newlocale(LC_ALL_MASK, "C", NULL);
        apr_pool_cleanup_register(vm->lasting_pool, locales, free_locales, apr_pool_cleanup_null);
    }
    return locale_state(vm)->is_changed ? locales->chosen : locales->initial;
}

bool locale_is_plain(Vm *vm)
{
    if (!locale_state(vm)->is_changed)
        return true;
    const char *codeset = nl_langinfo_l(CODESET, locale_current(vm));
    return !strcmp(codeset, "UTF-8") || !strcmp(codeset, "ANSI_X3.4-1968");
}

char locale_decimal_point(Vm *vm)
{
    return locale_state(vm)->is_changed ? *nl_langinfo_l(RADIXCHAR, locale_current(vm)) : '.';
}

int locale_collate(Vm *vm, const String *left, const String *right)
{
    return locale_state(vm)->is_changed ? strcoll_l(left->bytes, right->bytes, locale_current(vm))
                                        : strcmp(left->bytes, right->bytes);
}

static const char *category_locale_name(Vm *vm, int category)
{
    return nl_langinfo_l(_NL_LOCALE_NAME(category), locale_current(vm));
}

/* With categories that differ, it is "LC_CTYPE=...;LC_NUMERIC=...", which newlocale() reads too. */
static String *whole_locale_name(Vm *vm)
{
    Buffer list = buffer_new(vm);
    bool is_uniform = true;

    for (int each = 0; each < CATEGORY_LIMIT; each++) {
        if (each == LC_ALL)
            continue;
        buffer_append_format(&list, "%s%s=%s", each ? ";" : "", category_names[each], category_locale_name(vm, each));
        is_uniform &= !strcmp(category_locale_name(vm, each), category_locale_name(vm, LC_CTYPE));
    }
    if (!is_uniform)
        return buffer_finish(&list);
    buffer_free(&list);
    return string_from_text(vm, category_locale_name(vm, LC_CTYPE));
}

static Value locale_name(Vm *vm, int category)
{
    LocaleState *state = locale_state(vm);

    if (category != LC_ALL)
        return value_text(vm, category_locale_name(vm, category));
    if (!state->whole_name)
        state->whole_name = whole_locale_name(vm);
    return value_string(string_retain(state->whole_name));
}

/* What the empty name means: libc would look in the process's environment, not the request's. */
static const char *name_from_environment(Vm *vm, int category)
{
    const char *variables[] = {"LC_ALL", category_names[category], "LANG"};

    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = request_getenv(vm, variables[i], true);
        if (name && *name)
            return name;
    }
    return "C";
}

/* For a name with a slash, libc would load that very file. */
static bool may_ask_for(Vm *vm, const char *name)
{
    return !strcmp(name, "C") || (strlen(name) < NAME_LIMIT && !strchr(name, '/') && locale_name_is_admitted(vm, name));
}

/* Frees `base`, and returns it changed, or NULL. */
static locale_t locale_with(Vm *vm, locale_t base, int mask, const char *name)
{
    /* Asked for all of "C", glibc returns its own and forgets the base, so the whole locale is made without one. */
    bool is_whole = mask == LC_ALL_MASK;
    locale_t changed = may_ask_for(vm, name) ? newlocale(mask, name, is_whole ? NULL : base) : NULL;

    if (!changed || is_whole)
        freelocale(base);
    return changed;
}

static bool change_locale(Vm *vm, int category, const char *name)
{
    locale_t locale = duplocale(locale_current(vm));

    if (locale && *name)
        locale = locale_with(vm, locale, category == LC_ALL ? LC_ALL_MASK : 1 << category, name);
    for (int each = 0; each < CATEGORY_LIMIT && locale && !*name; each++)
        if (each != LC_ALL && (category == LC_ALL || category == each))
            locale = locale_with(vm, locale, 1 << each, name_from_environment(vm, each));
    if (!locale)
        return false;
    if (locales_of(vm)->chosen)
        freelocale(locales_of(vm)->chosen);
    locales_of(vm)->chosen = locale;
    if (locale_state(vm)->whole_name)
        string_release(vm, locale_state(vm)->whole_name);
    *locale_state(vm) = (LocaleState){.is_changed = true};
    return true;
}

/* Returns true once the search is over: `result` is the name, or an exception is pending. */
static bool try_locale(Vm *vm, int64_t category, const Value *candidate, Value *result)
{
    String *name = value_to_string(vm, candidate);

    if (!name)
        return true;
    if (name->length >= NAME_LIMIT)
        builtin_warning(vm, "Specified locale name is too long");
    else if ((uint64_t)category < CATEGORY_LIMIT &&
             (string_is(name, "0") || change_locale(vm, (int)category, name->bytes)))
        *result = locale_name(vm, (int)category);
    string_release(vm, name);
    return value_is_string(result) || vm->exception;
}

BUILTIN(setlocale, "int $category, $locales, ...$rest: string|false")
{
    uint32_t count = argument_count(vm);
    const Frame *caller = vm->stack.frame->caller;
    bool is_strict = caller && caller->function->flags & FUNCTION_STRICT_TYPES;

    for (uint32_t i = 1; i < count; i++) {
        if (mask_accepts(MAY_BE_ARRAY | MAY_BE_STRING | MAY_BE_NULL, &args[i]) ||
            type_coerce_scalar(vm, MAY_BE_STRING, &args[i], is_strict))
            continue;
        return !vm->exception &&
               throw_argument_type(vm, i + 1, "must be of type array|string|null, %s given", value_describe(&args[i]));
    }
    *result = value_bool(false);
    for (uint32_t i = 1; i < count; i++) {
        if (!value_is_array(&args[i])) {
            if (try_locale(vm, args[0].integer, &args[i], result))
                break;
            continue;
        }
        ARRAY_FOREACH (args[i].array, entry)
            if (try_locale(vm, args[0].integer, entry.value, result))
                return !vm->exception;
    }
    return !vm->exception;
}

BUILTIN(strcoll, "string $string1, string $string2: int")
{
    return give(result, value_int(locale_collate(vm, args[0].string, args[1].string)));
}
