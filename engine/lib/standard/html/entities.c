/* entities.c: looking up entities by name and by character. */
#include "lib/standard/html/entities.h"
#include "lib/standard/string/bytes.h"
#include <endian.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    LAST_CHARACTER = 0x10ffff
};

/* HTML 5 gave these two names other characters. */
static const Entity html4_angles[] = {{"lang", 0x2329, 0, ENTITY_IN_HTML4}, {"rang", 0x232a, 0, ENTITY_IN_HTML4}};

typedef struct EntityIndex {
    const Entity *entities[ENTITY_COUNT];
    size_t count;
} EntityIndex;

/* Sorted by character on first use, and constant afterwards. */
static EntityIndex html4_index, html5_index;
static pthread_once_t indexes_once = PTHREAD_ONCE_INIT;

static int compare_characters(const void *left_pointer, const void *right_pointer)
{
    const Entity *left = *(const Entity *const *)left_pointer, *right = *(const Entity *const *)right_pointer;
    return left->first != right->first ? (int)left->first - (int)right->first : left->second - right->second;
}

static void build_indexes(void)
{
    for (const Entity *entity = entity_table; entity < entity_table + ENTITY_COUNT; entity++) {
        if (entity->flags & ENTITY_IN_HTML4)
            html4_index.entities[html4_index.count++] = entity;
        if (entity->flags & ENTITY_WRITTEN)
            html5_index.entities[html5_index.count++] = entity;
    }
    for (size_t i = 0; i < COUNT_OF(html4_angles); i++)
        html4_index.entities[html4_index.count++] = &html4_angles[i];
    qsort(html4_index.entities, html4_index.count, sizeof(Entity *), compare_characters);
    qsort(html5_index.entities, html5_index.count, sizeof(Entity *), compare_characters);
}

const Entity *const *entities_written(int doctype, size_t *count)
{
    const EntityIndex *index = doctype == HTML_DOCTYPE_HTML5 ? &html5_index : &html4_index;

    pthread_once(&indexes_once, build_indexes);
    *count = index->count;
    return index->entities;
}

const Entity *entity_for(uint32_t first, uint32_t second, int doctype)
{
    const Entity wanted = {.first = first, .second = (uint16_t)second}, *key = &wanted;
    size_t count;
    const Entity *const *entities = entities_written(doctype, &count);
    const Entity *const *found = bsearch(&key, entities, count, sizeof(Entity *), compare_characters);

    return found && second <= UINT16_MAX ? *found : NULL;
}

static int compare_names(const void *name, const void *entity)
{
    uint64_t left, right;

    /* Both are padded with NULs, and eight bytes nearly always decide. */
    memcpy(&left, name, sizeof(left));
    memcpy(&right, ((const Entity *)entity)->name, sizeof(right));
    if (left != right)
        return be64toh(left) < be64toh(right) ? -1 : 1;
    return (uint8_t)be64toh(left) ? strcmp(name, ((const Entity *)entity)->name) : 0;
}

/* Nearly all references in real text are to the characters that htmlspecialchars() escapes. */
static const Entity *find_by_name(const char key[static ENTITY_NAME_SIZE])
{
    static const Entity specials[] = {{"amp", '&', 0, ENTITY_IN_HTML4},
                                      {"lt", '<', 0, ENTITY_IN_HTML4},
                                      {"gt", '>', 0, ENTITY_IN_HTML4},
                                      {"quot", '"', 0, ENTITY_IN_HTML4}};

    for (const Entity *special = specials; special < specials + COUNT_OF(specials); special++)
        if (!memcmp(key, special->name, sizeof(uint64_t)))
            return special;
    return bsearch(key, entity_table, ENTITY_COUNT, sizeof(Entity), compare_names);
}

const Entity *entity_named(const char *name, size_t length, int doctype)
{
    char key[ENTITY_NAME_SIZE] = {0};

    if (length >= sizeof(key))
        return NULL;
    bytes_put(key, name, length);
    const Entity *entity = find_by_name(key);
    if (!entity || doctype == HTML_DOCTYPE_HTML5)
        return entity;
    if (entity->first == '\'')
        return doctype == HTML_DOCTYPE_HTML401 ? NULL : entity;
    if (entity->flags & ENTITY_IN_HTML4)
        return doctype != HTML_DOCTYPE_XML1 || entity->first < 0x80 ? entity : NULL;
    return doctype == HTML_DOCTYPE_XML1
               ? NULL
               : bsearch(key, html4_angles, COUNT_OF(html4_angles), sizeof(Entity), compare_names);
}

static CharacterReference parse_numeric(const char *text)
{
    bool is_hex = ascii_lower(*text) == 'x';
    const char *digits = text + is_hex, *at = digits;
    uint32_t character = 0;

    for (; (is_hex ? ascii_is_hex(*at) : ascii_is_digit(*at)) && character <= LAST_CHARACTER; at++)
        character = character * (is_hex ? 16 : 10) + ascii_hex_value(*at);
    return (CharacterReference){at > digits && *at == ';' && character <= LAST_CHARACTER ? at + 1 : NULL, NULL,
                                character};
}

CharacterReference reference_parse(const char *text, int doctype)
{
    const char *at = text;

    if (*text == '#')
        return parse_numeric(text + 1);
    while (ascii_is_alphanumeric(*at))
        at++;
    const Entity *entity = *at == ';' ? entity_named(text, (size_t)(at - text), doctype) : NULL;
    return entity ? (CharacterReference){at + 1, entity, entity->first} : (CharacterReference){0};
}

static bool is_noncharacter(uint32_t character)
{
    return (character & 0xffff) >= 0xfffe || (character >= 0xfdd0 && character <= 0xfdef);
}

static bool is_surrogate(uint32_t character)
{
    return character >= 0xd800 && character < 0xe000;
}

bool character_is_allowed(uint32_t character, int doctype)
{
    if (character < ' ')
        return character == '\t' || character == '\n' || character == '\r' ||
               (character == '\f' && doctype == HTML_DOCTYPE_HTML5);
    if (is_surrogate(character))
        return false;
    if (doctype == HTML_DOCTYPE_XML1 || doctype == HTML_DOCTYPE_XHTML)
        return character != 0xfffe && character != 0xffff;
    return (character < 0x7f || character >= 0xa0) && !(doctype == HTML_DOCTYPE_HTML5 && is_noncharacter(character));
}

bool numeric_reference_is_allowed(uint32_t character, int doctype)
{
    if (doctype == HTML_DOCTYPE_HTML5)
        return character != '\r' && (is_surrogate(character) || character_is_allowed(character, doctype));
    return doctype == HTML_DOCTYPE_HTML401 || character_is_allowed(character, doctype);
}
