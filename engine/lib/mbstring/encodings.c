/* encodings.c: the encodings by name. Where several share a MIME name, it means the first. */
#include "lib/mbstring/codecs/codecs.h"

const Encoding encodings[] = {
    {"UTF-8", "UTF-8", "utf8", &utf8_codec, NULL, 0, ENCODING_EXTENDS_ASCII},
    {"ASCII", "US-ASCII",
     "ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII ISO646-US us IBM367 IBM-367 cp367 csASCII",
     &ascii_codec, NULL, 1, ENCODING_EXTENDS_ASCII},
    {"8bit", "8bit", "binary", &code_page_codec, "ISO-8859-1", 1, ENCODING_EXTENDS_ASCII},
    {"BASE64", "BASE64", "", &base64_codec, NULL, 0, ENCODING_TRANSFER | ENCODING_STATEFUL},
    {"UUENCODE", "x-uuencode", "", &uuencode_codec, NULL, 1, ENCODING_TRANSFER | ENCODING_STATEFUL},
    {"HTML-ENTITIES", "HTML-ENTITIES", "HTML html", &html_codec, NULL, 0, ENCODING_STATEFUL},
    {"Quoted-Printable", "Quoted-Printable", "qprint", &quoted_printable_codec, NULL, 0,
     ENCODING_TRANSFER | ENCODING_STATEFUL},
    {"7bit", "7bit", "", &ascii_codec, NULL, 1, ENCODING_EXTENDS_ASCII},
    {"UCS-4", "UCS-4", "ISO-10646-UCS-4 UCS4", &fixed_width_codec, NULL, 4, ENCODING_UNCHECKED | ENCODING_READS_BOM},
    {"UCS-4BE", "UCS-4BE", "byte4be", &fixed_width_codec, NULL, 4, ENCODING_UNCHECKED},
    {"UCS-4LE", "UCS-4LE", "byte4le", &fixed_width_codec, NULL, 4, ENCODING_UNCHECKED | ENCODING_LITTLE_ENDIAN},
    {"UCS-2", "UCS-2", "ISO-10646-UCS-2 UCS2 UNICODE", &fixed_width_codec, NULL, 2,
     ENCODING_UNCHECKED | ENCODING_READS_BOM},
    {"UCS-2BE", "UCS-2BE", "byte2be", &fixed_width_codec, NULL, 2, ENCODING_UNCHECKED},
    {"UCS-2LE", "UCS-2LE", "byte2le", &fixed_width_codec, NULL, 2, ENCODING_UNCHECKED | ENCODING_LITTLE_ENDIAN},
    {"UTF-32", "UTF-32", "utf32", &fixed_width_codec, NULL, 4, ENCODING_READS_BOM},
    {"UTF-32BE", "UTF-32BE", "", &fixed_width_codec, NULL, 4, 0},
    {"UTF-32LE", "UTF-32LE", "", &fixed_width_codec, NULL, 4, ENCODING_LITTLE_ENDIAN},
    {"UTF-16", "UTF-16", "utf16", &utf16_codec, NULL, 0, ENCODING_READS_BOM},
    {"UTF-16BE", "UTF-16BE", "", &utf16_codec, NULL, 0, 0},
    {"UTF-16LE", "UTF-16LE", "", &utf16_codec, NULL, 0, ENCODING_LITTLE_ENDIAN},
    {"UTF-7", "UTF-7", "utf7", &utf7_codec, NULL, 0, ENCODING_STATEFUL},
    {"UTF7-IMAP", NULL, "mUTF-7", &utf7_codec, NULL, 0, ENCODING_STATEFUL | ENCODING_IMAP},
    {"EUC-JP", "EUC-JP", "EUC EUC_JP eucJP x-euc-jp", &multibyte_codec, "EUC-JP", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_EUC_JP},
    {"SJIS", "Shift_JIS", "x-sjis SHIFT-JIS", &multibyte_codec, "SJIS", 0, ENCODING_EXTENDS_ASCII | ENCODING_SHIFT_JIS},
    {"eucJP-win", "EUC-JP", "eucJP-open eucJP-ms", &multibyte_codec, "EUC-JP-MS", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_EUC_JP},
    {"EUC-JP-2004", "EUC-JP", "EUC_JP-2004", &multibyte_codec, "EUC-JISX0213", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_EUC_JP},
    {"SJIS-2004", "Shift_JIS", "SJIS2004 Shift_JIS-2004", &multibyte_codec, "SHIFT_JISX0213", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_SHIFT_JIS},
    {"CP932", "Shift_JIS", "MS932 Windows-31J MS_Kanji", &multibyte_codec, "CP932", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_SHIFT_JIS},
    {"SJIS-win", "Shift_JIS", "SJIS-ms SJIS-open", &multibyte_codec, "CP932", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_SHIFT_JIS},
    {"CP51932", "CP51932", "cp51932", &multibyte_codec, "CP51932", 0, ENCODING_EXTENDS_ASCII | ENCODING_EUC_JP},
    {"JIS", "ISO-2022-JP", "", &iso_2022_codec, "EUC-JP", 0,
     ENCODING_STATEFUL | ENCODING_HAS_KANA | ENCODING_HAS_JIS_X_0212 | ENCODING_PREFERS_ROMAN},
    {"ISO-2022-JP", "ISO-2022-JP", "", &iso_2022_codec, "EUC-JP", 0, ENCODING_STATEFUL},
    {"ISO-2022-JP-MS", "ISO-2022-JP", "ISO2022JPMS", &iso_2022_codec, "CP51932", 0,
     ENCODING_STATEFUL | ENCODING_HAS_KANA},
    {"GB18030", "GB18030", "gb-18030 gb-18030-2000", &multibyte_codec, "GB18030", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_GB18030},
    {"GB18030-2022", "GB18030-2022", "", &multibyte_codec, "GB18030", 0, ENCODING_EXTENDS_ASCII | ENCODING_GB18030},
    {"Windows-1252", "Windows-1252", "cp1252", &code_page_codec, "Windows-1252", 1, ENCODING_EXTENDS_ASCII},
    {"Windows-1254", "Windows-1254", "CP1254 CP-1254 WINDOWS-1254", &code_page_codec, "Windows-1254", 1,
     ENCODING_EXTENDS_ASCII},
    {"ISO-8859-1", "ISO-8859-1", "ISO8859-1 latin1", &code_page_codec, "ISO-8859-1", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-2", "ISO-8859-2", "ISO8859-2 latin2", &code_page_codec, "ISO-8859-2", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-3", "ISO-8859-3", "ISO8859-3 latin3", &code_page_codec, "ISO-8859-3", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-4", "ISO-8859-4", "ISO8859-4 latin4", &code_page_codec, "ISO-8859-4", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-5", "ISO-8859-5", "ISO8859-5 cyrillic", &code_page_codec, "ISO-8859-5", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-6", "ISO-8859-6", "ISO8859-6 arabic", &code_page_codec, "ISO-8859-6", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-7", "ISO-8859-7", "ISO8859-7 greek", &code_page_codec, "ISO-8859-7", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-8", "ISO-8859-8", "ISO8859-8 hebrew", &code_page_codec, "ISO-8859-8", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-9", "ISO-8859-9", "ISO8859-9 latin5", &code_page_codec, "ISO-8859-9", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-10", "ISO-8859-10", "ISO8859-10 latin6", &code_page_codec, "ISO-8859-10", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-13", "ISO-8859-13", "ISO8859-13", &code_page_codec, "ISO-8859-13", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-14", "ISO-8859-14", "ISO8859-14 latin8", &code_page_codec, "ISO-8859-14", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-15", "ISO-8859-15", "ISO8859-15", &code_page_codec, "ISO-8859-15", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-8859-16", "ISO-8859-16", "ISO8859-16", &code_page_codec, "ISO-8859-16", 1, ENCODING_EXTENDS_ASCII},
    {"EUC-CN", "CN-GB", "CN-GB EUC_CN eucCN x-euc-cn gb2312", &multibyte_codec, "EUC-CN", 0, ENCODING_EXTENDS_ASCII},
    {"CP936", "CP936", "CP-936 GBK", &multibyte_codec, "GBK", 0, ENCODING_EXTENDS_ASCII},
    {"HZ", "HZ-GB-2312", "", &hz_codec, "EUC-CN", 0, ENCODING_STATEFUL},
    {"EUC-TW", "EUC-TW", "EUC_TW eucTW x-euc-tw", &multibyte_codec, "EUC-TW", 0,
     ENCODING_EXTENDS_ASCII | ENCODING_EUC_TW},
    {"BIG-5", "BIG5", "CN-BIG5 BIG-FIVE BIGFIVE", &multibyte_codec, "BIG5", 0, ENCODING_EXTENDS_ASCII},
    {"CP950", "BIG5", "", &multibyte_codec, "CP950", 0, ENCODING_EXTENDS_ASCII},
    {"EUC-KR", "EUC-KR", "EUC_KR eucKR x-euc-kr", &multibyte_codec, "EUC-KR", 0, ENCODING_EXTENDS_ASCII},
    {"UHC", "UHC", "CP949", &multibyte_codec, "UHC", 0, ENCODING_EXTENDS_ASCII},
    {"ISO-2022-KR", "ISO-2022-KR", "", &iso_2022_codec, "EUC-KR", 0, ENCODING_STATEFUL | ENCODING_KOREAN},
    {"Windows-1251", "Windows-1251", "CP1251 CP-1251 WINDOWS-1251", &code_page_codec, "Windows-1251", 1,
     ENCODING_EXTENDS_ASCII},
    {"CP866", "CP866", "CP-866 IBM866 IBM-866", &code_page_codec, "CP866", 1, ENCODING_EXTENDS_ASCII},
    {"KOI8-R", "KOI8-R", "KOI8R", &code_page_codec, "KOI8-R", 1, ENCODING_EXTENDS_ASCII},
    {"KOI8-U", "KOI8-U", "KOI8U", &code_page_codec, "KOI8-U", 1, ENCODING_EXTENDS_ASCII},
    {"ArmSCII-8", "ArmSCII-8", "ArmSCII8 ARMSCII-8 ARMSCII8", &code_page_codec, "ArmSCII-8", 1, ENCODING_EXTENDS_ASCII},
    {"CP850", "CP850", "CP-850 IBM850 IBM-850", &code_page_codec, "CP850", 1, ENCODING_EXTENDS_ASCII},
    {"ISO-2022-JP-2004", "ISO-2022-JP-2004", "", &iso_2022_codec, "EUC-JISX0213", 0,
     ENCODING_STATEFUL | ENCODING_JIS_X_0213},
    {"CP50220", "ISO-2022-JP", "cp50220raw cp50220-raw JIS-ms", &iso_2022_codec, "CP51932", 0,
     ENCODING_STATEFUL | ENCODING_HAS_KANA | ENCODING_PREFERS_ROMAN},
    {"CP50221", "ISO-2022-JP", "", &iso_2022_codec, "CP51932", 0,
     ENCODING_STATEFUL | ENCODING_HAS_KANA | ENCODING_PREFERS_ROMAN},
    {"CP50222", "ISO-2022-JP", "", &iso_2022_codec, "CP51932", 0,
     ENCODING_STATEFUL | ENCODING_HAS_KANA | ENCODING_PREFERS_ROMAN},
};

const size_t encoding_count = COUNT_OF(encodings);

/* Whether `name` is one of the words in `list`. */
static bool is_listed(const char *list, const char *name, size_t length)
{
    for (size_t size; list && *list; list += size + (list[size] == ' ')) {
        size = (size_t)(strchrnul(list, ' ') - list);
        if (size == length && !bytes_compare_ignoring_case(list, size, name, length))
            return true;
    }
    return false;
}

const Encoding *encoding_find(const char *name, size_t length)
{
    if (length == strlen("UTF-8") && !memcmp(name, "UTF-8", length))
        return ENCODING_UTF8;
    for (size_t i = 0; i < encoding_count; i++)
        if (is_listed(encodings[i].name, name, length))
            return &encodings[i];
    for (size_t i = 0; i < encoding_count; i++)
        if (is_listed(encodings[i].mime_name, name, length) || is_listed(encodings[i].aliases, name, length))
            return &encodings[i];
    return NULL;
}
