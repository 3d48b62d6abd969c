/* contexts.c: compressing and expanding a piece at a time. */
#include "lib/standard/file/file.h"
#include "lib/zlib/flow.h"

#define ZLIB_CONSTANT(name) CONSTANT_INT(ZLIB_##name, Z_##name)

ZLIB_CONSTANT(NO_FLUSH);
ZLIB_CONSTANT(PARTIAL_FLUSH);
ZLIB_CONSTANT(SYNC_FLUSH);
ZLIB_CONSTANT(FULL_FLUSH);
ZLIB_CONSTANT(BLOCK);
ZLIB_CONSTANT(FINISH);
ZLIB_CONSTANT(FILTERED);
ZLIB_CONSTANT(HUFFMAN_ONLY);
ZLIB_CONSTANT(RLE);
ZLIB_CONSTANT(FIXED);
ZLIB_CONSTANT(DEFAULT_STRATEGY);
ZLIB_CONSTANT(OK);
ZLIB_CONSTANT(STREAM_END);
ZLIB_CONSTANT(NEED_DICT);
ZLIB_CONSTANT(ERRNO);
ZLIB_CONSTANT(STREAM_ERROR);
ZLIB_CONSTANT(DATA_ERROR);
ZLIB_CONSTANT(MEM_ERROR);
ZLIB_CONSTANT(BUF_ERROR);
ZLIB_CONSTANT(VERSION_ERROR);

typedef struct Context {
    Flow flow;
    String *dictionary; /* or NULL */
    int status;
} Context;

static void free_context(Vm *vm, Object *object)
{
    Context *context = NATIVE(Context, object);
    flow_end(&context->flow);
    if (context->dictionary)
        string_release(vm, context->dictionary);
}

#define CONTEXT_CLASS(name, maker) \
    BUILTIN_CLASS(name, "final class " #name " {}", .native_size = NATIVE_SIZE(Context), \
                  .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE, \
                  .handlers = &(const ObjectHandlers){.free = free_context, \
                                                      .construct_error = "Cannot directly construct " #name \
                                                                         ", use " maker "() instead"})

CONTEXT_CLASS(DeflateContext, "deflate_init");
CONTEXT_CLASS(InflateContext, "inflate_init");

static bool read_option(Vm *vm, const Array *options, const char *name, int lowest, int highest, int *number)
{
    const Value *option = array_find_text(options, name);
    int64_t given = option ? value_to_int(vm, option) : *number;
    *number = (int)given;
    return given >= lowest && given <= highest;
}

static bool read_compression(Vm *vm, const Array *options, Compression *compression)
{
    if (!read_option(vm, options, "level", -1, 9, &compression->level))
        return throw_value_error(vm, "deflate_init(): \"level\" option must be between -1 and 9");
    if (!read_option(vm, options, "memory", 1, 9, &compression->memory))
        return throw_value_error(vm, "deflate_init(): \"memory\" option must be between 1 and 9");
    if (!read_option(vm, options, "window", 8, 15, &compression->window))
        return throw_value_error(vm, "deflate_init(): \"window\" option must be between 8 and 15");
    return read_option(vm, options, "strategy", Z_DEFAULT_STRATEGY, Z_FIXED, &compression->strategy) ||
           throw_value_error(vm, "deflate_init(): \"strategy\" option must be one of ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, "
                                 "ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY");
}

static bool read_dictionary(Vm *vm, const Array *options, Context *context)
{
    const Value *option = array_find_text(options, "dictionary");
    if (option && value_is_string(option))
        context->dictionary = string_retain(option->string);
    if (!option || value_is_string(option))
        return true;
    if (!value_is_array(option))
        return throw_argument_type(vm, 2, "must be of type zero-terminated string or array, %s given",
                                   value_describe(option));
    Buffer words = buffer_new(vm);
    Array *list = array_retain(option->array);
    ARRAY_FOREACH (list, entry) {
        String *word = value_to_string(vm, entry.value);
        if (!word)
            break;
        if (!word->length || string_has_nul(word))
            throw_argument_value(vm, 2, "must not contain %s",
                                 word->length ? "strings with null bytes" : "empty strings");
        buffer_append(&words, word->bytes, word->length + 1);
        string_release(vm, word);
    }
    array_release(vm, list);
    context->dictionary = buffer_finish(&words);
    return !vm->exception;
}

static int window_bits(int64_t encoding, int window)
{
    return encoding == ENCODING_RAW ? -window : (int)encoding - MAX_WBITS + window;
}

static bool use_dictionary(Context *context)
{
    const String *words = context->dictionary;
    return words && (context->flow.compresses ? deflateSetDictionary : inflateSetDictionary)(
                        &context->flow.zlib, (const Bytef *)words->bytes, words->length) == Z_OK;
}

static bool start_deflating(Vm *vm, Context *context, int64_t encoding, const Array *options)
{
    enum {
        DEFAULT_MEMORY_LEVEL = 8
    };
    Compression compression = {MAX_WBITS, Z_DEFAULT_COMPRESSION, DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY};
    if (!read_compression(vm, options, &compression) || !read_dictionary(vm, options, context))
        return false;
    if (!is_encoding(encoding))
        return throw_argument_value(vm, 1, "must be one of " ENCODING_CHOICES);
    compression.window = window_bits(encoding, compression.window);
    if (flow_start_compressing(vm, &context->flow, compression) == Z_OK)
        use_dictionary(context);
    return context->flow.is_open;
}

static bool start_inflating(Vm *vm, Context *context, int64_t encoding, const Array *options)
{
    int window = MAX_WBITS;
    if (!read_option(vm, options, "window", 8, 15, &window))
        return throw_value_error(vm, "zlib window size (logarithm) (%d) must be within 8..15", window);
    if (!read_dictionary(vm, options, context))
        return false;
    if (!is_encoding(encoding))
        return throw_value_error(
            vm, "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE");
    if (flow_start_expanding(vm, &context->flow, window_bits(encoding, window)) == Z_OK && encoding == ENCODING_RAW)
        use_dictionary(context);
    return context->flow.is_open;
}

static bool give_context(Vm *vm, const Value *args, bool compresses, Value *result)
{
    Array *options = value_to_array(vm, &args[1]);
    if (!options)
        return false;
    Object *object = object_new(vm, compresses ? CLASS(DeflateContext) : CLASS(InflateContext));
    bool is_started =
        (compresses ? start_deflating : start_inflating)(vm, NATIVE(Context, object), args[0].integer, options);
    array_release(vm, options);
    if (is_started)
        return give(result, value_object(object));
    object_release(vm, object);
    return !vm->exception &&
           give_false_warning(vm, result, "Failed allocating zlib.%sflate context", compresses ? "de" : "in");
}

BUILTIN(deflate_init, "int $encoding, object|array $options = []: DeflateContext|false")
{
    return give_context(vm, args, true, result);
}

BUILTIN(inflate_init, "int $encoding, object|array $options = []: InflateContext|false")
{
    return give_context(vm, args, false, result);
}

BUILTIN(deflate_add, "DeflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH: string|false")
{
    Context *context = NATIVE(Context, args[0].object);
    const String *data = args[1].string;
    if (args[2].integer < Z_NO_FLUSH || args[2].integer > Z_BLOCK)
        return throw_argument_value(vm, 3,
                                    "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, "
                                    "ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH");
    int flush = (int)args[2].integer;
    if (context->status == Z_STREAM_END)
        context->status = (context->flow.compresses ? deflateReset : inflateReset)(&context->flow.zlib);
    if (!data->length && flush != Z_FINISH)
        return give(result, value_string(string_empty()));

    Buffer output = buffer_new(vm);
    size_t used = data->length;
    context->status = flow_run(vm, &context->flow, data->bytes, &used, flush, &output, SIZE_MAX);
    if (context->status == Z_NEED_DICT && use_dictionary(context)) {
        size_t left = data->length - used;
        context->status = flow_run(vm, &context->flow, data->bytes + used, &left, flush, &output, SIZE_MAX);
    }
    if (context->status == Z_OK || context->status == Z_STREAM_END || context->status == Z_BUF_ERROR)
        return give(result, value_string(buffer_finish(&output)));
    buffer_free(&output);
    return give_false_warning(vm, result, "%s",
                              context->status != Z_NEED_DICT ? zError(context->status)
                              : context->dictionary
                                  ? "Dictionary does not match expected dictionary (incorrect adler32 hash)"
                                  : "Inflating this data requires a preset dictionary, please specify it in the "
                                    "options array of inflate_init()");
}

BUILTIN_ALIAS(inflate_add, "inflate_add", deflate_add, "",
              "InflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH: string|false");

BUILTIN(inflate_get_status, "InflateContext $context: int")
{
    return give(result, value_int(NATIVE(Context, args[0].object)->status));
}

BUILTIN(inflate_get_read_len, "InflateContext $context: int")
{
    return give(result, value_int((int64_t)NATIVE(Context, args[0].object)->flow.zlib.total_in));
}
