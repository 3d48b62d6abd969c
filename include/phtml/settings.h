/* settings.h: changes to php.ini's settings for a part of a server, as php_value and its kin make them.
 * A set needs no engine, and once filled may be read from any thread. */
#pragma once
#include "phtml/engine.h"

typedef struct PhtmlSettings PhtmlSettings;

typedef enum PhtmlAuthority {
    PHTML_BY_SITE,     /* changes only what PHP allows per directory, and a script may change it again */
    PHTML_BY_OPERATOR, /* changes any setting, and only the operator can change it again */
    PHTML_AS_DEFAULT   /* the operator's too, so it may name any path, but otherwise as PHTML_BY_SITE */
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

/* Whether the operator confines a request with these changes, which may be NULL, by open_basedir. */
bool phtml_settings_confine(const PhtmlEngine *engine, const PhtmlSettings *settings);

/* Says that `value` is the session.save_path, upload_tmp_dir or sys_temp_dir of the site named `owner`. Any other
 * confined site then gets a private folder within it. All do if `owner` is NULL, if the folder is given a second owner,
 * or if it is php.ini's. Call it before any request. */
void phtml_engine_assign_folder(PhtmlEngine *engine, const char *value, const char *owner);

/* Whether `name` is a value for the setting phtml.dialect. */
#define PHTML_DIALECT_NAMES "php8, php5, fi or tools"
bool phtml_is_dialect(const char *name);
