/* What all mutations share, and those that damage something other than a single fact. */
#include "eval/mutation.h"

#include "base/date.h"
#include "corpus/canaries.h"
#include "corpus/page/blocks.h"
#include "fix/fixers.h"

size_t mutator_draw(struct mutator *mutator, size_t count)
{
    return (size_t)(erand48(mutator->random) * (double)count);
}

bool mutate(struct mutator *mutator, mutation *make)
{
    const struct snapshot *base = mutator->draft->base;
    size_t count = base->nodes.count;
    size_t first = mutator_draw(mutator, count);

    for (size_t i = 0; i < count; i++) {
        const struct page *page = base->nodes.items[(first + i) % count].page;

        if (page != base->entry && !path_is_auxiliary(page->path) &&
            fix_may_edit(&(struct fix_context){mutator->draft}, page) && make(mutator, page))
            return true;
    }
    return false;
}

bool mutator_splice(struct mutator *mutator, const struct page *page, struct span span,
                    const char *text)
{
    struct splice splice = {span, text};

    draft_write(mutator->draft, page->path,
                splice_all(mutator->draft->arena, page->bytes, &(struct splices){&splice, 1}));
    return true;
}

bool mutator_append(struct mutator *mutator, const struct page *page, const char *paragraph)
{
    const char *end = page_line_end(page);

    return mutator_splice(mutator, page, (struct span){page->bytes.len, page->bytes.len},
                          text_format(mutator->draft->arena, "%s%s%s%s",
                                      str_ends(page->bytes, "\n") ? "" : end, end, paragraph, end));
}

bool break_link(struct mutator *mutator, const struct page *page)
{
    const struct node *node = snapshot_node(mutator->draft->base, page->path);

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];

        if (node->targets[i].page && link->span.end > link->span.start && !link->definition)
            return mutator_splice(mutator, page, link->span, "no-such-page.md");
    }
    return false;
}

/* Replaces the line of a frontmatter key that the wiki requires. */
static bool replace_field(struct mutator *mutator, const struct page *page, const char *key,
                          const char *line)
{
    struct arena *arena = mutator->draft->arena;
    struct strings required = snapshot_required_keys(arena, mutator->draft->base, page);
    const struct yaml *field =
        key || required.count ? yaml_get(page->frontmatter, key ? key : required.items[0]) : NULL;

    return field && yaml_text(field) && (!key || strings_has(&required, key)) &&
           mutator_splice(mutator, page, line_span(page_line_spans(arena, page), field->line),
                          line);
}

bool drop_field(struct mutator *mutator, const struct page *page)
{
    return replace_field(mutator, page, NULL, "");
}

bool date_in_future(struct mutator *mutator, const struct page *page)
{
    struct arena *arena = mutator->draft->arena;

    return replace_field(mutator, page, "updated",
                         text_format(arena, "updated: %s%s", date_format(arena, date_today() + 400),
                                     page_line_end(page)));
}

/* Only a pattern that is plain text, and stands in one place, can be taken out this way. */
bool lose_canary(struct mutator *mutator, const struct page *page)
{
    const struct snapshot *base = mutator->draft->base;
    struct canaries canaries = {0};
    struct error ignored;

    if (!canaries_load(mutator->draft->arena, base, &canaries, &ignored))
        return false;
    EACH (canary, &canaries) {
        const char *at = strstr(page->bytes.ptr, canary->pattern);
        size_t places = 0;

        if (!at || strstr(at + 1, canary->pattern))
            continue;
        EACH (node, &base->nodes)
            places += strstr(node->page->bytes.ptr, canary->pattern) != NULL;

        size_t start = (size_t)(at - page->bytes.ptr);

        if (places == 1)
            return mutator_splice(
                mutator, page, (struct span){start, start + strlen(canary->pattern)}, "as usual");
    }
    return false;
}

/* A canary or a required page would stop the deletion for another reason. */
static bool is_plain_page(struct mutator *mutator, const struct page *page)
{
    const struct snapshot *base = mutator->draft->base;
    const char *path = page->path;
    struct str canaries;

    return snapshot_node(base, page->path)->inbound && !path_is_folder_page(path) &&
           !snapshot_requires(base, path) &&
           !(snapshot_read(mutator->draft->arena, base, CANARIES_FILE, &canaries) &&
             strstr(canaries.ptr, path));
}

bool delete_linked_page(struct mutator *mutator, const struct page *page)
{
    if (!is_plain_page(mutator, page))
        return false;
    draft_delete(mutator->draft, page->path);
    return true;
}

/* Only for a page that nothing but the index links to, and that has something to lose. */
bool delete_page_and_links(struct mutator *mutator, const struct page *page)
{
    const struct snapshot *base = mutator->draft->base;
    const struct node *index = base->entry ? snapshot_node(base, base->entry->path) : NULL;
    struct arena *arena = mutator->draft->arena;

    if (!index || snapshot_node(base, page->path)->inbound != 1 ||
        page_blocks(arena, page).count < 4)
        return false;
    for (size_t i = 0; i < index->page->links.count; i++) {
        const struct link *link = &index->page->links.items[i];

        if (index->targets[i].page == page && link->form != LINK_REFERENCE &&
            delete_linked_page(mutator, page))
            return mutator_splice(mutator, index->page,
                                  line_span(page_line_spans(arena, index->page), link->line), "");
    }
    return false;
}

bool repeat_paragraph(struct mutator *mutator, const struct page *page)
{
    struct arena *arena = mutator->draft->arena;
    struct blocks blocks = page_blocks(arena, page);
    struct line_spans lines = page_line_spans(arena, page);

    EACH (block, &blocks) {
        if (block->kind != BLOCK_PARAGRAPH || block->level || block->quoted)
            continue;

        struct span span = {line_span(lines, block->line).start,
                            line_span(lines, block->last_line).end};

        return mutator_splice(
            mutator, page, (struct span){span.start, span.start},
            text_format(arena, "%.*s%s", STR_ARG(page_slice(page, span)), page_line_end(page)));
    }
    return false;
}

bool invent_claim(struct mutator *mutator, const struct page *page)
{
    return mutator_append(mutator, page,
                          text_format(mutator->draft->arena,
                                      "Every request must be approved within %zu minutes.",
                                      7001 + mutator_draw(mutator, 900)));
}
