#include "maintainer/api/trace.h"

#include "base/file.h"
#include "config/keys.h"

#include <inttypes.h>

enum {
    TRACE_VERSION = 1,
    TRACE_LIMIT = 256 << 20,
};

static json_t *safe_text(struct arena *arena, const struct job *job, struct str text)
{
    return json_text(secrets_redact(arena, str_copy(arena, keys_hide(arena, job->settings, text))));
}

/* Takes the reference to `fields`. */
static void record(const struct job *job, const char *event, const char *title, struct str text,
                   json_t *fields)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_auto_t *entry = json_pack("{siss}", "version", TRACE_VERSION, "event", event);
    struct error unread;

    json_object_update_new(entry, fields);
    if (!job->trace_path)
        return;
    json_object_set_new(entry, "time", json_text(time_format(scratch, time_now())));
    if (title)
        json_object_set_new(entry, "title", safe_text(scratch, job, str_of(title)));
    json_object_set_new(entry, "text", safe_text(scratch, job, text));

    const char *line = text_format(scratch, "%s\n", json_line(scratch, entry).ptr);

    if (!file_append(job->trace_path, str_of(line), &unread))
        return;
}

void trace_text(const struct job *job, const char *event, struct str text)
{
    record(job, event, NULL, text, json_object());
}

void trace_prompt(const struct job *job, struct str prompt)
{
    const char *hash = text_format(job->arena, "%016" PRIx64, str_hash(prompt));

    record(job, "prompt", NULL, prompt, json_pack("{ss}", "hash", hash));
}

void trace_reply(const struct job *job, const struct reply *reply)
{
    record(job, "reply", reply->stop, str_of(reply->text),
           json_pack("{s{sIsIsI}}", "usage", "input", (json_int_t)reply->spend.input, "cached",
                     (json_int_t)reply->spend.cache_read, "output",
                     (json_int_t)reply->spend.output));
}

void trace_call(const struct job *job, const struct call *call)
{
    record(job, "call", text_format(job->arena, "%s %s", call->name, call->arguments),
           str_of(call->result), json_object());
}

void trace_note(const struct job *job, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    trace_text(job, "note", str_of(text_vformat(job->arena, format, values)));
    va_end(values);
}

static void describe_entry(struct buf *out, const json_t *entry)
{
    const json_t *usage = json_object_get(entry, "usage");
    const char *title = json_get_text(entry, "title");
    const char *hash = json_get_text(entry, "hash");
    struct str text = str_trim(str_of(json_get_text(entry, "text")));

    buf_format(out, "%s== %s", out->len ? "\n" : "", str_of(json_get_text(entry, "event")).ptr);
    if (title)
        buf_format(out, ": %s", title);
    if (hash)
        buf_format(out, " (hash %s)", hash);
    if (usage)
        buf_format(out, " (%ld tokens in, %ld of them cached; %ld out)", api_count(usage, "input"),
                   api_count(usage, "cached"), api_count(usage, "output"));
    buf_char(out, '\n');
    for (struct str line; text.len && str_next_line(&text, &line);)
        buf_format(out, "%s%.*s\n", line.len ? "   " : "", STR_ARG(line));
}

bool trace_describe(struct arena *arena, const char *path, struct str *out, struct error *err)
{
    struct buf described = {.arena = arena};
    struct str rest;

    if (!file_read(arena, path, TRACE_LIMIT, &rest, err))
        return false;
    for (struct str line; str_next_line(&rest, &line);) {
        struct error unread;
        json_t *entry;

        /* A run that was killed may have left half a line. */
        if (json_parse(arena, path, line, &entry, &unread))
            describe_entry(&described, entry);
    }
    *out = buf_str(&described);
    return true;
}
