/* engines.c: Random\Engine and the classes that implement it. */
#include "lib/random/source.h"
#include "lib/standard/array/elements.h"
#include "lib/standard/array/raw_properties.h"
#include <stdlib.h>

#define FINAL_ENGINE(name) "namespace Random\\Engine; final class " #name " implements \\Random\\Engine {}"

typedef struct Pcg {
    RandomSource source;
    uint64_t words[2]; /* the high half first */
} Pcg;

typedef struct Xoshiro {
    RandomSource source;
    uint64_t words[4];
} Xoshiro;

static uint64_t rotate_left(uint64_t word, unsigned count)
{
    return word << (count & 63) | word >> (-count & 63);
}

/* PCG with one sequence and the XSL RR output, by O'Neill */

#define PCG_MULTIPLIER ((__uint128_t)2549297995355413924U << 64 | 4865540595714422341U)
#define PCG_INCREMENT ((__uint128_t)6364136223846793005U << 64 | 1442695040888963407U)

static void pcg_apply(Pcg *pcg, __uint128_t multiplier, __uint128_t increment)
{
    __uint128_t state = ((__uint128_t)pcg->words[0] << 64 | pcg->words[1]) * multiplier + increment;
    pcg->words[0] = state >> 64;
    pcg->words[1] = state;
}

static size_t pcg_generate(UNUSED Vm *vm, RandomSource *source, uint64_t *bits)
{
    Pcg *pcg = CONTAINER_OF(source, Pcg, source);
    pcg_apply(pcg, PCG_MULTIPLIER, PCG_INCREMENT);
    *bits = rotate_left(pcg->words[0] ^ pcg->words[1], -(pcg->words[0] >> 58));
    return sizeof(*bits);
}

/* xoshiro256**, by Blackman and Vigna */

static size_t xoshiro_generate(UNUSED Vm *vm, RandomSource *source, uint64_t *bits)
{
    uint64_t *words = CONTAINER_OF(source, Xoshiro, source)->words, shifted = words[1] << 17;
    *bits = rotate_left(words[1] * 5, 7) * 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 45);
    return sizeof(*bits);
}

static uint64_t split_mix(uint64_t *state)
{
    uint64_t word = *state += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

static bool xoshiro_is_zero(const Xoshiro *xoshiro)
{
    return !(xoshiro->words[0] | xoshiro->words[1] | xoshiro->words[2] | xoshiro->words[3]);
}

/* The classes */

static void *native_part(Object *engine)
{
    return (char *)engine - engine->class->native_size;
}

static void create_engine(UNUSED Vm *vm, Object *engine)
{
    RandomSource *source = native_part(engine);
    source->generate = engine->class == CLASS(Mt19937)               ? twister_generate
                       : engine->class == CLASS(PcgOneseq128XslRr64) ? pcg_generate
                                                                     : xoshiro_generate;
}

static bool clone_engine(UNUSED Vm *vm, Object *copy, Object *original)
{
    memcpy(native_part(copy), native_part(original), original->class->native_size);
    return true;
}

static const ObjectHandlers handlers = {.create = create_engine, .clone = clone_engine};

BUILTIN_CLASS(RandomEngine, "namespace Random; interface Engine { public function generate(): string; }");
BUILTIN_CLASS(CryptoSafeEngine, "namespace Random; interface CryptoSafeEngine extends Engine {}");
BUILTIN_CLASS(Mt19937, FINAL_ENGINE(Mt19937), .handlers = &handlers, .native_size = NATIVE_SIZE(Twister),
              .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(PcgOneseq128XslRr64, FINAL_ENGINE(PcgOneseq128XslRr64), .handlers = &handlers,
              .native_size = NATIVE_SIZE(Pcg), .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(Xoshiro256StarStar, FINAL_ENGINE(Xoshiro256StarStar), .handlers = &handlers,
              .native_size = NATIVE_SIZE(Xoshiro), .flags = CLASS_FORBIDS_DYNAMIC);
BUILTIN_CLASS(SecureEngine, "namespace Random\\Engine; final class Secure implements \\Random\\CryptoSafeEngine {}",
              .flags = CLASS_FORBIDS_DYNAMIC | CLASS_NOT_SERIALIZABLE | CLASS_NOT_CLONEABLE);

RandomSource *engine_source(Object *engine)
{
    if (engine->class->handlers == &handlers)
        return native_part(engine);
    return engine->class == CLASS(SecureEngine) ? &secure_source : NULL;
}

METHOD(Mt19937, __construct, "public", "?int $seed = null, int $mode = MT_RAND_MT19937")
{
    if (args[1].integer != 0 && args[1].integer != 1)
        return throw_argument_value(vm, 2, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
    return twister_seed(vm, NATIVE(Twister, self), &args[0], args[1].integer);
}

/* For a seed that is null or a string. */
static bool read_seed(Vm *vm, const Value *seed, uint64_t *words, size_t size)
{
    if (value_is_null(seed))
        return random_fill_securely(vm, words, size);
    if (seed->string->length != size)
        return throw_argument_value(vm, 1, "must be a %zu byte (%zu bit) string", size, 8 * size);
    memcpy(words, seed->string->bytes, size);
    return true;
}

METHOD(PcgOneseq128XslRr64, __construct, "public", "string|int|null $seed = null")
{
    Pcg *pcg = NATIVE(Pcg, self);
    uint64_t seed[2] = {0, args[0].integer};
    if (!value_is_int(args) && !read_seed(vm, args, seed, sizeof(seed)))
        return false;
    memcpy(pcg->words, seed, sizeof(seed));
    pcg_apply(pcg, 1, PCG_INCREMENT);
    pcg_apply(pcg, PCG_MULTIPLIER, PCG_INCREMENT);
    return true;
}

METHOD(Xoshiro256StarStar, __construct, "public", "string|int|null $seed = null")
{
    Xoshiro *xoshiro = NATIVE(Xoshiro, self);
    if (!value_is_int(args))
        return read_seed(vm, args, xoshiro->words, sizeof(xoshiro->words)) &&
               (!xoshiro_is_zero(xoshiro) || throw_argument_value(vm, 1, "must not consist entirely of NUL bytes"));
    uint64_t seed = args[0].integer;
    for (size_t at = 0; at < COUNT_OF(xoshiro->words); at++)
        xoshiro->words[at] = split_mix(&seed);
    return true;
}

/* A method of all three engines that have a state. */
#define ENGINE_METHOD(name, signature) \
    Native method_Mt19937_##name; \
    METHOD_ALIAS(PcgOneseq128XslRr64, name, method_Mt19937_##name, "public", signature); \
    METHOD_ALIAS(Xoshiro256StarStar, name, method_Mt19937_##name, "public", signature); \
    METHOD(Mt19937, name, "public", signature)

ENGINE_METHOD(generate, ": string")
{
    RandomSource *source = engine_source(self);
    uint64_t bits;
    size_t size = source->generate(vm, source, &bits);
    return size && give(result, value_bytes(vm, (const char *)&bits, size));
}
METHOD_ALIAS(SecureEngine, generate, method_Mt19937_generate, "public", ": string");

METHOD(PcgOneseq128XslRr64, jump, "public", "int $advance: void")
{
    if (args[0].integer < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    __uint128_t multiplier = PCG_MULTIPLIER, increment = PCG_INCREMENT;
    for (int64_t steps = args[0].integer; steps; steps /= 2) {
        if (steps % 2)
            pcg_apply(NATIVE(Pcg, self), multiplier, increment);
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
    return true;
}

static bool xoshiro_jump(Vm *vm, Xoshiro *xoshiro, const uint64_t polynomial[static 4])
{
    uint64_t sum[4] = {0}, ignored;
    for (size_t bit = 0; bit < 256; bit++) {
        for (size_t at = 0; at < COUNT_OF(sum) && (polynomial[bit / 64] >> bit % 64 & 1); at++)
            sum[at] ^= xoshiro->words[at];
        xoshiro_generate(vm, &xoshiro->source, &ignored);
    }
    memcpy(xoshiro->words, sum, sizeof(sum));
    return true;
}

METHOD(Xoshiro256StarStar, jump, "public", ": void")
{
    static const uint64_t by_2_128[] = {0x180ec6d33cfd0aba, 0xd5a61266f0c9392c, 0xa9582618e03fc9aa, 0x39abdc4529b1661c};
    return xoshiro_jump(vm, NATIVE(Xoshiro, self), by_2_128);
}

METHOD(Xoshiro256StarStar, jumpLong, "public", ": void")
{
    static const uint64_t by_2_192[] = {0x76e15d3efefdcbbf, 0xc5004e441c522fb3, 0x77710069854ee241, 0x39109bb02acbe635};
    return xoshiro_jump(vm, NATIVE(Xoshiro, self), by_2_192);
}

/* A state is serialized as its words, each in hexadecimal from the lowest byte; a Twister's position and mode follow.
 */

typedef struct Words {
    uint8_t *bytes;
    size_t size, count;
    Twister *twister; /* or NULL */
} Words;

static Words words_of(Object *engine)
{
    if (engine->class == CLASS(Mt19937))
        return (Words){(uint8_t *)NATIVE(Twister, engine)->words, sizeof(uint32_t), TWISTER_WORDS,
                       NATIVE(Twister, engine)};
    if (engine->class == CLASS(PcgOneseq128XslRr64))
        return (Words){(uint8_t *)NATIVE(Pcg, engine)->words, sizeof(uint64_t), 2, NULL};
    return (Words){(uint8_t *)NATIVE(Xoshiro, engine)->words, sizeof(uint64_t), 4, NULL};
}

static Value save_state(Vm *vm, Object *engine)
{
    Words words = words_of(engine);
    Array *state = array_new(vm, words.count + 2);
    while (state->count < words.count) {
        Buffer text = buffer_new(vm);
        for (size_t at = 0; at < words.size; at++)
            buffer_append_format(&text, "%02x", *words.bytes++);
        array_push(vm, state, value_string(buffer_finish(&text)));
    }
    if (words.twister) {
        array_push(vm, state, value_int(words.twister->position));
        array_push(vm, state, value_int(words.twister->is_legacy));
    }
    return value_array(state);
}

static bool restore_word(const Value *text, uint8_t *bytes, size_t size)
{
    if (!value_is_string(text) || text->string->length != 2 * size ||
        strspn(text->string->bytes, "0123456789abcdefABCDEF") != 2 * size)
        return false;
    uint64_t word = strtoull(text->string->bytes, NULL, 16);
    for (; size--; word >>= 8)
        bytes[size] = word;
    return true;
}

static bool is_int_up_to(const Value *value, int64_t largest)
{
    return value_is_int(value) && value->integer >= 0 && value->integer <= largest;
}

static bool restore_state(Object *engine, const Array *state)
{
    Words words = words_of(engine);
    if (state->count != words.count + (words.twister ? 2 : 0) || !array_is_list(state))
        return false;
    for (size_t at = 0; at < words.count; at++)
        if (!restore_word(array_find_int(state, (int64_t)at), words.bytes + at * words.size, words.size))
            return false;
    if (!words.twister)
        return engine->class != CLASS(Xoshiro256StarStar) || !xoshiro_is_zero(NATIVE(Xoshiro, engine));
    const Value *position = array_find_int(state, TWISTER_WORDS), *mode = array_find_int(state, TWISTER_WORDS + 1);
    if (!is_int_up_to(position, TWISTER_WORDS) || !is_int_up_to(mode, 1))
        return false;
    words.twister->position = position->integer;
    words.twister->is_legacy = mode->integer;
    return true;
}

ENGINE_METHOD(__serialize, ": array")
{
    Array *data = array_new(vm, 2);
    array_push(vm, data, value_array(array_empty()));
    array_push(vm, data, save_state(vm, self));
    return give(result, value_array(data));
}

ENGINE_METHOD(__unserialize, "array $data: void")
{
    const Value *members = array_find_int(args[0].array, 0), *state = array_find_int(args[0].array, 1);
    return (args[0].array->count == 2 && members && value_is_array(members) && state && value_is_array(state) &&
            raw_properties_load(vm, self, members->array, false) && restore_state(self, state->array)) ||
           throw_exception(vm, CLASS(Exception), 0, "Invalid serialization data for %s object",
                           class_name(self->class));
}

ENGINE_METHOD(__debugInfo, ": array")
{
    Array *info = array_new_hash(vm, 1);
    array_set_text(vm, &info, "__states", save_state(vm, self));
    return give(result, value_array(info));
}
