/* type_check.c: checking and coercing arguments, results and properties. */
#include "base/number.h"
#include "value/convert.h"
#include "value/frame_location.h"
#include "value/php5.h"
#include "value/type_text.h"
#include "value/upcalls.h"
#include <math.h>

/* A class that is not loaded has no instances, so nothing here autoloads. */
static bool is_instance(Vm *vm, const Class *class, const TypeClass *member, const Class *scope)
{
    const Class *wanted;

    if (LIKELY(member->relation == RELATION_NAMED))
        wanted = name_find(vm, &member->name);
    else
        wanted = scope && member->relation == RELATION_PARENT ? scope->parent : scope;
    return wanted && class_is_a(class, wanted);
}

static bool classes_accept(Vm *vm, const Type *type, const Class *class, const Class *scope)
{
    for (const TypeClass *member = type->classes, *end = member + type->class_count; member < end;) {
        uint32_t group = member->intersection;
        bool matches = is_instance(vm, class, member++, scope);
        for (; group && member < end && member->intersection == group; member++)
            matches = matches && is_instance(vm, class, member, scope);
        if (matches)
            return true;
    }
    return false;
}

bool type_accepts(Vm *vm, const Type *type, const Value *value, const Class *scope, const Class *called)
{
    if (mask_accepts(type->mask, value))
        return true;
    if (value_is_object(value)) {
        if (type->class_count && classes_accept(vm, type, value->object->class, scope))
            return true;
        if ((type->mask & MAY_BE_STATIC) && called && class_is_a(value->object->class, called))
            return true;
    }
    return (type->mask & MAY_BE_CALLABLE) && value_is_callable(vm, value, NULL);
}

/* `source` is the float, or the string that it was read from. */
static bool coerce_float_to_int(Vm *vm, double real, Value *source)
{
    if (!(real >= -0x1p63 && real < 0x1p63))
        return false;
    if (!float_is_exact_int(real)) {
        Buffer text = buffer_new(vm);
        if (value_is_string(source)) {
            buffer_append_format(&text, "float-string \"%s\"", source->string->bytes);
        } else {
            buffer_append_text(&text, "float ");
            number_append_float(&text, real, -1);
        }
        bool may_go_on =
            raise_deprecation(vm, "Implicit conversion from %s to int loses precision", buffer_text(&text));
        buffer_free(&text);
        if (!may_go_on)
            return false;
    }
    value_replace(vm, source, value_int((int64_t)real));
    return true;
}

static bool coerce_to_number(Vm *vm, uint32_t mask, Value *value)
{
    Number number = {.kind = NUMBER_INT, .integer = value_is_int(value) ? value->integer : value_is_true(value)};

    if (value_is_float(value))
        number = (Number){.kind = NUMBER_FLOAT, .real = value->real};
    else if (value_is_string(value))
        number = number_parse(value->string->bytes, value->string->length);
    if (number.kind == NUMBER_NONE || number.has_trailing_text)
        return false;
    if (number.kind == NUMBER_INT)
        value_replace(vm, value, mask & MAY_BE_INT ? value_int(number.integer) : value_float((double)number.integer));
    else if (mask & MAY_BE_FLOAT)
        value_replace(vm, value, value_float(number.real));
    else
        return coerce_float_to_int(vm, number.real, value);
    return true;
}

static bool coerce_object_to_string(Vm *vm, Value *value)
{
    Object *object = value->object;
    const ObjectHandlers *handlers = object->class->handlers;
    Value text;

    if (!handlers->cast || !handlers->cast(vm, object, TYPE_STRING, &text)) {
        String *string = object->class->special[SPECIAL_TO_STRING] ? value_to_string(vm, value) : NULL;
        if (!string)
            return false;
        text = value_string(string);
    }
    value_replace(vm, value, text);
    return true;
}

bool type_coerce_scalar(Vm *vm, uint32_t mask, Value *value, bool strict)
{
    if (value_is_int(value) && (mask & MAY_BE_FLOAT) && !(mask & MAY_BE_INT)) {
        value_store(value, value_float((double)value->integer));
        return true;
    }
    if (strict)
        return false;
    if (value_is_object(value))
        return (mask & MAY_BE_STRING) && coerce_object_to_string(vm, value);
    if (value->type < TYPE_FALSE || value->type > TYPE_STRING)
        return false;
    if (mask & (MAY_BE_INT | MAY_BE_FLOAT)) {
        if (coerce_to_number(vm, mask, value))
            return true;
        if (vm->exception)
            return false;
    }
    if (mask & MAY_BE_STRING) {
        String *string = value_to_string(vm, value);
        if (!string)
            return false;
        value_replace(vm, value, value_string(string));
        return true;
    }
    if ((mask & MAY_BE_BOOL) != MAY_BE_BOOL)
        return false;
    value_replace(vm, value, value_bool(value_to_bool(vm, value)));
    return !vm->exception;
}

bool type_coerce_quietly(Vm *vm, const Parameter *parameter, Value *value)
{
    uint32_t mask = parameter->type.mask;
    bool is_quiet = mask_accepts(MAY_BE_INT | MAY_BE_BOOL, value);

    if (parameter->flags & PARAMETER_UNCHECKED || mask & MAY_BE_CALLABLE)
        return false;
    if (value_is_float(value))
        is_quiet = mask & MAY_BE_INT ? float_is_exact_int(value->real) : !isnan(value->real);
    else if (value_is_string(value))
        is_quiet =
            mask & MAY_BE_FLOAT || number_parse(value->string->bytes, value->string->length).kind != NUMBER_FLOAT;
    return is_quiet && type_coerce_scalar(vm, mask, value, vm->stack.frame->function->flags & FUNCTION_STRICT_TYPES);
}

/* Coercion can run PHP code, which can reach a reference's value: so that is converted as a copy. A reference that a
 * typed property holds is never converted. */
static bool coerce_variable(Vm *vm, uint32_t mask, Value *variable, bool strict)
{
    if (!value_is_reference(variable))
        return type_coerce_scalar(vm, mask, variable, strict);
    if (variable->reference->sources)
        return false;
    Value copy = value_copy(variable);
    if (!type_coerce_scalar(vm, mask, &copy, strict)) {
        value_release(vm, &copy);
        return false;
    }
    value_replace(vm, value_target(variable), copy);
    return true;
}

/* What a built-in's scalar parameter makes of null, or undefined. */
static Value null_as_scalar(uint32_t mask)
{
    if (mask & MAY_BE_INT)
        return value_int(0);
    if (mask & MAY_BE_FLOAT)
        return value_float(0);
    if (mask & MAY_BE_STRING)
        return value_string(string_empty());
    return (mask & MAY_BE_BOOL) == MAY_BE_BOOL ? value_bool(false) : value_undefined();
}

static const char *parameter_label(Vm *vm, const Parameter *parameter, uint32_t position)
{
    if (parameter->flags & PARAMETER_VARIADIC)
        return interned_format(vm, "#%u", position + 1);
    return interned_format(vm, "#%u ($%s)", position + 1, parameter->name->bytes);
}

static COLD bool refuse_argument(Vm *vm, const Frame *frame, uint32_t position, const Value *value)
{
    const Function *function = frame->function;
    const Parameter *parameter = function_parameter(function, position);
    const char *expected = type_text(vm, &parameter->type, function->scope, NULL), *origin = "";

    /* Built-ins that take an object in place of an array do not advertise it. */
    if ((function->flags & FUNCTION_BUILTIN) && (parameter->type.mask & MAY_BE_ANY) == (MAY_BE_ARRAY | MAY_BE_OBJECT))
        expected = "array";
    if (!(function->flags & FUNCTION_BUILTIN) && frame->caller &&
        !(frame->caller->function->flags & FUNCTION_BUILTIN)) {
        Location call = frame_location(vm, frame->caller);
        origin = interned_format(vm, ", called in %s on line %u", call.path->bytes, call.line);
    }
    /* PHP's text ends at the NUL in an anonymous class's name. */
    bool is_cut = function->scope && (function->scope->flags & CLASS_ANONYMOUS);
    return throw_type_error(vm, "%s(): Argument %s must be of type %s, %s given%s",
                            is_cut ? class_name(function->scope) : function_full_name(vm, function),
                            parameter_label(vm, parameter, position), expected, value_describe(value), origin);
}

static bool check_builtin_callback(Vm *vm, const Type *type, uint32_t position, const Value *value)
{
    const char *reason = NULL;

    if (mask_accepts(type->mask, value) || value_is_callable(vm, value, &reason) || vm->exception)
        return !vm->exception;
    return throw_argument_type(vm, position + 1, "must be a valid callback%s, %s",
                               type->mask & MAY_BE_NULL ? " or null" : "", reason);
}

bool type_check_argument(Vm *vm, const Frame *frame, uint32_t position, Value *argument)
{
    const Function *function = frame->function;
    const Parameter *parameter = function_parameter(function, position);
    const Type *type = &parameter->type;
    bool is_builtin = function->flags & FUNCTION_BUILTIN;

    vm_check_time(vm);
    if (parameter->flags & PARAMETER_UNCHECKED)
        return true;
    if (is_builtin && (type->mask & ~(MAY_BE_NULL | TYPE_IS_DECLARED)) == MAY_BE_CALLABLE && !type->class_count)
        return check_builtin_callback(vm, type, position, value_target(argument));
    if (type_accepts(vm, type, value_target(argument), function->scope, NULL))
        return !(type->mask & MAY_BE_CALLABLE) || !vm->exception;
    if (vm->exception)
        return false;

    if (vm_is_php5(vm) && !is_builtin)
        return php5_refuse_argument(vm, frame, position, value_target(argument));

    bool strict = frame->caller && (frame->caller->function->flags & FUNCTION_STRICT_TYPES);
    if (is_builtin && !strict && value_is_null(argument)) {
        Value scalar = null_as_scalar(type->mask);
        if (!value_is_undefined(&scalar)) {
            value_store(argument, scalar);
            return vm_is_php5(vm) ||
                   builtin_error(vm, E_DEPRECATED, "Passing null to parameter %s of type %s is deprecated",
                                 parameter_label(vm, parameter, position), type_text(vm, type, NULL, NULL));
        }
    }
    if (coerce_variable(vm, type->mask, argument, strict) ||
        (vm_is_php5(vm) && !vm->exception && php5_coerce_argument(vm, type->mask, argument)))
        return true;
    return !vm->exception && refuse_argument(vm, frame, position, value_target(argument));
}

/* PHP 5 minds what __toString() returns only where the engine called it. */
static bool check_php5_text(Vm *vm, const Frame *frame, Value *result)
{
    if (value_is_string(value_target(result)))
        return true;
    if (frame->flags & FRAME_FROM_NATIVE)
        raise_error(vm, E_RECOVERABLE_ERROR, "Method %s() must return a string value",
                    function_full_name(vm, frame->function));
    else if (coerce_variable(vm, MAY_BE_STRING, result, false))
        return true;
    value_replace(vm, result, value_string(string_empty()));
    return !vm->exception;
}

bool type_check_result(Vm *vm, const Frame *frame, Value *result)
{
    const Function *function = frame->function;
    const Type *type = &function->code->return_type;
    const Class *called = type->mask & MAY_BE_STATIC ? frame_called_class(frame) : NULL;

    if (vm_is_php5(vm) && string_is_ignoring_case(function->name, "__tostring"))
        return check_php5_text(vm, frame, result);
    if (!value_is_undefined(result)) {
        if (type_accepts(vm, type, value_target(result), function->scope, called) ||
            coerce_variable(vm, type->mask, result, function->flags & FUNCTION_STRICT_TYPES))
            return true;
        if (vm->exception)
            return false;
    }
    if (type->mask & MAY_BE_NEVER)
        return throw_type_error(vm, "%s(): never-returning %s must not implicitly return",
                                function_full_name(vm, function), function->scope ? "method" : "function");
    return throw_type_error(vm, "%s(): Return value must be of type %s, %s returned", function_full_name(vm, function),
                            type_text(vm, type, function->scope, called),
                            value_is_undefined(result) ? "none" : value_describe(value_target(result)));
}

bool type_check_property(Vm *vm, const Property *property, Value *value, bool strict)
{
    if (type_accepts(vm, &property->type, value_target(value), property->owner, NULL) ||
        coerce_variable(vm, property->type.mask, value, strict))
        return true;
    /* An exception's `$file` and `$line` took anything in PHP 5; what does not fit becomes empty. */
    if (vm_is_php5(vm) && !vm->exception && property->owner->flags & CLASS_THROWABLE &&
        property->flags & MODIFIER_PROTECTED && !value_is_reference(value) &&
        !value_is_undefined((Value[]){null_as_scalar(property->type.mask)})) {
        value_replace(vm, value, null_as_scalar(property->type.mask));
        return true;
    }
    return !vm->exception && throw_type_error(vm, "Cannot assign %s to property %s",
                                              value_describe(value_target(value)), property_label(vm, property));
}
