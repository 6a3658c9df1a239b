#include "facts/citations.h"

#include "base/regex.h"
#include "corpus/text/tokens.h"

/* Old sources that are fetched again for one page whose new text cites nothing itself. */
enum {
    MOST_OLD_SOURCES = 4
};

#define ARXIV_NUMBER "\\K(?:\\d{4}\\.\\d{4,5}|[a-z-]+(?:\\.[a-z]{2})?/\\d{7})(?!\\d)"

static const char ARXIV_ID[] = "(?i)arxiv(?:\\.org/(?:abs|pdf|html)/|[:. ] ?)" ARXIV_NUMBER;

/* The host counts: elsewhere, a real paper's id does not show that the address exists. */
static const char ARXIV_URL[] =
    "(?i)^https?://(?:[a-z]+\\.)*"
    "(?:arxiv\\.org/(?:abs|pdf|html)/|doi\\.org/10\\.48550/arxiv\\.)" ARXIV_NUMBER;

struct finder {
    struct arena *arena;
    const struct page *page;
    struct regex *arxiv;
    struct citations found;
};

const char *arxiv_id_of(struct arena *arena, const char *url)
{
    struct str id;

    if (!strcasestr(url, "arxiv"))
        return NULL;

    AUTO_ARENA struct arena *scratch = arena_new();
    bool found = regex_find(regex_fixed(scratch, ARXIV_URL), str_of(url), 0, &id) == REGEX_FOUND;

    return found ? str_copy(arena, id) : NULL;
}

static void add_url(struct finder *finder, const char *url, int line, const char *context)
{
    if (strncasecmp(url, "http://", strlen("http://")) != 0 &&
        strncasecmp(url, "https://", strlen("https://")) != 0)
        return;
    PUSH(
        finder->arena, &finder->found,
        (struct citation){url, finder->page->path, line, arxiv_id_of(finder->arena, url), context});
}

static bool has_paper(const struct citations *citations, size_t from, struct str id)
{
    for (size_t i = from; i < citations->count; i++)
        if (citations->items[i].arxiv_id && str_is(id, citations->items[i].arxiv_id))
            return true;
    return false;
}

static void add_text(struct finder *finder, struct str text, int line, const char *context,
                     size_t first)
{
    struct tokens tokens = tokens_of_text(finder->arena, text);
    size_t from = 0;

    EACH (token, &tokens)
        add_url(finder, token->normal, line, context);
    for (struct str id; regex_find(finder->arxiv, text, from, &id) == REGEX_FOUND;) {
        if (!has_paper(&finder->found, first, id))
            add_url(finder, text_format(finder->arena, "https://arxiv.org/abs/%.*s", STR_ARG(id)),
                    line, context);
        from = (size_t)(id.ptr - text.ptr) + id.len;
    }
}

static void add_block(struct finder *finder, const struct block *block)
{
    const char *context = str_copy(finder->arena, block->text);
    size_t first = finder->found.count;
    struct buf prose = {.arena = finder->arena};

    EACH (piece, &block->pieces) {
        if (piece->target && !piece->embed)
            add_url(finder, piece->target, block->line, context);
        /* A label that spells out a URL is not the place that the link leads to. */
        if (piece->kind == PIECE_TEXT && !(piece->target && str_find(piece->text, str_of("://"))))
            buf_add(&prose, piece->text);
        else
            buf_char(&prose, ' ');
    }
    add_text(finder, buf_str(&prose), block->line, context, first);
}

static void add_sources(struct finder *finder, const struct yaml *node)
{
    if (node->kind == YAML_TEXT)
        add_text(finder, str_of(node->text), node->text_line, "", finder->found.count);
    EACH (child, &node->children)
        add_sources(finder, child);
}

struct citations page_citations(struct arena *arena, const struct page *page)
{
    struct finder finder = {arena, page, regex_fixed(arena, ARXIV_ID)};
    struct blocks blocks = page_blocks(arena, page);
    const struct yaml *sources = yaml_get(page->frontmatter, "sources");

    if (sources)
        add_sources(&finder, sources);
    EACH (block, &blocks)
        if (block->kind != BLOCK_CODE && block->kind != BLOCK_HTML)
            add_block(&finder, block);
    EACH (link, &page->links)
        if (link->form == LINK_HTML && !link->embed)
            add_url(&finder, link->target, link->line, link->label);
    return finder.found;
}

static struct str source_key(const struct citation *citation)
{
    return str_of(citation->arxiv_id ? citation->arxiv_id : citation->url);
}

static void add_needed(struct arena *arena, const struct page *page, const struct map *old_sources,
                       const struct map *old_passages, struct citations *out)
{
    struct citations cited = page_citations(arena, page);
    struct map listed = {.arena = arena};
    size_t from_frontmatter = 0;

    EACH (citation, &cited) {
        bool in_frontmatter = !*citation->context;

        citation->is_new = !map_has(old_sources, source_key(citation));
        if (!citation->is_new &&
            (in_frontmatter ? ++from_frontmatter > MOST_OLD_SOURCES
                            : map_has(old_passages, str_of(citation->context))))
            continue;
        if (map_add(&listed, str_of(citation->url)))
            PUSH(arena, out, *citation);
    }
}

struct citations citations_of_change(struct arena *arena, const struct change *change)
{
    struct map old_sources = {.arena = arena};
    struct map old_passages = {.arena = arena};
    struct citations out = {0};

    EACH (file, &change->files) {
        struct citations cited =
            file->before ? page_citations(arena, file->before) : (struct citations){0};

        EACH (citation, &cited) {
            map_add(&old_sources, source_key(citation));
            map_add(&old_passages, str_of(citation->context));
        }
    }
    EACH (file, &change->files)
        if (file->after)
            add_needed(arena, file->after, &old_sources, &old_passages, &out);
    return out;
}
