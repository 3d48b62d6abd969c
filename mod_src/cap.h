/* cap.h: PhtmlMaxActive, which keeps one site from taking all of the server's threads. */
#pragma once
#include "board.h"

typedef struct Cap {
    uint32_t most_running; /* 0 for no cap */
    uint32_t most_waiting;
    apr_interval_time_t patience;
} Cap;

const char *cap_set(cmd_parms *cmd, void *directory, const char *running, const char *waiting, const char *patience);

/* Returns OK, perhaps after a wait, or the status that refuses the request. `*seat` is NULL if it needed none. */
int cap_enter(request_rec *request, const Site *site, Seat **seat);
void cap_leave(const request_rec *request, const Site *site, Seat *seat);
