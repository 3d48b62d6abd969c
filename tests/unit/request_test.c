/* request_test.c: the contracts of a Vm's life cycle, its settings and its deadline. */
#include "phtml/status.h"
#include "request/request.h"
#include "request/vms.h"
#include "site/configuration.h"
#include "site/deadline.h"
#include "site/watchdog.h"
#include "unit.h"
#include "value/upcalls.h"
#include <unistd.h>

EXTERN_SETTING(precision);

static void fail_fatally(Vm *vm, UNUSED void *data)
{
    fatal_error(vm, "on purpose");
}

static void guard_a_failure(Vm *vm, void *went_on)
{
    *(bool *)went_on = !request_guard(vm, fail_fatally, NULL);
}

START_TEST(a_fatal_error_ends_only_the_innermost_guard)
{
    Vm *vm = test_vm_new();
    bool went_on = false;

    ck_assert(request_guard(vm, guard_a_failure, &went_on));

    ck_assert(went_on);
    ck_assert_int_eq(vm->request->exit_status, 255);
    test_vm_discard(vm);
}
END_TEST

START_TEST(the_next_request_gets_the_same_vm_with_fresh_settings)
{
    Vm *first = test_vm_new();
    ck_assert(setting_change(first, &setting_precision, LITERAL("3")));
    ck_assert_int_eq(first->precision, 3);
    test_vm_discard(first);

    Vm *second = test_vm_new();

    ck_assert_ptr_eq(second, first);
    ck_assert_int_eq(second->precision, 14);
    ck_assert_int_eq(setting_int(second, &setting_precision), 14);
    test_vm_free(second);
}
END_TEST

START_TEST(a_name_does_not_keep_the_number_that_an_earlier_request_gave_it)
{
    const String *name = LITERAL("wanted");
    const Constant wanted = {0}, other = {0};
    Vm *vm = test_vm_new();
    ck_assert(symbol_declare(vm, SYMBOL_CONSTANT, name, &wanted));
    ck_assert_ptr_eq(symbol_find_string(vm, SYMBOL_CONSTANT, name), &wanted);
    test_vm_discard(vm);

    vm = test_vm_new();
    ck_assert(symbol_declare(vm, SYMBOL_CONSTANT, LITERAL("other"), &other));

    ck_assert_ptr_null(symbol_find_string(vm, SYMBOL_CONSTANT, name));
    test_vm_discard(vm);
}
END_TEST

START_TEST(the_watchdog_interrupts_a_late_request_until_it_gets_more_time)
{
    Vm *vm = test_vm_new();
    ck_assert_int_eq(deadline_clamp(vm, -1), -1);

    deadline_set(vm, 1);
    ck_assert_int_le(deadline_clamp(vm, 5000), 1000);
    while (!(vm->interrupts & INTERRUPT_TIMEOUT))
        usleep(10000);
    ck_assert_int_eq(deadline_clamp(vm, 5000), 0);

    deadline_set(vm, 100);
    ck_assert(!(vm->interrupts & INTERRUPT_TIMEOUT));
    ck_assert_int_eq(deadline_clamp(vm, 5000), 5000);
    test_vm_free(vm);
}
END_TEST

START_TEST(a_child_that_is_ended_during_a_request_leaves_the_engine_alone)
{
    Vm *vm = test_vm_new();
    apr_pool_t *child_pool;
    apr_pool_create(&child_pool, NULL);
    phtml_engine_enter_child(vm->engine, child_pool);
    watchdog_enlist(vm);

    apr_pool_destroy(child_pool);

    watchdog_observe_at(vm, OBSERVE_ON_DEMAND);
    phtml_engine_look(vm->engine);
    while (!(vm->interrupts & INTERRUPT_OBSERVE))
        usleep(1000);
    watchdog_observe_at(vm, 0);
    ck_assert(!vms_are_all_idle(vm->engine->idle));
    test_vm_free(vm);
}
END_TEST

START_TEST(a_site_cannot_overrule_the_operator)
{
    Vm *vm = test_vm_new();
    PhtmlSettings *server = phtml_settings_new(vm->pool), *site = phtml_settings_new(vm->pool);

    phtml_settings_put(server, "engine", "0", PHTML_BY_OPERATOR);
    phtml_settings_put(server, "xbithack", "0", PHTML_BY_SITE);
    phtml_settings_put(site, "engine", "1", PHTML_BY_SITE);
    phtml_settings_put(site, "xbithack", "1", PHTML_BY_SITE);
    phtml_settings_put(site, "file_uploads", "0", PHTML_BY_SITE);
    const PhtmlSettings *merged = phtml_settings_merge(vm->pool, server, site);

    ck_assert(!phtml_settings_flag(vm->engine, merged, "engine"));
    ck_assert(phtml_settings_flag(vm->engine, merged, "xbithack"));
    ck_assert(phtml_settings_flag(vm->engine, merged, "file_uploads"));
    ck_assert(!phtml_settings_flag(vm->engine, server, "xbithack"));
    test_vm_free(vm);
}
END_TEST

START_TEST(every_module_has_a_slot_for_its_state)
{
    extern char __start_phtml_request_states[], __stop_phtml_request_states[];
    extern char __start_phtml_lasting_states[], __stop_phtml_lasting_states[];

    ck_assert_int_le(__stop_phtml_request_states - __start_phtml_request_states, STATE_SLOT_COUNT);
    ck_assert_int_le(__stop_phtml_lasting_states - __start_phtml_lasting_states, STATE_SLOT_COUNT);
}
END_TEST
