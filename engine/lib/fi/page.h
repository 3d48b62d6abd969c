/* page.h: the steps of a PHP/FI request, which page.c takes in order. */
#pragma once
#include "request/fi_page.h"
#include <sys/stat.h>

/* page.c: the folders that `include` searches, with colons between. */
const char *fi_include_path(Vm *vm);

/* fields.c */

/* Makes the request's fields and cookies the page's variables. */
void fi_read_fields(Vm *vm);

/* These set a posted field, whose name they overwrite: a text, and a detail of an upload, which they take. */
void fi_set_posted_field(Vm *vm, char *name, const char *text);
void fi_set_upload_field(Vm *vm, char *name, Value value);

/* Counts a field. Past max_input_vars it returns false, the first time after an error. */
bool fi_admits_field(Vm *vm);

/* uploads.c */

void fi_read_multipart(Vm *vm, uint64_t longest_body);
void fi_remove_uploads(Vm *vm);

/* server.c */

/* The page's URL path, without any extra path after it. */
const char *fi_page_url(Vm *vm);

/* The visitor's host name if it can be found and leads back to their address, or else that address. */
const char *fi_visitor_host(Vm *vm);

/* Returns the borrowed variables of the server, by name. */
const Array *fi_server_variables(Vm *vm);

/* The status of the page's file; for code without one, only the process's user. */
const struct stat *fi_page_status(Vm *vm);

/* access.c: applies the page's rules. Returns false after answering a request that they do not admit. */
bool fi_check_access(Vm *vm);

/* logging.c */

void fi_set_logging(Vm *vm, bool is_on);
void fi_set_footer(Vm *vm, bool is_on);

/* Counts the hit, and prints the footer. */
void fi_finish_page(Vm *vm);

/* control.c */
void fi_include(Vm *vm, const char *name);

/* dbm.c */
void fi_close_databases(Vm *vm);

/* information.c */
void fi_print_information(Vm *vm);
