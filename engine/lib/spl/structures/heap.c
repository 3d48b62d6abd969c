/* heap.c: SplHeap, its two subclasses, and SplPriorityQueue. */
#include "lib/spl/structures/structure.h"
#include "value/prefetch.h"
#include <math.h>

enum {
    EXTRACT_DATA = 1,
    EXTRACT_PRIORITY = 2,
    EXTRACT_BOTH = 3,
};

typedef struct BinaryHeap {
    Array *values; /* an unshared list: `width` values, 1 or 2, for each element, of which the last is compared */
    const Function *compare; /* a script's, or NULL */
    uint32_t width, flags;
    bool is_ascending, is_corrupted, is_changing;
} BinaryHeap;

#define HEAP(object) NATIVE(BinaryHeap, object)

static void create_heap(Vm *vm, Object *object)
{
    BinaryHeap *heap = HEAP(object);
    const Function *compare = table_find(object->class->methods, LITERAL("compare"));
    bool is_queue = class_is_a(object->class, CLASS(SplPriorityQueue));
    heap->values = array_new(vm, 0);
    heap->compare = compare->flags & FUNCTION_BUILTIN ? NULL : compare;
    heap->width = is_queue ? 2 : 1;
    heap->flags = is_queue ? EXTRACT_DATA : 0;
    heap->is_ascending = class_is_a(object->class, CLASS(SplMinHeap));
}

static void free_heap(Vm *vm, Object *object)
{
    array_release(vm, HEAP(object)->values);
}

static void trace_heap(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_array(tracer, HEAP(object)->values);
}

static bool clone_heap(Vm *vm, Object *copy, Object *original)
{
    array_release(vm, HEAP(copy)->values);
    *HEAP(copy) = *HEAP(original);
    HEAP(copy)->values = array_duplicate(vm, HEAP(original)->values);
    HEAP(copy)->is_changing = false;
    return true;
}

static bool check_sound(Vm *vm, const BinaryHeap *heap)
{
    return !heap->is_corrupted ||
           throw_exception(vm, CLASS(RuntimeException), 0, "Heap is corrupted, heap properties are no longer ensured.");
}

/* current() shows the top of a corrupted heap, but a loop must not start on one. */
static bool iterate_heap(Vm *vm, Iterator *iterator, UNUSED bool by_reference)
{
    const Object *object = iterator->subject.object;
    return !HEAP(object)->values->count || overrides_iteration(object) || check_sound(vm, HEAP(object));
}

static const ObjectHandlers handlers = {
    .create = create_heap, .free = free_heap, .trace = trace_heap, .clone = clone_heap, .iterate = iterate_heap};

BUILTIN_CLASS(SplHeap, "abstract class SplHeap implements Countable, Iterator {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(BinaryHeap));
BUILTIN_CLASS(SplMinHeap, "class SplMinHeap extends SplHeap {}");
BUILTIN_CLASS(SplMaxHeap, "class SplMaxHeap extends SplHeap {}");
BUILTIN_CLASS(SplPriorityQueue,
              "class SplPriorityQueue implements Countable, Iterator { "
              "const int EXTR_BOTH = 3; const int EXTR_PRIORITY = 2; const int EXTR_DATA = 1; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(BinaryHeap));

/* The heap's order */

static uint32_t element_count(const BinaryHeap *heap)
{
    return heap->values->count >> (heap->width - 1);
}

static Value *element_at(const BinaryHeap *heap, uint32_t index)
{
    return &heap->values->values[(size_t)index * heap->width];
}

static int64_t ask_script(Vm *vm, Object *object, const Value *left, const Value *right)
{
    Value answer;
    call_method(vm, object, HEAP(object)->compare, 2, (Value[]){*left, *right}, &answer);
    int64_t order = value_to_int(vm, &answer);
    value_release(vm, &answer);
    return order;
}

/* What moving elements needs, in a form that stays in registers. Nothing else can change a heap meanwhile. */
typedef struct Tree {
    Object *object;
    Value *values;
    size_t width;
    bool has_own_order, is_ascending;
} Tree;

ALWAYS_INLINE Tree tree_of(Object *object, size_t width)
{
    const BinaryHeap *heap = HEAP(object);

    return (Tree){object, heap->values->values, width, heap->compare != NULL, heap->is_ascending};
}

/* Positive if the first belongs nearer the top. */
ALWAYS_INLINE int64_t compare_elements(Vm *vm, Tree tree, size_t first, size_t second)
{
    const Value *left = &tree.values[(first + 1) * tree.width - 1],
                *right = &tree.values[(second + 1) * tree.width - 1];

    if (tree.has_own_order)
        return vm->exception ? 0 : ask_script(vm, tree.object, left, right);
    const Value *high = tree.is_ascending ? right : left, *low = tree.is_ascending ? left : right;
    if (value_is_int(high) && value_is_int(low))
        return high->integer > low->integer ? 1 : high->integer < low->integer ? -1 : 0;
    if (value_is_float(high) && value_is_float(low) && !isunordered(high->real, low->real))
        return (high->real > low->real) - (high->real < low->real);
    return vm->exception ? 0 : value_compare(vm, high, low);
}

ALWAYS_INLINE void swap_elements(Tree tree, size_t first, size_t second)
{
    Value *left = &tree.values[first * tree.width], *right = &tree.values[second * tree.width];

    for (size_t part = 0; part < tree.width; part++) {
        Value held = value_load(&left[part]);
        value_store(&left[part], value_load(&right[part]));
        value_store(&right[part], held);
    }
}

ALWAYS_INLINE void sift_up(Vm *vm, Tree tree, size_t at)
{
    for (; at > 0 && compare_elements(vm, tree, (at - 1) / 2, at) < 0; at = (at - 1) / 2)
        swap_elements(tree, at, (at - 1) / 2);
}

/* Which child comes next is unknown until they are compared, so this fetches all eight that lie three levels down. */
ALWAYS_INLINE void prefetch_descendants(Tree tree, size_t at, size_t count)
{
    size_t first = 8 * at + 7;

    if (first < PREFETCH_FROM || first + 8 > count)
        return;
    for (size_t offset = 0; offset <= 8 * tree.width * sizeof(Value); offset += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)&tree.values[first * tree.width] + offset);
}

ALWAYS_INLINE void sift_down(Vm *vm, Tree tree, size_t count)
{
    for (size_t at = 0, child; (child = 2 * at + 1) < count; at = child) {
        prefetch_descendants(tree, at, count);
        child += child + 1 < count && compare_elements(vm, tree, child + 1, child) > 0;
        if (compare_elements(vm, tree, at, child) >= 0)
            break;
        swap_elements(tree, at, child);
    }
}

static bool end_change(Vm *vm, BinaryHeap *heap)
{
    heap->is_changing = false;
    heap->is_corrupted |= vm->exception != NULL;
    return !vm->exception;
}

static bool insert_element(Vm *vm, Object *object, const Value *parts)
{
    BinaryHeap *heap = HEAP(object);
    array_reserve(vm, heap->values, heap->width);
    for (uint32_t part = 0; part < heap->width; part++)
        array_push(vm, heap->values, value_copy(&parts[part]));
    heap->is_changing = true;
    if (heap->width == 1)
        sift_up(vm, tree_of(object, 1), element_count(heap) - 1);
    else
        sift_up(vm, tree_of(object, 2), element_count(heap) - 1);
    return end_change(vm, heap);
}

static bool remove_top(Vm *vm, Object *object)
{
    BinaryHeap *heap = HEAP(object);
    uint32_t count = element_count(heap) - 1;
    Value removed[2] = {0};
    swap_elements(tree_of(object, heap->width), 0, count);
    for (uint32_t part = heap->width; part-- > 0;)
        removed[part] = array_take_last(vm, heap->values);
    heap->is_changing = true;
    if (heap->width == 1)
        sift_down(vm, tree_of(object, 1), count);
    else
        sift_down(vm, tree_of(object, 2), count);
    end_change(vm, heap);
    value_release(vm, &removed[0]);
    value_release(vm, &removed[1]);
    return !vm->exception;
}

/* Methods */

static bool check_changeable(Vm *vm, const BinaryHeap *heap)
{
    return check_sound(vm, heap) &&
           (!heap->is_changing || throw_exception(vm, CLASS(RuntimeException), 0,
                                                  "Heap cannot be changed when it is already being modified."));
}

static bool check_not_empty(Vm *vm, const BinaryHeap *heap, const char *action)
{
    return heap->values->count || throw_exception(vm, CLASS(RuntimeException), 0, "Can't %s an empty heap", action);
}

static Value element_value(Vm *vm, const BinaryHeap *heap, uint32_t index, uint32_t flags)
{
    const Value *parts = element_at(heap, index);
    if (heap->width == 1 || flags != EXTRACT_BOTH)
        return value_retain(&parts[heap->width == 2 && flags == EXTRACT_PRIORITY]);
    return named_pair(vm, LITERAL("data"), value_retain(&parts[0]), LITERAL("priority"), value_retain(&parts[1]));
}

static Value all_elements(Vm *vm, const BinaryHeap *heap)
{
    Array *elements = array_new(vm, element_count(heap));
    while (elements->count < element_count(heap))
        array_push(vm, elements, element_value(vm, heap, elements->count, EXTRACT_BOTH));
    return value_array(elements);
}

#define SHARED_METHOD(name, signature) \
    Native method_SplHeap_##name; \
    METHOD_ALIAS(SplPriorityQueue, name, method_SplHeap_##name, TENTATIVE, signature); \
    METHOD(SplHeap, name, TENTATIVE, signature)

METHOD(SplPriorityQueue, compare, TENTATIVE, "mixed $priority1, mixed $priority2: int")
{
    return give(result, value_int(value_compare(vm, &args[0], &args[1])));
}

#define COMPARE_SIGNATURE "mixed $value1, mixed $value2: int"
METHOD_ALIAS(SplHeap, compare, NULL, "#[Tentative] abstract protected", COMPARE_SIGNATURE);
METHOD_ALIAS(SplMaxHeap, compare, method_SplPriorityQueue_compare, "#[Tentative] protected", COMPARE_SIGNATURE);
METHOD(SplMinHeap, compare, "#[Tentative] protected", COMPARE_SIGNATURE)
{
    return give(result, value_int(value_compare(vm, &args[1], &args[0])));
}

METHOD(SplHeap, insert, TENTATIVE, "mixed $value: true")
{
    return check_changeable(vm, HEAP(self)) && insert_element(vm, self, args) && give(result, value_bool(true));
}
METHOD_ALIAS(SplPriorityQueue, insert, method_SplHeap_insert, TENTATIVE, "mixed $value, mixed $priority: true");

SHARED_METHOD(extract, ": mixed")
{
    const BinaryHeap *heap = HEAP(self);
    return check_changeable(vm, heap) && check_not_empty(vm, heap, "extract from") &&
           give(result, element_value(vm, heap, 0, heap->flags)) && remove_top(vm, self);
}

SHARED_METHOD(top, ": mixed")
{
    const BinaryHeap *heap = HEAP(self);
    return check_sound(vm, heap) && check_not_empty(vm, heap, "peek at") &&
           give(result, element_value(vm, heap, 0, heap->flags));
}

METHOD(SplPriorityQueue, setExtractFlags, TENTATIVE, "int $flags: int")
{
    if (!(args[0].integer & EXTRACT_BOTH))
        return throw_exception(vm, CLASS(RuntimeException), 0, "Must specify at least one extract flag");
    HEAP(self)->flags = args[0].integer & EXTRACT_BOTH;
    return give(result, value_int(HEAP(self)->flags));
}

METHOD(SplPriorityQueue, getExtractFlags, TENTATIVE, ": int")
{
    return give(result, value_int(HEAP(self)->flags));
}

SHARED_METHOD(count, ": int")
{
    return give(result, value_int(element_count(HEAP(self))));
}

SHARED_METHOD(isEmpty, ": bool")
{
    return give(result, value_bool(element_count(HEAP(self)) == 0));
}

/* Traversing a heap empties it, so the top is always the start. */
SHARED_METHOD(rewind, ": void")
{
    return true;
}

SHARED_METHOD(current, ": mixed")
{
    const BinaryHeap *heap = HEAP(self);
    return !element_count(heap) || give(result, element_value(vm, heap, 0, heap->flags));
}

SHARED_METHOD(key, ": int")
{
    return give(result, value_int((int64_t)element_count(HEAP(self)) - 1));
}

SHARED_METHOD(next, ": void")
{
    return check_changeable(vm, HEAP(self)) && (!element_count(HEAP(self)) || remove_top(vm, self));
}

SHARED_METHOD(valid, ": bool")
{
    return give(result, value_bool(element_count(HEAP(self)) != 0));
}

SHARED_METHOD(recoverFromCorruption, ": true")
{
    HEAP(self)->is_corrupted = false;
    return give(result, value_bool(true));
}

SHARED_METHOD(isCorrupted, ": bool")
{
    return give(result, value_bool(HEAP(self)->is_corrupted));
}

SHARED_METHOD(__debugInfo, ": array")
{
    const BinaryHeap *heap = HEAP(self);
    const char *owner = heap->width == 1 ? "SplHeap" : "SplPriorityQueue";
    Array *info = debug_info_new(vm, self);
    debug_info_add(vm, &info, owner, "flags", value_int(heap->flags));
    debug_info_add(vm, &info, owner, "isCorrupted", value_bool(heap->is_corrupted));
    debug_info_add(vm, &info, owner, "heap", all_elements(vm, heap));
    return give(result, value_array(info));
}

SHARED_METHOD(__serialize, ": array")
{
    const BinaryHeap *heap = HEAP(self);
    if (heap->is_changing)
        return throw_exception(vm, CLASS(RuntimeException), 0, "Cannot serialize heap while it is being modified.");
    return check_sound(vm, heap) && give(result, LIST_OF(vm, value_array(raw_properties_save(vm, self)),
                                                         named_pair(vm, LITERAL("flags"), value_int(heap->flags),
                                                                    LITERAL("heap_elements"), all_elements(vm, heap))));
}

static bool restore_element(Vm *vm, Object *self, const Value *element)
{
    /* A destructor may have begun a change meanwhile, in a fiber. */
    if (!check_changeable(vm, HEAP(self)))
        return false;
    if (HEAP(self)->width == 1)
        return insert_element(vm, self, element);
    if (!value_is_array(element) || element->array->count != 2)
        return false;
    const Value *data = array_find_text(element->array, "data"),
                *priority = array_find_text(element->array, "priority");
    return data && priority && insert_element(vm, self, (Value[]){*data, *priority});
}

static bool restore_state(Vm *vm, Object *self, const Array *state)
{
    const Value *flags = array_find_text(state, "flags"), *elements = array_find_text(state, "heap_elements");
    if (!flags || !value_is_int(flags) || !elements || !value_is_array(elements) ||
        (HEAP(self)->width == 1 ? flags->integer != 0 : !(flags->integer & EXTRACT_BOTH)))
        return false;
    HEAP(self)->flags = flags->integer & EXTRACT_BOTH;
    Array *pinned = array_retain(elements->array);
    bool is_restored = true;
    ARRAY_FOREACH (pinned, entry)
        is_restored = is_restored && restore_element(vm, self, entry.value);
    array_release(vm, pinned);
    return is_restored;
}

SHARED_METHOD(__unserialize, "array $data: void")
{
    const Array *data = args[0].array;
    const Value *members = serialized_part(data, 0, MAY_BE_ARRAY), *state = serialized_part(data, 1, MAY_BE_ARRAY);
    if (!check_changeable(vm, HEAP(self)))
        return false;
    return (data->count == 2 && members && state && raw_properties_load(vm, self, members->array, false) &&
            restore_state(vm, self, state->array)) ||
           throw_exception(vm, CLASS(Exception), 0, "Invalid serialization data for %s object",
                           class_name(self->class));
}
