/* search.c: runs PCRE2 over a subject, match after match, within the request's limits. */
#include "lib/builtin.h"
#include "lib/mbstring/text.h"
#include "lib/pcre/regex.h"
#include "value/cleanups.h"

#define JIT_STACK_FIRST_SIZE ((size_t)32 * 1024)
#define JIT_STACK_MAX_SIZE ((size_t)192 * 1024)
#define USUAL_RECURSION_LIMIT 100000
#define FIRST_GROUP_CAPACITY 32

/* PCRE2 cannot be interrupted, so no call may have much more than a second's work. See match_in_steps(). */
#define FIRST_BACKTRACK_LIMIT ((uint32_t)1 << 24)
#define LONGEST_WHOLE_SUBJECT ((size_t)1 << 15)
#define SCANS_PER_STEP (LONGEST_WHOLE_SUBJECT * LONGEST_WHOLE_SUBJECT)
#define LEAST_STEP 128

/* See is_hopeless(). */
#define LONGEST_SCAN_FOR_BYTE 2048
#define LONGEST_SMALL_GAP 16

/* What PCRE2 needs for matching. A match never runs PHP code, so one of each will do. */
typedef struct Matcher {
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    pcre2_match_data *data;
    size_t *offsets; /* inside `data` */
    uint32_t group_capacity;
} Matcher;

VM_STATE(Matcher, vm_matcher)
REQUEST_STATE(Matching, request_matching)

static bool notice_change(Vm *vm, UNUSED const String *value, UNUSED bool at_run_time)
{
    request_matching(vm)->matcher = NULL;
    return true;
}

SETTING(pcre_backtrack_limit, "pcre.backtrack_limit", "1000000", SETTING_ALL, notice_change);
SETTING(pcre_recursion_limit, "pcre.recursion_limit", "100000", SETTING_ALL, notice_change);
SETTING(pcre_jit, "pcre.jit", "1", SETTING_ALL, notice_change);

Matching *regex_matching(Vm *vm)
{
    return request_matching(vm);
}

bool regex_uses_jit(Vm *vm)
{
    return setting_bool(vm, &setting_pcre_jit);
}

static apr_status_t free_match_data(void *data)
{
    Matcher *matcher = data;

    pcre2_match_data_free(matcher->data);
    matcher->data = NULL;
    matcher->group_capacity = 0;
    return APR_SUCCESS;
}

static apr_status_t free_matcher(void *data)
{
    Matcher *matcher = data;

    pcre2_jit_stack_free(matcher->stack);
    pcre2_match_context_free(matcher->context);
    return free_match_data(matcher);
}

static COLD void prepare(Vm *vm, Matching *matching, uint32_t group_count)
{
    Matcher *matcher = vm_matcher(vm);

    if (!matcher->context && (matcher->context = pcre2_match_context_create(NULL))) {
        matcher->stack = pcre2_jit_stack_create(JIT_STACK_FIRST_SIZE, JIT_STACK_MAX_SIZE, NULL);
        pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
        apr_pool_cleanup_register(vm->lasting_pool, matcher, free_matcher, apr_pool_cleanup_null);
    }
    if (group_count > matcher->group_capacity) {
        free_match_data(matcher);
        group_count = group_count < FIRST_GROUP_CAPACITY ? FIRST_GROUP_CAPACITY : group_count;
        matcher->data = pcre2_match_data_create(group_count, NULL);
    }
    if (!matcher->context || !matcher->data)
        fatal_error(vm, "Out of memory for a regular expression");
    matcher->group_capacity = pcre2_get_ovector_count(matcher->data);
    matcher->offsets = pcre2_get_ovector_pointer(matcher->data);
    matching->backtrack_limit = (uint32_t)setting_int(vm, &setting_pcre_backtrack_limit);
    pcre2_set_match_limit(matcher->context, matching->backtrack_limit);
    matching->longest_simple_subject = matching->backtrack_limit > FIRST_BACKTRACK_LIMIT ? 0 : LONGEST_WHOLE_SUBJECT;
    pcre2_set_offset_limit(matcher->context, PCRE2_UNSET);
    uint32_t recursion_limit = (uint32_t)setting_int(vm, &setting_pcre_recursion_limit);
    pcre2_set_depth_limit(matcher->context, recursion_limit);
    matching->has_low_recursion_limit = recursion_limit < USUAL_RECURSION_LIMIT;
    matching->uses_jit = regex_uses_jit(vm);
    matching->matcher = matcher;
}

/* The interpreter keeps its frames in the match data. They get what memory_limit leaves, and go with the request. */
static void limit_interpreter(Vm *vm, Matching *matching)
{
    size_t kibibytes = vm->heap.limit > vm->heap.used ? (vm->heap.limit - vm->heap.used) / 1024 : 0;

    pcre2_set_heap_limit(matching->matcher->context, kibibytes < UINT32_MAX ? (uint32_t)kibibytes : UINT32_MAX);
    if (!matching->has_interpreted)
        cleanup_add(vm, matching->matcher, free_match_data);
    matching->has_interpreted = true;
}

static bool is_utf8_error(int status)
{
    return status <= PCRE2_ERROR_UTF8_ERR1 && status >= PCRE2_ERROR_UTF8_ERR21;
}

/* Whether PCRE2 may skip its check of the subject. Where it may not, it also says what is wrong. */
static inline bool is_safe_to_search(Search *search)
{
    const String *subject = search->subject;

    if (!search->regex->is_utf8)
        return true;
    /* A string that cannot remember being valid is not read from its start for the sake of a later offset. */
    if (!search->is_checked && (!search->offset || !(subject->header.bits & COUNTED_IMMUTABLE)))
        search->is_checked = string_is_valid_utf8(subject);
    return search->is_checked && !is_continuation(subject->bytes[search->offset]);
}

static NOINLINE int match_slowly(Vm *vm, Matching *matching, Search *search, uint32_t options)
{
    if (options & PCRE2_NO_JIT)
        limit_interpreter(vm, matching);
    search->is_checked = true;
    return pcre2_match(search->regex->code, (PCRE2_SPTR)search->subject->bytes, search->subject->length, search->offset,
                       options, matching->matcher->data, matching->matcher->context);
}

ALWAYS_INLINE int match_once(Vm *vm, Matching *matching, Search *search, uint32_t options)
{
    bool uses_jit = search->regex->has_jit && matching->uses_jit && !(options & PCRE2_ANCHORED);
    bool is_safe = is_safe_to_search(search);

    if (UNLIKELY(!uses_jit || !is_safe))
        return match_slowly(vm, matching, search,
                            options | (uses_jit ? 0 : PCRE2_NO_JIT) | (is_safe ? PCRE2_NO_UTF_CHECK : 0));
    return pcre2_jit_match(search->regex->code, (PCRE2_SPTR)search->subject->bytes, search->subject->length,
                           search->offset, options, matching->matcher->data, matching->matcher->context);
}

/* After a fatal error, shutdown functions must not find the limits of the step that it came in. */
static void check_time(Vm *vm, Matching *matching)
{
    Matcher *matcher = matching->matcher;

    matching->matcher = NULL;
    vm_check_time(vm);
    matching->matcher = matcher;
}

/* Works up to a raised backtrack limit by doubling, and looks at the time in between. */
static int match_patiently(Vm *vm, Matching *matching, Search *search, uint32_t options)
{
    if (matching->backtrack_limit <= FIRST_BACKTRACK_LIMIT)
        return match_once(vm, matching, search, options);
    for (uint64_t limit = FIRST_BACKTRACK_LIMIT;; limit *= 2) {
        bool is_last = limit >= matching->backtrack_limit;
        pcre2_set_match_limit(matching->matcher->context, is_last ? matching->backtrack_limit : (uint32_t)limit);
        int status = match_once(vm, matching, search, options);
        if (status != PCRE2_ERROR_MATCHLIMIT || is_last)
            return status;
        check_time(vm, matching);
    }
}

/* Each place at which a match could start may cost a scan of all the rest, which no limit of PCRE2's counts. So a long
 * subject's places are tried a few at a time. */
static NOINLINE int match_in_steps(Vm *vm, Matching *matching, Search *search, uint32_t options)
{
    const String *subject = search->subject;
    pcre2_match_context *context = matching->matcher->context;
    size_t start = search->offset, last;
    int status;

    if (search->regex->depends_on_start || (options & PCRE2_ANCHORED))
        return match_patiently(vm, matching, search, options);
    for (;; options &= ~PCRE2_NOTEMPTY_ATSTART) {
        last = search->offset + LEAST_STEP + SCANS_PER_STEP / (subject->length - search->offset + 1);
        pcre2_set_offset_limit(context, last < subject->length ? last : PCRE2_UNSET);
        status = match_patiently(vm, matching, search, options);
        if (status != PCRE2_ERROR_NOMATCH || last >= subject->length)
            break;
        for (search->offset = last; search->regex->is_utf8 && is_continuation(subject->bytes[search->offset]);)
            search->offset++;
        check_time(vm, matching);
    }
    pcre2_set_offset_limit(context, PCRE2_UNSET);
    search->offset = start;
    return status;
}

ALWAYS_INLINE int match_at(Vm *vm, Matching *matching, Search *search, uint32_t options)
{
    if (UNLIKELY(search->subject->length - search->offset > matching->longest_simple_subject))
        return match_in_steps(vm, matching, search, options);
    return match_once(vm, matching, search, options);
}

/* An empty match is not found twice: either a longer one starts at the same place, or the search moves on. One call
 * can do both. PHP makes two, and interprets the first, which shows where a site has lowered the recursion limit. */
static NOINLINE int match_after_empty(Vm *vm, Matching *matching, Search *search)
{
    if (!search->regex->depends_on_start && !matching->has_low_recursion_limit)
        return match_at(vm, matching, search, PCRE2_NOTEMPTY_ATSTART);

    int status = match_at(vm, matching, search, PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED);
    if (status != PCRE2_ERROR_NOMATCH || search->offset == search->subject->length)
        return status;
    do
        search->offset++;
    while (search->regex->is_utf8 && is_continuation(search->subject->bytes[search->offset]));
    return match_at(vm, matching, search, 0);
}

static RegexError error_of(int status)
{
    switch (status) {
    case PCRE2_ERROR_MATCHLIMIT:
        return PREG_BACKTRACK_LIMIT_ERROR;
    case PCRE2_ERROR_DEPTHLIMIT:
        return PREG_RECURSION_LIMIT_ERROR;
    case PCRE2_ERROR_BADUTFOFFSET:
        return PREG_BAD_UTF8_OFFSET_ERROR;
    case PCRE2_ERROR_JIT_STACKLIMIT:
        return PREG_JIT_STACKLIMIT_ERROR;
    default:
        return is_utf8_error(status) ? PREG_BAD_UTF8_ERROR : PREG_INTERNAL_ERROR;
    }
}

/* Most searches of an application find nothing, and fetching a pattern's code takes longer than this look. Where a
 * match could start, it leaves the search at the first such place, which PCRE2 would look for a byte at a time. */
ALWAYS_INLINE bool is_hopeless(Search *search)
{
    const Outline *outline = &search->regex->outline;
    const char *start = search->subject->bytes + search->offset, *end = string_end(search->subject);
    size_t length = (size_t)(end - start);

    if (search->is_among_matches || !is_safe_to_search(search))
        return false;
    if (length < outline->least_length)
        return true;
    bool may_start_here = !outline->knows_first_bytes || byte_set_has(&outline->first_bytes, *start);
    if (!may_start_here && outline->is_anchored)
        return true;
    if (outline->needs_byte && length <= LONGEST_SCAN_FOR_BYTE && !memchr(start, outline->needed_byte, length))
        return true;
    if (may_start_here)
        return false;

    const char *first = byte_set_find(&outline->first_bytes, start, end);
    if (!search->regex->depends_on_start && !is_continuation(*first))
        search->offset += (size_t)(first - start);
    return first == end;
}

bool search_next(Vm *vm, Search *search)
{
    Matching *matching = search->regex->matching;
    size_t earliest = search->offset;

    vm_check_time(vm);
    if (is_hopeless(search))
        return false;
    if (UNLIKELY(!matching->matcher || search->regex->group_count > matching->matcher->group_capacity))
        prepare(vm, matching, search->regex->group_count);

    int status =
        search->follows_empty_match ? match_after_empty(vm, matching, search) : match_at(vm, matching, search, 0);
    if (status == PCRE2_ERROR_NOMATCH)
        return false;

    /* With \K, a match can be said to start before the search did, or after its own end. */
    const size_t *offsets = matching->matcher->offsets;
    if (UNLIKELY(status <= 0 || offsets[0] < earliest || offsets[1] < offsets[0])) {
        matching->last_error = error_of(status);
        search->has_failed = true;
        return false;
    }
    search->count = (uint32_t)status;
    search->offsets = offsets;
    search->data = matching->matcher->data;
    search->offset = offsets[1];
    search->follows_empty_match = offsets[0] == offsets[1];
    search->is_among_matches = search->follows_empty_match || offsets[0] - earliest <= LONGEST_SMALL_GAP;
    return true;
}
