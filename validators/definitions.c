/* References and footnotes that have no definition, which a renderer leaves as plain brackets.
 *
 * The bytes are searched first, so that only a page with a likely case is parsed again. */
#include "validators/include_check.h"

#include "base/unicode.h"
#include "corpus/links/pasted.h"
#include "corpus/page/blocks.h"
#include "corpus/page/link_marks.h"

#include <ctype.h>

enum {
    LONGEST_LABEL = 300,
    MOST_USES = 100, /* that are looked into on one page */
};

struct reference_use {
    struct str name;    /* with the "^" of a footnote */
    struct str closing; /* "][name]", "][]" or "[^name]" */
    int line;
};

struct checker {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct page *page;
    struct map defined;
    bool has_definitions; /* `defined` is filled */
    bool has_unseen; /* a template makes definitions, or text that was not read may hold some */
    VEC(struct reference_use);
};

/* Labels match in any letter case and with any spacing. */
static struct str key_of(struct arena *arena, struct str label)
{
    struct buf key = {.arena = arena};

    for (size_t i = 0; i < label.len; i++) {
        if (!isspace((unsigned char)label.ptr[i]))
            buf_char(&key, label.ptr[i]);
    }
    return str_of(unicode_fold(arena, buf_str(&key)));
}

/* Anything written "[name]:" counts, as a missed definition would give a false finding. */
static void add_definitions(struct checker *checker, struct str text)
{
    for (const char *close = text.ptr; (close = strstr(close, "]:")); close++) {
        size_t reach = size_min((size_t)(close - text.ptr), LONGEST_LABEL);
        const char *open = str_last((struct str){close - reach, reach}, '[');

        if (!open)
            continue;

        struct str label = {open + 1, (size_t)(close - open) - 1};

        checker->has_unseen |= str_find(label, str_of("{{")) != NULL;
        map_add(&checker->defined, key_of(checker->arena, label));
    }
}

static void add_definitions_around(struct checker *checker, const char *path)
{
    struct pastes texts = pasted_texts(checker->snapshot, path);
    struct str text;

    if (snapshot_read(checker->arena, checker->snapshot, path, &text))
        add_definitions(checker, text);
    EACH (paste, &texts)
        add_definitions(checker, paste->text->bytes);
    checker->has_unseen |= pasted_has_gaps(checker->snapshot, path);
}

static bool may_be_defined(struct checker *checker, struct str name)
{
    struct pastes hosts = pasted_hosts(checker->snapshot, checker->page->path);

    if (!checker->has_definitions) {
        add_definitions_around(checker, checker->page->path);
        EACH (paste, &hosts)
            add_definitions_around(checker, paste->host->path);
        EACH (path, &pasted_settings(checker->snapshot)->appended)
            add_definitions_around(checker, *path);
    }
    checker->has_definitions = true;
    return checker->has_unseen || map_has(&checker->defined, key_of(checker->arena, name));
}

static bool holds_only(struct str text, const char *set)
{
    return strspn(text.ptr, set) >= text.len;
}

static bool holds_any(struct str text, const char *set)
{
    return strcspn(text.ptr, set) < text.len;
}

/* A pattern such as [^a-z] or [^abc]+ is no footnote. */
static bool is_footnote(struct str name, char next)
{
    bool has_range = name.len > 3 && name.ptr[2] == '-' && (name.len == 4 || name.ptr[4] != '-') &&
                     strchr("aA0", name.ptr[1]);

    return name.len > 1 && isalnum((unsigned char)name.ptr[1]) && !has_range &&
           !holds_any(name, " \\/,|") && !(next && strchr("+*{(", next));
}

/* Brackets also index arrays, as in a[i][j]; cite, as in [1][2]; tag, as in [UI][BUG]; and spell
 * patterns and a command's options. */
static bool is_reference(struct str label, struct str name, char before, char next)
{
    static const char digits[] = "0123456789,- ";
    static const char capitals[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_ ";
    bool follows_name = isalnum((unsigned char)before) || (before && strchr("])\\[$}>", before));
    bool is_chained = next == '[' || next == '(' || next == ']';
    bool is_index = label.len <= 1 || (holds_only(label, digits) && holds_only(name, digits));
    bool are_tags = holds_only(name, capitals) && !holds_only(name, digits) &&
                    !str_count(label, ' ') && (!before || isspace((unsigned char)before));
    bool is_notation = holds_any(name, "\\|=<>{}\"^$") || holds_any(label, "^") ||
                       strchr("-:.", name.ptr[0]) || strchr("-:", label.ptr[0]) ||
                       str_find(name, str_of("::")) || (name.len > 2 && name.ptr[1] == '-');

    return !follows_name && !is_chained && !is_index && !are_tags && !is_notation;
}

/* Reads the brackets that open at `at`. */
static bool use_at(struct str body, size_t at, struct reference_use *out)
{
    size_t close = scan_to(body, at + 1, "[]");
    struct str name = str_slice(body, at + 1, close);

    if (body.ptr[close] != ']' || name.len > LONGEST_LABEL || (at && body.ptr[at - 1] == '\\'))
        return false;
    *out = (struct reference_use){name, str_slice(body, at, close + 1)};
    if (str_starts(name, "^"))
        return is_footnote(name, body.ptr[close + 1]);

    size_t reach = size_min(at - 1, LONGEST_LABEL);
    const char *open = str_last((struct str){body.ptr + at - 1 - reach, reach}, '[');

    if (!open)
        return false;

    struct str label = {open + 1, (size_t)(body.ptr + at - open) - 2};

    *out = (struct reference_use){name.len ? name : label, str_slice(body, at - 1, close + 1)};
    return label.len && !str_count(label, ']') && !str_ends(label, "\\") &&
           is_reference(label, out->name, *(open == body.ptr ? "" : open - 1), body.ptr[close + 1]);
}

/* These plugins of MkDocs take a reference's name for a heading or an object anywhere, and a
 * hook or inherited settings may do the same. */
static bool resolves_names(const struct snapshot *snapshot)
{
    static const char *const signs[] = {"autorefs", "mkdocstrings", "mkapi", "hooks:", "INHERIT"};

    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (str_find(pasted_settings(snapshot)->text, str_of(signs[i])))
            return true;
    }
    return false;
}

static void find_uses(struct checker *checker)
{
    const struct page *page = checker->page;
    struct str body = str_slice(page->bytes, page->body_start, page->bytes.len);
    size_t counted = 0;
    int line = page->body_line;

    for (const char *open = body.ptr; checker->count < MOST_USES && (open = strchr(open, '['));
         open++) {
        size_t at = (size_t)(open - body.ptr);
        bool follows_label = at && open[-1] == ']';
        struct reference_use use;

        if ((open[1] != '^' && !follows_label) || !use_at(body, at, &use) ||
            may_be_defined(checker, use.name))
            continue;
        if (!str_starts(use.name, "^") && resolves_names(checker->snapshot))
            continue;
        line += (int)str_count(str_slice(body, counted, at), '\n');
        counted = at;
        use.line = line;
        PUSH(checker->arena, checker, use);
    }
}

static bool is_formula_or_template(struct str text)
{
    return str_count(text, '$') > 1 || str_count(text, '\\') || str_find(text, str_of("{{")) ||
           str_find(text, str_of("{%"));
}

static bool stands_in_prose(const struct blocks *blocks, const struct reference_use *use)
{
    EACH (block, blocks) {
        if (use->line < block->line || use->line > block->last_line)
            continue;
        EACH (piece, &block->pieces) {
            if (piece->kind == PIECE_TEXT && !piece->target &&
                str_find(piece->text, use->closing) && !is_formula_or_template(piece->text))
                return true;
        }
    }
    return false;
}

void check_definitions(const struct snapshot *snapshot, const struct page *page,
                       struct findings *out)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct checker checker = {scratch, snapshot, page, {.arena = scratch}};
    struct map reported = {.arena = scratch};

    /* A file that is appended to every page may use the definitions of any. */
    if (path_is_auxiliary(page->path) ||
        strings_has(&pasted_settings(snapshot)->appended, page->path))
        return;
    find_uses(&checker);

    struct blocks blocks = checker.count ? page_blocks(scratch, page) : (struct blocks){0};

    EACH (use, &checker) {
        if (!stands_in_prose(&blocks, use) || !map_add(&reported, key_of(scratch, use->name)))
            continue;

        const char *name = str_copy(out->arena, use->name);
        bool is_note = *name == '^';

        findings_add(
            out, (struct finding){
                     .rule = "reference.undefined",
                     .path = page->path,
                     .line = use->line,
                     .subject = name,
                     .message = text_format(out->arena, "the %s [%s] has no definition",
                                            is_note ? "footnote" : "reference", name),
                     .fix = text_format(out->arena,
                                        "add a line '[%s]: %s', or put the brackets in backticks",
                                        name, is_note ? "text" : "target"),
                 });
    }
}
