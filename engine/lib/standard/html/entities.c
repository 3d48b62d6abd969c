/* entities.c: looking up entities by name and by character. */
#include "lib/standard/html/entities.h"
#include "base/words.h"
#include "lib/standard/string/bytes.h"
#include <endian.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    LAST_CHARACTER = 0x10ffff,
    PLACE_BITS = 12,
    PLACE_COUNT = 1 << PLACE_BITS, /* of a hash table, in which an entity lies at the first free place from its own */
};

/* HTML 5 gave these two names other characters. */
static const Entity html4_angles[] = {{"lang", 0x2329, 0, ENTITY_IN_HTML4}, {"rang", 0x232a, 0, ENTITY_IN_HTML4}};

typedef struct EntityIndex {
    const Entity *entities[ENTITY_COUNT];
    size_t count;
    uint16_t places[PLACE_COUNT]; /* by characters: one more than a position in `entities`, or 0 */
} EntityIndex;

/* Sorted by character on first use, and constant afterwards. */
static EntityIndex html4_index, html5_index;
static uint16_t places_by_name[PLACE_COUNT]; /* the same for entity_table */
static pthread_once_t indexes_once = PTHREAD_ONCE_INIT;

static int compare_characters(const void *left_pointer, const void *right_pointer)
{
    const Entity *left = *(const Entity *const *)left_pointer, *right = *(const Entity *const *)right_pointer;
    return left->first != right->first ? (int)left->first - (int)right->first : left->second - right->second;
}

static size_t place_of(uint64_t key)
{
    return key * 0x9e3779b97f4a7c15U >> (64 - PLACE_BITS);
}

static void take_place(uint16_t places[static PLACE_COUNT], uint64_t key, size_t position)
{
    size_t place = place_of(key);

    while (places[place])
        place = (place + 1) % PLACE_COUNT;
    places[place] = (uint16_t)(position + 1);
}

static uint64_t key_of_characters(uint32_t first, uint32_t second)
{
    return (uint64_t)second << 32 | first;
}

/* A name's first eight bytes, padded with NULs. */
ALWAYS_INLINE uint64_t key_of_name(const char *name, size_t length)
{
    uint64_t key = 0;

    for (size_t at = length < sizeof key ? length : sizeof key; at--;)
        key = key << 8 | (uint8_t)name[at];
    return key;
}

static void finish_index(EntityIndex *index)
{
    qsort(index->entities, index->count, sizeof(Entity *), compare_characters);
    for (size_t i = 0; i < index->count; i++)
        take_place(index->places, key_of_characters(index->entities[i]->first, index->entities[i]->second), i);
}

static void build_indexes(void)
{
    for (const Entity *entity = entity_table; entity < entity_table + ENTITY_COUNT; entity++) {
        take_place(places_by_name, key_of_name(entity->name, sizeof(uint64_t)), (size_t)(entity - entity_table));
        if (entity->flags & ENTITY_IN_HTML4)
            html4_index.entities[html4_index.count++] = entity;
        if (entity->flags & ENTITY_WRITTEN)
            html5_index.entities[html5_index.count++] = entity;
    }
    for (size_t i = 0; i < COUNT_OF(html4_angles); i++)
        html4_index.entities[html4_index.count++] = &html4_angles[i];
    finish_index(&html4_index);
    finish_index(&html5_index);
}

static const EntityIndex *index_of(int doctype)
{
    pthread_once(&indexes_once, build_indexes);
    return doctype == HTML_DOCTYPE_HTML5 ? &html5_index : &html4_index;
}

const Entity *const *entities_written(int doctype, size_t *count)
{
    const EntityIndex *index = index_of(doctype);

    *count = index->count;
    return index->entities;
}

const Entity *entity_for(uint32_t first, uint32_t second, int doctype)
{
    const EntityIndex *index = index_of(doctype);

    for (size_t at = place_of(key_of_characters(first, second)); index->places[at]; at = (at + 1) % PLACE_COUNT) {
        const Entity *entity = index->entities[index->places[at] - 1];
        if (entity->first == first && entity->second == second)
            return entity;
    }
    return NULL;
}

/* `key` is that of the name, which is shorter than ENTITY_NAME_SIZE. */
ALWAYS_INLINE bool has_name(const Entity *entity, uint64_t key, const char *name, size_t length)
{
    return le64toh(load_word(entity->name, sizeof key)) == key && !entity->name[length] &&
           (length <= sizeof key || !memcmp(entity->name, name, length));
}

/* Nearly all references in real text are to the characters that htmlspecialchars() escapes. */
static const Entity *find_by_name(uint64_t key, const char *name, size_t length)
{
    static const Entity specials[] = {{"amp", '&', 0, ENTITY_IN_HTML4},
                                      {"lt", '<', 0, ENTITY_IN_HTML4},
                                      {"gt", '>', 0, ENTITY_IN_HTML4},
                                      {"quot", '"', 0, ENTITY_IN_HTML4}};

    for (const Entity *special = specials; special < specials + COUNT_OF(specials); special++)
        if (has_name(special, key, name, length))
            return special;
    pthread_once(&indexes_once, build_indexes);
    for (size_t at = place_of(key); places_by_name[at]; at = (at + 1) % PLACE_COUNT)
        if (has_name(&entity_table[places_by_name[at] - 1], key, name, length))
            return &entity_table[places_by_name[at] - 1];
    return NULL;
}

const Entity *entity_named(const char *name, size_t length, int doctype)
{
    if (length >= ENTITY_NAME_SIZE)
        return NULL;

    uint64_t key = key_of_name(name, length);
    const Entity *entity = find_by_name(key, name, length);
    if (!entity || doctype == HTML_DOCTYPE_HTML5)
        return entity;
    if (entity->first == '\'')
        return doctype == HTML_DOCTYPE_HTML401 ? NULL : entity;
    if (entity->flags & ENTITY_IN_HTML4)
        return doctype != HTML_DOCTYPE_XML1 || entity->first < 0x80 ? entity : NULL;
    for (size_t i = 0; i < COUNT_OF(html4_angles) && doctype != HTML_DOCTYPE_XML1; i++)
        if (has_name(&html4_angles[i], key, name, length))
            return &html4_angles[i];
    return NULL;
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
