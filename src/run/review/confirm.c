/* A person's word that a page is right. */
#include "run/proposal.h"
#include "run/review/review.h"

#include "read/demand/marks.h"

enum {
    MAX_ATTEMPTS = 5
};

bool review_confirm(struct arena *arena, const struct wiki *wiki, const char *path, struct run *out,
                    struct error *err)
{
    AUTO_SESSION struct session session = {0};
    enum publish_result result = PUBLISH_MOVED;

    if (!session_open(arena, wiki, NULL, &session, err) ||
        !session_use_current_branch(&session, err))
        return false;
    *out = run_new(arena, "confirm");
    out->summary = text_format(arena, "%s was checked, and is right.", path);
    PUSH(arena, &out->confirmed, path);
    for (int attempt = 0; attempt < MAX_ATTEMPTS && result == PUBLISH_MOVED; attempt++) {
        if (!session_advance(&session, err))
            return false;

        const struct snapshot *snapshot = session.checkpoint->snapshot;

        if (!snapshot->policy.present)
            return FAIL_HINT(err, "run `groom init`", "the wiki is not set up on this branch");
        if (!snapshot_page(snapshot, path))
            return FAIL_HINT(err, "commit it first", "'%s' is not committed", path);
        out->checkpoint = session.checkpoint->commit;
        run_note_health(out, snapshot, &session.checkpoint->findings);
        result = commit_and_publish(&session, out, out->checkpoint, &(struct edits){0},
                                    &(struct removals){0}, err);
    }
    if (result != PUBLISH_DONE) {
        error_prefix(err, "%s was not confirmed", path);
        return false;
    }
    marks_follow(wiki, change_of(arena, draft_new(arena, session.checkpoint->snapshot)),
                 &out->confirmed, time_now());
    session_log_end(&session, out);
    return true;
}
