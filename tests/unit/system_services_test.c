/* system_services_test.c: the built-ins that talk to the system's log and resolver, both of which are mocked here. */
#include "unit.h"
#include "value/symbols.h"
#include "vm/callable.h"
#include "vm/include.h"
#include <netdb.h>
#include <resolv.h>
#include <stdio.h>
#include <syslog.h>

static char logged[256];

void syslog(int priority, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "<%d>%s\n", priority, va_arg(arguments, const char *));
    va_end(arguments);
}

#define RECORD(type, length) "\xc0\x0c\0" type "\0\1\0\0\0\x3c\0" length

/* Every question about "example" gets the same reply, whose fifth answer is cut short. */
int res_nsearch(res_state resolver, const char *name, UNUSED int class, UNUSED int type, unsigned char *answer,
                UNUSED int size)
{
    /* clang-format off */
    static const char reply[] = "\0\1\x81\x80\0\1\0\5\0\1\0\0" "\7example\0\0\xff\0\1"
        RECORD("\x01", "\4") "\xc0\0\2\1"
        RECORD("\x0f", "\7") "\0\x0a\2mx\xc0\x0c"
        RECORD("\x10", "\5") "\2hi\1!"
        RECORD("\x21", "\x08") "\0\1\0\2\1\xbb\xc0\x0c"
        RECORD("\x0f", "\4") "\0\x0a\5m"
        RECORD("\x02", "\5") "\2ns\xc0\x0c";
    /* clang-format on */

    if (strcmp(name, "example") != 0) {
        resolver->res_h_errno = strcmp(name, "missing") == 0 ? HOST_NOT_FOUND : TRY_AGAIN;
        return -1;
    }
    memcpy(answer, reply, sizeof reply - 1);
    return sizeof reply - 1;
}

/* Returns the JSON of a list of PHP expressions. */
static const char *evaluate(const char *expressions)
{
    Vm *vm = test_vm_new();
    String *code = string_format(vm, "define('RESULT', json_encode([%s]));", expressions);

    call_script(vm, include_load_source(vm, code, LITERAL("test"), true), NULL);
    ck_assert_ptr_null(vm->exception);
    return ((const Constant *)symbol_find(vm, SYMBOL_CONSTANT, "RESULT", strlen("RESULT")))->value.string->bytes;
}

START_TEST(syslog_sends_each_line_as_printable_text_behind_the_prefix)
{
    evaluate("openlog(\"a\\r\", 0, LOG_LOCAL0), syslog(LOG_ERR, \"%s\\0\\ntwo\"), syslog(LOG_MAIL | LOG_INFO, 'mail'),"
             "closelog(), syslog(LOG_DEBUG, 'plain')");
    ck_assert_str_eq(logged, "<131>a\\x0d: %s\\x00\n<131>a\\x0d: two\n<22>a\\x0d: mail\n<7>plain\n");
}
END_TEST

START_TEST(dns_records_are_decoded_and_malformed_ones_left_out)
{
    ck_assert_str_eq(
        evaluate("array_map(fn($all) => array_slice($all, 2), dns_get_record('example', DNS_ANY, $ns)), $ns"),
        "[[{\"ttl\":60,\"type\":\"A\",\"ip\":\"192.0.2.1\"},"
        "{\"ttl\":60,\"type\":\"MX\",\"pri\":10,\"target\":\"mx.example\"},"
        "{\"ttl\":60,\"type\":\"TXT\",\"txt\":\"hi!\",\"entries\":[\"hi\",\"!\"]},"
        "{\"ttl\":60,\"type\":\"SRV\",\"pri\":1,\"weight\":2,\"port\":443,\"target\":\"example\"}],"
        "[{\"host\":\"example\",\"class\":\"IN\",\"ttl\":60,\"type\":\"NS\",\"target\":\"ns.example\"}]]");
}
END_TEST

START_TEST(dns_tells_a_missing_name_from_a_failure)
{
    ck_assert_str_eq(evaluate("getmxrr('example', $hosts, $weights), $hosts, $weights, checkdnsrr('example', 'a'),"
                              "checkdnsrr('missing'), dns_get_record('missing', DNS_ALL), @dns_get_record('down'),"
                              "count(dns_get_record('example', DNS_A | DNS_TXT))"),
                     "[true,[\"mx.example\"],[10],true,false,[],false,2]");
}
END_TEST
