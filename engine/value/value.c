/* value.c: references, resources, and the names of types. */
#include "value/object.h"
#include "value/release.h"

Reference *reference_new(Vm *vm, Value value)
{
    Reference *reference = vm_allocate(vm, sizeof(Reference));
    reference->header = (Counted){1, TYPE_REFERENCE};
    reference->sources = NULL;
    value_store(&reference->value, value);
    return reference;
}

Reference *value_make_reference(Vm *vm, Value *slot)
{
    if (!value_is_reference(slot))
        value_store(slot,
                    value_reference(reference_new(vm, value_is_undefined(slot) ? value_null() : value_load(slot))));
    return slot->reference;
}

void value_unwrap(Vm *vm, Value *value)
{
    if (!value_is_reference(value))
        return;
    Reference *reference = value->reference;
    if (reference->header.count == 1) {
        value_store(value, value_load(&reference->value));
        reference_free(vm, reference);
    } else {
        value_store(value, value_retain(&reference->value));
        reference->header.count--;
    }
}

/* An open resource is in its request's list, newest first. */
typedef struct ListedResource {
    Resource resource;
    struct ListedResource *next, **link;
} ListedResource;

typedef struct Resources {
    ListedResource *open;
    int64_t last_number;
} Resources;

REQUEST_STATE(Resources, resources_of)

Resource *resource_new(Vm *vm, const ResourceKind *kind, void *data)
{
    Resources *resources = resources_of(vm);
    ListedResource *listed = vm_allocate(vm, sizeof(ListedResource));
    listed->resource = (Resource){{1, TYPE_RESOURCE | COUNTED_ACYCLIC}, ++resources->last_number, kind, data};
    listed->next = resources->open;
    listed->link = &resources->open;
    if (listed->next)
        listed->next->link = &listed->next;
    resources->open = listed;
    return &listed->resource;
}

void resource_close(Vm *vm, Resource *resource)
{
    const ResourceKind *kind = resource->kind;
    if (!kind)
        return;
    ListedResource *listed = CONTAINER_OF(resource, ListedResource, resource);
    *listed->link = listed->next;
    if (listed->next)
        listed->next->link = listed->link;
    void *data = resource->data;
    resource->kind = NULL;
    resource->data = NULL;
    if (kind->close)
        kind->close(vm, data);
}

void resource_destroy(Vm *vm, Resource *resource)
{
    resource->header.count = 1; /* closing may run PHP code that sees it */
    resource_close(vm, resource);
    if (--resource->header.count == 0)
        vm_free(vm, resource, sizeof(ListedResource));
}

void resources_close_all(Vm *vm)
{
    Resources *resources = resources_of(vm);
    while (resources->open) {
        Resource *resource = &resources->open->resource;
        resource->header.count++;
        resource_close(vm, resource);
        counted_release(vm, &resource->header);
    }
}

const char *value_type_name(const Value *value)
{
    static const char *const names[TYPE_POINTER + 1] = {
        [TYPE_UNDEFINED] = "null", [TYPE_NULL] = "null",   [TYPE_FALSE] = "bool",
        [TYPE_TRUE] = "bool",      [TYPE_INT] = "int",     [TYPE_FLOAT] = "float",
        [TYPE_STRING] = "string",  [TYPE_ARRAY] = "array", [TYPE_RESOURCE] = "resource",
    };
    value = value_target(value);
    return value_is_object(value) ? class_name(value->object->class) : names[value->type];
}

const char *value_describe(const Value *value)
{
    value = value_target(value);
    return value_is_true(value) ? "true" : value_is_false(value) ? "false" : value_type_name(value);
}
