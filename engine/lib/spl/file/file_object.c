/* file_object.c: SplFileObject and SplTempFileObject. */
#include "lib/spl/file/info.h"
#include "lib/standard/string/format.h"

enum {
    DROP_NEW_LINE = 1,
    READ_AHEAD = 2,
    SKIP_EMPTY = 4,
    READ_CSV = 8,
    ALL_FLAGS = 15,
};

#define ESCAPE_ADVICE ", as its default value will change, either explicitly or via SplFileObject::setCsvControl()"

BUILTIN_CLASS(SplFileObject,
              "class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator {"
              " public const int DROP_NEW_LINE = 1, READ_AHEAD = 2, SKIP_EMPTY = 4, READ_CSV = 8; }",
              .flags = CLASS_NOT_CLONEABLE);

static bool refuse_second_construction(Vm *vm)
{
    return throw_error(vm, "Cannot call constructor twice");
}

bool file_object_open(Vm *vm, Object *object, const String *path, const String *mode, bool searches,
                      StreamContext *context)
{
    FileInfo *info = INFO(object);
    Value is_directory;
    if (info->stream)
        return refuse_second_construction(vm);
    if (!path->length)
        return throw_value_error(vm, "Path must not be empty");
    const char *plain = stream_plain_path(vm, path->bytes);
    if (plain && !file_fact(vm, path, FACT_IS_DIRECTORY, &is_directory) && value_is_true(&is_directory))
        return throw_exception(vm, CLASS(LogicException), 0, "Cannot use SplFileObject with directories");
    Errand errand = {.mode = mode->bytes, .options = searches ? STREAM_USE_INCLUDE_PATH : 0, .context = context};
    Stream *stream = file_info_open(vm, CLASS(RuntimeException), path, errand);
    if (!stream)
        return false;
    if (info->stream) { /* by a wrapper, meanwhile */
        stream_close(vm, stream);
        return refuse_second_construction(vm);
    }
    info->stream = stream;
    info->mode = string_retain(mode);
    info->csv = CSV_DEFAULT_FORMAT;
    file_info_name(vm, info, path);
    return true;
}

METHOD(SplFileObject, __construct, "public",
       "string $filename, string $mode = \"r\", bool $useIncludePath = false, $context = null")
{
    StreamContext *context = argument_has_no_nul(vm, 1) ? argument_context(vm, 4) : NULL;
    return context && file_object_open(vm, self, args[0].string, args[1].string, value_is_true(&args[2]), context);
}

/* Declares a method whose body also gets the open object's `info`. */
#define OPEN_METHOD(name, signature) \
    static bool open_##name(Vm *vm, Object *self, FileInfo *info, Value *args, Value *result); \
    FILE_METHOD(SplFileObject, name, signature) \
    { \
        if (!INFO(self)->stream) \
            return throw_uninitialized_file(vm, self); \
        return open_##name(vm, self, INFO(self), args, result); \
    } \
    static bool open_##name(UNUSED Vm *vm, UNUSED Object *self, UNUSED FileInfo *info, UNUSED Value *args, \
                            UNUSED Value *result)

static bool has_line(const FileInfo *info)
{
    return !value_is_undefined(&info->line);
}

static void forget_line(Vm *vm, FileInfo *info)
{
    value_replace(vm, &info->line, value_undefined());
    value_replace(vm, &info->fields, value_undefined());
}

/* Makes the next line the current one, and adds `step` to the index. Returns false at the end. */
static bool read_text(Vm *vm, FileInfo *info, int step, bool may_drop_end)
{
    forget_line(vm, info);
    if (stream_is_at_end(vm, info->stream))
        return false;
    String *line = stream_read_line(vm, info->stream, info->longest_line ? info->longest_line : SIZE_MAX);
    if (line && may_drop_end && info->flags & DROP_NEW_LINE && line->bytes[line->length - 1] == '\n')
        line = string_resize(vm, line, length_without_line_end(line->bytes, line->length));
    value_replace(vm, &info->line, value_string(line ? line : string_empty()));
    info->index += step;
    return true;
}

static bool throw_unreadable(Vm *vm, const FileInfo *info)
{
    return throw_exception(vm, CLASS(RuntimeException), 0, "Cannot read from file %s", info->path->bytes);
}

static bool demand_text(Vm *vm, FileInfo *info, int step)
{
    return read_text(vm, info, step, true) || throw_unreadable(vm, info);
}

static bool is_skipped(const FileInfo *info)
{
    if (!(info->flags & SKIP_EMPTY))
        return false;
    const String *line = info->line.string;
    bool drops_end = info->flags & READ_CSV && info->flags & DROP_NEW_LINE;
    return !(drops_end ? length_without_line_end(line->bytes, line->length) : line->length);
}

static bool read_fields(Vm *vm, FileInfo *info, const CsvFormat *format)
{
    do {
        if (!read_text(vm, info, has_line(info), false))
            return false;
    } while (is_skipped(info));
    String *line = string_retain(info->line.string);
    value_replace(vm, &info->fields, value_array(csv_parse(vm, format, line, info->stream)));
    string_release(vm, line);
    return true;
}

static bool read_from_subclass(Vm *vm, Object *self, const Function *method)
{
    FileInfo *info = INFO(self);
    Value line;
    forget_line(vm, info);
    if (stream_is_at_end(vm, info->stream) || !call_method(vm, self, method, 0, NULL, &line))
        return false;
    if (!value_is_string(&line)) {
        throw_type_error(vm, "%s::getCurrentLine(): Return value must be of type string, %s returned",
                         class_name(self->class), value_describe(&line));
        value_release(vm, &line);
        return false;
    }
    info->index += has_line(info);
    value_replace(vm, &info->line, line);
    return true;
}

/* Reads the next line that counts, in the form that the flags ask for. */
static bool read_line(Vm *vm, Object *self)
{
    FileInfo *info = INFO(self);
    if (info->flags & READ_CSV)
        return read_fields(vm, info, &info->csv);
    const Function *method = table_find(self->class->methods, LITERAL("getcurrentline"));
    while (method->flags & FUNCTION_BUILTIN ? read_text(vm, info, has_line(info), true)
                                            : read_from_subclass(vm, self, method)) {
        if (!is_skipped(info))
            return true;
        forget_line(vm, info);
    }
    return false;
}

OPEN_METHOD(rewind, ": void")
{
    if (!stream_seek(vm, info->stream, 0, SEEK_SET))
        return throw_exception(vm, CLASS(RuntimeException), 0, "Cannot rewind file %s", info->path->bytes);
    forget_line(vm, info);
    info->index = 0;
    if (info->flags & READ_AHEAD)
        read_line(vm, self);
    return true;
}

OPEN_METHOD(eof, ": bool")
{
    return give(result, value_bool(stream_is_at_end(vm, info->stream)));
}

OPEN_METHOD(valid, ": bool")
{
    return give(result, value_bool(info->flags & READ_AHEAD ? has_line(info) : !stream_is_at_end(vm, info->stream)));
}

OPEN_METHOD(fgets, ": string")
{
    if (!demand_text(vm, info, 1))
        return false;
    return give(result, value_retain(&info->line));
}

OPEN_METHOD(fread, "int $length: string|false")
{
    if (args[0].integer <= 0)
        return throw_argument_value(vm, 1, "must be greater than 0");
    return give_string_or_false(result, stream_read_string(vm, info->stream, args[0].integer));
}

OPEN_METHOD(fgetcsv, CSV_PARAMETERS ": array|false")
{
    CsvFormat format = info->csv;
    return csv_read_format(vm, 1, info->has_chosen_escape ? NULL : ESCAPE_ADVICE, &format) &&
           give(result, read_fields(vm, info, &format) ? value_retain(&info->fields) : value_bool(false));
}

OPEN_METHOD(fputcsv, "array $fields, " CSV_PARAMETERS ", string $eol = \"\\n\": int|false")
{
    CsvFormat format = info->csv;
    return csv_read_format(vm, 2, info->has_chosen_escape ? NULL : ESCAPE_ADVICE, &format) &&
           give_count_or_false(result, csv_write(vm, &format, args[0].array, args[4].string, info->stream));
}

OPEN_METHOD(setCsvControl, CSV_PARAMETERS ": void")
{
    CsvFormat format = CSV_DEFAULT_FORMAT;
    if (!csv_read_format(vm, 1, CSV_ADVICE, &format))
        return false;
    info->csv = format;
    info->has_chosen_escape |= argument_count(vm) >= 3;
    return true;
}

OPEN_METHOD(getCsvControl, ": array")
{
    Array *control = array_new(vm, 3);
    array_push(vm, control, value_bytes(vm, &info->csv.separator, 1));
    array_push(vm, control, value_bytes(vm, &info->csv.enclosure, 1));
    array_push(vm, control,
               value_string(info->csv.escape == CSV_NO_ESCAPE ? string_empty() : string_of_byte(info->csv.escape)));
    return give(result, value_array(control));
}

OPEN_METHOD(flock, "int $operation, &$wouldBlock = null: bool")
{
    return file_lock(vm, info->stream, args, 1, result);
}

OPEN_METHOD(fflush, ": bool")
{
    return give(result, value_bool(stream_flush(vm, info->stream)));
}

OPEN_METHOD(ftell, ": int|false")
{
    return give_count_or_false(result, info->stream->position);
}

OPEN_METHOD(fseek, "int $offset, int $whence = SEEK_SET: int")
{
    forget_line(vm, info);
    return give(result, value_int(stream_seek(vm, info->stream, args[0].integer, (int)args[1].integer) ? 0 : -1));
}

OPEN_METHOD(fgetc, ": string|false")
{
    char byte;
    forget_line(vm, info);
    if (stream_read(vm, info->stream, &byte, 1) != 1)
        return give(result, value_bool(false));
    info->index += byte == '\n';
    return give(result, value_byte(byte));
}

OPEN_METHOD(fpassthru, ": int")
{
    return give(result, value_int(stream_pass_through(vm, info->stream)));
}

OPEN_METHOD(fscanf, "string $format, mixed &...$vars: array|int|null")
{
    if (!demand_text(vm, info, has_line(info)))
        return false;
    String *line = string_retain(info->line.string);
    bool is_scanned = format_scan(vm, line->bytes, args[0].string, args + 1, argument_count(vm) - 1, result);
    string_release(vm, line);
    return is_scanned;
}

OPEN_METHOD(fwrite, "string $data, ?int $length = null: int|false")
{
    return give_count_or_false(result, file_write(vm, info->stream, args[0].string, &args[1]));
}

OPEN_METHOD(fstat, ": array")
{
    return file_give_status(vm, info->stream, result);
}

OPEN_METHOD(ftruncate, "int $size: bool")
{
    if (args[0].integer < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    if (!stream_truncate(vm, info->stream, -1))
        return throw_exception(vm, CLASS(LogicException), 0, "Can't truncate file %s", info->path->bytes);
    return give(result, value_bool(stream_truncate(vm, info->stream, args[0].integer)));
}

OPEN_METHOD(current, ": array|string|false")
{
    if (!has_line(info))
        read_line(vm, self);
    if (info->flags & READ_CSV && value_is_array(&info->fields))
        return give(result, value_retain(&info->fields));
    return give(result, has_line(info) ? value_retain(&info->line) : value_bool(false));
}

OPEN_METHOD(key, ": int")
{
    return give(result, value_int(info->index));
}

OPEN_METHOD(next, ": void")
{
    forget_line(vm, info);
    if (info->flags & READ_AHEAD)
        read_line(vm, self);
    info->index++;
    return true;
}

OPEN_METHOD(setFlags, "int $flags: void")
{
    info->flags = args[0].integer & ALL_FLAGS;
    return true;
}

OPEN_METHOD(getFlags, ": int")
{
    return give(result, value_int(info->flags));
}

OPEN_METHOD(setMaxLineLen, "int $maxLength: void")
{
    if (args[0].integer < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    info->longest_line = args[0].integer;
    return true;
}

OPEN_METHOD(getMaxLineLen, ": int")
{
    return give(result, value_int((int64_t)info->longest_line));
}

FILE_METHOD(SplFileObject, hasChildren, ": false")
{
    return give(result, value_bool(false));
}

FILE_METHOD(SplFileObject, getChildren, ": null")
{
    return true;
}

OPEN_METHOD(seek, "int $line: void")
{
    if (args[0].integer < 0)
        return throw_argument_value(vm, 1, "must be greater than or equal to 0");
    if (!open_rewind(vm, self, info, args, result))
        return false;
    for (int64_t count = 0; count < args[0].integer; count++)
        if (!read_line(vm, self))
            return true;
    if (args[0].integer && !(info->flags & READ_AHEAD)) {
        info->index++;
        forget_line(vm, info);
    }
    return true;
}

METHOD_ALIAS(SplFileObject, getCurrentLine, method_SplFileObject_fgets, "#[Tentative] public", ": string");

METHOD(SplFileObject, __toString, "public", ": string")
{
    FileInfo *info = INFO(self);
    if (!info->stream)
        return throw_error(vm, "Object not initialized");
    if (!has_line(info))
        read_line(vm, self);
    return has_line(info) ? give(result, value_retain(&info->line)) : !vm->exception && throw_unreadable(vm, info);
}

BUILTIN_CLASS(SplTempFileObject, "class SplTempFileObject extends SplFileObject {}");

METHOD(SplTempFileObject, __construct, "public", "int $maxMemory = 2 * 1024 * 1024")
{
    String *url = args[0].integer < 0  ? LITERAL("php://memory")
                  : argument_count(vm) ? string_format(vm, "php://temp/maxmemory:%ld", args[0].integer)
                                       : LITERAL("php://temp");
    bool is_open = file_object_open(vm, self, url, LITERAL("wb"), false, NULL);
    if (is_open)
        string_field_replace(vm, &INFO(self)->folder, string_empty());
    string_release(vm, url);
    return is_open;
}
