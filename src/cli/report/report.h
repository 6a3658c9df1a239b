/* The report: a wiki's health as one HTML page that needs nothing else.
 *
 * The page is a fixed program (assets/) and one block of JSON. Nothing from the
 * wiki is ever written as markup, and the page's own policy forbids it any use of
 * the network. */
#pragma once

#include "base/json.h"
#include "config/settings.h"
#include "config/wiki.h"

/* What the page shows. Asks no URL, and goes by their last answers. */
MUST_USE bool report_gather(struct arena *arena, const struct wiki *wiki,
                            const struct settings *settings, json_t **out, struct error *err);

MUST_USE bool report_render(struct arena *arena, const json_t *data, struct str *out,
                            struct error *err);
