#include "corpus/links/doubt.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/links/ignored.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    MOST_HEADINGS = 500, /* that are compared with one anchor */
};

/* True for a folder or a missing file that git ignores. A file that is tracked in spite of the
 * ignore rules does not count, so a draft that deletes it still breaks the link. */
static bool is_ignored_file(const struct query *query, const char *path, bool is_folder)
{
    const struct source *source = query->snapshot->source;

    if (!path || !ignored_covers(query->snapshot->ignored, path, is_folder))
        return false;

    enum file_kind kind = source->kind(source->context, path);

    return kind == FILE_ABSENT || kind == FILE_FOLDER;
}

static bool is_ignored_below(const struct query *query, const struct link *link, const char *folder,
                             const char *written)
{
    const char *path = query_below(query, folder, written);
    bool names_note = link->form == LINK_WIKI && !*path_extension(written);

    if (!path)
        return false;
    if (!names_note && is_ignored_file(query, path, !*path_extension(path)))
        return true;
    if (text_ends(path, ".html"))
        path = str_copy(query->arena, (struct str){path, strlen(path) - strlen(".html")});
    return address_is_url(written) &&
           is_ignored_file(query, text_format(query->arena, "%s.md", path), false);
}

static bool leads_to_ignored_path(const struct query *query, const struct link *link,
                                  const char *path)
{
    const struct snapshot *snapshot = query->snapshot;
    const char *content = snapshot->site.content;

    if (path[0] == '/') {
        const char *base = snapshot->site.url_path;
        const char *inside = base ? path_inside(base, path + 1) : NULL;

        return is_ignored_below(query, link, content, inside ? inside : path + 1);
    }
    if (is_ignored_below(query, link, query->folder, path))
        return true;
    if (link->form == LINK_WIKI)
        return is_ignored_below(query, link, content, path) ||
               (strchr(path, '/') && is_ignored_below(query, link, "..", path));
    return snapshot->profile->folder_urls && address_is_url(path) &&
           is_ignored_below(query, link, query->from->path, path);
}

static bool is_letter_or_digit(int32_t codepoint)
{
    return codepoint < 0x80 ? isalnum(codepoint)
                            : utf8proc_category(codepoint) <= UTF8PROC_CATEGORY_NO;
}

/* The next letter or digit, or 0 at the end. `*gap` tells whether anything else came first. */
static int32_t next_letter(struct str *text, bool *gap)
{
    for (*gap = false; text->len; *gap = true) {
        int32_t codepoint = utf8_next(text);

        if (is_letter_or_digit(codepoint))
            return codepoint;
    }
    return 0;
}

/* True when some slug rule could make the anchor of this heading: it has the same letters, and
 * breaks them only where the heading does. */
static bool could_be_slug_of(struct str anchor, struct str heading)
{
    for (bool first = true;; first = false) {
        bool anchor_breaks;
        bool heading_breaks;
        int32_t letter = next_letter(&anchor, &anchor_breaks);

        if (letter != next_letter(&heading, &heading_breaks))
            return false;
        if (!letter)
            return !first;
        if (anchor_breaks && !heading_breaks && !first)
            return false;
    }
}

/* No slug rule that a known generator offers keeps brackets or spaces. */
static bool differs_in_punctuation(const struct query *query, const struct target *target)
{
    struct arena *arena = query->arena;

    if (!target->page || target->page->headings.count > MOST_HEADINGS ||
        strpbrk(target->fragment, "()[] "))
        return false;

    struct str anchor = str_of(unicode_fold(arena, str_of(target->fragment)));

    EACH (heading, &target->page->headings) {
        if (could_be_slug_of(anchor, str_of(unicode_fold(arena, str_of(heading->text)))))
            return true;
    }
    return false;
}

void doubt_target(const struct query *query, const struct link *link, struct target *target)
{
    const struct site *site = &query->snapshot->site;
    const char *path = address_of(query->arena, link).path;
    bool no_file = target->state == TARGET_NO_FILE;

    if (no_file && path && leads_to_ignored_path(query, link, path)) {
        *target = (struct target){TARGET_EXTERNAL};
        return;
    }
    if (target->doubt)
        return;
    if (site_doubt(site, no_file ? REACH_FILES : REACH_ANCHORS) ||
        site_is_unknown_at(site, query->from->path))
        target->doubt = DOUBT_UNMODELLED;
    else if (!no_file && site->profile->rendered && differs_in_punctuation(query, target))
        target->doubt = DOUBT_PUNCTUATION;
}
