/* share.c: CurlShareHandle, through which the transfers of one request share cookies, names and connections. */
#include "lib/curl/curl.h"
#include "value/cleanups.h"

typedef struct Share {
    CURLSH *share;
    CURLSHcode error;
    bool has_connections; /* sharing them a second time would leak libcurl's first table */
} Share;

CURLSH *curl_share_of(Object *object)
{
    return NATIVE(Share, object)->share;
}

static apr_status_t close_share(void *share)
{
    curl_share_cleanup(share);
    return APR_SUCCESS;
}

static void create_share(Vm *vm, Object *object)
{
    curl_start_library();
    NATIVE(Share, object)->share = curl_share_init();
    cleanup_add(vm, curl_share_of(object), close_share);
}

/* One that a transfer still uses is left to the end of the request. */
static void free_share(Vm *vm, Object *object)
{
    if (curl_share_cleanup(curl_share_of(object)) == CURLSHE_OK)
        cleanup_remove(vm, curl_share_of(object), close_share);
}

static const ObjectHandlers handlers = {
    .create = create_share,
    .free = free_share,
    .construct_error = "Cannot directly construct CurlShareHandle, use curl_share_init() instead",
};

BUILTIN_CLASS(CurlShareHandle, "final class CurlShareHandle {}", .handlers = &handlers,
              .native_size = NATIVE_SIZE(Share), .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE);

BUILTIN(curl_share_init, ": CurlShareHandle")
{
    return give(result, value_object(object_allocate(vm, CLASS(CurlShareHandle), NULL)));
}

BUILTIN_WITH(curl_share_close, "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]",
             "CurlShareHandle $share_handle: void")
{
    return true;
}

BUILTIN(curl_share_setopt, "CurlShareHandle $share_handle, int $option, mixed $value: bool")
{
    Share *share = NATIVE(Share, args[0].object);
    int64_t kind = value_to_int(vm, &args[2]);

    share->error = CURLSHE_BAD_OPTION;
    if (args[1].integer != CURLSHOPT_SHARE && args[1].integer != CURLSHOPT_UNSHARE)
        return throw_argument_value(vm, 2, "is not a valid cURL share option");
    bool shares_connections = args[1].integer == CURLSHOPT_SHARE && kind == CURL_LOCK_DATA_CONNECT;
    if (shares_connections && share->has_connections)
        share->error = CURLSHE_OK;
    else if (kind > CURL_LOCK_DATA_NONE && kind < CURL_LOCK_DATA_LAST)
        share->error = curl_share_setopt(share->share, (CURLSHoption)args[1].integer, (int)kind);
    share->has_connections |= shares_connections && share->error == CURLSHE_OK;
    return give(result, value_bool(share->error == CURLSHE_OK));
}

BUILTIN(curl_share_errno, "CurlShareHandle $share_handle: int")
{
    return give(result, value_int(NATIVE(Share, args[0].object)->error));
}

BUILTIN(curl_share_strerror, "int $error_code: ?string")
{
    return give(result, value_text(vm, curl_share_strerror((CURLSHcode)args[0].integer)));
}
