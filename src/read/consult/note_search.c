#include "read/consult/note_search.h"

#include "base/date.h"
#include "base/unicode.h"
#include "search/query.h"
#include "search/words.h"

#include <ctype.h>

enum {
    MOST_NOTES = 5,
    MOST_KEYWORDS = 40,
    /* "deploys" finds "deploying": words are alike if they differ only in endings this short. */
    SHORTEST_STEM = 4,
    LONGEST_ENDING = 3,
};

struct matching {
    const struct strings *keywords;
    size_t lengths[MOST_KEYWORDS];
    bool found[MOST_KEYWORDS];
    size_t count;
};

struct scored_note {
    const struct note *note;
    size_t matches;
};

/* `query_terms` gives no single words for what is in quotation marks. */
static const char *unquoted(struct arena *arena, const char *text)
{
    char *copy = text_copy(arena, text);

    for (char *quote = copy; (quote = strchr(quote, '"'));)
        *quote = ' ';
    return copy;
}

struct strings keywords_of(struct arena *arena, const char *text)
{
    struct terms terms = query_terms(arena, unquoted(arena, text));
    struct strings keywords = {0};

    EACH (term, &terms)
        if (term->role == TERM_WORD && keywords.count < MOST_KEYWORDS)
            PUSH(arena, &keywords, term->phrase);
    return keywords;
}

static bool is_alike(struct str word, struct str keyword)
{
    size_t shared = 0;

    while (shared < size_min(word.len, keyword.len) && word.ptr[shared] == keyword.ptr[shared] &&
           isalpha((unsigned char)word.ptr[shared]))
        shared++;
    return str_equal(word, keyword) ||
           (shared >= SHORTEST_STEM && size_max(word.len, keyword.len) - shared <= LONGEST_ENDING);
}

static void match_word(const struct word *word, void *context)
{
    struct matching *matching = context;

    for (size_t i = 0; i < matching->keywords->count; i++) {
        struct str keyword = {matching->keywords->items[i], matching->lengths[i]};

        if (!matching->found[i] && *keyword.ptr == *word->text.ptr &&
            is_alike(word->text, keyword)) {
            matching->found[i] = true;
            matching->count++;
        }
    }
}

size_t keywords_found(const struct strings *keywords, struct str text)
{
    struct matching matching = {keywords};

    for (size_t i = 0; i < keywords->count; i++)
        matching.lengths[i] = strlen(keywords->items[i]);
    words_scan(text, match_word, &matching);
    return matching.count;
}

static int best_first(const void *left, const void *right)
{
    const struct scored_note *a = left, *b = right;

    if (a->matches != b->matches)
        return a->matches > b->matches ? -1 : 1;
    return a->note > b->note ? -1 : a->note < b->note;
}

struct note_list notes_search(struct arena *arena, const struct wiki *wiki,
                              const struct search_query *query)
{
    struct note_list pending = notes_pending(arena, wiki), best = {0};
    struct {
        VEC(struct scored_note);
    } scored = {0};

    if (pending.count == 0 || query->tag)
        return best;

    struct strings keywords = keywords_of(arena, query->text);

    EACH (note, &pending) {
        bool in_reach =
            !query->path || (*note->page && search_path_fits(arena, note->page, query->path));
        size_t matches = in_reach ? keywords_found(&keywords, str_of(note->text)) : 0;

        if (matches > 0 && matches * (matches > 1 ? 3 : 2) >= keywords.count)
            PUSH(arena, &scored, (struct scored_note){note, matches});
    }
    SORT(&scored, best_first);
    for (size_t i = 0; i < size_min(scored.count, MOST_NOTES); i++)
        PUSH(arena, &best, *scored.items[i].note);
    return best;
}

const char *note_describe(struct arena *arena, const struct note *note, size_t limit)
{
    return text_format(arena, "NOTE (unverified, %.10s%s%s): \"%s\"",
                       time_format(arena, note->time), *note->page ? ", on " : "", note->page,
                       text_excerpt(arena, str_of(note->text), limit));
}

struct str notes_describe(struct arena *arena, const struct note_list *notes)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; notes && i < notes->count; i++)
        buf_format(&out, "%s\n", note_describe(arena, &notes->items[i], NOTE_MAX_BYTES));
    return buf_str(&out);
}
