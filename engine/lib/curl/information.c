/* information.c: curl_getinfo() and curl_version(). */
#include "lib/curl/curl.h"
#include "value/cleanups.h"

static const struct {
    const char *name;
    CURLINFO information;
} summary[] = {
    {"url", CURLINFO_EFFECTIVE_URL},
    {"content_type", CURLINFO_CONTENT_TYPE},
    {"http_code", CURLINFO_RESPONSE_CODE},
    {"header_size", CURLINFO_HEADER_SIZE},
    {"request_size", CURLINFO_REQUEST_SIZE},
    {"filetime", CURLINFO_FILETIME},
    {"ssl_verify_result", CURLINFO_SSL_VERIFYRESULT},
    {"redirect_count", CURLINFO_REDIRECT_COUNT},
    {"total_time", CURLINFO_TOTAL_TIME},
    {"namelookup_time", CURLINFO_NAMELOOKUP_TIME},
    {"connect_time", CURLINFO_CONNECT_TIME},
    {"pretransfer_time", CURLINFO_PRETRANSFER_TIME},
    {"size_upload", CURLINFO_SIZE_UPLOAD},
    {"size_download", CURLINFO_SIZE_DOWNLOAD},
    {"speed_download", CURLINFO_SPEED_DOWNLOAD},
    {"speed_upload", CURLINFO_SPEED_UPLOAD},
    {"download_content_length", CURLINFO_CONTENT_LENGTH_DOWNLOAD},
    {"upload_content_length", CURLINFO_CONTENT_LENGTH_UPLOAD},
    {"starttransfer_time", CURLINFO_STARTTRANSFER_TIME},
    {"redirect_time", CURLINFO_REDIRECT_TIME},
    {"redirect_url", CURLINFO_REDIRECT_URL},
    {"primary_ip", CURLINFO_PRIMARY_IP},
    {"certinfo", CURLINFO_CERTINFO},
    {"primary_port", CURLINFO_PRIMARY_PORT},
    {"local_ip", CURLINFO_LOCAL_IP},
    {"local_port", CURLINFO_LOCAL_PORT},
    {"http_version", CURLINFO_HTTP_VERSION},
    {"protocol", CURLINFO_PROTOCOL},
    {"ssl_verifyresult", CURLINFO_PROXY_SSL_VERIFYRESULT},
    {"scheme", CURLINFO_SCHEME},
    {"appconnect_time_us", CURLINFO_APPCONNECT_TIME_T},
    {"connect_time_us", CURLINFO_CONNECT_TIME_T},
    {"namelookup_time_us", CURLINFO_NAMELOOKUP_TIME_T},
    {"pretransfer_time_us", CURLINFO_PRETRANSFER_TIME_T},
    {"redirect_time_us", CURLINFO_REDIRECT_TIME_T},
    {"starttransfer_time_us", CURLINFO_STARTTRANSFER_TIME_T},
    {"total_time_us", CURLINFO_TOTAL_TIME_T},
    {"effective_method", CURLINFO_EFFECTIVE_METHOD},
    {"capath", CURLINFO_CAPATH},
    {"cainfo", CURLINFO_CAINFO},
};

static apr_status_t close_list(void *list)
{
    curl_slist_free_all(list);
    return APR_SUCCESS;
}

Array *transfer_list_information(Transfer *transfer, CURLINFO information)
{
    Vm *vm = transfer->vm;
    Array *lines = array_new(vm, 0);
    struct curl_slist *list = NULL;

    curl_easy_getinfo(transfer->easy, information, &list);
    cleanup_add(vm, list, close_list);
    for (const struct curl_slist *line = list; line; line = line->next)
        array_push(vm, lines, value_text(vm, line->data));
    cleanup_run(vm, list, close_list);
    return lines;
}

static Array *describe_certificates(Vm *vm, CURL *easy)
{
    Array *certificates = array_new(vm, 0);
    struct curl_certinfo *chain = NULL;

    curl_easy_getinfo(easy, CURLINFO_CERTINFO, &chain);
    for (int index = 0; chain && index < chain->num_of_certs; index++) {
        Array *fields = array_new_hash(vm, 0);
        for (const struct curl_slist *field = chain->certinfo[index]; field; field = field->next) {
            size_t length = strcspn(field->data, ":");
            String *name = string_new(vm, field->data, length);
            array_set(vm, &fields, array_key_string(name),
                      value_text(vm, field->data + length + !!field->data[length]));
            string_release(vm, name);
        }
        array_push(vm, certificates, value_array(fields));
    }
    return certificates;
}

/* Returns an owned value, which is false for what is unknown or missing. */
static Value find_information(Transfer *transfer, int64_t wanted)
{
    Vm *vm = transfer->vm;
    CURLINFO information = (CURLINFO)wanted;
    int64_t type = wanted & CURLINFO_TYPEMASK;
    union {
        const char *text;
        long integer;
        double real;
    } found = {NULL};

    if (information == CURLINFO_PRIVATE) {
        const Value *value = transfer_option(transfer, CURLOPT_PRIVATE);
        return value ? value_retain(value) : value_bool(false);
    }
    if (wanted == OPTION_HEADER_OUT && transfer->sent_headers.length)
        return value_bytes(vm, transfer->sent_headers.bytes, transfer->sent_headers.length);
    if (information == CURLINFO_CERTINFO)
        return value_array(describe_certificates(vm, transfer->easy));
    if (information == CURLINFO_COOKIELIST || information == CURLINFO_SSL_ENGINES)
        return value_array(transfer_list_information(transfer, information));
    if ((type != CURLINFO_STRING && type != CURLINFO_LONG && type != CURLINFO_DOUBLE && type != CURLINFO_OFF_T) ||
        curl_easy_getinfo(transfer->easy, information, &found) != CURLE_OK)
        return value_bool(false);
    if (type == CURLINFO_STRING)
        return found.text ? value_text(vm, found.text) : value_bool(false);
    return type == CURLINFO_DOUBLE ? value_float(found.real) : value_int(found.integer);
}

BUILTIN(curl_getinfo, "CurlHandle $handle, ?int $option = null: mixed")
{
    Transfer *transfer = NATIVE(Transfer, args[0].object);

    if (!value_is_null(&args[1]))
        return give(result, find_information(transfer, args[1].integer));
    Array *all = array_new_hash(vm, COUNT_OF(summary) + 1);
    for (size_t index = 0; index < COUNT_OF(summary); index++) {
        Value value = find_information(transfer, summary[index].information);
        if (value_is_false(&value))
            value = summary[index].information == CURLINFO_CONTENT_TYPE ? value_null() : value_string(string_empty());
        array_set_text(vm, &all, summary[index].name, value);
    }
    if (transfer->sent_headers.length)
        array_set_text(vm, &all, "request_header", find_information(transfer, OPTION_HEADER_OUT));
    return give(result, value_array(all));
}

static Array *list_protocols(Vm *vm, const char *const *names)
{
    Array *protocols = array_new(vm, 0);

    for (; *names; names++)
        if (strncmp(*names, "http", strlen("http")) == 0 || strncmp(*names, "ftp", strlen("ftp")) == 0)
            array_push(vm, protocols, value_text(vm, *names));
    return protocols;
}

BUILTIN(curl_version, ": array|false")
{
    const curl_version_info_data *library = curl_version_info(CURLVERSION_NOW);
    Array *version = array_new_hash(vm, 0);

#define NUMBER(name, member) array_set_text(vm, &version, name, value_int(library->member))
#define TEXT(name, member) array_set_text(vm, &version, name, value_text(vm, library->member ? library->member : ""))
    NUMBER("version_number", version_num);
    NUMBER("age", age);
    NUMBER("features", features);
    NUMBER("ssl_version_number", ssl_version_num);
    TEXT("version", version);
    TEXT("host", host);
    TEXT("ssl_version", ssl_version);
    TEXT("libz_version", libz_version);
    array_set_text(vm, &version, "protocols", value_array(list_protocols(vm, library->protocols)));
    TEXT("ares", ares);
    NUMBER("ares_num", ares_num);
    TEXT("libidn", libidn);
    NUMBER("iconv_ver_num", iconv_ver_num);
    TEXT("libssh_version", libssh_version);
    NUMBER("brotli_ver_num", brotli_ver_num);
    TEXT("brotli_version", brotli_version);
    return give(result, value_array(version));
}
