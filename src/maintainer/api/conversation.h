/* A conversation with the model that the user's settings name.
 *
 * Every request is held to the job's budget and time limit, added to its usage and written to its
 * trace. Of the job it needs only the arena and the settings; the rest may be zero. */
#pragma once

#include "maintainer/api/endpoint.h"
#include "maintainer/job/job.h"

struct conversation {
    struct job *job;
    struct endpoint endpoint;
    struct model_request request; /* the caller may set `tools` and `web_search` */
    double deadline;
    long replies;
    long context_tokens;  /* as the service counted the history after its last reply */
    long input_tokens;    /* of the last request, if a server that may cut it short counted them */
    size_t context_bytes; /* and the size of the request then */
};

MUST_USE bool conversation_open(struct job *job, const char *system, struct conversation *out,
                                struct error *err);

void conversation_say(struct conversation *conversation, struct str text);
void conversation_answer(struct conversation *conversation, const struct calls *calls);

/* The model's next turn. One that is truncated or refused fails. */
MUST_USE bool conversation_next(struct conversation *conversation, struct reply *out,
                                struct error *err);

/* Whether the budget and the clock leave room for only a few more turns. */
bool conversation_near_limit(const struct conversation *conversation);

/* One question, with no tools. */
MUST_USE bool model_ask(struct job *job, const char *system, struct str question,
                        const char **answer, struct error *err);
