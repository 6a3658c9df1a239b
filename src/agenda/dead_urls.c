#include "agenda/dead_urls.h"

#include "agenda/url_watch.h"

#include <string.h>

#define LINKS_WATCH "links.json"

static const char *address_of(struct arena *arena, const struct link *link)
{
    bool is_web = text_starts(link->target, "http://") || text_starts(link->target, "https://");

    return is_web ? str_copy(arena, (struct str){link->target, strcspn(link->target, "#")}) : NULL;
}

void find_dead_urls(struct survey *survey)
{
    struct arena *arena = survey->arena;
    const struct agenda_input *input = survey->input;
    struct strings urls = {0};
    struct error err;

    if (!input->settings || !text_equal(input->settings->check_urls, "all"))
        return;

    struct watch watch = watch_load_answers(arena, input->wiki, LINKS_WATCH);

    EACH (node, &survey->snapshot->nodes)
        EACH (link, &node->page->links)
            if (address_of(arena, link))
                PUSH(arena, &urls, address_of(arena, link));
    if (input->check_urls) {
        json_t *seen = watch_seen(&watch, OWNER_WIKI);

        json_object_clear(seen);
        EACH (url, &urls)
            json_object_set_new(seen, *url, json_null());
        watch_check(&watch, survey, &urls);
        if (!watch_save(&watch, &err))
            survey_note(survey, "%s", err.message);
    }
    EACH (node, &survey->snapshot->nodes) {
        EACH (link, &node->page->links) {
            const char *url = address_of(arena, link);

            if (url && watch_times_gone(&watch, url) >= 2)
                survey_add(survey, (struct task){.work = WORK_STALE,
                                                 .path = node->page->path,
                                                 .reason = text_format(
                                                     arena, "line %d links to %s, which is gone",
                                                     link->line, url),
                                                 .cause = url,
                                                 .score = survey_rank(survey, node->page->path),
                                                 .slight = true});
        }
    }
}
