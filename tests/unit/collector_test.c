#include "seeded.h"
#include "unit.h"
#include "value/object.h"

#define DEPTH 1000000
#define NODE_COUNT 60

/* Returns an owned array that holds `inner`, which it takes. */
static Value wrap(Vm *vm, Value inner)
{
    Array *array = array_new(vm, 1);
    array_push(vm, array, inner);
    return value_array(array);
}

static Value nest(Vm *vm, Value inner)
{
    vm->heap.limit = SIZE_MAX;
    for (int depth = 0; depth < DEPTH; depth++)
        inner = wrap(vm, inner);
    return inner;
}

START_TEST(a_million_nested_arrays_are_freed)
{
    Vm *vm = test_vm_new();
    Value outermost = nest(vm, value_null());
    value_release(vm, &outermost);
    ck_assert_uint_eq(vm->destroy_depth, 0);
    test_vm_free(vm);
}
END_TEST

START_TEST(a_cycle_a_million_long_is_collected)
{
    Vm *vm = test_vm_new();
    Value variable = value_reference(reference_new(vm, value_null()));
    variable.reference->value = nest(vm, value_retain(&variable));
    value_release(vm, &variable);
    ck_assert_int_eq(collector_run(vm), DEPTH);
    test_vm_free(vm);
}
END_TEST

static int count_reachable(bool edges[NODE_COUNT][NODE_COUNT], bool seen[NODE_COUNT], int node)
{
    int count = seen[node] = true;
    for (int next = 0; next < NODE_COUNT; next++)
        if (edges[node][next] && !seen[next])
            count += count_reachable(edges, seen, next);
    return count;
}

/* Each node holds itself, so only the collector can free it. */
START_TEST(exactly_the_unreachable_part_of_a_graph_is_collected)
{
    Vm *vm = test_vm_new();
    uint64_t seed = 6;
    for (int round = 0; round < 100; round++) {
        Value nodes[NODE_COUNT];
        bool edges[NODE_COUNT][NODE_COUNT] = {0}, seen[NODE_COUNT] = {0};
        for (int node = 0; node < NODE_COUNT; node++) {
            nodes[node] = value_reference(reference_new(vm, value_null()));
            nodes[node].reference->value = wrap(vm, value_retain(&nodes[node]));
        }
        for (int edge = 0; edge < 2 * round; edge++) {
            uint32_t from = seeded_below(&seed, NODE_COUNT), to = seeded_below(&seed, NODE_COUNT);
            edges[from][to] = true;
            array_push(vm, nodes[from].reference->value.array, value_retain(&nodes[to]));
        }
        for (int node = 1; node < NODE_COUNT; node++)
            value_release(vm, &nodes[node]);
        int reachable = count_reachable(edges, seen, 0);
        ck_assert_int_eq(collector_run(vm), NODE_COUNT - reachable);
        value_release(vm, &nodes[0]);
        ck_assert_int_eq(collector_run(vm), reachable);
    }
    test_vm_free(vm);
}
END_TEST
