<?php
// Property hooks and magic properties.
class Temperature
{
    private array $notes = [];
    public float $celsius = 0 { set => max($value, -273.15); }
    public float $fahrenheit { get => $this->celsius * 1.8 + 32; }
    public function __get($name) { return $this->notes[$name] ?? 0; }
    public function __set($name, $value) { $this->notes[$name] = $value; }
}

$temperature = new Temperature;
for ($step = $sum = 0; $step < 2000000; $step++) {
    $temperature->celsius = $step % 100;
    $temperature->reads = $temperature->reads + 1;
    $sum += $temperature->fahrenheit;
}
echo round($sum), ' ', $temperature->reads, "\n";
