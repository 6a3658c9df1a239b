/* The tool that finds exact text, where `search` finds words. */
#include "maintainer/tools/tool.h"

#include "base/unicode.h"
#include "corpus/raw_sources.h"

enum {
    BYTES_BEFORE = 100, /* of a long line, shown before the match */
    LINE_BYTES = 300,
    MOST_LINES = 2000,
};

struct grep {
    struct str needle;
    const char *filter;
    struct buf lines;
    size_t count;
};

static void grep_file(struct grep *grep, const char *path, struct str text)
{
    struct str line;

    if (!path_fits_filter(path, grep->filter) || !str_find(text, grep->needle))
        return;
    for (int number = 1; str_next_line(&text, &line); number++) {
        const char *match = str_find(line, grep->needle);

        if (!match || ++grep->count > MOST_LINES)
            continue;

        size_t before = (size_t)(match - line.ptr);
        size_t skipped = utf8_prefix(line, before - size_min(before, BYTES_BEFORE)).len;

        buf_format(&grep->lines, "%s:%d: %s%s\n", path, number, skipped ? "…" : "",
                   text_excerpt(grep->lines.arena, str_slice(line, skipped, line.len), LINE_BYTES));
    }
}

/* Those that are pages have been searched with the pages. */
static void grep_raw_sources(struct grep *grep, const struct snapshot *wiki)
{
    struct strings paths = raw_files(grep->lines.arena, wiki);

    EACH (path, &paths) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct str text;

        if (!snapshot_page(wiki, *path) && raw_read(scratch, wiki, *path, &text) &&
            str_find(text, grep->needle))
            grep_file(grep, *path, str_of(secrets_redact(scratch, text.ptr)));
    }
}

static bool run_grep(const struct use *use, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct snapshot *wiki = use_wiki(use);
    struct grep grep = {str_of(use_text(use, "text")), use_filter(use), {.arena = scratch}};

    if (!grep.needle.len || str_count(grep.needle, '\n'))
        return FAIL(err, "`text` must be a part of one line, and not empty");
    EACH (node, &wiki->nodes)
        grep_file(&grep, node->page->path, node->page->bytes);
    if (use->job->op->tools & TOOL_SOURCE)
        grep_raw_sources(&grep, use->job->draft->base);
    buf_format(use->out, "Found on %s%s\n", text_counted(scratch, grep.count, "line"),
               grep.count > MOST_LINES ? "; only the first are listed" : "");
    return !grep.count || use_show(use, buf_str(&grep.lines), use_number(use, "offset"), true, err);
}

const struct tool grep_tool = {
    TOOL_SEARCH,
    "grep",
    "List every line of your draft that has some exact text, such as a value, a flag or a link.",
    {{"text", PARAMETER_TEXT, true, "The text, in its exact letter case; not a pattern"},
     FILTER_PARAMETER,
     OFFSET_PARAMETER},
    run_grep,
};
