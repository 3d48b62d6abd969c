/* streams.c: turning TLS on and off on a socket stream. */
#include "lib/builtin.h"
#include "request/streams/tls.h"

#define CRYPTO_METHODS(name, versions) \
    CONSTANT_INT(STREAM_CRYPTO_METHOD_##name##_CLIENT, (versions) | TLS_CLIENT); \
    CONSTANT_INT(STREAM_CRYPTO_METHOD_##name##_SERVER, versions)

CRYPTO_METHODS(TLS, TLS_EVERY_VERSION);
CRYPTO_METHODS(ANY, TLS_EVERY_VERSION | SSL_VERSION_2 | SSL_VERSION_3);
CRYPTO_METHODS(SSLv2, SSL_VERSION_2);
CRYPTO_METHODS(SSLv3, SSL_VERSION_3);
CRYPTO_METHODS(TLSv1_0, TLS_VERSION_1_0);
CRYPTO_METHODS(TLSv1_1, TLS_VERSION_1_1);
CRYPTO_METHODS(TLSv1_2, TLS_VERSION_1_2);
CRYPTO_METHODS(TLSv1_3, TLS_VERSION_1_3);
CONSTANT_INT(STREAM_CRYPTO_METHOD_SSLv23_CLIENT, TLS_VERSION_1_0 | TLS_VERSION_1_1 | TLS_VERSION_1_2 | TLS_CLIENT);
CONSTANT_INT(STREAM_CRYPTO_METHOD_SSLv23_SERVER, TLS_EVERY_VERSION);
CONSTANT_INT(STREAM_CRYPTO_PROTO_SSLv3, SSL_VERSION_3);
CONSTANT_INT(STREAM_CRYPTO_PROTO_TLSv1_0, TLS_VERSION_1_0);
CONSTANT_INT(STREAM_CRYPTO_PROTO_TLSv1_1, TLS_VERSION_1_1);
CONSTANT_INT(STREAM_CRYPTO_PROTO_TLSv1_2, TLS_VERSION_1_2);
CONSTANT_INT(STREAM_CRYPTO_PROTO_TLSv1_3, TLS_VERSION_1_3);
CONSTANT_INT(OPENSSL_TLSEXT_SERVER_NAME, 1);

BUILTIN(stream_socket_enable_crypto,
        "$stream, bool $enable, ?int $crypto_method = null, $session_stream = null: int|bool")
{
    Stream *stream = argument_stream(vm, 1);

    if (!stream)
        return false;
    int64_t method =
        value_is_int(&args[2]) ? args[2].integer : context_int(vm, stream->context, "ssl", "crypto_method", 0);
    SocketStream *socket = stream_as_socket(stream);
    if (!socket)
        return builtin_warning(vm, "This stream does not support SSL/crypto") && give(result, value_bool(false));
    if (value_is_true(&args[1]) && method == 0)
        return throw_argument_value(vm, 3, "must be specified when enabling encryption");
    if (value_is_true(&args[1]))
        return give(result, value_bool(tls_start(vm, socket, (uint32_t)method, NULL)));
    if (!stream_enter(stream))
        return give(result, value_bool(false));
    tls_stop(vm, socket);
    stream_leave(stream);
    return give(result, value_bool(true));
}
