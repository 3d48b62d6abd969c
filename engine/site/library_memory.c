#include "site/library_memory.h"
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* The libraries' allocators take no context. */
static _Thread_local Vm *payer;

Vm *library_memory_bill(Vm *vm)
{
    Vm *former = payer;

    payer = vm;
    return former;
}

static void count(size_t size)
{
    Vm *vm = payer;

    if (!vm)
        return;
    if (!vm->libraries.overdraft && heap_charge(&vm->heap, size))
        vm->libraries.charged += size;
    else
        vm_overdraw(vm, size);
}

static void *counted_block(void *block)
{
    count(malloc_usable_size(block));
    return block;
}

/* Takes up to `*size` from `*account`, and returns how much. */
static size_t draw(size_t *account, size_t *size)
{
    size_t drawn = *size < *account ? *size : *account;

    *account -= drawn;
    *size -= drawn;
    return drawn;
}

/* A block that another request or thread allocated can make this more than was counted. */
static void discount(size_t size)
{
    Vm *vm = payer;

    if (!vm)
        return;
    draw(&vm->libraries.overdraft, &size);
    heap_refund(&vm->heap, draw(&vm->libraries.charged, &size));
}

void *library_allocate(size_t size)
{
    return counted_block(malloc(size));
}

void *library_allocate_zeroed(size_t elements, size_t size)
{
    return counted_block(calloc(elements, size));
}

void *library_resize(void *block, size_t size)
{
    size_t old_size = malloc_usable_size(block);
    void *resized = realloc(block, size);

    if (resized || !size)
        discount(old_size);
    return counted_block(resized);
}

char *library_copy_text(const char *text)
{
    return counted_block(strdup(text));
}

void library_free(void *block)
{
    discount(malloc_usable_size(block));
    free(block);
}

void library_memory_estimate(size_t *counted, size_t size)
{
    if (size == *counted)
        return;
    discount(*counted);
    count(*counted = size);
}

bool library_memory_is_spent(Vm *vm)
{
    if (vm->libraries.overdraft > vm->heap.limit)
        vm->libraries.refused = vm->libraries.overdraft;
    return vm->libraries.refused;
}

void library_memory_forgive(Vm *vm)
{
    vm->interrupts &= ~(uint32_t)INTERRUPT_OVERDRAFT;
    vm->libraries.overdraft = vm->libraries.refused = 0;
}

void library_memory_settle(Vm *vm)
{
    if (vm->libraries.refused)
        vm->heap.exhausted(&vm->heap, vm->libraries.refused);
    heap_charge_or_fail(&vm->heap, vm->libraries.overdraft);
    vm->libraries.charged += vm->libraries.overdraft;
    library_memory_forgive(vm);
}
