/* information.c: the page of PhpInfo(), and of `?info` under phpDebug. */
#include "lib/fi/function.h"
#include "lib/fi/page.h"
#include "phtml/engine.h"

static void append_row(Buffer *page, const String *name, const String *text)
{
    buffer_append_text(page, "<tr><th align=\"left\">");
    fi_append_html(page, name->bytes, name->length);
    buffer_append_text(page, "</th><td>");
    fi_append_html(page, text->bytes, text->length);
    buffer_append_text(page, "</td></tr>\n");
}

void fi_print_information(Vm *vm)
{
    Buffer page = buffer_new(vm);

    buffer_append_text(&page, "<html><head><title>PHP/FI</title></head><body>\n<h1>PHP/FI Version 2.0.1</h1>\n"
                              "<p>As mod_phtml " PHTML_VERSION " runs it, with MySQL, GNU dbm and GD.</p>\n"
                              "<h2>Environment</h2>\n<table border=\"1\">\n");
    ARRAY_FOREACH (fi_server_variables(vm), entry)
        if (entry.key.string && value_is_string(entry.value) && !string_is(entry.key.string, "PHP_AUTH_PW"))
            append_row(&page, entry.key.string, entry.value->string);
    buffer_append_text(&page, "</table>\n</body></html>\n");
    fi_output(vm, &page);
}

FI_FUNCTION(phpinfo, "")
{
    fi_print_information(vm);
    return value_null();
}
