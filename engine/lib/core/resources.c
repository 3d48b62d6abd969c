/* resources.c: asking about resources. */
#include "value/resources.h"
#include "lib/builtin.h"

static bool check_is_resource(Vm *vm, const Value *argument)
{
    return value_is_resource(argument) ||
           throw_argument_type(vm, 1, "must be of type resource, %s given", value_describe(argument));
}

static const char *kind_name(const Resource *resource)
{
    return resource->kind ? resource->kind->name : "Unknown";
}

BUILTIN(get_resource_type, "$resource: string")
{
    return check_is_resource(vm, args) && give(result, value_text(vm, kind_name(args[0].resource)));
}

BUILTIN(get_resource_id, "$resource: int")
{
    return check_is_resource(vm, args) && give(result, value_int(args[0].resource->number));
}

/* Kinds are not registered anywhere, so these are the names that are valid while no such resource is open. */
static bool is_standard_kind(const String *name)
{
    static const char *const names[] = {"Unknown",       "stream",  "persistent stream", "stream-context",
                                        "stream filter", "process", "userfilter.bucket"};
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (string_is(name, names[index]))
            return true;
    return false;
}

BUILTIN(get_resources, "?string $type = null: array")
{
    Array *found = array_new(vm, 0);
    for (Resource *resource = resource_after(vm, NULL); resource; resource = resource_after(vm, resource)) {
        Value value = value_resource(resource);
        if (value_is_null(args) || string_is(args[0].string, kind_name(resource)))
            array_add_new(vm, &found, array_key_int(resource->number), value_retain(&value));
    }
    give(result, value_array(found));
    return found->count || value_is_null(args) || is_standard_kind(args[0].string) ||
           throw_argument_value(vm, 1, "must be a valid resource type");
}
