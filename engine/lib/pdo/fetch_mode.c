/* fetch_mode.c: reading a fetch mode and its details from a method's arguments. */
#include "lib/pdo/pdo.h"
#include "vm/link.h"

bool pdo_check_fetch_mode(Vm *vm, int64_t mode, uint32_t number, bool is_for_all)
{
    const int64_t class_flags = PDO_FETCH_CLASSTYPE | PDO_FETCH_PROPS_LATE | PDO_FETCH_SERIALIZE;
    int64_t style = mode & PDO_FETCH_STYLE_MASK;

    if (style > PDO_FETCH_KEY_PAIR ||
        (mode & ~(PDO_FETCH_STYLE_MASK | PDO_FETCH_GROUP | PDO_FETCH_UNIQUE | class_flags)))
        return throw_argument_value(vm, number, "must be a bitmask of PDO::FETCH_* constants");
    if ((mode & class_flags) && style != PDO_FETCH_CLASS)
        return throw_argument_value(vm, number,
                                    "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE "
                                    "fetch flags with a fetch mode other than PDO::FETCH_CLASS");
    if (style == PDO_FETCH_FUNC && !is_for_all)
        return throw_argument_value(vm, number, "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
    if ((style == PDO_FETCH_LAZY || style == PDO_FETCH_INTO) && is_for_all)
        return throw_argument_value(vm, number, "PDO::FETCH_%s cannot be used with PDOStatement::fetchAll()",
                                    style == PDO_FETCH_LAZY ? "LAZY" : "INTO");
    return !(mode & PDO_FETCH_SERIALIZE) ||
           builtin_error(vm, E_DEPRECATED, "The PDO::FETCH_SERIALIZE mode is deprecated");
}

/* `expectation` is like "exactly 2 arguments for the fetch mode provided". */
static bool throw_count(Vm *vm, const char *expectation)
{
    return throw_exception(vm, CLASS(ArgumentCountError), 0, "%s() expects %s, %u given",
                           function_full_name(vm, vm->stack.frame->function), expectation, argument_count(vm));
}

static bool check_count(Vm *vm, uint32_t least, uint32_t most)
{
    uint32_t count = argument_count(vm);

    if (count >= least && count <= most)
        return true;
    const char *bound = least == most ? "exactly" : count < least ? "at least" : "at most";
    return throw_count(
        vm, vm_format(vm, "%s %u arguments for the fetch mode provided", bound, count < least ? least : most));
}

static bool read_column(Vm *vm, const Value *args, uint32_t number, PdoFetch *fetch)
{
    const Value *column = &args[number - 1];

    if (!value_is_int(column))
        return throw_argument_type(vm, number, "must be of type int, %s given", value_describe(column));
    fetch->column = column->integer;
    return column->integer >= 0 || throw_argument_value(vm, number, "must be greater than or equal to 0");
}

bool pdo_check_constructor(Vm *vm, const Class *class, const Value *arguments, uint32_t number)
{
    return arguments->array->count == 0 || class->special[SPECIAL_CONSTRUCT] ||
           throw_argument_value(vm, number + 1,
                                "must be empty when class provided in argument #%u ($class) does not have a "
                                "constructor",
                                number);
}

/* The class is argument `number`, and the constructor's arguments may follow. */
static bool read_class(Vm *vm, const Value *args, uint32_t number, PdoFetch *fetch)
{
    const Value *name = &args[number - 1], *arguments = &args[number];

    if (!value_is_string(name))
        return throw_argument_type(vm, number, "must be of type string, %s given", value_describe(name));
    if (!(fetch->class = class_find(vm, name->string, true)))
        return throw_argument_type(vm, number, "must be a valid class");
    if (argument_count(vm) == number || value_is_null(arguments))
        return true;
    if (!value_is_array(arguments))
        return throw_argument_type(vm, number + 1, "must be of type ?array, %s given", value_describe(arguments));
    return pdo_check_constructor(vm, fetch->class, arguments, number) && give(&fetch->subject, value_retain(arguments));
}

static bool read_details(Vm *vm, const Value *args, uint32_t number, PdoFetch *fetch)
{
    switch (fetch->mode & (PDO_FETCH_STYLE_MASK | PDO_FETCH_CLASSTYPE)) {
    case PDO_FETCH_COLUMN:
        return check_count(vm, number + 1, number + 1) && read_column(vm, args, number + 1, fetch);
    case PDO_FETCH_CLASS:
        return check_count(vm, number + 1, number + 2) && read_class(vm, args, number + 1, fetch);
    case PDO_FETCH_INTO:
        if (!check_count(vm, number + 1, number + 1))
            return false;
        if (!value_is_object(&args[number]))
            return throw_argument_type(vm, number + 1, "must be of type object, %s given",
                                       value_describe(&args[number]));
        return give(&fetch->subject, value_retain(&args[number]));
    default:
        return check_count(vm, number, number);
    }
}

bool pdo_set_fetch_mode(Vm *vm, PdoStatement *statement, const Value *args, uint32_t number)
{
    PdoFetch fetch = {.mode = args[number - 1].integer};

    if (statement->fetch_depth > 0)
        return throw_error(vm, "Cannot change default fetch mode while fetching");
    if (!pdo_check_fetch_mode(vm, fetch.mode, number, false) || !read_details(vm, args, number, &fetch))
        return false;
    if (fetch.mode == PDO_FETCH_DEFAULT)
        fetch.mode = statement->connection->default_fetch_mode;
    Value old_subject = statement->fetch.subject;
    statement->fetch = fetch;
    value_release(vm, &old_subject);
    return true;
}

METHOD(PDOStatement, setFetchMode, "#[Tentative] public", "int $mode, mixed ...$args: true")
{
    PdoStatement *statement = pdo_statement(vm, self);

    return statement && pdo_set_fetch_mode(vm, statement, args, 1) && give(result, value_bool(true));
}

static bool read_function(Vm *vm, const Value *args, PdoFetch *fetch)
{
    const char *reason;

    if (argument_count(vm) != 2)
        return throw_count(vm, "exactly 2 argument for PDO::FETCH_FUNC");
    if (value_is_null(&args[1]))
        return throw_argument_type(vm, 2, "must be a callable, null given");
    if (!value_is_callable(vm, &args[1], &reason))
        return !vm->exception && throw_type_error(vm, "%s", reason);
    return give(&fetch->subject, value_retain(&args[1]));
}

bool pdo_read_fetch_all(Vm *vm, const PdoStatement *statement, const Value *args, PdoFetch *fetch)
{
    uint32_t count = argument_count(vm);

    *fetch = (PdoFetch){.mode = args[0].integer};
    if (!pdo_check_fetch_mode(vm, fetch->mode, 1, true))
        return false;
    switch (fetch->mode & PDO_FETCH_STYLE_MASK) {
    case PDO_FETCH_CLASS:
        fetch->class = CLASS(stdClass);
        return check_count(vm, 1, 3) && (count < 2 || value_is_null(&args[1]) || read_class(vm, args, 2, fetch));
    case PDO_FETCH_FUNC:
        return read_function(vm, args, fetch);
    case PDO_FETCH_COLUMN:
        fetch->column = fetch->mode & (PDO_FETCH_GROUP | PDO_FETCH_UNIQUE) ? -1 : 0;
        if (count > 2)
            return throw_count(vm, "at most 2 argument for the fetch mode provided");
        return count < 2 || read_column(vm, args, 2, fetch);
    default:
        if (count > 1)
            return throw_count(vm, "exactly 1 argument for the fetch mode provided");
    }
    if ((fetch->mode & PDO_FETCH_STYLE_MASK) == PDO_FETCH_DEFAULT) {
        int64_t flags = fetch->mode;
        *fetch = statement->fetch;
        fetch->mode |= flags;
        value_retain(&fetch->subject);
    }
    return true;
}
