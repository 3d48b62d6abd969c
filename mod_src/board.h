/* board.h: the memory in which all children count their sites' requests and list those that are running.
 * A restart makes a new one. It is sparse: only the parts in use take memory. */
#pragma once
#include "seats.h"
#include "sites.h"

enum {
    LATENCY_BOUND_COUNT = 13,
    ACTIVITY_COUNT = 16384, /* further requests are not listed */
};

/* The upper bounds of the histogram's buckets, in microseconds. One more bucket has the rest. */
extern const int64_t latency_bounds[LATENCY_BOUND_COUNT];

/* Times are in microseconds. */
typedef struct Figures {
    _Alignas(64) _Atomic uint64_t cpu_time;
    _Atomic uint64_t time, peak_memory;
    _Atomic uint64_t by_latency[LATENCY_BOUND_COUNT + 1];
    _Atomic uint64_t errors, refused, slow;
    _Atomic uint32_t departures; /* a futex for the requests that wait under PhtmlMaxActive */
} Figures;

/* Texts are cut to fit. */
typedef struct RunningRequest {
    uint32_t site_number, line;
    apr_time_t start_time;
    char method[16], path[256], script[512];
    char file[512]; /* empty until the script has been seen somewhere */
} RunningRequest;

typedef struct Activity {
    _Alignas(64) Seat seat;
    _Atomic uint32_t version; /* even while `request` is whole */
    RunningRequest request;
} Activity;

typedef struct BoardHead {
    /* Measuring costs a request two system calls, so it is done only if the configuration has a use for the figures, or
     * else from the first visit to the status page. */
    _Atomic bool is_measuring;
    _Atomic uint32_t activities_used;
} BoardHead;

typedef struct Board {
    const apr_array_header_t *sites;
    apr_time_t start_time;
    uint32_t seats_per_row;
    BoardHead *head;
    Figures *figures;     /* by a site's number */
    Seat *seats;          /* for each site a row for running requests, and a row for waiting ones */
    Activity *activities; /* ACTIVITY_COUNT of them */
} Board;

/* Returns NULL with `errno` set. Call it before the fork. */
Board *board_new(apr_pool_t *pool, const apr_array_header_t *sites, uint32_t seats_per_row);

static inline Seat *board_running_seats(const Board *board, const Site *site)
{
    return board->seats + (size_t)site->number * 2 * board->seats_per_row;
}

static inline Seat *board_waiting_seats(const Board *board, const Site *site)
{
    return board_running_seats(board, site) + board->seats_per_row;
}

void board_count(Figures *figures, int64_t time, int64_t cpu_time, size_t peak_memory, bool has_failed);

/* Lists the request. Returns NULL if there is no room. */
Activity *activity_begin(Board *board, const Site *site, const request_rec *request);
void activity_note_place(Activity *activity, const char *file, uint32_t line);
void activity_end(Activity *activity);

/* Returns false if no request runs there. */
bool activity_read(Activity *activity, RunningRequest *copy);
