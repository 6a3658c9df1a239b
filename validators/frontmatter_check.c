/* Frontmatter: valid YAML everywhere, and the keys and values of the wiki's schema. */
#include "validators/checks.h"

#include "base/unicode.h"
#include "corpus/page/frontmatter.h"

#include <strings.h>

enum {
    QUOTED_BYTES = 60
};

static void report(const struct page *page, const struct yaml *node, const char *rule,
                   const char *message, const char *fix, struct findings *out)
{
    findings_add(out, (struct finding){.rule = rule,
                                       .path = page->path,
                                       .line = node->line,
                                       .subject = unicode_fold(out->arena, str_of(node->key)),
                                       .message = message,
                                       .fix = fix});
}

static const char *quoted(struct arena *arena, const struct yaml *node)
{
    return yaml_text(node)
               ? text_format(arena, "'%s'", text_excerpt(arena, str_of(node->text), QUOTED_BYTES))
               : "this value";
}

static void check_date(const struct page *page, const struct yaml *node, day_t today,
                       struct findings *out)
{
    struct arena *arena = out->arena;
    day_t day = 0;
    enum date_reading reading = yaml_text(node) ? date_parse(node->text, &day) : DATE_INVALID;

    if (reading == DATE_AMBIGUOUS)
        report(page, node, "frontmatter.date",
               text_format(arena, "%s is ambiguous: the day or the month could come first",
                           quoted(arena, node)),
               "write the date as YYYY-MM-DD", out);
    else if (reading == DATE_INVALID)
        report(page, node, "frontmatter.date",
               text_format(arena, "%s is not a date", quoted(arena, node)),
               "write the date as YYYY-MM-DD", out);
    else if (day > today)
        report(page, node, "frontmatter.future",
               text_format(arena, "'%s' is in the future: %s", node->key, date_format(arena, day)),
               text_format(arena, "give the day of the last change; today is %s",
                           date_format(arena, today)),
               out);
}

static void check_confidence(const struct page *page, const struct yaml *node, struct findings *out)
{
    static const char *const levels[] = {"established", "emerging", "contested"};

    for (size_t i = 0; yaml_text(node) && i < COUNT_OF(levels); i++) {
        if (strcasecmp(node->text, levels[i]) == 0)
            return;
    }
    report(page, node, "frontmatter.value",
           text_format(out->arena, "%s is not a level of confidence", quoted(out->arena, node)),
           "use established, emerging or contested", out);
}

static bool is_filled(const struct yaml *node)
{
    return node && (node->kind != YAML_TEXT || yaml_text(node));
}

static void check_required(const struct snapshot *snapshot, const struct page *page,
                           const char *key, day_t today, struct findings *out)
{
    const struct yaml *node = yaml_get(page->fields, key);
    bool groom = text_equal(snapshot_schema(snapshot), "groom");

    if (!is_filled(node))
        report(page, &(struct yaml){.key = key, .line = node ? node->line : 1},
               "frontmatter.missing", text_format(out->arena, "the frontmatter has no '%s'", key),
               text_format(out->arena, "add '%s: ...' between the --- lines at the top", key), out);
    else if (text_equal(key, "updated"))
        check_date(page, node, today, out);
    else if (groom && text_equal(key, "confidence"))
        check_confidence(page, node, out);
    else if (groom && node->kind != YAML_TEXT &&
             (text_equal(key, "title") || text_equal(key, "summary")))
        report(page, node, "frontmatter.value",
               text_format(out->arena, "'%s' is a list or a map, not text", key),
               "put the value in quotes", out);
}

/* No schema asks for the date here, but search and the agenda read it. */
static void check_optional_date(const struct page *page, day_t today, struct findings *out)
{
    const struct yaml *node = yaml_get(page->fields, "updated");
    size_t first = out->count;
    day_t day;

    if (yaml_text(node) && date_parse(node->text, &day) != DATE_INVALID)
        check_date(page, node, today, out);
    if (out->count > first)
        out->items[first].severity = SEVERITY_WARNING;
}

void check_frontmatter(const struct snapshot *snapshot, const struct page *page, day_t today,
                       struct findings *out)
{
    const struct yaml_problem *problem = &page->frontmatter_problem;
    struct strings keys = snapshot_required_keys(out->arena, snapshot, page);

    if (path_is_auxiliary(page->path))
        return;
    if (problem->message) {
        bool lenient = keys.count == 0 && frontmatter_has_placeholders(page);

        findings_add(
            out,
            (struct finding){
                .rule = "frontmatter.invalid",
                .severity = lenient ? SEVERITY_WARNING : SEVERITY_OFF,
                .path = page->path,
                .line = problem->line,
                .message = text_format(out->arena, "the frontmatter is not valid YAML: %s",
                                       problem->message),
                .fix =
                    page->fields
                        ? "indent with spaces, write a list as [\"a\", \"b\"], and quote text that holds "
                          "': ' or starts with a sign"
                        : "put it between two lines of ---, and end lines with LF or CRLF",
            });
        return;
    }
    EACH (key, &keys)
        check_required(snapshot, page, *key, today, out);
    if (!strings_has(&keys, "updated"))
        check_optional_date(page, today, out);
}
