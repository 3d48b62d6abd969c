/* query.h: a query as a CGI program's arguments, and the names of files in it. */
#pragma once
#include "phtml/tools.h"

/* Returns the decoded words between "+" signs, and their count. A query with "=" or an encoded NUL has none. */
const char *const *query_words(apr_pool_t *pool, const char *query, size_t *count);

/* Whether phpl takes the word for a link to follow, and not for a page. */
bool word_is_url(const char *word);

/* Whether it names rules, a counter or a log. Those hold secrets, and headers in which a visitor can plant a command.
 */
bool path_is_record(const char *path);

/* Whether the programs refuse to look at this path. */
bool path_is_refused(const char *path);

bool path_has_extension(const char *path, const char *extension);

/* What follows the last slash. */
const char *path_last_part(const char *path);

/* The same without the last extension: the NAME that a page's counter, log and rules share. */
const char *path_stem(apr_pool_t *pool, const char *path);

/* Whether a visitor may have a file named so: it is one visible part of a path, with room for an extension. */
bool name_is_plain(const char *name);
