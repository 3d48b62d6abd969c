/* status.h: `SetHandler phtml-status`. It takes one reading of the server, and shows it in one of three forms. */
#pragma once
#include "board.h"
#include "phtml/status.h"

/* Times are in microseconds. Names and paths are valid UTF-8 without control characters, and not yet escaped. */
typedef struct SiteReading {
    const char *name;
    uint64_t requests, errors, refused, slow, running, waiting;
    uint64_t cpu_time, time, peak_memory;
    uint64_t by_latency[LATENCY_BOUND_COUNT + 1];
} SiteReading;

typedef struct RequestReading {
    const char *site, *method, *path, *script;
    const char *file; /* NULL if the script has not been seen anywhere yet */
    uint32_t line;
    int64_t time;
} RequestReading;

typedef struct Reading {
    int64_t uptime;
    PhtmlCacheStatus cache;
    PhtmlCacheSharing sharing;
    apr_array_header_t *sites;    /* SiteReading, for those that have had a request; the most CPU time first */
    apr_array_header_t *requests; /* RequestReading, the oldest first */
} Reading;

int status_handler(request_rec *request);

/* Whether the configuration has a status page, or logs the CPU time. */
bool status_is_wanted(void);

void status_write_html(request_rec *request, const Reading *reading);
void status_write_json(request_rec *request, const Reading *reading);
void status_write_metrics(request_rec *request, const Reading *reading);

/* Estimates the time within which that share of the site's requests ended, as Prometheus would from the histogram. */
uint64_t status_quantile(const SiteReading *site, double share);

static inline double status_seconds(uint64_t microseconds)
{
    return (double)microseconds / APR_USEC_PER_SEC;
}
