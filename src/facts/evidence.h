/* Evidence: what groom itself found out about the sources of a change, for the gate to judge. */
#pragma once

#include "corpus/change.h"
#include "corpus/finding.h"

enum evidence_state {
    EVIDENCE_FOUND,
    EVIDENCE_MISSING,     /* the source says that there is no such thing */
    EVIDENCE_UNREACHABLE, /* unknown */
};

struct evidence_item {
    const char *origin; /* the URL as cited, or a repository file's path from the wiki's root */
    const char *page;   /* the page that cites it or depends on it */
    enum evidence_state state;
    const char *problem; /* why it was not found */
    struct str text;
    struct str hunks;        /* of its unified diff since the page was last checked; may be empty */
    struct excerpts commits; /* the messages behind that diff, newest first */
    const char *arxiv_id;    /* the rest is for papers only */
    const char *title;
    long citations; /* -1 when unknown */
};

struct evidence {
    VEC(struct evidence_item);
};
