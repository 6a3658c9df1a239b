#include "search/query.h"

#include "search/words.h"

#include <ctype.h>

/* Words that make a question and say nothing of its subject; also what apostrophes leave. */
static const char STOP_WORDS[] =
    " a about am an and any are aren as at be been being but by can could d did didn do does"
    " doesn doing don for from get had has have having he her him his how i if in into is isn it"
    " its ll m many may me might much must my no not of on or our re s shall she should so some"
    " such t than that the their them then there these they this those to us ve was wasn we were"
    " what when where which who whom whose why will with won would you your ";

static const char *const QUOTES[] = {"\"", "\u201C", "\u201D", "\u201E"};

enum {
    LONGEST_PHRASE = 32 /* words; FTS5 holds the positions of each at once */
};

struct words {
    struct arena *arena;
    VEC(struct word);
};

struct parser {
    struct arena *arena;
    struct terms terms;
    bool keep_stop_words;
};

static void collect(const struct word *word, void *context)
{
    struct words *words = context;
    struct word copy = *word;

    if (word->position >= 4 * QUERY_MAX_TERMS)
        return;
    copy.text.ptr = str_copy(words->arena, word->text);
    PUSH(words->arena, words, copy);
}

static void add_term(struct parser *parser, struct term added)
{
    EACH (term, &parser->terms) {
        if (term->role == added.role && text_equal(term->phrase, added.phrase))
            return;
    }
    if (*added.phrase && parser->terms.count < QUERY_MAX_TERMS)
        PUSH(parser->arena, &parser->terms, added);
}

/* IT and US are names, unlike it and us. */
static bool is_stop_word(struct parser *parser, const struct word *word, struct str text)
{
    bool capitals = word->kind == WORD_WHOLE && word->end - word->start > 1 &&
                    text.ptr[word->start + 1] >= 'A' && text.ptr[word->start + 1] <= 'Z';

    return !parser->keep_stop_words && !capitals &&
           strstr(STOP_WORDS, text_format(parser->arena, " %s ", word->text.ptr));
}

/* sha256 is also written SHA-256. */
static void add_whole(struct parser *parser, const struct word *word, struct str query,
                      size_t following)
{
    const char *text = word->text.ptr;
    size_t name = numbered_name(word->text);
    struct term term = {text, TERM_WORD};

    term.written = str_slice(query, word->start, word->end);
    term.in_parts = following > 1 && word[1].kind == WORD_PART && word[2].kind == WORD_PART;
    if (name > 0)
        PUSH(parser->arena, &term.spellings,
             text_format(parser->arena, "%.*s %s", (int)name, text, text + name));
    add_term(parser, term);
}

static void add_words(struct parser *parser, const struct words *words, struct str text)
{
    for (size_t i = 0; i < words->count; i++) {
        const struct word *word = &words->items[i];
        bool paired = (i > 0 && word[-1].kind == WORD_PAIR) ||
                      (i + 1 < words->count && word[1].kind == WORD_PAIR);

        if (word->kind == WORD_JOINT || word->kind == WORD_SIGNED || word->kind == WORD_NAME ||
            is_stop_word(parser, word, text))
            continue;
        if (word->kind == WORD_CHARACTER && paired)
            add_term(parser, (struct term){word->text.ptr, TERM_CHARACTER});
        else if (word->kind == WORD_PART)
            add_term(parser, (struct term){word->text.ptr, TERM_PART});
        else
            add_whole(parser, word, text, words->count - i - 1);
    }
}

static void add_joined(struct parser *parser, const struct word *first, const struct word *second)
{
    const char *joined = text_format(parser->arena, "%s%s", first->text.ptr, second->text.ptr);

    EACH (term, &parser->terms) {
        if (term->role == TERM_WORD && term->spellings.count < 2 &&
            (str_is(first->text, term->phrase) || str_is(second->text, term->phrase)))
            PUSH(parser->arena, &term->spellings, joined);
    }
}

static bool may_join(const struct word *first, const struct word *second)
{
    if (isdigit((unsigned char)second->text.ptr[0]))
        return isalpha((unsigned char)first->text.ptr[first->text.len - 1]);
    return second->text.len > 1 && isalpha((unsigned char)second->text.ptr[0]);
}

/* "log in" may be "login" and "utf-8" "utf8", but "a part" is not "apart". */
static void join_neighbours(struct parser *parser, const struct words *words, struct str text)
{
    const struct word *last = NULL;

    EACH (word, words) {
        if (word->kind != WORD_WHOLE)
            continue;

        struct str gap = str_slice(text, last ? last->end : word->start, word->start);

        if (last && (str_is(gap, " ") || str_is(gap, "-")) && may_join(last, word) &&
            !is_stop_word(parser, last, text))
            add_joined(parser, last, word);
        last = word;
    }
}

/* A literal is a run of joints, which a signed word may open. In a sentence, "don't" and "the
 * user's" are grammar and not names. */
static void add_literals(struct parser *parser, const struct words *words, bool alone)
{
    struct buf literal = {.arena = parser->arena};
    uint32_t last = 0;

    EACH (word, words) {
        if (word->kind == WORD_SIGNED && literal.len > 0 && word->position == last)
            continue;
        if ((word->kind != WORD_JOINT && word->kind != WORD_SIGNED) ||
            (!alone && strchr(word->text.ptr, '\'')))
            continue;
        if (word->kind == WORD_SIGNED || word->position != last + 1) {
            add_term(parser, (struct term){buf_str(&literal).ptr, TERM_LITERAL});
            literal = (struct buf){.arena = parser->arena};
        }
        if (str_count(buf_str(&literal), ' ') < LONGEST_PHRASE)
            buf_format(&literal, " %s", word->text.ptr);
        last = word->position;
    }
    add_term(parser, (struct term){buf_str(&literal).ptr, TERM_LITERAL});
}

static void add_phrase(struct parser *parser, const struct words *words)
{
    struct buf phrase = {.arena = parser->arena};

    EACH (word, words) {
        if (word_takes_position(word) && word->position < LONGEST_PHRASE)
            buf_format(&phrase, " %s", word->text.ptr);
    }
    add_term(parser, (struct term){buf_str(&phrase).ptr, TERM_PHRASE});
}

/* The first quotation mark in `text`; empty, at the end, when there is none. */
static struct str find_quote(struct str text)
{
    for (size_t at = 0; at < text.len; at++) {
        for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
            if (str_starts(str_slice(text, at, text.len), QUOTES[i]))
                return (struct str){text.ptr + at, strlen(QUOTES[i])};
        }
    }
    return (struct str){text.ptr + text.len, 0};
}

static void read_terms(struct parser *parser, struct str rest, bool alone)
{
    parser->terms.all_quoted = true;
    for (bool opened = false; rest.len > 0; opened = !opened) {
        struct str quote = find_quote(rest);
        struct str piece = {rest.ptr, (size_t)(quote.ptr - rest.ptr)};
        struct words words = {.arena = parser->arena};

        words_scan(piece, collect, &words);
        add_words(parser, &words, piece);
        add_literals(parser, &words, alone);
        if (opened && quote.len > 0) {
            add_phrase(parser, &words);
        } else if (words.count > 0) {
            join_neighbours(parser, &words, piece);
            parser->terms.all_quoted = false;
        }
        rest = str_slice(rest, piece.len + quote.len, rest.len);
    }
}

static size_t count_role(const struct terms *terms, enum term_role role)
{
    size_t count = 0;

    EACH (term, terms)
        count += term->role == role;
    return count;
}

static void mark_decisive(struct terms *terms)
{
    enum term_role role = count_role(terms, TERM_LITERAL) ? TERM_LITERAL : TERM_WORD;

    if (count_role(terms, role) != 1 || terms->count == 1)
        return;
    EACH (term, terms)
        term->decisive = term->role == role;
}

struct terms query_terms(struct arena *arena, const char *text)
{
    struct str query = str_trim(str_of(text));
    bool alone = str_count(query, ' ') == 0;
    struct parser parser = {.arena = arena};

    read_terms(&parser, query, alone);
    if (count_role(&parser.terms, TERM_WORD) == 0) {
        parser = (struct parser){.arena = arena, .keep_stop_words = true};
        read_terms(&parser, query, alone);
    }
    if (alone)
        mark_decisive(&parser.terms);
    return parser.terms;
}

void query_add_stems(struct arena *arena, struct terms *terms, unsigned languages)
{
    EACH (term, terms) {
        struct words words = {.arena = arena};

        if (term->role != TERM_WORD)
            continue;
        words_scan_stems(term->written, 0, collect, &words);
        for (unsigned language = 1; language <= languages; language <<= 1)
            if (languages & language)
                words_scan_stems(term->written, language, collect, &words);
        EACH (word, &words)
            if (word->kind == WORD_STEM && !strings_has(&term->spellings, word->text.ptr))
                PUSH(arena, &term->spellings, word->text.ptr);
    }
}
