#include "board.h"
#include <apr_strings.h>
#include <sched.h>
#include <sys/mman.h>

enum {
    READING_TRIES = 100
};

const int64_t latency_bounds[LATENCY_BOUND_COUNT] = {1000,   2500,   5000,    10000,   25000,   50000,   100000,
                                                     250000, 500000, 1000000, 2500000, 5000000, 10000000};

typedef struct Mapping {
    void *start;
    size_t size;
} Mapping;

static apr_status_t unmap(void *data)
{
    const Mapping *mapping = data;

    munmap(mapping->start, mapping->size);
    return APR_SUCCESS;
}

static void *map_shared(apr_pool_t *pool, size_t size)
{
    Mapping mapping = {mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                       size};

    if (mapping.start == MAP_FAILED)
        return NULL;
    apr_pool_cleanup_register(pool, apr_pmemdup(pool, &mapping, sizeof mapping), unmap, apr_pool_cleanup_null);
    return mapping.start;
}

Board *board_new(apr_pool_t *pool, const apr_array_header_t *sites, uint32_t seats_per_row)
{
    size_t site_count = (size_t)sites->nelts;
    Board board = {
        .sites = sites,
        .start_time = apr_time_now(),
        .seats_per_row = seats_per_row,
        .head = map_shared(pool, sizeof(BoardHead)),
        .figures = map_shared(pool, site_count * sizeof(Figures)),
        .seats = map_shared(pool, (site_count * 2 * seats_per_row + 1) * sizeof(Seat)),
        .activities = map_shared(pool, ACTIVITY_COUNT * sizeof(Activity)),
    };
    return board.head && board.figures && board.seats && board.activities ? apr_pmemdup(pool, &board, sizeof board)
                                                                          : NULL;
}

void board_count(Figures *figures, int64_t time, int64_t cpu_time, size_t peak_memory, bool has_failed)
{
    size_t bucket = 0;

    while (bucket < LATENCY_BOUND_COUNT && time > latency_bounds[bucket])
        bucket++;
    figures->by_latency[bucket]++;
    figures->time += (uint64_t)time;
    figures->cpu_time += (uint64_t)cpu_time;
    if (has_failed)
        figures->errors++;
    uint64_t peak = figures->peak_memory;
    while (peak < peak_memory && !atomic_compare_exchange_weak(&figures->peak_memory, &peak, peak_memory))
        continue;
}

/* Activities. Only the holder writes to one, and a reader tries again if the version has moved meanwhile. */

static void start_writing(Activity *activity)
{
    atomic_store_explicit(&activity->version, activity->version | 1, memory_order_relaxed);
    atomic_thread_fence(memory_order_release);
}

static void end_writing(Activity *activity)
{
    atomic_store_explicit(&activity->version, activity->version + 1, memory_order_release);
}

/* A thread goes back to the one that it last had, which is then in its processor's cache. */
static Activity *take_activity(Board *board)
{
    static _Thread_local uint32_t last;

    if (last < board->head->activities_used && seat_take(&board->activities[last].seat))
        return &board->activities[last];
    for (last = 0; last < ACTIVITY_COUNT; last++) {
        if (!seat_take(&board->activities[last].seat))
            continue;
        uint32_t used = board->head->activities_used;
        while (used <= last && !atomic_compare_exchange_weak(&board->head->activities_used, &used, last + 1))
            continue;
        return &board->activities[last];
    }
    return NULL;
}

Activity *activity_begin(Board *board, const Site *site, const request_rec *request)
{
    Activity *activity = take_activity(board);
    const request_rec *first = request;

    if (!activity)
        return NULL;
    while (first->prev)
        first = first->prev;
    RunningRequest *entry = &activity->request;
    start_writing(activity);
    entry->site_number = site->number;
    entry->start_time = request->request_time;
    apr_cpystrn(entry->method, request->method, sizeof entry->method);
    apr_cpystrn(entry->path, first->uri ?: "", sizeof entry->path);
    apr_cpystrn(entry->script, request->filename, sizeof entry->script);
    entry->file[0] = '\0';
    entry->line = 0;
    end_writing(activity);
    return activity;
}

void activity_note_place(Activity *activity, const char *file, uint32_t line)
{
    start_writing(activity);
    apr_cpystrn(activity->request.file, file, sizeof activity->request.file);
    activity->request.line = line;
    end_writing(activity);
}

void activity_end(Activity *activity)
{
    start_writing(activity);
    seat_leave(&activity->seat);
}

/* The copy races with the writer by design, and is thrown away if it did. */
__attribute__((no_sanitize("thread"))) bool activity_read(Activity *activity, RunningRequest *copy)
{
    for (int tries = 0; tries < READING_TRIES && seat_is_in_use(&activity->seat); tries++, sched_yield()) {
        uint32_t version = activity->version;
        *copy = activity->request;
        atomic_thread_fence(memory_order_acquire);
        if (version && version % 2 == 0 && version == activity->version)
            return true;
    }
    return false;
}
