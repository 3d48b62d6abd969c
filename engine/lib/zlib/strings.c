/* strings.c: compressing and expanding whole strings. */
#include "lib/standard/file/file.h"
#include "lib/zlib/flow.h"

EXTENSION(zlib);

CONSTANT_INT(FORCE_GZIP, ENCODING_GZIP);
CONSTANT_INT(FORCE_DEFLATE, ENCODING_DEFLATE);
CONSTANT_INT(ZLIB_ENCODING_RAW, ENCODING_RAW);
CONSTANT_INT(ZLIB_ENCODING_GZIP, ENCODING_GZIP);
CONSTANT_INT(ZLIB_ENCODING_DEFLATE, ENCODING_DEFLATE);
CONSTANT_ENTRY(constant_version, .name = "ZLIB_VERSION", .type = TYPE_STRING, .text = ZLIB_VERSION);
CONSTANT_ENTRY(constant_version_number, .name = "ZLIB_VERNUM", .type = TYPE_INT, .integer = ZLIB_VERNUM);

/* Returns zlib's status, and stores the result if that is Z_STREAM_END. */
static int run_whole(Vm *vm, Flow *flow, const String *data, size_t limit, Value *result)
{
    Buffer output = buffer_new(vm);
    size_t length = data->length;
    int status = flow->is_open ? flow_run(vm, flow, data->bytes, &length, Z_FINISH, &output, limit) : Z_MEM_ERROR;
    flow_end(flow);
    if (status == Z_STREAM_END)
        *result = value_string(buffer_finish(&output));
    buffer_free(&output);
    return status;
}

static bool encode(Vm *vm, const Value *args, uint32_t level_number, uint32_t encoding_number, Value *result)
{
    int64_t level = args[level_number - 1].integer, encoding = args[encoding_number - 1].integer;
    if (level < Z_DEFAULT_COMPRESSION || level > Z_BEST_COMPRESSION)
        return throw_argument_value(vm, level_number, "must be between -1 and 9");
    if (!is_encoding(encoding))
        return throw_argument_value(vm, encoding_number, "must be one of " ENCODING_CHOICES);
    Flow *flow = vm_allocate(vm, sizeof *flow);
    flow_start_compressing(vm, flow, compression_of((int)encoding, (int)level));
    int status = run_whole(vm, flow, args[0].string, SIZE_MAX, result);
    vm_free(vm, flow, sizeof *flow);
    return status == Z_STREAM_END || give_false_warning(vm, result, "%s", zError(status));
}

static bool decode(Vm *vm, const Value *args, Encoding encoding, Value *result)
{
    if (args[1].integer < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    Flow *flow = vm_allocate(vm, sizeof *flow);
    flow_start_expanding(vm, flow, encoding);
    int status = run_whole(vm, flow, args[0].string, args[1].integer ? (size_t)args[1].integer : SIZE_MAX, result);
    vm_free(vm, flow, sizeof *flow);
    if (status == Z_DATA_ERROR && encoding == ENCODING_ANY)
        return decode(vm, args, ENCODING_RAW, result);
    return status == Z_STREAM_END ||
           give_false_warning(vm, result, "%s", zError(status == Z_BUF_ERROR ? Z_DATA_ERROR : status));
}

BUILTIN(zlib_encode, "string $data, int $encoding, int $level = -1: string|false")
{
    return encode(vm, args, 3, 2, result);
}

BUILTIN(gzdeflate, "string $data, int $level = -1, int $encoding = ZLIB_ENCODING_RAW: string|false")
{
    return encode(vm, args, 2, 3, result);
}

BUILTIN_ALIAS(gzencode, "gzencode", gzdeflate, "",
              "string $data, int $level = -1, int $encoding = ZLIB_ENCODING_GZIP: string|false");
BUILTIN_ALIAS(gzcompress, "gzcompress", gzdeflate, "",
              "string $data, int $level = -1, int $encoding = ZLIB_ENCODING_DEFLATE: string|false");

#define DECODER(name, encoding) \
    BUILTIN(name, "string $data, int $max_length = 0: string|false") \
    { \
        return decode(vm, args, encoding, result); \
    }

DECODER(zlib_decode, ENCODING_ANY)
DECODER(gzinflate, ENCODING_RAW)
DECODER(gzdecode, ENCODING_GZIP)
DECODER(gzuncompress, ENCODING_DEFLATE)
