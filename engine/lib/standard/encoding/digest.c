/* digest.c: the three hashes that have functions of their own. */
#include "lib/builtin.h"
#include "lib/hash/algorithm.h"
#include <libdeflate.h>

static bool hash_string(Vm *vm, const HashAlgorithm *algorithm, const Value *args, Value *result)
{
    Hasher hasher;

    hasher_start(&hasher, algorithm, NULL);
    hasher_update(&hasher, args[0].string->bytes, args[0].string->length);
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[1])));
}

static bool hash_path(Vm *vm, const HashAlgorithm *algorithm, const Value *args, Value *result)
{
    Hasher hasher;

    if (!argument_has_no_nul(vm, 1))
        return false;
    hasher_start(&hasher, algorithm, NULL);
    Stream *stream = stream_open(vm, args[0].string->bytes, "rb", STREAM_REPORT_ERRORS, NULL);
    if (!stream)
        return give(result, value_bool(false));
    /* Unlike hash_file(), these give the digest of what they could read. */
    hasher_update_from_stream(vm, &hasher, stream, UINT64_MAX, &(int64_t){0});
    stream_close(vm, stream);
    return give(result, hasher_result(vm, &hasher, value_is_true(&args[1])));
}

BUILTIN(md5, "string $string, bool $binary = false: string")
{
    return hash_string(vm, &hash_md5, args, result);
}

BUILTIN(md5_file, "string $filename, bool $binary = false: string|false")
{
    return hash_path(vm, &hash_md5, args, result);
}

BUILTIN(sha1, "string $string, bool $binary = false: string")
{
    return hash_string(vm, &hash_sha1, args, result);
}

BUILTIN(sha1_file, "string $filename, bool $binary = false: string|false")
{
    return hash_path(vm, &hash_sha1, args, result);
}

BUILTIN(crc32, "string $string: int")
{
    return give(result, value_int(libdeflate_crc32(0, args[0].string->bytes, args[0].string->length)));
}
