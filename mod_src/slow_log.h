/* slow_log.h: backtraces of requests that take too long. */
#pragma once
#include "module.h"

/* PhtmlSlowLog and PhtmlSlowAfter */
const char *slow_log_set_file(cmd_parms *cmd, void *directory, const char *path);
const char *slow_log_set_time(cmd_parms *cmd, void *directory, const char *text);

/* Opens the files while Apache is still root. Returns false after logging why it could not. */
bool slow_logs_open(apr_pool_t *pool, server_rec *main_server);

/* When a request with this configuration is slow, or 0 for never. */
apr_interval_time_t slow_log_threshold(const HostingConfig *config);

/* The host's `note_slowness`. */
void slow_log_write(void *context, const PhtmlCall *calls, size_t count);
