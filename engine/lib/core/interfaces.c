/* interfaces.c: the interfaces that the engine gives a meaning to, and stdClass. */
#include "lib/builtin.h"

BUILTIN_CLASS(stdClass, "#[AllowDynamicProperties] class stdClass {}", .flags = CLASS_ALLOWS_DYNAMIC);

BUILTIN_CLASS(Traversable, "interface Traversable {}");

BUILTIN_CLASS(IteratorAggregate, "interface IteratorAggregate extends Traversable {"
                                 "    #[Tentative] public function getIterator(): Traversable;"
                                 "}");

BUILTIN_CLASS(Iterator, "interface Iterator extends Traversable {"
                        "    #[Tentative] public function current(): mixed;"
                        "    #[Tentative] public function next(): void;"
                        "    #[Tentative] public function key(): mixed;"
                        "    #[Tentative] public function valid(): bool;"
                        "    #[Tentative] public function rewind(): void;"
                        "}");

BUILTIN_CLASS(Serializable, "interface Serializable {"
                            "    public function serialize();"
                            "    public function unserialize(string $data);"
                            "}");

BUILTIN_CLASS(ArrayAccess, "interface ArrayAccess {"
                           "    #[Tentative] public function offsetExists(mixed $offset): bool;"
                           "    #[Tentative] public function offsetGet(mixed $offset): mixed;"
                           "    #[Tentative] public function offsetSet(mixed $offset, mixed $value): void;"
                           "    #[Tentative] public function offsetUnset(mixed $offset): void;"
                           "}");

BUILTIN_CLASS(Countable, "interface Countable { #[Tentative] public function count(): int; }");

BUILTIN_CLASS(Stringable, "interface Stringable { public function __toString(): string; }");
