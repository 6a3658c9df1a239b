#include "maintainer/opinion/opinion.h"

#include "base/unicode.h"
#include "config/keys.h"
#include "maintainer/api/trace.h"
#include "maintainer/opinion/question.h"
#include "maintainer/opinion/reviewer.h"
#include "validators/doubts.h"

enum {
    DOUBTS_IN_A_CALL = 25,
    BYTES_IN_A_CALL = 120000,
    PASSAGE_BYTES = 16000, /* a longer one is a rewrite, which is for a person to read */
    WHY_BYTES = 400,
};

struct open_doubt {
    const struct finding *finding;
    const char *id;
};

/* The doubts for the next call. */
struct batch {
    VEC(struct open_doubt);
    json_t *questions;
    size_t bytes;
};

struct review {
    struct job *job;
    const struct maintainer *maintainer;
    struct findings *memory;
    struct batch batch;
    const char *trouble; /* after any, no more calls are made */
};

static void record(struct review *review, const struct finding *finding, enum opinion opinion,
                   const char *why)
{
    struct arena *arena = review->job->arena;
    struct str hidden = keys_hide(arena, review->job->settings, str_of(why));
    struct finding decided = *finding;

    decided.opinion = opinion;
    decided.why = text_excerpt(
        arena, text_printable(arena, str_of(secrets_redact(arena, hidden.ptr))), WHY_BYTES);
    findings_add(review->memory, decided);
}

/* An id that is answered twice must be called sound both times. */
static void record_verdict(struct review *review, const struct open_doubt *doubt,
                           const json_t *verdicts)
{
    const json_t *found = NULL;

    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);

        if (text_equal(json_get_text(verdict, "id"), doubt->id) &&
            (!found || json_is_true(json_object_get(found, "sound"))))
            found = verdict;
    }

    const json_t *sound = json_object_get(found, "sound");

    if (!json_is_boolean(sound))
        record(review, doubt->finding, OPINION_NONE, "the answer has no valid verdict on it");
    else
        record(review, doubt->finding, json_is_true(sound) ? OPINION_SOUND : OPINION_UNSOUND,
               json_get_text(found, "why"));
}

static void ask_batch(struct review *review)
{
    struct job *job = review->job;
    json_t *verdicts = NULL;
    struct error err;

    if (review->batch.count && !review->trouble &&
        !reviewer_ask(job, review->maintainer, review->batch.questions, &verdicts, &err)) {
        review->trouble = text_copy(job->arena, err.message);
        trace_note(job, "no second opinion: %s", err.message);
    }
    EACH (doubt, &review->batch) {
        if (review->trouble)
            record(review, doubt->finding, OPINION_NONE, review->trouble);
        else
            record_verdict(review, doubt, verdicts);
    }
    review->batch = (struct batch){.questions = json_keep(job->arena, json_array())};
}

static void add_doubt(struct review *review, const struct change *change, const struct doubt *doubt,
                      const struct finding *finding)
{
    struct arena *arena = review->job->arena;
    /* A page cannot hold its own hash, so it cannot hold a ready-made verdict on itself. */
    const char *id = text_format(arena, "%zu-%.8s", doubt->finding + 1, finding->doubt);
    json_t *question = question_of_doubt(review->job, change, id, doubt, finding);
    size_t bytes = json_line(arena, question).len;

    if (review->batch.count == DOUBTS_IN_A_CALL || review->batch.bytes + bytes > BYTES_IN_A_CALL)
        ask_batch(review);
    PUSH(arena, &review->batch, (struct open_doubt){finding, id});
    json_array_append(review->batch.questions, question);
    review->batch.bytes += bytes;
}

void opinion_review(struct job *job, const struct maintainer *maintainer,
                    const struct change *change, struct findings *memory,
                    struct judgement *judgement)
{
    struct review review = {
        job, maintainer, memory, {.questions = json_keep(job->arena, json_array())}};

    /* Under `review: all` a person reads every edit, so an opinion would be paid for in vain. */
    if (judgement->verdict != VERDICT_HOLD || change->before->policy.review_all ||
        !reviewer_exists(job->settings, maintainer))
        return;
    EACH (doubt, &judgement->doubts) {
        const struct finding *finding = &judgement->findings.items[doubt->finding];

        if (!finding->doubt || finding->why)
            continue;
        if (size_max(strlen(doubt->before), strlen(doubt->after)) > PASSAGE_BYTES)
            record(&review, finding, OPINION_NONE, "the passage is too long to ask about");
        else
            add_doubt(&review, change, doubt, finding);
    }
    ask_batch(&review);
    opinions_apply(memory, judgement);
}
