/* picture.c: the life of a GdImage, and its attributes. */
#include "lib/gd/picture.h"
#include "value/cleanups.h"

#define MOST_PIXELS_VISITED 0x1p30
#define ROW_OVERHEAD 24 /* its pointer, and malloc()'s header */

EXTENSION(gd);

CONSTANT_INT(GD_BUNDLED, 0);
CONSTANT_STRING(GD_VERSION, GD_VERSION_STRING);
CONSTANT_INT(GD_MAJOR_VERSION, GD_MAJOR_VERSION);
CONSTANT_INT(GD_MINOR_VERSION, GD_MINOR_VERSION);
CONSTANT_INT(GD_RELEASE_VERSION, GD_RELEASE_VERSION);
CONSTANT_STRING(GD_EXTRA_VERSION, GD_EXTRA_VERSION);
CONSTANT_INT(IMG_EFFECT_REPLACE, gdEffectReplace);
CONSTANT_INT(IMG_EFFECT_ALPHABLEND, gdEffectAlphaBlend);
CONSTANT_INT(IMG_EFFECT_NORMAL, gdEffectNormal);
CONSTANT_INT(IMG_EFFECT_OVERLAY, gdEffectOverlay);
CONSTANT_INT(IMG_EFFECT_MULTIPLY, gdEffectMultiply);

static apr_status_t destroy_image(void *image)
{
    gdImageDestroy(image);
    return APR_SUCCESS;
}

static void free_picture(Vm *vm, Object *object)
{
    Picture *picture = NATIVE(Picture, object);
    if (picture->image)
        cleanup_run(vm, picture->image, destroy_image);
    heap_refund(&vm->heap, picture->charged);
    if (picture->brush)
        object_release(vm, picture->brush);
    if (picture->tile)
        object_release(vm, picture->tile);
}

static void trace_picture(UNUSED Vm *vm, Object *object, Tracer *tracer)
{
    tracer_visit_object(tracer, NATIVE(Picture, object)->brush);
    tracer_visit_object(tracer, NATIVE(Picture, object)->tile);
}

static const ObjectHandlers handlers = {
    .free = free_picture,
    .trace = trace_picture,
    .construct_error = "You cannot initialize a GdImage object except through helper functions",
};

BUILTIN_CLASS(GdImage, "final class GdImage {}", .native_size = NATIVE_SIZE(Picture), .handlers = &handlers,
              .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE);

static size_t memory_for(size_t width, size_t height, bool is_true_color)
{
    return sizeof(gdImage) + height * (width * (is_true_color ? sizeof(int) : 1) + ROW_OVERHEAD);
}

bool picture_fits(Vm *vm, double width, double height, bool is_true_color)
{
    if (!(width <= PICTURE_REACH && height <= PICTURE_REACH && width * height <= INT_MAX)) {
        builtin_warning(vm, "An image of %.0f x %.0f pixels is too large", width, height);
        return false;
    }
    size_t size = memory_for((size_t)width, (size_t)height, is_true_color);
    if (!heap_charge(&vm->heap, size)) {
        builtin_warning(vm, "An image of %.0f x %.0f pixels needs more memory than memory_limit allows", width, height);
        return false;
    }
    heap_refund(&vm->heap, size);
    return true;
}

void picture_recount(Vm *vm, Picture *picture)
{
    size_t size = memory_for(picture->image->sx, picture->image->sy, picture->image->trueColor);
    heap_refund(&vm->heap, picture->charged);
    picture->charged = 0;
    heap_charge_or_fail(&vm->heap, size);
    picture->charged = size;
}

bool give_picture(Vm *vm, gdImage *image, Value *result)
{
    if (!image)
        return give(result, value_bool(false));
    cleanup_add(vm, image, destroy_image);
    if (!picture_fits(vm, image->sx, image->sy, image->trueColor)) {
        cleanup_run(vm, image, destroy_image);
        return give(result, value_bool(false));
    }
    Object *object = object_allocate(vm, CLASS(GdImage), NULL);
    NATIVE(Picture, object)->image = image;
    picture_recount(vm, NATIVE(Picture, object));
    return give(result, value_object(object));
}

bool work_is_bounded(Vm *vm, double pixels)
{
    vm_check_time(vm);
    return pixels <= MOST_PIXELS_VISITED ||
           throw_value_error(vm, "The area is too large: one operation may visit up to %.0f pixels",
                             MOST_PIXELS_VISITED);
}

bool argument_is_between(Vm *vm, const Value *args, uint32_t number, int least, int most)
{
    int64_t given = args[number - 1].integer;
    return (given >= least && given <= most) ||
           throw_argument_value(vm, number, "must be between %d and %d (inclusive)", least, most);
}

bool argument_is_positive(Vm *vm, const Value *args, uint32_t number)
{
    int64_t given = args[number - 1].integer;
    if (given <= 0)
        return throw_argument_value(vm, number, "must be greater than 0");
    return given < INT_MAX || throw_argument_value(vm, number, "must be less than %d", INT_MAX);
}

static bool create(Vm *vm, const Value *args, bool is_true_color, Value *result)
{
    if (!argument_is_positive(vm, args, 1) || !argument_is_positive(vm, args, 2))
        return false;
    int width = (int)args[0].integer, height = (int)args[1].integer;
    if (!picture_fits(vm, width, height, is_true_color))
        return give(result, value_bool(false));
    return give_picture(vm, (is_true_color ? gdImageCreateTrueColor : gdImageCreate)(width, height), result);
}

BUILTIN(imagecreate, "int $width, int $height: GdImage|false")
{
    return create(vm, args, false, result);
}

BUILTIN(imagecreatetruecolor, "int $width, int $height: GdImage|false")
{
    return create(vm, args, true, result);
}

BUILTIN_WITH(imagedestroy, "#[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]",
             "GdImage $image: true")
{
    return give(result, value_bool(true));
}

BUILTIN(imagesx, "GdImage $image: int")
{
    return give(result, value_int(image_of(args)->sx));
}

BUILTIN(imagesy, "GdImage $image: int")
{
    return give(result, value_int(image_of(args)->sy));
}

BUILTIN(imageistruecolor, "GdImage $image: bool")
{
    return give(result, value_bool(image_of(args)->trueColor));
}

BUILTIN(imagealphablending, "GdImage $image, bool $enable: true")
{
    gdImageAlphaBlending(image_of(args), value_is_true(&args[1]));
    return give(result, value_bool(true));
}

BUILTIN(imagelayereffect, "GdImage $image, int $effect: true")
{
    gdImageAlphaBlending(image_of(args), (int)args[1].integer);
    return give(result, value_bool(true));
}

BUILTIN(imagesavealpha, "GdImage $image, bool $enable: true")
{
    gdImageSaveAlpha(image_of(args), value_is_true(&args[1]));
    return give(result, value_bool(true));
}

BUILTIN(imageinterlace, "GdImage $image, ?bool $enable = null: bool")
{
    if (!value_is_null(&args[1]))
        gdImageInterlace(image_of(args), value_is_true(&args[1]));
    return give(result, value_bool(image_of(args)->interlace));
}

static Value list_of(Vm *vm, const int64_t *numbers, size_t count)
{
    Array *list = array_new(vm, count);
    for (size_t at = 0; at < count; at++)
        array_push(vm, list, value_int(numbers[at]));
    return value_array(list);
}

BUILTIN(imageresolution, "GdImage $image, ?int $resolution_x = null, ?int $resolution_y = null: array|true")
{
    gdImage *image = image_of(args);
    if (value_is_null(&args[1]) && value_is_null(&args[2]))
        return give(result, list_of(vm, (int64_t[]){image->res_x, image->res_y}, 2));
    for (uint32_t at = 1; at <= 2; at++)
        if (value_is_int(&args[at]) && (uint64_t)args[at].integer > UINT_MAX)
            return throw_argument_value(vm, at + 1, "must be between 0 and %u", UINT_MAX);
    gdImageSetResolution(image, args[value_is_int(&args[1]) ? 1 : 2].integer,
                         args[value_is_int(&args[2]) ? 2 : 1].integer);
    return give(result, value_bool(true));
}

BUILTIN(imagesetclip, "GdImage $image, int $x1, int $y1, int $x2, int $y2: true")
{
    gdImageSetClip(image_of(args), coordinate_of(&args[1]), coordinate_of(&args[2]), coordinate_of(&args[3]),
                   coordinate_of(&args[4]));
    return give(result, value_bool(true));
}

BUILTIN(imagegetclip, "GdImage $image: array")
{
    const gdImage *image = image_of(args);
    return give(result, list_of(vm, (int64_t[]){image->cx1, image->cy1, image->cx2, image->cy2}, 4));
}
