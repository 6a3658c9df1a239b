#include "fix/headings.h"

#include "corpus/text/name_match.h"
#include "fix/answer.h"

/* Offers `anchor` when the fragment is another slug of `name`, or a slip in it. */
static void compare_anchor(struct arena *arena, const char *fragment, const char *name,
                           const char *anchor, struct answer answers[2])
{
    const char *key = name_key(arena, name);
    struct slip slip;

    if (*key && text_equal(key, name_key(arena, fragment)))
        offer(&answers[0], anchor);
    else if (name_slip(arena, fragment, name, &slip))
        offer(&answers[1], anchor);
}

const char *heading_meant(struct arena *arena, const struct snapshot *snapshot,
                          const struct page *page, enum link_form form, const char *fragment)
{
    struct strings slugs = snapshot_slugs(arena, snapshot, page);
    struct answer answers[2] = {{0}};

    if (*fragment == '^')
        return NULL;
    for (size_t i = 0; i < slugs.count; i++) {
        const char *text = page->headings.items[i].text;
        bool by_text =
            form == LINK_WIKI && !snapshot->profile->label_first && !strpbrk(text, "#|[]^");
        const char *anchor = by_text ? text : slugs.items[i];

        compare_anchor(arena, fragment, text, anchor, answers);
        compare_anchor(arena, fragment, slugs.items[i], anchor, answers);
    }
    EACH (id, &page->anchors)
        if (**id != '^' && !strings_has(&slugs, *id))
            compare_anchor(arena, fragment, *id, *id, answers);

    struct answer answer = answers[answers[0].text ? 0 : 1];

    return answer.ambiguous ? NULL : answer.text;
}
