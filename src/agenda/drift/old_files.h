/* The files that a commit changed, as they were before it. Unpacking them takes most of a walk
 * through history, so they can be read ahead, while earlier ones are searched. */
#pragma once

#include "agenda/drift/file_parts.h"
#include "git/timeline.h"

struct old_file {
    struct file_step step;
    enum file_part part;
    struct str text; /* `ptr` is NULL unless it was read ahead */
};

/* What one commit changed or removed, less other projects' files. */
struct old_files {
    VEC(struct old_file);
    bool absent; /* the clone lacks the commit, or a folder of it */
};

struct old_files old_files_of(struct arena *arena, struct repo *repo, struct object_id parent,
                              struct object_id commit);

/* Empty for a file that holds no names, or is too large. False when the clone lacks its bytes. */
MUST_USE bool old_file_text(struct arena *arena, struct repo *repo, const struct old_file *file,
                            struct str *out);
