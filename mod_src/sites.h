/* sites.h: which site a request belongs to. A site has its own sessions, caches, cap and figures.
 *
 * Each virtual host is one. So is a section, such as <Directory>, in which the operator sets open_basedir, unless it
 * takes in the host's whole DocumentRoot. Those that have the same name are the same site. */
#pragma once
#include "module.h"

typedef struct Site {
    const char *name;
    uint32_t number; /* from 0, without gaps */
} Site;

/* PhtmlSite */
const char *sites_set_name(cmd_parms *cmd, void *directory, const char *name);

/* Hears each setting that is made in the server's configuration. */
void sites_note_setting(cmd_parms *cmd, DirectoryConfig *config, const char *name, const char *value);

/* In post_config: names the sites, tells the engine whose folders are whose, and returns the Site pointers by number.
 */
apr_array_header_t *sites_settle(apr_pool_t *pool, server_rec *main_server, PhtmlEngine *engine);

const Site *site_of_request(const request_rec *request);
