/* What the checks of facts and of their sources share. */
#pragma once

#include "facts/audit.h"
#include "validators/trial.h"

struct trial_facts {
    struct audit_options options;
    struct differences differences;
};

/* What the change does to what the wiki says. Worked out on first use. */
const struct differences *trial_differences(struct trial *trial);

/* Page text, fit for a finding: one line, not too long, and without secrets. */
const char *trial_quote(struct trial *trial, const char *text);

/* True when an altered statement only follows its source's diff, or only gains a citation. */
bool is_backed_update(struct trial *trial, const struct difference *difference);
