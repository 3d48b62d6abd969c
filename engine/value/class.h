/* class.h: classes, interfaces, traits and enums.
 *
 * The compiler makes a DECLARATION: a Class with only its own members and the names of what it builds on. Linking
 * makes a second Class from it. Both are immutable and may lie in the opcode cache, so whatever a request computes or
 * changes (static properties, constants that are expressions) is kept apart, under `state_symbol`. */
#pragma once
#include "value/function.h"

/* Beside the MODIFIER_ bits. */
typedef enum MemberFlag {
    MEMBER_VIRTUAL = 1 << 13, /* a property with no slot, which hooks or its class's handlers provide */
    MEMBER_PROMOTED = 1 << 14,
    MEMBER_SHADOWS_PRIVATE = 1 << 15, /* an ancestor has a private property of this name */
    MEMBER_DEPRECATED = 1 << 16,
    MEMBER_ENUM_CASE = 1 << 17, /* its `initial` is the backing value, if any */
} MemberFlag;

struct Property {
    Type type;
    uint32_t flags;
    uint32_t slot; /* in the object, or among its owner's statics */
    String *name;
    String *mangled_name;      /* as an (array) cast shows it */
    const Class *owner;        /* the class that declared it, or took it from a trait */
    const Property *prototype; /* the topmost property that this one redeclares, or NULL */
    const Function *get_hook, *set_hook;
    Initializer initial;
    String *doc_comment;
    Attributes attributes;
    uint32_t line;
};

static inline bool property_needs_slot(const Property *property)
{
    return !(property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL));
}

static inline bool property_has_hooks(const Property *property)
{
    return property->get_hook || property->set_hook;
}

typedef struct ClassConstant {
    Initializer initial;
    String *name;
    const Class *owner;
    uint32_t flags;
    uint32_t slot; /* among its owner's constants */
    Type type;
    String *doc_comment;
    Attributes attributes;
    uint32_t line;
} ClassConstant;

/* `use T { trait::method insteadof excluded; trait::method as modifiers alias; }`, with one rule an excluded trait. */
typedef struct TraitRule {
    Name trait, excluded;
    String *method, *alias;
    uint32_t modifiers;
} TraitRule;

/* Beside MODIFIER_FINAL, MODIFIER_ABSTRACT (as written) and MODIFIER_READONLY. */
typedef enum ClassFlag {
    CLASS_INTERFACE = 1 << 0,
    CLASS_TRAIT = 1 << 1,
    CLASS_ENUM = 1 << 2,
    CLASS_ANONYMOUS = 1 << 3,
    CLASS_BUILTIN = 1 << 8,
    CLASS_LINKED = 1 << 9,
    CLASS_SHARED = 1 << 10,    /* built in, or in the cache: it outlives the request */
    CLASS_TOP_LEVEL = 1 << 11, /* and simple enough for PHP to declare it ahead of its statement */
    CLASS_HAS_ABSTRACT_MEMBERS = 1 << 12,
    CLASS_NEEDS_EVALUATION = 1 << 13, /* `new` must go through class_defaults() */
    CLASS_HAS_HOOKS = 1 << 14,
    CLASS_HAS_TYPED_PROPERTIES = 1 << 15,
    CLASS_ALLOWS_DYNAMIC = 1 << 16,
    CLASS_FORBIDS_DYNAMIC = 1 << 17,
    CLASS_NOT_SERIALIZABLE = 1 << 18,
    CLASS_NOT_CLONEABLE = 1 << 19,
    CLASS_DEPRECATED = 1 << 20,
    /* It is, or implements, one of the interfaces that the engine knows. */
    CLASS_TRAVERSABLE = 1 << 21,
    CLASS_ITERATOR = 1 << 22,
    CLASS_AGGREGATE = 1 << 23,
    CLASS_ARRAY_ACCESS = 1 << 24,
    CLASS_COUNTABLE = 1 << 25,
    CLASS_THROWABLE = 1 << 26,
    CLASS_NOT_COMPARABLE = 1 << 27, /* an object equals only itself */
    CLASS_OPAQUE =
        CLASS_NOT_COMPARABLE | CLASS_NOT_SERIALIZABLE | CLASS_FORBIDS_DYNAMIC, /* a handle that was a resource */
    CLASS_NOT_INSTANTIABLE =
        CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM | MODIFIER_ABSTRACT | CLASS_HAS_ABSTRACT_MEMBERS,
} ClassFlag;

/* The methods that the engine calls by itself. Those of an interface are found only in classes that implement it. */
#define SPECIAL_METHODS(X) \
    X(CONSTRUCT, "__construct") \
    X(DESTRUCT, "__destruct") \
    X(CLONE, "__clone") \
    X(GET, "__get") \
    X(SET, "__set") \
    X(ISSET, "__isset") \
    X(UNSET, "__unset") \
    X(CALL, "__call") \
    X(CALL_STATIC, "__callstatic") \
    X(INVOKE, "__invoke") \
    X(TO_STRING, "__tostring") \
    X(DEBUG_INFO, "__debuginfo") \
    X(SERIALIZE, "__serialize") \
    X(UNSERIALIZE, "__unserialize") \
    X(OFFSET_GET, "offsetget") \
    X(OFFSET_SET, "offsetset") \
    X(OFFSET_EXISTS, "offsetexists") \
    X(OFFSET_UNSET, "offsetunset") \
    X(GET_ITERATOR, "getiterator") \
    X(REWIND, "rewind") \
    X(VALID, "valid") \
    X(CURRENT, "current") \
    X(KEY, "key") \
    X(NEXT, "next") \
    X(COUNT, "count")

typedef enum SpecialMethod {
#define X(identifier, name) SPECIAL_##identifier,
    SPECIAL_METHODS(X)
#undef X
    SPECIAL_METHOD_TOTAL
} SpecialMethod;

struct Class {
    uint32_t flags;
    uint32_t slot_count;
    uint32_t native_size;                  /* of the C struct ahead of each object; a multiple of 16 */
    uint32_t state_symbol;                 /* anonymous */
    const struct ObjectHandlers *handlers; /* never NULL once linked; inherited */
    const Value *defaults;                 /* by slot, immutable; undefined if uninitialized or computed */
    const Class *parent;
    const Class *const *interfaces; /* all of them, inherited ones too */
    uint32_t interface_count;
    uint32_t own_static_count, own_constant_count;
    ValueType backing_type; /* an enum's, or TYPE_UNDEFINED */
    Name name;
    const Property *const *slots; /* the property of each slot, with ancestors' private ones */
    Array *properties;            /* tables, inherited members too, in Reflection's order; methods by lowercase name */
    Array *methods;
    Array *constants;
    const Function *special[SPECIAL_METHOD_TOTAL];

    const Class *declaration; /* what it was linked from */
    Name parent_name;
    const Name *interface_names, *trait_names;
    const TraitRule *trait_rules;
    uint32_t interface_name_count, trait_count, trait_rule_count;
    uint32_t start_line, end_line;
    const Unit *unit;
    String *doc_comment;
    Attributes attributes;
    const char *extension; /* a built-in's */
};

/* For messages: it ends at the NUL in an anonymous class's name. */
static inline const char *class_name(const Class *class)
{
    return class->name.text->bytes;
}

/* Whether `class` is `ancestor`, extends it or implements it. */
ALWAYS_INLINE bool class_is_a(const Class *class, const Class *ancestor)
{
    if (class == ancestor)
        return true;
    if (ancestor->flags & CLASS_INTERFACE) {
        for (uint32_t i = 0; i < class->interface_count; i++)
            if (class->interfaces[i] == ancestor)
                return true;
        return false;
    }
    while ((class = class->parent))
        if (class == ancestor)
            return true;
    return false;
}

/* Whether code in `scope`, which may be NULL, sees a member with these modifiers. For a protected member that
 * overrides another, `owner` is the prototype's. */
static inline bool member_is_visible(uint32_t modifiers, const Class *owner, const Class *scope)
{
    if (!(modifiers & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)) || owner == scope)
        return true;
    return scope && (modifiers & MODIFIER_PROTECTED) && (class_is_a(scope, owner) || class_is_a(owner, scope));
}

static inline const char *visibility_name(uint32_t modifiers)
{
    return modifiers & MODIFIER_PRIVATE ? "private" : modifiers & MODIFIER_PROTECTED ? "protected" : "public";
}

/* "class", "interface", "trait" or "enum". */
const char *class_kind_name(const Class *class);

/* Returns the method, whatever its visibility, or NULL. `name` may be in any case. */
static inline const Function *class_find_method(const Class *class, const char *name, size_t length)
{
    return table_find_lowercase(class->methods, name, length);
}

/* A global constant. */
typedef struct Constant {
    Value value;
    String *name;
    bool is_builtin, is_deprecated;
    bool is_foldable;        /* a built-in that is the same in every request, so the compiler may copy it */
    const char *extension;   /* a built-in's */
    const char *deprecation; /* a built-in's: what follows "is deprecated" */
    const Unit *unit;        /* where a script declared it */
    Attributes attributes;
} Constant;
