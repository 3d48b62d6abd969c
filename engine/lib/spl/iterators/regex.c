/* regex.c: RegexIterator and RecursiveRegexIterator, which filter and rewrite elements with the preg_ functions. */
#include "lib/pcre/regex.h"
#include "lib/spl/iterators/wrapper.h"
#include "request/errors.h"

enum {
    USE_KEY = 1,
    INVERT_MATCH = 2,
};

typedef enum RegexMode {
    MODE_MATCH,
    MODE_GET_MATCH,
    MODE_ALL_MATCHES,
    MODE_SPLIT,
    MODE_REPLACE,
} RegexMode;

enum {
    OWNED_PATTERN
};

BUILTIN_CLASS(RegexIterator, "class RegexIterator extends FilterIterator {"
                             "    public const int USE_KEY = 1;"
                             "    public const int INVERT_MATCH = 2;"
                             "    public const int MATCH = 0;"
                             "    public const int GET_MATCH = 1;"
                             "    public const int ALL_MATCHES = 2;"
                             "    public const int SPLIT = 3;"
                             "    public const int REPLACE = 4;"
                             "    public ?string $replacement = null;"
                             "}");

static Wrapper *regex_of(Vm *vm, Object *self)
{
    return wrapper_built_as(vm, self, CLASS(RegexIterator));
}

static bool check_mode(Vm *vm, uint32_t number, int64_t mode)
{
    return (mode >= MODE_MATCH && mode <= MODE_REPLACE) ||
           throw_argument_value(vm, number,
                                "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, "
                                "RegexIterator::SPLIT, or RegexIterator::REPLACE");
}

/* The warning about a faulty pattern becomes an exception. */
static bool check_pattern(Vm *vm, const String *pattern)
{
    Errors *errors = errors_of(vm);
    LastError last = errors->last;
    int32_t reporting = vm->error_reporting;

    errors->last = (LastError){0};
    vm->error_reporting = E_FATAL;
    handler_push(vm, &errors->error_handlers, value_undefined(), E_ALL);
    bool is_sound = regex_find(vm, pattern) != NULL;
    handler_pop(vm, &errors->error_handlers);
    vm->error_reporting = reporting;
    if (!is_sound)
        throw_exception(vm, CLASS(InvalidArgumentException), 0, "%s",
                        errors->last.message ? errors->last.message->bytes : "");
    errors_forget_last(vm);
    errors->last = last;
    return is_sound;
}

#define CONSTRUCTOR_PARAMETERS(iterator, class) \
#iterator " $iterator, string $pattern, int $mode = " #class "::MATCH, int $flags = 0, int $pregFlags = 0"

METHOD(RegexIterator, __construct, "public", CONSTRUCTOR_PARAMETERS(Iterator, RegexIterator))
{
    if (!check_mode(vm, 3, args[2].integer) || !check_pattern(vm, args[1].string))
        return false;
    Wrapper *wrapper = wrapper_construct(vm, self, args[0].object);
    if (!wrapper)
        return false;
    wrapper->owned[OWNED_PATTERN] = value_retain(&args[1]);
    wrapper->regex.mode = args[2].integer;
    wrapper->regex.flags = args[3].integer;
    wrapper->regex.preg_flags = args[4].integer;
    return true;
}

static bool call_preg(Vm *vm, const char *name, uint32_t count, const Value *arguments, Value *result)
{
    Callable callee = {.function = symbol_find_builtin(vm, SYMBOL_FUNCTION, name, strlen(name))};

    give(result, value_null());
    return callee.function ? call_function(vm, &callee, count, arguments, result)
                           : throw_error(vm, "Call to undefined function %s()", name);
}

static bool matches(Vm *vm, const Wrapper *wrapper, const String *subject)
{
    const Regex *regex = regex_find(vm, wrapper->owned[OWNED_PATTERN].string);
    Search search = search_start(regex, subject, 0);

    return regex && search_next(vm, &search);
}

/* The functions below replace the element, and return whether it is accepted. */

static bool capture(Vm *vm, Wrapper *wrapper, Value subject)
{
    bool wants_all = wrapper->regex.mode == MODE_ALL_MATCHES;
    Value groups = value_reference(reference_new(vm, value_null())), count;

    call_preg(vm, wants_all ? "preg_match_all" : "preg_match", 4,
              (Value[]){wrapper->owned[OWNED_PATTERN], subject, groups, value_int(wrapper->regex.preg_flags)}, &count);
    value_unwrap(vm, &groups);
    value_replace(vm, &wrapper->current, groups);
    return value_is_int(&count) && count.integer > 0;
}

static bool split(Vm *vm, Wrapper *wrapper, Value subject)
{
    Value pieces;

    call_preg(vm, "preg_split", 4,
              (Value[]){wrapper->owned[OWNED_PATTERN], subject, value_int(-1), value_int(wrapper->regex.preg_flags)},
              &pieces);
    bool is_split = value_is_array(&pieces) && pieces.array->count > 1;
    value_replace(vm, &wrapper->current, pieces);
    return is_split;
}

static bool replace(Vm *vm, Object *self, Wrapper *wrapper, Value subject)
{
    const Value *stored = object_get(self, LITERAL("replacement"));
    Value replacement = stored && value_is_string(stored) ? *stored : value_string(string_empty());
    Value count = value_reference(reference_new(vm, value_int(0))), replaced;

    call_preg(vm, "preg_replace", 5,
              (Value[]){wrapper->owned[OWNED_PATTERN], replacement, subject, value_int(-1), count}, &replaced);
    value_replace(vm, wrapper->regex.flags & USE_KEY ? &wrapper->key : &wrapper->current, replaced);
    value_unwrap(vm, &count);
    return count.integer > 0;
}

METHOD(RegexIterator, accept, TENTATIVE, ": bool")
{
    Wrapper *wrapper = regex_of(vm, self);

    if (!wrapper)
        return false;
    bool uses_key = wrapper->regex.flags & USE_KEY;
    if (!wrapper_has_element(wrapper) || (!uses_key && value_is_array(&wrapper->current)))
        return give(result, value_bool(false));
    Value element = value_retain(uses_key ? &wrapper->key : &wrapper->current);
    String *subject = value_to_string(vm, &element);
    value_release(vm, &element);
    if (!subject)
        return false;

    RegexMode mode = wrapper->regex.mode;
    bool is_accepted = mode == MODE_MATCH     ? matches(vm, wrapper, subject)
                       : mode == MODE_SPLIT   ? split(vm, wrapper, value_string(subject))
                       : mode == MODE_REPLACE ? replace(vm, self, wrapper, value_string(subject))
                                              : capture(vm, wrapper, value_string(subject));
    string_release(vm, subject);
    return give(result, value_bool(is_accepted != !!(wrapper->regex.flags & INVERT_MATCH)));
}

#define GETTER(name, field) \
    METHOD(RegexIterator, name, TENTATIVE, ": int") \
    { \
        const Wrapper *wrapper = regex_of(vm, self); \
        return wrapper && give(result, value_int(wrapper->regex.field)); \
    } \
    Native method_RegexIterator_##name

GETTER(getMode, mode);

METHOD(RegexIterator, setMode, TENTATIVE, "int $mode: void")
{
    Wrapper *wrapper = check_mode(vm, 1, args[0].integer) ? regex_of(vm, self) : NULL;

    if (wrapper)
        wrapper->regex.mode = args[0].integer;
    return wrapper != NULL;
}

GETTER(getFlags, flags);

METHOD(RegexIterator, setFlags, TENTATIVE, "int $flags: void")
{
    Wrapper *wrapper = regex_of(vm, self);

    if (wrapper)
        wrapper->regex.flags = args[0].integer;
    return wrapper != NULL;
}

METHOD(RegexIterator, getRegex, TENTATIVE, ": string")
{
    const Wrapper *wrapper = regex_of(vm, self);
    return wrapper && give(result, value_retain(&wrapper->owned[OWNED_PATTERN]));
}

GETTER(getPregFlags, preg_flags);

METHOD(RegexIterator, setPregFlags, TENTATIVE, "int $pregFlags: void")
{
    Wrapper *wrapper = regex_of(vm, self);

    if (wrapper)
        wrapper->regex.preg_flags = args[0].integer;
    return wrapper != NULL;
}

BUILTIN_CLASS(RecursiveRegexIterator,
              "class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator {}");

METHOD_ALIAS(RecursiveRegexIterator, __construct, method_RegexIterator___construct, "public",
             CONSTRUCTOR_PARAMETERS(RecursiveIterator, RecursiveRegexIterator));

METHOD(RecursiveRegexIterator, accept, TENTATIVE, ": bool")
{
    const Wrapper *wrapper = regex_of(vm, self);

    if (wrapper && value_is_array(&wrapper->current))
        return give(result, value_bool(wrapper->current.array->count > 0));
    return wrapper && method_RegexIterator_accept(vm, self, args, result);
}

METHOD_ALIAS(RecursiveRegexIterator, hasChildren, wrapper_has_children, TENTATIVE, ": bool");

METHOD(RecursiveRegexIterator, getChildren, TENTATIVE, ": RecursiveRegexIterator")
{
    const Wrapper *wrapper = regex_of(vm, self);

    if (!wrapper)
        return false;
    Value arguments[] = {value_null(), wrapper->owned[OWNED_PATTERN], value_int(wrapper->regex.mode),
                         value_int(wrapper->regex.flags), value_int(wrapper->regex.preg_flags)};
    return wrapper_wrap_children(vm, self, arguments, COUNT_OF(arguments) - 1, result);
}
