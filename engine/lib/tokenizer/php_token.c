/* php_token.c: the class PhpToken. */
#include "lib/builtin.h"
#include "lib/tokenizer/tokens.h"

enum {
    SLOT_ID,
    SLOT_TEXT,
    SLOT_LINE,
    SLOT_POSITION,
    SLOT_COUNT
};

BUILTIN_CLASS(PhpToken, "class PhpToken implements Stringable {"
                        "    public int $id; public string $text; public int $line; public int $pos;"
                        "}");

static void fill(Vm *vm, Object *token, const Value fields[static SLOT_COUNT])
{
    for (size_t slot = 0; slot < SLOT_COUNT; slot++)
        value_replace(vm, &token->slots[slot], value_retain(&fields[slot]));
}

/* Returns the borrowed property, or NULL after throwing. */
static const Value *read_field(Vm *vm, const Object *token, size_t slot)
{
    if (!value_is_undefined(&token->slots[slot]))
        return value_target(&token->slots[slot]);
    throw_error(vm, "Typed property PhpToken::$%s must not be accessed before initialization",
                slot == SLOT_ID ? "id" : "text");
    return NULL;
}

METHOD(PhpToken, tokenize, "public static", "string $code, int $flags = 0: array")
{
    const Class *class = frame_called_class(vm->stack.frame);
    TokenReader reader;

    if (class->flags & MODIFIER_ABSTRACT)
        return throw_error(vm, "Cannot instantiate abstract class %s", class_name(class));
    if (!token_reader_open(vm, &reader, args[0].string, args[1].integer))
        return false;

    Array *tokens = array_new(vm, 0);
    Object *object;
    for (Token token = {0}; token_reader_next(&reader, &token) && (object = object_new(vm, class));) {
        Value text = value_bytes(vm, token.span.bytes, token.span.length);
        Value position = value_int(token.span.bytes - reader.scanner.source);
        fill(vm, object, (Value[]){value_int(token.kind), text, value_int(token.span.line), position});
        value_release(vm, &text);
        array_push(vm, tokens, value_object(object));
    }
    token_reader_close(&reader);
    return give(result, value_array(tokens));
}

METHOD(PhpToken, __construct, "final public", "int $id, string $text, int $line = -1, int $pos = -1")
{
    static const char *const names[] = {"id", "text", "line", "pos"};

    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        String *name = string_intern(vm, names[slot], strlen(names[slot]));
        if (!property_write(vm, self, name, self->class, &args[slot]))
            return false;
    }
    return true;
}

/* `kind` is an int or a string. */
static bool is_kind(Vm *vm, const Object *token, const Value *kind)
{
    const Value *own = read_field(vm, token, value_is_int(kind) ? SLOT_ID : SLOT_TEXT);

    return own && value_is_identical(vm, own, kind);
}

METHOD(PhpToken, is, "public", "$kind: bool")
{
    if (value_is_int(&args[0]) || value_is_string(&args[0]))
        return give(result, value_bool(is_kind(vm, self, &args[0])));
    if (!value_is_array(&args[0]))
        return throw_argument_type(vm, 1, "must be of type string|int|array, %s given", value_type_name(&args[0]));

    ARRAY_FOREACH (args[0].array, entry) {
        const Value *kind = value_target(entry.value);
        if (!value_is_int(kind) && !value_is_string(kind))
            return throw_argument_type(vm, 1, "must only have elements of type string|int, %s given",
                                       value_type_name(kind));
        if (is_kind(vm, self, kind) || vm->exception)
            return give(result, value_bool(true));
    }
    return give(result, value_bool(false));
}

METHOD(PhpToken, isIgnorable, "public", ": bool")
{
    const Value *id = read_field(vm, self, SLOT_ID);

    return id && give(result, value_bool(token_is_ignorable(id->integer)));
}

METHOD(PhpToken, getTokenName, "public", ": ?string")
{
    const Value *id = read_field(vm, self, SLOT_ID);

    if (!id)
        return false;
    if (id->integer <= UINT8_MAX)
        return give(result, value_byte((uint8_t)id->integer));
    const char *name = token_name(id->integer);
    return give(result, name ? value_text(vm, name) : value_null());
}

METHOD(PhpToken, __toString, "public", ": string")
{
    const Value *text = read_field(vm, self, SLOT_TEXT);

    return text && give(result, value_retain(text));
}
