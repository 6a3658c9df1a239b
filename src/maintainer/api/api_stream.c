/* Puts a streamed reply of the Messages API together again. */
#include "maintainer/api/api.h"

struct assembly {
    struct arena *arena;
    json_t *message;
    json_t *block;        /* the open one; blocks arrive one after another */
    struct buf pieces[4]; /* of that block, as in delta_fields */
};

enum {
    INPUT_FIELD = 3
};

static const char *const delta_fields[] = {"text", "thinking", "signature", "partial_json"};

static void start_block(struct assembly *assembly, json_t *block)
{
    assembly->block = block;
    json_array_append(json_object_get(assembly->message, "content"), block);
    for (size_t i = 0; i < COUNT_OF(delta_fields); i++) {
        assembly->pieces[i] = (struct buf){.arena = assembly->arena};
        buf_add(&assembly->pieces[i], str_of(json_get_text(block, delta_fields[i])));
    }
}

static void add_delta(struct assembly *assembly, const json_t *delta)
{
    json_t *citation = json_object_get(delta, "citation");

    for (size_t i = 0; i < COUNT_OF(delta_fields); i++)
        buf_add(&assembly->pieces[i], str_of(json_get_text(delta, delta_fields[i])));
    if (!citation)
        return;
    if (!json_is_array(json_object_get(assembly->block, "citations")))
        json_object_set_new(assembly->block, "citations", json_array());
    json_array_append(json_object_get(assembly->block, "citations"), citation);
}

static void stop_block(struct assembly *assembly)
{
    for (size_t i = 0; i < COUNT_OF(delta_fields); i++) {
        struct str whole = buf_str(&assembly->pieces[i]);

        if (whole.len == 0)
            continue;
        /* Input that was cut off does not parse, and stays empty. */
        if (i == INPUT_FIELD)
            json_object_set_new(assembly->block, "input", json_loads(whole.ptr, 0, NULL));
        else
            json_object_set_new(assembly->block, delta_fields[i], json_str(whole));
    }
    assembly->block = NULL;
}

static void update_message(json_t *message, const json_t *event)
{
    const char *key;
    json_t *count;

    json_object_update(message, json_object_get(event, "delta"));
    json_object_foreach (json_object_get(event, "usage"), key, count) {
        if (!json_is_null(count))
            json_object_set(json_object_get(message, "usage"), key, count);
    }
}

json_t *messages_from_stream(struct arena *arena, struct str stream)
{
    struct assembly assembly = {.arena = arena};

    for (struct str line; str_next_line(&stream, &line);) {
        struct error unread;
        json_t *event;

        if (!str_starts(line, "data:"))
            continue;
        if (!json_parse(arena, "event", str_slice(line, strlen("data:"), line.len), &event,
                        &unread))
            return NULL;

        const char *type = json_get_text(event, "type");

        if (text_equal(type, "error"))
            return event;
        if (text_equal(type, "message_stop"))
            return assembly.message;
        if (text_equal(type, "message_start"))
            assembly.message = json_object_get(event, "message");
        else if (text_equal(type, "message_delta"))
            update_message(assembly.message, event);
        else if (text_equal(type, "content_block_start"))
            start_block(&assembly, json_object_get(event, "content_block"));
        else if (assembly.block && text_equal(type, "content_block_delta"))
            add_delta(&assembly, json_object_get(event, "delta"));
        else if (assembly.block && text_equal(type, "content_block_stop"))
            stop_block(&assembly);
    }
    return NULL;
}
