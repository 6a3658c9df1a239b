#include "facts/disproof.h"

#include "base/unicode.h"
#include "corpus/text/name_match.h"
#include "corpus/text/stem.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_TOKENS = 2000 /* in one statement; past it, a change is only doubted */
};

static const char *const NUMBERS[] = {"zero",  "one",   "two",  "three", "four",   "five",  "six",
                                      "seven", "eight", "nine", "ten",   "eleven", "twelve"};

/* Each entry holds the spellings of one unit. */
static const char *const UNITS[] = {
    "ms millisecond milliseconds",
    "s sec secs second seconds",
    "min mins minute minutes",
    "h hr hrs hour hours",
    "day days",
    "week weeks",
    "month months",
    "year years",
    "byte bytes",
    "bit bits",
    "kb kilobyte kilobytes",
    "mb megabyte megabytes",
    "gb gigabyte gigabytes",
    "tb terabyte terabytes",
    "kib",
    "mib",
    "gib",
    "% percent",
    "g gram grams",
    "kg kilogram kilograms",
    "mm",
    "cm",
    "km",
    "am",
    "pm",
};

static const char DAYS[] = "monday tuesday wednesday thursday friday saturday sunday";

static const char NEGATIONS[] = "not never no cannot 不 没 未";

/* "and/or" and "e.g" are shaped like paths, but they are prose. */
static bool joins_words(const char *text)
{
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz";
    size_t first = strspn(text, LETTERS);
    size_t second = text[first] ? strspn(text + first + 1, LETTERS) : 0;

    return first && second && !text[first + 1 + second] &&
           (text[first] == '/' || first + second == 2);
}

bool token_is_anchor(const struct token *token)
{
    bool is_tag = str_starts(token->text, "<") && str_ends(token->text, ">");

    return token->kind == TOKEN_FIGURE || token->in_code ||
           (token->kind == TOKEN_LITERAL && !is_tag && !joins_words(token->normal));
}

/* The digits of a figure, with a point where they are set apart; a comma only groups them. */
static const char *digits_of(struct arena *arena, const struct token *token)
{
    struct buf digits = {.arena = arena};

    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        if (strcasecmp(token->normal, NUMBERS[i]) == 0)
            return text_format(arena, "%zu", i);
    for (const char *at = token->normal; *at; at++) {
        if (!isdigit((unsigned char)*at))
            continue;
        if (digits.len && !isdigit((unsigned char)at[-1]) &&
            (at[-1] != ',' || strspn(at, "0123456789") != 3))
            buf_char(&digits, '.');
        buf_char(&digits, *at);
    }
    return buf_str(&digits).ptr;
}

static bool stands_whole(const char *text, const char *part)
{
    for (const char *at = text; *part && (at = strstr(at, part)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(part)]))
            return true;
    return false;
}

bool anchor_stands_in(const struct token *anchor, const struct tokens *tokens)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *digits = anchor->kind == TOKEN_FIGURE ? digits_of(scratch, anchor) : "";

    EACH (token, tokens)
        if (*digits ? stands_whole(digits_of(scratch, token), digits)
                    : text_equal(token->normal, anchor->normal))
            return true;
    return stands_whole(tokens_text(scratch, tokens).ptr, anchor->normal);
}

static const char *unit_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (word_among(word, UNITS[i]))
            return UNITS[i];
    return NULL;
}

/* What is written after the number, as in "15-second" or "3mins". */
static const char *suffix_of(const char *figure)
{
    return isdigit((unsigned char)*figure) ? figure + strspn(figure, "0123456789,.-") : figure;
}

static bool has_inner_capital(struct str word)
{
    for (size_t i = 1; i < word.len; i++)
        if (isupper((unsigned char)word.ptr[i]) && islower((unsigned char)word.ptr[i - 1]))
            return true;
    return false;
}

/* What a token gives as a value, the same for all its spellings; or NULL for any other word. */
static const char *value_of(struct arena *arena, const struct token *token, bool follows_number)
{
    const char *folded = unicode_fold(arena, str_of(token->normal));
    const char *digits = digits_of(arena, token);
    const char *suffix = suffix_of(folded);

    if (token->kind == TOKEN_LITERAL && suffix == folded)
        return token_is_anchor(token) ? token->normal : NULL;
    if (*digits && (token->kind == TOKEN_WORD || !*suffix || unit_named(suffix) ||
                    word_among(suffix, "st nd rd th")))
        return digits;
    if (*digits && *folded == '-')
        return folded;
    if (*digits || has_inner_capital(token->text))
        return name_key(arena, folded);
    if (word_among(word_stem(arena, str_of(folded)), DAYS))
        return word_stem(arena, str_of(folded));
    if (follows_number && unit_named(folded))
        return unit_named(folded);
    return token->kind == TOKEN_SYMBOL && !word_among(folded, "& / * ` _ #") ? folded : NULL;
}

/* A value, between the words on each side of it. */
struct slot {
    const char *value;
    const char *before;
    const char *after;
};

struct slots {
    VEC(struct slot);
};

static struct slots slots_of(struct arena *arena, const struct tokens *tokens, bool by_column)
{
    struct slots slots = {0};
    int column = 0;

    EACH (token, tokens) {
        bool is_first = token == tokens->items;
        const char *value = value_of(arena, token, !is_first && *digits_of(arena, token - 1));
        const char *before = is_first ? "" : token[-1].normal;
        const char *after = token + 1 < tokens->items + tokens->count ? token[1].normal : "";
        const char *unit = token->kind == TOKEN_FIGURE
                               ? unit_named(suffix_of(unicode_fold(arena, token->text)))
                               : NULL;

        column += token_is_mark(token, "|");
        if (by_column && text_equal(before, "|"))
            before = text_format(arena, "|%d", column);
        if (value)
            PUSH(arena, &slots, (struct slot){value, before, after});
        if (unit)
            PUSH(arena, &slots, (struct slot){unit, value, after});
    }
    return slots;
}

static size_t count_of(const struct slots *slots, const char *value)
{
    size_t count = 0;

    EACH (slot, slots)
        count += text_equal(slot->value, value);
    return count;
}

/* On how many sides two values have the same word. */
static int shared_sides(const struct slot *a, const struct slot *b)
{
    return text_equal(a->before, b->before) + text_equal(a->after, b->after);
}

static bool keeps_place(const struct slot *slot, const struct slots *others, int sides)
{
    EACH (other, others)
        if (text_equal(other->value, slot->value) && shared_sides(slot, other) >= sides)
            return true;
    return false;
}

/* Another value stands where one stood: a new one beside the same word, or one that changed places
 * with it between the same two. */
static bool gave_way(const struct slots *old, const struct slots *new)
{
    EACH (was, old) {
        bool is_gone = count_of(new, was->value) < count_of(old, was->value);

        EACH (is, new) {
            bool is_fresh = count_of(old, is->value) < count_of(new, is->value);
            int sides = is_gone && is_fresh ? 1 : 2;

            if (!text_equal(was->value, is->value) && shared_sides(was, is) >= sides &&
                !keeps_place(was, new, 2) && !keeps_place(is, old, 2))
                return true;
        }
    }
    return false;
}

/* The stems of all but the negations, which are counted, and the "do" that carries one. */
static const char *affirmed(struct arena *arena, const struct tokens *tokens, size_t *negations)
{
    struct buf rest = {.arena = arena};

    EACH (token, tokens) {
        const char *word = unicode_fold(arena, str_of(token->normal));
        bool is_short = text_ends(word, "n't");

        *negations += is_short || word_among(word, NEGATIONS);
        if (word_among(word, "can't cannot won't"))
            word = *word == 'c' ? "can" : "will";
        else if (is_short)
            word = text_format(arena, "%.*s", (int)strlen(word) - 3, word);
        if (token->kind != TOKEN_MARK && !word_among(word, NEGATIONS) &&
            !word_among(word, "do does did always"))
            buf_format(&rest, "%s ", word_stem(arena, str_of(word)));
    }
    return buf_str(&rest).ptr;
}

static bool flips_negation(struct arena *arena, const struct tokens *old, const struct tokens *new)
{
    size_t negations = 0;
    const char *was = affirmed(arena, old, &negations);

    return text_equal(was, affirmed(arena, new, &negations)) && negations % 2;
}

/* Nothing differs but a sign or a bound beside a figure: "5" and "-5", "10" and "10%". */
static bool changes_sign(const struct tokens *shorter, const struct tokens *longer)
{
    size_t at = 0;

    if (shorter->count + 1 != longer->count)
        return false;
    while (at < shorter->count && text_equal(shorter->items[at].normal, longer->items[at].normal))
        at++;
    for (size_t i = at; i < shorter->count; i++)
        if (!text_equal(shorter->items[i].normal, longer->items[i + 1].normal))
            return false;

    const struct token *sign = &longer->items[at];
    bool leads = at < shorter->count && sign[1].kind == TOKEN_FIGURE && !sign[1].spaced;
    bool trails = at && sign[-1].kind == TOKEN_FIGURE && !sign->spaced;

    return (leads && word_among(sign->normal, "- < > ≤ ≥")) ||
           (trails && word_among(sign->normal, "% +"));
}

static size_t cells_in(const struct tokens *tokens)
{
    size_t cells = 0;

    EACH (token, tokens)
        cells += token_is_mark(token, "|");
    return cells;
}

bool prose_contradicts(const struct tokens *old, const struct tokens *new)
{
    if (old->count > MOST_TOKENS || new->count > MOST_TOKENS)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();
    bool by_column = cells_in(old) == cells_in(new);
    struct slots was = slots_of(scratch, old, by_column);
    struct slots is = slots_of(scratch, new, by_column);

    return gave_way(&was, &is) || changes_sign(old, new) || changes_sign(new, old) ||
           flips_negation(scratch, old, new);
}

/* The next line of code that does something, with single spaces. A comment is left out, unless it
 * has a figure or a URL. */
static const char *next_command(struct arena *arena, struct str *code)
{
    static const char *const COMMENTS[] = {" # ", " // "};

    for (struct str line; str_next_line(code, &line);) {
        char *command =
            text_copy(arena, text_format(arena, " %s ", text_excerpt(arena, line, line.len + 1)));

        for (size_t i = 0; i < COUNT_OF(COMMENTS); i++) {
            char *comment = strstr(command, COMMENTS[i]);

            if (comment && !strpbrk(comment, "0123456789") && !strstr(comment, "://"))
                comment[1] = '\0';
        }
        if (command[strspn(command, " ")])
            return command;
    }
    return NULL;
}

bool code_contradicts(struct str old, struct str new)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    for (const char *was; (was = next_command(scratch, &old));) {
        const char *is;

        while ((is = next_command(scratch, &new)) && !text_equal(was, is))
            continue;
        if (!is)
            return true;
    }
    return false;
}
