#include "search/words.h"

#include "base/unicode.h"
#include "corpus/text/split.h"

#include <utf8proc.h>

enum {
    WORD_BYTES = 64, /* a longer word is known by its start */
    GAP_BYTES = 3,   /* "://" */
    UNSEEN_BYTES = 400,
    SHORTEST_NAME = 3,
    FOLDED_MAX = 20, /* the code points that one can turn into */
};

struct spelling {
    char bytes[2 * WORD_BYTES + 16];
    size_t len;
};

struct scanner {
    struct str text;
    void (*visit)(const struct word *word, void *context);
    void *context;
    struct word word;
    bool stems;
    languages_t language;
    uint32_t positions;
    struct spelling spellings[2];
    struct spelling *current;
    struct spelling *previous;
    size_t previous_end;
    size_t unseen_end;
    enum unit_kind previous_kind;
};

/* Letters that Unicode does not take apart, as people type them without the key. */
static const struct {
    int32_t letter;
    const char *plain;
} PLAIN_LETTERS[] = {
    {0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},  {0xFE, "th"},
    {0x111, "d"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"},
};

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_alphanumeric(char byte)
{
    return is_lower((char)(byte | 0x20)) || is_digit(byte);
}

static bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

static char byte_at(const struct scanner *scanner, size_t at)
{
    return (char)(at < scanner->text.len ? scanner->text.ptr[at] : '\0');
}

/* An emoji, or a sign such as § or €. Lines for drawing boxes, and the mark of a byte that is no
 * text, say nothing. */
static bool is_symbol(struct str sign)
{
    if (is_ascii(*sign.ptr))
        return false;

    int32_t codepoint = utf8_next(&sign);
    utf8proc_category_t category = utf8proc_category(codepoint);

    if ((codepoint >= 0x2500 && codepoint <= 0x259F) ||
        (codepoint >= 0xFF00 && codepoint <= 0xFFFF))
        return false;
    return category == UTF8PROC_CATEGORY_SO || category == UTF8PROC_CATEGORY_SC ||
           category == UTF8PROC_CATEGORY_SM || codepoint == 0xA7 || codepoint == 0xB6 ||
           codepoint == 0x2020 || codepoint == 0x2021 || codepoint == 0x203B;
}

static void spell(struct spelling *out, const char *bytes, size_t len)
{
    len = size_min(len, sizeof out->bytes - out->len);
    memcpy(out->bytes + out->len, bytes, len);
    out->len += len;
}

/* Marks that writers leave out: Latin, Greek and Cyrillic accents, Hebrew and Arabic vowels. */
static bool is_accent(int32_t codepoint)
{
    return (codepoint >= 0x300 && codepoint <= 0x36F) ||
           (codepoint >= 0x591 && codepoint <= 0x5C7) || (codepoint >= 0x64B && codepoint <= 0x655);
}

static void spell_codepoint(struct spelling *out, int32_t codepoint)
{
    utf8proc_uint8_t bytes[4];

    if (is_accent(codepoint) || (codepoint < 0x80 && !is_alphanumeric((char)codepoint)))
        return;
    for (size_t i = 0; i < COUNT_OF(PLAIN_LETTERS) && codepoint >= PLAIN_LETTERS[i].letter; i++) {
        if (codepoint == PLAIN_LETTERS[i].letter) {
            spell(out, PLAIN_LETTERS[i].plain, strlen(PLAIN_LETTERS[i].plain));
            return;
        }
    }
    spell(out, (const char *)bytes, (size_t)utf8proc_encode_char(codepoint, bytes));
}

/* The result is decomposed, so composed and decomposed input agree. */
static void fold(struct str text, struct spelling *out)
{
    const utf8proc_option_t options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    size_t ascii = 0;

    for (; ascii < text.len && ascii < WORD_BYTES && is_ascii(text.ptr[ascii]); ascii++)
        out->bytes[ascii] = (char)(text.ptr[ascii] | 0x20);
    out->len = ascii;
    text = (struct str){text.ptr + ascii, text.len - ascii};
    while (text.len > 0 && out->len < WORD_BYTES) {
        int32_t folded[FOLDED_MAX];
        utf8proc_ssize_t count =
            utf8proc_decompose_char(utf8_next(&text), folded, FOLDED_MAX, options, NULL);

        for (utf8proc_ssize_t i = 0; i < count && i < FOLDED_MAX && out->len < WORD_BYTES; i++)
            spell_codepoint(out, folded[i]);
    }
}

static void emit(struct scanner *scanner, enum word_kind kind, const char *bytes, size_t len)
{
    scanner->word.kind = kind;
    scanner->word.text = (struct str){bytes, len};
    scanner->visit(&scanner->word, scanner->context);
}

/* Where a part of readFile or HTTPServer starts; but URLs is one part. */
static bool starts_part(struct str word, size_t at)
{
    if (!is_upper(word.ptr[at]))
        return false;
    return !is_upper(word.ptr[at - 1]) ||
           (at + 2 < word.len && is_lower(word.ptr[at + 1]) && is_lower(word.ptr[at + 2]));
}

static void emit_parts(struct scanner *scanner, struct str written)
{
    const struct spelling *folded = scanner->current;
    size_t start = 0;

    if (written.len != folded->len)
        return;
    for (size_t at = 1; at <= written.len; at++) {
        if (at == written.len ? start == 0 : !starts_part(written, at))
            continue;
        if (at - start > 1)
            emit(scanner, WORD_PART, folded->bytes + start, at - start);
        start = at;
    }
}

/* The punctuation that ties this word to the one before it, without markdown's escapes. */
static bool spell_gap(const struct scanner *scanner, struct spelling *out)
{
    struct str gap = {scanner->text.ptr + scanner->previous_end,
                      scanner->word.start - scanner->previous_end};
    size_t start = out->len;

    if (str_is(gap, "\u2019"))
        gap = str_of("'");
    for (size_t at = 0; at < gap.len; at++) {
        if (gap.ptr[at] == '\\' && at + 1 < gap.len)
            at++;
        if (!gap.ptr[at] || !strchr("._-/:@'+#=>&\\", gap.ptr[at]) || out->len - start == GAP_BYTES)
            return false;
        spell(out, gap.ptr + at, 1);
    }
    return gap.len > 0;
}

/* A literal ends in a sign, which keeps it from the stemmer and says whether the name goes on:
 * --no-cache-dir and 4.2.17 are not the literals --no-cache and 4.2. */
static void emit_literal(struct scanner *scanner, enum word_kind kind, struct spelling *literal)
{
    size_t at = scanner->word.end + (byte_at(scanner, scanner->word.end) == '\\');
    char sign = byte_at(scanner, at);
    char next = byte_at(scanner, at + 1);
    bool goes_on =
        sign == '.' ? is_digit(next) : (sign == '-' || sign == '_') && is_alphanumeric(next);

    spell(literal, goes_on ? "+" : "=", 1);
    emit(scanner, kind, literal->bytes, literal->len);
}

static void emit_joint(struct scanner *scanner)
{
    struct spelling joint;

    if (scanner->previous_kind != UNIT_WORD || byte_at(scanner, scanner->previous_end) == ' ')
        return;
    joint.len = 0;
    spell(&joint, scanner->previous->bytes, scanner->previous->len);
    if (!spell_gap(scanner, &joint))
        return;
    spell(&joint, scanner->current->bytes, scanner->current->len);
    emit_literal(scanner, WORD_JOINT, &joint);
}

/* The sign that opens this word. One that touches the word before belongs to a joint. */
static const char *leading_sign(const struct scanner *scanner)
{
    static const char *const SIGNS[][2] = {
        {"\\-\\-", "--"}, {"--", "--"}, {"\\-", "-"}, {"-", "-"}, {"\\.", "."},
        {".", "."},       {"@", "@"},   {"$", "$"},   {"#", "#"},
    };
    struct str gap = {scanner->text.ptr + scanner->previous_end,
                      scanner->word.start - scanner->previous_end};

    if (gap.len == 0 || gap.ptr[gap.len - 1] == ' ')
        return "";
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (str_ends(gap, SIGNS[i][0]))
            return scanner->previous_kind == UNIT_WORD && str_is(gap, SIGNS[i][0]) ? ""
                                                                                   : SIGNS[i][1];
    }
    return "";
}

static const char *trailing_sign(const struct scanner *scanner)
{
    char first = byte_at(scanner, scanner->word.end);
    char second = byte_at(scanner, scanner->word.end + 1);

    if (first == '+' && second == '+')
        return "++";
    return first == '#' && !is_alphanumeric(second) ? "#" : "";
}

static void emit_signed(struct scanner *scanner)
{
    const char *before = leading_sign(scanner);
    const char *after = trailing_sign(scanner);
    struct spelling literal;

    if (!*before && !*after)
        return;
    literal.len = 0;
    spell(&literal, before, strlen(before));
    spell(&literal, scanner->current->bytes, scanner->current->len);
    spell(&literal, after, strlen(after));
    emit_literal(scanner, WORD_SIGNED, &literal);
}

size_t numbered_name(struct str word)
{
    size_t letters = 0;

    if (word.len == 0 || !is_digit(word.ptr[word.len - 1]))
        return 0;
    while (is_lower(word.ptr[letters]))
        letters++;
    for (size_t at = letters; at < word.len; at++) {
        if (!is_digit(word.ptr[at]))
            return 0;
    }
    return letters >= SHORTEST_NAME ? letters : 0;
}

/* Between signs, which keep it from other terms and from the English stemmer. */
static void emit_stem(struct scanner *scanner, struct str written)
{
    char stem[STEM_BYTES];
    size_t length = language_stem(scanner->language, written, stem);
    struct spelling folded, term = {"~", 1};

    if (!length)
        return;
    fold((struct str){stem, length}, &folded);
    spell(&term, folded.bytes, folded.len);
    spell(&term, "=", 1);
    emit(scanner, WORD_STEM, term.bytes, term.len);
}

static void emit_word(struct scanner *scanner, struct str written)
{
    struct spelling *word = scanner->current;
    size_t name = numbered_name((struct str){word->bytes, word->len});

    emit(scanner, WORD_WHOLE, word->bytes, word->len);
    if (scanner->stems && (scanner->language || !is_ascii(*written.ptr)))
        emit_stem(scanner, written);
    emit_parts(scanner, written);
    if (name > 0)
        emit(scanner, WORD_NAME, word->bytes, name);
    /* v4.2 and 4.2 are one version. */
    if (word->len > 1 && word->bytes[0] == 'v' && is_digit(word->bytes[1])) {
        memmove(word->bytes, word->bytes + 1, --word->len);
        emit(scanner, WORD_PART, word->bytes, word->len);
    }
    emit_joint(scanner);
    emit_signed(scanner);
}

/* Runs before the position moves on, because a pair stands at its first character. */
static void emit_pair(struct scanner *scanner)
{
    spell(scanner->previous, scanner->current->bytes, scanner->current->len);
    emit(scanner, WORD_PAIR, scanner->previous->bytes, scanner->previous->len);
}

/* Text without spaces is wrapped in the middle of words. */
static bool follows_character(const struct scanner *scanner, size_t start)
{
    struct str gap = {scanner->text.ptr + scanner->previous_end, start - scanner->previous_end};

    return scanner->previous_kind == UNIT_CHARACTER &&
           (gap.len == 0 || str_is(gap, "\n") || str_is(gap, "\r\n"));
}

static void scan_unit(struct scanner *scanner, struct unit unit)
{
    struct str written = unit.text;
    size_t start = (size_t)(written.ptr - scanner->text.ptr);
    size_t end = start + written.len;
    struct spelling *spelling = scanner->current;

    fold(written, spelling);
    if (spelling->len == 0)
        return;
    if (unit.kind == UNIT_CHARACTER && follows_character(scanner, start))
        emit_pair(scanner);
    scanner->word = (struct word){.position = scanner->positions++,
                                  .start = start,
                                  .end = end,
                                  .unseen = start < scanner->unseen_end};
    if (unit.kind != UNIT_WORD)
        emit(scanner, unit.kind == UNIT_SIGN ? WORD_WHOLE : WORD_CHARACTER, spelling->bytes,
             spelling->len);
    else
        emit_word(scanner, written);
    scanner->current = scanner->previous;
    scanner->previous = spelling;
    scanner->previous_end = end;
    scanner->previous_kind = unit.kind;
}

size_t unseen_length(struct str rest)
{
    if (rest.len < 2 || (rest.ptr[0] != ']' && rest.ptr[0] != '<'))
        return 0;

    bool target = str_starts(rest, "](");

    if (!target && !str_starts(rest, "<a ") && !str_starts(rest, "</a>"))
        return 0;
    for (size_t at = 2; at < size_min(rest.len, UNSEEN_BYTES) && rest.ptr[at] != '\n'; at++) {
        if (rest.ptr[at] == (target ? ')' : '>'))
            return at + 1;
    }
    return 0;
}

static uint32_t scan(struct scanner *scanner)
{
    struct str text = scanner->text;
    struct str rest = text;

    scanner->current = &scanner->spellings[0];
    scanner->previous = &scanner->spellings[1];
    scanner->previous_kind = UNIT_SPACE;
    for (struct unit unit; split_next(&rest, &unit);) {
        size_t start = (size_t)(unit.text.ptr - text.ptr);

        if (unit.kind == UNIT_SPACE)
            continue;
        if (unit.kind != UNIT_SIGN || is_symbol(unit.text))
            scan_unit(scanner, unit);
        else if (start >= scanner->unseen_end)
            scanner->unseen_end = start + unseen_length(str_slice(text, start, text.len));
    }
    return scanner->positions;
}

uint32_t words_scan(struct str text, void (*visit)(const struct word *word, void *context),
                    void *context)
{
    return scan(&(struct scanner){.text = text, .visit = visit, .context = context});
}

uint32_t words_scan_stems(struct str text, languages_t language,
                          void (*visit)(const struct word *word, void *context), void *context)
{
    return scan(&(struct scanner){
        .text = text, .visit = visit, .context = context, .stems = true, .language = language});
}
