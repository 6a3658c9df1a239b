#include "agenda/noted.h"

#include "agenda/source_evidence.h"
#include "base/unicode.h"
#include "git/file_search.h"
#include "read/consult/note_search.h"

#define REASON_START "a reader noted: "

enum {
    QUOTED_BYTES = 360,
    MOST_FILES = 3,
};

static bool takes_notes(const struct snapshot *wiki, const char *path)
{
    return snapshot_page(wiki, path) && !snapshot_read_only(wiki, path) &&
           !path_is_auxiliary(path) && !policy_append_only(&wiki->policy, path);
}

/* `*index` is opened on first use, in `scratch`. */
static const char *page_for(struct arena *scratch, const struct agenda_input *input,
                            const struct note *note, struct search_index **index)
{
    struct search_query query = {.text = note->text, .limit = 1};
    struct error unsearchable; /* then no page is known to fit */
    struct hits hits;

    if (snapshot_page(input->snapshot, note->page) &&
        !snapshot_read_only(input->snapshot, note->page))
        return note->page;
    if (!*index &&
        !search_open(scratch, input->wiki, &(struct search_options){0}, index, &unsearchable))
        return "";
    if (!search_run(scratch, *index, &query, &hits, &unsearchable) || hits.weak || !hits.count)
        return "";
    return takes_notes(input->snapshot, hits.items[0].path) ? hits.items[0].path : "";
}

void find_noted(struct survey *survey)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct arena *arena = survey->arena;
    struct note_list notes = notes_pending(arena, survey->input->wiki);
    struct search_index *index = NULL;

    EACH (note, &notes) {
        if (note->state == NOTE_HELD)
            continue;
        survey_add(survey,
                   (struct task){
                       .work = WORK_NOTED,
                       .path = text_copy(arena, page_for(scratch, survey->input, note, &index)),
                       .reason = text_format(arena, REASON_START "\"%s\"",
                                             text_excerpt(arena, str_of(note->text), QUOTED_BYTES)),
                       .detail = note->text,
                       .cause = note->id,
                       .score = (double)(notes.items + notes.count - note), /* the oldest first */
                   });
    }
}

/* It goes by the task's reason, which a held run keeps, so that accepting meets the same files. */
void note_add_evidence(struct arena *arena, const struct agenda_input *input,
                       const struct task *task, struct evidence *out)
{
    const char *text = str_slice(str_of(task->reason), strlen(REASON_START), SIZE_MAX).ptr;
    struct file_query query = {text, keywords_of(arena, text), MOST_FILES};
    struct strings paths = files_search(arena, input->repo, &query);

    EACH (path, &paths)
        evidence_add_file(arena, input, "", (struct source_file){*path}, out);
}
