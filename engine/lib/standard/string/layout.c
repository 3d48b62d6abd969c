/* layout.c: repeating, padding and wrapping text. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include "lib/standard/string/padding.h"

CONSTANT_INT(STR_PAD_LEFT, PAD_LEFT);
CONSTANT_INT(STR_PAD_RIGHT, PAD_RIGHT);
CONSTANT_INT(STR_PAD_BOTH, PAD_BOTH);

/* Fills `length` bytes with copies of `pattern`, doubling what is there. */
static void fill(char *to, size_t length, const String *pattern)
{
    if (pattern->length == 1) {
        memset(to, pattern->bytes[0], length);
        return;
    }
    memcpy(to, pattern->bytes, length < pattern->length ? length : pattern->length);
    for (size_t done = pattern->length; done < length; done *= 2)
        memcpy(to + done, to, done < length - done ? done : length - done);
}

BUILTIN(str_repeat, "string $string, int $times: string")
{
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");

    String *repeated = string_new_product(vm, args[0].string->length, (size_t)args[1].integer);
    fill(repeated->bytes, repeated->length, args[0].string);
    return give(result, value_string(repeated));
}

bool padding_check_side(Vm *vm, int64_t side)
{
    return (side >= PAD_LEFT && side <= PAD_BOTH) ||
           throw_argument_value(vm, 4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
}

BUILTIN(str_pad, "string $string, int $length, string $pad_string = \" \", int $pad_type = STR_PAD_RIGHT: string")
{
    const String *string = args[0].string, *pattern = args[2].string;

    if (args[1].integer <= (int64_t)string->length)
        return give_same(result, string);
    if (!pattern->length)
        return throw_argument_value(vm, 3, "must not be empty");
    if (!padding_check_side(vm, args[3].integer))
        return false;

    String *padded = string_new_product(vm, 1, (size_t)args[1].integer);
    size_t missing = padded->length - string->length, left = padding_on_left(args[3].integer, missing);
    fill(padded->bytes, left, pattern);
    fill(mempcpy(padded->bytes + left, string->bytes, string->length), missing - left, pattern);
    return give(result, value_string(padded));
}

BUILTIN(chunk_split, "string $string, int $length = 76, string $separator = \"\\r\\n\": string")
{
    const String *string = args[0].string, *separator = args[2].string;
    size_t size = (size_t)args[1].integer;

    if (args[1].integer < 1)
        return throw_argument_value(vm, 2, "must be greater than 0");
    size_t count = string->length ? (string->length + size - 1) / size : 1;
    String *split = string_allocate(vm, size_product(vm, count, separator->length, string->length));
    char *to = split->bytes;
    for (size_t at = 0; count--; at += size) {
        to = mempcpy(to, string->bytes + at, count ? size : string->length - at);
        to = mempcpy(to, separator->bytes, separator->length);
    }
    return give(result, value_string(split));
}

/* With a break of one byte and no cutting, spaces only turn into breaks. */
static String *wrap_in_place(Vm *vm, const String *string, int64_t width, char line_break)
{
    String *wrapped = string_allocate(vm, string->length);
    int64_t line = 0, space = 0;

    memcpy(wrapped->bytes, string->bytes, string->length);
    for (int64_t at = 0; at < (int64_t)string->length; at++) {
        if (string->bytes[at] == line_break) {
            line = space = at + 1;
            continue;
        }
        bool is_space = string->bytes[at] == ' ';
        if (is_space)
            space = at;
        if (at - line >= width && (is_space || line != space)) {
            wrapped->bytes[space] = line_break;
            line = space + 1;
        }
    }
    return wrapped;
}

static String *wrap(Vm *vm, const String *string, int64_t width, const String *line_break, bool cuts_words)
{
    const char *line = string->bytes, *space = line, *end = string_end(string);
    const char *next_break = bytes_find(line, end - 1, line_break->bytes, line_break->length);
    Buffer text = buffer_new(vm);

    for (const char *at = line; at < end; at++) {
        const char *stop = NULL, *resume = NULL;
        bool is_full = at - line >= width;

        if (at == next_break) {
            stop = at;
            resume = space = at + line_break->length;
            next_break = resume < end ? bytes_find(resume, end - 1, line_break->bytes, line_break->length) : NULL;
            at = resume - 1;
        } else if (*at == ' ') {
            space = at;
            stop = is_full ? at : NULL;
            resume = at + 1;
        } else if (is_full && line < space) {
            stop = space;
            resume = ++space;
        } else if (is_full && cuts_words) {
            stop = resume = space = at;
        }
        if (stop) {
            buffer_append(&text, line, (size_t)(stop - line));
            buffer_append_string(&text, line_break);
            line = resume;
        }
    }
    buffer_append(&text, line, (size_t)(end - line));
    return buffer_finish(&text);
}

BUILTIN(wordwrap, "string $string, int $width = 75, string $break = \"\\n\", bool $cut_long_words = false: string")
{
    const String *string = args[0].string, *line_break = args[2].string;
    int64_t width = args[1].integer;
    bool cuts_words = value_is_true(&args[3]);

    if (!string->length)
        return give_same(result, string);
    if (!line_break->length)
        return throw_argument_value(vm, 3, "must not be empty");
    if (width == 0 && cuts_words)
        return throw_argument_value(vm, 4, "cannot be true when argument #2 ($width) is 0");
    if (line_break->length == 1 && !cuts_words)
        return give(result, value_string(wrap_in_place(vm, string, width, line_break->bytes[0])));
    return give(result, value_string(wrap(vm, string, width, line_break, cuts_words)));
}

BUILTIN(nl2br, "string $string, bool $use_xhtml = true: string")
{
    const String *string = args[0].string;
    const String *tag = value_is_true(&args[1]) ? LITERAL("<br />") : LITERAL("<br>");
    const char *copied = string->bytes, *end = string_end(string);
    Buffer text = buffer_new(vm);

    for (const char *at = copied; (at += strcspn(at, "\r\n")) < end; at++) {
        if (*at == '\0')
            continue;
        if (!text.bytes)
            buffer_reserve(&text, string->length + tag->length);
        buffer_append(&text, copied, (size_t)(at - copied));
        buffer_append_string(&text, tag);
        copied = at;
        at += at[1] == (*at == '\r' ? '\n' : '\r');
    }
    if (!text.bytes)
        return give_same(result, string);
    buffer_append(&text, copied, (size_t)(end - copied));
    return give_buffer(result, &text);
}
