/* One request to a model service, repeated while the service says that its trouble will pass.
 *
 * The key travels only in a header: it is taken out of both bodies and of every message. */
#pragma once

#include "maintainer/api/endpoint.h"
#include "maintainer/job/job.h"

struct exchange {
    const struct endpoint *endpoint;
    struct str request;
    double deadline;   /* on time_monotonic() */
    long input_tokens; /* an estimate, charged for each attempt whose usage is not known */
    long status;       /* out: of the last reply; 0 when none came */
    bool was_taken;    /* out: the last attempt reached a service that did not refuse it */
    json_t *reply;     /* out */
};

MUST_USE bool transport_send(struct job *job, struct exchange *exchange, struct error *err);
