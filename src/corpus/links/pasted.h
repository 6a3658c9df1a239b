/* Pasted text: which files a snapshot's pages take in, and what follows for links and headings.
 *
 * A snippet's links count from the pages that include it, and its headings are theirs. Includes
 * are followed through other includes, and out of the wiki into its repository. */
#pragma once

#include "corpus/links/include_settings.h"

/* One page's text inside another, directly or by way of other snippets. */
struct paste {
    const struct page *host;
    const struct page *text; /* may be a file that is no page of the wiki */
    int line;                /* of the include in the host */
    bool whole; /* all of it is known to be pasted as it is, so its links must work from the host */
};

struct pastes {
    VEC(struct paste);
};

/* Sets `snapshot->pasted`. Needs the snapshot's lookup, and comes before any link is resolved. */
void pasted_build(struct arena *arena, struct snapshot *snapshot);

const struct include_settings *pasted_settings(const struct snapshot *snapshot);

/* What a page takes in, and where a file is taken in. */
struct pastes pasted_texts(const struct snapshot *snapshot, const char *host);
struct pastes pasted_hosts(const struct snapshot *snapshot, const char *text);

/* True when a page or the site's settings include the file, even if only as code or an example. */
bool pasted_is_included(const struct snapshot *snapshot, const char *path);

/* True when the page takes in text that groom could not read. */
bool pasted_has_gaps(const struct snapshot *snapshot, const char *host);

/* The page with the headings and anchors of all that it takes in; itself when there are none. */
const struct page *pasted_assembled(const struct snapshot *snapshot, const struct page *page);

/* Where a link of a snippet, or of `page` itself, leads when it is read on `page`. */
struct target pasted_resolve_on(struct arena *arena, const struct snapshot *snapshot,
                                const struct page *page, const struct link *link);

/* The page that a link of `from` counts from: the first including page on which it works,
 * else `from` if it finds its file there, else an including page. */
const struct page *pasted_reader(struct arena *arena, const struct snapshot *snapshot,
                                 const struct page *from, const struct link *link);
