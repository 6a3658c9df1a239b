#include "run/record/journal.h"

#include "base/date.h"
#include "base/path.h"

enum {
    JOURNAL_VERSION = 1
};

static struct removals removals_from_json(struct arena *arena, const json_t *array)
{
    struct removals removals = {0};

    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const char *path = json_get_text(item, "path");

        if (path)
            PUSH(arena, &removals,
                 (struct removal){path, json_to_strings(arena, json_object_get(item, "kept_in"))});
    }
    return removals;
}

static json_t *removals_to_json(const struct removals *removals)
{
    json_t *array = json_array();

    EACH (removal, removals)
        json_array_append_new(array, json_pack("{s:o, s:o}", "path", json_text(removal->path),
                                               "kept_in", json_strings(&removal->kept_in)));
    return array;
}

/* What landed on the word of a second opinion. */
static json_t *opinions_to_json(const struct findings *findings)
{
    json_t *array = json_array();

    EACH (finding, findings)
        if (finding->opinion == OPINION_SOUND)
            json_array_append_new(array, json_pack("{s:s, s:o, s:o, s:o}", "rule", finding->rule,
                                                   "path", json_text(finding->path), "subject",
                                                   json_text(finding->subject), "why",
                                                   json_text(finding->why)));
    return array;
}

bool journal_parse(struct arena *arena, const char *path, struct str bytes,
                   struct journal_entry *out)
{
    struct error ignored;
    json_t *entry;

    if (!json_parse(arena, path, bytes, &entry, &ignored))
        return false;

    const char *time = json_get_text(entry, "time");
    const char *summary = json_get_text(entry, "summary");
    const char *maintainer = json_get_text(entry, "maintainer");

    *out = (struct journal_entry){
        .path = path,
        .id = json_get_text(entry, "id"),
        .op = json_get_text(entry, "op"),
        .checkpoint = json_get_text(entry, "checkpoint"),
        .summary = summary ? summary : "",
        .changed = json_to_strings(arena, json_object_get(entry, "changed")),
        .confirmed = json_to_strings(arena, json_object_get(entry, "confirmed")),
        .maintainer = maintainer ? maintainer : "",
        .model = json_get_text(entry, "model"),
        .cost_usd = json_get_number(entry, "cost_usd"),
        .undoes = json_get_text(entry, "undoes"),
        .declined = json_to_strings(arena, json_object_get(entry, "declined")),
        .removed = removals_from_json(arena, json_object_get(entry, "removed")),
        .edits = json_object_get(entry, "edits"),
    };
    return run_id_valid(out->id) && out->op && time && time_parse(time, &out->time);
}

static int newest_first(const void *left, const void *right)
{
    const struct journal_entry *a = left, *b = right;

    if (a->time != b->time)
        return a->time > b->time ? -1 : 1;
    return strcmp(b->id, a->id);
}

struct journal journal_read(struct arena *arena, const struct snapshot *snapshot)
{
    struct journal journal = {0};

    EACH (file, &snapshot->files) {
        struct journal_entry entry;
        struct str bytes;

        if (text_starts(file->path, JOURNAL_FOLDER "/") && text_ends(file->path, ".json") &&
            snapshot_read(arena, snapshot, file->path, &bytes) &&
            journal_parse(arena, file->path, bytes, &entry))
            PUSH(arena, &journal, entry);
    }
    SORT(&journal, newest_first);
    return journal;
}

const char *journal_path(struct arena *arena, const char *id)
{
    return text_format(arena, JOURNAL_FOLDER "/%s.json", id);
}

struct edit journal_write(struct arena *arena, const struct run *run,
                          const struct removals *removed, json_t *edits)
{
    json_auto_t *entry = json_pack("{s:i}", "version", JOURNAL_VERSION);
    json_auto_t *opinions = opinions_to_json(&run->findings);

    json_object_set_new(entry, "id", json_text(run->id));
    json_object_set_new(entry, "op", json_text(run->op));
    json_object_set_new(entry, "time", json_text(time_format(arena, time_now())));
    json_object_set_new(entry, "checkpoint", json_text(run->checkpoint));
    json_object_set_new(entry, "maintainer", json_text(run->maintainer));
    json_object_set_new(entry, "model", json_text(run->model));
    json_object_set_new(entry, "tokens", json_integer(run->tokens));
    json_object_set_new(entry, "cost_usd", json_real(run->cost_usd));
    json_object_set_new(entry, "summary", json_text(run->summary));
    json_object_set_new(entry, "changed", json_strings(&run->changed));
    if (run->confirmed.count > 0)
        json_object_set_new(entry, "confirmed", json_strings(&run->confirmed));
    if (run->undoes) {
        json_object_set_new(entry, "undoes", json_text(run->undoes));
        json_object_set_new(entry, "declined", json_strings(&run->fingerprints));
    }
    if (removed->count > 0)
        json_object_set_new(entry, "removed", removals_to_json(removed));
    if (json_array_size(opinions) > 0)
        json_object_set(entry, "on_opinion", opinions);
    json_object_set(entry, "edits", edits);
    return (struct edit){.path = journal_path(arena, run->id),
                         .bytes = json_document(arena, entry)};
}

struct run journal_run(struct arena *arena, const struct journal_entry *entry)
{
    return (struct run){.id = entry->id,
                        .op = entry->op,
                        .outcome = OUTCOME_COMMITTED,
                        .started = entry->time,
                        .checkpoint = entry->checkpoint,
                        .undoes = entry->undoes,
                        .changed = entry->changed,
                        .confirmed = entry->confirmed,
                        .findings = {.arena = arena},
                        .summary = entry->summary,
                        .maintainer = entry->maintainer,
                        .model = entry->model,
                        .cost_usd = entry->cost_usd};
}
