/* multipart_reader.h: the syntax of a multipart body (RFC 7578), read through a window of fixed size. */
#pragma once
#include "value/string.h"

typedef struct MultipartReader {
    Vm *vm;
    String *delimiter; /* "\n--" and the boundary */
    char *window;
    size_t start, end;     /* of what is not yet used in the window */
    uint64_t total, limit; /* reading stops once the first has passed the second */
    bool is_at_delimiter;  /* the last part ended as it should */
} MultipartReader;

/* Owned, or NULL if the part does not say. */
typedef struct PartHead {
    String *name, *filename, *type;
    bool has_disposition;
} PartHead;

/* Returns NULL, or what is wrong with the boundary in `content_type`. */
const char *multipart_open(Vm *vm, MultipartReader *reader, const char *content_type, uint64_t limit);
void multipart_close(MultipartReader *reader);

/* Skips to the next part and reads its headers. Returns false if there is none. */
bool multipart_next_part(MultipartReader *reader, PartHead *head);
void part_head_free(Vm *vm, PartHead *head);

/* Returns the length of the next piece of the part's content, which `*bytes` points to until the next call; or 0. */
size_t multipart_next_piece(MultipartReader *reader, const char **bytes);
