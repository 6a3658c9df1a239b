#include "run/note_fates.h"

#include "agenda/changed_words.h"
#include "corpus/text/split.h"
#include "read/demand/notes.h"

/* A maintainer words a note in its own way, but half of the note's words will be among them. */
static bool is_written(struct arena *arena, const struct change *change, const char *note)
{
    struct strings words = split_words(arena, str_of(note));
    struct buf written = {.arena = arena};

    EACH (file, &change->files) {
        struct strings own =
            changed_words(arena, file->before ? file->before->bytes : str_of(""), file->edit.bytes);

        buf_format(&written, "%s ", strings_join(arena, &own, " "));
    }
    return written.len &&
           2 * words_shared(&words, buf_str(&written)) >= words_shared(&words, str_of(note));
}

void notes_follow_attempt(const struct attempt *attempt)
{
    const struct run *run = &attempt->run;
    const struct change *change = attempt->proposal.change;
    struct error err;

    EACH (task, &attempt->job.tasks) {
        if (task->work != WORK_NOTED)
            continue;

        bool written = change && is_written(attempt->session->arena, change, task->detail);
        struct note note = {task->cause, NOTE_PASSED_OVER, .run = run->id};

        if (written && run->outcome == OUTCOME_COMMITTED)
            note.state = NOTE_SETTLED;
        else if (written && run->outcome == OUTCOME_HELD)
            note.state = NOTE_HELD;
        if (!notes_update(attempt->session->wiki, &note, &err))
            attempt_tell(attempt, err.message);
    }
}

void notes_follow_decision(const struct wiki *wiki, const struct run *run)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    bool decided = run->outcome == OUTCOME_COMMITTED || run->standing == STANDING_DROPPED;
    struct error unwritable; /* then `groom review` goes on listing the note */

    if (!decided && run->standing != STANDING_SUPERSEDED)
        return;

    struct note_list notes = notes_pending(scratch, wiki);

    EACH (note, &notes) {
        if (note->state != NOTE_HELD || !text_equal(note->run, run->id))
            continue;
        note->state = decided ? NOTE_SETTLED : NOTE_OPEN;
        if (!notes_update(wiki, note, &unwritable))
            return;
    }
}
