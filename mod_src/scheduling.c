#include "scheduling.h"
#include <ap_mpm.h>
#include <http_log.h>
#include <http_main.h>
#include <sched.h>

const char *scheduling_set(cmd_parms *cmd, void *directory, int is_on)
{
    (void)directory;
    config_of_server(cmd->server)->keeps_scheduling = !is_on;
    return ap_check_cmd_context(cmd, GLOBAL_ONLY);
}

static bool mpm_is_threaded(void)
{
    int kind = AP_MPMQ_NOT_SUPPORTED;

    ap_mpm_query(AP_MPMQ_IS_THREADED, &kind);
    return kind != AP_MPMQ_NOT_SUPPORTED;
}

void scheduling_enter_worker(void)
{
    static _Thread_local bool has_entered;

    if (has_entered)
        return;
    has_entered = true;
    /* On Linux both calls concern one thread. Any other policy than the default is the operator's choice. */
    if (config_of_server(ap_server_conf)->keeps_scheduling || !mpm_is_threaded() ||
        sched_getscheduler(0) != SCHED_OTHER)
        return;
    if (sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0}) != 0)
        ap_log_error(APLOG_MARK, APLOG_INFO, errno, ap_server_conf, "PhtmlBatchThreads: the system refuses it");
}
