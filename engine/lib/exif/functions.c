/* functions.c: exif_read_data() and its kin, and the facts that they compute from the tags. */
#include "lib/exif/exif.h"
#include "request/streams/descriptor.h"
#include <math.h>
#include <stdlib.h>

EXTENSION(exif);

CONSTANT_INT(EXIF_USE_MBSTRING, 1);

static const char *const section_names[] = {
#define X(name) #name,
    EXIF_SECTIONS(X)
#undef X
};

BUILTIN(exif_tagname, "int $index: string|false")
{
    const char *name = exif_tag_name(SECTION_IFD0, args[0].integer);
    return give(result, name ? value_text(vm, name) : value_bool(false));
}

BUILTIN(exif_imagetype, "string $filename: int|false")
{
    if (!argument_has_no_nul(vm, 1))
        return false;
    Stream *stream = stream_open(vm, args[0].string->bytes, "rb", STREAM_REPORT_ERRORS | STREAM_MUST_SEEK, NULL);
    Image image = {0};
    if (stream) {
        image_measure(vm, stream, &image);
        stream_close(vm, stream);
    }
    if (image.is_too_short)
        builtin_error(vm, E_NOTICE, "Error reading from %s!", args[0].string->bytes);
    return give(result, image.type == IMAGE_UNKNOWN ? value_bool(false) : value_int(image.type));
}

/* The COMPUTED section */

static const Value *find_tag(const Exif *exif, const char *name)
{
    const Value *tag = array_find_text(exif->sections[SECTION_EXIF], name);
    return tag ? tag : array_find_text(exif->sections[SECTION_IFD0], name);
}

/* The value of a tag that is an integer or a fraction, or else 0. */
static double number_of(const Exif *exif, const char *name)
{
    const Value *tag = find_tag(exif, name);
    char *slash;
    if (!tag || !value_is_string(tag))
        return tag && value_is_int(tag) ? (double)tag->integer : 0;
    double above = (double)strtol(tag->string->bytes, &slash, 10);
    double below = *slash == '/' ? (double)strtol(slash + 1, NULL, 10) : 0;
    return below == 0 ? 0 : above / below;
}

static void add_optics(Vm *vm, const Exif *exif, Array **facts)
{
    static const double millimetres_in_unit[] = {0, 25.4, 25.4, 10, 1, 0.001};
    double unit = number_of(exif, "FocalPlaneResolutionUnit"), resolution = number_of(exif, "FocalPlaneXResolution");
    double pixels = number_of(exif, "ExifImageWidth"), distance = number_of(exif, "SubjectDistance");
    double aperture = number_of(exif, "FNumber");
    const char *in_stops = find_tag(exif, "ApertureValue") ? "ApertureValue" : "MaxApertureValue";

    if (exif->type == IMAGE_JPEG && unit >= 1 && unit <= 5 && resolution > 0 && pixels > 0)
        array_set_text(
            vm, facts, "CCDWidth",
            value_string(string_format(vm, "%.0fmm", floor(pixels * millimetres_in_unit[(int)unit] / resolution))));
    if (aperture == 0 && find_tag(exif, in_stops))
        aperture = exp2(number_of(exif, in_stops) / 2);
    if (aperture > 0)
        array_set_text(vm, facts, "ApertureFNumber", value_string(string_format(vm, "f/%.1f", (float)aperture)));
    if (distance != 0)
        array_set_text(vm, facts, "FocusDistance",
                       value_string(distance < 0 ? LITERAL("Infinite") : string_format(vm, "%.2fm", (float)distance)));
}

/* Eight bytes name the encoding. */
static void add_user_comment(Vm *vm, const Exif *exif, Array **facts)
{
    static const char encodings[][8] = {"ASCII", "UNICODE", "JIS", ""};
    const Value *tag = find_tag(exif, "UserComment");
    if (!tag || !value_is_string(tag))
        return;
    const char *text = tag->string->bytes, *encoding = NULL;
    size_t length = tag->string->length;
    for (size_t at = 0; !encoding && length >= sizeof *encodings && at < COUNT_OF(encodings); at++) {
        if (memcmp(text, encodings[at], sizeof *encodings) == 0) {
            encoding = *encodings[at] ? encodings[at] : "UNDEFINED";
            text += sizeof *encodings;
            length -= sizeof *encodings;
        }
    }
    String *comment;
    if (encoding && strcmp(encoding, "UNICODE") == 0) {
        size_t mark = length >= 2 && (memcmp(text, "\xFE\xFF", 2) == 0 || memcmp(text, "\xFF\xFE", 2) == 0) ? 2 : 0;
        comment = exif_decode_utf16(vm, text + mark, length - mark, mark ? *text == '\xFE' : exif->is_big_endian);
    } else {
        while (length > 1 && text[length - 1] == ' ')
            length--;
        comment = string_new(vm, text, strnlen(text, length));
    }
    array_set_text(vm, facts, "UserComment", comment->length ? value_string(string_retain(comment)) : value_null());
    string_release(vm, comment);
    if (encoding)
        array_set_text(vm, facts, "UserCommentEncoding", value_text(vm, encoding));
}

/* The photographer's notice may be followed by a NUL and the editor's. */
static void add_copyright(Vm *vm, const Exif *exif, Array **facts)
{
    if (!value_is_string(&exif->copyright) || !*exif->copyright.string->bytes)
        return;
    const char *photographer = exif->copyright.string->bytes, *editor = photographer + strlen(photographer) + 1;
    if (editor >= photographer + exif->copyright.string->length) {
        array_set_text(vm, facts, "Copyright", value_text(vm, photographer));
        return;
    }
    array_set_text(vm, facts, "Copyright", value_string(string_format(vm, "%s, %s", photographer, editor)));
    array_set_text(vm, facts, "Copyright.Photographer", value_text(vm, photographer));
    array_set_text(vm, facts, "Copyright.Editor", *editor ? value_text(vm, editor) : value_null());
}

static Image measure_thumbnail(Vm *vm, const Exif *exif)
{
    Image image = {0};
    Stream *stream = string_stream_new(vm, string_retain(exif->thumbnail));
    image_measure(vm, stream, &image);
    stream_close(vm, stream);
    return image;
}

static void compute(Vm *vm, Exif *exif, bool with_thumbnail)
{
    Array **facts = &exif->sections[SECTION_COMPUTED];
    if (exif->width && exif->height) {
        array_set_text(vm, facts, "html",
                       value_string(string_format(vm, "width=\"%u\" height=\"%u\"", exif->width, exif->height)));
        array_set_text(vm, facts, "Height", value_int(exif->height));
        array_set_text(vm, facts, "Width", value_int(exif->width));
    }
    array_set_text(vm, facts, "IsColor", value_int(exif->is_color));
    if (exif->has_tags)
        array_set_text(vm, facts, "ByteOrderMotorola", value_int(exif->is_big_endian));
    add_optics(vm, exif, facts);
    add_user_comment(vm, exif, facts);
    add_copyright(vm, exif, facts);
    if (!exif->thumbnail)
        return;
    array_set_text(vm, facts, "Thumbnail.FileType", value_int(IMAGE_JPEG));
    array_set_text(vm, facts, "Thumbnail.MimeType", value_text(vm, "image/jpeg"));
    if (!with_thumbnail)
        return;
    array_set_text(vm, &exif->sections[SECTION_THUMBNAIL], "THUMBNAIL", value_string(string_retain(exif->thumbnail)));
    Image image = measure_thumbnail(vm, exif);
    if (image.width && image.height) {
        array_set_text(vm, facts, "Thumbnail.Height", value_int(image.height));
        array_set_text(vm, facts, "Thumbnail.Width", value_int(image.width));
    }
}

/* Reading a file */

static void describe_file(Vm *vm, Exif *exif, Stream *stream, const char *name)
{
    Array **facts = &exif->sections[SECTION_FILE];
    struct stat status;
    Buffer found = buffer_new(vm);

    for (Section section = 0; section < SECTION_COUNT; section++)
        if (exif->found >> section & 1)
            buffer_append_format(&found, "%s%s", found.length ? ", " : "", section_names[section]);
    if (*name)
        array_set_text(vm, facts, "FileName", value_text(vm, name));
    array_set_text(
        vm, facts, "FileDateTime",
        value_int(stream->methods == &descriptor_methods && stream_stat(vm, stream, &status) ? status.st_mtime : 0));
    array_set_text(vm, facts, "FileSize", value_int(exif->file_size));
    array_set_text(vm, facts, "FileType", value_int(exif->type));
    array_set_text(vm, facts, "MimeType", value_text(vm, exif->type == IMAGE_JPEG ? "image/jpeg" : "image/tiff"));
    array_set_text(vm, facts, "SectionsFound", value_string(buffer_finish(&found)));
}

/* Returns the owned stream of the `$file` argument, or NULL after a warning or an exception. */
static Stream *open_file(Vm *vm, const Value *file)
{
    if (value_is_resource(file))
        return argument_stream(vm, 1) ? stream_retain(value_stream(file)) : NULL;
    String *path = value_to_string(vm, file);
    Stream *stream = NULL;
    if (!path)
        return NULL;
    if (path->length == 0 || string_has_nul(path))
        throw_argument_value(vm, 1, "must not %s", path->length ? "contain any null bytes" : "be empty");
    else if (!(stream = stream_open(vm, path->bytes, "rb", STREAM_MUST_SEEK, NULL)))
        builtin_warning(vm, "Unable to open file");
    string_release(vm, path);
    return stream;
}

/* On success the caller frees `exif`. A script's own stream is left where it was. */
static bool read_file(Vm *vm, const Value *file, Exif *exif)
{
    Stream *stream = open_file(vm, file);
    if (!stream)
        return false;
    String *name =
        string_from_text(vm, stream->methods == &descriptor_methods && stream->uri ? basename(stream->uri->bytes) : "");
    int64_t position = stream->position;
    bool is_read = exif_read(vm, stream, name->bytes, exif);
    if (is_read)
        describe_file(vm, exif, stream, name->bytes);
    else
        exif_free(vm, exif);
    string_release(vm, name);
    if (value_is_resource(file)) {
        stream_seek(vm, stream, position, SEEK_SET);
        stream_release(vm, stream);
    } else {
        stream_close(vm, stream);
    }
    return is_read;
}

/* Whether one of the sections in a list was found, or the list names none. */
static bool has_required(const Exif *exif, const char *list)
{
    uint32_t required = 0;
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ", ");
        for (Section section = 0; section < SECTION_COUNT; section++)
            if (bytes_compare_ignoring_case(list, length, section_names[section], strlen(section_names[section])) == 0)
                required |= 1 << section;
    }
    return !required || (required & (exif->found | 1 << SECTION_FILE | 1 << SECTION_COMPUTED));
}

static Array *gather(Vm *vm, const Exif *exif, bool as_arrays)
{
    Array *all = array_new_hash(vm, 0);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        const Array *tags = exif->sections[section];
        if (!as_arrays && section != SECTION_COMPUTED && section != SECTION_THUMBNAIL && section != SECTION_COMMENT) {
            ARRAY_FOREACH (tags, entry)
                array_set(vm, &all, entry.key, value_retain(entry.value));
        } else if (tags->count) {
            array_set_text(vm, &all, section_names[section], value_array(array_retain(tags)));
        }
    }
    return all;
}

BUILTIN(exif_read_data,
        "$file, ?string $required_sections = null, bool $as_arrays = false, bool $read_thumbnail = false: array|false")
{
    Exif exif;
    *result = value_bool(false);
    if (!read_file(vm, &args[0], &exif))
        return !vm->exception;
    if (value_is_null(&args[1]) || has_required(&exif, args[1].string->bytes)) {
        compute(vm, &exif, value_is_true(&args[3]));
        *result = value_array(gather(vm, &exif, value_is_true(&args[2])));
    }
    exif_free(vm, &exif);
    return true;
}

BUILTIN(exif_thumbnail, "$file, &$width = null, &$height = null, &$image_type = null: string|false")
{
    Exif exif;
    *result = value_bool(false);
    if (!read_file(vm, &args[0], &exif))
        return !vm->exception;
    if (exif.thumbnail) {
        Image image = measure_thumbnail(vm, &exif);
        if (argument_assign(vm, &args[1], value_int(image.width)) &&
            argument_assign(vm, &args[2], value_int(image.height)) &&
            argument_assign(vm, &args[3], value_int(image.type)))
            *result = value_string(string_retain(exif.thumbnail));
    }
    exif_free(vm, &exif);
    return !vm->exception;
}
