/* dns.c: asking the system's resolver for records of any type. */
#include "lib/builtin.h"
#include "site/lookup.h"
#include <arpa/inet.h>
#include <netdb.h>
#include <resolv.h>

#define ANY_BIT 0x10000000
#define A6_BIT 0x1000000 /* the type is obsolete, and never asked for */
#define ALL_BITS 0xf00f833

typedef struct RecordType {
    const char *name;
    ns_type number;
    int64_t bit;
    /* The record's data in order, each a letter and a key: 1, 2 or 4 for a number of so many bytes, `a` an address,
     * `d` a domain, `s` a counted string, `t` all such strings that are left and `r` the rest. */
    const char *fields[8];
} RecordType;

static const RecordType record_types[] = {
    {"A", ns_t_a, 0x1, {"a ip"}},
    {"NS", ns_t_ns, 0x2, {"d target"}},
    {"CNAME", ns_t_cname, 0x10, {"d target"}},
    {"SOA", ns_t_soa, 0x20, {"d mname", "d rname", "4 serial", "4 refresh", "4 retry", "4 expire", "4 minimum-ttl"}},
    {"PTR", ns_t_ptr, 0x800, {"d target"}},
    {"HINFO", ns_t_hinfo, 0x1000, {"s cpu", "s os"}},
    {"MX", ns_t_mx, 0x4000, {"2 pri", "d target"}},
    {"TXT", ns_t_txt, 0x8000, {"t txt"}},
    {"AAAA", ns_t_aaaa, 0x8000000, {"a ipv6"}},
    {"SRV", ns_t_srv, 0x2000000, {"2 pri", "2 weight", "2 port", "d target"}},
    {"NAPTR", ns_t_naptr, 0x4000000, {"2 order", "2 pref", "s flags", "s services", "s regex", "d replacement"}},
    {"CAA", ns_t_caa, 0x2000, {"1 flags", "s tag", "r value"}},
    {"ANY", ns_t_any, ANY_BIT, {NULL}},
};

CONSTANT_INT(DNS_A, 0x1);
CONSTANT_INT(DNS_NS, 0x2);
CONSTANT_INT(DNS_CNAME, 0x10);
CONSTANT_INT(DNS_SOA, 0x20);
CONSTANT_INT(DNS_PTR, 0x800);
CONSTANT_INT(DNS_HINFO, 0x1000);
CONSTANT_INT(DNS_CAA, 0x2000);
CONSTANT_INT(DNS_MX, 0x4000);
CONSTANT_INT(DNS_TXT, 0x8000);
CONSTANT_INT(DNS_SRV, 0x2000000);
CONSTANT_INT(DNS_NAPTR, 0x4000000);
CONSTANT_INT(DNS_AAAA, 0x8000000);
CONSTANT_INT(DNS_A6, A6_BIT);
CONSTANT_INT(DNS_ANY, ANY_BIT);
CONSTANT_INT(DNS_ALL, ALL_BITS);

typedef struct Reply {
    uint8_t bytes[NS_MAXMSG];
    ns_msg message;
} Reply;

REQUEST_STATE(Reply, latest_reply)

/* Returns 0 with the request's latest reply filled in, or an error of <netdb.h>. */
static int ask(Vm *vm, const String *host, int type)
{
    Reply *reply = latest_reply(vm);
    int length, error = lookup_records(vm, host->bytes, type, reply->bytes, &length);

    return error || ns_initparse(reply->bytes, length, &reply->message) == 0 ? error : NO_RECOVERY;
}

/* Decoding */

typedef struct Data {
    const ns_msg *message;
    const uint8_t *at, *end;
} Data;

static bool add_strings(Vm *vm, Data *data, Array **record)
{
    Buffer whole = buffer_new(vm);
    Array *entries = array_new(vm, 1);

    for (; data->at < data->end && *data->at < data->end - data->at; data->at += 1 + *data->at) {
        buffer_append(&whole, (const char *)data->at + 1, *data->at);
        array_push(vm, entries, value_bytes(vm, (const char *)data->at + 1, *data->at));
    }
    array_set_text(vm, record, "txt", value_string(buffer_finish(&whole)));
    array_set_text(vm, record, "entries", value_array(entries));
    return data->at == data->end;
}

/* Returns an undefined value if the data is malformed. */
static Value read_field(Vm *vm, Data *data, char kind)
{
    const uint8_t *start = data->at;
    int64_t left = data->end - start, number = 0;
    char text[NS_MAXDNAME];
    int length;

    switch (kind) {
    case 'a':
        if (left != NS_INADDRSZ && left != NS_IN6ADDRSZ)
            return value_undefined();
        return value_text(vm, inet_ntop(left == NS_INADDRSZ ? AF_INET : AF_INET6, start, text, sizeof text));
    case 'd':
        length = dn_expand(ns_msg_base(*data->message), data->end, start, text, sizeof text);
        data->at += length < 0 ? 0 : length;
        return length < 0 ? value_undefined() : value_text(vm, text);
    case 's':
        if (!left || *start >= left)
            return value_undefined();
        data->at += 1 + *start;
        return value_bytes(vm, (const char *)start + 1, *start);
    case 'r':
        return value_bytes(vm, (const char *)start, (size_t)left);
    default:
        if (kind - '0' > left)
            return value_undefined();
        while (data->at < start + (kind - '0'))
            number = number << 8 | *data->at++;
        return value_int(number);
    }
}

static bool add_fields(Vm *vm, Data *data, int number, Array **record)
{
    const RecordType *type = record_types;
    while (type->number != ns_t_any && (int)type->number != number)
        type++;

    array_set_text(vm, record, "type", value_text(vm, type->name));
    for (const char *const *field = type->fields; *field; field++) {
        if (**field == 't')
            return add_strings(vm, data, record);
        Value value = read_field(vm, data, **field);
        if (value_is_undefined(&value))
            return false;
        array_set_text(vm, record, *field + 2, value);
    }
    return type->number != ns_t_any;
}

/* Appends the well-formed records of one section of the latest reply. */
static void collect(Vm *vm, ns_sect section, int wanted, bool is_raw, Array *records)
{
    ns_msg *message = &latest_reply(vm)->message;
    ns_rr found;

    for (int index = 0; ns_parserr(message, section, index, &found) == 0; index++) {
        if (wanted != ns_t_any && found.type != wanted)
            continue;
        Data data = {message, found.rdata, found.rdata + found.rdlength};
        Array *record = array_new_hash(vm, 8);
        array_set_text(vm, &record, "host", value_text(vm, found.name));
        array_set_text(vm, &record, "class", value_text(vm, "IN"));
        array_set_text(vm, &record, "ttl", value_int(found.ttl));
        if (is_raw) {
            array_set_text(vm, &record, "type", value_int(found.type));
            array_set_text(vm, &record, "data", read_field(vm, &data, 'r'));
        }
        if (is_raw || add_fields(vm, &data, found.type, &record))
            array_push(vm, records, value_array(record));
        else
            array_release(vm, record);
    }
}

/* The functions */

#define CHECK_SIGNATURE "string $hostname, string $type = \"MX\": bool"

BUILTIN(dns_check_record, CHECK_SIGNATURE)
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    if (!args[0].string->length)
        return throw_argument_value(vm, 1, "must not be empty");
    for (const RecordType *type = record_types; type < record_types + COUNT_OF(record_types); type++)
        if (string_is_ignoring_case(args[1].string, type->name))
            return give(result, value_bool(ask(vm, args[0].string, type->number) == 0 &&
                                           ns_msg_count(latest_reply(vm)->message, ns_s_an) > 0));
    return throw_argument_value(vm, 2, "must be a valid DNS record type");
}
BUILTIN_ALIAS(checkdnsrr, "checkdnsrr", dns_check_record, "", CHECK_SIGNATURE);

#define MAIL_SIGNATURE "string $hostname, &$hosts, &$weights = null: bool"

BUILTIN(dns_get_mx, MAIL_SIGNATURE)
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    Array *records = array_new(vm, 0), *hosts = array_new(vm, 0), *weights = array_new(vm, 0);
    if (ask(vm, args[0].string, ns_t_mx) == 0)
        collect(vm, ns_s_an, ns_t_mx, false, records);
    ARRAY_FOREACH (records, entry) {
        array_push(vm, hosts, value_retain(array_find_text(entry.value->array, "target")));
        array_push(vm, weights, *array_find_text(entry.value->array, "pri"));
    }
    *result = value_bool(records->count > 0);
    array_release(vm, records);
    bool has_hosts = argument_assign(vm, &args[1], value_array(hosts));
    return argument_assign(vm, &args[2], value_array(weights)) && has_hosts;
}
BUILTIN_ALIAS(getmxrr, "getmxrr", dns_get_mx, "", MAIL_SIGNATURE);

/* Returns false after a warning. A name without such records is no failure. */
static bool gather(Vm *vm, const String *host, int type, bool is_raw, Array *sections[3])
{
    int error = ask(vm, host, type);

    if (!error) {
        collect(vm, ns_s_an, type, is_raw, sections[0]);
        collect(vm, ns_s_ns, ns_t_any, is_raw, sections[1]);
        collect(vm, ns_s_ar, ns_t_any, is_raw, sections[2]);
    }
    if (!error || error == NO_DATA || error == HOST_NOT_FOUND)
        return true;
    builtin_warning(vm, error == TRY_AGAIN ? "A temporary server error occurred."
                                           : "An unexpected server failure occurred.");
    return false;
}

BUILTIN(dns_get_record, "string $hostname, int $type = DNS_ANY, &$authoritative_name_servers = null, "
                        "&$additional_records = null, bool $raw = false: array|false")
{
    int64_t wanted = args[1].integer;
    bool is_raw = value_is_true(&args[4]);

    if (!argument_has_no_nul(vm, 1))
        return false;
    if (is_raw && (wanted < 1 || wanted > UINT16_MAX))
        return throw_argument_value(vm, 2, "must be between 1 and 65535 when argument #5 ($raw) is true");
    if (!is_raw && wanted != ANY_BIT && wanted & ~(int64_t)ALL_BITS)
        return throw_argument_value(vm, 2, "must be a DNS_* constant");

    Array *sections[] = {array_new(vm, 0), array_new(vm, 0), array_new(vm, 0)};
    bool has_answer = !is_raw || gather(vm, args[0].string, (int)wanted, true, sections);
    for (size_t i = 0; has_answer && !is_raw && i < COUNT_OF(record_types); i++)
        if (wanted & record_types[i].bit)
            has_answer = gather(vm, args[0].string, record_types[i].number, false, sections);
    *result = value_array(sections[0]);
    if (!has_answer)
        value_replace(vm, result, value_bool(false));
    bool has_servers = argument_assign(vm, &args[2], value_array(sections[1]));
    return argument_assign(vm, &args[3], value_array(sections[2])) && has_servers;
}
