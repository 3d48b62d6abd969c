<?php
// What the scenes for MySQL ask of their server: answers with none, one or several results, and ones that fail midway.

const TABLE = 'create temporary table if not exists notes (a text)';
const PROCEDURE = 'create procedure if not exists several() begin select 1 a; select 2 a, 3 b, 4 c; end';
const QUERIES = ["select 1 a, 'b' b union select 2, null", 'select ? a', 'select ? a, ? b', 'select 1; select 2, 3',
    'do 1', 'do 1 / 0', 'wrong', 'select seq a, repeat("x", seq * 900) b from seq_1_to_30', 'call several()',
    'select (select 1 union select seq) a from seq_1_to_3', 'select now() a, 1.5 b, 1e3 c', 'kill connection_id()',
    'insert into notes values (?)', 'select * from notes limit 2', 'set names latin1'];
