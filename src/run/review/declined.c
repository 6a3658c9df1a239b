#include "run/review/declined.h"

#include "base/unicode.h"
#include "git/diff.h"
#include "git/history.h"
#include "run/review/held.h"
#include "run/team/team.h"

#include <inttypes.h>

#define SEPARATORS " \t\r\n()[]<>\"|,;"

enum {
    /* A shorter line, such as a fence or a rule, says nothing of the edit that it is part of. */
    TELLING_LINE_BYTES = 10,
    NOTE_BYTES = 200,
    MAX_NOTES = 10,
    MAX_REASONS = 20,
};

/* A stretch of a file: the same on both sides, or one edit. */
struct passage {
    struct str before;
    struct str after;
};

struct passages {
    VEC(struct passage);
};

/* One walk over the edits to a file, which notes their fingerprints and rebuilds the file
 * without the declined ones. */
struct sieve {
    struct arena *arena;
    const char *path;
    const struct declined *declined; /* may be NULL */
    bool independent;
    struct strings seen;
    const char *origin; /* of the last edit taken out */
    size_t kept;        /* edits that remain */
    struct buf rebuilt;
};

static struct passages passages_of(struct arena *arena, struct diff_parts parts, struct str before,
                                   struct str after)
{
    struct passages passages = {0};
    struct passage open = {{before.ptr, 0}, {after.ptr, 0}};

    for (size_t i = 0; i < parts.count; i++) {
        const struct diff_part *part = &parts.items[i];

        open.before.len += part->side == DIFF_ADDED ? 0 : part->text.len;
        open.after.len += part->side == DIFF_REMOVED ? 0 : part->text.len;
        if (i + 1 < parts.count && part->side != DIFF_SAME && part[1].side != DIFF_SAME)
            continue;
        PUSH(arena, &passages, open);
        open = (struct passage){{open.before.ptr + open.before.len, 0},
                                {open.after.ptr + open.after.len, 0}};
    }
    return passages;
}

/* Extends each edit to the whole word or link target, so that it says where it was made. */
static struct passages widened(struct arena *arena, struct passages narrow, struct passage whole)
{
    struct passages wide = {0};
    struct passage start = whole;

    EACH (passage, &narrow) {
        if (!str_equal(passage->before, passage->after))
            continue;
        for (size_t i = 0; i < passage->before.len; i++) {
            const char *before = passage->before.ptr + i + 1, *after = passage->after.ptr + i + 1;

            if (!strchr(SEPARATORS, before[-1]))
                continue;
            PUSH(arena, &wide,
                 (struct passage){{start.before.ptr, (size_t)(before - start.before.ptr)},
                                  {start.after.ptr, (size_t)(after - start.after.ptr)}});
            start.before = str_slice(start.before, (size_t)(before - start.before.ptr), SIZE_MAX);
            start.after = str_slice(start.after, (size_t)(after - start.after.ptr), SIZE_MAX);
        }
    }
    PUSH(arena, &wide, start);
    return wide;
}

/* Notes one edit, and says whether it is declined. Spacing is no part of it. */
static bool is_declined(struct sieve *sieve, struct str removed, struct str added)
{
    const char *old_words = text_excerpt(sieve->arena, removed, removed.len * 3);
    const char *new_words = text_excerpt(sieve->arena, added, added.len * 3);
    const char *edit = text_format(sieve->arena, "%s\n%s\n%s", sieve->path, old_words, new_words);
    /* FNV-1a, spelled out because fingerprints are stored and must never change. */
    uint64_t hash = 0xcbf29ce484222325;

    for (; *edit; edit++)
        hash = (hash ^ (unsigned char)*edit) * 0x100000001b3;

    const char *fingerprint = text_format(sieve->arena, "%016" PRIx64, hash);
    const char *origin =
        sieve->declined ? map_get(&sieve->declined->run_by_edit, str_of(fingerprint)) : NULL;

    PUSH(sieve->arena, &sieve->seen, fingerprint);
    sieve->origin = origin ? origin : sieve->origin;
    return origin;
}

/* Adds the passage to `kept` without its declined edits, and counts those that remain. */
static size_t sift_words(struct sieve *sieve, struct passage passage, struct buf *kept,
                         bool *declined)
{
    struct arena *arena = sieve->arena;
    struct diff_parts parts = diff_words(arena, passage.before, passage.after);
    struct passages edits =
        widened(arena, passages_of(arena, parts, passage.before, passage.after), passage);
    size_t remaining = 0;

    EACH (edit, &edits) {
        bool words = !str_equal(str_trim(edit->before), str_trim(edit->after));
        bool out = words && is_declined(sieve, edit->before, edit->after);

        buf_add(kept, out ? edit->before : edit->after);
        *declined |= out;
        remaining += words && !out;
    }
    return remaining;
}

/* The same for whole lines that were only added or only removed. */
static size_t sift_lines(struct sieve *sieve, struct passage passage, struct buf *kept,
                         bool *declined)
{
    bool adds = passage.after.len > 0;
    struct str rest = adds ? passage.after : passage.before, line;
    size_t remaining = 0;

    for (const char *start = rest.ptr; str_next_line(&rest, &line); start = line.ptr) {
        const struct str *whole = adds ? &passage.after : &passage.before;
        const char *end = rest.len ? rest.ptr : whole->ptr + whole->len;
        bool telling = str_trim(line).len >= TELLING_LINE_BYTES;
        bool out =
            telling && is_declined(sieve, adds ? str_of("") : line, adds ? line : str_of(""));

        if (adds != out)
            buf_add(kept, (struct str){start, (size_t)(end - start)});
        line.ptr = end;
        *declined |= out;
        remaining += telling && !out;
    }
    return remaining;
}

/* A new date goes with the other edits to its page, and is not an edit by itself. */
static bool only_redates(struct passage passage)
{
    return str_starts(passage.before, "updated:") && str_starts(passage.after, "updated:") &&
           str_count(passage.before, '\n') == 1 && str_count(passage.after, '\n') == 1;
}

static void sift_passage(struct sieve *sieve, struct passage passage)
{
    struct buf kept = {.arena = sieve->arena};
    bool one_sided = passage.before.len == 0 || passage.after.len == 0;
    size_t known = sieve->seen.count;
    bool declined = false;
    size_t remaining = (one_sided ? sift_lines : sift_words)(sieve, passage, &kept, &declined);

    /* An edit with no words of its own is known by the line that follows it. */
    if (sieve->seen.count == known) {
        size_t more = strcspn(passage.before.ptr + passage.before.len, "\n");

        declined = is_declined(sieve, (struct str){passage.before.ptr, passage.before.len + more},
                               passage.after);
    }
    if (declined && (remaining == 0 || !sieve->independent)) {
        buf_add(&sieve->rebuilt, passage.before);
        return;
    }
    buf_add(&sieve->rebuilt, declined ? buf_str(&kept) : passage.after);
    sieve->kept++;
}

static void sift_file(struct sieve *sieve, struct str before, struct str after)
{
    if (!after.ptr) {
        is_declined(sieve, str_of("\1 the whole file"), str_of(""));
        return;
    }
    before = before.ptr ? before : str_of("");

    struct passages passages =
        passages_of(sieve->arena, diff_lines(sieve->arena, before, after), before, after);
    bool alone = passages.count <= 3;

    sieve->rebuilt.arena = sieve->arena;
    EACH (passage, &passages) {
        if (str_equal(passage->before, passage->after) || (!alone && only_redates(*passage)))
            buf_add(&sieve->rebuilt, passage->after);
        else
            sift_passage(sieve, *passage);
    }
}

void fingerprints_add(struct arena *arena, const char *path, struct str before, struct str after,
                      struct strings *out)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct sieve sieve = {.arena = scratch, .path = path};

    sift_file(&sieve, before, after);
    EACH (fingerprint, &sieve.seen)
        PUSH(arena, out, text_copy(arena, *fingerprint));
}

static struct str page_bytes(const struct page *page)
{
    return page ? page->bytes : (struct str){0};
}

struct strings fingerprints_of(struct arena *arena, const struct change *change)
{
    struct strings fingerprints = {0};

    EACH (file, &change->files)
        fingerprints_add(arena, file->edit.path, page_bytes(file->before), page_bytes(file->after),
                         &fingerprints);
    return fingerprints;
}

const char *declined_remove(const struct declined *declined, struct draft *draft, bool independent)
{
    struct edits edits = {0};
    const char *origin = NULL;

    if (declined->run_by_edit.count == 0)
        return NULL;
    EACH (edit, &draft->edits)
        PUSH(draft->arena, &edits, *edit);
    EACH (edit, &edits) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct sieve sieve = {scratch, edit->path, declined, independent};
        struct str before = page_bytes(snapshot_page(draft->base, edit->path));

        sift_file(&sieve, before, edit->deleted ? (struct str){0} : edit->bytes);
        if (!sieve.origin)
            continue;
        origin = sieve.origin;
        if (!before.ptr)
            draft_delete(draft, edit->path);
        else
            draft_write(draft, edit->path, sieve.kept ? buf_str(&sieve.rebuilt) : before);
    }
    return origin;
}

static void remember(struct arena *arena, struct declined *declined, const struct run *run,
                     const char *fate)
{
    const char *origin = text_format(arena, "run %s, which %s", run->id, fate);

    PUSH(arena, &declined->runs, (struct declined_run){*run, origin});
    EACH (fingerprint, &run->fingerprints)
        map_put(&declined->run_by_edit, str_of(*fingerprint), origin);
    /* A person's reasons have room of their own, so that held runs cannot crowd them out. */
    if (run->drop_reason && declined->reasons++ < MAX_REASONS)
        PUSH(arena, &declined->notes,
             text_format(
                 arena, "A person dropped run %s (%s: %s), and gave this reason: \"%s\"", run->id,
                 text_excerpt(arena, str_of(strings_join(arena, &run->changed, ", ")), NOTE_BYTES),
                 text_excerpt(arena, str_of(run->summary), NOTE_BYTES), run->drop_reason));
    else if (declined->others++ < MAX_NOTES)
        PUSH(arena, &declined->notes,
             text_format(
                 arena, "Do not repeat %s (%s): %s", origin,
                 text_excerpt(arena, str_of(strings_join(arena, &run->changed, ", ")), NOTE_BYTES),
                 text_excerpt(arena, str_of(run->summary), NOTE_BYTES)));
}

/* `git revert` of a run takes its journal entry away, and leaves its commit in the history. */
static bool was_reverted(const struct session *session, const struct run *run)
{
    const struct checkpoint *checkpoint = session->checkpoint;

    return run->commit && !run->undoes &&
           snapshot_kind(checkpoint->snapshot, journal_path(session->arena, run->id)) ==
               FILE_ABSENT &&
           repo_contains(session->repo, checkpoint->commit, run->commit);
}

static struct str version_at(const struct session *session, const char *commit, const char *path)
{
    struct error ignored;
    struct str bytes;

    if (!repo_resolve(session->arena, session->repo, commit, &commit, &ignored) ||
        !history_read(session->arena, session->repo, commit, path, &bytes, &ignored))
        return (struct str){0};
    return bytes;
}

static void remember_reverted(const struct session *session, struct declined *declined,
                              struct run run)
{
    EACH (path, &run.changed)
        fingerprints_add(session->arena, *path,
                         version_at(session, text_format(session->arena, "%s^", run.commit), *path),
                         version_at(session, run.commit, *path), &run.fingerprints);
    remember(session->arena, declined, &run, "was reverted");
}

bool declined_load(struct session *session, struct declined *out, struct error *err)
{
    struct arena *arena = session->arena;
    struct map undone = {.arena = arena};
    struct runs held, dropped;

    *out = (struct declined){.run_by_edit = {.arena = arena}};
    if (!held_list(arena, session->wiki, session->repo, &held, err) ||
        !dropped_list(arena, session->wiki, session->repo, &dropped, err))
        return false;
    EACH (run, &held)
        if (run->standing != STANDING_WAITING)
            remember(arena, out, run, "is held for review");
    for (size_t i = dropped.count; i > 0; i--)
        remember(arena, out, &dropped.items[i - 1], "was dropped");
    if (session->team) {
        struct runs offered = team_offers(session, false), refused = team_offers(session, true);

        EACH (run, &offered)
            if (run->outcome == OUTCOME_HELD && !runs_find(&held, run->id))
                remember(arena, out, run, "waits for the team's review");
        EACH (run, &refused)
            remember(arena, out, run, "the team turned down");
    }
    EACH (entry, &session->checkpoint->journal) {
        if (!entry->undoes || !map_add(&undone, str_of(entry->undoes)))
            continue;
        remember(arena, out,
                 &(struct run){.id = entry->undoes,
                               .checkpoint = entry->checkpoint,
                               .changed = entry->changed,
                               .fingerprints = entry->declined,
                               .summary = entry->summary},
                 "was undone");
    }
    EACH (run, &session->log)
        if (!text_equal(run->branch, UPKEEP_BRANCH) && !map_has(&undone, str_of(run->id)) &&
            was_reverted(session, run))
            remember_reverted(session, out, *run);
    return true;
}
