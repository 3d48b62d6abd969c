/* formats.c: where each image format keeps its size. */
#include "lib/standard/image/image.h"
#include "lib/zlib/flow.h"
#include <stdlib.h>

enum {
    LARGEST_WINDOW = 128 * 1024
};

/* Reads at any offset, and seeks backwards only when it must, since a URL's stream cannot. */
typedef struct Probe {
    Vm *vm;
    Stream *stream;
    Image *image;
    Buffer window;
    uint64_t start; /* of the window */
    bool has_failed;
} Probe;

/* Returns bytes that are valid until the next call, or NULL. */
static const uint8_t *look(Probe *probe, uint64_t offset, size_t length)
{
    Buffer *window = &probe->window;
    uint64_t end = probe->start + window->length;
    vm_check_time(probe->vm);
    if (offset > INT64_MAX / 2)
        return NULL;
    if (offset < probe->start || (offset >= end && offset - probe->start > LARGEST_WINDOW)) {
        bool goes_back = offset < probe->start;
        if (!stream_seek(probe->vm, probe->stream, (int64_t)(goes_back ? offset : offset - end),
                         goes_back ? SEEK_SET : SEEK_CUR))
            return NULL;
        window->length = 0;
        end = probe->start = offset;
    }
    for (ssize_t count; end < offset + length; end += count) {
        size_t size = offset + length - end;
        if ((count = stream_read(probe->vm, probe->stream, buffer_reserve(window, size), size)) <= 0)
            return NULL;
        window->length += count;
    }
    return (const uint8_t *)buffer_reserve(window, 0) - window->length + (offset - probe->start);
}

/* After a failure, these give 0. */
static uint32_t number(Probe *probe, uint64_t offset, int size, bool is_big_endian)
{
    const uint8_t *bytes = probe->has_failed ? NULL : look(probe, offset, size);
    probe->has_failed = !bytes;
    uint32_t value = 0;
    for (int i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

static uint32_t big(Probe *probe, uint64_t offset, int size)
{
    return number(probe, offset, size, true);
}

static uint32_t little(Probe *probe, uint64_t offset, int size)
{
    return number(probe, offset, size, false);
}

static bool has_bytes(Probe *probe, uint64_t offset, const char *expected, size_t length)
{
    const uint8_t *bytes = look(probe, offset, length);
    return bytes && memcmp(bytes, expected, length) == 0;
}

#define HAS(probe, offset, text) has_bytes(probe, offset, text, sizeof(text) - 1)

static bool found(const Probe *probe, uint32_t width, uint32_t height, uint32_t bits, uint32_t channels)
{
    Image *image = probe->image;
    *image = (Image){image->type, width, height, bits, channels, false, image->segments};
    return !probe->has_failed;
}

static bool measure_gif(Probe *probe)
{
    return found(probe, little(probe, 6, 2), little(probe, 8, 2), (little(probe, 10, 1) & 7) + 1, 3);
}

static bool measure_png(Probe *probe)
{
    return found(probe, big(probe, 16, 4), big(probe, 20, 4), big(probe, 24, 1), 0);
}

static bool measure_psd(Probe *probe)
{
    return found(probe, big(probe, 18, 4), big(probe, 14, 4), 0, 0);
}

static bool measure_bmp(Probe *probe)
{
    uint32_t header_size = little(probe, 14, 4);
    if (header_size == 12)
        return found(probe, little(probe, 18, 2), little(probe, 20, 2), little(probe, 24, 2), 0);
    return header_size > 12 && (header_size <= 64 || header_size == 108 || header_size == 124) &&
           found(probe, little(probe, 18, 4), labs((int32_t)little(probe, 22, 4)), little(probe, 28, 2), 0);
}

/* The frame is four numbers of twentieths of a pixel, whose width the first five bits give. */
enum {
    FLASH_FRAME_SIZE = 17
};

static bool read_flash_frame(const Probe *probe, const uint8_t *bytes)
{
    uint32_t size = bytes[0] >> 3, edges[4] = {0};
    for (uint32_t bit = 0; bit < 4 * size; bit++)
        edges[bit / size] = edges[bit / size] << 1 | (bytes[(bit + 5) / 8] >> (7 - (bit + 5) % 8) & 1);
    return found(probe, (edges[1] - edges[0]) / 20, (edges[3] - edges[2]) / 20, 0, 0);
}

static bool measure_swf(Probe *probe)
{
    const uint8_t *frame = look(probe, 8, FLASH_FRAME_SIZE);
    return frame && read_flash_frame(probe, frame);
}

static bool measure_swc(Probe *probe)
{
    Flow *flow = vm_allocate(probe->vm, sizeof *flow);
    Buffer frame = buffer_new(probe->vm);
    int status = flow_start_expanding(probe->vm, flow, ENCODING_DEFLATE);
    const uint8_t *byte;
    for (size_t at = 8, one = 1; status == Z_OK && frame.length < FLASH_FRAME_SIZE && (byte = look(probe, at, 1)); at++)
        status = flow_run(probe->vm, flow, (const char *)byte, &one, Z_NO_FLUSH, &frame, SIZE_MAX);
    flow_end(flow);
    vm_free(probe->vm, flow, sizeof *flow);
    bool is_found = frame.length >= FLASH_FRAME_SIZE && read_flash_frame(probe, (const uint8_t *)frame.bytes);
    buffer_free(&frame);
    return is_found;
}

static void keep_segment(Probe *probe, uint32_t index, uint64_t offset, size_t length)
{
    char name[8];
    snprintf(name, sizeof name, "APP%u", index & 15);
    const uint8_t *bytes = look(probe, offset, length);
    if (bytes && !array_find_text(*probe->image->segments, name))
        array_set_text(probe->vm, probe->image->segments, name, value_bytes(probe->vm, (const char *)bytes, length));
}

/* Moves past the next marker, and returns it. */
static uint32_t next_marker(Probe *probe, uint64_t *at)
{
    uint64_t start = *at;
    while (big(probe, *at, 1) != 0xff && !probe->has_failed)
        ++*at;
    if (*at > start && !probe->has_failed)
        builtin_warning(probe->vm, "Corrupt JPEG data: %lu extraneous bytes before marker", *at - start);
    while (big(probe, *at, 1) == 0xff)
        ++*at;
    return big(probe, (*at)++, 1);
}

static bool measure_jpeg(Probe *probe)
{
    enum {
        FIRST_FRAME = 0xc0,
        END_OF_IMAGE = 0xd9,
        START_OF_SCAN = 0xda,
        FIRST_APP = 0xe0
    };
    bool is_found = false;
    for (uint64_t at = 2; !is_found || probe->image->segments;) {
        uint32_t marker = next_marker(probe, &at), length = big(probe, at, 2);
        if (marker == END_OF_IMAGE || marker == START_OF_SCAN || length < 2)
            break;
        bool is_frame = (marker & ~15U) == FIRST_FRAME && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
        if (is_frame && !is_found && look(probe, at, 8))
            is_found = found(probe, big(probe, at + 5, 2), big(probe, at + 3, 2), big(probe, at + 2, 1),
                             big(probe, at + 7, 1));
        if ((marker & ~15U) == FIRST_APP && probe->image->segments)
            keep_segment(probe, marker, at + 2, length - 2);
        at += length;
    }
    return is_found;
}

static bool measure_codestream(Probe *probe, uint64_t start)
{
    enum {
        MOST_COMPONENTS = 256
    };
    uint32_t components = big(probe, start + 40, 2), bits = 0;
    if (!HAS(probe, start, "\xff\x4f\xff\x51") || components > MOST_COMPONENTS)
        return false;
    for (uint64_t i = 0; i < components; i++) {
        uint32_t depth = big(probe, start + 42 + 3 * i, 1) + 1;
        bits = depth > bits ? depth : bits;
    }
    return found(probe, big(probe, start + 8, 4), big(probe, start + 12, 4), bits, components);
}

static bool measure_jpc(Probe *probe)
{
    return measure_codestream(probe, 0);
}

/* Returns where the contents of the next box of that type start, and stores where they end; or 0. */
static uint64_t find_box(Probe *probe, uint64_t at, uint64_t *end, const char *type)
{
    for (uint32_t size; at < *end && look(probe, at, 8); at += size) {
        size = big(probe, at, 4);
        if (has_bytes(probe, at + 4, type, 4)) {
            *end = size ? at + size : *end;
            return at + 8;
        }
        if (size < 8)
            break;
    }
    return 0;
}

static bool measure_jp2(Probe *probe)
{
    uint64_t start = find_box(probe, 0, &(uint64_t){UINT64_MAX}, "jp2c");
    return start && measure_codestream(probe, start);
}

/* AVIF and HEIF. Of the sizes among the properties, the largest is the whole picture's; others are tiles or previews.
 */
static bool measure_item(Probe *probe)
{
    uint64_t end = UINT64_MAX, at = find_box(probe, 0, &end, "meta");
    at = at ? find_box(probe, at + 4, &end, "iprp") : 0;
    at = at ? find_box(probe, at, &end, "ipco") : 0;
    uint32_t width = 0, height = 0, bits = 0, channels = 0, alpha = 0;
    for (uint32_t size; at && at < end && (size = big(probe, at, 4)) >= 8; at += size) {
        if (HAS(probe, at + 4, "ispe") &&
            (uint64_t)big(probe, at + 12, 4) * big(probe, at + 16, 4) > (uint64_t)width * height) {
            width = big(probe, at + 12, 4);
            height = big(probe, at + 16, 4);
        } else if (HAS(probe, at + 4, "pixi") && big(probe, at + 12, 1) > channels) {
            channels = big(probe, at + 12, 1);
            bits = big(probe, at + 13, 1);
        } else if (HAS(probe, at + 4, "auxC")) {
            alpha |= HAS(probe, at + 12, "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha");
        }
    }
    return width && found(probe, width, height, bits ? bits : 8, (channels ? channels : 3) + alpha);
}

static bool measure_tiff(Probe *probe)
{
    enum {
        WIDTH = 0x100,
        HEIGHT = 0x101,
        EXIF_WIDTH = 0xa002,
        EXIF_HEIGHT = 0xa003,
        ENTRY_SIZE = 12
    };
    static const int sizes_by_type[] = {0, 1, 0, 2, 4, 0, 1, 0, 2, 4};
    bool is_big = probe->image->type == IMAGE_TIFF_MM;
    uint64_t directory = number(probe, 4, 4, is_big);
    uint32_t count = number(probe, directory, 2, is_big), width = 0, height = 0;
    for (uint64_t at = directory + 2; count--; at += ENTRY_SIZE) {
        uint32_t tag = number(probe, at, 2, is_big), type = number(probe, at + 2, 2, is_big);
        uint32_t *field = tag == WIDTH || tag == EXIF_WIDTH     ? &width
                          : tag == HEIGHT || tag == EXIF_HEIGHT ? &height
                                                                : NULL;
        if (field && type < COUNT_OF(sizes_by_type) && sizes_by_type[type])
            *field = number(probe, at + 8, sizes_by_type[type], is_big);
    }
    return width && height && found(probe, width, height, 0, 0);
}

static bool measure_iff(Probe *probe)
{
    if (!HAS(probe, 8, "ILBM") && !HAS(probe, 8, "PBM "))
        return false;
    for (uint64_t at = 12; look(probe, at, 17); at += 8 + (((uint64_t)big(probe, at + 4, 4) + 1) & ~1ULL))
        if (HAS(probe, at, "BMHD"))
            return found(probe, big(probe, at + 8, 2), big(probe, at + 10, 2), big(probe, at + 16, 1), 0);
    return false;
}

/* Of the icons, the last with the most bits. */
static bool measure_ico(Probe *probe)
{
    enum {
        MOST_ICONS = 1024,
        ENTRY_SIZE = 16
    };
    uint32_t count = little(probe, 4, 2);
    if (!count || count > MOST_ICONS)
        return false;
    for (uint64_t at = 6; count-- && look(probe, at, ENTRY_SIZE); at += ENTRY_SIZE)
        if (little(probe, at + 6, 2) >= probe->image->bits)
            found(probe, (uint8_t)(little(probe, at, 1) - 1) + 1, (uint8_t)(little(probe, at + 1, 1) - 1) + 1,
                  little(probe, at + 6, 2), 0);
    return probe->image->width;
}

static bool measure_webp(Probe *probe)
{
    enum {
        FOURTEEN_BITS = 0x3fff
    };
    if (HAS(probe, 8, "WEBPVP8 "))
        return found(probe, little(probe, 26, 2) & FOURTEEN_BITS, little(probe, 28, 2) & FOURTEEN_BITS, 8, 0);
    if (HAS(probe, 8, "WEBPVP8L"))
        return found(probe, (little(probe, 21, 4) & FOURTEEN_BITS) + 1,
                     (little(probe, 21, 4) >> 14 & FOURTEEN_BITS) + 1, 8, 0);
    return HAS(probe, 8, "WEBPVP8X") && found(probe, little(probe, 24, 3) + 1, little(probe, 27, 3) + 1, 8, 0);
}

static bool measure_wbmp(Probe *probe)
{
    enum {
        LONGEST_SIDE = 2048
    };
    uint32_t numbers[3] = {0}, byte; /* of seven bits a byte: the header, the width and the height */
    uint64_t at = 1;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        do {
            byte = big(probe, at++, 1);
            numbers[i] = numbers[i] << 7 | (byte & 0x7f);
            if (i && numbers[i] > LONGEST_SIDE)
                return false;
        } while (byte & 0x80);
    }
    return numbers[1] && numbers[2] && found(probe, numbers[1], numbers[2], 0, 0);
}

static uint32_t find_definition(const char *text, const char *suffix)
{
    for (const char *line = text; (line = strstr(line, "#define ")); line++) {
        const char *end = line + strlen("#define ");
        end += strcspn(end, " \t\n");
        if (strncmp(end - strlen(suffix), suffix, strlen(suffix)) == 0)
            return strtoul(end, NULL, 10);
    }
    return 0;
}

static bool measure_xbm(Probe *probe)
{
    enum {
        LONGEST_PREAMBLE = 4096
    };
    look(probe, 0, LONGEST_PREAMBLE);
    const char *text = probe->start ? "" : buffer_text(&probe->window);
    uint32_t width = find_definition(text, "width"), height = find_definition(text, "height");
    probe->has_failed = false;
    return width && height && found(probe, width, height, 0, 0);
}

static ImageType type_by_brands(Probe *probe)
{
    enum {
        LONGEST_LIST = 256
    };
    ImageType type = IMAGE_UNKNOWN;
    for (uint32_t at = 8; at < big(probe, 0, 4) && at < LONGEST_LIST; at += 4) {
        if (HAS(probe, at, "avif") || HAS(probe, at, "avis"))
            return IMAGE_AVIF;
        if (HAS(probe, at, "mif1") || HAS(probe, at, "heic") || HAS(probe, at, "heix"))
            type = IMAGE_HEIF;
    }
    return type;
}

static bool measure(Probe *probe)
{
#define FORMAT(signature, type, measurer) \
    { \
        signature, sizeof(signature) - 1, IMAGE_##type, measurer \
    }
    static const struct {
        const char *signature;
        size_t length;
        ImageType type;
        bool (*measure)(Probe *probe);
    } formats[] = {
        FORMAT("GIF", GIF, measure_gif),
        FORMAT("\xff\xd8\xff", JPEG, measure_jpeg),
        FORMAT("\x89PNG\r\n\x1a\n", PNG, measure_png),
        FORMAT("FWS", SWF, measure_swf),
        FORMAT("CWS", SWC, measure_swc),
        FORMAT("8BP", PSD, measure_psd),
        FORMAT("BM", BMP, measure_bmp),
        FORMAT("\xff\x4f\xff", JPC, measure_jpc),
        FORMAT("RIFF", WEBP, measure_webp),
        FORMAT("II*\0", TIFF_II, measure_tiff),
        FORMAT("MM\0*", TIFF_MM, measure_tiff),
        FORMAT("FORM", IFF, measure_iff),
        FORMAT("\0\0\1\0", ICO, measure_ico),
        FORMAT("\0\0\0\x0cjP  \r\n\x87\n", JP2, measure_jp2),
    };
    Image *image = probe->image;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        image->type = formats[i].type;
        if (has_bytes(probe, 0, formats[i].signature, formats[i].length))
            return formats[i].measure(probe);
    }
    if (HAS(probe, 4, "ftyp") && (image->type = type_by_brands(probe)))
        return measure_item(probe);
    image->type = IMAGE_WBMP;
    if (HAS(probe, 0, "\0") && look(probe, 0, 4) && measure_wbmp(probe))
        return true;
    image->type = IMAGE_XBM;
    image->is_too_short = !look(probe, 0, 12);
    return measure_xbm(probe);
}

bool image_measure(Vm *vm, Stream *stream, Image *image)
{
    Probe probe = {.vm = vm, .stream = stream, .image = image, .window = buffer_new(vm)};
    bool is_found = measure(&probe);
    buffer_free(&probe.window);
    return is_found;
}
