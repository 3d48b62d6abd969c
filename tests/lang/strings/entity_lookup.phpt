--TEST--
Every entity is found by its characters and by its name, and a name that only starts like one is not
--FILE--
<?php
foreach ([ENT_HTML401, ENT_XHTML, ENT_HTML5] as $doctype) {
    $flags = $doctype | ENT_QUOTES;
    $table = get_html_translation_table(HTML_ENTITIES, $flags);
    $wrong = $near = 0;
    foreach ($table as $characters => $entity) {
        $wrong += htmlentities($characters, $flags) !== $entity || html_entity_decode($entity, $flags) !== $characters;
        foreach ([substr($entity, 0, -2) . ';', substr($entity, 0, -1) . 'q;', substr($entity, 0, -2) . 'Q;'] as $other)
            $near += html_entity_decode($other, $flags) !== $other;
    }
    echo "$wrong wrong, $near near\n";
}
echo bin2hex(html_entity_decode('&lang;&rang;&langle;', ENT_HTML401)), "\n";
--EXPECT--
0 wrong, 7 near
0 wrong, 7 near
0 wrong, 167 near
e28ca9e28caa266c616e676c653b
