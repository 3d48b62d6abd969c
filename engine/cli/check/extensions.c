/* extensions.c: which extension a name belongs to, by its spelling. It only labels what is known to be missing. */
#include "check.h"
#include <fnmatch.h>
#include <stdio.h>

/* The patterns are fnmatch()'s, with alternatives. */
static const struct {
    const char *extension, *functions, *classes;
} patterns[] = {
    {"amqp", "", "AMQP*"},
    {"apc", "apc_*", "APCIterator"},
    {"bcmath", "", "BcMath\\*"},
    {"bz2", "bz@(open|close|read|write|flush|err*|compress|decompress)", ""},
    {"calendar", "cal_*|easter_da*|jdto*|@(gregorian|julian|jewish|french|unix)tojd|jddayofweek|jdmonthname", ""},
    {"curl", "curl_*", "Curl@(Handle|MultiHandle|Share*Handle|File|StringFile)"},
    {"dba", "dba_*", ""},
    {"dom", "Dom\\*", "Dom\\*"},
    {"enchant", "enchant_*", ""},
    {"ereg", "ereg|eregi|ereg?(i)_replace|split|spliti|sql_regcase", ""},
    {"ffi", "", "FFI|FFI\\*"},
    {"ftp", "ftp_*", ""},
    {"gd", "image+([a-z0-9])", ""},
    {"geoip", "geoip_*", ""},
    {"gettext", "_|?(d|dc)?(n)gettext|?(bind)textdomain|bind_textdomain_codeset", ""},
    {"gmagick", "", "Gmagick*"},
    {"gmp", "gmp_*", "GMP"},
    {"gnupg", "gnupg_*", "gnupg"},
    {"igbinary", "igbinary_*", ""},
    {"imagick", "", "Imagick*"},
    {"imap", "imap_*", ""},
    {"interbase", "ibase_*", ""},
    {"intl",
     "@(collator|datefmt|grapheme|idn_to|intl|intlcal|intltz|locale|msgfmt|normalizer|numfmt|resourcebundle|"
     "transliterator)_*",
     "Intl*|Collator|Locale|MessageFormatter|Normalizer|NumberFormatter|ResourceBundle|Spoofchecker|Transliterator|"
     "UConverter"},
    {"ionCube Loader", "ioncube_*|_il_exec", ""},
    {"ldap", "ldap_*", ""},
    {"mailparse", "mailparse_*", ""},
    {"mbstring", "mb_*", ""},
    {"mcrypt", "mcrypt_*|mdecrypt_generic", ""},
    {"memcache", "memcache_*", "Memcache|MemcachePool"},
    {"memcached", "", "Memcached"},
    {"mongodb", "", "MongoDB\\@(Driver|BSON)\\*"},
    {"msgpack", "msgpack_*", ""},
    {"mssql", "mssql_*", ""},
    {"mysql", "mysql_*", ""},
    {"mysqli", "mysqli_*", ""},
    {"oci8", "oci_*", ""},
    {"odbc", "odbc_*", ""},
    {"openssl", "openssl_*", ""},
    {"pcntl", "pcntl_*", ""},
    {"pgsql", "pg_*", ""},
    {"Phar", "", "Phar|PharData|PharFileInfo"},
    {"posix", "posix_*", ""},
    {"pspell", "pspell_*", ""},
    {"readline", "readline|readline_*", ""},
    {"redis", "", "Redis|Redis@(Array|Cluster|Sentinel|Exception)"},
    {"shmop", "shmop_*", ""},
    {"snmp", "snmp*", "SNMP"},
    {"soap", "is_soap_fault|use_soap_error_handler", "Soap@(Client|Server|Fault|Header|Param|Var)"},
    {"sockets", "socket_*", ""},
    {"sodium", "sodium_*", ""},
    {"SourceGuardian", "sg_load", ""},
    {"sqlite", "sqlite_*", "SQLiteDatabase"},
    {"sqlsrv", "sqlsrv_*", ""},
    {"ssh2", "ssh2_*", ""},
    {"sysvmsg", "msg_@(get_queue|send|receive|remove_queue|stat_queue|set_queue|queue_exists)", ""},
    {"sysvsem", "sem_@(get|acquire|release|remove)", ""},
    {"sysvshm", "shm_*", ""},
    {"tidy", "tidy_*", "tidy"},
    {"uri", "", "Uri\\@(Rfc3986|WhatWg)\\*"},
    {"xdebug", "xdebug_*", ""},
    {"xdiff", "xdiff_*", ""},
    {"xmlrpc", "xmlrpc_*", ""},
    {"xsl", "", "XSLTProcessor"},
    {"yaml", "yaml_*", ""},
};

const char *extension_of(PhtmlNameKind kind, const char *name)
{
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        char pattern[256];
        snprintf(pattern, sizeof pattern, "@(%s)", kind == PHTML_CLASS ? patterns[i].classes : patterns[i].functions);
        if (fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD | FNM_NOESCAPE) == 0)
            return patterns[i].extension;
    }
    return NULL;
}
