/* source.c: the kernel's random bits, the Mersenne Twister, and uniform choices from any source. */
#include "lib/random/source.h"
#include "lib/standard/array/elements.h"
#include <errno.h>
#include <sys/random.h>

#define TWISTER_SHIFT 397
#define LONGEST_READ ((size_t)1 << 20)

bool random_fill_securely(Vm *vm, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        vm_check_time(vm);
        ssize_t count = getrandom((char *)bytes + done, size - done < LONGEST_READ ? size - done : LONGEST_READ, 0);
        if (count < 0 && errno != EINTR)
            return throw_exception(vm, CLASS(RandomException), 0, "Could not gather sufficient random data");
        done += count > 0 ? count : 0;
    }
    return true;
}

static size_t generate_securely(Vm *vm, UNUSED RandomSource *source, uint64_t *bits)
{
    return random_fill_securely(vm, bits, sizeof(*bits)) ? sizeof(*bits) : 0;
}

RandomSource secure_source = {generate_securely};

/* MT19937, by Matsumoto and Nishimura */

static void twist(Twister *twister)
{
    uint32_t *words = twister->words;
    for (size_t at = 0; at < TWISTER_WORDS; at++) {
        uint32_t next = words[(at + 1) % TWISTER_WORDS], joined = (words[at] & 0x80000000) | (next & 0x7fffffff);
        bool is_odd = (twister->is_legacy ? words[at] : next) & 1;
        words[at] = words[(at + TWISTER_SHIFT) % TWISTER_WORDS] ^ joined >> 1 ^ (is_odd ? 0x9908b0df : 0);
    }
    twister->position = 0;
}

size_t twister_generate(UNUSED Vm *vm, RandomSource *source, uint64_t *bits)
{
    Twister *twister = CONTAINER_OF(source, Twister, source);
    if (twister->position >= TWISTER_WORDS)
        twist(twister);
    uint32_t word = twister->words[twister->position++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680;
    word ^= word << 15 & 0xefc60000;
    *bits = word ^ word >> 18;
    return sizeof(word);
}

bool twister_seed(Vm *vm, Twister *twister, const Value *seed, bool is_legacy)
{
    uint32_t word = seed->integer;
    if ((is_legacy && !raise_deprecation(vm, "The MT_RAND_PHP variant of Mt19937 is deprecated")) ||
        (value_is_null(seed) && !random_fill_securely(vm, &word, sizeof(word))))
        return false;
    for (uint32_t at = 0; at < TWISTER_WORDS; at++) {
        twister->words[at] = word;
        word = 1812433253 * (word ^ word >> 30) + at + 1;
    }
    twister->source.generate = twister_generate;
    twister->is_legacy = is_legacy;
    twist(twister);
    return true;
}

/* Uniform choices */

uint64_t random_bits(Vm *vm, RandomSource *source, size_t size)
{
    uint64_t all = 0, bits;
    for (size_t done = 0, count; done < size; done += count) {
        if (!(count = source->generate(vm, source, &bits)))
            return 0;
        all |= bits << 8 * done;
    }
    return all;
}

bool throw_too_many_attempts(Vm *vm)
{
    return throw_exception(vm, CLASS(BrokenRandomEngineError), 0,
                           "Failed to generate an acceptable random number in %d attempts", RANDOM_ATTEMPTS);
}

/* Draws again while the number falls in the last, incomplete run of remainders. */
ALWAYS_INLINE uint64_t draw_up_to(Vm *vm, RandomSource *source, uint64_t largest, size_t size)
{
    uint64_t ceiling = UINT64_MAX >> (64 - 8 * size), count = largest + 1;
    if ((count & largest) == 0)
        return random_bits(vm, source, size) & largest;
    for (int attempt = 0; attempt <= RANDOM_ATTEMPTS; attempt++) {
        uint64_t bits = random_bits(vm, source, size) & ceiling;
        if (LIKELY(bits <= ceiling - count) || bits < ceiling - ceiling % count)
            return bits % count;
    }
    return throw_too_many_attempts(vm);
}

uint64_t random_up_to_widely(Vm *vm, RandomSource *source, uint64_t largest)
{
    return draw_up_to(vm, source, largest, sizeof(uint64_t));
}

uint64_t random_up_to(Vm *vm, RandomSource *source, uint64_t largest)
{
    return largest > UINT32_MAX ? random_up_to_widely(vm, source, largest)
                                : draw_up_to(vm, source, largest, sizeof(uint32_t));
}

int64_t random_between(Vm *vm, RandomSource *source, int64_t low, int64_t high)
{
    if (source->generate != twister_generate || !CONTAINER_OF(source, Twister, source)->is_legacy)
        return (int64_t)(low + random_up_to(vm, source, (uint64_t)high - low));
    double fraction = (double)(random_bits(vm, source, sizeof(uint32_t)) >> 1) / 0x1p31;
    return (int64_t)(low + (uint64_t)(((double)high - (double)low + 1) * fraction));
}

Array *random_shuffle_array(Vm *vm, RandomSource *source, const Array *array)
{
    Array *list = array_values(vm, array);
    Value *values = array_separate(vm, &list)->values;
    list->pointer = 0;
    for (uint32_t count = list->count; count > 1 && !vm->exception; count--) {
        Value *chosen = &values[random_up_to(vm, source, count - 1)], last = values[count - 1];
        values[count - 1] = *chosen;
        *chosen = last;
    }
    return list;
}

String *random_shuffle_bytes(Vm *vm, RandomSource *source, const String *string)
{
    String *shuffled = string_allocate(vm, string->length);
    char *bytes = memcpy(shuffled->bytes, string->bytes, string->length);
    for (size_t count = string->length; count > 1 && !vm->exception; count--) {
        char *chosen = &bytes[random_up_to(vm, source, count - 1)], last = bytes[count - 1];
        bytes[count - 1] = *chosen;
        *chosen = last;
        vm_check_time(vm);
    }
    return shuffled;
}

/* Sets `wanted` of the `count` marks. */
static void mark_at_random(Vm *vm, RandomSource *source, bool *marks, uint32_t count, uint32_t wanted)
{
    for (int failures = 0; wanted && !vm->exception;) {
        bool *mark = &marks[random_up_to(vm, source, count - 1)];
        failures = *mark ? failures + 1 : 0;
        wanted -= !*mark;
        *mark = true;
        if (failures > RANDOM_ATTEMPTS)
            throw_too_many_attempts(vm);
    }
}

static uint32_t pick_position(Vm *vm, RandomSource *source, const Array *array)
{
    if (array->count * 2 < array->used) {
        uint32_t position = array_first_position(array);
        for (uint64_t skipped = random_up_to(vm, source, array->count - 1); skipped; skipped--)
            position = array_skip_holes(array, position + 1);
        return position;
    }
    for (int attempt = 0; attempt <= RANDOM_ATTEMPTS && !vm->exception; attempt++) {
        uint32_t position = random_up_to(vm, source, array->used - 1);
        if (!value_is_undefined(array_value_at(array, position)))
            return position;
    }
    if (!vm->exception)
        throw_too_many_attempts(vm);
    return array_first_position(array);
}

bool random_pick_keys(Vm *vm, RandomSource *source, const Value *args, Value *result)
{
    const Array *array = args[0].array;
    int64_t wanted = args[1].integer;
    if (!array->count)
        return throw_argument_value(vm, 1, "must not be empty");
    if (wanted < 1 || wanted > array->count)
        return throw_argument_value(vm, 2, "must be between 1 and the number of elements in argument #1 ($array)");
    Array *keys = array_new(vm, wanted);
    if (wanted == 1) {
        array_push(vm, keys, array_key_value(array_key_at(array, pick_position(vm, source, array))));
        return give_array(vm, result, keys);
    }
    bool marks_the_rest = wanted > array->count / 2;
    bool *marks = heap_allocate_zeroed(&vm->heap, array->count), *mark = marks;
    mark_at_random(vm, source, marks, array->count, marks_the_rest ? array->count - wanted : wanted);
    ARRAY_FOREACH (array, entry)
        if (*mark++ != marks_the_rest)
            array_push(vm, keys, array_key_value(entry.key));
    vm_free(vm, marks, array->count);
    return give_array(vm, result, keys);
}
