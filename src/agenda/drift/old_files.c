#include "agenda/drift/old_files.h"

enum {
    MAX_FILE_BYTES = 1 << 20,
    BYTES_AHEAD = 256 << 10, /* for each commit, so that a sweeping one costs no more memory */
};

bool old_file_text(struct arena *arena, struct repo *repo, const struct old_file *file,
                   struct str *out)
{
    *out = file->text.ptr ? file->text : str_of("");
    return file->text.ptr || !file->step.had_bytes || file->part == PART_NONE ||
           timeline_read(arena, repo, file->step.before, MAX_FILE_BYTES, out);
}

struct old_files old_files_of(struct arena *arena, struct repo *repo, struct object_id parent,
                              struct object_id commit)
{
    struct file_steps steps;
    struct error absent;
    struct old_files files = {.absent =
                                  !timeline_compare(arena, repo, parent, commit, &steps, &absent)};
    size_t bytes = 0;

    EACH (step, &steps) {
        struct old_file file = {*step, file_part_of(step->path)};
        struct str text;

        if (!object_id_is_set(step->before) || file.part == PART_FOREIGN)
            continue;
        if (bytes < BYTES_AHEAD && old_file_text(arena, repo, &file, &text))
            file.text = text;
        bytes += file.text.len;
        PUSH(arena, &files, file);
    }
    return files;
}
