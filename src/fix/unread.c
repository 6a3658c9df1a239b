#include "fix/unread.h"

#include "base/path.h"
#include "corpus/page.h"

#include <ctype.h>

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
