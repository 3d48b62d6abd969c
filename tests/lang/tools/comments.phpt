--TEST--
Only a comment that ends on its own line is replaced, and its delimiters may share hyphens
--INI--
phtml.dialect=tools
--FILE--
1<!-->2<!--->3<!---->4<!-- a <!-- b -->5 -->
<!-- open <!--$nothing
<!--$VeRsIoN, they say--> still inside -->
<?php echo $total ?> <!--
--EXPECT--
12345 -->
<!-- open <!--$nothing
1.0.8 still inside -->
<?php echo $total ?> <!--
