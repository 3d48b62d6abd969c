/* locale_info.c: nl_langinfo() and localeconv(), which describe the request's locale. */
#include "lib/builtin.h"
#include "lib/standard/string/locale.h"
#include <langinfo.h>

/* clang-format off */
#define ITEMS(X) \
    X(ABDAY_1) X(ABDAY_2) X(ABDAY_3) X(ABDAY_4) X(ABDAY_5) X(ABDAY_6) X(ABDAY_7) X(DAY_1) X(DAY_2) X(DAY_3) X(DAY_4) \
    X(DAY_5) X(DAY_6) X(DAY_7) X(ABMON_1) X(ABMON_2) X(ABMON_3) X(ABMON_4) X(ABMON_5) X(ABMON_6) X(ABMON_7) \
    X(ABMON_8) X(ABMON_9) X(ABMON_10) X(ABMON_11) X(ABMON_12) X(MON_1) X(MON_2) X(MON_3) X(MON_4) X(MON_5) X(MON_6) \
    X(MON_7) X(MON_8) X(MON_9) X(MON_10) X(MON_11) X(MON_12) X(AM_STR) X(PM_STR) X(D_T_FMT) X(D_FMT) X(T_FMT) \
    X(T_FMT_AMPM) X(ERA) X(ERA_YEAR) X(ERA_D_T_FMT) X(ERA_D_FMT) X(ERA_T_FMT) X(ALT_DIGITS) X(INT_CURR_SYMBOL) \
    X(CURRENCY_SYMBOL) X(CRNCYSTR) X(MON_DECIMAL_POINT) X(MON_THOUSANDS_SEP) X(MON_GROUPING) X(POSITIVE_SIGN) \
    X(NEGATIVE_SIGN) X(INT_FRAC_DIGITS) X(FRAC_DIGITS) X(P_CS_PRECEDES) X(P_SEP_BY_SPACE) X(N_CS_PRECEDES) \
    X(N_SEP_BY_SPACE) X(P_SIGN_POSN) X(N_SIGN_POSN) X(DECIMAL_POINT) X(RADIXCHAR) X(THOUSANDS_SEP) X(THOUSEP) \
    X(GROUPING) X(YESEXPR) X(NOEXPR) X(YESSTR) X(NOSTR) X(CODESET)
/* clang-format on */

#define X(item) CONSTANT_ENTRY(constant_##item, .name = #item, .type = TYPE_INT, .integer = item);
ITEMS(X)
#undef X

#define X(item) item,
static const nl_item known_items[] = {ITEMS(X)};
#undef X

BUILTIN(nl_langinfo, "int $item: string|false")
{
    for (size_t i = 0; i < COUNT_OF(known_items); i++)
        if (known_items[i] == args[0].integer)
            return give(result, value_text(vm, nl_langinfo_l(known_items[i], locale_current(vm))));
    *result = value_bool(false);
    return builtin_warning(vm, "Item '%lld' is not valid", (long long)args[0].integer);
}

static const struct Convention {
    const char *name;
    nl_item item;
    ValueType type;
} conventions[] = {
    {"decimal_point", DECIMAL_POINT, TYPE_STRING},
    {"thousands_sep", THOUSANDS_SEP, TYPE_STRING},
    {"int_curr_symbol", INT_CURR_SYMBOL, TYPE_STRING},
    {"currency_symbol", CURRENCY_SYMBOL, TYPE_STRING},
    {"mon_decimal_point", MON_DECIMAL_POINT, TYPE_STRING},
    {"mon_thousands_sep", MON_THOUSANDS_SEP, TYPE_STRING},
    {"positive_sign", POSITIVE_SIGN, TYPE_STRING},
    {"negative_sign", NEGATIVE_SIGN, TYPE_STRING},
    {"int_frac_digits", INT_FRAC_DIGITS, TYPE_INT},
    {"frac_digits", FRAC_DIGITS, TYPE_INT},
    {"p_cs_precedes", P_CS_PRECEDES, TYPE_INT},
    {"p_sep_by_space", P_SEP_BY_SPACE, TYPE_INT},
    {"n_cs_precedes", N_CS_PRECEDES, TYPE_INT},
    {"n_sep_by_space", N_SEP_BY_SPACE, TYPE_INT},
    {"p_sign_posn", P_SIGN_POSN, TYPE_INT},
    {"n_sign_posn", N_SIGN_POSN, TYPE_INT},
    {"grouping", GROUPING, TYPE_ARRAY},
    {"mon_grouping", MON_GROUPING, TYPE_ARRAY},
};

/* glibc keeps "not specified" as the byte 255, which localeconv() reports as CHAR_MAX, or as no grouping. */
static Value convention_value(Vm *vm, const char *text, ValueType type)
{
    bool is_unspecified = (uint8_t)*text == 255 || *text == 127;

    if (type == TYPE_STRING)
        return value_text(vm, text);
    if (type == TYPE_INT)
        return value_int(is_unspecified ? 127 : *text);

    Array *sizes = array_new(vm, strlen(text));
    for (; *text && !is_unspecified; text++)
        array_push(vm, sizes, value_int(*text));
    return value_array(sizes);
}

BUILTIN(localeconv, ": array")
{
    Array *info = array_new_hash(vm, COUNT_OF(conventions));

    for (size_t i = 0; i < COUNT_OF(conventions); i++) {
        const char *text = nl_langinfo_l(conventions[i].item, locale_current(vm));
        array_set_text(vm, &info, conventions[i].name, convention_value(vm, text, conventions[i].type));
    }
    return give(result, value_array(info));
}
