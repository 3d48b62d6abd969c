/* phonetic.c: keys for how an English word sounds: Soundex, and Lawrence Philips's Metaphone. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

enum {
    SOUNDEX_LENGTH = 4
};

BUILTIN(soundex, "string $string: string")
{
    /* For A to Z. As in PHP, H and W separate two like consonants just as a vowel does. */
    static const char codes[] = "01230120022455012623010202";
    const String *word = args[0].string;
    char key[] = "0000", last = '\0';
    size_t length = 0;

    for (size_t i = 0; i < word->length && length < SOUNDEX_LENGTH; i++) {
        if (!ascii_is_letter(word->bytes[i]))
            continue;
        char letter = ascii_upper(word->bytes[i]), code = codes[letter - 'A'];
        if (!length)
            key[length++] = letter;
        else if (code > '0' && code != last)
            key[length++] = code;
        last = code;
    }
    return give(result, value_bytes(vm, key, SOUNDEX_LENGTH));
}

/* A place in a word that is in uppercase and ends with a NUL. */
typedef struct Spelling {
    const char *start, *at;
} Spelling;

static bool is_one_of(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static bool is_vowel(char letter)
{
    return is_one_of(letter, "AEIOU");
}

static char behind(const Spelling *word, ptrdiff_t distance)
{
    return word->at - word->start >= distance ? word->at[-distance] : '\0';
}

static bool is_next(const Spelling *word, const char *letters)
{
    return !strncmp(word->at + 1, letters, strlen(letters));
}

static bool is_before_soft_vowel(const Spelling *word)
{
    return is_one_of(word->at[1], "EIY");
}

/* Gives `sound` for this letter and the next `count`. */
static const char *swallow(Spelling *word, int count, const char *sound)
{
    word->at += count;
    return sound;
}

static const char *sound_of_c(Spelling *word)
{
    if (is_before_soft_vowel(word))
        return swallow(word, 1, is_next(word, "IA") ? "X" : behind(word, 1) == 'S' ? "" : "S");
    return is_next(word, "H") ? swallow(word, 1, "X") : "K";
}

static const char *sound_of_g(Spelling *word)
{
    if (is_next(word, "H"))
        return is_one_of(behind(word, 3), "BDH") || behind(word, 4) == 'H' ? "" : swallow(word, 1, "F");
    if (is_next(word, "N"))
        return !ascii_is_letter(word->at[2]) || is_next(word, "NED") ? "" : "K";
    return is_before_soft_vowel(word) && behind(word, 1) != 'G' ? "J" : "K";
}

static const char *sound_of_t(Spelling *word)
{
    if (is_next(word, "IO") || is_next(word, "IA"))
        return "X";
    if (is_next(word, "H"))
        return swallow(word, 1, "0");
    return is_next(word, "CH") ? "" : "T";
}

/* Returns NULL for a letter that sounds as it is written. */
static const char *sound_of_letter(Spelling *word)
{
    switch (*word->at) {
    case 'B':
        return behind(word, 1) == 'M' ? "" : NULL;
    case 'C':
        return sound_of_c(word);
    case 'D':
        return is_next(word, "G") && is_one_of(word->at[2], "EIY") ? swallow(word, 1, "J") : "T";
    case 'G':
        return sound_of_g(word);
    case 'H':
        return is_vowel(word->at[1]) && !is_one_of(behind(word, 1), "CGPST") ? NULL : "";
    case 'K':
        return behind(word, 1) == 'C' ? "" : NULL;
    case 'P':
        return is_next(word, "H") ? "F" : NULL;
    case 'Q':
        return "K";
    case 'S':
        return is_next(word, "IO") || is_next(word, "IA") ? "X" : is_next(word, "H") ? swallow(word, 1, "X") : NULL;
    case 'T':
        return sound_of_t(word);
    case 'V':
        return "F";
    case 'W':
    case 'Y':
        return is_vowel(word->at[1]) ? NULL : "";
    case 'X':
        return "KS";
    case 'Z':
        return "S";
    default:
        return is_one_of(*word->at, "FJLMNR") ? NULL : "";
    }
}

/* Appends the sound of a beginning that has a rule of its own, and moves past it. */
static void sound_beginning(Spelling *word, Buffer *key)
{
    char first = word->at[0], second = first ? word->at[1] : '\0';

    if ((first == 'A' && second == 'E') || (is_one_of(first, "GKP") && second == 'N') ||
        (first == 'W' && second == 'R')) {
        buffer_append_byte(key, second);
        word->at += 2;
    } else if (first == 'W' && is_one_of(second, "HAEIOU")) {
        buffer_append_byte(key, first);
        word->at += 2;
    } else if (first == 'X' || is_vowel(first)) {
        buffer_append_byte(key, first == 'X' ? 'S' : first);
        word->at++;
    }
}

BUILTIN(metaphone, "string $string, int $max_phonemes = 0: string")
{
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");

    size_t limit = args[1].integer ? (size_t)args[1].integer : SIZE_MAX;
    String *uppercase = string_to_upper(vm, args[0].string);
    Spelling word = {uppercase->bytes, uppercase->bytes};
    Buffer key = buffer_new(vm);

    while (*word.at && !ascii_is_letter(*word.at))
        word.at++;
    for (sound_beginning(&word, &key); *word.at && key.length < limit; word.at++) {
        if (*word.at == behind(&word, 1) && *word.at != 'C')
            continue;
        const char *sound = sound_of_letter(&word);
        if (sound)
            buffer_append_text(&key, sound);
        else
            buffer_append_byte(&key, *word.at);
    }
    string_release(vm, uppercase);
    return give_buffer(result, &key);
}
