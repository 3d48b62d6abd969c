/* declarations.c: constants, classes by name, declarations and includes. */
#include "cache/located_arrays.h"
#include "site/gateway.h"
#include "value/php5.h"
#include "value/relation.h"
#include "vm/frame.h"
#include "vm/include.h"
#include "vm/inline_cache.h"
#include "vm/link.h"
#include "vm/step.h"
#include "vm/trail_notes.h"
#include "vm/variables.h"

static const Unit *step_unit(const Step *step)
{
    return step->frame->function->code->unit;
}

OPERATION(CONSTANT)
{
    const Constant *constant = name_find(vm, STEP_NAME(b));

    if (!constant && vm_is_php5(vm))
        return php5_read_missing_constant(vm, STEP_NAME(b), &step->result);
    if (!constant)
        return throw_error(vm, "Undefined constant \"%s\"", STEP_NAME(b)->text->bytes);
    if (constant->is_deprecated)
        inline_cache_refuse_cases(vm);
    if (constant->is_deprecated && !report_deprecated_constant(vm, constant))
        return false;
    return step_gives(step, value_retain(&constant->value));
}

OPERATION(CLASS_CONSTANT)
{
    const ClassConstant *constant;

    if (!value_is_string(&step->c))
        return throw_type_error(vm, "Cannot use value of type %s as class constant name", value_type_name(&step->c));
    if (step->pc->c > 0 && string_is_ignoring_case(step->c.string, "class"))
        return step_gives(step, value_string(step->class->name.text));

    ClassRelation relation = step->pc->b >= 0 && step->pc->b < FRAME_HEADER_SIZE ? step->pc->b : RELATION_NAMED;
    const Value *value = class_constant_fetch(vm, step->class, relation, step->c.string, step_scope(step), &constant);
    if (!value)
        return false;
    if (trail_is_recording(vm))
        trail_note(vm, value, sizeof *value);
    /* Each request checks a backed enum's values at its first use. */
    bool holds_everywhere = value == &constant->initial.value && !step->class->backing_type;
    if (constant->flags & MEMBER_DEPRECATED)
        inline_cache_refuse_cases(vm);
    else if (step->pc->c < 0)
        inline_cache_add(vm, step->frame, member_site(step->c.string, USE_CONSTANT), step->class, holds_everywhere)
            ->pointer = value;
    return step_gives(step, value_retain(value));
}

static String *directory_of(Vm *vm, const String *path)
{
    const char *slash = memrchr(path->bytes, '/', path->length);

    if (!slash)
        return string_from_text(vm, gateway_directory(vm));
    return string_new(vm, path->bytes, slash == path->bytes ? 1 : (size_t)(slash - path->bytes));
}

OPERATION(MAGIC)
{
    const Function *function = step->frame->function;

    switch (step_mode(step)) {
    case MAGIC_FILE:
        return step_gives(step, value_string(string_retain(unit_path(vm, step_unit(step)))));
    case MAGIC_DIR:
        return step_gives(step, value_string(directory_of(vm, unit_path(vm, step_unit(step)))));
    case MAGIC_CLASS:
        return step_gives(step, value_string(function->scope ? function->scope->name.text : string_empty()));
    default:
        if (function->flags & FUNCTION_ANONYMOUS || !function->scope)
            return step_gives(step, value_string(function_name(vm, function)));
        Buffer text = buffer_new(vm);
        buffer_append_string(&text, function->scope->name.text);
        buffer_append_format(&text, "::%s", function->name->bytes);
        return step_gives(step, value_string(buffer_finish(&text)));
    }
}

OPERATION(LOCATED_ARRAY)
{
    String *folder = directory_of(vm, unit_path(vm, step_unit(step)));
    Array *array = located_array(vm, STEP_DATA(b)->array, STEP_DATA(c)->string, folder);

    string_release(vm, folder);
    return step_gives(step, value_array(array));
}

static ClassRelation relation_named(const String *name)
{
    if (string_is_ignoring_case(name, "self"))
        return RELATION_SELF;
    if (string_is_ignoring_case(name, "parent"))
        return RELATION_PARENT;
    return string_is_ignoring_case(name, "static") ? RELATION_STATIC : RELATION_NAMED;
}

OPERATION(FIND_CLASS)
{
    if (value_is_object(&step->b))
        return step_gives(step, value_pointer(step->b.object->class));
    if (!value_is_string(&step->b))
        return throw_error(vm, "Class name must be a valid object or a string");

    const String *name = step->b.string;
    if (relation_named(name) != RELATION_NAMED)
        return step_gives(step, value_pointer(class_require_relative(vm, relation_named(name), step->frame)));
    return step_gives(step, value_pointer(step_mode(step) ? class_find(vm, name, false) : class_require(vm, name)));
}

OPERATION(CLASS_NAME)
{
    const Class *scope = step_scope(step);

    if (!scope)
        return throw_error(vm, "Cannot use \"%s\" in the global scope", relation_word(step->pc->b));
    if (step->pc->b == RELATION_PARENT && !scope->parent)
        return throw_error(vm, "Cannot use \"parent\" when current class scope has no parent");
    const Class *class = class_require_relative(vm, (ClassRelation)step->pc->b, step->frame);
    return class && step_gives(step, value_string(class->name.text));
}

OPERATION(OBJECT_CLASS_NAME)
{
    if (!value_is_object(&step->b))
        return throw_type_error(vm, "Cannot use \"::class\" on %s", value_describe(&step->b));
    return step_gives(step, value_string(step->b.object->class->name.text));
}

OPERATION(DECLARE_FUNCTION)
{
    function_declare(vm, &step_unit(step)->functions[step->pc->b]);
    return true;
}

OPERATION(DECLARE_CLASS)
{
    return step_gives(step, value_pointer(class_declare(vm, step_unit(step)->classes[step->pc->b])));
}

OPERATION(DECLARE_CONSTANT)
{
    Constant *constant = constant_define(vm, STEP_NAME(a)->text, step_take(&step->b));

    if (constant)
        constant->unit = step_unit(step);
    if (constant && step->pc->c > 0) {
        constant->attributes = step_unit(step)->constant_attributes[step->pc->c - 1];
        constant->is_deprecated = attributes_find(&constant->attributes, "Deprecated") != NULL;
    }
    return true;
}

OPERATION(INCLUDE)
{
    Value outcome = value_undefined();

    if (vm_is_interrupted(vm))
        vm_serve_interrupts(vm, NULL);
    if (vm->exception || !step_stringify(vm, &step->b))
        return false;
    const Unit *unit = include_load(vm, (AstInclude)step_mode(step), step->b.string, &outcome);
    if (!unit || vm->exception)
        return step_gives(step, outcome);
    step->next = frame_push_script(vm, unit, NULL, step->frame)->function->entry;
    trail_enter(vm, vm->stack.frame);
    return true;
}
