/* idle.h: the persistent connections that no request is using. All threads of a process share them. */
#pragma once
#include "lib/mysql_client/connection.h"

/* Computes what a connection must have in common with another to stand in for it: the tenant, the address, the
 * credentials and the options on its handle. */
void db_idle_key(const DbConnection *connection, const DbAddress *address, uint8_t key[static DB_KEY_SIZE]);

/* Returns the newest handle with that key, or NULL. */
MYSQL *db_idle_take(const uint8_t key[static DB_KEY_SIZE]);

/* Takes the handle. Those that are too many or too old are closed. */
void db_idle_put(const uint8_t key[static DB_KEY_SIZE], MYSQL *handle);
