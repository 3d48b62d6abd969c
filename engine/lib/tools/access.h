/* access.h: the rules in All.acc and NAME.acc, in the operator's access folder. */
#pragma once
#include "value/string.h"

/* What the rules say about this visitor. Text lasts for the request, and is NULL where no rule gave any. */
typedef struct Access {
    bool is_refused;
    bool is_unlogged, hides_footer;
    bool needs_address;
    const char *password;
    const char *address_form, *password_form;
} Access;

/* Rules that cannot be read refuse the visitor, and the reason is logged. */
Access access_decide(Vm *vm, const char *name);
