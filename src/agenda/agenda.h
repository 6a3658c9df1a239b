/* The agenda: what upkeep would help readers most, and why.
 *
 * Each kind of work goes to the op whose `handles` names it, and costs nothing to
 * a caller that does not ask for that kind. A task that is not worth a run now
 * (it was tried lately, or is too slight) says what it waits for. */
#pragma once

#include "base/date.h"
#include "config/ops/op.h"
#include "config/settings.h"
#include "corpus/finding.h"
#include "facts/evidence.h"
#include "git/repo.h"

struct leads;

struct agenda_input {
    const struct wiki *wiki;
    const struct settings *settings;
    struct repo *repo; /* NULL outside git, where no history is known */
    const char *commit;
    const struct snapshot *snapshot; /* of that commit */
    const struct findings *findings;
    const struct ops *ops;
    struct leads *leads; /* keeps them from one question about the commit to the next; or NULL */
    day_t today;
    bool check_urls; /* ask the web whether cited pages changed */
    bool by_hand;    /* keep the tasks that wait */
    unsigned work;   /* the enum op_work kinds wanted; 0 for all */
    /* If not NULL, gets a line for each thing that could not be checked. */
    struct strings *notes;
};

/* Most urgent first. With WORK_STALE it also brings the marks that reads look up to date. */
struct tasks agenda_build(struct arena *arena, const struct agenda_input *input);

/* The tasks for one run of `op`, each with its detail. An op that handles age, followed sources
 * or topics gets a task even when the agenda has none for it. */
struct tasks agenda_select(struct arena *arena, const struct agenda_input *input,
                           const struct tasks *agenda, const struct op *op);

/* Adds what the page depends on, its tracked files and its `sources:` URLs, with their changes
 * since the page was last checked. */
void agenda_page_sources(struct arena *arena, const struct agenda_input *input, const char *path,
                         struct evidence *out);

/* True when a person edited the page, or it was confirmed, after `commit`, which may be NULL. */
bool agenda_verified_after(struct arena *arena, const struct agenda_input *input, const char *path,
                           const char *commit);

/* Notes that a run worked on these tasks. While the same cause remains they now rest, so that it
 * is not paid for again. A run that is `finished`, by a commit or with nothing to change, has also
 * taken in what the followed sources said. */
void agenda_settle(const struct wiki *wiki, const struct tasks *tasks, bool finished);

/* One word for a kind of work, as `handles` spells it. */
const char *work_name(enum op_work work);
