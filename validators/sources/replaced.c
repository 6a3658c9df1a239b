#include "validators/sources/replaced.h"

#include "validators/sources/lexemes.h"

#include <strings.h>

enum {
    MOST_SWAPS = 3,         /* a line with more is another line */
    MOST_LINES_PAIRED = 40, /* each with each; a longer run is paired line by line or not at all */
    LONGEST_LINE = 2000,
    TELLING_BYTES = 4, /* a shorter figure or name is often another one by chance */
};

struct swap {
    struct lexeme old;
    struct lexeme new;
    bool is_setting; /* it follows "=", ":" or a quote, as a word of a comment seldom does */
};

struct swaps {
    VEC(struct swap);
};

/* A line of a source, and the values in it that were replaced. */
struct replacement {
    const struct evidence_item *source;
    struct str old_line;
    struct swaps swaps;
};

struct replacements {
    const struct evidence *evidence;
    VEC(struct replacement);
};

struct diff_run {
    VEC(struct str);
};

/* None unless the two differ only in values that stand in the same places. */
static struct swaps swaps_between(struct arena *arena, const struct lexemes *old,
                                  const struct lexemes *new)
{
    struct swaps swaps = {0};

    for (size_t i = 0; old->count == new->count &&i < old->count; i++) {
        struct swap swap = {old->items[i], new->items[i],
                            i > 0 && strchr("=:\"'", *old->items[i - 1].text)};

        if (text_equal(swap.old.text, swap.new.text))
            continue;
        if (swap.old.kind == LEXEME_SIGN || swap.new.kind == LEXEME_SIGN)
            return (struct swaps){0};
        PUSH(arena, &swaps, swap);
    }
    return swaps;
}

static void pair_lines(struct arena *arena, const struct evidence_item *source,
                       const struct diff_run *removed, const struct diff_run *added,
                       struct replacements *out)
{
    bool is_short = size_max(removed->count, added->count) <= MOST_LINES_PAIRED;
    bool is_even = removed->count == added->count;

    if (!is_short && !is_even)
        return;

    struct lexemes *new = NEW_ARRAY(arena, struct lexemes, added->count);

    for (size_t i = 0; i < added->count; i++)
        new[i] = lexemes_of(arena, added->items[i]);
    for (size_t i = 0; i < removed->count; i++) {
        struct lexemes old = lexemes_of(arena, removed->items[i]);

        for (size_t j = is_short ? 0 : i; j < (is_short ? added->count : i + 1); j++) {
            struct swaps swaps = swaps_between(arena, &old, &new[j]);

            if (swaps.count && swaps.count <= (is_even && i == j ? MOST_SWAPS : 1))
                PUSH(arena, out, (struct replacement){source, removed->items[i], swaps});
        }
    }
}

static void read_diff(struct arena *arena, const struct evidence_item *source,
                      struct replacements *out)
{
    struct diff_run removed = {0}, added = {0};
    struct str rest = source->hunks, line;

    while (str_next_line(&rest, &line)) {
        if (line.len > LONGEST_LINE || str_starts(line, "\\"))
            continue;
        if (str_starts(line, "-")) {
            PUSH(arena, &removed, str_slice(line, 1, line.len));
        } else if (str_starts(line, "+")) {
            PUSH(arena, &added, str_slice(line, 1, line.len));
        } else {
            pair_lines(arena, source, &removed, &added, out);
            removed.count = added.count = 0;
        }
    }
    pair_lines(arena, source, &removed, &added, out);
}

const struct replacements *replacements_of(struct arena *arena, const struct evidence *evidence)
{
    struct replacements *replacements = NEW(arena, struct replacements);

    replacements->evidence = evidence;
    EACH (source, evidence)
        read_diff(arena, source, replacements);
    return replacements;
}

/* A passage, and the old value in it that is in question. */
struct mention {
    struct arena *scratch;
    struct map topics;
    struct lexeme value;
};

/* How many words the passage shares with a line, apart from the value itself. */
static size_t closeness(const struct mention *mention, struct str line)
{
    struct map topics = topics_of(mention->scratch, line);
    struct map own = topics_of(mention->scratch, str_of(mention->value.text));
    size_t shared = 0, cursor = 0;

    for (const struct map_entry *topic; (topic = map_next(&topics, &cursor));)
        shared += topic->key.len >= TOPIC_LETTERS - 1 && map_has(&mention->topics, topic->key) &&
                  !map_has(&own, topic->key);
    return shared;
}

static bool line_has(const struct mention *mention, struct str line)
{
    /* The last digits of a figure stand together, however it is grouped. */
    struct str value = str_of(mention->value.text);

    if (!str_find(line, str_slice(value, value.len - size_min(value.len, 3), value.len)))
        return false;

    struct lexemes values = lexemes_of(mention->scratch, line);

    return lexemes_have(&values, mention->value.text);
}

static bool speaks_of(const struct replacements *all, const struct mention *mention,
                      const struct replacement *replacement)
{
    size_t shared = closeness(mention, replacement->old_line);
    bool is_telling =
        mention->value.kind != LEXEME_WORD && strlen(mention->value.text) >= TELLING_BYTES;

    if (!shared && !is_telling)
        return false;
    EACH (source, all->evidence) {
        struct str rest = source->text, line;

        while (str_next_line(&rest, &line))
            if (line_has(mention, line) && closeness(mention, line) >= shared)
                return false;
    }
    return true;
}

static bool is_same_swap(const struct swap *a, const struct swap *b)
{
    return text_equal(a->old.text, b->old.text) && text_equal(a->new.text, b->new.text);
}

/* "--workers" and "WORKERS" are one name. */
static bool is_like_name(const char *a, const char *b)
{
    return strcasecmp(a + strspn(a, "-"), b + strspn(b, "-")) == 0;
}

/* A line that changed in another way too, such as in its unit, may not mean what the page says. */
static bool follows_whole_line(const struct swaps *made, const struct replacement *replacement)
{
    EACH (swap, &replacement->swaps) {
        bool is_made = false;

        EACH (other, made)
            is_made |= is_like_name(swap->old.text, other->old.text) &&
                       is_like_name(swap->new.text, other->new.text);
        if (!is_made)
            return false;
    }
    return true;
}

/* Of the lines that had the old value replaced, the closest must have got this new one. */
static bool is_proven(const struct replacements *all, const struct mention *mention,
                      const struct swaps *made, const struct swap *wanted)
{
    const struct replacement *best = NULL;
    size_t best_rank = 0, rival_rank = 0;

    EACH (replacement, all) {
        EACH (swap, &replacement->swaps) {
            if (!text_equal(swap->old.text, wanted->old.text))
                continue;

            size_t rank = closeness(mention, replacement->old_line) + 1;

            if (!is_same_swap(swap, wanted)) {
                rival_rank = size_max(rival_rank, rank);
            } else if (rank > best_rank && follows_whole_line(made, replacement)) {
                best = replacement;
                best_rank = rank;
            }
        }
    }
    return best_rank > rival_rank && speaks_of(all, mention, best);
}

static size_t count_of(const struct lexemes *values, const char *text)
{
    size_t count = 0;

    EACH (value, values)
        count += text_equal(value->text, text);
    return count;
}

bool replacements_prove(const struct replacements *replacements, const char *before,
                        const char *after)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct lexemes old = lexemes_of(scratch, str_of(before));
    struct lexemes new = lexemes_of(scratch, str_of(after));
    struct swaps made = swaps_between(scratch, &old, &new);
    struct mention mention = {scratch, topics_of(scratch, str_of(before))};

    EACH (swap, &made) {
        mention.value = swap->old;
        /* Of two equal figures in one passage, code cannot tell which the source gives. */
        if ((swap->old.kind == LEXEME_FIGURE && count_of(&old, swap->old.text) > 1) ||
            !is_proven(replacements, &mention, &made, swap))
            return false;
    }
    return made.count > 0;
}

static const char *missed_in_line(const struct replacements *all, const char *page, struct str line)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct lexemes values = lexemes_of(scratch, line);
    struct mention mention = {scratch, topics_of(scratch, line)};

    EACH (replacement, all) {
        if (!text_equal(replacement->source->page, page))
            continue;
        EACH (swap, &replacement->swaps) {
            mention.value = swap->old;

            bool is_value = swap->old.kind != LEXEME_WORD || swap->is_setting;

            if (is_value && lexemes_have(&values, swap->old.text) &&
                !lexemes_have(&values, swap->new.text) && speaks_of(all, &mention, replacement))
                return swap->old.text;
        }
    }
    return NULL;
}

const char *replacements_missed(const struct replacements *replacements, const struct page *page)
{
    struct str rest = str_slice(page->bytes, page->body_start, page->bytes.len), line;
    const char *missed = NULL;

    while (replacements->count && !missed && str_next_line(&rest, &line))
        missed = missed_in_line(replacements, page->path, line);
    return missed;
}
