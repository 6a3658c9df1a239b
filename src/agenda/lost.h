/* Lost pages: groom removed them because another page had their text, and that page is gone too.
 *
 * The journal tells what each removal relied on, so any clone notices. A survivor that was renamed,
 * or whose text moved to other pages, is not gone. */
#pragma once

#include "git/repo.h"
#include "run/record/journal.h"

struct lost_page {
    const char *path;
    const char *reason;  /* one line, to follow the path */
    const char *restore; /* a shell command that brings the text back; NULL if git lacks it */
    const char *hint;    /* that command, and how to say that the loss was meant */
};

struct lost_pages {
    VEC(struct lost_page);
};

/* `snapshot` is the wiki at `commit`, perhaps with uncommitted edits, and `journal` is its own. */
struct lost_pages lost_pages_find(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                                  const char *commit, const struct snapshot *snapshot,
                                  const struct journal *journal);
