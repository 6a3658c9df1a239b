/* A wiki's own policy: _meta/config.yaml.
 *
 * It travels with the repository and is not trusted, so it names no command,
 * endpoint, key or spending cap. Those are in settings.h. */
#pragma once

#include "config/schema.h"
#include "config/wiki.h"

#define DELIVERIES "commit branch pull-request"

struct policy {
    bool present; /* false: there is no config file, and these are the defaults */
    long version;
    const char *title;
    const char *profile;                 /* NULL: chosen from marker files */
    const char *entry;                   /* NULL: the profile's entry page */
    const char *schema;                  /* "groom", "okf" or "none"; NULL: the profile's */
    struct strings required_frontmatter; /* on top of the schema */
    struct strings required_pages;
    struct strings ignore; /* these three hold patterns for glob_covers() */
    struct strings read_only;
    struct strings append_only;
    struct strings include;    /* markdown files elsewhere in the repository; clean, and sorted */
    struct strings allow_dead; /* patterns for link targets that are dead on purpose */
    struct pairs severity;     /* rule or "family.*" to "error", "warning" or "off" */
    long long_page_lines;

    bool enabled; /* background runs */
    const char *op;
    int64_t interval; /* seconds */
    const char *branch;
    const char *deliver; /* one of DELIVERIES; NULL means "commit" */
    const char *review;  /* "held" or "all" */
    bool review_all;     /* hold every change */
    bool demand;         /* count reads and missed searches */

    struct strings follow; /* URLs of the pages and feeds that the wiki follows */
    struct strings topics; /* what to search for in papers and on the web */
    long min_citations;
    struct pairs every; /* op name to how often the agenda offers it (`seconds`) */
};

struct policy policy_defaults(struct arena *arena);
MUST_USE bool policy_parse(struct arena *arena, struct str text, struct policy *out,
                           struct error *err);

/* From the work tree; the defaults when there is no config file. */
MUST_USE bool policy_load(struct arena *arena, const struct wiki *wiki, struct policy *out,
                          struct error *err);

/* True for a file that `include` names. It counts as a page, and a change to it is always held. */
bool policy_includes(const struct policy *policy, const char *path);

/* By path alone: `read_only`, raw/, and agent instruction files that are not included. See also
 * page.locked. */
bool policy_read_only(const struct policy *policy, const char *path);
bool policy_append_only(const struct policy *policy, const char *path);

/* AGENTS.md, CLAUDE.md and their kind, in any folder. */
bool path_is_agent_instructions(const char *path);

/* The table of keys, ended by a row without a name. */
extern const struct field policy_fields[];
