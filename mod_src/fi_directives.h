/* fi_directives.h: the directives of PHP/FI's module, as rows for the table in config.c. */
#pragma once
#include "module.h"

/* Each finds the name of its setting in `cmd->info`. */
const char *fi_set_flag(cmd_parms *cmd, void *directory, int is_on);
const char *fi_set_text(cmd_parms *cmd, void *directory, const char *text);
const char *fi_set_kilobytes(cmd_parms *cmd, void *directory, const char *text);
const char *fi_set_engine(cmd_parms *cmd, void *directory, int is_on);
const char *fi_set_folder(cmd_parms *cmd, void *directory, const char *path);

#define FI_PLACES (OR_OPTIONS | ACCESS_CONF | RSRC_CONF)
#define FI_FLAG(name, setting, help) AP_INIT_FLAG(name, fi_set_flag, "phtml.fi." setting, FI_PLACES, help)
#define FI_TEXT(name, setting, help) AP_INIT_TAKE1(name, fi_set_text, "phtml.fi." setting, FI_PLACES, help)
#define FI_IGNORED(name) AP_INIT_TAKE1(name, fi_set_text, NULL, FI_PLACES, "one word, which has no effect")

/* clang-format off */
#define FI_DIRECTIVES \
    AP_INIT_FLAG("phpEngine", fi_set_engine, "phtml.fi.engine", ACCESS_CONF | RSRC_CONF, "whether PHP/FI pages run"), \
    FI_FLAG("phpShowInfo", "show_info", "whether PHP/FI pages get a footer"), \
    FI_FLAG("phpLogging", "logging", "whether the hits of PHP/FI pages are logged"), \
    FI_FLAG("phpDebug", "debug", "whether ?info shows PHP/FI's information page"), \
    FI_FLAG("phpXBitHack", "xbithack", "whether executable text/html files run as PHP/FI"), \
    FI_FLAG("phpLastModified", "last_modified", "whether PHP/FI pages send Last-Modified"), \
    FI_TEXT("phpIncludePath", "include_path", "the folders that Include searches, with colons between"), \
    FI_TEXT("phpAutoPrependFile", "auto_prepend_file", "a file to include before each PHP/FI page"), \
    FI_TEXT("phpAutoAppendFile", "auto_append_file", "a file to include after each PHP/FI page"), \
    FI_TEXT("phpUploadTmpDir", "upload_tmp_dir", "the folder for the uploads of PHP/FI pages"), \
    AP_INIT_TAKE1("phpMaxDataSpace", fi_set_kilobytes, "phtml.fi.max_data_space", FI_PLACES, "a number of kilobytes"), \
    AP_INIT_TAKE1("phpDbmLogDir", fi_set_folder, "phtml.log_dir", FI_PLACES, "another name for PhtmlLogDir"), \
    AP_INIT_TAKE1("phpAccessDir", fi_set_folder, "phtml.access_dir", FI_PLACES, "another name for PhtmlAccessDir"), \
    FI_IGNORED("phpSQLLogDB"), FI_IGNORED("phpSQLLogHost"), FI_IGNORED("phpMsqlLogDB"), FI_IGNORED("phpMsqlLogHost"), \
    FI_IGNORED("phpAdaDefDB"), FI_IGNORED("phpAdaDefUser"), FI_IGNORED("phpAdaDefPW"), \
    FI_IGNORED("phpAdaUser"), FI_IGNORED("phpAdaPW")
/* clang-format on */

/* Whether the request is in the dialect `fi`, and its setting of this name is as `is_on` says. */
bool fi_has_flag(const request_rec *request, const char *name, bool is_on);
