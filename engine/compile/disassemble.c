/* disassemble.c: bytecode as text, for `phtml --disassemble`. */
#include "compile/compile.h"
#include "compile/opcodes.h"
#include "value/convert.h"

#define LONGEST_SHOWN_STRING 40

static const char *const opcode_names[] = {
#define X(name, a, b, c, formula) #name,
    OPCODES(X)
#undef X
};

static void append_literal(Vm *vm, Buffer *listing, const Value *literal)
{
    if (literal->type == TYPE_POINTER)
        buffer_append_string(listing, ((const Function *)literal->pointer)->name);
    else if (!buffer_append_scalar(vm, listing, literal, LONGEST_SHOWN_STRING))
        buffer_append_format(listing, "array(%u)", literal->array->count);
}

static void append_register(Buffer *listing, const Function *function, int32_t offset)
{
    uint32_t index = (uint32_t)(offset - FRAME_HEADER_SIZE) / REGISTER_SIZE;

    if (operand_is_this(offset))
        buffer_append_text(listing, "$this");
    else if (index < function->local_count)
        buffer_append_format(listing, "$%s", function->code->local_names[index]->bytes);
    else
        buffer_append_format(listing, "t%u", index - function->local_count);
}

static void append_operand(Vm *vm, Buffer *listing, const Function *function, const Instruction *pc, Role role,
                           int32_t operand)
{
    static const char *const relations[] = {"", "self", "parent", "static"};
    const void *constant = (const char *)pc + operand;

    if (role == ROLE_NO)
        return;
    buffer_append_byte(listing, ' ');
    if (role == ROLE_NUMBER)
        buffer_append_int(listing, operand);
    else if (role == ROLE_JUMP)
        buffer_append_format(listing, "->%td", (const Instruction *)constant - function->entry);
    else if (operand == ABSENT_OPERAND)
        buffer_append_byte(listing, '-');
    else if (operand < 0 && (role == ROLE_NAME || role == ROLE_CLASS))
        buffer_append_string(listing, ((const Name *)constant)->text);
    else if (operand < 0)
        append_literal(vm, listing, constant);
    else if (operand <= RELATION_STATIC)
        buffer_append_text(listing, relations[operand]);
    else
        append_register(listing, function, operand);
}

static void append_function(Vm *vm, Buffer *listing, const Class *class, const Function *function)
{
    const Bytecode *bytecode = function ? function->code->bytecode : NULL;

    if (!bytecode)
        return;
    buffer_append_format(listing, "%s%s%s:\n", class ? class_name(class) : "", class ? "::" : "",
                         function->flags & FUNCTION_SCRIPT ? "{main}" : function->name->bytes);
    for (uint32_t i = 0; i < bytecode->instruction_count; i++) {
        const Instruction *pc = &bytecode->instructions[i];
        InstructionNote note = bytecode->notes[i];
        OpcodeRoles roles = opcode_roles(note.opcode);
        buffer_append_format(listing, "%5u  line %-4u %s", i, (unsigned)note.line, opcode_names[note.opcode]);
        if (note.mode)
            buffer_append_format(listing, "/%x", (unsigned)note.mode);
        append_operand(vm, listing, function, pc, roles.a, pc->a);
        append_operand(vm, listing, function, pc, roles.b, pc->b);
        append_operand(vm, listing, function, pc, roles.c, pc->c);
        buffer_append_byte(listing, '\n');
    }
    buffer_append_byte(listing, '\n');
}

void unit_disassemble(Vm *vm, const Unit *unit, Buffer *listing)
{
    append_function(vm, listing, NULL, unit->main);
    for (uint32_t i = 0; i < unit->function_count; i++)
        append_function(vm, listing, NULL, unit->functions[i].function);
    for (uint32_t i = 0; i < unit->class_count; i++) {
        const Class *class = unit->classes[i];
        ARRAY_FOREACH (class->methods, entry)
            append_function(vm, listing, class, entry.value->pointer);
        ARRAY_FOREACH (class->properties, entry) {
            const Property *property = entry.value->pointer;
            append_function(vm, listing, class, property->get_hook);
            append_function(vm, listing, class, property->set_hook);
        }
    }
}
