#include "agenda/source_evidence.h"

#include "git/diff.h"
#include "git/file_commits.h"
#include "git/history.h"

enum {
    MAX_SOURCE_BYTES = 4 << 20,
    MAX_COMMITS = 3,
    MAX_TRACED_FILES = 30, /* each costs a walk through history */
};

struct str evidence_hunks(struct arena *arena, struct str before, struct str after)
{
    struct str diff = diff_text(arena, "source", before, after);
    const char *first = str_find(diff, str_of("\n@@ "));

    return first ? str_slice(diff, (size_t)(first + 1 - diff.ptr), diff.len) : str_of("");
}

/* An absent file reads as empty. */
static enum evidence_state read_source(struct arena *arena, struct repo *repo, const char *commit,
                                       const char *path, struct str *out)
{
    struct error absent;
    struct str text;

    *out = str_of("");
    if (!history_read(arena, repo, commit, path, &text, &absent))
        return EVIDENCE_MISSING;
    if (text.len > MAX_SOURCE_BYTES || memchr(text.ptr, '\0', text.len))
        return EVIDENCE_UNREACHABLE;
    *out = text;
    return EVIDENCE_FOUND;
}

static void add_commits(struct arena *arena, const struct agenda_input *input,
                        const struct source_file *file, struct evidence_item *item)
{
    struct strings commits =
        file_commits(arena, input->repo, file->since, file->commit ? file->commit : input->commit,
                     item->origin, MAX_COMMITS);
    struct commit_info info;
    struct error unread;

    EACH (commit, &commits)
        if (repo_commit_info(arena, input->repo, *commit, &info, &unread))
            PUSH(arena, &item->commits,
                 (struct excerpt){text_format(arena, "commit %.12s", *commit), info.message});
}

void evidence_add_file(struct arena *arena, const struct agenda_input *input, const char *page,
                       struct source_file file, struct evidence *out)
{
    struct evidence_item item = {
        .origin = file.path, .page = page, .hunks = str_of(""), .citations = -1};
    size_t traced = 0;
    struct str old;

    EACH (known, out) {
        if (text_equal(known->page, page) && text_equal(known->origin, file.path) &&
            (known->hunks.len || !file.since))
            return;
        traced += known->commits.count > 0;
    }
    item.state = read_source(arena, input->repo, input->commit, file.path, &item.text);
    if (item.state == EVIDENCE_MISSING)
        item.problem = "it is no longer in the repository";
    if (item.state == EVIDENCE_UNREACHABLE)
        item.problem = "it is too large, or is not text";
    else if (file.since &&
             read_source(arena, input->repo, file.since, file.old_path ? file.old_path : file.path,
                         &old) != EVIDENCE_UNREACHABLE)
        item.hunks = evidence_hunks(arena, old, item.text);
    if (item.hunks.len && traced < MAX_TRACED_FILES)
        add_commits(arena, input, &file, &item);
    PUSH(arena, out, item);
}
