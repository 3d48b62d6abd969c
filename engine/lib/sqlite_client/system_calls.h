/* system_calls.h: closes the race between the gateway's check of a database's path and SQLite's use of it. */
#pragma once
#include <sqlite3.h>

/* From now on, in the whole process, the standard file system follows no link. It resolves a database's path before it
 * uses it, so only a link that appears afterwards makes a difference. */
void sqlite_guard_system_calls(sqlite3_vfs *standard);

/* Opens a file that has no name yet. SQLite chooses its folder, and does not resolve that. */
int sqlite_open_temporary(sqlite3_vfs *standard, sqlite3_file *file, int flags, int *final_flags);
