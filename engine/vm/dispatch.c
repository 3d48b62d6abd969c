/* dispatch.c: choosing an instruction's handler, and serving interrupts. */
#include "vm/dispatch.h"
#include "vm/trail_notes.h"

extern const Variant __start_phtml_variants[] __attribute__((visibility("hidden")));
extern const Variant __stop_phtml_variants[] __attribute__((visibility("hidden")));

static Handler *const general_handlers[] = {
#define X(name, a, b, c, formula) general_##name,
    OPCODES(X)
#undef X
};

/* The stretch of the section in which each opcode's variants lie. */
static struct {
    const Variant *first, *end;
} stretches[OPCODE_COUNT];

__attribute__((constructor)) static void find_stretches(void)
{
    for (const Variant *variant = __start_phtml_variants; variant < __stop_phtml_variants; variant++) {
        if (!stretches[variant->opcode].first)
            stretches[variant->opcode].first = variant;
        stretches[variant->opcode].end = variant + 1;
    }
}

static bool suits(const Variant *variant, const InstructionShape *shape, uint32_t fusion)
{
    return variant->opcode == shape->opcode && variant->mode >> FUSION_SHIFT == fusion &&
           ((shape->mode | fusion << FUSION_SHIFT) & variant->mode_mask) == variant->mode && variant->a & shape->a &&
           variant->b & shape->b && variant->c & shape->c;
}

static Handler *find_variant(const InstructionShape *shape, uint32_t fusion)
{
    for (const Variant *variant = stretches[shape->opcode].first; variant != stretches[shape->opcode].end; variant++)
        if (suits(variant, shape, fusion))
            return variant->handler;
    if (fusion == VARIANT_IS_BROAD)
        return general_handlers[shape->opcode];
    return find_variant(shape, fusion == FUSED_NONE ? VARIANT_IS_BROAD : FUSED_NONE);
}

int32_t handler_for_shape(const InstructionShape *shape, bool specializes)
{
    Handler *handler = specializes ? find_variant(shape, shape->fusion) : general_handlers[shape->opcode];

    return (int32_t)((intptr_t)handler - (intptr_t)general_LOAD);
}

bool instruction_is_general(const Instruction *pc, Opcode opcode)
{
    return instruction_handler(pc) == general_handlers[opcode];
}

void vm_serve_interrupts(Vm *vm, const Instruction *next)
{
    if (trail_is_recording(vm))
        trail_note_run(vm, next);
    vm_check_time(vm);
    if (!vm->exception && atomic_fetch_and(&vm->interrupts, ~(uint32_t)INTERRUPT_COLLECT) & INTERRUPT_COLLECT)
        collector_run(vm);
}
