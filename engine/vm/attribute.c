/* attribute.c: builds the objects of attributes, and raises what #[Deprecated] and #[NoDiscard] ask for. */
#include "vm/attribute.h"
#include "value/property.h"
#include "vm/callable.h"
#include "vm/frame.h"
#include "vm/link.h"

Array *attribute_arguments(Vm *vm, const Attribute *attribute, const Class *scope)
{
    Array *arguments = array_new(vm, attribute->argument_count);

    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        const AttributeArgument *argument = &attribute->arguments[i];
        Value value;

        if (!initializer_evaluate(vm, &argument->value, scope, &value)) {
            array_release(vm, arguments);
            return NULL;
        }
        array_set(vm, &arguments, argument->name ? array_key_name(argument->name) : array_key_int(i), value);
    }
    return arguments;
}

static bool check_constructor(Vm *vm, const Class *class, const Attribute *attribute)
{
    const Function *constructor;

    if (!constructor_resolve(vm, class, NULL, &constructor))
        return false;
    if (!constructor && attribute->argument_count)
        return throw_error(vm, "Attribute class %s does not have a constructor, cannot pass arguments",
                           class_name(class));
    return true;
}

/* Calls the constructor from a frame that runs no code, but has the attribute's place and strictness. */
static Object *construct_in_place(Vm *vm, const Attribute *attribute, const Class *class, const Unit *unit,
                                  const Array *arguments)
{
    const Code code = {.unit = unit, .start_line = attribute->line};
    const Function function = {.flags = unit->main->flags & FUNCTION_STRICT_TYPES, .code = &code};
    Frame frame = {.function = &function, .caller = vm->stack.frame};
    char *top = stack_top(vm);

    vm->stack.frame = &frame;
    StackFloor floor = stack_raise_floor(vm, top);
    Object *object = call_constructor(vm, class, 0, NULL, arguments);
    vm->stack.floor = floor;
    vm->stack.frame = frame.caller;
    return object;
}

Object *attribute_instantiate(Vm *vm, const Attribute *attribute, const Class *class, const Class *scope,
                              const Unit *unit)
{
    Array *arguments = attribute_arguments(vm, attribute, scope);
    Object *object = NULL;

    if (!arguments)
        return NULL;
    if (check_constructor(vm, class, attribute))
        object = unit && class->special[SPECIAL_CONSTRUCT] ? construct_in_place(vm, attribute, class, unit, arguments)
                                                           : call_constructor(vm, class, 0, NULL, arguments);
    array_release(vm, arguments);
    return object;
}

/* What carries the attribute that a diagnostic quotes. */
typedef struct Subject {
    const Attributes *attributes;
    const Class *scope;
    const Unit *unit; /* NULL for a built-in */
} Subject;

static void append_detail(Buffer *message, const char *separator, const Value *detail)
{
    if (detail && value_is_string(detail) && detail->string->length) {
        buffer_append_text(message, separator);
        buffer_append_string(message, detail->string);
    }
}

static bool append_details(Vm *vm, Buffer *message, Subject subject, const Class *attribute_class)
{
    const Attribute *attribute = attributes_find(subject.attributes, class_name(attribute_class));

    if (!attribute || !attribute->argument_count)
        return true;
    Object *object = attribute_instantiate(vm, attribute, attribute_class, subject.scope, subject.unit);
    if (!object)
        return false;
    append_detail(message, " since ", object_get(object, LITERAL("since")));
    append_detail(message, ", ", object_get(object, LITERAL("message")));
    object_release(vm, object);
    return true;
}

/* Completes `message` from the subject's attribute, raises it and frees it. */
static bool report(Vm *vm, Buffer *message, Subject subject, const Class *attribute_class)
{
    ErrorLevel level = attribute_class == CLASS(NoDiscard) ? (subject.unit ? E_USER_WARNING : E_WARNING)
                                                           : (subject.unit ? E_USER_DEPRECATED : E_DEPRECATED);
    bool is_complete = append_details(vm, message, subject, attribute_class);
    String *text = buffer_finish(message);
    bool succeeded = is_complete && raise_message(vm, level, vm_location(vm), text);

    string_release(vm, text);
    return succeeded;
}

static Subject function_subject(const Function *function)
{
    const Unit *unit = function->flags & FUNCTION_BUILTIN ? NULL : function->code->unit;
    return (Subject){&function->code->attributes, function->scope, unit};
}

static Subject member_subject(const Attributes *attributes, const Class *class)
{
    return (Subject){attributes, class, class->flags & CLASS_BUILTIN ? NULL : class->unit};
}

bool report_deprecated_function(Vm *vm, const Function *function)
{
    Buffer message = buffer_new(vm);

    buffer_append_format(&message, "%s %s() is deprecated", function->scope ? "Method" : "Function",
                         function_full_name(vm, function));
    return report(vm, &message, function_subject(function), CLASS(Deprecated));
}

bool report_discarded_result(Vm *vm, const Function *function)
{
    Buffer message = buffer_new(vm);

    buffer_append_format(&message,
                         "The return value of %s %s() should either be used or intentionally ignored by casting it as "
                         "(void)",
                         function->scope ? "method" : "function", function_full_name(vm, function));
    return report(vm, &message, function_subject(function), CLASS(NoDiscard));
}

bool report_deprecated_trait(Vm *vm, const Class *trait, const Class *user)
{
    Buffer message = buffer_new(vm);

    buffer_append_format(&message, "Trait %s used by %s is deprecated", class_name(trait), class_name(user));
    return report(vm, &message, member_subject(&trait->attributes, trait), CLASS(Deprecated));
}

typedef struct Reports {
    Array *under_way; /* keyed by the address of a constant's attributes */
} Reports;

REQUEST_STATE(Reports, reports_of)

/* A constant's message may name the constant itself, which is then not reported again. */
static bool report_constant(Vm *vm, Buffer *message, Subject subject)
{
    Reports *reports = reports_of(vm);
    ArrayKey key = array_key_int((intptr_t)subject.attributes);

    if (!reports->under_way)
        reports->under_way = array_new_hash(vm, 0);
    if (array_find(reports->under_way, key)) {
        buffer_free(message);
        return true;
    }
    array_set(vm, &reports->under_way, key, value_null());
    bool succeeded = report(vm, message, subject, CLASS(Deprecated));
    array_remove(vm, &reports->under_way, key);
    return succeeded;
}

bool report_deprecated_constant(Vm *vm, const Constant *constant)
{
    Buffer message = buffer_new(vm);

    buffer_append_format(&message, "Constant %s is deprecated%s", constant->name->bytes,
                         constant->deprecation ? constant->deprecation : "");
    return report_constant(vm, &message, (Subject){&constant->attributes, NULL, constant->unit});
}

bool report_deprecated_class_constant(Vm *vm, const ClassConstant *constant)
{
    Buffer message = buffer_new(vm);

    buffer_append_format(&message, "%s %s::%s is deprecated",
                         constant->flags & MEMBER_ENUM_CASE ? "Enum case" : "Constant", class_name(constant->owner),
                         constant->name->bytes);
    return report_constant(vm, &message, member_subject(&constant->attributes, constant->owner));
}
