/* identity.c: which PHP this is, on what platform, with which extensions. */
#include "cache/builtins.h"
#include "lib/builtin.h"
#include <float.h>
#include <limits.h>
#include <sys/select.h>
#include <unistd.h>

#define MAJOR 8
#define MINOR 5
#define RELEASE 0
#define ZEND_VERSION "4.5.0"

/* The name is not a macro's argument here, because PHTML_VERSION is a macro itself. */
CONSTANT_ENTRY(constant_own_version, .name = "PHTML_VERSION", .type = TYPE_STRING, .text = PHTML_VERSION);
CONSTANT_STRING(PHP_VERSION, PHTML_PHP_VERSION);
CONSTANT_INT(PHP_MAJOR_VERSION, MAJOR);
CONSTANT_INT(PHP_MINOR_VERSION, MINOR);
CONSTANT_INT(PHP_RELEASE_VERSION, RELEASE);
CONSTANT_STRING(PHP_EXTRA_VERSION, "");
CONSTANT_INT(PHP_VERSION_ID, MAJOR * 10000 + MINOR * 100 + RELEASE);
CONSTANT_ENTRY(constant_zts, .name = "PHP_ZTS", .type = TYPE_FALSE);
CONSTANT_ENTRY(constant_debug, .name = "PHP_DEBUG", .type = TYPE_FALSE);
CONSTANT_ENTRY(constant_thread_safe, .name = "ZEND_THREAD_SAFE", .type = TYPE_FALSE);
CONSTANT_ENTRY(constant_debug_build, .name = "ZEND_DEBUG_BUILD", .type = TYPE_FALSE);

CONSTANT_STRING(PHP_OS, "Linux");
CONSTANT_STRING(PHP_OS_FAMILY, "Linux");
CONSTANT_STRING(PHP_EOL, "\n");
CONSTANT_STRING(PHP_SHLIB_SUFFIX, "so");
CONSTANT_INT(PHP_MAXPATHLEN, PATH_MAX);
CONSTANT_INT(PHP_FD_SETSIZE, FD_SETSIZE);
CONSTANT_INT(PHP_INT_MAX, INT64_MAX);
CONSTANT_INT(PHP_INT_MIN, INT64_MIN);
CONSTANT_INT(PHP_INT_SIZE, sizeof(int64_t));
CONSTANT_INT(PHP_FLOAT_DIG, DBL_DIG);
CONSTANT_FLOAT(PHP_FLOAT_EPSILON, DBL_EPSILON);
CONSTANT_FLOAT(PHP_FLOAT_MAX, DBL_MAX);
CONSTANT_FLOAT(PHP_FLOAT_MIN, DBL_MIN);

CONSTANT_STRING(PHP_PREFIX, "/usr");
CONSTANT_STRING(PHP_BINDIR, "/usr/bin");
CONSTANT_STRING(PHP_SBINDIR, "/usr/sbin");
CONSTANT_STRING(PHP_MANDIR, "/usr/share/man");
CONSTANT_STRING(PHP_LIBDIR, "/usr/lib/phtml");
CONSTANT_STRING(PHP_EXTENSION_DIR, "/usr/lib/phtml");
CONSTANT_STRING(PEAR_EXTENSION_DIR, "/usr/lib/phtml");
CONSTANT_STRING(PHP_DATADIR, "/usr/share/php");
CONSTANT_STRING(PEAR_INSTALL_DIR, "/usr/share/php");
CONSTANT_STRING(DEFAULT_INCLUDE_PATH, ".:/usr/share/php");
CONSTANT_STRING(PHP_SYSCONFDIR, "/etc");
CONSTANT_STRING(PHP_LOCALSTATEDIR, "/var");
CONSTANT_STRING(PHP_CONFIG_FILE_PATH, "/etc/phtml");
CONSTANT_STRING(PHP_CONFIG_FILE_SCAN_DIR, "/etc/phtml/conf.d");

CONSTANT_COMPUTED(PHP_SAPI)
{
    return give(result, value_text(vm, engine_interface_name(vm->engine)));
}

/* As on mod_php, it is empty under Apache, whose program could not run a script. */
CONSTANT_COMPUTED(PHP_BINARY)
{
    char path[PATH_MAX];
    ssize_t length = vm->engine->options.interface == PHTML_APACHE ? 0 : readlink("/proc/self/exe", path, sizeof path);

    return give(result, length > 0 ? value_bytes(vm, path, (size_t)length) : value_string(string_empty()));
}

/* Returns the name as it is properly spelled, or NULL. */
static const char *find_extension(const Vm *vm, const String *name)
{
    const char *const *extension = builtins_extensions(vm->dialect);

    while (*extension && !string_is_ignoring_case(name, *extension))
        extension++;
    return *extension;
}

BUILTIN(phpversion, "?string $extension = null: string|false")
{
    bool is_known = value_is_null(&args[0]) || find_extension(vm, args[0].string);
    return give(result, is_known ? value_string(LITERAL(PHTML_PHP_VERSION)) : value_bool(false));
}

BUILTIN(zend_version, ": string")
{
    return give(result, value_string(LITERAL(ZEND_VERSION)));
}

BUILTIN(extension_loaded, "string $extension: bool")
{
    return give(result, value_bool(find_extension(vm, args[0].string)));
}

BUILTIN(get_loaded_extensions, "bool $zend_extensions = false: array")
{
    Array *names = array_new(vm, 0);

    for (const char *const *name = builtins_extensions(vm->dialect); *name && value_is_false(&args[0]); name++)
        array_push(vm, names, value_text(vm, *name));
    return give(result, value_array(names));
}

BUILTIN(get_extension_funcs, "string $extension: array|false")
{
    const char *extension =
        string_is_ignoring_case(args[0].string, "zend") ? "Core" : find_extension(vm, args[0].string);

    if (!extension)
        return give(result, value_bool(false));
    Array *functions = builtins_list(vm, SYMBOL_FUNCTION, extension), *names = array_new(vm, functions->count);
    ARRAY_FOREACH (functions, entry)
        array_push(vm, names, array_key_value(entry.key));
    array_release(vm, functions);
    give(result, value_array(names));
    if (!names->count)
        value_replace(vm, result, value_bool(false));
    return true;
}
