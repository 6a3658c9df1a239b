/* Tells a long-lived reader that a wiki has not changed, without looking at each file.
 *
 * The kernel queues an event before the write that causes it returns, so a quiet watch is proof.
 * Where there is no such proof (another system, a network file system, too many folders, a page
 * with a second name) the watch is never quiet, and the reader looks at the files. */
#pragma once

#include "corpus/source.h"

struct change_watch;

/* Closed with its arena. */
struct change_watch *change_watch_new(struct arena *arena, const struct wiki *wiki);

/* True when nothing has changed since the last call. After false, list the pages again and give
 * them to change_watch_cover(). */
bool change_watch_is_quiet(struct change_watch *watch);
void change_watch_cover(struct change_watch *watch, const struct page_stats *pages);
