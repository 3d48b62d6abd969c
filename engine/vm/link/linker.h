/* linker.h: what the files of this folder share while they turn a declaration into a class.
 *
 * Linking has three stages. LOADING finds the parent, traits and interfaces. BUILDING makes the Class, runs no PHP
 * code, and notes as obligations the checks that need a class which is not there yet. SETTLING autoloads those classes,
 * repeats the checks and declares the class. Until then the class is PENDING: scripts cannot see it, but the classes
 * that it causes to be loaded can mention it and, once it is built, extend it. */
#pragma once
#include "base/arena.h"
#include "cache/linked_classes.h"
#include "vm/link.h"
#include "vm/signature_text.h"

typedef enum Verdict {
    VERDICT_COMPATIBLE,
    VERDICT_UNRESOLVED, /* it depends on a class that is not loaded */
    VERDICT_TENTATIVE,  /* only a built-in's tentative return type is broken */
    VERDICT_INCOMPATIBLE,
} Verdict;

typedef enum ObligationKind {
    OBLIGATION_METHOD,
    OBLIGATION_PROPERTY,
    OBLIGATION_CONSTANT,
    OBLIGATION_SET_HOOK, /* `child` is a Property, whose hook must accept its type */
} ObligationKind;

/* That a member may stand for the one that it overrides. */
typedef struct Obligation {
    ObligationKind kind;
    const void *child, *parent;
} Obligation;

/* A constant or property that a trait declares again: the two values must be identical. */
typedef struct Collision {
    const Initializer *first, *second;
    const char *message;
} Collision;

typedef struct Linker {
    Vm *vm;
    struct Linker *next_pending;
    Arena arena; /* for what ends with the linking */
    const Class *declaration;
    Class *class;        /* NULL while loading */
    const Class *result; /* NULL until settled */

    const Class **bases; /* the parent, if there is one, then the traits, then the interfaces as written */
    uint32_t base_count;
    const Class *parent;
    const Class *const *traits, *const *interfaces;

    Obligation *obligations;
    Collision *collisions;
    ConsultedClass *consulted;
    LinkWarning *warnings;
    const Function **trait_implementations; /* the methods that stand for a trait's abstract ones */
    uint32_t obligation_count, collision_count, consulted_count, warning_count, trait_implementation_count;
    const String *missing_class; /* the first that the latest check could not find */

    bool is_early;     /* ahead of its script, where nothing may be autoloaded */
    bool is_private;   /* this request refers to `class` or has shaped a warning, so no shared copy may replace it */
    bool is_relied_on; /* another class has taken for granted that it will be linked */
    bool is_being_walked;
} Linker;

/* Whether the class is checked against its ancestors. Built-ins are trusted. */
static inline bool linker_checks(const Linker *linker)
{
    return !(linker->class->flags & CLASS_BUILTIN);
}

/* A copy that lasts as long as the class. */
#define LINKER_COPY(linker, original) \
    memcpy(vm_allocate((linker)->vm, sizeof *(original)), original, sizeof *(original))

/* find.c */

/* For a name that is not declared. Returns NULL for a pending class too. */
const Class *class_autoload(Vm *vm, const Name *name);

/* pending.c */

void pending_add(Linker *linker);
void pending_remove(Linker *linker);
Linker *pending_find(Vm *vm, const String *name);

/* Notes a class that some pending class's obligation waits for. */
void pending_await(Vm *vm, String *name);

/* Autoloads all that is awaited. An exception is fatal. */
void pending_load_awaited(Linker *linker);

/* diagnostics.c */

/* A NULL `method` stands for the class as a whole. */
NORETURN void link_fail(Linker *linker, const Function *method, const char *format, ...) PRINTF_LIKE(3, 4);
NORETURN void link_fail_at(Linker *linker, ErrorLevel level, Location location, const char *message);

/* Ends the request for the pending exception, which `context` introduces. */
NORETURN void link_fail_for_exception(Linker *linker, const char *context);

/* Warnings wait until link_raise_warnings(), so that no error handler sees half a class. */
void link_warn(Linker *linker, ErrorLevel level, const Function *method, const char *format, ...) PRINTF_LIKE(4, 5);
void link_raise_warnings(Vm *vm, const LinkWarning *warnings, uint32_t count);

/* Return text in the linker's arena. */
const char *link_type_text(Linker *linker, const Type *type, const Class *scope);
const char *link_method_text(Linker *linker, const Function *method);

/* build.c */

/* Makes `linker->class` from the declaration and its bases. `builtin` is NULL for a script's class. */
void class_build(Linker *linker, const BuiltinClass *builtin);

/* The class's own copy of a member of its declaration or of a trait. */
Function *link_copy_method(Linker *linker, const Function *method);
Property *link_add_property(Linker *linker, const Property *property);
void link_add_constant(Linker *linker, const ClassConstant *constant);

/* methods.c, properties.c and constants.c: each takes over the members of the parent or of an interface. */

void inherit_methods(Linker *linker, const Class *ancestor);
void inherit_properties(Linker *linker, const Class *ancestor);
void inherit_constants(Linker *linker, const Class *ancestor);

/* Checks a method or hook against the one that it overrides. Returns it with its prototype set, as a copy unless it is
 * the class's own. */
const Function *override_method(Linker *linker, const Function *child, const Function *parent);

/* Checks a method against a trait's abstract one. */
void implement_trait_method(Linker *linker, const Function *child, const Function *required);

/* Numbers the slots of the class's own properties, and fills in `slots` and `defaults`. */
void lay_out_properties(Linker *linker);

/* interfaces.c */

void list_interfaces(Linker *linker);
void implement_interfaces(Linker *linker);

/* traits.c and trait_methods.c */

void use_trait_methods(Linker *linker, bool takes_abstract);
void use_trait_constants(Linker *linker);
void use_trait_properties(Linker *linker);

/* Compares the values in `collisions`, which may run PHP code. */
MUST_CHECK bool check_trait_collisions(Linker *linker);

/* enums.c */

void enum_add_methods(Linker *linker);
void enum_check(Linker *linker);

/* verify.c */

void verify_class(Linker *linker);
void verify_override_attributes(Linker *linker);

/* variance.c */

/* Whether every value of `child` is one of `parent`. The scopes say what `self` and `parent` mean in each. */
Verdict type_is_subtype(Linker *linker, const Type *child, const Class *child_scope, const Type *parent,
                        const Class *parent_scope);

/* obligations.c */

/* Checks now if it can, and else when the class is settled. */
void link_require(Linker *linker, ObligationKind kind, const void *child, const void *parent);
void link_resolve_obligations(Linker *linker);
