/* site.h: whose request this is, and what a site keeps to itself.
 *
 * A TENANT is a site that the operator has confined with open_basedir. One that confines only itself is none. */
#pragma once
#include "site/settings.h"

bool site_is_tenant(Vm *vm);

/* The key under which a site keeps whatever outlasts a request. Nothing that a tenant does changes it, nor does a
 * restart or an edit of its open_basedir. For any other site it is gateway_identity(), and so all zero without
 * open_basedir. */
#define SITE_IDENTITY_SIZE 32
const uint8_t *site_identity(Vm *vm);

/* Whether other sites use `folder` too, because it is the whole server's or the operator gave it to another site.
 * `setting` is the one that named it. */
bool site_shares_folder(Vm *vm, const Setting *setting, const char *folder);

/* Returns the real path of the site's folder for `purpose` within a shared one, and makes it if need be. Failure is
 * NULL with `errno` set. Scripts reach their own site's "tmp" whatever open_basedir says, and never a neighbour's
 * folder.
 */
const char *site_private_folder(Vm *vm, const char *shared, const char *purpose);

/* Returns a tenant's private "tmp" in place of a shared `folder`, or NULL as above. Any other is returned as it is. */
const char *site_temporary_folder(Vm *vm, const Setting *setting, const char *folder);

/* The folder of a setting that may be written "depth;mode;folder". */
const char *site_folder_in(const char *value);

/* The server's own: sys_temp_dir, or TMPDIR, or /tmp. */
const char *site_common_temporary_folder(Vm *vm);

/* For the gateway: whether a real path lies in any site's private folder; and of such a one, whether that is this
 * site's, and whether it lies in its "tmp". */
bool site_path_is_private(const char *real);
bool site_owns_private_path(Vm *vm, const char *real);
bool site_has_temporary_path(Vm *vm, const char *real);

/* Upcall (request/request.c): the host's name for the site, or NULL. */
const char *request_site_name(Vm *vm);
