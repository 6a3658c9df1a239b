#include "web/evidence/services.h"

#include "base/date.h"
#include "base/file.h"
#include "web/retry.h"

#include <errno.h>
#include <math.h>
#include <time.h>

enum {
    MOST_RETRIES = 2,
    LONGEST_WAIT = 20, /* seconds */
};

static double wall_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds_to_turn(const struct service_client *lookup, const struct service *service)
{
    const char *path = wiki_state_path(lookup->arena, lookup->wiki, service->state_file);
    const char *note = file_read_note(lookup->arena, path);
    double wait = note ? strtod(note, NULL) - wall_clock() : 0;

    /* A longer wait than was ever set means that the clock was put back. */
    return wait > 0 && wait <= SECONDS_PER_DAY ? wait : 0;
}

static void set_next_turn(const struct service_client *lookup, const struct service *service,
                          double wait)
{
    const char *path = wiki_state_path(lookup->arena, lookup->wiki, service->state_file);
    const char *note = text_format(lookup->arena, "%.3f\n", wall_clock() + wait);
    struct error unread;

    if (!file_write(path, str_of(note), &unread))
        time_sleep(service->spacing);
}

static bool fail_resting(const struct service_client *lookup, const struct service *service,
                         double wait, struct error *err)
{
    error_set(err, "%s is limiting requests (429), so groom leaves it alone for %s", service->name,
              duration_format(lookup->arena, (int64_t)ceil(wait)));
    error_hint(err, "try again after that");
    err->code = EAGAIN;
    return false;
}

bool lookup_send(const struct service_client *lookup, const struct service *service,
                 const struct http_request *request, struct http_response *out, struct error *err)
{
    for (int retries = 0;; retries++) {
        double wait = seconds_to_turn(lookup, service);

        if (wait > LONGEST_WAIT)
            return fail_resting(lookup, service, wait, err);
        time_sleep(wait);

        bool answered = http_send(lookup->arena, request, out, err);
        bool throttled = answered && (out->status == 429 || out->status == service->also_throttles);
        bool troubled = throttled || (answered && retry_is_worthwhile(out));

        wait = fmax(service->spacing, troubled ? retry_delay(out, retries) : 0);
        if (throttled && retries >= service->limit_retries)
            wait = fmax(wait, service->rest);
        set_next_turn(lookup, service, fmin(wait, SECONDS_PER_DAY - 1));
        if (!answered)
            error_prefix(err, "%s could not be reached", service->name);
        if (!troubled)
            return answered;
        if (out->status != 429 && retries >= MOST_RETRIES)
            return FAIL(err, "%s answered %ld", service->name, out->status);
    }
}

const char *lookup_url(struct arena *arena, const char *base, const char *path)
{
    struct str url = str_trim(str_of(base));

    while (str_ends(url, "/"))
        url.len--;
    for (const char *rest = path + strlen(path); rest > path; rest--) {
        const char *start = str_copy(arena, (struct str){path, (size_t)(rest - path)});

        if ((*rest == '/' || !*rest) && str_ends(url, start))
            return text_format(arena, "%.*s%s", STR_ARG(url), rest);
    }
    return text_format(arena, "%.*s%s", STR_ARG(url), path);
}
