--TEST--
highlight_string() and php_strip_whitespace()
--FILE--
<?php
highlight_string("<b>\t<?php // note\necho \"a \$b\" & __LINE__; ?>&");
echo "\n", /* dropped */    substr(php_strip_whitespace(__FILE__), -80);
--EXPECT--
<pre><code style="color: #000000">&lt;b&gt;    <span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">// note
</span><span style="color: #007700">echo </span><span style="color: #DD0000">"a </span><span style="color: #0000BB">$b</span><span style="color: #DD0000">" </span><span style="color: #007700">&amp; </span><span style="color: #0000BB">__LINE__</span><span style="color: #007700">; </span><span style="color: #0000BB">?&gt;</span>&amp;</code></pre>
$b\" & __LINE__; ?>&"); echo "\n", substr(php_strip_whitespace(__FILE__), -80);
