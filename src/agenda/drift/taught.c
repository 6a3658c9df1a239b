#include "agenda/drift/taught.h"

#include "agenda/drift/word_list.h"

struct reader {
    void (*visit)(void *context, const struct term *term);
    void *context;
    struct term term; /* its code, block and in_example */
};

const char *find_whole(struct str text, struct str name)
{
    const char *end = text.ptr + text.len;

    for (const char *at = text.ptr; name.len > 0 && at < end; at++) {
        if (!(at = str_find((struct str){at, (size_t)(end - at)}, name)))
            break;
        if ((at == text.ptr || !is_name_byte(at[-1])) &&
            (at + name.len == end || !is_name_byte(at[name.len])))
            return at;
    }
    return NULL;
}

static void emit(struct reader *reader, enum term_kind kind, struct str text)
{
    struct term term = reader->term;
    size_t at = (size_t)(text.ptr - term.code.ptr);
    struct str before = str_slice(term.code, 0, at);
    struct str after = str_slice(term.code, at + text.len, term.code.len);
    bool is_argument = str_starts(after, "=") && !str_starts(after, "==");

    term.kind = kind;
    term.text = text;
    term.as_api =
        str_starts(after, "(") || is_argument || str_ends(before, ".") || str_ends(before, "::");

    bool is_whole_span = !term.in_example && text.len == term.code.len;
    bool may_be_prose = kind == TERM_NAME && name_is_plain(text) && !term.as_api && !is_whole_span;

    if (text.len >= NAME_MIN_BYTES && !may_be_prose)
        reader->visit(reader->context, &term);
}

static bool is_run_byte(char byte)
{
    return is_name_byte(byte) || byte == '.' || byte == '-' || byte == '/';
}

static bool has(struct str text, char byte)
{
    return memchr(text.ptr, byte, text.len);
}

/* A path from the repository, as against one in a URL, under a variable or on the reader's disk. */
static bool is_own_path(struct str code, struct str run)
{
    char before = (char)(run.ptr > code.ptr ? run.ptr[-1] : ' ');
    char after = (char)(run.ptr + run.len < code.ptr + code.len ? run.ptr[run.len] : ' ');
    bool is_pattern = strchr("*<{$", after) && !str_ends(run, "/");

    return !strchr(":~$@*>}%\\", before) && !str_starts(run, "/") && !is_pattern;
}

static void read_run(struct reader *reader, struct str run)
{
    while (str_ends(run, ".") || str_ends(run, "-"))
        run.len--;
    if (has(run, '/')) {
        if (is_own_path(reader->term.code, run))
            emit(reader, TERM_PATH, run);
    } else if (str_starts(run, "--")) {
        emit(reader, TERM_FLAG, run);
    } else if (!str_starts(run, "-")) {
        if (has(run, '.'))
            emit(reader, TERM_KEY, run);
        for (struct str word; str_next(&run, '.', &word);)
            emit(reader, TERM_NAME, word);
    }
}

static bool is_command_word(struct str word)
{
    for (size_t i = 0; i < word.len; i++) {
        if ((word.ptr[i] < 'a' || word.ptr[i] > 'z') && (word.ptr[i] != '-' || i == 0))
            return false;
    }
    return word.len > 1;
}

static void read_command(struct reader *reader, struct str code)
{
    struct str rest = str_trim(str_starts(code, "$ ") ? str_slice(code, 2, code.len) : code);
    struct str tool, verb;

    if (str_next(&rest, ' ', &tool) && str_next(&rest, ' ', &verb) && is_command_word(tool) &&
        is_command_word(verb))
        emit(reader, TERM_COMMAND, (struct str){tool.ptr, tool.len + 1 + verb.len});
}

static void read_code(struct reader *reader, struct str code)
{
    reader->term.code = code;
    read_command(reader, code);
    for (size_t from = 0, to = 0; from < code.len; from = ++to) {
        while (to < code.len && is_run_byte(code.ptr[to]))
            to++;
        if (to > from)
            read_run(reader, str_slice(code, from, to));
    }
}

static void read_block(struct reader *reader, const struct block *block)
{
    struct str rest = block->text;
    bool is_diff = word_list_has("diff patch", str_of(block->info));

    reader->term.in_example = block->kind == BLOCK_CODE;
    for (struct str line; block->kind == BLOCK_CODE && str_next_line(&rest, &line);) {
        if (!is_diff || !str_starts(line, "-"))
            read_code(reader, line);
    }
    EACH (piece, &block->pieces) {
        if (piece->kind == PIECE_CODE && block->kind != BLOCK_CODE)
            read_code(reader, piece->text);
    }
}

void terms_visit(const struct blocks *blocks, void (*visit)(void *context, const struct term *term),
                 void *context)
{
    struct reader reader = {visit, context};

    for (; reader.term.block < blocks->count; reader.term.block++)
        read_block(&reader, &blocks->items[reader.term.block]);
}

int term_line(const struct page *page, const struct blocks *blocks, const struct term *term)
{
    const struct block *block = &blocks->items[term->block];
    struct str rest = page->bytes;
    struct str line;
    int with_text = 0;

    for (int number = 1; number <= block->last_line && str_next_line(&rest, &line); number++) {
        if (number < block->line || !find_whole(line, term->text))
            continue;
        if (str_find(line, str_trim(term->code)))
            return number;
        with_text = with_text ? with_text : number;
    }
    return with_text ? with_text : block->line;
}
