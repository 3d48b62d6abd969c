/* hits.h: where a page's hits are kept. */
#pragma once
#include "value/state.h"

/* The texts have no control characters. */
typedef struct FiHit {
    int64_t time;
    char host[256], email[256], referrer[129], browser[256];
} FiHit;

typedef struct FiCounts {
    int64_t start;        /* when counting began */
    int64_t total, today; /* the second is of the day of `last` */
    FiHit last;           /* all zero before the first */
} FiCounts;

/* Counts `hit` under the log called `name`, which is "UID/NAME.log", and stores the counts from before it. With a NULL
 * `hit` it only reads them. `page` is the URL path. Returns false after logging why it could not. */
bool fi_count_hit(Vm *vm, const char *name, const char *page, const FiHit *hit, FiCounts *earlier);

/* The hits of the day that `time` is in, in the request's zone. */
int64_t fi_hits_of_day(Vm *vm, const FiCounts *counts, int64_t time);
