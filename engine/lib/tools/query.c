/* query.c: see query.h. */
#include "lib/tools/query.h"
#include <apr_escape.h>
#include <apr_lib.h>
#include <apr_strings.h>
#include <apr_tables.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NAME = 240
};

const char *const *query_words(apr_pool_t *pool, const char *query, size_t *count)
{
    apr_array_header_t *words = apr_array_make(pool, 4, sizeof(const char *));

    if (query && *query && !strchr(query, '=') && !strstr(query, "%00")) {
        for (char *rest = apr_pstrdup(pool, query), *word; (word = strsep(&rest, "+"));) {
            const char *decoded = apr_punescape_url(pool, word, NULL, NULL, false);
            APR_ARRAY_PUSH(words, const char *) = decoded ? decoded : word;
        }
    }
    *count = (size_t)words->nelts;
    return (const char *const *)words->elts;
}

bool word_is_url(const char *word)
{
    return strstr(word, "://");
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_is_record(const char *path)
{
    return path_has_extension(path, ".acc") || path_has_extension(path, ".cnt") || path_has_extension(path, ".log") ||
           path_has_extension(path, ".ref");
}

bool path_is_refused(const char *path)
{
    return strstr(path, "..") || path_is_record(path);
}

const char *path_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(apr_pool_t *pool, const char *path)
{
    const char *name = path_last_part(path), *dot = strrchr(name, '.');
    return dot ? apr_pstrmemdup(pool, name, (size_t)(dot - name)) : name;
}

bool name_is_plain(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == '/' || apr_iscntrl(*at))
            return false;
    return *name && *name != '.' && strlen(name) <= LONGEST_NAME;
}

const char *phtml_tools_named_file(apr_pool_t *pool, PhtmlToolsProgram program, const char *query)
{
    size_t count;
    const char *const *words = query_words(pool, query, &count), *path = NULL;

    if (program == PHTML_PHPL && count > 0 && !word_is_url(words[0]) && strcasecmp(words[0], "version") != 0)
        path = words[0];
    if (program == PHTML_PHPF && count > 1 &&
        (strcasecmp(words[0], "show") == 0 || strcasecmp(words[0], "dynamic") == 0))
        path = words[1];
    return path && *path && !path_is_refused(path) ? path : NULL;
}
