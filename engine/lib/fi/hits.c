/* hits.c: a page's hits in the original's dbm file, below PhtmlLogDir.
 *
 * A writer that is killed can damage a dbm file. So its lock file also holds a SUMMARY: a mark, the `first` record, a
 * line feed and the `last` record, in one block that is written whole. It is written before the dbm file is, and the
 * mark says whether that write ended. The summary is believed only if it did not, or if the dbm file cannot be read. */
#include "lib/fi/hits.h"
#include "lib/date/moment.h"
#include "lib/fi/dbm_file.h"
#include "lib/redis_client/counters.h"
#include "request/request.h"
#include "site/gateway.h"
#include "site/operator_files.h"
#include <apr_strings.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <syslog.h>
#include <unistd.h>

#define SEPARATOR "\033"
#define SUMMARY_SIZE 2048
#define LONGEST_PAGE 512
#define SUFFIX_BASE (256 - ' ')

enum {
    MARK_WRITING = 'W',
    MARK_DONE = 'D'
};

typedef struct Log {
    Vm *vm;
    apr_pool_t *pool;
    const char *name;
    int lock, file;
    bool is_suspect; /* the dbm file may be damaged */
} Log;

int64_t fi_hits_of_day(Vm *vm, const FiCounts *counts, int64_t time)
{
    Civil then = moment_civil(&(Moment){.timestamp = counts->last.time, .zone = zone_default(vm)});
    Civil now = moment_civil(&(Moment){.timestamp = time, .zone = zone_default(vm)});

    return then.year == now.year && civil_day_of_year(&then) == civil_day_of_year(&now) ? counts->today : 0;
}

/* Records */

static void read_part(const char **at, char *part, size_t size)
{
    size_t length = strcspn(*at, SEPARATOR);

    snprintf(part, size, "%.*s", (int)(length < size ? length : size), *at);
    *at += length + ((*at)[length] != '\0');
}

static void read_visitor(const char *at, FiHit *hit)
{
    at += *at == ' ';
    read_part(&at, hit->host, sizeof hit->host);
    read_part(&at, hit->email, sizeof hit->email);
    read_part(&at, hit->referrer, sizeof hit->referrer);
    read_part(&at, hit->browser, sizeof hit->browser);
}

/* `last` is "PATH TIME TOTAL TODAY HOST", and then the address, the referrer and the browser. Either may be NULL. */
static bool parse_records(const char *first, const char *last, FiCounts *counts)
{
    const char *at = last ? strchr(last, ' ') : NULL;
    int64_t *numbers[] = {&counts->last.time, &counts->total, &counts->today};

    *counts = (FiCounts){.start = first ? strtoll(first, NULL, 10) : 0};
    for (size_t i = 0; at && i < COUNT_OF(numbers); i++) {
        char *end;
        *numbers[i] = strtoll(at, &end, 10);
        at = end > at && *numbers[i] >= 0 && *numbers[i] < INT64_MAX ? end : NULL;
    }
    if (!at)
        return !last;
    read_visitor(at, &counts->last);
    return true;
}

static const char *visitor_record(apr_pool_t *pool, const FiHit *hit)
{
    return apr_pstrcat(pool, hit->host, SEPARATOR, hit->email, SEPARATOR, hit->referrer, SEPARATOR, hit->browser, NULL);
}

static const char *last_record(const Log *log, const char *page, const FiHit *hit, const FiCounts *earlier)
{
    char *word = apr_pstrndup(log->pool, page, LONGEST_PAGE);

    for (char *at = word; *at; at++)
        *at = (uint8_t)*at <= ' ' ? '_' : *at;
    return apr_psprintf(log->pool, "%s %" PRId64 " %" PRId64 " %" PRId64 " %s", word, hit->time, earlier->total + 1,
                        fi_hits_of_day(log->vm, earlier, hit->time) + 1, visitor_record(log->pool, hit));
}

/* The key of a second's later hits has a suffix that counts up from a space, and grows when the bytes run out. */
static const char *hit_key(const Log *log, int64_t time, uint64_t clashes)
{
    char suffix[16] = "";

    for (size_t length = 0; clashes; clashes = (clashes - 1) / SUFFIX_BASE)
        suffix[length++] = (char)(' ' + (clashes - 1) % SUFFIX_BASE);
    return apr_psprintf(log->pool, "%" PRId64 "%s", time, suffix);
}

/* The keys of a second are taken in order, so the first free one is found by doubling and halving. */
static const char *free_key(const Log *log, apr_dbm_t *dbm, int64_t time)
{
    uint64_t low = 0, high = 0;

    for (; dbm_has(dbm, hit_key(log, time, high)); high = 2 * high + 1)
        low = high + 1;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (dbm_has(dbm, hit_key(log, time, middle)))
            low = middle + 1;
        else
            high = middle;
    }
    return hit_key(log, time, high);
}

/* The files */

static bool read_dbm(const Log *log, FiCounts *counts)
{
    const char *first = NULL, *last = NULL;
    struct stat status;

    if (fstat(log->file, &status) != 0)
        return false;
    if (!status.st_size)
        return parse_records(NULL, NULL, counts);
    apr_dbm_t *dbm = dbm_open_descriptor(log->file, APR_DBM_READONLY, log->pool);
    if (!dbm)
        return false;
    bool is_read = dbm_get(dbm, "first", &first, log->pool) && dbm_get(dbm, "last", &last, log->pool);
    dbm_close_file(dbm, log->pool);
    return is_read && parse_records(first, last, counts);
}

static bool read_counts(Log *log, FiCounts *counts)
{
    char summary[SUMMARY_SIZE + 1] = "";
    const char *line_feed = pread(log->lock, summary, SUMMARY_SIZE, 0) > 0 ? strchr(summary, '\n') : NULL;

    if (!(line_feed && summary[0] == MARK_WRITING) && read_dbm(log, counts))
        return true;
    log->is_suspect = true;
    errno = EBADMSG;
    return line_feed && parse_records(summary + 1, line_feed + 1, counts);
}

static bool write_dbm(const Log *log, const char *first, const char *last, const FiHit *hit)
{
    apr_dbm_t *dbm = dbm_open_descriptor(log->file, APR_DBM_RWCREATE, log->pool);

    if (!dbm)
        return false;
    bool is_written = dbm_put(dbm, free_key(log, dbm, hit->time), visitor_record(log->pool, hit)) &&
                      (dbm_has(dbm, "first") || dbm_put(dbm, "first", first)) && dbm_put(dbm, "last", last);
    dbm_close_file(dbm, log->pool);
    return is_written;
}

/* Keeps a damaged file under another name, for whoever wants to recover its hits, and starts an empty one. */
static bool start_afresh(Log *log, int64_t time)
{
    const char *file = strchr(log->name, '/') + 1;
    const char *kept = apr_psprintf(log->pool, "%s.damaged-%" PRId64, file, time);
    int folder =
        operator_file_open(log->vm, OPERATOR_LOG_FOLDER,
                           apr_pstrndup(log->pool, log->name, (size_t)(file - 1 - log->name)), O_RDONLY | O_DIRECTORY);
    bool is_moved = folder >= 0 && renameat(folder, file, folder, kept) == 0;

    descriptor_close(log->vm, folder);
    if (!is_moved)
        return false;
    log_message(log->vm, LOG_WARNING,
                apr_psprintf(log->pool, "The hit log %s was damaged, and is now %s", log->name, kept));
    descriptor_close(log->vm, log->file);
    log->file = operator_file_open(log->vm, OPERATOR_LOG_FOLDER, log->name, O_RDWR | O_CREAT);
    return log->file >= 0;
}

static bool record(Log *log, const char *page, const FiHit *hit, const FiCounts *earlier)
{
    const char *first = apr_off_t_toa(log->pool, earlier->start ? earlier->start : hit->time);
    const char *last = last_record(log, page, hit, earlier);
    char summary[SUMMARY_SIZE] = "";

    snprintf(summary, sizeof summary, "%c%s\n%s", MARK_WRITING, first, last);
    return pwrite(log->lock, summary, sizeof summary, 0) == sizeof summary &&
           (write_dbm(log, first, last, hit) ||
            (log->is_suspect && errno != ENOSPC && start_afresh(log, hit->time) && write_dbm(log, first, last, hit))) &&
           pwrite(log->lock, (char[]){MARK_DONE}, 1, 0) == 1;
}

static bool open_log(Log *log, bool writes)
{
    const char *lock_name = apr_pstrcat(log->pool, log->name, ".lck", NULL);

    if (!writes && (log->file = operator_file_open(log->vm, OPERATOR_LOG_FOLDER, log->name, O_RDONLY)) < 0)
        return false;
    descriptor_close(log->vm, log->file);
    log->file = -1;
    log->lock = operator_file_open(log->vm, OPERATOR_LOG_FOLDER, lock_name, O_RDWR | O_CREAT);
    if (log->lock < 0 || !operator_file_lock(log->vm, log->lock, writes ? F_WRLCK : F_RDLCK))
        return false;
    log->file = operator_file_open(log->vm, OPERATOR_LOG_FOLDER, log->name, writes ? O_RDWR | O_CREAT : O_RDONLY);
    return log->file >= 0;
}

/* As fi_count_hit(). The file's own counts give way to `known`, unless that is NULL. */
static bool count_in_file(Vm *vm, const char *name, const char *page, const FiHit *hit, FiCounts *earlier,
                          const FiCounts *known)
{
    Log log = {.vm = vm, .name = name, .lock = -1, .file = -1};

    *earlier = (FiCounts){0};
    apr_pool_create(&log.pool, vm->pool);
    bool is_done = open_log(&log, hit)
                       ? read_counts(&log, earlier) && (!hit || record(&log, page, hit, known ? known : earlier))
                       : !hit && errno == ENOENT;
    if (!is_done)
        log_message(
            vm, LOG_WARNING,
            apr_psprintf(log.pool, "The hit log %s in PhtmlLogDir cannot be used: %s", name,
                         errno == EBADMSG ? "it is no GNU dbm file that this machine can read" : strerror(errno)));
    apr_pool_destroy(log.pool);
    descriptor_close(vm, log.file);
    descriptor_close(vm, log.lock);
    return is_done;
}

/* In Redis, whose note of the last hit is its time, a space and the visitor */

static int64_t day_of(Vm *vm, int64_t time)
{
    Civil date = moment_civil(&(Moment){.timestamp = time, .zone = zone_default(vm)});

    return (date.year % 10000 * 100 + date.month) * 100 + date.day;
}

static const char *note_of(Vm *vm, const FiHit *hit)
{
    return vm_format(vm, "%" PRId64 " %s", hit->time, visitor_record(vm->pool, hit));
}

static bool read_file(Vm *vm, const SharedCounter *counter, SharedCounts *shared)
{
    FiCounts counts;

    if (!count_in_file(vm, counter->file, NULL, NULL, &counts, NULL))
        return false;
    *shared = (SharedCounts){.total = counts.total,
                             .today = counts.today,
                             .day = day_of(vm, counts.last.time),
                             .since = counts.start ? counts.start : shared->since,
                             .last = note_of(vm, &counts.last)};
    return true;
}

/* The file still gets a record of each hit. */
static bool count_in_redis(Vm *vm, const char *name, const char *page, const FiHit *hit, FiCounts *earlier)
{
    SharedCounter counter = {name, read_file};
    SharedCounts shared;
    char *visitor;

    *earlier = (FiCounts){0};
    if (!(hit ? shared_counter_hit(vm, &counter, day_of(vm, hit->time), note_of(vm, hit), &shared)
              : shared_counter_read(vm, &counter, &shared)))
        return false;
    *earlier = (FiCounts){.start = shared.since, .total = shared.total, .today = shared.today};
    earlier->last.time = strtoll(shared.last, &visitor, 10);
    read_visitor(visitor, &earlier->last);
    if (hit)
        count_in_file(vm, name, page, hit, &(FiCounts){0}, earlier);
    return true;
}

bool fi_count_hit(Vm *vm, const char *name, const char *page, const FiHit *hit, FiCounts *earlier)
{
    return shared_counters_are_used(vm) ? count_in_redis(vm, name, page, hit, earlier)
                                        : count_in_file(vm, name, page, hit, earlier, NULL);
}
