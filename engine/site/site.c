/* site.c: sessions are stored under the names that are made here, so those can never change. */

/* The EVP interface looks its algorithm up under a lock, on each call. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "site/site.h"
#include "site/configuration.h"
#include "site/paths.h"
#include "site/trusted_paths.h"
#include <apr_escape.h>
#include <apr_strings.h>
#include <errno.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <unistd.h>

#define PRIVATE_PREFIX "/phtml-private-"
#define TEMPORARY_PURPOSE "tmp"
#define NAME_BYTES 16

SETTING(sys_temp_dir, "sys_temp_dir", NULL, SETTING_SYSTEM, NULL);

typedef struct PrivateFolder {
    struct PrivateFolder *next;
    const char *shared, *purpose, *real;
} PrivateFolder;

typedef struct Site {
    bool has_digest;
    uint8_t digest[SITE_IDENTITY_SIZE];
    const char *private_name;
    PrivateFolder *folders; /* those that this request has made sure of */
} Site;

REQUEST_STATE(Site, site_of)

bool site_is_tenant(Vm *vm)
{
    return confinement_by_operator(vm) && vm->engine->options.interface != PHTML_COMMAND;
}

static const uint8_t *name_digest(Vm *vm)
{
    Site *site = site_of(vm);

    if (!site->has_digest) {
        const String *list = confinement_by_operator(vm);
        const char *name = request_site_name(vm) ?: list ? list->bytes : "";
        SHA256_CTX state;
        SHA256_Init(&state);
        SHA256_Update(&state, name, strlen(name));
        SHA256_Final(site->digest, &state);
        site->has_digest = true;
    }
    return site->digest;
}

const uint8_t *site_identity(Vm *vm)
{
    _Static_assert(SITE_IDENTITY_SIZE == GATEWAY_IDENTITY_SIZE, "either can be returned");

    return site_is_tenant(vm) ? name_digest(vm) : gateway_identity(vm);
}

/* Shared folders */

const char *site_folder_in(const char *value)
{
    for (int part = 0; part < 2 && strchr(value, ';'); part++)
        value = strchr(value, ';') + 1;
    return value;
}

static size_t length_without_slashes(const char *folder)
{
    size_t length = strlen(folder);

    while (length > 1 && folder[length - 1] == '/')
        length--;
    return length;
}

static bool names_folder(const char *value, const char *folder)
{
    size_t length = length_without_slashes(folder);

    value = site_folder_in(value);
    return length_without_slashes(value) == length && memcmp(value, folder, length) == 0;
}

static const char *system_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");

    return folder && *folder ? folder : "/tmp";
}

void phtml_engine_assign_folder(PhtmlEngine *engine, const char *value, const char *owner)
{
    apr_hash_t *owners = engine->configuration->folder_owners;
    const char *folder = apr_pstrdup(engine->pool, site_folder_in(value));
    apr_ssize_t length = (apr_ssize_t)length_without_slashes(folder);
    const char *earlier = apr_hash_get(owners, folder, length);

    bool is_sole = owner && (!earlier || strcmp(earlier, owner) == 0);
    apr_hash_set(owners, folder, length, is_sole ? apr_pstrdup(engine->pool, owner) : "");
}

bool site_shares_folder(Vm *vm, const Setting *setting, const char *folder)
{
    const Configuration *configuration = vm->engine->configuration;
    const String *usual[] = {configuration->values[setting->index].text,
                             configuration->values[setting_sys_temp_dir.index].text};

    for (size_t index = 0; index < COUNT_OF(usual); index++)
        if (usual[index] && names_folder(usual[index]->bytes, folder))
            return true;
    const char *owner = apr_hash_get(configuration->folder_owners, folder, (apr_ssize_t)length_without_slashes(folder));
    return names_folder(system_temporary_folder(), folder) ||
           (owner && (!request_site_name(vm) || strcmp(owner, request_site_name(vm)) != 0));
}

const char *site_common_temporary_folder(Vm *vm)
{
    const char *folder = setting_string(vm, &setting_sys_temp_dir)->bytes;

    folder = *folder ? folder : system_temporary_folder();
    size_t length = length_without_slashes(folder);
    return folder[length] ? vm_format(vm, "%.*s", (int)length, folder) : folder;
}

/* Private folders */

/* Anybody may have made something of that name first. */
static bool make_own_folder(const char *path)
{
    struct stat status;

    if (lstat(path, &status) != 0 && ((mkdir(path, S_IRWXU) != 0 && errno != EEXIST) || lstat(path, &status) != 0))
        return false;
    errno = EACCES;
    return S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

/* With a slash ahead of it. */
static const char *private_name(Vm *vm)
{
    Site *site = site_of(vm);

    if (!site->private_name)
        site->private_name = apr_psprintf(vm->pool, PRIVATE_PREFIX "%u-%s", geteuid(),
                                          apr_pescape_hex(vm->pool, name_digest(vm), NAME_BYTES, false));
    return site->private_name;
}

const char *site_private_folder(Vm *vm, const char *shared, const char *purpose)
{
    Site *site = site_of(vm);
    Path parent;

    for (const PrivateFolder *known = site->folders; known; known = known->next)
        if (strcmp(known->shared, shared) == 0 && strcmp(known->purpose, purpose) == 0)
            return known->real;
    if (!trusted_path_resolve(vm, shared, 0, &parent))
        return NULL;
    const char *home = vm_format(vm, "%s%s", parent.text, private_name(vm));
    PrivateFolder *folder = vm_allocate(vm, sizeof *folder);
    *folder =
        (PrivateFolder){site->folders, vm_format(vm, "%s", shared), purpose, vm_format(vm, "%s/%s", home, purpose)};
    site->folders = folder;
    if (!make_own_folder(home) || !make_own_folder(folder->real))
        folder->real = NULL;
    return folder->real;
}

const char *site_temporary_folder(Vm *vm, const Setting *setting, const char *folder)
{
    return site_is_tenant(vm) && site_shares_folder(vm, setting, folder)
               ? site_private_folder(vm, folder, TEMPORARY_PURPOSE)
               : folder;
}

const char *gateway_temporary_directory(Vm *vm)
{
    const char *common = site_common_temporary_folder(vm);

    return site_temporary_folder(vm, &setting_sys_temp_dir, common) ?: common;
}

bool site_path_is_private(const char *real)
{
    return strstr(real, PRIVATE_PREFIX);
}

bool site_owns_private_path(Vm *vm, const char *real)
{
    const char *name = strstr(real, PRIVATE_PREFIX);

    return path_lies_beneath(name, private_name(vm)) && !site_path_is_private(name + 1);
}

bool site_has_temporary_path(Vm *vm, const char *real)
{
    /* The script may have the path from an earlier request. */
    gateway_temporary_directory(vm);
    for (const PrivateFolder *known = site_of(vm)->folders; known; known = known->next)
        if (known->real && strcmp(known->purpose, TEMPORARY_PURPOSE) == 0 && path_lies_beneath(real, known->real))
            return true;
    return false;
}
