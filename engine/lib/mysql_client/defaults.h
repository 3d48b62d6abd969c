/* defaults.h: the mysql.* settings, which the `mysql_` functions of the php5 and fi dialects share. */
#pragma once
#include "site/settings.h"

EXTERN_SETTING(mysql_default_host);
EXTERN_SETTING(mysql_default_user);
EXTERN_SETTING(mysql_default_password);
EXTERN_SETTING(mysql_default_port);
EXTERN_SETTING(mysql_default_socket);
