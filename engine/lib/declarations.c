/* declarations.c: from the text beside a built-in to its Function, Class or Constant.
 * Compiling one declaration may ask for another, so all of this is re-entrant. */
#include "lib/declarations.h"
#include "base/arena.h"
#include "cache/builtins.h"
#include "compile/compile.h"
#include "vm/exception.h"
#include "vm/link_builtin.h"
#include <apr_lib.h>
#include <apr_strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

LINKER_SECTION(const BuiltinFunction, methods);

/* A declaration that is being compiled. Each function has a line of the source to itself, from `first_line` on. */
typedef struct Job {
    const BuiltinClass *class;
    const BuiltinFunction **functions;
    uint32_t function_count, first_line;
    struct Job *outer;
} Job;

static struct {
    Engine engine; /* with no cache */
    Vm *vm;
    Job *job;
} boot;

/* The boot Vm */

void builtins_reject(uint32_t line, const char *message)
{
    const Job *job = boot.job;
    if (job && line - job->first_line < job->function_count) {
        const BuiltinFunction *function = job->functions[line - job->first_line];
        fprintf(stderr, "%s:%u: the declaration of %s(): ", function->file, function->line, function->name);
    } else if (job && job->class) {
        fprintf(stderr, "%s: BUILTIN_CLASS(%s): ", job->class->file, job->class->identifier);
    }
    fprintf(stderr, "%s\n", message);
    abort();
}

static void reject_for_memory(UNUSED Heap *heap, UNUSED size_t size)
{
    builtins_reject(0, "Out of memory for the built-ins");
}

static Vm *boot_vm(void)
{
    if (boot.vm)
        return boot.vm;
    Vm *vm = mmap(NULL, sizeof *vm, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (vm == MAP_FAILED || apr_pool_create_unmanaged(&vm->pool) != APR_SUCCESS)
        reject_for_memory(NULL, sizeof *vm);
    vm->lasting_pool = vm->pool;
    vm->engine = &boot.engine;
    vm->precision = 14;
    vm->serialize_precision = -1;
    heap_start(&vm->heap, vm->pool, SIZE_MAX / 2, reject_for_memory);
    return boot.vm = vm;
}

bool vm_is_boot(const Vm *vm)
{
    return vm == boot.vm;
}

void declarations_start(Engine *engine)
{
    boot.engine.options.interface = engine->options.interface;
}

void declarations_stop(void)
{
    if (!boot.vm)
        return;
    apr_pool_destroy(boot.vm->pool);
    munmap(boot.vm, sizeof *boot.vm);
    boot.vm = NULL;
}

static const Unit *compile_declaration(Buffer *source, const char *file)
{
    static const CompileOptions options = {.starts_in_code = true, .declares_builtins = true};
    Vm *vm = boot_vm();
    const Unit *unit =
        compile_source(vm, source->bytes, source->length, string_intern(vm, file, strlen(file)), &options);
    if (!unit)
        builtins_reject(vm->exception->slots[EXCEPTION_LINE].integer,
                        vm->exception->slots[EXCEPTION_MESSAGE].string->bytes);
    buffer_free(source);
    return unit;
}

/* Functions */

/* Returns the colon ahead of the return type, or the signature's end. */
static const char *parameters_end(const char *signature)
{
    const char *colon = strrchr(signature, ':');
    if (!colon || (colon > signature && colon[-1] == ':'))
        return signature + strlen(signature);
    const char *at = colon + 1;
    while (apr_isalnum(*at) || (*at && strchr("_\\?|&() ", *at)))
        at++;
    return *at ? signature + strlen(signature) : colon;
}

static void append_function(Buffer *source, const BuiltinFunction *builtin, const char *name)
{
    size_t prefix_length = strlen(builtin->prefix);
    bool returns_reference = prefix_length && builtin->prefix[prefix_length - 1] == '&';
    const char *end = parameters_end(builtin->signature);
    buffer_append_format(source, "%.*s function %s%s(%.*s)%s%s\n", (int)(prefix_length - returns_reference),
                         builtin->prefix, returns_reference ? "&" : "", name, (int)(end - builtin->signature),
                         builtin->signature, end, builtin->native ? " {}" : ";");
}

static void make_builtin(Function *function, const char *file)
{
    Code *code = (Code *)function->code;
    code->unit = NULL;
    code->extension = builtins_extension_of_file(file);
    uint32_t register_count = function->parameter_count + !!(function->flags & FUNCTION_VARIADIC);
    function->frame_size = sizeof(Frame) + register_count * sizeof(Value);
    function->flags |= FUNCTION_BUILTIN;
}

/* It is compiled under another name, because a script could not declare `exit`, `clone` or `assert`. */
const Function *declaration_compile_function(const BuiltinFunction *builtin)
{
    Vm *vm = boot_vm();
    Job job = {.functions = &builtin, .function_count = 1, .first_line = 1, .outer = boot.job};
    boot.job = &job;
    Buffer source = buffer_new(vm);
    append_function(&source, builtin, "builtin");
    Function *function = (Function *)compile_declaration(&source, builtin->file)->functions[0].function;
    function->name = string_intern(vm, builtin->name, strlen(builtin->name));
    function->native = builtin->native;
    make_builtin(function, builtin->file);
    boot.job = job.outer;
    return function;
}

/* Classes */

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (apr_isalnum(text[length]) || text[length] == '_' || text[length] == '\\')
        length++;
    return length;
}

static bool word_is(const char *text, const char *word)
{
    return word_length(text) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

/* Skips the word at `text`, and then white space, punctuation and attributes. */
static const char *next_word(const char *text)
{
    int depth = 0;
    for (text += word_length(text); *text && (depth || !word_length(text)); text++)
        depth += (*text == '[') - (*text == ']');
    return text;
}

const char *declaration_class_name(apr_pool_t *pool, const BuiltinClass *builtin)
{
    const char *prefix = "";
    for (const char *word = builtin->source; *word; word = next_word(word)) {
        bool is_namespace = word_is(word, "namespace");
        if (!is_namespace && !word_is(word, "class") && !word_is(word, "interface") && !word_is(word, "enum") &&
            !word_is(word, "trait"))
            continue;
        word = next_word(word);
        const char *name = apr_pstrmemdup(pool, word, word_length(word));
        if (!is_namespace)
            return *prefix ? apr_pstrcat(pool, prefix, "\\", name, NULL) : name;
        prefix = name;
    }
    return builtin->identifier;
}

/* Those in the class's own file come first. */
static int compare_methods(const void *left_item, const void *right_item)
{
    const BuiltinFunction *left = *(const BuiltinFunction *const *)left_item;
    const BuiltinFunction *right = *(const BuiltinFunction *const *)right_item;
    int order = (strcmp(left->file, left->class->file) != 0) - (strcmp(right->file, right->class->file) != 0);
    if (!order)
        order = strcmp(left->file, right->file);
    if (!order)
        order = (int)left->line - (int)right->line;
    return order ? order : strcmp(left->name, right->name);
}

static void collect_methods(Job *job, Arena *arena)
{
    for (const BuiltinFunction *const *method = first_methods; method < end_methods; method++)
        if ((*method)->class == job->class)
            *ARENA_PUSH(arena, job->functions, job->function_count) = *method;
    if (job->function_count)
        qsort(job->functions, job->function_count, sizeof *job->functions, compare_methods);
}

static Class *compile_class_source(Job *job)
{
    const char *text = job->class->source, *brace = strrchr(text, '}');
    if (!brace)
        builtins_reject(0, "a class needs its braces");
    job->first_line = 2;
    for (const char *at = text; at < brace; at++)
        job->first_line += *at == '\n';

    Buffer source = buffer_new(boot_vm());
    buffer_append_format(&source, "%.*s\n", (int)(brace - text), text);
    for (uint32_t i = 0; i < job->function_count; i++)
        append_function(&source, job->functions[i], job->functions[i]->name);
    buffer_append_text(&source, brace);
    return (Class *)compile_declaration(&source, job->class->file)->classes[0];
}

const Class *declaration_compile_class(BuiltinClass *builtin)
{
    if (builtin->class)
        return builtin->class;
    for (const Job *job = boot.job; job; job = job->outer)
        if (job->class == builtin)
            return NULL;

    Vm *vm = boot_vm();
    Arena arena = {.heap = &vm->heap};
    Job job = {.class = builtin, .outer = boot.job};
    boot.job = &job;
    collect_methods(&job, &arena);
    Class *declaration = compile_class_source(&job);
    declaration->flags |= CLASS_BUILTIN;
    declaration->unit = NULL;
    declaration->extension = builtins_extension_of_file(builtin->file);
    ARRAY_FOREACH (declaration->methods, entry)
        make_builtin(entry.value->pointer, builtin->file);
    for (uint32_t i = 0; i < job.function_count; i++) {
        const char *name = job.functions[i]->name;
        ((Function *)class_find_method(declaration, name, strlen(name)))->native = job.functions[i]->native;
    }
    builtin->class = class_link_builtin(vm, declaration, builtin);
    arena_free(&arena);
    boot.job = job.outer;
    return builtin->class;
}

const Class *builtin_class_compile(BuiltinClass *builtin)
{
    const Class *class = declaration_compile_class(builtin);
    if (!class)
        builtins_reject(0, vm_format(boot_vm(), "%s is needed while it is being compiled", builtin->identifier));
    return class;
}

/* Constants */

const Constant *declaration_compile_constant(const BuiltinConstant *builtin)
{
    Vm *vm = boot_vm();
    Constant *constant = vm_allocate(vm, sizeof *constant);
    *constant = (Constant){
        .value = {.word = builtin->type},
        .name = string_intern(vm, builtin->name, strlen(builtin->name)),
        .is_builtin = true,
        .is_deprecated = builtin->deprecation != NULL,
        .is_foldable = builtin->type != TYPE_UNDEFINED && !builtin->deprecation,
        .extension = builtins_extension_of_file(builtin->file),
        .deprecation = builtin->deprecation,
    };
    if (builtin->type == TYPE_INT)
        constant->value = value_int(builtin->integer);
    else if (builtin->type == TYPE_FLOAT)
        constant->value = value_float(builtin->real);
    else if (builtin->type == TYPE_STRING)
        constant->value = value_string(string_intern(vm, builtin->text, strlen(builtin->text)));
    return constant;
}
