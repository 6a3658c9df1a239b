#include "corpus/text/statements.h"

#include "base/unicode.h"

#include <ctype.h>

/* A comma opens each later address of a `srcset`. */
static bool opens_target(struct str before, const struct link *link)
{
    return (before.len && strchr("\"'=[(<", before.ptr[before.len - 1])) ||
           (link->form == LINK_HTML && link->embed && str_ends(str_trim(before), ","));
}

struct str text_without_targets(struct arena *arena, const struct page *page, struct str text,
                                int line, struct written_links *links)
{
    int last_line = line + (int)str_count(text, '\n');
    struct buf out = {.arena = arena};

    EACH (link, &page->links) {
        if (link->line < line || link->line > last_line || !*link->target ||
            target_is_url(link->target))
            continue;

        /* Only after the sign that opens a target, so that the same word in prose is left. */
        struct str target = str_of(link->target);
        const char *at = str_find(text, target);

        while (at && !opens_target(str_slice(text, 0, (size_t)(at - text.ptr)), link))
            at = str_find(str_slice(text, (size_t)(at - text.ptr) + 1, text.len), target);
        if (!at)
            continue;
        buf_add(&out, str_slice(text, 0, (size_t)(at - text.ptr)));
        text = str_slice(text, (size_t)(at - text.ptr) + target.len, text.len);
        if (links)
            PUSH(arena, links, *link);
    }
    buf_add(&out, text);
    return buf_str(&out);
}

static bool has_capital(const struct token *word)
{
    bool is_wide = word->text.len > 1 && (unsigned char)word->text.ptr[0] >= 0x80;

    return word->kind == TOKEN_WORD && strncmp(word->text.ptr, word->normal, is_wide ? 2 : 1) != 0;
}

const char *tokens_normal(struct arena *arena, const struct tokens *tokens, bool is_title)
{
    struct buf out = {.arena = arena};
    bool opens = true;

    EACH (token, tokens) {
        bool is_unit = out.len && token[-1].kind == TOKEN_FIGURE && token->text.len <= 2;

        if (out.len)
            buf_char(&out, ' ');
        buf_add(&out, has_capital(token) && (is_unit || (!opens && !is_title))
                          ? token->text
                          : str_of(token->normal));
        opens = token->kind == TOKEN_MARK && (opens || token_is_mark(token, "|:"));
    }
    return buf_str(&out).ptr;
}

static bool is_abbreviation(const struct token *token)
{
    return word_among(token->normal, "e.g i.e vs cf al dr mr mrs approx fig");
}

/* Where the sentence that starts at `from` ends. */
static size_t sentence_end(const struct tokens *tokens, size_t from)
{
    int depth = 0;

    for (size_t i = from; i + 1 < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        size_t end = i + 1;

        depth += token_is_mark(token, "(") - (depth && token_is_mark(token, ")"));
        if (i == from || !token_is_mark(token, depth ? ".!?" : ".!?;") || token->link ||
            is_abbreviation(token - 1))
            continue;
        while (end < tokens->count && !tokens->items[end].spaced &&
               token_is_mark(&tokens->items[end], ".!?)\"'"))
            end++;
        if (end == tokens->count || tokens->items[end].spaced || token->text.len > 1)
            return end;
    }
    return tokens->count;
}

static void add_statement(struct arena *arena, const struct page *page, struct statements *out,
                          struct statement statement)
{
    const struct piece *previous = NULL;

    statement.text = statement.kind == STATEMENT_ROW ? statement.block->text
                                                     : tokens_text(arena, &statement.tokens);
    EACH (token, &statement.tokens) {
        const struct piece *link = token->link;

        if (link && link != previous && !target_is_url(link->target))
            PUSH(arena, &statement.links,
                 (struct link){link->form, link->target, str_copy(arena, link->text),
                               statement.line, link->embed});
        previous = link;
        if (token->kind != TOKEN_LITERAL || !str_starts(token->text, "<") || link)
            continue;
        for (int line = statement.block->line; line <= statement.block->last_line; line++)
            token->normal =
                text_without_targets(arena, page, str_of(token->normal), line, &statement.links)
                    .ptr;
    }
    statement.normal =
        tokens_normal(arena, &statement.tokens,
                      statement.kind == STATEMENT_HEADING || statement.kind == STATEMENT_COLUMNS);
    if (*statement.normal)
        PUSH(arena, out, statement);
}

/* The line of the block on which `token` is written, looking from byte `*at` of the page. */
static int line_of(const struct token *token, struct str *rest, int line, int last_line)
{
    const char *found = str_find(*rest, token->text);
    size_t passed = found ? (size_t)(found - rest->ptr) : 0;
    int at = line + (int)str_count(str_slice(*rest, 0, passed), '\n');

    if (!found || at > last_line)
        return line;
    *rest = str_slice(*rest, passed + token->text.len, rest->len);
    return at;
}

/* `source` holds the block's own lines. */
static void add_sentences(struct arena *arena, const struct page *page, const struct block *block,
                          struct str source, struct statements *out)
{
    struct tokens tokens = tokens_of_block(arena, block);
    int line = block->line;

    for (size_t from = 0, to; from < tokens.count; from = to) {
        struct statement sentence = {STATEMENT_SENTENCE, block};

        to = sentence_end(&tokens, from);
        sentence.tokens = tokens_slice(&tokens, from, to);
        EACH (token, &sentence.tokens) {
            if (line < block->last_line && !(token->link && token->kind == TOKEN_LITERAL))
                line = line_of(token, &source, line, block->last_line);
            sentence.line = sentence.line ? sentence.line : line;
        }
        add_statement(arena, page, out, sentence);
    }
}

/* Blank lines at either end and spaces at the end of a line mean nothing. */
static const char *code_normal(struct arena *arena, struct str code)
{
    struct buf out = {.arena = arena};

    for (struct str line; str_next_line(&code, &line);) {
        while (line.len && isspace((unsigned char)line.ptr[line.len - 1]) && !str_ends(line, "\\ "))
            line.len--;
        if (out.len)
            buf_char(&out, '\n');
        buf_add(&out, line);
    }
    while (out.len && out.ptr[out.len - 1] == '\n')
        out.ptr[--out.len] = '\0';
    return buf_str(&out).ptr;
}

static void add_verbatim(struct arena *arena, const struct page *page, const struct block *block,
                         struct statements *out)
{
    bool is_code = block->kind == BLOCK_CODE;
    struct statement statement = {is_code ? STATEMENT_CODE : STATEMENT_HTML, block, block->line,
                                  block->text};
    struct str text = text_without_targets(arena, page, block->text, block->line, &statement.links);

    statement.tokens = tokens_of_code(arena, text);
    statement.normal = is_code ? code_normal(arena, text) : text_excerpt(arena, text, text.len + 1);
    if (*statement.normal)
        PUSH(arena, out, statement);
}

struct str row_surplus(const struct block *row, struct str line)
{
    size_t cells = 0;

    EACH (piece, &row->pieces)
        cells += piece->kind == PIECE_CELL;
    while (line.len && strchr(" \t>", *line.ptr))
        line = str_slice(line, 1, line.len);
    for (size_t i = 1; i < line.len; i++)
        if (line.ptr[i] == '|' && line.ptr[i - 1] != '\\' && !--cells)
            return str_trim(str_slice(line, i + 1, line.len));
    return str_of("");
}

/* Text that no renderer shows is still the user's. */
static void add_row(struct arena *arena, const struct page *page, const struct block *block,
                    struct str line, struct statements *out)
{
    struct statement row = {STATEMENT_ROW, block, block->line,
                            .tokens = tokens_of_block(arena, block)};
    struct tokens surplus = tokens_of_text(arena, row_surplus(block, line));

    EACH (token, &surplus)
        if (!text_equal(token->normal, "|"))
            PUSH(arena, &row.tokens, *token);
    add_statement(arena, page, out, row);
}

/* Where each line starts, from line 1, and where the last one ends. */
static const size_t *line_starts(struct arena *arena, const struct page *page, int *count)
{
    size_t *starts = NEW_ARRAY(arena, size_t, str_count(page->bytes, '\n') + 3);

    *count = 1;
    for (size_t i = 0; i < page->bytes.len; i++)
        if (page->bytes.ptr[i] == '\n')
            starts[++*count] = i + 1;
    starts[*count + 1] = page->bytes.len;
    return starts;
}

struct statements page_statements(struct arena *arena, const struct page *page)
{
    struct blocks blocks = page_blocks(arena, page);
    struct statements out = {0};
    int lines;
    const size_t *starts = line_starts(arena, page, &lines);

    EACH (block, &blocks) {
        size_t first = size_min((size_t)block->line, (size_t)lines);
        size_t last = size_min((size_t)block->last_line, (size_t)lines);
        struct str source = str_slice(page->bytes, starts[first], starts[last + 1]);

        if (block->kind == BLOCK_CODE || block->kind == BLOCK_HTML)
            add_verbatim(arena, page, block, &out);
        else if (block->kind == BLOCK_PARAGRAPH)
            add_sentences(arena, page, block, source, &out);
        else if (block->kind == BLOCK_TABLE_ROW)
            add_row(arena, page, block, source, &out);
        else
            add_statement(arena, page, &out,
                          (struct statement){
                              block->kind == BLOCK_HEADING ? STATEMENT_HEADING : STATEMENT_COLUMNS,
                              block, block->line, .tokens = tokens_of_block(arena, block)});
    }
    return out;
}

/* What of a token must be in the bytes: a first letter may differ in case, and a tag in its links.
 */
static struct str needle_of(const struct token *token)
{
    if (token->kind == TOKEN_MARK || str_starts(token->text, "<"))
        return str_of("");
    return str_slice(token->text, token->kind == TOKEN_WORD, token->text.len);
}

bool statement_may_stand_in(const struct statement *statement, const struct page *page)
{
    enum {
        MOST_TRIED = 12
    };
    struct tokens tried =
        tokens_slice(&statement->tokens, 0, size_min(statement->tokens.count, MOST_TRIED));
    struct str longest = str_of("");

    /* The longest is the rarest, and the quickest to search for. */
    EACH (token, &tried)
        if (token->text.len > longest.len && needle_of(token).len > longest.len)
            longest = needle_of(token);
    if (longest.len && !str_find(page->bytes, longest))
        return false;
    EACH (token, &tried)
        if (needle_of(token).len && !str_find(page->bytes, needle_of(token)))
            return false;
    return true;
}
