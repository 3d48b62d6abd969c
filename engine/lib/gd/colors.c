/* colors.c: colours and palettes. */
#include "lib/gd/picture.h"

/* Checks red, green, blue and perhaps alpha, which start at the argument numbered `first`. */
static bool components_are_valid(Vm *vm, const Value *args, uint32_t first, bool has_alpha)
{
    for (uint32_t number = first; number < first + 3; number++)
        if (!argument_is_between(vm, args, number, 0, gdRedMax))
            return false;
    return !has_alpha || argument_is_between(vm, args, first + 3, 0, gdAlphaMax);
}

typedef int ColorFinder(gdImage *image, int red, int green, int blue, int alpha);

static bool find_color(Vm *vm, const Value *args, ColorFinder *find, bool has_alpha, Value *result)
{
    if (!components_are_valid(vm, args, 2, has_alpha))
        return false;
    int color = find(image_of(args), (int)args[1].integer, (int)args[2].integer, (int)args[3].integer,
                     has_alpha ? (int)args[4].integer : gdAlphaOpaque);
    return give(result, color < 0 && find == gdImageColorAllocateAlpha ? value_bool(false) : value_int(color));
}

#define COLOR_FINDERS(name, find, type) \
    BUILTIN(name, "GdImage $image, int $red, int $green, int $blue: " type) \
    { \
        return find_color(vm, args, find, false, result); \
    } \
    BUILTIN(name##alpha, "GdImage $image, int $red, int $green, int $blue, int $alpha: " type) \
    { \
        return find_color(vm, args, find, true, result); \
    }

COLOR_FINDERS(imagecolorallocate, gdImageColorAllocateAlpha, "int|false")
COLOR_FINDERS(imagecolorclosest, gdImageColorClosestAlpha, "int")
COLOR_FINDERS(imagecolorexact, gdImageColorExactAlpha, "int")
COLOR_FINDERS(imagecolorresolve, gdImageColorResolveAlpha, "int")

BUILTIN(imagecolorclosesthwb, "GdImage $image, int $red, int $green, int $blue: int")
{
    return components_are_valid(vm, args, 2, false) &&
           give(result, value_int(gdImageColorClosestHWB(image_of(args), (int)args[1].integer, (int)args[2].integer,
                                                         (int)args[3].integer)));
}

static bool is_in_palette(const gdImage *image, int64_t color)
{
    return color >= 0 && color < image->colorsTotal;
}

BUILTIN(imagecolordeallocate, "GdImage $image, int $color: true")
{
    gdImage *image = image_of(args);
    if (!image->trueColor && !is_in_palette(image, args[1].integer))
        return throw_argument_value(vm, 2, "must be between 0 and %d", image->colorsTotal);
    gdImageColorDeallocate(image, (int)args[1].integer);
    return give(result, value_bool(true));
}

BUILTIN(imagecolorset, "GdImage $image, int $color, int $red, int $green, int $blue, int $alpha = 0: false|null")
{
    gdImage *image = image_of(args);
    int64_t color = args[1].integer;
    if (!components_are_valid(vm, args, 3, true))
        return false;
    if (!is_in_palette(image, color))
        return give(result, value_bool(false));
    image->red[color] = (int)args[2].integer;
    image->green[color] = (int)args[3].integer;
    image->blue[color] = (int)args[4].integer;
    image->alpha[color] = (int)args[5].integer;
    return true;
}

BUILTIN(imagecolorsforindex, "GdImage $image, int $color: array")
{
    const gdImage *image = image_of(args);
    int color = (int)args[1].integer;
    if (image->trueColor ? color < 0 : !is_in_palette(image, color))
        return throw_argument_value(vm, 2, "is out of range");
    Array *parts = array_new_hash(vm, 4);
    array_set_text(vm, &parts, "red", value_int(gdImageRed(image, color)));
    array_set_text(vm, &parts, "green", value_int(gdImageGreen(image, color)));
    array_set_text(vm, &parts, "blue", value_int(gdImageBlue(image, color)));
    array_set_text(vm, &parts, "alpha", value_int(gdImageAlpha(image, color)));
    return give(result, value_array(parts));
}

BUILTIN(imagecolorat, "GdImage $image, int $x, int $y: int|false")
{
    int x = coordinate_of(&args[1]), y = coordinate_of(&args[2]);
    if (gdImageBoundsSafe(image_of(args), x, y))
        return give(result, value_int(gdImageGetPixel(image_of(args), x, y)));
    builtin_error(vm, E_NOTICE, "%ld,%ld is out of bounds", args[1].integer, args[2].integer);
    return give(result, value_bool(false));
}

BUILTIN(imagecolorstotal, "GdImage $image: int")
{
    return give(result, value_int(image_of(args)->colorsTotal));
}

BUILTIN(imagecolortransparent, "GdImage $image, ?int $color = null: int")
{
    if (value_is_int(&args[1]))
        gdImageColorTransparent(image_of(args), (int)args[1].integer);
    return give(result, value_int(image_of(args)->transparent));
}

BUILTIN(imagepalettecopy, "GdImage $dst, GdImage $src: void")
{
    gdImagePaletteCopy(image_of(&args[0]), image_of(&args[1]));
    return true;
}

BUILTIN(imagetruecolortopalette, "GdImage $image, bool $dither, int $num_colors: bool")
{
    gdImage *image = image_of(args);
    if (args[2].integer <= 0 || args[2].integer > INT_MAX)
        return throw_argument_value(vm, 3, "must be greater than 0 and less than %d", INT_MAX);
    bool is_converted = gdImageTrueColorToPalette(image, value_is_true(&args[1]), (int)args[2].integer);
    /* What was a true colour would now be an index far past the palette. */
    if (!image->trueColor && image->transparent >= gdMaxColors)
        image->transparent = -1;
    picture_recount(vm, picture_of(args));
    if (!is_converted)
        builtin_warning(vm, "Couldn't convert to palette");
    return give(result, value_bool(is_converted));
}

BUILTIN(imagepalettetotruecolor, "GdImage $image: bool")
{
    gdImage *image = image_of(args);
    *result = value_bool(image->trueColor || (picture_copy_fits(vm, image) && gdImagePaletteToTrueColor(image)));
    picture_recount(vm, picture_of(args));
    return true;
}

BUILTIN(imagecolormatch, "GdImage $image1, GdImage $image2: true")
{
    switch (gdImageColorMatch(image_of(&args[0]), image_of(&args[1]))) {
    case -1:
        return throw_argument_value(vm, 1, "must be TrueColor");
    case -2:
        return throw_argument_value(vm, 2, "must be Palette");
    case -3:
        return throw_argument_value(vm, 2, "must be the same size as argument #1 ($im1)");
    case -4:
        return throw_argument_value(vm, 2, "must have at least one color");
    default:
        return give(result, value_bool(true));
    }
}

BUILTIN(imagegammacorrect, "GdImage $image, float $input_gamma, float $output_gamma: true")
{
    gdImage *image = image_of(args);
    for (uint32_t at = 1; at <= 2; at++) {
        if (args[at].real <= 0)
            return throw_argument_value(vm, at + 1, "must be greater than 0");
        if (!isfinite(args[at].real))
            return throw_argument_value(vm, at + 1, "must be finite");
    }
    uint8_t corrected[gdRedMax + 1];
    for (int level = 0; level <= gdRedMax; level++)
        corrected[level] = (uint8_t)lround(pow((double)level / gdRedMax, args[1].real / args[2].real) * gdRedMax);
    for (int y = 0; image->trueColor && y < image->sy; y++) {
        for (int x = 0; x < image->sx; x++) {
            int color = gdImageGetPixel(image, x, y);
            gdImageSetPixel(image, x, y,
                            gdTrueColorAlpha(corrected[gdTrueColorGetRed(color)], corrected[gdTrueColorGetGreen(color)],
                                             corrected[gdTrueColorGetBlue(color)], gdTrueColorGetAlpha(color)));
        }
    }
    for (int color = 0; !image->trueColor && color < image->colorsTotal; color++) {
        image->red[color] = corrected[(uint8_t)image->red[color]];
        image->green[color] = corrected[(uint8_t)image->green[color]];
        image->blue[color] = corrected[(uint8_t)image->blue[color]];
    }
    return give(result, value_bool(true));
}
