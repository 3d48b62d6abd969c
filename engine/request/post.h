/* post.h: reading a posted form, with its uploads, before the script starts. */
#pragma once
#include "value/array.h"

/* The values are those of PHP's UPLOAD_ERR_ constants. */
typedef enum UploadError {
    UPLOAD_OK = 0,
    UPLOAD_OVER_SETTING = 1,
    UPLOAD_OVER_FORM_LIMIT = 2,
    UPLOAD_PARTIAL = 3,
    UPLOAD_NO_FILE = 4,
    UPLOAD_NO_FOLDER = 6,
    UPLOAD_CANNOT_WRITE = 7,
} UploadError;

typedef struct Post {
    Array *fields, *files;
} Post;

/* Returns $_POST and $_FILES, owned. They are empty unless the request is a POST of a form within the limits. */
Post post_read(Vm *vm);
