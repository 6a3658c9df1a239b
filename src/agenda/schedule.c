/* Work that the calendar brings: ops with an interval in the policy's `every`. */
#include "agenda/url_watch.h"
#include "base/unicode.h"
#include "run/record/run_record.h"

enum {
    MAX_NEWS_BYTES = 20 << 10, /* shared by all the followed sources */
    MIN_NEWS_BYTES = 1 << 10,
};

/* When the op last did its work, in any clone if it committed and else in this one; or 0. */
static int64_t last_ran(struct survey *survey, const struct runs *runs, const char *op)
{
    int64_t last = 0;

    EACH (entry, survey_journal(survey)) {
        if (text_equal(entry->op, op) && entry->time > last &&
            entry->time < survey->now + SECONDS_PER_DAY)
            last = entry->time;
    }
    EACH (run, runs) {
        if (text_equal(run->op, op) && run->started > last &&
            run->started < survey->now + SECONDS_PER_DAY && run->outcome != OUTCOME_DEFERRED &&
            run->outcome != OUTCOME_FAILED)
            last = run->started;
    }
    return last;
}

static struct runs local_runs(struct survey *survey)
{
    struct runs runs = {0};
    struct error err;

    if (survey->snapshot->policy.every.count > 0 &&
        !run_log_read(survey->arena, survey->input->wiki, &runs, &err))
        survey_note(survey, "%s", err.message);
    return runs;
}

/* Makes the wiki the owner of exactly the policy's URLs, and asks them if `ask`. */
static struct watch watch_followed(struct survey *survey, bool ask)
{
    const struct strings *urls = &survey->snapshot->policy.follow;
    struct watch watch = watch_load(survey->arena, survey->input->wiki);
    json_t *seen = json_object();
    struct error err;

    EACH (url, urls)
        json_object_set_new(seen, *url,
                            json_text(json_get_text(watch_seen(&watch, OWNER_WIKI), *url)));
    json_object_set_new(watch_owner(&watch, OWNER_WIKI), "seen", seen);
    if (ask) {
        watch_check(&watch, survey, urls);
        if (!watch_save(&watch, &err))
            survey_note(survey, "%s", err.message);
    }
    return watch;
}

/* Names the followed texts that no run has taken in. Empty when it is known that there are none. */
static const char *unseen_news(struct survey *survey)
{
    bool ask = survey->input->check_urls;
    struct watch watch = watch_followed(survey, ask);
    struct buf news = {.arena = survey->arena};

    EACH (url, &survey->snapshot->policy.follow) {
        const char *version = watch_version(&watch, *url);

        if (version ? !text_equal(version, VERSION_GONE) &&
                          !text_equal(version, json_get_text(watch_seen(&watch, OWNER_WIKI), *url))
                    : !ask)
            buf_format(&news, "%s %s\n", *url, version ? version : "");
    }
    return buf_str(&news).ptr;
}

void add_scheduled(struct survey *survey, const struct op *op, const char *reason, double score)
{
    struct task task = {
        .op = op->name,
        .work = op->handles & WORK_FOLLOWED ? WORK_FOLLOWED : WORK_TOPICS,
        .path = "",
        .reason = reason,
        /* The op's interval already spaces these tasks out. A unique cause keeps the cooldown from
         * delaying them further. */
        .cause = text_format(survey->arena, "%s %f", op->name, time_monotonic()),
        .score = score,
    };

    survey_add(survey, task);
}

static void offer(struct survey *survey, const struct op *op, int64_t interval, int64_t last)
{
    struct arena *arena = survey->arena;
    size_t first = survey->tasks.count;

    if ((op->handles & WORK_AGE) && survey_wants(survey, WORK_AGE)) {
        add_weakest_page(survey, op);
        return;
    }
    if (op->handles && !(op->handles & SCHEDULED_WORK))
        return;
    const char *reason = last ? text_format(arena, "due every %s, and last ran %s ago",
                                            duration_format(arena, interval),
                                            duration_format(arena, survey->now - last))
                              : text_format(arena, "due every %s, and has not run yet",
                                            duration_format(arena, interval));
    add_scheduled(survey, op, reason, (double)(survey->now - last) / (double)(interval + 1));
    if ((op->handles & WORK_FOLLOWED) && survey->snapshot->policy.follow.count > 0 &&
        !*unseen_news(survey))
        survey->tasks.items[first].waits = "nothing is new at the followed sources";
}

void find_scheduled(struct survey *survey)
{
    const struct policy *policy = &survey->snapshot->policy;
    struct runs runs = local_runs(survey);

    if (policy->every.count == 0 && policy->follow.count + policy->topics.count > 0)
        survey_note(survey, "`follow` and `topics` start no run without an interval; add one under "
                            "`every` in " CONFIG_FILE);
    EACH (every, &policy->every) {
        int64_t last = last_ran(survey, &runs, every->key);
        const struct op *op;
        struct error err;

        if (!ops_find(survey->input->ops, every->key, &op, &err))
            survey_note(survey, CONFIG_FILE ":%d: %s%s%s", every->line, err.message,
                        *err.hint ? "; " : "", err.hint);
        else if (op->steps.count > 0)
            survey_note(survey,
                        CONFIG_FILE ":%d: '%s' is a list of steps; give each its own interval",
                        every->line, op->name);
        else if (survey->now - last >= every->seconds &&
                 (survey->input->work == 0 || survey_wants(survey, op->handles)))
            offer(survey, op, every->seconds, last);
    }
}

void await_intervals(struct survey *survey)
{
    struct runs runs = local_runs(survey);

    EACH (every, &survey->snapshot->policy.every) {
        int64_t left = last_ran(survey, &runs, every->key) + every->seconds - survey->now;

        EACH (task, &survey->tasks) {
            if (left > 0 && !task->waits && text_equal(task->op, every->key))
                task->waits = text_format(survey->arena, "%s is next due in %s", task->op,
                                          duration_format(survey->arena, left));
        }
    }
}

/* The lines of `text` that `old` lacks: a feed's new entries, or a page's new paragraphs. */
static struct str new_lines(struct arena *arena, struct str old, struct str text)
{
    struct map known = {.arena = arena};
    struct buf out = {.arena = arena};
    struct str line;

    while (old.ptr && str_next_line(&old, &line))
        map_add(&known, line);
    while (str_next_line(&text, &line)) {
        if (line.len > 0 && !map_has(&known, line))
            buf_format(&out, "%.*s\n", STR_ARG(line));
    }
    return buf_str(&out);
}

static void add_news(struct buf *out, struct watch *watch, const char *url, size_t limit)
{
    const char *version = watch_version(watch, url);
    struct str text = watch_text(watch, version);
    struct str old = watch_text(watch, json_get_text(watch_seen(watch, OWNER_WIKI), url));

    if (!text.ptr) {
        buf_format(out, "%s %s.\n\n", url,
                   text_equal(version, VERSION_GONE) ? "is gone" : "could not be read");
        return;
    }
    struct str news = new_lines(out->arena, old, text);
    struct str shown = utf8_prefix(news, limit);
    buf_format(out, "%s %s\n%.*s\n", url,
               news.len == 0 ? "has nothing new."
               : old.ptr     ? "has added, since it was last taken in:"
                             : "has not been taken in before, and says:",
               STR_ARG(shown));
    if (shown.len < news.len)
        buf_format(out, "[%zu more bytes are left out; fetch it for the rest]\n\n",
                   news.len - shown.len);
}

const char *topics_detail(struct survey *survey, const struct task *task)
{
    struct buf out = {.arena = survey->arena};

    (void)task;
    EACH (topic, &survey->snapshot->policy.topics)
        buf_format(&out, "A topic of this wiki: %s\n", *topic);
    return out.ptr;
}

const char *followed_detail(struct survey *survey, const struct task *task)
{
    const struct strings *urls = &survey->snapshot->policy.follow;
    struct watch watch = watch_followed(survey, true);
    struct buf out = {.arena = survey->arena};

    buf_add(&out, str_of(topics_detail(survey, task)));
    EACH (url, urls)
        add_news(&out, &watch, *url, size_max(MAX_NEWS_BYTES / urls->count, MIN_NEWS_BYTES));
    return out.len ? out.ptr : NULL;
}
