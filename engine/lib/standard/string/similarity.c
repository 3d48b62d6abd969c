/* similarity.c: how alike two strings are. Both measures are quadratic by definition, so they watch the time limit. */
#include "lib/builtin.h"

typedef struct Piece {
    const char *bytes;
    size_t length;
} Piece;

typedef struct Match {
    size_t left, right, length;
} Match;

/* Of several longest common substrings it finds the first in `left`, and then in `right`. `runs` is scratch space for
 * the length of the run that ends at each byte of `right`. */
static Match longest_match(Vm *vm, Piece left, Piece right, size_t *runs)
{
    Match best = {0};

    memset(runs, 0, right.length * sizeof(*runs));
    for (size_t i = 0; i < left.length; i++) {
        vm_check_time(vm);
        for (size_t j = 0, diagonal = 0; j < right.length; j++) {
            size_t run = left.bytes[i] == right.bytes[j] ? diagonal + 1 : 0;
            diagonal = runs[j];
            runs[j] = run;
            if (run > best.length)
                best = (Match){i + 1 - run, j + 1 - run, run};
        }
    }
    return best;
}

static Piece piece_after(Piece piece, size_t offset)
{
    return (Piece){piece.bytes + offset, piece.length - offset};
}

/* The caller looks for an exception. */
static size_t count_common(Vm *vm, Piece left, Piece right, size_t *runs)
{
    size_t count = 0;
    Match match;

    while (!vm->exception && vm_check_stack(vm) && (match = longest_match(vm, left, right, runs)).length) {
        count +=
            match.length + count_common(vm, (Piece){left.bytes, match.left}, (Piece){right.bytes, match.right}, runs);
        left = piece_after(left, match.left + match.length);
        right = piece_after(right, match.right + match.length);
    }
    return count;
}

BUILTIN(similar_text, "string $string1, string $string2, &$percent = null: int")
{
    Piece left = {args[0].string->bytes, args[0].string->length},
          right = {args[1].string->bytes, args[1].string->length};
    size_t size = size_product(vm, right.length + 1, sizeof(size_t), 0), total = left.length + right.length;
    size_t *runs = vm_allocate(vm, size), count = count_common(vm, left, right, runs);

    vm_free(vm, runs, size);
    *result = value_int((int64_t)count);
    return !vm->exception &&
           argument_assign(vm, &args[2], value_float(total ? (double)count * 200 / (double)total : 0));
}

/* A script chooses the costs, so sums may wrap. */
static int64_t add_costs(int64_t left, int64_t right)
{
    return (int64_t)((uint64_t)left + (uint64_t)right);
}

static int64_t least(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

BUILTIN(levenshtein, "string $string1, string $string2, int $insertion_cost = 1, int $replacement_cost = 1, "
                     "int $deletion_cost = 1: int")
{
    const String *from = args[0].string, *to = args[1].string;
    int64_t insertion = args[2].integer, replacement = args[3].integer, deletion = args[4].integer;
    size_t size = size_product(vm, to->length + 1, sizeof(int64_t), 0);
    int64_t *costs = vm_allocate(vm, size);

    for (size_t j = 0; j <= to->length; j++)
        costs[j] = j ? add_costs(costs[j - 1], insertion) : 0;
    for (size_t i = 0; i < from->length; i++) {
        int64_t diagonal = costs[0];
        vm_check_time(vm);
        costs[0] = add_costs(diagonal, deletion);
        for (size_t j = 0; j < to->length; j++) {
            int64_t replaced = add_costs(diagonal, from->bytes[i] == to->bytes[j] ? 0 : replacement);
            diagonal = costs[j + 1];
            costs[j + 1] = least(replaced, least(add_costs(diagonal, deletion), add_costs(costs[j], insertion)));
        }
    }
    *result = value_int(costs[to->length]);
    vm_free(vm, costs, size);
    return true;
}
