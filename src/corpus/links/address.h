/* A link's target as text: taken apart, and written for another file. */
#pragma once

#include "corpus/snapshot.h"

struct address {
    bool external;    /* a URL or a generator's notation; then `path` is set only with `opening` */
    const char *path; /* decoded; "" for the link's own page */
    const char *fragment; /* decoded and without '#', or NULL */
    const char *tail;     /* the query and the fragment as written, or "" */
    const char *opening;  /* the notation around the path, or ""; see wrapped.h */
    const char *closing;
};

struct address address_of(struct arena *arena, const struct link *link);

/* `text` as it can stand in a target of this form. `like` is a target whose habit of writing
 * spaces and other scripts is followed. */
const char *address_encode(struct arena *arena, enum link_form form, const char *text,
                           const char *like);

/* The target for `link`, in a page `from`, that leads to the file `path` of this snapshot. It
 * keeps the link's query and fragment and, where that still resolves, its style: by name, from
 * the root, without an extension, as a folder or as .html. NULL when no spelling leads there,
 * for an include, and for a link that counts from an including page in another folder. */
const char *address_for(struct arena *arena, const struct snapshot *snapshot,
                        const struct page *from, const struct link *link, const char *path);

/* True for a markdown or HTML link, as against a wikilink or a generator's own notation. */
bool link_gives_url(const struct link *link);

/* True for a link that is put to the profile's own resolve() and spell(). */
bool profile_is_asked(const struct profile *profile, const struct link *link);

/* True for a path that starts with "./" or "../", as the name ".NET" does not. */
bool address_is_relative(const char *path);

/* True for a path that only a server can follow to a page: it has no ending, or ends in ".html". */
bool address_is_url(const char *path);
