/* format.c: date() and its kin. */
#include "base/number.h"
#include "lib/builtin.h"
#include "lib/date/objects.h"
#include "request/errors.h"
#include <stdlib.h>

/* All that the letters of a format draw on. */
typedef struct View {
    const Moment *moment;
    const Observance *observance;
    Civil civil;
} View;

static View view_of(const Moment *moment)
{
    return (View){moment, moment_observance(moment), moment_civil(moment)};
}

static void append_padded(Buffer *buffer, int64_t number, size_t width)
{
    if (width == 2 && (uint64_t)number < 100) {
        buffer_append(buffer, (char[]){(char)('0' + number / 10), (char)('0' + number % 10)}, 2);
        return;
    }
    char digits[NUMBER_INT_TEXT_SIZE];
    size_t length = number_format_int(digits, number), sign = number < 0;
    buffer_append(buffer, digits, sign);
    if (length - sign < width)
        buffer_append_repeated(buffer, '0', width - (length - sign));
    buffer_append(buffer, digits + sign, length - sign);
}

/* Returns the digits to pad the letter's number to, or 0 if it stands for none. */
static size_t number_of_letter(const View *view, char letter, int64_t *number)
{
    const Civil *civil = &view->civil;
    switch (letter) {
    case 'd':
    case 'j':
        *number = civil->day;
        return letter == 'd' ? 2 : 1;
    case 'm':
    case 'n':
        *number = civil->month;
        return letter == 'm' ? 2 : 1;
    case 'Y':
        *number = civil->year;
        return 4;
    case 'y':
        *number = civil->year % 100;
        return civil->year < 0 ? 1 : 2;
    case 'H':
    case 'G':
        *number = civil->hour;
        return letter == 'H' ? 2 : 1;
    case 'h':
    case 'g':
        *number = (civil->hour + 11) % 12 + 1;
        return letter == 'h' ? 2 : 1;
    case 'i':
        *number = civil->minute;
        return 2;
    case 's':
        *number = civil->second;
        return 2;
    case 'u':
        *number = civil->microsecond;
        return 6;
    case 'v':
        *number = civil->microsecond / 1000;
        return 3;
    case 'w':
        *number = civil_weekday(civil);
        return 1;
    case 'N':
        *number = (civil_weekday(civil) + 6) % 7 + 1;
        return 1;
    case 'z':
        *number = civil_day_of_year(civil);
        return 1;
    case 'W':
        *number = civil_iso_week(civil).week;
        return 2;
    case 'o':
        *number = civil_iso_week(civil).year;
        return 1;
    case 't':
        *number = month_length(civil->year, civil->month);
        return 1;
    case 'L':
        *number = year_is_leap(civil->year);
        return 1;
    case 'B':
        *number = (floor_modulo(view->moment->timestamp, SECONDS_PER_DAY) + SECONDS_PER_HOUR) * 10 / 864 % 1000;
        return 3;
    case 'I':
        *number = view->observance->is_daylight;
        return 1;
    case 'Z':
        *number = view->observance->offset;
        return 1;
    case 'U':
        *number = view->moment->timestamp;
        return 1;
    default:
        return 0;
    }
}

static const char *ordinal_suffix(int64_t day)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[day % 10 <= 3 && day / 10 != 1 ? day % 10 : 0];
}

static void append_abbreviation(Buffer *buffer, const View *view)
{
    ZoneKind kind = view->moment->zone.kind;
    buffer_append_text(buffer, kind <= ZONE_OFFSET ? "GMT" : view->observance->abbreviation);
    if (kind == ZONE_OFFSET)
        offset_append(buffer, view->observance->offset, "");
}

static bool is_zulu(const View *view)
{
    const char *abbreviation = view->observance->abbreviation;
    if (view->moment->zone.kind <= ZONE_OFFSET)
        return view->observance->offset == 0;
    return strcmp(abbreviation, "UTC") == 0 || strcmp(abbreviation, "Z") == 0;
}

static void append_format(Buffer *buffer, const View *view, const char *format, size_t length);

/* In the two complete formats, the sign of a year counts toward its four places. */
static void append_complete(Buffer *buffer, const View *view, const char *before_year, const char *after_year)
{
    append_format(buffer, view, before_year, strlen(before_year));
    append_padded(buffer, view->civil.year, view->civil.year < 0 ? 3 : 4);
    append_format(buffer, view, after_year, strlen(after_year));
}

static void append_word(Buffer *buffer, const View *view, char letter)
{
    const Civil *civil = &view->civil;
    switch (letter) {
    case 'D':
        return buffer_append(buffer, weekday_names[civil_weekday(civil)], 3);
    case 'l':
        return buffer_append_text(buffer, weekday_names[civil_weekday(civil)]);
    case 'S':
        return buffer_append_text(buffer, ordinal_suffix(civil->day));
    case 'M':
        return buffer_append(buffer, month_names[civil->month - 1], 3);
    case 'F':
        return buffer_append_text(buffer, month_names[civil->month - 1]);
    case 'X':
    case 'x':
        if (civil->year >= (letter == 'X' ? 0 : 10000))
            buffer_append_byte(buffer, '+');
        return append_padded(buffer, civil->year, 4);
    case 'a':
        return buffer_append_text(buffer, civil->hour < 12 ? "am" : "pm");
    case 'A':
        return buffer_append_text(buffer, civil->hour < 12 ? "AM" : "PM");
    case 'p':
        return is_zulu(view) ? buffer_append_byte(buffer, 'Z') : append_word(buffer, view, 'P');
    case 'P':
    case 'O':
        return offset_append(buffer, view->observance->offset, letter == 'P' ? ":" : "");
    case 'T':
        return append_abbreviation(buffer, view);
    case 'e':
        return view->moment->zone.kind ? zone_append_name(buffer, &view->moment->zone)
                                       : buffer_append_text(buffer, "UTC");
    case 'c':
        return append_complete(buffer, view, "", "-m-d\\TH:i:sP");
    case 'r':
        return append_complete(buffer, view, "D, d M ", " H:i:s O");
    default:
        return buffer_append_byte(buffer, letter);
    }
}

static void append_format(Buffer *buffer, const View *view, const char *format, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        int64_t number;
        size_t width = number_of_letter(view, format[at], &number);
        if (width)
            append_padded(buffer, number, width);
        else if (format[at] == '\\')
            buffer_append_byte(buffer, format[++at]); /* at the end that is the NUL, as in PHP */
        else
            append_word(buffer, view, format[at]);
    }
}

void moment_format(Buffer *buffer, const Moment *moment, const char *format, size_t length)
{
    View view = view_of(moment);
    append_format(buffer, &view, format, length);
}

Value moment_formatted(Vm *vm, const Moment *moment, const String *format)
{
    Buffer text = buffer_new(vm);
    moment_format(&text, moment, format->bytes, format->length);
    return value_string(buffer_finish(&text));
}

void log_append_time(Vm *vm, Buffer *line)
{
    static const char format[] = "d-M-Y H:i:s e";
    Moment now = moment_now(zone_default(vm));
    moment_format(line, &now, format, strlen(format));
}

BUILTIN(date, "string $format, ?int $timestamp = null: string")
{
    Moment moment = moment_of_argument(&args[1], zone_default(vm));
    return give(result, moment_formatted(vm, &moment, args[0].string));
}

BUILTIN(gmdate, "string $format, ?int $timestamp = null: string")
{
    Moment moment = moment_of_argument(&args[1], (Zone){0});
    return give(result, moment_formatted(vm, &moment, args[0].string));
}

BUILTIN(idate, "string $format, ?int $timestamp = null: int|false")
{
    give(result, value_bool(false));
    if (args[0].string->length != 1)
        return builtin_warning(vm, "idate format is one char");
    Moment moment = moment_of_argument(&args[1], zone_default(vm));
    View view = view_of(&moment);
    char letter = args[0].string->bytes[0];
    int64_t number;
    if (letter == 'u' || letter == 'v' || !number_of_letter(&view, letter, &number))
        return builtin_warning(vm, "Unrecognized date format token");
    return give(result, value_int((int32_t)number));
}
