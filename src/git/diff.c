#include "git/diff.h"

#include "corpus/text/split.h"
#include "git/tree.h"

struct str diff_text(struct arena *arena, const char *path, struct str before, struct str after)
{
    AUTO(git_patch) patch = NULL;
    AUTO_BUF git_buf printed = {0};
    struct buf out = {.arena = arena};

    library_start();
    if (git_patch_from_buffers(&patch, before.ptr, before.len, path, after.ptr, after.len, path,
                               NULL) < 0 ||
        git_patch_to_buf(&printed, patch) < 0 || printed.size == 0)
        return buf_str(&out);

    /* libgit2's header has blob ids, and octal escapes for each letter outside ASCII. */
    struct str whole = {printed.ptr, printed.size};
    const char *hunks = str_find(whole, str_of("\n@@ "));

    buf_format(&out, "diff --git a/%s b/%s\n", path, path);
    buf_format(&out, before.ptr ? "--- a/%s\n" : "--- /dev/null\n", path);
    buf_format(&out, after.ptr ? "+++ b/%s\n" : "+++ /dev/null\n", path);
    if (hunks)
        buf_add(&out, str_slice(whole, (size_t)(hunks + 1 - whole.ptr), whole.len));
    else if (before.len + after.len > 0)
        buf_text(&out, "Binary files differ\n");
    return buf_str(&out);
}

bool diff_commit(struct arena *arena, struct repo *repo, const char *commit, struct str *out,
                 struct error *err)
{
    struct buf text = {.arena = arena};
    struct differences files;
    struct commit_info info;

    if (!repo_commit_info(arena, repo, commit, &info, err) ||
        !commits_compare_wiki(arena, repo, info.parent, commit, &files, err))
        return false;
    EACH (file, &files) {
        const char *path = path_in_wiki(arena, repo, file->path);
        struct str before;
        struct str after;

        if (path_inside(JOURNAL_FOLDER, path))
            continue;
        if (!version_read(arena, repo, path, file->before, &before, err) ||
            !version_read(arena, repo, path, file->after, &after, err))
            return false;
        buf_add(&text, diff_text(arena, path, before, after));
    }
    *out = buf_str(&text);
    return true;
}

/* A text cut into tokens. libgit2 compares lines, so each token stands as a line in `lines`. */
struct tokens {
    struct str text;
    VEC(size_t); /* where each token starts, then the text's length */
    struct buf lines;
    size_t taken;
};

typedef size_t token_length(struct str rest);

static size_t line_length(struct str rest)
{
    const char *feed = memchr(rest.ptr, '\n', rest.len);

    return feed ? (size_t)(feed - rest.ptr) + 1 : rest.len;
}

static size_t word_length(struct str rest)
{
    struct unit unit;

    return split_next(&rest, &unit) ? unit.text.len : 0;
}

static struct tokens tokenize(struct arena *arena, struct map *numbers, struct str text,
                              token_length *measure)
{
    struct tokens tokens = {.text = text, .lines = {.arena = arena}};

    for (size_t at = 0; at < text.len;) {
        size_t end = at + measure(str_slice(text, at, text.len));
        void **number = map_slot(numbers, str_slice(text, at, end));

        if (!*number)
            *number = text_format(arena, "%zx\n", numbers->count);
        buf_text(&tokens.lines, *number);
        PUSH(arena, &tokens, at);
        at = end;
    }
    PUSH(arena, &tokens, text.len);
    return tokens;
}

struct alignment {
    struct arena *arena;
    struct tokens before;
    struct tokens after;
    struct diff_parts parts;
};

static void take(struct alignment *alignment, enum diff_side side, size_t count)
{
    struct tokens *from = side == DIFF_ADDED ? &alignment->after : &alignment->before;

    if (count == 0)
        return;

    struct str text =
        str_slice(from->text, from->items[from->taken], from->items[from->taken + count]);

    PUSH(alignment->arena, &alignment->parts, (struct diff_part){side, text});
    from->taken += count;
    if (side == DIFF_SAME)
        alignment->after.taken += count;
}

static int take_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context)
{
    struct alignment *alignment = context;
    /* A hunk that removes nothing names the line before it. */
    size_t start = (size_t)hunk->old_start - (hunk->old_lines > 0);

    (void)delta;
    take(alignment, DIFF_SAME, start - alignment->before.taken);
    take(alignment, DIFF_REMOVED, (size_t)hunk->old_lines);
    take(alignment, DIFF_ADDED, (size_t)hunk->new_lines);
    return 0;
}

static size_t tokens_left(const struct tokens *tokens)
{
    return tokens->count - 1 - tokens->taken;
}

static struct diff_parts diff_tokens(struct arena *arena, struct str before, struct str after,
                                     token_length *measure)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map numbers = {.arena = scratch};
    git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION, .flags = GIT_DIFF_FORCE_TEXT};
    struct alignment alignment = {.arena = arena};

    alignment.before = tokenize(scratch, &numbers, before, measure);
    alignment.after = tokenize(scratch, &numbers, after, measure);

    struct str left = buf_str(&alignment.before.lines);
    struct str right = buf_str(&alignment.after.lines);

    library_start();
    if (git_diff_buffers(left.ptr, left.len, NULL, right.ptr, right.len, NULL, &options, NULL, NULL,
                         take_hunk, NULL, &alignment) == 0)
        take(&alignment, DIFF_SAME, tokens_left(&alignment.before));
    take(&alignment, DIFF_REMOVED, tokens_left(&alignment.before));
    take(&alignment, DIFF_ADDED, tokens_left(&alignment.after));
    return alignment.parts;
}

struct diff_parts diff_lines(struct arena *arena, struct str before, struct str after)
{
    return diff_tokens(arena, before, after, line_length);
}

struct diff_parts diff_words(struct arena *arena, struct str before, struct str after)
{
    return diff_tokens(arena, before, after, word_length);
}
