/* sightings.c: see sightings.h. */
#include "vm/sightings.h"
#include "site/last_status.h"
#include "value/upcalls.h"
#include "vm/include_path.h"

#define MOST_SUBJECTS 1024

typedef struct Entry {
    Sighting sighting;
    Instant instant;
    String *folders;      /* include_path, owned */
    const String *script; /* in whose folder the search for a relative name ends */
} Entry;

REQUEST_STATE(Array *, entries_by_subject)

const Sighting *sighting_find(Vm *vm, const String *subject)
{
    const Array *entries = *entries_by_subject(vm);
    const Entry *entry = entries ? table_find(entries, subject) : NULL;

    if (!entry || !instant_lasts(vm, &entry->instant))
        return NULL;
    if (subject->bytes[0] != '/' &&
        (entry->folders != setting_string(vm, &setting_include_path) || entry->script != vm_location(vm).path))
        return NULL;
    return &entry->sighting;
}

void sighting_note(Vm *vm, const String *subject, String *path, const struct stat *status)
{
    Array **entries = entries_by_subject(vm);

    if (!*entries)
        *entries = array_empty();
    Entry *entry = table_find(*entries, subject);
    if (entry) {
        string_release(vm, entry->folders);
    } else if ((*entries)->count < MOST_SUBJECTS) {
        entry = vm_allocate(vm, sizeof *entry);
        table_set(vm, entries, subject, entry);
    } else {
        return;
    }
    *entry = (Entry){{path, status != NULL, status ? *status : (struct stat){0}},
                     instant_now(vm),
                     string_retain(setting_string(vm, &setting_include_path)),
                     vm_location(vm).path};
}
