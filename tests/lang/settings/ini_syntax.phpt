--TEST--
parse_ini_string() in its three modes
--ENV--
HOME_TOWN=Ghent
--FILE--
<?php
const COLOUR = 'teal';
$text = <<<'INI'
    ; a comment
    plain = two words ; another
    quoted = "a;b \"c\"" COLOUR '${raw}'
    mask = E_ALL & ~(E_NOTICE | 2)
    [a section]
    flags[] = on
    flags[] = none
    flags[COLOUR] = null
    number = -5
    town = ${HOME_TOWN}/${UNSET_NAME:-centre}
    folder = "C:\site\"
    INI;
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
    echo json_encode(parse_ini_string($text, true, $mode)), "\n";
}
foreach (["a = b = c", "\nyes = 1", 'a = "open', 'a = (1', '[open'] as $mistake) {
    parse_ini_string($mistake);
}
--EXPECTF--
{"plain":"two words","quoted":"a;b \"c\"teal ${raw}","mask":"30709","a section":{"flags":{"0":"1","1":"","teal":""},"number":"-5","town":"Ghent\/centre","folder":"C:\\site\\"}}
{"plain":"two words","quoted":"\"a;b \\\"c\\\"\" COLOUR '${raw}'","mask":"E_ALL & ~(E_NOTICE | 2)","a section":{"flags":{"0":"on","1":"none","teal":"null"},"number":"-5","town":"${HOME_TOWN}\/${UNSET_NAME:-centre}","folder":"C:\\site\\"}}
{"plain":"two words","quoted":"a;b \"c\"teal ${raw}","mask":30709,"a section":{"flags":{"0":true,"1":false,"teal":null},"number":-5,"town":"Ghent\/centre","folder":"C:\\site\\"}}

Warning: syntax error, unexpected '=' in Unknown on line 1
 in %sini_syntax.php on line 20

Warning: syntax error, unexpected BOOL_TRUE in Unknown on line 2
 in %sini_syntax.php on line 20

Warning: syntax error, unexpected end of file, expecting TC_DOLLAR_CURLY or TC_QUOTED_STRING or '"' in Unknown on line 1
 in %sini_syntax.php on line 20

Warning: syntax error, unexpected END_OF_LINE, expecting '^' or '|' or '&' or ')' in Unknown on line 1
 in %sini_syntax.php on line 20

Warning: syntax error, unexpected end of file, expecting ']' in Unknown on line 1
 in %sini_syntax.php on line 20
