/* What may still be spent, and when to try again after failures. Both follow from the run log. */
#pragma once

#include "config/settings.h"
#include "run/record/run_record.h"

struct spending {
    long tokens;
    double usd;
    bool usd_unknown; /* some tokens had no known price */
};

struct spending spending_since(const struct runs *log, int64_t since);

/* What one run may spend now: the cap per run, or what the last 24 hours have left of the cap per
 * day. 0 is no cap. Fails when too little is left to be worth starting. */
MUST_USE bool budget_for_run(const struct settings *settings, const struct runs *log, int64_t now,
                             struct spending *out, struct error *err);

struct back_off {
    size_t failures; /* background runs in a row that cost something and came to nothing */
    const struct run *latest;
    int64_t until; /* 0 when there is no wait */
};

struct back_off back_off_of(const struct runs *log, int64_t interval);

/* Fails with the cause while the wait lasts. */
MUST_USE bool back_off_over(const struct back_off *back_off, int64_t now, struct error *err);
