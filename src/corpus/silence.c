#include "corpus/silence.h"

#include <string.h>

#define DIRECTIVE "groom-ignore"

static bool line_silences(struct str line, const char *rule)
{
    const char *at = str_find(line, str_of(DIRECTIVE));

    if (!at || !str_ends(str_trim(str_slice(line, 0, (size_t)(at - line.ptr))), "<!--"))
        return false;

    struct str rest = str_slice(line, (size_t)(at - line.ptr) + strlen(DIRECTIVE), line.len);
    const char *end = str_find(rest, str_of("-->"));
    struct str rules = str_trim(str_slice(rest, 0, end ? (size_t)(end - rest.ptr) : 0));

    return end && (!rules.len || str_find(rules, str_of(rule)));
}

bool page_silences(const struct page *page, int line, const char *rule)
{
    struct str rest = page->bytes, above = str_of(""), own = str_of("");

    if (!str_find(rest, str_of(DIRECTIVE)))
        return false;
    for (int number = 0; number < line; number++) {
        above = own;
        if (!str_next_line(&rest, &own))
            return false;
    }
    return line_silences(own, rule) ||
           (str_starts(str_trim(above), "<!--") && line_silences(above, rule));
}

void findings_drop_silenced(const struct page *page, struct findings *findings)
{
    size_t kept = 0;

    if (!findings->count || !str_find(page->bytes, str_of(DIRECTIVE)))
        return;
    EACH (finding, findings)
        if (!page_silences(page, finding->line, finding->rule))
            findings->items[kept++] = *finding;
    findings->count = kept;
}
