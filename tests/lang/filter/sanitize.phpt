--TEST--
The sanitizing filters, callbacks and definitions
--FILE--
<?php
foreach (['string', 'encoded', 'special_chars', 'full_special_chars', 'email', 'url', 'number_int', 'number_float', 'add_slashes'] as $name) {
    echo $name, ' ', json_encode(filter_var("<b>é 'a'&\t-1.5", filter_id($name), FILTER_FLAG_ALLOW_FRACTION)), "\n";
}
echo json_encode(filter_var_array(['a' => '1', 'b' => ['x'], 'c' => '2'], [
    'a' => FILTER_VALIDATE_INT,
    'b' => ['filter' => FILTER_CALLBACK, 'options' => 'strtoupper'],
    'c' => ['filter' => FILTER_VALIDATE_FLOAT, 'flags' => FILTER_FORCE_ARRAY],
    'd' => FILTER_DEFAULT,
])), "\n";
$_GET['late'] = '1';
var_dump(filter_has_var(INPUT_GET, 'late'), filter_input(INPUT_GET, 'late'));
--EXPECT--
string "\u00e9 &#39;a&#39;&\t-1.5"
encoded "%3Cb%3E%C3%A9%20%27a%27%26%09-1.5"
special_chars "&#60;b&#62;\u00e9 &#39;a&#39;&#38;&#9;-1.5"
full_special_chars "&lt;b&gt;&eacute; &#039;a&#039;&amp;\t-1.5"
email "b'a'&-1.5"
url "<b>'a'&-1.5"
number_int "-15"
number_float "-1.5"
add_slashes "<b>\u00e9 \\'a\\'&\t-1.5"
{"a":1,"b":["X"],"c":[2],"d":null}
bool(false)
NULL
