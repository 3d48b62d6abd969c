#include "base/recent.h"
#include "unit.h"

START_TEST(two_keys_with_one_hash_both_stay_and_a_third_replaces_the_older)
{
    int table[8] = {0};

    for (unsigned hash = 0; hash < 2 * COUNT_OF(table); hash++) {
        int first = 3 * (int)hash + 1, second = first + 1, third = first + 2;
        *RECENT_ADD(table, hash) = first;
        *RECENT_ADD(table, hash) = second;
        ck_assert_ptr_nonnull(RECENT_FIND(table, hash, entry, *entry == first));
        ck_assert_ptr_nonnull(RECENT_FIND(table, hash, entry, *entry == second));
        ck_assert_ptr_null(RECENT_FIND(table, hash, entry, *entry == third));

        *RECENT_ADD(table, hash) = third;
        ck_assert_ptr_null(RECENT_FIND(table, hash, entry, *entry == first));
        ck_assert_ptr_nonnull(RECENT_FIND(table, hash, entry, *entry == second));
    }
}
END_TEST
