/* properties.c: properties of objects and of classes. What a lookup finds goes into the inline caches. */
#include "value/convert.h"
#include "value/php5.h"
#include "value/property_access.h"
#include "vm/inline_cache.h"
#include "vm/step.h"

/* `name_operand` tells whether the instruction always has this name. */
static const Property *learn_property(Vm *vm, Step *step, const Class *class, const Value *name, int32_t name_operand,
                                      bool for_writing)
{
    const Property *property = property_find_plain(class, name->string, step_scope(step), for_writing);

    if (property && name_operand < 0)
        inline_cache_add_property(vm, step->frame, class, name->string, for_writing ? USE_WRITE : USE_READ, property);
    return property;
}

static bool read_property(Vm *vm, Step *step, Intent intent)
{
    step_gives(step, value_null());
    if (!value_is_object(&step->b) && intent == INTENT_QUIET)
        return true;
    if (!step_stringify(vm, &step->c))
        return false;
    if (!value_is_object(&step->b))
        return raise_warning(vm, "Attempt to read property \"%s\" on %s", step->c.string->bytes,
                             value_describe(&step->b));
    if (step_mode(step) && !(step->b.object->class->flags & CLASS_ENUM))
        return throw_error(vm, "Fetching properties on non-enums in constant expressions is not allowed");
    learn_property(vm, step, step->b.object->class, &step->c, step->pc->c, false);
    return property_read(vm, step->b.object, step->c.string, step_scope(step), intent, &step->result);
}

OPERATION(PROPERTY)
{
    return read_property(vm, step, INTENT_READ);
}

OPERATION(PROPERTY_QUIET)
{
    return read_property(vm, step, INTENT_QUIET);
}

OPERATION(JUMP_IF_PROPERTY)
{
    uint32_t mode = step_mode(step);
    bool is_present = value_is_object(&step->b) && step_stringify(vm, &step->c);

    if (is_present) {
        learn_property(vm, step, step->b.object->class, &step->c, step->pc->c, false);
        is_present =
            property_has(vm, step->b.object, step->c.string, step_scope(step), (Presence)(mode >> MODE_PRESENCE_SHIFT));
    }
    return step_jumps_if(step, is_present == (mode & 1));
}

/* PHP 5 puts a new object where the target is null, false or "", and only warns of anything else. */
static Object *php5_default_object(Vm *vm, Step *step, const char *verb)
{
    Target *target = &step->target;

    if (target->held.type > TYPE_FALSE && !(value_is_string(&target->held) && target->held.string->length == 0)) {
        raise_warning(vm, "Attempt to %s property of non-object", verb);
        if (frame_note(step->frame).opcode != OP_PLACE_PROPERTY && step_mode(step) & MODE_RESULT)
            step_gives(step, value_null());
        return NULL;
    }
    value_replace(vm, &target->held, value_object(object_allocate(vm, CLASS(stdClass), NULL)));
    if (target->slot != &target->held && !value_assign(vm, target->slot, value_retain(&target->held), NULL))
        return NULL;
    bool is_silent = frame_note(step->frame).opcode == OP_PLACE_PROPERTY;
    return is_silent || raise_warning(vm, "Creating default object from empty value") ? target->held.object : NULL;
}

/* Returns the target's object, which the step then holds, with `name` a string. Else throws that it cannot `verb`. */
static Object *target_object(Vm *vm, Step *step, Value *name, const char *verb, bool warns_of_undefined)
{
    Target *target = &step->target;

    if (value_is_undefined(target->slot) && target->local && warns_of_undefined &&
        !warn_of_undefined_local(vm, step->frame, target->local))
        return NULL;
    if (target->slot != &target->held)
        target->held = value_is_undefined(target->slot) ? value_null() : value_copy(target->slot);
    value_unwrap(vm, &target->held);
    if (!step_stringify(vm, name))
        return NULL;
    if (value_is_object(&target->held))
        return target->held.object;
    if (verb && vm_is_php5(vm))
        return php5_default_object(vm, step, verb);
    if (verb)
        throw_error(vm, "Attempt to %s property \"%s\" on %s", verb, name->string->bytes,
                    value_describe(&target->held));
    return NULL;
}

static bool give_reference(Vm *vm, Step *step, const Place *place)
{
    const Property *property = place->property;

    if (property && value_is_undefined(place->slot) && !(property->type.mask & MAY_BE_NULL))
        return throw_error(vm, "Cannot access uninitialized non-nullable property %s::$%s by reference",
                           class_name(property->owner), property->name->bytes);
    if (!value_is_reference(place->slot)) {
        Reference *reference = value_make_reference(vm, place->slot);
        if (property)
            reference_add_source(vm, reference, property);
    }
    return step_gives(step, value_retain(place->slot));
}

static bool give_place(Vm *vm, Step *step, Place *place)
{
    uint32_t mode = step_mode(step);
    Intent intent = (Intent)(mode & MODE_VALUE_MASK);

    if (place->slot == &place->temporary) {
        if (intent == INTENT_REFERENCE)
            value_make_reference(vm, place->slot);
        return step_gives(step, value_is_undefined(place->slot) ? value_null() : place->temporary);
    }
    if (intent == INTENT_REFERENCE)
        return give_reference(vm, step, place);
    if (place->property && mode & MODE_FOR_ELEMENT && intent != INTENT_UNSET && place->slot->type <= TYPE_FALSE &&
        !property_admits_array(vm, place->property, ""))
        return false;
    /* PHP 5 would put an array or an object there. */
    if (place->property && vm_is_php5(vm) && intent != INTENT_UNSET &&
        (value_is_string(place->slot) ? !place->slot->string->length
                                      : mode & MODE_FOR_PROPERTY && place->slot->type <= TYPE_FALSE))
        return throw_error(vm, "Cannot write into the empty property %s::$%s", class_name(place->property->owner),
                           place->property->name->bytes);
    step->result_owner = place->owner;
    return step_gives(step, value_place(place->slot));
}

OPERATION(PLACE_PROPERTY)
{
    Intent intent = (Intent)(step_mode(step) & MODE_VALUE_MASK);
    Object *object = target_object(vm, step, &step->c, intent == INTENT_UNSET ? NULL : "modify",
                                   intent == INTENT_UPDATE || intent == INTENT_UNSET);
    Place place;

    if (!object)
        return step_gives(step,
                          intent == INTENT_REFERENCE ? value_reference(reference_new(vm, value_null())) : value_null());
    learn_property(vm, step, object->class, &step->c, step->pc->c, true);
    return property_place(vm, object, step->c.string, step_scope(step), intent, &place) && give_place(vm, step, &place);
}

OPERATION(ASSIGN_PROPERTY)
{
    uint32_t mode = step_mode(step);
    Object *object = target_object(vm, step, &step->b, mode & MODE_BINDS ? "modify" : "assign", false);

    if (!object)
        return false;
    if (value_can_bind(vm, mode, &step->c)) {
        if (!property_bind(vm, object, step->b.string, step_scope(step), step->c.reference))
            return false;
    } else {
        if (vm->exception || !property_write(vm, object, step->b.string, step_scope(step), &step->c))
            return false;
        const Property *property = learn_property(vm, step, object->class, &step->b, step->pc->b, true);
        if (property && step->pc->b < 0 && type_accepts(vm, &property->type, &step->c, property->owner, NULL))
            inline_cache_add_accepted(vm, step->frame, &property->type, &step->c, object->class);
    }
    return mode & MODE_RESULT && step_gives(step, value_copy(&step->c));
}

static bool update_by_read_and_write(Vm *vm, Step *step, Object *object, uint32_t mode)
{
    Value old = value_null(), updated;

    if (property_read(vm, object, step->b.string, step_scope(step), INTENT_READ, &old) &&
        value_update(vm, &old, mode, if_present(&step->c), &updated)) {
        if (property_write(vm, object, step->b.string, step_scope(step), &updated) && mode & MODE_RESULT)
            step_gives(step, value_retain(mode & MODE_POSTFIX ? &old : &updated));
        value_release(vm, &updated);
    }
    value_release(vm, &old);
    return true;
}

static bool is_plain_dynamic(const Object *object, const String *name)
{
    const Class *class = object->class;

    return !class->special[SPECIAL_GET] && !class->handlers->read_property && !table_find(class->properties, name);
}

OPERATION(UPDATE_PROPERTY)
{
    uint32_t mode = step_mode(step);
    Object *object = target_object(vm, step, &step->b, if_present(&step->c) ? "assign" : "increment/decrement", true);
    Place place;

    if (!object)
        return false;
    const Property *property = learn_property(vm, step, object->class, &step->b, step->pc->b, true);
    if (property && !(property->flags & MODIFIER_READONLY) && !value_is_undefined(&object->slots[property->slot]))
        return place_update(vm, &object->slots[property->slot], type_is_declared(&property->type) ? property : NULL,
                            mode, if_present(&step->c), &step->result);
    bool is_plainly_unset = property && !(property->flags & MODIFIER_READONLY) && !object->class->special[SPECIAL_GET];
    if (!is_plainly_unset && !is_plain_dynamic(object, step->b.string))
        return update_by_read_and_write(vm, step, object, mode);
    if (!property_place(vm, object, step->b.string, step_scope(step), INTENT_UPDATE, &place))
        return false;

    bool is_temporary = place.slot == &place.temporary;
    if (!is_temporary && place.owner)
        place.owner->count++;
    place_update(vm, place.slot, place.property, mode, if_present(&step->c), &step->result);
    if (is_temporary)
        value_release(vm, place.slot);
    else if (place.owner)
        counted_unpin(vm, place.owner);
    return true;
}

OPERATION(UNSET_PROPERTY)
{
    Object *object = target_object(vm, step, &step->b, NULL, true);

    if (!object)
        return false;
    learn_property(vm, step, object->class, &step->b, step->pc->b, true);
    return property_unset(vm, object, step->b.string, step_scope(step));
}

static bool find_static(Vm *vm, Step *step, Value *name, int32_t name_operand, Intent intent, Place *place)
{
    if (!step_stringify(vm, name) ||
        !static_property_place(vm, step->class, name->string, step_scope(step), intent, place) || !place->slot)
        return false;
    const Property *property = table_find(step->class->properties, name->string);
    if (name_operand < 0 && !(step->class->flags & CLASS_TRAIT) && !(property->flags & MODIFIER_SET_VISIBILITY))
        inline_cache_add(vm, step->frame, member_site(name->string, USE_STATIC_PROPERTY), step->class, false)->pointer =
            place->slot;
    return true;
}

OPERATION(STATIC_PROPERTY)
{
    Place place;
    bool is_set = find_static(vm, step, &step->c, step->pc->c, (Intent)step_mode(step), &place) &&
                  !value_is_undefined(place.slot);

    return step_gives(step, is_set ? value_copy(place.slot) : value_null());
}

/* Returns the static property if the running code may read it but not set it; else NULL. */
static const Property *find_unsettable_static(Vm *vm, Step *step, Value *name)
{
    if (!step_stringify(vm, name))
        return NULL;
    Access access = property_lookup(step->class, name->string, step_scope(step));
    return access.kind == ACCESS_STATIC && !property_is_settable(access.property, step_scope(step)) ? access.property
                                                                                                    : NULL;
}

OPERATION(PLACE_STATIC)
{
    Intent intent = (Intent)(step_mode(step) & MODE_VALUE_MASK);
    const Property *unsettable = find_unsettable_static(vm, step, &step->c);
    const Value *slot = unsettable ? class_static_slot(vm, unsettable) : NULL;
    Place place;

    /* The object in it can still be changed. */
    if (slot && (value_is_object(slot) || (value_is_undefined(slot) && intent == INTENT_UNSET)))
        return step_gives(step, value_is_object(slot) ? value_retain(slot) : value_null());
    return !vm->exception && find_static(vm, step, &step->c, step->pc->c, intent, &place) &&
           give_place(vm, step, &place);
}

OPERATION(ASSIGN_STATIC)
{
    const Property *unsettable = find_unsettable_static(vm, step, &step->b);
    Place place;

    if (unsettable && !(step_mode(step) & MODE_BINDS))
        return throw_property_not_settable(vm, unsettable, step_scope(step), "modify");
    return !vm->exception && find_static(vm, step, &step->b, step->pc->b, INTENT_WRITE, &place) &&
           place_assign(vm, place.slot, place.property, step_mode(step), step_take(&step->c), &step->result);
}

OPERATION(UPDATE_STATIC)
{
    Place place;

    return find_static(vm, step, &step->b, step->pc->b, INTENT_UPDATE, &place) &&
           place_update(vm, place.slot, place.property, step_mode(step), if_present(&step->c), &step->result);
}

OPERATION(UNSET_STATIC)
{
    return step_stringify(vm, &step->b) &&
           throw_error(vm, "Attempt to unset static property %s::$%s", class_name(step->class), step->b.string->bytes);
}

OPERATION(CLONE)
{
    if (!value_is_object(&step->b))
        return throw_type_error(vm, "clone(): Argument #1 ($object) must be of type object, %s given",
                                value_describe(&step->b));

    Object *copy = object_clone(vm, step->b.object, step_scope(step), NULL);
    return copy && step_gives(step, value_object(copy));
}
