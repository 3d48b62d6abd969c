/* parse_format.c: createFromFormat()'s letters. */
#include "lib/date/parsed.h"
#include <apr_lib.h>

#define SEPARATORS ";:/.,-()"

typedef struct Reader {
    Vm *vm;
    const char *text, *at, *end;
    const char *field; /* where the current one starts */
    bool allows_trailing, resets_unparsed;
    Parsed parsed;
} Reader;

static void fail(Reader *reader, const char *message)
{
    parsed_fail(reader->vm, &reader->parsed, (size_t)(reader->field - reader->text), *reader->field, message);
}

static void warn(Reader *reader, const char *message)
{
    parsed_warn(reader->vm, &reader->parsed, (size_t)(reader->at - reader->text), message);
}

/* Returns the count of digits. As in PHP, it complains of what comes before them but goes on. */
static int read_digits(Reader *reader, int most, int64_t *number)
{
    if (!apr_isdigit(*reader->at))
        fail(reader, "Unexpected data found.");
    reader->at += strcspn(reader->at, "0123456789");
    int count = 0;
    for (*number = 0; count < most && apr_isdigit(*reader->at); count++)
        *number = wrapping_add(wrapping_multiply(*number, 10), *reader->at++ - '0');
    return count;
}

static bool read_number(Reader *reader, int fewest, int most, int64_t *field, const char *complaint)
{
    int64_t number;
    int count = read_digits(reader, most, &number);
    if (count >= fewest)
        *field = number;
    else
        fail(reader, complaint);
    return count >= fewest;
}

static bool read_signed(Reader *reader, int64_t *field)
{
    bool is_negative = *reader->at == '-';
    reader->at += is_negative || *reader->at == '+';
    if (!read_number(reader, 1, 19, field, "Found unexpected data"))
        return false;
    if (*field < 0 && !(is_negative && *field == INT64_MIN))
        fail(reader, "Number out of range");
    *field = wrapping_multiply(*field, is_negative ? -1 : 1);
    return true;
}

/* The word is the whole run of letters, or for a weekday all up to a separator. */
static bool read_word(Reader *reader, WordKind kind, int64_t *meaning, const char *complaint)
{
    char word[16] = "";
    size_t length = 0;
    for (; kind == WORD_WEEKDAY ? !strchr(SEPARATORS " \t", *reader->at) : apr_isalpha(*reader->at);
         reader->at++, length++)
        if (length < sizeof word - 1)
            word[length] = (char)apr_toupper(*reader->at);
    int64_t found;
    if (!length || word_match(kind, word, SIZE_MAX, &found) != length) {
        fail(reader, complaint);
        return false;
    }
    *meaning = found;
    return true;
}

static void read_weekday(Reader *reader)
{
    int64_t weekday;
    if (!read_word(reader, WORD_WEEKDAY, &weekday, "A textual day could not be found"))
        return;
    reader->parsed.has_relative = true;
    reader->parsed.relative.weekday = (int)weekday;
    reader->parsed.relative.weekday_rule = WEEKDAY_FROM_TODAY;
}

static void read_day_of_year(Reader *reader)
{
    Civil *civil = &reader->parsed.civil;
    int64_t day;
    if (civil->year == UNSET)
        fail(reader, "A 'day of year' can only come after a year has been found");
    if (read_number(reader, 1, 3, &day, "A three digit day-of-year could not be found") && civil->year != UNSET) {
        Civil date = {.year = civil->year, .month = 1, .day = day + 1};
        civil_normalize(&date);
        civil->year = date.year;
        civil->month = date.month;
        civil->day = date.day;
    }
}

static void read_meridian(Reader *reader)
{
    int64_t *hour = &reader->parsed.civil.hour;
    if (*hour == UNSET)
        fail(reader, "Meridian can only come after an hour has been found");
    reader->at += strcspn(reader->at, "AaPp");
    const char *letter = reader->at;
    const char *rest = !*letter ? NULL : letter[1] == '.' ? ".m." : "m";
    if (!rest || strncasecmp(letter + 1, rest, strlen(rest)) != 0) {
        reader->at += rest != NULL;
        return fail(reader, "A meridian could not be found");
    }
    reader->at += 1 + strlen(rest);
    if (*hour != UNSET)
        *hour = (*hour == 12 ? 0 : *hour) + ((*letter | ' ') == 'p' ? 12 : 0);
}

static void read_fraction(Reader *reader, int most, const char *complaint)
{
    int64_t number;
    int count = read_digits(reader, most, &number);
    if (!count)
        return fail(reader, complaint);
    while (count++ < 6)
        number *= 10;
    reader->parsed.civil.microsecond = number;
}

static void read_timestamp(Reader *reader)
{
    Parsed *parsed = &reader->parsed;
    int64_t timestamp;
    if (!read_signed(reader, &timestamp))
        return;
    int64_t microsecond = parsed->civil.microsecond;
    parsed->civil = civil_from_timestamp(timestamp, 0);
    parsed->civil.microsecond = microsecond;
    parsed->zone = zone_of_offset(0);
    parsed->zone_count = 1;
}

static void read_zone(Reader *reader)
{
    reader->parsed.zone = zone_read(reader->vm, &reader->at, reader->end);
    reader->parsed.zone_count = 1;
    if (!reader->parsed.zone.kind)
        fail(reader, "The timezone could not be found in the database");
}

static void read_one_of(Reader *reader, const char *bytes, const char *complaint)
{
    if (strchr(bytes, *reader->at))
        reader->at++;
    else
        fail(reader, complaint);
}

static void skip_blanks(Reader *reader)
{
    for (size_t length = 1; length; reader->at += length)
        length = *reader->at == ' ' || *reader->at == '\t' ? 1
                 : strncmp(reader->at, "\u00a0", 2) == 0   ? 2
                 : strncmp(reader->at, "\u202f", 3) == 0   ? 3
                                                           : 0;
}

static void skip_ordinal_suffix(Reader *reader)
{
    static const char *const suffixes[] = {"st", "nd", "rd", "th"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strncasecmp(reader->at, suffixes[i], 2) == 0) {
            reader->at += 2;
            return;
        }
    }
}

/* Returns false unless the letter is one that needs no text. */
static bool apply_modifier(Reader *reader, char letter)
{
    if (letter == '!') {
        reader->parsed.civil = (Civil){1970, 1, 1, 0, 0, 0, 0};
        reader->parsed.zone.kind = ZONE_NONE;
    }
    reader->resets_unparsed |= letter == '|';
    reader->allows_trailing |= letter == '+';
    return letter == '!' || letter == '|' || letter == '+';
}

static void read_field(Reader *reader, char letter)
{
    Civil *civil = &reader->parsed.civil;
    switch (letter) {
    case 'D':
    case 'l':
        return read_weekday(reader);
    case 'd':
    case 'j':
        read_number(reader, 1, 2, &civil->day, "A two digit day could not be found");
        return;
    case 'S':
        return skip_ordinal_suffix(reader);
    case 'z':
        return read_day_of_year(reader);
    case 'm':
    case 'n':
        read_number(reader, 1, 2, &civil->month, "A two digit month could not be found");
        return;
    case 'M':
    case 'F':
        read_word(reader, WORD_MONTH, &civil->month, "A textual month could not be found");
        return;
    case 'y':
        if (read_number(reader, 1, 2, &civil->year, "A two digit year could not be found"))
            civil->year += civil->year < 70 ? 2000 : 1900;
        return;
    case 'Y':
        read_number(reader, 1, 4, &civil->year, "A four digit year could not be found");
        return;
    case 'x':
    case 'X':
        read_signed(reader, &civil->year);
        return;
    case 'g':
    case 'h':
    case 'G':
    case 'H':
        if (read_number(reader, 1, 2, &civil->hour, "A two digit hour could not be found") && apr_islower(letter) &&
            civil->hour > 12)
            fail(reader, "Hour cannot be higher than 12");
        return;
    case 'a':
    case 'A':
        return read_meridian(reader);
    case 'i':
        read_number(reader, 2, 2, &civil->minute, "A two digit minute could not be found");
        return;
    case 's':
        read_number(reader, 2, 2, &civil->second, "A two digit second could not be found");
        return;
    case 'u':
        return read_fraction(reader, 6, "A six digit microsecond could not be found");
    case 'v':
        return read_fraction(reader, 3, "A three digit millisecond could not be found");
    case 'U':
        return read_timestamp(reader);
    case 'e':
    case 'O':
    case 'P':
    case 'p':
    case 'T':
        return read_zone(reader);
    case ' ':
        return skip_blanks(reader);
    case '#':
        return read_one_of(reader, SEPARATORS, "The separation symbol ([;:/.,-]) could not be found");
    case '?':
        reader->at++;
        return;
    case '*':
        reader->at += 1 + strcspn(reader->at + 1, " \t.,:;/-0123456789");
        return;
    default:
        if (strchr(SEPARATORS, letter))
            return read_one_of(reader, (char[]){letter, '\0'}, "The separation symbol could not be found");
        if (!apply_modifier(reader, letter) && *reader->at++ != letter)
            fail(reader, "The format separator does not match");
    }
}

static void fill(int64_t *field, int64_t value)
{
    if (*field == UNSET)
        *field = value;
}

static void finish(Reader *reader)
{
    Civil *civil = &reader->parsed.civil;
    if (reader->resets_unparsed) {
        fill(&civil->year, 1970);
        fill(&civil->month, 1);
        fill(&civil->day, 1);
        fill(&civil->hour, 0);
    }
    if (civil->hour != UNSET || civil->minute != UNSET || civil->second != UNSET || civil->microsecond != UNSET) {
        fill(&civil->hour, 0);
        fill(&civil->minute, 0);
        fill(&civil->second, 0);
        fill(&civil->microsecond, 0);
    }
    if (civil->hour > 23 || civil->minute > 59 || civil->second > 59)
        warn(reader, "The parsed time was invalid");
    if (civil->year != UNSET && civil->month != UNSET && civil->day != UNSET &&
        !date_is_valid(civil->year, civil->month, civil->day))
        warn(reader, "The parsed date was invalid");
}

Parsed parse_date_by_format(Vm *vm, const char *format, const char *text)
{
    Reader reader = {vm, text, text, text + strlen(text), text, .parsed = parsed_new()};
    for (; *format && *reader.at; format++) {
        reader.field = reader.at;
        if (*format != '\\')
            read_field(&reader, *format);
        else if (!format[1])
            fail(&reader, "Escaped character expected");
        else
            read_one_of(&reader, (char[]){*++format, '\0'}, "The escaped character could not be found");
    }
    reader.field = reader.at;
    if (*reader.at && reader.allows_trailing)
        warn(&reader, "Trailing data");
    else if (*reader.at)
        fail(&reader, "Trailing data");
    while (*format && apply_modifier(&reader, *format))
        format++;
    if (*format)
        fail(&reader, "Not enough data available to satisfy format");
    finish(&reader);
    return reader.parsed;
}
