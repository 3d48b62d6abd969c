/* options.c: curl_setopt(). */
#include "lib/curl/curl.h"
#include "lib/curl/option_names.h"
#include "site/library_memory.h"
#include "site/trusted_paths.h"

#define CASE(id) case CURLOPT_##id:
#define REFUSED CURLE_BAD_FUNCTION_ARGUMENT

const Value *transfer_option(const Transfer *transfer, int64_t option)
{
    return array_find_int(transfer->options, option);
}

bool transfer_option_is_on(const Transfer *transfer, int64_t option)
{
    const Value *value = transfer_option(transfer, option);
    return value && value_to_bool(transfer->vm, value);
}

static CURLcode refuse_if_confined(Vm *vm, const char *what)
{
    if (!gateway_is_confined(vm))
        return CURLE_OK;
    builtin_warning(vm, "%s cannot be used when an open_basedir is set", what);
    return REFUSED;
}

/* For what libcurl only ever parses as certificates or keys. */
static CURLcode set_path(Transfer *transfer, CURLoption option, const String *path)
{
    Path absolute;

    if (!gateway_allows(transfer->vm, path->bytes) || !path_for_library(transfer->vm, path->bytes, &absolute))
        return REFUSED;
    return curl_easy_setopt(transfer->easy, option, absolute.text);
}

static CURLcode apply_text(Transfer *transfer, CURLoption option, const String *text)
{
    Vm *vm = transfer->vm;

    if ((option == CURLOPT_CAINFO || option == CURLOPT_CAPATH) && path_is_system_authorities(text->bytes)) {
        if (option == CURLOPT_CAINFO)
            curl_easy_setopt(transfer->easy, CURLOPT_CAINFO_BLOB, NULL);
        return curl_easy_setopt(transfer->easy, option, text->bytes);
    }
    switch (option) {
    case CURLOPT_CAINFO:
        return transfer_load_blob(transfer, option, CURLOPT_CAINFO_BLOB, text);
    case CURLOPT_PROXY_CAINFO:
        return transfer_load_blob(transfer, option, CURLOPT_PROXY_CAINFO_BLOB, text);
    case CURLOPT_SSLCERT:
        return transfer_load_blob(transfer, option, CURLOPT_SSLCERT_BLOB, text);
    case CURLOPT_SSLKEY:
        return transfer_load_blob(transfer, option, CURLOPT_SSLKEY_BLOB, text);
    case CURLOPT_CAPATH:
    case CURLOPT_CRLFILE:
        return set_path(transfer, option, text);
    case CURLOPT_PINNEDPUBLICKEY:
        if (strncmp(text->bytes, "sha256//", strlen("sha256//")) != 0)
            return set_path(transfer, option, text);
        break;
    case CURLOPT_UNIX_SOCKET_PATH:
        return refuse_if_confined(vm, "CURLOPT_UNIX_SOCKET_PATH") ?: set_path(transfer, option, text);
    case CURLOPT_PROXY:
        if (strcasestr(text->bytes, "localhost/") && refuse_if_confined(vm, "A proxy on a Unix socket"))
            return REFUSED;
        break;
    case CURLOPT_COOKIEFILE:
        return transfer_load_cookies(transfer, text);
    case CURLOPT_COOKIEJAR:
        return gateway_allows(vm, text->bytes) ? transfer_load_cookies(transfer, string_empty()) : REFUSED;
    case CURLOPT_COOKIELIST:
        if (string_is_ignoring_case(text, "FLUSH"))
            transfer_save_cookies(transfer);
        break;
    default:
        break;
    }
    return curl_easy_setopt(transfer->easy, option, text->bytes);
}

/* Replaces `*value` by the string that it stands for. */
static bool make_string(Vm *vm, Value *value)
{
    String *text = value_to_string(vm, value);

    if (text)
        value_replace(vm, value, value_string(text));
    return text;
}

static CURLcode set_text(Transfer *transfer, CURLoption option, Value *value)
{
    if (value_is_null(value) && option != CURLOPT_PROXY)
        return curl_easy_setopt(transfer->easy, option, NULL);
    if (!make_string(transfer->vm, value))
        return REFUSED;
    if (!string_has_nul(value->string))
        return apply_text(transfer, option, value->string);
    throw_value_error(transfer->vm, "curl_setopt(): cURL option must not contain any null bytes");
    return REFUSED;
}

static CURLcode set_blob(Transfer *transfer, CURLoption option, Value *value)
{
    if (!make_string(transfer->vm, value))
        return REFUSED;
    struct curl_blob blob = {value->string->bytes, value->string->length, CURL_BLOB_COPY};
    return curl_easy_setopt(transfer->easy, option, &blob);
}

static CURLcode set_list(Transfer *transfer, CURLoption option, size_t slot, const Value *value)
{
    Vm *vm = transfer->vm;

    if (!value_is_array(value)) {
        throw_type_error(vm, "The CURLOPT_%s option must have an array value", curl_easy_option_by_id(option)->name);
        return REFUSED;
    }
    Array *lines = array_new(vm, value->array->count);
    ARRAY_FOREACH (value->array, entry) {
        String *line = vm->exception ? NULL : value_to_string(vm, entry.value);
        if (line)
            array_push(vm, lines, value_string(line));
    }
    /* Appending walks the list, so each line is linked on by hand. */
    struct curl_slist *list = NULL, **end = &list;
    ARRAY_FOREACH (lines, line)
        if (!library_memory_is_spent(vm) && (*end = curl_slist_append(NULL, line.value->string->bytes)))
            end = &(*end)->next;
    CURLcode code = curl_easy_setopt(transfer->easy, option, list);
    curl_slist_free_all(transfer->lists[slot]);
    transfer->lists[slot] = list;
    array_release(vm, lines);
    return vm->exception ? REFUSED : code;
}

static CURLcode set_body(Transfer *transfer, Value *value)
{
    Vm *vm = transfer->vm;
    bool is_form = value_is_object(value) || (value_is_array(value) && value->array->count);

    if (value_is_array(value) && !is_form)
        value_replace(vm, value, value_string(string_empty()));
    if (!is_form && !make_string(vm, value))
        return REFUSED;
    Array *old = transfer->lent;
    transfer->lent = array_empty();
    CURLcode code;
    if (is_form) {
        curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)-1);
        curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDS, NULL);
        code = transfer_set_form(transfer, value);
    } else {
        array_push(vm, array_separate(vm, &transfer->lent), value_retain(value));
        curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)value->string->length);
        code = curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDS, value->string->bytes);
    }
    array_release(vm, old);
    return code;
}

static void direct(Destination *destination, Destination wanted, const Value *value)
{
    if (destination && (!value_is_null(value) || *destination == wanted))
        *destination = value_is_null(value) ? TO_DEFAULT : wanted;
}

static CURLcode set_stream(Transfer *transfer, Destination *destination, const Value *value)
{
    if (!value_is_null(value) && (!value_is_resource(value) || value->resource->kind != &stream_kind)) {
        throw_type_error(transfer->vm, "curl_setopt(): supplied %s is not a valid File-Handle resource",
                         value_is_resource(value) ? "resource" : "argument");
        return REFUSED;
    }
    direct(destination, TO_STREAM, value);
    return CURLE_OK;
}

static CURLcode set_callback(Transfer *transfer, CURLoption option, CallbackKind kind, Destination *destination,
                             const Value *value)
{
    Vm *vm = transfer->vm;
    Callable callback = {0};
    const char *reason = NULL;

    if (!value_is_null(value) && !callable_resolve(vm, value, vm_script_frame(vm), &callback, &reason)) {
        if (!vm->exception)
            throw_type_error(vm,
                             "curl_setopt(): Argument #3 ($value) must be a valid callback for option CURLOPT_%s, %s",
                             curl_easy_option_by_id(option)->name, reason);
        return REFUSED;
    }
    Callable old = transfer->callbacks[kind];
    if (callback.function)
        callable_retain(&callback);
    transfer->callbacks[kind] = callback;
    direct(destination, TO_CALLBACK, value);
    if (old.function)
        callable_release(vm, &old);
    return CURLE_OK;
}

static CURLcode set_number(Transfer *transfer, int64_t option, Value *value)
{
    Vm *vm = transfer->vm;
    long number = value_to_int(vm, value);

    value_replace(vm, value, value_int(number));
    switch (option) {
    case CURLOPT_RETURNTRANSFER:
        transfer->body_destination = number ? TO_RESULT : TO_DEFAULT;
        return CURLE_OK;
    case CURLOPT_SAFE_UPLOAD:
        if (!number)
            throw_value_error(vm, "curl_setopt(): Disabling safe uploads is no longer supported");
        return number ? CURLE_OK : REFUSED;
    case CURLOPT_NETRC: /* the file would be the server's own */
        return number ? REFUSED : CURLE_OK;
    case CURLOPT_PROTOCOLS:
    case CURLOPT_REDIR_PROTOCOLS:
        number &= CURL_ALLOWED_PROTOCOLS;
        break;
    case OPTION_HEADER_OUT:
    case CURLOPT_VERBOSE:
        number =
            number || transfer_option_is_on(transfer, option == CURLOPT_VERBOSE ? OPTION_HEADER_OUT : CURLOPT_VERBOSE);
        option = CURLOPT_VERBOSE;
        break;
    default:
        break;
    }
    return curl_easy_setopt(transfer->easy, (CURLoption)option, number);
}

/* `value` is the caller's own, and may be replaced by what it was converted to. */
static CURLcode apply(Transfer *transfer, int64_t number, Value *value)
{
    CURLoption option = (CURLoption)number;

    switch (number) {
        NUMBER_OPTIONS(CASE)
    case CURLOPT_RETURNTRANSFER:
    case CURLOPT_SAFE_UPLOAD:
    case CURLOPT_NETRC:
    case CURLOPT_PROTOCOLS:
    case CURLOPT_REDIR_PROTOCOLS:
    case CURLOPT_VERBOSE:
    case OPTION_HEADER_OUT:
        return set_number(transfer, number, value);
        TEXT_OPTIONS(CASE)
    case CURLOPT_CAINFO:
    case CURLOPT_PROXY_CAINFO:
    case CURLOPT_SSLCERT:
    case CURLOPT_SSLKEY:
    case CURLOPT_CAPATH:
    case CURLOPT_CRLFILE:
    case CURLOPT_PINNEDPUBLICKEY:
    case CURLOPT_UNIX_SOCKET_PATH:
    case CURLOPT_PROXY:
    case CURLOPT_COOKIEFILE:
    case CURLOPT_COOKIEJAR:
    case CURLOPT_COOKIELIST:
        return set_text(transfer, option, value);
    case CURLOPT_CAINFO_BLOB:
    case CURLOPT_SSLCERT_BLOB:
    case CURLOPT_SSLKEY_BLOB:
        return set_blob(transfer, option, value);
    case CURLOPT_HTTPHEADER:
        return set_list(transfer, option, 0, value);
    case CURLOPT_PROXYHEADER:
        return set_list(transfer, option, 1, value);
    case CURLOPT_RESOLVE:
        return set_list(transfer, option, 2, value);
    case CURLOPT_CONNECT_TO:
        return set_list(transfer, option, 3, value);
    case CURLOPT_HTTP200ALIASES:
        return set_list(transfer, option, 4, value);
    case CURLOPT_POSTFIELDS:
        return set_body(transfer, value);
    case CURLOPT_FILE:
        return set_stream(transfer, &transfer->body_destination, value);
    case CURLOPT_WRITEHEADER:
        return set_stream(transfer, &transfer->header_destination, value);
    case CURLOPT_INFILE:
    case CURLOPT_STDERR:
        return set_stream(transfer, NULL, value);
    case CURLOPT_WRITEFUNCTION:
        return set_callback(transfer, option, CALLBACK_WRITE, &transfer->body_destination, value);
    case CURLOPT_HEADERFUNCTION:
        return set_callback(transfer, option, CALLBACK_HEADER, &transfer->header_destination, value);
    case CURLOPT_READFUNCTION:
        return set_callback(transfer, option, CALLBACK_READ, NULL, value);
    case CURLOPT_PROGRESSFUNCTION:
    case CURLOPT_XFERINFOFUNCTION:
        return set_callback(transfer, option, CALLBACK_PROGRESS, NULL, value);
    case CURLOPT_SHARE:
        return value_is_a(value, CLASS(CurlShareHandle)) && transfer->stage == STAGE_DETACHED
                   ? curl_easy_setopt(transfer->easy, option, curl_share_of(value->object))
                   : REFUSED;
    case CURLOPT_PRIVATE:
    case CURLOPT_BINARYTRANSFER:
    case CURLOPT_NOSIGNAL: /* always on: signals belong to the server */
        return CURLE_OK;
    default:
        return CURL_LAST;
    }
}

/* libcurl leaves it undefined what changing an option does to a transfer. Only those can change that it does not know,
 * or reads anew each time. Programs also shape a redirect's request from the header callback, which never runs while a
 * request is being put together. */
static bool may_change_under_way(const Transfer *transfer, int64_t option)
{
    switch (option) {
        LIVE_OPTIONS(CASE)
    case OPTION_HEADER_OUT:
        return true;
        REDIRECT_OPTIONS(CASE)
        return transfer->is_between_headers;
    default:
        return false;
    }
}

static CURLcode apply_if_safe(Transfer *transfer, int64_t option, Value *value)
{
    if (transfer->is_being_set || (transfer->stage == STAGE_UNDER_WAY && !may_change_under_way(transfer, option)))
        return REFUSED;
    transfer->is_being_set = true;
    CURLcode code = apply(transfer, option, value);
    transfer->is_being_set = false;
    return code;
}

bool transfer_set_option(Transfer *transfer, int64_t option, const Value *value, uint32_t argument)
{
    Vm *vm = transfer->vm;
    Value own = value_copy(value);
    CURLcode code = apply_if_safe(transfer, option, &own);

    if (code != CURLE_OK) {
        value_release(vm, &own);
        if (code == CURL_LAST)
            return throw_argument_value(vm, argument, "is not a valid cURL option");
        transfer->error = code;
        return false;
    }
    const Value *found = transfer_option(transfer, option);
    Value old = found ? value_retain(found) : value_null();
    array_remove(vm, &transfer->options, array_key_int(option));
    array_set(vm, &transfer->options, array_key_int(option), own);
    value_release(vm, &old);
    return true;
}

BUILTIN(curl_setopt, "CurlHandle $handle, int $option, mixed $value: bool")
{
    bool is_set = transfer_set_option(NATIVE(Transfer, args[0].object), args[1].integer, &args[2], 2);
    return !vm->exception && give(result, value_bool(is_set));
}

BUILTIN(curl_setopt_array, "CurlHandle $handle, array $options: bool")
{
    ARRAY_FOREACH (args[1].array, option) {
        if (option.key.string)
            return throw_argument_value(vm, 2, "contains an invalid cURL option");
        if (!transfer_set_option(NATIVE(Transfer, args[0].object), option.key.index, option.value, 2))
            return !vm->exception && give(result, value_bool(false));
    }
    return give(result, value_bool(true));
}
