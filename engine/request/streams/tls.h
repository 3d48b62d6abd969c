/* tls.h: TLS over a socket stream, set up by the context's "ssl" options. A client verifies its peer by default. */
#pragma once
#include "request/streams/socket.h"

/* PHP's STREAM_CRYPTO_METHOD_ values are made of these. */
typedef enum TlsMethod {
    TLS_CLIENT = 1,
    SSL_VERSION_2 = 1 << 1, /* programs name these two, but neither is ever spoken */
    SSL_VERSION_3 = 1 << 2,
    TLS_VERSION_1_0 = 1 << 3,
    TLS_VERSION_1_1 = 1 << 4,
    TLS_VERSION_1_2 = 1 << 5,
    TLS_VERSION_1_3 = 1 << 6,
    TLS_EVERY_VERSION = TLS_VERSION_1_0 | TLS_VERSION_1_1 | TLS_VERSION_1_2 | TLS_VERSION_1_3,
} TlsMethod;

/* Shakes hands within the stream's timeout. `target` is the "scheme://host:port" that the peer must have a certificate
 * for, or NULL to take it from the stream. Returns false after a warning. */
bool tls_start(Vm *vm, SocketStream *socket, uint32_t method, const char *target);
void tls_stop(Vm *vm, SocketStream *socket);

/* tls_start() for a client's socket that is no resource, and has only a context. */
bool tls_start_client(Vm *vm, SocketStream *socket, const char *target);

/* As recv() and send() without waiting. After EAGAIN, `events` is what to wait for. */
ssize_t tls_receive(SocketStream *socket, char *bytes, size_t size, bool peeks, short *events);
ssize_t tls_send(SocketStream *socket, const char *bytes, size_t length, short *events);

/* Whether decrypted bytes are waiting, which poll() cannot know. */
bool tls_has_pending(const SocketStream *socket);
