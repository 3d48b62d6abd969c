/* flood.c: filling a region. libgd's own fills recurse, and some pens keep them from ending, so these are ours. */
#include "lib/gd/picture.h"

typedef struct Flood {
    gdImage *image;
    int color;      /* of the region, or of its border */
    bool is_border; /* which of the two */
    uint8_t *marks; /* a bit for each pixel that is known to be in the region */
    Buffer seeds;   /* a stack of gdPoints */
} Flood;

static size_t position_of(const Flood *flood, int x, int y)
{
    return (size_t)y * flood->image->sx + x;
}

static bool is_marked(const Flood *flood, int x, int y)
{
    size_t position = position_of(flood, x, y);
    return flood->marks[position / 8] >> position % 8 & 1;
}

static bool is_open(const Flood *flood, int x, int y)
{
    const gdImage *image = flood->image;
    if (x < image->cx1 || x > image->cx2 || y < image->cy1 || y > image->cy2 || is_marked(flood, x, y))
        return false;
    return ((image->trueColor ? image->tpixels[y][x] : image->pixels[y][x]) == flood->color) != flood->is_border;
}

/* Adds a seed for each open run of the row between `left` and `right`. */
static void sow(Flood *flood, int left, int right, int y)
{
    bool was_open = false;
    for (int x = left; x <= right; x++) {
        bool is_now_open = is_open(flood, x, y);
        if (is_now_open && !was_open)
            buffer_append(&flood->seeds, (const char *)&(gdPoint){x, y}, sizeof(gdPoint));
        was_open = is_now_open;
    }
}

static void spread(Vm *vm, Flood *flood, int paint)
{
    while (flood->seeds.length) {
        gdPoint seed;
        flood->seeds.length -= sizeof seed;
        memcpy(&seed, flood->seeds.bytes + flood->seeds.length, sizeof seed);
        if (!is_open(flood, seed.x, seed.y))
            continue;
        int left = seed.x, right = seed.x;
        while (is_open(flood, left - 1, seed.y))
            left--;
        while (is_open(flood, right + 1, seed.y))
            right++;
        for (int x = left; x <= right; x++) {
            size_t position = position_of(flood, x, seed.y);
            flood->marks[position / 8] |= 1 << position % 8;
            gdImageSetPixel(flood->image, x, seed.y, paint);
        }
        sow(flood, left, right, seed.y - 1);
        sow(flood, left, right, seed.y + 1);
        vm_check_time(vm);
    }
}

static bool fill(Vm *vm, const Value *args, Flood flood, int paint, Value *result)
{
    gdImage *image = flood.image = image_of(args);
    int x = coordinate_of(&args[1]), blending = image->alphaBlendingFlag;
    size_t size = (size_t)image_area(image) / 8 + 1;

    if (!pen_can_draw(vm, image, paint, image_area(image)))
        return false;
    if (!image->trueColor && paint >= image->colorsTotal)
        return give(result, value_bool(true));
    flood.marks = heap_allocate_zeroed(&vm->heap, size);
    flood.seeds = buffer_new(vm);
    sow(&flood, x, x, coordinate_of(&args[2]));
    gdImageAlphaBlending(image, gdEffectReplace);
    spread(vm, &flood, paint);
    gdImageAlphaBlending(image, blending);
    buffer_free(&flood.seeds);
    vm_free(vm, flood.marks, size);
    return give(result, value_bool(true));
}

BUILTIN(imagefill, "GdImage $image, int $x, int $y, int $color: true")
{
    int old = gdImageGetPixel(image_of(args), coordinate_of(&args[1]), coordinate_of(&args[2]));
    return fill(vm, args, (Flood){.color = old}, (int)args[3].integer, result);
}

BUILTIN(imagefilltoborder, "GdImage $image, int $x, int $y, int $border_color, int $color: true")
{
    if (args[3].integer < 0 || args[4].integer < 0)
        return give(result, value_bool(true));
    return fill(vm, args, (Flood){.color = (int)args[3].integer, .is_border = true}, (int)args[4].integer, result);
}
