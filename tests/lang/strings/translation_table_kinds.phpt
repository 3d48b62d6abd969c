--TEST--
Any table but HTML_SPECIALCHARS is that of all entities
--FILE--
<?php
foreach ([HTML_SPECIALCHARS, HTML_ENTITIES, 2, -1] as $table) echo count(get_html_translation_table($table)), "\n";
--EXPECT--
5
253
253
253
