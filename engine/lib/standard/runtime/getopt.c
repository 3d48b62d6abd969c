/* getopt.c: a script's own command-line options. */
#include "lib/builtin.h"
#include "vm/variables.h"
#include <apr_lib.h>

/* The values are the numbers of colons that say so. */
typedef enum OptionKind {
    UNKNOWN_OPTION = -1,
    TAKES_NO_VALUE,
    NEEDS_VALUE,
    MAY_HAVE_VALUE
} OptionKind;

typedef struct Scan {
    const char *short_options;
    Array *long_options, *words; /* lists of strings */
    uint32_t next_word;
    Array *found;
} Scan;

/* Returns an owned list of the elements as strings, or NULL on failure. */
static Array *strings_of(Vm *vm, const Array *array)
{
    Array *strings = array_new(vm, array->count);

    ARRAY_FOREACH (array, entry) {
        String *string = value_to_string(vm, entry.value);
        if (!string) {
            array_release(vm, strings);
            return NULL;
        }
        array_push(vm, strings, value_string(string));
    }
    return strings;
}

static OptionKind count_colons(const char *text)
{
    return text[0] != ':' ? TAKES_NO_VALUE : text[1] != ':' ? NEEDS_VALUE : MAY_HAVE_VALUE;
}

static OptionKind find_long_option(const Scan *scan, const char *name, size_t length)
{
    ARRAY_FOREACH (scan->long_options, entry) {
        const char *option = entry.value->string->bytes;
        if (strncmp(option, name, length) == 0 && strspn(option + length, ":") == strlen(option + length))
            return count_colons(option + length);
    }
    return UNKNOWN_OPTION;
}

/* `attached` is the value within the option's own word, or NULL. An option that is given again gets a list. */
static void record(Vm *vm, Scan *scan, const char *name, size_t length, OptionKind kind, const char *attached)
{
    if (kind == NEEDS_VALUE && !attached && scan->next_word < scan->words->count)
        attached = scan->words->values[scan->next_word++].string->bytes;
    if (kind == UNKNOWN_OPTION || (kind == NEEDS_VALUE && !attached))
        return;
    Value value = attached && kind != TAKES_NO_VALUE ? value_text(vm, attached) : value_bool(false);
    String *key = string_new(vm, name, length);
    Value *slot = array_find_or_add(vm, &scan->found, array_key_string(key));

    string_release(vm, key);
    if (value_is_null(slot)) {
        value_store(slot, value);
        return;
    }
    if (!value_is_array(slot)) {
        Array *list = array_new(vm, 2);
        array_push(vm, list, value_load(slot));
        value_store(slot, value_array(list));
    }
    array_push(vm, slot->array, value);
}

static void read_letters(Vm *vm, Scan *scan, const char *letters)
{
    for (; *letters; letters++) {
        const char *option = apr_isalnum(*letters) ? strchr(scan->short_options, *letters) : NULL;
        OptionKind kind = option ? count_colons(option + 1) : UNKNOWN_OPTION;
        record(vm, scan, letters, 1, kind, letters[1] ? letters + 1 + (letters[1] == '=') : NULL);
        if (kind > TAKES_NO_VALUE)
            return;
    }
}

static void read_words(Vm *vm, Scan *scan)
{
    while (scan->next_word < scan->words->count) {
        const char *word = scan->words->values[scan->next_word].string->bytes;
        if (word[0] != '-' || !word[1])
            return;
        scan->next_word++;
        if (strcmp(word, "--") == 0)
            return;
        if (word[1] == '-') {
            const char *name = word + 2;
            size_t length = strcspn(name, "=");
            record(vm, scan, name, length, find_long_option(scan, name, length),
                   name[length] ? name + length + 1 : NULL);
        } else {
            read_letters(vm, scan, word + 1);
        }
    }
}

/* Returns the owned $_SERVER['argv'], or else $argv, or NULL. */
static Array *script_arguments(Vm *vm)
{
    superglobal_prepare(vm, LITERAL("_SERVER"));
    const Value *server = variables_find(variables_global(vm), LITERAL("_SERVER"));
    const Value *arguments =
        server && value_is_array(value_target(server)) ? array_find_text(value_target(server)->array, "argv") : NULL;

    if (!arguments)
        arguments = variables_find(variables_global(vm), LITERAL("argv"));
    return arguments && value_is_array(value_target(arguments)) ? array_retain(value_target(arguments)->array) : NULL;
}

BUILTIN(getopt, "string $short_options, array $long_options = [], &$rest_index = null: array|false")
{
    Array *arguments = script_arguments(vm);

    if (!arguments)
        return argument_assign(vm, &args[2], value_int(1)) && give(result, value_bool(false));
    Scan scan = {.short_options = args[0].string->bytes, .words = strings_of(vm, arguments), .next_word = 1};
    array_release(vm, arguments);
    if (!scan.words)
        return false;
    scan.long_options = strings_of(vm, args[1].array);
    if (scan.long_options) {
        scan.found = array_new_hash(vm, 0);
        read_words(vm, &scan);
        give(result, value_array(scan.found));
        array_release(vm, scan.long_options);
    }
    array_release(vm, scan.words);
    return !vm->exception && argument_assign(vm, &args[2], value_int(scan.next_word));
}
