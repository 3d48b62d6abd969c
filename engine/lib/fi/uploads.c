/* uploads.c: multipart forms. A file field `f` sets $f, $f_name, $f_type and $f_size. */
#include "request/uploads.h"
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "request/multipart_reader.h"
#include "request/post.h"
#include "request/request.h"
#include "site/gateway.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

SETTING(fi_upload_tmp_dir, "phtml.fi.upload_tmp_dir", NULL, SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
EXTERN_SETTING(file_uploads);

typedef struct OwnUploads {
    Array *paths; /* of those in the site's own folder; NULL at first */
} OwnUploads;

REQUEST_STATE(OwnUploads, own_uploads)

typedef struct Form {
    MultipartReader reader;
    PostLimits limits;
    int64_t upload_count;
    uint64_t longest_upload;
} Form;

static uint64_t as_limit(int64_t size)
{
    return size > 0 ? (uint64_t)size : UINT64_MAX;
}

/* As upload_create(). A site can name the folder, so that one is reached through the gateway. */
static int create_file(Vm *vm, String **path)
{
    const String *folder = setting_string(vm, &setting_fi_upload_tmp_dir);
    OwnUploads *own = own_uploads(vm);
    Path absolute, made;

    if (!folder->length)
        return upload_create(vm, path);
    int file = gateway_absolute_path(vm, folder->bytes, &absolute)
                   ? gateway_open_unique(vm, absolute.text, FI_UPLOAD_PREFIX, &made)
                   : -1;
    if (file < 0)
        return -1;
    if (!own->paths)
        own->paths = array_new(vm, 0);
    *path = string_new(vm, made.text, made.length);
    array_push(vm, own->paths, value_string(string_retain(*path)));
    return file;
}

void fi_remove_uploads(Vm *vm)
{
    const Array *paths = own_uploads(vm)->paths;

    ARRAY_FOREACH (paths ? paths : array_empty(), entry)
        gateway_unlink(vm, entry.value->string->bytes);
}

/* Returns the size, or 0 after an error. */
static uint64_t copy_content(Vm *vm, Form *form, const char *bytes, size_t length, int file)
{
    uint64_t size = 0;

    for (; length; length = multipart_next_piece(&form->reader, &bytes)) {
        size += length;
        if (size > form->longest_upload) {
            fi_error(vm, "Max file size of %" PRIu64 " bytes exceeded - file not saved", form->longest_upload);
            return 0;
        }
        if (write(file, bytes, length) != (ssize_t)length) {
            fi_error(vm, "File upload error - unable to write a temporary file");
            return 0;
        }
    }
    return form->reader.is_at_delimiter ? size : 0;
}

/* Returns the owned path, or "none" with a size of 0. */
static String *store_file(Vm *vm, Form *form, uint64_t *size)
{
    const char *bytes;
    size_t length = multipart_next_piece(&form->reader, &bytes);
    String *path = NULL;

    *size = 0;
    if (!length)
        return LITERAL("none");
    bool is_allowed = setting_bool(vm, &setting_file_uploads) && form->upload_count++ < form->limits.upload_count;
    int file = is_allowed ? create_file(vm, &path) : -1;
    if (file < 0) {
        fi_error(vm, "File upload error - %s", is_allowed ? strerror(errno) : "the server takes no more files");
        return LITERAL("none");
    }
    *size = copy_content(vm, form, bytes, length, file);
    descriptor_close(vm, file);
    if (*size)
        return path;
    string_release(vm, path);
    return LITERAL("none");
}

/* The size of the upload "f[a]" is $f_size[a]. */
static void set_detail(Vm *vm, const String *field, const char *suffix, Value value)
{
    int base_length = (int)strcspn(field->bytes, "[");
    Buffer name = buffer_new(vm);

    buffer_append_format(&name, "%.*s%s%s", base_length, field->bytes, suffix, field->bytes + base_length);
    fi_set_upload_field(vm, (char *)buffer_text(&name), value);
    buffer_free(&name);
}

static void read_upload(Vm *vm, Form *form, const PartHead *head)
{
    const char *backslash = strrchr(head->filename->bytes, '\\');
    uint64_t size;

    set_detail(vm, head->name, "", value_string(store_file(vm, form, &size)));
    set_detail(vm, head->name, "_name", value_text(vm, backslash ? backslash + 1 : head->filename->bytes));
    if (head->type)
        set_detail(vm, head->name, "_type", value_text(vm, head->type->bytes));
    set_detail(vm, head->name, "_size", value_int((int64_t)size));
}

static void read_field(Vm *vm, Form *form, const String *field)
{
    Buffer content = buffer_new(vm), name = buffer_new(vm);
    const char *bytes;

    for (size_t length; (length = multipart_next_piece(&form->reader, &bytes));)
        buffer_append(&content, bytes, length);
    if (string_is(field, "MAX_FILE_SIZE")) {
        uint64_t forms = as_limit(strtoll(buffer_text(&content), NULL, 10)),
                 servers = as_limit(form->limits.upload_size);
        form->longest_upload = forms < servers ? forms : servers;
    }
    buffer_append_string(&name, field);
    if (form->reader.is_at_delimiter)
        fi_set_posted_field(vm, (char *)buffer_text(&name), buffer_text(&content));
    buffer_free(&content);
    buffer_free(&name);
}

void fi_read_multipart(Vm *vm, uint64_t longest_body)
{
    Form form = {.limits = post_limits(vm)};
    const char *complaint = multipart_open(vm, &form.reader, vm->request->input->content_type, longest_body);
    bool goes_on = true;

    if (complaint) {
        fi_error(vm, "File upload error - %s", complaint);
        return;
    }
    form.longest_upload = as_limit(form.limits.upload_size);
    for (PartHead head; goes_on && multipart_next_part(&form.reader, &head); part_head_free(vm, &head)) {
        goes_on = fi_admits_field(vm);
        if (goes_on && head.name && head.filename)
            read_upload(vm, &form, &head);
        else if (goes_on && head.name)
            read_field(vm, &form, head.name);
    }
    multipart_close(&form.reader);
    if (form.reader.total > longest_body)
        fi_error(vm, "The form is longer than post_max_size, %" PRIu64 " bytes", longest_body);
}
