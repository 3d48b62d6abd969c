--TEST--
Programs give raw statuses and protected lines, and disable_functions holds
--INI--
phtml.dialect=fi
display_errors=0
sendmail_path="cat > mail; exit 3"
disable_functions=passthru
--ARGS--
x y
--FILE--
<?
PutEnv("WHO=it's"); $lines[] = "old";
echo StrLen(Exec("echo one; printenv WHO; exit 1", $lines, $status)), " $status $lines[1] $WHO\n";
echo System("echo two", $status), " $status\n";
$p = POpen("cat > out; exit 2", "w"); FPuts($p, "three\n"); echo PClose($p), " "; ReadFile("out");
echo Mail("ann@localhost", "Hi", "a\nb", "From: bob\n"), " "; ReadFile("mail");
PassThru("echo never");
echo "[", @GetEnv("NONE"), "]"; echo $argc, $argv[1], $argv[9];
>
--EXPECT--
5 256 one it's
two
two 0
512 three
768 To: ann@localhost
Subject: Hi
From: bob

a
b
<b><i>programs.php:</i> passthru has been disabled on this server on line 7</b><br>
[]3xy
