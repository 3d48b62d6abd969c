/* defaults.c: where the old dialects connect to when a script does not say. */
#include "lib/mysql_client/defaults.h"

SETTING(mysql_default_host, "mysql.default_host", NULL, SETTING_ALL, NULL);
SETTING(mysql_default_user, "mysql.default_user", NULL, SETTING_ALL, NULL);
SETTING(mysql_default_password, "mysql.default_password", NULL, SETTING_ALL, NULL);
SETTING(mysql_default_port, "mysql.default_port", NULL, SETTING_ALL, NULL);
SETTING(mysql_default_socket, "mysql.default_socket", NULL, SETTING_ALL, NULL);
