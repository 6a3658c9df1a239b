/* The tools that look at the wiki and its source files. */
#include "maintainer/tools/tool.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/raw_sources.h"
#include "maintainer/job/prompt.h"
#include "search/search.h"

enum {
    MOST_HITS = 8,
    TITLE_LIMIT = 100,
    SNIPPET_LIMIT = 400,
};

/* Raw sources that are pages are listed with the pages. */
static void list_raw_sources(const struct use *use, const char *filter, struct buf *lines)
{
    const struct snapshot *wiki = use->job->draft->base;
    struct strings paths = raw_files(lines->arena, wiki);

    EACH (path, &paths)
        if (!snapshot_page(wiki, *path) && path_fits_filter(*path, filter))
            buf_format(lines, "%s (a raw source, for the `source` tool)\n", *path);
}

static bool run_list(const struct use *use, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct snapshot *wiki = use_wiki(use);
    const char *filter = use_filter(use);
    struct buf lines = {.arena = scratch};
    size_t count = 0;

    EACH (node, &wiki->nodes) {
        const struct page *page = node->page;

        if (!path_fits_filter(page->path, filter))
            continue;
        count++;
        buf_format(&lines, "%s: %s (%d lines, linked from %zu%s)\n", page->path,
                   text_excerpt(scratch, str_of(page->title), TITLE_LIMIT), page->lines,
                   node->inbound, snapshot_read_only(wiki, page->path) ? ", read-only" : "");
    }
    if (use->job->op->tools & TOOL_SOURCE)
        list_raw_sources(use, filter, &lines);
    buf_format(use->out, "%zu of %s\n", count, text_counted(scratch, wiki->nodes.count, "page"));
    return use_show(use, buf_str(&lines), use_number(use, "offset"), false, err);
}

const struct tool list_tool = {
    TOOL_LIST,
    "list",
    "List pages by path, with title, length and the number of pages that link to each.",
    {FILTER_PARAMETER, OFFSET_PARAMETER},
    run_list,
};

static const char *change_note(const struct draft *draft, const char *path)
{
    EACH (edit, &draft->edits) {
        if (text_equal(edit->path, path))
            return edit->deleted ? " [you have moved or deleted it]" : " [you have edited it]";
    }
    return "";
}

static bool run_search(const struct use *use, struct error *err)
{
    struct search_query query = {.text = use_text(use, "query"), .limit = MOST_HITS + 1};
    const struct draft *draft = use->job->draft;
    struct hits hits = {0};

    /* Indexing a large wiki takes seconds, too long to repeat after each edit. */
    if (!use->toolbox->index &&
        !search_open_snapshot(use->arena, draft->base, &use->toolbox->index, err))
        return false;
    if (!search_run(use->arena, use->toolbox->index, &query, &hits, err))
        return false;
    for (size_t i = 0; i < size_min(hits.count, MOST_HITS); i++) {
        const struct hit *hit = &hits.items[i];

        buf_format(use->out, "%s:%d: %s%s\n  %s\n", hit->path, hit->line,
                   text_excerpt(use->arena, str_of(hit->title), TITLE_LIMIT),
                   change_note(draft, hit->path),
                   text_excerpt(use->arena, str_of(hit->snippet), SNIPPET_LIMIT));
    }
    if (hits.count > MOST_HITS)
        buf_text(use->out, "[weaker hits were left out]\n");
    if (hits.count == 0)
        buf_text(use->out, "No page has these words.\n");
    return true;
}

const struct tool search_tool = {
    TOOL_SEARCH,
    "search",
    "Find the pages that best match some words, in the wiki as it was before your edits.",
    {{"query", PARAMETER_TEXT, true, "Words, an identifier, or a \"quoted phrase\""}},
    run_search,
};

/* An `offset` if one is given, else where `line` starts. */
static size_t start_of_reading(const struct use *use, struct str text)
{
    size_t offset = use_number(use, "offset");

    if (offset)
        return offset;
    for (size_t line = 1; line < use_number(use, "line") && offset < text.len; offset++)
        line += text.ptr[offset] == '\n';
    return offset;
}

#define LINE_PARAMETER                                                                             \
    {                                                                                              \
        "line", PARAMETER_NUMBER, false, "The line to start at"                                    \
    }

static bool run_read(const struct use *use, struct error *err)
{
    const char *path;
    struct str text;

    if (!use_page_path(use, "path", &path, err) || !use_page_bytes(use, path, &text, err))
        return false;
    text = page_view(use->arena, text);

    size_t start = start_of_reading(use, text);

    if (start == 0)
        use_show_backlinks(use, "Linked from", path);
    buf_format(use->out, "Text of %s:\n", path);
    return use_show(use, text, start, false, err);
}

const struct tool read_tool = {
    TOOL_READ,
    "read",
    "Read a page exactly as your draft has it, and see which pages link to it.",
    {{"path", PARAMETER_TEXT, true, "The page's path from the wiki's root"},
     LINE_PARAMETER,
     OFFSET_PARAMETER},
    run_read,
};

/* Diffs name a file from the repository's root, and the list of sources from the wiki's. */
static const char *find_source(const struct use *use, const char *given)
{
    const char *path = path_clean(use->arena, given);
    const struct strings *sources = &use->job->source_files;
    struct str text;

    if (strings_has(sources, path) || raw_read(use->arena, use->job->draft->base, path, &text))
        return path;
    EACH (source, sources) {
        const char *from_top = path_join(use->arena, use->job->wiki->prefix, *source);

        if (text_equal(path_clean(use->arena, from_top), path))
            return *source;
    }
    return NULL;
}

static bool run_source(const struct use *use, struct error *err)
{
    const char *given = use_text(use, "path");
    const char *path = find_source(use, given);
    struct str text;

    if (!path)
        return FAIL_HINT(
            err, "only raw sources and the files under \"Source files of these pages\" can be read",
            "'%s' is not a source of the pages in this run", given);
    if (!prompt_source_text(use->job, path, &text))
        return FAIL(err, "'%s' is gone, too large, or not text", path);
    return use_show(use, text, start_of_reading(use, text), true, err);
}

const struct tool source_tool = {
    TOOL_SOURCE,
    "source",
    "Read a raw source, or a repository file that this run's pages depend on, as it is now.",
    {{"path", PARAMETER_TEXT, true, "A path from the list of source files or of raw sources"},
     LINE_PARAMETER,
     OFFSET_PARAMETER},
    run_source,
};
