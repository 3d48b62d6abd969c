/* formats.c: reading and writing image files. libgd sees only bytes in memory, never a path or a stream. */
#include "lib/gd/picture.h"
#include "lib/standard/image/image.h"
#include "request/streams/descriptor.h"
#include "value/cleanups.h"
#include <gd_errors.h>

enum {
    HAS_GIF = 1,
    HAS_JPEG = 2,
    HAS_PNG = 4,
    HAS_WBMP = 8,
    HAS_WEBP = 32,
    HAS_BMP = 64
};
enum {
    WEBP_DEFAULT_QUALITY = 80,
    WEBP_LOSSLESS = 101
};
enum {
    PNG_COLOR_TYPE_OFFSET = 25,
    PNG_GRAY = 0,
    PNG_PALETTE = 3
};

CONSTANT_INT(IMG_GIF, HAS_GIF);
CONSTANT_INT(IMG_JPG, HAS_JPEG);
CONSTANT_INT(IMG_JPEG, HAS_JPEG);
CONSTANT_INT(IMG_PNG, HAS_PNG);
CONSTANT_INT(IMG_WBMP, HAS_WBMP);
CONSTANT_INT(IMG_XPM, 16);
CONSTANT_INT(IMG_WEBP, HAS_WEBP);
CONSTANT_INT(IMG_BMP, HAS_BMP);
CONSTANT_INT(IMG_TGA, 128);
CONSTANT_INT(IMG_AVIF, 256);
CONSTANT_INT(IMG_WEBP_LOSSLESS, WEBP_LOSSLESS);
CONSTANT_INT(PNG_NO_FILTER, 0);
CONSTANT_INT(PNG_FILTER_NONE, 8);
CONSTANT_INT(PNG_FILTER_SUB, 16);
CONSTANT_INT(PNG_FILTER_UP, 32);
CONSTANT_INT(PNG_FILTER_AVG, 64);
CONSTANT_INT(PNG_FILTER_PAETH, 128);
CONSTANT_INT(PNG_ALL_FILTERS, 248);

BUILTIN(imagetypes, ": int")
{
    return give(result, value_int(HAS_GIF | HAS_JPEG | HAS_PNG | HAS_WBMP | HAS_WEBP | HAS_BMP));
}

BUILTIN(gd_info, ": array")
{
    static const struct {
        const char *name;
        bool is_supported;
    } features[] = {
        {"GIF Read Support", true}, {"GIF Create Support", true}, {"JPEG Support", true},
        {"PNG Support", true},      {"WBMP Support", true},       {"XPM Support", false},
        {"XBM Support", false},     {"WebP Support", true},       {"BMP Support", true},
        {"AVIF Support", false},    {"TGA Read Support", false},  {"JIS-mapped Japanese Font Support", false},
    };
    Array *facts = array_new_hash(vm, 16);
    array_set_text(vm, &facts, "GD Version", value_text(vm, gdVersionString()));
    array_set_text(vm, &facts, "FreeType Support", value_bool(true));
    array_set_text(vm, &facts, "FreeType Linkage", value_text(vm, "with freetype"));
    for (size_t at = 0; at < COUNT_OF(features); at++)
        array_set_text(vm, &facts, features[at].name, value_bool(features[at].is_supported));
    return give(result, value_array(facts));
}

/* libgd has one error handler a process, with no argument of ours. It keeps the first complaint of a call, which is
 * raised once libgd has returned. Without it they would go to the server's stderr. */
static _Thread_local char complaint[200];

static void keep_complaint(int priority, const char *format, va_list arguments)
{
    if (priority <= GD_WARNING && !complaint[0])
        vsnprintf(complaint, sizeof complaint, format, arguments);
}

__attribute__((constructor)) static void listen_to_library(void)
{
    gdSetErrorMethod(keep_complaint);
}

static void raise_complaint(Vm *vm)
{
    if (complaint[0])
        builtin_warning(vm, "%.*s", (int)strcspn(complaint, "\n"), complaint);
}

/* Reading */

typedef struct Format {
    const char *name;
    gdImage *(*decode)(int size, void *bytes);
} Format;

static const Format formats[IMAGE_TYPE_COUNT] = {
    [IMAGE_GIF] = {"GIF", gdImageCreateFromGifPtr},    [IMAGE_JPEG] = {"JPEG", gdImageCreateFromJpegPtr},
    [IMAGE_PNG] = {"PNG", gdImageCreateFromPngPtr},    [IMAGE_BMP] = {"BMP", gdImageCreateFromBmpPtr},
    [IMAGE_WBMP] = {"WBMP", gdImageCreateFromWBMPPtr}, [IMAGE_WEBP] = {"WEBP", gdImageCreateFromWebpPtr},
};

/* The type is IMAGE_UNKNOWN unless the size is known too. */
static Image measure(Vm *vm, const String *bytes)
{
    Image header = {0};
    Stream *stream = string_stream_new(vm, string_retain(bytes));
    if (bytes->length > INT_MAX || !image_measure(vm, stream, &header))
        header.type = IMAGE_UNKNOWN;
    stream_close(vm, stream);
    return header;
}

static bool decoded_fits(Vm *vm, const Image *header, const String *bytes)
{
    bool has_palette = header->type == IMAGE_GIF;
    if (header->type == IMAGE_PNG && bytes->length > PNG_COLOR_TYPE_OFFSET)
        has_palette =
            bytes->bytes[PNG_COLOR_TYPE_OFFSET] == PNG_GRAY || bytes->bytes[PNG_COLOR_TYPE_OFFSET] == PNG_PALETTE;
    return picture_fits(vm, header->width, header->height, !has_palette);
}

static gdImage *decode(Vm *vm, ImageType type, String *bytes)
{
    complaint[0] = '\0';
    gdImage *image = formats[type].decode((int)bytes->length, bytes->bytes);
    if (!image)
        raise_complaint(vm);
    return image;
}

BUILTIN(imagecreatefromstring, "string $data: GdImage|false")
{
    Image header = measure(vm, args[0].string);
    *result = value_bool(false);
    if (!formats[header.type].decode)
        return builtin_warning(vm, "Data is not in a recognized format");
    if (!decoded_fits(vm, &header, args[0].string))
        return true;
    gdImage *image = decode(vm, header.type, args[0].string);
    if (image)
        return give_picture(vm, image, result);
    return builtin_warning(vm, "Passed data is not in \"%s\" format", formats[header.type].name) &&
           builtin_warning(vm, "Couldn't create GD Image Stream out of Data");
}

static bool read_file(Vm *vm, const String *path, ImageType type, Value *result)
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    *result = value_bool(false);
    String *bytes = stream_read_path(vm, path->bytes, STREAM_REPORT_ERRORS, NULL);
    if (!bytes)
        return true;
    Image header = measure(vm, bytes);
    if (header.type != type || decoded_fits(vm, &header, bytes)) {
        gdImage *image = header.type == type ? decode(vm, type, bytes) : NULL;
        if (!image)
            builtin_warning(vm, "\"%s\" is not a valid %s file", path->bytes, formats[type].name);
        give_picture(vm, image, result);
    }
    string_release(vm, bytes);
    return true;
}

#define READER(name, type) \
    BUILTIN(name, "string $filename: GdImage|false") \
    { \
        return read_file(vm, args[0].string, type, result); \
    }

READER(imagecreatefromgif, IMAGE_GIF)
READER(imagecreatefromjpeg, IMAGE_JPEG)
READER(imagecreatefrompng, IMAGE_PNG)
READER(imagecreatefromwebp, IMAGE_WEBP)
READER(imagecreatefrombmp, IMAGE_BMP)
READER(imagecreatefromwbmp, IMAGE_WBMP)

/* Writing */

static apr_status_t free_encoded(void *bytes)
{
    gdFree(bytes);
    return APR_SUCCESS;
}

/* Writes to the `$file` argument: a path, a stream, or null for the output. */
static bool deliver(Vm *vm, const Value *file, const char *bytes, size_t length)
{
    if (value_is_null(file)) {
        output_write(vm, bytes, length);
        return true;
    }
    if (value_is_resource(file)) {
        Stream *stream = argument_stream(vm, 2);
        return stream && stream_write(vm, stream, bytes, length) == (ssize_t)length;
    }
    if (!value_is_string(file))
        return throw_argument_type(vm, 2, "must be a file name or a stream resource, %s given", value_describe(file));
    if (string_has_nul(file->string))
        return throw_argument_type(vm, 2, "must not contain null bytes");
    Stream *stream = stream_open(vm, file->string->bytes, "wb", STREAM_REPORT_ERRORS, NULL);
    if (!stream)
        return false;
    bool is_written = stream_write(vm, stream, bytes, length) == (ssize_t)length;
    stream_close(vm, stream);
    return is_written;
}

static void *encode(gdImage *image, ImageType type, int option, int *size)
{
    switch (type) {
    case IMAGE_GIF:
        return gdImageGifPtr(image, size);
    case IMAGE_JPEG:
        return gdImageJpegPtr(image, size, option);
    case IMAGE_PNG:
        return gdImagePngPtrEx(image, size, option);
    case IMAGE_WEBP:
        return gdImageWebpPtrEx(image, size, option);
    case IMAGE_BMP:
        return gdImageBmpPtr(image, size, option);
    default:
        return gdImageWBMPPtr(image, size, option);
    }
}

/* The file is opened only once the picture is encoded, so a failure leaves it as it was. */
static bool write_file(Vm *vm, const Value *args, ImageType type, int option, Value *result)
{
    int size = 0;
    complaint[0] = '\0';
    void *bytes = encode(image_of(args), type, option, &size);
    if (!bytes) {
        raise_complaint(vm);
        return give(result, value_bool(false));
    }
    cleanup_add(vm, bytes, free_encoded);
    *result = value_bool(deliver(vm, &args[1], bytes, size));
    cleanup_run(vm, bytes, free_encoded);
    return !vm->exception;
}

BUILTIN(imagegif, "GdImage $image, $file = null: bool")
{
    return write_file(vm, args, IMAGE_GIF, 0, result);
}

BUILTIN(imagejpeg, "GdImage $image, $file = null, int $quality = -1: bool")
{
    if (args[2].integer < -1 || args[2].integer > 100)
        return throw_argument_value(vm, 3, "must be at between -1 and 100");
    return write_file(vm, args, IMAGE_JPEG, (int)args[2].integer, result);
}

/* libgd has no way to choose the filters, so `$filters` has no effect, as in any PHP that is built on it. */
BUILTIN(imagepng, "GdImage $image, $file = null, int $quality = -1, int $filters = -1: bool")
{
    if (args[2].integer < -1 || args[2].integer > 9)
        return throw_argument_value(vm, 3, "must be between -1 and 9");
    return write_file(vm, args, IMAGE_PNG, (int)args[2].integer, result);
}

BUILTIN(imagewebp, "GdImage $image, $file = null, int $quality = -1: bool")
{
    int64_t quality = args[2].integer == -1 ? WEBP_DEFAULT_QUALITY : args[2].integer;
    if (quality < 0)
        return throw_argument_value(vm, 3, "must be greater than or equal to -1");
    return write_file(vm, args, IMAGE_WEBP, quality > WEBP_LOSSLESS ? WEBP_LOSSLESS : (int)quality, result);
}

BUILTIN(imagebmp, "GdImage $image, $file = null, bool $compressed = true: bool")
{
    return write_file(vm, args, IMAGE_BMP, value_is_true(&args[2]) && !image_of(args)->trueColor, result);
}

BUILTIN(imagewbmp, "GdImage $image, $file = null, ?int $foreground_color = null: bool")
{
    const gdImage *image = image_of(args);
    int darkest = 0;
    while (darkest < image->colorsTotal && image->red[darkest] != 0)
        darkest++;
    return write_file(vm, args, IMAGE_WBMP, value_is_int(&args[2]) ? (int)args[2].integer : darkest, result);
}
