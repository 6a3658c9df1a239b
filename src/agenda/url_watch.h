/* The watch: what each cited or followed URL said when it was last asked, and which of those
 * texts each page has been checked against. Local state.
 *
 * Requests are conditional, obey the address rule, and are bounded in number and
 * time. A URL that gives no clear answer keeps its last known text. */
#pragma once

#include "agenda/survey.h"
#include "base/json.h"

/* The version of a URL whose server says that it no longer exists. */
#define VERSION_GONE "gone"

/* The owner of the policy's `follow` URLs, where other owners are pages. */
#define OWNER_WIKI ""

struct watch {
    struct arena *arena;
    const struct wiki *wiki;
    json_t *document;
    json_t *urls;
    json_t *owners;
    const char *file;
    bool keeps_texts;
};

/* Never fails: unreadable state starts the watch afresh. */
struct watch watch_load(struct arena *arena, const struct wiki *wiki);

/* A watch in a file of its own, which keeps only whether each URL is gone. */
struct watch watch_load_answers(struct arena *arena, const struct wiki *wiki, const char *file);

/* Also forgets the URLs and texts that no owner needs. */
MUST_USE bool watch_save(struct watch *watch, struct error *err);

/* Asks the URLs that have waited longest, as far as the limits allow. Trouble becomes notes. */
void watch_check(struct watch *watch, struct survey *survey, const struct strings *urls);

/* Names the URL's last known text; NULL when it has never answered. */
const char *watch_version(const struct watch *watch, const char *url);

/* How many of its latest answers said that it is gone. */
int watch_times_gone(const struct watch *watch, const char *url);

/* When the server says that text was written, or 0. */
int64_t watch_modified(const struct watch *watch, const char *url);

/* A NULL `ptr` when that version is not kept. */
struct str watch_text(const struct watch *watch, const char *version);

/* An owner's record, and in it the object that maps each URL to the version it has seen. */
json_t *watch_owner(struct watch *watch, const char *owner);
json_t *watch_seen(struct watch *watch, const char *owner);

/* Records that the owner has seen what its URLs now say. */
void watch_catch_up(struct watch *watch, const char *owner);
