/* The ids that Hugo gives to headings and terms, in each style of `autoHeadingIDType`. */
#include "base/unicode.h"
#include "corpus/sites/generators/heading_text.h"
#include "corpus/sites/generators/hugo.h"
#include "corpus/sites/generators/settings_tree.h"

#include <utf8proc.h>

static bool is_kept(int32_t codepoint, enum hugo_ids style)
{
    utf8proc_category_t category = utf8proc_category(codepoint);
    bool letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;

    if (style == HUGO_IDS_BLACKFRIDAY)
        return letter || (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
    return (style == HUGO_IDS_GITHUB || codepoint < 0x80) &&
           (letter || category == UTF8PROC_CATEGORY_ND || codepoint == '_');
}

/* Blackfriday puts one hyphen between words, whatever stood there. */
static const char *slug_of(struct arena *arena, const char *heading, enum hugo_ids style)
{
    struct str text = str_trim(str_of(heading));
    struct buf slug = {.arena = arena};
    bool gap = false;

    while (text.len) {
        int32_t codepoint = utf8_next(&text);

        if (style == HUGO_IDS_ASCII)
            codepoint = hugo_without_accent(codepoint);
        if (is_kept(codepoint, style)) {
            buf_text(&slug, gap && slug.len ? "-" : "");
            buf_codepoint(&slug, utf8proc_tolower(codepoint));
            gap = false;
        } else if (style == HUGO_IDS_BLACKFRIDAY) {
            gap = true;
        } else if (codepoint == ' ' || codepoint == '-') {
            buf_char(&slug, '-');
        }
    }
    return slug.len ? slug.ptr : "heading";
}

/* Hugo has made ids of different texts over the years, and a site does not say which it gets. */
enum heading_form {
    READ_RENDERED,
    READ_WITHOUT_EMOJI,
    READ_WITH_IMAGES, /* their descriptions count */
    READ_SOURCE,      /* the line as it is written, as before version 0.144 */
    READING_COUNT,
};

static const char *text_of(struct arena *arena, const struct hugo *hugo,
                           const struct written_heading *heading, enum heading_form reading)
{
    struct str source =
        str_slice(heading->source, 0, heading->source.len - strlen(heading->braces));
    bool dashes = hugo->smart_dashes && hugo->ids != HUGO_IDS_BLACKFRIDAY;

    if (reading == READ_SOURCE)
        return str_copy(arena, source);
    if (reading == READ_WITH_IMAGES && str_find(source, str_of("![")))
        return without_markup(arena, source);
    if (!strstr(heading->text, "--") && !strpbrk(heading->text, "^:"))
        return heading->text;

    const char *pattern = text_format(arena, "\\[\\^[^\\]]*\\]%s%s", dashes ? "|---?" : "",
                                      reading == READ_WITHOUT_EMOJI ? "|:[-+\\w]+:" : "");

    /* The dashes keep the blanks beside what was taken out from being trimmed. */
    return text_format(arena, "–%s–", heading_without(arena, heading, pattern));
}

static void add_slugs(struct map *used, const struct hugo *hugo,
                      const struct written_headings *headings, enum heading_form reading,
                      struct strings *out)
{
    struct arena *arena = used->arena;

    EACH (heading, headings) {
        bool has_id = heading->id && !strstr(heading->braces, "{:");
        const char *text = text_of(arena, hugo, heading, reading);

        if (strstr(heading->braces, "{:"))
            text = text_format(arena, "%s%s", text, heading->braces);
        if (has_id)
            map_add(used, str_of(heading->id));
        PUSH(arena, out,
             has_id ? heading->id : numbered_slug(used, slug_of(arena, text, hugo->ids)));
    }
}

struct strings hugo_slugs(struct arena *arena, const struct site *site, const struct page *page)
{
    struct written_headings headings = written_headings(arena, page);
    struct strings slugs = {0};

    add_slugs(&(struct map){.arena = arena}, site->settings, &headings, READ_RENDERED, &slugs);
    return slugs;
}

struct strings hugo_anchors(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct hugo *hugo = site->settings;
    struct written_headings headings = written_headings(arena, page);
    struct strings anchors = {0};
    struct map used;

    for (int reading = READ_WITHOUT_EMOJI; reading < READING_COUNT; reading++) {
        used = (struct map){.arena = arena};
        add_slugs(&used, hugo, &headings, (enum heading_form)reading, &anchors);
    }
    if (yaml_flag(yaml_at(hugo->config, "markup.goldmark.parser.autoDefinitionTermID"), false)) {
        struct strings lines = prose_lines(arena, page);
        struct strings terms = defined_terms(arena, &lines);

        EACH (term, &terms)
            PUSH(arena, &anchors, numbered_slug(&used, slug_of(arena, *term, hugo->ids)));
    }
    return anchors;
}

/* A shortcode of the site's own can write any heading or id. */
bool hugo_may_gain(const struct page *page, const char *fragment)
{
    static const char *const plain[] = {"ref", "relref", "highlight", "param", "youtube", NULL};
    AUTO_ARENA struct arena *scratch = arena_new();

    for (const char *at = strstr(page->bytes.ptr, "{{"); at; at = strstr(at + 2, "{{")) {
        if (at[2] != '<' && at[2] != '%')
            continue;

        const char *name = at + 3 + strspn(at + 3, " \t");

        if (*name != '/' &&
            !name_among(str_copy(scratch, (struct str){name, strcspn(name, " \t\r\n>%{")}), plain))
            return true;
    }
    return text_equal(fragment, "TableOfContents") || text_starts(fragment, "hl-") ||
           text_starts(fragment, "fnref");
}
