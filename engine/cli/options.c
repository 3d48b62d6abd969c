/* options.c: the command line. Options end at the script, so that the script gets its own. */
#include "cli.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <getopt.h>

const char options_help[] = "Usage: phtml [options] [-f] script [--] [arguments]\n"
                            "       phtml [options] -r code [--] [arguments]\n"
                            "       phtml [options] [-- arguments] < script\n"
                            "       phtml check [--json] [options] folder...\n"
                            "       phtml access [--user name] [--page path] folder command\n"
                            "\n"
                            "`check` tells what in a site would not run on the server, and runs nothing.\n"
                            "`access` lists and edits the access rules of PHP/FI pages: see phtml access --help.\n"
                            "\n"
                            "  -c path         read this php.ini, or the one in this folder\n"
                            "  -n              read no php.ini\n"
                            "  -d name[=value] set a setting\n"
                            "  --dialect name  run as " PHTML_DIALECT_NAMES "\n"
                            "  -f script       run this file\n"
                            "  -r code         run this code, written without <?php\n"
                            "  -l              check the syntax of each file, and run nothing\n"
                            "  --disassemble   show the bytecode, and run nothing\n"
                            "  --json          have `check` report as JSON\n"
                            "  -m              list the extensions\n"
                            "  -v              show the version\n"
                            "  -h              show this help\n";

enum {
    OPTION_DISASSEMBLE = 256,
    OPTION_DIALECT,
    OPTION_JSON
};

static const struct option long_options[] = {
    {"php-ini", required_argument, NULL, 'c'},
    {"no-php-ini", no_argument, NULL, 'n'},
    {"define", required_argument, NULL, 'd'},
    {"file", required_argument, NULL, 'f'},
    {"run", required_argument, NULL, 'r'},
    {"syntax-check", no_argument, NULL, 'l'},
    {"disassemble", no_argument, NULL, OPTION_DISASSEMBLE},
    {"dialect", required_argument, NULL, OPTION_DIALECT},
    {"json", no_argument, NULL, OPTION_JSON},
    {"modules", no_argument, NULL, 'm'},
    {"version", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {NULL, 0, NULL, 0},
};

/* As in PHP, a value that starts like a word may be an expression, and any other is taken as it is. */
static const char *ini_line(apr_pool_t *pool, const char *definition)
{
    const char *equals = strchr(definition, '=');

    if (!equals)
        return apr_pstrcat(pool, definition, "=1\n", NULL);
    if (apr_isalnum(equals[1]) || strchr("\"'", equals[1]))
        return apr_pstrcat(pool, definition, "\n", NULL);
    return apr_psprintf(pool, "%.*s=\"%s\"\n", (int)(equals - definition), definition, equals + 1);
}

const char *options_parse(apr_pool_t *pool, Options *options, int count, const char *const *arguments)
{
    apr_array_header_t *ini_lines = apr_array_make(pool, count, sizeof(char *));
    bool is_check = count > 0 && strcmp(arguments[0], "check") == 0;
    char *const *argv = (char *const *)arguments - !is_check;
    /* -q, which hides the headers of PHP's CGI program, is still common in cron jobs. */
    const char *letters = is_check ? ":c:nd:h" : "+:c:nd:f:r:lmvhq";

    count -= is_check;
    *options = (Options){.mode = is_check ? MODE_CHECK : MODE_SCRIPT};
    opterr = 0;
    for (int option; (option = getopt_long(count + 1, argv, letters, long_options, NULL)) != -1;) {
        switch (option) {
        case 'c':
            options->ini_path = optarg;
            break;
        case 'n':
            options->skips_ini = true;
            break;
        case 'd':
            APR_ARRAY_PUSH(ini_lines, const char *) = ini_line(pool, optarg);
            break;
        case 'f':
            options->script = optarg;
            break;
        case 'r':
            options->code = optarg;
            break;
        case 'l':
            options->action = PHTML_LINT;
            break;
        case OPTION_DISASSEMBLE:
            options->action = PHTML_DISASSEMBLE;
            break;
        case OPTION_DIALECT:
            if (!phtml_is_dialect(optarg))
                return apr_psprintf(pool, "--dialect expects " PHTML_DIALECT_NAMES ", got '%s'", optarg);
            APR_ARRAY_PUSH(ini_lines, const char *) = apr_pstrcat(pool, "phtml.dialect=", optarg, "\n", NULL);
            options->dialect = optarg;
            break;
        case OPTION_JSON:
            options->wants_json = true;
            break;
        case 'm':
            options->mode = MODE_EXTENSIONS;
            break;
        case 'v':
            options->mode = MODE_VERSION;
            break;
        case 'h':
            options->mode = MODE_HELP;
            break;
        case ':':
            return apr_psprintf(pool, "%s needs a value", argv[optind - 1]);
        case '?':
            return optopt ? apr_psprintf(pool, "there is no option -%c", optopt)
                          : apr_psprintf(pool, "there is no option %s", argv[optind - 1]);
        }
    }
    if (options->code && options->script)
        return "give either code or a script, not both";
    if (options->mode == MODE_CHECK && optind > count)
        return "check needs a folder";
    if (options->wants_json && !is_check)
        return "--json belongs after `phtml check`";
    if (!is_check && !options->code && !options->script && optind <= count &&
        (optind == 1 || strcmp(argv[optind - 1], "--") != 0))
        options->script = argv[optind++];
    options->arguments = (const char *const *)argv + optind;
    options->ini_overrides = apr_array_pstrcat(pool, ini_lines, '\0');
    return NULL;
}
