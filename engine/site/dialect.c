/* dialect.c: the setting that chooses a request's dialect. */
#include "phtml/settings.h"
#include "site/settings.h"
#include "value/state.h"
#include <strings.h>

static const char *const names[DIALECT_COUNT] = {
    [DIALECT_PHP8] = "php8",
    [DIALECT_PHP5] = "php5",
    [DIALECT_FI] = "fi",
    [DIALECT_TOOLS] = "tools",
};

/* Returns DIALECT_COUNT for a name that is none. */
static Dialect dialect_named(const char *name)
{
    Dialect dialect = DIALECT_PHP8;
    while (dialect < DIALECT_COUNT && strcasecmp(name, names[dialect]) != 0)
        dialect++;
    return dialect;
}

bool phtml_is_dialect(const char *name)
{
    return dialect_named(name) != DIALECT_COUNT;
}

static bool change_dialect(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (!phtml_is_dialect(value->bytes))
        return false;
    vm->dialect = dialect_named(value->bytes);
    return true;
}

SETTING(phtml_dialect, "phtml.dialect", "php8", SETTING_PER_DIRECTORY | SETTING_SYSTEM, change_dialect);
