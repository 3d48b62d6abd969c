#include "request/uploads.h"
#include "request/errors.h"
#include "request/fi_page.h"
#include "site/site.h"
#include "site/trusted_paths.h"
#include "value/cleanups.h"
#include <apr_escape.h>
#include <apr_hash.h>
#include <apr_strings.h>
#include <sys/random.h>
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

/* Only the operator can name the folder, so it need not lie within open_basedir. Nobody can guess the file's name, so
 * it leads to no neighbour's file even if the folder is swapped for a link later. */
static int create_in(Vm *vm, const char *folder, String **path)
{
    Uploads *uploads = uploads_of(vm);
    uint8_t random[10];
    Path real;

    if (!folder || !trusted_path_resolve(vm, folder, 0, &real) || getrandom(random, sizeof random, 0) < 0)
        return -1;
    char *name = apr_pstrcat(vm->pool, real.text, vm->dialect == DIALECT_FI ? "/" FI_UPLOAD_PREFIX : "/php",
                             apr_pescape_hex(vm->pool, random, sizeof random, false), NULL);
    int file = trusted_path_open(vm, name, O_RDWR | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (file < 0)
        return -1;
    if (!uploads->paths) {
        uploads->paths = apr_hash_make(vm->pool);
        cleanup_add(vm, uploads->paths, remove_all);
    }
    apr_hash_set(uploads->paths, name, APR_HASH_KEY_STRING, name);
    *path = string_from_text(vm, name);
    return file;
}

int upload_create(Vm *vm, String **path)
{
    const String *folder = setting_string(vm, &setting_upload_tmp_dir);
    int file =
        folder->length ? create_in(vm, site_temporary_folder(vm, &setting_upload_tmp_dir, folder->bytes), path) : -1;

    if (file >= 0)
        return file;
    file = create_in(vm, site_temporary_folder(vm, &setting_upload_tmp_dir, site_common_temporary_folder(vm)), path);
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
