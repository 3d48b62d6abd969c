/* enums.c: the interfaces of enums. The linker gives each enum their methods: see vm/link/enums.c. */
#include "lib/builtin.h"

BUILTIN_CLASS(UnitEnum, "interface UnitEnum { public static function cases(): array; }");

BUILTIN_CLASS(BackedEnum, "interface BackedEnum extends UnitEnum {"
                          "    public static function from(int|string $value): static;"
                          "    public static function tryFrom(int|string $value): ?static;"
                          "}");
