/* compiled.c: the process's table of patterns. Compiling happens outside its lock. */
#include "lib/pcre/compiled.h"
#include "lib/standard/string/bytes.h"
#include <pthread.h>
#include <stdlib.h>

#define CHAIN_COUNT 4096

static struct {
    pthread_mutex_t mutex;
    size_t added_count, added_size; /* since it last dropped any */
    Compiled *chains[CHAIN_COUNT];
} table = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static bool mentions(const String *pattern, const char *text)
{
    return memmem(pattern->bytes, pattern->length, text, strlen(text)) != NULL;
}

/* PCRE2 does not tell whether the byte stands for both cases, so only one that has no case will do. */
static void note_needed_byte(Outline *outline, const pcre2_code *code, uint32_t kind_query, uint32_t byte_query)
{
    uint32_t byte = pattern_number(code, byte_query);

    if (pattern_number(code, kind_query) == 1 && byte < 0x80 && !ascii_is_letter(byte)) {
        outline->needs_byte = true;
        outline->needed_byte = (uint8_t)byte;
    }
}

static void note_first_bytes(Outline *outline, const pcre2_code *code)
{
    uint32_t first = pattern_number(code, PCRE2_INFO_FIRSTCODEUNIT);
    const uint8_t *bitmap = NULL;

    pcre2_pattern_info(code, PCRE2_INFO_FIRSTBITMAP, &bitmap);
    if (bitmap) {
        outline->knows_first_bytes = true;
        memcpy(&outline->first_bytes, bitmap, sizeof outline->first_bytes);
    } else if (outline->is_anchored && pattern_number(code, PCRE2_INFO_FIRSTCODETYPE) == 1 && first < 0x80) {
        outline->knows_first_bytes = true;
        byte_set_add(&outline->first_bytes, (uint8_t)ascii_lower((char)first));
        byte_set_add(&outline->first_bytes, (uint8_t)ascii_upper((char)first));
    }
}

static Outline outline_of(const pcre2_code *code, bool is_anchored)
{
    Outline outline = {.least_length = pattern_number(code, PCRE2_INFO_MINLENGTH), .is_anchored = is_anchored};

    note_needed_byte(&outline, code, PCRE2_INFO_FIRSTCODETYPE, PCRE2_INFO_FIRSTCODEUNIT);
    note_needed_byte(&outline, code, PCRE2_INFO_LASTCODETYPE, PCRE2_INFO_LASTCODEUNIT);
    note_first_bytes(&outline, code);
    return outline;
}

static Regex describe(pcre2_code *code, const String *pattern)
{
    uint32_t options = pattern_number(code, PCRE2_INFO_ALLOPTIONS);
    bool has_verbs = mentions(pattern, "(*");

    Regex regex = {
        .code = code,
        .group_count = pattern_number(code, PCRE2_INFO_CAPTURECOUNT) + 1,
        .name_count = pattern_number(code, PCRE2_INFO_NAMECOUNT),
        .is_utf8 = options & PCRE2_UTF,
        .depends_on_start =
            options & PCRE2_ANCHORED || has_verbs || mentions(pattern, "\\G") || mentions(pattern, "\\K"),
        .has_verbs = has_verbs,
    };
    if (!has_verbs)
        regex.outline = outline_of(code, options & PCRE2_ANCHORED);
    return regex;
}

static size_t pattern_size(const pcre2_code *code, uint32_t what)
{
    size_t size = 0;

    pcre2_pattern_info(code, what, &size);
    return size;
}

static Compiled *compiled_new(Vm *vm, const String *pattern, bool wants_jit)
{
    pcre2_code *code = regex_compile(vm, pattern);
    Compiled *compiled = code ? malloc(sizeof *compiled + pattern->length) : NULL;

    if (!compiled) {
        pcre2_code_free(code);
        return NULL;
    }
    /* A pattern that the JIT cannot take is interpreted. */
    bool has_jit =
        wants_jit && pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0 && pattern_size(code, PCRE2_INFO_JITSIZE);
    *compiled = (Compiled){
        .holders = 1,
        .has_tried_jit = wants_jit,
        .regex = describe(code, pattern),
        .size = pattern->length + pattern_size(code, PCRE2_INFO_SIZE) + pattern_size(code, PCRE2_INFO_JITSIZE),
        .length = pattern->length,
    };
    compiled->regex.has_jit = has_jit;
    memcpy(compiled->pattern, pattern->bytes, pattern->length);
    return compiled;
}

static void compiled_free(Compiled *compiled)
{
    pcre2_code_free(compiled->regex.code);
    free(compiled);
}

/* The mutex is held, here and in the next two. */
static Compiled *take_from_chain(Compiled *chain, const String *pattern, bool wants_jit)
{
    for (Compiled *compiled = chain; compiled; compiled = compiled->next) {
        if (compiled->length == pattern->length && (compiled->has_tried_jit || !wants_jit) &&
            memcmp(compiled->pattern, pattern->bytes, pattern->length) == 0) {
            atomic_fetch_add_explicit(&compiled->holders, 1, memory_order_relaxed);
            return compiled;
        }
    }
    return NULL;
}

static void drop_unheld(void)
{
    for (size_t index = 0; index < CHAIN_COUNT; index++) {
        for (Compiled **link = &table.chains[index], *compiled; (compiled = *link);) {
            if (atomic_load_explicit(&compiled->holders, memory_order_acquire)) {
                link = &compiled->next;
            } else {
                *link = compiled->next;
                compiled_free(compiled);
            }
        }
    }
    table.added_count = table.added_size = 0;
}

static void add_to_chain(Compiled **chain, Compiled *compiled)
{
    if (table.added_count >= MOST_PATTERNS || table.added_size >= MOST_PATTERN_BYTES)
        drop_unheld();
    table.added_count++;
    table.added_size += compiled->size;
    compiled->next = *chain;
    *chain = compiled;
}

Compiled *compiled_take(Vm *vm, const String *pattern)
{
    Compiled **chain = &table.chains[string_hash(pattern) % CHAIN_COUNT];
    bool wants_jit = regex_uses_jit(vm);

    pthread_mutex_lock(&table.mutex);
    Compiled *found = take_from_chain(*chain, pattern, wants_jit);
    pthread_mutex_unlock(&table.mutex);
    Compiled *own = found ? NULL : compiled_new(vm, pattern, wants_jit);
    if (!own)
        return found;

    pthread_mutex_lock(&table.mutex);
    found = take_from_chain(*chain, pattern, wants_jit);
    if (!found)
        add_to_chain(chain, own);
    pthread_mutex_unlock(&table.mutex);
    if (found)
        compiled_free(own);
    return found ? found : own;
}
