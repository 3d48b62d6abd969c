/* dispatch.c: choosing an instruction's handler, and serving interrupts. */
#include "vm/dispatch.h"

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

static Handler *find_variant(const InstructionShape *shape)
{
    for (const Variant *variant = stretches[shape->opcode].first; variant != stretches[shape->opcode].end; variant++)
        if (variant->opcode == shape->opcode && (shape->mode & variant->mode_mask) == variant->mode &&
            variant->a & shape->a && variant->b & shape->b && variant->c & shape->c)
            return variant->handler;
    return NULL;
}

int32_t handler_for_shape(const InstructionShape *shape, bool specializes)
{
    Handler *handler = specializes ? find_variant(shape) : NULL;

    return (int32_t)((intptr_t)(handler ? handler : general_handlers[shape->opcode]) - (intptr_t)general_LOAD);
}

void vm_serve_interrupts(Vm *vm)
{
    vm_check_time(vm);
    if (!vm->exception && atomic_fetch_and(&vm->interrupts, ~(uint32_t)INTERRUPT_COLLECT) & INTERRUPT_COLLECT)
        collector_run(vm);
}
