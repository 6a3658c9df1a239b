#include "agenda/url_watch.h"

#include "base/file.h"
#include "base/path.h"
#include "read/demand/marks.h"
#include "web/http.h"

#include <errno.h>

#define WATCH_FILE "watch.json"
#define TEXTS_FOLDER "watched"

enum {
    WATCH_FORMAT = 1,
    MAX_WATCH_BYTES = 64 << 20,
    MAX_REPLY_BYTES = 4 << 20,
    MAX_REQUESTS = 100,
    REQUEST_SECONDS = 10,
    CHECK_SECONDS = 30,
};

/* What a reply says of itself, and the header that asks whether that still holds. */
static const struct {
    const char *key;
    const char *given;
    const char *asked;
} conditions[] = {
    {"etag", "ETag", "If-None-Match"},
    {"last_modified", "Last-Modified", "If-Modified-Since"},
};

static json_t *member_object(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

struct watch watch_load_answers(struct arena *arena, const struct wiki *wiki, const char *file)
{
    struct watch watch = {arena, wiki, .file = file};
    struct error unreadable;
    struct str text;

    if (!file_read(arena, wiki_state_path(arena, wiki, file), MAX_WATCH_BYTES, &text,
                   &unreadable) ||
        !json_parse(arena, file, text, &watch.document, &unreadable) ||
        json_get_number(watch.document, "version") != WATCH_FORMAT)
        watch.document = json_keep(arena, json_pack("{si}", "version", WATCH_FORMAT));
    watch.urls = member_object(watch.document, "urls");
    watch.owners = member_object(watch.document, "owners");
    return watch;
}

struct watch watch_load(struct arena *arena, const struct wiki *wiki)
{
    struct watch watch = watch_load_answers(arena, wiki, WATCH_FILE);

    watch.keeps_texts = true;
    return watch;
}

static const char *text_path(const struct watch *watch, const char *version)
{
    return path_join(watch->arena, wiki_state_path(watch->arena, watch->wiki, TEXTS_FOLDER),
                     version);
}

/* The set of URLs and versions that some owner names. */
static struct map names_in_use(struct watch *watch)
{
    struct map used = {.arena = watch->arena};
    const char *owner, *url;
    json_t *record, *seen;

    json_object_foreach (watch->owners, owner, record) {
        json_object_foreach (json_object_get(record, "seen"), url, seen) {
            map_add(&used, str_of(url));
            map_add(&used, str_of(json_string_value(seen)));
            map_add(&used, str_of(watch_version(watch, url)));
        }
    }
    return used;
}

bool watch_save(struct watch *watch, struct error *err)
{
    const char *path = wiki_state_path(watch->arena, watch->wiki, watch->file);
    struct map used = names_in_use(watch);
    struct strings texts = {0};
    const char *url;
    json_t *record;
    void *next;

    if (used.count == 0 && !file_exists(path))
        return true;
    json_object_foreach_safe(watch->urls, next, url, record)
    {
        if (!map_has(&used, str_of(url)))
            json_object_del(watch->urls, url);
    }
    if (!file_replace(path, json_document(watch->arena, watch->document), err) ||
        (watch->keeps_texts && !dir_list(watch->arena, text_path(watch, ""), &texts, err)))
        return false;
    EACH (version, &texts) {
        if (!map_has(&used, str_of(*version)) && !tree_remove(text_path(watch, *version), err))
            return false;
    }
    return true;
}

const char *watch_version(const struct watch *watch, const char *url)
{
    return text_copy(watch->arena, json_get_text(json_object_get(watch->urls, url), "version"));
}

int watch_times_gone(const struct watch *watch, const char *url)
{
    return (int)json_get_number(json_object_get(watch->urls, url), "gone");
}

int64_t watch_modified(const struct watch *watch, const char *url)
{
    return http_date(json_get_text(json_object_get(watch->urls, url), "last_modified"));
}

struct str watch_text(const struct watch *watch, const char *version)
{
    struct error absent;
    struct str text;

    if (version &&
        file_read(watch->arena, text_path(watch, version), MAX_WATCH_BYTES, &text, &absent))
        return text;
    return (struct str){NULL, 0};
}

json_t *watch_owner(struct watch *watch, const char *owner)
{
    return member_object(watch->owners, owner);
}

json_t *watch_seen(struct watch *watch, const char *owner)
{
    return member_object(watch_owner(watch, owner), "seen");
}

void watch_catch_up(struct watch *watch, const char *owner)
{
    json_t *seen = watch_seen(watch, owner);

    for (void *at = json_object_iter(seen); at; at = json_object_iter_next(seen, at))
        json_object_iter_set_new(seen, at,
                                 json_text(watch_version(watch, json_object_iter_key(at))));
}

static bool keep_reply(struct watch *watch, struct arena *scratch, json_t *record,
                       const struct http_response *reply, struct error *err)
{
    const char *version = VERSION_GONE;

    json_object_set_new(record, "gone",
                        json_real(http_is_gone(reply) ? json_get_number(record, "gone") + 1 : 0));
    if (reply->status == HTTP_NOT_MODIFIED || !watch->keeps_texts)
        return true;
    if (reply->status == HTTP_OK) {
        struct str text = http_readable(scratch, reply);

        version = text_version(scratch, text);
        if (!file_exists(text_path(watch, version)) &&
            !file_replace(text_path(watch, version), text, err))
            return false;
    } else if (!http_is_gone(reply)) {
        return FAIL(err, "the server answered with status %ld", reply->status);
    }
    json_object_set_new(record, "version", json_text(version));
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        const char *value = http_header(reply, conditions[i].given);
        json_object_set_new(record, conditions[i].key,
                            json_text(reply->status == HTTP_OK ? value : NULL));
    }
    return true;
}

static bool ask(struct watch *watch, const struct survey *survey, const char *url,
                struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_t *record = member_object(watch->urls, url);
    const char *version = watch_version(watch, url);
    struct http_response reply;
    struct http_request request = {
        .url = url,
        .seconds = REQUEST_SECONDS,
        .limit = MAX_REPLY_BYTES,
        .allow_private = survey->input->settings->fetch_private,
    };

    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        const char *value = json_get_text(record, conditions[i].key);
        if (value && version && file_exists(text_path(watch, version)))
            PUSH(scratch, &request.headers,
                 text_format(scratch, "%s: %s", conditions[i].asked, value));
    }
    return http_send(scratch, &request, &reply, err) &&
           keep_reply(watch, scratch, record, &reply, err);
}

struct turn {
    const char *url;
    double number; /* of the request that last asked it; 0 for none */
};

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;

    return a->number != b->number ? (a->number < b->number ? -1 : 1) : strcmp(a->url, b->url);
}

void watch_check(struct watch *watch, struct survey *survey, const struct strings *urls)
{
    struct {
        VEC(struct turn);
    } queue = {0};
    struct map queued = {.arena = watch->arena};
    struct map slow_hosts = {.arena = watch->arena};
    double deadline = time_monotonic() + CHECK_SECONDS;
    double requests = json_get_number(watch->document, "requests");
    size_t asked = 0;

    EACH (url, urls) {
        double number = json_get_number(json_object_get(watch->urls, *url), "request");
        if (map_add(&queued, str_of(*url)))
            PUSH(watch->arena, &queue, (struct turn){*url, number});
    }
    SORT(&queue, compare_turns);
    EACH (turn, &queue) {
        struct str host = str_of(url_host(watch->arena, turn->url));
        struct error err = {0};

        if (asked == MAX_REQUESTS || time_monotonic() > deadline || map_has(&slow_hosts, host))
            continue;
        json_t *record = member_object(watch->urls, turn->url);
        json_object_set_new(record, "request", json_real(requests + (double)++asked));
        if (ask(watch, survey, turn->url, &err)) {
            json_object_set(record, "answer", json_object_get(record, "request"));
            continue;
        }
        survey_note(survey, "%s was not checked: %s%s%s", turn->url, err.message,
                    *err.hint ? "; " : "", err.hint);
        if (err.code == ETIMEDOUT)
            map_add(&slow_hosts, host);
    }
    json_object_set_new(watch->document, "requests", json_real(requests + (double)asked));
    if (asked < queue.count)
        survey_note(survey, "%s will be checked next time",
                    text_counted(watch->arena, queue.count - asked, "more URL"));
}
