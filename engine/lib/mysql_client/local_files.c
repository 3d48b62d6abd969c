/* local_files.c: LOAD DATA LOCAL. It is the server that names the file, so the gateway opens it, not the library.
 * The callbacks run inside the library, where nothing may warn or fail fatally. */
#include "lib/mysql_client/connection.h"
#include "site/gateway.h"
#include <errmsg.h>
#include <stdio.h>
#include <unistd.h>

typedef struct LocalFiles {
    Vm *vm;
    const char *directory; /* a real path, or NULL for anywhere */
    int descriptor;
} LocalFiles;

static bool is_below(const char *path, const char *directory)
{
    size_t length = strlen(directory);

    return strncmp(path, directory, length) == 0 && (path[length] == '/' || directory[length - 1] == '/');
}

static int open_file(void **state, const char *name, void *context)
{
    LocalFiles *files = *state = context;
    Path real;

    if (!files || !gateway_real_path(files->vm, name, &real, NULL) || !gateway_allows_quietly(files->vm, real.text) ||
        (files->directory && !is_below(real.text, files->directory)))
        return 1;
    files->descriptor = gateway_open(files->vm, real.text, O_RDONLY | O_NONBLOCK, 0);
    return files->descriptor < 0;
}

static int read_file(void *state, char *bytes, unsigned size)
{
    return (int)read(((LocalFiles *)state)->descriptor, bytes, size);
}

static void close_file(void *state)
{
    LocalFiles *files = state;

    if (files && files->descriptor >= 0) {
        descriptor_close(files->vm, files->descriptor);
        files->descriptor = -1;
    }
}

static int describe_error(void *state, char *message, unsigned size)
{
    snprintf(message, size, "%s",
             state ? "LOAD DATA LOCAL INFILE cannot read the file, or may not" : "LOAD DATA LOCAL INFILE is forbidden");
    return CR_UNKNOWN_ERROR;
}

void db_refuse_local_files(MYSQL *handle)
{
    mysql_set_local_infile_handler(handle, open_file, read_file, close_file, describe_error, NULL);
}

void db_allow_local_files(DbConnection *connection, const char *directory)
{
    Vm *vm = connection->vm;
    LocalFiles *files = vm_allocate(vm, sizeof *files);
    Path real;

    if (directory && !gateway_real_path(vm, directory, &real, NULL))
        return;
    *files = (LocalFiles){vm, directory ? vm_format(vm, "%s", real.text) : NULL, -1};
    mysql_options(connection->handle, MYSQL_OPT_LOCAL_INFILE, &(unsigned){1});
    mysql_set_local_infile_handler(connection->handle, open_file, read_file, close_file, describe_error, files);
}
