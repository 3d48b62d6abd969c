--TEST--
A switch runs from top to bottom, and break belongs directly in an arm
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?switch(2)>always <?
default; echo "default "; break;
echo "between ";
case 1 + 1; echo "two ";
case 3; echo "three "; if(1) { break; } echo "on "; break;
default; echo "never";
endswitch;
$i = 0; while($i < 2); $j = 0; while($j < 2); echo $i, $j, " "; $j++; endwhile; $i++; endwhile;
if(0) { echo "a"; } /* c */ else; echo "b"; endif;
endwhile;
while($i) { echo " once";
--EXPECT--
always default between two three <b><i>blocks.php:</i> Misplaced break on line 5</b><br>
on 00 01 10 11 b<b><i>blocks.php:</i> Misplaced endwhile on line 10</b><br>
 once
