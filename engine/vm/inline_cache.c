/* inline_cache.c: filling and clearing the Vm's inline caches. */
#include "vm/inline_cache.h"
#include "cache/trail.h"
#include "value/property_access.h"
#include "vm/frame.h"
#include "vm/method_lookup.h"

#define TOLERATED_LOSS 16 /* a request may push out one entry in so many */

#define MADE_FOR_THE_CALL (FUNCTION_TRAMPOLINE | FUNCTION_IN_CLOSURE)

static bool is_transient(const Vm *vm, size_t index)
{
    return vm->transient_caches[index / 64] >> (index % 64) & 1;
}

static void mark(Vm *vm, size_t index, bool transient)
{
    uint64_t *word = &vm->transient_caches[index / 64];

    *word = (*word & ~(UINT64_C(1) << index % 64)) | (uint64_t)transient << index % 64;
}

static bool outlives_request(const Class *class)
{
    return !class || class->flags & CLASS_SHARED;
}

static size_t count_in_use(const Vm *vm)
{
    return vm->last_inline_cache / sizeof(InlineCache) + 1;
}

/* An entry that the new mask leaves astray is still true, and is merely not found. */
static void grow_if_crowded(Vm *vm)
{
    if (vm->lost_inline_caches < count_in_use(vm) / TOLERATED_LOSS || count_in_use(vm) == MOST_INLINE_CACHES)
        return;
    vm->last_inline_cache = (2 * count_in_use(vm) - 1) * sizeof(InlineCache);
    vm->inline_cache_mask = trail_is_recording(vm) ? 0 : vm->last_inline_cache;
    vm->lost_inline_caches = 0;
}

InlineCache *inline_cache_add(Vm *vm, const Frame *frame, const void *site, const Class *class, bool holds_everywhere)
{
    grow_if_crowded(vm);

    const Function *function = frame->function;
    size_t index = inline_cache_offset(vm->last_inline_cache, site, class, function->scope) / sizeof(InlineCache);
    size_t second = inline_cache_second_index(index);
    InlineCache *entry = &vm->inline_caches[index];

    if (trail_is_recording(vm))
        trail_note(vm, entry, sizeof *entry);
    if (entry->site && !inline_cache_is_for(entry, site, class, function->scope)) {
        InlineCache *other = &vm->inline_caches[second];
        if (trail_is_recording(vm))
            trail_note(vm, other, sizeof *other);
        vm->lost_inline_caches += other->site && !inline_cache_is_for(other, site, class, function->scope);
        *other = *entry;
        mark(vm, second, is_transient(vm, index));
    }
    *entry = (InlineCache){.site = site, .class = class, .scope = function->scope};
    mark(vm, index,
         !holds_everywhere || !function->code->unit->is_shared || !outlives_request(class) ||
             !outlives_request(function->scope));
    return entry;
}

static uint32_t slot_offset(const Property *property)
{
    return (uint32_t)(offsetof(Object, slots) + property->slot * sizeof(Value));
}

static bool name_outlives_request(const String *name)
{
    return name->flags & STRING_IN_CACHE || name == string_of_byte((uint8_t)name->bytes[0]);
}

void inline_cache_add_property(Vm *vm, const Frame *frame, const Class *class, const String *name, MemberUse use,
                               const Property *property)
{
    InlineCache *entry = inline_cache_add(vm, frame, member_site(name, use), class, name_outlives_request(name));

    entry->offset = slot_offset(property);
    entry->type_mask = inline_cache_types(property);
}

const Property *inline_cache_learn_property(Vm *vm, const Frame *frame, const Class *class, const String *name,
                                            MemberUse use)
{
    const Property *property = property_find_plain(class, name, frame->function->scope, use == USE_WRITE);

    if (property && name->header.bits & COUNTED_IMMUTABLE)
        inline_cache_add_property(vm, frame, class, name, use, property);
    return property;
}

void inline_cache_learn_accessor(Vm *vm, const Frame *frame, const Class *class, const String *name)
{
    if (!(name->header.bits & COUNTED_IMMUTABLE))
        return;
    Access access = property_lookup(class, name, frame->function->scope);
    if (access.kind == ACCESS_HOOKED || access.kind == ACCESS_DYNAMIC)
        inline_cache_add(vm, frame, member_site(name, USE_ACCESSOR), class, name_outlives_request(name))->pointer =
            access.property;
}

const Function *inline_cache_learn_method(Vm *vm, const Frame *frame, const Class *class, const String *name)
{
    const Function *method = class_find_method(class, name->bytes, name->length);

    if (!method || method->flags & (MODIFIER_STATIC | MODIFIER_ABSTRACT | FUNCTION_SHADOWS_PRIVATE) ||
        !method_is_visible(method, frame->function->scope))
        return NULL;
    if (name->header.bits & COUNTED_IMMUTABLE)
        inline_cache_add(vm, frame, member_site(name, USE_METHOD), class, name_outlives_request(name))->pointer =
            method;
    return method;
}

/* call_user_func() would call a static method of such a class as the frame's `$this` does. */
static bool may_lend_this(const Frame *frame, const Class *class)
{
    return frame->flags & FRAME_HAS_THIS && class_is_a(frame->this->class, class);
}

/* The class that the first of a pair is of or names, if that is declared. */
ALWAYS_INLINE const Class *class_of_target(Vm *vm, const Value *target)
{
    if (value_is_object(target))
        return target->object->class;
    return value_is_string(target) ? symbol_find_string(vm, SYMBOL_CLASS, target->string) : NULL;
}

void inline_cache_add_pair(Vm *vm, const Frame *frame, const Value *target, const String *name, const Callable *callee)
{
    const Class *class = class_of_target(vm, target);

    if (class && !(class->flags & CLASS_TRAIT) && name->header.bits & COUNTED_IMMUTABLE &&
        (value_is_object(target) ? callee->this == target->object : callee->function->flags & MODIFIER_STATIC) &&
        !(callee->function->flags & MADE_FOR_THE_CALL) && class_find_method(class, name->bytes, name->length))
        inline_cache_add(vm, frame, member_site(name, USE_CALLBACK), class, name_outlives_request(name))->pointer =
            callee->function;
}

/* The entry has no room for the class, so the method must be that class's own. */
void inline_cache_add_whole_callback(Vm *vm, const Frame *frame, const String *text, const Function *method)
{
    const Class *class = method->scope;

    if (!class || class->flags & CLASS_TRAIT ||
        (method->flags & (MODIFIER_STATIC | MADE_FOR_THE_CALL)) != MODIFIER_STATIC ||
        !(text->header.bits & COUNTED_IMMUTABLE))
        return;
    const String *class_text = class->name.text;
    if (text->length == class_text->length + strlen("::") + method->name->length &&
        memcmp(text->bytes, class_text->bytes, class_text->length) == 0)
        inline_cache_add(vm, frame, member_site(text, USE_WHOLE_CALLBACK), NULL, false)->pointer = method;
}

bool inline_cache_find_callback(Vm *vm, const Frame *frame, const Value *value, Callable *callee)
{
    const InlineCache *entry = NULL;
    const Class *class = NULL;
    Object *object = NULL;

    if (value_is_method_pair(value)) {
        const Value *target = &value->array->values[0];
        object = value_is_object(target) ? target->object : NULL;
        class = class_of_target(vm, target);
        entry = inline_cache_find(vm, frame, member_site(target[1].string, USE_CALLBACK), class);
    } else if (value_is_string(value)) {
        entry = inline_cache_find(vm, frame, member_site(value->string, USE_WHOLE_CALLBACK), NULL);
    }
    if (!entry)
        return false;
    const Function *method = entry->pointer;
    *callee = (Callable){method, object, class ? class : method->scope, NULL};
    return method->flags & MODIFIER_STATIC ? !object && !may_lend_this(frame, callee->called_class) : object != NULL;
}

/* Returns the property if the method is `return $this->property;`, and that is a plain slot of the class. */
static const Property *find_returned_property(const Class *class, const Function *method)
{
    if (!function_is_plain(method, 0))
        return NULL;
    const InstructionNote *notes = method->code->bytecode->notes;
    const Instruction *read = method->entry;
    if (notes[0].opcode != OP_PROPERTY || !operand_is_this(read->b) || read->c >= 0 || notes[1].opcode != OP_RETURN ||
        read[1].b != read->a)
        return NULL;
    return property_find_plain(class, ((const Value *)instruction_relative(read, read->c))->string, method->scope,
                               false);
}

void inline_cache_add_bare_call(Vm *vm, const Frame *frame, const Class *class, const String *name,
                                const Function *method)
{
    InlineCache *entry = inline_cache_add(vm, frame, member_site(name, USE_BARE_CALL), class, true);
    const Property *property = find_returned_property(class, method);

    entry->pointer = method;
    if (property) {
        entry->offset = slot_offset(property) | INLINE_CACHE_GETTER;
        entry->type_mask = (uint32_t)method->entry[1].c & MAY_BE_ANY;
    }
}

void inline_cache_add_accepted(Vm *vm, const Frame *frame, const Type *type, const Value *value, const Class *holder)
{
    bool holds_everywhere = outlives_request(holder);

    if (!value_is_object(value) || (type->class_count == 0 && !(type->mask & MAY_BE_CALLABLE)) ||
        type->mask & MAY_BE_STATIC)
        return;
    /* What an alias stands for differs from site to site. */
    for (uint32_t i = 0; i < type->class_count; i++) {
        const Name *name = &type->classes[i].name;
        const Class *named = type->classes[i].relation == RELATION_NAMED ? name_find(vm, name) : NULL;
        holds_everywhere &= !named || named->name.symbol == name->symbol;
    }
    inline_cache_add(vm, frame, type_check_site(frame->pc), value->object->class, holds_everywhere)->pointer = holder;
}

typedef struct Cases {
    bool are_refused;
} Cases;

REQUEST_STATE(Cases, cases_of)

/* Whether the payload stands for this value alone throughout the request. */
static bool is_recallable(const Value *subject)
{
    return value_is_int(subject) || subject->tag == TYPE_STRING ||
           (value_is_object(subject) && subject->object->class->flags & CLASS_ENUM);
}

void inline_cache_add_case(Vm *vm, const Frame *frame, const Instruction *recall, const Value *subject,
                           const Instruction *arm)
{
    if (is_recallable(subject) && !cases_of(vm)->are_refused)
        inline_cache_add(vm, frame, case_site(recall, subject), case_key(subject), false)->pointer = arm;
}

void inline_cache_refuse_cases(Vm *vm)
{
    cases_of(vm)->are_refused = true;
}

void inline_caches_clear(Vm *vm, bool all)
{
    for (size_t word = 0; word < count_in_use(vm) / 64; word++) {
        for (uint64_t bits = vm->transient_caches[word]; bits; bits &= bits - 1)
            vm->inline_caches[word * 64 + (size_t)__builtin_ctzll(bits)].site = NULL;
        vm->transient_caches[word] = 0;
    }
    for (size_t i = 0; all && i < count_in_use(vm); i++)
        if (vm->inline_caches[i].site)
            vm->inline_caches[i].site = NULL;
}
