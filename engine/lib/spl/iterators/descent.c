/* descent.c: RecursiveIteratorIterator, which walks a tree of iterators depth first. Any call of a script's method may
 * rewind it, so the innermost level is looked up afresh after each. */
#include "lib/spl/iterators/descent.h"
#include "lib/spl/structures/structure.h"

enum {
    LEAVES_ONLY,
    SELF_FIRST,
    CHILD_FIRST,
    CATCH_GET_CHILD = 16,
    NO_MAX_DEPTH = -1,
};

/* What a level does when the walk goes on. */
typedef enum Stage {
    STAGE_START,
    STAGE_ADVANCE,
    STAGE_SHOW_PARENT,
    STAGE_DESCEND,
} Stage;

typedef enum Hook {
    HOOK_BEGIN_ITERATION,
    HOOK_END_ITERATION,
    HOOK_HAS_CHILDREN,
    HOOK_GET_CHILDREN,
    HOOK_BEGIN_CHILDREN,
    HOOK_END_CHILDREN,
    HOOK_NEXT_ELEMENT,
} Hook;

static const char *const hook_names[] = {"beginIteration", "endIteration", "callHasChildren", "callGetChildren",
                                         "beginChildren",  "endChildren",  "nextElement"};

static void pop_level(Vm *vm, Descent *descent)
{
    traversal_release(vm, descent->levels[--descent->count]);
}

/* Takes `level`. */
static void push_level(Vm *vm, Descent *descent, Traversal *level)
{
    if (descent->count == descent->capacity) {
        uint32_t capacity = descent->capacity * 2 + 4;
        descent->levels = heap_resize(&vm->heap, descent->levels, descent->capacity * sizeof(Traversal *),
                                      capacity * sizeof(Traversal *));
        descent->capacity = capacity;
    }
    descent->levels[descent->count++] = level;
}

static void free_descent(Vm *vm, Object *object)
{
    Descent *descent = NATIVE(Descent, object);

    while (descent->count)
        pop_level(vm, descent);
    vm_free(vm, descent->levels, descent->capacity * sizeof(Traversal *));
    for (size_t i = 0; i < COUNT_OF(descent->decorations); i++)
        value_release(vm, &descent->decorations[i]);
}

static void trace_descent(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    const Descent *descent = NATIVE(Descent, object);

    for (uint32_t i = 0; i < descent->count; i++)
        traversal_trace(descent->levels[i], tracer);
}

static bool find_inner_method(Vm *vm, Object *object, String *name, Callable *method)
{
    const Descent *descent = descent_of(vm, object);
    return descent && traversal_find_method(vm, descent_innermost(descent), name, method);
}

static bool iterate_descent(Vm *vm, Iterator *iterator, bool by_reference);

static const ObjectHandlers handlers = {
    .free = free_descent,
    .trace = trace_descent,
    .find_method = find_inner_method,
    .iterate = iterate_descent,
};

BUILTIN_CLASS(RecursiveIteratorIterator,
              "class RecursiveIteratorIterator implements OuterIterator {"
              "    public const int LEAVES_ONLY = 0;"
              "    public const int SELF_FIRST = 1;"
              "    public const int CHILD_FIRST = 2;"
              "    public const int CATCH_GET_CHILD = 16;"
              "}",
              .handlers = &handlers, .native_size = NATIVE_SIZE(Descent), .flags = CLASS_NOT_CLONEABLE);

Descent *descent_of(Vm *vm, Object *self)
{
    if (NATIVE(Descent, self)->count)
        return NATIVE(Descent, self);
    throw_error(vm, "The %s instance wasn't initialized properly", class_name(self->class));
    return NULL;
}

Object *descent_root(Vm *vm, Object *given)
{
    return given->class->flags & CLASS_AGGREGATE ? aggregate_iterator(vm, given) : object_retain(given);
}

static uint32_t overridden_hooks(const Class *class)
{
    uint32_t overridden = 0;

    for (size_t i = 0; i < COUNT_OF(hook_names); i++)
        if (!(class_find_method(class, hook_names[i], strlen(hook_names[i]))->flags & FUNCTION_BUILTIN))
            overridden |= 1U << i;
    return overridden;
}

bool descent_construct(Vm *vm, Object *self, Object *root, int64_t mode, int64_t flags)
{
    Descent *descent = NATIVE(Descent, self);

    if (!root)
        return false;
    Traversal *level = class_is_a(root->class, CLASS(RecursiveIterator)) ? traversal_open(vm, root) : NULL;
    object_release(vm, root);
    if (!level)
        return !vm->exception &&
               throw_exception(vm, CLASS(InvalidArgumentException), 0,
                               "An instance of RecursiveIterator or IteratorAggregate creating it is required");
    while (descent->count > 1)
        pop_level(vm, descent);
    Traversal *old_root = descent->count ? descent->levels[--descent->count] : NULL;
    push_level(vm, descent, level);
    descent->mode = mode;
    descent->flags = flags;
    descent->max_depth = NO_MAX_DEPTH;
    descent->overridden = overridden_hooks(self->class);
    descent->is_under_way = false;
    traversal_release(vm, old_root);
    return true;
}

static bool overrides(const Descent *descent, Hook hook)
{
    return descent->overridden & 1U << hook;
}

static bool notify(Vm *vm, Descent *descent, Hook hook)
{
    return !overrides(descent, hook) || call_method_named(vm, NATIVE_OBJECT(descent), hook_names[hook], 0, NULL, NULL);
}

static bool may_go_on(Vm *vm, const Descent *descent)
{
    return exception_is_absorbed(vm, descent->flags & CATCH_GET_CHILD);
}

static void set_stage(Descent *descent, Stage stage)
{
    descent_innermost(descent)->stage = stage;
}

/* The innermost level is a RecursiveIterator, so it has the method. */
static bool innermost_has_children(Vm *vm, const Descent *descent)
{
    Object *object = descent_innermost(descent)->object;

    return method_agrees(vm, object, table_find(object->class->methods, LITERAL("haschildren")), NULL);
}

/* The steps below return whether the walk must go on to reach an element. */

static bool inspect_element(Vm *vm, Descent *descent)
{
    bool has_children = overrides(descent, HOOK_HAS_CHILDREN)
                            ? method_says_yes(vm, NATIVE_OBJECT(descent), hook_names[HOOK_HAS_CHILDREN])
                            : innermost_has_children(vm, descent);

    set_stage(descent, STAGE_ADVANCE);
    if (!may_go_on(vm, descent))
        return false;
    if (has_children && (descent->max_depth == NO_MAX_DEPTH || descent->max_depth >= descent->count)) {
        set_stage(descent, descent->mode == SELF_FIRST ? STAGE_SHOW_PARENT : STAGE_DESCEND);
        return true;
    }
    if (has_children && descent->mode == LEAVES_ONLY)
        return true;
    notify(vm, descent, HOOK_NEXT_ELEMENT);
    may_go_on(vm, descent);
    return false;
}

static bool descend(Vm *vm, Descent *descent)
{
    Value children;

    if (!(overrides(descent, HOOK_GET_CHILDREN)
              ? call_method_named(vm, NATIVE_OBJECT(descent), hook_names[HOOK_GET_CHILDREN], 0, NULL, &children)
              : call_method_named(vm, descent_innermost(descent)->object, "getChildren", 0, NULL, &children))) {
        if (!may_go_on(vm, descent))
            return false;
        set_stage(descent, STAGE_ADVANCE);
        return true;
    }
    Traversal *level = value_is_a(&children, CLASS(RecursiveIterator)) ? traversal_open(vm, children.object) : NULL;
    value_release(vm, &children);
    if (!level)
        return !vm->exception &&
               throw_exception(vm, CLASS(UnexpectedValueException), 0,
                               "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
    set_stage(descent, descent->mode == CHILD_FIRST ? STAGE_SHOW_PARENT : STAGE_ADVANCE);
    push_level(vm, descent, level);
    if (!traversal_rewind(vm, level))
        return false;
    notify(vm, descent, HOOK_BEGIN_CHILDREN);
    return may_go_on(vm, descent);
}

static bool ascend(Vm *vm, Descent *descent)
{
    if (descent->count == 1 || vm->exception)
        return false;
    notify(vm, descent, HOOK_END_CHILDREN);
    if (!may_go_on(vm, descent))
        return false;
    if (descent->count > 1)
        pop_level(vm, descent);
    return true;
}

static bool take_step(Vm *vm, Descent *descent)
{
    Stage stage = descent_innermost(descent)->stage;

    if (stage == STAGE_DESCEND)
        return descend(vm, descent);
    if (stage == STAGE_SHOW_PARENT) {
        notify(vm, descent, HOOK_NEXT_ELEMENT);
        set_stage(descent, descent->mode == SELF_FIRST ? STAGE_DESCEND : STAGE_ADVANCE);
        return false;
    }
    if (stage == STAGE_ADVANCE && !traversal_next(vm, descent_innermost(descent)) && !may_go_on(vm, descent))
        return false;
    return traversal_valid(vm, descent_innermost(descent)) ? inspect_element(vm, descent) : ascend(vm, descent);
}

static bool walk_to_element(Vm *vm, Descent *descent)
{
    while (!vm->exception && take_step(vm, descent))
        ;
    return !vm->exception;
}

METHOD(RecursiveIteratorIterator, __construct, "public",
       "Traversable $iterator, int $mode = RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0")
{
    return descent_construct(vm, self, descent_root(vm, args[0].object), args[1].integer, args[2].integer);
}

METHOD(RecursiveIteratorIterator, rewind, TENTATIVE, ": void")
{
    Descent *descent = descent_of(vm, self);

    if (!descent)
        return false;
    while (descent->count > 1) {
        pop_level(vm, descent);
        notify(vm, descent, HOOK_END_CHILDREN);
    }
    set_stage(descent, STAGE_START);
    if (traversal_rewind(vm, descent_innermost(descent)) && !descent->is_under_way)
        notify(vm, descent, HOOK_BEGIN_ITERATION);
    descent->is_under_way = true;
    return walk_to_element(vm, descent);
}

METHOD(RecursiveIteratorIterator, valid, TENTATIVE, ": bool")
{
    Descent *descent = descent_of(vm, self);

    if (!descent)
        return false;
    for (uint32_t depth = descent->count; depth-- > 0;)
        if (depth < descent->count && traversal_valid(vm, descent->levels[depth]))
            return give(result, value_bool(true));
    if (descent->is_under_way)
        notify(vm, descent, HOOK_END_ITERATION);
    descent->is_under_way = false;
    return give(result, value_bool(false));
}

METHOD(RecursiveIteratorIterator, key, TENTATIVE, ": mixed")
{
    const Descent *descent = descent_of(vm, self);
    return descent && traversal_key(vm, descent_innermost(descent), result);
}

METHOD(RecursiveIteratorIterator, current, TENTATIVE, ": mixed")
{
    const Descent *descent = descent_of(vm, self);
    return descent && traversal_current_once(vm, descent_innermost(descent), result);
}

METHOD(RecursiveIteratorIterator, next, TENTATIVE, ": void")
{
    Descent *descent = descent_of(vm, self);
    return descent && walk_to_element(vm, descent);
}

/* `foreach` calls those five directly, unless a subclass has its own of any. */

static bool rewind_directly(Vm *vm, Iterator *iterator)
{
    return method_RecursiveIteratorIterator_rewind(vm, iterator->subject.object, NULL, NULL);
}

static bool valid_directly(Vm *vm, Iterator *iterator, bool *is_valid)
{
    Value answer = value_null();

    method_RecursiveIteratorIterator_valid(vm, iterator->subject.object, NULL, &answer);
    *is_valid = value_is_true(&answer);
    return !vm->exception;
}

static bool current_directly(Vm *vm, Iterator *iterator, Value *value)
{
    return method_RecursiveIteratorIterator_current(vm, iterator->subject.object, NULL, value);
}

static bool key_directly(Vm *vm, Iterator *iterator, Value *key)
{
    return method_RecursiveIteratorIterator_key(vm, iterator->subject.object, NULL, key);
}

static bool next_directly(Vm *vm, Iterator *iterator)
{
    return method_RecursiveIteratorIterator_next(vm, iterator->subject.object, NULL, NULL);
}

static bool iterate_descent(Vm *vm, Iterator *iterator, bool by_reference)
{
    static const IteratorMethods methods = {rewind_directly, valid_directly, current_directly,
                                            key_directly,    next_directly,  NULL};
    Object *object = iterator->subject.object;

    for (SpecialMethod method = SPECIAL_REWIND; method <= SPECIAL_NEXT; method++)
        if (by_reference || object->class->special[method]->scope != CLASS(RecursiveIteratorIterator))
            return true;
    iterator->methods = &methods;
    return NATIVE(Descent, object)->count || throw_error(vm, "Object is not initialized");
}

METHOD(RecursiveIteratorIterator, getDepth, TENTATIVE, ": int")
{
    const Descent *descent = descent_of(vm, self);
    return descent && give(result, value_int(descent->count - 1));
}

METHOD(RecursiveIteratorIterator, getSubIterator, TENTATIVE, "?int $level = null: ?RecursiveIterator")
{
    const Descent *descent = descent_of(vm, self);

    if (!descent)
        return false;
    uint64_t depth = value_is_null(&args[0]) ? descent->count - 1 : (uint64_t)args[0].integer;
    return depth >= descent->count || give(result, value_object(object_retain(descent->levels[depth]->object)));
}

METHOD(RecursiveIteratorIterator, getInnerIterator, TENTATIVE, ": RecursiveIterator")
{
    const Descent *descent = descent_of(vm, self);
    return descent && give(result, value_object(object_retain(descent_innermost(descent)->object)));
}

/* The notifications are there for subclasses to override. */
static NATIVE_BODY(ignore_notification)
{
    return true;
}

METHOD_ALIAS(RecursiveIteratorIterator, beginIteration, ignore_notification, TENTATIVE, ": void");
METHOD_ALIAS(RecursiveIteratorIterator, endIteration, ignore_notification, TENTATIVE, ": void");

METHOD(RecursiveIteratorIterator, callHasChildren, TENTATIVE, ": bool")
{
    const Descent *descent = descent_of(vm, self);
    return descent && call_method_named(vm, descent_innermost(descent)->object, "hasChildren", 0, NULL, result);
}

METHOD(RecursiveIteratorIterator, callGetChildren, TENTATIVE, ": ?RecursiveIterator")
{
    const Descent *descent = descent_of(vm, self);
    return descent && call_method_named(vm, descent_innermost(descent)->object, "getChildren", 0, NULL, result);
}

METHOD_ALIAS(RecursiveIteratorIterator, beginChildren, ignore_notification, TENTATIVE, ": void");
METHOD_ALIAS(RecursiveIteratorIterator, endChildren, ignore_notification, TENTATIVE, ": void");
METHOD_ALIAS(RecursiveIteratorIterator, nextElement, ignore_notification, TENTATIVE, ": void");

METHOD(RecursiveIteratorIterator, setMaxDepth, TENTATIVE, "int $maxDepth = -1: void")
{
    if (args[0].integer < NO_MAX_DEPTH)
        return throw_argument_value(vm, 1, "must be greater than or equal to -1");
    NATIVE(Descent, self)->max_depth = args[0].integer > INT32_MAX ? INT32_MAX : args[0].integer;
    return true;
}

METHOD(RecursiveIteratorIterator, getMaxDepth, TENTATIVE, ": int|false")
{
    int64_t depth = NATIVE(Descent, self)->max_depth;
    return give(result, depth == NO_MAX_DEPTH ? value_bool(false) : value_int(depth));
}
