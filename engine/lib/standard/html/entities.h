/* entities.h: character references, and which characters each type of document allows. */
#pragma once
#include "lib/standard/html/html.h"

enum {
    ENTITY_COUNT = 2125,
    ENTITY_NAME_SIZE = 32,
};

typedef enum EntityFlag {
    ENTITY_IN_HTML4 = 1,
    ENTITY_WRITTEN = 2, /* the name that these characters get in HTML 5 */
} EntityFlag;

typedef struct Entity {
    char name[ENTITY_NAME_SIZE];
    uint32_t first;
    uint16_t second; /* or 0 */
    uint16_t flags;
} Entity;

extern const Entity entity_table[ENTITY_COUNT];

/* `doctype` is one of the HTML_DOCTYPE_ flags. These return NULL if it has no such entity. */
const Entity *entity_named(const char *name, size_t length, int doctype);
const Entity *entity_for(uint32_t first, uint32_t second, int doctype);

/* Lists the entities that are written in that type of document, in the order of their characters. */
const Entity *const *entities_written(int doctype, size_t *count);

/* What follows an ampersand: "#38;", "#x26;" or "amp;". */
typedef struct CharacterReference {
    const char *end;      /* after the semicolon; NULL if the text is no reference */
    const Entity *entity; /* NULL if it is numeric */
    uint32_t character;
} CharacterReference;

/* `text` ends with a NUL at the latest. */
CharacterReference reference_parse(const char *text, int doctype);

bool character_is_allowed(uint32_t character, int doctype);
bool numeric_reference_is_allowed(uint32_t character, int doctype);
