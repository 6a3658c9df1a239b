/* What `doctor` says of each agent that groom is installed in. */
#pragma once

#include "maintainer/doctor.h"

/* In the project that `folder` (or NULL) leads to, and under HOME. */
void doctor_check_agents(struct checkup *checkup, const char *folder);
