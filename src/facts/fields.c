/* Frontmatter: its values are facts too, but some keys are there to be kept up to date. */
#include "base/unicode.h"
#include "facts/steps.h"

#include "base/path.h"
#include "corpus/text/name_match.h"
#include "facts/disproof.h"
#include "facts/spelling.h"

#include <ctype.h>

struct entry {
    const char *key;  /* in lower case */
    const char *text; /* a list's or a map's values joined by commas */
    int line;
    const struct sheet *sheet;
};

struct entries {
    VEC(struct entry);
};

/* One key across the change. Either side may be NULL. */
struct field_change {
    struct auditor *auditor;
    struct sheet *page; /* as it is now */
    const struct entry *old;
    const struct entry *new;
};

static void flatten(struct buf *out, const struct yaml *node)
{
    if (node->kind == YAML_TEXT)
        buf_text(out, node->text);
    EACH (child, &node->children) {
        buf_text(out, child == node->children.items ? "" : ", ");
        if (node->kind == YAML_MAP)
            buf_format(out, "%s: ", child->key);
        flatten(out, child);
    }
}

static void add_entry(struct entries *entries, const struct sheet *sheet, struct str key,
                      struct str text, int line)
{
    struct arena *arena = sheet->auditor->arena;

    PUSH(arena, entries,
         (struct entry){unicode_fold(arena, str_trim(key)), str_copy(arena, str_trim(text)), line,
                        sheet});
}

/* Frontmatter that does not parse is cut where a line starts with a key. */
static struct entries entries_as_written(const struct sheet *sheet)
{
    struct arena *arena = sheet->auditor->arena;
    struct str rest = str_slice(sheet->page->bytes, sheet->page->frontmatter_span.start,
                                sheet->page->frontmatter_span.end);
    struct entries entries = {0};
    int number = 1;

    for (struct str line; str_next_line(&rest, &line);) {
        size_t key = 0;

        while (key < line.len && !strchr(":=", line.ptr[key]))
            key++;
        number++;
        if (key < line.len && isalnum((unsigned char)line.ptr[0]))
            add_entry(&entries, sheet, str_slice(line, 0, key), str_slice(line, key + 1, line.len),
                      number);
        else if (!entries.count)
            add_entry(&entries, sheet, str_of(""), line, number);
        else
            entries.items[entries.count - 1].text =
                text_format(arena, "%s %.*s", entries.items[entries.count - 1].text, STR_ARG(line));
    }
    return entries;
}

static struct entries entries_of(const struct sheet *sheet, bool as_written)
{
    struct entries entries = {0};

    if (sheet && as_written)
        return entries_as_written(sheet);
    for (size_t i = 0;
         sheet && sheet->page->frontmatter && i < sheet->page->frontmatter->children.count; i++) {
        const struct yaml *node = &sheet->page->frontmatter->children.items[i];
        struct buf text = {.arena = sheet->auditor->arena};

        flatten(&text, node);
        add_entry(&entries, sheet, str_of(node->key), buf_str(&text), node->line);
    }
    return entries;
}

static const struct entry *entry_named(const struct entries *entries, const char *key, size_t nth)
{
    EACH (entry, entries)
        if (text_equal(entry->key, key) && *entry->text && !nth--)
            return entry;
    return NULL;
}

/* Without quoting, and without the targets of links, which are compared on their own. */
static struct tokens tokens_of(const struct entry *entry)
{
    struct arena *arena = entry->sheet->auditor->arena;
    struct buf text = {.arena = arena};
    struct tokens kept = {0};
    const char *rest = entry->text;

    EACH (link, &entry->sheet->page->links) {
        const char *at =
            link->in_frontmatter && link->line >= entry->line && !target_is_url(link->target)
                ? strstr(rest, text_format(arena, "[%s", link->target))
                : NULL;

        if (at) {
            buf_add(&text, (struct str){rest, (size_t)(at - rest)});
            rest = at + 1 + strlen(link->target);
        }
    }
    for (; *rest; rest++)
        if (*rest != '\\' && !(rest[0] == '\'' && rest[1] == '\''))
            buf_char(&text, *rest);

    struct tokens tokens = tokens_of_text(arena, buf_str(&text));

    EACH (token, &tokens)
        if (!word_among(token->normal, "` * \" '"))
            PUSH(arena, &kept, *token);
    return kept;
}

static const char *normal_of(const struct entry *entry)
{
    struct tokens tokens = tokens_of(entry);

    return tokens_normal(entry->sheet->auditor->arena, &tokens, text_equal(entry->key, "title"));
}

static bool is_unchanged(const struct entry *old, const struct entry *new)
{
    day_t was;
    day_t is;

    if (!old || !new)
        return old == new;
    return text_equal(normal_of(old), normal_of(new)) ||
           (date_parse(old->text, &was) == DATE_OK && date_parse(new->text, &is) == DATE_OK &&
            was == is);
}

/* The date of the last edit moves forward, or is put right. */
static bool judge_stamp(const struct field_change *change)
{
    day_t was;
    day_t is;

    if (!change->new || date_parse(change->new->text, &is) != DATE_OK)
        return change->new && !change->old;
    return !change->old || date_parse(change->old->text, &was) != DATE_OK || was <= is ||
           was > change->auditor->options->today;
}

static bool keeps_every_word(const struct entry *old, const struct entry *new)
{
    struct tokens was = tokens_of(old);
    struct tokens is = tokens_of(new);

    EACH (word, &was) {
        bool found = word->kind == TOKEN_MARK || word->kind == TOKEN_SYMBOL;

        EACH (other, &is)
            found |= strcasecmp(word->normal, other->normal) == 0;
        if (!found)
            return false;
    }
    return true;
}

static bool judge_labels(const struct field_change *change)
{
    return !change->old || (change->new &&keeps_every_word(change->old, change->new));
}

/* A merged page brings its sources along. */
static bool judge_sources(const struct field_change *change)
{
    struct auditor *auditor = change->auditor;

    if (!judge_labels(change))
        return false;

    struct tokens sources = tokens_of(change->new);

    EACH (source, &sources) {
        bool found = auditor->options->may_add || source->kind == TOKEN_MARK;

        EACH (sheet, &auditor->before.changed)
            found |= str_find((*sheet)->page->bytes, source->text) != NULL;
        if (!found)
            return false;
    }
    return true;
}

/* A missing one may be taken from the page, and a title from the file's name too. */
static bool judge_description(const struct field_change *change)
{
    struct auditor *auditor = change->auditor;

    if (!change->new)
        return false;

    struct tokens is = tokens_of(change->new);
    bool is_title = text_equal(change->new->key, "title");

    if (change->old) {
        struct tokens was = tokens_of(change->old);

        return same_but_for_spelling(change->page->snapshot, &was, &is, is_title);
    }
    if (is_title &&
        text_equal(name_key(auditor->arena, change->new->text),
                   name_key(auditor->arena, path_stem(auditor->arena, change->page->page->path))))
        return true;
    const char *description = page_field(change->page->page, "description");

    if (!is_title && change->page->twin && text_equal(change->new->text, description) &&
        text_equal(description, page_field(change->page->twin->page, "description")))
        return true;
    /* A new page's description goes with its text, which is judged. */
    return !change->page->twin ? auditor->options->may_add || quotes_page(&is, change->page)
                               : quotes_page(&is, change->page);
}

static bool judge_confidence(const struct field_change *change)
{
    static const char LEVELS[] = "established emerging contested";

    if (!change->old || !change->new)
        return change->new != NULL;
    return !word_among(normal_of(change->old), LEVELS) ||
           (change->auditor->options->may_update &&
            !text_equal(normal_of(change->new), "established"));
}

static bool judge_expiry(const struct field_change *change)
{
    return change->auditor->options->may_update && change->new;
}

static bool judge_other(const struct field_change *change)
{
    struct auditor *auditor = change->auditor;
    struct strings required =
        snapshot_required_keys(auditor->arena, change->page->snapshot, change->page->page);

    return !change->old && (auditor->options->may_add || strings_has(&required, change->new->key));
}

static const struct {
    const char *keys;
    bool (*is_safe)(const struct field_change *change);
} JUDGES[] = {
    {"updated modified lastmod last_updated last_modified last-updated date_modified timestamp",
     judge_stamp},
    {"tags keywords categories aliases", judge_labels},
    {"sources source", judge_sources},
    {"title summary description", judge_description},
    {"confidence", judge_confidence},
    {"stale_after", judge_expiry},
    {NULL, judge_other},
};

static struct passage passage_of(const struct entry *entry)
{
    if (!entry)
        return (struct passage){.text = ""};
    return (struct passage){
        entry->sheet->page->path, entry->line,
        text_format(entry->sheet->auditor->arena, "%s: %s", entry->key, entry->text)};
}

static void note_field(struct auditor *auditor, const struct entry *old, const struct entry *new)
{
    struct difference difference = {DIFFERENCE_FIELD, passage_of(old), passage_of(new)};

    if (old && new) {
        struct tokens was = tokens_of(old);
        struct tokens is = tokens_of(new);

        difference.clear = prose_contradicts(&was, &is);
    }
    PUSH(auditor->arena, &auditor->differences, difference);
}

static void check_key(struct sheet *page, const struct entry *old, const struct entry *new)
{
    struct field_change change = {page->auditor, page, old, new};
    size_t row = 0;

    while (JUDGES[row].keys && !word_among((old ? old : new)->key, JUDGES[row].keys))
        row++;
    if (!is_unchanged(old, new) && !JUDGES[row].is_safe(&change))
        note_field(page->auditor, old, new);
}

/* A deleted page takes with it only what describes the file, not what it said about the world. */
static void check_orphaned(struct sheet *old, const struct entry *entry)
{
    static const char BOOKKEEPING[] =
        "title tags keywords categories aliases confidence updated modified lastmod "
        "last_updated timestamp created date slug id weight layout type sidebar_position "
        "sidebar_label nav_order permalink stale_after";
    struct tokens tokens = tokens_of(entry);
    bool is_summary = word_among(entry->key, "summary description");

    if (word_among(entry->key, BOOKKEEPING))
        return;
    EACH (token, &tokens) {
        bool found = token->kind == TOKEN_MARK || (is_summary && token->kind != TOKEN_FIGURE);

        EACH (heir, &old->heirs)
            found |= str_find((*heir)->page->bytes, token->text) != NULL;
        if (!found) {
            note_field(old->auditor, entry, NULL);
            return;
        }
    }
}

static void check_field_links(struct sheet *old, struct sheet *new)
{
    const struct node *before = snapshot_node(old->snapshot, old->page->path);
    const struct node *after = snapshot_node(new->snapshot, new->page->path);

    for (size_t i = 0; i < old->page->links.count; i++) {
        const struct link *was = &old->page->links.items[i];
        const struct link *is = i < new->page->links.count ? &new->page->links.items[i] : NULL;
        bool is_kept = !was->in_frontmatter || before->targets[i].page == new->page;

        for (size_t j = 0; j < new->page->links.count; j++)
            is_kept |= new->page->links.items[j].in_frontmatter &&
                       (text_equal(was->target, new->page->links.items[j].target) ||
                        keeps_target(old, was, before->targets[i], new, after->targets[j]));
        if (!is_kept)
            PUSH(old->auditor->arena, &old->auditor->differences,
                 (struct difference){
                     DIFFERENCE_LINK,
                     {old->page->path, was->line, was->target},
                     {new->page->path, was->line, is && is->in_frontmatter ? is->target : ""}});
    }
}

static bool is_unparsed(const struct sheet *sheet)
{
    return sheet && !sheet->page->frontmatter &&
           sheet->page->frontmatter_span.end > sheet->page->frontmatter_span.start;
}

static size_t place_among_namesakes(const struct entries *entries, const struct entry *entry)
{
    size_t nth = 0;

    for (const struct entry *other = entries->items; other < entry; other++)
        nth += text_equal(other->key, entry->key) && *other->text;
    return nth;
}

void check_fields(struct sheet *old, struct sheet *new)
{
    bool as_written = is_unparsed(old) || is_unparsed(new);
    struct entries before = entries_of(old, as_written);
    struct entries after = entries_of(new, as_written);

    EACH (entry, &before) {
        if (*entry->text && new)
            check_key(new, entry,
                      entry_named(&after, entry->key, place_among_namesakes(&before, entry)));
        else if (*entry->text)
            check_orphaned(old, entry);
    }
    EACH (entry, &after)
        if (*entry->text && !entry_named(&before, entry->key, place_among_namesakes(&after, entry)))
            check_key(new, NULL, entry);
    if (old && new)
        check_field_links(old, new);
}
