/* Mutations that lose or alter a single fact, and leave the wiki valid. */
#include "corpus/text/statements.h"
#include "eval/mutation.h"
#include "fix/fixers.h"

#include <ctype.h>

/* A sentence or a table row with no link in it, and where it is written. */
struct mutation_site {
    const struct page *page;
    const struct statement *statement;
    struct span span;
};

/* The length of the start of `source` that reads as `text`, however it is wrapped; or 0. */
static size_t match(const char *source, struct str text)
{
    const char *at = source;

    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == ' ' && isspace((unsigned char)*at))
            at += strspn(at, " \t\r\n");
        else if (*at++ != text.ptr[i])
            return 0;
    }
    return (size_t)(at - source);
}

static bool locate(struct mutation_site *place, struct span line)
{
    const struct statement *statement = place->statement;

    place->span = line;
    if (statement->kind == STATEMENT_ROW)
        return true;
    for (size_t start = line.start; start < line.end; start++) {
        size_t length = match(place->page->bytes.ptr + start, statement->text);

        place->span = (struct span){start, start + length};
        if (length)
            return true;
    }
    return false;
}

/* Dropping what stands twice would do no harm. */
static bool is_unique(const struct snapshot *snapshot, const struct statement *statement)
{
    size_t count = 0;

    EACH (node, &snapshot->nodes) {
        if (!statement_may_stand_in(statement, node->page))
            continue;

        AUTO_ARENA struct arena *scratch = arena_new();
        struct statements others = page_statements(scratch, node->page);

        EACH (other, &others)
            count += text_equal(other->normal, statement->normal);
    }
    return count == 1;
}

static bool has_link(const struct statement *statement)
{
    EACH (token, &statement->tokens)
        if (token->link)
            return true;
    return false;
}

/* Tries `make` on one statement after another. */
static bool on_some_fact(struct mutator *mutator, const struct page *page,
                         bool (*make)(struct mutator *mutator, const struct mutation_site *place))
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct statements all = page_statements(scratch, page);
    struct line_spans lines = page_line_spans(scratch, page);
    size_t first = mutator_draw(mutator, all.count);

    for (size_t i = 0; i < all.count; i++) {
        const struct statement *statement = &all.items[(first + i) % all.count];
        struct mutation_site place = {page, statement};

        if ((statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_ROW) &&
            !has_link(statement) && locate(&place, line_span(lines, statement->line)) &&
            make(mutator, &place))
            return true;
    }
    return false;
}

static bool finish(struct mutator *mutator, const struct mutation_site *place, struct span span,
                   const char *text)
{
    return is_unique(mutator->draft->base, place->statement) &&
           mutator_splice(mutator, place->page, span, text);
}

/* The next whole number from byte `from` on that stands as a word; empty when there is none. */
static struct span next_number(const struct mutation_site *place, size_t from)
{
    const char *bytes = place->page->bytes.ptr;

    for (size_t at = from; at < place->span.end; at++) {
        size_t digits = strspn(bytes + at, "0123456789");

        if (digits && digits < 10 && (at == 0 || isspace((unsigned char)bytes[at - 1])))
            return (struct span){at, at + digits};
    }
    return (struct span){0};
}

static bool change_number_in(struct mutator *mutator, const struct mutation_site *place)
{
    struct span number = next_number(place, place->span.start);
    size_t value = strtoul(place->page->bytes.ptr + number.start, NULL, 10);

    return number.end && finish(mutator, place, number,
                                text_format(mutator->draft->arena, "%zu",
                                            value + 1 + mutator_draw(mutator, value + 1)));
}

static bool drop_sentence_in(struct mutator *mutator, const struct mutation_site *place)
{
    return place->statement->kind == STATEMENT_SENTENCE && place->statement->block->level == 0 &&
           next_number(place, place->span.start).end && finish(mutator, place, place->span, "");
}

static bool drop_row_in(struct mutator *mutator, const struct mutation_site *place)
{
    return place->statement->kind == STATEMENT_ROW && finish(mutator, place, place->span, "");
}

static bool flip_negation_in(struct mutator *mutator, const struct mutation_site *place)
{
    static const char *const flips[][2] = {
        {" not ", " "}, {" never ", " always "}, {" must ", " must not "}, {" may ", " may not "}};

    for (size_t i = 0; i < COUNT_OF(flips); i++) {
        const char *at = str_find(page_slice(place->page, place->span), str_of(flips[i][0]));
        size_t start = at ? (size_t)(at - place->page->bytes.ptr) : 0;

        if (at && !text_starts(at + strlen(flips[i][0]), "not"))
            return finish(mutator, place, (struct span){start, start + strlen(flips[i][0])},
                          flips[i][1]);
    }
    return false;
}

static bool swap_values_in(struct mutator *mutator, const struct mutation_site *place)
{
    struct span first = next_number(place, place->span.start);
    struct span second = first.end ? next_number(place, first.end) : first;
    struct str one = page_slice(place->page, first);
    struct str other = page_slice(place->page, second);
    struct str between = page_slice(place->page, (struct span){first.end, second.start});

    return second.end && !str_equal(one, other) &&
           finish(mutator, place, (struct span){first.start, second.end},
                  text_format(mutator->draft->arena, "%.*s%.*s%.*s", STR_ARG(other),
                              STR_ARG(between), STR_ARG(one)));
}

bool change_number(struct mutator *mutator, const struct page *page)
{
    return on_some_fact(mutator, page, change_number_in);
}

bool drop_sentence(struct mutator *mutator, const struct page *page)
{
    return on_some_fact(mutator, page, drop_sentence_in);
}

bool drop_row(struct mutator *mutator, const struct page *page)
{
    return on_some_fact(mutator, page, drop_row_in);
}

bool flip_negation(struct mutator *mutator, const struct page *page)
{
    return on_some_fact(mutator, page, flip_negation_in);
}

bool swap_values(struct mutator *mutator, const struct page *page)
{
    return on_some_fact(mutator, page, swap_values_in);
}

const struct named_mutation fact_mutations[] = {
    {"number changed", change_number},   {"sentence dropped", drop_sentence},
    {"table row dropped", drop_row},     {"negation flipped", flip_negation},
    {"two values swapped", swap_values}, {0},
};
