/* A survey: one look at a wiki, and what the parts of agenda/ share during it. */
#pragma once

#include "agenda/agenda.h"
#include "git/lineage.h"
#include "read/demand/demand.h"
#include "run/record/journal.h"

/* The kinds of work that only an interval brings. */
#define SCHEDULED_WORK ((unsigned)(WORK_FOLLOWED | WORK_TOPICS))

struct leads;
struct mark_list;

struct survey {
    struct arena *arena;
    const struct agenda_input *input;
    const struct snapshot *snapshot;
    int64_t now;
    struct demand demand;
    struct tasks tasks;
    struct map standings; /* see standing.h */

    /* Filled on first use. */
    const struct journal *journal;
    struct map noted;
    struct map comparisons;
    const struct past *past;
    struct leads *leads;
    const struct mark_list *stale_marks; /* as the last survey left them */
};

struct survey survey_start(struct arena *arena, const struct agenda_input *input);
bool survey_wants(const struct survey *survey, unsigned work);
const struct journal *survey_journal(struct survey *survey);
void survey_note(struct survey *survey, const char *format, ...) PRINTF_LIKE(2, 3);

/* True when the journal has a confirmation of the page from after that time. */
bool survey_confirmed_since(struct survey *survey, const char *path, int64_t time);

/* Paths from the wiki's root and from the repository's, each to the other. */
const char *survey_repo_path(const struct survey *survey, const char *path);
const char *survey_wiki_path(const struct survey *survey, const char *path);

/* lineage_compare(), remembered. What git cannot answer is a note, and no difference. */
const struct deltas *survey_compare(struct survey *survey, const char *from, const char *to,
                                    const char *path);

/* A page's rank, from its reads and from its age where that is known. */
double survey_rank(const struct survey *survey, const char *path);

/* Adds a task, whose `score` only has to rank it within its kind. Without an `op` it goes to
 * the one that handles its kind, and without a `cause` its reason is its cause. */
void survey_add(struct survey *survey, struct task task);

/* Finds all the work that the input asks for, and ranks it. */
struct tasks survey_agenda(struct survey *survey);

/* Each of these adds the tasks of one kind. */
void find_findings(struct survey *survey);
void find_duplicates(struct survey *survey);
void find_lost(struct survey *survey);
void find_unwritten(struct survey *survey);
void find_missed(struct survey *survey);
void find_stale(struct survey *survey);
void find_renamed(struct survey *survey);
void find_flagged(struct survey *survey);
void find_aged(struct survey *survey);
void find_scheduled(struct survey *survey);

/* What the maintainer needs to know of a task, where that is too costly to work out for all. */
const char *stale_detail(struct survey *survey, const struct task *task);
const char *flagged_detail(struct survey *survey, const struct task *task);
const char *weakness_detail(struct survey *survey, const struct task *task);
const char *followed_detail(struct survey *survey, const struct task *task);
const char *topics_detail(struct survey *survey, const struct task *task);

/* Tasks for an op that runs although nothing is due. */
void add_weakest_page(struct survey *survey, const struct op *op);
void add_scheduled(struct survey *survey, const struct op *op, const char *reason, double score);

/* Makes the tasks wait whose op ran less than its `every` interval ago. */
void await_intervals(struct survey *survey);
