--TEST--
A password hash that would hold a thread for minutes is refused at once
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => password_hash('secret', PASSWORD_BCRYPT, ['cost' => 31]));
attempt(fn() => password_verify('secret', '$6$rounds=999999999$salt$'));
attempt(fn() => password_verify('secret', '$argon2id$v=19$m=65536,t=100000,p=1$c2FsdHNhbHQ$c2FsdHNhbHQ'));
attempt(fn() => password_hash('secret', PASSWORD_ARGON2ID, ['memory_cost' => 1 << 22, 'time_cost' => 1]));
--EXPECT--
Error: The cost of a password hash must not be greater than 18
Error: The number of rounds of a password hash must not be greater than 20000000
Error: The memory cost times the time cost of a password hash must not be greater than 16777216
Error: The memory cost of a password hash must fit in memory_limit
