--TEST--
Under random use within a small quota, a key gives the value that it was last given, or nothing
--INI--
apc.enable_cli=1
apc.shm_size=1M
--FILE--
<?php
mt_srand(1);
$model = [];
$hits = $wrong = 0;
for ($step = 0; $step < 6000; $step++) {
    $number = mt_rand(0, 200);
    $key = str_repeat("k", $number) . $number;
    $action = mt_rand(0, 9);
    if ($action < 4) {
        $model[$key] = [$step, mt_rand(0, 1) ? mt_rand(0, 40) : mt_rand(0, 12000)];
        apcu_store($key, str_repeat("$step,", $model[$key][1]));
    } elseif ($action == 4) {
        unset($model[$key]);
        apcu_delete($key);
    } elseif (($value = apcu_fetch($key)) !== false) {
        $hits++;
        $wrong += !isset($model[$key]) || $value !== str_repeat("{$model[$key][0]},", $model[$key][1]);
    }
}
var_dump($wrong, $hits > 100, apcu_cache_info(true)["mem_size"] <= 1 << 20);
--EXPECT--
int(0)
bool(true)
bool(true)
