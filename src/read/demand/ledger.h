/* Ledgers: small tables of local state that a read can search without parsing them.
 *
 * A ledger is a file in the state folder: a line with its format version, then one row to a line,
 * with tabs between the cells. Cells past the known ones are ignored. */
#pragma once

#include "config/wiki.h"

#define LEDGER_HEADER "groom-ledger 1\n"

/* The rows, after a leading line feed. A missing file, or one of another format, has none. */
struct str ledger_read(struct arena *arena, const struct wiki *wiki, const char *name);

/* Takes the next whole row off `rows` as `count` cells. False when none is left. */
bool ledger_next(struct str *rows, struct str *cells, size_t count);

/* The same for the next row whose first cell is `key`. */
bool ledger_find(struct arena *arena, struct str *rows, const char *key, struct str *cells,
                 size_t count);

/* A cell's decimal value; 0 when it holds none. */
int64_t ledger_number(struct str cell);

/* False for text that would break a row. */
bool ledger_can_hold(const char *text);

/* Keeps other writers of ledgers out until `arena` is freed. Readers need no lock. */
MUST_USE bool ledger_lock(struct arena *arena, const struct wiki *wiki, struct error *err);

/* Replaces the rows at once, unless they are the same. */
MUST_USE bool ledger_write(const struct wiki *wiki, const char *name, struct str rows,
                           struct error *err);
