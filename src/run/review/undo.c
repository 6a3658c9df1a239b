#include "run/review/review.h"

#include "git/history.h"
#include "git/own_edits.h"
#include "run/find_run.h"
#include "run/proposal.h"
#include "run/review/declined.h"

enum {
    MAX_ATTEMPTS = 5
};

static bool stands_at(const struct session *session, const char *tip, const struct run *run)
{
    struct error ignored;
    struct str entry;

    return history_read(session->arena, session->repo, tip, journal_path(session->arena, run->id),
                        &entry, &ignored);
}

static bool find_latest(struct session *session, const char *tip, struct run *out,
                        struct error *err)
{
    EACH (run, &session->log) {
        if (run->commit && !run->undoes && stands_at(session, tip, run)) {
            *out = *run;
            return true;
        }
    }
    return FAIL_HINT(err, "name a run from `groom log`, or a teammate's from " JOURNAL_FOLDER,
                     "this clone has no committed run to undo on the branch '%s'", session->branch);
}

static bool find_target(struct session *session, const char *name, struct run *out,
                        struct error *err)
{
    const char *tip;

    if (!branch_tip(session->arena, session->repo, session->branch, &tip, err))
        return false;
    if (!name)
        return find_latest(session, tip, out, err);
    if (!run_lookup(session->arena, session->wiki, session->repo, name, out, err))
        return false;
    if (out->outcome != OUTCOME_COMMITTED || !out->commit)
        return FAIL(err, "run %s was %s, so there is nothing to undo", out->id,
                    outcome_name(out->outcome));
    if (stands_at(session, tip, out))
        return true;
    if (out->standing == STANDING_UNDONE)
        return FAIL(err, "run %s is undone already", out->id);
    return repo_contains(session->repo, tip, out->commit) ||
           FAIL_HINT(err, "check out the branch that has it", "run %s is not on the branch '%s'",
                     out->id, session->branch);
}

/* An entry of the first release does not say which edits were the run's. So its commit must be the
 * one that this clone logged, or show no sign of an amend, a squash or a rebase. */
static bool revert_whole(struct session *session, const struct run *target, const char *commit,
                         struct edits *out, struct error *err)
{
    struct arena *arena = session->arena;
    const struct run *logged = runs_find(&session->log, target->id);
    struct strings conflicts;
    struct commit_info info;

    if (!repo_commit_info(arena, session->repo, commit, &info, err))
        return false;

    bool named = strstr(info.message, text_format(arena, "\nGroom-Run: %s\n", target->id));
    bool rewritten = info.time != info.authored && !(logged && text_equal(logged->commit, commit));

    if (!info.parent || !named || rewritten)
        return FAIL(err, "commit %.10s was rewritten, and may hold other work too", commit);
    if (!repo_replay(arena, session->repo, commit, info.parent, commit, out, &conflicts, err))
        return false;
    EACH (edit, out) {
        bool is_record =
            text_starts(edit->path, JOURNAL_FOLDER "/") || text_equal(edit->path, CANARIES_FILE);

        if (!is_record && !strings_has(&target->changed, edit->path))
            return FAIL(err, "commit %.10s also holds other work, in '%s'", commit, edit->path);
    }
    return true;
}

/* The edits to `commit` that take the run out of it, with its journal entry. */
static bool revert_own(struct session *session, const struct run *target, const char *commit,
                       struct edits *out, struct error *err)
{
    struct arena *arena = session->arena;
    const char *path = journal_path(arena, target->id);
    struct journal_entry entry;
    struct str bytes;

    if (!history_read(arena, session->repo, commit, path, &bytes, err))
        return false;
    if (!journal_parse(arena, path, bytes, &entry) || !json_is_object(entry.edits))
        return revert_whole(session, target, commit, out, err);
    if (!own_edits_revert(arena, session->repo, commit, entry.edits, out, err))
        return false;
    PUSH(arena, out, (struct edit){.path = path, .deleted = true});
    return true;
}

/* The same edits, carried over to `tip`. */
static bool revert_from(struct session *session, const struct run *target, const char *commit,
                        const char *tip, struct edits *out, struct error *err)
{
    struct arena *arena = session->arena;
    struct strings conflicts = {0};
    const char *without;
    struct edits own;

    if (!revert_own(session, target, commit, &own, err)) {
        error_prefix(err, "run %s was not undone", target->id);
        error_hint(err, "revert its edits by hand; `git show %.10s` lists them", commit);
        return false;
    }
    if (!repo_commit(arena, session->repo, commit, &own, "groom\n", &without, err) ||
        !repo_replay(arena, session->repo, commit, without, tip, out, &conflicts, err))
        return false;
    if (conflicts.count == 0)
        return true;
    error_set(err, "undoing run %s no longer applies: '%s' has changed in the same place since",
              target->id, conflicts.items[0]);
    error_hint(err, "edit it by hand; `git show %.10s` lists the run's edits", commit);
    return false;
}

static void note_edit(struct session *session, const struct run *target, const struct edit *edit,
                      struct run *undo)
{
    struct error absent;
    struct str current;

    if (!history_read(session->arena, session->repo, undo->checkpoint, edit->path, &current,
                      &absent))
        current = (struct str){0};
    PUSH(session->arena, &undo->changed, edit->path);
    /* Undoing an undo makes the edits again, and declines nothing. */
    if (!target->undoes)
        fingerprints_add(session->arena, edit->path, edit->deleted ? (struct str){0} : edit->bytes,
                         current, &undo->fingerprints);
}

/* After an amend, a squash or a rebase, the run's own commit may be gone or no longer fit. The one
 * that added its journal entry then stands in for it. */
static bool plan_revert(struct session *session, const struct run *target, struct run *undo,
                        struct edits *edits, struct error *err)
{
    struct arena *arena = session->arena;

    undo->changed = undo->fingerprints = (struct strings){0};
    if (!branch_tip(arena, session->repo, session->branch, &undo->checkpoint, err))
        return false;
    if (!revert_from(session, target, target->commit, undo->checkpoint, edits, err)) {
        const char *landed =
            run_landed(arena, session->wiki, session->repo, undo->checkpoint, target->id);

        if (!landed || text_equal(landed, target->commit) ||
            !revert_from(session, target, landed, undo->checkpoint, edits, err))
            return false;
    }
    if (edits->count == 0)
        return FAIL(err, "run %s is undone already", target->id);
    EACH (edit, edits)
        if (!path_is_meta(edit->path))
            note_edit(session, target, edit, undo);
    return true;
}

static void log_undo(struct session *session, const struct run *target, struct run *undo)
{
    struct error ignored;
    struct run *logged = runs_find(&session->log, target->id);

    /* Undoing an undo restores the run before it, and so on in turn. */
    for (size_t depth = 0; logged && depth < session->log.count; depth++) {
        logged->standing = depth % 2 == 0 ? STANDING_UNDONE : STANDING_SETTLED;
        session_log_end(session, logged);
        logged = runs_find(&session->log, logged->undoes);
    }
    if (session_advance(session, &ignored))
        run_note_health(undo, session->checkpoint->snapshot, &session->checkpoint->findings);
    session_log_end(session, undo);
}

bool review_undo(struct arena *arena, const struct wiki *wiki, const char *name, struct run *out,
                 struct error *err)
{
    AUTO_SESSION struct session session = {0};
    enum publish_result result = PUBLISH_MOVED;
    struct run target;

    if (!session_open(arena, wiki, NULL, &session, err) ||
        !session_use_current_branch(&session, err) || !find_target(&session, name, &target, err))
        return false;
    *out = run_new(arena, "undo");
    out->undoes = target.id;
    out->summary = text_format(arena, "Reverts the %s run %s.%s%s", target.op, target.id,
                               *target.summary ? "\nIt had said: " : "", target.summary);
    for (int attempt = 0; attempt < MAX_ATTEMPTS && result == PUBLISH_MOVED; attempt++) {
        struct edits edits = {0};

        if (!plan_revert(&session, &target, out, &edits, err))
            return false;
        result =
            commit_and_publish(&session, out, out->checkpoint, &edits, &(struct removals){0}, err);
    }
    if (result != PUBLISH_DONE) {
        error_prefix(err, "run %s was not undone", target.id);
        return false;
    }
    log_undo(&session, &target, out);
    return true;
}
