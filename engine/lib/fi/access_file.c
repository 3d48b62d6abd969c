/* access_file.c: see phtml/access.h. A value is "pub" or "pri", and then for each rule its letter, its password if it
 * has one, and its subject joined to its pattern. An ESC ends each. */
#include "lib/fi/dbm_file.h"
#include "phtml/access.h"
#include <apr_strings.h>
#include <string.h>

#define SEPARATOR "\033"
#define PREFIX_LENGTH 3

static const char *const prefixes[] = {
    [PHTML_DOMAIN] = "dom", [PHTML_EMAIL] = "mai", [PHTML_REFERRER] = "ref", [PHTML_BROWSER] = "bro"};

static const char *parse_rule(char **rest, PhtmlAccessRule *rule)
{
    const char *letter = strsep(rest, SEPARATOR);

    if (strlen(letter) != 1 || !strchr("ABEPLNSH", *letter))
        return "has no known action";
    rule->action = (PhtmlAccessAction)*letter;
    rule->password = rule->action == PHTML_ASK_PASSWORD ? strsep(rest, SEPARATOR) : NULL;
    const char *test = strsep(rest, SEPARATOR);
    for (rule->subject = PHTML_DOMAIN; test && rule->subject <= PHTML_BROWSER; rule->subject++) {
        if (strncmp(test, prefixes[rule->subject], PREFIX_LENGTH) == 0) {
            rule->pattern = test + PREFIX_LENGTH;
            return NULL;
        }
    }
    return "has no known subject";
}

const char *phtml_access_parse(apr_pool_t *pool, const char *value, PhtmlAccessRules *rules)
{
    char *rest = apr_pstrdup(pool, value);
    const char *kind = strsep(&rest, SEPARATOR);

    *rules = (PhtmlAccessRules){strcmp(kind, "pri") == 0, apr_array_make(pool, 4, sizeof(PhtmlAccessRule))};
    if (!rules->is_private && strcmp(kind, "pub") != 0)
        return "it starts with neither pub nor pri";
    while (rest && *rest) {
        const char *fault = parse_rule(&rest, apr_array_push(rules->rules));
        if (fault)
            return apr_psprintf(pool, "rule %d %s", rules->rules->nelts, fault);
    }
    return NULL;
}

const char *phtml_access_format(apr_pool_t *pool, const PhtmlAccessRules *rules)
{
    apr_array_header_t *parts = apr_array_make(pool, 8, sizeof(char *));

    APR_ARRAY_PUSH(parts, const char *) = rules->is_private ? "pri" : "pub";
    for (int i = 0; i < rules->rules->nelts; i++) {
        const PhtmlAccessRule *rule = &APR_ARRAY_IDX(rules->rules, i, PhtmlAccessRule);
        APR_ARRAY_PUSH(parts, const char *) = apr_psprintf(pool, "%c", rule->action);
        if (rule->action == PHTML_ASK_PASSWORD)
            APR_ARRAY_PUSH(parts, const char *) = rule->password;
        APR_ARRAY_PUSH(parts, const char *) = apr_pstrcat(pool, prefixes[rule->subject], rule->pattern, NULL);
    }
    return apr_array_pstrcat(pool, parts, SEPARATOR[0]);
}

apr_hash_t *phtml_access_load(apr_pool_t *pool, int descriptor)
{
    apr_dbm_t *file = dbm_open_descriptor(descriptor, APR_DBM_READONLY, pool);
    apr_hash_t *values = apr_hash_make(pool);

    if (!file)
        return NULL;
    for (const char *key = NULL, *value; values && (key = dbm_next_key(file, key, pool));) {
        if (dbm_get(file, key, &value, pool) && value && !apr_hash_get(values, key, APR_HASH_KEY_STRING))
            apr_hash_set(values, key, APR_HASH_KEY_STRING, value);
        else
            values = NULL;
    }
    dbm_close_file(file, pool);
    return values;
}

bool phtml_access_save(apr_pool_t *pool, int descriptor, apr_hash_t *values)
{
    apr_dbm_t *file = dbm_open_descriptor(descriptor, APR_DBM_RWCREATE, pool);
    bool is_saved = file;

    for (apr_hash_index_t *entry = apr_hash_first(pool, values); entry && is_saved; entry = apr_hash_next(entry))
        is_saved = dbm_put(file, apr_hash_this_key(entry), apr_hash_this_val(entry));
    if (file)
        dbm_close_file(file, pool);
    return is_saved;
}
