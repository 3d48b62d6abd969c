/* version.c: version_compare(). A version is a row of parts: runs of digits, and runs of letters. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"
#include <stdlib.h>

enum {
    RANK_UNKNOWN = -1,
    RANK_NUMBER = 4,
};

static const struct {
    char prefix[4];
    int rank;
} known_words[] = {{"dev", 0}, {"a", 1}, {"b", 2}, {"RC", 3}, {"rc", 3}, {"#", RANK_NUMBER}, {"p", 5}};

static int rank_of(const char *part)
{
    if (ascii_is_digit(*part))
        return RANK_NUMBER;
    for (size_t i = 0; i < COUNT_OF(known_words); i++)
        if (!strncmp(part, known_words[i].prefix, strlen(known_words[i].prefix)))
            return known_words[i].rank;
    return RANK_UNKNOWN;
}

/* Returns the part after this one, or NULL if there is none. */
static const char *next_part(const char *part)
{
    const char *at = part + 1;

    while (*part != '.' && (ascii_is_digit(*part) ? ascii_is_digit(*at) : ascii_is_letter(*at)))
        at++;
    while (*at && !ascii_is_alphanumeric(*at))
        at++;
    return *at ? at : NULL;
}

static int order_of(long long left, long long right)
{
    return (left > right) - (left < right);
}

/* How a version compares with one that ends where `rest` begins: "1.0.1" is later than "1.0", and "1.0rc" earlier. */
static int order_of_rest(const char *rest)
{
    return ascii_is_digit(*rest) ? 1 : order_of(rank_of(rest), RANK_NUMBER);
}

static int compare_versions(const char *left, const char *right)
{
    if (!*left || !*right)
        return order_of(*left != '\0', *right != '\0');
    for (; left && right; left = next_part(left), right = next_part(right)) {
        int order = ascii_is_digit(*left) && ascii_is_digit(*right)
                        ? order_of(strtoll(left, NULL, 10), strtoll(right, NULL, 10))
                        : order_of(rank_of(left), rank_of(right));
        if (order)
            return order;
    }
    return left ? order_of_rest(left) : right ? -order_of_rest(right) : 0;
}

BUILTIN(version_compare, "string $version1, string $version2, ?string $operator = null: int|bool")
{
    static const struct {
        char name[3];
        bool holds[3]; /* if the first is earlier, the same, later */
    } operators[] = {
        {"<", {1, 0, 0}},  {"lt", {1, 0, 0}}, {"<=", {1, 1, 0}}, {"le", {1, 1, 0}}, {">", {0, 0, 1}},
        {"gt", {0, 0, 1}}, {">=", {0, 1, 1}}, {"ge", {0, 1, 1}}, {"==", {0, 1, 0}}, {"=", {0, 1, 0}},
        {"eq", {0, 1, 0}}, {"!=", {1, 0, 1}}, {"<>", {1, 0, 1}}, {"ne", {1, 0, 1}},
    };
    int order = compare_versions(args[0].string->bytes, args[1].string->bytes);

    if (value_is_null(&args[2]))
        return give(result, value_int(order));
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (string_is(args[2].string, operators[i].name))
            return give(result, value_bool(operators[i].holds[order + 1]));
    return throw_argument_value(vm, 3, "must be a valid comparison operator");
}
