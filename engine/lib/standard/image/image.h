/* image.h: finding an image's format and size from its headers. */
#pragma once
#include "request/streams/internal.h"

/* Each row: the name of its IMAGETYPE_ constant, which counts from 1; its media type; and its extension. */
#define IMAGE_TYPES(X) \
    X(GIF, "image/gif", ".gif") \
    X(JPEG, "image/jpeg", ".jpeg") \
    X(PNG, "image/png", ".png") \
    X(SWF, "application/x-shockwave-flash", ".swf") \
    X(PSD, "image/psd", ".psd") \
    X(BMP, "image/bmp", ".bmp") \
    X(TIFF_II, "image/tiff", ".tiff") \
    X(TIFF_MM, "image/tiff", ".tiff") \
    X(JPC, "application/octet-stream", ".jpc") \
    X(JP2, "image/jp2", ".jp2") \
    X(JPX, "application/octet-stream", ".jpx") \
    X(JB2, "application/octet-stream", ".jb2") \
    X(SWC, "application/x-shockwave-flash", ".swf") \
    X(IFF, "image/iff", ".iff") \
    X(WBMP, "image/vnd.wap.wbmp", ".bmp") \
    X(XBM, "image/xbm", ".xbm") \
    X(ICO, "image/vnd.microsoft.icon", ".ico") \
    X(WEBP, "image/webp", ".webp") \
    X(AVIF, "image/avif", ".avif") \
    X(HEIF, "image/heif", ".heif")

typedef enum ImageType {
    IMAGE_UNKNOWN,
#define X(name, media_type, extension) IMAGE_##name,
    IMAGE_TYPES(X)
#undef X
    IMAGE_TYPE_COUNT
} ImageType;

typedef struct Image {
    ImageType type;
    uint32_t width, height;
    uint32_t bits, channels; /* 0 if the format does not say */
    bool is_too_short;       /* to have any format */
    Array **segments;        /* if not NULL, it receives a JPEG's APP segments */
} Image;

/* Reads from the stream's start. Returns false if it holds no image that is known. */
bool image_measure(Vm *vm, Stream *stream, Image *image);
