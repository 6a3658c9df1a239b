/* Pointers: text that only names a page, or repeats what that page says of itself. */
#include "facts/steps.h"

#include "base/path.h"
#include "corpus/text/name_match.h"

#include <string.h>

static const struct link *link_labelled(const struct fact *fact, const struct token *label)
{
    EACH (link, &fact->statement->links)
        if (text_equal(link->target, label->link->target))
            return link;
    return NULL;
}

static struct target target_of(const struct fact *fact, const struct link *link)
{
    return fact_target(fact, (size_t)(link - fact->statement->links.items));
}

bool label_names_target(const struct fact *fact, const struct token *label)
{
    const struct link *link = link_labelled(fact, label);

    if (!link)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = target_of(fact, link).page;
    const char *key = name_key(scratch, link->label);
    const char *names[] = {link->target, path_name(link->target), path_stem(scratch, link->target),
                           page ? page->title : ""};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (*key && text_equal(key, name_key(scratch, names[i])))
            return true;
    return link->form == LINK_WIKI && strstr(link->target, link->label);
}

/* The text as one string to compare, without the marks at its ends or the signs of markup. */
static const char *bare(struct arena *arena, const struct tokens *tokens)
{
    struct tokens kept = {0};

    EACH (token, tokens)
        if ((kept.count || token->kind != TOKEN_MARK) && !word_among(token->normal, "` * \\") &&
            !(token->link && token->kind == TOKEN_LITERAL && target_is_url(token->normal)))
            PUSH(arena, &kept, *token);
    while (kept.count && token_is_mark(&kept.items[kept.count - 1], ".:;"))
        kept.count--;
    return name_key(arena, tokens_normal(arena, &kept, true));
}

static bool ends_in_ellipsis(const struct tokens *text)
{
    const struct token *last = &text->items[text->count - 1];

    return str_is(last->text, "…") || str_is(last->text, "...") ||
           (text->count > 1 && token_is_mark(last, ".") && token_is_mark(last - 1, "."));
}

bool quotes_page(const struct tokens *text, struct sheet *sheet)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *quote = bare(scratch, text);

    EACH (first, sheet) {
        const char *rest = quote;

        for (struct fact *fact = first; *rest && facts_share_block(fact, first);
             fact = fact_next(fact)) {
            const char *said = bare(scratch, &fact->statement->tokens);

            if (text_starts(said, rest) && ends_in_ellipsis(text))
                return true;
            if (!text_starts(rest, said))
                break;
            rest += strlen(said);
        }
        if (!*rest)
            return true;
    }
    return !*quote;
}

static bool describes(const struct tokens *text, struct sheet *from, const struct page *page)
{
    struct auditor *auditor = from->auditor;
    struct side *side =
        from->snapshot == auditor->after.snapshot ? &auditor->after : &auditor->before;
    const char *quote = bare(auditor->arena, text);

    if (!*quote || !page)
        return !*quote;

    struct tokens summary = tokens_of_text(auditor->arena, str_of(page->summary));
    const char *whole = bare(auditor->arena, &summary);

    return text_equal(whole, quote) || (text_starts(whole, quote) && ends_in_ellipsis(text)) ||
           quotes_page(text, sheet_open(auditor, side, page));
}

static bool is_removed(const struct auditor *auditor, struct target to)
{
    return to.page && !snapshot_page(auditor->after.snapshot, to.path);
}

/* The reader loses no way to the page: it is gone, or another link leads there. */
static bool is_spare(const struct sheet *old, struct target to)
{
    return to.state == TARGET_NO_FILE || !old->twin || sheet_links_to(old->twin, to.path) ||
           is_removed(old->auditor, to);
}

/* A list item that is a page's name as a link, and perhaps its own description. Under a sentence
 * that leads in to it, or as a step, even that says something. */
static bool is_entry(struct fact *first)
{
    struct auditor *auditor = first->sheet->auditor;
    const struct block *block = first->statement->block;
    bool is_new = first->sheet->snapshot == auditor->after.snapshot;
    struct tokens tokens = tokens_of_block(auditor->arena, block);
    size_t label = 0;

    if (!block->group || block->step || !fact_is(first, STATEMENT_SENTENCE) ||
        !tokens.items->link || !link_labelled(first, tokens.items))
        return false;
    while (label < tokens.count && tokens.items[label].link == tokens.items->link)
        label++;

    struct target to = target_of(first, link_labelled(first, tokens.items));
    struct tokens rest = tokens_slice(&tokens, label, tokens.count);

    /* Whatever the entry of a removed page called it, it was only a name. */
    if (!label_names_target(first, tokens.items) && (is_new || !is_removed(auditor, to)))
        return false;
    if (is_new ? !to.page || (first->leans && !first->lead->statement->links.count)
               : !is_spare(first->sheet, to))
        return false;
    return describes(&rest, first->sheet, to.page);
}

/* "See X", where X is the name of the page that it links to. */
static bool only_points(const struct fact *fact)
{
    const struct tokens *tokens = &fact->statement->tokens;

    EACH (token, tokens)
        if (token->link ? !label_names_target(fact, token)
                        : token->kind != TOKEN_MARK && !word_among(token->normal, "see also and"))
            return false;
    return fact->statement->links.count && text_equal(tokens->items->normal, "see");
}

void excuse_entries(struct sheet *sheet)
{
    EACH (first, sheet) {
        if (!first->fate && sheet->snapshot == sheet->auditor->after.snapshot && only_points(first))
            first->fate = FATE_EXCUSED;
        if (first->fate || facts_share_block(first, fact_previous(first)) || !is_entry(first))
            continue;
        for (struct fact *fact = first; facts_share_block(fact, first); fact = fact_next(fact))
            fact->fate = fact->fate ? fact->fate : FATE_EXCUSED;
    }
}
