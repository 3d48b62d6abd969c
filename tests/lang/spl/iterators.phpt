--TEST--
iterators filter, cut, join and look ahead
--FILE--
<?php
function show(iterable $items) { echo json_encode(iterator_to_array($items, false)), "\n"; }
$words = fn() => new ArrayIterator(['a1', 'b', 'c3', 'd']);
show(new LimitIterator(new InfiniteIterator($words()), 3, 3));
show(new CallbackFilterIterator($words(), fn($word, $key) => $key % 2));
show(new RegexIterator($words(), '/\d/', RegexIterator::GET_MATCH));
$all = new AppendIterator; $all->append(new EmptyIterator); $all->append($words()); $all->append((fn() => yield 'e')()); show($all);
$once = new NoRewindIterator($words()); $once->next(); show($once);
foreach ($ahead = new CachingIterator($words(), CachingIterator::FULL_CACHE) as $word) echo $word, $ahead->hasNext() ? ',' : "\n";
var_dump($ahead[2], iterator_count($words()), (new IteratorIterator(new ArrayObject([1])))->count());
try { new RegexIterator($words(), 'x'); } catch (InvalidArgumentException $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
["d","a1","b"]
["b","d"]
[["1"],["3"]]
["a1","b","c3","d","e"]
["b","c3","d"]
a1,b,c3,d
string(2) "c3"
int(4)
int(1)
RegexIterator::__construct(): Delimiter must not be alphanumeric, backslash, or NUL byte
