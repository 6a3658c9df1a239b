#include "setup/install/skill.h"

#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "corpus/snapshot.h"

/* A description may have 1,024 characters. */
enum {
    MOST_SUBJECTS = 12,
    SUBJECT_BYTES = 48,
    TITLE_BYTES = 80,
};

/* Page text is data: on one line, and without the signs that agents treat as markup or code. */
static const char *plain_words(struct arena *arena, const char *text, size_t limit)
{
    char *copy = text_copy(arena, text_printable(arena, str_of(text)).ptr);

    for (char *sign = copy; (sign = strpbrk(sign, "<>`$"));)
        *sign = ' ';
    return text_excerpt(arena, str_of(copy), limit);
}

static int most_linked_first(const void *left, const void *right)
{
    const struct node *a = left;
    const struct node *b = right;

    if (a->inbound != b->inbound)
        return a->inbound > b->inbound ? -1 : 1;
    return strcmp(a->page->path, b->page->path);
}

/* "the Acme wiki (Deploys, On-call, ...)" */
static const char *describe_wiki(struct arena *arena, const struct wiki *wiki,
                                 const struct snapshot *snapshot)
{
    const char *title = snapshot->entry ? snapshot->entry->title : path_name(wiki->root);
    struct strings subjects = {0};
    struct {
        VEC(struct node);
    } ranked = {0};

    EACH (node, &snapshot->nodes) {
        if (node->page != snapshot->entry && !snapshot_read_only(snapshot, node->page->path))
            PUSH(arena, &ranked, *node);
    }
    SORT(&ranked, most_linked_first);
    for (size_t i = 0; i < ranked.count && subjects.count < MOST_SUBJECTS; i++) {
        const char *subject = plain_words(arena, ranked.items[i].page->title, SUBJECT_BYTES);

        if (!strings_has(&subjects, subject))
            PUSH(arena, &subjects, subject);
    }
    return text_format(
        arena, "the wiki '%s'%s%s",
        plain_words(arena, snapshot->policy.title ? snapshot->policy.title : title, TITLE_BYTES),
        subjects.count ? ", which covers " : "", strings_join(arena, &subjects, "; "));
}

bool skill_write(const struct plan *plan, const char *name, const char *program, struct skill *out,
                 struct error *err)
{
    struct arena *arena = plan->arena;
    const struct snapshot *snapshot;

    if (!snapshot_from_disk(arena, plan->request.wiki, &snapshot, err))
        return false;

    const char *wiki = describe_wiki(arena, plan->request.wiki, snapshot);
    const char *skill_use =
        text_format(arena,
                    "Look things up in %s. Use it before answering, planning or "
                    "changing code on these subjects, instead of guessing or grepping.",
                    wiki);
    const char *subagent_use = text_format(arena,
                                           "Returns a short, sourced brief from %s. Use it for a "
                                           "question that spans several pages. It only reads.",
                                           wiki);
    const char *values[] = {"NAME",
                            name,
                            "MARK",
                            plan_mark(plan),
                            "SKILL_USE",
                            yaml_quote(arena, skill_use),
                            "SUBAGENT_USE",
                            yaml_quote(arena, subagent_use),
                            "GROOM",
                            text_format(arena, "%s -C %s", shell_quote(arena, program),
                                        shell_quote(arena, plan_wiki_path(plan))),
                            NULL};

    out->text = plan_template(plan, "skill.md", values);
    out->subagent = plan_template(plan, "subagent.md", values);
    return true;
}
