/* check.c: compiling each script, and then matching what all of them need with what all of them declare. */
#include "check.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRESS_INTERVAL apr_time_from_msec(100)
#define CLEAR_LINE "\r\033[K"

/* In the order in which they are suggested. */
static const char *const dialects[] = {"php8", "php5", "fi", "tools"};
#define DIALECT_COUNT (sizeof dialects / sizeof *dialects)

typedef struct Need {
    PhtmlMention mention;
    Use use;
} Need;

typedef struct Check {
    PhtmlEngine *engine;
    apr_pool_t *pool, *scratch; /* the second is cleared after each script */
    Report report;
    apr_hash_t *declared; /* by key_for() */
    apr_array_header_t *needs;
} Check;

typedef struct Source {
    const char *bytes;
    size_t length;
} Source;

static const char *key_for(apr_pool_t *pool, PhtmlNameKind kind, const char *name)
{
    char *key = apr_psprintf(pool, "%d%s", kind, name);

    for (char *letter = key; *letter; letter++)
        *letter = (char)apr_tolower(*letter);
    return key;
}

static void add_name(apr_hash_t *set, PhtmlNameKind kind, const char *name)
{
    if (name)
        apr_hash_set(set, key_for(apr_hash_pool_get(set), kind, name), APR_HASH_KEY_STRING, "");
}

static bool has_name(const Check *check, apr_hash_t *set, PhtmlNameKind kind, const char *name)
{
    return name && apr_hash_get(set, key_for(check->scratch, kind, name), APR_HASH_KEY_STRING);
}

/* The name that would be a built-in's. */
static const char *global_name(const PhtmlMention *mention)
{
    return mention->fallback ? mention->fallback : mention->name;
}

/* Compiling */

static const PhtmlSurvey *survey_as(const Check *check, Source source, const char *dialect, bool has_short_tags)
{
    PhtmlSettings *settings = phtml_settings_new(check->scratch);

    phtml_settings_put(settings, "phtml.dialect", dialect, PHTML_BY_OPERATOR);
    phtml_settings_put(settings, "short_open_tag", has_short_tags ? "1" : "0", PHTML_BY_OPERATOR);
    return phtml_survey(check->engine, check->scratch, settings, source.bytes, source.length);
}

static bool gets_short_tags(const Script *script)
{
    return script->has_short_tags || (!script->chooses_short_tags && strcasecmp(script->dialect, "php5") == 0);
}

static bool has_code(const PhtmlSurvey *survey)
{
    return !survey->error && survey->code_size;
}

/* Looks for a way to run a file that does not compile, or that has code which would be sent as text. Any file compiles
 * in a dialect that sees no code in it, so that does not count. Returns the survey of the way found, or NULL. */
static const PhtmlSurvey *find_remedy(const Check *check, const Script *script, Source source, const PhtmlSurvey *plain,
                                      Fault *fault)
{
    const PhtmlSurvey *other = gets_short_tags(script) ? plain : survey_as(check, source, script->dialect, true);

    if ((fault->needs_short_tags = has_code(other) && other->code_size > plain->code_size))
        return other;
    for (size_t i = 0; i < DIALECT_COUNT && !has_code(plain); i++) {
        if (strcasecmp(dialects[i], script->dialect) != 0 &&
            has_code(other = survey_as(check, source, dialects[i], true))) {
            fault->dialect = dialects[i];
            return other;
        }
    }
    return NULL;
}

static void record_mentions(Check *check, const char *path, const apr_array_header_t *mentions)
{
    apr_hash_t *tested = apr_hash_make(check->scratch);

    for (int i = 0; i < mentions->nelts; i++) {
        const PhtmlMention *mention = APR_ARRAY_IDX(mentions, i, const PhtmlMention *);
        if (mention->role != PHTML_NEEDS)
            add_name(mention->role == PHTML_DECLARES ? check->declared : tested, mention->kind, mention->name);
        /* A test for one function of an extension commonly stands for all. */
        if (mention->role == PHTML_TESTS && mention->kind != PHTML_EXTENSION)
            add_name(tested, PHTML_EXTENSION, extension_of(mention->kind, mention->name));
    }
    for (int i = 0; i < mentions->nelts; i++) {
        PhtmlMention mention = *APR_ARRAY_IDX(mentions, i, const PhtmlMention *);
        if (mention.role != PHTML_NEEDS || has_name(check, check->declared, mention.kind, mention.name))
            continue;
        bool is_guarded = has_name(check, tested, mention.kind, mention.name) ||
                          has_name(check, tested, mention.kind, mention.fallback) ||
                          (apr_hash_count(tested) &&
                           has_name(check, tested, PHTML_EXTENSION, extension_of(mention.kind, global_name(&mention))));
        mention.name = apr_pstrdup(check->pool, mention.name);
        mention.fallback = apr_pstrdup(check->pool, mention.fallback);
        APR_ARRAY_PUSH(check->needs, Need) = (Need){mention, {path, mention.line, is_guarded}};
    }
}

static bool read_source(apr_pool_t *pool, const char *path, Source *source)
{
    FILE *file = fopen(path, "rbe");
    struct stat status;
    char *bytes = file && fstat(fileno(file), &status) == 0 ? apr_palloc(pool, status.st_size + 1) : NULL;

    *source = (Source){bytes, bytes ? fread(bytes, 1, status.st_size, file) : 0};
    bool is_read = bytes && !ferror(file);
    if (file)
        fclose(file);
    return is_read;
}

/* Nothing says that the server runs a page, so "<?xml" in one is no fault unless its folder has an old dialect. */
static bool is_plain_page(const Script *script, Source source, const PhtmlSurvey *survey)
{
    if (!script->may_be_plain || survey->code_size)
        return false;
    return !survey->error || (strcasecmp(script->dialect, dialects[0]) == 0 &&
                              !memmem(source.bytes, source.length, "<?php", strlen("<?php")));
}

static void check_script(Check *check, const Script *script)
{
    Fault fault = {.path = script->path};
    Source source;

    if (!read_source(check->scratch, script->path, &source)) {
        fault.message = apr_psprintf(check->pool, "Cannot be read: %s", strerror(errno));
        APR_ARRAY_PUSH(check->report.faults, Fault) = fault;
        return;
    }
    const PhtmlSurvey *plain = survey_as(check, source, script->dialect, gets_short_tags(script));
    const PhtmlSurvey *remedy = find_remedy(check, script, source, plain, &fault);
    if (!remedy && is_plain_page(script, source, plain))
        return;
    check->report.script_count++;
    if (remedy || !plain->error)
        record_mentions(check, script->path, (remedy ? remedy : plain)->mentions);
    if (remedy || plain->error) {
        fault.message = plain->error ? apr_pstrdup(check->pool, plain->error) : "Code in it would be sent as text";
        fault.line = plain->error_line;
        APR_ARRAY_PUSH(check->report.faults, Fault) = fault;
    }
}

static void check_scripts(Check *check, const apr_array_header_t *scripts)
{
    bool shows_progress = isatty(STDERR_FILENO);
    apr_time_t shown_at = 0;

    for (int i = 0; i < scripts->nelts; i++) {
        if (shows_progress && apr_time_now() - shown_at >= PROGRESS_INTERVAL) {
            fprintf(stderr, CLEAR_LINE "Checking file %d of %d", i + 1, scripts->nelts);
            shown_at = apr_time_now();
        }
        check_script(check, &APR_ARRAY_IDX(scripts, i, Script));
        apr_pool_clear(check->scratch);
    }
    if (shows_progress)
        fputs(CLEAR_LINE, stderr);
}

/* What is missing */

/* Only php5 shares its syntax with php8, and so could take over a file for the sake of a function. */
static const char *dialect_with(const Check *check, const Gap *gap)
{
    const char *probe =
        apr_psprintf(check->scratch, "<?php %s%s();", gap->kind == PHTML_CLASS ? "new " : "", gap->name);
    const PhtmlSurvey *survey = survey_as(check, (Source){probe, strlen(probe)}, "php5", false);

    return !survey->error && apr_is_empty_array(survey->mentions) ? "php5" : NULL;
}

static Gap *gap_new(Check *check, const PhtmlMention *mention)
{
    Gap *gap = apr_pcalloc(check->pool, sizeof *gap);

    gap->kind = mention->kind;
    gap->name = global_name(mention);
    gap->extension = extension_of(gap->kind, gap->name);
    gap->dialect = dialect_with(check, gap);
    gap->uses = apr_array_make(check->pool, 1, sizeof(Use));
    return APR_ARRAY_PUSH(check->report.gaps, Gap *) = gap;
}

static int compare_gaps(const void *left, const void *right)
{
    const Gap *first = *(const Gap *const *)left, *second = *(const Gap *const *)right;
    int order = first->is_fatal - second->is_fatal;

    order = order ? order
                  : strcasecmp(first->extension ? first->extension : "", second->extension ? second->extension : "");
    return order ? order : strcasecmp(first->name, second->name);
}

static void find_gaps(Check *check)
{
    apr_hash_t *gaps = apr_hash_make(check->pool);

    for (int i = 0; i < check->needs->nelts; i++, apr_pool_clear(check->scratch)) {
        const Need *need = &APR_ARRAY_IDX(check->needs, i, Need);
        const PhtmlMention *mention = &need->mention;
        if (has_name(check, check->declared, mention->kind, mention->name) ||
            has_name(check, check->declared, mention->kind, mention->fallback))
            continue;
        const char *key = key_for(check->pool, mention->kind, global_name(mention));
        Gap *gap = apr_hash_get(gaps, key, APR_HASH_KEY_STRING);
        if (!gap)
            apr_hash_set(gaps, key, APR_HASH_KEY_STRING, gap = gap_new(check, mention));
        APR_ARRAY_PUSH(gap->uses, Use) = need->use;
        gap->is_fatal |= !need->use.is_guarded && (gap->kind == PHTML_FUNCTION || gap->extension);
    }
    qsort(check->report.gaps->elts, check->report.gaps->nelts, sizeof(Gap *), compare_gaps);
}

int check_run(apr_pool_t *pool, PhtmlEngine *engine, const Options *options)
{
    apr_array_header_t *scripts = apr_array_make(pool, 256, sizeof(Script));
    Check check = {
        .engine = engine,
        .pool = pool,
        .report = {.faults = apr_array_make(pool, 8, sizeof(Fault)), .gaps = apr_array_make(pool, 8, sizeof(Gap *))},
        .declared = apr_hash_make(pool),
        .needs = apr_array_make(pool, 256, sizeof(Need)),
    };

    for (const char *const *path = options->arguments; *path; path++) {
        if (access(*path, R_OK) != 0) {
            fprintf(stderr, "phtml: cannot read %s: %s\n", *path, strerror(errno));
            return EXIT_USAGE;
        }
        scripts_find(scripts, check.report.faults,
                     &(Script){.path = *path,
                               .dialect = options->dialect ? options->dialect : dialects[0],
                               .has_short_tags = phtml_settings_flag(engine, NULL, "short_open_tag")});
    }
    apr_pool_create(&check.scratch, pool);
    check_scripts(&check, scripts);
    find_gaps(&check);
    (options->wants_json ? report_write_json : report_write_text)(&check.report);
    return report_count_problems(&check.report) ? EXIT_FAILURE : EXIT_SUCCESS;
}
