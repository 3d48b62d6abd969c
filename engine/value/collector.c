/* collector.c: frees garbage cycles by trial deletion, after Bacon and Rajan.
 *
 * A container that loses an owner and lives on is a suspect. A search takes everything that the suspects reach and
 * subtracts the counts that those containers hold of each other. Whatever still has a count is owned from outside and
 * is alive, with all that it reaches; the rest is garbage. Destructors can bring garbage back to life, so after any has
 * run the search starts again. */
#include "value/collector.h"
#include "value/aside.h"
#include "value/lazy.h"
#include "value/release.h"
#include "value/upcalls.h"
#include "value/weak.h"
#include <time.h>

#define FIRST_THRESHOLD 10001
#define THRESHOLD_STEP 10000
#define HEAP_CHECK_STEP 2048 /* the heap's growth is looked at when the suspects are a multiple of this */
#define SUSPECT_LIMIT (1U << (32 - COUNTED_ROOT_SHIFT))
#define DESTRUCTOR_ROUNDS 2  /* destructors that keep making garbage must not keep the collector running */
#define NODES_IN_CACHE 16384 /* a search that has reached more has outgrown the processor's cache */
#define NODES_AHEAD ((size_t)8)
#define GREY (1U << COUNTED_COLOUR_SHIFT)

/* A suspect's entry is its address, with tags in the low bits. */
enum {
    ENTRY_FREE = 1, /* the rest is the position of the next free entry, shifted */
    ENTRY_AWAITS_DESTRUCTOR = 2,
    ENTRY_SHIFT = 2,
};

typedef struct Nodes {
    Counted **items;
    size_t count, capacity;
} Nodes;

typedef struct Collector {
    CollectorStatus status;
    uintptr_t *suspects; /* from position 1 */
    uint32_t last, first_free;
    uint32_t destructed, turn; /* see destruct_suspects() */
    size_t tolerated_use;      /* of the heap: beyond it, a search is due at FIRST_THRESHOLD */
    Nodes reached, reviving;
} Collector;

typedef enum Pass {
    PASS_PREFETCH, /* changes nothing, and leaves out what only a class's handler knows of */
    PASS_SUBTRACT,
    PASS_REVIVE,
    PASS_RESTORE,
} Pass;

struct Tracer {
    Vm *vm;
    Nodes *nodes; /* what the pass has found */
    Pass pass;
};

REQUEST_STATE(Collector, collector_of)

int64_t collector_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

CollectorStatus *collector_status(Vm *vm)
{
    CollectorStatus *status = &collector_of(vm)->status;
    if (!status->threshold) {
        status->threshold = FIRST_THRESHOLD;
        status->started_at = collector_clock();
    }
    return status;
}

/* Suspects */

static COLD bool grow_suspects(Vm *vm, Collector *collector)
{
    CollectorStatus *status = collector_status(vm);
    if (status->capacity == SUSPECT_LIMIT)
        return false;
    uint32_t capacity = status->capacity ? 2 * status->capacity : 1024;
    collector->suspects = heap_resize_uncounted(&vm->heap, collector->suspects, capacity * sizeof(uintptr_t));
    status->capacity = capacity;
    return true;
}

ALWAYS_INLINE void add_suspect(Vm *vm, Collector *collector, Counted *counted, uintptr_t tag)
{
    uint32_t position = collector->first_free;
    if (position) {
        collector->first_free = collector->suspects[position] >> ENTRY_SHIFT;
    } else {
        if (UNLIKELY(collector->last + 1 >= collector->status.capacity) && !grow_suspects(vm, collector))
            return;
        position = ++collector->last;
    }
    collector->suspects[position] = (uintptr_t)counted | tag;
    counted->bits |= position << COUNTED_ROOT_SHIFT;
    collector->status.suspect_count++;
}

static bool is_due(const Vm *vm, const Collector *collector)
{
    uint32_t count = collector->status.suspect_count;

    return count >= collector->status.threshold ||
           (count >= FIRST_THRESHOLD && vm->heap.used > collector->tolerated_use);
}

static NOINLINE void interrupt_if_due(Vm *vm, const Collector *collector)
{
    const CollectorStatus *status = &collector->status;

    if ((is_due(vm, collector) || status->is_stressed) && !status->is_disabled && !status->is_running)
        atomic_fetch_or_explicit(&vm->interrupts, INTERRUPT_COLLECT, memory_order_relaxed);
}

ALWAYS_INLINE void suspect(Vm *vm, Collector *collector, Counted *counted)
{
    const CollectorStatus *status = &collector->status;

    add_suspect(vm, collector, counted, 0);
    if (UNLIKELY(status->suspect_count >= status->threshold || status->suspect_count % HEAP_CHECK_STEP == 0 ||
                 status->is_stressed))
        interrupt_if_due(vm, collector);
}

static NOINLINE void suspect_without_room(Vm *vm, Counted *counted)
{
    suspect(vm, collector_of(vm), counted);
}

void collector_suspect(Vm *vm, Counted *counted)
{
    if (counted_type(counted) == TYPE_REFERENCE) {
        const Value *target = &((Reference *)counted)->value;
        if (!target->is_counted || !counted_needs_suspecting(target->counted))
            return;
        counted = target->counted;
    }
    Collector *collector = collector_of_if_any(vm);
    if (LIKELY(collector && (collector->first_free || collector->last + 1 < collector->status.capacity)))
        suspect(vm, collector, counted);
    else
        suspect_without_room(vm, counted);
}

void collector_remove_suspect(Vm *vm, Counted *counted)
{
    Collector *collector = collector_of_if_any(vm);
    uint32_t position = counted->bits >> COUNTED_ROOT_SHIFT;
    counted->bits &= ~COUNTED_ROOT_MASK;
    collector->suspects[position] = (uintptr_t)collector->first_free << ENTRY_SHIFT | ENTRY_FREE;
    collector->first_free = position;
    collector->status.suspect_count--;
}

static Counted *entry_target(uintptr_t entry)
{
    return (Counted *)(entry >> ENTRY_SHIFT << ENTRY_SHIFT);
}

/* Tracing */

static COLD void grow_nodes(Vm *vm, Nodes *nodes)
{
    size_t capacity = 2 * nodes->capacity + 1024;
    nodes->items = heap_resize_uncounted(&vm->heap, nodes->items, capacity * sizeof(Counted *));
    nodes->capacity = capacity;
}

ALWAYS_INLINE void push_node(Vm *vm, Nodes *nodes, Counted *counted)
{
    if (UNLIKELY(nodes->count == nodes->capacity))
        grow_nodes(vm, nodes);
    nodes->items[nodes->count++] = counted;
}

ALWAYS_INLINE void follow(Tracer *tracer, Pass pass, Counted *counted)
{
    if (pass == PASS_PREFETCH)
        return __builtin_prefetch(counted, true);
    counted->count += pass == PASS_SUBTRACT ? -1 : 1;
    if (pass != PASS_RESTORE && (counted->bits & GREY) == (pass == PASS_REVIVE ? GREY : 0)) {
        counted->bits ^= GREY;
        push_node(tracer->vm, tracer->nodes, counted);
    }
}

ALWAYS_INLINE void follow_value(Tracer *tracer, Pass pass, const Value *value)
{
    if (value->is_counted && !value_is_string(value) && !value_is_resource(value))
        follow(tracer, pass, value->counted);
}

void tracer_visit(Tracer *tracer, const Value *value)
{
    follow_value(tracer, tracer->pass, value);
}

void tracer_visit_object(Tracer *tracer, Object *object)
{
    if (object)
        follow(tracer, tracer->pass, &object->header);
}

void tracer_visit_array(Tracer *tracer, Array *array)
{
    if (array && !(array->header.bits & COUNTED_IMMUTABLE))
        follow(tracer, tracer->pass, &array->header);
}

/* Its count is subtracted once, and is added back when both owners turn out to be alive, or else at the end. */
void tracer_visit_joint(Tracer *tracer, Value *value, const Object *other)
{
    bool is_subtracted = value->spare;
    if (is_subtracted == (tracer->pass == PASS_SUBTRACT) ||
        (tracer->pass == PASS_REVIVE && (other->header.bits & GREY)))
        return;
    value->spare = !is_subtracted;
    tracer_visit(tracer, value);
}

ALWAYS_INLINE void trace_hidden_members(Tracer *tracer, Object *object)
{
    if (object_is_lazy(object))
        lazy_object_trace(tracer->vm, object, tracer);
    if (UNLIKELY(object->flags & OBJECT_WEAKLY_HELD))
        weak_references_trace(tracer->vm, object, tracer);
    if (object->class->handlers->trace)
        object->class->handlers->trace(tracer->vm, object, tracer);
}

ALWAYS_INLINE void follow_members(Tracer *tracer, Pass pass, Counted *counted)
{
    if (counted_type(counted) == TYPE_OBJECT) {
        Object *object = (Object *)counted;
        const Class *class = object->class;
        if (UNLIKELY(object->flags & OBJECT_FREED))
            return;
        if (pass != PASS_PREFETCH)
            trace_hidden_members(tracer, object);
        for (const Value *slot = object->slots, *end = slot + class->slot_count; slot < end; slot++)
            follow_value(tracer, pass, slot);
        if (object->dynamic && !(object->dynamic->header.bits & COUNTED_IMMUTABLE))
            follow(tracer, pass, &object->dynamic->header);
    } else if (counted_type(counted) == TYPE_ARRAY) {
        const Array *array = (Array *)counted;
        size_t stride = array_is_packed(array) ? 1 : sizeof(Bucket) / sizeof(Value);
        const Value *value = array->values;
        for (uint32_t left = array->used; left; left--, value += stride)
            follow_value(tracer, pass, value);
    } else {
        follow_value(tracer, pass, &((Reference *)counted)->value);
    }
}

/* Looks into each of the tracer's nodes, and into those that join them meanwhile. */
ALWAYS_INLINE void follow_all(Tracer *tracer, Pass pass)
{
    const Nodes *nodes = tracer->nodes;
    for (size_t index = 0; index < nodes->count; index++) {
        if (UNLIKELY(nodes->count > NODES_IN_CACHE) && index + 2 * NODES_AHEAD < nodes->count) {
            for (int line = 0; line < 3; line++)
                __builtin_prefetch((const char *)nodes->items[index + 2 * NODES_AHEAD] + line * CACHE_LINE_SIZE);
            follow_members(tracer, PASS_PREFETCH, nodes->items[index + NODES_AHEAD]);
        }
        follow_members(tracer, pass, nodes->items[index]);
    }
}

/* The search */

/* Leaves no suspects, and all that they reach grey and in `reached`. */
static void subtract_inner_counts(Vm *vm, Collector *collector)
{
    Nodes *reached = &collector->reached;
    reached->count = 0;
    for (uint32_t position = 1; position <= collector->last; position++) {
        if (collector->suspects[position] & ENTRY_FREE)
            continue;
        Counted *suspect = entry_target(collector->suspects[position]);
        suspect->bits = (suspect->bits & ~COUNTED_ROOT_MASK) | GREY;
        push_node(vm, reached, suspect);
    }
    collector->last = collector->first_free = collector->status.suspect_count = 0;

    follow_all(&(Tracer){vm, reached, PASS_SUBTRACT}, PASS_SUBTRACT);
}

static void revive(Vm *vm, Collector *collector, Counted *alive)
{
    Nodes *reviving = &collector->reviving;
    alive->bits &= ~GREY;
    reviving->count = 0;
    push_node(vm, reviving, alive);
    follow_all(&(Tracer){vm, reviving, PASS_REVIVE}, PASS_REVIVE);
}

static bool awaits_destructor(const Counted *counted)
{
    return counted_type(counted) == TYPE_OBJECT && object_awaits_destructor((const Object *)counted);
}

/* Leaves the garbage, still grey, in `reached`, and every count as it was. Returns how many containers are alive.
 * With `spares_destructible`, an object that awaits its destructor lives on as a suspect. */
static size_t find_garbage(Vm *vm, Collector *collector, bool spares_destructible)
{
    subtract_inner_counts(vm, collector);
    Counted **nodes = collector->reached.items;
    size_t reached_count = collector->reached.count, garbage_count = 0;
    for (size_t index = 0; index < reached_count; index++) {
        if (index + 2 * NODES_AHEAD < reached_count)
            __builtin_prefetch(nodes[index + 2 * NODES_AHEAD]);
        if (!(nodes[index]->bits & GREY))
            continue;
        if (nodes[index]->count) {
            revive(vm, collector, nodes[index]);
        } else if (spares_destructible && awaits_destructor(nodes[index])) {
            add_suspect(vm, collector, nodes[index], 0);
            revive(vm, collector, nodes[index]);
        }
    }
    Tracer tracer = {vm, NULL, PASS_RESTORE};
    for (size_t index = 0; index < reached_count; index++) {
        if (nodes[index]->bits & GREY) {
            follow_members(&tracer, PASS_RESTORE, nodes[index]);
            nodes[garbage_count++] = nodes[index];
        }
    }
    collector->reached.count = garbage_count;
    return reached_count - garbage_count;
}

/* Goes on from the last suspect that was destructed. If a destructor suspends its fiber, the next turn takes over. */
static void destruct_suspects(Vm *vm)
{
    Collector *collector = collector_of(vm);
    for (uint32_t turn = collector->turn; turn == collector->turn && collector->destructed < collector->last;) {
        uintptr_t *entry = &collector->suspects[++collector->destructed];
        if (!(*entry & ENTRY_AWAITS_DESTRUCTOR))
            continue;
        *entry &= ~(uintptr_t)ENTRY_AWAITS_DESTRUCTOR;
        Object *object = (Object *)*entry;
        if (!object_awaits_destructor(object))
            continue;
        object_destruct(vm, object_retain(object));
        /* If that was its last owner, it stays a suspect with no count, and the next search finds it. */
        if (turn == collector->turn)
            object->header.count--;
        else
            object_release(vm, object);
    }
}

/* If any garbage awaits a destructor, makes all of it suspect again, runs those destructors and returns true. */
static bool run_destructors(Vm *vm, Collector *collector)
{
    const Nodes *garbage = &collector->reached;
    size_t index = 0;
    while (index < garbage->count && !awaits_destructor(garbage->items[index]))
        index++;
    if (index == garbage->count)
        return false;

    for (index = 0; index < garbage->count; index++) {
        Counted *node = garbage->items[index];
        node->bits &= ~GREY;
        if (counted_type(node) != TYPE_REFERENCE)
            add_suspect(vm, collector, node, awaits_destructor(node) ? ENTRY_AWAITS_DESTRUCTOR : 0);
    }
    int64_t start = collector_clock();
    for (collector->destructed = 0; collector->destructed < collector->last; collector->turn++)
        fiber_run_aside(vm, destruct_suspects);
    collector->status.destructor_time += collector_clock() - start;
    return true;
}

/* Holds each piece of garbage, so that none is freed while others point to it, and returns the count that PHP gives:
 * arrays and objects, without the tables of properties. */
static int64_t hold_garbage(const Nodes *garbage)
{
    int64_t count = 0;
    for (size_t index = 0; index < garbage->count; index++) {
        Counted *node = garbage->items[index];
        node->count++;
        node->bits |= COUNTED_ACYCLIC;
        const Array *dynamic = counted_type(node) == TYPE_OBJECT ? ((Object *)node)->dynamic : NULL;
        count += counted_type(node) != TYPE_REFERENCE && !(dynamic && (dynamic->header.bits & GREY));
    }
    return count;
}

/* Releasing a resource can run PHP code, which must find no way to the garbage. */
static void cut_off_garbage(Vm *vm, const Nodes *garbage)
{
    Array *weak_values = array_new(vm, 0);

    for (size_t index = 0; index < garbage->count; index++) {
        if (counted_type(garbage->items[index]) != TYPE_OBJECT)
            continue;
        Object *object = (Object *)garbage->items[index];
        object->flags |= OBJECT_FREED;
        if (object->flags & OBJECT_WEAKLY_HELD)
            weak_references_forget(vm, object, weak_values);
    }
    array_release(vm, weak_values);
}

static int64_t free_garbage(Vm *vm, Collector *collector)
{
    int64_t start = collector_clock(), count = hold_garbage(&collector->reached);
    Counted **nodes = collector->reached.items, **end = nodes + collector->reached.count;
    vm->fiber_switch_blocks++;
    cut_off_garbage(vm, &collector->reached);
    /* Objects go first, because a built-in class's handler may look into its arrays. */
    for (Counted **node = nodes; node < end; node++)
        if (counted_type(*node) == TYPE_OBJECT)
            counted_clear(vm, *node);
    for (Counted **node = nodes; node < end; node++)
        if (counted_type(*node) != TYPE_OBJECT)
            counted_clear(vm, *node);
    for (Counted **node = nodes; node < end; node++) {
        (*node)->bits &= ~GREY;
        counted_release(vm, *node);
    }
    vm->fiber_switch_blocks--;
    collector->status.free_time += collector_clock() - start;
    return count;
}

/* After a search that mostly walked live data, the next waits long enough to keep the total work linear. */
static void adapt_threshold(CollectorStatus *status, size_t alive, size_t garbage)
{
    size_t threshold = status->threshold;
    if (garbage < alive / 8)
        threshold = threshold + THRESHOLD_STEP > 2 * alive ? threshold + THRESHOLD_STEP : 2 * alive;
    else
        threshold = threshold / 2 > FIRST_THRESHOLD ? threshold / 2 : FIRST_THRESHOLD;
    status->threshold = threshold < SUSPECT_LIMIT / 2 ? threshold : SUSPECT_LIMIT / 2;
}

/* So much garbage may then pile up that it would reach the limit. The wait ends once the heap has doubled, or has taken
 * half of the room that it had left. */
static size_t use_to_tolerate(const Heap *heap)
{
    size_t half_of_room = heap->limit > heap->used ? (heap->limit - heap->used) / 2 : 0;

    return heap->used + (heap->used < half_of_room ? heap->used : half_of_room);
}

int64_t collector_run(Vm *vm)
{
    CollectorStatus *status = collector_status(vm);
    Collector *collector = collector_of(vm);
    atomic_fetch_and_explicit(&vm->interrupts, ~INTERRUPT_COLLECT, memory_order_relaxed);
    if (status->is_running || !status->suspect_count)
        return 0;
    bool was_due = is_due(vm, collector);
    int64_t start = collector_clock();
    status->is_running = true;
    vm->collection_count++;

    size_t alive;
    int round = 0;
    do {
        status->runs++;
        alive = find_garbage(vm, collector, round++ == DESTRUCTOR_ROUNDS);
    } while (run_destructors(vm, collector));
    int64_t count = collector->reached.count ? free_garbage(vm, collector) : 0;

    if (was_due)
        adapt_threshold(status, alive, collector->reached.count);
    collector->tolerated_use = use_to_tolerate(&vm->heap);
    status->is_running = false;
    status->collected += count;
    status->collector_time += collector_clock() - start;
    return count;
}
