#include "cap.h"
#include <apr_strings.h>
#include <http_log.h>
#include <http_main.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A waiting request holds a thread too, so few may. */
#define USUAL_WAITING 4
#define USUAL_PATIENCE apr_time_from_sec(2)
#define LARGEST_COUNT 10000
/* A child that is killed wakes nobody. */
#define LONGEST_NAP apr_time_from_msec(250)

/* A script's subrequests run on its seat, or they would wait for the script that waits for them. */
static _Thread_local bool thread_has_seat;

static bool parse_count(const char *text, uint32_t *count)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);

    *count = (uint32_t)number;
    return *text >= '0' && *text <= '9' && !*end && number <= LARGEST_COUNT;
}

const char *cap_set(cmd_parms *cmd, void *directory, const char *running, const char *waiting, const char *patience)
{
    Cap cap = {.most_waiting = USUAL_WAITING, .patience = USUAL_PATIENCE};
    ServerConfig *server = config_of_server(ap_server_conf);

    if (!parse_count(running, &cap.most_running) || (waiting && !parse_count(waiting, &cap.most_waiting)) ||
        (patience && !config_parse_time(patience, &cap.patience)))
        return apr_psprintf(cmd->pool,
                            "%s: expected a number of requests up to %d, or 0 for no cap; then optionally how many may "
                            "wait, and for how long, as in '8 4 2s'",
                            cmd->cmd->name, LARGEST_COUNT);
    uint32_t larger = cap.most_running > cap.most_waiting ? cap.most_running : cap.most_waiting;
    if (larger > server->most_seats)
        server->most_seats = larger;
    ((DirectoryConfig *)directory)->hosting.cap = apr_pmemdup(cmd->pool, &cap, sizeof cap);
    return NULL;
}

/* Takes a free seat, or failing that one whose holder has died. */
static Seat *take_any(Seat *row, uint32_t count)
{
    for (Seat *seat = row; seat < row + count; seat++)
        if (seat_take(seat))
            return seat;
    for (Seat *seat = row; seat < row + count; seat++)
        if (!seat_is_in_use(seat) && seat_take(seat))
            return seat;
    return NULL;
}

static bool any_is_held(Seat *row, uint32_t count)
{
    for (Seat *seat = row; seat < row + count; seat++)
        if (*seat)
            return true;
    return false;
}

static Seat *await_seat(const Cap *cap, Seat *row, _Atomic uint32_t *departures)
{
    for (apr_time_t end = apr_time_now() + cap->patience;;) {
        uint32_t seen = *departures;
        Seat *seat = take_any(row, cap->most_running);
        apr_interval_time_t left = end - apr_time_now();
        if (seat || left <= 0 || left > cap->patience)
            return seat;
        struct timespec nap = {0, (left < LONGEST_NAP ? left : LONGEST_NAP) * 1000};
        syscall(SYS_futex, departures, FUTEX_WAIT, seen, &nap);
    }
}

/* A newcomer goes behind those that wait. An ErrorDocument does not wait a second time. */
static Seat *find_seat(const Board *board, const Site *site, const Cap *cap, bool may_wait)
{
    Seat *running = board_running_seats(board, site), *waiting = board_waiting_seats(board, site);
    Seat *seat = any_is_held(waiting, cap->most_waiting) ? NULL : take_any(running, cap->most_running);

    if (seat)
        return seat;
    Seat *place = may_wait ? take_any(waiting, cap->most_waiting) : NULL;
    if (!place)
        return take_any(running, cap->most_running);
    seat = await_seat(cap, running, &board->figures[site->number].departures);
    seat_leave(place);
    return seat;
}

int cap_enter(request_rec *request, const Site *site, Seat **seat)
{
    const Cap *cap = config_of_request(request)->hosting.cap;

    *seat = NULL;
    if (!cap || !cap->most_running || thread_has_seat)
        return OK;
    const Board *board = config_of_server(request->server)->board;
    bool was_refused = request->status == HTTP_SERVICE_UNAVAILABLE;
    *seat = find_seat(board, site, cap, !was_refused);
    thread_has_seat = *seat;
    if (*seat)
        return OK;
    if (!was_refused) {
        board->figures[site->number].refused++;
        ap_log_rerror(APLOG_MARK, APLOG_WARNING, 0, request, "site '%s' is at its PhtmlMaxActive of %u", site->name,
                      cap->most_running);
    }
    apr_table_setn(request->err_headers_out, "Retry-After", apr_ltoa(request->pool, apr_time_sec(cap->patience) + 1));
    return HTTP_SERVICE_UNAVAILABLE;
}

void cap_leave(const request_rec *request, const Site *site, Seat *seat)
{
    if (!seat)
        return;
    const Board *board = config_of_server(request->server)->board;
    _Atomic uint32_t *departures = &board->figures[site->number].departures;
    thread_has_seat = false;
    seat_leave(seat);
    if (any_is_held(board_waiting_seats(board, site), board->seats_per_row)) {
        ++*departures;
        syscall(SYS_futex, departures, FUTEX_WAKE, 1);
    }
}
