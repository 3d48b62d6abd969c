/* calls.c: a caller's side of a call. */
#include "vm/handlers/calls.h"
#include "vm/build_array.h"

/* Most functions of an application run too seldom to stay in the processor's cache. Asking for the lines that a call
 * needs all at once makes their misses overlap. In the opcode cache, literals and code follow their Function. */
ALWAYS_INLINE void prefetch_function(const Function *function)
{
    for (int line = 1; line < 4; line++)
        __builtin_prefetch((const char *)function + line * CACHE_LINE_SIZE);
    __builtin_prefetch(function->entry);
}

ALWAYS_INLINE void prefetch_around_entry(const Function *function)
{
    __builtin_prefetch((const char *)function->entry - CACHE_LINE_SIZE);
    __builtin_prefetch((const char *)function->entry + CACHE_LINE_SIZE);
    __builtin_prefetch((const char *)function->entry + 2 * CACHE_LINE_SIZE);
}

BODY(prepare_function)
{
    const Name *name = instruction_relative(pc, pc->b);
    const Function *function = vm->symbols[name->symbol] ?: vm->symbols[name->fallback];

    if (UNLIKELY(!function))
        GENERAL();
    prefetch_function(function);
    CALLEE()->function = function;
    CALLEE()->flags = 0;
    NEXT();
}
VARIANTS(PREPARE_FUNCTION, prepare_function, X, X, X)

BODY(prepare_method)
{
    Value *operand = REGISTER_OF(b);

    if (shape.b != KIND_S && !HAS_TYPE(b, operand, TYPE_OBJECT))
        GENERAL();
    Object *object = shape.b == KIND_S ? frame->this : operand->object;
    const InlineCache *entry = FIND_MEMBER(c, USE_METHOD, object->class);
    if (UNLIKELY(!entry))
        GENERAL();

    Frame *callee = CALLEE();
    callee->function = entry->pointer;
    __builtin_prefetch(callee->function->entry);
    callee->this = shape.b == KIND_L ? object_retain(object) : object;
    callee->flags = FRAME_HAS_THIS | (shape.b == KIND_S ? 0 : FRAME_OWNS_THIS);
    NEXT();
}
VARIANTS(PREPARE_METHOD, prepare_method, X, LTS, K)

BODY(prepare_static)
{
    const Class *class = CLASS_OPERAND(b);
    const InlineCache *entry = FIND_MEMBER(c, USE_STATIC_CALL, class);
    Frame *callee = CALLEE();

    if (UNLIKELY(!entry))
        GENERAL();
    const Function *method = callee->function = entry->pointer;
    if (method->flags & MODIFIER_STATIC) {
        const Class *forwarded = shape.b == KIND_I ? find_class(vm, frame, pc, KIND_I, RELATION_STATIC) : NULL;
        callee->called_class = forwarded ?: class;
        callee->flags = FRAME_HAS_CLASS;
        NEXT();
    }
    if (!(frame->flags & FRAME_HAS_THIS) || !class_is_a(frame->this->class, class))
        GENERAL();
    callee->this = frame->this;
    callee->flags = FRAME_HAS_THIS;
    NEXT();
}
VARIANTS(PREPARE_STATIC, prepare_static, X, MI, K)

/* `[$object, 'method']`, which the general handler notes under the address of the method's name. */
BODY(prepare_pair)
{
    const Array *pair = value_target(OPERAND(b))->array;

    if (!array_is_vector(pair) || pair->count != 2 || !value_is_object(&pair->values[0]) ||
        !value_is_string(&pair->values[1]))
        GENERAL();
    const InlineCache *entry =
        inline_cache_find(vm, frame, member_site(pair->values[1].string, USE_CALLBACK), pair->values[0].object->class);
    if (!entry)
        GENERAL();
    Value operand = value_load(OPERAND(b));
    if (shape.b == KIND_T && operand.counted->count == 1)
        GENERAL();
    if (shape.b == KIND_T)
        operand.counted->count--;
    CALLEE()->function = entry->pointer;
    CALLEE()->this = object_retain(pair->values[0].object);
    CALLEE()->flags = FRAME_HAS_THIS | FRAME_OWNS_THIS | FRAME_DYNAMIC_CALL;
    NEXT();
}

BODY(prepare_named)
{
    Value *name = OPERAND(b);

    NEEDS_ROOM();
    if (HAS_TYPE(b, name, TYPE_ARRAY))
        return prepare_pair(vm, frame, pc, shape);
    frame->pc = pc;
    const Function *function = value_is_string(name) ? symbol_find_string(vm, SYMBOL_FUNCTION, name->string) : NULL;
    if (!function)
        GENERAL();
    RELEASE_STRING(b, name);
    CALLEE()->function = function;
    CALLEE()->flags = FRAME_DYNAMIC_CALL;
    NEXT();
}

BODY(prepare_closure)
{
    Value *operand = OPERAND(b);

    if (!HAS_TYPE(b, operand, TYPE_OBJECT) || !is_closure(operand->object))
        return prepare_named(vm, frame, pc, shape);
    const Closure *closure = NATIVE(Closure, TAKE(b, operand).object);
    Frame *callee = CALLEE();
    callee->function = &closure->function;
    callee->flags = FRAME_OWNS_CLOSURE | FRAME_DYNAMIC_CALL |
                    (closure->this           ? FRAME_HAS_THIS
                     : closure->called_class ? FRAME_HAS_CLASS
                                             : 0);
    if (closure->this)
        callee->this = closure->this;
    else
        callee->called_class = closure->called_class;
    NEXT();
}
VARIANTS(PREPARE_VALUE, prepare_closure, X, LT, X)

BODY(instantiate)
{
    const Class *class = CLASS_OPERAND(b);
    const InlineCache *entry = inline_cache_find(vm, frame, member_site(NULL, USE_CONSTRUCTOR), class);

    if (UNLIKELY(!entry || (!entry->pointer && pc->c == ABSENT_OPERAND)))
        GENERAL();
    const Function *constructor = entry->pointer;
    frame->pc = pc;
    Object *object = object_allocate(vm, class, class->defaults);
    value_store(REGISTER_OF(a), value_object(object));
    if (!constructor)
        DISPATCH(frame, instruction_relative(pc, pc->c));

    Frame *callee = (Frame *)(REGISTER_OF(a) + 1);
    callee->function = constructor;
    callee->this = object;
    callee->flags = FRAME_HAS_THIS | FRAME_CONSTRUCTS;
    NEXT();
}
VARIANTS(NEW, instantiate, X, MI, X)

BODY(send_local)
{
    const Function *function = ((Frame *)REGISTER_OF(c))->function;
    Value *value = REGISTER_OF(b);

    if (UNLIKELY(function->reference_mask)) {
        NEEDS_ROOM();
        frame->pc = pc;
        if (function->reference_mask >> (pc->a - pc->c - FRAME_HEADER_SIZE) / REGISTER_SIZE & 1) {
            value_make_reference(vm, value);
            RESULT(value_retain(value));
        }
    }
    if (!IS_READABLE(b, value))
        GENERAL();
    value_store(REGISTER_OF(a), value_retain(value));
    if (shape.fusion != FUSED_TWICE || !shape.again)
        NEXT();
    value = frame_register(frame, pc[1].b);
    if (!IS_READABLE(b, value))
        NEXT();
    value_store(REGISTER_OF(a) + 1, value_retain(value));
    DISPATCH(frame, pc + 2);
}
VARIANTS(SEND_LOCAL, send_local, T, L, X)
FUSED_VARIANTS(SEND_LOCAL, two, send_local, FUSED_TWICE, T, L, X)

BODY(jump_if_by_reference)
{
    uint32_t mask = ((Frame *)REGISTER_OF(b))->function->reference_mask;

    if (UNLIKELY(mask) &&
        (!value_is_int(OPERAND(c)) || OPERAND(c)->integer > ARGUMENT_SOURCE_BITS || mask >> OPERAND(c)->integer & 1))
        GENERAL();
    NEXT();
}
VARIANTS(JUMP_IF_BY_REFERENCE, jump_if_by_reference, X, X, K)

/* frame_link() for any count of arguments, of which none is named. */
ALWAYS_INLINE void frame_link_with_any_count(Vm *vm, Frame *caller, Frame *frame, uint32_t count)
{
    const Function *function = frame->function;
    uint32_t declared = function->parameter_count;
    Value rest = value_array(array_empty());

    if (count > declared) {
        frame->extra = build_list(vm, frame->registers + declared, count - declared);
        frame->flags |= FRAME_HAS_EXTRA;
        rest = (Value){.array = frame->extra, .word = TYPE_ARRAY | VALUE_COUNTED};
    }
    frame_link(vm, caller, frame, count < declared ? count : declared);
    frame->argument_count = count;
    if (function->flags & FUNCTION_VARIADIC)
        value_store(&frame->registers[declared], value_retain(&rest));
}

/* For a variadic function, or more arguments than a function declares. */
static DISPATCHES const Instruction *call_with_extra(Vm *vm, Frame *frame, const Instruction *pc, Handler *general)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;

    if (function->flags & UNUSUAL_FUNCTION || (uint32_t)pc->c < function->required_count)
        return general(vm, frame, pc);
    frame->pc = pc;
    prefetch_around_entry(function);
    frame_link_with_any_count(vm, frame, callee, (uint32_t)pc->c);
    DISPATCH(callee, function->entry);
}

BODY(call)
{
    Frame *callee = CALLEE();
    uint32_t count = (uint32_t)pc->c;

    if (shape.opcode == OP_CALL_FUNCTION) {
        callee->function = vm->symbols[((const Name *)instruction_relative(pc, pc->b))->symbol];
        callee->flags = 0;
        if (UNLIKELY(!callee->function))
            GENERAL();
    } else if (UNLIKELY(callee->function->reference_mask & (uint32_t)pc->b)) {
        GENERAL();
    }
    const Function *function = callee->function;
    if (UNLIKELY(!fits(vm, callee, function) || vm_is_interrupted(vm)))
        GENERAL();
    if (UNLIKELY(!function_is_plain(function, count)))
        return function->flags & FUNCTION_BUILTIN ? call_builtin(vm, frame, pc, shape.general)
                                                  : call_with_extra(vm, frame, pc, shape.general);
    prefetch_around_entry(function);
    frame->pc = pc;
    frame_link(vm, frame, callee, count);
    DISPATCH(callee, function->entry);
}
MODE_VARIANTS(CALL, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)
MODE_VARIANTS(CALL_FUNCTION, in_place, call, 0, CALL_FROM_GENERATOR, X, X, X)

/* call_user_func_array() and `...` with a list, for PHP code that takes it by value. */
BODY(call_with_list)
{
    Frame *callee = CALLEE();
    const Function *function = callee->function;
    Value *operand = OPERAND(b);

    NEEDS_ROOM();
    if (!HAS_TYPE(b, operand, TYPE_ARRAY) || !array_is_vector(operand->array) || function->reference_mask ||
        function->flags & (UNUSUAL_FUNCTION | FUNCTION_BUILTIN) || vm_is_interrupted(vm))
        GENERAL();
    const Value list = value_load(operand);
    uint32_t count = list.array->count;
    if (count < function->required_count ||
        (char *)callee + function->frame_size + count * sizeof(Value) > vm->stack.end)
        GENERAL();

    frame->pc = pc;
    for (uint32_t i = 0; i < count; i++)
        value_store(&callee->registers[i], value_copy(&list.array->values[i]));
    /* The arguments hold all that it does, so no destructor runs. */
    if (shape.b == KIND_T && list.is_counted && --list.counted->count == 0)
        counted_destroy(vm, list.counted);
    frame_link_with_any_count(vm, frame, callee, count);
    DISPATCH(callee, function->entry);
}
MODE_VARIANTS(CALL_WITH, in_place, call_with_list, 0, CALL_FROM_GENERATOR, X, LT, X)
