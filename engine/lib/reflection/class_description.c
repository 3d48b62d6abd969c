/* class_description.c: describes a class, with a section for each kind of member. */
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "vm/signature_text.h"

#define MEMBER_INDENT 4

static void describe_keyword(Description *description, const Class *class)
{
    if (!(class->flags & (CLASS_INTERFACE | CLASS_TRAIT | CLASS_ENUM)))
        describe_more(
            description, "%s%s%s", class->flags & (MODIFIER_ABSTRACT | CLASS_HAS_ABSTRACT_MEMBERS) ? "abstract " : "",
            class->flags & MODIFIER_FINAL ? "final " : "", class->flags & MODIFIER_READONLY ? "readonly " : "");
    describe_more(description, "%s ", class_kind_name(class));
    buffer_append_string(&description->text, class->name.text);
}

static void describe_head(Description *description, const Class *class, const Object *object)
{
    bool is_iterable = (class->flags & CLASS_HAS_HOOKS) ||
                       ((class->flags & (CLASS_ITERATOR | CLASS_AGGREGATE)) && !(class->flags & CLASS_INTERFACE));

    describe_doc_comment(description, class->doc_comment);
    describe_line(description, "%s [ ", object ? "Object of class" : class_kind_title(class));
    describe_origin(description, class->flags & CLASS_BUILTIN, class->extension);
    describe_more(description, "> %s", is_iterable ? "<iterateable> " : "");
    describe_keyword(description, class);
    if (class->backing_type)
        describe_more(description, ": %s", class->backing_type == TYPE_INT ? "int" : "string");
    if (class->parent)
        describe_more(description, " extends %s", class_name(class->parent));
    for (uint32_t i = 0; i < class->interface_count; i++)
        describe_more(description, "%s %s",
                      i                                ? ","
                      : class->flags & CLASS_INTERFACE ? " extends"
                                                       : " implements",
                      class_name(class->interfaces[i]));
    describe_more(description, " ] {\n");
    if (!(class->flags & CLASS_BUILTIN))
        describe_line(description, "  @@ %s %u-%u\n", unit_path(description->vm, class->unit)->bytes, class->start_line,
                      class->end_line);
}

/* A section's title has the count of its members, so they are described apart first. */
typedef struct Section {
    Description members;
    uint32_t count;
} Section;

static Section section_new(const Description *outer)
{
    Section section = {.members = description_new(outer->vm)};

    section.members.indent = outer->indent + MEMBER_INDENT;
    return section;
}

static void section_finish(Description *description, const char *title, Section *section)
{
    describe_more(description, "\n");
    describe_line(description, "  - %s [%u] {\n", title, section->count);
    buffer_append(&description->text, buffer_text(&section->members.text), section->members.text.length);
    describe_line(description, "  }\n");
    buffer_free(&section->members.text);
}

static void describe_constants(Description *description, const Class *class, uint32_t case_flag)
{
    Section section = section_new(description);

    ARRAY_FOREACH (class->constants, entry) {
        const ClassConstant *constant = entry.value->pointer;

        if ((constant->flags & MEMBER_ENUM_CASE) != case_flag || description->vm->exception)
            continue;
        section.count++;
        if (case_flag)
            describe_enum_case(&section.members, constant);
        else
            describe_class_constant(&section.members, constant);
    }
    if (section.count || !case_flag)
        section_finish(description, case_flag ? "Enum cases" : "Constants", &section);
}

static void describe_properties(Description *description, const Class *class, uint32_t static_flag)
{
    Section section = section_new(description);

    ARRAY_FOREACH (class->properties, entry) {
        const Property *property = entry.value->pointer;

        if ((property->flags & MODIFIER_STATIC) != static_flag ||
            !member_is_shown(class, property->flags, property->owner))
            continue;
        section.count++;
        describe_property(&section.members, property, property->name);
    }
    section_finish(description, static_flag ? "Static properties" : "Properties", &section);
}

static void describe_dynamic_properties(Description *description, Object *object)
{
    Section section = section_new(description);
    Value instance = value_object(object);
    Array *names = reflection_dynamic_names(description->vm, &instance);

    ARRAY_FOREACH (names, entry) {
        if (table_find(object->class->properties, entry.value->string))
            continue;
        section.count++;
        describe_property(&section.members, NULL, entry.value->string);
    }
    array_release(description->vm, names);
    section_finish(description, "Dynamic properties", &section);
}

static void describe_methods(Description *description, const Class *class, uint32_t static_flag)
{
    Section section = section_new(description);

    ARRAY_FOREACH (class->methods, entry) {
        const Function *method = entry.value->pointer;

        if ((method->flags & MODIFIER_STATIC) != static_flag || !member_is_shown(class, method->flags, method->scope))
            continue;
        if (section.count++)
            describe_more(&section.members, "\n");
        describe_function(&section.members, method, class);
    }
    section_finish(description, static_flag ? "Static methods" : "Methods", &section);
}

void describe_class(Description *description, const Class *class, Object *object)
{
    describe_head(description, class, object);
    describe_constants(description, class, MEMBER_ENUM_CASE);
    describe_constants(description, class, 0);
    describe_properties(description, class, MODIFIER_STATIC);
    describe_methods(description, class, MODIFIER_STATIC);
    describe_properties(description, class, 0);
    if (object)
        describe_dynamic_properties(description, object);
    describe_methods(description, class, 0);
    describe_line(description, "}\n");
}
