/* build.c: puts a class together from its declaration, traits, parent and interfaces, in that order. */
#include "compile/member_rules.h"
#include "value/php5.h"
#include "vm/link/linker.h"
#include <inttypes.h>

#define FLAGS_FROM_PARENT \
    (CLASS_NEEDS_EVALUATION | CLASS_ALLOWS_DYNAMIC | CLASS_FORBIDS_DYNAMIC | CLASS_NOT_SERIALIZABLE | \
     CLASS_NOT_CLONEABLE | CLASS_NOT_COMPARABLE)

typedef struct AnonymousClasses {
    uint32_t count;
} AnonymousClasses;

REQUEST_STATE(AnonymousClasses, anonymous_classes_of)

static Name anonymous_name(Vm *vm, const Class *declaration)
{
    Buffer buffer = buffer_new(vm);

    buffer_append_string(&buffer, declaration->name.text);
    buffer_append_byte(&buffer, '\0');
    buffer_append_format(&buffer, "%s:%" PRIu32 "$%" PRIx32, unit_path(vm, declaration->unit)->bytes,
                         declaration->start_line, anonymous_classes_of(vm)->count++);
    String *text = string_intern(vm, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return name_new(vm, SYMBOL_CLASS, text, false);
}

Function *link_copy_method(Linker *linker, const Function *method)
{
    if (!method)
        return NULL;

    Function *copy = LINKER_COPY(linker, method);
    if (method->scope && (method->scope->flags & CLASS_LINKED) && (method->scope->flags & CLASS_TRAIT)) {
        copy->flags |= FUNCTION_FROM_TRAIT;
        copy->prototype = NULL;
        if (copy->statics_symbol)
            copy->statics_symbol = symbol_new_anonymous(linker->vm);
    }
    copy->scope = linker->class;
    return copy;
}

Property *link_add_property(Linker *linker, const Property *property)
{
    Class *class = linker->class;
    Property *copy = LINKER_COPY(linker, property);

    copy->owner = class;
    if (class->flags & CLASS_BUILTIN && class->handlers->has_virtual_properties)
        copy->flags |= MEMBER_VIRTUAL;
    copy->get_hook = link_copy_method(linker, property->get_hook);
    copy->set_hook = link_copy_method(linker, property->set_hook);
    if (property->owner->name.text != class->name.text)
        copy->mangled_name = property_mangle(linker->vm, class->name.text, copy->name, copy->flags);
    if (copy->initial.thunk)
        class->flags |= CLASS_NEEDS_EVALUATION;
    table_set(linker->vm, &class->properties, copy->name, copy);
    return copy;
}

void link_add_constant(Linker *linker, const ClassConstant *constant)
{
    Class *class = linker->class;
    ClassConstant *copy = LINKER_COPY(linker, constant);

    copy->owner = class;
    if (copy->initial.thunk || (copy->flags & MEMBER_ENUM_CASE)) {
        copy->slot = class->own_constant_count++;
        class->flags |= CLASS_NEEDS_EVALUATION;
    }
    table_set(linker->vm, &class->constants, copy->name, copy);
}

static Array *table_for(Vm *vm, const Array *own, const Array *inherited)
{
    return own->count + inherited->count ? array_new_hash(vm, own->count + inherited->count) : array_empty();
}

static void start_class(Linker *linker, const BuiltinClass *builtin)
{
    Vm *vm = linker->vm;
    const Class *declaration = linker->declaration, *parent = linker->parent;
    Class *class = linker->class = LINKER_COPY(linker, declaration);

    class->declaration = declaration;
    class->parent = parent;
    class->flags = (declaration->flags & ~(uint32_t)CLASS_SHARED) | CLASS_LINKED;
    class->flags |= parent ? parent->flags & FLAGS_FROM_PARENT : 0;
    class->handlers = parent ? parent->handlers : &standard_handlers;
    class->native_size = parent ? parent->native_size : 0;
    class->properties = table_for(vm, declaration->properties, parent ? parent->properties : array_empty());
    class->methods = table_for(vm, declaration->methods, parent ? parent->methods : array_empty());
    class->constants = table_for(vm, declaration->constants, parent ? parent->constants : array_empty());
    if (class->flags & CLASS_ANONYMOUS)
        class->name = anonymous_name(vm, declaration);
    if (!builtin) {
        class->state_symbol = symbol_new_anonymous(vm);
        return;
    }
    class->flags |= CLASS_BUILTIN | CLASS_SHARED | builtin->flags;
    class->handlers = builtin->handlers ? builtin->handlers : class->handlers;
    class->native_size = builtin->native_size ? builtin->native_size : class->native_size;
}

static void add_own_members(Linker *linker)
{
    const Class *declaration = linker->declaration;

    /* A built-in class lists its parent's constants ahead of its own. */
    if (linker->parent && linker->class->flags & CLASS_BUILTIN)
        inherit_constants(linker, linker->parent);
    ARRAY_FOREACH (declaration->constants, entry)
        link_add_constant(linker, entry.value->pointer);
    ARRAY_FOREACH (declaration->properties, entry)
        link_add_property(linker, entry.value->pointer);
    ARRAY_FOREACH (declaration->methods, entry)
        table_set(linker->vm, &linker->class->methods, entry.key.string,
                  link_copy_method(linker, entry.value->pointer));
}

static void check_parent(Linker *linker)
{
    const Class *class = linker->class, *parent = linker->parent;
    const char *name = class_name(class), *parent_name = class_name(parent);

    if (parent->flags & (CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM))
        link_fail(linker, NULL, "Class %s cannot extend %s %s", name, class_kind_name(parent), parent_name);
    if (parent->flags & MODIFIER_FINAL)
        link_fail(linker, NULL, "Class %s cannot extend final class %s", name, parent_name);
    if ((class->flags ^ parent->flags) & MODIFIER_READONLY)
        link_fail(linker, NULL, "%s class %s cannot extend %s class %s",
                  class->flags & MODIFIER_READONLY ? "Readonly" : "Non-readonly", name,
                  parent->flags & MODIFIER_READONLY ? "readonly" : "non-readonly", parent_name);
}

static void extend_parent(Linker *linker)
{
    if (linker_checks(linker))
        check_parent(linker);
    inherit_properties(linker, linker->parent);
    inherit_constants(linker, linker->parent);
    inherit_methods(linker, linker->parent);
}

static bool may_have_special(const Class *class, SpecialMethod special)
{
    if (special >= SPECIAL_OFFSET_GET && special <= SPECIAL_OFFSET_UNSET)
        return class->flags & CLASS_ARRAY_ACCESS;
    if (special >= SPECIAL_REWIND && special <= SPECIAL_NEXT)
        return class->flags & CLASS_ITERATOR;
    if (special == SPECIAL_GET_ITERATOR)
        return class->flags & CLASS_AGGREGATE;
    return special != SPECIAL_COUNT || (class->flags & CLASS_COUNTABLE);
}

static void find_special_methods(Class *class)
{
    static const char *const names[] = {
#define X(identifier, name) name,
        SPECIAL_METHODS(X)
#undef X
    };

    for (SpecialMethod special = 0; special < SPECIAL_METHOD_TOTAL; special++)
        if (may_have_special(class, special))
            class->special[special] = class_find_method(class, names[special], strlen(names[special]));
}

/* A method with static variables is copied for each class that inherits it. */
static const Function *as_inherited(const Class *class, const Function *method)
{
    const Function *own = class_find_method(class, method->name->bytes, method->name->length);
    return own && own->code == method->code ? own : method;
}

/* In PHP 5 a method with the name of its class may be the constructor, and is inherited as that. */
static void find_php5_constructor(Linker *linker)
{
    Class *class = linker->class;
    const Function *inherited = class->parent ? class->parent->special[SPECIAL_CONSTRUCT] : NULL;
    const Function *named = class_find_method(class, class_name(class), class->name.text->length);
    const Function **constructor = &class->special[SPECIAL_CONSTRUCT];

    if (named && named->scope == class && named->flags & FUNCTION_CONSTRUCTOR)
        *constructor = named;
    else if (inherited && (!*constructor || (*constructor)->scope != class))
        *constructor = as_inherited(class, inherited);
    if (inherited && inherited->flags & MODIFIER_FINAL && (*constructor)->scope == class)
        link_fail(linker, NULL, "Cannot override final %s::%s() with %s::%s()", class_name(inherited->scope),
                  inherited->name->bytes, class_name(class), (*constructor)->name->bytes);
}

static uint32_t abstract_flag(const Function *function)
{
    return function && (function->flags & MODIFIER_ABSTRACT) ? CLASS_HAS_ABSTRACT_MEMBERS : 0;
}

static void finish_class(Linker *linker)
{
    Class *class = linker->class;

    if (class->parent)
        class->flags |= class->parent->flags & (CLASS_HAS_HOOKS | CLASS_HAS_TYPED_PROPERTIES);
    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;
        class->flags |= abstract_flag(property->get_hook) | abstract_flag(property->set_hook) |
                        (property_has_hooks(property) ? CLASS_HAS_HOOKS : 0) |
                        (type_is_declared(&property->type) ? CLASS_HAS_TYPED_PROPERTIES : 0);
    }
    ARRAY_FOREACH (class->methods, entry)
        class->flags |= abstract_flag(entry.value->pointer);
    find_special_methods(class);
    if (vm_is_php5(linker->vm))
        find_php5_constructor(linker);
    class->properties = array_freeze(linker->vm, class->properties);
    class->methods = array_freeze(linker->vm, class->methods);
    class->constants = array_freeze(linker->vm, class->constants);
}

void class_build(Linker *linker, const BuiltinClass *builtin)
{
    bool has_traits = linker->declaration->trait_count;

    start_class(linker, builtin);
    add_own_members(linker);
    if (linker->class->flags & CLASS_ENUM)
        enum_add_methods(linker);
    if (has_traits) {
        use_trait_methods(linker, false);
        use_trait_constants(linker);
        use_trait_properties(linker);
    }
    list_interfaces(linker);
    if (linker->parent)
        extend_parent(linker);
    lay_out_properties(linker);
    if (has_traits)
        use_trait_methods(linker, true);
    implement_interfaces(linker);
    finish_class(linker);
}
