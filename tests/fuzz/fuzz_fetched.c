/* What comes from the network: feeds, web pages and a model's streamed reply. */
#include "fuzz.h"
#include "maintainer/api/api.h"
#include "web/feed.h"
#include "web/http.h"

static void fuzz(struct arena *arena, struct str input)
{
    struct http_response page = {.body = input};
    struct feed feed;
    struct error err;

    if (feed_parse(arena, input, &feed, &err)) {
        EACH (entry, &feed)
            PROMISE(!strchr(entry->title, '\n') && entry->link && entry->summary);
    }
    PUSH(arena, &page.headers, "Content-Type: text/html");
    http_readable(arena, &page);
    messages_from_stream(arena, input);
}
