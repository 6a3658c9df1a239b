/* Git cannot order a change on the web against an edit of a page. So each page keeps the version
 * of each URL that it was right for, and takes a new one when its standing changes. */
#include "agenda/cited.h"

#include "agenda/last_verified.h"
#include "run/record/run_record.h"
#include "web/http.h"

enum {
    /* For this long, a teammate's confirmation also covers the next text that this clone
     * fetches. */
    TRUSTED_SECONDS = 14 * SECONDS_PER_DAY
};

/* The ids of this clone's runs. */
static struct map local_runs(struct survey *survey)
{
    struct map ids = {.arena = survey->arena};
    struct runs runs = {0};
    struct error unreadable;

    if (!run_log_read(survey->arena, survey->input->wiki, &runs, &unreadable))
        return ids;
    EACH (run, &runs)
        map_add(&ids, str_of(run->id));
    return ids;
}

/* A page with a new standing is right for what was known here by then. What a teammate saw is
 * not known here, so that page takes the next answer instead. */
static void enrol(struct survey *survey, struct watch *watch, const struct citer *citer,
                  const struct map *local)
{
    const struct standing *standing = standing_of(survey, citer->path);
    const struct journal_entry *entry = standing->confirmation;
    json_t *owner = watch_owner(watch, citer->path);
    const char *earlier = json_get_text(owner, "standing");
    bool renewed = !text_equal(earlier, standing->name) && !citer->still_marked;
    bool trusted = renewed && entry && !map_has(local, str_of(entry->id)) &&
                   survey->now - entry->time < TRUSTED_SECONDS;
    json_t *seen = json_object();

    EACH (url, &citer->urls) {
        json_t *kept = renewed ? NULL : json_object_get(watch_seen(watch, citer->path), *url);
        const char *known = watch_version(watch, *url);

        if (kept)
            json_object_set(seen, *url, kept);
        else if (trusted)
            json_object_set_new(seen, *url, json_true());
        else
            json_object_set_new(
                seen, *url, json_text(earlier || !text_equal(known, VERSION_GONE) ? known : NULL));
    }
    json_object_set_new(owner, "seen", seen);
    json_object_set_new(owner, "standing", json_text(standing->name));
}

/* Marks a URL's text as the one that the page was written for, if it is the first text that groom
 * got from the URL or is older than the page. */
static void accept_answers(struct survey *survey, struct watch *watch, const struct citer *citer,
                           const json_t *before)
{
    json_t *seen = watch_seen(watch, citer->path);
    int64_t right_at = standing_of(survey, citer->path)->time;

    EACH (url, &citer->urls) {
        const json_t *had = json_object_get(seen, *url);
        const json_t *record = json_object_get(watch->urls, *url);
        const json_t *old = json_object_get(before, *url);
        const char *version = watch_version(watch, *url);
        int64_t modified = watch_modified(watch, *url);
        int64_t was_modified = http_date(json_get_text(old, "last_modified"));
        bool answered = json_get_number(record, "answer") != json_get_number(old, "answer");

        if ((json_is_null(had) && version && !text_equal(version, VERSION_GONE)) ||
            (json_is_true(had) && answered) ||
            (was_modified > 0 && modified > was_modified && modified < right_at))
            json_object_set_new(seen, *url, json_text(version));
    }
}

void cited_update(struct survey *survey, struct watch *watch, const struct citers *citers)
{
    struct map local = citers->count ? local_runs(survey) : (struct map){0};
    struct map current = {.arena = survey->arena};
    struct strings urls = {0};
    const char *owner;
    json_t *record;
    void *next;

    map_add(&current, str_of(OWNER_WIKI));
    EACH (citer, citers) {
        map_add(&current, str_of(citer->path));
        enrol(survey, watch, citer, &local);
        EACH (url, &citer->urls)
            PUSH(survey->arena, &urls, *url);
    }
    json_object_foreach_safe(watch->owners, next, owner, record)
    {
        if (!map_has(&current, str_of(owner)))
            json_object_del(watch->owners, owner);
    }

    const json_t *before = json_keep(survey->arena, json_deep_copy(watch->urls));
    if (survey->input->check_urls && !text_equal(survey->input->settings->check_urls, "off"))
        watch_check(watch, survey, &urls);
    EACH (citer, citers)
        accept_answers(survey, watch, citer, before);
}

struct url_changes cited_changes(struct watch *watch, const struct citer *citer)
{
    const json_t *seen = json_object_get(json_object_get(watch->owners, citer->path), "seen");
    struct url_changes changes = {0};

    EACH (url, &citer->urls) {
        const json_t *had = json_object_get(seen, *url);
        struct url_change change = {*url, json_string_value(had), watch_version(watch, *url)};

        if (had && !json_is_true(had) && change.after && !text_equal(change.before, change.after))
            PUSH(watch->arena, &changes, change);
    }
    return changes;
}
