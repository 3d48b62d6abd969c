#include "request/post.h"
#include "request/body.h"
#include "request/errors.h"
#include "request/form.h"
#include "request/multipart_reader.h"
#include "request/request.h"
#include "request/uploads.h"
#include "site/configuration.h"
#include "site/gateway.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define BLOCK_SIZE ((size_t)16 * 1024)
#define PER_DIRECTORY (SETTING_PER_DIRECTORY | SETTING_SYSTEM)
#define warn(vm, ...) errors_report_at_start(vm, E_WARNING, "PHP Request Startup: " __VA_ARGS__)

static SettingChange change_post_max_size, change_upload_max_filesize;

SETTING(enable_post_data_reading, "enable_post_data_reading", "1", PER_DIRECTORY, NULL);
SETTING(post_max_size, "post_max_size", "8M", PER_DIRECTORY, change_post_max_size);
/* Applications read this one. It is the server that limits a slow client. */
SETTING(max_input_time, "max_input_time", "-1", PER_DIRECTORY, NULL);
SETTING(file_uploads, "file_uploads", "1", SETTING_SYSTEM, NULL);
SETTING(upload_max_filesize, "upload_max_filesize", "2M", PER_DIRECTORY, change_upload_max_filesize);
SETTING(max_file_uploads, "max_file_uploads", "20", PER_DIRECTORY, NULL);
SETTING(max_multipart_body_parts, "max_multipart_body_parts", "-1", PER_DIRECTORY, NULL);

static bool change_post_max_size(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return setting_check_quantity(vm, &setting_post_max_size, value);
}

static bool change_upload_max_filesize(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return setting_check_quantity(vm, &setting_upload_max_filesize, value);
}

/* For these sizes 0 means that there is no limit. */
static uint64_t as_limit(int64_t size)
{
    return size > 0 ? (uint64_t)size : UINT64_MAX;
}

static void warn_of_size(Vm *vm, uint64_t limit)
{
    warn(vm, "Actual POST length does not match Content-Length, and exceeds %" PRIu64 " bytes", limit);
}

static void read_encoded_form(Vm *vm, Post *post, uint64_t limit)
{
    Buffer text = buffer_new(vm);

    for (size_t count = 1; count && text.length <= limit; text.length += count)
        count = request_body_read(vm, text.length, buffer_reserve(&text, BLOCK_SIZE), BLOCK_SIZE);
    if (text.length > limit)
        warn_of_size(vm, limit);
    else if (!body_broke_off(vm))
        post->fields = form_parse(vm, text.bytes, text.length, FORM_BODY);
    buffer_free(&text);
}

/* Multipart forms */

typedef struct Multipart {
    MultipartReader reader;
    Post *post;
    int64_t fields_left, uploads_left, nameless_count;
    uint64_t forms_own_limit; /* its MAX_FILE_SIZE field */
} Multipart;

typedef struct Upload {
    UploadError error;
    String *path;
    uint64_t size;
} Upload;

static void read_field(Vm *vm, Multipart *form, const String *name)
{
    Buffer content = buffer_new(vm), path = buffer_new(vm);
    const char *bytes;

    if (form->fields_left-- <= 0) {
        if (form->fields_left == -1)
            form_report_excess(vm, FORM_BODY);
        return;
    }
    for (size_t length; (length = multipart_next_piece(&form->reader, &bytes));)
        buffer_append(&content, bytes, length);
    if (string_is_ignoring_case(name, "MAX_FILE_SIZE"))
        form->forms_own_limit = as_limit(strtoll(buffer_text(&content), NULL, 10));
    buffer_append(&path, name->bytes, name->length + 1);
    form_add_field(vm, &form->post->fields, path.bytes, value_string(buffer_finish(&content)), FORM_BODY);
    buffer_free(&path);
}

static UploadError copy_content(Vm *vm, Multipart *form, int file, uint64_t *size)
{
    const char *bytes;

    for (size_t length; (length = multipart_next_piece(&form->reader, &bytes));) {
        *size += length;
        if (*size > as_limit(setting_int(vm, &setting_upload_max_filesize)))
            return UPLOAD_OVER_SETTING;
        if (*size > form->forms_own_limit)
            return UPLOAD_OVER_FORM_LIMIT;
        if (write(file, bytes, length) != (ssize_t)length)
            return UPLOAD_CANNOT_WRITE;
    }
    return form->reader.is_at_delimiter ? UPLOAD_OK : UPLOAD_PARTIAL;
}

static Upload store_upload(Vm *vm, Multipart *form)
{
    Upload upload = {0};
    int file = upload_create(vm, &upload.path);

    if (file < 0) {
        warn(vm, "File upload error - unable to create a temporary file");
        return (Upload){UPLOAD_NO_FOLDER, string_empty(), 0};
    }
    upload.error = copy_content(vm, form, file, &upload.size);
    descriptor_close(vm, file);
    if (upload.error == UPLOAD_OK)
        return upload;
    upload_remove(vm, upload.path);
    string_release(vm, upload.path);
    return (Upload){upload.error, string_empty(), 0};
}

/* The "size" of the upload "a[b]" is $_FILES["a"]["size"]["b"]. */
static void add_detail(Vm *vm, Multipart *form, const String *name, const char *detail, Value value)
{
    int base_length = (int)strcspn(name->bytes, "[");
    Buffer path = buffer_new(vm);

    buffer_append_format(&path, "%.*s[%s]%s", base_length, name->bytes, detail, name->bytes + base_length);
    buffer_append_byte(&path, '\0');
    form_add_field(vm, &form->post->files, path.bytes, value, FORM_BODY);
    buffer_free(&path);
}

/* With stray brackets a name could reach into another upload's details, and forge its path. */
static bool has_sound_brackets(const char *name)
{
    name += strcspn(name, "[]");
    while (*name == '[') {
        name += 1 + strcspn(name + 1, "[]");
        if (*name++ != ']')
            return false;
    }
    return !*name;
}

static const char *last_segment(const String *path)
{
    const char *segment = path->bytes + path->length;

    while (segment > path->bytes && segment[-1] != '/' && segment[-1] != '\\')
        segment--;
    return segment;
}

static void read_upload(Vm *vm, Multipart *form, PartHead *head)
{
    Upload upload = {UPLOAD_NO_FILE, string_empty(), 0};

    if (!head->name)
        head->name = string_from_int(vm, form->nameless_count++);
    if (!setting_bool(vm, &setting_file_uploads) || !has_sound_brackets(head->name->bytes))
        return;
    if (form->uploads_left <= 0) {
        if (form->uploads_left-- == 0)
            warn(vm, "Maximum number of allowable file uploads has been exceeded");
        return;
    }
    if (head->filename->length) {
        form->uploads_left--;
        upload = store_upload(vm, form);
    }
    const String *type = head->type && upload.error == UPLOAD_OK ? head->type : string_empty();
    add_detail(vm, form, head->name, "name", value_text(vm, last_segment(head->filename)));
    add_detail(vm, form, head->name, "full_path", value_string(string_retain(head->filename)));
    add_detail(vm, form, head->name, "type", value_string(string_retain(type)));
    add_detail(vm, form, head->name, "tmp_name", value_string(upload.path));
    add_detail(vm, form, head->name, "error", value_int(upload.error));
    add_detail(vm, form, head->name, "size", value_int((int64_t)upload.size));
}

static void read_parts(Vm *vm, Multipart *form)
{
    int64_t most = setting_int(vm, &setting_max_multipart_body_parts), count = 0;
    bool goes_on = true;

    if (most < 0 && __builtin_add_overflow(form->fields_left, form->uploads_left, &most))
        most = INT64_MAX;
    for (PartHead head; goes_on && multipart_next_part(&form->reader, &head); part_head_free(vm, &head)) {
        if (!head.has_disposition)
            continue;
        goes_on = ++count <= most && (head.name || head.filename);
        if (count > most)
            warn(vm,
                 "Multipart body parts limit exceeded %" PRId64
                 ". To increase the limit change max_multipart_body_parts in php.ini.",
                 most);
        else if (head.filename)
            read_upload(vm, form, &head);
        else if (head.name)
            read_field(vm, form, head.name);
        else
            warn(vm, "File Upload Mime headers garbled");
    }
}

static void read_multipart_form(Vm *vm, Post *post, uint64_t limit)
{
    Multipart form = {
        .post = post,
        .fields_left = setting_int(vm, &setting_max_input_vars),
        .uploads_left = setting_int(vm, &setting_max_file_uploads),
        .forms_own_limit = UINT64_MAX,
    };
    const char *complaint = multipart_open(vm, &form.reader, vm->request->input->content_type, limit);

    if (complaint) {
        warn(vm, "%s in multipart/form-data POST data", complaint);
        return;
    }
    read_parts(vm, &form);
    multipart_close(&form.reader);
    if (form.reader.total > limit) {
        warn_of_size(vm, limit);
        array_release(vm, post->fields);
        array_release(vm, post->files);
        *post = (Post){array_empty(), array_empty()};
    }
}

static bool has_type(const char *content_type, const char *type)
{
    return strcspn(content_type, ";, ") == strlen(type) && strncasecmp(content_type, type, strlen(type)) == 0;
}

Post post_read(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;
    Post post = {array_empty(), array_empty()};

    if (!input->content_type || !input->method || strcmp(input->method, "POST") != 0 ||
        !setting_bool(vm, &setting_enable_post_data_reading))
        return post;
    uint64_t limit = as_limit(setting_int(vm, &setting_post_max_size));
    if (input->content_length > 0 && (uint64_t)input->content_length > limit)
        warn(vm, "POST Content-Length of %" PRId64 " bytes exceeds the limit of %" PRIu64 " bytes",
             input->content_length, limit);
    else if (has_type(input->content_type, "application/x-www-form-urlencoded"))
        read_encoded_form(vm, &post, limit);
    else if (has_type(input->content_type, "multipart/form-data"))
        read_multipart_form(vm, &post, limit);
    return post;
}
