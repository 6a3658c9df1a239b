#include "read/demand/ledger.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

enum {
    MAX_LEDGER_BYTES = 64 << 20
};

struct str ledger_read(struct arena *arena, const struct wiki *wiki, const char *name)
{
    struct str text;
    struct error absent;

    if (!file_read(arena, wiki_state_path(arena, wiki, name), MAX_LEDGER_BYTES, &text, &absent) ||
        !str_starts(text, LEDGER_HEADER))
        return str_of("\n");
    return str_slice(text, strlen(LEDGER_HEADER) - 1, text.len);
}

bool ledger_next(struct str *rows, struct str *cells, size_t count)
{
    /* `rows` stays at a line feed, so that a key can be found together with the one before it. */
    const char *end = rows->len > 1 ? memchr(rows->ptr + 1, '\n', rows->len - 1) : NULL;
    if (!end)
        return false;

    struct str row = str_slice(*rows, 1, (size_t)(end - rows->ptr));
    *rows = str_slice(*rows, row.len + 1, rows->len);
    for (size_t i = 0; i < count; i++) {
        if (!str_next(&row, '\t', &cells[i]))
            cells[i] = str_of("");
    }
    return true;
}

bool ledger_find(struct arena *arena, struct str *rows, const char *key, struct str *cells,
                 size_t count)
{
    const char *start = str_find(*rows, str_of(text_format(arena, "\n%s\t", key)));

    if (!start)
        return false;
    *rows = str_slice(*rows, (size_t)(start - rows->ptr), rows->len);
    return ledger_next(rows, cells, count);
}

int64_t ledger_number(struct str cell)
{
    enum {
        MAX_DIGITS = 15
    };
    int64_t value = 0;

    for (size_t i = 0; i < cell.len; i++) {
        if (i == MAX_DIGITS || cell.ptr[i] < '0' || cell.ptr[i] > '9')
            return 0;
        value = value * 10 + (cell.ptr[i] - '0');
    }
    return value;
}

bool ledger_can_hold(const char *text)
{
    return !strpbrk(text, "\t\n");
}

static void release_lock(void *fd)
{
    fd_cleanup(fd);
}

bool ledger_lock(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    const char *path = wiki_state_path(arena, wiki, "ledger-mutex");
    int *fd = NEW(arena, int);

    if (!dir_create(wiki->state_dir, err))
        return false;
    *fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*fd < 0)
        return FAIL_ERRNO(err, "cannot open %s", path);
    arena_defer(arena, release_lock, fd);
    while (flock(*fd, LOCK_EX) != 0) {
        if (errno != EINTR)
            return FAIL_ERRNO(err, "cannot lock %s", path);
    }
    return true;
}

bool ledger_write(const struct wiki *wiki, const char *name, struct str rows, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct str old = ledger_read(arena, wiki, name);
    struct buf text = {.arena = arena};

    if (str_equal(str_slice(old, 1, old.len), rows))
        return true;
    buf_text(&text, LEDGER_HEADER);
    buf_add(&text, rows);
    return file_replace(wiki_state_path(arena, wiki, name), buf_str(&text), err);
}
