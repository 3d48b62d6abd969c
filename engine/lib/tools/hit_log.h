/* hit_log.h: NAME.log in the log folder, with a line for each hit. ESC is byte 27:
 *
 *     Dec 02 07:05 HOST BROWSER<ESC>ADDRESS REFERRER */
#pragma once
#include "value/string.h"

#define HIT_LOG_EXTENSION ".log"

typedef struct Hit {
    const char *time; /* "Dec 02 07:05" */
    const char *host, *browser, *address, *referrer;
} Hit;

/* Adds the request's line. A fault is logged. */
void hit_log_append(Vm *vm, const char *name);

/* Splits a line in place. Returns false if it is none of a log's. */
bool hit_parse(char *line, Hit *hit);
