/* form.h: named fields to PHP arrays, for queries, forms and cookies. */
#pragma once
#include "site/settings.h"
#include "value/array.h"

typedef enum FormSource {
    FORM_QUERY,
    FORM_BODY,
    FORM_COOKIES,
    FORM_LATE_BODY, /* request_parse_body() */
    FORM_SCRIPT     /* parse_str() */
} FormSource;

EXTERN_SETTING(max_input_vars);

/* Stores `value`, which it takes, where a name such as "a.b[x][]" says. It overwrites the bytes of `name`. */
void form_add_field(Vm *vm, Array **fields, char *name, Value value, FormSource source);

/* Returns the owned fields of "a=1&b=2", or of a Cookie header. */
Array *form_parse(Vm *vm, const char *bytes, size_t length, FormSource source);

/* An upcall to lib/mbstring/: takes `fields`, and returns them as mbstring.encoding_translation wants them. */
Array *form_translate(Vm *vm, Array *fields, FormSource source);

/* The same with a limit in place of max_input_vars. */
Array *form_parse_limited(Vm *vm, const char *bytes, size_t length, FormSource source, int64_t most_fields);

/* Returns PHP's message, for the request, that `what` has passed the limit of that setting. */
const char *form_limit_message(Vm *vm, const char *what, int64_t limit, const Setting *setting);
