/* image.h: adding to a generation.
 *
 * What is added is first built in private memory, as an IMAGE whose pointers already have their final, shared values.
 * One pwrite() appends it, and then its entries are published. A function here that finds no room does not return: the
 * image is dropped whole. */
#pragma once
#include "cache/generation.h"

typedef struct Image Image;

/* Runs under the cache's lock, so it must not allocate from the request's heap. Returns a shared address or NULL. */
typedef const void *ImageBuilder(Image *image, const void *data);

/* Returns what `build` did, or NULL if the request has no cache, or the generation or the tenant no room. */
const void *image_store(Vm *vm, ImageBuilder *build, const void *data);

/* Fixes the tenant that pays for the request's insertions, and returns its number. */
uint64_t image_choose_tenant(Vm *vm);

NORETURN void image_abandon(Image *image);

/* Abandons the image if the C stack is nearly full. */
void image_check_stack(Image *image);

const Generation *image_generation(const Image *image);

/* How many bytes it has so far. */
size_t image_size(const Image *image);

/* Return private memory, zeroed or a copy, that is aligned to 8. */
void *image_allocate(Image *image, size_t size);
void *image_copy(Image *image, const void *bytes, size_t size);

/* Aligns the next allocation to a power of two. */
void image_align(Image *image, size_t alignment);

/* From the image's private memory to the shared address that it will have, and back. */
void *image_address(const Image *image, const void *draft);
void *image_draft(const Image *image, const void *address);

/* A map from originals to the shared addresses of their copies. */
void image_remember(Image *image, const void *original, const void *copy);
void *image_recall(const Image *image, const void *original);

/* Changes a structure that has been copied byte for byte, and so still points at the originals. */
typedef void Relocator(Image *image, void *item);

/* Has `relocate` called once the builder has returned. What running code seldom reads so comes after all the rest,
 * which then takes fewer pages and lines of the processor's caches. */
void image_defer(Image *image, Relocator *relocate, void *item);

/* Returns the generation's one string with these bytes. NULL is allowed. */
String *image_string(Image *image, const String *string);

/* Returns the generation's number for any of the request's symbols. */
uint32_t image_symbol(Image *image, uint32_t symbol);

/* Has `draft` entered in a table, in the slot of the shared entry `replaced` unless that is NULL. */
void image_publish(Image *image, Table table, uint32_t hash, const void *draft, const void *replaced);
