/* Sourcing: a new figure stands in a cited source, and a changed fact in the source that its page
 * follows. The evidence is what groom fetched itself, never what the maintainer says it read. */
#include "facts/source_support.h"
#include "validators/conservation.h"

static struct backing *backing_for(struct trial *trial, const char *page)
{
    bool own_only = trial_demands(trial, POST_FOLLOWS_SOURCES);
    void **slot = map_slot(&trial->facts->backings, str_of(own_only ? page : ""));

    if (!*slot) {
        struct backing *backing = NEW(trial->arena, struct backing);

        *backing = (struct backing){trial->arena, trial->facts->options.lexicon};
        EACH (item, trial->evidence)
            if (item->state == EVIDENCE_FOUND && item->text.len &&
                (!own_only || text_equal(item->page, page)))
                PUSH(trial->arena, &backing->texts, str_copy(trial->arena, item->text));
        *slot = backing;
    }
    return *slot;
}

static bool is_new_term(const struct difference *difference, const struct term *term)
{
    const struct terms *new = difference->new.terms;
    const struct terms *old = difference->old.terms;

    if (!old || terms_count(old, term->key) < terms_count(new, term->key))
        return true;

    /* Two figures that changed places are both new where they stand. */
    size_t index = (size_t)(term - new->items);

    return term->kind == TERM_EXACT && old->count == new->count &&
           !text_equal(old->items[index].key, term->key) && old->items[index].kind == TERM_EXACT;
}

static bool is_citation(const struct term *term)
{
    return target_is_url(term->key) ||
           (term->token->link && target_is_url(term->token->link->target));
}

static bool is_empty_word(const struct term *term)
{
    return (term->kind == TERM_WORD && (term->traits & (TRAIT_PLAIN | TRAIT_NEUTRAL))) ||
           term->token->kind == TOKEN_SYMBOL || word_among(term->word, "now source according");
}

static bool has_figure(struct arena *arena, const struct terms *terms, const char *figure)
{
    EACH (term, terms) {
        struct strings figures = figures_of(arena, term);

        if (strings_has(&figures, figure))
            return true;
    }
    return false;
}

static bool drop_same_figure(struct arena *arena, const struct difference *one,
                             const struct difference *other)
{
    EACH (term, one->old.terms)
        if (term->token->kind == TOKEN_FIGURE && !terms_count(one->new.terms, term->key) &&
            has_figure(arena, other->old.terms, term->key) &&
            !has_figure(arena, other->new.terms, term->key))
            return true;
    return false;
}

/* A command may share no word with the source, and still take the figure that a sentence on its
 * page took in place of the same old one. */
static bool stands_in_place(struct trial *trial, const struct difference *difference,
                            const struct term *term)
{
    struct backing *backing = backing_for(trial, difference->new.path);

    if (backing_has_in_place(backing, difference->new.terms, term))
        return true;

    struct terms alone = terms_view(term, 1);

    EACH (other, &trial->facts->differences) {
        if (other == difference || other->kind != DIFFERENCE_ALTERED || !difference->old.terms ||
            !text_equal(other->new.path, difference->new.path) ||
            !drop_same_figure(trial->arena, other, difference))
            continue;
        EACH (model, other->new.terms)
            if (model->token->kind == TOKEN_FIGURE && is_new_term(other, model) &&
                has_figure(trial->arena, &alone, model->key) &&
                backing_has_in_place(backing, other->new.terms, model))
                return true;
    }
    return false;
}

static bool is_backed_term(struct trial *trial, const struct difference *difference,
                           const struct term *term)
{
    struct backing *backing = backing_for(trial, difference->new.path);
    struct strings figures = figures_of(trial->arena, term);

    if (figures.count || term->kind == TERM_NAME)
        return stands_in_place(trial, difference, term);
    return backing_has_word(backing, term);
}

bool is_backed_update(struct trial *trial, const struct difference *difference)
{
    const struct terms *old = difference->old.terms;
    const struct terms *new = difference->new.terms;
    size_t gained = 0;
    size_t gained_exact = 0;
    size_t dropped = 0;
    size_t dropped_exact = 0;

    EACH (term, new) {
        if (!is_new_term(difference, term) || is_citation(term) || is_empty_word(term))
            continue;
        if (term_is_logic(term, STRONG_LOGIC) || !is_backed_term(trial, difference, term))
            return false;
        gained++;
        gained_exact += term->kind == TERM_EXACT;
    }
    EACH (term, old) {
        if (terms_count(new, term->key) >= terms_count(old, term->key) || is_empty_word(term))
            continue;
        if (term->kind == TERM_LOGIC)
            return false;
        dropped++;
        dropped_exact += term->kind == TERM_EXACT;
    }

    /* An update puts one thing for another. It is no way to cut a sentence short. */
    return gained && dropped <= gained + 1 && dropped_exact <= gained_exact;
}

/* The wiki already gave this figure beside one of the same words. */
static bool restates_figure(struct trial *trial, const struct terms *terms, const struct term *term)
{
    struct backing old = {trial->arena, trial->facts->options.lexicon};

    EACH (file, &trial->change->files)
        if (file->before)
            PUSH(trial->arena, &old.texts, file->before->bytes.ptr + file->before->body_start);
    if (term + 1 == terms->items + terms->count || term[1].opens_clause)
        return false;

    const char *pair = text_format(trial->arena, "%.*s %.*s", STR_ARG(term->token->text),
                                   STR_ARG(term[1].token->text));

    return strstr(strings_join(trial->arena, &old.texts, "\n"), pair) &&
           backing_has_in_place(&old, terms, term);
}

static bool is_bookkeeping(struct trial *trial, const char *figure)
{
    EACH (item, trial->evidence)
        if (item->arxiv_id && strstr(figure, item->arxiv_id))
            return true;
    return text_equal(figure, date_format(trial->arena, trial->today)) || figure[0] == '^';
}

/* The first new figure that no source has, or NULL. */
static const char *unbacked_figure(struct trial *trial, const struct difference *difference)
{
    struct backing *backing = backing_for(trial, difference->new.path);
    bool in_place = trial_demands(trial, POST_FOLLOWS_SOURCES);

    EACH (term, difference->new.terms) {
        struct strings figures = figures_of(trial->arena, term);
        bool is_footnote = term > difference->new.terms->items &&text_equal(term[-1].key, "^");

        EACH (figure, &figures)
            if (is_new_term(difference, term) && !is_footnote && !is_bookkeeping(trial, *figure) &&
                !(in_place ? stands_in_place(trial, difference, term)
                           : backing_has_figure(backing, *figure)) &&
                !restates_figure(trial, difference->new.terms, term))
                return *figure;
    }
    return NULL;
}

/* A sentence that a refresh adds takes its names, and most of its words, from the sources. */
static bool follows_sources(struct trial *trial, const struct difference *difference)
{
    struct backing *backing = backing_for(trial, difference->new.path);
    size_t backed = 0;
    size_t unbacked = 0;

    EACH (term, difference->new.terms) {
        if (!is_new_term(difference, term) || is_empty_word(term) || term->kind == TERM_LOGIC)
            continue;
        if (figures_of(trial->arena, term).count || backing_has_word(backing, term))
            backed++;
        else if (term->kind == TERM_WORD)
            unbacked++;
        else
            return false;
    }
    return unbacked <= backed;
}

void judge_sourcing(struct trial *trial)
{
    if (!trial_demands(trial, POST_CITES_SOURCES | POST_FOLLOWS_SOURCES))
        return;
    EACH (difference, trial_differences(trial)) {
        if (difference->kind != DIFFERENCE_ADDED && difference->kind != DIFFERENCE_ALTERED)
            continue;

        const char *figure = unbacked_figure(trial, difference);
        const char *quote = trial_quote(trial, difference->new.text);
        bool follows = trial_demands(trial, POST_FOLLOWS_SOURCES);
        struct finding finding = {.path = difference->new.path, .line = difference->new.line};

        if (figure) {
            finding.rule = "evidence.figure";
            finding.subject = figure;
            finding.message =
                text_format(trial->arena, "no %s gives %s for \"%s\"",
                            follows ? "source of this page" : "cited source", figure, quote);
            finding.fix = follows ? "use the figure that the source gives"
                                  : "cite a source that states it, or take it out";
        } else if (follows && difference->kind == DIFFERENCE_ADDED &&
                   !follows_sources(trial, difference)) {
            finding.rule = "evidence.claim";
            finding.subject = quote;
            finding.message =
                text_format(trial->arena, "no source of this page says \"%s\"", quote);
            finding.fix = "write only what the page's sources say";
        }
        if (finding.rule)
            trial_report(trial, finding);
    }
}
