/* seats.h: places in shared memory that a request holds while it runs. A seat has its holder's process id, so those of
 * a child that was killed can be told and taken back, and no lock is needed. */
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef _Atomic pid_t Seat;

void seats_enter_child(void);

/* Returns false if the seat is held. */
bool seat_take(Seat *seat);

/* Whether a living process holds it. Costs a system call, and frees the seat of a dead one. */
bool seat_is_in_use(Seat *seat);

static inline void seat_leave(Seat *seat)
{
    *seat = 0;
}
