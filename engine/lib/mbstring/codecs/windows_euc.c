/* windows_euc.c: CP51932, which spells the characters of Windows' Shift JIS in the manner of EUC-JP.
 * Both number them by cell, in rows of 94. A lead byte of Shift JIS stands for two rows, and one of EUC for one. */
#include "lib/mbstring/codecs/codecs.h"

enum {
    ROW_SIZE = 94,
    FIRST_EUC_BYTE = 0xa1,
    KANA_LEAD = 0x8e,
    LAST_KANA = 0xdf,
    NEC_START = 88 * ROW_SIZE,
    IBM_START = 114 * ROW_SIZE,
};

/* IBM's extensions lie past the 94 rows of EUC, but NEC's selection repeats them inside. */
static const struct {
    unsigned ibm, nec, count;
} repeats[] = {
    {IBM_START, NEC_START + 362, 10},     /* small Roman numerals */
    {IBM_START + 21, NEC_START + 373, 3}, /* a broken bar and quotation marks */
    {IBM_START + 28, NEC_START, 360},     /* kanji */
};

size_t windows_euc_to_shift_jis(const uint8_t *euc, size_t length, uint8_t shifted[static 2])
{
    if (length != 2 || euc[1] < FIRST_EUC_BYTE || euc[1] == 0xff)
        return 0;
    if (euc[0] == KANA_LEAD) {
        shifted[0] = euc[1];
        return euc[1] <= LAST_KANA;
    }
    if (euc[0] < FIRST_EUC_BYTE)
        return 0;
    unsigned cell = (euc[0] - FIRST_EUC_BYTE) * ROW_SIZE + euc[1] - FIRST_EUC_BYTE;
    unsigned lead = cell / (2 * ROW_SIZE) + 0x81, trail = cell % (2 * ROW_SIZE) + 0x40;
    shifted[0] = (uint8_t)(lead < 0xa0 ? lead : lead + 0x40);
    shifted[1] = (uint8_t)(trail < 0x7f ? trail : trail + 1);
    return 2;
}

size_t windows_euc_from_shift_jis(uint8_t bytes[static 2], size_t length)
{
    if (length == 1 && bytes[0] >= FIRST_EUC_BYTE) {
        bytes[1] = bytes[0];
        bytes[0] = KANA_LEAD;
        return 2;
    }
    if (length != 2)
        return 0;
    unsigned lead = bytes[0] < 0xa0 ? bytes[0] : bytes[0] - 0x40, trail = bytes[1] < 0x7f ? bytes[1] : bytes[1] - 1;
    unsigned cell = (lead - 0x81) * 2 * ROW_SIZE + trail - 0x40;
    for (size_t i = 0; i < COUNT_OF(repeats); i++)
        if (cell - repeats[i].ibm < repeats[i].count)
            cell = cell - repeats[i].ibm + repeats[i].nec;
    if (cell >= ROW_SIZE * ROW_SIZE)
        return 0;
    bytes[0] = (uint8_t)(cell / ROW_SIZE + FIRST_EUC_BYTE);
    bytes[1] = (uint8_t)(cell % ROW_SIZE + FIRST_EUC_BYTE);
    return 2;
}
