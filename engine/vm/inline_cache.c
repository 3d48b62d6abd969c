/* inline_cache.c: filling and clearing the Vm's inline caches. */
#include "vm/inline_cache.h"
#include "vm/call.h"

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

InlineCache *inline_cache_add(Vm *vm, const Frame *frame, const void *site, const Class *class, bool holds_everywhere)
{
    const Function *function = frame->function;
    size_t index = inline_cache_index(site, class, function->scope), second = inline_cache_second_index(index);
    InlineCache *entry = &vm->inline_caches[index];

    if (entry->site && !inline_cache_is_for(entry, site, class, function->scope)) {
        vm->inline_caches[second] = *entry;
        mark(vm, second, is_transient(vm, index));
    }
    *entry = (InlineCache){.site = site, .class = class, .scope = function->scope};
    mark(vm, index,
         !holds_everywhere || !function->code->unit->is_shared || !outlives_request(class) ||
             !outlives_request(function->scope));
    return entry;
}

void inline_cache_add_property(Vm *vm, const Frame *frame, const Class *class, const String *name, MemberUse use,
                               const Property *property)
{
    InlineCache *entry = inline_cache_add(vm, frame, member_site(name, use), class, true);

    entry->offset = (uint32_t)(offsetof(Object, slots) + property->slot * sizeof(Value));
    entry->type_mask =
        (property->type.mask & MAY_BE_ANY) | (property->flags & MODIFIER_READONLY ? INLINE_CACHE_READONLY : 0);
}

void inline_cache_add_accepted(Vm *vm, const Frame *frame, const Type *type, const Value *value, const Class *holder)
{
    bool holds_everywhere = outlives_request(holder);

    if (!value_is_object(value) || type->class_count == 0 || type->mask & (MAY_BE_STATIC | MAY_BE_CALLABLE))
        return;
    /* What an alias stands for differs from site to site. */
    for (uint32_t i = 0; i < type->class_count; i++) {
        const Name *name = &type->classes[i].name;
        const Class *named = type->classes[i].relation == RELATION_NAMED ? name_find(vm, name) : NULL;
        holds_everywhere &= !named || named->name.symbol == name->symbol;
    }
    inline_cache_add(vm, frame, type_check_site(frame->pc), value->object->class, holds_everywhere)->pointer = holder;
}

void inline_caches_clear(Vm *vm, bool all)
{
    for (size_t word = 0; word < COUNT_OF(vm->transient_caches); word++) {
        for (uint64_t bits = vm->transient_caches[word]; bits; bits &= bits - 1)
            vm->inline_caches[word * 64 + (size_t)__builtin_ctzll(bits)].site = NULL;
        vm->transient_caches[word] = 0;
    }
    for (size_t i = 0; all && i < INLINE_CACHE_COUNT; i++)
        if (vm->inline_caches[i].site)
            vm->inline_caches[i].site = NULL;
}
