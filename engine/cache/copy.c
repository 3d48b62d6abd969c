/* copy.c: the walk over everything that the compiler and the linker make.
 *
 * A copy_ function takes an original and returns the shared address of its copy. A relocate_ function changes a
 * structure that has been copied byte for byte, and so still points at the originals. */
#include "cache/copy.h"
#include "value/array_storage.h"

static const Function *copy_function(Image *image, const Function *function);
static const Class *copy_class(Image *image, const Class *class);
static void relocate_value(Image *image, void *item);

static bool stays(const Image *image, const void *original)
{
    return !original || generation_holds(image_generation(image), original);
}

/* For a structure that several others may point at, even from inside itself. */
static void *copy_node(Image *image, const void *original, size_t size, Relocator *relocate)
{
    if (stays(image, original))
        return (void *)original;
    void *copy = image_recall(image, original);
    if (copy)
        return copy;
    image_check_stack(image);
    void *draft = image_copy(image, original, size);
    copy = image_address(image, draft);
    image_remember(image, original, copy);
    relocate(image, draft);
    return copy;
}

static void *copy_vector(Image *image, const void *items, size_t count, size_t item_size, Relocator *relocate)
{
    if (stays(image, items))
        return (void *)items;
    char *draft = image_copy(image, items, count * item_size);
    for (size_t i = 0; relocate && i < count; i++)
        relocate(image, draft + i * item_size);
    return image_address(image, draft);
}

#define RELOCATE_VECTOR(image, items, count, relocate) \
    ((items) = copy_vector(image, items, count, sizeof *(items), relocate))

/* Values */

static void relocate_string(Image *image, void *item)
{
    String **string = item;
    *string = image_string(image, *string);
}

/* The copy keeps its `capacity`, which is what a duplicate is sized by, but only the room for what is used. */
static Array *copy_array(Image *image, const Array *array, Relocator *relocate)
{
    if (stays(image, array) || array == array_empty())
        return (Array *)array;
    Array *copy = image_recall(image, array);
    if (copy)
        return copy;
    image_check_stack(image);
    Array *draft = image_copy(image, array, sizeof *array);
    draft->header = (Counted){2, (array->header.bits & (COUNTED_TYPE_MASK | COUNTED_ACYCLIC)) | COUNTED_IMMUTABLE};
    copy = image_address(image, draft);
    image_remember(image, array, copy);

    bool is_packed = array_is_packed(array);
    size_t heads_size = is_packed ? 0 : array_heads_size(array);
    size_t elements_size = array->used * (is_packed ? sizeof(Value) : sizeof(Bucket));
    const char *storage = is_packed ? (const char *)array->values : (const char *)array->buckets - heads_size;
    draft->values = (Value *)((char *)image_copy(image, storage, heads_size + elements_size) + heads_size);
    ARRAY_FOREACH (draft, entry) {
        relocate(image, entry.value);
        if (entry.key.string)
            relocate_string(image, &CONTAINER_OF(entry.value, Bucket, value)->string);
    }
    draft->values = image_address(image, draft->values);
    return copy;
}

static void relocate_value(Image *image, void *item)
{
    Value *value = item;
    if (value_is_string(value))
        relocate_string(image, &value->string);
    else if (value_is_array(value))
        value->array = copy_array(image, value->array, relocate_value);
    else if (value->is_counted)
        image_abandon(image);
    value->is_counted = false;
}

Array *copy_constant_array(Image *image, const Array *array)
{
    return copy_array(image, array, relocate_value);
}

/* Signatures */

void relocate_name(Image *image, Name *name)
{
    relocate_string(image, &name->text);
    name->symbol = image_symbol(image, name->symbol);
    name->fallback = image_symbol(image, name->fallback);
}

static void relocate_listed_name(Image *image, void *item)
{
    relocate_name(image, item);
}

static void relocate_type_class(Image *image, void *item)
{
    relocate_name(image, &((TypeClass *)item)->name);
}

static void relocate_type(Image *image, Type *type)
{
    RELOCATE_VECTOR(image, type->classes, type->class_count, relocate_type_class);
}

static void relocate_initializer(Image *image, Initializer *initializer)
{
    relocate_value(image, &initializer->value);
    initializer->thunk = copy_function(image, initializer->thunk);
    relocate_string(image, &initializer->source);
}

static void relocate_attribute_argument(Image *image, void *item)
{
    AttributeArgument *argument = item;
    relocate_string(image, &argument->name);
    relocate_initializer(image, &argument->value);
}

static void relocate_attribute(Image *image, void *item)
{
    Attribute *attribute = item;
    relocate_string(image, &attribute->name);
    RELOCATE_VECTOR(image, attribute->arguments, attribute->argument_count, relocate_attribute_argument);
    relocate_string(image, &attribute->delayed_error);
}

static void relocate_attributes(Image *image, void *item)
{
    Attributes *attributes = item;
    RELOCATE_VECTOR(image, attributes->items, attributes->count, relocate_attribute);
}

static void relocate_parameter(Image *image, void *item)
{
    Parameter *parameter = item;
    relocate_type(image, &parameter->type);
    relocate_initializer(image, &parameter->initial);
    relocate_string(image, &parameter->name);
    relocate_attributes(image, &parameter->attributes);
}

/* Functions */

static void relocate_static_variable(Image *image, void *item)
{
    StaticVariable *variable = item;
    relocate_string(image, &variable->name);
    relocate_value(image, &variable->initial);
}

/* The block of names, literals and instructions. */
static const Instruction *copy_instructions(Image *image, const Bytecode *bytecode)
{
    const Instruction *copy = image_recall(image, bytecode->instructions);
    if (copy)
        return copy;
    size_t constants_size = bytecode->name_count * sizeof(Name) + bytecode->literal_count * sizeof(Value);
    image_align(image, sizeof(Instruction));
    Name *names = image_copy(image, (const char *)bytecode->instructions - constants_size,
                             constants_size + bytecode->instruction_count * sizeof(Instruction));
    Value *literals = (Value *)(names + bytecode->name_count);
    for (uint32_t i = 0; i < bytecode->name_count; i++)
        relocate_name(image, &names[i]);
    for (uint32_t i = 0; i < bytecode->literal_count; i++)
        relocate_value(image, &literals[i]);
    copy = image_address(image, literals + bytecode->literal_count);
    image_remember(image, bytecode->instructions, copy);
    return copy;
}

static void relocate_bytecode(Image *image, void *item)
{
    Bytecode *bytecode = item;
    bytecode->instructions = copy_instructions(image, bytecode);
    bytecode->literals = (const Value *)bytecode->instructions - bytecode->literal_count;
    bytecode->names = (const Name *)bytecode->literals - bytecode->name_count;
    RELOCATE_VECTOR(image, bytecode->notes, bytecode->instruction_count, NULL);
    RELOCATE_VECTOR(image, bytecode->lives, bytecode->live_count, NULL);
}

/* Any unit but the one being copied is in the generation, or is a built-in's. */
static const Unit *shared_unit(const Image *image, const Unit *unit)
{
    const Unit *copy = image_recall(image, unit);
    return copy ? copy : unit;
}

/* Only a function knows how long the vectors of its code are. */
static const Code *copy_code(Image *image, const Function *function)
{
    const Code *copy = stays(image, function->code) ? function->code : image_recall(image, function->code);
    if (copy || !function->code)
        return copy;
    Code *code = image_copy(image, function->code, sizeof *code);
    copy = image_address(image, code);
    image_remember(image, function->code, copy);

    code->bytecode = copy_node(image, code->bytecode, sizeof(Bytecode), relocate_bytecode);
    uint32_t parameter_count = function->parameter_count + !!(function->flags & FUNCTION_VARIADIC);
    RELOCATE_VECTOR(image, code->parameters, parameter_count, relocate_parameter);
    relocate_type(image, &code->return_type);
    RELOCATE_VECTOR(image, code->local_names, function->local_count, relocate_string);
    RELOCATE_VECTOR(image, code->statics, code->static_count, relocate_static_variable);
    code->unit = shared_unit(image, code->unit);
    image_defer(image, relocate_string, &code->doc_comment);
    relocate_attributes(image, &code->attributes);
    return copy;
}

static void relocate_function_details(Image *image, void *item)
{
    Function *function = item;
    function->code = copy_code(image, function);
    relocate_string(image, &function->name);
}

static void relocate_function(Image *image, void *item)
{
    Function *function = item;
    const Bytecode *bytecode = function->code ? function->code->bytecode : NULL;
    if (!stays(image, bytecode))
        function->entry = copy_instructions(image, bytecode) + (function->entry - bytecode->instructions);
    image_defer(image, relocate_function_details, function);
    function->scope = copy_class(image, function->scope);
    function->prototype = copy_function(image, function->prototype);
    relocate_string(image, &function->hooked_property);
    function->statics_symbol = image_symbol(image, function->statics_symbol);
}

static bool is_builtin(const Class *class)
{
    return class && class->flags & CLASS_BUILTIN;
}

/* Linking may give a class its own variant of a built-in's member, which the built-in's table does not hold. */
static const Function *copy_function(Image *image, const Function *function)
{
    if (function && is_builtin(function->scope) && function->name &&
        class_find_method(function->scope, function->name->bytes, function->name->length) == function)
        return function;
    return copy_node(image, function, sizeof *function, relocate_function);
}

static void relocate_function_pointer(Image *image, void *item)
{
    const Function **function = item;
    *function = copy_function(image, *function);
}

/* Classes */

static void relocate_property_pointer(Image *image, void *item);

static void relocate_property(Image *image, void *item)
{
    Property *property = item;
    relocate_type(image, &property->type);
    relocate_string(image, &property->name);
    relocate_string(image, &property->mangled_name);
    property->owner = copy_class(image, property->owner);
    relocate_property_pointer(image, &property->prototype);
    relocate_function_pointer(image, &property->get_hook);
    relocate_function_pointer(image, &property->set_hook);
    relocate_initializer(image, &property->initial);
    image_defer(image, relocate_string, &property->doc_comment);
    relocate_attributes(image, &property->attributes);
}

static void relocate_property_pointer(Image *image, void *item)
{
    const Property **pointer = item, *property = *pointer;
    if (!property || !is_builtin(property->owner) ||
        table_find(property->owner->properties, property->name) != property)
        *pointer = copy_node(image, property, sizeof *property, relocate_property);
}

static void relocate_constant(Image *image, void *item)
{
    ClassConstant *constant = item;
    relocate_initializer(image, &constant->initial);
    relocate_string(image, &constant->name);
    constant->owner = copy_class(image, constant->owner);
    relocate_type(image, &constant->type);
    image_defer(image, relocate_string, &constant->doc_comment);
    relocate_attributes(image, &constant->attributes);
}

static void relocate_constant_pointer(Image *image, void *item)
{
    const ClassConstant **pointer = item, *constant = *pointer;
    if (!is_builtin(constant->owner) || table_find(constant->owner->constants, constant->name) != constant)
        *pointer = copy_node(image, constant, sizeof *constant, relocate_constant);
}

static void relocate_trait_rule(Image *image, void *item)
{
    TraitRule *rule = item;
    relocate_name(image, &rule->trait);
    relocate_name(image, &rule->excluded);
    relocate_string(image, &rule->method);
    relocate_string(image, &rule->alias);
}

static void relocate_class_pointer(Image *image, void *item)
{
    const Class **class = item;
    *class = copy_class(image, *class);
}

/* A table's values start with their pointers, so the relocators of pointers serve for them. */
static void relocate_class(Image *image, void *item)
{
    Class *class = item;
    class->flags |= CLASS_SHARED;
    class->state_symbol = image_symbol(image, class->state_symbol);
    RELOCATE_VECTOR(image, class->defaults, class->slot_count, relocate_value);
    relocate_class_pointer(image, &class->parent);
    RELOCATE_VECTOR(image, class->interfaces, class->interface_count, relocate_class_pointer);
    relocate_name(image, &class->name);
    RELOCATE_VECTOR(image, class->slots, class->slot_count, relocate_property_pointer);
    class->properties = copy_array(image, class->properties, relocate_property_pointer);
    class->methods = copy_array(image, class->methods, relocate_function_pointer);
    class->constants = copy_array(image, class->constants, relocate_constant_pointer);
    for (size_t i = 0; i < COUNT_OF(class->special); i++)
        relocate_function_pointer(image, &class->special[i]);

    relocate_class_pointer(image, &class->declaration);
    relocate_name(image, &class->parent_name);
    RELOCATE_VECTOR(image, class->interface_names, class->interface_name_count, relocate_listed_name);
    RELOCATE_VECTOR(image, class->trait_names, class->trait_count, relocate_listed_name);
    RELOCATE_VECTOR(image, class->trait_rules, class->trait_rule_count, relocate_trait_rule);
    class->unit = shared_unit(image, class->unit);
    image_defer(image, relocate_string, &class->doc_comment);
    relocate_attributes(image, &class->attributes);
}

static const Class *copy_class(Image *image, const Class *class)
{
    if (stays(image, class) || is_builtin(class))
        return class;
    if (class->flags & CLASS_LINKED && !image_recall(image, class))
        image_abandon(image);
    return copy_node(image, class, sizeof *class, relocate_class);
}

const Class *copy_linked_class(Image *image, const Class *class)
{
    return copy_node(image, class, sizeof *class, relocate_class);
}

/* Units */

static void relocate_unit_function(Image *image, void *item)
{
    UnitFunction *function = item;
    relocate_name(image, &function->name);
    relocate_function_pointer(image, &function->function);
}

static void relocate_diagnostic(Image *image, void *item)
{
    relocate_string(image, &((Diagnostic *)item)->message);
}

static void relocate_unit(Image *image, void *item)
{
    Unit *unit = item;
    unit->is_shared = true;
    unit->state_symbol = image_symbol(image, unit->state_symbol);
    /* What every include reads goes right after the unit, and the functions and classes themselves after that. */
    const Class **classes = image_copy(image, unit->classes, unit->class_count * sizeof(Class *));
    relocate_function_pointer(image, &unit->main);
    relocate_function_details(image, image_draft(image, unit->main));
    RELOCATE_VECTOR(image, unit->functions, unit->function_count, relocate_unit_function);
    for (uint32_t i = 0; i < unit->class_count; i++)
        relocate_class_pointer(image, &classes[i]);
    unit->classes = image_address(image, classes);
    RELOCATE_VECTOR(image, unit->constant_attributes, unit->constant_attribute_count, relocate_attributes);
    RELOCATE_VECTOR(image, unit->diagnostics, unit->diagnostic_count, relocate_diagnostic);
}

const Unit *copy_unit(Image *image, const Unit *unit)
{
    return copy_node(image, unit, sizeof *unit, relocate_unit);
}
