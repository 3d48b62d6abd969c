/* images.c: GD's GIF images, by number. PHP's own functions do the work, with their guards around libgd. */
#include "lib/fi/function.h"

#define MOST_ARGUMENTS 10

typedef struct Images {
    Array *open; /* GdImage objects by number; NULL at first */
    int64_t count;
} Images;

REQUEST_STATE(Images, images_of)

/* Returns the borrowed object, or NULL after an error. */
static const Value *find_image(Vm *vm, const Value *number)
{
    const Array *open = images_of(vm)->open;
    const Value *found = open ? array_find_int(open, number->integer) : NULL;

    if (!found)
        fi_error(vm, "Unable to find image %ld", number->integer);
    return found;
}

/* Takes what PHP's function returned. */
static Value keep_image(Vm *vm, Value image)
{
    Images *images = images_of(vm);

    if (!value_is_object(&image))
        return FI_FAILURE;
    if (!images->open)
        images->open = array_new_hash(vm, 0);
    array_set(vm, &images->open, array_key_int(++images->count), image);
    return value_int(images->count);
}

/* Calls PHP's function of the running one's name, with images for the first `image_count` arguments. */
static Value call_gd(Vm *vm, const Value *args, uint32_t count, uint32_t image_count)
{
    Value arguments[MOST_ARGUMENTS];

    for (uint32_t i = 0; i < count; i++) {
        const Value *argument = i < image_count ? find_image(vm, &args[i]) : &args[i];
        if (!argument)
            return FI_FAILURE;
        arguments[i] = value_load(argument);
    }
    Value result = fi_call_php(vm, vm->stack.frame->function->name->bytes, count, arguments);
    return value_is_int(&result) ? result : value_is_true(&result) ? value_int(0) : FI_FAILURE;
}

#define GD_FUNCTION(name, signature) FI_FORMULA(name, signature, call_gd(vm, args, argument_count(vm) - 1, 1))

GD_FUNCTION(imagesx, "i");
GD_FUNCTION(imagesy, "i");
GD_FUNCTION(imagecolorallocate, "iiii");
GD_FUNCTION(imagecolortransparent, "ii");
GD_FUNCTION(imagesetpixel, "iiii");
GD_FUNCTION(imagefill, "iiii");
GD_FUNCTION(imagefilltoborder, "iiiii");
GD_FUNCTION(imageline, "iiiiii");
GD_FUNCTION(imagerectangle, "iiiiii");
GD_FUNCTION(imagefilledrectangle, "iiiiii");
GD_FUNCTION(imagearc, "!iiiiiiii");
GD_FUNCTION(imagechar, "!iiiisi");
GD_FUNCTION(imagecharup, "!iiiisi");
GD_FUNCTION(imagestring, "!iiiisi");
GD_FUNCTION(imagestringup, "!iiiisi");

FI_FORMULA(imagecopyresized, "!iiiiiiiiii", call_gd(vm, args, MOST_ARGUMENTS, 2));
FI_FORMULA(imagecreate, "ii", keep_image(vm, fi_call_php(vm, "imagecreate", 2, args)));

FI_FUNCTION(imagecreatefromgif, "s")
{
    Value path = fi_plain_path(vm, args[0].string), image = FI_CALL_PHP(vm, "imagecreatefromgif", path);

    value_release(vm, &path);
    return keep_image(vm, image);
}

FI_FUNCTION(imagedestroy, "i")
{
    if (!find_image(vm, &args[0]))
        return FI_FAILURE;
    array_remove(vm, &images_of(vm)->open, array_key_int(args[0].integer));
    return value_int(0);
}

FI_FUNCTION(imageinterlace, "ii")
{
    const Value *image = find_image(vm, &args[0]);

    if (image)
        FI_CALL_PHP(vm, "imageinterlace", *image, value_bool(args[1].integer));
    return image ? value_int(0) : FI_FAILURE;
}

FI_FUNCTION(imagegif, "i|s")
{
    Value arguments[] = {args[0], value_is_string(&args[1]) ? fi_plain_path(vm, args[1].string) : value_null()};
    Value result = call_gd(vm, arguments, COUNT_OF(arguments), 1);

    value_release(vm, &arguments[1]);
    return result;
}

/* The points are the first elements in their order, an x and then a y for each. */
static Value draw_polygon(Vm *vm, const Value *args)
{
    const Array *elements = fi_is_elements(&args[1]) ? args[1].array : array_empty();
    int64_t count = args[2].integer;

    if (count < 3 || count > elements->count / 2)
        return fi_error(vm, "A polygon needs at least 3 points, and two elements for each");
    Array *numbers = array_new(vm, (size_t)count * 2);
    ARRAY_FOREACH (elements, entry)
        if (numbers->count < count * 2)
            array_push(vm, numbers, value_int(fi_integer(entry.value)));
    Value result = call_gd(vm, (Value[]){args[0], value_array(numbers), args[3]}, 3, 1);
    array_release(vm, numbers);
    return result;
}

FI_FORMULA(imagepolygon, "!iaii", draw_polygon(vm, args));
FI_FORMULA(imagefilledpolygon, "!iaii", draw_polygon(vm, args));
