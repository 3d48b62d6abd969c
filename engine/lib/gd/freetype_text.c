/* freetype_text.c: text in TrueType and OpenType fonts.
 *
 * libgd opens a font by its name, maps it, and keeps it in one cache for the process. That would go around the gateway,
 * share fonts between sites, and crash the server when a script truncates one. So libgd gets a private copy, by the
 * name of its descriptor, and its cache is emptied after each call. */
#include "lib/gd/picture.h"
#include "request/request.h"
#include "site/gateway.h"
#include <pthread.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

#define LARGEST_POINT_SIZE 4096

static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct Text {
    gdImage *image; /* NULL to measure only */
    double size, angle;
    int x, y, color;
    const String *font, *string;
    const Array *options;
} Text;

/* A name without a slash may lack its extension, and is also looked for in the folders of GDFONTPATH. */
static int open_font(Vm *vm, const char *name)
{
    int font = gateway_open(vm, name, O_RDONLY, 0);
    const char *folders = font >= 0 || strchr(name, '/') ? NULL : request_getenv(vm, "GDFONTPATH", false);
    while (folders && *folders && font < 0 && !gateway_was_refused(vm)) {
        size_t length = strcspn(folders, ":");
        String *path = string_format(vm, "%.*s/%s%s", (int)length, folders, name, strchr(name, '.') ? "" : ".ttf");
        font = gateway_open(vm, path->bytes, O_RDONLY, 0);
        string_release(vm, path);
        folders += length + (folders[length] == ':');
    }
    return font;
}

/* Returns the descriptor of a copy in memory, for which there is room under `memory_limit`, or -1. */
static int copy_font(Vm *vm, const char *name)
{
    struct stat status;
    int font = open_font(vm, name), copy = -1;
    if (font < 0)
        return -1;
    if (fstat(font, &status) == 0 && S_ISREG(status.st_mode) && heap_charge(&vm->heap, status.st_size)) {
        heap_refund(&vm->heap, status.st_size);
        copy = descriptor_adopt(vm, memfd_create("font", MFD_CLOEXEC));
    }
    if (copy >= 0 && sendfile(copy, font, NULL, status.st_size) != status.st_size) {
        descriptor_close(vm, copy);
        copy = -1;
    }
    descriptor_close(vm, font);
    return copy;
}

/* Returns libgd's complaint, or NULL. */
static const char *render(const Text *text, int font, gdFTStringExtra *extra, int corners[8])
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", font);
    pthread_mutex_lock(&cache_lock);
    const char *complaint = gdImageStringFTEx(text->image, corners, text->color, path, text->size,
                                              text->angle * (M_PI / 180), text->x, text->y, text->string->bytes, extra);
    gdFontCacheShutdown();
    pthread_mutex_unlock(&cache_lock);
    return complaint;
}

static bool set_text(Vm *vm, const Text *text, Value *result)
{
    uint32_t size_number = text->image ? 2 : 1;
    if (!(fabs(text->size) <= LARGEST_POINT_SIZE))
        return throw_argument_value(vm, size_number, "must be between %d and %d", -LARGEST_POINT_SIZE,
                                    LARGEST_POINT_SIZE);
    if (!isfinite(text->angle))
        return throw_argument_value(vm, size_number + 1, "must be finite");
    /* Loading a glyph takes about as long as drawing 4,096 pixels. */
    if (!work_is_bounded(vm, (double)text->string->length * (4096 + 4 * text->size * text->size)))
        return false;

    const Value *spacing = array_find_text(text->options, "linespacing");
    gdFTStringExtra extra = {.flags = spacing ? gdFTEX_LINESPACE : 0,
                             .linespacing = spacing ? value_to_float(vm, spacing) : 0};
    *result = value_bool(false);
    int font = copy_font(vm, text->font->bytes), corners[8];
    if (font < 0)
        return builtin_warning(vm, "Could not find/open font");
    const char *complaint = render(text, font, &extra, corners);
    descriptor_close(vm, font);
    if (complaint)
        return builtin_warning(vm, "%s", complaint);
    Array *box = array_new(vm, COUNT_OF(corners));
    for (size_t at = 0; at < COUNT_OF(corners); at++)
        array_push(vm, box, value_int(corners[at]));
    return give(result, value_array(box));
}

#define BOX_SIGNATURE \
    "float $size, float $angle, string $font_filename, string $string, array $options = []: array|false"
#define TEXT_SIGNATURE \
    "GdImage $image, float $size, float $angle, int $x, int $y, int $color, string $font_filename, string $text, " \
    "array $options = []: array|false"

BUILTIN(imageftbbox, BOX_SIGNATURE)
{
    Text text = {.size = args[0].real,
                 .angle = args[1].real,
                 .font = args[2].string,
                 .string = args[3].string,
                 .options = args[4].array};
    return argument_has_no_nul(vm, 3) && set_text(vm, &text, result);
}

BUILTIN(imagefttext, TEXT_SIGNATURE)
{
    Text text = {.image = image_of(args),
                 .size = args[1].real,
                 .angle = args[2].real,
                 .x = coordinate_of(&args[3]),
                 .y = coordinate_of(&args[4]),
                 .color = (int)args[5].integer,
                 .font = args[6].string,
                 .string = args[7].string,
                 .options = args[8].array};
    /* A negative colour turns smoothing off. libgd looks it up in the palette unchecked. */
    if (!text.image->trueColor)
        text.color %= gdMaxColors;
    return argument_has_no_nul(vm, 7) && set_text(vm, &text, result);
}

BUILTIN_ALIAS(imagettfbbox, "imagettfbbox", imageftbbox, "", BOX_SIGNATURE);
BUILTIN_ALIAS(imagettftext, "imagettftext", imagefttext, "", TEXT_SIGNATURE);
