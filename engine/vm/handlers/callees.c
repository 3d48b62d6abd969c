/* callees.c: finding what a call is for, and starting its frame. */
#include "value/object_store.h"
#include "vm/call.h"
#include "vm/handlers/calls.h"
#include "vm/method_lookup.h"
#include "vm/step.h"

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

/* Declares the `object` that a method is called on and whether it `is_borrowed`, or leaves for the general handler. */
#define FIND_RECEIVER() \
    Value *operand = REGISTER_OF(b); \
    if (shape.b != KIND_S && !HAS_TYPE(b, operand, TYPE_OBJECT)) \
        GENERAL(); \
    Object *object = shape.b == KIND_S ? frame->this : operand->object; \
    const bool is_borrowed = shape.b == KIND_S || (shape.mode == MODE_BORROWS && operand == REGISTER_OF(b))

#define START_METHOD_FRAME(method) \
    do { \
        Frame *started = CALLEE(); \
        started->function = (method); \
        started->this = is_borrowed || shape.b == KIND_T ? object : object_retain(object); \
        started->flags = FRAME_HAS_THIS | (is_borrowed ? 0 : FRAME_OWNS_THIS); \
    } while (0)

/* Completes the frame of a trampoline, whose name is the literal operand c. */
BODY(add_magic_name)
{
    CALLEE()->magic_name = OPERAND(c)->string;
    CALLEE()->flags |= FRAME_HAS_MAGIC_NAME;
    NEXT();
}

/* `$object->method()` for a static method, or for one that is left to __call(). */
BODY(prepare_other_method)
{
    NEEDS_ROOM();
    FIND_RECEIVER();
    const InlineCache *entry = FIND_MEMBER(c, USE_OTHER_METHOD, object->class);
    if (entry && entry->pointer == &trampoline_function) {
        START_METHOD_FRAME(&trampoline_function);
        return add_magic_name(vm, frame, pc, shape);
    }
    if (!entry || (shape.b == KIND_T && (object->header.count == 1 || counted_needs_suspecting(&object->header))))
        GENERAL();
    if (shape.b == KIND_T)
        object->header.count--;
    CALLEE()->function = entry->pointer;
    CALLEE()->called_class = object->class;
    CALLEE()->flags = FRAME_HAS_CLASS;
    NEXT();
}

BODY(prepare_method)
{
    FIND_RECEIVER();
    const InlineCache *entry = FIND_MEMBER(c, USE_METHOD, object->class);
    if (UNLIKELY(!entry))
        return prepare_other_method(vm, frame, pc, shape);
    const Function *method = entry->pointer;
    __builtin_prefetch(method->entry);
    START_METHOD_FRAME(method);
    NEXT();
}
MODE_VARIANTS(PREPARE_METHOD, owning, prepare_method, 0, 0xff, X, LTS, K)
MODE_VARIANTS(PREPARE_METHOD, borrowing, prepare_method, MODE_BORROWS, 0xff, X, L, K)

/* `$object->method()`. A getter needs no frame. */
BODY(call_bare_method)
{
    FIND_RECEIVER();
    const InlineCache *entry = FIND_MEMBER(c, USE_BARE_CALL, object->class);
    if (UNLIKELY(!entry))
        return prepare_other_method(vm, frame, pc, shape);
    if (!(entry->offset & INLINE_CACHE_GETTER)) {
        START_METHOD_FRAME(entry->pointer);
        return call(vm, frame, pc + 1, (Shape){.opcode = OP_CALL, .general = general_CALL});
    }
    const Value *slot = (Value *)((char *)object + entry->offset - INLINE_CACHE_GETTER);
    if (UNLIKELY(!mask_accepts(entry->type_mask, slot)) ||
        (shape.b == KIND_T && (object->header.count == 1 || counted_needs_suspecting(&object->header)))) {
        NEEDS_ROOM();
        return prepare_method(vm, frame, pc, shape);
    }
    if (shape.b == KIND_T)
        object->header.count--;
    value_store(REGISTER_OF(a), value_retain(slot));
    DISPATCH(frame, pc + 2);
}
MODE_VARIANTS(PREPARE_METHOD, owning_call, call_bare_method, FUSED_CALL << FUSION_SHIFT, 0xffff, X, LTS, K)
MODE_VARIANTS(PREPARE_METHOD, borrowing_call, call_bare_method, FUSED_CALL << FUSION_SHIFT | MODE_BORROWS, 0xffff, X, L,
              K)

BODY(prepare_method_by_name)
{
    Value *name = OPERAND(c);

    FIND_RECEIVER();
    if (!HAS_TYPE(c, name, TYPE_STRING))
        GENERAL();
    const InlineCache *entry = inline_cache_find(vm, frame, member_site(name->string, USE_METHOD), object->class);
    if (!entry)
        NEEDS_ROOM();
    const Function *method = entry ? entry->pointer : inline_cache_learn_method(vm, frame, object->class, name->string);
    if (!method)
        GENERAL();
    RELEASE_STRING(c, name);
    START_METHOD_FRAME(method);
    NEXT();
}
VARIANTS(PREPARE_METHOD, prepare_method_by_name, X, LTS, LT)

/* `self::` and `parent::` pass on what `static` means. */
ALWAYS_INLINE const Class *called_class_of(const Vm *vm, const Frame *frame, const Instruction *pc, Shape shape,
                                           const Class *class)
{
    return (shape.b == KIND_I ? find_class(vm, frame, pc, KIND_I, RELATION_STATIC) : NULL) ?: class;
}

BODY(prepare_static)
{
    const Class *class = CLASS_OPERAND(b);
    const InlineCache *entry = FIND_MEMBER(c, USE_STATIC_CALL, class);
    Frame *callee = CALLEE();

    if (UNLIKELY(!entry))
        GENERAL();
    const Function *method = entry->pointer;
    if (method->flags & MODIFIER_STATIC) {
        callee->function = method;
        callee->called_class = called_class_of(vm, frame, pc, shape, class);
        callee->flags = FRAME_HAS_CLASS;
        NEXT();
    }
    bool lends_this = frame->flags & FRAME_HAS_THIS && class_is_a(frame->this->class, class);
    if (UNLIKELY(method == &trampoline_function)) {
        const Class *called = called_class_of(vm, frame, pc, shape, class);
        if (lends_this || called->special[SPECIAL_CALL_STATIC] != class->special[SPECIAL_CALL_STATIC])
            GENERAL();
        callee->function = method;
        callee->called_class = called;
        callee->flags = FRAME_HAS_CLASS;
        return add_magic_name(vm, frame, pc, shape);
    }
    if (!lends_this)
        GENERAL();
    callee->function = method;
    callee->this = frame->this;
    callee->flags = FRAME_HAS_THIS;
    NEXT();
}
VARIANTS(PREPARE_STATIC, prepare_static, X, MIT, K)

static NOINLINE bool start_known_callback(Vm *vm, const Frame *frame, const Value *callback, Frame *callee)
{
    Callable method;

    if (!inline_cache_find_callback(vm, frame, value_target(callback), &method))
        return false;
    frame_set_plain_callee(callee, &method, FRAME_DYNAMIC_CALL);
    return true;
}

/* Does a PREPARE_VALUE of a pair or of 'Class::method'. */
static DISPATCHES const Instruction *prepare_callback(Vm *vm, Frame *frame, const Instruction *pc)
{
    const Value operand = value_load(REGISTER_OF(b));

    frame->pc = pc;
    if (!start_known_callback(vm, frame, REGISTER_OF(b), CALLEE()))
        return general_PREPARE_VALUE(vm, frame, pc);
    /* The frame holds the object, so no destructor runs. */
    if (is_temporary(frame, pc->b) && operand.is_counted && --operand.counted->count == 0)
        counted_destroy(vm, operand.counted);
    NEXT();
}

BODY(prepare_invoke)
{
    Value *operand = OPERAND(b);

    if (!HAS_TYPE(b, operand, TYPE_OBJECT))
        GENERAL();
    const Function *invoke = operand->object->class->special[SPECIAL_INVOKE];
    if (!invoke || invoke->flags & MODIFIER_STATIC)
        GENERAL();
    Object *object = TAKE(b, operand).object;
    CALLEE()->function = invoke;
    CALLEE()->this = object;
    CALLEE()->flags = FRAME_HAS_THIS | FRAME_OWNS_THIS | FRAME_DYNAMIC_CALL;
    NEXT();
}

BODY(prepare_named)
{
    Value *name = OPERAND(b);

    NEEDS_ROOM();
    if (HAS_TYPE(b, name, TYPE_ARRAY))
        return prepare_callback(vm, frame, pc);
    if (!value_is_string(name))
        return prepare_invoke(vm, frame, pc, shape);
    frame->pc = pc;
    const Function *function = symbol_find_string(vm, SYMBOL_FUNCTION, name->string);
    if (!function)
        return prepare_callback(vm, frame, pc);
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
    Object *object = shape.again ? object_try_allocate(vm, class) : NULL;
    if (!object) {
        NEEDS_ROOM();
        frame->pc = pc;
        object = object_allocate(vm, class, class_defaults(vm, class));
    }
    value_store(REGISTER_OF(a), value_object(object));
    if (!constructor)
        DISPATCH(frame, instruction_relative(pc, pc->c));

    Frame *callee = (Frame *)(REGISTER_OF(a) + 1);
    callee->function = constructor;
    callee->this = object;
    callee->flags = FRAME_HAS_THIS | FRAME_CONSTRUCTS;
    NEXT();
}
VARIANTS(NEW, instantiate, X, MIT, X)
