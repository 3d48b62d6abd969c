/* number.h: numbers to text and back, as PHP does it, whatever the process's locale. */
#pragma once
#include "base/buffer.h"

#define NUMBER_INT_TEXT_SIZE 21

/* Writes the digits, without a NUL, and returns their count. */
size_t number_format_int(char text[static NUMBER_INT_TEXT_SIZE], int64_t integer);

#define NUMBER_FIXED_TEXT_SIZE 24

/* Writes what "%.*f" would of a finite magnitude, without a NUL, and returns its length. Returns 0 if that takes more
 * than some 18 digits, which is left to libc. */
size_t number_format_fixed(char text[static NUMBER_FIXED_TEXT_SIZE], double magnitude, int places);

/* Appends `real` as `echo` shows it at `precision` significant digits ("1.0E+25", "-0", "INF", "NAN").
 * A precision of -1 gives the shortest digits that read back the same. */
void number_append_float(Buffer *buffer, double real, int precision);

/* The same, with ".0" after a finite number that would read back as an integer, as var_export() shows it. */
void number_append_float_literal(Buffer *buffer, double real, int precision);

typedef enum NumberKind {
    NUMBER_NONE,
    NUMBER_INT,
    NUMBER_FLOAT
} NumberKind;

typedef struct Number {
    NumberKind kind;
    bool has_trailing_text; /* "12 apples"; white space at either end does not count */
    bool overflowed;        /* written as an integer, but too large for one */
    union {
        int64_t integer;
        double real;
    };
} Number;

/* Reads the number that a PHP numeric string starts with. */
Number number_parse(const char *bytes, size_t length);

/* Reads a decimal float at the very start of `bytes`, and stores how many bytes it had in `used` unless that is NULL.
 */
double number_parse_float(const char *bytes, size_t length, size_t *used);

/* Whether the text is the one way to write an int64_t in decimal, which makes it an integer array key. */
bool number_parse_canonical_int(const char *bytes, size_t length, int64_t *integer);
