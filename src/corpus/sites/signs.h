/* Signs that a wiki is published by a generator that groom has no profile for.
 *
 * A false sign costs little: dead links become warnings, and only git can prove a repair. */
#pragma once

#include "corpus/snapshot.h"

/* Looks at the files in and above the wiki, and at how the pages are written. Needs the resolved
 * links. Returns the sign, named for people, or NULL. */
const char *sign_of_generator(struct arena *arena, const struct snapshot *snapshot);

/* The folders of the wiki that hold a site of their own, as website/ may in a repository. */
struct strings signs_of_inner_sites(struct arena *arena, const struct snapshot *snapshot);
