/* access.c: `phtml access`, which lists and edits the access rules of the dialect `fi`. */
#include "phtml/access.h"
#include "cli.h"
#include <apr_strings.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <pwd.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))
#define NEW_FILE_MODE 0640

static const char help[] =
    "Usage: phtml access [--user name] [--page /url/path] folder command\n"
    "\n"
    "Lists and edits the rules of PHP/FI pages. The folder is PhtmlAccessDir. Rules belong to\n"
    "the pages' owner, who is you without --user. Without --page, the default rules are edited.\n"
    "\n"
    "  list                            show all of the user's rules\n"
    "  add action subject pattern      action: allow, ban, email, log, nolog, footer, nofooter\n"
    "                                  subject: domain, email, referrer, browser\n"
    "  add password subject pattern    ask for the password that is on standard input\n"
    "  remove number                   remove that rule\n"
    "  public | private                whether a visitor needs an `allow` rule\n"
    "  clear                           remove the page's rules, so that the default ones apply\n"
    "  url ban|email|password [url]    redirect there instead of showing the built-in page\n";

static const char action_letters[] = "ABEPLNSH";
static const char *const actions[] = {"allow", "ban", "email", "password", "log", "nolog", "footer", "nofooter"};
static const char *const subjects[] = {"domain", "email", "referrer", "browser"};
static const char *const url_names[] = {"ban", "email", "password"};
static const char *const url_keys[] = {PHTML_ACCESS_BAN_KEY, PHTML_ACCESS_EMAIL_KEY, PHTML_ACCESS_PASSWORD_KEY};

/* Functions that return text return NULL, or a complaint. */
typedef struct Editor {
    apr_pool_t *pool;
    const char *path, *key;
    struct stat owner; /* what the file is to have */
    apr_hash_t *values;
} Editor;

/* Returns -1 if it is none of them. */
static int index_of(const char *word, const char *const *words, int count)
{
    while (--count >= 0 && strcmp(word, words[count]) != 0)
        continue;
    return count;
}

static const char *system_complaint(const Editor *editor, const char *path)
{
    return apr_psprintf(editor->pool, "%s: %s", path, strerror(errno));
}

/* The file */

/* A new file gets the folder's owner and group, so that the server can read it. */
static const char *load(Editor *editor, const char *folder)
{
    int file = open(editor->path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

    if (file < 0 && errno != ENOENT)
        return system_complaint(editor, editor->path);
    if (file < 0) {
        editor->values = apr_hash_make(editor->pool);
        if (stat(folder, &editor->owner) != 0)
            return system_complaint(editor, folder);
        editor->owner.st_mode = NEW_FILE_MODE;
        return NULL;
    }
    editor->values = fstat(file, &editor->owner) == 0 ? phtml_access_load(editor->pool, file) : NULL;
    close(file);
    return editor->values
               ? NULL
               : apr_psprintf(editor->pool, "%s is no GNU dbm file that this machine can read", editor->path);
}

/* The file is replaced whole, so that a request sees either the old rules or the new. */
static const char *save(const Editor *editor)
{
    char *temporary = apr_pstrcat(editor->pool, editor->path, ".XXXXXX", NULL);
    int file = mkostemp(temporary, O_CLOEXEC);

    if (file < 0)
        return system_complaint(editor, editor->path);
    if (fchown(file, editor->owner.st_uid, editor->owner.st_gid) != 0 &&
        fchown(file, (uid_t)-1, editor->owner.st_gid) != 0)
        fprintf(stderr, "phtml: cannot give %s its group; see that the server can read it\n", editor->path);
    bool is_saved = phtml_access_save(editor->pool, file, editor->values) &&
                    fchmod(file, editor->owner.st_mode & ACCESSPERMS) == 0 && rename(temporary, editor->path) == 0;
    const char *complaint = is_saved ? NULL : system_complaint(editor, editor->path);
    if (!is_saved)
        unlink(temporary);
    close(file);
    return complaint;
}

/* Listing */

static int compare_keys(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_rules(const Editor *editor, const char *title, const char *key)
{
    const char *value = apr_hash_get(editor->values, key, APR_HASH_KEY_STRING);
    PhtmlAccessRules set;
    const char *fault = phtml_access_parse(editor->pool, value ? value : "pub", &set);

    if (fault) {
        printf("%s: refuses every request, because %s\n", title, fault);
        return;
    }
    printf("%s: %s\n", title, set.is_private ? "private" : "public");
    for (int i = 0; i < set.rules->nelts; i++) {
        const PhtmlAccessRule *rule = &APR_ARRAY_IDX(set.rules, i, PhtmlAccessRule);
        printf("  %d. %s %s %s\n", i + 1, actions[strchr(action_letters, (int)rule->action) - action_letters],
               subjects[rule->subject], rule->pattern);
    }
}

static void list(const Editor *editor)
{
    apr_array_header_t *pages = apr_array_make(editor->pool, 8, sizeof(char *));

    for (apr_hash_index_t *entry = apr_hash_first(editor->pool, editor->values); entry; entry = apr_hash_next(entry))
        if (strncmp(apr_hash_this_key(entry), PHTML_ACCESS_PAGE_KEY, strlen(PHTML_ACCESS_PAGE_KEY)) == 0)
            APR_ARRAY_PUSH(pages, const char *) = apr_hash_this_key(entry);
    qsort(pages->elts, (size_t)pages->nelts, sizeof(char *), compare_keys);
    list_rules(editor, "default", PHTML_ACCESS_DEFAULT_KEY);
    for (int i = 0; i < pages->nelts; i++) {
        const char *key = APR_ARRAY_IDX(pages, i, const char *);
        list_rules(editor, key + strlen(PHTML_ACCESS_PAGE_KEY), key);
    }
    for (int i = 0; i < COUNT_OF(url_keys); i++) {
        const char *url = apr_hash_get(editor->values, url_keys[i], APR_HASH_KEY_STRING);
        if (url)
            printf("url %s %s\n", url_names[i], url);
    }
}

/* Editing */

/* It is not an argument, which other users could see. */
static const char *read_password(apr_pool_t *pool)
{
    char line[256];

    if (isatty(STDIN_FILENO))
        fputs("Password: ", stderr);
    return fgets(line, sizeof line, stdin) ? apr_pstrndup(pool, line, strcspn(line, "\r\n")) : "";
}

static const char *add_rule(const Editor *editor, PhtmlAccessRules *set, char *const *words)
{
    int action = index_of(words[0], actions, COUNT_OF(actions)),
        subject = index_of(words[1], subjects, COUNT_OF(subjects));
    regex_t compiled;

    if (action < 0 || subject < 0)
        return apr_psprintf(editor->pool, "there is no %s '%s'", action < 0 ? "action" : "subject", words[action >= 0]);
    if (strchr(words[2], '\033') || regcomp(&compiled, words[2], REG_EXTENDED | REG_NOSUB) != 0)
        return apr_psprintf(editor->pool, "'%s' is no extended regular expression", words[2]);
    regfree(&compiled);
    PhtmlAccessRule rule = {(PhtmlAccessAction)action_letters[action], (PhtmlAccessSubject)subject, words[2], NULL};
    if (rule.action == PHTML_ASK_PASSWORD &&
        (!*(rule.password = read_password(editor->pool)) || strchr(rule.password, '\033')))
        return "expected a password on standard input";
    APR_ARRAY_PUSH(set->rules, PhtmlAccessRule) = rule;
    return NULL;
}

static const char *remove_rule(const Editor *editor, PhtmlAccessRules *set, const char *word)
{
    char *end;
    long number = strtol(word, &end, 10);

    if (*end || number < 1 || number > set->rules->nelts)
        return apr_psprintf(editor->pool, "there is no rule %s", word);
    PhtmlAccessRule *rule = &APR_ARRAY_IDX(set->rules, number - 1, PhtmlAccessRule);
    memmove(rule, rule + 1, (size_t)(set->rules->nelts-- - number) * sizeof *rule);
    return NULL;
}

static const char *edit_rules(const Editor *editor, int count, char *const *words)
{
    const char *value = apr_hash_get(editor->values, editor->key, APR_HASH_KEY_STRING);
    PhtmlAccessRules set;
    const char *complaint = phtml_access_parse(editor->pool, value ? value : "pub", &set);

    if (complaint)
        return apr_psprintf(editor->pool, "these rules can only be cleared, because %s", complaint);
    if (count == 4 && strcmp(words[0], "add") == 0)
        complaint = add_rule(editor, &set, words + 1);
    else if (count == 2 && strcmp(words[0], "remove") == 0)
        complaint = remove_rule(editor, &set, words[1]);
    else if (count == 1 && (strcmp(words[0], "public") == 0 || strcmp(words[0], "private") == 0))
        set.is_private = strcmp(words[0], "private") == 0;
    else
        complaint = "that is no command of `access`";
    apr_hash_set(editor->values, editor->key, APR_HASH_KEY_STRING, phtml_access_format(editor->pool, &set));
    return complaint;
}

static const char *edit(const Editor *editor, int count, char *const *words)
{
    if (count == 1 && strcmp(words[0], "clear") == 0) {
        apr_hash_set(editor->values, editor->key, APR_HASH_KEY_STRING, NULL);
        return NULL;
    }
    if (count < 2 || count > 3 || strcmp(words[0], "url") != 0)
        return edit_rules(editor, count, words);
    int which = index_of(words[1], url_names, COUNT_OF(url_names));
    if (which < 0 || (count == 3 && strpbrk(words[2], " \r\n")))
        return "expected ban, email or password, and then a URL or nothing";
    apr_hash_set(editor->values, url_keys[which], APR_HASH_KEY_STRING, count == 3 ? words[2] : NULL);
    return NULL;
}

/* The command line */

static bool find_user(const char *name, uid_t *user)
{
    char *end;
    const struct passwd *account = getpwnam(name);

    *user = account ? account->pw_uid : (uid_t)strtoul(name, &end, 10);
    return account || (*name && !*end);
}

/* Editors take turns by a lock on the folder, which lasts until the process ends. */
static const char *run(Editor *editor, const char *folder, int count, char *const *words)
{
    bool lists = count == 1 && strcmp(words[0], "list") == 0;
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (lock < 0 || (!lists && flock(lock, LOCK_EX) != 0))
        return system_complaint(editor, folder);
    const char *complaint = load(editor, folder);
    if (!complaint && lists)
        list(editor);
    if (complaint || lists)
        return complaint;
    complaint = edit(editor, count, words);
    return complaint ? complaint : save(editor);
}

static int refuse(const char *complaint)
{
    fprintf(stderr, "phtml: %s; see phtml access --help\n", complaint);
    return EXIT_USAGE;
}

int access_run(apr_pool_t *pool, int count, char *const *arguments)
{
    static const struct option options[] = {
        {"user", required_argument, NULL, 'u'},
        {"page", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    Editor editor = {.pool = pool, .key = PHTML_ACCESS_DEFAULT_KEY};
    uid_t user = getuid();

    opterr = 0;
    for (int option; (option = getopt_long(count, arguments, "h", options, NULL)) != -1;) {
        if (option == 'h')
            return fputs(help, stdout) < 0;
        if (option == '?')
            return refuse(apr_psprintf(pool, "%s is no option, or needs a value", arguments[optind - 1]));
        if (option == 'u' && !find_user(optarg, &user))
            return refuse(apr_psprintf(pool, "there is no user '%s'", optarg));
        if (option == 'p')
            editor.key = apr_pstrcat(pool, PHTML_ACCESS_PAGE_KEY, *optarg == '/' ? "" : "/", optarg, NULL);
    }
    if (count - optind < 2)
        return refuse("expected a folder and a command");
    editor.path = apr_psprintf(pool, "%s/%u-cfg", arguments[optind], user);
    const char *complaint = run(&editor, arguments[optind], count - optind - 1, arguments + optind + 1);
    return complaint ? refuse(complaint) : EXIT_SUCCESS;
}
