/* builtin.c: links the classes that lib/ declares. */
#include "vm/link/linker.h"
#include "vm/link_builtin.h"

static uint32_t interface_flag(const String *name)
{
    static const struct {
        const char *name;
        ClassFlag flag;
    } known[] = {
        {"Traversable", CLASS_TRAVERSABLE},  {"Iterator", CLASS_ITERATOR},   {"IteratorAggregate", CLASS_AGGREGATE},
        {"ArrayAccess", CLASS_ARRAY_ACCESS}, {"Countable", CLASS_COUNTABLE}, {"Throwable", CLASS_THROWABLE},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (string_is(name, known[i].name))
            return known[i].flag;
    return 0;
}

static const Class *builtin_base(Vm *boot, const Class *declaration, const Name *name)
{
    const Class *base = symbol_find_builtin(boot, SYMBOL_CLASS, name->text->bytes, name->text->length);

    if (!base)
        fatal_error(boot, "The built-in %s builds on %s, which does not exist", class_name(declaration),
                    name->text->bytes);
    return base;
}

const Class *class_link_builtin(Vm *boot, const Class *declaration, const BuiltinClass *builtin)
{
    Linker linker = {.vm = boot, .arena.heap = &boot->heap, .declaration = declaration};
    const Class **interfaces = arena_allocate(&linker.arena, declaration->interface_name_count * sizeof(Class *));
    BuiltinClass completed = *builtin;

    if (declaration->parent_name.text)
        linker.parent = builtin_base(boot, declaration, &declaration->parent_name);
    for (uint32_t i = 0; i < declaration->interface_name_count; i++)
        interfaces[i] = builtin_base(boot, declaration, &declaration->interface_names[i]);
    linker.interfaces = interfaces;
    completed.flags |= interface_flag(declaration->name.text);
    class_build(&linker, &completed);
    arena_free(&linker.arena);
    return linker.class;
}
