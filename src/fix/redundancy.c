#include "fix/redundancy.h"

#include "base/unicode.h"
#include "corpus/text/statements.h"
#include "corpus/text/subject.h"

#include <ctype.h>

/* In a summary these make a claim, where other words only describe the page. */
static const char ruling_words[] = "no not never must only alway except unless until deprecated "
                                   "obsolete retired removed replaced superseded";

/* Keys that describe the file, not its subject. */
static const char bookkeeping[] = "title updated created modified lastmod last_updated "
                                  "tags keywords weight order nav_order sidebar_position layout";

/* A page with one of these keys may be hidden or out of date, so it cannot replace one without. */
static const char *const demoting_keys[] = {"draft", "status", "deprecated", "unlisted", "publish"};

static bool value_within(const struct yaml *value, const struct yaml *other)
{
    if (value->kind == YAML_TEXT && !yaml_text(value))
        return true;
    if (!other || value->kind != other->kind)
        return false;
    if (value->kind == YAML_TEXT)
        return text_equal(value->text, other->text);
    EACH (child, &value->children) {
        bool found = value->kind == YAML_MAP && value_within(child, yaml_get(other, child->key));

        for (size_t i = 0; value->kind == YAML_LIST && !found && i < other->children.count; i++)
            found = value_within(child, &other->children.items[i]);
        if (!found)
            return false;
    }
    return true;
}

/* A summary may go with its page, since the text that it sums up stays. That does not hold for a
 * summary that has a figure, a name or a rule of its own. */
static bool summary_within(struct arena *arena, const struct yaml *summary,
                           const struct page *other)
{
    if (summary->kind != YAML_TEXT)
        return false;

    struct tokens tokens = tokens_of_text(arena, str_of(summary->text));
    struct map known = {.arena = arena};

    if (!text_equal(summary->text, other->summary))
        subject_add(&known, other->bytes.ptr);
    for (size_t i = 0; known.count && i < tokens.count; i++) {
        const struct token *token = &tokens.items[i];
        struct strings words = subject_words(arena, str_copy(arena, token->text));
        bool named = i > 0 && isupper((unsigned char)*token->text.ptr);

        if (count_absent(&words, &known) &&
            (token->kind != TOKEN_WORD || named || word_among(words.items[0], ruling_words)))
            return false;
    }
    return true;
}

static bool frontmatter_within(struct arena *arena, const struct page *page,
                               const struct page *other)
{
    if (page->frontmatter_problem.message)
        return false;
    for (size_t i = 0; i < COUNT_OF(demoting_keys); i++)
        if (page_field(other, demoting_keys[i]) && !page_field(page, demoting_keys[i]))
            return false;
    for (size_t i = 0; page->fields && i < page->fields->children.count; i++) {
        const struct yaml *field = &page->fields->children.items[i];
        const char *key = unicode_fold(arena, str_of(field->key));

        if (word_among(key, "summary description")
                ? !summary_within(arena, field, other)
                : !word_among(key, bookkeeping) &&
                      !value_within(field, yaml_get(other->fields, key)))
            return false;
    }
    return true;
}

static const char *destination(const struct node *node, size_t link)
{
    return node->targets[link].path ? node->targets[link].path
                                    : node->page->links.items[link].target;
}

/* True when the other page has each of this page's links. Targets are compared, since equal labels
 * may lead to different places. In a cut-off copy, the start of an address is enough. */
static bool links_within(const struct node *node, const struct node *other)
{
    for (size_t i = 0; i < node->page->links.count; i++) {
        const char *to = destination(node, i);
        bool found = text_equal(to, node->page->path) || text_equal(to, other->page->path);

        for (size_t j = 0; !found && j < other->page->links.count; j++)
            found = text_equal(to, destination(other, j)) ||
                    (!node->targets[i].path && text_starts(other->page->links.items[j].target, to));
        if (!found)
            return false;
    }
    return true;
}

/* A definition that no link uses is in no statement, and may hold all that is known of a source. */
static bool urls_within(const struct page *page, const struct page *other)
{
    for (const char *at = page->bytes.ptr + page->body_start; (at = strstr(at, "]: http")); at++) {
        const char *url = at + strlen("]: ");

        if (!str_find(other->bytes, (struct str){url, strcspn(url, " \t\r\n")}))
            return false;
    }
    return true;
}

/* The text above a statement that gives it its subject. */
struct setting {
    const char *heading;   /* NULL under the title */
    const char *lead;      /* the sentence that opens its list, or its table's head */
    const char *last_item; /* the item that a nested one belongs to */
};

static void advance(struct setting *setting, const struct statement *statement)
{
    const struct block *block = statement->block;

    if (statement->kind == STATEMENT_HEADING)
        *setting = (struct setting){block->level > 1 ? statement->normal : NULL};
    else if (statement->kind == STATEMENT_COLUMNS)
        setting->lead = statement->normal;
    else if (statement->kind == STATEMENT_SENTENCE && block->level == 0)
        setting->lead = str_ends(statement->text, ":") ? statement->normal : NULL;
    else if (statement->kind == STATEMENT_SENTENCE && block->level == 1)
        setting->last_item = statement->normal;
}

/* The statement together with each thing that it stands under. */
static struct strings placements(struct arena *arena, const struct setting *setting,
                                 const struct statement *statement)
{
    const struct block *block = statement->block;
    bool is_heading = statement->kind == STATEMENT_HEADING;
    bool is_prose = statement->kind == STATEMENT_SENTENCE && block->level == 0;
    const char *under[] = {
        "",
        is_heading ? NULL : setting->heading,
        is_heading || is_prose ? NULL : setting->lead,
        !is_heading && block->level > 1 ? setting->last_item : NULL,
        block->step ? text_format(arena, "step %d", block->step) : NULL,
    };
    struct strings out = {0};

    for (size_t i = 0; i < COUNT_OF(under); i++)
        if (under[i])
            PUSH(arena, &out, text_format(arena, "%s\n%s", under[i], statement->normal));
    return out;
}

/* Two pages may hold the same lines, with the values under swapped headings. */
static bool settings_agree(struct arena *arena, const struct page *page, const struct page *other)
{
    struct statements own = page_statements(arena, page);
    struct statements theirs = page_statements(arena, other);
    struct map known = {.arena = arena};
    struct setting setting = {0};
    bool after_cut = false;

    EACH (statement, &theirs) {
        struct strings places = placements(arena, &setting, statement);

        EACH (place, &places)
            map_add(&known, str_of(*place));
        advance(&setting, statement);
    }
    setting = (struct setting){0};
    EACH (statement, &own) {
        struct strings places = placements(arena, &setting, statement);

        advance(&setting, statement);
        /* What follows a cut-off tail is a repeat, whose markup the cut may have changed. */
        if (statement != own.items && !map_has(&known, str_of(places.items[0])))
            after_cut = true;
        else if (statement != own.items && !after_cut && count_absent(&places, &known))
            return false;
    }
    return true;
}

bool page_is_redundant(const struct snapshot *snapshot, const struct node *node,
                       const struct node *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = node->page;

    return subject_within(snapshot, page, other->page) && links_within(node, other) &&
           urls_within(page, other->page) && frontmatter_within(scratch, page, other->page) &&
           page_contained_in(page, other->page) && settings_agree(scratch, page, other->page);
}
