#include "corpus/change.h"

const struct change *change_of(struct arena *arena, struct draft *draft)
{
    struct change *change = NEW(arena, struct change);

    change->before = draft->base;
    change->after = draft_snapshot(draft);
    EACH (edit, &draft->edits) {
        struct file_change file = {
            .edit = *edit,
            .added = snapshot_kind(change->before, edit->path) == FILE_ABSENT,
            .before = snapshot_page(change->before, edit->path),
            .after = snapshot_page(change->after, edit->path),
        };

        PUSH(arena, &change->files, file);
    }
    return change;
}

struct strings change_paths(struct arena *arena, const struct change *change)
{
    struct strings paths = {0};

    EACH (file, &change->files)
        PUSH(arena, &paths, file->edit.path);
    return paths;
}
