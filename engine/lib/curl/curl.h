/* curl.h: what the files of the curl extension share.
 *
 * libcurl calls back into PHP only inside curl_drive(). A fatal error in a callback aborts the transfer, and carries on
 * once libcurl has returned. */
#pragma once
#include "lib/builtin.h"
#include "request/stream.h"

#define CURL_DISABLE_DEPRECATION
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#define CURL_CONSTANT(id) CONSTANT_ENTRY(constant_##id, .name = #id, .type = TYPE_INT, .integer = (int64_t)(id))

/* The others would reach files past the gateway, or let a URL speak to any service. */
#define CURL_ALLOWED_PROTOCOLS (CURLPROTO_HTTP | CURLPROTO_HTTPS | CURLPROTO_FTP | CURLPROTO_FTPS)

/* Options that are PHP's and not libcurl's. */
enum {
    CURLOPT_SAFE_UPLOAD = -1,
    OPTION_HEADER_OUT = CURLINFO_HEADER_OUT,
    CURLOPT_RETURNTRANSFER = 19913,
    CURLOPT_BINARYTRANSFER = 19914,
};

typedef enum CallbackKind {
    CALLBACK_WRITE,
    CALLBACK_HEADER,
    CALLBACK_READ,
    CALLBACK_PROGRESS,
    CALLBACK_COUNT,
} CallbackKind;

typedef enum Destination {
    TO_DEFAULT, /* the output for a body, and nowhere for headers */
    TO_RESULT,
    TO_STREAM,
    TO_CALLBACK,
} Destination;

/* From STAGE_WAITING on, the handle is in a multi handle. */
typedef enum Stage {
    STAGE_DETACHED,
    STAGE_WAITING,
    STAGE_UNDER_WAY, /* libcurl holds the addresses and sizes of its options */
    STAGE_FINISHED,
} Stage;

enum {
    TRANSFER_LIST_COUNT = 5
};

/* The native part of a CurlHandle. */
typedef struct Transfer {
    Vm *vm;
    CURL *easy;
    CURLM *own_multi; /* for curl_exec(), which keeps its connections there; or NULL */
    curl_mime *form;
    struct curl_slist *lists[TRANSFER_LIST_COUNT];
    Array *options; /* the values that were set, by option and in order. A copy is made by setting them again */
    Array *lent;    /* strings and streams that libcurl points to */
    Callable callbacks[CALLBACK_COUNT];
    Destination body_destination, header_destination;
    Buffer body, sent_headers;
    CURLcode error;
    char error_text[CURL_ERROR_SIZE];
    Stage stage;
    bool is_being_set; /* converting an option's value can run PHP code, which must leave the handle alone */
    bool is_in_callback, is_between_headers, is_closing;
} Transfer;

/* handle.c */

/* Comes before making a handle of any kind. */
void curl_start_library(void);

/* Gives a new or reset handle PHP's defaults and this engine's restrictions. */
void transfer_set_defaults(Transfer *transfer);

/* Forgets the outcome of the last transfer. */
void transfer_prepare(Transfer *transfer);

bool curl_cast_to_id(Vm *vm, Object *object, ValueType type, Value *result);

/* options.c */

/* Returns whether it was set. `argument` is the one to blame for an unknown option. */
bool transfer_set_option(Transfer *transfer, int64_t option, const Value *value, uint32_t argument);

/* The borrowed value that the option was last given, or NULL. */
const Value *transfer_option(const Transfer *transfer, int64_t option);
bool transfer_option_is_on(const Transfer *transfer, int64_t option);

/* files.c */

CURLcode transfer_set_form(Transfer *transfer, const Value *fields);
CURLcode transfer_load_blob(Transfer *transfer, CURLoption path_option, CURLoption blob_option, const String *path);
CURLcode transfer_load_cookies(Transfer *transfer, const String *path);
void transfer_save_cookies(Transfer *transfer);

/* callbacks.c */

void transfer_install_callbacks(Transfer *transfer);

/* Has libcurl read a form's part from `stream`, a resource in `lent`; or fail to, if it is NULL. */
CURLcode transfer_stream_part(Transfer *transfer, curl_mimepart *part, Resource *stream, curl_off_t size);

/* Does curl_multi_perform(). */
CURLMcode curl_drive(Vm *vm, CURLM *multi, int *running);

/* share.c */

CURLSH *curl_share_of(Object *object);

/* information.c */

/* Returns the owned strings of a CURLINFO_ that is a list. */
Array *transfer_list_information(Transfer *transfer, CURLINFO information);
