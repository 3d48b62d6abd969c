/* posix_search.c: the leftmost, longest match. PCRE2's automaton finds it without backtracking; only where groups are
 * wanted does the backtracking matcher then run, over that match alone. */
#include "lib/pcre/posix_regex.h"
#include "lib/pcre/regex.h"
#include "value/cleanups.h"
#include "value/upcalls.h"

enum {
    WORKSPACE_SIZE = 4096,
    BACKTRACK_LIMIT = 10 * 1000 * 1000,
    HEAP_LIMIT_KIB = 32 * 1024,
};

typedef struct Searching {
    pcre2_match_context *context;
    pcre2_match_data *data;
    int workspace[WORKSPACE_SIZE];
} Searching;

REQUEST_STATE(Searching, raw_searching)

static int pass_checkpoint(UNUSED pcre2_callout_block *block, void *data)
{
    Vm *vm = data;

    return atomic_load_explicit(&vm->interrupts, memory_order_relaxed) & INTERRUPT_TIMEOUT ? PCRE2_ERROR_CALLOUT : 0;
}

static apr_status_t free_searching(void *data)
{
    Searching *searching = data;

    pcre2_match_context_free(searching->context);
    pcre2_match_data_free(searching->data);
    return APR_SUCCESS;
}

static Searching *searching_of(Vm *vm)
{
    Searching *searching = raw_searching(vm);

    if (searching->context && searching->data)
        return searching;
    searching->context = pcre2_match_context_create(NULL);
    searching->data = pcre2_match_data_create(POSIX_GROUP_LIMIT, NULL);
    cleanup_add(vm, searching, free_searching);
    if (!searching->context || !searching->data)
        fatal_error(vm, "Out of memory");
    pcre2_set_callout(searching->context, pass_checkpoint, vm);
    pcre2_set_heap_limit(searching->context, HEAP_LIMIT_KIB);
    return searching;
}

static int run(Searching *searching, const Regex *regex, PCRE2_SPTR subject, size_t length, size_t offset,
               uint32_t flags)
{
    const size_t *offsets = pcre2_get_ovector_pointer(searching->data);
    uint32_t options = flags & POSIX_ANCHORED ? PCRE2_ANCHORED : 0;

    /* The automaton counts each start toward the limit. */
    pcre2_set_match_limit(searching->context, UINT32_MAX);
    int status = pcre2_dfa_match(regex->code, subject, length, offset, options, searching->data, searching->context,
                                 searching->workspace, WORKSPACE_SIZE);
    if (status >= 0) {
        if (!(flags & POSIX_WANTS_GROUPS) || regex->group_count == 1)
            return 1;
        options = PCRE2_ANCHORED | PCRE2_ENDANCHORED | (offsets[1] < length ? PCRE2_NOTEOL : 0);
        offset = offsets[0];
        length = offsets[1];
    } else if (status != PCRE2_ERROR_DFA_UITEM && status != PCRE2_ERROR_DFA_WSSIZE) {
        return status;
    }
    pcre2_set_match_limit(searching->context, BACKTRACK_LIMIT);
    status =
        pcre2_match(regex->code, subject, length, offset, options | PCRE2_NO_JIT, searching->data, searching->context);
    return status ? status : POSIX_GROUP_LIMIT;
}

PosixOutcome posix_search(Vm *vm, const String *translated, const char *bytes, size_t length, size_t offset,
                          uint32_t flags, PosixMatch *match)
{
    Searching *searching = searching_of(vm);
    const Regex *regex = regex_find(vm, translated);

    if (!regex)
        return POSIX_FAILED;
    int set_count = run(searching, regex, (PCRE2_SPTR)bytes, length, offset, flags);
    vm_check_time(vm);
    if (set_count == PCRE2_ERROR_NOMATCH)
        return POSIX_NO_MATCH;
    if (set_count < 0) {
        builtin_warning(vm, "REG_ESPACE");
        return POSIX_FAILED;
    }

    const size_t *offsets = pcre2_get_ovector_pointer(searching->data);
    match->group_count = regex->group_count < POSIX_GROUP_LIMIT ? regex->group_count : POSIX_GROUP_LIMIT;
    for (uint32_t group = 0; group < match->group_count; group++, offsets += 2) {
        bool is_set = group < (uint32_t)set_count && offsets[0] != PCRE2_UNSET;
        match->groups[group].start = is_set ? offsets[0] : 0;
        match->groups[group].length = is_set ? offsets[1] - offsets[0] : 0;
    }
    return POSIX_MATCH;
}
