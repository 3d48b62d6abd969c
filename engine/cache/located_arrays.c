/* located_arrays.c: see located_arrays.h. */
#include "cache/located_arrays.h"
#include "cache/copy.h"
#include "cache/trail.h"

#define FEWEST_SHARED_MARKS 8 /* a smaller array takes no longer to complete than to find */

/* Each site needs its own, so they may fill only one part in so many of a generation and leave files the rest. */
#define ARRAYS_SHARE 4

typedef struct LocatedEntry {
    const Array *template;
    const String *marks, *folder;
    Array *array;
} LocatedEntry;

REQUEST_STATE(bool, has_found_no_room)

static Array *complete(Vm *vm, const Array *template, const char **marks, const String *folder)
{
    array_check_depth(vm);

    Array *array = array_duplicate(vm, template);
    ARRAY_FOREACH (array, entry) {
        LocatedMark mark = *(*marks)++;
        if (mark == LOCATED_TEXT)
            value_store(entry.value, value_string(string_concat(vm, folder, entry.value->string)));
        else if (mark == LOCATED_ARRAY)
            value_store(entry.value, value_array(complete(vm, entry.value->array, marks, folder)));
    }
    return array;
}

static uint32_t entry_hash(const LocatedEntry *entry)
{
    return hash_integer((intptr_t)entry->template) + string_hash(entry->folder);
}

static const LocatedEntry *find_entry(const Generation *generation, const LocatedEntry *wanted)
{
    const LocatedEntry *entry;
    CANDIDATES_FOREACH (generation, TABLE_ARRAYS, entry_hash(wanted), entry)
        if (entry->template == wanted->template && entry->marks == wanted->marks &&
            string_equals(entry->folder, wanted->folder))
            return entry;
    return NULL;
}

static const void *build_entry(Image *image, const void *data)
{
    const LocatedEntry *wanted = data, *rival = find_entry(image_generation(image), wanted);
    if (rival)
        return rival;

    LocatedEntry *entry = image_copy(image, wanted, sizeof *wanted);
    entry->folder = image_string(image, wanted->folder);
    entry->array = copy_constant_array(image, wanted->array);
    image_generation(image)->index->used_by_arrays += image_size(image);
    image_publish(image, TABLE_ARRAYS, entry_hash(wanted), entry, NULL);
    return image_address(image, entry);
}

Array *located_array(Vm *vm, const Array *template, const String *marks, const String *folder)
{
    const Generation *generation = generation_of(vm);
    bool is_shared = generation && generation_holds(generation, template) && marks->length >= FEWEST_SHARED_MARKS;
    LocatedEntry wanted = {template, marks, folder, NULL};
    const LocatedEntry *entry = is_shared ? find_entry(generation, &wanted) : NULL;

    if (entry && trail_is_recording(vm))
        trail_note_entry(vm, TABLE_ARRAYS, entry_hash(&wanted), entry, sizeof *entry);
    if (entry)
        return entry->array;

    wanted.array = complete(vm, template, &(const char *){marks->bytes}, folder);
    if (is_shared && generation->index->used_by_arrays < generation->size / ARRAYS_SHARE && !*has_found_no_room(vm))
        *has_found_no_room(vm) = !image_store(vm, build_entry, &wanted);
    return wanted.array;
}
