/* interfaces.c: lists a class's interfaces in PHP's order, takes over their members, and applies the rules of those
 * that the engine knows. */
#include "value/php5.h"
#include "vm/link/linker.h"

#define FLAGS_FROM_INTERFACES \
    (CLASS_TRAVERSABLE | CLASS_ITERATOR | CLASS_AGGREGATE | CLASS_ARRAY_ACCESS | CLASS_COUNTABLE | CLASS_THROWABLE)

/* A vector in the linker's arena. */
typedef struct InterfaceList {
    const Class **items;
    uint32_t count;
} InterfaceList;

/* Returns the count if it is not there. */
static uint32_t position_in(const InterfaceList *list, const Class *interface)
{
    uint32_t position = 0;

    while (position < list->count && list->items[position] != interface)
        position++;
    return position;
}

static void add_interface(Linker *linker, InterfaceList *list, const Class *interface)
{
    vm_check_time(linker->vm);
    if (position_in(list, interface) == list->count)
        *ARENA_PUSH(&linker->arena, list->items, list->count) = interface;
}

static void add_interfaces_of(Linker *linker, InterfaceList *list, const Class *ancestor)
{
    for (uint32_t i = ancestor->interface_count; i-- > 0;)
        add_interface(linker, list, ancestor->interfaces[i]);
}

static bool becomes_stringable(const Class *class)
{
    return !(class->flags & CLASS_TRAIT) && table_find(class->methods, LITERAL("__tostring")) &&
           !string_is(class->name.text, "Stringable");
}

static void add_enum_interfaces(Linker *linker, InterfaceList *list)
{
    if (linker->class->flags & CLASS_ENUM)
        add_interface(linker, list, CLASS(UnitEnum));
    if (linker->class->backing_type)
        add_interface(linker, list, CLASS(BackedEnum));
}

static void list_for_builtin(Linker *linker, InterfaceList *list)
{
    if (becomes_stringable(linker->class))
        add_interface(linker, list, CLASS(Stringable));
    if (linker->parent)
        add_interfaces_of(linker, list, linker->parent);
    for (uint32_t i = 0; i < linker->declaration->interface_name_count; i++) {
        add_interface(linker, list, linker->interfaces[i]);
        add_interfaces_of(linker, list, linker->interfaces[i]);
    }
    add_enum_interfaces(linker, list);
}

static void add_written_interface(Linker *linker, InterfaceList *list, const Class *interface, uint32_t inherited_count)
{
    const Class *class = linker->class;
    uint32_t position = position_in(list, interface);
    bool is_implied = ((class->flags & CLASS_ENUM) && interface == CLASS(UnitEnum)) ||
                      (class->backing_type && interface == CLASS(BackedEnum));

    if (!(interface->flags & CLASS_INTERFACE))
        link_fail(linker, NULL, "%s cannot implement %s - it is not an interface", class_name(class),
                  class_name(interface));
    if (is_implied || (position >= inherited_count && position < list->count))
        link_fail(linker, NULL, "%s %s cannot implement previously implemented interface %s", class_kind_title(class),
                  class_name(class), class_name(interface));
    add_interface(linker, list, interface);
}

static void list_for_script(Linker *linker, InterfaceList *list)
{
    const Class *parent = linker->parent;
    uint32_t inherited_count = parent ? parent->interface_count : 0;
    bool is_stringable = !vm_is_php5(linker->vm) && becomes_stringable(linker->class);

    if (parent && !linker->declaration->interface_name_count && !is_stringable)
        add_interfaces_of(linker, list, parent);
    for (uint32_t i = 0; i < inherited_count; i++)
        add_interface(linker, list, parent->interfaces[i]);
    for (uint32_t i = 0; i < linker->declaration->interface_name_count; i++)
        add_written_interface(linker, list, linker->interfaces[i], inherited_count);
    add_enum_interfaces(linker, list);
    if (is_stringable)
        add_interface(linker, list, CLASS(Stringable));
    for (uint32_t i = inherited_count, end = list->count; i < end; i++)
        add_interfaces_of(linker, list, list->items[i]);
}

void list_interfaces(Linker *linker)
{
    Class *class = linker->class;
    InterfaceList list = {0};

    if (class->flags & CLASS_BUILTIN)
        list_for_builtin(linker, &list);
    else
        list_for_script(linker, &list);

    const Class **interfaces = list.count ? vm_allocate(linker->vm, list.count * sizeof(Class *)) : NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        interfaces[i] = list.items[i];
        class->flags |= list.items[i]->flags & FLAGS_FROM_INTERFACES;
    }
    class->interfaces = interfaces;
    class->interface_count = list.count;
}

static bool has_builtin_ancestor_that_is(const Class *class, const Class *interface)
{
    while (class && !(class->flags & CLASS_BUILTIN))
        class = class->parent;
    return class && class_is_a(class, interface);
}

static void check_iteration(Linker *linker)
{
    const Class *class = linker->class;
    uint32_t ways = class->flags & (CLASS_ITERATOR | CLASS_AGGREGATE);

    if (ways == (CLASS_ITERATOR | CLASS_AGGREGATE))
        link_fail(linker, NULL, "Class %s cannot implement both Iterator and IteratorAggregate at the same time",
                  class_name(class));
    if (!ways && !(class->flags & MODIFIER_ABSTRACT))
        link_fail_at(linker, E_CORE_ERROR, (Location){0},
                     vm_format(linker->vm,
                               "%s %s must implement interface Traversable as part of either Iterator or "
                               "IteratorAggregate",
                               class_kind_title(class), class_name(class)));
}

static void check_serializable(Linker *linker)
{
    const Class *class = linker->class;

    if (!(class->flags & MODIFIER_ABSTRACT) &&
        !(table_find(class->methods, LITERAL("__serialize")) && table_find(class->methods, LITERAL("__unserialize"))))
        link_warn(linker, E_DEPRECATED, NULL,
                  "%s implements the Serializable interface, which is deprecated. Implement __serialize() and "
                  "__unserialize() instead (or in addition, if support for old PHP versions is necessary)",
                  class_name(class));
    if (class->flags & CLASS_ENUM)
        link_fail(linker, NULL, "Enum %s cannot implement the Serializable interface", class_name(class));
}

static void check_builtin_interface(Linker *linker, const Class *interface)
{
    const Class *class = linker->class;
    const String *name = interface->name.text;

    if (string_is(name, "Traversable"))
        check_iteration(linker);
    else if (string_is(name, "Serializable"))
        check_serializable(linker);
    else if (string_is(name, "Throwable") && !has_builtin_ancestor_that_is(class, interface))
        link_fail(linker, NULL, "%s %s cannot implement interface Throwable%s", class_kind_title(class),
                  class_name(class), class->flags & CLASS_ENUM ? "" : ", extend Exception or Error instead");
    else if (string_is(name, "DateTimeInterface") && !has_builtin_ancestor_that_is(class, interface))
        link_fail(linker, NULL, "DateTimeInterface can't be implemented by user classes");
    else if ((string_is(name, "UnitEnum") || string_is(name, "BackedEnum")) && !(class->flags & CLASS_ENUM))
        link_fail(linker, NULL, "Non-enum class %s cannot implement interface %s", class_name(class), name->bytes);
    else if (string_is(name, "BackedEnum") && !class->backing_type)
        link_fail(linker, NULL, "Non-backed enum %s cannot implement interface BackedEnum", class_name(class));
}

static bool is_written(const Linker *linker, const Class *interface)
{
    for (uint32_t i = 0; i < linker->declaration->interface_name_count; i++)
        if (linker->interfaces[i] == interface)
            return true;
    return false;
}

/* An interface's tables hold all that it inherits, so one that came along with another has nothing to add. */
static bool comes_with_another(const Linker *linker, const Class *interface)
{
    if (linker->parent && class_is_a(linker->parent, interface))
        return true;
    if (is_written(linker, interface))
        return false;
    for (uint32_t i = 0; i < linker->declaration->interface_name_count; i++)
        if (class_is_a(linker->interfaces[i], interface))
            return true;
    return false;
}

void implement_interfaces(Linker *linker)
{
    const Class *class = linker->class;

    for (uint32_t i = 0; i < class->interface_count; i++) {
        const Class *interface = class->interfaces[i];

        vm_check_time(linker->vm);
        if (!comes_with_another(linker, interface)) {
            inherit_constants(linker, interface);
            inherit_methods(linker, interface);
            inherit_properties(linker, interface);
        }
        if ((interface->flags & CLASS_BUILTIN) && !(class->flags & (CLASS_INTERFACE | CLASS_BUILTIN)))
            check_builtin_interface(linker, interface);
    }
}
