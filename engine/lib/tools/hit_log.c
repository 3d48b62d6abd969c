/* hit_log.c: see hit_log.h. */
#include "lib/tools/hit_log.h"
#include "lib/tools/answer.h"
#include "lib/tools/files.h"
#include "lib/tools/visit.h"
#include <apr_lib.h>
#include <errno.h>
#include <syslog.h>
#include <time.h>

#define ESCAPE "\033"

enum {
    TIME_LENGTH = sizeof "Dec 02 07:05" - 1,
    LONGEST_PART = 2048
};

/* No text can end its part, or the line. */
static void append_part(Buffer *line, const char *text, char separator)
{
    for (size_t index = 0; text[index] && index < LONGEST_PART; index++) {
        char byte = apr_iscntrl(text[index]) ? ' ' : text[index];
        buffer_append_byte(line, byte == separator ? '_' : byte);
    }
    buffer_append_byte(line, separator);
}

void hit_log_append(Vm *vm, const char *name)
{
    Buffer line = buffer_new(vm);

    buffer_append_text(&line, visit_format_time(vm, time(NULL), "M d H:i "));
    append_part(&line, visit_host(vm), ' ');
    append_part(&line, visit_browser(vm), *ESCAPE);
    append_part(&line, visit_of(vm)->address ?: "none", ' ');
    append_part(&line, visit_referrer(vm), '\n');
    if (!lines_append(vm, log_file_open(vm, name, HIT_LOG_EXTENSION, O_RDWR | O_CREAT), &line))
        tools_log(vm, LOG_ERR, "cannot add to the log %s/%s" HIT_LOG_EXTENSION ": %s",
                  operator_folder(vm, OPERATOR_LOG_FOLDER), name, strerror(errno));
    buffer_free(&line);
}

bool hit_parse(char *line, Hit *hit)
{
    if (strlen(line) <= TIME_LENGTH || line[TIME_LENGTH] != ' ')
        return false;
    char *rest = line + TIME_LENGTH + 1;

    line[TIME_LENGTH] = '\0';
    hit->time = line;
    hit->host = strsep(&rest, " ");
    hit->browser = strsep(&rest, ESCAPE) ?: "unknown";
    hit->address = strsep(&rest, " ") ?: "none";
    hit->referrer = rest ?: "none";
    return true;
}
