/* picture.h: a GdImage, and the guards that stand between a script and libgd.
 *
 * libgd allocates with malloc(), computes in `int` and cannot be interrupted. So before each call its memory is counted
 * here, its coordinates are brought into a range where nothing overflows, and its work is estimated. */
#pragma once
#include "lib/builtin.h"
#include <gd.h>
#include <math.h>

/* The longest side of a picture, and the farthest coordinate. libgd steps through pixels in `float`. */
#define PICTURE_REACH (1 << 22)

typedef struct Picture {
    gdImage *image;
    size_t charged;
    Object *brush, *tile; /* owned or NULL: `image` points into them */
    bool is_antialiased;
} Picture;

static inline Picture *picture_of(const Value *argument)
{
    return NATIVE(Picture, argument->object);
}

static inline gdImage *image_of(const Value *argument)
{
    return picture_of(argument)->image;
}

static inline double image_area(const gdImage *image)
{
    return (double)image->sx * image->sy;
}

static inline int coordinate(int64_t number)
{
    return number < -PICTURE_REACH ? -PICTURE_REACH : number > PICTURE_REACH ? PICTURE_REACH : (int)number;
}

static inline int coordinate_of(const Value *argument)
{
    return coordinate(argument->integer);
}

/* Whether `memory_limit` leaves room for another picture of this size. Warns if not. */
bool picture_fits(Vm *vm, double width, double height, bool is_true_color);

/* Whether there is room for the true-colour copy that libgd makes of a picture to filter or transform it. */
static inline bool picture_copy_fits(Vm *vm, const gdImage *image)
{
    return picture_fits(vm, image->sx, image->sy, true);
}

/* Takes `image` and gives it as a GdImage. Gives false if it is NULL, or does not fit. */
bool give_picture(Vm *vm, gdImage *image, Value *result);

/* Corrects the count of memory after a call that may have changed how the pixels are stored. */
void picture_recount(Vm *vm, Picture *picture);

/* Throws ValueError if one call of libgd would visit more pixels than it can in some seconds. */
MUST_CHECK bool work_is_bounded(Vm *vm, double pixels);

/* Throws ValueError unless the int argument of this number, from 1, is in the range. */
MUST_CHECK bool argument_is_between(Vm *vm, const Value *args, uint32_t number, int least, int most);

/* The same for a size. */
MUST_CHECK bool argument_is_positive(Vm *vm, const Value *args, uint32_t number);

/* As work_is_bounded(), for drawing in a colour that may stand for a brush. */
MUST_CHECK bool pen_can_draw(Vm *vm, const gdImage *image, int color, double pixels);
