/* extension.c: the extension that the topics in this folder make up. */
#include "lib/builtin.h"

EXTENSION(standard);
