/* The site that a wiki belongs to: which profile applies, why, and where its folders are.
 *
 * Marker files may stand above the wiki, as mkdocs.yml does beside docs/. Paths
 * count from the wiki's root, and may start with "../". */
#pragma once

#include "base/map.h"
#include "corpus/sites/profile.h"
#include "corpus/source.h"

struct navigation_entry {
    const char *written;
    const char *path;
    int line;     /* in the marker file */
    bool doubted; /* something that groom does not model may make the page */
};

/* What a generator, a plugin or a setting may change. */
enum reach {
    REACH_FILES = 1 << 0,
    REACH_ANCHORS = 1 << 1,
    REACH_ALL = REACH_FILES | REACH_ANCHORS,
};

struct unmodelled {
    const char *what; /* for people */
    unsigned reach;
};

struct site {
    const struct profile *profile;
    const char *marker;   /* the file that chose the profile, or NULL */
    const char *root;     /* the marker's folder */
    const char *content;  /* the folder that "/" means in a link */
    const char *url_path; /* where the site is served, as "handbook"; or NULL */
    bool lists_pages;     /* its navigation is generated, so no page is an orphan */
    struct {
        VEC(struct navigation_entry);
    } navigation;                /* the pages that the marker file lists */
    struct yaml_problem problem; /* `message` is set when the marker file is not valid YAML */
    struct map redirects;        /* the old paths that it leads on from, without their extension */
    struct strings neighbours;   /* the vault's files that the wiki does not list */
    struct {
        VEC(struct unmodelled);
    } unmodelled;           /* why groom cannot be sure how this wiki is served */
    bool unknown_generator; /* one of those is the generator itself */
    struct strings inner;   /* folders that are other sites, served by rules that are not read */
    const void *settings;   /* the profile's own, from its read_settings(); may be NULL */
};

/* Fails when the policy names a profile that does not exist. */
MUST_USE bool site_find(struct arena *arena, const struct source *source,
                        const struct policy *policy, struct site *out, struct error *err);

/* For a wiki with wikilinks, which can name any file of the vault: ignored ones, and those outside
 * the wiki's folder. Without a marker, the usual folders beside the wiki count as the vault. */
void site_add_neighbours(struct arena *arena, const struct source *source, struct site *site);

/* For people: "MkDocs (from ../mkdocs.yml)". */
const char *site_describe(struct arena *arena, const struct site *site);

/* The first thing that groom does not model and that has this reach, or NULL. */
const char *site_doubt(const struct site *site, enum reach reach);

/* True when some generator, modelled or not, serves the page at a URL. */
bool site_publishes(const struct site *site, const char *path);

/* True for a page that a generator serves by rules that groom has not read. */
bool site_is_unknown_at(const struct site *site, const char *path);

/* What groom does not model here and what follows from that, as sentences; or NULL. */
const char *site_describe_doubts(struct arena *arena, const struct site *site);
