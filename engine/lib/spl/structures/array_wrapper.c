/* array_wrapper.c: the elements of ArrayObject and ArrayIterator, and the handlers that make them look like arrays. */
#include "lib/spl/structures/array_wrapper.h"
#include "value/property_access.h"

static bool is_wrapper(const Value *value)
{
    return value_is_object(value) && value->object->class->handlers == &wrapper_handlers;
}

static Backing backing_of_object(Vm *vm, Object *object)
{
    if (!object->dynamic || (object->dynamic->header.bits & COUNTED_IMMUTABLE))
        object->dynamic = array_duplicate(vm, object->dynamic ? object->dynamic : array_empty());
    return (Backing){&object->dynamic, object};
}

/* A lazy source's initializer may give any of the wrappers another source, so the search then starts again. */
Backing wrapper_backing(Vm *vm, Object *wrapper)
{
    for (;;) {
        Object *innermost = wrapper;
        while (is_wrapper(&WRAPPER(innermost)->source))
            innermost = WRAPPER(innermost)->source.object;
        Value *source = &WRAPPER(innermost)->source;
        if (LIKELY(value_is_array(source)))
            return (Backing){source->is_counted ? &source->array : value_separate_array(vm, source), NULL};

        Object *object = lazy_object_holder(vm, value_is_object(source) ? source->object : innermost);
        if (!(object->flags & OBJECT_LAZY) || vm->exception)
            return backing_of_object(vm, object);
        lazy_object_initialize(vm, object_retain(object));
        object_release(vm, object);
    }
}

static bool check_source_object(Vm *vm, Object *wrapper, const Value *source)
{
    const char *own_name = class_name(wrapper->class);
    const Class *class = source->object->class;
    if (!builtin_error(vm, E_DEPRECATED,
                       "Using an object as a backing array for %s is deprecated, as it allows violating class "
                       "constraints and invariants",
                       wrapper->class->flags & CLASS_ITERATOR ? "ArrayIterator" : "ArrayObject"))
        return false;
    if (class->flags & CLASS_ENUM)
        return throw_exception(vm, CLASS(InvalidArgumentException), 0, "Enums are not compatible with %s", own_name);
    if (!is_wrapper(source) && class->handlers->properties && class != CLASS(Closure))
        return throw_exception(vm, CLASS(InvalidArgumentException), 0,
                               "Overloaded object of type %s is not compatible with %s", class_name(class), own_name);
    for (const Value *link = source; is_wrapper(link) && source->object != wrapper;
         link = &WRAPPER(link->object)->source)
        if (link->object == wrapper)
            return throw_error(vm, "%s cannot wrap an object that wraps it", own_name);
    return true;
}

bool wrapper_set_source(Vm *vm, Object *wrapper, const Value *source, bool inherits_flags)
{
    if (value_is_object(source) && !check_source_object(vm, wrapper, source))
        return false;
    Wrapper *state = WRAPPER(wrapper);
    bool is_itself = value_is_object(source) && source->object == wrapper;
    if (inherits_flags && is_wrapper(source))
        state->flags |= WRAPPER(source->object)->flags;
    state->flags = (state->flags & WRAPPER_PUBLIC_FLAGS) | (is_itself ? WRAPPER_IS_ITS_SOURCE : 0);
    array_wrapper_rewind(vm, wrapper);
    value_replace(vm, &state->source, is_itself ? value_null() : value_retain(source));
    return true;
}

Array *wrapper_elements(Vm *vm, Object *wrapper)
{
    Backing backing = wrapper_backing(vm, wrapper);
    return backing.object ? object_standard_properties(vm, backing.object, PURPOSE_ARRAY_CAST)
                          : array_retain(*backing.array);
}

bool wrapper_may_change(Vm *vm, Object *wrapper)
{
    return !WRAPPER(wrapper)->sort_depth || throw_error(vm, "Modification of ArrayObject during sorting is prohibited");
}

/* Elements */

/* One element, which need not exist. */
typedef struct Element {
    Backing backing;
    ArrayKey key;             /* owned */
    const Property *property; /* if it is a declared one */
} Element;

static bool element_open(Vm *vm, Object *wrapper, const Value *offset, KeyUse use, Element *element)
{
    offset = value_target(offset);
    if (value_is_array(offset) || value_is_object(offset))
        return throw_type_error(vm, "Cannot %s offset of type %s %s%s", use == KEY_FOR_UNSET ? "unset" : "access",
                                value_type_name(offset), use == KEY_FOR_ISSET ? "in isset or empty" : "on ",
                                use == KEY_FOR_ISSET ? "" : class_name(wrapper->class));
    ArrayKey key;
    if (!value_to_key(vm, offset, KEY_FOR_ACCESS, &key))
        return false;
    element->key.string = key.string ? string_retain(key.string) : NULL;
    element->key.index = key.index;
    element->backing = wrapper_backing(vm, wrapper);
    element->property = NULL;
    if (element->backing.object) {
        element->key.string = key.string ? key.string : string_from_int(vm, key.index);
        element->property = declared_property(element->backing.object->class, element->key.string);
    }
    return true;
}

static bool element_close(Vm *vm, Element *element)
{
    if (element->key.string)
        string_release(vm, element->key.string);
    return !vm->exception;
}

static Value *element_find(Vm *vm, const Element *element)
{
    if (!element->property)
        return array_find(*element->backing.array, element->key);
    Value *slot = object_slot(vm, element->backing.object, element->property->slot);
    return value_is_undefined(slot) ? NULL : slot;
}

static void warn_about_missing(Vm *vm, ArrayKey key)
{
    if (key.string)
        raise_warning(vm, "Undefined array key \"%s\"", key.string->bytes);
    else
        raise_warning(vm, "Undefined array key %ld", key.index);
}

/* Returns NULL on failure. */
static Reference *element_reference(Vm *vm, const Element *element)
{
    if (!element->property)
        return value_make_reference(vm, array_find_or_add(vm, element->backing.array, element->key));
    if (!element_find(vm, element) && !raw_property_set(vm, element->backing.object, element->key.string, value_null()))
        return NULL;
    return declared_property_reference(vm, element->backing.object, element->property);
}

bool wrapper_read(Vm *vm, Object *wrapper, const Value *offset, Intent intent, Value *result)
{
    value_store(result, value_null());
    Element element;
    KeyUse use = intent == INTENT_QUIET ? KEY_FOR_ISSET : intent == INTENT_UNSET ? KEY_FOR_UNSET : KEY_FOR_ACCESS;
    if (!offset)
        return true;
    if ((intent >= INTENT_WRITE && intent != INTENT_UNSET && !wrapper_may_change(vm, wrapper)) ||
        !element_open(vm, wrapper, offset, use, &element))
        return false;
    const Value *found = element_find(vm, &element);
    if (intent >= INTENT_WRITE && (found || intent != INTENT_UNSET) && !vm->exception) {
        Reference *reference = element_reference(vm, &element);
        if (reference) {
            reference->header.count++;
            value_store(result, value_reference(reference));
        }
    } else if (found) {
        value_store(result, value_copy(found));
    }
    if (!found && (intent == INTENT_READ || intent == INTENT_UPDATE))
        warn_about_missing(vm, element.key);
    if (vm->exception)
        value_replace(vm, result, value_null());
    return element_close(vm, &element);
}

static bool append_element(Vm *vm, Object *wrapper, Value value)
{
    Backing backing = wrapper_backing(vm, wrapper);
    if (!backing.object)
        return array_append(vm, backing.array, value);
    /* Properties have no integer keys, so the first free number serves as a name. */
    for (int64_t index = 0;; index++) {
        String *name = string_from_int(vm, index);
        bool is_free = !array_find_name(*backing.array, name);
        if (is_free)
            array_add_new(vm, backing.array, array_key_name(name), value);
        string_release(vm, name);
        if (is_free)
            return true;
    }
}

bool wrapper_write(Vm *vm, Object *wrapper, const Value *offset, const Value *value)
{
    if (!wrapper_may_change(vm, wrapper))
        return false;
    if (!offset || value_target(offset)->type <= TYPE_NULL)
        return append_element(vm, wrapper, value_copy(value));
    Element element;
    if (!element_open(vm, wrapper, offset, KEY_FOR_ACCESS, &element))
        return false;
    bool is_set = !vm->exception;
    if (is_set && element.property) {
        Object *object = object_retain(element.backing.object);
        is_set = raw_property_set(vm, object, element.key.string, value_copy(value));
        object_release(vm, object);
    } else if (is_set) {
        array_set(vm, element.backing.array, element.key, value_copy(value));
    }
    return element_close(vm, &element) && is_set;
}

bool wrapper_has(Vm *vm, Object *wrapper, const Value *offset, Presence presence)
{
    Element element;
    if (!element_open(vm, wrapper, offset, KEY_FOR_ISSET, &element))
        return false;
    const Value *found = element_find(vm, &element);
    element_close(vm, &element);
    if (!found || presence == PRESENCE_EXISTS)
        return found != NULL;
    return presence == PRESENCE_SET ? !value_is_null(value_target(found)) : value_to_bool(vm, found);
}

bool wrapper_unset(Vm *vm, Object *wrapper, const Value *offset)
{
    Element element;
    if (!wrapper_may_change(vm, wrapper) || !element_open(vm, wrapper, offset, KEY_FOR_UNSET, &element))
        return false;
    if (element.property) {
        Value old = object_take_slot(vm, element.backing.object, element.property->slot, SLOT_UNSET);
        value_release(vm, &old);
    } else {
        array_remove(vm, element.backing.array, element.key);
    }
    return element_close(vm, &element);
}

/* The handlers of elements, which go through overriding methods */

static bool has_element(Vm *vm, Object *wrapper, const Value *offset, Presence presence)
{
    const Function *exists = overriding_method(wrapper, SPECIAL_OFFSET_EXISTS);
    const Function *get = overriding_method(wrapper, SPECIAL_OFFSET_GET);
    if (exists && !method_agrees(vm, wrapper, exists, value_target(offset)))
        return false;
    if (exists && presence != PRESENCE_NOT_EMPTY)
        return true;
    if (!get || presence != PRESENCE_NOT_EMPTY)
        return wrapper_has(vm, wrapper, offset, presence);
    return (exists || wrapper_has(vm, wrapper, offset, PRESENCE_EXISTS)) &&
           method_agrees(vm, wrapper, get, value_target(offset));
}

static bool read_element(Vm *vm, Object *wrapper, const Value *offset, Intent intent, Value *result)
{
    bool overrides_get = overriding_method(wrapper, SPECIAL_OFFSET_GET);
    if (intent == INTENT_QUIET && offset && (overrides_get || overriding_method(wrapper, SPECIAL_OFFSET_EXISTS)) &&
        !has_element(vm, wrapper, offset, PRESENCE_SET))
        return give(result, value_null()) && !vm->exception;
    if (!overrides_get)
        return wrapper_read(vm, wrapper, offset, intent, result);
    return standard_read_element(vm, wrapper, offset, intent == INTENT_QUIET ? INTENT_READ : intent, result);
}

static bool write_element(Vm *vm, Object *wrapper, const Value *offset, const Value *value)
{
    return (overriding_method(wrapper, SPECIAL_OFFSET_SET) ? standard_write_element : wrapper_write)(vm, wrapper,
                                                                                                     offset, value);
}

static bool unset_element(Vm *vm, Object *wrapper, const Value *offset)
{
    const Function *unset = overriding_method(wrapper, SPECIAL_OFFSET_UNSET);
    return unset ? call_method(vm, wrapper, unset, 1, value_target(offset), NULL) : wrapper_unset(vm, wrapper, offset);
}

static bool bind_element(Vm *vm, Object *wrapper, const Value *offset, Reference *reference)
{
    Element element;
    if (overriding_method(wrapper, SPECIAL_OFFSET_GET) || !wrapper_may_change(vm, wrapper) ||
        !element_open(vm, wrapper, offset, KEY_FOR_ACCESS, &element))
        return false;
    bool can_bind = !element.property && !vm->exception;
    if (can_bind) {
        Value bound = value_reference(reference);
        value_replace(vm, array_find_or_add(vm, element.backing.array, element.key), value_retain(&bound));
    }
    return element_close(vm, &element) && can_bind;
}

static Value *find_element(Object *wrapper, const Value *offset, bool for_writing)
{
    const Value *source = &WRAPPER(wrapper)->source;

    if (!value_is_array(source) || !mask_accepts(MAY_BE_INT | MAY_BE_STRING, offset) ||
        overrides_access(wrapper, for_writing) ||
        (for_writing && (source->array->header.count > 1 || WRAPPER(wrapper)->sort_depth)))
        return NULL;
    return array_find(source->array, key_of_scalar(offset));
}

/* The handlers of properties, for ARRAY_AS_PROPS */

static bool names_element(Vm *vm, Object *wrapper, String *name, const Class *scope)
{
    return (WRAPPER(wrapper)->flags & WRAPPER_ARRAY_AS_PROPERTIES) &&
           !standard_has_property(vm, wrapper, name, scope, PRESENCE_EXISTS);
}

static bool read_property(Vm *vm, Object *wrapper, String *name, const Class *scope, Intent intent, Value *result)
{
    Value offset = value_string(name);
    return names_element(vm, wrapper, name, scope) ? read_element(vm, wrapper, &offset, intent, result)
                                                   : standard_read_property(vm, wrapper, name, scope, intent, result);
}

static bool write_property(Vm *vm, Object *wrapper, String *name, const Class *scope, Value *value)
{
    Value offset = value_string(name);
    return names_element(vm, wrapper, name, scope) ? write_element(vm, wrapper, &offset, value)
                                                   : standard_write_property(vm, wrapper, name, scope, value);
}

static bool has_property(Vm *vm, Object *wrapper, String *name, const Class *scope, Presence presence)
{
    Value offset = value_string(name);
    return names_element(vm, wrapper, name, scope) ? has_element(vm, wrapper, &offset, presence)
                                                   : standard_has_property(vm, wrapper, name, scope, presence);
}

static bool unset_property(Vm *vm, Object *wrapper, String *name, const Class *scope)
{
    Value offset = value_string(name);
    return names_element(vm, wrapper, name, scope) ? unset_element(vm, wrapper, &offset)
                                                   : standard_unset_property(vm, wrapper, name, scope);
}

static bool place_property(Vm *vm, Object *wrapper, String *name, const Class *scope, Intent intent, Place *place)
{
    if (!names_element(vm, wrapper, name, scope))
        return standard_property_place(vm, wrapper, name, scope, intent, place);
    Value offset = value_string(name);
    *place = (Place){.slot = &place->temporary};
    return read_element(vm, wrapper, &offset, intent, &place->temporary);
}

/* The rest */

static Array *list_properties(Vm *vm, Object *wrapper, Purpose purpose)
{
    bool shows_elements = purpose == PURPOSE_ARRAY_CAST || purpose == PURPOSE_EXPORT || purpose == PURPOSE_JSON;
    return shows_elements && !(WRAPPER(wrapper)->flags & WRAPPER_STANDARD_PROPERTIES)
               ? wrapper_elements(vm, wrapper)
               : object_standard_properties(vm, wrapper, purpose);
}

static int compare_wrappers(Vm *vm, const Value *left, const Value *right)
{
    if (is_wrapper(left) && is_wrapper(right)) {
        Value first = value_array(wrapper_elements(vm, left->object));
        Value second = value_array(wrapper_elements(vm, right->object));
        int order = value_compare(vm, &first, &second);
        value_release(vm, &first);
        value_release(vm, &second);
        if (order)
            return order;
    }
    return object_compare_standard(vm, left, right);
}

static void create_wrapper(UNUSED Vm *vm, Object *wrapper)
{
    WRAPPER(wrapper)->source = value_array(array_empty());
}

static void free_wrapper(Vm *vm, Object *wrapper)
{
    array_wrapper_rewind(vm, wrapper);
    value_replace(vm, &WRAPPER(wrapper)->source, value_array(array_empty()));
}

static void trace_wrapper(UNUSED Vm *vm, Object *wrapper, Tracer *tracer)
{
    tracer_visit(tracer, &WRAPPER(wrapper)->source);
}

/* A copy of an iterator goes on seeing the original's elements. */
static bool clone_wrapper(Vm *vm, Object *copy, Object *original)
{
    Wrapper *state = WRAPPER(copy);
    state->flags = WRAPPER(original)->flags;
    state->iterator_class = WRAPPER(original)->iterator_class;
    if (state->flags & WRAPPER_IS_ITS_SOURCE)
        state->source = value_null();
    else if (copy->class->flags & CLASS_ITERATOR)
        state->source = value_object(object_retain(original));
    else
        state->source = value_array(wrapper_elements(vm, original));
    return !vm->exception;
}

const ObjectHandlers wrapper_handlers = {
    .create = create_wrapper,
    .free = free_wrapper,
    .trace = trace_wrapper,
    .clone = clone_wrapper,
    .compare = compare_wrappers,
    .properties = list_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .bind_element = bind_element,
    .find_element = find_element,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .property_place = place_property,
    .iterate = wrapper_iterate,
};
