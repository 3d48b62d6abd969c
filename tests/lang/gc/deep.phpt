--TEST--
Long chains are freed and collected without recursion
--FILE--
<?php
class Link
{
    public function __construct(public $next)
    {
    }
}
$wrappers = [
    'object' => fn ($inner) => new Link($inner),
    'closure' => fn ($inner) => fn () => $inner,
    'ArrayObject' => fn ($inner) => new ArrayObject([$inner]),
];
foreach ($wrappers as $kind => $wrap) {
    foreach ([false, true] as $is_cycle) {
        $chain = $last = new Link(null);
        for ($i = 0; $i < 100000; $i++) {
            $chain = $wrap($chain);
        }
        $last->next = $is_cycle ? $chain : null;
        $weak = WeakReference::create($last);
        $chain = $last = null;
        gc_collect_cycles();
        echo $kind, $weak->get() ? " kept\n" : " freed\n";
    }
}
--EXPECT--
object freed
object freed
closure freed
closure freed
ArrayObject freed
ArrayObject freed
