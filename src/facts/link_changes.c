/* Links: each must lead where it led, or to where that went, or be a repair of a dead one. */
#include "base/path.h"
#include "base/regex.h"
#include "base/unicode.h"
#include "facts/steps.h"

enum {
    SAME_START = 5 /* letters, for "deploys" and "deployment" */
};

static struct sheet *changed_sheet(const struct side *side, const char *path)
{
    struct sheet *sheet = path ? map_get(&side->by_path, str_of(path)) : NULL;

    return sheet && sheet->changed ? sheet : NULL;
}

static struct tokens words_of(struct arena *arena, const char *text)
{
    char *spaced = text_copy(arena, unicode_fold(arena, str_of(text)));

    for (char *letter = spaced; (letter = strpbrk(letter, "-_/.#"));)
        *letter = ' ';
    return tokens_of_text(arena, str_of(spaced));
}

static size_t shared_words(const struct tokens *wanted, const struct tokens *offered)
{
    size_t shared = 0;

    EACH (word, wanted) {
        bool found = false;

        EACH (other, offered)
            found |= strncmp(word->normal, other->normal, SAME_START) == 0 ||
                     (word->text.len > 3 && edit_distance(word->normal, other->normal, 1) <= 1);
        shared += found && word->kind != TOKEN_MARK &&
                  !word_among(word->normal, "md html the a of and readme index");
    }
    return shared;
}

static bool git_shows_rename(const struct past *past, const char *stem, const char *to)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t cursor = 0;

    for (const struct map_entry *entry;
         past && (entry = map_next(&past->changes(past->context)->renamed, &cursor));)
        if (text_equal(entry->value, to) &&
            text_equal(path_stem(scratch, str_copy(scratch, entry->key)), stem))
            return true;
    return false;
}

/* A renamed page can have any name, so a repair is doubted only when it shares no word with the
 * dead link while some other page has that link's very name, and git shows no such rename. */
static bool is_plausible_repair(const struct sheet *sheet, const struct link *was, struct target to)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *dead =
        str_copy(scratch, str_slice(str_of(was->target), 0, strcspn(was->target, "#")));
    const char *stem = path_stem(scratch, dead);
    struct tokens wanted = words_of(scratch, text_format(scratch, "%s %s", stem, was->label));
    struct tokens offered =
        words_of(scratch, text_format(scratch, "%s %s", to.path, to.page ? to.page->title : ""));

    if (!to.path || word_among(stem, "README readme index _index") ||
        shared_words(&wanted, &offered))
        return true;
    EACH (node, &sheet->snapshot->nodes)
        if (strcasecmp(node->page->title, was->label) == 0 ||
            strcasecmp(path_stem(scratch, node->page->path), stem) == 0)
            return git_shows_rename(sheet->auditor->options->past, stem, to.path);
    return true;
}

static bool keeps_fragment(struct sheet *old, const struct link *was, struct target from,
                           struct target to)
{
    struct auditor *auditor = old->auditor;

    if (!from.fragment || from.state == TARGET_NO_ANCHOR ||
        (to.fragment && strcasecmp(from.fragment, to.fragment) == 0))
        return true;
    /* The heading that it named is gone or reworded, which is judged on that page. */
    return snapshot_resolve(auditor->arena, auditor->after.snapshot, old->page, was).state !=
           TARGET_LIVE;
}

bool keeps_target(struct sheet *old, const struct link *was, struct target from, struct sheet *new,
                  struct target to)
{
    if (from.state == TARGET_NO_FILE)
        return to.state != TARGET_EXTERNAL && is_plausible_repair(new, was, to);
    if (!from.path || !to.path)
        return false;

    struct sheet *source = changed_sheet(&old->auditor->before, from.path);
    const char *path = source && source->twin ? source->twin->page->path : from.path;

    if (text_equal(path, to.path))
        return keeps_fragment(old, was, from, to);
    if (from.page == old->page && to.page == new->page)
        return true;
    for (size_t i = 0; source && i < source->heirs.count; i++)
        if (source->heirs.items[i]->page == to.page)
            return true;
    /* What a page with no heir said is judged on that page. */
    return source && !source->twin && !source->heirs.count;
}

static bool is_same_link(struct fact *old, size_t i, struct fact *new, size_t j)
{
    const struct link *was = &old->statement->links.items[i];
    struct target from = fact_target(old, i);

    if (text_equal(was->target, new->statement->links.items[j].target) &&
        (from.state != TARGET_LIVE || text_equal(old->sheet->page->path, new->sheet->page->path)))
        return true;
    return keeps_target(old->sheet, was, from, new->sheet, fact_target(new, j));
}

/* Its target never existed or is gone, or the reader is there or can still get there. */
static bool may_unlink(struct fact *old, size_t i, const struct fact *new)
{
    struct target from = fact_target(old, i);
    const struct sheet *source = changed_sheet(&old->sheet->auditor->before, from.path);

    return !old->statement->links.items[i].embed &&
           (from.state == TARGET_NO_FILE || (source && !source->twin) ||
            from.page == old->sheet->page || text_equal(from.path, new->sheet->page->path) ||
            sheet_links_to(new->sheet, from.path));
}

/* Words that were plain text now link to the page that they name. */
static bool may_link(struct fact *new, size_t j)
{
    struct auditor *auditor = new->sheet->auditor;
    const struct link *link = &new->statement->links.items[j];
    struct target to = fact_target(new, j);

    if (!to.page || link->embed)
        return auditor->options->may_add;

    EACH (token, &new->statement->tokens)
        if (token->link && text_equal(token->link->target, link->target) &&
            label_names_target(new, token))
            return true;
    return auditor->options->may_add;
}

/* The links of the statements that were joined into `partner`, or split from it, count together. */
static bool run_has_link(struct fact *fact, size_t link, bool is_old)
{
    for (struct fact *other = fact->partner; other; other = fact_next(other)) {
        if (other != fact->partner && other->partner != fact)
            break;
        for (size_t k = 0; k < other->statement->links.count; k++)
            if (is_old ? is_same_link(fact, link, other, k) : is_same_link(other, k, fact, link))
                return true;
    }
    return false;
}

bool keeps_links(struct fact *old, struct fact *new)
{
    size_t count = old->statement->links.count;

    if (count == new->statement->links.count) {
        for (size_t i = 0; i < count; i++)
            if (!is_same_link(old, i, new, i))
                return false;
        return true;
    }
    for (size_t i = 0; i < count; i++)
        if (!run_has_link(old, i, true) && !may_unlink(old, i, new))
            return false;
    for (size_t j = 0; new->partner == old &&j < new->statement->links.count; j++)
        if (!run_has_link(new, j, false) && !may_link(new, j))
            return false;
    return true;
}

static bool stands_after(const struct sheet *old, struct str text)
{
    bool found = old->twin && str_find(old->twin->page->bytes, text);

    EACH (heir, &old->heirs)
        found |= str_find((*heir)->page->bytes, text) != NULL;
    return found;
}

void check_link_notes(struct sheet *old)
{
    static const char NOTED[] =
        "(?m)(?:\\]\\(|^ {0,3}\\[[^\\]^]+\\]: *)\\K(?!\\{\\{)[^\\s()]+ +\"[^\"\\n]+\""
        "|^ {0,3}\\[[^\\]^]+\\]: *<?\\Khttps?://[^\\s>]+";
    struct auditor *auditor = old->auditor;
    struct str bytes = old->page->bytes;
    size_t from = 0;

    if (!auditor->link_notes)
        auditor->link_notes = regex_fixed(auditor->arena, NOTED);
    for (struct str note, target;
         regex_find(auditor->link_notes, bytes, from, &note) == REGEX_FOUND;) {
        struct str title = note;

        from = (size_t)(note.ptr - bytes.ptr) + note.len;
        if (!str_next(&title, ' ', &target) || !old->twin || stands_after(old, note))
            continue;
        if (stands_after(old, target) ? !stands_after(old, str_trim(title))
                                      : str_starts(target, "http"))
            PUSH(auditor->arena, &auditor->differences,
                 (struct difference){DIFFERENCE_LINK,
                                     {old->page->path,
                                      1 + (int)str_count(str_slice(bytes, 0, from), '\n'),
                                      str_copy(auditor->arena, note)},
                                     {.text = ""}});
    }
}

bool differs_only_in_targets(const struct page *old, const struct page *new)
{
    size_t was = 0, is = 0;

    if (old->links.count != new->links.count || old->past_limit || new->past_limit)
        return false;
    for (size_t i = 0; i < old->links.count; i++) {
        const struct link *from = &old->links.items[i], *to = &new->links.items[i];

        if (text_equal(from->target, to->target))
            continue;
        /* A wikilink with no label shows its target. */
        if (from->span.start < was || from->span.end == from->span.start || to->span.start < is ||
            (from->form == LINK_WIKI && !*from->label) || !text_equal(from->label, to->label) ||
            target_is_url(from->target) || target_is_url(to->target) ||
            !str_equal(str_slice(old->bytes, was, from->span.start),
                       str_slice(new->bytes, is, to->span.start)))
            return false;
        was = from->span.end;
        is = to->span.end;
    }
    return str_equal(str_slice(old->bytes, was, old->bytes.len),
                     str_slice(new->bytes, is, new->bytes.len));
}

void check_targets(struct auditor *auditor, const struct file_change *file)
{
    const struct node *before = snapshot_node(auditor->before.snapshot, file->edit.path);
    const struct node *after = snapshot_node(auditor->after.snapshot, file->edit.path);
    struct sheet old = {auditor, file->before, auditor->before.snapshot};
    struct sheet new = {auditor, file->after, auditor->after.snapshot};

    for (size_t i = 0; i < file->before->links.count; i++) {
        const struct link *was = &file->before->links.items[i], *is = &file->after->links.items[i];

        if (!text_equal(was->target, is->target) &&
            !keeps_target(&old, was, before->targets[i], &new, after->targets[i]))
            PUSH(auditor->arena, &auditor->differences,
                 (struct difference){
                     DIFFERENCE_LINK,
                     {file->edit.path, was->line,
                      text_format(auditor->arena, "[%s](%s)", was->label, was->target)},
                     {file->edit.path, is->line,
                      text_format(auditor->arena, "[%s](%s)", is->label, is->target)}});
    }
}
