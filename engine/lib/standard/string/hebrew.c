/* hebrew.c: hebrev(), which turns ISO-8859-8 text from the order of reading into that of a left-to-right display. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

static bool is_hebrew(char byte)
{
    return (uint8_t)byte >= 0xe0 && (uint8_t)byte <= 0xfa;
}

static bool is_neutral(char byte)
{
    return byte == ' ' || byte == '\t' || (byte > ' ' && byte <= '~' && !ascii_is_alphanumeric(byte));
}

static bool is_newline(char byte)
{
    return byte == '\n' || byte == '\r';
}

static char mirrored(char byte)
{
    static const char pairs[] = "()[]<>{}\\/";
    const char *found = memchr(pairs, byte, sizeof(pairs) - 1);

    return found ? pairs[(found - pairs) ^ 1] : byte;
}

/* Reverses the text, except within its runs of left-to-right writing. */
static String *reverse_runs(Vm *vm, const String *text)
{
    String *reversed = string_allocate(vm, text->length);
    const char *bytes = text->bytes;
    char *to = reversed->bytes + text->length;

    /* `last` ends the run before, or is the first byte, which belongs to the first run whatever it is. */
    for (size_t start = 0, last = 0, in_hebrew = is_hebrew(bytes[0]); start < text->length; in_hebrew = !in_hebrew) {
        if (in_hebrew) {
            while (is_hebrew(bytes[last + 1]) || is_neutral(bytes[last + 1]) || bytes[last + 1] == '\n')
                last++;
            while (start <= last)
                *--to = mirrored(bytes[start++]);
            continue;
        }
        while (last + 1 < text->length && !is_hebrew(bytes[last + 1]) && bytes[last + 1] != '\n')
            last++;
        while (last > start && is_neutral(bytes[last]) && bytes[last] != '/' && bytes[last] != '-')
            last--;
        to -= last + 1 - start;
        memcpy(to, bytes + start, last + 1 - start);
        start = last + 1;
    }
    return reversed;
}

/* Returns where the line that ends at `end` starts. It turns the blank at which a long line is broken into a newline.
 */
static char *find_line(char *text, char *end, int64_t width)
{
    char *start = end - 1;
    int64_t count = 0;

    while (start > text && (width <= 0 || count < width)) {
        count++;
        if (is_newline(*--start)) {
            for (; start > text && is_newline(start[-1]); start--)
                count++;
            break;
        }
    }
    char *blank = start;
    if (width > 0 && count >= width) {
        while (blank < start + count && *blank != ' ' && *blank != '\t' && !is_newline(*blank))
            blank++;
        start = blank < start + count ? blank : start;
    }
    if (*start == ' ' || *start == '\t')
        *start = '\n';
    return start;
}

BUILTIN(hebrev, "string $string, int $max_chars_per_line = 0: string")
{
    String *reversed = reverse_runs(vm, args[0].string);
    Buffer lines = buffer_new(vm);

    /* The lines are now last to first, each with its line break ahead of it. */
    for (char *end = reversed->bytes + reversed->length, *start; end > reversed->bytes; end = start) {
        const char *content = start = find_line(reversed->bytes, end, args[1].integer);
        while (content < end && is_newline(*content))
            content++;
        buffer_append(&lines, content, (size_t)(end - content));
        buffer_append(&lines, start, (size_t)(content - start));
    }
    string_release(vm, reversed);
    return give_buffer(result, &lines);
}
