#include "run/proposal.h"

#include "agenda/agenda.h"
#include "agenda/noted.h"
#include "base/unicode.h"
#include "fix/proof.h"
#include "git/own_edits.h"
#include "read/demand/marks.h"
#include "run/local_work.h"
#include "run/removals.h"
#include "run/team/team.h"
#include "validators/doubts.h"
#include "validators/validate.h"
#include "web/evidence/collect.h"
#include "web/forge_text.h"

enum {
    MAX_ATTEMPTS = 5,
    SUBJECT_PATH_BYTES = 48,
    TRAILER_BYTES = 100,
};

void proposal_add_sources(struct session *session, struct proposal *proposal, const char *path)
{
    struct agenda_input input = session_agenda_input(session);

    proposal->sourced.arena = session->arena;
    if ((proposal->op->postconditions & POST_FOLLOWS_SOURCES) &&
        snapshot_page(input.snapshot, path) && map_add(&proposal->sourced, str_of(path)))
        agenda_page_sources(session->arena, &input, path, &proposal->evidence);
}

bool proposal_judge(struct session *session, struct proposal *proposal, const struct change *change,
                    struct judgement *out, struct error *err)
{
    struct gate_input input = {
        .change = change,
        .op = proposal->op,
        .evidence = &proposal->evidence,
        .past = session->checkpoint->past,
        .today = session->today,
        .known = &session->checkpoint->findings,
        .outside = proposal->outside,
        .disabled = proposal->disabled,
    };

    EACH (file, &change->files)
        proposal_add_sources(session, proposal, file->edit.path);
    EACH (task, &proposal->run->tasks) {
        struct agenda_input asked = session_agenda_input(session);

        if (task->work == WORK_NOTED)
            note_add_evidence(session->arena, &asked, task, &proposal->evidence);
    }
    evidence_collect(session->arena, session->wiki, session->settings, proposal->op, change,
                     &proposal->evidence);
    if (!gate_judge(session->arena, &input, out, err))
        return false;
    if (!strings_has(&proposal->disabled, "facts"))
        removals_judge(session->arena, change, out);
    opinions_apply(&proposal->opinions, out);
    return true;
}

struct edits proposal_edits(struct arena *arena, const struct proposal *proposal)
{
    struct edits edits = {0};

    EACH (file, &proposal->change->files)
        PUSH(arena, &edits, file->edit);
    EACH (edit, &proposal->judgement.upkeep)
        PUSH(arena, &edits, *edit);
    return edits;
}

static const char *describe_pages(struct arena *arena, const struct strings *paths)
{
    if (paths->count == 1 && strlen(paths->items[0]) <= SUBJECT_PATH_BYTES)
        return text_excerpt(arena, str_of(paths->items[0]), SUBJECT_PATH_BYTES);
    return text_counted(arena, paths->count, "page");
}

static void add_trailer(struct buf *message, const char *name, const char *value)
{
    if (value && *value)
        buf_format(message, "Groom-%s: %s\n", name,
                   text_excerpt(message->arena, str_of(value), TRAILER_BYTES));
}

/* groom writes the subject and the trailers. The summary is quoted, so that no line of it can
 * pass for a trailer, a comment or the start of a patch. */
const char *commit_message(struct arena *arena, const struct run *run, bool for_forge)
{
    bool edited = run->changed.count > 0;
    struct buf message = {.arena = arena};
    struct str rest = str_of(run->summary), line;

    if (run->undoes)
        buf_format(&message, "groom: undo run %s\n\n", run->undoes);
    else
        buf_format(&message, "groom %s: %s %s\n\n", text_excerpt(arena, str_of(run->op), 40),
                   edited ? "update" : "confirm",
                   describe_pages(arena, edited ? &run->changed : &run->confirmed));
    while (str_next_line(&rest, &line))
        buf_format(&message, ">%s%.*s\n", line.len ? " " : "", STR_ARG(line));
    if (*run->summary)
        buf_char(&message, '\n');
    if (for_forge) {
        const char *inert = forge_inert(arena, message.ptr);

        message.len = 0;
        buf_text(&message, inert);
    }
    add_trailer(&message, "Run", run->id);
    add_trailer(&message, "Maintainer", run->maintainer);
    add_trailer(&message, "Model", run->model);
    return message.ptr;
}

enum publish_result commit_and_publish(struct session *session, struct run *run, const char *base,
                                       const struct edits *edits, const struct removals *removed,
                                       struct error *err)
{
    struct arena *arena = session->arena;
    struct edits all = {0};
    const char *commit;

    EACH (edit, edits)
        PUSH(arena, &all, *edit);
    /* The upkeep branch is rewritten, so its own commits would be named in vain. */
    if (session->team && !run->proposal)
        run->checkpoint = session->team->tips.base;
    PUSH(arena, &all,
         journal_write(arena, run, removed, own_edits_record(arena, session->repo, base, edits)));

    const char *message = commit_message(arena, run, session->team != NULL);

    if (session->team ? !team_commit(session, &all, message, &commit, err)
                      : !repo_commit(arena, session->repo, base, &all, message, &commit, err))
        return PUBLISH_FAILED;

    enum publish_result result =
        session->team ? PUBLISH_DONE : publish(session->repo, session->branch, &commit, err);

    if (result == PUBLISH_DONE) {
        run_mark_committed(run, commit);
        run->branch = session->branch;
    }
    return result;
}

/* Sets the proposal's change to what the commit `kept` does, merged onto the checkpoint. */
static enum delivery replay(struct session *session, struct proposal *proposal, const char *kept,
                            struct error *err)
{
    struct arena *arena = session->arena;
    struct draft *draft = draft_new(arena, session->checkpoint->snapshot);
    struct strings conflicts = {0};
    struct edits edits = {0};

    if (!repo_replay(arena, session->repo, proposal->base, kept, session->checkpoint->commit,
                     &edits, &conflicts, err))
        return DELIVERY_BLOCKED;
    EACH (path, &conflicts) {
        if (!path_is_meta(*path)) {
            error_set(err, "'%s' has changed in the same place since", *path);
            return DELIVERY_CONFLICT;
        }
    }
    proposal->judgement.upkeep = (struct edits){0};
    EACH (edit, &edits) {
        if (text_equal(edit->path, journal_path(arena, proposal->run->id)))
            continue;
        if (path_is_meta(edit->path))
            PUSH(arena, &proposal->judgement.upkeep, *edit);
        else
            draft_put(draft, edit);
    }
    if (draft->edits.count == 0 && proposal->run->changed.count > 0) {
        error_set(err, "the branch already has this change");
        return DELIVERY_NEEDLESS;
    }
    proposal->change = change_of(arena, draft);
    return DELIVERY_DONE;
}

static const struct finding *first_finding(const struct findings *findings, enum severity severity)
{
    EACH (finding, findings)
        if (finding->severity == severity)
            return finding;
    return NULL;
}

static enum delivery judge_again(struct session *session, struct proposal *proposal,
                                 struct error *err)
{
    const struct findings *found = &proposal->judgement.findings;

    if (proposal->change->files.count == 0)
        return DELIVERY_DONE;
    if (!ops_find(&session->checkpoint->ops, proposal->run->op, &proposal->op, err))
        return DELIVERY_REFUSED;
    if (!proposal_judge(session, proposal, proposal->change, &proposal->judgement, err))
        return DELIVERY_BLOCKED;

    struct findings unseen = findings_new(session->arena, &proposal->run->findings, found);
    const struct finding *harm = first_finding(found, SEVERITY_ERROR);
    const struct finding *doubt =
        first_finding(proposal->accepted ? &unseen : found, SEVERITY_HOLD);

    if (!harm && (!doubt || proposal->forced))
        return DELIVERY_DONE;
    error_set(err, "the branch has moved, and the gate %s the combined result: %s: %s",
              harm ? "rejects" : "holds", (harm ? harm : doubt)->path,
              (harm ? harm : doubt)->message);
    proposal->run->findings = *found;
    return harm ? DELIVERY_REFUSED : DELIVERY_DOUBTED;
}

static enum delivery rebase(struct session *session, struct proposal *proposal, const char *kept,
                            struct error *err)
{
    enum delivery result = replay(session, proposal, kept, err);

    if (result != DELIVERY_DONE || text_equal(proposal->base, session->checkpoint->commit))
        return result;
    proposal->base = session->checkpoint->commit;
    return judge_again(session, proposal, err);
}

static enum delivery follow_branch(struct session *session, struct proposal *proposal,
                                   struct error *err)
{
    struct edits edits = proposal_edits(session->arena, proposal);
    const char *kept;

    if (!session_advance(session, err))
        return DELIVERY_BLOCKED;
    if (text_equal(proposal->base, session->checkpoint->commit))
        return DELIVERY_DONE;
    if (!repo_commit(session->arena, session->repo, proposal->base, &edits, "groom\n", &kept, err))
        return DELIVERY_BLOCKED;
    return rebase(session, proposal, kept, err);
}

static bool on_own_branch(const struct session *session, struct error *err)
{
    if (session->team || text_equal(repo_branch(session->arena, session->repo), session->branch))
        return true;
    error_set(err, "it is for the branch '%s', which is not checked out", session->branch);
    error_hint(err, "the first read on that branch publishes it");
    return false;
}

static void note_published(struct session *session, const struct proposal *proposal)
{
    struct run *run = proposal->run;
    struct findings remaining;
    struct error ignored;

    if (!session->team)
        marks_follow(session->wiki, proposal->change, &run->confirmed, run->started);
    if (!validate(session->arena, proposal->change->after, session->today, &remaining, &ignored))
        return;
    links_weigh(proposal->change->after, session->checkpoint->past, &remaining);
    run_note_health(run, proposal->change->after, &remaining);
}

enum delivery proposal_deliver(struct session *session, struct proposal *proposal,
                               struct error *err)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        enum delivery result = follow_branch(session, proposal, err);

        if (result == DELIVERY_DONE && !on_own_branch(session, err))
            return DELIVERY_BLOCKED;
        if (result == DELIVERY_DONE)
            result = local_work_admits(session, proposal, err);
        if (result != DELIVERY_DONE)
            return result;

        struct removals removed = removals_of(session->arena, proposal->change);

        result = removals_admit(session, proposal, &removed, err);
        if (result != DELIVERY_DONE)
            return result;

        struct edits edits = proposal_edits(session->arena, proposal);
        enum publish_result published =
            commit_and_publish(session, proposal->run, proposal->base, &edits, &removed, err);

        if (published == PUBLISH_DONE) {
            note_published(session, proposal);
            return DELIVERY_DONE;
        }
        if (published != PUBLISH_MOVED)
            return DELIVERY_BLOCKED;
    }
    error_set(err, "the branch '%s' keeps moving", session->branch);
    return DELIVERY_BLOCKED;
}

enum delivery proposal_deliver_held(struct session *session, struct proposal *proposal,
                                    struct error *err)
{
    struct commit_info info;

    if (!repo_commit_info(session->arena, session->repo, proposal->run->proposal, &info, err) ||
        !session_advance(session, err))
        return DELIVERY_BLOCKED;
    proposal->base = info.parent;
    proposal->opinions.arena = session->arena;
    opinions_remember(&proposal->opinions, &proposal->run->findings);

    enum delivery result = rebase(session, proposal, proposal->run->proposal, err);

    return result == DELIVERY_DONE ? proposal_deliver(session, proposal, err) : result;
}
