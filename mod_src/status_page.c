/* status_page.c: the status as one HTML page, with no script and nothing to fetch. */
#include "status.h"
#include <apr_strings.h>
#include <http_protocol.h>

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>mod_phtml status</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n"
    ":root { color-scheme: light dark; --line: #8884; --faint: #8881; --bad: #d1242f }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }\n"
    "h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.15rem; margin: 2rem 0 .6rem }\n"
    "p { margin: .3rem 0 } small, dt, thead, .none { opacity: .72 }\n"
    "dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: .8rem; margin: 0 }\n"
    "dl div { border: 1px solid var(--line); border-radius: 6px; padding: .7rem 1rem }\n"
    "dd { margin: 0 } dd b { display: block; font-size: 1.5rem; font-weight: 600 } meter { width: 100% }\n"
    ".wide { overflow-x: auto } table { border-collapse: collapse; width: 100% }\n"
    "th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top;"
    " white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    ".text { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 9rem }\n"
    "tbody tr:hover { background: var(--faint) } .bad { color: var(--bad); font-weight: 600 }\n"
    "</style>\n<h1>mod_phtml status</h1>\n";

static const char *count_text(apr_pool_t *pool, uint64_t count)
{
    return count < 1000 ? apr_psprintf(pool, "%u", (unsigned)count)
                        : apr_psprintf(pool, "%s,%03u", count_text(pool, count / 1000), (unsigned)(count % 1000));
}

static const char *size_text(apr_pool_t *pool, uint64_t bytes)
{
    double kilobytes = (double)bytes / 1024;

    if (kilobytes < 1024)
        return apr_psprintf(pool, "%.0f KB", kilobytes);
    return kilobytes < 1024 * 1024 ? apr_psprintf(pool, "%.1f MB", kilobytes / 1024)
                                   : apr_psprintf(pool, "%.1f GB", kilobytes / (1024 * 1024));
}

static const char *time_text(apr_pool_t *pool, uint64_t microseconds)
{
    double seconds = status_seconds(microseconds);

    if (seconds < 1)
        return apr_psprintf(pool, seconds < 0.01 ? "%.1f ms" : "%.0f ms", seconds * 1000);
    if (seconds < 120)
        return apr_psprintf(pool, "%.1f s", seconds);
    if (seconds < 2 * 3600)
        return apr_psprintf(pool, "%.0f min", seconds / 60);
    return seconds < 48 * 3600 ? apr_psprintf(pool, "%.1f h", seconds / 3600)
                               : apr_psprintf(pool, "%.1f days", seconds / (24 * 3600));
}

static void write_card(request_rec *request, const char *title, const char *figure, const char *details)
{
    ap_rprintf(request, "<div><dt>%s</dt><dd><b>%s</b>%s</dd></div>\n", title, figure, details);
}

static void write_cache(request_rec *request, const PhtmlCacheStatus *cache, const PhtmlCacheSharing *sharing)
{
    apr_pool_t *pool = request->pool;
    uint64_t loads = cache->hits + cache->compiles;

    ap_rputs("<h2>Opcode cache</h2>\n", request);
    if (!cache->bytes_total) {
        ap_rputs("<p class=\"none\">There is none: PhtmlCacheSize is 0.</p>\n", request);
        return;
    }
    ap_rputs("<dl>\n", request);
    write_card(request, "In use", size_text(pool, cache->bytes_used),
               apr_psprintf(pool, "<small>of %s</small><meter value=\"%.4f\" aria-label=\"Share in use\"></meter>",
                            size_text(pool, cache->bytes_total),
                            (double)cache->bytes_used / (double)cache->bytes_total));
    write_card(request, "Hit rate",
               loads ? apr_psprintf(pool, "%.1f%%", 100 * (double)cache->hits / (double)loads) : "&ndash;",
               apr_psprintf(pool, "<small>%s hits, %s compiles</small>", count_text(pool, cache->hits),
                            count_text(pool, cache->compiles)));
    write_card(request, "Saved by sharing", size_text(pool, sharing->bytes_saved),
               apr_psprintf(pool, "<small>%s files, %s of them different</small>", count_text(pool, sharing->files),
                            count_text(pool, sharing->units)));
    ap_rputs("</dl>\n", request);
}

static void write_text_cell(request_rec *request, const char *text)
{
    ap_rvputs(request, "<td class=\"text\">", ap_escape_html(request->pool, text), "</td>", NULL);
}

static void write_cell(request_rec *request, const char *figure)
{
    ap_rvputs(request, "<td>", figure, "</td>", NULL);
}

static void write_trouble_cell(request_rec *request, uint64_t count)
{
    ap_rvputs(request, count ? "<td class=\"bad\">" : "<td>", count_text(request->pool, count), "</td>", NULL);
}

static void write_site(request_rec *request, const void *row)
{
    const SiteReading *site = row;
    apr_pool_t *pool = request->pool;

    write_text_cell(request, site->name);
    write_cell(request, count_text(pool, site->requests));
    write_trouble_cell(request, site->errors);
    write_trouble_cell(request, site->refused);
    write_trouble_cell(request, site->slow);
    write_cell(request, count_text(pool, site->running));
    write_trouble_cell(request, site->waiting);
    write_cell(request, time_text(pool, site->cpu_time));
    write_cell(request, size_text(pool, site->peak_memory));
    write_cell(request, site->requests ? time_text(pool, site->time / site->requests) : "&ndash;");
    write_cell(request, site->requests ? time_text(pool, status_quantile(site, 0.95)) : "&ndash;");
}

static void write_request(request_rec *request, const void *row)
{
    const RequestReading *running = row;
    apr_pool_t *pool = request->pool;

    write_text_cell(request, running->site);
    write_text_cell(request, apr_pstrcat(pool, running->method, " ", running->path, NULL));
    write_text_cell(request, running->script);
    write_text_cell(request, running->file ? apr_psprintf(pool, "%s:%u", running->file, running->line) : "starting");
    write_cell(request, time_text(pool, (uint64_t)running->time));
}

typedef struct Table {
    const char *title, *id, *head, *if_empty;
    void (*write_row)(request_rec *request, const void *row);
} Table;

static const Table site_table = {
    "Sites", "sites",
    "<th class=\"text\">Site<th>Requests<th>Errors<th>Refused<th>Slow<th>Running<th>Waiting<th>CPU time"
    "<th>Peak memory<th>Mean latency<th>95% within",
    "No site has run a script yet.", write_site};

static const Table request_table = {
    "Running now", "running",
    "<th class=\"text\">Site<th class=\"text\">Request<th class=\"text\">Script<th class=\"text\">Now at<th>For",
    "No script is running.", write_request};

static void write_table(request_rec *request, const Table *table, const apr_array_header_t *rows)
{
    ap_rprintf(request, "<h2>%s</h2>\n", table->title);
    if (!rows->nelts) {
        ap_rprintf(request, "<p class=\"none\">%s</p>\n", table->if_empty);
        return;
    }
    ap_rprintf(request, "<div class=\"wide\"><table id=\"%s\">\n<thead><tr>%s</thead>\n<tbody>\n", table->id,
               table->head);
    for (int index = 0; index < rows->nelts; index++) {
        ap_rputs("<tr>", request);
        table->write_row(request, rows->elts + (size_t)index * (size_t)rows->elt_size);
        ap_rputs("</tr>\n", request);
    }
    ap_rputs("</tbody></table></div>\n", request);
}

void status_write_html(request_rec *request, const Reading *reading)
{
    ap_set_content_type(request, "text/html; charset=utf-8");
    apr_table_setn(request->headers_out, "Content-Security-Policy",
                   "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'");
    ap_rputs(page_start, request);
    ap_rprintf(
        request,
        "<p><small>Version " PHTML_VERSION " for PHP " PHTML_PHP_VERSION ". Figures are for the %s since Apache "
        "started or restarted.</small> <a href=\"?json\">JSON</a> &middot; <a href=\"?metrics\">Prometheus</a></p>\n",
        time_text(request->pool, (uint64_t)reading->uptime));
    write_cache(request, &reading->cache, &reading->sharing);
    write_table(request, &request_table, reading->requests);
    write_table(request, &site_table, reading->sites);
    ap_rputs("</html>\n", request);
}
