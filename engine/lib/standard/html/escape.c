/* escape.c: htmlspecialchars() and htmlentities(), their inverses, and their tables. */
#include "base/byte_block.h"
#include "lib/builtin.h"
#include "lib/mbstring/text.h"
#include "lib/standard/html/charset.h"
#include "lib/standard/html/entities.h"
#include "lib/standard/string/bytes.h"

enum {
    TABLE_SPECIAL,
    TABLE_ALL,
};

CONSTANT_INT(HTML_SPECIALCHARS, TABLE_SPECIAL);
CONSTANT_INT(HTML_ENTITIES, TABLE_ALL);
CONSTANT_INT(ENT_COMPAT, HTML_QUOTE_DOUBLE);
CONSTANT_INT(ENT_QUOTES, HTML_QUOTES);
CONSTANT_INT(ENT_NOQUOTES, 0);
CONSTANT_INT(ENT_IGNORE, HTML_IGNORE_INVALID);
CONSTANT_INT(ENT_SUBSTITUTE, HTML_SUBSTITUTE_INVALID);
CONSTANT_INT(ENT_DISALLOWED, HTML_SUBSTITUTE_DISALLOWED);
CONSTANT_INT(ENT_HTML401, HTML_DOCTYPE_HTML401);
CONSTANT_INT(ENT_XML1, HTML_DOCTYPE_XML1);
CONSTANT_INT(ENT_XHTML, HTML_DOCTYPE_XHTML);
CONSTANT_INT(ENT_HTML5, HTML_DOCTYPE_HTML5);

#define FLAGS_PARAMETER "int $flags = ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401"

typedef struct Escaping {
    Charset charset;
    int64_t flags;
    int doctype;
    bool names_all; /* every character that has a name, not only the special ones */
    bool double_encodes;
} Escaping;

static Escaping escaping_new(Charset charset, int64_t flags, bool names_all, bool double_encodes)
{
    int doctype = flags & HTML_DOCTYPE_MASK;
    return (Escaping){charset, flags, doctype, names_all && doctype != HTML_DOCTYPE_XML1 && !charset_is_opaque(charset),
                      double_encodes};
}

/* It takes a byte or a ByteBlock. */
#define IS_SPECIAL(byte) (((byte) == '&') | ((byte) == '<') | ((byte) == '>') | ((byte) == '"') | ((byte) == '\''))

/* A bit for each byte that is special or NUL, or that has `high_bit`, which is 0x80 or 0. */
ALWAYS_INLINE uint32_t bytes_to_look_at(ByteBlock block, uint8_t high_bit)
{
    return block_bits(IS_SPECIAL(block) | (block == 0) | (BlockTest)(block & high_bit));
}

/* `end` is a String's, whose NUL stops it too. */
ALWAYS_INLINE const char *skip_plain(const char *at, const char *end, uint8_t high_bit)
{
    for (; end + 1 - at >= BYTE_BLOCK_SIZE; at += BYTE_BLOCK_SIZE) {
        uint32_t bits = bytes_to_look_at(block_at(at), high_bit);
        if (bits)
            return at + __builtin_ctz(bits);
    }
    return at + __builtin_ctz(bytes_to_look_at(block_before(end + 1), high_bit) >> (BYTE_BLOCK_SIZE - (end + 1 - at)));
}

static bool is_exempt_quote(int64_t flags, uint32_t code)
{
    return (code == '"' && !(flags & HTML_QUOTE_DOUBLE)) || (code == '\'' && !(flags & HTML_QUOTE_SINGLE));
}

/* Returns NULL for any but the five special characters. */
ALWAYS_INLINE const String *special_entity(const Escaping *escaping, int32_t code)
{
    switch (code) {
    case '&':
        return LITERAL("&amp;");
    case '<':
        return LITERAL("&lt;");
    case '>':
        return LITERAL("&gt;");
    case '"':
        return escaping->flags & HTML_QUOTE_DOUBLE ? LITERAL("&quot;") : NULL;
    case '\'':
        if (!(escaping->flags & HTML_QUOTE_SINGLE))
            return NULL;
        return escaping->doctype == HTML_DOCTYPE_HTML401 ||
                       (escaping->doctype == HTML_DOCTYPE_XHTML && escaping->names_all)
                   ? LITERAL("&#039;")
                   : LITERAL("&apos;");
    default:
        return NULL;
    }
}

/* Returns where the reference after an ampersand ends, if it is one to leave alone. */
static const char *skip_reference(const Escaping *escaping, const char *text)
{
    CharacterReference reference = reference_parse(text, escaping->doctype);
    bool is_checked = !reference.entity && escaping->flags & HTML_SUBSTITUTE_DISALLOWED;

    return is_checked && !numeric_reference_is_allowed(reference.character, escaping->doctype) ? NULL : reference.end;
}

/* Some entities of HTML 5 stand for two characters; `character` then grows to cover both. */
static const Entity *find_entity(const Escaping *escaping, const char *at, Character *character)
{
    if (escaping->doctype != HTML_DOCTYPE_HTML5)
        return character->code < 0x80 ? NULL : entity_for((uint32_t)character->code, 0, escaping->doctype);
    if (is_exempt_quote(escaping->flags, (uint32_t)character->code))
        return NULL;

    Character next = charset_read(escaping->charset, at + character->length);
    bool may_pair = next.code >= 0x80 || next.code == 'j';
    const Entity *pair =
        may_pair ? entity_for((uint32_t)character->code, (uint32_t)next.code, escaping->doctype) : NULL;
    if (pair)
        character->length += next.length;
    return pair ? pair : entity_for((uint32_t)character->code, 0, escaping->doctype);
}

static void append_entity(Buffer *text, const Entity *entity)
{
    buffer_append_byte(text, '&');
    buffer_append_text(text, entity->name);
    buffer_append_byte(text, ';');
}

static const String *replacement_character(const Escaping *escaping)
{
    return escaping->charset.kind == CHARSET_UTF8 ? LITERAL("\xef\xbf\xbd") : LITERAL("&#xFFFD;");
}

static bool is_disallowed(const Escaping *escaping, int32_t code)
{
    if (!(escaping->flags & HTML_SUBSTITUTE_DISALLOWED) || code == CHARACTER_UNKNOWN)
        return false;
    /* Without the tables of names, PHP judges only the ASCII of sets other than UTF-8 and Latin-1. */
    const CodePage *page = escaping->charset.page;
    bool is_judged = code <= 0x7d || escaping->names_all || escaping->charset.kind == CHARSET_UTF8 ||
                     (page && !strcmp(page->name, "ISO-8859-1"));
    return is_judged && !character_is_allowed((uint32_t)code, escaping->doctype);
}

/* Returns an owned string, which is empty if the text is invalid and the flags give no remedy. */
static String *escape(Vm *vm, const String *string, const Escaping *escaping)
{
    const char *at = string->bytes, *copied = at, *end = string_end(string), *after;
    bool looks_at_all = escaping->flags & HTML_SUBSTITUTE_DISALLOWED ||
                        (escaping->names_all && escaping->doctype == HTML_DOCTYPE_HTML5);
    bool may_pass_utf8 = !looks_at_all && !escaping->names_all && escaping->charset.kind == CHARSET_UTF8;
    uint8_t high_bit = 0x80;
    Buffer text = buffer_new(vm);

    for (;;) {
        if (!looks_at_all)
            at = skip_plain(at, end, high_bit);
        if (at == end)
            break;
        /* One check of the whole text spares reading its characters. */
        if (*at & 0x80 && may_pass_utf8) {
            may_pass_utf8 = false;
            high_bit = string_is_valid_utf8(string) ? 0 : high_bit;
            continue;
        }
        if (*at == '&' && !escaping->double_encodes && (after = skip_reference(escaping, at + 1))) {
            at = after;
            continue;
        }
        Character character = (uint8_t)*at < 0x80 ? (Character){*at, 1} : charset_read(escaping->charset, at);
        const Entity *entity = escaping->names_all && character.code > 0 ? find_entity(escaping, at, &character) : NULL;
        const String *replacement = special_entity(escaping, character.code);
        if (character.code == CHARACTER_INVALID) {
            if (!(escaping->flags & (HTML_IGNORE_INVALID | HTML_SUBSTITUTE_INVALID))) {
                buffer_free(&text);
                return string_empty();
            }
            replacement = escaping->flags & HTML_IGNORE_INVALID ? string_empty() : replacement_character(escaping);
        } else if (!replacement && is_disallowed(escaping, character.code)) {
            replacement = replacement_character(escaping);
        }
        if (entity || replacement) {
            if (!text.bytes)
                buffer_reserve(&text, string->length + string->length / 8 + 24);
            buffer_append(&text, copied, (size_t)(at - copied));
            if (entity)
                append_entity(&text, entity);
            else
                buffer_append_string(&text, replacement);
            copied = at + character.length;
        }
        at += character.length;
    }
    if (!text.bytes)
        return string_retain(string);
    buffer_append(&text, copied, (size_t)(end - copied));
    return buffer_finish(&text);
}

String *html_escape(Vm *vm, const String *text, int64_t flags, bool double_encode)
{
    Escaping escaping = escaping_new(charset_find_quietly(vm), flags, false, double_encode);
    return escape(vm, text, &escaping);
}

String *html_escape_all(Vm *vm, const String *text, int64_t flags, bool double_encode)
{
    Escaping escaping = escaping_new(charset_find_quietly(vm), flags, true, double_encode);
    return escape(vm, text, &escaping);
}

static Charset charset_argument(Vm *vm, const Value *name)
{
    return charset_find(vm, value_is_string(name) ? name->string : NULL);
}

#define ESCAPE_SIGNATURE \
    "string $string, " FLAGS_PARAMETER ", ?string $encoding = null, bool $double_encode = true: string"

BUILTIN(htmlspecialchars, ESCAPE_SIGNATURE)
{
    Escaping escaping = escaping_new(charset_argument(vm, &args[2]), args[1].integer, false, value_is_true(&args[3]));
    return give(result, value_string(escape(vm, args[0].string, &escaping)));
}

BUILTIN(htmlentities, ESCAPE_SIGNATURE)
{
    Escaping escaping = escaping_new(charset_argument(vm, &args[2]), args[1].integer, true, value_is_true(&args[3]));

    if (charset_is_opaque(escaping.charset))
        builtin_error(vm, E_NOTICE,
                      "Only basic entities substitution is supported for multi-byte encodings other than UTF-8; "
                      "functionality is equivalent to htmlspecialchars");
    return give(result, value_string(escape(vm, args[0].string, &escaping)));
}

/* Returns false, appending nothing, if the character set lacks one of the characters. */
static bool append_characters(Buffer *text, Charset charset, uint32_t first, uint32_t second)
{
    size_t length = text->length;

    if (charset_append(text, charset, first) && (!second || charset_append(text, charset, second)))
        return true;
    text->length = length;
    return false;
}

static bool may_decode(CharacterReference reference, int64_t flags, bool decodes_all)
{
    int doctype = flags & HTML_DOCTYPE_MASK;
    uint32_t code = reference.character;

    if (!reference.end || is_exempt_quote(flags, code) || (!decodes_all && !IS_SPECIAL(code)))
        return false;
    return reference.entity ||
           (character_is_allowed(code, doctype) && !(doctype == HTML_DOCTYPE_HTML5 && code == '\r'));
}

static bool unescape(Vm *vm, const String *string, int64_t flags, const Value *charset_name, Value *result)
{
    const char *at = string->bytes, *end = string_end(string), *ampersand = memchr(at, '&', string->length);

    if (!ampersand)
        return give_same(result, string);

    Charset charset = charset_name ? charset_argument(vm, charset_name) : (Charset){CHARSET_UTF8, NULL};
    int doctype = flags & HTML_DOCTYPE_MASK;
    Buffer text = buffer_new(vm);
    /* The special characters' names are XML's. */
    if (!charset_name && doctype != HTML_DOCTYPE_HTML401)
        doctype = HTML_DOCTYPE_XML1;
    buffer_reserve(&text, string->length);
    do {
        CharacterReference reference = reference_parse(ampersand + 1, doctype);
        uint32_t second = reference.entity ? reference.entity->second : 0;
        buffer_append_piece(&text, at, (size_t)(ampersand - at));
        at = ampersand + 1;
        if (may_decode(reference, flags, charset_name) && (!second || charset.kind == CHARSET_UTF8) &&
            append_characters(&text, charset, reference.character, second))
            at = reference.end;
        else
            buffer_append_byte(&text, '&');
    } while ((ampersand = memchr(at, '&', (size_t)(end - at))));
    buffer_append(&text, at, (size_t)(end - at));
    return give_buffer(result, &text);
}

BUILTIN(htmlspecialchars_decode, "string $string, " FLAGS_PARAMETER ": string")
{
    return unescape(vm, args[0].string, args[1].integer, NULL, result);
}

BUILTIN(html_entity_decode, "string $string, " FLAGS_PARAMETER ", ?string $encoding = null: string")
{
    return unescape(vm, args[0].string, args[1].integer, &args[2], result);
}

static void add_table_row(Vm *vm, Array **table, const Escaping *escaping, const Entity *entity)
{
    Buffer text = buffer_new(vm);

    if (!is_exempt_quote(escaping->flags, entity->first) &&
        append_characters(&text, escaping->charset, entity->first, entity->second)) {
        String *key = buffer_finish(&text);
        append_entity(&text, entity);
        array_set(vm, table, array_key_name(key), value_string(buffer_finish(&text)));
        string_release(vm, key);
    }
    buffer_free(&text);
}

BUILTIN(get_html_translation_table,
        "int $table = HTML_SPECIALCHARS, " FLAGS_PARAMETER ", string $encoding = \"UTF-8\": array")
{
    Charset charset = charset_find(vm, argument_count(vm) > 2 ? args[2].string : NULL);
    Escaping escaping = escaping_new(charset, args[1].integer, args[0].integer != TABLE_SPECIAL, true);
    Array *table = array_new_hash(vm, 0);
    size_t count = 0;
    const Entity *const *entities = escaping.names_all ? entities_written(escaping.doctype, &count) : NULL;

    for (const char *special = "\"&'<>"; *special && !(count && escaping.doctype == HTML_DOCTYPE_HTML5); special++) {
        const String *entity = special_entity(&escaping, *special);
        if (entity)
            array_set(vm, &table, array_key_name(string_of_byte((uint8_t)*special)), value_string(entity));
    }
    for (size_t i = 0; i < count; i++)
        add_table_row(vm, &table, &escaping, entities[i]);
    return give(result, value_array(table));
}
