/* inline_cache.h: what the VM has learnt about the members of classes.
 *
 * Bytecode is shared and read-only, so the entries are in one table of the Vm. An entry is found by the class, the
 * scope of the running code, and a SITE: for a member, the address of its name and how it is used. All instructions
 * that use a member alike so share one entry, which then tends to be in the processor's cache. An entry whose site,
 * class and scope all lie in the opcode cache outlives the request; any other is forgotten at its end. The part of
 * the table that is in use doubles when a request pushes many entries out of it. */
#pragma once
#include "vm/callable.h"
#include "vm/dispatch.h"

#define INLINE_CACHE_READONLY (1U << 14) /* in `type_mask`: the slot may be written only while it is undefined */

/* In the `offset` of a USE_BARE_CALL: all that the method does is to return that slot, if it has one of the types in
 * `type_mask`. Without this bit the entry has the method's address, which is even. */
#define INLINE_CACHE_GETTER 1U

/* Added to the address of a name, so the sum still lies within its String. Each eight lead to one entry, and uses that
 * a name tends to have together are kept apart. */
typedef enum MemberUse {
    USE_READ,
    USE_STATIC_PROPERTY,
    USE_CONSTANT,
    USE_METHOD,
    USE_STATIC_CALL,
    USE_CALLBACK,       /* the second of a pair */
    USE_WHOLE_CALLBACK, /* 'Class::method', under no class */
    USE_CONSTRUCTOR,    /* it has no name, so this alone is the site */
    USE_BARE_CALL = 8,  /* with no arguments */
    USE_OTHER_METHOD,   /* called on an object: a static one, or the trampoline to __call() */
    USE_ACCESSOR,       /* a property with hooks, or NULL for a name that the class does not declare */
    USE_WRITE = 16,
} MemberUse;

/* `name` is immutable. */
ALWAYS_INLINE const void *member_site(const String *name, MemberUse use)
{
    return (const void *)((uintptr_t)name + use);
}

ALWAYS_INLINE size_t inline_cache_offset(size_t mask, const void *site, const Class *class, const Class *scope)
{
    return ((uintptr_t)site + (uintptr_t) class + 2 * (uintptr_t)scope) * (sizeof(InlineCache) / 8) & mask;
}

ALWAYS_INLINE bool inline_cache_is_for(const InlineCache *entry, const void *site, const Class *class,
                                       const Class *scope)
{
    return entry->site == site && entry->class == class && entry->scope == scope;
}

/* Where an entry moves to when another takes its place. */
ALWAYS_INLINE size_t inline_cache_second_index(size_t index)
{
    return index ^ (FEWEST_INLINE_CACHES / 2);
}

ALWAYS_INLINE const InlineCache *inline_cache_find(const Vm *vm, const Frame *frame, const void *site,
                                                   const Class *class)
{
    const Class *scope = frame->function->scope;
    size_t offset = inline_cache_offset(vm->inline_cache_mask, site, class, scope);

    __asm__("" : "+r"(offset)); /* or GCC spends three more instructions on the entry's address */
    const InlineCache *entry = (const InlineCache *)((const char *)vm->inline_caches + offset);
    if (LIKELY(inline_cache_is_for(entry, site, class, scope)))
        return entry;
    entry = &vm->inline_caches[inline_cache_second_index(offset / sizeof(InlineCache))];
    return inline_cache_is_for(entry, site, class, scope) ? entry : NULL;
}

/* Returns the entry for the caller to complete. `holds_everywhere` says that what it stores is true in any request. */
InlineCache *inline_cache_add(Vm *vm, const Frame *frame, const void *site, const Class *class, bool holds_everywhere);

/* The `type_mask` of a property's entry. */
ALWAYS_INLINE uint32_t inline_cache_types(const Property *property)
{
    return (property->type.mask & MAY_BE_ANY) | (property->flags & MODIFIER_READONLY ? INLINE_CACHE_READONLY : 0);
}

/* Notes where the class has a property that is a plain slot. `name` is a literal's, or lies in the opcode cache. */
void inline_cache_add_property(Vm *vm, const Frame *frame, const Class *class, const String *name, MemberUse use,
                               const Property *property);

/* For a name that is no literal. Returns the property if it is a plain slot, and else NULL. It notes that if the name
 * is immutable, as most are: they come from a literal or a class. */
const Property *inline_cache_learn_property(Vm *vm, const Frame *frame, const Class *class, const String *name,
                                            MemberUse use);

/* Notes a USE_ACCESSOR, if the name is immutable and leads to one. */
void inline_cache_learn_accessor(Vm *vm, const Frame *frame, const Class *class, const String *name);

/* For a name that is no literal. Returns the method if it is an ordinary one of an object, which the frame sees, and
 * else NULL. It notes that as a USE_METHOD if the name is immutable. */
const Function *inline_cache_learn_method(Vm *vm, const Frame *frame, const Class *class, const String *name);

/* Note the method that `[target, name]` or 'Class::method' has been resolved to, if the name is immutable. */
void inline_cache_add_pair(Vm *vm, const Frame *frame, const Value *target, const String *name, const Callable *callee);
void inline_cache_add_whole_callback(Vm *vm, const Frame *frame, const String *text, const Function *method);

/* Gives what either has noted of the value, or returns false. It runs no PHP code. */
bool inline_cache_find_callback(Vm *vm, const Frame *frame, const Value *value, Callable *callee);

/* Notes the method that a call by that literal name and with no arguments reaches. */
void inline_cache_add_bare_call(Vm *vm, const Frame *frame, const Class *class, const String *name,
                                const Function *method);

/* The site under which an instruction notes that a type accepts a class. Its entry's `pointer` is the caller's. */
ALWAYS_INLINE const void *type_check_site(const Instruction *pc)
{
    return pc;
}

/* Notes that, if `value` is an object that `type` accepts by its class alone. */
void inline_cache_add_accepted(Vm *vm, const Frame *frame, const Type *type, const Value *value, const Class *holder);

/* The entry for the arm that a subject takes from a RECALL_CASE has the subject's payload where a class would be. */
ALWAYS_INLINE const void *case_site(const Instruction *recall, const Value *subject)
{
    return (const char *)recall + subject->type;
}

ALWAYS_INLINE const Class *case_key(const Value *subject)
{
    return (const Class *)((uintptr_t)subject->integer << 3 | (uintptr_t)subject->integer >> 61);
}

/* Notes that arm, unless inline_cache_refuse_cases() has said that evaluating a constant again can have an effect. */
void inline_cache_add_case(Vm *vm, const Frame *frame, const Instruction *recall, const Value *subject,
                           const Instruction *arm);
void inline_cache_refuse_cases(Vm *vm);
