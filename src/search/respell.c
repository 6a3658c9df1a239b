#include "search/respell.h"

#include "base/map.h"
#include "base/unicode.h"
#include "corpus/text/english_words.h"
#include "corpus/text/split.h"

#include <math.h>
#include <string.h>

enum {
    SHORTEST_ALONE = 3, /* letters; among other words, a short one is more likely a real word */
    SHORTEST_AMONG = 5,
    LONGEST_WORD = 24,
    MOST_WORDS = 2,     /* a query with more unknown words is about something else */
    WORDS_PER_SLIP = 4, /* and a longer one is answered by its other words */
    PAGES_READ = 3,
};

struct respeller {
    struct arena *arena;
    struct database *store;
    int32_t letters[LONGEST_WORD];
    size_t length;
    struct map tried;
    const char *best;
    double best_score;
};

/* The index has only stems, and many strings that are no word have one of them. */
static bool is_written(struct respeller *respeller, const struct postings *postings,
                       const char *word)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    for (size_t i = 0; i < size_min(postings->count, PAGES_READ); i++) {
        struct entry entry = {.id = postings->items[i].id};

        if (!store_text(scratch, respeller->store, &entry))
            return false;

        struct strings words = split_words(scratch, entry.text);

        if (strings_has(&words, word))
            return true;
    }
    return false;
}

/* Tries the word with `cut` letters from `at` on replaced by up to two others; 0 is none. */
static void try_slip(struct respeller *respeller, size_t at, size_t cut, int32_t first,
                     int32_t second, double likelihood)
{
    struct buf word = {.arena = respeller->arena};

    for (size_t i = 0; i <= respeller->length; i++) {
        if (i == at && first)
            buf_codepoint(&word, first);
        if (i == at && second)
            buf_codepoint(&word, second);
        if (i < respeller->length && (i < at || i >= at + cut))
            buf_codepoint(&word, respeller->letters[i]);
    }
    if (!map_add(&respeller->tried, buf_str(&word)))
        return;

    struct postings postings = store_postings(respeller->arena, respeller->store, word.ptr);
    double score = likelihood * sqrt((double)postings.count) * (at ? 1 : 0.3);

    if (score <= respeller->best_score)
        return;
    score *= is_written(respeller, &postings, word.ptr) ? 1 : 0.05;
    if (score > respeller->best_score) {
        respeller->best = word.ptr;
        respeller->best_score = score;
    }
}

/* There are few ways to drop or to swap a letter and many to add a wrong one, so a word that is
 * reached in the first way is the likelier. */
static const char *nearest_known(struct respeller *respeller)
{
    static const int32_t alphabets[][2] = {{0x430, 0x44F}, {0x3B1, 0x3C9}, {'a', 'z'}};
    const int32_t *letters = respeller->letters;
    size_t alphabet = 0;

    while (alphabet + 1 < COUNT_OF(alphabets) &&
           (*letters < alphabets[alphabet][0] || *letters > alphabets[alphabet][1]))
        alphabet++;
    for (size_t at = 0; at <= respeller->length; at++) {
        if (at + 1 < respeller->length)
            try_slip(respeller, at, 2, letters[at + 1], letters[at], 1);
        if (at < respeller->length)
            try_slip(respeller, at, 1, 0, 0, at && letters[at] == letters[at - 1] ? 1 : 0.2);
        for (int32_t letter = alphabets[alphabet][0]; letter <= alphabets[alphabet][1]; letter++) {
            try_slip(respeller, at, 0, letter, 0, 1);
            if (at < respeller->length)
                try_slip(respeller, at, 1, letter, 0, 0.2);
        }
    }
    return respeller->best;
}

static const char *respell(struct arena *arena, struct database *store, const char *word,
                           size_t shortest)
{
    struct respeller respeller = {arena, store, .tried.arena = arena};
    struct str rest = str_of(word);

    while (rest.len && respeller.length < LONGEST_WORD)
        respeller.letters[respeller.length++] = utf8_next(&rest);
    if (rest.len || respeller.length < shortest || strpbrk(word, "0123456789"))
        return NULL;
    return nearest_known(&respeller);
}

const char *query_respell(struct arena *arena, struct database *store, const char *query,
                          const struct scorer *scorer)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct buf out = {.arena = arena};
    const char *rest = query;
    size_t words = 0, unknown = 0;

    EACH (term, scorer) {
        if (term->term.role == TERM_PHRASE)
            return NULL;
        words += term->term.role == TERM_WORD;
        unknown += term->term.role == TERM_WORD && (scorer->by_beginnings || !term->postings.count);
    }
    EACH (term, scorer) {
        struct str written = term->term.written;

        if (unknown > MOST_WORDS || words > unknown * WORDS_PER_SLIP ||
            term->term.role != TERM_WORD || term->term.in_parts ||
            (words > 1 && is_english_word(term->term.phrase)) || written.ptr < rest ||
            (term->postings.count && !scorer->by_beginnings))
            continue;

        const char *meant =
            respell(scratch, store, term->term.phrase, words > 1 ? SHORTEST_AMONG : SHORTEST_ALONE);

        /* The start of longer words stays that, unless it lacks just its last letter. */
        if (!meant || (term->postings.count && !text_starts(meant, term->term.phrase)))
            continue;
        buf_format(&out, "%.*s%s", (int)(written.ptr - rest), rest, meant);
        rest = written.ptr + written.len;
    }
    if (rest == query)
        return NULL;
    buf_text(&out, rest);
    return out.ptr;
}
