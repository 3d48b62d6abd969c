#include "seats.h"
#include <errno.h>
#include <signal.h>
#include <unistd.h>

static pid_t own_id;

void seats_enter_child(void)
{
    own_id = getpid();
}

bool seat_take(Seat *seat)
{
    pid_t nobody = 0;

    return !*seat && atomic_compare_exchange_strong(seat, &nobody, own_id);
}

bool seat_is_in_use(Seat *seat)
{
    pid_t holder = *seat;

    if (!holder)
        return false;
    if (holder == own_id || kill(holder, 0) == 0 || errno != ESRCH)
        return true;
    atomic_compare_exchange_strong(seat, &holder, 0);
    return false;
}
