/* functions.c: getimagesize() and the names of image types. */
#include "lib/standard/file/file.h"
#include "lib/standard/image/image.h"
#include "request/streams/descriptor.h"

#define X(name, media_type, extension) CONSTANT_INT(IMAGETYPE_##name, IMAGE_##name);
IMAGE_TYPES(X)
#undef X
CONSTANT_INT(IMAGETYPE_JPEG2000, IMAGE_JPC);
CONSTANT_INT(IMAGETYPE_UNKNOWN, IMAGE_UNKNOWN);
CONSTANT_INT(IMAGETYPE_COUNT, IMAGE_TYPE_COUNT);

typedef struct TypeNames {
    const char *media_type, *extension;
} TypeNames;

static const TypeNames *names_of(int64_t type)
{
#define X(name, media_type, extension) {media_type, extension},
    static const TypeNames names[] = {{"application/octet-stream", NULL}, IMAGE_TYPES(X)};
#undef X
    return &names[type > 0 && type < IMAGE_TYPE_COUNT ? type : IMAGE_UNKNOWN];
}

BUILTIN(image_type_to_mime_type, "int $image_type: string")
{
    return give(result, value_text(vm, names_of(args[0].integer)->media_type));
}

BUILTIN(image_type_to_extension, "int $image_type, bool $include_dot = true: string|false")
{
    const char *extension = names_of(args[0].integer)->extension;
    return give_string_or_false(result, extension ? string_from_text(vm, extension + value_is_false(&args[1])) : NULL);
}

static Array *describe(Vm *vm, const Image *image)
{
    Array *facts = array_new_hash(vm, 9);
    array_push(vm, facts, value_int(image->width));
    array_push(vm, facts, value_int(image->height));
    array_push(vm, facts, value_int(image->type));
    array_push(vm, facts, value_string(string_format(vm, "width=\"%u\" height=\"%u\"", image->width, image->height)));
    if (image->bits)
        array_set_text(vm, &facts, "bits", value_int(image->bits));
    if (image->channels)
        array_set_text(vm, &facts, "channels", value_int(image->channels));
    array_set_text(vm, &facts, "mime", value_text(vm, names_of(image->type)->media_type));
    array_set_text(vm, &facts, "width_unit", value_string(LITERAL("px")));
    array_set_text(vm, &facts, "height_unit", value_string(LITERAL("px")));
    return facts;
}

/* Takes `stream`, which may be NULL. */
static bool give_size(Vm *vm, Stream *stream, const char *name, Value *segments_argument, Value *result)
{
    Array *segments = array_empty();
    Image image = {.segments = value_is_reference(segments_argument) ? &segments : NULL};
    *result = stream && image_measure(vm, stream, &image) ? value_array(describe(vm, &image)) : value_bool(false);
    if (image.is_too_short)
        builtin_error(vm, E_NOTICE, "Error reading from %s!", name);
    if (stream)
        stream_close(vm, stream);
    return argument_assign(vm, segments_argument, value_array(segments));
}

BUILTIN(getimagesize, "string $filename, &$image_info = null: array|false")
{
    const char *path = args[0].string->bytes;
    return argument_has_no_nul(vm, 1) &&
           give_size(vm, stream_open(vm, path, "rb", STREAM_REPORT_ERRORS | STREAM_MUST_SEEK, NULL), path, &args[1],
                     result);
}

BUILTIN(getimagesizefromstring, "string $string, &$image_info = null: array|false")
{
    return give_size(vm, string_stream_new(vm, string_retain(args[0].string)), args[0].string->bytes, &args[1], result);
}
