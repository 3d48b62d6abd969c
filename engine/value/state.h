/* state.h: the Vm, from which all mutable state hangs. One thread uses it at a time, for one request at a time.
 * Only what hot paths need is a field here; any other module keeps its own behind REQUEST_STATE or VM_STATE. */
#pragma once
#include "base/buffer.h"
#include "base/dialect.h"
#include "base/stack.h"
#include "value/value.h"
#include <stdatomic.h>

/* Symbols number the names of functions, classes and constants, and the per-request state of units, classes and
 * static variables: see symbols.h. 0 is no symbol, and its slot is always empty. */
enum {
    SYMBOL_FIRST_SHARED = 1 << 14, /* below: built-ins, numbered at start */
    SYMBOL_FIRST_LOCAL = 1 << 20,  /* below: numbered by the cache's generation; from here: by the request */
    SYMBOL_LIMIT = 1 << 21,
};

/* What an instruction learnt about a class: see vm/inline_cache.h. */
typedef struct InlineCache {
    const void *site;
    const Class *class;
    const Class *scope;
    union {
        const void *pointer;
        struct {
            uint32_t offset;    /* of a property's slot from its object */
            uint32_t type_mask; /* the types that can be stored there with no further check */
        };
    };
} InlineCache;

enum {
    FEWEST_INLINE_CACHES = 8192,
    MOST_INLINE_CACHES = 32768,
    RECENT_CODE_SETS = 128,
    STATE_SLOT_COUNT = 128,
};

typedef enum Interrupt {
    INTERRUPT_TIMEOUT = 1,    /* set by the watchdog's thread */
    INTERRUPT_COLLECT = 2,    /* the collector has enough suspects */
    INTERRUPT_OBSERVE = 4,    /* set by the watchdog's thread: the host is to hear where the script is */
    INTERRUPT_RECORD = 8,     /* it stays set while the request records a trail: see cache/trail.h */
    INTERRUPT_OVERDRAFT = 16, /* see vm_overdraw() */
} Interrupt;

/* In bytes: see site/library_memory.h. */
typedef struct LibraryMemory {
    size_t charged, overdraft;
    size_t refused; /* the overdraft at which a call gave up, or 0 */
} LibraryMemory;

/* Where the next frame goes while `frame` is running, for a frame whose own end does not tell. */
typedef struct StackFloor {
    const Frame *frame;
    char *top;
} StackFloor;

/* The part of the Vm that a fiber has its own copy of. */
typedef struct CallStack {
    Frame *frame; /* the running function's, or NULL */
    char *end;    /* of the newest segment */
    struct StackSegment *segment, *spare_segment;
    StackFloor floor;
    uintptr_t machine_limit; /* for stack_is_exhausted() */
    bool is_of_fiber;
} CallStack;

typedef struct ObjectStore {
    Object **objects; /* by handle; a free entry holds (next free handle << 1) | 1 */
    uint32_t count, capacity, first_free;
} ObjectStore;

/* A Vm is an anonymous mapping, so its two large tables cost only the pages that are touched.
 * Everything ahead of `engine` is zeroed between requests. */
struct Vm {
    CallStack stack;
    const char *handler_base; /* what an instruction's `handler` counts from: adding it takes one instruction */
    Object *exception;        /* pending, owned */
    _Atomic uint32_t interrupts;
    int32_t error_reporting;
    int32_t step_credit;  /* see cache/trail.c */
    Counted *place_owner; /* what holds the newest TYPE_PLACE, or NULL if its address is stable: see vm/place.h */
    ObjectStore store;
    Heap heap;
    apr_pool_t *pool; /* the request's */
    struct Request *request;
    struct Variables *globals;
    int32_t precision, serialize_precision, assertions; /* the settings of these names */
    Dialect dialect;
    bool destructors_disabled;    /* after a fatal error */
    uint32_t fiber_switch_blocks; /* while not 0, no fiber may start, suspend or resume */
    uint32_t destroy_depth;       /* how many containers are being freed inside each other */
    uint32_t io_count;            /* rises when the request opens, reads, writes or waits: see site/last_status.h */
    uint32_t lost_inline_caches;
    int64_t collection_count; /* how often the cycle collector has run */
    void *request_states[STATE_SLOT_COUNT];
    LibraryMemory libraries;

    struct Engine *engine;
    apr_pool_t *lasting_pool; /* lives as long as the Vm */
    size_t last_inline_cache; /* the offset of the last entry that is in use */
    size_t inline_cache_mask; /* the same for handlers, but 0 while they are to miss: see cache/trail.h */
    void *lasting_states[STATE_SLOT_COUNT];
    uint32_t recent_code[RECENT_CODE_SETS][2]; /* tags of the functions that were entered last: see cache/trail.h */
    uint64_t transient_caches[MOST_INLINE_CACHES / 64]; /* a bit for each inline cache that ends with the request */
    InlineCache inline_caches[MOST_INLINE_CACHES] __attribute__((aligned(64)));
    void *symbols[SYMBOL_LIMIT];
};

/* Defines `static Type *accessor(Vm *)`, which returns one module's state. It is zeroed on first use, and lasts for
 * the request (REQUEST_STATE) or as long as the Vm (VM_STATE, which must never point into a request's heap).
 * `accessor_if_any()` returns NULL before that first use. It calls nothing, so a hot function needs no stack frame. */
#define REQUEST_STATE(Type, accessor) STATE_ACCESSOR(Type, accessor, request_states, pool)
#define VM_STATE(Type, accessor) STATE_ACCESSOR(Type, accessor, lasting_states, lasting_pool)

#define STATE_ACCESSOR(Type, accessor, table, state_pool) \
    static char accessor##_slot __attribute__((section("phtml_" #table), used)); \
    ALWAYS_INLINE void **accessor##_place(Vm *vm) \
    { \
        extern char __start_phtml_##table[] __attribute__((visibility("hidden"))); \
        return &vm->table[(uintptr_t)&accessor##_slot - (uintptr_t)__start_phtml_##table]; \
    } \
    UNUSED static inline Type *accessor##_if_any(Vm *vm) \
    { \
        return *accessor##_place(vm); \
    } \
    static inline Type *accessor(Vm *vm) \
    { \
        void **state = accessor##_place(vm); \
        return LIKELY(*state) ? *state : state_create(state, vm->state_pool, sizeof(Type)); \
    }

COLD void *state_create(void **state, apr_pool_t *pool, size_t size) __attribute__((returns_nonnull));

ALWAYS_INLINE void *vm_allocate(Vm *vm, size_t size)
{
    return heap_allocate(&vm->heap, size);
}

ALWAYS_INLINE void vm_free(Vm *vm, void *block, size_t size)
{
    heap_free(&vm->heap, block, size);
}

/* Counts memory that could not be refused. If it is past the limit, the request ends at its next vm_check_time(). */
static inline void vm_overdraw(Vm *vm, size_t size)
{
    vm->libraries.overdraft += size;
    vm->interrupts |= INTERRUPT_OVERDRAFT;
}

/* Returns count * size + extra. Overflow is a fatal error, as in PHP. */
size_t size_product(Vm *vm, size_t count, size_t size, size_t extra);

/* A function's result would reach a field through the stack, in a copy that stalls the processor. */
#define buffer_new(vm) ((Buffer){.heap = &(vm)->heap})

/* Returns formatted text that lasts for the request. For cold paths. */
const char *vm_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
