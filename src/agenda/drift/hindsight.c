#include "agenda/drift/hindsight.h"

#include "agenda/drift/word_list.h"
#include "base/path.h"

#include <ctype.h>

/* Anywhere in a path or a title. */
static const char record_words[] =
    "changelog changelogs changeset changesets relnotes whatsnew migrating upgrading adr adrs rfc "
    "rfcs proposal proposals postmortem postmortems retrospective roadmap archive archived "
    "deprecated deprecations obsolete removal removed versioned breaking contributions contributors "
    "acknowledgements acknowledgments credits";
/* These are also subjects of a manual, so they count only as all of a name or a title. */
static const char record_names[] =
    "changes history news release-notes release_notes releasenotes releases migration migrations "
    "upgrade decisions plan plans planning audits blog posts _posts old legacy attic todo journal "
    "log raw research reports completed keps peps enhancements";
/* At the end of a name or a title, after other words. */
static const char record_endings[] = "plan audit review report notes migration investigation "
                                     "analysis summary findings";
static const char record_states[] = "proposed draft superseded rejected deprecated archived "
                                    "obsolete historical done completed";
static const char removal_words[] =
    "removed removal deleted dropped deprecated deprecation renamed replaced replaces superseded "
    "supersedes retired obsolete legacy formerly former previously historically historical "
    "originally old older anymore migrated migrating eliminated gone";
static const char *const removal_phrases[] = {
    "no longer",   "used to be",   "prior to",        "moved to",        "moved from",
    "in favor of", "in favour of", "earlier version", "previous version"};
static const char history_headings[] =
    "changelog history historical removed deprecated deprecations legacy obsolete migrating "
    "migration upgrading breaking before superseded";

static const char design_headings[] = "proposed proposal proposals considered acceptance";

static size_t count_digits(struct str text, size_t at)
{
    size_t count = 0;

    while (at + count < text.len && isdigit((unsigned char)text.ptr[at + count]))
        count++;
    return count;
}

/* "v2", "1.4", "v0.9.x" and "version-3.1", but not "01-intro". */
static bool is_version(struct str name)
{
    size_t at = str_starts(name, "version-") ? strlen("version-") : str_starts(name, "v");
    size_t digits = count_digits(name, at);
    struct str rest = str_slice(name, at + digits, name.len);

    if (digits == 0 || rest.len == 0)
        return digits > 0 && at > 0;
    return rest.ptr[0] == '.' && (count_digits(rest, 1) > 0 || str_is(rest, ".x"));
}

static bool has_date(struct str name)
{
    for (size_t at = 0; at + strlen("2020-01-01") <= name.len; at++) {
        if (count_digits(name, at) == 4 && name.ptr[at + 4] == '-' &&
            count_digits(name, at + 5) == 2 && count_digits(name, at + 8) == 2)
            return true;
    }
    return false;
}

static bool names_record(struct str name)
{
    size_t last = name.len;

    while (last > 0 && isalpha((unsigned char)name.ptr[last - 1]))
        last--;

    bool is_guide =
        word_list_meets("migration upgrade", name) && word_list_meets("guide v to from", name);

    return word_list_meets(record_words, name) || word_list_has(record_names, name) || is_guide ||
           (last > 0 && word_list_has(record_endings, str_slice(name, last, name.len))) ||
           has_date(name);
}

bool path_is_history(const char *path)
{
    struct str rest = {path, strlen(path) - strlen(path_extension(path))};

    for (struct str name; str_next(&rest, '/', &name);) {
        if (names_record(name) || is_version(name) || str_starts(name, "CHANGES"))
            return true;
    }
    return false;
}

bool page_is_history(const struct page *page)
{
    return path_is_history(page->path) || names_record(str_of(page->title)) ||
           word_list_has(record_states, str_of(page_field(page, "status")));
}

bool page_may_be_record(const struct page *page)
{
    EACH (heading, &page->headings) {
        if (word_list_meets(design_headings, str_of(heading->text)))
            return true;
    }
    return word_list_meets(record_endings, str_of(page->title)) ||
           word_list_meets("spec log", str_of(path_name(page->path)));
}

/* A stack trace or a compiler's message: "file.js:12". */
static bool is_pasted_output(const struct term *term)
{
    for (size_t at = 2; term->kind == TERM_NAME && at < term->code.len; at++) {
        struct str before = str_slice(term->code, at - size_min(at, strlen(".java")), at);

        if (term->code.ptr[at] == ':' && count_digits(term->code, at + 1) > 0 &&
            isalpha((unsigned char)term->code.ptr[at - 1]) && memchr(before.ptr, '.', before.len) &&
            !str_find(term->code, str_of("://")))
            return true;
    }
    return false;
}

static bool speaks_of_removal(struct str text)
{
    for (size_t i = 0; i < COUNT_OF(removal_phrases); i++) {
        if (str_find(text, str_of(removal_phrases[i])))
            return true;
    }
    return word_list_meets(removal_words, text);
}

/* The words of a block's sentences that have the term, or of all of them for a NULL term. Code is
 * left out, since a name such as `old_path` says nothing of the past. */
static bool sentence_speaks_of_removal(const struct block *block, const struct term *term)
{
    bool has_term = !term;
    bool speaks = false;

    EACH (piece, &block->pieces) {
        struct str rest = piece->text;

        has_term |= term && piece->text.ptr == term->code.ptr;
        while (piece->kind == PIECE_TEXT && rest.len > 0) {
            const char *stop = str_find(rest, str_of(". "));
            size_t length = stop ? (size_t)(stop - rest.ptr) + 1 : rest.len;

            speaks |= speaks_of_removal(str_slice(rest, 0, length));
            if (stop && has_term && term)
                return speaks;
            speaks &= !stop || !term;
            rest = str_slice(rest, length, rest.len);
        }
    }
    return speaks;
}

static bool under_history_heading(const struct blocks *blocks, size_t index)
{
    int level = 7;

    for (size_t i = index + 1; i-- > 0;) {
        const struct block *block = &blocks->items[i];

        if (block->kind != BLOCK_HEADING || block->level >= level)
            continue;
        level = block->level;
        if (word_list_meets(history_headings, block->text) || is_version(block->text))
            return true;
    }
    return false;
}

/* The paragraph or table head that introduces an example, a list or a row; or NULL. */
static const struct block *lead_in(const struct blocks *blocks, size_t index)
{
    const struct block *block = &blocks->items[index];

    while (index-- > 0) {
        const struct block *earlier = &blocks->items[index];
        bool is_sibling =
            block->kind != BLOCK_CODE && block->group && earlier->group == block->group;

        if (earlier->kind == BLOCK_TABLE_HEAD && is_sibling)
            return earlier;
        if (is_sibling)
            continue;
        if (block->kind == BLOCK_CODE || block->group)
            return earlier->kind == BLOCK_PARAGRAPH ? earlier : NULL;
        break;
    }
    return NULL;
}

bool term_is_history(const struct blocks *blocks, const struct term *term)
{
    const struct block *block = &blocks->items[term->block];
    const struct block *lead = lead_in(blocks, term->block);
    bool is_row = block->kind == BLOCK_TABLE_ROW;

    if (term->in_example ? speaks_of_removal(term->code) || is_pasted_output(term)
                         : sentence_speaks_of_removal(block, is_row ? NULL : term))
        return true;
    return (lead && sentence_speaks_of_removal(lead, NULL)) ||
           under_history_heading(blocks, term->block);
}
