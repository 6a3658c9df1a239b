/* The redirects of a site's host, for generators that keep a table of URLs. */
#pragma once

#include "corpus/sites/generators/generator.h"

/* Adds to `site->redirects` those of netlify.toml, vercel.json and the _redirects in `folder`.
 * Rules with patterns are recorded as not modelled. The site's base path must be known. */
void host_redirects_read(const struct site_reader *reader, struct site *site, const char *folder);
