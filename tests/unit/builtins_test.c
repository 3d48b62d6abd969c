/* builtins_test.c: the registry, and every declaration in lib/. */
#include "cache/builtins.h"
#include "lib/declarations.h"
#include "unit.h"

LINKER_SECTION(const BuiltinFunction, functions);
LINKER_SECTION(const BuiltinConstant, constants);

START_TEST(every_declaration_compiles_to_a_frame_that_holds_its_parameters)
{
    Vm *vm = test_vm_new();
    builtins_compile_all();

    Array *functions = builtins_list(vm, SYMBOL_FUNCTION, NULL);
    ck_assert_uint_gt(functions->count, 100);
    ARRAY_FOREACH (functions, entry) {
        const Function *function = entry.value->pointer;
        ck_assert(function->flags & FUNCTION_BUILTIN && function->native);
        ck_assert(string_equals_ignoring_case(function->name, entry.key.string));
        ck_assert_uint_ge(function->frame_size, sizeof(Frame) + function->parameter_count * sizeof(Value));
    }
    test_vm_discard(vm);
}
END_TEST

START_TEST(every_class_is_registered_under_the_name_that_it_declares)
{
    Vm *vm = test_vm_new();
    Array *classes = builtins_list(vm, SYMBOL_CLASS, NULL);
    ck_assert_uint_gt(classes->count, 10);
    ARRAY_FOREACH (classes, entry) {
        const Class *class = entry.value->pointer;
        ck_assert_msg(string_equals_ignoring_case(class->name.text, entry.key.string), "%s", class_name(class));
    }
    test_vm_discard(vm);
}
END_TEST

static void assert_is_new(Vm *vm, Array **seen, const char *name, const char *file)
{
    if (strstr(file, "/php5/"))
        name = vm_format(vm, "php5's %s", name);
    const Value *other = array_find_text(*seen, name);
    ck_assert_msg(!other, "%s is declared in %s and in %s", name, file, other ? (const char *)other->pointer : "");
    array_set_text(vm, seen, name, value_pointer(file));
}

START_TEST(no_name_is_declared_twice)
{
    Vm *vm = test_vm_new();
    Array *functions = array_empty(), *constants = array_empty();
    for (const BuiltinFunction *const *function = first_functions; function < end_functions; function++)
        assert_is_new(vm, &functions, (*function)->name, (*function)->file);
    for (const BuiltinConstant *const *constant = first_constants; constant < end_constants; constant++)
        assert_is_new(vm, &constants, (*constant)->name, (*constant)->file);
    test_vm_discard(vm);
}
END_TEST

START_TEST(a_file_belongs_to_the_extension_of_its_folder)
{
    Vm *vm = test_vm_new();
    ck_assert_str_eq(builtins_extension_of_file("engine/lib/date/format.c"), "date");
    ck_assert_str_eq(builtins_extension_of_file("engine/lib/dated/format.c"), "Core");
    ck_assert_str_eq(builtins_extension_of_file("engine/vm/include.c"), "Core");
    test_vm_free(vm);
}
END_TEST
