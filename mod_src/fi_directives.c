#include "fi_directives.h"
#include <apr_strings.h>
#include <http_core.h>
#include <http_log.h>

/* The original did not merge sections: one that uses any of its directives has the defaults for all the others. */
static void reset_to_defaults(PhtmlSettings *settings)
{
    static const char *const defaults[][2] = {
        {"phtml.fi.show_info", "1"},        {"phtml.fi.logging", "1"},         {"phtml.fi.debug", "0"},
        {"phtml.fi.xbithack", "0"},         {"phtml.fi.last_modified", "0"},   {"phtml.fi.include_path", "."},
        {"phtml.fi.auto_prepend_file", ""}, {"phtml.fi.auto_append_file", ""}, {"phtml.fi.upload_tmp_dir", ""},
        {"phtml.fi.max_data_space", ""},
    };

    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        phtml_settings_put(settings, defaults[i][0], defaults[i][1], PHTML_BY_SITE);
}

static PhtmlSettings *own_settings(const cmd_parms *cmd, DirectoryConfig *config)
{
    if (!config->own_settings)
        config->settings = config->own_settings = phtml_settings_new(cmd->pool);
    return config->own_settings;
}

const char *fi_set_text(cmd_parms *cmd, void *directory, const char *text)
{
    DirectoryConfig *config = directory;

    if (!config->has_fi_directives)
        reset_to_defaults(own_settings(cmd, config));
    config->has_fi_directives = true;
    if (cmd->info)
        phtml_settings_put(own_settings(cmd, config), cmd->info, text, PHTML_BY_SITE);
    return NULL;
}

const char *fi_set_flag(cmd_parms *cmd, void *directory, int is_on)
{
    return fi_set_text(cmd, directory, is_on ? "1" : "0");
}

const char *fi_set_kilobytes(cmd_parms *cmd, void *directory, const char *text)
{
    if (!*text || text[strspn(text, "0123456789")])
        return apr_psprintf(cmd->pool, "%s: expected a number of kilobytes, got '%s'", cmd->cmd->name, text);
    return fi_set_text(cmd, directory, text);
}

const char *fi_set_engine(cmd_parms *cmd, void *directory, int is_on)
{
    phtml_settings_put(own_settings(cmd, directory), cmd->info, is_on ? "1" : "0", PHTML_BY_OPERATOR);
    return NULL;
}

/* An old .htaccess may have this line, and should not take its site down. It is the only file that is
 * read while a request is served. */
const char *fi_set_folder(cmd_parms *cmd, void *directory, const char *path)
{
    if (ap_state_query(AP_SQ_MAIN_STATE) == AP_SQ_MS_RUN_MPM) {
        ap_log_error(APLOG_MARK, APLOG_WARNING, 0, cmd->server,
                     "%s in %s is ignored: only the server's configuration may set it", cmd->cmd->name,
                     cmd->directive->filename);
        return NULL;
    }
    const char *absolute = strcasecmp(path, "none") == 0 ? "" : ap_server_root_relative(cmd->pool, path);
    if (!absolute)
        return apr_psprintf(cmd->pool, "%s: expected a folder or 'none', got '%s'", cmd->cmd->name, path);
    phtml_settings_put(own_settings(cmd, directory), cmd->info, absolute, PHTML_BY_OPERATOR);
    return NULL;
}

bool fi_has_flag(const request_rec *request, const char *name, bool is_on)
{
    const PhtmlEngine *engine = config_of_server(request->server)->engine;
    const DirectoryConfig *config = config_of_request(request);

    return strcasecmp(phtml_settings_text(engine, config->settings, "phtml.dialect"), "fi") == 0 &&
           phtml_settings_flag(engine, config->settings, name) == is_on;
}
