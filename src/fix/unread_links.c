#include "fix/unread_links.h"

#include "base/path.h"

#include <ctype.h>

enum {
    LONGEST_TAG = 500
};

/* The longest run of ASCII letters and digits: the part of a name that no link escapes. */
static struct str longest_word(const char *name)
{
    struct str longest = {name, 0};

    for (const char *at = name; *at; at++) {
        size_t length = 0;

        while (isalnum((unsigned char)at[length]))
            length++;
        if (length > longest.len)
            longest = (struct str){at, length};
    }
    return longest;
}

bool unread_may_name(struct arena *arena, struct str bytes, const char *path)
{
    const char *folder = path_name(path_folder(arena, path));

    /* With a NUL among them the bytes are not ASCII, and a search of them proves nothing. */
    if (!bytes.len || memchr(bytes.ptr, '\0', bytes.len))
        return true;
    if (path_is_folder_page(path) && *folder &&
        strcasestr(bytes.ptr, str_copy(arena, longest_word(folder))))
        return true;
    return strcasestr(bytes.ptr, str_copy(arena, longest_word(path_stem(arena, path)))) != NULL;
}

/* The nearest bracket before `at` opens a template's tag or an element. */
static bool is_in_tag(const struct page *page, size_t at)
{
    for (size_t back = 1; back <= size_min(at, LONGEST_TAG); back++) {
        char byte = page->bytes.ptr[at - back];

        if (strchr("{}<>`", byte))
            return byte == '{' || byte == '<';
    }
    return false;
}

static bool is_in_link(const struct page *page, size_t at)
{
    EACH (link, &page->links)
        if (link->span.start <= at && at < link->span.end)
            return true;
    return false;
}

bool unread_tags_name(const struct snapshot *snapshot, const struct page *page, const char *path)
{
    const char *text = page->bytes.ptr;
    const char *name = path_name(path);

    for (const char *at = text; (at = strstr(at, name)); at++) {
        size_t offset = (size_t)(at - text);
        size_t start = offset;
        size_t end = offset + strlen(name);

        if (isalnum((unsigned char)text[end]) || is_in_link(page, offset) ||
            (offset >= page->body_start && !is_in_tag(page, offset)))
            continue;
        while (start && offset - start < LONGEST_TAG && !strchr(" \t\n\"'=([,", text[start - 1]))
            start--;

        AUTO_ARENA struct arena *scratch = arena_new();
        struct link link = {LINK_INLINE, str_copy(scratch, str_slice(page->bytes, start, end))};

        if (text_equal(link.target, path) ||
            text_equal(snapshot_resolve(scratch, snapshot, page, &link).path, path))
            return true;
    }
    return false;
}
