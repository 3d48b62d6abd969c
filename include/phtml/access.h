/* access.h: the access rules of the dialect `fi`, as its dbm file `PhtmlAccessDir/UID-cfg` holds them. */
#pragma once
#include <apr_hash.h>
#include <apr_tables.h>
#include <stdbool.h>

/* The keys of that file. The first two hold rules: a page's, with its URL path after the key, and the default ones. */
#define PHTML_ACCESS_PAGE_KEY "cfg-access-"
#define PHTML_ACCESS_DEFAULT_KEY "cfg-accessALL"
#define PHTML_ACCESS_BAN_KEY "cfg-ban-URL"
#define PHTML_ACCESS_EMAIL_KEY "cfg-email-URL"
#define PHTML_ACCESS_PASSWORD_KEY "cfg-passwd-URL"

/* The values are the letters that the file has. */
typedef enum PhtmlAccessAction {
    PHTML_ALLOW = 'A',
    PHTML_BAN = 'B',
    PHTML_ASK_EMAIL = 'E',
    PHTML_ASK_PASSWORD = 'P',
    PHTML_LOG = 'L',
    PHTML_NO_LOG = 'N',
    PHTML_SHOW_FOOTER = 'S',
    PHTML_HIDE_FOOTER = 'H'
} PhtmlAccessAction;

typedef enum PhtmlAccessSubject {
    PHTML_DOMAIN,
    PHTML_EMAIL,
    PHTML_REFERRER,
    PHTML_BROWSER
} PhtmlAccessSubject;

/* No text has an ESC in it. */
typedef struct PhtmlAccessRule {
    PhtmlAccessAction action;
    PhtmlAccessSubject subject;
    const char *pattern;  /* an extended regular expression */
    const char *password; /* for PHTML_ASK_PASSWORD */
} PhtmlAccessRule;

typedef struct PhtmlAccessRules {
    bool is_private;
    apr_array_header_t *rules; /* PhtmlAccessRule */
} PhtmlAccessRules;

/* Reads a key's value. Returns NULL, or what is wrong with it, which never quotes a password. */
const char *phtml_access_parse(apr_pool_t *pool, const char *value, PhtmlAccessRules *rules);
const char *phtml_access_format(apr_pool_t *pool, const PhtmlAccessRules *rules);

/* Returns all the file's values by key, or NULL if it is no dbm file or is damaged. */
apr_hash_t *phtml_access_load(apr_pool_t *pool, int descriptor);

/* Writes such values to an empty file. */
bool phtml_access_save(apr_pool_t *pool, int descriptor, apr_hash_t *values);
