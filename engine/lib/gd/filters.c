/* filters.c: imagefilter() and imageconvolution(). */
#include "lib/gd/picture.h"

/* Each row: the name of its constant, which counts from 0, and the least and most arguments after `$filter`. */
#define FILTERS(X) \
    X(NEGATE, 0, 4) \
    X(GRAYSCALE, 0, 4) \
    X(BRIGHTNESS, 1, 1) \
    X(CONTRAST, 1, 1) \
    X(COLORIZE, 3, 4) \
    X(EDGEDETECT, 0, 4) \
    X(EMBOSS, 0, 4) \
    X(GAUSSIAN_BLUR, 0, 4) \
    X(SELECTIVE_BLUR, 0, 4) \
    X(MEAN_REMOVAL, 0, 4) \
    X(SMOOTH, 1, 1) \
    X(PIXELATE, 1, 2) \
    X(SCATTER, 2, 3)

typedef enum Filter {
#define X(name, least, most) FILTER_##name,
    FILTERS(X)
#undef X
    FILTER_COUNT
} Filter;

#define X(name, least, most) CONSTANT_INT(IMG_FILTER_##name, FILTER_##name);
FILTERS(X)
#undef X

static bool is_among(Vm *vm, const Array *colors, int color)
{
    ARRAY_FOREACH (colors, entry) {
        if (value_to_int(vm, entry.value) == color)
            return true;
    }
    return false;
}

/* Swaps each pixel, or each of the given colours, with a near one. libgd's would reseed the process's rand(). */
static bool scatter(Vm *vm, gdImage *image, int least, int most, const Array *colors)
{
    if (least >= most)
        return least == 0 && most == 0;
    unsigned seed = (unsigned)apr_time_now();
    for (int y = 0; y < image->sy; y++) {
        for (int x = 0; x < image->sx && !vm->exception; x++) {
            vm_check_time(vm);
            int other_x = x + least + rand_r(&seed) % (most - least);
            int other_y = y + least + rand_r(&seed) % (most - least);
            int color = gdImageGetPixel(image, x, y);
            if (!gdImageBoundsSafe(image, other_x, other_y) || (colors && !is_among(vm, colors, color)))
                continue;
            gdImageSetPixel(image, x, y, gdImageGetPixel(image, other_x, other_y));
            gdImageSetPixel(image, other_x, other_y, color);
        }
    }
    return true;
}

/* libgd visits every pixel of a block, even where it reaches past the picture. */
static bool pixelate(Vm *vm, gdImage *image, int block, bool averages)
{
    block = (int)fmin(block, fmax(image->sx, image->sy));
    return work_is_bounded(vm, ((double)image->sx + block) * ((double)image->sy + block)) &&
           gdImagePixelate(image, block, averages);
}

static bool apply(Vm *vm, gdImage *image, Filter filter, const Value *options, uint32_t count)
{
    int numbers[4] = {0};
    for (uint32_t at = 0; at < count; at++)
        numbers[at] = coordinate(value_to_int(vm, &options[at]));

    switch (filter) {
    case FILTER_NEGATE:
        return gdImageNegate(image);
    case FILTER_GRAYSCALE:
        return gdImageGrayScale(image);
    case FILTER_BRIGHTNESS:
        return gdImageBrightness(image, numbers[0]);
    case FILTER_CONTRAST:
        return gdImageContrast(image, numbers[0]);
    case FILTER_COLORIZE:
        return gdImageColor(image, numbers[0], numbers[1], numbers[2], numbers[3]);
    case FILTER_EDGEDETECT:
        return picture_copy_fits(vm, image) && gdImageEdgeDetectQuick(image);
    case FILTER_EMBOSS:
        return picture_copy_fits(vm, image) && gdImageEmboss(image);
    case FILTER_GAUSSIAN_BLUR:
        return picture_copy_fits(vm, image) && gdImageGaussianBlur(image);
    case FILTER_SELECTIVE_BLUR:
        return picture_copy_fits(vm, image) && gdImageSelectiveBlur(image);
    case FILTER_MEAN_REMOVAL:
        return picture_copy_fits(vm, image) && gdImageMeanRemoval(image);
    case FILTER_SMOOTH:
        return picture_copy_fits(vm, image) && gdImageSmooth(image, (float)value_to_float(vm, &options[0]));
    case FILTER_PIXELATE:
        return pixelate(vm, image, numbers[0], count > 1 && value_to_bool(vm, &options[1]));
    default:
        if (count > 2 && !value_is_array(&options[2]))
            return throw_argument_type(vm, 5, "must be of type array, %s given", value_describe(&options[2]));
        return scatter(vm, image, numbers[0], numbers[1], count > 2 ? options[2].array : NULL);
    }
}

BUILTIN(imagefilter, "GdImage $image, int $filter, ...$args: bool")
{
#define X(name, least, most) {least, most},
    static const struct {
        uint32_t least, most;
    } counts[] = {FILTERS(X)};
#undef X
    int64_t filter = args[1].integer;
    uint32_t count = argument_count(vm) - 2;

    if (filter < 0 || filter >= FILTER_COUNT)
        return throw_argument_value(vm, 2, "must be one of the IMG_FILTER_* filter constants");
    if (count < counts[filter].least || count > counts[filter].most)
        return throw_exception(vm, CLASS(ArgumentCountError), 0, "Wrong parameter count for imagefilter()");
    *result = value_bool(apply(vm, image_of(args), filter, &args[2], count));
    return !vm->exception;
}

static bool read_row(Vm *vm, const Array *matrix, int index, float row[3])
{
    const Value *found = array_find_int(matrix, index);
    if (!found || !value_is_array(value_target(found)))
        return throw_argument_value(vm, 2, "must be a 3x3 array");
    Array *numbers = array_retain(value_target(found)->array);
    if (numbers->count != 3)
        throw_argument_value(vm, 2, "must be a 3x3 array, matrix[%d] only has %u elements", index, numbers->count);
    for (int column = 0; column < 3 && !vm->exception; column++) {
        const Value *number = array_find_int(numbers, column);
        if (number)
            row[column] = (float)value_to_float(vm, number);
        else
            throw_argument_value(vm, 2, "must be a 3x3 array, matrix[%d][%d] cannot be found (missing integer key)",
                                 index, column);
    }
    array_release(vm, numbers);
    return !vm->exception;
}

BUILTIN(imageconvolution, "GdImage $image, array $matrix, float $divisor, float $offset: bool")
{
    float matrix[3][3];
    if (args[1].array->count != 3)
        return throw_argument_value(vm, 2, "must be a 3x3 array");
    for (int row = 0; row < 3; row++)
        if (!read_row(vm, args[1].array, row, matrix[row]))
            return false;
    for (uint32_t at = 2; at <= 3; at++)
        if (!isfinite(args[at].real))
            return throw_argument_value(vm, at + 1, "must be finite");
    if ((float)args[2].real == 0)
        return throw_argument_value(vm, 3, "must not be 0");
    return give(result,
                value_bool(picture_copy_fits(vm, image_of(args)) &&
                           gdImageConvolution(image_of(args), matrix, (float)args[2].real, (float)args[3].real)));
}
