/* properties.c: inherits properties and their hooks, checks those that redeclare others, and gives each a slot. */
#include "vm/class_state.h"
#include "vm/link/linker.h"

static void check_set_visibility(Linker *linker, const Property *child, const Property *parent)
{
    uint32_t written = parent->flags & MODIFIER_SET_VISIBILITY;
    uint32_t effective = written ? written : (parent->flags & MODIFIER_VISIBILITY) * MODIFIER_PUBLIC_SET;
    bool is_never_set = (parent->flags & MEMBER_VIRTUAL) && !parent->set_hook;

    if (is_never_set || (child->flags & MODIFIER_SET_VISIBILITY) <= effective)
        return;
    link_fail(linker, NULL, "Set access level of %s::$%s must be %s (as in class %s)%s", class_name(linker->class),
              child->name->bytes, written ? "protected(set)" : "omitted", class_name(parent->owner),
              written ? " or weaker" : "");
}

static void check_modifiers(Linker *linker, const Property *child, const Property *parent)
{
    const char *class = class_name(linker->class), *parent_class = class_name(parent->owner);
    const char *name = child->name->bytes;
    uint32_t difference = child->flags ^ parent->flags;

    if (difference & MODIFIER_STATIC)
        link_fail(linker, NULL, "Cannot redeclare %sstatic %s::$%s as %sstatic %s::$%s",
                  parent->flags & MODIFIER_STATIC ? "" : "non ", parent_class, name,
                  child->flags & MODIFIER_STATIC ? "" : "non ", class, name);
    if ((difference & MODIFIER_READONLY) && !(parent->flags & MODIFIER_ABSTRACT))
        link_fail(linker, NULL, "Cannot redeclare %sreadonly property %s::$%s as %sreadonly %s::$%s",
                  parent->flags & MODIFIER_READONLY ? "" : "non-", parent_class, name,
                  child->flags & MODIFIER_READONLY ? "" : "non-", class, name);
    check_set_visibility(linker, child, parent);
    if ((child->flags & MODIFIER_VISIBILITY) > (parent->flags & MODIFIER_VISIBILITY))
        link_fail(linker, NULL, "Access level to %s::$%s must be %s (as in class %s)%s", class, name,
                  visibility_name(parent->flags), parent_class, parent->flags & MODIFIER_PUBLIC ? "" : " or weaker");
}

/* Returns the hook that the redeclared property ends up with. `has_operation` says whether it can do without one. */
static const Function *inherit_hook(Linker *linker, const Function *child, const Function *parent, bool has_operation)
{
    if (!parent)
        return child;
    if (!child)
        return (parent->flags & MODIFIER_ABSTRACT) && has_operation ? NULL : parent;
    if (child == parent)
        return child;
    if (parent->flags & MODIFIER_FINAL)
        link_fail(linker, NULL, "Cannot override final property hook %s::%s()", class_name(parent->scope),
                  parent->name->bytes);
    return override_method(linker, child, parent);
}

static void inherit_hooks(Linker *linker, Property *child, const Property *parent)
{
    bool is_backed = !(child->flags & MEMBER_VIRTUAL);

    child->get_hook = inherit_hook(linker, child->get_hook, parent->get_hook, is_backed);
    child->set_hook =
        inherit_hook(linker, child->set_hook, parent->set_hook, is_backed && !(child->flags & MODIFIER_READONLY));
}

/* A property that the class inherited may be bound again by an interface, and is then copied only if its hooks change.
 */
static void redeclare(Linker *linker, Value *entry, const Property *parent)
{
    Property *child = entry->pointer, changed = *child;
    bool is_own = child->owner == linker->class;

    if (parent->flags & MODIFIER_FINAL)
        link_fail(linker, NULL, "Cannot override final property %s::$%s", class_name(parent->owner),
                  child->name->bytes);
    if (is_own && (parent->flags & (MODIFIER_PRIVATE | MEMBER_SHADOWS_PRIVATE)))
        child->flags |= MEMBER_SHADOWS_PRIVATE;
    if (parent->flags & MODIFIER_PRIVATE)
        return;
    if (linker_checks(linker))
        check_modifiers(linker, child, parent);

    if (is_own) {
        child->prototype = parent->prototype ? parent->prototype : parent;
        if (!(parent->flags & MEMBER_VIRTUAL))
            child->flags &= ~(uint32_t)MEMBER_VIRTUAL;
    }
    inherit_hooks(linker, is_own ? child : &changed, parent);
    if (!is_own && (changed.get_hook != child->get_hook || changed.set_hook != child->set_hook)) {
        entry->pointer = child = LINKER_COPY(linker, &changed);
        if (!(child->flags & MEMBER_VIRTUAL))
            ((const Property **)linker->class->slots)[child->slot] = child;
    }
    if (linker_checks(linker))
        link_require(linker, OBLIGATION_PROPERTY, child, parent);
}

void inherit_properties(Linker *linker, const Class *ancestor)
{
    Class *class = linker->class;

    ARRAY_FOREACH (ancestor->properties, entry) {
        Value *child = array_find(class->properties, entry.key);

        if (!child)
            array_add_new(linker->vm, &class->properties, entry.key, value_pointer(entry.value->pointer));
        else if (child->pointer != entry.value->pointer)
            redeclare(linker, child, entry.value->pointer);
    }
}

static void number_slots(Class *class)
{
    const Array *inherited = class->parent ? class->parent->properties : array_empty();

    class->slot_count = class->parent ? class->parent->slot_count : 0;
    ARRAY_FOREACH (class->properties, entry) {
        Property *property = entry.value->pointer;
        if (property->owner != class)
            continue;

        const Property *redeclared = table_find(inherited, property->name);
        if (property->flags & MODIFIER_STATIC)
            property->slot = class->own_static_count++;
        else if (redeclared && property_needs_slot(redeclared) && !(redeclared->flags & MODIFIER_PRIVATE))
            property->slot = redeclared->slot;
        else if (property_needs_slot(property))
            property->slot = class->slot_count++;
    }
}

void lay_out_properties(Linker *linker)
{
    Class *class = linker->class;

    number_slots(class);

    const Property **slots = vm_allocate(linker->vm, class->slot_count * sizeof(Property *));
    Value *defaults = vm_allocate(linker->vm, class->slot_count * sizeof(Value));
    for (uint32_t slot = 0; class->parent && slot < class->parent->slot_count; slot++)
        slots[slot] = class->parent->slots[slot];
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        if (property->owner == class && property_needs_slot(property))
            slots[property->slot] = property;
    }
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        defaults[slot] = property_literal_default(slots[slot]);
    class->slots = slots;
    class->defaults = defaults;
}
