/* A page: frontmatter, marks, links, anchors, blocks and statements. */
#include "corpus/links/anchors.h"
#include "corpus/page/link_marks.h"
#include "corpus/text/statements.h"
#include "fuzz.h"

static void check_marks_come_out_again(struct arena *arena, const struct page *page)
{
    struct link_marks marks;
    struct buf restored = {.arena = arena};

    marks_restore(&marks, marks_insert(arena, page, &marks), &restored);
    PROMISE(str_equal(buf_str(&restored), str_slice(page->bytes, page->body_start, SIZE_MAX)));
}

/* A fixer overwrites a link's span, so it must hold the target and nothing else. */
static void check_span(const struct page *page, const struct link *link)
{
    PROMISE(link->span.start <= link->span.end && link->span.end <= page->bytes.len);

    struct str written = span_text(page->bytes, link->span);
    bool escaped = link->in_frontmatter || str_count(written, '\\') || str_count(written, '&') ||
                   str_count(written, '\0');

    PROMISE(written.len == 0 || escaped ||
            str_equal(str_trim(written), str_trim(str_of(link->target))));
}

static void fuzz(struct arena *arena, struct str input)
{
    const struct page *page = page_parse(arena, input.len % 2 ? "a.md" : "a.mdx", input);

    PROMISE(page->body_start <= input.len);
    check_marks_come_out_again(arena, page);
    EACH (link, &page->links)
        check_span(page, link);
    anchors_of(arena, &(struct site){profile_named("plain")}, page, ANCHORS_ALL);
    page_statements(arena, page);
}
