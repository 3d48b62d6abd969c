--TEST--
A set hook or __set() gets each write, and may throw
--FILE--
<?php
class Noisy { function __destruct() { echo "gone\n"; } }
class Account {
    private $hidden = 0;
    public int $balance = 0 { set(int|string $amount) { if ($amount === 'bad') throw new Exception('refused'); $this->balance = $amount; } }
    public private(set) int $locked = 0 { set => $value + 1; }
    public ?object $owner = null { set { $this->owner = $value; echo "owned\n"; } }
    function __set($name, $value) { echo "magic $name\n"; $this->$name = $value; }
    function lock() { $this->locked = 1; }
}
error_reporting(E_ALL & ~E_DEPRECATED);
function write($object, $name, $value) { try { $object->$name = $value; } catch (Throwable $e) { echo $e->getMessage(), "\n"; } }
$account = new Account;
$account->balance = 5;
$account->owner = new Noisy;
$account->owner = null;
$account->lock();
foreach ([['balance', '7'], ['balance', 'bad'], ['balance', 'x'], ['locked', 1], ['hidden', 2], ['extra', 3], ['extra', 4]] as [$name, $value]) {
    write($account, $name, $value);
}
echo json_encode(array_values((array) $account)), "\n";
--EXPECT--
owned
gone
owned
refused
Cannot assign string to property Account::$balance of type int
Cannot modify private(set) property Account::$locked from global scope
magic hidden
magic extra
[2,7,2,null,4]
