#include "lib/standard/string/locale_names.h"
#include "site/site.h"
#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#define MOST_NAMES 1000

typedef struct SiteNames {
    uint8_t identity[SITE_IDENTITY_SIZE]; /* first, so that an identity alone can be searched for */
    void *names;                          /* a tree of texts */
    size_t count;
} SiteNames;

static int compare_identities(const void *left, const void *right)
{
    return memcmp(left, right, SITE_IDENTITY_SIZE);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(left, right);
}

/* Returns NULL if the system has no memory. */
static SiteNames *names_of_site(void **sites, const uint8_t *identity)
{
    SiteNames **found = tfind(identity, sites, compare_identities);

    if (found)
        return *found;
    SiteNames *site = calloc(1, sizeof *site);
    if (site && tsearch(memcpy(site->identity, identity, SITE_IDENTITY_SIZE), sites, compare_identities))
        return site;
    free(site);
    return NULL;
}

static bool add_name(SiteNames *site, const char *name)
{
    char *copy = site->count < MOST_NAMES ? strdup(name) : NULL;

    if (copy && tsearch(copy, &site->names, compare_names)) {
        site->count++;
        return true;
    }
    free(copy);
    return false;
}

bool locale_name_is_admitted(Vm *vm, const char *name)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static void *sites;
    const uint8_t *identity = site_identity(vm);

    pthread_mutex_lock(&mutex);
    SiteNames *site = names_of_site(&sites, identity);
    bool is_admitted = site && (tfind(name, &site->names, compare_names) || add_name(site, name));
    pthread_mutex_unlock(&mutex);
    return is_admitted;
}
