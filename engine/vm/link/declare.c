/* declare.c: takes a declaration through the stages of linking, or finds its class in the cache, and declares it. */
#include "value/php5.h"
#include "vm/attribute.h"
#include "vm/class_alias.h"
#include "vm/link/linker.h"

#define QUICK_BASE_LIMIT 16

/* What a declaration's own state slot holds, where it is not an anonymous class's linked class. */
static char statement_has_run, loaded_again;

const char *class_redeclaration_message(Vm *vm, const Class *existing, const String *name)
{
    if (existing->flags & CLASS_BUILTIN)
        return vm_format(vm, "Cannot redeclare %s %s", class_kind_name(existing), name->bytes);
    return vm_format(vm, "Cannot redeclare %s %s (previously declared in %s:%u)", class_kind_name(existing),
                     name->bytes, unit_path(vm, existing->unit)->bytes, existing->start_line);
}

static NORETURN void fail_redeclaration(Vm *vm, const Class *declaration, const Class *existing)
{
    fatal_error_at(vm, E_COMPILE_ERROR, (Location){unit_path(vm, declaration->unit), declaration->start_line}, "%s",
                   class_redeclaration_message(vm, existing, existing->name.text));
}

static const Class *publish(Vm *vm, const Class *class)
{
    if (!name_declare(vm, &class->name, class))
        fail_redeclaration(vm, class, name_find(vm, &class->name));
    return class;
}

/* The class or the pending declaration that has the name, or NULL. */
static const Class *holder_of_name(Vm *vm, const Name *name)
{
    const Class *class = name_find(vm, name);

    if (class && name_yields(vm, name))
        class = NULL;
    const Linker *pending = class ? NULL : pending_find(vm, name->text);

    return pending ? pending->declaration : class;
}

static Linker *linker_new(Vm *vm, const Class *declaration)
{
    uint32_t parent_count = declaration->parent_name.text ? 1 : 0;
    uint32_t base_count = parent_count + declaration->trait_count + declaration->interface_name_count;
    Linker *linker = heap_allocate_zeroed(&vm->heap, sizeof(Linker) + base_count * sizeof(Class *));

    linker->vm = vm;
    linker->arena.heap = &vm->heap;
    linker->declaration = declaration;
    linker->bases = (const Class **)(linker + 1);
    linker->base_count = base_count;
    linker->traits = linker->bases + parent_count;
    linker->interfaces = linker->traits + declaration->trait_count;
    pending_add(linker);
    return linker;
}

static void linker_free(Linker *linker)
{
    pending_remove(linker);
    arena_free(&linker->arena);
    vm_free(linker->vm, linker, sizeof(Linker) + linker->base_count * sizeof(Class *));
}

static const Class *load_base(Linker *linker, const Name *name, const char *kind)
{
    Vm *vm = linker->vm;
    const Class *base = name_find(vm, name);

    if (base)
        return base;

    Linker *pending = pending_find(vm, name->text);
    if (pending && pending->class) {
        pending->is_private = true;
        return pending->class;
    }
    base = class_autoload(vm, name);
    if (!base && !vm->exception)
        throw_error(vm, "%s \"%s\" not found", kind, name->text->bytes);
    return base;
}

static const Class *load_trait(Linker *linker, const Name *name)
{
    const Class *trait = load_base(linker, name, "Trait");

    if (trait && !(trait->flags & CLASS_TRAIT)) {
        throw_error(linker->vm, "%s cannot use %s - it is not a trait", class_name(linker->declaration),
                    class_name(trait));
        return NULL;
    }
    if (trait && (trait->flags & CLASS_DEPRECATED) && !report_deprecated_trait(linker->vm, trait, linker->declaration))
        return NULL;
    return trait;
}

static bool load_bases(Linker *linker)
{
    const Class *declaration = linker->declaration;
    const Class **base = linker->bases;

    if (declaration->parent_name.text &&
        !(*base++ = linker->parent = load_base(linker, &declaration->parent_name, "Class")))
        return false;
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        if (!(*base++ = load_trait(linker, &declaration->trait_names[i])))
            return false;
    for (uint32_t i = 0; i < declaration->interface_name_count; i++)
        if (!(*base++ = load_base(linker, &declaration->interface_names[i], "Interface")))
            return false;
    return true;
}

/* A subclass settles its pending bases itself, before the frames that are linking them get to it. */
static void settle(Linker *linker)
{
    Vm *vm = linker->vm;

    if (linker->result)
        return;
    for (uint32_t i = 0; i < linker->base_count; i++) {
        Linker *pending = pending_find(vm, linker->bases[i]->name.text);
        if (pending && pending->class == linker->bases[i])
            settle(pending);
    }
    link_resolve_obligations(linker);
    verify_override_attributes(linker);

    const Class *class = linker->class;
    if (!linker->is_private && !(class->flags & CLASS_ANONYMOUS))
        class = linked_class_store(vm, (LinkedClass){class, linker->warnings, linker->warning_count}, linker->bases,
                                   linker->base_count, linker->consulted, linker->consulted_count);
    pending_remove(linker);
    linker->result = publish(vm, class);
}

static bool has_pending_base(const Linker *linker)
{
    for (uint32_t i = 0; i < linker->base_count; i++)
        if (pending_find(linker->vm, linker->bases[i]->name.text))
            return true;
    return false;
}

/* Returns the class, now declared, if the cache has it. An error handler may have thrown meanwhile. */
static const Class *reuse_class(Vm *vm, const Class *declaration, const Class *const *bases, uint32_t base_count)
{
    const LinkedClass *linked = linked_class_find(vm, declaration, bases, base_count);

    if (!linked)
        return NULL;
    publish(vm, linked->class);
    link_raise_warnings(vm, linked->warnings, linked->warning_count);
    return linked->class;
}

/* The same. Returns NULL on failure, and when an early attempt would need a class that is not there yet. */
static const Class *link_class(Linker *linker)
{
    class_build(linker, NULL);
    if (linker->is_early && linker->obligation_count)
        return NULL;
    verify_class(linker);
    if ((linker->is_early && linker->obligation_count) || !check_trait_collisions(linker))
        return NULL;
    if (linker->obligation_count || has_pending_base(linker))
        pending_load_awaited(linker);
    settle(linker);
    link_raise_warnings(linker->vm, linker->warnings, linker->warning_count);
    return linker->result;
}

static const Class *declare_now(Vm *vm, const Class *declaration)
{
    Linker *linker = linker_new(vm, declaration);
    const Class *class = NULL;

    if (load_bases(linker)) {
        class = reuse_class(vm, declaration, linker->bases, linker->base_count);
        if (!class)
            class = link_class(linker);
    } else if (linker->is_relied_on) {
        link_fail_for_exception(
            linker, vm_format(vm, "During inheritance of %s with variance dependencies", class_name(declaration)));
    }
    linker_free(linker);
    return vm->exception ? NULL : class;
}

/* The common case: all bases are declared, and the cache has the class. Returns NULL for any other. */
static const Class *declare_quickly(Vm *vm, const Class *declaration)
{
    const Class *bases[QUICK_BASE_LIMIT], **base = bases;

    if (!(declaration->flags & CLASS_SHARED) ||
        declaration->trait_count + declaration->interface_name_count >= QUICK_BASE_LIMIT)
        return NULL;
    if (declaration->parent_name.text)
        *base++ = name_find(vm, &declaration->parent_name);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        *base++ = name_find(vm, &declaration->trait_names[i]);
    for (uint32_t i = 0; i < declaration->interface_name_count; i++)
        *base++ = name_find(vm, &declaration->interface_names[i]);
    for (const Class **found = bases; found < base; found++)
        if (!*found || ((*found)->flags & CLASS_DEPRECATED))
            return NULL;
    return reuse_class(vm, declaration, bases, (uint32_t)(base - bases));
}

static const Class *declare_anonymous(Vm *vm, const Class *declaration)
{
    const Class *class = vm->symbols[declaration->state_symbol];

    if (!class && (class = declare_now(vm, declaration)))
        symbol_set_state(vm, declaration->state_symbol, (void *)class);
    return class;
}

const Class *class_declare(Vm *vm, const Class *declaration)
{
    if (declaration->flags & CLASS_ANONYMOUS)
        return declare_anonymous(vm, declaration);

    const Class *existing = holder_of_name(vm, &declaration->name);
    if (declaration->flags & CLASS_TOP_LEVEL) {
        bool is_first_load = vm->symbols[declaration->state_symbol] != &loaded_again;

        symbol_set_state(vm, declaration->state_symbol, &statement_has_run);
        if (existing && existing->declaration == declaration && is_first_load)
            return existing;
    }
    if (existing)
        fail_redeclaration(vm, declaration, existing);

    const Class *class = declare_quickly(vm, declaration);
    if (!class)
        return declare_now(vm, declaration);
    return vm->exception ? NULL : class;
}

static void declare_early(Vm *vm, const Class *declaration)
{
    const Class *parent = NULL;

    if (declaration->parent_name.text && !(parent = name_find(vm, &declaration->parent_name)))
        return;
    if (holder_of_name(vm, &declaration->name) || reuse_class(vm, declaration, &parent, parent ? 1 : 0))
        return;

    Linker *linker = linker_new(vm, declaration);
    linker->is_early = true;
    if (parent)
        linker->bases[0] = linker->parent = parent;
    link_class(linker);
    linker_free(linker);
}

bool classes_declare_early(Vm *vm, const Unit *unit)
{
    for (uint32_t i = 0; i < unit->class_count && !vm->exception; i++) {
        const Class *declaration = unit->classes[i];

        if (!(declaration->flags & CLASS_TOP_LEVEL))
            continue;
        if (vm->symbols[declaration->state_symbol] == &statement_has_run)
            symbol_set_state(vm, declaration->state_symbol, &loaded_again);
        declare_early(vm, declaration);
    }
    return !vm->exception;
}
