/* ast.h: the syntax tree that every front end builds and the compiler reads. It lives in an Arena.
 *
 * Beside each kind stand its children in order, then whatever else it uses. `x?` may be NULL; `x*` means that all the
 * children are such; `[X]` is an AST_LIST of X. A "class" is an AST_NAME (`self`, `parent` and `static` too) or, except
 * in types and declarations, any expression. A "member" is an AST_STRING if it was written as a plain word, else any
 * expression. "attributes" is [ATTRIBUTE], with all groups in one list, and NULL if there are none.
 *
 * The parser checks the grammar and the combinations of modifiers. All else is left to the compiler. */
#pragma once
#include "base/arena.h"
#include "base/modifiers.h"

typedef enum AstKind {
    AST_LIST, /* item*; what they are is said where it is used */

    /* Literals and names */
    AST_INT,           /* `integer` */
    AST_FLOAT,         /* `real` */
    AST_STRING,        /* `text`, its escapes decoded */
    AST_INTERPOLATION, /* part*: a STRING or an expression. At least one is an expression */
    AST_SHELL,         /* command: a STRING or an INTERPOLATION, written in backticks */
    AST_ARRAY,         /* element*: an ELEMENT, an UNPACK, or NULL for a gap. LIST_SYNTAX, LONG_SYNTAX or neither */
    AST_ELEMENT,       /* value, key?; BY_REFERENCE */
    AST_UNPACK,        /* expression: `...$a` in an array or among arguments */
    AST_NAME,          /* `text`; QUALIFIED, FULLY_QUALIFIED, RELATIVE or none. As a type also `array`, `callable`... */
    AST_CONSTANT,      /* NAME; `true`, `false` and `null` too */
    AST_MAGIC_CONSTANT, /* `magic` */
    AST_CLASS_CONSTANT, /* class, member */
    AST_CLASS_NAME,     /* class: `X::class` */

    /* Variables */
    AST_VARIABLE,          /* `text`, without the dollar; `${'a'}` too. DOLLAR_BRACE */
    AST_DYNAMIC_VARIABLE,  /* name: `$$a`, `${expression}`. DOLLAR_BRACE */
    AST_INDEX,             /* container, offset?; DOLLAR_BRACE */
    AST_PROPERTY,          /* object, member */
    AST_NULLSAFE_PROPERTY, /* object, member */
    AST_STATIC_PROPERTY,   /* class, member (the STRING "a" for `X::$a`) */

    /* Calls. "arguments" is [expression, UNPACK or NAMED_ARGUMENT], or a CALLABLE_PLACEHOLDER */
    AST_CALL,                 /* callee (a NAME or an expression), arguments. Also `exit`, and `clone(a, b)` */
    AST_METHOD_CALL,          /* object, member, arguments */
    AST_NULLSAFE_METHOD_CALL, /* object, member, arguments */
    AST_STATIC_CALL,          /* class, member, arguments; `parent::$a::get()` has a STATIC_PROPERTY as its class */
    AST_NEW,                  /* class or an anonymous CLASS, arguments */
    AST_NAMED_ARGUMENT,       /* value; `text` */
    AST_CALLABLE_PLACEHOLDER, /* `(...)` */
    AST_BUILTIN,              /* `builtin`: a CALL's callee that no name reaches. It takes up to 15 values */

    /* Operators */
    AST_ASSIGN,           /* target, value. A target that is an ARRAY destructures */
    AST_ASSIGN_REFERENCE, /* target, source */
    AST_ASSIGN_OPERATION, /* target, value; `operation`, which may be OPERATOR_COALESCE */
    AST_BINARY,           /* left, right; `operation` */
    AST_UNARY,            /* operand; `operation` */
    AST_PRE_INCREMENT,    /* variable */
    AST_PRE_DECREMENT,    /* variable */
    AST_POST_INCREMENT,   /* variable */
    AST_POST_DECREMENT,   /* variable */
    AST_CONDITIONAL,      /* condition, then?, else */
    AST_CAST,             /* operand; `cast` */
    AST_INSTANCEOF,       /* operand, class */
    AST_SILENCE,          /* operand */
    AST_ISSET,            /* operand, which may be any expression. `isset(a, b)` is `isset(a) && isset(b)` */
    AST_EMPTY,            /* operand */
    AST_CLONE,            /* operand */
    AST_PRINT,            /* operand */
    AST_THROW,            /* operand */
    AST_INCLUDE,          /* operand; `include` */
    AST_YIELD,            /* value?, key? */
    AST_YIELD_FROM,       /* operand */
    AST_MATCH,            /* subject, [MATCH_ARM] */
    AST_MATCH_ARM,        /* [expression] or NULL for the default, result */

    /* Statements. Any expression can stand as one, and the empty statement is an empty BLOCK */
    AST_BLOCK,         /* statement*; SEQUENCE */
    AST_ECHO,          /* expression; also text outside the tags */
    AST_IF,            /* BRANCH*, one for the `if`, each `elseif`, and the `else` */
    AST_BRANCH,        /* condition (NULL for `else`), statement */
    AST_WHILE,         /* condition, statement */
    AST_DO_WHILE,      /* statement, condition */
    AST_FOR,           /* [expression] for each of start, condition and step (they may be empty), statement */
    AST_FOREACH,       /* subject, value target, key target?, statement; BY_REFERENCE, KEY_BY_REFERENCE */
    AST_SWITCH,        /* subject, [CASE] */
    AST_CASE,          /* value (NULL for the default), BLOCK; SEMICOLON */
    AST_BREAK,         /* depth? */
    AST_CONTINUE,      /* depth? */
    AST_RETURN,        /* value? */
    AST_GOTO,          /* `text` */
    AST_LABEL,         /* `text` */
    AST_TRY,           /* BLOCK, [CATCH], finally BLOCK? */
    AST_CATCH,         /* [NAME], VARIABLE?, BLOCK */
    AST_GLOBAL,        /* VARIABLE or DYNAMIC_VARIABLE */
    AST_STATIC,        /* initial value?; `text` */
    AST_UNSET,         /* variable */
    AST_DECLARE,       /* [CONSTANT_ITEM], statement (NULL after `declare(...);`) */
    AST_NAMESPACE,     /* BLOCK (NULL without braces); `text`, empty for the global namespace */
    AST_USE,           /* USE_ITEM* */
    AST_USE_ITEM,      /* alias STRING?; `text`, whole with its group's prefix, no leading `\`. FUNCTION, CONSTANT */
    AST_CONSTANTS,     /* [CONSTANT_ITEM], attributes */
    AST_CONSTANT_ITEM, /* value; `text`, `doc_comment` */
    AST_HALT_COMPILER, /* `integer`: the offset of the data after it */

    /* Functions. All five have the AST_FUNCTION_* children, `text`, `doc_comment`, `end_line`, modifiers,
     * BY_REFERENCE and GENERATOR */
    AST_FUNCTION,
    AST_CLOSURE,        /* MODIFIER_STATIC; `text` is empty */
    AST_ARROW_FUNCTION, /* the same; its body is an expression */
    AST_METHOD,         /* MODIFIER_PUBLIC is added if no visibility was written */
    AST_HOOK,           /* `text` as written ("get"); parameters are NULL unless written; SHORT_BODY */
    AST_PARAMETER,      /* the AST_PARAMETER_* children; `text`, `doc_comment`; modifiers, BY_REFERENCE, VARIADIC */
    AST_CLOSURE_USE,    /* `text`; BY_REFERENCE */

    /* Classes */
    AST_CLASS,            /* the AST_CLASS_* children; `text`, `doc_comment`, `end_line`; modifiers, INTERFACE... */
    AST_PROPERTIES,       /* [PROPERTY_ITEM], attributes, type?; modifiers as written, and `var` is MODIFIER_PUBLIC */
    AST_PROPERTY_ITEM,    /* default?, [HOOK]?; `text`, `doc_comment` */
    AST_CLASS_CONSTANTS,  /* [CONSTANT_ITEM], attributes, type?; modifiers, with MODIFIER_PUBLIC as for a method */
    AST_ENUM_CASE,        /* value?, attributes; `text`, `doc_comment` */
    AST_TRAIT_USE,        /* [NAME], [TRAIT_PRECEDENCE or TRAIT_ALIAS] */
    AST_TRAIT_PRECEDENCE, /* trait NAME, the excluded [NAME]; `text` is the method */
    AST_TRAIT_ALIAS,      /* trait NAME?, alias STRING?; `text` is the method; modifiers */
    AST_ATTRIBUTE,        /* NAME, arguments?; STARTS_GROUP */

    /* A type is a NAME or one of these */
    AST_NULLABLE_TYPE,    /* NAME */
    AST_UNION_TYPE,       /* a NAME or an INTERSECTION_TYPE, two or more */
    AST_INTERSECTION_TYPE /* NAME, two or more */
} AstKind;

enum {
    AST_FUNCTION_PARAMETERS,  /* [PARAMETER] */
    AST_FUNCTION_USES,        /* [CLOSURE_USE]? */
    AST_FUNCTION_RETURN_TYPE, /* type? */
    AST_FUNCTION_BODY,        /* a BLOCK, an expression after `=>`, or NULL */
    AST_FUNCTION_ATTRIBUTES
};

enum {
    AST_PARAMETER_TYPE,    /* type? */
    AST_PARAMETER_DEFAULT, /* expression? */
    AST_PARAMETER_HOOKS,   /* [HOOK]? */
    AST_PARAMETER_ATTRIBUTES
};

enum {
    AST_CLASS_PARENT,       /* NAME? */
    AST_CLASS_INTERFACES,   /* [NAME]?; also those that an interface extends */
    AST_CLASS_BACKING_TYPE, /* an enum's type? */
    AST_CLASS_MEMBERS,      /* [METHOD, PROPERTIES, CLASS_CONSTANTS, ENUM_CASE or TRAIT_USE] */
    AST_CLASS_ATTRIBUTES
};

/* The low 16 bits of `flags` are MODIFIER_* bits. Flags that no kind has together share a bit. */
enum {
    AST_FLAG_PARENTHESIZED = 1 << 16, /* any expression */
    AST_FLAG_BY_REFERENCE = 1 << 17,  /* in PHP 5 also on an argument: `f(&$a)` */
    AST_FLAG_BARE = 1 << 22,          /* for the parser alone: see php/php5_syntax.h */

    AST_FLAG_QUALIFIED = 1 << 18,       /* `A\B` */
    AST_FLAG_FULLY_QUALIFIED = 1 << 19, /* `\A\B`, whose text is `A\B` */
    AST_FLAG_RELATIVE = 1 << 20,        /* `namespace\A`, whose text is `A` */

    AST_FLAG_LIST_SYNTAX = 1 << 18, /* `list(...)` */
    AST_FLAG_LONG_SYNTAX = 1 << 19, /* `array(...)` */

    AST_FLAG_GENERATOR = 1 << 18,  /* its own body has a `yield` */
    AST_FLAG_SHORT_BODY = 1 << 19, /* `get => expression;` */

    AST_FLAG_INTERFACE = 1 << 18,
    AST_FLAG_TRAIT = 1 << 19,
    AST_FLAG_ENUM = 1 << 20,
    AST_FLAG_ANONYMOUS = 1 << 21,

    AST_FLAG_FUNCTION = 1 << 18, /* `use function` */
    AST_FLAG_CONSTANT = 1 << 19, /* `use const` */

    AST_FLAG_VARIADIC = 1 << 18,
    AST_FLAG_KEY_BY_REFERENCE = 1 << 18, /* `as &$key => $value`, for the compiler to refuse */
    AST_FLAG_DOLLAR_BRACE = 1 << 18,     /* "${a}", "${a[0]}" or "${expression}" in a string, which is deprecated */
    AST_FLAG_SEMICOLON = 1 << 18,        /* `case 1;`, which is deprecated */
    AST_FLAG_STARTS_GROUP = 1 << 18,     /* the first attribute after a `#[` */
    AST_FLAG_SEQUENCE = 1 << 18          /* no braces: one ECHO, GLOBAL, STATIC or UNSET for each operand */
};

typedef enum AstOperator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_MODULO,
    OPERATOR_POWER,
    OPERATOR_CONCAT,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_IDENTICAL,
    OPERATOR_NOT_IDENTICAL,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_SPACESHIP,
    OPERATOR_AND, /* `&&` and `and` */
    OPERATOR_OR,  /* `||` and `or` */
    OPERATOR_XOR,
    OPERATOR_COALESCE,
    OPERATOR_PIPE,

    /* Unary */
    OPERATOR_NOT,
    OPERATOR_BIT_NOT,
    OPERATOR_PLUS,
    OPERATOR_NEGATE
} AstOperator;

typedef enum AstCast {
    CAST_INT,
    CAST_FLOAT,
    CAST_STRING,
    CAST_BOOL,
    CAST_ARRAY,
    CAST_OBJECT,
    CAST_UNSET, /* for the compiler to refuse */
    CAST_VOID   /* only as a statement or in the lists of a `for` */
} AstCast;

typedef enum AstInclude {
    INCLUDE_PLAIN,
    INCLUDE_ONCE,
    INCLUDE_REQUIRE,
    INCLUDE_REQUIRE_ONCE,
    INCLUDE_EVAL
} AstInclude;

typedef enum AstMagic {
    MAGIC_LINE,
    MAGIC_FILE,
    MAGIC_DIR,
    MAGIC_CLASS,
    MAGIC_TRAIT,
    MAGIC_METHOD,
    MAGIC_FUNCTION,
    MAGIC_PROPERTY,
    MAGIC_NAMESPACE
} AstMagic;

/* A NUL follows the bytes, and a string's may include NULs. */
typedef struct AstText {
    const char *bytes;
    size_t length;
} AstText;

typedef struct Ast {
    AstKind kind;
    uint32_t flags;
    /* The line that PHP reports: a word's or a literal's own, a declaration's keyword, else that of the first child.
     * For a method call PHP reports the line of its member. `end_line` is where the scanner stood at the node's end. */
    uint32_t line, end_line;
    uint32_t count;
    struct Ast **child;
    union {
        int64_t integer;
        double real;
        AstText text;
        AstOperator operation;
        AstCast cast;
        AstInclude include;
        AstMagic magic;
        const struct Function *builtin;
    };
    const AstText *doc_comment; /* or NULL */
} Ast;

/* Returns a node with `count` children, copied from `children`. It must not be appended to unless `count` is 0. */
Ast *ast_new(Arena *arena, AstKind kind, uint32_t line, uint32_t count, Ast *const *children);

/* The same with the children as arguments, one or more. */
#define AST_NODE(arena, kind, line, ...) \
    ast_new(arena, kind, line, COUNT_OF(((Ast *[]){__VA_ARGS__})), (Ast *[]){__VA_ARGS__})

/* Returns a node without children, with a copy of the text. */
Ast *ast_new_text(Arena *arena, AstKind kind, uint32_t line, const char *bytes, size_t length);
Ast *ast_new_int(Arena *arena, uint32_t line, int64_t integer);

/* Adds a child, in amortized constant time, to a node that was made without any. Returns `list`. */
Ast *ast_append(Arena *arena, Ast *list, Ast *item);

/* Whether the node's text is `word`, which is in lower case, in any ASCII case. */
bool ast_text_is(const Ast *node, const char *word);

/* Returns the keyword of one MODIFIER_* bit. */
const char *ast_modifier_word(uint32_t modifier);
