/* tree.c: RecursiveTreeIterator, which draws the branches of a tree ahead of each element. */
#include "lib/spl/iterators/descent.h"

enum {
    BYPASS_CURRENT = 4,
    BYPASS_KEY = 8,
};

typedef enum Decoration {
    PREFIX_LEFT,
    PREFIX_MID_HAS_NEXT,
    PREFIX_MID_LAST,
    PREFIX_END_HAS_NEXT,
    PREFIX_END_LAST,
    PREFIX_RIGHT,
    POSTFIX,
} Decoration;

BUILTIN_CLASS(RecursiveTreeIterator, "class RecursiveTreeIterator extends RecursiveIteratorIterator {"
                                     "    public const int BYPASS_CURRENT = 4;"
                                     "    public const int BYPASS_KEY = 8;"
                                     "    public const int PREFIX_LEFT = 0;"
                                     "    public const int PREFIX_MID_HAS_NEXT = 1;"
                                     "    public const int PREFIX_MID_LAST = 2;"
                                     "    public const int PREFIX_END_HAS_NEXT = 3;"
                                     "    public const int PREFIX_END_LAST = 4;"
                                     "    public const int PREFIX_RIGHT = 5;"
                                     "}");

static void append_decoration(Buffer *line, const Descent *descent, Decoration decoration)
{
    static const char *const defaults[] = {"", "| ", "  ", "|-", "\\-", "", ""};

    if (value_is_string(&descent->decorations[decoration]))
        buffer_append_string(line, descent->decorations[decoration].string);
    else
        buffer_append_text(line, defaults[decoration]);
}

static void append_prefix(Vm *vm, Buffer *line, const Descent *descent)
{
    append_decoration(line, descent, PREFIX_LEFT);
    for (uint32_t depth = 0; depth < descent->count; depth++) {
        bool has_next = method_says_yes(vm, descent->levels[depth]->object, "hasNext");
        if (depth + 1 < descent->count)
            append_decoration(line, descent, has_next ? PREFIX_MID_HAS_NEXT : PREFIX_MID_LAST);
        else
            append_decoration(line, descent, has_next ? PREFIX_END_HAS_NEXT : PREFIX_END_LAST);
    }
    append_decoration(line, descent, PREFIX_RIGHT);
}

/* Turns the owned `value` into a string. An array gives "Array" without the warning. */
static bool make_entry(Vm *vm, Value *value)
{
    String *text = value_is_array(value) ? LITERAL("Array") : value_to_string(vm, value);

    if (text)
        value_replace(vm, value, value_string(text));
    return text != NULL;
}

static bool decorate(Vm *vm, const Descent *descent, Value *value)
{
    Buffer line = buffer_new(vm);

    if (!make_entry(vm, value))
        return false;
    append_prefix(vm, &line, descent);
    buffer_append_string(&line, value->string);
    append_decoration(&line, descent, POSTFIX);
    value_replace(vm, value, value_string(buffer_finish(&line)));
    return !vm->exception;
}

METHOD(RecursiveTreeIterator, __construct, "public",
       "#[Unchecked] RecursiveIterator|IteratorAggregate $iterator, int $flags = RecursiveTreeIterator::BYPASS_KEY, "
       "int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD, int $mode = RecursiveTreeIterator::SELF_FIRST")
{
    if (!value_is_object(&args[0]))
        return throw_argument_type(vm, 1, "must be of type object, %s given", value_describe(&args[0]));

    Object *root = descent_root(vm, args[0].object);
    if (!root)
        return false;
    Object *caching =
        call_constructor(vm, CLASS(RecursiveCachingIterator), 2, (Value[]){value_object(root), args[2]}, NULL);
    object_release(vm, root);
    return descent_construct(vm, self, caching, args[3].integer, args[1].integer);
}

METHOD(RecursiveTreeIterator, key, TENTATIVE, ": mixed")
{
    const Descent *descent = descent_of(vm, self);
    return descent && traversal_key(vm, descent_innermost(descent), result) &&
           ((descent->flags & BYPASS_KEY) || decorate(vm, descent, result));
}

METHOD(RecursiveTreeIterator, current, TENTATIVE, ": mixed")
{
    const Descent *descent = descent_of(vm, self);
    return descent && traversal_current(vm, descent_innermost(descent), result) &&
           ((descent->flags & BYPASS_CURRENT) || decorate(vm, descent, result));
}

METHOD(RecursiveTreeIterator, getPrefix, TENTATIVE, ": string")
{
    const Descent *descent = descent_of(vm, self);
    Buffer line = buffer_new(vm);

    if (descent)
        append_prefix(vm, &line, descent);
    return descent && give(result, value_string(buffer_finish(&line)));
}

METHOD(RecursiveTreeIterator, setPostfix, TENTATIVE, "string $postfix: void")
{
    value_replace(vm, &NATIVE(Descent, self)->decorations[POSTFIX], value_retain(&args[0]));
    return true;
}

METHOD(RecursiveTreeIterator, setPrefixPart, TENTATIVE, "int $part, string $value: void")
{
    if (args[0].integer < PREFIX_LEFT || args[0].integer > PREFIX_RIGHT)
        return throw_argument_value(vm, 1, "must be a RecursiveTreeIterator::PREFIX_* constant");
    value_replace(vm, &NATIVE(Descent, self)->decorations[args[0].integer], value_retain(&args[1]));
    return true;
}

METHOD(RecursiveTreeIterator, getEntry, TENTATIVE, ": string")
{
    const Descent *descent = descent_of(vm, self);
    return descent && traversal_current(vm, descent_innermost(descent), result) && make_entry(vm, result);
}

METHOD(RecursiveTreeIterator, getPostfix, TENTATIVE, ": string")
{
    const Descent *descent = descent_of(vm, self);
    Buffer line = buffer_new(vm);

    if (descent)
        append_decoration(&line, descent, POSTFIX);
    return descent && give(result, value_string(buffer_finish(&line)));
}
