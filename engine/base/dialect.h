/* dialect.h: the languages that the engine runs. A request has one, which all that it includes shares. */
#pragma once

typedef enum __attribute__((packed)) Dialect {
    DIALECT_PHP8,
    DIALECT_PHP5,
    DIALECT_FI,
    DIALECT_TOOLS,
    DIALECT_COUNT
} Dialect;
