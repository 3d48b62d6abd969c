/* description.c: describes functions, properties, constants and attributes. */
#include "lib/reflection/description.h"
#include "compile/closure_path.h"
#include "lib/reflection/reflector.h"
#include "vm/class_state.h"
#include "vm/signature_text.h"

void describe_line(Description *description, const char *format, ...)
{
    va_list arguments;

    buffer_append_repeated(&description->text, ' ', description->indent);
    va_start(arguments, format);
    buffer_append_vformat(&description->text, format, arguments);
    va_end(arguments);
}

void describe_more(Description *description, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    buffer_append_vformat(&description->text, format, arguments);
    va_end(arguments);
}

void describe_origin(Description *description, bool is_internal, const char *extension)
{
    describe_more(description, "<%s%s%s", is_internal ? "internal" : "user", extension ? ":" : "",
                  extension ? extension : "");
}

void describe_doc_comment(Description *description, const String *doc_comment)
{
    if (doc_comment)
        describe_line(description, "%s\n", doc_comment->bytes);
}

static void describe_flag(Description *description, uint32_t is_set, const char *word)
{
    if (is_set)
        describe_more(description, "%s ", word);
}

static void describe_literal(Description *description, const Value *value)
{
    Vm *vm = description->vm;

    if (buffer_append_scalar(vm, &description->text, value, SIZE_MAX) || !vm_check_stack(vm))
        return;
    if (!value_is_array(value)) {
        describe_more(description, value_is_object(value) ? "object(%s)" : "%s", value_type_name(value));
        return;
    }

    bool is_list = array_is_list(value->array);
    const char *separator = "";
    describe_more(description, "[");
    ARRAY_FOREACH (value->array, entry) {
        Value key = entry.key.string ? value_string(entry.key.string) : value_int(entry.key.index);

        describe_more(description, "%s", separator);
        if (!is_list) {
            describe_literal(description, &key);
            describe_more(description, " => ");
        }
        describe_literal(description, value_target(entry.value));
        separator = ", ";
    }
    describe_more(description, "]");
}

/* An absent expression shows as null. */
static void describe_initializer(Description *description, const Initializer *initializer)
{
    Vm *vm = description->vm;

    if (initializer->thunk)
        buffer_append_string(&description->text, closure_path_insert(vm, initializer->source,
                                                                     unit_path(vm, initializer->thunk->code->unit)));
    else if (initializer->source)
        buffer_append_string(&description->text, initializer->source);
    else
        describe_literal(description, &initializer->value);
}

void describe_parameter(Description *description, const Function *function, uint32_t position)
{
    const Parameter *parameter = &function->code->parameters[position];
    bool is_required = position < function->required_count;

    describe_more(description, "Parameter #%u [ <%s> ", position, is_required ? "required" : "optional");
    parameter_append_declaration(&description->text, parameter, NULL);
    if (!is_required && !(parameter->flags & PARAMETER_VARIADIC)) {
        describe_more(description, " = ");
        if (function->flags & FUNCTION_TRAMPOLINE)
            describe_more(description, "<default>");
        else if (function->flags & FUNCTION_BUILTIN)
            builtin_default_append(description->vm, &description->text, &parameter->initial);
        else
            describe_initializer(description, &parameter->initial);
    }
    describe_more(description, " ]");
}

static void describe_kinship(Description *description, const Function *method, const Class *class)
{
    const Class *parent = method->scope ? method->scope->parent : NULL;
    const Function *overridden = parent ? class_find_method(parent, method->name->bytes, method->name->length) : NULL;

    if (class && method->scope != class)
        describe_more(description, ", inherits %s", class_name(method->scope));
    else if (class && overridden && !(overridden->flags & MODIFIER_PRIVATE))
        describe_more(description, ", overwrites %s", class_name(overridden->scope));
    if (method->prototype)
        describe_more(description, ", prototype %s", class_name(method->prototype->scope));
    if (method->flags & FUNCTION_CONSTRUCTOR)
        describe_more(description, ", ctor");
}

static void describe_function_head(Description *description, const Function *function, const Class *class)
{
    uint32_t flags = function->flags;
    bool is_closure = flags & (FUNCTION_ANONYMOUS | FUNCTION_IN_CLOSURE);
    const char *extension = function_extension(function);

    describe_line(description, "%s [ ", is_closure ? "Closure" : function->scope ? "Method" : "Function");
    describe_origin(description, function_is_internal(function), flags & FUNCTION_DEPRECATED ? NULL : extension);
    if (flags & FUNCTION_DEPRECATED)
        describe_more(description, ", deprecated%s%s", extension ? ":" : "", extension ? extension : "");
    describe_kinship(description, function, class);
    describe_more(description, "> ");
    describe_flag(description, flags & MODIFIER_ABSTRACT, "abstract");
    describe_flag(description, flags & MODIFIER_FINAL, "final");
    describe_flag(description, flags & MODIFIER_STATIC, "static");
    describe_flag(description, function->scope != NULL, visibility_name(flags));
    describe_more(description, "%s %s%s ] {\n", function->scope ? "method" : "function",
                  flags & FUNCTION_RETURNS_REFERENCE ? "&" : "", function_name(description->vm, function)->bytes);
}

static void describe_bound_variables(Description *description, const Code *code)
{
    describe_more(description, "\n");
    describe_line(description, "  - Bound Variables [%u] {\n", code->static_count);
    for (uint32_t i = 0; i < code->static_count; i++)
        describe_line(description, "      Variable #%u [ $%s ]\n", i, code->statics[i].name->bytes);
    describe_line(description, "  }\n");
}

static void describe_parameters(Description *description, const Function *function)
{
    describe_more(description, "\n");
    describe_line(description, "  - Parameters [%u] {\n", function_declared_count(function));
    for (uint32_t position = 0; position < function_declared_count(function); position++) {
        describe_line(description, "    ");
        describe_parameter(description, function, position);
        describe_more(description, "\n");
    }
    describe_line(description, "  }\n");
}

void describe_function(Description *description, const Function *function, const Class *class)
{
    const Code *code = function->code;
    bool has_source = !function_is_internal(function), has_return_type = type_is_declared(&code->return_type);

    describe_doc_comment(description, has_source ? code->doc_comment : NULL);
    describe_function_head(description, function, class);
    if (has_source)
        describe_line(description, "  @@ %s %u - %u\n", unit_path(description->vm, code->unit)->bytes, code->start_line,
                      code->end_line);
    if (has_source && (function->flags & FUNCTION_IN_CLOSURE) && code->static_count)
        describe_bound_variables(description, code);
    if (function_declared_count(function) || has_return_type || (function->flags & FUNCTION_BUILTIN))
        describe_parameters(description, function);
    if (has_return_type) {
        describe_line(description, "  - %s [ ",
                      function->flags & FUNCTION_TENTATIVE_RETURN ? "Tentative return" : "Return");
        type_append(&description->text, &code->return_type, NULL);
        describe_more(description, " ]\n");
    }
    describe_line(description, "}\n");
}

static void describe_hook(Description *description, const Function *hook, const char *name)
{
    if (hook)
        describe_more(description, " %s%s;", hook->flags & MODIFIER_FINAL ? "final " : "", name);
}

void describe_property(Description *description, const Property *property, const String *name)
{
    if (!property) {
        describe_line(description, "Property [ <dynamic> public $%s ]\n", name->bytes);
        return;
    }
    describe_doc_comment(description, property->doc_comment);
    describe_line(description, "Property [ ");
    describe_flag(description, property->flags & MODIFIER_ABSTRACT, "abstract");
    describe_flag(description, property->flags & MODIFIER_FINAL, "final");
    describe_flag(description, true, visibility_name(property->flags));
    describe_flag(description, property->flags & MODIFIER_PRIVATE_SET, "private(set)");
    describe_flag(description, property->flags & MODIFIER_PROTECTED_SET, "protected(set)");
    describe_flag(description, property->flags & MODIFIER_STATIC, "static");
    describe_flag(description, property->flags & MODIFIER_READONLY, "readonly");
    describe_flag(description, property->flags & MEMBER_VIRTUAL, "virtual");
    if (type_is_declared(&property->type)) {
        type_append(&description->text, &property->type, NULL);
        describe_more(description, " ");
    }
    describe_more(description, "$%s", name->bytes);
    if (property_has_default(property)) {
        const Value *computed = property_computed_default(description->vm, property);
        describe_more(description, " = ");
        if (computed)
            describe_literal(description, computed);
        else
            describe_initializer(description, &property->initial);
    }
    if (property_has_hooks(property)) {
        describe_more(description, " {");
        describe_hook(description, property->get_hook, "get");
        describe_hook(description, property->set_hook, "set");
        describe_more(description, " }");
    }
    describe_more(description, " ]\n");
}

static bool describe_value(Description *description, const Value *value)
{
    if (!value_is_array(value) && !value_is_object(value))
        return buffer_append_value(description->vm, &description->text, value);
    describe_more(description, "%s", value_is_array(value) ? "Array" : "Object");
    return true;
}

static void describe_name_and_value(Description *description, const String *name, const Value *value)
{
    describe_more(description, " %s ] { ", name->bytes);
    if (describe_value(description, value))
        describe_more(description, " }\n");
}

void describe_class_constant(Description *description, const ClassConstant *constant)
{
    const Value *value = class_constant_value(description->vm, constant);

    if (!value)
        return;
    describe_doc_comment(description, constant->doc_comment);
    describe_line(description, "Constant [ %s%s ", constant->flags & MODIFIER_FINAL ? "final " : "",
                  visibility_name(constant->flags));
    if (type_is_declared(&constant->type))
        type_append(&description->text, &constant->type, NULL);
    else
        describe_more(description, "%s", value_type_name(value));
    describe_name_and_value(description, constant->name, value);
}

void describe_enum_case(Description *description, const ClassConstant *constant)
{
    const Value *value = class_constant_value(description->vm, constant);

    if (!value)
        return;
    describe_doc_comment(description, constant->doc_comment);
    describe_line(description, "Case %s", constant->name->bytes);
    if (constant->owner->backing_type) {
        describe_more(description, " = ");
        describe_value(description, &value->object->slots[ENUM_SLOT_VALUE]);
    }
    describe_more(description, "\n");
}

void describe_constant(Description *description, const Constant *constant)
{
    bool is_persistent = constant->is_builtin && !value_is_resource(&constant->value);
    const char *marks = is_persistent ? (constant->is_deprecated ? "<persistent, deprecated> " : "<persistent> ")
                                      : (constant->is_deprecated ? "<deprecated> " : "");

    describe_line(description, "Constant [ %s%s", marks, value_type_name(&constant->value));
    describe_name_and_value(description, constant->name, &constant->value);
}

void describe_attribute(Description *description, const Attribute *attribute)
{
    describe_line(description, "Attribute [ %s ]%s\n", attribute->name->bytes, attribute->argument_count ? " {" : "");
    if (!attribute->argument_count)
        return;
    describe_line(description, "  - Arguments [%u] {\n", attribute->argument_count);
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];

        describe_line(description, "    Argument #%u [ ", i);
        if (argument->name)
            describe_more(description, "%s = ", argument->name->bytes);
        describe_initializer(description, &argument->value);
        describe_more(description, " ]\n");
    }
    describe_line(description, "  }\n}\n");
}
