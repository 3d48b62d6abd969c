/* back_ends.c: the functions whose databases and libraries are gone. A call is an error that names the back end. */
#include "syntax/fi/callees.h"
#include <string.h>

static const FiBackEnd back_ends[] = {
    {"mSQL", "msql",
     " _close _connect _createdb _dbname _dropdb _fieldflags _fieldlen _fieldname _fieldtype _freeresult _listdbs"
     " _listfields _listindex _listtables _numfields _numrows _result _tablename  ",
     -1, true},
    {"Postgres95", "pg_", " connect exec ", 0, true},
    {"Postgres95", "pg_",
     " close dbname errormessage fieldname fieldnum fieldprtlen fieldsize fieldtype freeresult getlastoid host"
     " numfields numrows options port result tty ",
     -1, true},
    {"Sybase", "sybsql_",
     " checkconnect connect dbuse exit fieldname getfield isrow nextrow numfields numrows query result result_all"
     " seek ",
     0, true},
    {"Oracle", "ora_", " bind close commit commitoff commiton exec fetch getcolumn logoff logon open parse rollback ",
     -1, true},
    {"Solid", "solid_", " close connect exec fetchrow fieldname fieldnum freeresult numfields numrows result ", 0,
     true},
    {"Illustra", "mi_", " close connect dbname exec fieldname fieldnum numfields numrows result ", -1, true},
    {"Adabas D", "ada_",
     " close connect exec fetchrow fieldlen fieldname fieldnum fieldtype freeresult numfields numrows result"
     " resultall ",
     0, false},
    {"filePro", "filepro", " _fieldcount _fieldname _fieldtype _fieldwidth _retrieve _rowcount  ", -1, false},
    {"ODBC", "sql", " connect disconnect execdirect fetch free getdata rowcount ", -1, false},
    {"SNMP", "snmp", " get walk ", -1, false},
};

static bool has_ending(const char *endings, const char *ending)
{
    size_t length = strlen(ending);

    for (const char *space = endings; (space = strchr(space, ' ')); space++)
        if (strncmp(space + 1, ending, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

const FiBackEnd *fi_back_end_find(const char *name)
{
    for (const FiBackEnd *back_end = back_ends; back_end < back_ends + COUNT_OF(back_ends); back_end++) {
        size_t length = strlen(back_end->prefix);
        if (strncmp(name, back_end->prefix, length) == 0 && has_ending(back_end->endings, name + length))
            return back_end;
    }
    return NULL;
}
