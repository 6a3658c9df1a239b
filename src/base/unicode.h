/* UTF-8 text, through utf8proc. Invalid bytes are never an error. */
#pragma once

#include "base/str.h"

/* Takes the next code point off `rest`, which must not be empty. A bad byte gives U+FFFD. */
int32_t utf8_next(struct str *rest);
void buf_codepoint(struct buf *buf, int32_t codepoint);

/* The length of the longest start that has no bad byte. */
size_t utf8_valid_length(struct str text);

/* The same text with U+FFFD for each bad byte. */
struct str utf8_repair(struct arena *arena, struct str text);

/* The longest start of at most `limit` bytes that ends between characters. */
struct str utf8_prefix(struct str text, size_t limit);

/* Columns on a terminal. */
size_t utf8_width(struct str text);

/* NFC; and NFC with letter case folded. Bad bytes stay, so that different ones stay different. */
const char *unicode_normal(struct arena *arena, struct str text);
const char *unicode_fold(struct arena *arena, struct str text);

/* Safe for a terminal: control characters but tab and line feed become U+FFFD, CRLF becomes LF. */
struct str text_printable(struct arena *arena, struct str text);

/* Space collapsed onto one line, and cut with "…" past `limit` bytes. */
const char *text_excerpt(struct arena *arena, struct str text, size_t limit);

/* Insertions, deletions, changes and swaps of neighbours, in characters; at most limit + 1. */
size_t edit_distance(const char *a, const char *b, size_t limit);

/* The candidate that `word` most likely misspells, or NULL. */
const char *nearest_word(const char *word, const struct strings *candidates);
