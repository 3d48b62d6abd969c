/* status_for_programs.c: the status as JSON, and in Prometheus's text format. Names can be added to both, never
 * changed. */
#include "status.h"
#include <apr_strings.h>
#include <http_protocol.h>

#define COUNT "%" APR_UINT64_T_FMT
#define SECONDS "%.6f"

/* Both formats escape a printable text in the same way. */
static const char *quoted(apr_pool_t *pool, const char *text)
{
    char *copy = apr_palloc(pool, 2 * strlen(text) + sizeof "\"\""), *end = copy;

    *end++ = '"';
    for (; *text; *end++ = *text++)
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
    memcpy(end, "\"", sizeof "\"");
    return copy;
}

/* JSON */

static void write_json_site(request_rec *request, const SiteReading *site)
{
    ap_rprintf(request,
               "{\"name\":%s,\"requests\":" COUNT ",\"errors\":" COUNT ",\"refused\":" COUNT ",\"slow\":" COUNT
               ",\"running\":" COUNT ",\"waiting\":" COUNT ",\"cpu_seconds\":" SECONDS ",\"peak_memory_bytes\":" COUNT,
               quoted(request->pool, site->name), site->requests, site->errors, site->refused, site->slow,
               site->running, site->waiting, status_seconds(site->cpu_time), site->peak_memory);
    ap_rprintf(
        request,
        ",\"latency_seconds\":{\"mean\":" SECONDS ",\"p50\":" SECONDS ",\"p95\":" SECONDS ",\"p99\":" SECONDS "}}",
        status_seconds(site->requests ? site->time / site->requests : 0), status_seconds(status_quantile(site, 0.5)),
        status_seconds(status_quantile(site, 0.95)), status_seconds(status_quantile(site, 0.99)));
}

static void write_json_request(request_rec *request, const RequestReading *running)
{
    apr_pool_t *pool = request->pool;

    ap_rprintf(request, "{\"site\":%s,\"method\":%s,\"path\":%s,\"script\":%s,\"seconds\":" SECONDS,
               quoted(pool, running->site), quoted(pool, running->method), quoted(pool, running->path),
               quoted(pool, running->script), status_seconds((uint64_t)running->time));
    if (running->file)
        ap_rprintf(request, ",\"file\":%s,\"line\":%u}", quoted(pool, running->file), running->line);
    else
        ap_rputs(",\"file\":null,\"line\":null}", request);
}

void status_write_json(request_rec *request, const Reading *reading)
{
    const PhtmlCacheStatus *cache = &reading->cache;

    ap_set_content_type(request, "application/json");
    ap_rprintf(request,
               "{\"version\":\"" PHTML_VERSION "\",\"uptime_seconds\":" SECONDS ",\"cache\":{\"compiles\":" COUNT
               ",\"hits\":" COUNT ",\"bytes_used\":" COUNT ",\"bytes_total\":" COUNT ",\"files\":" COUNT
               ",\"units\":" COUNT ",\"bytes_saved\":" COUNT "},\"sites\":[",
               status_seconds((uint64_t)reading->uptime), cache->compiles, cache->hits, cache->bytes_used,
               cache->bytes_total, reading->sharing.files, reading->sharing.units, reading->sharing.bytes_saved);
    for (int index = 0; index < reading->sites->nelts; index++) {
        ap_rputs(index ? "," : "", request);
        write_json_site(request, &APR_ARRAY_IDX(reading->sites, index, SiteReading));
    }
    ap_rputs("],\"running\":[", request);
    for (int index = 0; index < reading->requests->nelts; index++) {
        ap_rputs(index ? "," : "", request);
        write_json_request(request, &APR_ARRAY_IDX(reading->requests, index, RequestReading));
    }
    ap_rputs("]}\n", request);
}

/* Prometheus */

typedef struct SiteMetric {
    const char *name, *type, *help;
    size_t offset; /* in a SiteReading */
    bool is_time;
} SiteMetric;

static const SiteMetric site_metrics[] = {
    {"requests_total", "counter", "Scripts that have ended.", offsetof(SiteReading, requests), false},
    {"errors_total", "counter", "Scripts that ended with a fatal error or a 5xx status.", offsetof(SiteReading, errors),
     false},
    {"refused_total", "counter", "Requests refused under PhtmlMaxActive.", offsetof(SiteReading, refused), false},
    {"slow_requests_total", "counter", "Scripts that passed PhtmlSlowAfter.", offsetof(SiteReading, slow), false},
    {"running_requests", "gauge", "Scripts that are running.", offsetof(SiteReading, running), false},
    {"waiting_requests", "gauge", "Requests that wait under PhtmlMaxActive.", offsetof(SiteReading, waiting), false},
    {"cpu_seconds_total", "counter", "CPU time of scripts that have ended.", offsetof(SiteReading, cpu_time), true},
    {"peak_memory_bytes", "gauge", "The most memory that one script has used.", offsetof(SiteReading, peak_memory),
     false},
};

static void write_family(request_rec *request, const char *name, const char *type, const char *help)
{
    ap_rprintf(request, "# HELP phtml_%s %s\n# TYPE phtml_%s %s\n", name, help, name, type);
}

static void write_single(request_rec *request, const char *name, const char *type, const char *help, uint64_t value)
{
    write_family(request, name, type, help);
    ap_rprintf(request, "phtml_%s " COUNT "\n", name, value);
}

static void write_site_metric(request_rec *request, const apr_array_header_t *sites, const SiteMetric *metric)
{
    write_family(request, metric->name, metric->type, metric->help);
    for (int index = 0; index < sites->nelts; index++) {
        const SiteReading *site = &APR_ARRAY_IDX(sites, index, SiteReading);
        uint64_t value = *(const uint64_t *)((const char *)site + metric->offset);
        ap_rprintf(request, "phtml_%s{site=%s} ", metric->name, quoted(request->pool, site->name));
        if (metric->is_time)
            ap_rprintf(request, SECONDS "\n", status_seconds(value));
        else
            ap_rprintf(request, COUNT "\n", value);
    }
}

static void write_histogram(request_rec *request, const SiteReading *site)
{
    const char *name = quoted(request->pool, site->name);
    uint64_t count = 0;

    for (size_t bucket = 0; bucket <= LATENCY_BOUND_COUNT; bucket++) {
        char bound[16] = "+Inf";
        if (bucket < LATENCY_BOUND_COUNT)
            snprintf(bound, sizeof bound, "%g", status_seconds((uint64_t)latency_bounds[bucket]));
        count += site->by_latency[bucket];
        ap_rprintf(request, "phtml_request_duration_seconds_bucket{site=%s,le=\"%s\"} " COUNT "\n", name, bound, count);
    }
    ap_rprintf(request, "phtml_request_duration_seconds_sum{site=%s} " SECONDS "\n", name, status_seconds(site->time));
    ap_rprintf(request, "phtml_request_duration_seconds_count{site=%s} " COUNT "\n", name, count);
}

void status_write_metrics(request_rec *request, const Reading *reading)
{
    const PhtmlCacheStatus *cache = &reading->cache;
    const PhtmlCacheSharing *sharing = &reading->sharing;

    ap_set_content_type(request, "text/plain; version=0.0.4; charset=utf-8");
    write_family(request, "build_info", "gauge", "The version of mod_phtml.");
    ap_rputs("phtml_build_info{version=\"" PHTML_VERSION "\"} 1\n", request);
    write_single(request, "uptime_seconds", "gauge", "Time since Apache started or restarted.",
                 (uint64_t)apr_time_sec(reading->uptime));
    write_single(request, "cache_compiles_total", "counter", "Files compiled.", cache->compiles);
    write_single(request, "cache_hits_total", "counter", "Files found in the cache.", cache->hits);
    write_single(request, "cache_used_bytes", "gauge", "The part of the cache in use.", cache->bytes_used);
    write_single(request, "cache_size_bytes", "gauge", "PhtmlCacheSize.", cache->bytes_total);
    write_single(request, "cache_files", "gauge", "Files that the cache knows by path.", sharing->files);
    write_single(request, "cache_units", "gauge", "Different contents among those files.", sharing->units);
    write_single(request, "cache_saved_bytes", "gauge", "What sharing identical files saves.", sharing->bytes_saved);
    for (size_t index = 0; index < sizeof site_metrics / sizeof *site_metrics; index++)
        write_site_metric(request, reading->sites, &site_metrics[index]);
    write_family(request, "request_duration_seconds", "histogram", "From a request's arrival to its script's end.");
    for (int index = 0; index < reading->sites->nelts; index++)
        write_histogram(request, &APR_ARRAY_IDX(reading->sites, index, SiteReading));
}
