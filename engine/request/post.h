/* post.h: reading a posted form, with its uploads. */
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
    UPLOAD_CANCELLED = 8,
} UploadError;

/* The settings post_max_size, upload_max_filesize, max_input_vars, max_file_uploads and max_multipart_body_parts. */
typedef struct PostLimits {
    int64_t body_size, upload_size, field_count, upload_count, part_count;
} PostLimits;

PostLimits post_limits(Vm *vm);

typedef struct Post {
    Array *fields, *files;
} Post;

/* Returns $_POST and $_FILES, owned. They are empty unless the request is a POST of a form within the limits. */
Post post_read(Vm *vm);

/* The same for request_parse_body(), whatever the method. The caller looks for an exception. */
Post post_read_on_demand(Vm *vm, const PostLimits *limits);
