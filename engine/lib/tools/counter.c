/* counter.c: see counter.h. The file has three lines, and whatever follows them is left over from a longer record:
 *
 *     42 3
 *     7:05 on Dec 02
 *     ann@mail.example
 *
 * A record is replaced by one write within the file's first sector, and the file is never emptied first. So a process
 * that is killed leaves the old record or the new one. */
#include "lib/tools/counter.h"
#include "lib/redis_client/counters.h"
#include "lib/tools/answer.h"
#include "lib/tools/files.h"
#include "lib/tools/visit.h"
#include "site/gateway.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

#define EXTENSION ".cnt"
#define TIME_FORMAT "G:i \\o\\n M d"

enum {
    RECORD_SIZE = 512
};

static bool parse_count(char **text, int64_t *count)
{
    *text += strspn(*text, " \t");
    if (!apr_isdigit(**text))
        return false;
    *count = strtoll(*text, text, 10);
    return *count < INT64_MAX;
}

static const char *parse_line(Vm *vm, char **rest, const char *otherwise)
{
    const char *line = strsep(rest, "\n");
    size_t length = line ? strcspn(line, "\r") : 0;
    return length ? apr_pstrmemdup(vm->pool, line, length) : otherwise;
}

/* An empty file is a new counter. Other failures leave `counts` alone, and return the reason. */
static const char *read_record(Vm *vm, int descriptor, short lock, Counts *counts)
{
    char record[RECORD_SIZE + 1], *rest = record;
    ssize_t length = -1;
    Counts stored = *counts;

    if (descriptor >= 0 && operator_file_lock(vm, descriptor, lock))
        length = pread(descriptor, record, RECORD_SIZE, 0);
    if (length <= 0)
        return length ? strerror(errno) : NULL;
    record[length] = '\0';
    if (strncmp(record, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        rest += strlen(BYTE_ORDER_MARK);

    char *numbers = strsep(&rest, "\n");
    if (!parse_count(&numbers, &stored.total) ||
        (numbers[strspn(numbers, " \t\r")] && !parse_count(&numbers, &stored.today)))
        return "its first line is not two numbers";
    stored.last_time = parse_line(vm, &rest, stored.last_time);
    stored.last_visitor = parse_line(vm, &rest, stored.last_visitor);
    *counts = stored;
    return NULL;
}

static bool are_on_one_day(const char *time, const char *other_time)
{
    const char *day = strstr(time, " on "), *other_day = strstr(other_time, " on ");
    return day && other_day && strcmp(day, other_day) == 0;
}

static const char *write_next_record(Vm *vm, int descriptor, const char *visitor, Counts *counts)
{
    /* Read under the lock, so that no hit from before midnight is written after one from the next day. */
    const char *now = visit_format_time(vm, time(NULL), TIME_FORMAT);
    int64_t total = counts->total + 1, today = are_on_one_day(counts->last_time, now) ? counts->today + 1 : 1;
    char record[RECORD_SIZE];
    int length = snprintf(record, sizeof record, "%" PRId64 " %" PRId64 "\n%s\n%.400s\n", total, today, now, visitor);

    errno = ENOSPC;
    if (pwrite(descriptor, record, (size_t)length, 0) != length)
        return strerror(errno);
    counts->total = total;
    counts->today = today;
    return ftruncate(descriptor, length) == 0 ? NULL : strerror(errno);
}

static void report(Vm *vm, const char *name, const char *fault)
{
    if (fault)
        tools_log(vm, LOG_ERR, "cannot use the counter %s/%s" EXTENSION ": %s",
                  operator_folder(vm, OPERATOR_LOG_FOLDER), name, fault);
}

/* In Redis, whose note of the last hit is the file's second and third line */

static int64_t day_of(Vm *vm, int64_t timestamp)
{
    return strtoll(visit_format_time(vm, timestamp, "Ymd"), NULL, 10);
}

/* A hit makes the file, empty, so that the folder still has the names of all counters. */
static bool read_file_once(Vm *vm, const SharedCounter *counter, SharedCounts *shared, int flags)
{
    Counts counts = COUNTS_AT_FIRST;
    int descriptor = operator_file_open(vm, OPERATOR_LOG_FOLDER, counter->file, flags);
    const char *fault = descriptor < 0 && errno == ENOENT ? NULL : read_record(vm, descriptor, F_RDLCK, &counts);
    int64_t now = time(NULL);

    descriptor_close(vm, descriptor);
    report(vm, apr_pstrndup(vm->pool, counter->file, strlen(counter->file) - strlen(EXTENSION)), fault);
    shared->total = counts.total;
    shared->today = counts.today;
    shared->day = are_on_one_day(counts.last_time, visit_format_time(vm, now, TIME_FORMAT)) ? day_of(vm, now) : 0;
    shared->last = vm_format(vm, "%s\n%s", counts.last_time, counts.last_visitor);
    return !fault;
}

static bool read_file(Vm *vm, const SharedCounter *counter, SharedCounts *shared)
{
    return read_file_once(vm, counter, shared, O_RDONLY);
}

static bool read_or_make_file(Vm *vm, const SharedCounter *counter, SharedCounts *shared)
{
    return read_file_once(vm, counter, shared, O_RDONLY | O_CREAT);
}

static Counts counts_of(Vm *vm, const SharedCounts *shared)
{
    Counts counts = COUNTS_AT_FIRST;
    char *rest = apr_pstrdup(vm->pool, shared->last);

    counts.total = shared->total;
    counts.today = shared->today;
    counts.last_time = parse_line(vm, &rest, counts.last_time);
    counts.last_visitor = parse_line(vm, &rest, counts.last_visitor);
    return counts;
}

static Counts hit_in_redis(Vm *vm, const char *name, const char *visitor)
{
    SharedCounter counter = {vm_format(vm, "%s" EXTENSION, name), read_or_make_file};
    int64_t now = time(NULL), day = day_of(vm, now);
    const char *note = vm_format(vm, "%s\n%.400s", visit_format_time(vm, now, TIME_FORMAT), visitor);
    SharedCounts shared;

    if (!shared_counter_hit(vm, &counter, day, note, &shared))
        return COUNTS_AT_FIRST;
    shared.total++;
    shared.today = day > shared.day ? 1 : shared.today + 1;
    return counts_of(vm, &shared);
}

static Counts read_from_redis(Vm *vm, const char *name)
{
    SharedCounter counter = {vm_format(vm, "%s" EXTENSION, name), read_file};
    SharedCounts shared;

    return shared_counter_read(vm, &counter, &shared) ? counts_of(vm, &shared) : COUNTS_AT_FIRST;
}

/* Wherever they are kept */

Counts counter_hit(Vm *vm, const char *name, const char *visitor)
{
    if (shared_counters_are_used(vm))
        return hit_in_redis(vm, name, visitor);

    Counts counts = COUNTS_AT_FIRST;
    int descriptor = log_file_open(vm, name, EXTENSION, O_RDWR | O_CREAT);
    const char *fault =
        read_record(vm, descriptor, F_WRLCK, &counts) ?: write_next_record(vm, descriptor, visitor, &counts);

    descriptor_close(vm, descriptor);
    report(vm, name, fault);
    return counts;
}

Counts counter_read(Vm *vm, const char *name)
{
    if (shared_counters_are_used(vm))
        return read_from_redis(vm, name);

    Counts counts = COUNTS_AT_FIRST;
    int descriptor = log_file_open(vm, name, EXTENSION, O_RDONLY);
    const char *fault = descriptor < 0 && errno == ENOENT ? NULL : read_record(vm, descriptor, F_RDLCK, &counts);

    descriptor_close(vm, descriptor);
    report(vm, name, fault);
    return counts;
}

bool counter_has_room_for(Vm *vm, const char *name)
{
    int descriptor = log_file_open(vm, name, EXTENSION, O_RDONLY);

    descriptor_close(vm, descriptor);
    return descriptor >= 0 || folder_has_room(vm, log_folder_open(vm), EXTENSION);
}

Array *counter_names(Vm *vm)
{
    return folder_list(vm, log_folder_open(vm), EXTENSION);
}
