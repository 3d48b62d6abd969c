<?php
// Shortest paths on a grid, with SPL's queue and nested arrays.
$side = 330;
mt_srand(3);
for ($row = 0; $row < $side; $row++) {
    for ($column = 0; $column < $side; $column++) {
        $cost[$row][$column] = mt_rand(1, 9);
    }
}
for ($start = $sum = 0; $start < 5; $start++) {
    $best = [$start => [0]];
    $queue = new SplPriorityQueue;
    $queue->insert([$start, 0], 0);
    while (!$queue->isEmpty()) {
        [$row, $column] = $queue->extract();
        foreach ([[1, 0], [0, 1], [-1, 0], [0, -1]] as [$down, $right]) {
            $nextRow = $row + $down;
            $nextColumn = $column + $right;
            $distance = $best[$row][$column] + ($cost[$nextRow][$nextColumn] ?? INF);
            if ($distance < ($best[$nextRow][$nextColumn] ?? INF)) {
                $best[$nextRow][$nextColumn] = $distance;
                $queue->insert([$nextRow, $nextColumn], -$distance);
            }
        }
    }
    $sum += $best[$side - 1][$side - 1];
}
echo $sum, "\n";
