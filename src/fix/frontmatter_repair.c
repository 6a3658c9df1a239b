/* Quotes values that break a page's YAML, and fills required keys from what the page says. */
#include "base/path.h"
#include "base/unicode.h"
#include "corpus/page/frontmatter.h"
#include "corpus/text/statements.h"
#include "fix/fixers.h"
#include "validators/validate.h"

#include <ctype.h>
#include <strings.h>

enum {
    SUMMARY_WORDS = 3, /* at least */
    SUMMARY_BYTES = 300,
};

struct filler {
    struct fix_context *context;
    struct arena *arena;
    struct strings paths;
    struct map last_changes; /* asked for on first use */
};

/* The value of a top-level `key: value` line; empty for any other line. */
static struct str value_of(struct str line)
{
    const char *colon = str_find(line, str_of(": "));

    if (!colon || !(isalnum((unsigned char)*line.ptr) || (unsigned char)*line.ptr >= 0x80))
        return (struct str){0};
    return str_trim(str_slice(line, (size_t)(colon - line.ptr) + 2, line.len));
}

static bool has_key(struct str line, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(keys[i]);

        if (strncasecmp(line.ptr, keys[i], length) == 0 && line.ptr[length] == ':')
            return true;
    }
    return false;
}

/* The owner's tools may split a value that no YAML reader takes, as in `related: [[a]], [[b]]`.
 * Quotes would make one string of it, and a YAML list might not suit those tools either. */
static bool may_be_several(struct str line, struct str value)
{
    static const char *const texts[] = {"title",   "subtitle", "description", "summary",
                                        "excerpt", "abstract", "caption"};
    static const char *const lists[] = {"tags",    "aliases", "categories", "keywords",
                                        "authors", "related", "sources"};
    static const char *const signs[] = {",", ";", "|", "[", "，", "、", " @", " *"};

    if (strchr("[{|>", *value.ptr) || str_starts(value, "- "))
        return true;
    if (has_key(line, texts, COUNT_OF(texts)))
        return false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_find(value, str_of(signs[i])))
            return true;
    return has_key(line, lists, COUNT_OF(lists));
}

/* A value that fails even on its own, and that was meant as one piece of text. */
static bool needs_quotes(struct arena *arena, struct str line, struct str value)
{
    struct yaml_problem problem = {0};
    bool quoted = strchr("\"'", *value.ptr) &&
                  (value.ptr[value.len - 1] == *value.ptr || str_count(value, *value.ptr) == 1);

    return !quoted && !may_be_several(line, value) && !yaml_read(arena, line, &problem);
}

static const struct page *quote_values(struct arena *arena, const struct page *page)
{
    struct str rest = page_slice(page, page->frontmatter_span);
    struct splices splices = {0};

    for (struct str line; str_next_line(&rest, &line);) {
        struct str value = value_of(line);
        bool continued = str_starts(rest, " ") || str_starts(rest, "\t");

        if (value.len && !continued && needs_quotes(arena, line, value)) {
            size_t start = (size_t)(value.ptr - page->bytes.ptr);

            PUSH(arena, &splices,
                 (struct splice){{start, start + value.len},
                                 yaml_quote(arena, str_copy(arena, value))});
        }
    }
    return page_parse(arena, page->path, splice_all(arena, page->bytes, &splices));
}

static const char *derive_title(struct filler *filler, const struct page *page)
{
    return yaml_quote(filler->arena, page->title);
}

/* The page's own description, or the sentence that it opens with. */
static const char *derive_summary(struct filler *filler, const struct page *page)
{
    if (page->summary)
        return yaml_quote(filler->arena, page->summary);

    struct statements statements = page_statements(filler->arena, page);
    size_t first = statements.count && statements.items[0].kind == STATEMENT_HEADING;
    const struct statement *opening = first < statements.count ? &statements.items[first] : NULL;

    if (!opening || opening->kind != STATEMENT_SENTENCE || opening->block->level ||
        opening->tokens.count < SUMMARY_WORDS || opening->text.len > SUMMARY_BYTES ||
        !token_is_mark(&opening->tokens.items[opening->tokens.count - 1], ".!"))
        return NULL;
    return yaml_quote(filler->arena, text_excerpt(filler->arena, opening->text, SUMMARY_BYTES));
}

/* The same list under another name, or else the folders that the page was filed in. */
static const char *derive_tags(struct filler *filler, const struct page *page)
{
    static const char *const synonyms[] = {"tag", "keywords", "categories"};
    struct arena *arena = filler->arena;
    struct strings tags = {0};
    struct str folders = str_of(path_folder(arena, page->path));

    for (size_t i = 0; !tags.count && i < COUNT_OF(synonyms); i++)
        tags = yaml_texts(arena, yaml_get(page->frontmatter, synonyms[i]));
    if (!tags.count)
        for (struct str name; folders.len && str_next(&folders, '/', &name);)
            PUSH(arena, &tags, str_copy(arena, name));
    EACH (tag, &tags) {
        if (strpbrk(*tag, ",[]{}"))
            return NULL;
        *tag = yaml_quote(arena, *tag);
    }
    return tags.count ? text_format(arena, "[%s]", strings_join(arena, &tags, ", ")) : NULL;
}

static const char *derive_updated(struct filler *filler, const struct page *page)
{
    const struct fix_history *history = filler->context->history;
    day_t today = filler->context->today;

    if (history && !filler->last_changes.arena)
        filler->last_changes = history->last_changes(history->context, &filler->paths);

    const day_t *day = map_get(&filler->last_changes, str_of(page->path));

    return day ? date_format(filler->arena, *day < today ? *day : today) : NULL;
}

/* `confidence` and `type` are judgements, which code does not make. */
static const struct {
    const char *key;
    const char *(*derive)(struct filler *filler, const struct page *page);
} derivable[] = {
    {"title", derive_title}, {"summary", derive_summary}, {"description", derive_summary},
    {"tags", derive_tags},   {"updated", derive_updated},
};

/* Anything that might have been meant as frontmatter rules out adding a block. */
static bool may_add_block(const struct page *page)
{
    struct str text = str_trim(str_skip_bom(page->bytes));

    return text.len && !page->fields && !str_starts(text, "---") && !str_starts(text, "+++") &&
           !str_starts(text, "{");
}

/* Fills `key:` where it stands, when nothing follows the colon. */
static bool fill_empty(struct arena *arena, const struct page *page, const struct yaml *field,
                       const char *value, struct splices *splices)
{
    struct line_spans lines = page_line_spans(arena, page);
    struct str line = str_trim(page_slice(page, line_span(lines, field->line)));
    size_t end = (size_t)(line.ptr - page->bytes.ptr) + line.len;

    if (field->kind != YAML_TEXT || *field->text || !str_ends(line, ":"))
        return false;
    PUSH(arena, splices,
         (struct splice){{end, end + strspn(page->bytes.ptr + end, " \t")},
                         text_format(arena, " %s", value)});
    return true;
}

static const struct page *fill_keys(struct filler *filler, const struct page *page,
                                    struct strings *filled)
{
    struct arena *arena = filler->arena;
    struct strings required = snapshot_required_keys(arena, filler->context->draft->base, page);
    const char *end = page_line_end(page);
    struct splices splices = {0};
    struct buf added = {.arena = arena};

    for (size_t i = 0; i < COUNT_OF(derivable); i++) {
        const char *key = derivable[i].key;
        const struct yaml *field = yaml_get(page->frontmatter, key);
        bool wanted = strings_has(&required, key) && !yaml_text(field);
        const char *value = wanted ? derivable[i].derive(filler, page) : NULL;

        if (value && !field)
            buf_format(&added, "%s: %s%s", key, value, end);
        if (value && (!field || fill_empty(arena, page, field, value, &splices)))
            PUSH(arena, filled, key);
    }
    if (added.len) {
        size_t at = page->frontmatter ? page->frontmatter_span.end : page->body_start;
        const char *text = page->frontmatter
                               ? added.ptr
                               : text_format(arena, "---%s%s---%s%s", end, added.ptr, end, end);

        PUSH(arena, &splices, (struct splice){{at, at}, text});
    }
    return page_parse(arena, page->path, splice_all(arena, page->bytes, &splices));
}

/* Returns a note of what it did to the page, or NULL. */
static const char *mend_page(struct filler *filler, const struct page *page)
{
    struct arena *arena = filler->arena;
    bool broken = page->frontmatter_problem.message && !frontmatter_has_placeholders(page);
    const struct page *mended = broken ? quote_values(arena, page) : page;
    bool quoted = !str_equal(mended->bytes, page->bytes);
    struct strings filled = {0};

    if (mended->frontmatter_problem.message || mended->locked ||
        !(mended->frontmatter || may_add_block(mended)))
        return NULL;
    mended = fill_keys(filler, mended, &filled);
    if (!mended->frontmatter || !(quoted || filled.count))
        return NULL;
    draft_write(filler->context->draft, page->path, mended->bytes);
    return text_format(arena, "%s%s%s%s", quoted ? "quoted a value that broke the frontmatter" : "",
                       quoted && filled.count ? ", and " : "", filled.count ? "filled " : "",
                       strings_join(arena, &filled, ", "));
}

/* Frontmatter that can be read at last may turn out to lack what cannot be derived. */
static void take_back_harmful(struct filler *filler, struct map *notes)
{
    const struct fix_context *context = filler->context;
    struct findings after = {.arena = filler->arena};
    struct error err;
    bool judged =
        validate(filler->arena, draft_snapshot(context->draft), context->today, &after, &err);
    struct findings added = findings_new(filler->arena, context->findings, &after);

    for (size_t i = 0; judged && i < added.count; i++) {
        const char *path = added.items[i].path;

        if (map_get(notes, str_of(path))) {
            draft_write(context->draft, path, snapshot_page(context->draft->base, path)->bytes);
            map_put(notes, str_of(path), NULL);
        }
    }
}

void fix_frontmatter(struct fix_context *context)
{
    struct arena *arena = context->draft->arena;
    struct filler filler = {context, arena, fix_pages_with(context, "frontmatter.")};
    struct map notes = {.arena = arena};

    EACH (path, &filler.paths) {
        const struct page *page = snapshot_page(context->draft->base, *path);
        const char *note = fix_may_edit(context, page) ? mend_page(&filler, page) : NULL;

        if (note)
            map_put(&notes, str_of(*path), note);
    }
    if (notes.count)
        take_back_harmful(&filler, &notes);
    EACH (path, &filler.paths)
        if (map_get(&notes, str_of(*path)))
            fix_note(context, "%s: %s", *path, (const char *)map_get(&notes, str_of(*path)));
}
