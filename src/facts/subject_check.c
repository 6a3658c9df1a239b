/* Subject: the same words say another thing under another heading, or on another page. */
#include "facts/steps.h"

#include "corpus/text/name_match.h"
#include "corpus/text/subject.h"

#include <string.h>

bool heading_is_title(const struct fact *heading)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *title = heading->sheet->page->title;

    return fact_is(heading, STATEMENT_HEADING) && !heading->heading &&
           text_equal(name_key(scratch, str_copy(scratch, heading->statement->text)),
                      name_key(scratch, title));
}

static struct fact *section_of(const struct fact *fact)
{
    return fact->heading && !heading_is_title(fact->heading) ? fact->heading : NULL;
}

/* A heading that was reworded is judged on its own. */
static bool shares_sections(const struct fact *fact, const struct fact *other)
{
    const struct fact *one = section_of(fact);
    const struct fact *two = section_of(other);

    if (one && one->partner && (one->partner == two || one->partner == other->heading))
        return true;
    if (two && two->partner && two->partner == fact->heading)
        return true;
    if (!one || !two)
        return one == two;
    return text_equal(one->statement->normal, two->statement->normal) && shares_sections(one, two);
}

static void add_words(struct map *set, struct str text)
{
    struct strings words = name_words(set->arena, text);

    EACH (word, &words)
        map_put(set, str_of(*word), set);
}

static bool has_words(const struct map *set, struct str text)
{
    struct strings words = name_words(set->arena, text);

    return !count_absent(&words, set);
}

/* True when what stands over `other` names all that stands over `fact`. A statement that names its
 * own page needs no title over it. */
static bool subject_carries_over(const struct fact *fact, const struct fact *other, bool one_page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map known = {.arena = scratch};
    struct str title = str_of(fact->sheet->page->title);

    add_words(&known, str_of(other->sheet->page->title));
    if (one_page)
        add_words(&known, title);
    if (fact_is(other, STATEMENT_HEADING))
        add_words(&known, other->statement->text);
    for (const struct fact *heading = other->heading; heading; heading = heading->heading)
        add_words(&known, heading->statement->text);
    for (const struct fact *heading = section_of(fact); heading; heading = section_of(heading))
        if (!has_words(&known, heading->statement->text))
            return false;
    add_words(&known, other->statement->text);
    return has_words(&known, title);
}

bool shares_subject(struct fact *fact, struct fact *other)
{
    const struct sheet *sheet = fact->sheet;
    const struct page *page = other->sheet->page;

    if (sheet->twin == other->sheet || text_equal(sheet->page->path, page->path))
        return shares_sections(fact, other);

    if (trees_apart(sheet->auditor->trees, sheet->page->path, page->path))
        return false;

    bool one_page = !sheet->twin && subject_within(sheet->snapshot, sheet->page, page);

    /* Only their folders tell apart two pages of one title. */
    if (!one_page && text_equal(sheet->page->title, page->title))
        return false;
    return subject_carries_over(fact, other, one_page) &&
           subject_carries_over(other, fact, one_page);
}
