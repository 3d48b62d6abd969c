#include "status.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>
#include <http_protocol.h>
#include <http_request.h>
#include <unistr.h>

#define HANDLER "phtml-status"
/* How long scripts that are computing get to say where they are. */
#define LOOKING_TIME apr_time_from_msec(30)

/* Who may turn it on */

/* Whether a directive of the server's own files has `word` among its arguments; with `place`, the one that stands
 * there. */
static bool is_configured(const ap_directive_t *directive, const char *word, const ap_expr_info_t *place)
{
    for (; directive; directive = directive->next) {
        bool is_there = !place || ((unsigned)directive->line_num == place->line_number &&
                                   strcmp(directive->filename, place->filename) == 0);
        if ((is_there && ap_strcasestr(directive->args, word)) || is_configured(directive->first_child, word, place))
            return true;
    }
    return false;
}

bool status_is_wanted(void)
{
    return is_configured(ap_conftree, HANDLER, NULL) || is_configured(ap_conftree, "phtml_cpu_time", NULL);
}

/* .htaccess has many ways to name a handler, and the page shows what the neighbours are doing. */
static bool is_permitted(request_rec *request)
{
    const core_dir_config *core = ap_get_core_module_config(request->per_dir_config);

    return (core->expr_handler && is_configured(ap_conftree, HANDLER, core->expr_handler)) ||
           !phtml_settings_confine(config_of_server(request->server)->engine, config_of_request(request)->settings);
}

/* Reading */

static const char *printable(apr_pool_t *pool, const char *text)
{
    char *copy = apr_pstrdup(pool, text);
    uint8_t *end = (uint8_t *)copy + strlen(copy);

    for (uint8_t *at = (uint8_t *)copy; (at = (uint8_t *)u8_check(at, (size_t)(end - at)));)
        *at = '?';
    for (uint8_t *at = (uint8_t *)copy; at < end; at++)
        if (*at < ' ' || *at == 0x7f)
            *at = '?';
    return copy;
}

static SiteReading read_site(apr_pool_t *pool, const Board *board, const Site *site)
{
    const Figures *figures = &board->figures[site->number];
    SiteReading reading = {
        .name = printable(pool, site->name),
        .errors = figures->errors,
        .refused = figures->refused,
        .slow = figures->slow,
        .cpu_time = figures->cpu_time,
        .time = figures->time,
        .peak_memory = figures->peak_memory,
    };

    for (size_t bucket = 0; bucket <= LATENCY_BOUND_COUNT; bucket++) {
        reading.by_latency[bucket] = figures->by_latency[bucket];
        reading.requests += reading.by_latency[bucket];
    }
    for (uint32_t seat = 0; seat < board->seats_per_row; seat++)
        reading.waiting += seat_is_in_use(board_waiting_seats(board, site) + seat);
    return reading;
}

static bool any_request_runs(const Board *board)
{
    for (uint32_t index = 0; index < board->head->activities_used; index++)
        if (seat_is_in_use(&board->activities[index].seat))
            return true;
    return false;
}

static void read_requests(apr_pool_t *pool, const Board *board, Reading *reading)
{
    apr_time_t now = apr_time_now();
    RunningRequest running;

    for (uint32_t index = 0; index < board->head->activities_used; index++) {
        if (!activity_read(&board->activities[index], &running))
            continue;
        SiteReading *site = &APR_ARRAY_IDX(reading->sites, running.site_number, SiteReading);
        site->running++;
        APR_ARRAY_PUSH(reading->requests, RequestReading) = (RequestReading){
            .site = site->name,
            .method = printable(pool, running.method),
            .path = printable(pool, running.path),
            .script = printable(pool, running.script),
            .file = *running.file ? printable(pool, running.file) : NULL,
            .line = running.line,
            .time = now > running.start_time ? now - running.start_time : 0,
        };
    }
}

static void drop_unused_sites(apr_array_header_t *sites)
{
    SiteReading *all = (SiteReading *)sites->elts;
    int kept = 0;

    for (const SiteReading *site = all; site < all + sites->nelts; site++)
        if (site->requests || site->running || site->refused)
            all[kept++] = *site;
    sites->nelts = kept;
}

static int compare_sites(const void *left, const void *right)
{
    const SiteReading *one = left, *other = right;

    return one->cpu_time == other->cpu_time ? strcmp(one->name, other->name) : one->cpu_time < other->cpu_time ? 1 : -1;
}

static int compare_requests(const void *left, const void *right)
{
    const RequestReading *one = left, *other = right;

    return (one->time < other->time) - (one->time > other->time);
}

static Reading read_server(apr_pool_t *pool, const ServerConfig *server, bool needs_places)
{
    const Board *board = server->board;
    Reading reading = {
        .uptime = apr_time_now() - board->start_time,
        .cache = phtml_engine_cache_status(server->engine),
        .sharing = phtml_engine_cache_sharing(server->engine, pool),
        .sites = apr_array_make(pool, board->sites->nelts, sizeof(SiteReading)),
        .requests = apr_array_make(pool, 16, sizeof(RequestReading)),
    };

    if (needs_places && any_request_runs(board)) {
        phtml_engine_look(server->engine);
        apr_sleep(LOOKING_TIME);
    }
    for (int index = 0; index < board->sites->nelts; index++)
        APR_ARRAY_PUSH(reading.sites, SiteReading) = read_site(pool, board, APR_ARRAY_IDX(board->sites, index, Site *));
    read_requests(pool, board, &reading);
    drop_unused_sites(reading.sites);
    qsort(reading.sites->elts, (size_t)reading.sites->nelts, sizeof(SiteReading), compare_sites);
    qsort(reading.requests->elts, (size_t)reading.requests->nelts, sizeof(RequestReading), compare_requests);
    return reading;
}

uint64_t status_quantile(const SiteReading *site, double share)
{
    double rank = share * (double)site->requests;
    int64_t lower = 0;

    for (size_t bucket = 0; site->requests && bucket < LATENCY_BOUND_COUNT; lower = latency_bounds[bucket++]) {
        double count = (double)site->by_latency[bucket];
        if (rank <= count)
            return (uint64_t)((double)lower + (double)(latency_bounds[bucket] - lower) * rank / count);
        rank -= count;
    }
    return (uint64_t)lower;
}

/* The handler */

static bool asks_for(const request_rec *request, const char *form)
{
    for (const char *rest = request->args ?: ""; *rest;) {
        const char *field = ap_getword(request->pool, &rest, '&');
        if (strcmp(ap_getword(request->pool, &field, '='), form) == 0)
            return true;
    }
    return false;
}

int status_handler(request_rec *request)
{
    if (strcmp(request->handler, HANDLER) != 0)
        return DECLINED;
    if (!is_permitted(request)) {
        ap_log_rerror(APLOG_MARK, APLOG_ERR, 0, request,
                      "under open_basedir, only a SetHandler in the server's configuration turns on " HANDLER);
        return HTTP_FORBIDDEN;
    }
    ap_allow_standard_methods(request, REPLACE_ALLOW, M_GET, -1);
    if (request->method_number != M_GET)
        return HTTP_METHOD_NOT_ALLOWED;

    const ServerConfig *server = config_of_server(request->server);
    bool wants_metrics = asks_for(request, "metrics");
    server->board->head->is_measuring = true;
    Reading reading = read_server(request->pool, server, !wants_metrics);
    apr_table_setn(request->headers_out, "Cache-Control", "no-store");
    apr_table_setn(request->headers_out, "X-Content-Type-Options", "nosniff");
    if (wants_metrics)
        status_write_metrics(request, &reading);
    else if (asks_for(request, "json"))
        status_write_json(request, &reading);
    else
        status_write_html(request, &reading);
    return OK;
}
