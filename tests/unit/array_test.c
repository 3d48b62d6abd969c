#include "seeded.h"
#include "unit.h"
#include "value/array_edit.h"

#define MODEL_SIZE 400
#define FIRST_NAME 1000 /* in the model, keys from here on stand for strings */

/* The same map as a plain vector. */
typedef struct Model {
    struct {
        int64_t key, value;
    } items[MODEL_SIZE];
    uint32_t count;
    int64_t next_index;
} Model;

static ArrayKey real_key(int64_t key)
{
    return key < FIRST_NAME ? array_key_int(key) : array_key_name(string_of_byte('a' + key - FIRST_NAME));
}

static uint32_t model_find(const Model *model, int64_t key)
{
    uint32_t at = 0;
    while (at < model->count && model->items[at].key != key)
        at++;
    return at;
}

static void model_set(Model *model, int64_t key, int64_t value)
{
    uint32_t at = model_find(model, key);
    model->count += at == model->count;
    model->items[at].key = key;
    model->items[at].value = value;
    if (key < FIRST_NAME && key >= model->next_index)
        model->next_index = key + 1;
}

static void model_splice(Model *model, uint32_t at, uint32_t removed, uint32_t inserted, int64_t value)
{
    memmove(&model->items[at + inserted], &model->items[at + removed],
            (model->count - at - removed) * sizeof(model->items[0]));
    model->count += inserted - removed;
    for (; inserted--; at++) {
        model->items[at].key = 0;
        model->items[at].value = value;
    }
}

static void model_renumber(Model *model)
{
    model->next_index = 0;
    for (uint32_t at = 0; at < model->count; at++)
        if (model->items[at].key < FIRST_NAME)
            model->items[at].key = model->next_index++;
}

static bool agrees(const Array *array, const Model *model)
{
    uint32_t at = 0, last = ARRAY_END;
    ARRAY_FOREACH (array, entry) {
        ArrayKey key = real_key(model->items[at].key);
        last = entry.next_position - 1;
        if ((at == 0 && array_first_position(array) != last) || entry.key.string != key.string ||
            entry.key.index != key.index || entry.value->integer != model->items[at++].value ||
            array_find(array, key) != entry.value)
            return false;
    }
    return at == model->count && array->count == at && array_last_position(array) == last &&
           array_next_index(array) == model->next_index;
}

static void change_keys(Vm *vm, Array **array, Model *model, uint64_t *seed, uint32_t kinds)
{
    int64_t value = (int64_t)seeded_next(seed), key = model->next_index + 2 - seeded_below(seed, 6);
    if (kinds > 0 && seeded_below(seed, 4) == 0)
        key = seeded_below(seed, 20) + (kinds > 1 && value % 2 ? FIRST_NAME : 0);
    key = key < 0 ? 0 : key;
    if (seeded_below(seed, 2)) {
        array_set(vm, array, real_key(key), value_int(value));
        model_set(model, key, value);
        return;
    }
    if (model->count && value % 3 == 0)
        key = model->items[0].key;
    uint32_t at = model_find(model, key);
    ck_assert(array_remove(vm, array, real_key(key)) == (at < model->count));
    model_splice(model, at, at < model->count, 0, 0);
}

static void change_ends(Vm *vm, Array *array, Model *model, uint64_t *seed)
{
    Value pair[] = {value_int(7), value_int(7)};
    const Array inserted = {.count = 2, .used = 2, .values = pair};
    uint32_t choice = model->count ? seeded_below(seed, 4) : 0;
    if (choice == 3) {
        ck_assert(array_take_last(vm, array).integer == model->items[--model->count].value);
        model->next_index -= model->items[model->count].key + 1 == model->next_index;
        return;
    }
    if (choice == 0) {
        array_prepend(vm, array, pair, 2);
        model_splice(model, 0, 0, 2, 7);
    } else if (choice == 1) {
        ck_assert(array_take_first(vm, array).integer == model->items[0].value);
        model_splice(model, 0, 1, 0, 0);
    } else {
        uint32_t at = seeded_below(seed, model->count), length = seeded_below(seed, model->count - at) % 5;
        array_release(vm, array_splice(vm, array, at, length, &inserted));
        model_splice(model, at, length, 2, 7);
    }
    model_renumber(model);
}

START_TEST(any_sequence_of_changes_agrees_with_a_plain_vector)
{
    Vm *vm = test_vm_new();
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 300; round++) {
        Model model = {0};
        Array *array = array_empty();
        for (int step = 0; step < 150; step++) {
            uint32_t choice = seeded_below(&seed, 10);
            Model before = model;
            Array *other_owner = step % 7 == 0 ? array_retain(array) : NULL;
            if (choice < 3) {
                ck_assert(array_append(vm, &array, value_int(step)));
                model_set(&model, model.next_index, step);
            } else if (choice < 3 + round % 8) {
                change_keys(vm, &array, &model, &seed, round % 3);
            } else {
                change_ends(vm, array_separate(vm, &array), &model, &seed);
            }
            if (!agrees(array, &model) || (other_owner && !agrees(other_owner, &before)))
                ck_abort_msg("round %u, step %d", round, step);
            if (other_owner)
                array_release(vm, other_owner);
        }
        array_release(vm, array);
    }
    test_vm_free(vm);
}
END_TEST

START_TEST(a_queue_stays_small_however_long_it_runs)
{
    Vm *vm = test_vm_new();
    Array *by_shift = array_new(vm, 0), *by_unset = array_new(vm, 0);
    for (int64_t step = 0; step < 100000; step++) {
        array_push(vm, by_shift, value_int(step));
        array_push(vm, by_unset, value_int(step));
        if (step >= 10) {
            array_take_first(vm, by_shift);
            array_remove(vm, &by_unset, array_key_int(step - 10));
        }
    }
    ck_assert_uint_le(by_shift->front_room + by_shift->capacity, 64);
    ck_assert_uint_le(by_unset->capacity, 64);
    array_release(vm, by_shift);
    array_release(vm, by_unset);
    test_vm_free(vm);
}
END_TEST

START_TEST(a_cursor_follows_its_element_through_copies_and_compaction)
{
    Vm *vm = test_vm_new();
    Array *array = array_new(vm, 0);
    for (int index = 0; index < 10; index++)
        array_push(vm, array, value_int(index));
    uint32_t cursor = array_cursor_open(vm, array, 6);
    Array *other_owner = array_retain(array);

    array_remove(vm, &array, array_key_int(2));
    array_set_text(vm, &array, "name", value_null());
    array_take_first(vm, array);

    ck_assert_int_eq(array_value_at(array, *array_cursor_position(vm, cursor, array))->integer, 6);
    ck_assert_uint_eq(other_owner->first_cursor, 0);
    array_release(vm, array);
    array_cursor_close(vm, cursor);
    array_release(vm, other_owner);
    test_vm_free(vm);
}
END_TEST

START_TEST(the_lowercase_hash_is_that_of_the_lowercase_text)
{
    Vm *vm = test_vm_new();
    uint64_t seed = 5;
    for (size_t length = 0; length < 300; length++) {
        String *text = string_allocate(vm, length % 70);
        for (size_t at = 0; at < text->length; at++)
            text->bytes[at] = (char)seeded_next(&seed);
        String *lowercase = string_to_lower(vm, text);
        ck_assert_uint_eq(hash_bytes_lowercase(text->bytes, text->length), string_hash(lowercase));
        string_release(vm, lowercase);
        string_release(vm, text);
    }
    test_vm_free(vm);
}
END_TEST

START_TEST(names_that_differ_in_their_last_byte_never_share_a_chain_of_a_large_hash)
{
    Vm *vm = test_vm_new();
    Array *array = array_new_hash(vm, 256);
    for (int last = 0; last < 256; last++) {
        String *name = string_new(vm, (char[]){'k', 'e', 'y', (char)last}, 4);
        ck_assert_uint_eq(*array_chain(array, string_hash(name)), ARRAY_END);
        array_add_new(vm, &array, array_key_name(name), value_null());
        string_release(vm, name);
    }
    array_release(vm, array);
    test_vm_free(vm);
}
END_TEST
