/* wording.c: PHP 8's messages as PHP 5 worded them, and at its levels. */
#include "value/php5.h"

#define MAX_CAPTURES 6

enum {
    SAME_LEVEL = 0,
    ALWAYS_FATAL = -1,
    UNSAID = -2,
};

/* In a pattern `*` stands for any text, as little as will do. In a replacement `%1` is the first such text; `%g1` and
 * `%e1` are the same as the name of a type that was given or expected. Without a replacement the words stay. */
typedef struct Rewording {
    const char *pattern;
    int level;
    const char *replacement;
} Rewording;

/* The first that fits applies, and the commonest come first. Deprecations that are not here are unsaid. */
static const Rewording rewordings[] = {
    {"Undefined array key \"*\"", E_NOTICE, "Undefined index: %1"},
    {"Undefined variable $*", E_NOTICE, "Undefined variable: %1"},
    {"Use of undefined constant *", SAME_LEVEL, NULL},
    {"Undefined array key *", E_NOTICE, "Undefined offset: %1"},
    {"Trying to access array offset on *", UNSAID, NULL},
    {"Non-static method * should not be called statically*", SAME_LEVEL, NULL},
    {"Function *() is deprecated", SAME_LEVEL, NULL},
    {"Undefined global variable $*", E_NOTICE, "Undefined index: %1"},
    {"Undefined property: *", E_NOTICE, NULL},
    {"Attempt to read property *", E_NOTICE, "Trying to get property of non-object"},
    {"Array to string conversion", E_NOTICE, NULL},
    {"Uninitialized string offset *", E_NOTICE, "Uninitialized string offset: %1"},
    {"Illegal string offset -*", SAME_LEVEL, "Illegal string offset:  -%1"},
    {"foreach() argument must be of type *", SAME_LEVEL, "Invalid argument supplied for foreach()"},
    {"Only variables should be * by reference", E_STRICT, NULL},
    {"Accessing static property * as non static", E_STRICT, NULL},
    {"Resource ID#* used as offset*", E_STRICT, NULL},
    {"Object of class * could not be converted to int", E_NOTICE, NULL},
    {"Object of class * could not be converted to number", E_NOTICE,
     "Object of class %1 could not be converted to int"},
    {"Object of class * could not be converted to float", E_NOTICE,
     "Object of class %1 could not be converted to double"},
    {"Constant * already defined*", E_NOTICE, "Constant %1 already defined"},
    {"Assigning the return value of new by reference is deprecated", SAME_LEVEL, NULL},
    {"*(): The mysql extension is deprecated *", SAME_LEVEL, NULL},
    {"*(): This function is deprecated; use *", SAME_LEVEL, NULL},
    {"*(): The /e modifier is deprecated*", SAME_LEVEL, NULL},

    /* What later versions began to warn of */
    {"Cannot use object of type * as array", ALWAYS_FATAL, NULL},
    {"Cannot use string offset as *", SAME_LEVEL, NULL},
    {"Cannot use a scalar value as an array", SAME_LEVEL, NULL},
    {"Cannot use * as array", UNSAID, NULL},
    {"*crement on type * has no effect*", UNSAID, NULL},
    {"The float * is not representable as an int*", UNSAID, NULL},
    {"unexpected NAN value was coerced to *", UNSAID, NULL},
    {"Only the first byte will be assigned to the string offset", UNSAID, NULL},
    {"Octal escape sequence overflow *", UNSAID, NULL},
    {"Private methods cannot be final *", UNSAID, NULL},
    {"compact(): *", UNSAID, NULL},
    {"array_sum(): * is not supported on type *", UNSAID, NULL},
    {"array_product(): * is not supported on type *", UNSAID, NULL},
    {"range(): Argument * converted to 0", UNSAID, NULL},
    {"range(): Argument * casted to 0", UNSAID, NULL},
    {"range(): Argument * subsequent bytes are ignored", UNSAID, NULL},
    {"*(): Session * cannot be changed when a session is active*", UNSAID, NULL},
    {"session_start(): Ignoring session_start() because *", SAME_LEVEL,
     "A session had already been started - ignoring session_start()"},
    {"spl_autoload_register(): Argument #2 *", UNSAID, NULL},
    {"unserialize(): Extra data starting at offset *", UNSAID, NULL},
    {"unserialize(): Error at offset *", E_NOTICE, NULL},
    {"*(): Argument #* must be passed by reference, value given", UNSAID, NULL},
    {"*(): Read of * bytes failed with errno=*", UNSAID, NULL},
    {"*(): Write of * bytes failed with errno=*", UNSAID, NULL},
    {"serialize(): \"*\" returned as member variable from __sleep() but does not exist", E_NOTICE, NULL},

    /* The arguments of built-ins */
    {"*() expects * argument, * given", SAME_LEVEL, "%1() expects %2 parameter, %3 given"},
    {"*() expects * arguments, * given", SAME_LEVEL, "%1() expects %2 parameters, %3 given"},
    {"* arguments are required, * given", SAME_LEVEL, "Too few arguments"},
    {"clone(): Argument #1 *", SAME_LEVEL, "__clone method called on non-object"},
    {"*(): Argument #* ($*) must be of type *, * given", SAME_LEVEL, "%1() expects parameter %2 to be %e4, %g5 given"},
    {"*(): Argument #* must be of type *, * given", SAME_LEVEL, "%1() expects parameter %2 to be %e3, %g4 given"},
    {"*(): Argument #* ($*) must be a valid callback*, *", SAME_LEVEL,
     "%1() expects parameter %2 to be a valid callback, %5"},
    {"*(): Argument #* could not be passed by reference", SAME_LEVEL, "Only variables can be passed by reference"},
    {"*): Failed to open stream: *", SAME_LEVEL, "%1): failed to open stream: %2"},
    {"*): Failed to open directory: *", SAME_LEVEL, "%1): failed to open dir: %2"},
    {"explode(): Argument #1 ($separator) must not be empty*", SAME_LEVEL, "explode(): Empty delimiter"},
    {"Undefined constant \"*\"", SAME_LEVEL, "constant(): Couldn't find constant %1"},
    {"func_get_arg() cannot be called from the global scope", SAME_LEVEL,
     "func_get_arg():  Called from the global scope - no function context"},
    {"func_get_args() cannot be called from the global scope", SAME_LEVEL,
     "func_get_args():  Called from the global scope - no function context"},

    /* Fatal errors */
    {"Maximum call stack size *", ALWAYS_FATAL, NULL},
    {"Nesting level too deep *", ALWAYS_FATAL, NULL},
    {"Cannot instantiate *", ALWAYS_FATAL, NULL},
    {"Cannot access * property *", ALWAYS_FATAL, NULL},
    {"Class \"*\" not found", ALWAYS_FATAL, "Class '%1' not found"},
    {"Interface \"*\" not found", ALWAYS_FATAL, "Interface '%1' not found"},
    {"Trait \"*\" not found", ALWAYS_FATAL, "Trait '%1' not found"},
    {"Undefined constant *::*", SAME_LEVEL, "Undefined class constant '%2'"},
    {"Access to undeclared static property *", SAME_LEVEL, "Access to undeclared static property: %1"},
    {"Call to a member function *() on *", SAME_LEVEL, "Call to a member function %1() on %g2"},
    {"Call to * method *::__clone() from global scope", ALWAYS_FATAL, "Call to %1 %2::__clone() from context ''"},
    {"Call to * method *::__clone() from scope *", ALWAYS_FATAL, "Call to %1 %2::__clone() from context '%3'"},
    {"Call to *::__construct() from global scope", ALWAYS_FATAL, "Call to %1::__construct() from invalid context"},
    {"Call to * from global scope*", ALWAYS_FATAL, "Call to %1 from context ''%2"},
    {"Call to * from scope *", ALWAYS_FATAL, "Call to %1 from context '%2'"},
    {"Call to undefined *", ALWAYS_FATAL, NULL},
    {"Cannot call abstract method *", ALWAYS_FATAL, NULL},
    {"Unsupported operand types: *", ALWAYS_FATAL, "Unsupported operand types"},
    {"Cannot perform bitwise not on *", SAME_LEVEL, "Unsupported operand types"},
    {"Value of type * is not callable", SAME_LEVEL, "Function name must be a string"},
    {"Object of type * is not callable", SAME_LEVEL, "Function name must be a string"},
    {"Cannot throw objects that do not implement Throwable", SAME_LEVEL,
     "Exceptions must be valid objects derived from the Exception base class"},
    {"Cannot redeclare function *", SAME_LEVEL, "Cannot redeclare %1"},
    {"Cannot redeclare class * (previously *", SAME_LEVEL, "Cannot redeclare class %1"},
    {"Cannot redeclare interface * (previously *", SAME_LEVEL, "Cannot redeclare class %1"},
    {"Class * cannot extend final class *", SAME_LEVEL, "Class %1 may not inherit from final class (%2)"},
    {"Class * cannot extend interface *", SAME_LEVEL, "Class %1 cannot extend from interface %2"},
    {"Class * cannot extend trait *", SAME_LEVEL, "Class %1 cannot extend from trait %2"},
    {"Class * or implement the remaining method (*", SAME_LEVEL, "Class %1 or implement the remaining methods (%2"},
    {"Access type for interface method * must be public", SAME_LEVEL,
     "Access type for interface method %1 must be omitted"},
    {"Interface method * must not be *", SAME_LEVEL, "Access type for interface method %1 must be omitted"},
    {"Interfaces may only include hooked properties", SAME_LEVEL, "Interfaces may not include member variables"},
    {"Cannot use the final modifier on an abstract method", SAME_LEVEL,
     "Cannot use the final modifier on an abstract class member"},
    {"Cannot use * as default value for parameter $* of type array", SAME_LEVEL,
     "Default value for parameters with array type hint can only be an array or NULL"},
    {"Cannot use * as default value for parameter $*", SAME_LEVEL,
     "Default value for parameters with a class type hint can only be NULL"},
    {"The magic method *::__callStatic() must have public visibility", SAME_LEVEL,
     "The magic method __callStatic() must have public visibility and be static"},
    {"The magic method *::*() must have public visibility", SAME_LEVEL,
     "The magic method %2() must have public visibility and cannot be static"},
};

typedef struct Capture {
    const char *bytes;
    size_t length;
} Capture;

/* Each literal part is taken where it first occurs, and the last at the end, so the time is linear. */
static bool fits(const char *pattern, const String *message, Capture *capture)
{
    const char *at = message->bytes, *end = at + message->length;

    for (; *pattern != '*'; pattern++, at++)
        if (*pattern != *at || !*pattern)
            return !*pattern && at == end;
    while (*pattern) {
        size_t length = strcspn(++pattern, "*"), left = (size_t)(end - at);
        if (length > left)
            return false;
        const char *from = pattern[length] ? at : end - length;
        const char *found = memmem(from, (size_t)(end - from), pattern, length);
        if (!found)
            return false;
        *capture++ = (Capture){at, (size_t)(found - at)};
        at = found + length;
        pattern += length;
    }
    return true;
}

static const Rewording *find_rewording(const String *message, Capture captures[static MAX_CAPTURES])
{
    for (const Rewording *rewording = rewordings; rewording < rewordings + COUNT_OF(rewordings); rewording++)
        if (fits(rewording->pattern, message, captures))
            return rewording;
    return NULL;
}

static void append_type(Buffer *text, Capture type, bool is_expected)
{
    static const struct {
        const char *name, *given, *expected;
    } types[] = {
        {"int", "integer", "long"},     {"int|float", "double", "double"},
        {"float", "double", "double"},  {"bool", "boolean", "boolean"},
        {"true", "boolean", "boolean"}, {"false", "boolean", "boolean"},
        {"null", "null", "null"},       {"string", "string", "string"},
        {"array", "array", "array"},    {"resource", "resource", "resource"},
    };

    if (type.bytes[0] == '?')
        type = (Capture){type.bytes + 1, type.length - 1};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (bytes_compare(type.bytes, type.length, types[i].name, strlen(types[i].name)) == 0)
            return buffer_append_text(text, is_expected ? types[i].expected : types[i].given);
    if (is_expected)
        buffer_append(text, type.bytes, type.length);
    else
        buffer_append_text(text, "object");
}

static String *fill_in(Vm *vm, const char *replacement, const Capture *captures)
{
    Buffer text = buffer_new(vm);

    for (const char *at = replacement; *at; at++) {
        if (*at != '%') {
            buffer_append_byte(&text, *at);
        } else if (*++at == 'g' || *at == 'e') {
            append_type(&text, captures[at[1] - '1'], *at == 'e');
            at++;
        } else {
            buffer_append(&text, captures[*at - '1'].bytes, captures[*at - '1'].length);
        }
    }
    return buffer_finish(&text);
}

String *php5_reword(Vm *vm, ErrorLevel *level, const String *message)
{
    Capture captures[MAX_CAPTURES];
    const Rewording *rewording = find_rewording(message, captures);

    if (rewording ? rewording->level == UNSAID : *level == E_DEPRECATED)
        return NULL;
    if (rewording && rewording->level > 0)
        *level = (ErrorLevel)rewording->level;
    return rewording && rewording->replacement ? fill_in(vm, rewording->replacement, captures) : string_retain(message);
}

bool php5_is_always_fatal(const String *message)
{
    Capture captures[MAX_CAPTURES];
    const Rewording *rewording = find_rewording(message, captures);

    return rewording && rewording->level == ALWAYS_FATAL;
}
