/* linked_classes.c: linked classes by all that went into them. */
#include "cache/linked_classes.h"
#include "cache/copy.h"
#include "cache/local_symbols.h"
#include "cache/trail.h"

/* How many classes one declaration and its bases may give, which differ only in what they consulted. */
#define VARIANT_LIMIT 16

typedef struct Expectation {
    Name name;
    const Class *class;
} Expectation;

typedef struct ClassEntry {
    const Class *declaration;
    LinkedClass linked;
    const Class *const *bases;
    const Expectation *expectations;
    uint32_t base_count, expectation_count;
} ClassEntry;

static uint32_t entry_hash(const ClassEntry *entry)
{
    uint32_t hash = hash_integer((intptr_t)entry->declaration);
    for (uint32_t i = 0; i < entry->base_count; i++)
        hash = hash_integer((intptr_t)entry->bases[i] ^ (int64_t)hash << 32);
    return hash;
}

static bool has_same_sources(const ClassEntry *entry, const ClassEntry *other)
{
    if (entry->declaration != other->declaration || entry->base_count != other->base_count)
        return false;
    for (uint32_t i = 0; i < entry->base_count; i++)
        if (entry->bases[i] != other->bases[i])
            return false;
    return true;
}

static bool meets_expectations(Vm *vm, const ClassEntry *entry)
{
    symbols_catch_up(vm);
    for (uint32_t i = 0; i < entry->expectation_count; i++)
        if (name_find(vm, &entry->expectations[i].name) != entry->expectations[i].class)
            return false;
    return true;
}

static COLD void note_entry(Vm *vm, uint32_t hash, const ClassEntry *entry)
{
    trail_note_entry(vm, TABLE_CLASSES, hash, entry, sizeof *entry);
    trail_note(vm, entry->bases, entry->base_count * sizeof(Class *));
    trail_note(vm, entry->expectations, entry->expectation_count * sizeof(Expectation));
    trail_note(vm, entry->linked.class, offsetof(Class, slots));
    trail_note(vm, &entry->linked.class->declaration, sizeof(Class *));
}

const LinkedClass *linked_class_find(Vm *vm, const Class *declaration, const Class *const *bases, uint32_t base_count)
{
    if (!(declaration->flags & CLASS_SHARED) || !generation_of(vm))
        return NULL;
    const Generation *generation = generation_of(vm);
    const ClassEntry wanted = {.declaration = declaration, .bases = bases, .base_count = base_count}, *entry;
    CANDIDATES_FOREACH (generation, TABLE_CLASSES, entry_hash(&wanted), entry) {
        if (trail_is_recording(vm))
            note_entry(vm, entry_hash(&wanted), entry);
        if (has_same_sources(entry, &wanted) && meets_expectations(vm, entry))
            return &entry->linked;
    }
    return NULL;
}

static bool has_same_expectations(const ClassEntry *entry, const ClassEntry *other)
{
    if (entry->expectation_count != other->expectation_count)
        return false;
    for (uint32_t i = 0; i < entry->expectation_count; i++)
        if (entry->expectations[i].class != other->expectations[i].class ||
            !string_equals(entry->expectations[i].name.text, other->expectations[i].name.text))
            return false;
    return true;
}

/* Returns the entry that is the same as `wanted`, or NULL with the count of its variants. */
static const ClassEntry *find_same(const Generation *generation, const ClassEntry *wanted, uint32_t *variant_count)
{
    *variant_count = 0;
    const ClassEntry *entry;
    CANDIDATES_FOREACH (generation, TABLE_CLASSES, entry_hash(wanted), entry) {
        if (!has_same_sources(entry, wanted))
            continue;
        if (has_same_expectations(entry, wanted))
            return entry;
        ++*variant_count;
    }
    return NULL;
}

static const void *build_entry(Image *image, const void *data)
{
    const ClassEntry *wanted = data;
    uint32_t variant_count;
    const ClassEntry *rival = find_same(image_generation(image), wanted, &variant_count);
    if (rival)
        return rival;

    ClassEntry *entry = image_copy(image, wanted, sizeof *wanted);
    entry->bases = image_address(image, image_copy(image, wanted->bases, wanted->base_count * sizeof(Class *)));
    Expectation *expectations =
        image_copy(image, wanted->expectations, wanted->expectation_count * sizeof(Expectation));
    for (uint32_t i = 0; i < wanted->expectation_count; i++)
        relocate_name(image, &expectations[i].name);
    entry->expectations = image_address(image, expectations);
    LinkWarning *warnings =
        image_copy(image, wanted->linked.warnings, wanted->linked.warning_count * sizeof(LinkWarning));
    for (uint32_t i = 0; i < wanted->linked.warning_count; i++)
        warnings[i].diagnostic.message = image_string(image, warnings[i].diagnostic.message);
    entry->linked.warnings = image_address(image, warnings);
    entry->linked.class = copy_linked_class(image, wanted->linked.class);
    image_publish(image, TABLE_CLASSES, entry_hash(wanted), entry, NULL);
    return image_address(image, entry);
}

static bool is_shared(const Class *class)
{
    return !class || class->flags & CLASS_SHARED;
}

const Class *linked_class_store(Vm *vm, LinkedClass linked, const Class *const *bases, uint32_t base_count,
                                const ConsultedClass *consulted, uint32_t consulted_count)
{
    const Class *class = linked.class;
    bool is_shareable = generation_of(vm) && is_shared(class->declaration);
    for (uint32_t i = 0; i < base_count; i++)
        is_shareable &= is_shared(bases[i]);
    for (uint32_t i = 0; i < consulted_count; i++)
        is_shareable &= is_shared(consulted[i].class);
    if (!is_shareable)
        return class;

    Expectation *expectations = vm_allocate(vm, consulted_count * sizeof *expectations);
    for (uint32_t i = 0; i < consulted_count; i++) {
        String *name = string_intern(vm, consulted[i].name->bytes, consulted[i].name->length);
        expectations[i] = (Expectation){name_new(vm, SYMBOL_CLASS, name, false), consulted[i].class};
    }
    ClassEntry wanted = {class->declaration, linked, bases, expectations, base_count, consulted_count};
    uint32_t variant_count;
    const ClassEntry *entry = find_same(generation_of(vm), &wanted, &variant_count);
    if (!entry && variant_count < VARIANT_LIMIT)
        entry = image_store(vm, build_entry, &wanted);
    vm_free(vm, expectations, consulted_count * sizeof *expectations);
    symbols_catch_up(vm);
    return entry ? entry->linked.class : class;
}
