/* counter.h: a page's hit counter, NAME.cnt in the log folder or in Redis. Nothing else knows where counts are kept. */
#pragma once
#include "value/array.h"

/* The text lasts for the request. */
typedef struct Counts {
    int64_t total, today;
    const char *last_time; /* "7:05 on Dec 02" */
    const char *last_visitor;
} Counts;

#define COUNTS_AT_FIRST ((Counts){.last_time = "Never", .last_visitor = "Nobody"})

/* Counts a hit by `visitor`, which is one short line. The numbers that it returns include this hit; the time and the
 * visitor are those of the hit before. A fault is logged, and then nothing is counted or overwritten. */
Counts counter_hit(Vm *vm, const char *name, const char *visitor);

/* Returns what is stored. */
Counts counter_read(Vm *vm, const char *name);

/* Whether a visitor may have this name counted: its counter exists, or there are not too many. */
bool counter_has_room_for(Vm *vm, const char *name);

/* Returns the names of all counters, sorted, as an owned vector. */
Array *counter_names(Vm *vm);
