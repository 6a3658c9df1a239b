/* Looks once at each new commit, and remembers the sections that it has probably made wrong. */
#pragma once

#include "agenda/survey.h"
#include "read/demand/marks.h"

/* Takes in the commits since the last look, and gives the marks that still stand. */
struct mark_list commit_watch_look(struct arena *arena, struct survey *survey);
