/* trail_notes.c: the VM is seen only at calls and taken jumps. Between two of those it has run straight on, and what it
 * read is worked out from the instructions. */
#include "vm/trail_notes.h"
#include "value/array_storage.h"
#include "value/class.h"
#include "vm/dispatch.h"
#include "vm/iteration.h"

#define STRING_HEAD 256  /* what is taken to be read of a string's bytes */
#define NATIVE_HEAD 256  /* the same for a built-in's machine code */
#define SMALL_ARRAY 1024 /* the bytes of an array that is taken to be read whole */
#define LONGEST_RUN 4096 /* instructions */

/* Where the VM went on when it was last seen. */
typedef struct Run {
    const Code *code;
    const Instruction *start; /* NULL if that is not known */
} Run;

REQUEST_STATE(Run, run_of)

#define NOTE(vm, pointer) trail_note(vm, pointer, sizeof *(pointer))

/* Values */

static void note_string(Vm *vm, const String *string)
{
    trail_note(vm, string, sizeof *string + (string->length < STRING_HEAD ? string->length : STRING_HEAD));
}

static void note_value(Vm *vm, const Value *value, int depth)
{
    if (value->is_counted)
        return;
    if (value_is_string(value))
        note_string(vm, value->string);
    if (!value_is_array(value))
        return;
    const Array *array = value->array;
    size_t heads = array_is_packed(array) ? 0 : array_heads_size(array);
    size_t size = heads + array->used * (heads ? sizeof(Bucket) : sizeof(Value));
    trail_note(vm, array, offsetof(Array, next_index));
    if (!array->used || size > SMALL_ARRAY)
        return;
    trail_note(vm, (const char *)array->values - heads, size);
    if (!depth)
        return;
    ARRAY_FOREACH (array, entry)
        note_value(vm, entry.value, depth - 1);
}

/* The element that it has just given. An array that a request has built often has constant keys and values too. */
static void note_iteration(Vm *vm, const Iterator *iterator)
{
    if (iterator->methods)
        return;
    const Array *array = iterator->subject.array;
    const Value *element = array_value_at(array, iterator->position - 1);
    const String *key = array_key_at(array, iterator->position - 1).string;

    NOTE(vm, element);
    note_value(vm, element, 1);
    if (key)
        note_string(vm, key);
}

void trail_note_lookup(Vm *vm, const Array *array, const Value *key)
{
    if (!(array->header.bits & COUNTED_IMMUTABLE) || array_is_packed(array) || !value_is_string(key))
        return;
    uint32_t hash = string_hash(key->string);
    trail_note(vm, array, offsetof(Array, next_index));
    NOTE(vm, array_chain(array, hash));
    for (uint32_t at = *array_chain(array, hash); at != ARRAY_END; at = array->buckets[at].next) {
        const Bucket *bucket = &array->buckets[at];
        NOTE(vm, bucket);
        if (bucket->hash == hash) {
            note_string(vm, bucket->string);
            note_value(vm, &bucket->value, 0);
            return;
        }
    }
}

static void note_closure(Vm *vm, const Code *code, int32_t number)
{
    const UnitFunction *closure = &code->unit->functions[number];

    NOTE(vm, &code->unit);
    NOTE(vm, &code->unit->functions);
    NOTE(vm, closure);
    NOTE(vm, closure->function);
    NOTE(vm, &closure->function->code->static_count);
}

static void note_name(Vm *vm, const Name *name)
{
    NOTE(vm, &vm->symbols[name->symbol]);
    if (name->kind == SYMBOL_CLASS)
        trail_note(vm, vm->symbols[name->symbol], offsetof(Class, interfaces));
}

static void note_builtin(Vm *vm, const Function *function)
{
    trail_note_fixed(vm, function, offsetof(Function, name));
    if (function->parameter_count > function->required_count) {
        trail_note_fixed(vm, function->code, sizeof(void *));
        trail_note_fixed(vm, function->code->parameters + function->required_count,
                         (function->parameter_count - function->required_count) * sizeof(Parameter));
    }
    trail_note_fixed(vm, (const void *)function->native, NATIVE_HEAD);
}

/* Instructions */

/* Whether its literal is the key of an element or the name of a member, which are mostly found by address. */
static bool has_key(Opcode opcode)
{
    switch (opcode) {
    case OP_ELEMENT:
    case OP_ELEMENT_QUIET:
    case OP_JUMP_IF_ELEMENT:
    case OP_PLACE_ELEMENT:
    case OP_PROPERTY:
    case OP_PROPERTY_QUIET:
    case OP_PLACE_PROPERTY:
    case OP_STATIC_PROPERTY:
    case OP_CLASS_CONSTANT:
    case OP_PREPARE_METHOD:
    case OP_PREPARE_STATIC:
    case OP_BIND_GLOBAL:
        return true;
    default:
        return false;
    }
}

static void note_operand(Vm *vm, const Instruction *pc, Opcode opcode, Role role, int32_t operand)
{
    const Value *literal = instruction_relative(pc, operand);

    if (operand >= 0 || role == ROLE_JUMP || role == ROLE_NUMBER || role == ROLE_NO)
        return;
    NOTE(vm, literal);
    if (role == ROLE_NAME || role == ROLE_CLASS)
        note_name(vm, (const Name *)literal);
    else if (opcode == OP_CALL_BUILTIN)
        note_builtin(vm, literal->pointer);
    else if (!has_key(opcode))
        note_value(vm, literal, 1);
}

static Opcode opcode_at(const Bytecode *bytecode, const Instruction *pc)
{
    return bytecode->notes[pc - bytecode->instructions].opcode;
}

/* Returns whether it came to `last`, and not to the end of the way. */
static bool note_instructions(Vm *vm, const Code *code, const Instruction *pc, const Instruction *last)
{
    const Bytecode *bytecode = code->bytecode;

    for (int count = 0; count < LONGEST_RUN && pc < bytecode->instructions + bytecode->instruction_count; count++) {
        Opcode opcode = opcode_at(bytecode, pc);
        NOTE(vm, pc);
        if (instruction_is_general(pc, opcode)) {
            NOTE(vm, &code->bytecode);
            NOTE(vm, &bytecode->notes);
            NOTE(vm, &bytecode->notes[pc - bytecode->instructions]);
        }
        if (opcode == OP_CLOSURE)
            note_closure(vm, code, pc->b);
        note_operand(vm, pc, opcode, opcode_roles(opcode).b, pc->b);
        note_operand(vm, pc, opcode, opcode_roles(opcode).c, pc->c);
        if (pc++ == last)
            return true;
        if (!opcode_may_go_on(opcode))
            break;
    }
    return false;
}

static bool starts_run(const Bytecode *bytecode, const Instruction *pc)
{
    if (pc == bytecode->instructions)
        return true;
    Opcode before = opcode_at(bytecode, pc - 1);
    return before == OP_CALL || before == OP_CALL_FUNCTION || before == OP_CALL_WITH || before == OP_INCLUDE ||
           !opcode_may_go_on(before);
}

void trail_note_run(Vm *vm, const Instruction *next)
{
    const Frame *frame = vm->stack.frame;
    const Code *code = frame->function->code;
    const Bytecode *bytecode = code->bytecode;
    const Instruction *pc = frame->pc;
    Run *run = run_of(vm);

    if (!run->start || !note_instructions(vm, run->code, run->start, pc)) {
        /* Something has returned meanwhile, so this frame went on after its last call. */
        const Instruction *start = pc;
        while (!starts_run(bytecode, start) && pc - start < LONGEST_RUN)
            start--;
        note_instructions(vm, code, start, pc);
    }
    if (!next)
        NOTE(vm, pc + 1);
    if (opcode_at(bytecode, pc) == OP_ITERATE && next != pc + 1)
        note_iteration(vm, (const Iterator *)frame_register(frame, pc->b));
    *run = (Run){code, next};
}

/* Functions */

static void note_declarations(Vm *vm, const Unit *unit)
{
    NOTE(vm, unit);
    NOTE(vm, &vm->symbols[unit->state_symbol]);
    for (uint32_t i = 0; i < unit->function_count; i++) {
        NOTE(vm, &unit->functions[i]);
        note_name(vm, &unit->functions[i].name);
    }
    for (uint32_t i = 0; i < unit->class_count; i++) {
        const Class *class = unit->classes[i];
        NOTE(vm, &unit->classes[i]);
        trail_note(vm, class, offsetof(Class, slots));
        trail_note(vm, &class->declaration, offsetof(Class, doc_comment) - offsetof(Class, declaration));
        note_name(vm, &class->name);
        NOTE(vm, &vm->symbols[class->state_symbol]);
    }
}

void trail_note_arrival(Vm *vm, const Frame *frame)
{
    const Function *function = frame->function;

    *run_of(vm) = (Run){function->code, function->entry};
    if (function->flags & FUNCTION_SCRIPT) {
        NOTE(vm, function);
        NOTE(vm, function->code);
        NOTE(vm, function->code->bytecode);
        for (uint32_t i = 0; i < function->local_count; i++) {
            NOTE(vm, &function->code->local_names[i]);
            NOTE(vm, function->code->local_names[i]);
        }
        note_declarations(vm, function->code->unit);
        return;
    }
    trail_note(vm, function, offsetof(Function, plain_arguments));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        note_value(vm, &frame->registers[i], 0);
}
