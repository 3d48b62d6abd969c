/* traits.c: copies the constants and properties of traits into a class. */
#include "value/operators.h"
#include "vm/link/linker.h"

#define PROPERTY_SHAPE (MODIFIER_VISIBILITY | MODIFIER_STATIC | MODIFIER_READONLY)
#define CONSTANT_SHAPE (MODIFIER_VISIBILITY | MODIFIER_FINAL)

/* Returns the first of the traits before `end` that has the member, or else the class. */
static const Class *first_definer(const Linker *linker, uint32_t end, const String *name, bool is_property)
{
    for (uint32_t i = 0; i < end; i++)
        if (table_find(is_property ? linker->traits[i]->properties : linker->traits[i]->constants, name))
            return linker->traits[i];
    return linker->class;
}

static const char *collision_message(Linker *linker, uint32_t trait, const String *name, bool is_property)
{
    return arena_format(&linker->arena,
                        "%s and %s define the same %s%s) in the composition of %s. However, the definition differs and "
                        "is considered incompatible. Class was composed",
                        class_name(first_definer(linker, trait, name, is_property)), class_name(linker->traits[trait]),
                        is_property ? "property ($" : "constant (", name->bytes, class_name(linker->class));
}

static bool are_same_type(Linker *linker, const Type *first, const Type *second)
{
    const Class *class = linker->class;

    return type_is_declared(first) == type_is_declared(second) &&
           type_is_subtype(linker, first, class, second, class) == VERDICT_COMPATIBLE &&
           type_is_subtype(linker, second, class, first, class) == VERDICT_COMPATIBLE;
}

static void note_collision(Linker *linker, const Initializer *first, const Initializer *second, const char *message)
{
    if (!first->thunk || first->thunk != second->thunk)
        *ARENA_PUSH(&linker->arena, linker->collisions, linker->collision_count) = (Collision){first, second, message};
}

void use_trait_constants(Linker *linker)
{
    for (uint32_t i = 0; i < linker->declaration->trait_count; i++) {
        ARRAY_FOREACH (linker->traits[i]->constants, entry) {
            const ClassConstant *constant = entry.value->pointer;
            const ClassConstant *existing = table_find(linker->class->constants, constant->name);

            if (!existing) {
                link_add_constant(linker, constant);
                continue;
            }
            const char *message = collision_message(linker, i, constant->name, false);
            if (((existing->flags ^ constant->flags) & (CONSTANT_SHAPE | MEMBER_ENUM_CASE)) ||
                !are_same_type(linker, &existing->type, &constant->type))
                link_fail(linker, NULL, "%s", message);
            note_collision(linker, &existing->initial, &constant->initial, message);
        }
    }
}

static const Initializer *effective_default(const Property *property)
{
    static const Initializer implicit_null = {.value.word = TYPE_NULL};

    return initializer_exists(&property->initial) || type_is_declared(&property->type) ? &property->initial
                                                                                       : &implicit_null;
}

static void check_property_collision(Linker *linker, uint32_t trait, const Property *existing, const Property *property)
{
    const char *message = collision_message(linker, trait, property->name, true);

    if (property_has_hooks(existing) || property_has_hooks(property))
        link_fail(linker, NULL,
                  "%s and %s define the same hooked property ($%s) in the composition of %s. Conflict resolution "
                  "between hooked properties is currently not supported. Class was composed",
                  class_name(first_definer(linker, trait, property->name, true)), class_name(linker->traits[trait]),
                  property->name->bytes, class_name(linker->class));
    if (((existing->flags ^ property->flags) & PROPERTY_SHAPE) ||
        !are_same_type(linker, &existing->type, &property->type))
        link_fail(linker, NULL, "%s", message);
    note_collision(linker, effective_default(existing), effective_default(property), message);
}

void use_trait_properties(Linker *linker)
{
    const Class *class = linker->class;

    for (uint32_t i = 0; i < linker->declaration->trait_count; i++) {
        ARRAY_FOREACH (linker->traits[i]->properties, entry) {
            const Property *property = entry.value->pointer, *existing = table_find(class->properties, property->name);

            if (existing)
                check_property_collision(linker, i, existing, property);
            else if (class->flags & ~property->flags & MODIFIER_READONLY)
                link_fail(linker, NULL, "Readonly class %s cannot use trait with a non-readonly property %s::$%s",
                          class_name(class), class_name(linker->traits[i]), property->name->bytes);
            else
                link_add_property(linker, property);
        }
    }
}

/* A computed value may differ in another request, and may leave objects that point at the class. */
static bool collision_value(Linker *linker, const Initializer *initializer, Value *value)
{
    *value = initializer->value;
    if (!initializer->thunk)
        return true;
    linker->is_private = true;
    return initializer_evaluate(linker->vm, initializer, linker->class, value);
}

bool check_trait_collisions(Linker *linker)
{
    Vm *vm = linker->vm;

    for (uint32_t i = 0; i < linker->collision_count; i++) {
        const Collision *collision = &linker->collisions[i];
        Value first, second;

        if (!collision_value(linker, collision->first, &first))
            return false;
        if (!collision_value(linker, collision->second, &second)) {
            value_release(vm, &first);
            return false;
        }
        if (first.type != second.type || (!value_is_undefined(&first) && !value_is_identical(vm, &first, &second)))
            link_fail(linker, NULL, "%s", collision->message);
        value_release(vm, &first);
        value_release(vm, &second);
    }
    return true;
}
