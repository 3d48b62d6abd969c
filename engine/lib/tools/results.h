/* results.h: form results as `name=value` lines, and their display by the SPEC words of a query. */
#pragma once
#include "lib/tools/files.h"

/* Returns the posted fields as lines, less those called `omitted`, which may be NULL. */
Buffer results_from_form(Vm *vm, const char *omitted);

typedef struct Display Display;

/* The query's words from `first_word` on are the SPECs. */
Display *display_new(Vm *vm, size_t first_word);

/* Writes the fields in the remaining lines. */
void display_results(Vm *vm, Display *display, Lines *lines);
