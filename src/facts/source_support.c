#include "facts/source_support.h"

#include "base/unicode.h"

#include <ctype.h>

enum {
    LONGEST_DATE = 32,     /* bytes, as people write one */
    LONGEST_PASSAGE = 400, /* bytes of a line that are weighed together */
};

/* How much a word of the section or comment above a line counts, and each word that the claim
 * lacks: "metrics_port" is not what a sentence about "the port" speaks of. */
static const double CONTEXT_WEIGHT = 0.5;
static const double STRANGER_COST = 0.02;

static bool is_digit_at(struct str text, size_t index)
{
    return index < text.len && isdigit((unsigned char)text.ptr[index]);
}

static bool stands_whole(struct str text, size_t start, size_t end)
{
    bool joined_before =
        start && (isdigit((unsigned char)text.ptr[start - 1]) ||
                  (text.ptr[start - 1] == '.' && start > 1 && is_digit_at(text, start - 2)));
    bool joined_after = is_digit_at(text, end) ||
                        (end < text.len && text.ptr[end] == '.' && is_digit_at(text, end + 1));

    return !joined_before && !joined_after;
}

/* In lower case, with plain dashes and no thousands separators. */
static struct str plain_figures(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; i < text.len; i++) {
        bool groups = i && text.ptr[i] && strchr(",_", text.ptr[i]) && is_digit_at(text, i - 1) &&
                      is_digit_at(text, i + 1) && is_digit_at(text, i + 2) &&
                      is_digit_at(text, i + 3) && !is_digit_at(text, i + 4);

        if (str_starts(str_slice(text, i, text.len), "–")) {
            buf_char(&out, '-');
            i += strlen("–") - 1;
        } else if (!groups) {
            buf_char(&out, (char)tolower((unsigned char)text.ptr[i]));
        }
    }
    return buf_str(&out);
}

static bool has_date(struct str text, day_t wanted, struct str year)
{
    struct str rest = text;

    for (const char *at; (at = str_find(rest, year));
         rest = str_slice(text, (size_t)(at - text.ptr) + 1, text.len)) {
        size_t start = (size_t)(at - text.ptr);

        for (size_t reach = 1; reach < LONGEST_DATE / 2; reach++) {
            size_t from = start > reach ? start - reach : 0;
            struct str spans[] = {str_slice(text, from, start + year.len),
                                  str_slice(text, start, start + year.len + reach)};

            for (size_t i = 0; i < COUNT_OF(spans); i++) {
                size_t first = (size_t)(spans[i].ptr - text.ptr);
                char written[LONGEST_DATE];
                day_t day;

                snprintf(written, sizeof(written), "%.*s", STR_ARG(spans[i]));
                if (stands_whole(text, first, first + spans[i].len) &&
                    date_parse(written, &day) == DATE_OK && day == wanted)
                    return true;
            }
        }
    }
    return false;
}

static bool text_has_figure(struct str source, const char *written)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str text = plain_figures(scratch, source);
    struct str figure = plain_figures(scratch, str_of(written));
    struct str rest = text;
    day_t day;

    if (str_starts(figure, "v") && is_digit_at(figure, 1))
        figure = str_slice(figure, 1, figure.len);
    for (const char *at; (at = str_find(rest, figure));) {
        size_t start = (size_t)(at - text.ptr);

        if (stands_whole(text, start, start + figure.len))
            return true;
        rest = str_slice(text, start + 1, text.len);
    }
    if (strchr(written, '-') && date_parse(written, &day) == DATE_OK)
        return has_date(source, day,
                        str_slice(str_of(date_format(scratch, day)), 0, strlen("YYYY")));

    /* "30s" in the page may be "30 seconds" in the source. */
    size_t digits = strspn(figure.ptr, "0123456789.");

    return digits && digits < figure.len && !strpbrk(figure.ptr + digits, "0123456789") &&
           text_has_figure(source, str_copy(scratch, str_slice(figure, 0, digits)));
}

bool backing_has_figure(const struct backing *backing, const char *figure)
{
    EACH (text, &backing->texts)
        if (text_has_figure(str_of(*text), figure))
            return true;
    return false;
}

struct strings figures_of(struct arena *arena, const struct term *term)
{
    struct strings figures = {0};

    if (term->kind != TERM_EXACT || target_is_url(term->key) || term->key[0] == '<' ||
        term->token->kind == TOKEN_WORD)
        return figures;

    char *text = text_copy(arena, term->key);

    for (char *sign = text; (sign = strpbrk(sign, "=/@"));)
        *sign = ' ';

    struct tokens tokens = tokens_of_text(arena, str_of(text));

    EACH (token, &tokens)
        if (token->kind == TOKEN_FIGURE)
            PUSH(arena, &figures, token->normal);
    return figures;
}

static struct map keys_in(struct arena *arena, const struct lexicon *lexicon, struct str text)
{
    struct tokens tokens = tokens_of_text(arena, text);
    struct terms terms = terms_of(arena, lexicon, &tokens, true);
    struct map keys = {.arena = arena};

    terms_collect(&keys, lexicon, &terms);
    return keys;
}

bool backing_has_word(struct backing *backing, const struct term *term)
{
    if (!backing->keys.arena)
        backing->keys = keys_in(backing->arena, backing->lexicon,
                                str_of(strings_join(backing->arena, &backing->texts, "\n")));
    if (map_has(&backing->keys, str_of(term->key)))
        return true;
    EACH (text, &backing->texts)
        if (term->kind == TERM_EXACT && strstr(*text, term->key))
            return true;
    return false;
}

/* What the sources offer for one place in a claim. */
struct weighing {
    const struct backing *backing;
    const struct terms *claim;
    const struct term *term;
    struct strings figures; /* of the term; none when it is a word */
    double best_with;       /* the best score of a passage that has the term, or -1 */
    double best_without;    /* and of one that offers something else */
    size_t offers;
};

static double relevance(const struct weighing *weighing, struct arena *arena,
                        const struct map *keys)
{
    double score = 0;

    EACH (other, weighing->claim) {
        struct map parts = {.arena = arena};
        size_t cursor = 0;
        bool found = false;
        ptrdiff_t distance =
            other > weighing->term ? other - weighing->term : weighing->term - other;

        if (other->kind == TERM_LOGIC || other->token->kind == TOKEN_FIGURE ||
            other->token->kind == TOKEN_SYMBOL)
            continue;
        terms_collect(&parts, weighing->backing->lexicon, &(struct terms){other, 1});
        for (const struct map_entry *part; (part = map_next(&parts, &cursor));)
            found |= map_has(keys, part->key) && (distance || !str_is(part->key, other->key));
        score += found ? 1.0 / (double)(1 + distance) : 0;
    }
    return score;
}

static void weigh_passage(struct weighing *weighing, struct str passage, struct str context)
{
    bool is_figure = weighing->figures.count > 0;
    bool has_term = true;
    AUTO_ARENA struct arena *scratch = arena_new();

    if (is_figure && !strpbrk(str_copy(scratch, passage), "0123456789"))
        return;

    struct map keys = keys_in(scratch, weighing->backing->lexicon, passage);
    struct map around = keys_in(scratch, weighing->backing->lexicon, context);
    double score = relevance(weighing, scratch, &keys) +
                   CONTEXT_WEIGHT * relevance(weighing, scratch, &around);
    size_t strangers = 0;
    size_t cursor = 0;

    for (const struct map_entry *key; (key = map_next(&keys, &cursor));)
        strangers +=
            isalpha((unsigned char)key->key.ptr[0]) && !terms_count(weighing->claim, key->key.ptr);
    if (score > 0)
        score /= 1 + STRANGER_COST * (double)strangers;
    EACH (figure, &weighing->figures)
        has_term &= text_has_figure(passage, *figure);
    if (!is_figure)
        has_term = map_has(&keys, str_of(weighing->term->key)) ||
                   str_find(passage, str_of(weighing->term->word));

    double *best = has_term ? &weighing->best_with : &weighing->best_without;

    *best = score > *best ? score : *best;
    weighing->offers++;
}

/* A line is weighed in pieces, so that one setting or sentence does not vouch for the next. */
static void weigh_line(struct weighing *weighing, struct str line, struct str context)
{
    size_t from = 0;

    for (size_t to = 0; to <= line.len; to++) {
        struct str rest = str_slice(line, to, line.len);

        if (rest.len && !str_starts(rest, ". ") && !str_starts(rest, "; ") &&
            !str_starts(rest, ", \"") && !str_starts(rest, ",\"") &&
            !(to - from > LONGEST_PASSAGE && *rest.ptr == ' '))
            continue;
        weigh_passage(weighing, str_slice(line, from, to), context);
        from = to + 1;
    }
}

bool backing_has_in_place(const struct backing *backing, const struct terms *claim,
                          const struct term *term)
{
    struct weighing weighing = {backing, claim, term, figures_of(backing->arena, term), -1, -1};

    EACH (text, &backing->texts) {
        struct str rest = str_of(*text);
        struct str context = str_of("");

        for (struct str line; str_next_line(&rest, &line);) {
            line = str_trim(line);
            weigh_line(&weighing, line, context);
            if (line.len && (strchr("[#;", line.ptr[0]) || str_starts(line, "//") ||
                             str_ends(line, ":") || str_ends(line, "{")))
                context = utf8_prefix(line, LONGEST_PASSAGE);
        }
    }
    if (weighing.best_with < 0)
        return false;
    /* With no word in common, only a source that offers no other figure can mean this one. */
    if (weighing.best_with == 0 && weighing.figures.count)
        return weighing.offers == 1;
    return weighing.best_with >= weighing.best_without;
}
