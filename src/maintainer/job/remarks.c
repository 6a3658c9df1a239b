#include "maintainer/job/remarks.h"

#include "base/unicode.h"
#include "corpus/text/split.h"

#include <strings.h>

#define LIST_MARKUP " \t-*>"
#define QUOTING " \t*`'\""

/* What follows the mark on each line that opens with it. */
static struct strings marked_lines(struct arena *arena, const struct job *job, const char *mark)
{
    struct str rest = str_of(job->summary);
    struct strings said = {0};

    for (struct str line; str_next_line(&rest, &line);) {
        const char *text = str_copy(arena, line);

        text += strspn(text, LIST_MARKUP QUOTING);
        if (strncasecmp(text, mark, strlen(mark)) == 0)
            PUSH(arena, &said, text + strlen(mark));
    }
    return said;
}

static bool is_path_byte(char byte)
{
    return byte && (split_peek((struct str){&byte, 1}) == UNIT_WORD || strchr("/_-#", byte));
}

/* "a.md" does not stand whole in "data.md" or in "old/a.md", nor "setup" in "setup.md". */
static bool names(const char *line, const char *name)
{
    for (const char *at = line; *name && (at = strstr(at, name)); at++) {
        const char *end = at + strlen(name);
        bool starts_whole = at == line || !is_path_byte(at[-1]);
        bool ends_whole = !is_path_byte(end[*end == '.']);

        if (starts_whole && ends_whole)
            return true;
    }
    return false;
}

bool remark_made(const struct job *job, const char *mark, const char *name, const char *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings lines = marked_lines(scratch, job, mark);

    EACH (line, &lines)
        if (names(*line, name) && (!other || names(*line, other)))
            return true;
    return false;
}

/* Reads "PATH: note". A path may hold spaces and colons, so the wiki says where it ends. */
static struct page_flag read_flag(const struct job *job, const char *line)
{
    line += strspn(line, QUOTING);
    for (const char *end = line; *end; end++) {
        if (!strchr(QUOTING ":,", *end))
            continue;

        const char *path = str_copy(job->arena, (struct str){line, (size_t)(end - line)});

        if (path_is_page(path) && snapshot_page(job->draft->base, path))
            return (struct page_flag){path, end + strspn(end, QUOTING ":,-")};
        if (end - line > FLAG_BYTES)
            break;
    }
    return (struct page_flag){0};
}

static void add_flag(const struct job *job, struct page_flags *flags, struct page_flag flag)
{
    if (!flag.path || !*flag.note || flags->count == MOST_FLAGS)
        return;
    EACH (earlier, flags)
        if (text_equal(earlier->path, flag.path))
            return;
    flag.note = text_excerpt(job->arena, str_of(secrets_redact(job->arena, flag.note)), FLAG_BYTES);
    PUSH(job->arena, flags, flag);
}

struct page_flags remark_flags(const struct job *job)
{
    struct strings lines = marked_lines(job->arena, job, REMARK_FLAG);
    struct page_flags flags = {0};

    if (!(job->op->tools & TOOL_FLAG))
        return flags;
    EACH (flag, &job->flags)
        add_flag(job, &flags, *flag);
    EACH (line, &lines)
        add_flag(job, &flags, read_flag(job, *line));
    return flags;
}
