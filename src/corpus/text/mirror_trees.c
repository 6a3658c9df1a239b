#include "corpus/text/mirror_trees.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/text/name_match.h"

#include <ctype.h>

enum {
    MIRROR_PAGES = 2, /* that two folders must share, and no fewer than half of the smaller */
};

struct trees {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct map labels;  /* path -> its label() */
    struct map mirrors; /* "a/\nb/" -> bool * */
};

static const char languages[] =
    "ar bg bn ca cn cs da de el en es et fa fi fr he hi hu id it ja jp ko kr lt lv nb nl no pl pt "
    "ro ru sk sl sr sv th tr tw uk vi zh english french german spanish italian portuguese russian "
    "chinese japanese korean";
static const char releases[] = "latest stable next nightly beta lts legacy";

static bool is_language(const char *name)
{
    char code[3] = {0};
    size_t length = strlen(name);

    /* pt-br, zh_cn, zh-hans */
    if (length > 2 && (name[2] == '-' || name[2] == '_') &&
        (length == 5 || text_starts(name + 3, "han"))) {
        memcpy(code, name, 2);
        return word_among(code, languages);
    }
    return word_among(name, languages);
}

static bool is_version(const char *name)
{
    static const char *const starts[] = {"version", "release", "ver", "v"};
    const char *number = name;

    for (size_t i = 0; number == name && i < COUNT_OF(starts); i++)
        if (text_starts(name, starts[i]))
            number += strlen(starts[i]) + strspn(name + strlen(starts[i]), "-_ .");
    if (!isdigit((unsigned char)*number))
        return word_among(name, releases);
    return number != name || (strchr(name, '.') && !name[strspn(name, "0123456789.x")]);
}

/* The names in a path that say which version or language it is, such as "v2/fr/". */
static const char *label(struct trees *trees, const char *path)
{
    const char *known = map_get(&trees->labels, str_of(path));

    if (known)
        return known;

    struct arena *arena = trees->arena;
    struct buf out = {.arena = arena};
    struct str rest = str_of(unicode_fold(arena, str_of(path_folder(arena, path))));
    struct str name;
    const char *inner = path_extension(path_stem(arena, path)); /* of guide.fr.md */

    while (str_next(&rest, '/', &name)) {
        const char *text = str_copy(arena, name);

        if (is_language(text) || is_version(text))
            buf_format(&out, "%s/", text);
    }
    if (*inner && is_language(unicode_fold(arena, str_of(inner + 1))))
        buf_text(&out, inner + 1);
    map_put(&trees->labels, str_of(text_copy(arena, path)), buf_str(&out).ptr);
    return buf_str(&out).ptr;
}

/* 2023 and 2024, or site1 and site2. */
static bool differ_only_in_digits(struct str a, struct str b)
{
    size_t i = 0;
    size_t j = 0;

    for (;; i++, j++) {
        size_t from_a = i;
        size_t from_b = j;

        while (i < a.len && isdigit((unsigned char)a.ptr[i]))
            i++;
        while (j < b.len && isdigit((unsigned char)b.ptr[j]))
            j++;
        if ((i == from_a) != (j == from_b))
            return false;
        if (i == a.len || j == b.len)
            return i == a.len && j == b.len;
        if (a.ptr[i] != b.ptr[j])
            return false;
    }
}

/* The index of the first page whose path is not before `folder`, which ends in a slash. */
static size_t first_inside(const struct snapshot *snapshot, const char *folder)
{
    size_t low = 0;
    size_t high = snapshot->nodes.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strcmp(snapshot->nodes.items[middle].page->path, folder) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* True when most pages of `folder` have a namesake in `other`. */
static bool mostly_in(const struct snapshot *snapshot, const char *folder, const char *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t pages = 0;
    size_t shared = 0;

    for (size_t i = first_inside(snapshot, folder); i < snapshot->nodes.count; i++) {
        const char *path = snapshot->nodes.items[i].page->path;

        if (!text_starts(path, folder))
            break;

        const char *inner = path + strlen(folder);

        if (!strchr(inner, '/') && path_is_folder_page(inner))
            continue;
        pages++;
        shared += snapshot_page(snapshot, text_format(scratch, "%s%s", other, inner)) != NULL;
    }
    return shared >= MIRROR_PAGES && shared * 2 >= pages;
}

static bool mirror_each_other(struct trees *trees, struct str a, struct str b)
{
    char key[1024];
    int length = snprintf(key, sizeof key, "%.*s\n%.*s", STR_ARG(a), STR_ARG(b));
    bool *known = length < (int)sizeof key ? map_get(&trees->mirrors, str_of(key)) : NULL;

    if (!known) {
        const char *one = str_copy(trees->arena, a);
        const char *other = str_copy(trees->arena, b);

        known = NEW(trees->arena, bool);
        *known = mostly_in(trees->snapshot, one, other) || mostly_in(trees->snapshot, other, one);
        map_put(&trees->mirrors, str_of(text_copy(trees->arena, key)), known);
    }
    return *known;
}

struct trees *trees_new(struct arena *arena, const struct snapshot *snapshot)
{
    struct trees *trees = NEW(arena, struct trees);

    *trees = (struct trees){arena, snapshot, {.arena = arena}, {.arena = arena}};
    return trees;
}

bool trees_apart(struct trees *trees, const char *a, const char *b)
{
    size_t common = 0;

    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            common = i + 1;

    const char *end_a = strchr(a + common, '/');
    const char *end_b = strchr(b + common, '/');

    if (end_a && end_b) {
        struct str folder_a = {a, (size_t)(end_a - a) + 1};
        struct str folder_b = {b, (size_t)(end_b - b) + 1};

        if (differ_only_in_digits(folder_a, folder_b) ||
            mirror_each_other(trees, folder_a, folder_b))
            return true;
    }
    return !text_equal(label(trees, a), label(trees, b));
}
