#include "search/entry.h"

#include "base/path.h"
#include "base/unicode.h"
#include "search/words.h"

#include <ctype.h>
#include <strings.h>

/* Where a frontmatter value is indexed, when not in COLUMN_FIELDS. COLUMN_COUNT is nowhere. */
static const struct {
    const char *key;
    enum column column;
} FIELD_COLUMNS[] = {
    {"title", COLUMN_COUNT},      {"updated", COLUMN_COUNT},       {"confidence", COLUMN_COUNT},
    {"alias", COLUMN_TITLE},      {"aliases", COLUMN_TITLE},       {"summary", COLUMN_SUMMARY},
    {"tag", COLUMN_SUMMARY},      {"description", COLUMN_SUMMARY}, {"tags", COLUMN_SUMMARY},
    {"keywords", COLUMN_SUMMARY},
};

/* Lines end as they do for cmark, which gave the headings their numbers. */
static size_t line_end(struct str text, size_t at)
{
    while (at < text.len && text.ptr[at] != '\n' && text.ptr[at] != '\r')
        at++;
    if (at + 1 < text.len && text.ptr[at] == '\r' && text.ptr[at + 1] == '\n')
        at++;
    return size_min(at + 1, text.len);
}

/* After the heading's line, and after its underline if it has one. */
static size_t heading_end(struct str text, size_t start)
{
    size_t end = line_end(text, start);
    size_t next_end = line_end(text, end);
    struct str next = str_trim(str_slice(text, end, next_end));

    if (str_starts(str_trim(str_slice(text, start, end)), "#") || next.len == 0)
        return end;
    return str_count(next, '=') == next.len || str_count(next, '-') == next.len ? next_end : end;
}

struct sections page_sections(struct arena *arena, const struct page *page)
{
    struct sections sections = {0};
    uint32_t at = (uint32_t)page->body_start;
    int line = page->body_line;

    PUSH(arena, &sections, (struct section){.start = at, .body = at, .line = (uint32_t)line});
    EACH (heading, &page->headings) {
        struct section *last = &sections.items[sections.count - 1];

        for (; line < heading->line; line++)
            at = (uint32_t)line_end(page->bytes, at);
        last->end = at;
        last->body = (uint32_t)size_min(last->body, at);
        PUSH(arena, &sections,
             (struct section){.start = at,
                              .body = (uint32_t)heading_end(page->bytes, at),
                              .line = (uint32_t)line,
                              .level = (uint32_t)heading->level});
    }
    sections.items[sections.count - 1].end = (uint32_t)page->bytes.len;
    return sections;
}

static void add_term(const struct word *word, void *context)
{
    buf_char(context, word_takes_position(word) ? ' ' : '\t');
    buf_add(context, word->text);
}

static uint32_t add_terms(struct buf *column, struct str text)
{
    return words_scan(text, add_term, column);
}

struct path_terms {
    struct buf *column;
    size_t extension; /* where it starts */
};

/* Without its extension as a word, but with it in the literal "deploy.md". */
static void add_path_term(const struct word *word, void *context)
{
    struct path_terms *path = context;

    if (word->start < path->extension || word->kind == WORD_JOINT)
        add_term(word, path->column);
    else if (word_takes_position(word))
        buf_text(path->column, " _");
}

static void add_values(struct buf *column, const struct yaml *node)
{
    if (node->kind == YAML_TEXT)
        add_terms(column, str_of(node->text));
    EACH (child, &node->children)
        add_values(column, child);
}

static enum column column_of(const char *key)
{
    for (size_t i = 0; key && i < COUNT_OF(FIELD_COLUMNS); i++) {
        if (strcasecmp(key, FIELD_COLUMNS[i].key) == 0)
            return FIELD_COLUMNS[i].column;
    }
    return COLUMN_FIELDS;
}

static void add_frontmatter(struct buf *columns, const struct page *page)
{
    if (!page->frontmatter) {
        add_terms(&columns[COLUMN_FIELDS],
                  str_slice(page->bytes, page->frontmatter_span.start, page->frontmatter_span.end));
        return;
    }
    EACH (field, &page->frontmatter->children) {
        enum column column = column_of(field->key);

        if (column != COLUMN_COUNT)
            add_values(&columns[column], field);
    }
}

struct body {
    struct buf *columns;
    uint32_t unseen;
};

/* A word that the reader does not see leaves a blank in the body, so that literals such as a path
 * in a link's target still have their place there. */
static void add_body_term(const struct word *word, void *context)
{
    struct body *body = context;
    struct buf *columns = body->columns;

    if (!word->unseen || word->kind == WORD_JOINT || word->kind == WORD_SIGNED) {
        add_term(word, &columns[COLUMN_BODY]);
        return;
    }
    add_term(word, &columns[COLUMN_UNSEEN]);
    if (word_takes_position(word)) {
        buf_text(&columns[COLUMN_BODY], " _");
        body->unseen++;
    }
}

static void add_body(struct buf *columns, struct entry *entry)
{
    uint32_t words = 0;

    EACH (section, &entry->sections) {
        struct body body = {columns};

        section->first_word = words;
        words += words_scan_stems(str_slice(entry->text, section->start, section->body),
                                  entry->language, add_body_term, &body);
        section->body_word = words;
        words += words_scan_stems(str_slice(entry->text, section->body, section->end),
                                  entry->language, add_body_term, &body);
        section->end_word = words;
        section->length = words - section->first_word - body.unseen;
    }
}

/* A list of tags, or one value in which commas or spaces part them. */
static void add_tags(struct buf *out, const struct yaml *node)
{
    struct strings values = yaml_texts(out->arena, node);

    EACH (value, &values) {
        bool spaced = node->kind == YAML_TEXT && !strchr(*value, ',');
        struct str rest = str_of(unicode_fold(out->arena, str_of(*value)));
        struct str tag;

        while (str_next(&rest, spaced ? ' ' : ',', &tag)) {
            tag = str_trim(tag);
            buf_format(out, "%.*s\n", STR_ARG(str_slice(tag, str_starts(tag, "#"), tag.len)));
        }
    }
}

/* #tags in the text, as Obsidian and Foam have them. */
static void add_inline_tags(struct buf *out, const struct page *page)
{
    const char *end = page->bytes.ptr + page->bytes.len;
    const char *body = page->bytes.ptr + page->body_start;

    for (const char *at = body; (at = memchr(at, '#', (size_t)(end - at)));) {
        bool opens = at == body || isspace((unsigned char)at[-1]);
        const char *tag = ++at;

        while (at < end &&
               (isalnum((unsigned char)*at) || *at & 0x80 || (*at && strchr("-_/", *at))))
            at++;
        if (opens && at > tag)
            buf_format(out, "%s\n",
                       unicode_fold(out->arena, (struct str){tag, (size_t)(at - tag)}));
    }
}

static const char *list_tags(struct arena *arena, const struct page *page)
{
    struct buf tags = {.arena = arena};

    add_tags(&tags, yaml_get(page->frontmatter, "tags"));
    add_tags(&tags, yaml_get(page->frontmatter, "tag"));
    add_inline_tags(&tags, page);
    return buf_str(&tags).ptr;
}

static const char *list_headings(struct arena *arena, const struct page *page)
{
    struct buf headings = {.arena = arena};

    buf_char(&headings, '\n');
    EACH (heading, &page->headings) {
        for (const char *byte = heading->text; *byte; byte++)
            buf_char(&headings, (char)(*byte == '\n' ? ' ' : *byte));
        buf_char(&headings, '\n');
    }
    return headings.ptr;
}

struct analysis entry_analyse(struct arena *arena, const char *path, struct str text)
{
    const struct page *page = page_parse(arena, path, text);
    struct buf columns[COLUMN_COUNT];
    struct analysis analysis = {
        .entry = {
            .path = path,
            .title = page->title,
            .summary = page->summary,
            .updated = page_field(page, "updated"),
            .confidence = page_field(page, "confidence"),
            .tags = list_tags(arena, page),
            .headings = list_headings(arena, page),
            .sections = page_sections(arena, page),
            .language = language_of(str_slice(text, page->body_start, text.len)),
            .text = text,
        }};
    size_t extension = path_is_page(path) ? strlen(path_extension(path)) : 0;

    for (size_t i = 0; i < COLUMN_COUNT; i++)
        columns[i] = (struct buf){.arena = arena};
    words_scan(str_of(path), add_path_term,
               &(struct path_terms){&columns[COLUMN_PATH], strlen(path) - extension});
    analysis.entry.title_words = words_scan_stems(
        str_of(analysis.entry.title), analysis.entry.language, add_term, &columns[COLUMN_TITLE]);
    add_frontmatter(columns, page);
    add_body(columns, &analysis.entry);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        analysis.terms[i] = buf_str(&columns[i]);
    return analysis;
}

uint32_t entry_length(const struct entry *entry)
{
    uint32_t length = 0;

    EACH (section, &entry->sections)
        length += section->length;
    return length;
}

const char *entry_heading(struct arena *arena, const struct entry *entry, size_t section)
{
    struct str rest = str_of(entry->headings);
    struct str heading = {"", 0};

    for (size_t i = 0; i <= section; i++) {
        if (!str_next(&rest, '\n', &heading))
            return "";
    }
    return str_copy(arena, heading);
}
