/* machine_stack.c: mapped stacks with a guard below them. A stack is entered once by setcontext(); every other switch
 * is the compiler's own longjmp, which makes no system call. */
#include "vm/machine_stack.h"
#include "value/cleanups.h"
#include <errno.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#else
#define __sanitizer_start_switch_fiber(saved, bottom, size) ((void)(saved))
#define __sanitizer_finish_switch_fiber(saved, bottom, size) ((void)(saved))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

#define GUARD_SIZE ((size_t)64 << 10)
#define MARGIN ((size_t)256 << 10) /* kept free for libraries and for reporting an overflow */
#define SMALLEST_CHARGE ((size_t)16 << 10)
#define PROBE_WORDS 32

/* Each stack takes two of the 65,530 mappings that Linux gives a process, and the other requests need theirs. */
#define STACKS_PER_PROCESS 20000
static _Atomic uint32_t stacks_in_process;

/* It lies at the top of its own mapping. */
struct MachineStack {
    MachineContext context, *resumer;
    char *mapping;
    size_t mapping_size, charge;
    MachineStack *next, **link;
    void (*entry)(void *data);
    void *data;
} __attribute__((aligned(16)));

typedef struct MachineStacks {
    MachineStack *first;
    bool has_cleanup;
} MachineStacks;

REQUEST_STATE(MachineStacks, machine_stacks)

static size_t whole_pages(size_t size)
{
    size_t page = (size_t)getpagesize();
    return (size + page - 1) / page * page;
}

static void unmap(MachineStack *stack)
{
    *stack->link = stack->next;
    if (stack->next)
        stack->next->link = stack->link;
    ASAN_UNPOISON_MEMORY_REGION(stack->mapping, stack->mapping_size);
    munmap(stack->mapping, stack->mapping_size);
    stacks_in_process--;
}

static char *map_with_guard(size_t size)
{
    char *mapping = MAP_FAILED;

    errno = ENOMEM;
    if (++stacks_in_process <= STACKS_PER_PROCESS)
        mapping = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (mapping != MAP_FAILED && mprotect(mapping + GUARD_SIZE, size - GUARD_SIZE, PROT_READ | PROT_WRITE) == 0) {
        madvise(mapping, size, MADV_NOHUGEPAGE);
        return mapping;
    }
    if (mapping != MAP_FAILED)
        munmap(mapping, size);
    stacks_in_process--;
    return NULL;
}

static apr_status_t unmap_all(void *data)
{
    for (MachineStacks *stacks = data; stacks->first;)
        unmap(stacks->first);
    return APR_SUCCESS;
}

MachineStack *machine_stack_new(Vm *vm, size_t size)
{
    MachineStacks *stacks = machine_stacks(vm);
    size_t mapping_size = whole_pages(size) + GUARD_SIZE;

    if (!stacks->has_cleanup)
        cleanup_add(vm, stacks, unmap_all);
    stacks->has_cleanup = true;
    heap_charge_or_fail(&vm->heap, SMALLEST_CHARGE);
    char *mapping = map_with_guard(mapping_size);
    if (!mapping) {
        heap_refund(&vm->heap, SMALLEST_CHARGE);
        return NULL;
    }
    MachineStack *stack = (MachineStack *)(mapping + mapping_size) - 1;
    *stack = (MachineStack){.context = {.bottom = mapping + GUARD_SIZE, .size = (char *)stack - mapping - GUARD_SIZE},
                            .mapping = mapping,
                            .mapping_size = mapping_size,
                            .charge = SMALLEST_CHARGE,
                            .next = stacks->first,
                            .link = &stacks->first};
    if (stack->next)
        stack->next->link = &stack->next;
    return stacks->first = stack;
}

void machine_stack_free(Vm *vm, MachineStack *stack)
{
    heap_refund(&vm->heap, stack->charge);
    unmap(stack);
}

uintptr_t machine_stack_limit(const MachineStack *stack)
{
    return (uintptr_t)stack->context.bottom + MARGIN;
}

/* Whether calls have gone below `end`. A deep recursion leaves return addresses all along its way. */
__attribute__((no_sanitize_address)) static bool has_reached(const char *end)
{
    uintptr_t seen = 0;

    for (const uintptr_t *word = (const uintptr_t *)end - PROBE_WORDS; word < (const uintptr_t *)end; word++)
        seen |= *word;
    return seen != 0;
}

/* Only the pages in use are counted, or a few dozen fibers would fill the limit. Those below them are given back. */
void machine_stack_account(Vm *vm, MachineStack *stack)
{
    char *top = stack->mapping + stack->mapping_size, *bottom = stack->mapping + GUARD_SIZE;
    size_t depth = top - (char *)__builtin_frame_address(0) + SMALLEST_CHARGE / 4;
    size_t needed = whole_pages(depth > SMALLEST_CHARGE ? depth : SMALLEST_CHARGE);

    if (needed > stack->charge)
        heap_charge_or_fail(&vm->heap, needed - stack->charge);
    else
        heap_refund(&vm->heap, stack->charge - needed);
    stack->charge = needed;
    if (top - needed > bottom && has_reached(top - needed))
        madvise(bottom, top - needed - bottom, MADV_DONTNEED);
}

/* The compiler's longjmp may not be in the function of its setjmp. */
static NOINLINE NORETURN void jump(MachineContext *to)
{
    __builtin_longjmp(to->registers, 1);
}

/* Saves the running code, and goes on at `to`, or else at `start`. `origin` learns whose stack control came back from.
 */
static NOINLINE void transfer(MachineContext *from, MachineContext *to, const ucontext_t *start,
                              UNUSED MachineContext *const *origin)
{
    void *fake_stack = NULL;

    if (__builtin_setjmp(from->registers) == 0) {
        __sanitizer_start_switch_fiber(&fake_stack, to->bottom, to->size);
        if (start)
            setcontext(start);
        jump(to);
    }
    __sanitizer_finish_switch_fiber(fake_stack, origin ? &(*origin)->bottom : NULL, origin ? &(*origin)->size : NULL);
}

/* makecontext() passes only ints. */
static void start_stack(uint32_t high, uint32_t low)
{
    MachineStack *stack = (MachineStack *)((uintptr_t)high << 32 | low);

    __sanitizer_finish_switch_fiber(NULL, &stack->resumer->bottom, &stack->resumer->size);
    stack->entry(stack->data);
}

void machine_stack_enter(MachineStack *stack, MachineContext *from, void (*entry)(void *data), void *data)
{
    ucontext_t start;

    stack->entry = entry;
    stack->data = data;
    stack->resumer = from;
    getcontext(&start);
    start.uc_stack = (stack_t){.ss_sp = (void *)stack->context.bottom, .ss_size = stack->context.size};
    start.uc_link = NULL;
    makecontext(&start, (void (*)(void))start_stack, 2, (uint32_t)((uintptr_t)stack >> 32), (uint32_t)(uintptr_t)stack);
    transfer(from, &stack->context, &start, NULL);
}

void machine_stack_suspend(MachineStack *stack)
{
    transfer(&stack->context, stack->resumer, NULL, &stack->resumer);
}

void machine_stack_resume(MachineStack *stack, MachineContext *from)
{
    stack->resumer = from;
    transfer(from, &stack->context, NULL, NULL);
}

void machine_stack_leave(MachineStack *stack)
{
    __sanitizer_start_switch_fiber(NULL, stack->resumer->bottom, stack->resumer->size);
    jump(stack->resumer);
}
