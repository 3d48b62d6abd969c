/* transforms.c: copying, scaling, rotating, flipping and cropping. */
#include "lib/gd/picture.h"

#define PALETTE_SEARCH_COST 16 /* of finding the nearest colour, in visits of a pixel */

enum {
    FLIP_HORIZONTAL = 1,
    FLIP_VERTICAL = 2,
    FLIP_BOTH = 3
};

CONSTANT_INT(IMG_FLIP_HORIZONTAL, FLIP_HORIZONTAL);
CONSTANT_INT(IMG_FLIP_VERTICAL, FLIP_VERTICAL);
CONSTANT_INT(IMG_FLIP_BOTH, FLIP_BOTH);

#define LIBRARY_CONSTANT(name) CONSTANT_INT(IMG_##name, GD_##name)
LIBRARY_CONSTANT(CROP_DEFAULT);
LIBRARY_CONSTANT(CROP_TRANSPARENT);
LIBRARY_CONSTANT(CROP_BLACK);
LIBRARY_CONSTANT(CROP_WHITE);
LIBRARY_CONSTANT(CROP_SIDES);
LIBRARY_CONSTANT(CROP_THRESHOLD);
LIBRARY_CONSTANT(BELL);
LIBRARY_CONSTANT(BESSEL);
LIBRARY_CONSTANT(BILINEAR_FIXED);
LIBRARY_CONSTANT(BICUBIC);
LIBRARY_CONSTANT(BICUBIC_FIXED);
LIBRARY_CONSTANT(BLACKMAN);
LIBRARY_CONSTANT(BOX);
LIBRARY_CONSTANT(BSPLINE);
LIBRARY_CONSTANT(CATMULLROM);
LIBRARY_CONSTANT(GAUSSIAN);
LIBRARY_CONSTANT(GENERALIZED_CUBIC);
LIBRARY_CONSTANT(HERMITE);
LIBRARY_CONSTANT(HAMMING);
LIBRARY_CONSTANT(HANNING);
LIBRARY_CONSTANT(MITCHELL);
LIBRARY_CONSTANT(NEAREST_NEIGHBOUR);
LIBRARY_CONSTANT(POWER);
LIBRARY_CONSTANT(QUADRATIC);
LIBRARY_CONSTANT(SINC);
LIBRARY_CONSTANT(TRIANGLE);
LIBRARY_CONSTANT(WEIGHTED4);

/* Copying */

#define COPY_PARAMETERS "GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, "
#define COPY_ARGUMENTS(args) \
    image_of(&(args)[0]), image_of(&(args)[1]), coordinate_of(&(args)[2]), coordinate_of(&(args)[3]), \
        coordinate_of(&(args)[4]), coordinate_of(&(args)[5]), coordinate_of(&(args)[6]), coordinate_of(&(args)[7])

static double extent_of(const Value *argument)
{
    return fmax(coordinate_of(argument), 0);
}

/* One axis of a copy, cut to the destination: libgd would visit the pixels outside it too. */
typedef struct Stretch {
    int to, from, length;
} Stretch;

static Stretch cut_to(int room, const Value *to, const Value *from, const Value *length)
{
    int start = coordinate_of(to), skipped = start < 0 ? -start : 0;
    return (Stretch){start + skipped, coordinate_of(from) + skipped,
                     (int)fmin(coordinate_of(length), room - start) - skipped};
}

typedef void Merge(gdImage *to, gdImage *from, int to_x, int to_y, int from_x, int from_y, int width, int height,
                   int percent);

/* Without `merge` it is a plain copy. */
static bool copy(const Value *args, Merge *merge, Value *result)
{
    gdImage *to = image_of(&args[0]), *from = image_of(&args[1]);
    Stretch x = cut_to(to->sx, &args[2], &args[4], &args[6]), y = cut_to(to->sy, &args[3], &args[5], &args[7]);
    if (merge)
        merge(to, from, x.to, y.to, x.from, y.from, x.length, y.length, (int)fmin(extent_of(&args[8]), 100));
    else
        gdImageCopy(to, from, x.to, y.to, x.from, y.from, x.length, y.length);
    return give(result, value_bool(true));
}

BUILTIN(imagecopy, COPY_PARAMETERS "int $src_width, int $src_height: true")
{
    return copy(args, NULL, result);
}

BUILTIN(imagecopymerge, COPY_PARAMETERS "int $src_width, int $src_height, int $pct: true")
{
    return copy(args, gdImageCopyMerge, result);
}

BUILTIN(imagecopymergegray, COPY_PARAMETERS "int $src_width, int $src_height, int $pct: true")
{
    return copy(args, gdImageCopyMergeGray, result);
}

#define RESIZE_PARAMETERS COPY_PARAMETERS "int $dst_width, int $dst_height, int $src_width, int $src_height: true"

static bool resize_is_bounded(Vm *vm, const Value *args)
{
    double pixels = (extent_of(&args[6]) + extent_of(&args[8])) * (extent_of(&args[7]) + extent_of(&args[9]));
    return work_is_bounded(vm, pixels * (image_of(args)->trueColor ? 1 : PALETTE_SEARCH_COST));
}

BUILTIN(imagecopyresized, RESIZE_PARAMETERS)
{
    for (uint32_t number = 7; number <= 10; number++)
        if (!argument_is_positive(vm, args, number))
            return false;
    if (!resize_is_bounded(vm, args))
        return false;
    gdImageCopyResized(COPY_ARGUMENTS(args), coordinate_of(&args[8]), coordinate_of(&args[9]));
    return give(result, value_bool(true));
}

BUILTIN(imagecopyresampled, RESIZE_PARAMETERS)
{
    if (!resize_is_bounded(vm, args))
        return false;
    if (args[6].integer > 0 && args[7].integer > 0)
        gdImageCopyResampled(COPY_ARGUMENTS(args), coordinate_of(&args[8]), coordinate_of(&args[9]));
    return give(result, value_bool(true));
}

/* Scaling and turning. libgd first turns a source that has a palette into true colour. */

static bool set_interpolation(gdImage *image, int64_t method)
{
    if (method == -1)
        method = GD_BILINEAR_FIXED;
    return method >= 0 && method < GD_METHOD_COUNT && gdImageSetInterpolationMethod(image, method);
}

BUILTIN(imagesetinterpolation, "GdImage $image, int $method = IMG_BILINEAR_FIXED: bool")
{
    return give(result, value_bool(set_interpolation(image_of(args), args[1].integer)));
}

BUILTIN(imagegetinterpolation, "GdImage $image: int")
{
    return give(result, value_int(gdImageGetInterpolationMethod(image_of(args))));
}

static bool make_true_color(Vm *vm, Picture *picture)
{
    if (!picture->image->trueColor && picture_copy_fits(vm, picture->image)) {
        gdImagePaletteToTrueColor(picture->image);
        picture_recount(vm, picture);
    }
    return picture->image->trueColor && !vm->exception;
}

/* The same pixels without the pens. Where nothing changes libgd clones its source, and would clone the brush and the
 * tile too: uncounted, never freed, and without end if they lead back to it. */
static gdImage without_pens(const gdImage *image)
{
    gdImage view = *image;
    view.brush = view.tile = NULL;
    view.style = view.polyInts = NULL;
    view.styleLength = view.polyAllocated = 0;
    return view;
}

BUILTIN(imagescale, "GdImage $image, int $width, int $height = -1, int $mode = IMG_BILINEAR_FIXED: GdImage|false")
{
    gdImage *image = image_of(args);
    double width = (double)args[1].integer, height = (double)args[2].integer;

    if (width < 0 && height < 0)
        return throw_value_error(vm, "Argument #2 ($width) and argument #3 ($height) cannot be both negative");
    if (height < 0)
        height = floor(width * image->sy / image->sx);
    if (width < 0)
        width = floor(height * image->sx / image->sy);
    *result = value_bool(false);
    /* Most methods go through a picture of the new width and the old height. */
    if (width == 0 || height == 0 || !make_true_color(vm, picture_of(args)) ||
        !picture_fits(vm, width, fmax(height, image->sy), true))
        return true;
    gdImage source = without_pens(image);
    if (!set_interpolation(&source, args[3].integer))
        return throw_argument_value(vm, 4, "must be one of the GD_* constants");
    /* libgd's bicubic method reads two pixels ahead, even where there are none. */
    bool is_bicubic = source.interpolation_id == GD_BICUBIC || source.interpolation_id == GD_BICUBIC_FIXED;
    if (is_bicubic && (source.sx < 3 || source.sy < 3))
        gdImageSetInterpolationMethod(&source, GD_BILINEAR_FIXED);
    return give_picture(vm, gdImageScale(&source, (unsigned)width, (unsigned)height), result);
}

BUILTIN(imagerotate, "GdImage $image, float $angle, int $background_color: GdImage|false")
{
    gdImage *image = image_of(args);
    int background = (int)args[2].integer;

    if (!(fabs(args[1].real) <= INT_MAX / 100.0))
        return throw_argument_value(vm, 2, "must be between %d and %d", INT_MIN / 100, INT_MAX / 100);
    double sine = fabs(sin(args[1].real * M_PI / 180)), cosine = fabs(cos(args[1].real * M_PI / 180));
    if (!image->trueColor && background >= 0 && background < gdMaxColors)
        background = gdTrueColorAlpha(image->red[background], image->green[background], image->blue[background],
                                      image->alpha[background]);
    if (background < 0 || !make_true_color(vm, picture_of(args)) ||
        !picture_fits(vm, image->sx * cosine + image->sy * sine, image->sx * sine + image->sy * cosine, true))
        return give(result, value_bool(false));
    gdImage source = without_pens(image);
    return give_picture(vm, gdImageRotateInterpolated(&source, (float)args[1].real, background), result);
}

BUILTIN(imageflip, "GdImage $image, int $mode: true")
{
    int64_t mode = args[1].integer;
    if (mode < FLIP_HORIZONTAL || mode > FLIP_BOTH)
        return throw_argument_value(vm, 2, "must be one of IMG_FLIP_VERTICAL, IMG_FLIP_HORIZONTAL, or IMG_FLIP_BOTH");
    if (mode & FLIP_HORIZONTAL)
        gdImageFlipHorizontal(image_of(args));
    if (mode & FLIP_VERTICAL)
        gdImageFlipVertical(image_of(args));
    return give(result, value_bool(true));
}

/* Cropping */

static bool read_side(Vm *vm, const Array *rectangle, const char *article, const char *key, int *side)
{
    const Value *found = array_find_text(rectangle, key);
    if (!found)
        return throw_argument_value(vm, 2, "must have %s \"%s\" key", article, key);
    *side = coordinate(value_to_int(vm, found));
    return true;
}

BUILTIN(imagecrop, "GdImage $image, array $rectangle: GdImage|false")
{
    const Array *given = args[1].array;
    gdRect area = {0};
    if (!read_side(vm, given, "an", "x", &area.x) || !read_side(vm, given, "a", "y", &area.y) ||
        !read_side(vm, given, "a", "width", &area.width) || !read_side(vm, given, "a", "height", &area.height))
        return false;
    if (area.width <= 0 || area.height <= 0 || !picture_fits(vm, area.width, area.height, image_of(args)->trueColor))
        return give(result, value_bool(false));
    return give_picture(vm, gdImageCrop(image_of(args), &area), result);
}

BUILTIN(imagecropauto,
        "GdImage $image, int $mode = IMG_CROP_DEFAULT, float $threshold = 0.5, int $color = -1: GdImage|false")
{
    gdImage *image = image_of(args);
    int64_t mode = args[1].integer == -1 ? GD_CROP_DEFAULT : args[1].integer, color = args[3].integer;

    if (mode < GD_CROP_DEFAULT || mode > GD_CROP_THRESHOLD)
        return throw_argument_value(vm, 2, "must be a valid mode");
    if (mode != GD_CROP_THRESHOLD)
        return give_picture(vm, gdImageCropAuto(image, mode), result);
    if (color < 0 || (!image->trueColor && color >= image->colorsTotal))
        return throw_argument_value(vm, 4, "must be greater than or equal to 0 when using the threshold mode");
    return give_picture(vm, gdImageCropThreshold(image, color, (float)args[2].real), result);
}
