/* Any two texts can be audited as the old and new state of a page without a fault.
 * A form feed separates the two. */
#include "facts/audit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static enum file_kind no_file(void *context, const char *path)
{
    (void)context;
    (void)path;
    return FILE_ABSENT;
}

static bool no_bytes(void *context, struct arena *arena, const char *path, size_t limit,
                     struct str *out, struct error *err)
{
    (void)context;
    (void)arena;
    (void)limit;
    (void)out;
    return FAIL(err, "%s: no such file", path);
}

static void audit_edit(struct arena *arena, const struct snapshot *empty, struct str old,
                       struct str new)
{
    struct audit_options options = {0};
    struct draft *first = draft_new(arena, empty);

    draft_write(first, "a.md", old);
    draft_write(first, "b.md", str_of("# B\n\nThe limit is 5 parcels. See [A](a.md).\n"));

    struct draft *second = draft_new(arena, draft_snapshot(first));

    draft_write(second, "a.md", new);
    audit_change(arena, change_of(arena, second), &options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct source source = {.prefix = "", .kind = no_file, .read = no_bytes};
    struct str new = {(const char *)data, size};
    struct str old;
    const struct snapshot *empty;
    struct error err;

    if (size && str_next(&new, '\f', &old) && snapshot_build(arena, &source, NULL, &empty, &err))
        audit_edit(arena, empty, old, new.ptr ? new : str_of(""));
    return 0;
}
