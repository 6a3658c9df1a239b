/* Whatever a model service sends, each API reads it or refuses it, and can answer its calls. */
#include "fuzz.h"
#include "maintainer/api/api.h"

static void read_as(struct arena *arena, const struct api *api, const json_t *body)
{
    struct reply reply = {.turn = json_keep(arena, json_array())};

    if (!api->read(arena, json_keep(arena, json_deep_copy(body)), &reply))
        return;
    PROMISE(reply.text && reply.spend.input >= 0 && reply.spend.output >= 0);
    EACH (call, &reply.calls) {
        PROMISE(call->id && call->name && call->arguments);
        call->result = call->arguments;
    }
    api->add_results(reply.turn, &reply.calls);
}

static void fuzz(struct arena *arena, struct str text)
{
    struct error unread;
    json_t *body;

    if (!json_parse(arena, "reply", text, &body, &unread))
        body = messages_from_stream(arena, text);
    if (!body)
        return;
    read_as(arena, &messages_api, body);
    read_as(arena, &chat_api, body);
    read_as(arena, &responses_api, body);
}
