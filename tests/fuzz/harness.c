/* harness.c: the fuzz targets. The input of a front end is the program. Any other arrives as a part of the request,
 * for the script of the target's name in drivers/, which fails by ending in any way but the normal one. */
#include "harness.h"
#include "cage.h"
#include "phtml/request.h"
#include "request/vms.h"
#include <apr_file_io.h>
#include <apr_general.h>
#include <apr_strings.h>
#include <err.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

#define DRIVER_FOLDER "tests/fuzz/drivers/"
#define CACHE_BYTES (4 << 20)

/* Many mutations loop for ever, and the shortest max_execution_time would cost each of them a second. */
#define PROGRAM_MICROSECONDS 100000

typedef enum Carrier {
    AS_PROGRAM, /* in the dialect of the target's name */
    AS_QUERY,   /* and as a posted form */
    AS_COOKIES,
    AS_MULTIPART, /* its first line is the rest of the Content-Type header */
    AS_BODY,
} Carrier;

typedef struct Target {
    const char *name;
    Carrier carrier;
} Target;

static const Target targets[] = {
    {"php8", AS_PROGRAM}, {"php5", AS_PROGRAM},     {"fi", AS_PROGRAM},          {"tools", AS_PROGRAM},
    {"query", AS_QUERY},  {"cookie", AS_COOKIES},   {"multipart", AS_MULTIPART}, {"ini", AS_BODY},
    {"json", AS_BODY},    {"unserialize", AS_BODY}, {"date", AS_BODY},           {"exif", AS_BODY},
    {"text", AS_BODY},
};

/* The operator's, so no program can change them. */
static const char *const fixed_settings[][2] = {
    {"allow_url_fopen", "0"},
    {"date.timezone", "Europe/Berlin"},
    {"disable_functions", "exec passthru popen proc_open shell_exec system mail mb_send_mail mysqli_connect "
                          "mysqli_real_connect sleep usleep time_nanosleep time_sleep_until set_time_limit"},
    {"display_errors", "1"},
    {"html_errors", "0"},
    {"max_execution_time", "20"},
    {"memory_limit", "32M"},
    {"sendmail_path", ""},
};

static struct {
    const Target *target;
    apr_pool_t *pool, *input_pool;
    PhtmlEngine *engine;
    PhtmlSettings *settings;
    const char *scratch, *script;
    Vm *volatile vm;
} harness;

typedef struct Exchange {
    const char *body;
    size_t unread;
    char last_output[512];
} Exchange;

/* The host */

/* In small pieces, so that delimiters straddle them. */
static apr_ssize_t read_body(void *context, char *bytes, size_t size)
{
    Exchange *exchange = context;
    size_t count = exchange->unread % 61 + 1;

    count = count < size ? count : size;
    count = count < exchange->unread ? count : exchange->unread;
    memcpy(bytes, exchange->body, count);
    exchange->body += count;
    exchange->unread -= count;
    return (apr_ssize_t)count;
}

static void check_headers(UNUSED void *context, const PhtmlResponse *response)
{
    for (size_t i = 0; i < response->header_count; i++) {
        if (strpbrk(response->headers[i].name, "\r\n") || strpbrk(response->headers[i].value, "\r\n")) {
            warnx("the header %s has a line break", response->headers[i].name);
            abort();
        }
    }
}

static bool keep_last_output(void *context, const char *bytes, size_t length, UNUSED PhtmlDelivery delivery)
{
    Exchange *exchange = context;

    if (length)
        exchange->last_output[0] = '\0';
    strncat(exchange->last_output, length ? bytes : "",
            length < sizeof exchange->last_output ? length : sizeof exchange->last_output - 1);
    return true;
}

static void drop_message(UNUSED void *context, UNUSED int priority, UNUSED const char *message)
{
}

static const apr_table_t *empty_table(UNUSED void *context)
{
    return apr_table_make(harness.input_pool, 0);
}

static const PhtmlHost host = {
    .read_body = read_body,
    .send_headers = check_headers,
    .write = keep_last_output,
    .log = drop_message,
    .variables = empty_table,
    .headers = empty_table,
};

/* The scratch folder */

static int remove_below(const char *path, UNUSED const struct stat *status, UNUSED int kind, struct FTW *place)
{
    if (place->level > 0)
        remove(path);
    return 0;
}

static void empty_scratch(void)
{
    nftw(harness.scratch, remove_below, 8, FTW_DEPTH | FTW_PHYS);
}

static void stop(void)
{
    empty_scratch();
    remove(harness.scratch);
    apr_terminate();
}

static void make_scratch(void)
{
    const char *parent = "/tmp";

    apr_temp_dir_get(&parent, harness.pool);
    harness.scratch = mkdtemp(apr_pstrcat(harness.pool, parent, "/phtml-fuzz-XXXXXX", NULL));
    if (!harness.scratch)
        err(2, "cannot make a folder in %s", parent);
    atexit(stop);
    harness.script = apr_pstrcat(harness.pool, harness.scratch, "/script.php", NULL);
    if (harness.target->carrier == AS_PROGRAM)
        return;
    const char *driver = apr_pstrcat(harness.pool, DRIVER_FOLDER, harness.target->name, ".php", NULL);
    if (apr_file_copy(driver, harness.script, APR_FPROT_OS_DEFAULT, harness.pool) != APR_SUCCESS)
        errx(2, "cannot copy %s", driver);
}

/* Starting */

static const Target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        fprintf(stderr, "%s%s", i ? ", " : "The targets are ", targets[i].name);
    fputs(".\n", stderr);
    exit(2);
}

static PhtmlSettings *confined_settings(void)
{
    static const char *const folders[] = {"open_basedir", "sys_temp_dir", "upload_tmp_dir", "session.save_path"};
    PhtmlSettings *settings = phtml_settings_new(harness.pool);

    for (size_t i = 0; i < COUNT_OF(fixed_settings); i++)
        phtml_settings_put(settings, fixed_settings[i][0], fixed_settings[i][1], PHTML_BY_OPERATOR);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        phtml_settings_put(settings, folders[i], harness.scratch, PHTML_BY_OPERATOR);
    if (harness.target->carrier == AS_PROGRAM)
        phtml_settings_put(settings, "phtml.dialect", harness.target->name, PHTML_BY_OPERATOR);
    return settings;
}

static void interrupt_program(UNUSED int signal_number)
{
    harness.vm->interrupts |= INTERRUPT_TIMEOUT;
}

void harness_start(const char *name)
{
    const char *error;

    harness.target = target_named(name);
    apr_initialize();
    apr_pool_create(&harness.pool, NULL);
    apr_pool_create(&harness.input_pool, harness.pool);
    make_scratch();
    harness.settings = confined_settings();
    cage_enter();
    harness.engine = phtml_engine_new(
        harness.pool, &(PhtmlEngineOptions){.interface = PHTML_CGI, .cache_bytes = CACHE_BYTES}, &error);
    if (!harness.engine)
        errx(2, "%s", error);
    signal(SIGPROF, interrupt_program);
}

/* Running */

static void interrupt_every(suseconds_t microseconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

static void run_program(PhtmlRequest *request, const char *bytes, size_t length)
{
    request->source = length ? bytes : "";
    request->source_length = length;
    /* A request takes the Vm that was put back last. */
    harness.vm = vm_take(harness.engine);
    harness.vm->interrupts = 0;
    vm_put_back(harness.vm);
    interrupt_every(PROGRAM_MICROSECONDS);
    phtml_run(harness.engine, request);
    interrupt_every(0);
    empty_scratch();
}

static void run_driver(PhtmlRequest *request, const char *bytes, size_t length)
{
    Exchange *exchange = request->context;
    const char *text = apr_pstrmemdup(harness.input_pool, length ? bytes : "", length);
    size_t head_length = 0;

    request->method = "POST";
    if (harness.target->carrier == AS_QUERY) {
        request->query = text;
        request->content_type = "application/x-www-form-urlencoded";
    } else if (harness.target->carrier == AS_COOKIES) {
        request->cookies = request->authorization = text;
    } else if (harness.target->carrier == AS_MULTIPART) {
        head_length = strcspn(text, "\r\n");
        request->content_type = apr_psprintf(harness.input_pool, "multipart/form-data%.*s", (int)head_length, text);
    }
    exchange->body = text + head_length;
    exchange->unread = length - head_length;
    request->content_length = (int64_t)exchange->unread;
    if (phtml_run(harness.engine, request).exit_status != 0) {
        warnx("the driver failed: %s", exchange->last_output);
        abort();
    }
}

void harness_run(const char *bytes, size_t length)
{
    Exchange exchange = {.body = ""};
    PhtmlRequest request = {.host = &host,
                            .context = &exchange,
                            .settings = harness.settings,
                            .script = harness.script,
                            .method = "GET",
                            .status = 200};

    (harness.target->carrier == AS_PROGRAM ? run_program : run_driver)(&request, bytes, length);
    apr_pool_clear(harness.input_pool);
}
