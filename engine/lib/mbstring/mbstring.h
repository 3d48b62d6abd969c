/* mbstring.h: the request's choices of encodings, and what the functions need to read their arguments. */
#pragma once
#include "lib/builtin.h"
#include "lib/mbstring/encoding.h"

enum {
    MAX_LISTED_ENCODINGS = 128
};

typedef struct EncodingList {
    const Encoding *items[MAX_LISTED_ENCODINGS];
    size_t count;
} EncodingList;

typedef struct Language {
    const char *name, *short_name;
    const char *detect_order; /* what "auto" means */
    const char *mail_charset, *mail_header_encoding, *mail_body_encoding;
} Language;

typedef enum InputSource {
    INPUT_QUERY,
    INPUT_BODY,
    INPUT_COOKIES,
    INPUT_LATEST,
    INPUT_SOURCE_COUNT
} InputSource;

/* What is NULL or empty here follows the settings: use the functions below. */
typedef struct MultibyteState {
    const Encoding *internal, *output;
    const Language *language;
    EncodingList detect_order;
    Substitution substitution;
    int64_t illegal_count;
    const Encoding *input[INPUT_SOURCE_COUNT]; /* as found when it was translated */
    const Encoding *last_deprecated;           /* a repeated use is not reported again */
    String *unconverted_output;                /* half a character, owned; NULL unless output is being converted */
} MultibyteState;

/* Stands for no conversion, in the input and output encodings only. */
extern const Encoding pass_encoding;

EXTERN_SETTING(mbstring_strict_detection);
EXTERN_SETTING(mbstring_encoding_translation);
EXTERN_SETTING(mbstring_converted_types);

MultibyteState *multibyte_state(Vm *vm);
const Encoding *internal_encoding(Vm *vm);
const String *configured_internal_name(Vm *vm); /* whatever mb_internal_encoding() chose */
const Encoding *output_encoding(Vm *vm);
const Language *current_language(Vm *vm);
const EncodingList *detect_order(Vm *vm);
void input_encodings(Vm *vm, EncodingList *list);

/* Adds those in a list such as "auto, SJIS". Returns the first name that it does not know, owned, or NULL. */
String *encoding_list_parse(Vm *vm, const char *names, EncodingList *list);

/* Returns an owned array of their names. */
Value encoding_list_names(Vm *vm, const EncodingList *list);

/* These take the argument's number, from 1, and fail with PHP's error. Null is the internal encoding. */
const Encoding *argument_encoding(Vm *vm, uint32_t number);
MUST_CHECK bool argument_encoding_list(Vm *vm, uint32_t number, EncodingList *list);

/* Returns part of `text` as an owned value in `encoding`, with the request's substitutes. */
Value value_encoded(Vm *vm, const Encoding *encoding, const String *text, const char *start, const char *end);

/* Stores the whole of `text`, which it takes, as a built-in's result in the same way, and succeeds. */
bool give_encoded(Vm *vm, Value *result, const Encoding *encoding, String *text);

/* Returns an owned string, and counts its substitutes among the request's illegal characters. */
String *convert_counting(Vm *vm, const Encoding *from, const Encoding *to, const String *bytes);

/* The same for the keys and values of an array (convert.c). */
Value convert_array_from(Vm *vm, const Array *array, const Encoding *from, const Encoding *to);

/* Returns the likeliest encoding of the strings in `samples`, or NULL if `is_strict` and none is valid (detect.c). */
const Encoding *detect_encoding(Vm *vm, const Value *samples, size_t count, const EncodingList *candidates,
                                bool is_strict);

/* Returns an owned Subject header's value. `encoding` has a MIME name (mime.c). */
String *mime_encode_subject(Vm *vm, const String *subject, const Encoding *encoding);

typedef enum CaseMode {
    CASE_UPPER,
    CASE_LOWER,
    CASE_TITLE,
    CASE_FOLD,
    CASE_SIMPLE = 4, /* added to the others: one character always gives one */
} CaseMode;

/* Returns owned text (case.c). `encoding` decides only whether "i" is Turkish. */
String *text_convert_case(Vm *vm, const String *text, int mode, const Encoding *encoding);
