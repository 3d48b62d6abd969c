/* files.c: uploads, certificates and cookie jars. The engine opens them, so that libcurl never passes the gateway. */
#include "lib/curl/curl.h"
#include "site/gateway.h"

BUILTIN_CLASS(CURLFile,
              "class CURLFile { public string $name = ''; public string $mime = ''; public string $postname = ''; }",
              .flags = CLASS_NOT_SERIALIZABLE);
BUILTIN_CLASS(CURLStringFile,
              "class CURLStringFile { public string $data; public string $postname; public string $mime; }");

#define FILE_PARAMETERS "string $filename, ?string $mime_type = null, ?string $posted_filename = null"

static bool store(Vm *vm, Object *file, String *property, const Value *value)
{
    if (!value_is_null(value))
        object_set(vm, file, property, value_retain(value));
    return true;
}

static const String *text_of(const Object *file, const String *property)
{
    const Value *value = object_get(file, property);
    return value && value_is_string(value) ? value->string : string_empty();
}

METHOD(CURLFile, __construct, "public", FILE_PARAMETERS)
{
    return argument_has_no_nul(vm, 1) && store(vm, self, LITERAL("name"), &args[0]) &&
           store(vm, self, LITERAL("mime"), &args[1]) && store(vm, self, LITERAL("postname"), &args[2]);
}

BUILTIN(curl_file_create, FILE_PARAMETERS ": CURLFile")
{
    Object *file = object_new(vm, CLASS(CURLFile));
    return file && give(result, value_object(file)) && method_CURLFile___construct(vm, file, args, NULL);
}

#define GETTER(method, property) \
    METHOD(CURLFile, method, "#[Tentative] public", ": string") \
    { \
        return give(result, value_string(string_retain(text_of(self, LITERAL(property))))); \
    }

GETTER(getFilename, "name")
GETTER(getMimeType, "mime")
GETTER(getPostFilename, "postname")

METHOD(CURLFile, setMimeType, "#[Tentative] public", "string $mime_type: void")
{
    return store(vm, self, LITERAL("mime"), &args[0]);
}

METHOD(CURLFile, setPostFilename, "#[Tentative] public", "string $posted_filename: void")
{
    return store(vm, self, LITERAL("postname"), &args[0]);
}

METHOD(CURLStringFile, __construct, "public",
       "string $data, string $postname, string $mime = \"application/octet-stream\"")
{
    return store(vm, self, LITERAL("data"), &args[0]) && store(vm, self, LITERAL("postname"), &args[1]) &&
           store(vm, self, LITERAL("mime"), &args[2]);
}

/* Forms */

/* A file that cannot be opened fails the transfer, and not the option. */
static CURLcode attach_file(Transfer *transfer, curl_mimepart *part, const Object *file)
{
    Vm *vm = transfer->vm;
    String *path = string_retain(text_of(file, LITERAL("name")));
    Stream *stream = path->length && !string_has_nul(path) ? stream_open(vm, path->bytes, "rb", 0, NULL) : NULL;
    struct stat status;

    string_release(vm, path);
    if (!stream)
        return transfer_stream_part(transfer, part, NULL, -1);
    bool has_size = stream_stat(vm, stream, &status) && S_ISREG(status.st_mode) && status.st_size > 0;
    Value resource = stream_value(stream);
    array_push(vm, array_separate(vm, &transfer->lent), resource);
    return transfer_stream_part(transfer, part, resource.resource, has_size ? status.st_size : -1);
}

static CURLcode add_part(Transfer *transfer, curl_mime *form, const String *name, const Value *value)
{
    Vm *vm = transfer->vm;

    vm_check_time(vm);
    curl_mimepart *part = curl_mime_addpart(form);
    bool is_file = value_is_a(value, CLASS(CURLFile)), is_string_file = value_is_a(value, CLASS(CURLStringFile));

    curl_mime_name(part, name->bytes);
    if (is_file || is_string_file) {
        const String *type = text_of(value->object, LITERAL("mime"));
        const String *posted = text_of(value->object, LITERAL("postname"));
        const char *path = text_of(value->object, LITERAL("name"))->bytes, *slash = strrchr(path, '/');
        curl_mime_type(part, type->length ? type->bytes : "application/octet-stream");
        curl_mime_filename(part, posted->length ? posted->bytes : slash ? slash + 1 : path);
    }
    if (is_file)
        return attach_file(transfer, part, value->object);
    String *data = is_string_file ? string_retain(text_of(value->object, LITERAL("data"))) : value_to_string(vm, value);
    if (!data)
        return CURLE_BAD_FUNCTION_ARGUMENT;
    CURLcode code = curl_mime_data(part, data->bytes, data->length);
    string_release(vm, data);
    return code;
}

static CURLcode add_field(Transfer *transfer, curl_mime *form, ArrayKey key, const Value *field)
{
    Vm *vm = transfer->vm;
    String *name = key.string ? string_retain(key.string) : string_from_int(vm, key.index);
    Value value = value_copy(field);
    CURLcode code = value_is_array(&value) ? CURLE_OK : add_part(transfer, form, name, &value);

    ARRAY_FOREACH (value_is_array(&value) ? value.array : array_empty(), element) {
        Value copy = value_copy(element.value);
        code = code ? code : add_part(transfer, form, name, &copy);
        value_release(vm, &copy);
    }
    value_release(vm, &value);
    string_release(vm, name);
    return code;
}

CURLcode transfer_set_form(Transfer *transfer, const Value *fields)
{
    Vm *vm = transfer->vm;
    Array *list = value_to_array(vm, fields);
    CURLcode code = CURLE_OK;

    if (!list)
        return CURLE_BAD_FUNCTION_ARGUMENT;
    curl_easy_setopt(transfer->easy, CURLOPT_MIMEPOST, NULL);
    curl_mime_free(transfer->form);
    transfer->form = curl_mime_init(transfer->easy);
    ARRAY_FOREACH (list, field)
        code = code ? code : add_field(transfer, transfer->form, field.key, field.value);
    code = code ? code : curl_easy_setopt(transfer->easy, CURLOPT_MIMEPOST, transfer->form);
    array_release(vm, list);
    return code;
}

/* Certificates and cookies */

static String *read_file(Vm *vm, const String *path)
{
    return path->length && stream_plain_path(vm, path->bytes) ? stream_read_path(vm, path->bytes, 0, NULL) : NULL;
}

CURLcode transfer_load_blob(Transfer *transfer, CURLoption path_option, CURLoption blob_option, const String *path)
{
    if (!gateway_allows(transfer->vm, path->bytes))
        return CURLE_BAD_FUNCTION_ARGUMENT;
    String *contents = read_file(transfer->vm, path);
    if (!contents) {
        /* As in PHP, it is the handshake that fails. */
        curl_easy_setopt(transfer->easy, blob_option, NULL);
        return curl_easy_setopt(transfer->easy, path_option, "/dev/null");
    }
    struct curl_blob blob = {contents->bytes, contents->length, CURL_BLOB_COPY};
    curl_easy_setopt(transfer->easy, path_option, NULL);
    CURLcode code = curl_easy_setopt(transfer->easy, blob_option, &blob);
    string_release(transfer->vm, contents);
    return code;
}

CURLcode transfer_load_cookies(Transfer *transfer, const String *path)
{
    Vm *vm = transfer->vm;

    if (path->length && !gateway_allows(vm, path->bytes))
        return CURLE_BAD_FUNCTION_ARGUMENT;
    String *jar = read_file(vm, path);
    for (const char *line = jar ? jar->bytes : ""; *(line += strspn(line, "\r\n")); line += strcspn(line, "\r\n")) {
        String *cookie = string_new(vm, line, strcspn(line, "\r\n"));
        curl_easy_setopt(transfer->easy, CURLOPT_COOKIELIST, cookie->bytes);
        string_release(vm, cookie);
    }
    if (jar)
        string_release(vm, jar);
    /* A comment only turns cookies on. So would an empty CURLOPT_COOKIEFILE, but resetting the handle leaks that. */
    return curl_easy_setopt(transfer->easy, CURLOPT_COOKIELIST, "#");
}

void transfer_save_cookies(Transfer *transfer)
{
    Vm *vm = transfer->vm;
    const Value *path = transfer_option(transfer, CURLOPT_COOKIEJAR);

    if (!path || !value_is_string(path) || !path->string->length || !stream_plain_path(vm, path->string->bytes))
        return;
    Stream *jar = stream_open(vm, vm_format(vm, "%s", path->string->bytes), "wb", 0, NULL);
    if (!jar)
        return;
    Buffer text = buffer_new(vm);
    buffer_append_text(&text, "# Netscape HTTP Cookie File\n\n");
    Array *cookies = transfer_list_information(transfer, CURLINFO_COOKIELIST);
    ARRAY_FOREACH (cookies, cookie)
        buffer_append_format(&text, "%s\n", cookie.value->string->bytes);
    array_release(vm, cookies);
    stream_write(vm, jar, text.bytes, text.length);
    stream_close(vm, jar);
    buffer_free(&text);
}
