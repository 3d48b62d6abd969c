/* settings.h: changes to php.ini's settings for a part of a server, as php_value and its kin make them.
 * A set needs no engine, and once filled may be read from any thread. */
#pragma once
#include "phtml/engine.h"

typedef struct PhtmlSettings PhtmlSettings;

typedef enum PhtmlAuthority {
    PHTML_BY_SITE,    /* changes only what PHP allows per directory, and a script may change it again */
    PHTML_BY_OPERATOR /* changes any setting, and only the operator can change it again */
} PhtmlAuthority;

PhtmlSettings *phtml_settings_new(apr_pool_t *pool);

/* `value` must live as long as the set. As in PHP, a setting that does not exist or is beyond `authority` is ignored,
 * so that a site's old .htaccess keeps working. */
void phtml_settings_put(PhtmlSettings *settings, const char *name, const char *value, PhtmlAuthority authority);

/* Returns the set for a place that `inner` describes, within one that `outer` describes. Either may be NULL. The result
 * may be one of the two, and points into both. */
const PhtmlSettings *phtml_settings_merge(apr_pool_t *pool, const PhtmlSettings *outer, const PhtmlSettings *inner);

/* Returns the value of `name` for a request with these changes, which may be NULL. It is empty for no value. */
const char *phtml_settings_text(const PhtmlEngine *engine, const PhtmlSettings *settings, const char *name);

/* Whether the flag `name` is on for a request with these changes, which may be NULL. */
bool phtml_settings_flag(const PhtmlEngine *engine, const PhtmlSettings *settings, const char *name);

/* Whether `name` is a value for the setting phtml.dialect. */
#define PHTML_DIALECT_NAMES "php8, php5, fi or tools"
bool phtml_is_dialect(const char *name);
