/* headers.h: the response's status and headers, which go to the host ahead of the first byte of output. */
#pragma once
#include "site/settings.h"
#include "vm/call.h"

typedef struct Headers {
    String **lines; /* "Name: value" */
    uint32_t count, capacity;
    int status;
    String *reason;    /* from the script's own status line, or NULL */
    String *type_line; /* the latest Content-Type header, even where `lines` are not kept; or NULL */
    bool has_status_line, has_own_type, are_sent;
    Location output_start;
    Callable before_sending; /* retained, if it has a function */
} Headers;

EXTERN_SETTING(default_charset);

Headers *headers_of(Vm *vm);

/* Warns and returns false if it is too late to change them. */
bool headers_check_unsent(Vm *vm);

/* Does header(), with its warnings. A `status` of 0 leaves the choice to the header. */
bool headers_add(Vm *vm, const char *line, size_t length, bool replaces, int status);

/* Removes the headers of that name, or all if it is NULL. */
void headers_remove(Vm *vm, const char *name, size_t length);

/* A different status also ends the script's own status line. */
void headers_set_status(Vm *vm, int status);

/* Turns a response that would have been a 200 into a 500. */
void headers_note_failure(Vm *vm);

/* Sends them unless they are sent. The script's callback may run. */
void headers_send(Vm *vm);
