/* bitmap_text.c: text in the five built-in fonts, and in those of imageloadfont(). */
#include "lib/gd/picture.h"
#include "request/stream.h"
#include <gdfontg.h>
#include <gdfontl.h>
#include <gdfontmb.h>
#include <gdfonts.h>
#include <gdfontt.h>

typedef struct LoadedFont {
    gdFont font;
    String *file; /* owned: `font` points into it */
} LoadedFont;

static void free_font(Vm *vm, Object *object)
{
    if (NATIVE(LoadedFont, object)->file)
        string_release(vm, NATIVE(LoadedFont, object)->file);
}

BUILTIN_CLASS(GdFont, "final class GdFont {}", .native_size = NATIVE_SIZE(LoadedFont),
              .flags = CLASS_OPAQUE | CLASS_NOT_CLONEABLE,
              .handlers = &(const ObjectHandlers){
                  .free = free_font,
                  .construct_error = "You cannot initialize a GdFont object except through helper functions"});

/* A file has four 32-bit numbers in either byte order, and then a byte for each pixel of each character. */
static bool parse_font(String *file, bool swaps, gdFont *font)
{
    uint32_t header[4];
    if (file->length <= sizeof header || file->length > INT_MAX)
        return false;
    memcpy(header, file->bytes, sizeof header);
    for (size_t at = 0; swaps && at < COUNT_OF(header); at++)
        header[at] = __builtin_bswap32(header[at]);
    *font = (gdFont){(int)header[0], (int)header[1], (int)header[2], (int)header[3], file->bytes + sizeof header};
    return header[1] <= UINT8_MAX && header[2] <= PICTURE_REACH && header[3] <= PICTURE_REACH &&
           (double)header[0] * header[2] * header[3] == (double)(file->length - sizeof header);
}

BUILTIN(imageloadfont, "string $filename: GdFont|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    *result = value_bool(false);
    LoadedFont loaded = {.file = stream_read_path(vm, args[0].string->bytes, STREAM_REPORT_ERRORS, NULL)};
    if (!loaded.file)
        return true;
    if (!parse_font(loaded.file, false, &loaded.font) && !parse_font(loaded.file, true, &loaded.font)) {
        string_release(vm, loaded.file);
        return builtin_warning(vm, "Error reading font");
    }
    Object *object = object_allocate(vm, CLASS(GdFont), NULL);
    *NATIVE(LoadedFont, object) = loaded;
    return give(result, value_object(object));
}

static gdFont *font_of(const Value *argument)
{
    static gdFont *(*const built_in[])(void) = {gdFontGetTiny, gdFontGetSmall, gdFontGetMediumBold, gdFontGetLarge,
                                                gdFontGetGiant};
    if (value_is_object(argument))
        return &NATIVE(LoadedFont, argument->object)->font;
    int64_t number = argument->integer, last = COUNT_OF(built_in);
    return built_in[(number < 1 ? 1 : number > last ? last : number) - 1]();
}

BUILTIN(imagefontwidth, "GdFont|int $font: int")
{
    return give(result, value_int(font_of(args)->w));
}

BUILTIN(imagefontheight, "GdFont|int $font: int")
{
    return give(result, value_int(font_of(args)->h));
}

static bool write_text(Vm *vm, const Value *args, size_t length, bool goes_up, Value *result)
{
    gdImage *image = image_of(args);
    gdFont *font = font_of(&args[1]);
    int x = coordinate_of(&args[2]), y = coordinate_of(&args[3]), color = (int)args[5].integer;

    for (size_t at = 0; at < length && x <= PICTURE_REACH && y >= -PICTURE_REACH; at++) {
        if (!pen_can_draw(vm, image, color, (double)font->w * font->h))
            return false;
        (goes_up ? gdImageCharUp : gdImageChar)(image, font, x, y, (uint8_t)args[4].string->bytes[at], color);
        if (goes_up)
            y -= font->w;
        else
            x += font->w;
    }
    return give(result, value_bool(true));
}

#define AT_POINT "GdImage $image, GdFont|int $font, int $x, int $y, "

BUILTIN(imagechar, AT_POINT "string $char, int $color: true")
{
    return write_text(vm, args, 1, false, result);
}

BUILTIN(imagecharup, AT_POINT "string $char, int $color: true")
{
    return write_text(vm, args, 1, true, result);
}

BUILTIN(imagestring, AT_POINT "string $string, int $color: true")
{
    return write_text(vm, args, strlen(args[4].string->bytes), false, result);
}

BUILTIN(imagestringup, AT_POINT "string $string, int $color: true")
{
    return write_text(vm, args, strlen(args[4].string->bytes), true, result);
}
