#include "request/post.h"
#include "request/body.h"
#include "request/errors.h"
#include "request/form.h"
#include "request/multipart_reader.h"
#include "request/request.h"
#include "request/upload_progress.h"
#include "request/uploads.h"
#include "site/configuration.h"
#include "site/gateway.h"
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define BLOCK_SIZE ((size_t)16 * 1024)
#define PER_DIRECTORY (SETTING_PER_DIRECTORY | SETTING_SYSTEM)
#define ENCODED_TYPE "application/x-www-form-urlencoded"
#define MULTIPART_TYPE "multipart/form-data"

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

PostLimits post_limits(Vm *vm)
{
    return (PostLimits){
        .body_size = setting_int(vm, &setting_post_max_size),
        .upload_size = setting_int(vm, &setting_upload_max_filesize),
        .field_count = setting_int(vm, &setting_max_input_vars),
        .upload_count = setting_int(vm, &setting_max_file_uploads),
        .part_count = setting_int(vm, &setting_max_multipart_body_parts),
    };
}

static Post nothing_posted(void)
{
    return (Post){array_empty(), array_empty()};
}

typedef struct Form {
    Post post;
    PostLimits limits;
    FormSource source;
    bool is_multipart;

    MultipartReader reader;
    int64_t field_count, upload_count, nameless_count;
    bool has_too_many_uploads;
    uint64_t forms_own_limit; /* its MAX_FILE_SIZE field */
} Form;

static void complain(Vm *vm, const Form *form, const char *message)
{
    if (form->source == FORM_BODY)
        errors_report_at_start(vm, E_WARNING, "PHP Request Startup: %s", message);
    else if (form->is_multipart)
        throw_exception(vm, CLASS(RequestParseBodyException), 0, "%s", message);
    else
        builtin_warning(vm, "%s", message);
}

static void complain_of_actual_size(Vm *vm, const Form *form)
{
    complain(vm, form,
             vm_format(vm, "Actual POST length does not match Content-Length, and exceeds %" PRId64 " bytes",
                       form->limits.body_size));
}

static void read_encoded_form(Vm *vm, Form *form)
{
    uint64_t limit = as_limit(form->limits.body_size);
    Buffer text = buffer_new(vm);

    for (size_t count = 1; count && text.length <= limit; text.length += count)
        count = request_body_read(vm, text.length, buffer_reserve(&text, BLOCK_SIZE), BLOCK_SIZE);
    if (text.length > limit)
        complain_of_actual_size(vm, form);
    else if (!body_broke_off(vm))
        form->post.fields = form_parse_limited(vm, text.bytes, text.length, form->source, form->limits.field_count);
    buffer_free(&text);
}

/* Multipart forms */

typedef struct Upload {
    UploadError error;
    String *path;
    uint64_t size;
} Upload;

static void read_field(Vm *vm, Form *form, const String *name)
{
    Buffer content = buffer_new(vm), path = buffer_new(vm);
    const char *bytes;

    if (++form->field_count > form->limits.field_count) {
        if (form->field_count - 1 == form->limits.field_count)
            complain(vm, form,
                     form_limit_message(vm, "Input variables", form->limits.field_count, &setting_max_input_vars));
        return;
    }
    for (size_t length; (length = multipart_next_piece(&form->reader, &bytes));)
        buffer_append(&content, bytes, length);
    if (string_is_ignoring_case(name, "MAX_FILE_SIZE"))
        form->forms_own_limit = as_limit(strtoll(buffer_text(&content), NULL, 10));
    if (form->source == FORM_BODY)
        progress_note_field(vm, name, buffer_text(&content));
    buffer_append(&path, name->bytes, name->length + 1);
    form_add_field(vm, &form->post.fields, path.bytes, value_string(buffer_finish(&content)), form->source);
    buffer_free(&path);
}

static UploadError copy_content(Form *form, int file, uint64_t *size)
{
    const char *bytes;

    for (size_t length; (length = multipart_next_piece(&form->reader, &bytes));) {
        *size += length;
        if (*size > as_limit(form->limits.upload_size))
            return UPLOAD_OVER_SETTING;
        if (*size > form->forms_own_limit)
            return UPLOAD_OVER_FORM_LIMIT;
        if (write(file, bytes, length) != (ssize_t)length)
            return UPLOAD_CANNOT_WRITE;
        if (!progress_advance(form->reader.vm, *size, form->reader.total))
            return UPLOAD_CANCELLED;
    }
    return form->reader.is_at_delimiter ? UPLOAD_OK : UPLOAD_PARTIAL;
}

static Upload store_upload(Vm *vm, Form *form)
{
    Upload upload = {0};
    int file = upload_create(vm, &upload.path);

    if (file < 0) {
        complain(vm, form, "File upload error - unable to create a temporary file");
        return (Upload){UPLOAD_NO_FOLDER, string_empty(), 0};
    }
    upload.error = copy_content(form, file, &upload.size);
    descriptor_close(vm, file);
    if (upload.error == UPLOAD_OK)
        return upload;
    upload_remove(vm, upload.path);
    string_release(vm, upload.path);
    return (Upload){upload.error, string_empty(), 0};
}

/* The "size" of the upload "a[b]" is $_FILES["a"]["size"]["b"]. */
static void add_detail(Vm *vm, Form *form, const String *name, const char *detail, Value value)
{
    int base_length = (int)strcspn(name->bytes, "[");
    Buffer path = buffer_new(vm);

    buffer_append_format(&path, "%.*s[%s]%s", base_length, name->bytes, detail, name->bytes + base_length);
    buffer_append_byte(&path, '\0');
    form_add_field(vm, &form->post.files, path.bytes, value, form->source);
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

static void read_upload(Vm *vm, Form *form, PartHead *head)
{
    Upload upload = {UPLOAD_NO_FILE, string_empty(), 0};

    if (!head->name)
        head->name = string_from_int(vm, form->nameless_count++);
    if (!setting_bool(vm, &setting_file_uploads) || !has_sound_brackets(head->name->bytes))
        return;
    if (form->upload_count >= form->limits.upload_count) {
        if (!form->has_too_many_uploads)
            complain(vm, form, "Maximum number of allowable file uploads has been exceeded");
        form->has_too_many_uploads = true;
        return;
    }
    if (head->filename->length) {
        form->upload_count++;
        progress_start_file(vm, head->name, last_segment(head->filename), form->reader.total);
        upload = store_upload(vm, form);
        progress_end_file(vm, upload.path, upload.error);
    }
    const String *type = head->type && upload.error == UPLOAD_OK ? head->type : string_empty();
    add_detail(vm, form, head->name, "name", value_text(vm, last_segment(head->filename)));
    add_detail(vm, form, head->name, "full_path", value_string(string_retain(head->filename)));
    add_detail(vm, form, head->name, "type", value_string(string_retain(type)));
    add_detail(vm, form, head->name, "tmp_name", value_string(upload.path));
    add_detail(vm, form, head->name, "error", value_int(upload.error));
    add_detail(vm, form, head->name, "size", value_int((int64_t)upload.size));
}

static void read_parts(Vm *vm, Form *form)
{
    int64_t most = form->limits.part_count, count = 0;
    bool goes_on = true;

    if (most < 0 && __builtin_add_overflow(form->limits.field_count, form->limits.upload_count, &most))
        most = INT64_MAX;
    for (PartHead head; goes_on && !vm->exception && multipart_next_part(&form->reader, &head);
         part_head_free(vm, &head)) {
        if (!head.has_disposition)
            continue;
        goes_on = ++count <= most && (head.name || head.filename);
        if (count > most)
            complain(vm, form,
                     form_limit_message(vm, "Multipart body parts limit", most, &setting_max_multipart_body_parts));
        else if (head.filename)
            read_upload(vm, form, &head);
        else if (head.name)
            read_field(vm, form, head.name);
        else
            complain(vm, form, "File Upload Mime headers garbled");
    }
}

static void read_multipart_form(Vm *vm, Form *form)
{
    const char *complaint =
        multipart_open(vm, &form->reader, vm->request->input->content_type, as_limit(form->limits.body_size));

    if (complaint) {
        complain(vm, form, vm_format(vm, "%s in " MULTIPART_TYPE " POST data", complaint));
        return;
    }
    read_parts(vm, form);
    progress_finish(vm, form->reader.total);
    multipart_close(&form->reader);
    if (form->reader.total > form->reader.limit) {
        complain_of_actual_size(vm, form);
        array_release(vm, form->post.fields);
        array_release(vm, form->post.files);
        form->post = nothing_posted();
    }
}

static bool has_type(const PhtmlRequest *input, const char *type)
{
    return strcspn(input->content_type, ";, ") == strlen(type) &&
           strncasecmp(input->content_type, type, strlen(type)) == 0;
}

static Post read_form(Vm *vm, PostLimits limits, FormSource source)
{
    const PhtmlRequest *input = vm->request->input;
    Form form = {
        .post = nothing_posted(),
        .limits = limits,
        .source = source,
        .is_multipart = has_type(input, MULTIPART_TYPE),
        .forms_own_limit = UINT64_MAX,
    };

    if (limits.body_size > 0 && input->content_length > limits.body_size)
        complain(vm, &form,
                 vm_format(vm, "POST Content-Length of %" PRId64 " bytes exceeds the limit of %" PRId64 " bytes",
                           input->content_length, limits.body_size));
    else if (form.is_multipart)
        read_multipart_form(vm, &form);
    else if (has_type(input, ENCODED_TYPE))
        read_encoded_form(vm, &form);
    return form.post;
}

Post post_read(Vm *vm)
{
    const PhtmlRequest *input = vm->request->input;

    if (!input->content_type || !input->method || strcmp(input->method, "POST") != 0 ||
        !setting_bool(vm, &setting_enable_post_data_reading))
        return nothing_posted();
    return read_form(vm, post_limits(vm), FORM_BODY);
}

Post post_read_on_demand(Vm *vm, const PostLimits *limits)
{
    const PhtmlRequest *input = vm->request->input;
    const Class *failure = CLASS(RequestParseBodyException);

    if (!input->content_type)
        throw_exception(vm, failure, 0, "Request does not provide a content type");
    else if (!has_type(input, ENCODED_TYPE) && !has_type(input, MULTIPART_TYPE))
        throw_exception(vm, failure, 0, "Content-Type \"%s\" is not supported", input->content_type);
    return vm->exception ? nothing_posted() : read_form(vm, *limits, FORM_LATE_BODY);
}
