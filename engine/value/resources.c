/* resources.c: resources and their numbers. */
#include "value/resources.h"

typedef struct ListedResource {
    Resource resource;
    struct ListedResource *older, *newer;
} ListedResource;

typedef struct Resources {
    ListedResource *oldest, *newest;
    int64_t last_number;
} Resources;

REQUEST_STATE(Resources, resources_of)

Resource *resource_new(Vm *vm, const ResourceKind *kind, void *data)
{
    Resources *resources = resources_of(vm);
    ListedResource *listed = vm_allocate(vm, sizeof(ListedResource));
    *listed = (ListedResource){
        {{1, TYPE_RESOURCE | COUNTED_ACYCLIC}, ++resources->last_number, kind, data}, resources->newest, NULL};
    *(listed->older ? &listed->older->newer : &resources->oldest) = listed;
    resources->newest = listed;
    return &listed->resource;
}

Resource *resource_after(Vm *vm, const Resource *resource)
{
    return (Resource *)(resource ? ((const ListedResource *)resource)->newer : resources_of(vm)->oldest);
}

void resource_close(Vm *vm, Resource *resource)
{
    const ResourceKind *kind = resource->kind;
    void *data = resource->data;
    resource->kind = NULL;
    resource->data = NULL;
    if (kind && kind->close)
        kind->close(vm, data);
}

void resource_destroy(Vm *vm, Resource *resource)
{
    resource->header.count = 1; /* closing may run PHP code that sees it */
    resource_close(vm, resource);
    if (--resource->header.count)
        return;
    Resources *resources = resources_of(vm);
    ListedResource *listed = (ListedResource *)resource;
    *(listed->older ? &listed->older->newer : &resources->oldest) = listed->newer;
    *(listed->newer ? &listed->newer->older : &resources->newest) = listed->older;
    vm_free(vm, listed, sizeof(ListedResource));
}

/* Newest first. Each keeps an extra count, so that the list holds still while they close each other. */
void resources_close_all(Vm *vm)
{
    for (ListedResource *listed = resources_of(vm)->newest; listed; listed = listed->older) {
        listed->resource.header.count++;
        resource_close(vm, &listed->resource);
    }
}
