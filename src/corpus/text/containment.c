/* Whether one page says nothing that another does not. */
#include "base/map.h"
#include "base/unicode.h"
#include "corpus/text/statements.h"

#include <ctype.h>

struct holder {
    struct statements statements;
    struct map by_normal;
};

static bool is_unfinished(const struct statement *statement)
{
    const struct token *last = &statement->tokens.items[statement->tokens.count - 1];

    return statement->kind != STATEMENT_SENTENCE || !token_is_mark(last, ".!?") ||
           last->text.ptr[0] == '\xe2' ||
           (statement->tokens.count > 1 && token_is_mark(last - 1, "."));
}

/* How many bytes of `normal` repeat the start of `whole`. */
static size_t shared_start(const char *normal, const char *whole)
{
    size_t length = 0;

    while (normal[length] && normal[length] == whole[length])
        length++;
    return length;
}

/* A cut leaves markup open, which then reads as text, so the source is compared too. */
static bool line_is_cut_off(const struct page *page, const struct statement *statement,
                            const struct page *other)
{
    struct str rest = page->bytes;
    struct str line = {0};

    for (int number = 0; number < statement->block->last_line; number++)
        if (!str_next_line(&rest, &line))
            return false;

    /* The copy may start again on the same line. */
    struct str first = str_slice(page->bytes, page->body_start, page->bytes.len);
    struct str opening;

    first = str_trim(first);
    if (str_next_line(&first, &opening) && line.len > opening.len &&
        str_equal(str_slice(line, line.len - opening.len, line.len), opening))
        line.len -= opening.len;
    line = str_trim(line);
    return line.len && statement->line >= statement->block->last_line - 1 &&
           str_find(other->bytes, line);
}

/* `next` is the statement of the other page that follows the last one found there. Requiring
 * that place keeps "port 80" from passing as the start of any "port 8080". */
static bool is_cut_off(const struct statement *statement, const struct statement *next)
{
    const char *rest = statement->normal + shared_start(statement->normal, next->normal);

    return is_unfinished(statement) && !rest[strspn(rest, " .…")];
}

static const char *source_from(struct arena *arena, const struct page *page, size_t from)
{
    return str_copy(arena, str_trim(str_slice(page->bytes, from, page->bytes.len)));
}

static bool splits_figure(const char *cut)
{
    return isdigit((unsigned char)cut[-1]) &&
           isdigit((unsigned char)cut[*cut == '.' || *cut == ',']);
}

/* A closed row or code block is whole, and a page may well end in "port 80" by design. So a last
 * statement is a cut only when it breaks off in the other's source, and not inside a figure. */
static bool breaks_off(struct arena *arena, const struct page *page,
                       const struct statement *statement, const struct page *other)
{
    struct str tail = page->bytes;
    struct str line;

    for (int number = 1; number < statement->block->line; number++)
        (void)str_next_line(&tail, &line);

    const char *own = text_excerpt(arena, tail, tail.len + 1);
    const char *at = strstr(text_excerpt(arena, other->bytes, other->bytes.len + 1), own);

    return at && *own && !splits_figure(at + strlen(own));
}

static size_t after_title(const struct page *page)
{
    const char *at = page->bytes.ptr + page->body_start;

    at += strspn(at, " \r\n");
    return (size_t)(at - page->bytes.ptr) + (text_starts(at, "# ") ? strcspn(at, "\n") : 0);
}

/* True when the source is the start of the other's, perhaps written twice. A cut can change how
 * all that follows it parses, so no comparison of statements sees every such copy. */
static bool is_truncated_copy(struct arena *arena, const struct page *page,
                              const struct page *other)
{
    enum {
        SHORTEST = 80, /* bytes */
        OVERRUN = 8,   /* by which the second start may happen to go on as the original does */
    };
    const char *own = source_from(arena, page, after_title(page));
    const char *whole = source_from(arena, other, after_title(other));
    const char *starts[] = {own, source_from(arena, page, page->body_start),
                            source_from(arena, page, 0)};
    size_t shared = shared_start(own, whole);

    if (shared < SHORTEST || !own[shared])
        return shared >= SHORTEST && !splits_figure(whole + shared);
    for (size_t cut = shared - OVERRUN; cut <= shared; cut++) {
        const char *again = own + cut + strspn(own + cut, " \t\r\n");

        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (strlen(again) >= cut / 2 &&
                strlen(again) <= strlen(starts[i]) - strlen(own + cut) &&
                text_starts(starts[i], again))
                return true;
    }
    return false;
}

/* The title is judged apart, since a copy often has another. */
static bool is_title(const struct statements *own, const struct statement *statement)
{
    return statement->kind == STATEMENT_HEADING && own->items->kind == STATEMENT_HEADING &&
           own->items->block->level == 1 && text_equal(statement->normal, own->items->normal);
}

/* True when the page starts over after this statement. */
static bool ends_copy(const struct statements *own, const struct statement *statement)
{
    const struct statement *first = own->items;

    if (text_ends(statement->normal, first->normal))
        return true;
    /* What follows must be a repeat of something that came before. */
    for (const struct statement *earlier = first; earlier < statement; earlier++)
        if (text_equal(earlier->normal, statement[1].normal))
            return true;
    return false;
}

bool page_contained_in(const struct page *page, const struct page *other)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct statements own = page_statements(arena, page);
    struct holder holder = {page_statements(arena, other), {.arena = arena}};
    const struct statement *end = holder.statements.items + holder.statements.count;
    const struct statement *next = NULL;
    bool was_cut = false;
    bool says_something = false;

    if (page->past_limit || !own.count || !holder.statements.count)
        return false;
    if (is_truncated_copy(arena, page, other))
        return true;
    EACH (statement, &holder.statements)
        if (!map_has(&holder.by_normal, str_of(statement->normal)))
            map_put(&holder.by_normal, str_of(statement->normal), statement);
    EACH (statement, &own) {
        const struct statement *found =
            next && next < end && text_equal(next->normal, statement->normal)
                ? next
                : map_get(&holder.by_normal, str_of(statement->normal));

        if (is_title(&own, statement)) {
            next = found ? found + 1 : holder.statements.items + 1;
            continue;
        }
        if (!found) {
            if (!next || next >= end)
                return false;

            bool is_last = statement + 1 == own.items + own.count;
            bool copy_ends_here = is_last ? was_cut || breaks_off(arena, page, statement, other)
                                          : ends_copy(&own, statement);

            if (!copy_ends_here ||
                !(is_cut_off(statement, next) || line_is_cut_off(page, statement, other)))
                return false;
        }
        was_cut |= !found;
        says_something |= found && statement->kind != STATEMENT_HEADING;
        next = found ? found + 1 : NULL;
    }
    return says_something;
}
