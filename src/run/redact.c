#include "run/redact.h"

#include "config/keys.h"

const char *text_redact(struct arena *arena, const struct settings *settings, const char *text)
{
    return secrets_redact(arena, str_copy(arena, keys_hide(arena, settings, str_of(text))));
}

void run_redact(struct arena *arena, const struct settings *settings, struct run *run)
{
    run->summary = text_redact(arena, settings, run->summary);
    if (run->reason)
        run->reason = text_redact(arena, settings, run->reason);
    EACH (path, &run->changed)
        *path = text_redact(arena, settings, *path);
    EACH (task, &run->tasks)
        task->reason = text_redact(arena, settings, task->reason);
    EACH (finding, &run->findings) {
        finding->path = text_redact(arena, settings, finding->path);
        finding->subject = text_redact(arena, settings, finding->subject);
        finding->message = text_redact(arena, settings, finding->message);
        finding->fix = text_redact(arena, settings, finding->fix);
        EACH (excerpt, &finding->evidence)
            excerpt->text = text_redact(arena, settings, excerpt->text);
    }
}

static void find_key(const struct settings *settings, const struct file_change *file,
                     struct judgement *judgement)
{
    struct arena *arena = judgement->findings.arena;
    struct str rest = file->edit.bytes, line;

    if (file->edit.deleted || !keys_appear_in(arena, settings, rest))
        return;
    for (int number = 1; str_next_line(&rest, &line); number++) {
        if (!keys_appear_in(arena, settings, line) ||
            (file->before && str_find(file->before->bytes, line)))
            continue;
        judgement->verdict = VERDICT_REJECT;
        judgement->has_secret = true;
        judgement->findings.count = 0; /* they may quote a part of it */
        findings_add(&judgement->findings,
                     (struct finding){.rule = "secret.added",
                                      .severity = SEVERITY_ERROR,
                                      .path = file->edit.path,
                                      .line = number,
                                      .message = "one of your API keys was added",
                                      .fix = "name the variable instead of its value"});
        return;
    }
}

void reject_leaked_keys(const struct settings *settings, const struct change *change,
                        struct judgement *judgement)
{
    EACH (file, &change->files)
        if (!judgement->has_secret)
            find_key(settings, file, judgement);
}
