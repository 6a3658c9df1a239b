/* A snapshot: a wiki's files, pages and link graph at one moment. Immutable.
 *
 * It is the same type whether it comes from the disk, a git tree or a draft,
 * and a snapshot made from another shares its unchanged pages. */
#pragma once

#include "base/map.h"
#include "corpus/page/page.h"
#include "corpus/sites/site.h"

enum target_state {
    TARGET_EXTERNAL, /* a URL, or anything else that groom does not resolve */
    TARGET_LIVE,
    TARGET_NO_FILE,
    TARGET_NO_ANCHOR,
};

/* Why a link that is dead by the files at hand may work where the page is read. */
enum link_doubt {
    DOUBT_NONE,
    DOUBT_ELSEWHERE,   /* its file may be made or kept elsewhere */
    DOUBT_INCLUDED,    /* text from another file may bring the heading */
    DOUBT_GITHUB_SLUG, /* the anchor is GitHub's, in a site with other slugs */
    DOUBT_SITE_SLUG,   /* the anchor is a generator's, in a wiki with no known one */
    DOUBT_UNSERVED,    /* the file exists, and is the target's path, but the site has no such URL */
    DOUBT_BUILT_NAME,  /* it may name something that only a build knows, such as a function */
    DOUBT_UNMODELLED,  /* something that groom does not model may serve it */
    DOUBT_PUNCTUATION, /* another slug rule would give a heading this anchor */
};

/* Where a link leads. */
struct target {
    enum target_state state;
    const char *path;        /* the file or folder that exists ("../x" outside the wiki), or NULL */
    const struct page *page; /* when that is a page */
    const char *fragment;    /* decoded and without '#', or NULL */
    enum link_doubt doubt;
    const char *why; /* with DOUBT_UNSERVED: the cause as static text, if that is known */
};

/* A page in one snapshot. */
struct node {
    const struct page *page;
    const struct target *targets; /* one for each of page->links */
    size_t inbound;               /* other pages that link here */
    bool reachable;               /* from the entry page or navigation; true if they are no map */
};

/* One file's new state. */
struct edit {
    const char *path;
    struct str bytes; /* followed by a NUL */
    bool deleted;
    bool symlink; /* a maintainer left a symlink or another special file here */
};

struct edits {
    VEC(struct edit);
};

struct snapshot {
    const struct source *source;
    struct policy policy;
    const struct profile *profile;
    struct site site;
    const struct page *entry; /* the index, or NULL */
    struct files files;       /* sorted by path */
    struct {
        VEC(struct node);
    } nodes;            /* sorted by path */
    struct edits edits; /* all that differs from the source, sorted by path */
    struct lookup *lookup;
    struct ignored *ignored;
    bool uses_wikilinks; /* so many that they are meant as links, whatever the generator does */
    const struct pasted *pasted; /* see pasted.h */
};

/* Reads and parses every page. A broken config fails; a bad page never does. `reuse`, if given,
 * lends the pages whose path, and stamp or bytes, are the same. */
MUST_USE bool snapshot_build(struct arena *arena, const struct source *source,
                             const struct snapshot *reuse, const struct snapshot **out,
                             struct error *err);
MUST_USE bool snapshot_from_disk(struct arena *arena, const struct wiki *wiki,
                                 const struct snapshot **out, struct error *err);

/* `base` with edits applied. The policy and profile stay those of `base`. */
const struct snapshot *snapshot_apply(struct arena *arena, const struct snapshot *base,
                                      const struct edits *edits);

/* By exact path; NULL when there is none. */
const struct node *snapshot_node(const struct snapshot *snapshot, const char *path);
const struct page *snapshot_page(const struct snapshot *snapshot, const char *path);

/* Any file of the wiki or, by "../", of its repository. False when absent or unreadable. */
bool snapshot_read(struct arena *arena, const struct snapshot *snapshot, const char *path,
                   struct str *out);
enum file_kind snapshot_kind(const struct snapshot *snapshot, const char *path);

/* True when no op may edit the path: read-only by policy, a symlink, or a page that is locked or
 * was not parsed. */
bool snapshot_read_only(const struct snapshot *snapshot, const char *path);

/* The one link resolver. `from` need not be in the snapshot, nor `link` in `from`. */
struct target snapshot_resolve(struct arena *arena, const struct snapshot *snapshot,
                               const struct page *from, const struct link *link);

/* A guess at what a dead path meant, for advice: the file whose path ends most like it, in any
 * letter case, or NULL. */
const char *snapshot_namesake(struct arena *arena, const struct snapshot *snapshot,
                              const char *dead);

/* The anchor of each of a page's headings, by index, in this wiki's slug style. */
struct strings snapshot_slugs(struct arena *arena, const struct snapshot *snapshot,
                              const struct page *page);

/* "groom", "okf" or "none". */
const char *snapshot_schema(const struct snapshot *snapshot);

/* True for a page that is not an article, and so is no orphan and needs no frontmatter: a raw
 * source, agent instructions, a template, a drawing, or an included file from elsewhere. */
bool path_is_auxiliary(const char *path);

/* The frontmatter keys that this page must have, by schema and policy. */
struct strings snapshot_required_keys(struct arena *arena, const struct snapshot *snapshot,
                                      const struct page *page);
