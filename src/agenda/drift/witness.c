#include "agenda/drift/witness.h"

#include "agenda/drift/word_list.h"
#include "base/path.h"
#include "git/history.h"

enum {
    MAX_MOVES = 8,
    OUTLIVING_SECONDS = 365 * 24 * 3600,
    OUTLIVING_REVISIONS = 10,
};

bool witness_read(struct arena *arena, const struct census *census, size_t position,
                  const char *path, struct str *out)
{
    struct object_id file = timeline_find(census->repo, census->commits.items[position], path);

    return timeline_read(arena, census->repo, file, PAGE_MAX_BYTES, out);
}

static enum testimony file_has(const struct census *census, struct object_id file,
                               const char *subject)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str text;

    if (!object_id_is_set(file))
        return PAGE_CAME_LATER;
    if (!timeline_read(scratch, census->repo, file, PAGE_MAX_BYTES, &text))
        return PAGE_UNSURE;
    return find_whole(text, str_of(subject)) ? PAGE_LEFT_BEHIND : PAGE_CAME_LATER;
}

static enum testimony page_has(const struct census *census, size_t position, const char *path,
                               const char *subject)
{
    return file_has(census, timeline_find(census->repo, census->commits.items[position], path),
                    subject);
}

/* The position of a commit that gave the page its subject, given that `without` lacks it and
 * `with` has it. */
static size_t find_arrival(const struct census *census, size_t without, size_t with,
                           const char *path, const char *subject)
{
    while (with - without > 1) {
        size_t middle = without + (with - without) / 2;

        if (page_has(census, middle, path, subject) == PAGE_CAME_LATER)
            without = middle;
        else
            with = middle;
    }
    return with;
}

/* A page that had the subject until the commit at `position` took it away, or NULL. */
static const char *former_page(struct witness *witness, size_t position, const char *subject)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct census *census = witness->census;
    const struct object_id *commits = census->commits.items;
    struct file_steps files;
    struct error absent;

    if (!timeline_compare(scratch, census->repo, commits[position - 1], commits[position], &files,
                          &absent))
        return NULL;
    EACH (file, &files) {
        if (file->had_bytes && path_is_page(path_name(file->path)) &&
            file_has(census, file->before, subject) == PAGE_LEFT_BEHIND &&
            file_has(census, file->after, subject) == PAGE_CAME_LATER)
            return text_copy(witness->arena, file->path);
    }
    return NULL;
}

const struct map *witness_renames(struct witness *witness, size_t position)
{
    struct arena *arena = witness->arena;
    const char *commit = object_id_text(arena, witness->census->commits.items[position]);
    struct map *renames = map_get(&witness->renames, str_of(commit));

    if (!renames) {
        renames = NEW(arena, struct map);
        *renames = history_renames(arena, witness->census->repo, commit);
        map_put(&witness->renames, str_of(commit), renames);
    }
    return renames;
}

/* The file that went must have spelled the command out, as its help text does, and not have taken
 * it along to a new name. Such text also names the common tools that a command wraps. */
static bool lost_own_command(struct witness *witness, const struct suspect_term *suspect)
{
    const struct census *census = witness->census;
    const struct loss *loss = suspect->loss;
    struct str tool = {suspect->subject, strcspn(suspect->subject, " ")};

    if (word_list_has("git gh go npm cargo docker make pip", tool) ||
        page_has(census, loss->position - 1, loss->file, suspect->subject) != PAGE_LEFT_BEHIND)
        return false;
    if (loss->position == census->commits.count)
        return true;

    const char *heir = map_get(witness_renames(witness, loss->position), str_of(loss->file));

    return !heir || page_has(census, loss->position, heir, suspect->subject) != PAGE_LEFT_BEHIND;
}

/* Whoever removed the subject from the code, and wrote it on the page in the same commit, knew.
 * Such a sentence says that it is gone, in whatever language, or where it lives now. An example may
 * have been only half corrected. */
static enum testimony weigh_removal(const struct census *census, const char *before,
                                    const char *after, const struct suspect_term *suspect)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t position = suspect->loss->position;
    struct str old, rest;
    bool wrote = false;
    bool left = false;

    if (position == census->commits.count ||
        !witness_read(scratch, census, position - 1, before, &old) ||
        !witness_read(scratch, census, position, after, &rest))
        return PAGE_LEFT_BEHIND;
    for (struct str line; str_next_line(&rest, &line);) {
        if (!find_whole(line, str_of(suspect->subject)))
            continue;
        if (str_find(old, str_trim(line)))
            left = true;
        else
            wrote = true;
    }
    if (!wrote)
        return PAGE_LEFT_BEHIND;
    return left || suspect->in_example ? PAGE_UNSURE : PAGE_CAME_LATER;
}

enum testimony witness_page(struct witness *witness, const char *path,
                            const struct suspect_term *suspect)
{
    const struct census *census = witness->census;
    size_t before = suspect->loss->position - 1;
    size_t latest = census->commits.count - 1;
    const char *after_removal = path;

    if (suspect->kind == TERM_COMMAND && !lost_own_command(witness, suspect))
        return PAGE_CAME_LATER;

    for (int moves = 0; path && moves < MAX_MOVES; moves++) {
        enum testimony then = page_has(census, before, path, suspect->subject);

        if (then == PAGE_LEFT_BEHIND)
            return weigh_removal(census, path, after_removal, suspect);
        if (then == PAGE_UNSURE || latest == before)
            return then;
        if (page_has(census, latest, path, suspect->subject) == PAGE_CAME_LATER)
            break;

        size_t arrival = find_arrival(census, before, latest, path, suspect->subject);

        path = former_page(witness, arrival, suspect->subject);
        latest = arrival - 1;
        after_removal = latest > before ? path : after_removal;
    }
    return PAGE_CAME_LATER;
}

static int64_t time_at(const struct census *census, size_t position)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *commit = object_id_text(scratch, census->commits.items[position]);
    struct commit_info info;
    struct error absent;

    return repo_commit_info(scratch, census->repo, commit, &info, &absent) ? info.time : 0;
}

/* The commits after `from` and up to `to` that changed a file, as far as `enough`. Only a stretch
 * with other bytes at its two ends is looked into. */
static size_t count_revisions(const struct census *census, const char *path, size_t from, size_t to,
                              size_t enough)
{
    const struct object_id *commits = census->commits.items;

    if (!enough || object_id_equal(timeline_find(census->repo, commits[from], path),
                                   timeline_find(census->repo, commits[to], path)))
        return 0;
    if (to - from == 1)
        return 1;

    size_t middle = from + (to - from) / 2;
    size_t later = count_revisions(census, path, middle, to, enough);

    return later + count_revisions(census, path, from, middle, enough - later);
}

bool witness_outlived(const struct census *census, const char *path, const struct loss *loss)
{
    size_t latest = census->commits.count - 1;

    return loss->position < latest &&
           time_at(census, latest) - time_at(census, loss->position) >= OUTLIVING_SECONDS &&
           count_revisions(census, path, loss->position, latest, OUTLIVING_REVISIONS) ==
               OUTLIVING_REVISIONS;
}
