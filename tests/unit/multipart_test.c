/* multipart_test.c: a part's content is the same however the body arrives. */
#include "request/multipart_reader.h"
#include "request/request.h"
#include "unit.h"
#include <stdlib.h>

typedef struct Sender {
    Buffer body;
    size_t sent, largest_piece;
    unsigned seed;
} Sender;

static apr_ssize_t send_piece(void *context, char *bytes, size_t size)
{
    Sender *sender = context;
    size_t length = 1 + (size_t)rand_r(&sender->seed) % sender->largest_piece;

    length = length < size ? length : size;
    length = length < sender->body.length - sender->sent ? length : sender->body.length - sender->sent;
    memcpy(bytes, sender->body.bytes + sender->sent, length);
    sender->sent += length;
    return (apr_ssize_t)length;
}

static void check_round_trip(unsigned seed, size_t fragment_count, size_t largest_piece)
{
    static const char *const near_misses[] = {"\r", "\n", "\r\n-", "\r\n--edg", "x--edge", "x"};
    static const PhtmlHost host = {.read_body = send_piece};
    Vm *vm = test_vm_new();
    const PhtmlRequest *usual_input = vm->request->input;
    Sender sender = {buffer_new(vm), 0, largest_piece, seed};
    Buffer content = buffer_new(vm), received = buffer_new(vm);
    MultipartReader reader;
    PartHead head;
    const char *bytes;

    for (size_t index = 0; index < fragment_count; index++)
        buffer_append_text(&content, near_misses[rand_r(&seed) % COUNT_OF(near_misses)]);
    buffer_append_format(&sender.body, "--edge\r\nContent-Disposition: form-data; name=a\r\n\r\n%s\r\n--edge--\r\n",
                         buffer_text(&content));
    vm->request->input = &(PhtmlRequest){.host = &host, .context = &sender};

    ck_assert_ptr_null(multipart_open(vm, &reader, "multipart/form-data; boundary=edge", UINT64_MAX));
    ck_assert(multipart_next_part(&reader, &head));
    for (size_t length; (length = multipart_next_piece(&reader, &bytes));)
        buffer_append(&received, bytes, length);

    ck_assert(reader.is_at_delimiter);
    ck_assert_str_eq(head.name->bytes, "a");
    ck_assert(strcmp(buffer_text(&received), buffer_text(&content)) == 0);
    ck_assert(!multipart_next_part(&reader, &head));
    vm->request->input = usual_input;
    test_vm_discard(vm);
}

START_TEST(content_survives_any_division_of_the_body)
{
    for (unsigned seed = 0; seed < 300; seed++)
        check_round_trip(seed, seed % 30, 1 + seed % 17);
    for (unsigned seed = 0; seed < 10; seed++)
        check_round_trip(seed, 60000, 100000);
}
END_TEST
