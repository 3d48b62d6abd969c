/* mail.h: handing a message to the operator's sendmail_path. */
#pragma once
#include "value/value.h"

/* Takes mail()'s five arguments, with no NUL in them. Returns the program's status as wait() gives it, or -1 after a
 * warning or an exception. */
int mail_send(Vm *vm, const Value *args);
