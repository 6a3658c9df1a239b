#include "facts/suggest.h"

#include "base/unicode.h"
#include "corpus/text/statements.h"

#include <ctype.h>
#include <math.h>

enum {
    PAGES_READ = 500,
    PER_PAGE = 2,
    WORDS_BEFORE = 3,
    WORDS_AFTER = 1,
    LONGEST_FACT = 60, /* tokens */
};

struct ranked_nodes {
    VEC(const struct node *);
};

static int by_inbound(const void *a, const void *b)
{
    const struct node *one = *(const struct node *const *)a;
    const struct node *other = *(const struct node *const *)b;

    if (one->inbound != other->inbound)
        return one->inbound > other->inbound ? -1 : 1;
    return strcmp(one->page->path, other->page->path);
}

static int by_score(const void *a, const void *b)
{
    const struct suggestion *one = a;
    const struct suggestion *other = b;

    if (one->score != other->score)
        return one->score > other->score ? -1 : 1;
    return text_equal(one->page, other->page) ? one->line - other->line
                                              : strcmp(one->page, other->page);
}

/* Longer figures are less likely to be there by chance, and a rule makes one matter. */
static double specificity(const struct statement *statement, const struct token **anchor)
{
    double best = 0;
    double rest = 0;

    EACH (token, &statement->tokens) {
        double weight = token->kind != TOKEN_FIGURE || token->link ? 0
                        : isdigit((unsigned char)token->text.ptr[0])
                            ? 2 + (double)size_min(token->text.len, 4) / 2
                            : 1;

        if (weight > best) {
            best = weight;
            *anchor = token;
        }
        rest += weight > 0 || token->kind == TOKEN_LITERAL ||
                word_among(token->normal, "must never only");
    }
    return best ? best + fmin(rest, 3) / 2 : 0;
}

static const char *words_around(struct arena *arena, const struct tokens *tokens,
                                const struct token *anchor)
{
    size_t at = (size_t)(anchor - tokens->items);
    size_t from = at;
    size_t to = at + 1;

    while (from && at - from < WORDS_BEFORE && tokens->items[from - 1].kind != TOKEN_MARK &&
           !target_is_url(tokens->items[from - 1].normal))
        from--;
    while (to < tokens->count && to - at <= WORDS_AFTER && tokens->items[to].kind != TOKEN_MARK &&
           !target_is_url(tokens->items[to].normal))
        to++;

    struct tokens words = tokens_slice(tokens, from, to);

    return words.count > 1 ? tokens_text(arena, &words).ptr : NULL;
}

static bool is_guarded(const struct canaries *canaries, const struct page *page,
                       const struct statement *statement)
{
    EACH (canary, canaries)
        if (text_equal(canary->page, page->path) &&
            regex_find(canary->regex, statement->text, 0, NULL) == REGEX_FOUND)
            return true;
    return false;
}

/* With a second match, the fact could go and the canary live on. */
static bool stands_once(const struct statements *statements, const char *text)
{
    size_t count = 0;

    EACH (statement, statements)
        count += str_find(statement->text, str_of(text)) != NULL;
    return count == 1;
}

static void suggest_from(struct arena *arena, const struct node *node,
                         const struct canaries *canaries, struct suggestions *out)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct statements statements = page_statements(scratch, node->page);
    struct suggestions found = {0};
    size_t taken = 0;

    EACH (statement, &statements) {
        const struct token *anchor = NULL;
        bool is_claim = statement->kind == STATEMENT_SENTENCE || statement->kind == STATEMENT_ROW;
        double score = is_claim && statement->tokens.count <= LONGEST_FACT
                           ? specificity(statement, &anchor)
                           : 0;
        const char *text = anchor ? words_around(scratch, &statement->tokens, anchor) : NULL;

        if (text && !is_guarded(canaries, node->page, statement))
            PUSH(scratch, &found,
                 (struct suggestion){node->page->path, statement->line, text, statement->text.ptr,
                                     node->inbound, score * log2(2 + (double)node->inbound)});
    }
    SORT(&found, by_score);
    EACH (suggestion, &found) {
        struct canary canary = {0};

        if (taken == PER_PAGE || !stands_once(&statements, suggestion->text))
            continue;
        canary.regex = regex_fixed(
            scratch, regex_quote(scratch, utf8_repair(scratch, str_of(suggestion->text)).ptr));
        if (canary_find(&canary, node->page) != REGEX_FOUND)
            continue;
        suggestion->text = text_copy(arena, suggestion->text);
        suggestion->fact = text_copy(arena, suggestion->fact);
        PUSH(arena, out, *suggestion);
        taken++;
    }
}

struct suggestions canaries_suggest(struct arena *arena, const struct snapshot *snapshot,
                                    const struct canaries *canaries, size_t limit)
{
    struct ranked_nodes nodes = {0};
    struct suggestions all = {0};

    EACH (node, &snapshot->nodes)
        if (!snapshot_read_only(snapshot, node->page->path))
            PUSH(arena, &nodes, node);
    SORT(&nodes, by_inbound);
    for (size_t i = 0; i < nodes.count && (i < PAGES_READ || all.count < limit); i++)
        suggest_from(arena, nodes.items[i], canaries, &all);
    SORT(&all, by_score);
    all.count = size_min(all.count, limit);
    return all;
}
