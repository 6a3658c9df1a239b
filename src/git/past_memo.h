/* What history did to a large wiki's files, kept until the next commit. Internal to git/. */
#pragma once

#include "git/history.h"

bool past_recall(struct arena *arena, const struct snapshot *now, const char *commit,
                 struct past_changes *out);

void past_keep(const struct snapshot *now, const char *commit, const struct past_changes *changes);
