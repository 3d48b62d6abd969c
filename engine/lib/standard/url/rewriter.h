/* rewriter.h: the output handler that adds variables to a page's links and forms. */
#pragma once
#include "site/settings.h"

/* Has the rest of the page carry the session's ID, in the tags and for the hosts that the two settings list. */
void rewriter_set_session(Vm *vm, const String *name, const String *id, const Setting *tags, const Setting *hosts);
