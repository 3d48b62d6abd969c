--TEST--
A list that is assigned a literal of its own length needs no array
--FILE--
<?php
function noted($value) { echo "read $value\n"; return $value; }
class Loud { function __construct(public $name) {} function __destruct() { echo "end of $this->name\n"; } }

function exchange() {
    [$a, $b, $c] = [1, 'two', [3]];
    [$a, $b, $c] = [$c, $a, $b];
    echo json_encode([$a, $b, $c]), "\n";
    $list = [10, 20, 30];
    $shared = $list;
    [$list[0], $list[2]] = [$list[2], $list[0]];
    echo json_encode([$list, $shared]), "\n";
    [$list[noted(0)], $list[noted(1)]] = [noted('x'), noted('y')];
    [$i, $list[$i]] = [2, 'at the new index'];
    [$list[], $list] = [$list, count($list)];
    var_dump($list);
    [[$p, $q], $r] = [[1, 2], $missing];
    list($p, $q) = array($q, $p);
    var_dump($p, $q, $r);
    $alias = &$p;
    [$p, $q] = [$q, $p];
    $q++;
    var_dump($alias, $q);
    [$a, $a] = [$b, $b++];
    var_dump($a, [$a, $b] = [$b, $a]);
    $point = new class { public int $x = 1; public int $y = 2; };
    try {
        [$point->x, $point->y, $kept] = [$point->y, 'text', new Loud('the third')];
    } catch (TypeError $error) {
        echo "$point->x $point->y ", isset($kept) ? 'set' : 'not set', "\n";
    }
}
exchange();

function fibonacci() { for ([$a, $b] = [0, 1]; ; [$a, $b] = [$b, $a + (yield $b)]); }
for ($numbers = fibonacci(); $numbers->current() < 20; $numbers->send($numbers->current())) echo $numbers->current(), ' ';
--EXPECTF--
[[3],1,"two"]
[[30,20,10],[10,20,30]]
read x
read y
read 0
read 1
int(3)

Warning: Undefined variable $missing in %s on line 17
int(2)
int(1)
NULL
int(1)
int(3)
int(1)
array(2) {
  [0]=>
  int(2)
  [1]=>
  int(1)
}
end of the third
2 2 not set
1 1 2 3 5 8 13 