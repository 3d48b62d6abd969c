#include "request/uploads.h"
#include "request/errors.h"
#include "site/gateway.h"
#include <apr_hash.h>
#include <apr_strings.h>
#include <stdlib.h>
#include <unistd.h>

SETTING(upload_tmp_dir, "upload_tmp_dir", NULL, SETTING_SYSTEM, NULL);

typedef struct Uploads {
    apr_hash_t *paths; /* in the pool, for its cleanup; NULL at first */
} Uploads;

REQUEST_STATE(Uploads, uploads_of)

static apr_status_t remove_all(void *paths)
{
    for (apr_hash_index_t *entry = apr_hash_first(NULL, paths); entry; entry = apr_hash_next(entry))
        unlink(apr_hash_this_val(entry));
    return APR_SUCCESS;
}

/* Only the operator can name the folder, so it need not lie within open_basedir. */
static int create_in(Vm *vm, const char *folder, String **path)
{
    Uploads *uploads = uploads_of(vm);
    char real[PATH_MAX];

    if (!realpath(folder, real))
        return -1;
    char *name = apr_pstrcat(vm->pool, real, "/phpXXXXXX", NULL);
    int file = mkostemp(name, O_CLOEXEC);
    if (file < 0)
        return -1;
    if (!uploads->paths) {
        uploads->paths = apr_hash_make(vm->pool);
        apr_pool_cleanup_register(vm->pool, uploads->paths, remove_all, apr_pool_cleanup_null);
    }
    apr_hash_set(uploads->paths, name, APR_HASH_KEY_STRING, name);
    file = descriptor_adopt(vm, file);
    if (file >= 0)
        *path = string_from_text(vm, name);
    return file;
}

int upload_create(Vm *vm, String **path)
{
    const String *folder = setting_string(vm, &setting_upload_tmp_dir);
    int file = folder->length ? create_in(vm, folder->bytes, path) : -1;

    if (file >= 0)
        return file;
    file = create_in(vm, gateway_temporary_directory(vm), path);
    if (file >= 0 && folder->length)
        errors_report_at_start(vm, E_NOTICE, "PHP Request Startup: file created in the system's temporary directory");
    return file;
}

bool upload_exists(Vm *vm, const String *path)
{
    apr_hash_t *paths = uploads_of(vm)->paths;
    return paths && apr_hash_get(paths, path->bytes, (apr_ssize_t)path->length);
}

void upload_remove(Vm *vm, const String *path)
{
    unlink(path->bytes);
    apr_hash_set(uploads_of(vm)->paths, path->bytes, (apr_ssize_t)path->length, NULL);
}
