#include "git/file_search.h"

#include "base/path.h"
#include "git/index.h"

#include <ctype.h>

enum {
    MAX_FILE_BYTES = 256 << 10,
    MAX_TOTAL_BYTES = 64 << 20,
    FEWEST_KEYWORDS = 2,
};

enum naming {
    NAMED_NOT,
    NAMED_BY_NAME,
    NAMED_BY_PATH,
};

struct candidate {
    const char *path;
    enum naming naming;
    size_t keywords;
    size_t bytes;
};

struct candidates {
    VEC(struct candidate);
};

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '-';
}

/* A name without a dot or a slash, such as "build", is more likely just a word. */
static bool stands_in(const char *text, const char *name)
{
    for (const char *at = text; strpbrk(name, "./") && (at = strstr(at, name)); at++)
        if ((at == text || !is_name_byte(at[-1])) && !is_name_byte(at[strlen(name)]))
            return true;
    return false;
}

/* At the start of a word or of a part of a name, as in retry_limit and maxRetry. */
static bool has_keyword(const char *text, const char *lower, const char *keyword)
{
    for (const char *at = lower; (at = strstr(at, keyword)); at++)
        if (at == lower || !isalnum((unsigned char)at[-1]) ||
            isupper((unsigned char)text[at - lower]))
            return true;
    return false;
}

static size_t count_keywords(const struct repo *repo, const char *path,
                             const struct strings *keywords)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *on_disk = path_on_disk(scratch, repo, path);
    struct error unreadable;
    struct stat info;
    struct str text;
    size_t count = 0;

    if (lstat(on_disk, &info) != 0 || !S_ISREG(info.st_mode) ||
        !file_read(scratch, on_disk, MAX_FILE_BYTES, &text, &unreadable) ||
        strlen(text.ptr) < text.len)
        return 0;

    char *lower = str_copy(scratch, text);

    for (char *byte = lower; *byte; byte++)
        *byte = (char)tolower((unsigned char)*byte);
    EACH (keyword, keywords)
        count += has_keyword(text.ptr, lower, *keyword);
    return count;
}

/* Of two files with as many of the words, the smaller is more likely to be about them. */
static int best_first(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;

    if (a->naming != b->naming)
        return a->naming > b->naming ? -1 : 1;
    if (a->keywords != b->keywords)
        return a->keywords > b->keywords ? -1 : 1;
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? -1 : 1) : strcmp(a->path, b->path);
}

struct strings files_search(struct arena *arena, struct repo *repo, const struct file_query *query)
{
    AUTO(git_index) index = NULL;
    struct candidates found = {0};
    struct strings paths = {0};
    struct error unreadable;
    size_t next = 0, total = 0;

    if (!index_current(repo, &index, &unreadable))
        return paths;
    for (const git_index_entry *entry; (entry = git_index_get_byindex(index, next++));) {
        const char *inside = path_inside(repo->wiki.prefix, entry->path);
        struct candidate file = {entry->path, .bytes = entry->file_size};

        if (inside && (path_is_page(inside) || path_is_meta(inside)))
            continue;
        file.naming = stands_in(query->text, file.path)
                          ? NAMED_BY_PATH
                          : (enum naming)stands_in(query->text, path_name(file.path));
        if (file.naming ||
            (file.bytes <= MAX_FILE_BYTES && (total += file.bytes) <= MAX_TOTAL_BYTES))
            file.keywords = count_keywords(repo, file.path, &query->keywords);
        if (file.naming ||
            (file.keywords >= FEWEST_KEYWORDS && 2 * file.keywords >= query->keywords.count))
            PUSH(arena, &found, file);
    }
    SORT(&found, best_first);
    for (size_t i = 0; i < size_min(found.count, query->limit); i++)
        PUSH(arena, &paths, text_copy(arena, path_in_wiki(arena, repo, found.items[i].path)));
    return paths;
}
