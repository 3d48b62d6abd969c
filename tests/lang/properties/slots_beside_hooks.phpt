--TEST--
A class with hooks reaches its other properties directly, unless a descendant hooks them
--FILE--
<?php
class Price
{
    public int $net = 10;
    public int $tax = 2 { get => $this->tax * 2; set => $value + $this->net; }
    public int $gross { get => $this->net + $this->tax; }

    function __construct(public int $count = 1 { set => $value * 3; }) {}

    function raise()
    {
        $this->net++;
        $this->tax = 1;
        $this->count += 1;
        return "$this->net $this->tax $this->count $this->gross";
    }
}
class Doubled extends Price
{
    public int $net = 5 { get => $this->net * 2; }
}

foreach ([new Price, new Doubled, new Price, new Doubled] as $price) {
    echo $price->raise(), "\n";
}
--EXPECT--
11 24 12 35
22 46 12 68
11 24 12 35
22 46 12 68
