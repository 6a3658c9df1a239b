#include "corpus/text/tokens.h"

#include "base/unicode.h"
#include "corpus/text/split.h"

#include <ctype.h>
#include <utf8proc.h>

enum character_class {
    CLASS_SPACE,
    CLASS_LETTER,
    CLASS_DIGIT,
    CLASS_IDEOGRAPH,
    CLASS_MARK,
    CLASS_SYMBOL,
};

struct cutter {
    struct arena *arena;
    struct tokens tokens;
    const struct piece *link;
    bool spaced;
};

/* Typographic forms, and what they are compared as. */
static const struct {
    int32_t codepoint;
    char plain;
} PLAIN_FORMS[] = {
    {0x2010, '-'},  {0x2011, '-'},  {0x2013, '-'}, {0x2014, '-'}, {0x2212, '-'},
    {0x2018, '\''}, {0x2019, '\''}, {0x201c, '"'}, {0x201d, '"'}, {0x2026, '.'},
    {0x3001, ','},  {0x3002, '.'},  {0xff01, '!'}, {0xff08, '('}, {0xff09, ')'},
    {0xff0c, ','},  {0xff1a, ':'},  {0xff1b, ';'}, {0xff1f, '?'},
};

static int32_t plain_form(int32_t codepoint)
{
    for (size_t i = 0; codepoint > 0x2000 && i < COUNT_OF(PLAIN_FORMS); i++)
        if (PLAIN_FORMS[i].codepoint == codepoint)
            return PLAIN_FORMS[i].plain;
    return codepoint;
}

static bool is_among(int32_t codepoint, const char *set)
{
    return codepoint > 0 && codepoint < 0x80 && strchr(set, codepoint);
}

static enum character_class class_of(int32_t c)
{
    if (c < 0x80) {
        if (isalnum(c))
            return isdigit(c) ? CLASS_DIGIT : CLASS_LETTER;
        if (isspace(c))
            return CLASS_SPACE;
        return is_among(c, ".,;:!?()[]\"'-") ? CLASS_MARK : CLASS_SYMBOL;
    }

    utf8proc_category_t category = utf8proc_category(c);

    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)
        return CLASS_SPACE;
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME)
        return split_is_ideograph(c) ? CLASS_IDEOGRAPH : CLASS_LETTER;
    if (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO)
        return CLASS_DIGIT;
    if (plain_form(c) != c ||
        (category >= UTF8PROC_CATEGORY_PS && category <= UTF8PROC_CATEGORY_PF))
        return CLASS_MARK;
    return CLASS_SYMBOL;
}

static bool is_alphanumeric(int32_t codepoint)
{
    enum character_class found = class_of(codepoint);

    return found == CLASS_LETTER || found == CLASS_DIGIT;
}

static int32_t peek(struct str rest)
{
    return rest.len ? utf8_next(&rest) : ' ';
}

/* Only a first capital is folded: "MB" is not "Mb", nor "US" "us". */
static const char *normal_form(struct arena *arena, enum token_kind kind, struct str text)
{
    struct buf out = {.arena = arena};
    bool ascii = true;
    bool inner_capital = false;

    for (struct str rest = text; rest.len;) {
        bool starts_part = !out.len || out.ptr[out.len - 1] == '-';
        int32_t codepoint = plain_form(utf8_next(&rest));

        ascii &= codepoint < 0x80;
        inner_capital |= !starts_part && utf8proc_isupper(codepoint);
        buf_codepoint(&out, codepoint ? codepoint : 0xfffd);
    }
    if (kind != TOKEN_WORD || inner_capital)
        return ascii ? out.ptr : unicode_normal(arena, buf_str(&out));
    if (!ascii)
        return unicode_fold(arena, buf_str(&out));
    for (size_t i = 0; i < out.len; i++)
        out.ptr[i] = (char)tolower((unsigned char)out.ptr[i]);
    return out.ptr;
}

static void add(struct cutter *cutter, enum token_kind kind, struct str text)
{
    const char *normal = kind == TOKEN_LITERAL ? str_copy(cutter->arena, text)
                                               : normal_form(cutter->arena, kind, text);

    PUSH(cutter->arena, &cutter->tokens,
         (struct token){kind, text, normal, cutter->spaced, cutter->link});
    cutter->spaced = false;
}

/* From "://" up to white space, less the punctuation of the sentence around it. */
static size_t url_length(struct str text)
{
    struct str rest = text;

    while (rest.len && !isspace((unsigned char)*rest.ptr) && !strchr("<>\"", *rest.ptr) &&
           (peek(rest) < 0x80 || is_alphanumeric(peek(rest))))
        utf8_next(&rest);

    struct str url = str_slice(text, 0, text.len - rest.len);

    while (strchr(".,;:!?']", url.ptr[url.len - 1]) ||
           (str_ends(url, ")") && str_count(url, ')') > str_count(url, '(')))
        url.len--;
    return url.len;
}

/* How many bytes of `rest` join what stands before them to a letter or digit after them. */
static size_t joint_length(struct str rest, int32_t previous)
{
    struct str after = rest;
    int32_t written = utf8_next(&after);
    int32_t joint = plain_form(written);
    bool numeric = class_of(previous) == CLASS_DIGIT && class_of(peek(after)) == CLASS_DIGIT;

    if (!is_among(joint, numeric ? "-'._/:,@=+" : "-'._/@=+\\") ||
        (written > 0x2012 && joint == '-' && !numeric) || written == 0x3002 || written == 0xff0c ||
        written == 0x3001 || written == 0x2026)
        return 0;
    return is_alphanumeric(peek(after)) ? rest.len - after.len : 0;
}

/* The signs before a flag, a negative number or a path. */
static size_t prefix_length(struct str rest, const struct cutter *cutter)
{
    size_t length = 0;
    const struct tokens *tokens = &cutter->tokens;

    if (!cutter->spaced && tokens->count &&
        !token_is_mark(&tokens->items[tokens->count - 1], "(\"'"))
        return 0;
    if (str_starts(rest, "−"))
        length = strlen("−");
    else
        while (length < rest.len && length < 4 && is_among(rest.ptr[length], "-./_"))
            length++;
    return is_alphanumeric(peek(str_slice(rest, length, rest.len))) ? length : 0;
}

static size_t cut_run(struct cutter *cutter, struct str text, size_t prefix)
{
    struct str rest = str_slice(text, prefix, text.len);
    bool digit = false;
    bool literal = prefix > 0;

    while (rest.len && is_alphanumeric(peek(rest))) {
        int32_t codepoint = utf8_next(&rest);
        size_t joint = rest.len ? joint_length(rest, codepoint) : 0;

        digit |= class_of(codepoint) == CLASS_DIGIT;
        literal |= joint && !is_among(plain_form(peek(rest)), "-'");
        rest = str_slice(rest, joint, rest.len);
    }

    bool url = str_starts(rest, "://");
    size_t length = text.len - rest.len + (url ? url_length(rest) : 0);
    enum token_kind kind = literal ? TOKEN_LITERAL : TOKEN_WORD;

    add(cutter, url ? TOKEN_LITERAL : digit ? TOKEN_FIGURE : kind, str_slice(text, 0, length));
    return length;
}

static void cut_text(struct cutter *cutter, struct str rest)
{
    while (rest.len) {
        struct str after = rest;
        enum character_class found = class_of(utf8_next(&after));
        size_t prefix =
            found == CLASS_MARK || found == CLASS_SYMBOL ? prefix_length(rest, cutter) : 0;
        size_t length = rest.len - after.len;

        if (prefix || found == CLASS_LETTER || found == CLASS_DIGIT)
            length = cut_run(cutter, rest, prefix);
        else if (found == CLASS_SPACE)
            cutter->spaced = true;
        else if (found == CLASS_IDEOGRAPH)
            add(cutter, TOKEN_IDEOGRAPH, str_slice(rest, 0, length));
        else if (found == CLASS_SYMBOL || (*rest.ptr == '!' && peek(after) == '='))
            add(cutter, TOKEN_SYMBOL, str_slice(rest, 0, length));
        else
            add(cutter, TOKEN_MARK, str_slice(rest, 0, length));
        rest = str_slice(rest, length, rest.len);
    }
}

static void cut_code(struct cutter *cutter, struct str code)
{
    for (size_t from = 0, to; from < code.len; from = to + 1) {
        for (to = from; to < code.len && !isspace((unsigned char)code.ptr[to]);)
            to++;
        if (to > from) {
            add(cutter, TOKEN_LITERAL, str_slice(code, from, to));
            cutter->tokens.items[cutter->tokens.count - 1].in_code = true;
        }
        cutter->spaced |= to < code.len;
    }
}

struct tokens tokens_of_code(struct arena *arena, struct str code)
{
    struct cutter cutter = {.arena = arena};

    cut_code(&cutter, code);
    return cutter.tokens;
}

struct tokens tokens_of_text(struct arena *arena, struct str text)
{
    struct cutter cutter = {.arena = arena};

    cut_text(&cutter, text);
    return cutter.tokens;
}

bool target_is_url(const char *target)
{
    return strstr(target, "://") || text_starts(target, "//") || text_starts(target, "mailto:") ||
           text_starts(target, "tel:");
}

/* A link without a label still leaves a token, so that it cannot vanish unseen. */
static void end_link(struct cutter *cutter)
{
    const struct piece *link = cutter->link;
    size_t count = cutter->tokens.count;
    const struct token *last = count ? &cutter->tokens.items[count - 1] : NULL;
    const char *target =
        link->target + (text_starts(link->target, "mailto:") ? strlen("mailto:") : 0);

    if (target_is_url(link->target) &&
        !(last && last->link == link && str_is(last->text, target))) {
        cutter->spaced = true;
        add(cutter, TOKEN_LITERAL, str_of(target));
    } else if (!last || last->link != link) {
        add(cutter, TOKEN_SYMBOL, str_of("↗"));
    }
    cutter->link = NULL;
}

struct tokens tokens_of_block(struct arena *arena, const struct block *block)
{
    struct cutter cutter = {.arena = arena};

    EACH (piece, &block->pieces) {
        if (cutter.link &&
            (piece->kind == PIECE_CELL || !text_equal(cutter.link->target, piece->target)))
            end_link(&cutter);
        if (!cutter.link && piece->target)
            cutter.link = piece;
        if (piece->kind == PIECE_CELL) {
            cutter.spaced = true;
            add(&cutter, TOKEN_MARK, str_of("|"));
            cutter.spaced = true;
        } else if (piece->kind == PIECE_CODE) {
            cut_code(&cutter, piece->text);
        } else if (piece->kind == PIECE_HTML) {
            add(&cutter, TOKEN_LITERAL, piece->text);
        } else {
            cut_text(&cutter, piece->text);
        }
    }
    if (cutter.link)
        end_link(&cutter);
    return cutter.tokens;
}

bool token_is_mark(const struct token *token, const char *marks)
{
    return token->kind == TOKEN_MARK && !token->normal[1] && strchr(marks, token->normal[0]);
}

struct tokens tokens_slice(const struct tokens *tokens, size_t from, size_t to)
{
    return from < to ? (struct tokens){tokens->items + from, to - from, to - from}
                     : (struct tokens){0};
}

struct str tokens_text(struct arena *arena, const struct tokens *tokens)
{
    struct buf out = {.arena = arena};

    EACH (token, tokens) {
        if (token->spaced && out.len)
            buf_char(&out, ' ');
        buf_add(&out, token->text);
    }
    return buf_str(&out);
}

bool word_among(const char *word, const char *words)
{
    struct str rest = str_of(words);

    for (struct str listed; str_next(&rest, ' ', &listed);)
        if (str_is(listed, word))
            return true;
    return false;
}
