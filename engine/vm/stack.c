/* stack.c: the segments of the call stack. They come from the request's heap, so endless recursion ends at
 * memory_limit. */
#include "vm/frame.h"

#define LARGEST_SEGMENT_SIZE ((size_t)256 * 1024)

typedef struct StackSegment {
    struct StackSegment *previous;
    size_t size;
    char bytes[];
} StackSegment;

static StackSegment *segment_new(Vm *vm, size_t size)
{
    StackSegment *segment = vm_allocate(vm, sizeof *segment + size + SEGMENT_SLACK);

    *segment = (StackSegment){NULL, size};
    return segment;
}

static void segment_free(Vm *vm, StackSegment *segment)
{
    if (segment)
        vm_free(vm, segment, sizeof *segment + segment->size + SEGMENT_SLACK);
}

static void use_segment(Vm *vm, StackSegment *segment)
{
    vm->stack.segment = segment;
    vm->stack.end = segment->bytes + segment->size;
}

void call_stack_start(Vm *vm, size_t first_segment_size)
{
    StackSegment *segment = segment_new(vm, first_segment_size);

    vm->stack = (CallStack){.floor = {NULL, segment->bytes}, .machine_limit = vm->stack.machine_limit};
    vm->handler_base = (const char *)general_LOAD;
    use_segment(vm, segment);
}

void call_stack_free(Vm *vm, CallStack *stack)
{
    segment_free(vm, stack->spare_segment);
    segment_free(vm, stack->segment);
    stack->segment = stack->spare_segment = NULL;
}

/* One segment is kept spare, so that a loop of calls at a segment's end does not allocate each time. */
static char *push_segment(Vm *vm, size_t needed)
{
    StackSegment *segment = vm->stack.spare_segment;

    if (!segment || segment->size < needed) {
        size_t size =
            vm->stack.segment->size * 2 < LARGEST_SEGMENT_SIZE ? vm->stack.segment->size * 2 : LARGEST_SEGMENT_SIZE;
        segment = segment_new(vm, size < needed ? needed : size);
        segment_free(vm, vm->stack.spare_segment);
    }
    vm->stack.spare_segment = NULL;
    segment->previous = vm->stack.segment;
    use_segment(vm, segment);
    return segment->bytes;
}

Frame *stack_push(Vm *vm, size_t size)
{
    char *top = stack_top(vm);
    bool fits = FRAME_PREFIX_SIZE + size <= (size_t)(vm->stack.end - top);
    Frame *frame = (Frame *)((fits ? top : push_segment(vm, FRAME_PREFIX_SIZE + size)) + FRAME_PREFIX_SIZE);

    frame->flags = FRAME_MOVED | (fits ? 0 : FRAME_OPENS_SEGMENT);
    return frame;
}

void stack_pop_segment(Vm *vm)
{
    segment_free(vm, vm->stack.spare_segment);
    vm->stack.spare_segment = vm->stack.segment;
    use_segment(vm, vm->stack.segment->previous);
}
