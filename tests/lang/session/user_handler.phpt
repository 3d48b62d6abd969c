--TEST--
A handler is called in PHP's order, and unchanged data is only touched
--FILE--
<?php
ob_start();
class Store implements SessionHandlerInterface, SessionUpdateTimestampHandlerInterface {
    private array $rows = ['known' => 'n|i:1;'];
    private int $count = 0;
    function open($path, $name): bool { echo "open $name\n"; return true; }
    function close(): bool { echo "close\n"; return true; }
    function read($id): string { echo "read $id\n"; return $this->rows[$id] ?? ''; }
    function write($id, $data): bool { echo "write $id $data\n"; $this->rows[$id] = $data; return true; }
    function destroy($id): bool { echo "destroy $id\n"; return true; }
    function gc($lifetime): int { return 0; }
    function create_sid(): string { return 'new' . ++$this->count; }
    function validateId($id): bool { echo "validate $id\n"; return isset($this->rows[$id]); }
    function updateTimestamp($id, $data): bool { echo "touch $id\n"; return true; }
}
session_set_save_handler(new Store);
session_id('known');
session_start(['use_strict_mode' => true]);
session_write_close();
session_start();
session_regenerate_id(true);
register_shutdown_function(function () { $_SESSION['n']++; });
--EXPECT--
open PHPSESSID
validate known
read known
touch known
close
open PHPSESSID
validate known
read known
destroy known
close
open PHPSESSID
validate new1
read new1
write new1 n|i:2;
close
