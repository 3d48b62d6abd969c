/* variance.c: whether one declared type is a subtype of another. It never autoloads: where a class is missing, the
 * answer is VERDICT_UNRESOLVED and the class is awaited. */
#include "value/type_groups.h"
#include "vm/link/linker.h"

#define KEYWORD_BITS (~(uint32_t)(TYPE_IS_DECLARED | TYPE_SAYS_ITERABLE))

/* Classes of a type, with the class that gives `self` and `parent` their meaning. */
typedef struct Classes {
    const TypeClass *items;
    uint32_t count;
    const Class *scope;
} Classes;

static Verdict both(Verdict first, Verdict second)
{
    return first > second ? first : second;
}

static Verdict either(Verdict first, Verdict second)
{
    return first < second ? first : second;
}

static Classes group_at(Classes classes, uint32_t start)
{
    return (Classes){&classes.items[start], type_group_size(classes.items, classes.count, start), classes.scope};
}

static String *name_at(Classes classes, uint32_t index)
{
    const TypeClass *item = &classes.items[index];

    if (item->relation == RELATION_SELF)
        return classes.scope->name.text;
    if (item->relation == RELATION_PARENT && classes.scope->parent)
        return classes.scope->parent->name.text;
    return item->name.text;
}

static void note_consulted(Linker *linker, String *name, const Class *class)
{
    for (uint32_t i = 0; i < linker->consulted_count; i++)
        if (linker->consulted[i].name == name)
            return;
    *ARENA_PUSH(&linker->arena, linker->consulted, linker->consulted_count) = (ConsultedClass){name, class};
}

/* A class that is still loading its bases is found as its declaration. */
static const Class *look_up(Linker *linker, String *name)
{
    if (string_equals_ignoring_case(name, linker->class->name.text))
        return linker->class;

    const Class *class = symbol_find(linker->vm, SYMBOL_CLASS, name->bytes, name->length);
    if (class) {
        note_consulted(linker, name, class);
        return class;
    }

    Linker *pending = pending_find(linker->vm, name);
    if (!pending)
        return NULL;
    pending->is_relied_on = linker->is_private = true;
    return pending->class ? pending->class : pending->declaration;
}

static bool descends_from(Linker *linker, const Class *class, const Class *ancestor);

static bool name_descends_from(Linker *linker, String *name, const Class *ancestor)
{
    const Class *class = name ? look_up(linker, name) : NULL;
    return class && descends_from(linker, class, ancestor);
}

static bool descends_from(Linker *linker, const Class *class, const Class *ancestor)
{
    if (class == ancestor || (class->flags & CLASS_LINKED))
        return class_is_a(class, ancestor);

    Linker *pending = pending_find(linker->vm, class->name.text);
    if (pending->is_being_walked)
        return false;
    pending->is_being_walked = true;
    bool descends = name_descends_from(linker, class->parent_name.text, ancestor);
    for (uint32_t i = 0; !descends && i < class->interface_name_count; i++)
        descends = name_descends_from(linker, class->interface_names[i].text, ancestor);
    pending->is_being_walked = false;
    return descends;
}

static Verdict class_is_subtype(Linker *linker, String *child_name, String *parent_name)
{
    vm_check_time(linker->vm);
    if (string_equals_ignoring_case(child_name, parent_name))
        return VERDICT_COMPATIBLE;

    const Class *child = look_up(linker, child_name), *parent = look_up(linker, parent_name);
    if (!child || !parent)
        return VERDICT_UNRESOLVED;
    return descends_from(linker, child, parent) ? VERDICT_COMPATIBLE : VERDICT_INCOMPATIBLE;
}

/* Whether the class fits one of the keywords `object`, `callable` and `static`. */
static Verdict class_fits_keywords(Linker *linker, String *name, uint32_t mask, const Class *scope)
{
    if (!(scope->flags & MODIFIER_FINAL))
        mask &= ~(uint32_t)MAY_BE_STATIC;
    if (!(mask & (MAY_BE_OBJECT | MAY_BE_CALLABLE | MAY_BE_STATIC)))
        return VERDICT_INCOMPATIBLE;

    const Class *class = look_up(linker, name);
    if (!class)
        return VERDICT_UNRESOLVED;

    bool fits = (mask & MAY_BE_OBJECT) || ((mask & MAY_BE_CALLABLE) && class == CLASS(Closure)) ||
                ((mask & MAY_BE_STATIC) && class == scope);
    return fits ? VERDICT_COMPATIBLE : VERDICT_INCOMPATIBLE;
}

/* An intersection implies another if each class of that one has a subtype in it. */
static Verdict group_implies(Linker *linker, Classes child, Classes parent)
{
    Verdict all = VERDICT_COMPATIBLE;

    for (uint32_t wanted = 0; wanted < parent.count && all != VERDICT_INCOMPATIBLE; wanted++) {
        Verdict any = VERDICT_INCOMPATIBLE;
        for (uint32_t i = 0; i < child.count && any != VERDICT_COMPATIBLE; i++)
            any = either(any, class_is_subtype(linker, name_at(child, i), name_at(parent, wanted)));
        all = both(all, any);
    }
    return all;
}

static Verdict group_is_subtype(Linker *linker, Classes group, uint32_t parent_mask, Classes parent)
{
    Verdict any = VERDICT_INCOMPATIBLE;

    for (uint32_t i = 0; i < group.count && any != VERDICT_COMPATIBLE; i++)
        any = either(any, class_fits_keywords(linker, name_at(group, i), parent_mask, group.scope));
    for (uint32_t at = 0; at < parent.count && any != VERDICT_COMPATIBLE; at += group_at(parent, at).count)
        any = either(any, group_implies(linker, group, group_at(parent, at)));
    return any;
}

static bool permits_static(Linker *linker, uint32_t mask, Classes classes, const Class *scope)
{
    const TypeClass self = {.relation = RELATION_SELF};

    return (mask & MAY_BE_OBJECT) ||
           group_is_subtype(linker, (Classes){&self, 1, scope}, 0, classes) == VERDICT_COMPATIBLE;
}

static void await_missing(Linker *linker, Classes classes)
{
    for (uint32_t i = 0; i < classes.count; i++) {
        String *name = name_at(classes, i);

        if (look_up(linker, name))
            continue;
        if (!linker->missing_class)
            linker->missing_class = name;
        if (!linker->is_early)
            pending_await(linker->vm, name);
    }
}

Verdict type_is_subtype(Linker *linker, const Type *child, const Class *child_scope, const Type *parent,
                        const Class *parent_scope)
{
    Classes children = {child->classes, child->class_count, child_scope};
    Classes parents = {parent->classes, parent->class_count, parent_scope};
    uint32_t added = child->mask & ~parent->mask & KEYWORD_BITS;

    if ((parent->mask & KEYWORD_BITS) == MAY_BE_ANY)
        return child->mask & MAY_BE_VOID ? VERDICT_INCOMPATIBLE : VERDICT_COMPATIBLE;
    if ((added & MAY_BE_STATIC) && permits_static(linker, parent->mask, parents, child_scope))
        added &= ~(uint32_t)MAY_BE_STATIC;
    if (added)
        return added == MAY_BE_NEVER ? VERDICT_COMPATIBLE : VERDICT_INCOMPATIBLE;

    Verdict all = VERDICT_COMPATIBLE;
    for (uint32_t at = 0; at < children.count && all != VERDICT_INCOMPATIBLE; at += group_at(children, at).count)
        all = both(all, group_is_subtype(linker, group_at(children, at), parent->mask, parents));
    if (all == VERDICT_UNRESOLVED) {
        await_missing(linker, children);
        await_missing(linker, parents);
    }
    return all;
}
