/* tls.c: TLS streams, on OpenSSL. Certificates and keys are read through the gateway, not by the library. */
#include "request/streams/tls.h"
#include "site/configuration.h"
#include "site/trusted_paths.h"
#include "value/cleanups.h"
#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>

SETTING(openssl_cafile, "openssl.cafile", NULL, SETTING_PER_DIRECTORY, NULL);
SETTING(openssl_capath, "openssl.capath", NULL, SETTING_PER_DIRECTORY, NULL);

static apr_status_t free_session(void *session)
{
    SSL_free(session);
    return APR_SUCCESS;
}

static apr_status_t free_settings(void *settings)
{
    SSL_CTX_free(settings);
    return APR_SUCCESS;
}

static const char *path_option(Vm *vm, const SocketStream *socket, const char *name, const Setting *fallback)
{
    const String *path = context_string(socket->stream.context, "ssl", name);

    if (!path && fallback)
        path = setting_string(vm, fallback);
    return path && path->length > 0 ? vm_format(vm, "%s", path->bytes) : NULL;
}

/* Gives `use` the file's contents, and returns whether it could use them. */
static bool with_file(Vm *vm, const char *path, SSL_CTX *settings, bool (*use)(SSL_CTX *, BIO *))
{
    String *text = stream_plain_path(vm, path) ? stream_read_path(vm, path, 0, NULL) : NULL;
    BIO *source = text && text->length <= INT32_MAX ? BIO_new_mem_buf(text->bytes, (int)text->length) : NULL;
    bool is_used = source && use(settings, source);

    BIO_free(source);
    if (text)
        string_release(vm, text);
    if (!is_used)
        builtin_warning(vm, "Unable to use the certificate or key file `%s'", path);
    return is_used;
}

static bool trust_certificates(SSL_CTX *settings, BIO *source)
{
    size_t count = 0;

    for (X509 *certificate; (certificate = PEM_read_bio_X509(source, NULL, NULL, "")); X509_free(certificate))
        count += X509_STORE_add_cert(SSL_CTX_get_cert_store(settings), certificate) > 0;
    return count > 0;
}

static bool use_chain(SSL_CTX *settings, BIO *source)
{
    size_t count = 0;

    for (X509 *certificate; (certificate = PEM_read_bio_X509(source, NULL, NULL, "")); X509_free(certificate))
        count += (count == 0 ? SSL_CTX_use_certificate(settings, certificate)
                             : SSL_CTX_add1_chain_cert(settings, certificate)) > 0;
    return count > 0;
}

static bool use_key(SSL_CTX *settings, BIO *source)
{
    EVP_PKEY *key = PEM_read_bio_PrivateKey(source, NULL, NULL, SSL_CTX_get_default_passwd_cb_userdata(settings));
    bool is_used = key && SSL_CTX_use_PrivateKey(settings, key);

    EVP_PKEY_free(key);
    return is_used;
}

/* The system's authorities, and those that the operator names, need not lie within open_basedir. */
static bool is_operators(Vm *vm, const Setting *setting, const char *path)
{
    const SettingValue *value = setting_value(vm, setting);

    return path_is_system_authorities(path) ||
           (value->is_trusted && value->text && *path == '/' && string_is(value->text, path));
}

static bool load_authorities(Vm *vm, const SocketStream *socket, SSL_CTX *settings)
{
    const char *file = path_option(vm, socket, "cafile", &setting_openssl_cafile);
    const char *directory = path_option(vm, socket, "capath", &setting_openssl_capath);
    Path absolute;

    if (!file && !directory)
        return SSL_CTX_set_default_verify_paths(settings);
    if (file && !(is_operators(vm, &setting_openssl_cafile, file) ? SSL_CTX_load_verify_file(settings, file)
                                                                  : with_file(vm, file, settings, trust_certificates)))
        return false;
    if (!directory || is_operators(vm, &setting_openssl_capath, directory))
        return !directory || SSL_CTX_load_verify_dir(settings, directory);
    return gateway_allows(vm, directory) && path_for_library(vm, directory, &absolute) &&
           SSL_CTX_load_verify_dir(settings, absolute.text);
}

static bool load_identity(Vm *vm, const SocketStream *socket, SSL_CTX *settings)
{
    const char *chain = path_option(vm, socket, "local_cert", NULL), *key = path_option(vm, socket, "local_pk", NULL);
    const char *passphrase = path_option(vm, socket, "passphrase", NULL);

    /* Without a passphrase of its own, OpenSSL would ask the terminal for one. */
    SSL_CTX_set_default_passwd_cb_userdata(settings, (void *)(passphrase ? passphrase : ""));
    return !chain || (with_file(vm, chain, settings, use_chain) && with_file(vm, key ? key : chain, settings, use_key));
}

static int accept_self_signed(int is_valid, X509_STORE_CTX *store)
{
    return is_valid || X509_STORE_CTX_get_error(store) == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT;
}

static bool configure(Vm *vm, const SocketStream *socket, SSL_CTX *settings, uint32_t method)
{
    const StreamContext *context = socket->stream.context;
    uint32_t versions = method & TLS_EVERY_VERSION ? (method & TLS_EVERY_VERSION) / TLS_VERSION_1_0 : 1;
    const String *ciphers = context_string(context, "ssl", "ciphers");

    SSL_CTX_set_min_proto_version(settings, TLS1_VERSION + __builtin_ctz(versions));
    SSL_CTX_set_max_proto_version(settings, TLS1_VERSION + 31 - __builtin_clz(versions));
    SSL_CTX_set_options(settings, SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(settings, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    if ((ciphers && !SSL_CTX_set_cipher_list(settings, ciphers->bytes)) || !load_identity(vm, socket, settings))
        return false;
    if (!context_flag(vm, socket->stream.context, "ssl", "verify_peer", method & TLS_CLIENT))
        return true;
    bool allows_self_signed = context_flag(vm, socket->stream.context, "ssl", "allow_self_signed", false);
    SSL_CTX_set_verify(settings, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT,
                       allows_self_signed ? accept_self_signed : NULL);
    return load_authorities(vm, socket, settings);
}

static const char *expected_name(Vm *vm, const SocketStream *socket, const char *target)
{
    const char *name = path_option(vm, socket, "peer_name", NULL);

    if (name || !target)
        return name ? name : "";
    target += stream_scheme_length(target) ? stream_scheme_length(target) + strlen("://") : 0;
    if (target[0] == '[')
        return vm_format(vm, "%.*s", (int)strcspn(target + 1, "]"), target + 1);
    return vm_format(vm, "%.*s", (int)strcspn(target, ":/"), target);
}

/* Turns the failure of a call into `errno`, as for a plain socket. Returns 0 at the end of the stream, else -1. */
static ssize_t translate_failure(const SSL *session, int outcome, short *events)
{
    int error = SSL_get_error(session, outcome);

    *events = error == SSL_ERROR_WANT_WRITE ? POLLOUT : POLLIN;
    errno = error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE ? EAGAIN : EPROTO;
    return error == SSL_ERROR_ZERO_RETURN ? 0 : -1;
}

static bool shake_hands(Vm *vm, const SocketStream *socket, SSL *session)
{
    char reason[256];
    short events;
    int outcome;

    while (ERR_clear_error(), (outcome = SSL_do_handshake(session)) != 1) {
        if (translate_failure(session, outcome, &events) == 0 || errno != EAGAIN) {
            ERR_error_string_n(ERR_get_error(), reason, sizeof reason);
            builtin_warning(vm, "SSL operation failed with code 1. OpenSSL Error messages:\n%s", reason);
            return false;
        }
        if (!descriptor_wait(vm, socket->descriptor, events, socket->timeout)) {
            builtin_warning(vm, "SSL: Handshake timed out");
            return false;
        }
    }
    return true;
}

static bool check_name(Vm *vm, const SSL *session, const char *name)
{
    X509 *certificate = SSL_get0_peer_certificate(session);

    if (certificate && *name &&
        (X509_check_ip_asc(certificate, name, 0) == 1 || X509_check_host(certificate, name, 0, 0, NULL) == 1))
        return true;
    builtin_warning(vm, "Peer certificate did not match expected name `%s'", name);
    return false;
}

static bool establish(Vm *vm, SocketStream *socket, SSL *session, bool is_client, const char *name)
{
    bool checks_name = context_flag(vm, socket->stream.context, "ssl", "verify_peer_name", is_client);
    bool is_address = strchr(name, ':') || name[strspn(name, "0123456789.")] == '\0';

    if (is_client && !is_address && context_flag(vm, socket->stream.context, "ssl", "SNI_enabled", true))
        SSL_set_tlsext_host_name(session, name);
    (is_client ? SSL_set_connect_state : SSL_set_accept_state)(session);
    fcntl(socket->descriptor, F_SETFL, fcntl(socket->descriptor, F_GETFL) | O_NONBLOCK);
    return SSL_set_fd(session, socket->descriptor) && shake_hands(vm, socket, session) &&
           (!checks_name || check_name(vm, session, name));
}

static bool start(Vm *vm, SocketStream *socket, uint32_t method, const char *name)
{
    SSL_CTX *settings = SSL_CTX_new(TLS_method());

    cleanup_add(vm, settings, free_settings);
    SSL *session = settings && configure(vm, socket, settings, method) ? SSL_new(settings) : NULL;
    cleanup_run(vm, settings, free_settings);
    if (!session)
        return false;
    cleanup_add(vm, session, free_session);
    if (establish(vm, socket, session, method & TLS_CLIENT, name))
        socket->tls = session;
    else
        cleanup_run(vm, session, free_session);
    return socket->tls != NULL;
}

/* A check that is asked for must not be skipped in silence. */
static bool has_known_options(Vm *vm, const SocketStream *socket)
{
    if (!context_option(socket->stream.context, "ssl", "peer_fingerprint"))
        return true;
    builtin_warning(vm, "The peer_fingerprint option is not supported");
    return false;
}

bool tls_start_client(Vm *vm, SocketStream *socket, const char *target)
{
    bool has_started = has_known_options(vm, socket) &&
                       start(vm, socket, TLS_EVERY_VERSION | TLS_CLIENT, expected_name(vm, socket, target));
    ERR_clear_error();
    return has_started;
}

bool tls_start(Vm *vm, SocketStream *socket, uint32_t method, const char *target)
{
    if (!has_known_options(vm, socket))
        return false;
    /* An error handler cannot close the stream while it is entered. */
    if (socket->tls || !stream_enter(&socket->stream))
        return socket->tls != NULL;
    /* What was read ahead came in the clear, and must not pass for the peer's protected bytes. */
    stream_drop_input(&socket->stream);
    bool has_started = start(vm, socket, method,
                             expected_name(vm, socket,
                                           target               ? target
                                           : socket->stream.uri ? socket->stream.uri->bytes
                                                                : NULL));
    stream_leave(&socket->stream);
    ERR_clear_error();
    return has_started;
}

void tls_stop(Vm *vm, SocketStream *socket)
{
    if (!socket->tls)
        return;
    SSL_shutdown(socket->tls);
    ERR_clear_error();
    cleanup_run(vm, socket->tls, free_session);
    socket->tls = NULL;
}

ssize_t tls_receive(SocketStream *socket, char *bytes, size_t size, bool peeks, short *events)
{
    size_t count;

    ERR_clear_error();
    return (peeks ? SSL_peek_ex : SSL_read_ex)(socket->tls, bytes, size, &count)
               ? (ssize_t)count
               : translate_failure(socket->tls, 0, events);
}

ssize_t tls_send(SocketStream *socket, const char *bytes, size_t length, short *events)
{
    size_t count;

    ERR_clear_error();
    if (SSL_write_ex(socket->tls, bytes, length, &count))
        return (ssize_t)count;
    translate_failure(socket->tls, 0, events);
    return -1;
}

bool tls_has_pending(const SocketStream *socket)
{
    return socket->tls && SSL_pending(socket->tls) > 0;
}
