/* extensions.c: ReflectionExtension. Every extension is part of the engine, and has its version. */
#include "cache/builtins.h"
#include "lib/reflection/description.h"
#include "lib/reflection/reflector.h"
#include "site/configuration.h"

REFLECTOR_CLASS(ReflectionExtension, "class ReflectionExtension implements Reflector { public string $name; }", 0);
METHOD_ALIAS(ReflectionExtension, __clone, reflector_refuse, "private", ": void");

static Value bind_extension(Vm *vm, Object *object, const char *name)
{
    reflector_bind(vm, object, name, value_undefined(), string_intern(vm, name, strlen(name)), NULL);
    return value_object(object);
}

Value reflect_extension(Vm *vm, const char *name)
{
    return name ? bind_extension(vm, reflector_new(vm, CLASS(ReflectionExtension)), name) : value_null();
}

static const char *extension_of(Vm *vm, Object *self)
{
    return reflector_subject(vm, self);
}

METHOD(ReflectionExtension, __construct, "public", "string $name")
{
    for (const char *const *name = builtins_extensions(vm->dialect); *name; name++) {
        if (string_is_ignoring_case(args[0].string, *name)) {
            bind_extension(vm, self, *name);
            return true;
        }
    }
    return throw_reflection(vm, "Extension \"%s\" does not exist", args[0].string->bytes);
}

/* Returns an owned table. */
static Array *list_settings(Vm *vm, const char *extension)
{
    Array *settings = array_new_hash(vm, 0);

    for (size_t i = 0; i < settings_count(); i++) {
        const Setting *setting = __start_phtml_settings[i];
        if (builtins_offer_setting(vm->dialect, setting) &&
            strcmp(builtins_extension_of_file(setting->file), extension) == 0)
            array_set_text(vm, &settings, setting->name, value_pointer(setting));
    }
    return settings;
}

static void describe_setting(Description *description, const void *thing)
{
    static const char *const accesses[] = {"",       "USER",        "PERDIR",        "USER,PERDIR",
                                           "SYSTEM", "USER,SYSTEM", "PERDIR,SYSTEM", "ALL"};
    const Setting *setting = thing;

    describe_line(description, "Entry [ %s <%s> ]\n", setting->name, accesses[setting->access]);
    describe_line(description, "  Current = '%s'\n", setting_string(description->vm, setting)->bytes);
    describe_line(description, "}\n");
}

static void describe_listed_constant(Description *description, const void *thing)
{
    describe_constant(description, thing);
}

static void describe_listed_function(Description *description, const void *thing)
{
    describe_function(description, thing, NULL);
}

static void describe_listed_class(Description *description, const void *thing)
{
    describe_class(description, thing, NULL);
}

typedef struct Listing {
    const char *title;
    bool is_counted, is_spaced;
    void (*describe)(Description *description, const void *thing);
} Listing;

/* Takes the table of `things`. */
static void describe_listing(Description *description, Listing listing, Array *things)
{
    if (things->count) {
        describe_more(description, "\n  - %s ", listing.title);
        if (listing.is_counted)
            describe_more(description, "[%u] ", things->count);
        describe_more(description, "{%s", listing.is_spaced ? "" : "\n");
        ARRAY_FOREACH (things, entry) {
            describe_more(description, "%s", listing.is_spaced ? "\n" : "");
            listing.describe(description, entry.value->pointer);
        }
        describe_more(description, "  }\n");
    }
    array_release(description->vm, things);
}

METHOD(ReflectionExtension, __toString, "public", ": string")
{
    const char *extension = extension_of(vm, self);
    Description description = description_new(vm);
    uint32_t number = 0;

    if (!extension)
        return false;
    while (strcmp(builtins_extensions(vm->dialect)[number], extension) != 0)
        number++;
    describe_more(&description, "Extension [ <persistent> extension #%u %s version %s ] {\n", number, extension,
                  PHTML_PHP_VERSION);
    description.indent = 4;
    describe_listing(&description, (Listing){"INI", false, false, describe_setting}, list_settings(vm, extension));
    describe_listing(&description, (Listing){"Constants", true, false, describe_listed_constant},
                     builtins_list(vm, SYMBOL_CONSTANT, extension));
    describe_listing(&description, (Listing){"Functions", false, false, describe_listed_function},
                     builtins_list(vm, SYMBOL_FUNCTION, extension));
    describe_listing(&description, (Listing){"Classes", true, true, describe_listed_class},
                     builtins_list(vm, SYMBOL_CLASS, extension));
    describe_more(&description, "}\n");
    return give_description(&description, result);
}

METHOD(ReflectionExtension, getName, TENTATIVE, ": string")
{
    const char *extension = extension_of(vm, self);
    return extension && give(result, value_text(vm, extension));
}

METHOD(ReflectionExtension, getVersion, TENTATIVE, ": ?string")
{
    return extension_of(vm, self) && give(result, value_string(LITERAL(PHTML_PHP_VERSION)));
}

typedef void ListingAdder(Vm *vm, Array **list, const void *thing);

/* Takes the table of `things`. */
static bool give_listing(Vm *vm, Value *result, Array *things, ListingAdder *add)
{
    Array *list = array_new(vm, things->count);

    ARRAY_FOREACH (things, entry)
        add(vm, &list, entry.value->pointer);
    array_release(vm, things);
    return give(result, value_array(list));
}

static void add_function(Vm *vm, Array **list, const void *thing)
{
    const Function *function = thing;
    array_set(vm, list, array_key_name(function->name), reflect_function(vm, function));
}

static void add_constant(Vm *vm, Array **list, const void *thing)
{
    const Constant *constant = thing;
    array_set(vm, list, array_key_name(constant->name), value_retain(&constant->value));
}

static void add_setting(Vm *vm, Array **list, const void *thing)
{
    const Setting *setting = thing;
    const String *text = setting_value(vm, setting)->text;

    array_set_text(vm, list, setting->name, text ? value_string(string_retain(text)) : value_null());
}

static void add_class(Vm *vm, Array **list, const void *thing)
{
    const Class *class = thing;
    array_set(vm, list, array_key_name(class->name.text), reflect_class(vm, class));
}

static void add_class_name(Vm *vm, Array **list, const void *thing)
{
    const Class *class = thing;
    array_push(vm, *list, value_string(class->name.text));
}

METHOD(ReflectionExtension, getFunctions, TENTATIVE, ": array")
{
    const char *extension = extension_of(vm, self);
    return extension && give_listing(vm, result, builtins_list(vm, SYMBOL_FUNCTION, extension), add_function);
}

METHOD(ReflectionExtension, getConstants, TENTATIVE, ": array")
{
    const char *extension = extension_of(vm, self);
    return extension && give_listing(vm, result, builtins_list(vm, SYMBOL_CONSTANT, extension), add_constant);
}

METHOD(ReflectionExtension, getINIEntries, TENTATIVE, ": array")
{
    const char *extension = extension_of(vm, self);
    return extension && give_listing(vm, result, list_settings(vm, extension), add_setting);
}

METHOD(ReflectionExtension, getClasses, TENTATIVE, ": array")
{
    const char *extension = extension_of(vm, self);
    return extension && give_listing(vm, result, builtins_list(vm, SYMBOL_CLASS, extension), add_class);
}

METHOD(ReflectionExtension, getClassNames, TENTATIVE, ": array")
{
    const char *extension = extension_of(vm, self);
    return extension && give_listing(vm, result, builtins_list(vm, SYMBOL_CLASS, extension), add_class_name);
}

/* None can be left out, so none needs another to be loaded. */
METHOD(ReflectionExtension, getDependencies, TENTATIVE, ": array")
{
    return extension_of(vm, self) && give(result, value_array(array_empty()));
}

METHOD(ReflectionExtension, info, TENTATIVE, ": void")
{
    const char *extension = extension_of(vm, self);

    if (extension)
        output_format(vm, "\n%s\n\n%s => enabled\n", extension, extension);
    return extension;
}

METHOD(ReflectionExtension, isPersistent, TENTATIVE, ": bool")
{
    return extension_of(vm, self) && give(result, value_bool(true));
}

METHOD(ReflectionExtension, isTemporary, TENTATIVE, ": bool")
{
    return extension_of(vm, self) && give(result, value_bool(false));
}
