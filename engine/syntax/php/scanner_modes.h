/* scanner_modes.h: what the scanner's three files share. Each scan_*() moves the cursor past one token and returns its
 * kind, or SCAN_AGAIN if it only changed the mode. The cursor is never at the end when one is called. */
#pragma once
#include "grammar.h"
#include "syntax/php/scanner.h"

#define SCAN_AGAIN (-1)

void scanner_push_mode(Scanner *scanner, ScannerMode mode);

/* Does nothing if no mode was pushed. */
void scanner_pop_mode(Scanner *scanner);

/* scanner.re: the modes that regular expressions describe. */
int scan_code(Scanner *scanner);
int scan_property(Scanner *scanner);
int scan_variable_name(Scanner *scanner);
int scan_offset(Scanner *scanner);

/* Returns the length of the `<script language="php">` at `at`, or 0. */
size_t script_tag_length(const char *at);

/* scanner_text.c: free text, which may hold any byte. */
int scan_html(Scanner *scanner);
int scan_template(Scanner *scanner);
int scan_heredoc_end(Scanner *scanner);

/* These start with the cursor after the token's opening characters. */
int scan_line_comment(Scanner *scanner);
int scan_block_comment(Scanner *scanner);
int scan_single_quoted(Scanner *scanner);
int scan_double_quoted(Scanner *scanner);
int scan_heredoc_start(Scanner *scanner, const char *start);
