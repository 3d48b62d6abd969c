/* exif.h: the metadata of a JPEG or TIFF file, sorted into PHP's sections. */
#pragma once
#include "lib/builtin.h"
#include "lib/standard/image/image.h"

#define EXIF_SECTIONS(X) \
    X(FILE) X(COMPUTED) X(ANY_TAG) X(IFD0) X(THUMBNAIL) X(COMMENT) X(EXIF) X(GPS) X(INTEROP) X(WINXP)

typedef enum Section {
#define X(name) SECTION_##name,
    EXIF_SECTIONS(X)
#undef X
    SECTION_COUNT
} Section;

typedef struct Exif {
    Array *sections[SECTION_COUNT]; /* owned; FILE, COMPUTED and ANY_TAG are left empty */
    uint32_t found;                 /* a bit for each section */
    ImageType type;
    int64_t file_size;
    uint32_t width, height;
    bool is_color, has_tags, is_big_endian;
    String *thumbnail; /* owned, or NULL */
    Value copyright;   /* owned: the whole tag, which can hold two texts; or undefined */
} Exif;

/* Reads from the stream's start, with a warning about `name` for each fault, and keeps what came before it. Returns
 * false if the file is of no use. Either way the caller frees `exif`. */
bool exif_read(Vm *vm, Stream *stream, const char *name, Exif *exif);
void exif_free(Vm *vm, Exif *exif);

/* PHP's name for a tag in that section, or NULL. */
const char *exif_tag_name(Section section, int64_t tag);

/* Returns UTF-16 text as owned UTF-8, up to its first NUL. */
String *exif_decode_utf16(Vm *vm, const char *bytes, size_t length, bool is_big_endian);
