/* memory.h: how the user cache's shared memory is divided among sites.
 *
 * It is one pool of pages. A site takes pages as it grows, and cuts them into blocks of one size, which it chains for
 * an entry of any length: so nothing fragments. Each site has its own lock, and the only record of who has a page is
 * one atomic word. When a process dies with a site's lock, whoever comes next gives back all of that site's pages, and
 * so trusts nothing that the dead one may have left half done. Other sites notice nothing. */
#pragma once
#include "cache/user/user_cache.h"
#include "site/site.h"
#include <pthread.h>

enum {
    USER_PAGE_SIZE = 64 << 10,
    USER_BLOCK_SIZE = 128,
    BLOCKS_IN_PAGE = USER_PAGE_SIZE / USER_BLOCK_SIZE,
    BUCKETS_IN_PAGE = USER_PAGE_SIZE / sizeof(uint32_t),
    MOST_BUCKET_PAGES = 64,
};

/* Pages and blocks are numbered from the start of the pool. Its first page is never used, so 0 is none. */
typedef struct Block {
    uint32_t next;
    char bytes[USER_BLOCK_SIZE - sizeof(uint32_t)];
} Block;

/* What a site holds. All zero is empty. */
typedef struct Holdings {
    uint32_t block_count, free_count, first_free;
    uint32_t newest, oldest; /* the ends of the list of entries, by last use */
    uint32_t entry_count, swept_at;
    uint64_t key_bytes;
    uint32_t bucket_page_count, bucket_pages[MOST_BUCKET_PAGES];
    UserStatistics statistics; /* its counts of events, and the start time */
} Holdings;

typedef struct UserSite {
    pthread_mutex_t lock;
    uint8_t identity[SITE_IDENTITY_SIZE];
    Holdings holdings;
} UserSite;

typedef struct UserCache {
    struct Directory *directory;
    _Atomic uint16_t *owners; /* by page: 1 + the site's index, or 0 */
    Block *blocks;
    uint32_t page_count;
    size_t mapped_size;
} UserCache;

/* Returns the request's site, locked. The request's time may end during the wait. */
UserSite *user_site_lock(Vm *vm);
void user_site_unlock(UserSite *site);

/* The rest needs the site's lock. */

/* Gives back all of its pages. */
void user_site_empty(const UserCache *cache, UserSite *site);

/* Returns a page with anything in it, or 0 if the pool has none for this site. */
uint32_t user_site_take_page(const UserCache *cache, UserSite *site);

/* How many blocks the request's site may have. */
uint32_t user_site_quota(Vm *vm);
