/* relation.h: the keywords that name a class by its relation to the running code. */
#pragma once
#include "value/type.h"

/* `relation` is not RELATION_NAMED. */
static inline const char *relation_word(ClassRelation relation)
{
    return relation == RELATION_SELF ? "self" : relation == RELATION_PARENT ? "parent" : "static";
}
