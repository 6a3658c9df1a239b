/* Forms of link that groom may be misreading.
 *
 * People break links one at a time. When many links of one form fail in the same way, it is
 * likelier that the wiki is served by rules that groom does not know. */
#pragma once

#include "corpus/finding.h"
#include "corpus/snapshot.h"

struct link_form_failure {
    const char *form; /* for people: "links from the site's root" */
    bool near_miss;   /* each has a file or a heading of nearly its name */
    bool of_anchors;  /* the files exist */
    size_t working;   /* without a near miss, the links of this form that do resolve */
    struct {
        VEC(struct finding *);
    } findings;
};

struct link_form_failures {
    VEC(struct link_form_failure *);
};

/* Groups the findings of dead links, and gives the groups of each form that has a suspect one. */
struct link_form_failures link_forms_failing(struct arena *arena, const struct snapshot *snapshot,
                                             const struct findings *findings);

/* Asks again, after findings were taken out of the groups, and gives one group for each form. If
 * groom misreads a form's paths it misreads them all, so the smaller groups are added to it. */
struct link_form_failures link_forms_doubted(struct arena *arena,
                                             const struct link_form_failures *groups);

/* Two links that are written in the same manner get the same name. */
const char *link_form_name(struct arena *arena, const struct link *link);
