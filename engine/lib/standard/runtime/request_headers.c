/* request_headers.c: the HTTP headers as arrays. These exist under a web server, and not in the command. */
#include "lib/builtin.h"
#include "phtml/apache.h"
#include "request/headers.h"
#include "request/request.h"

static void add_header(Vm *vm, Array **headers, const char *name, size_t name_length, const char *value)
{
    String *key = string_new(vm, name, name_length);

    array_set(vm, headers, array_key_string(key), value_text(vm, value));
    string_release(vm, key);
}

static Array *array_of_table(Vm *vm, const apr_table_t *table)
{
    const apr_array_header_t *entries = apr_table_elts(table);
    Array *headers = array_new_hash(vm, (size_t)entries->nelts);

    for (int index = 0; index < entries->nelts; index++) {
        const apr_table_entry_t *entry = &APR_ARRAY_IDX(entries, index, apr_table_entry_t);
        add_header(vm, &headers, entry->key, strlen(entry->key), entry->val ? entry->val : "");
    }
    return headers;
}

BUILTIN(apache_request_headers, ": array")
{
    const PhtmlRequest *input = vm->request->input;
    if (!input->host->headers)
        return give(result, value_array(array_empty()));
    return give(result, value_array(array_of_table(vm, input->host->headers(input->context))));
}

BUILTIN_ALIAS(getallheaders, "getallheaders", apache_request_headers, "", ": array");

BUILTIN(apache_response_headers, ": array")
{
    const PhtmlRequest *input = vm->request->input;
    const PhtmlApache *apache = input->host->apache;
    const Headers *own = headers_of(vm);
    Array *headers = apache ? array_of_table(vm, apache->table(input->context, PHTML_RESPONSE_HEADERS)) : array_empty();

    for (uint32_t index = 0; index < own->count && !(apache && own->are_sent); index++) {
        const char *line = own->lines[index]->bytes, *colon = strchr(line, ':');
        if (colon)
            add_header(vm, &headers, line, (size_t)(colon - line), colon + 1 + strspn(colon + 1, " \t"));
    }
    return give(result, value_array(headers));
}
