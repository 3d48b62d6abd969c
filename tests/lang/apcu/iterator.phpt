--TEST--
APCUIterator selects by pattern or by key, and apcu_delete() takes one
--INI--
apc.enable_cli=1
--FILE--
<?php
function show($value) { ksort($value); echo json_encode($value), "\n"; }

apcu_store(["a1" => 1, "a2" => [2], "b" => "three"], null, 100);
apcu_fetch("a1");
show(iterator_to_array(new APCUIterator("/^a/", APC_ITER_KEY | APC_ITER_VALUE | APC_ITER_NUM_HITS | APC_ITER_TTL)));
show(iterator_to_array(new APCUIterator(["b", "c"], APC_ITER_TYPE)));
$all = new APCUIterator;
echo $all->getTotalCount(), " ", $all->getTotalHits(), " ", implode(",", array_keys($all->current())), "\n";
var_dump(apcu_delete(new APCUIterator("/^a/")));
show(array_column(apcu_cache_info()["cache_list"], "info"));
$none = new APCUIterator("/^a/");
try { $none->valid() || $none->key(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
{"a1":{"key":"a1","value":1,"num_hits":1,"ttl":100},"a2":{"key":"a2","value":[2],"num_hits":0,"ttl":100}}
{"b":{"type":"user"}}
3 1 type,key,value,num_hits,mtime,creation_time,deletion_time,access_time,ref_count,mem_size,ttl
bool(true)
["b"]
Cannot call key() on invalid iterator
