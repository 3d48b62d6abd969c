/* values.h: a PHP/FI value is a tag and a text with no NUL in it. The VM carries it as:
 *
 *   a string            the tag string
 *   an int              the tag integer, with the text that the number is usually written as
 *   a float             the tag double, with the text that has ten decimals
 *   [FiTag, text]       a number with any other text, such as 2.50 or "12 monkeys"
 *
 * Two more things pass between operations. Null is "no value", which reads as the empty string. An array whose keys are
 * all strings holds the ELEMENTS of a variable, and reads as the first of them. */
#pragma once
#include "syntax/ast.h"
#include "syntax/fi/callees.h"
#include "value/array.h"

static inline bool fi_is_elements(const Value *value)
{
    return value_is_array(value) && !array_find_int(value->array, 0);
}

/* Returns, borrowed, what anything reads as. The functions below take only such scalars. */
Value fi_scalar(const Value *value);

FiTag fi_tag(const Value *value);
String *fi_text(Vm *vm, const Value *value); /* owned */
int64_t fi_integer(const Value *value);
double fi_double(const Value *value);
bool fi_is_true(const Value *value);

/* Returns the owned text, or for a number the character of that code. */
String *fi_text_or_character(Vm *vm, const Value *value);

/* Orders two values in the view that `tag` picks. */
int fi_compare(Vm *vm, FiTag tag, const Value *left, const Value *right);

/* These return owned values, and take the text. The second has the tag that a form field would get. */
Value fi_tagged(Vm *vm, FiTag tag, String *text);
Value fi_typed(Vm *vm, String *text);

/* A double as it is read back from ten decimals. */
Value fi_rounded(double real);

/* Returns the buffer's text up to any NUL, and leaves it empty. */
Value fi_finish(Buffer *buffer);

static inline Value fi_empty(void)
{
    return value_string(string_empty());
}

/* operators.c: returns the owned result of a binary operator. */
Value fi_operate(Vm *vm, AstOperator operation, const Value *left, const Value *right);

/* patterns.c: returns the text without the matches of a basic regular expression. */
Value fi_delete_matches(Vm *vm, const String *pattern, const String *text);

/* escapes.c. All return owned strings, and read up to the first NUL. */

/* Magic quotes: puts a backslash before each `\`, `$` and `'`. */
String *fi_protect(Vm *vm, const char *text);
String *fi_escape(Vm *vm, const char *text, const char *special);
String *fi_strip_slashes(Vm *vm, const char *text);

/* Turns escapes into their bytes, as output does. The second leaves `\\` doubled. */
String *fi_decode(Vm *vm, const char *text);
String *fi_decode_header(Vm *vm, const char *text);

/* Appends the text so that HTML shows it as it is, whatever the page's character set. */
void fi_append_html(Buffer *page, const char *bytes, size_t length);

void fi_append_url_encoded(Buffer *buffer, const char *text);

/* Returns the protected line without the white space at its end. Takes `line`. */
Value fi_trimmed_line(Vm *vm, String *line);
