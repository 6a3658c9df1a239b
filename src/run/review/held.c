#include "run/review/held.h"

#include "base/path.h"
#include "read/launch/state.h"

#define HELD_REFS "refs/groom/held/"
#define DROPPED_REFS "refs/groom/dropped/"

static bool read_ref(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                     const char *ref, struct run *out)
{
    struct commit_info info;
    struct error ignored;
    const char *commit;
    json_t *record;

    if (!repo_resolve(arena, repo, ref, &commit, &ignored) ||
        !repo_commit_info(arena, repo, commit, &info, &ignored) || !info.parent)
        return false;

    const char *body = strstr(info.message, "\n\n");

    /* One repository can hold several wikis. */
    if (!body || !json_parse(arena, ref, str_of(body), &record, &ignored) ||
        !text_equal(json_get_text(record, "wiki"), wiki->prefix) ||
        !run_from_record(arena, record, out) || !text_equal(out->id, path_name(ref)))
        return false;
    out->proposal = commit;
    return true;
}

static bool list_refs(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                      const char *prefix, struct runs *out, struct error *err)
{
    struct strings refs = {0};

    *out = (struct runs){0};
    if (!repo_list_refs(arena, repo, prefix, &refs, err))
        return false;
    strings_sort(&refs);
    EACH (ref, &refs) {
        struct run run;

        if (read_ref(arena, wiki, repo, *ref, &run))
            PUSH(arena, out, run);
    }
    return true;
}

bool held_list(struct arena *arena, const struct wiki *wiki, struct repo *repo, struct runs *out,
               struct error *err)
{
    return list_refs(arena, wiki, repo, HELD_REFS, out, err);
}

bool dropped_list(struct arena *arena, const struct wiki *wiki, struct repo *repo, struct runs *out,
                  struct error *err)
{
    return list_refs(arena, wiki, repo, DROPPED_REFS, out, err);
}

void held_announce(struct arena *arena, const struct wiki *wiki, struct repo *repo)
{
    const char *branch = NULL;
    struct error ignored;
    struct runs held;

    if (!held_list(arena, wiki, repo, &held, &ignored))
        return;
    EACH (run, &held)
        if (run->standing == STANDING_WAITING)
            branch = run->branch;
    /* Without the note, a change still goes out with the next run that is due. */
    if (!text_equal(branch, state_waiting(arena, wiki)) &&
        !state_set_waiting(wiki, branch, &ignored))
        return;
}

static bool write_ref(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                      const char *prefix, const struct run *run, const char *base,
                      const struct edits *edits, const char **commit, struct error *err)
{
    json_auto_t *record = run_to_record(run);

    json_object_del(record, "proposal");
    json_object_set_new(record, "wiki", json_text(wiki->prefix));

    const char *message = text_format(arena, "groom: run %s, not published\n\n%.*s", run->id,
                                      STR_ARG(json_document(arena, record)));

    return repo_commit(arena, repo, base, edits, message, commit, err) &&
           repo_set_ref(repo, text_format(arena, "%s%s", prefix, run->id), *commit, err);
}

bool held_store(struct arena *arena, const struct wiki *wiki, struct repo *repo, struct run *run,
                const char *base, const struct edits *edits, struct error *err)
{
    const char *commit;

    if (!write_ref(arena, wiki, repo, HELD_REFS, run, base, edits, &commit, err))
        return false;
    run->proposal = commit;
    held_announce(arena, wiki, repo);
    return true;
}

bool held_base(struct arena *arena, struct repo *repo, const char *parent,
               const struct edits *edits, const char **base, struct error *err)
{
    return repo_commit(arena, repo, parent, edits, "groom: the base of some held edits\n", base,
                       err);
}

bool held_remove(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                 const struct run *run, struct error *err)
{
    if (!repo_set_ref(repo, text_format(arena, HELD_REFS "%s", run->id), NULL, err))
        return false;
    held_announce(arena, wiki, repo);
    return true;
}

bool held_drop(struct arena *arena, const struct wiki *wiki, struct repo *repo, struct run *run,
               struct error *err)
{
    struct commit_info info;
    const char *commit;

    run->standing = STANDING_DROPPED;
    run->hint = NULL;
    return repo_commit_info(arena, repo, run->proposal, &info, err) &&
           write_ref(arena, wiki, repo, DROPPED_REFS, run, info.parent, &(struct edits){0}, &commit,
                     err) &&
           held_remove(arena, wiki, repo, run, err);
}

bool held_none_waiting(const struct runs *held, const char *branch, struct error *err)
{
    EACH (run, held)
        if (run->standing == STANDING_WAITING && text_equal(run->branch, branch))
            return FAIL_HINT(err, "nothing more is spent until it is published or dropped",
                             "run %s is waiting: %s", run->id,
                             run->reason ? run->reason : "it was blocked");
    return true;
}
