/* linked_list.c: SplDoublyLinkedList, SplQueue and SplStack. */
#include "lib/spl/structures/structure.h"

enum {
    MODE_DELETE = 1,
    MODE_LIFO = 2,
    MODE_FROZEN = 4, /* a queue's or a stack's direction */
};

/* A node lies in the bytes of a String, so that a traversal can own it as an ordinary value after it left the list.
 * It then has no neighbours, and its value is undefined. */
typedef struct Node {
    struct Node *previous, *next;
    Value value;
} Node;

typedef struct List {
    Node *first, *last;
    int64_t count;
    Value current; /* the node that the object's own methods are at, or null */
    int64_t index;
    uint32_t mode;
} List;

#define LIST(object) NATIVE(List, object)

static String *block_of(Node *node)
{
    return CONTAINER_OF(node, String, bytes);
}

static Node *node_of(const Value *holder)
{
    return value_is_string(holder) ? (Node *)holder->string->bytes : NULL;
}

/* Leaves the holder's spare bytes alone. */
static void hold_node(Vm *vm, Value *holder, Node *node)
{
    Value old = value_load(holder), new = node ? value_string(string_retain(block_of(node))) : value_null();
    holder->integer = new.integer;
    holder->tag = new.tag;
    value_release(vm, &old);
}

/* With no `successor`, it goes last. */
static void insert_before(Vm *vm, List *list, Node *successor, const Value *value)
{
    Node *node = (Node *)string_allocate(vm, sizeof(Node))->bytes;
    *node = (Node){successor ? successor->previous : list->last, successor, value_copy(value)};
    *(node->previous ? &node->previous->next : &list->first) = node;
    *(successor ? &successor->previous : &list->last) = node;
    list->count++;
}

/* Returns the node's value, owned. */
static Value remove_node(Vm *vm, List *list, Node *node)
{
    Value value = node->value;
    *(node->previous ? &node->previous->next : &list->first) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
    list->count--;
    *node = (Node){0};
    string_release(vm, block_of(node));
    return value;
}

static void discard_node(Vm *vm, List *list, Node *node)
{
    Value value = remove_node(vm, list, node);
    value_release(vm, &value);
}

/* Counts in the list's direction, and walks from the nearer end. */
static Node *node_at(const List *list, int64_t index)
{
    if (list->mode & MODE_LIFO)
        index = list->count - 1 - index;
    bool is_forward = index < list->count / 2;
    Node *node = is_forward ? list->first : list->last;
    for (int64_t left = is_forward ? index : list->count - 1 - index; left; left--)
        node = is_forward ? node->next : node->previous;
    return node;
}

static Value list_to_array(Vm *vm, const List *list)
{
    Array *array = array_new(vm, list->count);
    for (const Node *node = list->first; node; node = node->next)
        array_push(vm, array, value_retain(&node->value));
    return value_array(array);
}

/* Traversal. These return the index, or its change. */

static int64_t start_traversal(Vm *vm, const List *list, Value *holder)
{
    hold_node(vm, holder, list->mode & MODE_LIFO ? list->last : list->first);
    return list->mode & MODE_LIFO ? list->count - 1 : 0;
}

ALWAYS_INLINE int step_traversal(Vm *vm, List *list, Value *holder, uint32_t mode)
{
    const Node *node = node_of(holder);
    if (!node)
        return 0;
    hold_node(vm, holder, mode & MODE_LIFO ? node->previous : node->next);
    if ((mode & MODE_DELETE) && list->count)
        discard_node(vm, list, mode & MODE_LIFO ? list->last : list->first);
    return mode & MODE_LIFO ? -1 : !(mode & MODE_DELETE);
}

static Value held_value(const Value *holder)
{
    const Node *node = node_of(holder);
    return node && !value_is_undefined(&node->value) ? value_retain(&node->value) : value_null();
}

static bool traverse_rewind(Vm *vm, Iterator *iterator)
{
    iterator->position = start_traversal(vm, LIST(iterator->subject.object), &iterator->state);
    return true;
}

static bool traverse_valid(UNUSED Vm *vm, Iterator *iterator, bool *is_valid)
{
    *is_valid = node_of(&iterator->state) != NULL;
    return true;
}

static bool traverse_current(UNUSED Vm *vm, Iterator *iterator, Value *value)
{
    return give(value, held_value(&iterator->state));
}

static bool traverse_key(UNUSED Vm *vm, Iterator *iterator, Value *key)
{
    return give(key, value_int((int32_t)iterator->position));
}

/* A traversal keeps the direction that it began with. */
static bool traverse_towards(Vm *vm, Iterator *iterator, uint32_t direction)
{
    List *list = LIST(iterator->subject.object);
    iterator->position += step_traversal(vm, list, &iterator->state, (list->mode & MODE_DELETE) | direction);
    return !vm->exception;
}

static bool traverse_forward(Vm *vm, Iterator *iterator)
{
    return traverse_towards(vm, iterator, 0);
}

static bool traverse_backward(Vm *vm, Iterator *iterator)
{
    return traverse_towards(vm, iterator, MODE_LIFO);
}

ALWAYS_INLINE bool step_towards(Vm *vm, Iterator *iterator, uint32_t direction, Value *key, Value *value)
{
    return traverse_towards(vm, iterator, direction) && node_of(&iterator->state) &&
           (!value || traverse_current(vm, iterator, value)) && (!key || traverse_key(vm, iterator, key));
}

static bool step_forward(Vm *vm, Iterator *iterator, Value *key, Value *value)
{
    return step_towards(vm, iterator, 0, key, value);
}

static bool step_backward(Vm *vm, Iterator *iterator, Value *key, Value *value)
{
    return step_towards(vm, iterator, MODE_LIFO, key, value);
}

/* Handlers */

static bool iterate_list(UNUSED Vm *vm, Iterator *iterator, bool by_reference)
{
    static const IteratorMethods forward = {traverse_rewind, traverse_valid,   traverse_current,
                                            traverse_key,    traverse_forward, step_forward};
    static const IteratorMethods backward = {traverse_rewind, traverse_valid,    traverse_current,
                                             traverse_key,    traverse_backward, step_backward};
    if (!by_reference && !overrides_iteration(iterator->subject.object))
        iterator->methods = LIST(iterator->subject.object)->mode & MODE_LIFO ? &backward : &forward;
    return true;
}

static void create_list(UNUSED Vm *vm, Object *object)
{
    if (class_is_a(object->class, CLASS(SplStack)))
        LIST(object)->mode = MODE_FROZEN | MODE_LIFO;
    else if (class_is_a(object->class, CLASS(SplQueue)))
        LIST(object)->mode = MODE_FROZEN;
}

static void clear_list(Vm *vm, Object *object)
{
    List *list = LIST(object);
    hold_node(vm, &list->current, NULL);
    while (list->last)
        discard_node(vm, list, list->last);
}

static void trace_list(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    for (const Node *node = LIST(object)->first; node; node = node->next)
        tracer_visit(tracer, &node->value);
}

static bool clone_list(Vm *vm, Object *copy, Object *original)
{
    for (const Node *node = LIST(original)->first; node; node = node->next)
        insert_before(vm, LIST(copy), NULL, &node->value);
    LIST(copy)->mode = LIST(original)->mode;
    hold_node(vm, &LIST(copy)->current, LIST(copy)->first);
    return true;
}

static const ObjectHandlers handlers = {
    .create = create_list, .free = clear_list, .trace = trace_list, .clone = clone_list, .iterate = iterate_list};

BUILTIN_CLASS(SplDoublyLinkedList,
              "class SplDoublyLinkedList implements Iterator, Countable, ArrayAccess, Serializable { "
              "const int IT_MODE_LIFO = 2; const int IT_MODE_FIFO = 0; "
              "const int IT_MODE_DELETE = 1; const int IT_MODE_KEEP = 0; }",
              .handlers = &handlers, .native_size = NATIVE_SIZE(List));
BUILTIN_CLASS(SplQueue, "class SplQueue extends SplDoublyLinkedList {}");
BUILTIN_CLASS(SplStack, "class SplStack extends SplDoublyLinkedList {}");

/* Methods */

static bool throw_out_of_range(Vm *vm)
{
    return throw_argument(vm, CLASS(OutOfRangeException), 1, "is out of range");
}

/* Returns the node that the first argument names, or NULL on failure. */
static Node *argument_node(Vm *vm, const List *list, const char *type)
{
    int64_t index;
    if (!argument_as_int(vm, 1, type, &index))
        return NULL;
    return (index >= 0 && index < list->count) || throw_out_of_range(vm) ? node_at(list, index) : NULL;
}

static bool check_not_empty(Vm *vm, const List *list, const char *action)
{
    return list->count || throw_exception(vm, CLASS(RuntimeException), 0, "Can't %s an empty datastructure", action);
}

METHOD(SplDoublyLinkedList, add, TENTATIVE, "int $index, mixed $value: void")
{
    List *list = LIST(self);
    int64_t index = args[0].integer;
    if (index < 0 || index > list->count)
        return throw_out_of_range(vm);
    insert_before(vm, list, index < list->count ? node_at(list, index) : NULL, &args[1]);
    return true;
}

METHOD(SplDoublyLinkedList, pop, TENTATIVE, ": mixed")
{
    return check_not_empty(vm, LIST(self), "pop from") && give(result, remove_node(vm, LIST(self), LIST(self)->last));
}

METHOD(SplDoublyLinkedList, shift, TENTATIVE, ": mixed")
{
    return check_not_empty(vm, LIST(self), "shift from") &&
           give(result, remove_node(vm, LIST(self), LIST(self)->first));
}

METHOD(SplDoublyLinkedList, push, TENTATIVE, "mixed $value: void")
{
    insert_before(vm, LIST(self), NULL, args);
    return true;
}

METHOD(SplDoublyLinkedList, unshift, TENTATIVE, "mixed $value: void")
{
    insert_before(vm, LIST(self), LIST(self)->first, args);
    return true;
}

METHOD(SplDoublyLinkedList, top, TENTATIVE, ": mixed")
{
    return check_not_empty(vm, LIST(self), "peek at") && give(result, value_retain(&LIST(self)->last->value));
}

METHOD(SplDoublyLinkedList, bottom, TENTATIVE, ": mixed")
{
    return check_not_empty(vm, LIST(self), "peek at") && give(result, value_retain(&LIST(self)->first->value));
}

METHOD(SplDoublyLinkedList, __debugInfo, TENTATIVE, ": array")
{
    Array *info = debug_info_new(vm, self);
    debug_info_add(vm, &info, "SplDoublyLinkedList", "flags", value_int(LIST(self)->mode));
    debug_info_add(vm, &info, "SplDoublyLinkedList", "dllist", list_to_array(vm, LIST(self)));
    return give(result, value_array(info));
}

METHOD(SplDoublyLinkedList, count, TENTATIVE, ": int")
{
    return give(result, value_int(LIST(self)->count));
}

METHOD(SplDoublyLinkedList, isEmpty, TENTATIVE, ": bool")
{
    int64_t count = LIST(self)->count;
    Value list = value_object(self);
    return (!overriding_method(self, SPECIAL_COUNT) || value_count(vm, &list, &count)) &&
           give(result, value_bool(count == 0));
}

METHOD(SplDoublyLinkedList, setIteratorMode, TENTATIVE, "int $mode: int")
{
    List *list = LIST(self);
    if ((list->mode & MODE_FROZEN) && ((list->mode ^ args[0].integer) & MODE_LIFO))
        return throw_exception(vm, CLASS(RuntimeException), 0,
                               "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
    list->mode = (list->mode & MODE_FROZEN) | (args[0].integer & (MODE_LIFO | MODE_DELETE));
    return give(result, value_int(list->mode));
}

METHOD(SplDoublyLinkedList, getIteratorMode, TENTATIVE, ": int")
{
    return give(result, value_int(LIST(self)->mode));
}

METHOD(SplDoublyLinkedList, offsetExists, TENTATIVE, "$index: bool")
{
    int64_t index;
    return argument_as_int(vm, 1, "int", &index) && give(result, value_bool(index >= 0 && index < LIST(self)->count));
}

METHOD(SplDoublyLinkedList, offsetGet, TENTATIVE, "$index: mixed")
{
    const Node *node = argument_node(vm, LIST(self), "int");
    return node && give(result, value_retain(&node->value));
}

METHOD(SplDoublyLinkedList, offsetSet, TENTATIVE, "$index, mixed $value: void")
{
    if (value_is_null(args)) {
        insert_before(vm, LIST(self), NULL, &args[1]);
        return true;
    }
    Node *node = argument_node(vm, LIST(self), "?int");
    if (node)
        value_replace(vm, &node->value, value_retain(&args[1]));
    return node != NULL;
}

METHOD(SplDoublyLinkedList, offsetUnset, TENTATIVE, "$index: void")
{
    List *list = LIST(self);
    Node *node = argument_node(vm, list, "int");
    if (!node)
        return false;
    if (node == node_of(&list->current))
        hold_node(vm, &list->current, NULL);
    discard_node(vm, list, node);
    return true;
}

METHOD(SplDoublyLinkedList, rewind, TENTATIVE, ": void")
{
    LIST(self)->index = start_traversal(vm, LIST(self), &LIST(self)->current);
    return true;
}

METHOD(SplDoublyLinkedList, current, TENTATIVE, ": mixed")
{
    return give(result, held_value(&LIST(self)->current));
}

METHOD(SplDoublyLinkedList, key, TENTATIVE, ": int")
{
    return give(result, value_int(LIST(self)->index));
}

METHOD(SplDoublyLinkedList, prev, TENTATIVE, ": void")
{
    List *list = LIST(self);
    list->index += step_traversal(vm, list, &list->current, list->mode ^ MODE_LIFO);
    return true;
}

METHOD(SplDoublyLinkedList, next, TENTATIVE, ": void")
{
    List *list = LIST(self);
    list->index += step_traversal(vm, list, &list->current, list->mode);
    return true;
}

METHOD(SplDoublyLinkedList, valid, TENTATIVE, ": bool")
{
    return give(result, value_bool(node_of(&LIST(self)->current) != NULL));
}

static bool read_list(SerialReader *reader, Object *self)
{
    Value value;
    clear_list(reader->vm, self);
    if (!serial_read(reader, MAY_BE_INT, &value))
        return false;
    LIST(self)->mode = value.integer;
    while (serial_skip(reader, ":")) {
        if (!serial_read(reader, MAY_BE_ANY, &value))
            return false;
        insert_before(reader->vm, LIST(self), NULL, &value);
        value_release(reader->vm, &value);
    }
    return reader->offset == reader->text->length;
}

METHOD(SplDoublyLinkedList, unserialize, TENTATIVE, "string $data: void")
{
    return serial_read_all(vm, self, args[0].string, read_list);
}

METHOD(SplDoublyLinkedList, serialize, TENTATIVE, ": string")
{
    SerialWriter writer = serial_writer_open(vm);
    serial_write(&writer, "", value_int(LIST(self)->mode));
    Value current = value_null(), next = value_null();
    for (hold_node(vm, &current, LIST(self)->first); node_of(&current); hold_node(vm, &current, node_of(&next))) {
        hold_node(vm, &next, node_of(&current)->next);
        if (!value_is_undefined(&node_of(&current)->value))
            serial_write(&writer, ":", held_value(&current));
    }
    return serial_writer_finish(&writer, result);
}

METHOD(SplDoublyLinkedList, __serialize, TENTATIVE, ": array")
{
    return give(result, LIST_OF(vm, value_int(LIST(self)->mode), list_to_array(vm, LIST(self)),
                                value_array(raw_properties_save(vm, self))));
}

METHOD(SplDoublyLinkedList, __unserialize, TENTATIVE, "array $data: void")
{
    const Value *mode = serialized_part(args[0].array, 0, MAY_BE_INT);
    const Value *elements = serialized_part(args[0].array, 1, MAY_BE_ARRAY);
    const Value *members = serialized_part(args[0].array, 2, MAY_BE_ARRAY);
    if (!mode || !elements || !members)
        return throw_ill_typed_data(vm);
    LIST(self)->mode = mode->integer;
    ARRAY_FOREACH (elements->array, entry)
        insert_before(vm, LIST(self), NULL, entry.value);
    return raw_properties_load(vm, self, members->array, false);
}

METHOD_ALIAS(SplQueue, enqueue, method_SplDoublyLinkedList_push, TENTATIVE, "mixed $value: void");
METHOD_ALIAS(SplQueue, dequeue, method_SplDoublyLinkedList_shift, TENTATIVE, ": mixed");
