/* zone_database.c: the index of zones, from tzdata.zi and zone.tab. Only names from the index ever become paths. */
#include "lib/date/zone_database.h"
#include <apr_file_io.h>
#include <apr_lib.h>
#include <apr_strings.h>
#include <apr_tables.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#define ZONE_FOLDER "/usr/share/zoneinfo/"

typedef struct Database {
    ZoneRecord *records;
    size_t count;
    const char *version;
} Database;

VM_STATE(Database, database_state)

/* Returns the contents and a NUL, which are empty if the file cannot be read. */
static char *read_file(apr_pool_t *pool, const char *name, size_t *size)
{
    apr_file_t *file;
    apr_finfo_t status;
    *size = 0;
    if (apr_file_open(&file, apr_pstrcat(pool, ZONE_FOLDER, name, NULL), APR_FOPEN_READ, 0, pool) != APR_SUCCESS ||
        apr_file_info_get(&status, APR_FINFO_SIZE, file) != APR_SUCCESS)
        return apr_pstrdup(pool, "");
    char *bytes = apr_palloc(pool, (size_t)status.size + 1);
    apr_file_read_full(file, bytes, (size_t)status.size, size);
    bytes[*size] = '\0';
    return bytes;
}

static int compare_records(const void *left, const void *right)
{
    const char *left_name = ((const ZoneRecord *)left)->name, *right_name = ((const ZoneRecord *)right)->name;
    return bytes_compare_ignoring_case(left_name, strlen(left_name), right_name, strlen(right_name));
}

static ZoneRecord *find(const Database *database, const char *name)
{
    return bsearch(&(ZoneRecord){.name = name}, database->records, database->count, sizeof(ZoneRecord),
                   compare_records);
}

/* The lines that matter are "# version 2025b", "Z name ..." and "L target name". */
static void read_names(Database *database, apr_pool_t *pool, char *text)
{
    static const char version[] = "# version ";
    apr_array_header_t *records = apr_array_make(pool, 640, sizeof(ZoneRecord));
    database->version = "0.system";
    for (char *line; (line = strsep(&text, "\n"));) {
        if (strncmp(line, version, strlen(version)) == 0) {
            char *letter;
            long year = strtol(line + strlen(version), &letter, 10);
            database->version = apr_psprintf(pool, "%ld.%d", year, *letter - 'a' + 1);
        } else if ((line[0] == 'Z' || line[0] == 'L') && line[1] == ' ') {
            const char *name = line[0] == 'Z' ? line + 2 : strrchr(line, ' ') + 1;
            APR_ARRAY_PUSH(records, ZoneRecord) =
                (ZoneRecord){apr_pstrmemdup(pool, name, strcspn(name, " ")), NULL, "??", -90, -180, ""};
        }
    }
    database->records = (ZoneRecord *)records->elts;
    database->count = (size_t)records->nelts;
    qsort(database->records, database->count, sizeof(ZoneRecord), compare_records);
}

/* Reads degrees, minutes and perhaps seconds. PHP keeps five decimals of the distance from `-range`. */
static double read_angle(char **text, int degree_digits, double range)
{
    const char *start = *text;
    long number = labs(strtol(start, text, 10));
    if (*text - start - 1 == degree_digits + 2)
        number *= 100;
    long degrees = number / 10000, minutes = number / 100 % 100, seconds = number % 100;
    double angle = (double)degrees + (double)minutes / 60 + (double)seconds / 3600;
    return floor(((*start == '-' ? -angle : angle) + range) * 1e5) / 1e5 - range;
}

static void read_places(Database *database, apr_pool_t *pool, char *text)
{
    for (char *line; (line = strsep(&text, "\n"));) {
        char *country = strsep(&line, "\t"), *position = strsep(&line, "\t"), *name = strsep(&line, "\t");
        ZoneRecord *record = name && *country != '#' ? find(database, name) : NULL;
        if (!record)
            continue;
        apr_cpystrn(record->country, country, sizeof record->country);
        record->latitude = read_angle(&position, 2, 90);
        record->longitude = read_angle(&position, 3, 180);
        record->comments = line ? apr_pstrdup(pool, line) : "";
    }
}

static Database *database_of(Vm *vm)
{
    Database *database = database_state(vm);
    if (database->records)
        return database;
    apr_pool_t *scratch;
    apr_pool_create(&scratch, vm->pool);
    size_t size;
    read_names(database, vm->lasting_pool, read_file(scratch, "tzdata.zi", &size));
    read_places(database, vm->lasting_pool, read_file(scratch, "zone.tab", &size));
    apr_pool_destroy(scratch);
    return database;
}

ZoneRecord *zone_database_find(Vm *vm, const char *name, size_t length)
{
    char text[64];
    if (length >= sizeof text || memchr(name, '\0', length))
        return NULL;
    memcpy(text, name, length);
    text[length] = '\0';
    return find(database_of(vm), text);
}

ZoneRecord *zone_database_list(Vm *vm, size_t *count)
{
    *count = database_of(vm)->count;
    return database_of(vm)->records;
}

const ZoneRules *zone_record_rules(Vm *vm, ZoneRecord *record)
{
    if (record->rules)
        return record->rules;
    apr_pool_t *scratch;
    apr_pool_create(&scratch, vm->pool);
    size_t size;
    const char *file = read_file(scratch, record->name, &size);
    record->rules = zone_rules_read(vm->lasting_pool, file, size);
    apr_pool_destroy(scratch);
    return record->rules;
}

const char *zone_database_version(Vm *vm)
{
    return database_of(vm)->version;
}
