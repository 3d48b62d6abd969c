/* drawing.c: pens, lines and shapes. */
#include "lib/gd/picture.h"

#define WIDEST_ELLIPSE (1 << 18) /* libgd cubes the radius */

CONSTANT_INT(IMG_COLOR_TILED, gdTiled);
CONSTANT_INT(IMG_COLOR_STYLED, gdStyled);
CONSTANT_INT(IMG_COLOR_BRUSHED, gdBrushed);
CONSTANT_INT(IMG_COLOR_STYLEDBRUSHED, gdStyledBrushed);
CONSTANT_INT(IMG_COLOR_TRANSPARENT, gdTransparent);
CONSTANT_INT(IMG_ARC_ROUNDED, gdArc);
CONSTANT_INT(IMG_ARC_PIE, gdPie);
CONSTANT_INT(IMG_ARC_CHORD, gdChord);
CONSTANT_INT(IMG_ARC_NOFILL, gdNoFill);
CONSTANT_INT(IMG_ARC_EDGED, gdEdged);

/* Pens */

BUILTIN(imagesetthickness, "GdImage $image, int $thickness: true")
{
    gdImageSetThickness(image_of(args), args[1].integer < 0 ? 0 : coordinate_of(&args[1]));
    return give(result, value_bool(true));
}

BUILTIN(imageantialias, "GdImage $image, bool $enable: true")
{
    picture_of(args)->is_antialiased = value_is_true(&args[1]);
    return give(result, value_bool(true));
}

BUILTIN(imagesetstyle, "GdImage $image, array $style: bool")
{
    const Array *style = args[1].array;
    if (style->count == 0)
        return throw_argument_value(vm, 2, "must not be empty");
    int *colors = vm_allocate(vm, style->count * sizeof(int)), count = 0;
    ARRAY_FOREACH (style, entry) {
        int color = (int)value_to_int(vm, entry.value);
        /* libgd would follow a style that names itself until the stack ran out. */
        colors[count++] = color == gdStyled ? gdTransparent : color;
    }
    gdImageSetStyle(image_of(args), colors, count);
    vm_free(vm, colors, style->count * sizeof(int));
    return give(result, value_bool(true));
}

static bool keep(Vm *vm, Object **slot, Object *object, Value *result)
{
    Object *old = *slot;
    *slot = object_retain(object);
    if (old)
        object_release(vm, old);
    return give(result, value_bool(true));
}

BUILTIN(imagesetbrush, "GdImage $image, GdImage $brush: true")
{
    gdImageSetBrush(image_of(args), image_of(&args[1]));
    return keep(vm, &picture_of(args)->brush, args[1].object, result);
}

BUILTIN(imagesettile, "GdImage $image, GdImage $tile: true")
{
    gdImageSetTile(image_of(args), image_of(&args[1]));
    return keep(vm, &picture_of(args)->tile, args[1].object, result);
}

bool pen_can_draw(Vm *vm, const gdImage *image, int color, double pixels)
{
    bool may_brush = image->brush && (color == gdBrushed || color == gdStyledBrushed || color == gdStyled);
    return work_is_bounded(vm, pixels * (may_brush ? image_area(image->brush) : 1));
}

/* The colour to give libgd for lines, which it alone can smooth. */
static int line_color(const Picture *picture, int color)
{
    if (!picture->is_antialiased || !picture->image->trueColor || color < 0)
        return color;
    gdImageSetAntiAliased(picture->image, color);
    return gdAntiAliased;
}

static double stroke_pixels(const gdImage *image, double width, double height)
{
    return (fabs(width) + fabs(height) + image->thick + 1) * (image->thick + 1);
}

/* Shapes */

BUILTIN(imagesetpixel, "GdImage $image, int $x, int $y, int $color: true")
{
    gdImageSetPixel(image_of(args), coordinate_of(&args[1]), coordinate_of(&args[2]), (int)args[3].integer);
    return give(result, value_bool(true));
}

/* A shape that four coordinates describe. */
typedef void Shape(gdImage *image, int a, int b, int c, int d, int color);

static bool draw(Vm *vm, const Value *args, Shape *shape, int color, double pixels, Value *result)
{
    if (!pen_can_draw(vm, image_of(args), color, pixels))
        return false;
    shape(image_of(args), coordinate_of(&args[1]), coordinate_of(&args[2]), coordinate_of(&args[3]),
          coordinate_of(&args[4]), color);
    return give(result, value_bool(true));
}

static double span(const Value *from, const Value *to)
{
    return abs(coordinate_of(to) - coordinate_of(from)) + 1;
}

static bool stroke(Vm *vm, const Value *args, Shape *shape, int color, Value *result)
{
    double pixels = stroke_pixels(image_of(args), span(&args[1], &args[3]), span(&args[2], &args[4]));
    return draw(vm, args, shape, color, pixels, result);
}

#define BETWEEN_POINTS "GdImage $image, int $x1, int $y1, int $x2, int $y2, int $color: true"

BUILTIN(imageline, BETWEEN_POINTS)
{
    return stroke(vm, args, gdImageLine, line_color(picture_of(args), (int)args[5].integer), result);
}

BUILTIN(imagedashedline, BETWEEN_POINTS)
{
    /* libgd makes the dashes of a shallow line thicker the shallower it is. */
    double width = span(&args[1], &args[3]), rise = span(&args[2], &args[4]) - 1;
    double pixels = stroke_pixels(image_of(args), width, rise) * (rise ? 1 + width / rise : 1);
    return draw(vm, args, gdImageDashedLine, (int)args[5].integer, pixels, result);
}

BUILTIN(imagerectangle, BETWEEN_POINTS)
{
    return stroke(vm, args, gdImageRectangle, (int)args[5].integer, result);
}

BUILTIN(imagefilledrectangle, BETWEEN_POINTS)
{
    const gdImage *image = image_of(args);
    double pixels = fmin(span(&args[1], &args[3]), image->sx) * fmin(span(&args[2], &args[4]), image->sy);
    return draw(vm, args, gdImageFilledRectangle, (int)args[5].integer, pixels, result);
}

#define AROUND_CENTER "GdImage $image, int $center_x, int $center_y, int $width, int $height, "

static bool diameters_are_valid(Vm *vm, const Value *args)
{
    return argument_is_between(vm, args, 4, -WIDEST_ELLIPSE, WIDEST_ELLIPSE) &&
           argument_is_between(vm, args, 5, -WIDEST_ELLIPSE, WIDEST_ELLIPSE);
}

static double ellipse_pixels(const Value *args, bool is_filled)
{
    double width = fabs((double)args[3].integer) + 1, height = fabs((double)args[4].integer) + 1;
    return is_filled ? width * height : 2 * (width + height);
}

BUILTIN(imageellipse, AROUND_CENTER "int $color: true")
{
    return diameters_are_valid(vm, args) &&
           draw(vm, args, gdImageEllipse, (int)args[5].integer, ellipse_pixels(args, false), result);
}

BUILTIN(imagefilledellipse, AROUND_CENTER "int $color: true")
{
    return diameters_are_valid(vm, args) &&
           draw(vm, args, gdImageFilledEllipse, (int)args[5].integer, ellipse_pixels(args, true), result);
}

/* libgd turns a negative angle positive by adding 360 until it is. */
static int angle_of(const Value *argument)
{
    return argument->integer < 0 ? (int)(argument->integer % 360) : (int)(argument->integer % (360 << 20));
}

static bool draw_arc(Vm *vm, const Value *args, int style, Value *result)
{
    gdImage *image = image_of(args);
    int color = (int)args[7].integer;
    double outline = (ellipse_pixels(args, false) + 360.0 * (image->thick + 1)) * (image->thick + 1);
    double inside = style & gdNoFill ? 0 : fmin(ellipse_pixels(args, true), image_area(image));
    if (!diameters_are_valid(vm, args) || !pen_can_draw(vm, image, color, outline + inside))
        return false;
    gdImageFilledArc(image, coordinate_of(&args[1]), coordinate_of(&args[2]), (int)args[3].integer,
                     (int)args[4].integer, angle_of(&args[5]), angle_of(&args[6]), color, style);
    return give(result, value_bool(true));
}

BUILTIN(imagearc, AROUND_CENTER "int $start_angle, int $end_angle, int $color: true")
{
    return draw_arc(vm, args, gdNoFill, result);
}

BUILTIN(imagefilledarc, AROUND_CENTER "int $start_angle, int $end_angle, int $color, int $style: true")
{
    return draw_arc(vm, args, (int)args[8].integer, result);
}

/* Polygons */

typedef void Polygon(gdImage *image, gdPoint *points, int count, int color);

static int coordinate_at(Vm *vm, const Array *numbers, int64_t index)
{
    const Value *number = array_find_int(numbers, index);
    return number ? coordinate(value_to_int(vm, number)) : 0;
}

static double polygon_pixels(const gdImage *image, const gdPoint *points, int count, bool is_filled)
{
    double outline = 0, crossings = 0;
    for (int at = 0; at < count; at++) {
        const gdPoint *from = &points[at], *to = &points[(at + 1) % count];
        outline += stroke_pixels(image, to->x - from->x, to->y - from->y);
        crossings += fmin(abs(to->y - from->y), image->sy);
    }
    if (!is_filled)
        return outline;
    /* For each row, libgd looks at every edge, and sorts those that cross it by insertion. */
    double rows = fmin(crossings, image->sy);
    return outline + rows * (image->sx + count) + crossings * count / 16;
}

static bool draw_polygon(Vm *vm, const Value *args, Polygon *polygon, Value *result)
{
    const Array *numbers = args[1].array;
    bool has_count = value_is_int(&args[3]);
    int64_t count = has_count ? args[2].integer : numbers->count / 2;
    int color = (int)args[has_count ? 3 : 2].integer;

    if (has_count && !builtin_error(vm, E_DEPRECATED, "Using the $num_points parameter is deprecated"))
        return false;
    if (!has_count && numbers->count % 2)
        return throw_argument_value(vm, 2, "must have an even number of elements");
    if (count < 3)
        return throw_argument_value(vm, 3, "must be greater than or equal to 3");
    if (count > numbers->count / 2)
        return throw_value_error(vm, "Trying to use %ld points in array with only %u points", count,
                                 numbers->count / 2);

    gdPoint *points = vm_allocate(vm, count * sizeof(gdPoint));
    for (int64_t at = 0; at < count; at++) {
        points[at].x = coordinate_at(vm, numbers, 2 * at);
        points[at].y = coordinate_at(vm, numbers, 2 * at + 1);
    }
    gdImage *image = image_of(args);
    bool is_drawn =
        pen_can_draw(vm, image, color, polygon_pixels(image, points, (int)count, polygon == gdImageFilledPolygon));
    if (is_drawn)
        polygon(image, points, (int)count, line_color(picture_of(args), color));
    vm_free(vm, points, count * sizeof(gdPoint));
    return is_drawn && give(result, value_bool(true));
}

#define THROUGH_POINTS "GdImage $image, array $points, int $num_points_or_color, ?int $color = null: bool"

BUILTIN(imagepolygon, THROUGH_POINTS)
{
    return draw_polygon(vm, args, gdImagePolygon, result);
}

BUILTIN(imageopenpolygon, THROUGH_POINTS)
{
    return draw_polygon(vm, args, gdImageOpenPolygon, result);
}

BUILTIN(imagefilledpolygon, THROUGH_POINTS)
{
    return draw_polygon(vm, args, gdImageFilledPolygon, result);
}
