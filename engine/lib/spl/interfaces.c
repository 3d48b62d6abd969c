/* interfaces.c: SPL's interfaces. */
#include "lib/builtin.h"

BUILTIN_CLASS(RecursiveIterator, "interface RecursiveIterator extends Iterator {"
                                 "    #[Tentative] public function hasChildren(): bool;"
                                 "    #[Tentative] public function getChildren(): ?RecursiveIterator;"
                                 "}");

BUILTIN_CLASS(OuterIterator, "interface OuterIterator extends Iterator {"
                             "    #[Tentative] public function getInnerIterator(): ?Iterator;"
                             "}");

BUILTIN_CLASS(SeekableIterator, "interface SeekableIterator extends Iterator {"
                                "    #[Tentative] public function seek(int $offset): void;"
                                "}");

BUILTIN_CLASS(SplObserver, "interface SplObserver { #[Tentative] public function update(SplSubject $subject): void; }");

BUILTIN_CLASS(SplSubject, "interface SplSubject {"
                          "    #[Tentative] public function attach(SplObserver $observer): void;"
                          "    #[Tentative] public function detach(SplObserver $observer): void;"
                          "    #[Tentative] public function notify(): void;"
                          "}");
