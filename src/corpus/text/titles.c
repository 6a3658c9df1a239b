#include "corpus/text/titles.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/text/subject.h"

#include <ctype.h>
#include <strings.h>

/* What editors and people add to the title of a copy. A bare "old" or "draft" may be the subject.
 */
static const char *const copy_endings[] = {
    " - copy", " copy", " (copy)", " duplicate", " (duplicate)", " (old)", " (draft)", " (excerpt)",
};
static const char copy_opening[] = "copy of ";

static const char *plain(struct arena *arena, const char *title)
{
    return unicode_normal(arena, str_of(text_excerpt(arena, str_of(title), strlen(title) * 3)));
}

/* "Boiler copy 2" and "Boiler (copy 2)" without the number. */
static const char *without_counter(struct arena *arena, const char *title)
{
    size_t end = strlen(title) - text_ends(title, ")");
    size_t start = end;

    while (start > 0 && isdigit((unsigned char)title[start - 1]))
        start--;
    if (start == end || start == 0 || title[start - 1] != ' ')
        return title;
    return text_format(arena, "%.*s%s", (int)start - 1, title, title + end);
}

static bool is_same_or_marked(struct arena *arena, const char *title, const char *other)
{
    const char *own = plain(arena, title);
    const char *theirs = plain(arena, other);

    if (text_equal(own, theirs))
        return true;
    if (strncasecmp(own, copy_opening, strlen(copy_opening)) == 0)
        return text_equal(own + strlen(copy_opening), theirs);
    if (!text_starts(own, theirs))
        return false;

    const char *ending = without_counter(arena, own + strlen(theirs));

    for (size_t i = 0; i < COUNT_OF(copy_endings); i++)
        if (strcasecmp(ending, copy_endings[i]) == 0)
            return true;
    return false;
}

static const char *top_heading(const struct page *page)
{
    const struct heading *first = page->headings.items;

    return page->headings.count && first->level == 1 && *first->text ? first->text : NULL;
}

static const char *written_title(const struct page *page)
{
    const char *title = page_field(page, "title");

    return title ? title : top_heading(page);
}

/* A file's name has no letter case or punctuation to go by, so only its words are compared. */
static const char *name_subject(struct arena *arena, const struct page *page)
{
    return subject_key(arena, path_stem(arena, page->path));
}

bool title_repeats(const struct page *page, const struct page *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *own = written_title(page);
    const char *theirs = written_title(other);

    if (!own) {
        const char *name = name_subject(scratch, page);

        return !*name || text_equal(name, name_subject(scratch, other)) ||
               (theirs && text_equal(name, subject_key(scratch, theirs)));
    }
    if (!theirs)
        return text_equal(subject_key(scratch, own), name_subject(scratch, other));
    if (!is_same_or_marked(scratch, own, theirs))
        return false;
    return !top_heading(page) ||
           is_same_or_marked(scratch, top_heading(page),
                             top_heading(other) ? top_heading(other) : theirs);
}

bool title_stands_in(const struct page *page, const struct page *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    EACH (heading, &other->headings)
        if (is_same_or_marked(scratch, page->title, heading->text))
            return true;
    return title_repeats(page, other);
}
