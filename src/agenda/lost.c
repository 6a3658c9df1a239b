#include "agenda/lost.h"

#include "agenda/survey.h"
#include "base/process.h"
#include "fix/survivors.h"
#include "git/history.h"

struct inquiry {
    struct arena *arena;
    const struct wiki *wiki;
    struct repo *repo;
    const char *commit;
    const struct snapshot *snapshot;
    struct map removals;     /* path -> its latest struct removal */
    const struct past *past; /* made on first use */
};

struct suspect {
    const struct journal_entry *entry;
    const char *path;
    const char *survivor; /* the one that is gone */
    const char *source;   /* the page to restore */
    const char *commit;   /* that has it, or NULL */
};

static const struct past_changes *changes_of(struct inquiry *inquiry)
{
    if (!inquiry->past)
        inquiry->past =
            history_past(inquiry->arena, inquiry->repo, inquiry->commit, inquiry->snapshot);
    return inquiry->past->changes(inquiry->past->context);
}

static bool exists(const struct inquiry *inquiry, const char *path)
{
    return path && snapshot_kind(inquiry->snapshot, path) != FILE_ABSENT;
}

static const char *gone_survivor(struct inquiry *inquiry, const struct removal *removal,
                                 struct map *seen);

/* `seen` has the pages on the way here: two clones may each have removed the other's survivor. */
static bool lives_on(struct inquiry *inquiry, const char *path, struct map *seen)
{
    const struct removal *removal = map_get(&inquiry->removals, str_of(path));

    if (exists(inquiry, path))
        return true;
    if (map_get(seen, str_of(path)))
        return false;
    if (removal && removal->kept_in.count && !gone_survivor(inquiry, removal, seen))
        return true;
    map_put(seen, str_of(path), path);

    const char *new_path = map_get(&changes_of(inquiry)->renamed, str_of(path));

    return new_path && lives_on(inquiry, new_path, seen);
}

static const char *gone_survivor(struct inquiry *inquiry, const struct removal *removal,
                                 struct map *seen)
{
    map_put(seen, str_of(removal->path), removal);
    EACH (path, &removal->kept_in)
        if (!lives_on(inquiry, *path, seen))
            return *path;
    map_put(seen, str_of(removal->path), NULL);
    return NULL;
}

/* The run's checkpoint is not in the history after a rebase, and the removed page is in no commit
 * after a squash with the one that added it. The survivor then has the text. */
static const struct page *find_text(struct inquiry *inquiry, struct suspect *suspect)
{
    const char *checkpoint = suspect->entry->checkpoint;
    bool in_history = checkpoint && repo_contains(inquiry->repo, inquiry->commit, checkpoint);

    const char *places[][2] = {
        {map_get(&changes_of(inquiry)->removed, str_of(suspect->path)), suspect->path},
        {in_history ? checkpoint : NULL, suspect->path},
        {map_get(&changes_of(inquiry)->removed, str_of(suspect->survivor)), suspect->survivor},
        {inquiry->commit, suspect->survivor},
    };

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *commit = places[i][0], *path = places[i][1];
        struct error ignored;
        struct str text;

        if (commit && history_read(inquiry->arena, inquiry->repo, commit, path, &text, &ignored)) {
            suspect->commit = commit;
            suspect->source = path;
            return page_parse(inquiry->arena, path, text);
        }
    }
    return page_unread(inquiry->arena, suspect->path, "no commit has it");
}

static struct lost_page describe(const struct inquiry *inquiry, const struct suspect *suspect)
{
    struct arena *arena = inquiry->arena;
    const char *git = text_format(arena, "git -C %s", shell_quote(arena, inquiry->wiki->root));
    struct lost_page lost = {
        suspect->path,
        text_format(arena, "run %s removed it as '%s' had its text, and that is gone too",
                    suspect->entry->id, suspect->survivor)};
    const char *offer = "this clone's history lacks the text; if it is shallow, "
                        "`git fetch --unshallow` may bring it";

    if (suspect->commit) {
        bool is_pattern = strpbrk(suspect->source, "*?[\\:");

        lost.restore = text_format(arena, "%s %scheckout %.12s -- %s", git,
                                   is_pattern ? "--literal-pathspecs " : "", suspect->commit,
                                   shell_quote(arena, suspect->source));
        offer = text_format(arena, "`%s` brings the text back", lost.restore);
    }
    lost.hint =
        text_format(arena, "%s. If it was meant to go, delete %s", offer, suspect->entry->path);
    return lost;
}

struct lost_pages lost_pages_find(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                                  const char *commit, const struct snapshot *snapshot,
                                  const struct journal *journal)
{
    struct inquiry inquiry = {arena, wiki, repo, commit, snapshot, {.arena = arena}};
    struct survivors_list texts = {0};
    struct lost_pages lost = {0};
    struct {
        VEC(struct suspect);
    } suspects = {0};

    EACH (entry, journal)
        EACH (removal, &entry->removed)
            if (!map_has(&inquiry.removals, str_of(removal->path)))
                map_put(&inquiry.removals, str_of(removal->path), removal);
    EACH (entry, journal) {
        EACH (removal, &entry->removed) {
            struct suspect suspect = {entry, removal->path};
            struct map seen = {.arena = arena};

            if (map_get(&inquiry.removals, str_of(removal->path)) == removal &&
                !exists(&inquiry, removal->path))
                suspect.survivor = gone_survivor(&inquiry, removal, &seen);
            if (!suspect.survivor)
                continue;
            PUSH(arena, &texts, (struct survivors){find_text(&inquiry, &suspect)});
            PUSH(arena, &suspects, suspect);
        }
    }
    survivors_find(arena, snapshot, &texts);
    for (size_t i = 0; i < suspects.count; i++)
        if (!suspects.items[i].commit || !texts.items[i].whole)
            PUSH(arena, &lost, describe(&inquiry, &suspects.items[i]));
    return lost;
}

void find_lost(struct survey *survey)
{
    const struct agenda_input *input = survey->input;

    if (!input->repo || !input->by_hand)
        return;

    struct lost_pages pages =
        lost_pages_find(survey->arena, input->wiki, input->repo, input->commit, survey->snapshot,
                        survey_journal(survey));

    EACH (page, &pages)
        survey_add(survey,
                   (struct task){.op = "restore",
                                 .work = WORK_LOST,
                                 .path = page->path,
                                 .reason = text_format(survey->arena, "lost: %s", page->reason),
                                 .waits = page->hint,
                                 .score = 1});
}
