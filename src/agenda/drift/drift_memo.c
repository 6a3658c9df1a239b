#include "agenda/drift/drift_memo.h"

#include "config/memo.h"

#include <stdlib.h>

enum {
    ROW_TEXTS = 9
};

static struct drift drift_in(struct arena *arena, const char **row)
{
    int *line = NEW(arena, int);

    *line = (int)strtol(row[2], NULL, 10);
    return (struct drift){row[0],  row[1], line,   1,      *row[3],
                          *row[4], row[5], row[6], row[7], *row[8] ? row[8] : NULL};
}

bool drifts_of_commit(struct arena *arena, const struct drift_input *input, struct drifts *out,
                      struct error *err)
{
    bool is_kept = input->snapshot->nodes.count >= MEMO_PAGES && input->snapshot->policy.present;
    struct strings texts = {0};

    *out = (struct drifts){0};
    if (is_kept && memo_read(arena, input->wiki, "drifts", input->commit, &texts)) {
        for (size_t i = 0; i < texts.count; i += ROW_TEXTS)
            PUSH(arena, out, drift_in(arena, texts.items + i));
        return true;
    }
    if (!drift_find(arena, input, out, err))
        return false;
    EACH (drift, out) {
        const char *row[ROW_TEXTS] = {drift->page,
                                      drift->subject,
                                      text_format(arena, "%d", drift->lines[0]),
                                      drift->certain ? "certain" : "",
                                      drift->is_path ? "path" : "",
                                      drift->removed_by,
                                      drift->summary,
                                      drift->file,
                                      drift->replacement};

        for (size_t i = 0; i < ROW_TEXTS; i++)
            PUSH(arena, &texts, row[i]);
    }
    if (is_kept)
        memo_write(input->wiki, "drifts", input->commit, &texts);
    return true;
}
