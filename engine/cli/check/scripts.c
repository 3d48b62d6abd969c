/* scripts.c: finding the files that a server would run, and what their .htaccess says about them. */
#include "check.h"
#include <apr_strings.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define SCRIPT_NAMES "*.@(php|php[3-8]|phtml|pht|inc|module|install|theme|engine|profile)"
#define PAGE_NAMES "*.@(html|htm)"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SPACES " \t\r\n\""

typedef struct Search {
    apr_array_header_t *scripts, *faults;
    apr_hash_t *seen; /* by device and inode, so that links neither loop nor give a file twice */
} Search;

static bool is_word(const char *word, const char *wanted)
{
    return word && strcasecmp(word, wanted) == 0;
}

static void read_directive(apr_pool_t *pool, char *line, Script *place)
{
    char *rest;
    const char *directive = strtok_r(line, SPACES, &rest), *name = strtok_r(NULL, SPACES, &rest);
    const char *value = name ? strtok_r(NULL, SPACES, &rest) : NULL;
    bool is_setting = value && (is_word(directive, "php_value") || is_word(directive, "php_flag"));
    const char *dialect = is_word(directive, "PhtmlDialect")             ? name
                          : is_setting && is_word(name, "phtml.dialect") ? value
                                                                         : NULL;

    if (dialect && phtml_is_dialect(dialect))
        place->dialect = apr_pstrdup(pool, dialect);
    if (is_setting && is_word(name, "short_open_tag")) {
        place->has_short_tags = is_word(value, "on") || is_word(value, "1");
        place->chooses_short_tags = true;
    }
}

/* Lines within <Files> and the like are taken to hold for the whole folder. */
static void read_htaccess(apr_pool_t *pool, Script *place)
{
    const char *path = apr_pstrcat(pool, place->path, "/.htaccess", NULL);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    char *line = NULL;

    if (!file)
        return;
    for (size_t room = 0; getline(&line, &room, file) > 0;)
        read_directive(pool, line + strspn(line, BYTE_ORDER_MARK), place);
    free(line);
    fclose(file);
}

static bool is_new(const Search *search, const struct stat *status)
{
    const char *key = apr_psprintf(search->scripts->pool, "%lx:%lx", status->st_dev, status->st_ino);
    bool was_seen = apr_hash_get(search->seen, key, APR_HASH_KEY_STRING);

    apr_hash_set(search->seen, key, APR_HASH_KEY_STRING, key);
    return !was_seen;
}

static int is_wanted(const struct dirent *entry)
{
    return fnmatch("@(.|..|.git|.hg|.svn)", entry->d_name, FNM_EXTMATCH) != 0;
}

static bool is_named(const char *path, const char *pattern)
{
    return fnmatch(pattern, path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static void complain(const Search *search, const char *path)
{
    APR_ARRAY_PUSH(search->faults, Fault) =
        (Fault){.path = path, .message = apr_psprintf(search->faults->pool, "Cannot be read: %s", strerror(errno))};
}

static void visit(const Search *search, Script place, bool is_named_by_user);

static void visit_folder(const Search *search, Script place)
{
    apr_pool_t *pool = search->scripts->pool;
    const char *folder = place.path, *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    struct dirent **entries;
    int count = scandir(folder, &entries, is_wanted, alphasort);

    if (count < 0) {
        complain(search, folder);
        return;
    }
    read_htaccess(pool, &place);
    for (int i = 0; i < count; i++) {
        place.path = apr_pstrcat(pool, folder, slash, entries[i]->d_name, NULL);
        free(entries[i]);
        visit(search, place, false);
    }
    free(entries);
}

static void visit(const Search *search, Script place, bool is_named_by_user)
{
    struct stat status;

    place.may_be_plain = is_named(place.path, PAGE_NAMES);
    bool is_script = is_named_by_user || is_named(place.path, SCRIPT_NAMES);
    if (stat(place.path, &status) != 0) {
        if (is_script || errno == EACCES || errno == ENAMETOOLONG)
            complain(search, place.path);
    } else if (S_ISDIR(status.st_mode) && is_new(search, &status)) {
        visit_folder(search, place);
    } else if (S_ISREG(status.st_mode) && (is_script || place.may_be_plain) && is_new(search, &status)) {
        APR_ARRAY_PUSH(search->scripts, Script) = place;
    }
}

void scripts_find(apr_array_header_t *scripts, apr_array_header_t *faults, const Script *start)
{
    visit(&(Search){scripts, faults, apr_hash_make(scripts->pool)}, *start, true);
}
