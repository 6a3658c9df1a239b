/* The resolver's last word on a link that led nowhere, under every profile. Private to corpus/. */
#pragma once

#include "corpus/links/resolver.h"

/* A path that git ignores becomes external, as a build may make it. Any other gets a doubt where
 * groom cannot be sure that it models how the link is served. */
void doubt_target(const struct query *query, const struct link *link, struct target *target);
