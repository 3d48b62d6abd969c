--TEST--
PHP 5 has script tags and ASP tags, and `#[` starts a comment
--INI--
phtml.dialect=php5
asp_tags=1
--FILE--
<script language="php">echo "a";</script>
<SCRIPT Language = php >echo "b" </script >
<% echo "c"; // gone %>
<%= "d" %>
<? #[ comment
echo 7 %4, "\n"; ?>
<script language="javascript">e</script>
--EXPECTF--
abcd3
<script language="javascript">e</script>
