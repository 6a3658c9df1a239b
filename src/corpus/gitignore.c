#include "corpus/gitignore.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>

/* One rule, and through `earlier` all that it overrides. */
struct gitignore {
    const struct gitignore *earlier;
    const char *folder;
    const char *pattern;
    struct str start; /* the literal text at each end of the pattern, which rules out most names */
    struct str end;
    bool anchored;
    bool folders_only;
    bool negated;
};

static void find_literal_ends(struct gitignore *rule)
{
    static const char special[] = "*?[]\\/";
    struct str pattern = str_of(rule->pattern);
    size_t end = pattern.len;

    while (end && !strchr(special, pattern.ptr[end - 1]))
        end--;
    rule->start = str_slice(pattern, 0, strcspn(rule->pattern, special));
    rule->end = str_slice(pattern, end, pattern.len);
}

static const struct gitignore *add_rule(struct arena *arena, const struct gitignore *earlier,
                                        struct str line, const char *folder)
{
    while (str_ends(line, " ") && !str_ends(line, "\\ "))
        line.len--;
    if (line.len == 0 || line.ptr[0] == '#')
        return earlier;

    struct gitignore *rule = NEW(arena, struct gitignore);

    rule->earlier = earlier;
    rule->folder = folder;
    rule->negated = line.ptr[0] == '!';
    rule->folders_only = str_ends(line, "/");
    line = str_slice(line, rule->negated, line.len - rule->folders_only);
    rule->anchored = str_count(line, '/') > 0;
    rule->pattern = str_copy(arena, str_slice(line, str_starts(line, "/"), line.len));
    find_literal_ends(rule);
    return rule;
}

const struct gitignore *gitignore_add(struct arena *arena, const struct gitignore *outer,
                                      const char *file, const char *folder)
{
    AUTO_FD int fd = open(file, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct error ignored;
    struct str text;

    if (fd < 0 || !fd_read_all(arena, fd, GITIGNORE_MAX_BYTES, &text, &ignored))
        return outer;
    return gitignore_parse(arena, outer, text, folder);
}

const struct gitignore *gitignore_parse(struct arena *arena, const struct gitignore *outer,
                                        struct str text, const char *folder)
{
    text = str_skip_bom(text);
    for (struct str line; str_next_line(&text, &line);)
        outer = add_rule(arena, outer, line, folder);
    return outer;
}

bool gitignore_matches(const struct gitignore *rules, const char *path, bool is_folder)
{
    struct str name = str_of(path_name(path));

    for (const struct gitignore *rule = rules; rule; rule = rule->earlier) {
        if ((rule->folders_only && !is_folder) || rule->end.len > name.len ||
            memcmp(name.ptr + name.len - rule->end.len, rule->end.ptr, rule->end.len) != 0)
            continue;

        const char *subject = rule->anchored ? path_inside(rule->folder, path) : name.ptr;

        if (subject && strncmp(subject, rule->start.ptr, rule->start.len) == 0 &&
            glob_match(rule->pattern, subject))
            return !rule->negated;
    }
    return false;
}
