/* confinement.c: open_basedir, which says beneath which directories a request's paths must lie. */

/* The EVP interface looks its algorithm up under a lock, on each call. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "site/paths.h"
#include "site/site.h"
#include "site/trusted_paths.h"
#include "value/upcalls.h"
#include <errno.h>
#include <openssl/sha.h>
#include <unistd.h>

typedef struct Confinement {
    /* Real paths, each with a NUL after it, or NULL until they are needed. They are resolved only once, so that neither
     * chdir() nor a new link can move them. */
    String *roots;
    const String *operators_list; /* immutable, or NULL */
    String *operators_roots;      /* once the site has tightened them */
    bool has_identity, has_refused;
    uint8_t identity[GATEWAY_IDENTITY_SIZE];
} Confinement;

REQUEST_STATE(Confinement, confinement)

static SettingChange change_open_basedir;
SETTING(open_basedir, "open_basedir", NULL, SETTING_ALL, change_open_basedir);

bool gateway_is_confined(Vm *vm)
{
    return setting_string(vm, &setting_open_basedir)->length != 0;
}

static String *resolve_roots(Vm *vm, const String *list)
{
    Buffer roots = buffer_new(vm);
    for (const char *entry = list->bytes; *(entry += strspn(entry, ":"));) {
        size_t length = strcspn(entry, ":");
        Path written, real;
        written.length = 0;
        if (path_append(&written, entry, length) && path_append(&written, "/", 1) &&
            path_resolve(vm, written.text, RESOLVE_ALLOW_MISSING, &real, NULL))
            buffer_append(&roots, real.text, real.length + 1);
        entry += length;
    }
    return buffer_finish(&roots);
}

const String *gateway_roots(Vm *vm)
{
    Confinement *state = confinement(vm);
    if (!state->roots)
        state->roots = resolve_roots(vm, setting_string(vm, &setting_open_basedir));
    return state->roots;
}

bool path_lies_beneath(const char *real, const char *root)
{
    size_t length = strlen(root);
    return length == 1 || (strncmp(real, root, length) == 0 && (real[length] == '/' || !real[length]));
}

static bool lies_in_any(const char *real, const String *roots)
{
    for (const char *root = roots->bytes; root < roots->bytes + roots->length; root += strlen(root) + 1)
        if (path_lies_beneath(real, root))
            return true;
    return false;
}

bool confinement_admits(Vm *vm, const char *real)
{
    if (UNLIKELY(site_path_is_private(real)))
        return site_owns_private_path(vm, real) &&
               (lies_in_any(real, gateway_roots(vm)) || site_has_temporary_path(vm, real));
    return !path_lies_beneath(real, "/proc") && lies_in_any(real, gateway_roots(vm));
}

const String *confinement_by_operator(Vm *vm)
{
    return gateway_is_confined(vm) ? confinement(vm)->operators_list : NULL;
}

bool confinement_by_operator_admits(Vm *vm, const char *real)
{
    return lies_in_any(real, confinement(vm)->operators_roots ?: gateway_roots(vm));
}

static bool tightens(Vm *vm, const String *value, const String *roots)
{
    if (!value->length || string_has_nul(value))
        return false;
    for (const char *dots = value->bytes; (dots = strstr(dots, "..")); dots += 2)
        if ((dots == value->bytes || strchr(":/", dots[-1])) && strchr(":/", dots[2]))
            return false;
    for (const char *root = roots->bytes; root < roots->bytes + roots->length; root += strlen(root) + 1)
        if (!confinement_admits(vm, root))
            return false;
    return true;
}

static void require_kernel_support(Vm *vm)
{
    static _Atomic bool is_proven;

    if (LIKELY(is_proven))
        return;
    int root = open_without_links("/", O_PATH, 0);
    if (root < 0)
        fatal_error(vm, "Cannot enforce open_basedir without openat2(), which Linux has since 5.6: %s",
                    strerror(errno));
    close(root);
    is_proven = true;
}

static bool change_open_basedir(Vm *vm, const String *value, bool at_run_time)
{
    Confinement *state = confinement(vm);

    if (value->length)
        require_kernel_support(vm);
    if (!at_run_time) {
        *state = (Confinement){.operators_list = value->length ? value : NULL};
        return true;
    }
    String *roots = resolve_roots(vm, value);
    if (gateway_is_confined(vm) && !tightens(vm, value, roots)) {
        string_release(vm, roots);
        return false;
    }
    if (state->operators_list && !state->operators_roots)
        state->operators_roots = string_retain(gateway_roots(vm));
    if (state->roots)
        string_release(vm, state->roots);
    state->roots = roots;
    state->has_identity = false;
    return true;
}

const uint8_t *gateway_identity(Vm *vm)
{
    Confinement *state = confinement(vm);
    if (!state->has_identity && gateway_is_confined(vm)) {
        const String *roots = gateway_roots(vm);
        SHA256_CTX digest;
        SHA256_Init(&digest);
        SHA256_Update(&digest, roots->bytes, roots->length);
        SHA256_Final(state->identity, &digest);
        state->has_identity = true;
    }
    return state->identity;
}

bool confinement_resolve(Vm *vm, const char *path, uint32_t how, Path *real)
{
    confinement(vm)->has_refused = false;
    return path_resolve(vm, path, how | RESOLVE_ALLOW_MISSING, real, NULL) && confinement_admits(vm, real->text);
}

bool confinement_admits_as_written(Vm *vm, const char *path, Path *anchored)
{
    confinement(vm)->has_refused = false;
    return path_anchor(vm, path, anchored) && !strstr(anchored->text, "/.") && !strstr(anchored->text, "//") &&
           confinement_admits(vm, anchored->text);
}

bool confinement_refuse(Vm *vm, const char *path)
{
    if (*path)
        builtin_warning(vm, "open_basedir restriction in effect. File(%s) is not within the allowed path(s): (%s)",
                        path, setting_string(vm, &setting_open_basedir)->bytes);
    confinement(vm)->has_refused = *path;
    errno = *path ? EPERM : ENOENT;
    return false;
}

bool gateway_was_refused(Vm *vm)
{
    return confinement(vm)->has_refused;
}

bool gateway_allows_quietly(Vm *vm, const char *path)
{
    Path real;
    if (!gateway_is_confined(vm) || confinement_resolve(vm, path, RESOLVE_ALLOW_MISSING, &real))
        return true;
    errno = EPERM;
    return false;
}

bool gateway_allows(Vm *vm, const char *path)
{
    return gateway_allows_quietly(vm, path) || confinement_refuse(vm, path);
}
