#include "corpus/finding.h"

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

void findings_add(struct findings *findings, struct finding finding)
{
    finding.rule = or_empty(finding.rule);
    finding.path = or_empty(finding.path);
    finding.subject = or_empty(finding.subject);
    finding.message = or_empty(finding.message);
    finding.fix = or_empty(finding.fix);
    if (finding.line < 1)
        finding.line = 1;
    PUSH(findings->arena, findings, finding);
}

struct findings findings_shown(const struct findings *findings)
{
    struct findings shown = {.arena = findings->arena};

    EACH (finding, findings) {
        if (!finding->folded)
            PUSH(shown.arena, &shown, *finding);
    }
    return shown;
}

void finding_suggest(struct arena *arena, struct finding *finding, const char *target)
{
    finding->fix = text_format(arena, "link to '%s' if that is the one", target);
    finding->suggests = true;
}

size_t findings_count(const struct findings *findings, enum severity severity)
{
    size_t count = 0;

    EACH (finding, findings)
        count += finding->severity == severity && !finding->folded;
    return count;
}

static int compare_findings(const void *left, const void *right)
{
    const struct finding *a = left;
    const struct finding *b = right;
    int order = strcmp(a->path, b->path);

    if (!order)
        order = a->line - b->line;
    if (!order)
        order = strcmp(a->rule, b->rule);
    return order ? order : strcmp(a->subject, b->subject);
}

void findings_sort(struct findings *findings)
{
    SORT(findings, compare_findings);
}

const char *severity_name(enum severity severity)
{
    static const char *const names[] = {
        [SEVERITY_OFF] = "off",
        [SEVERITY_WARNING] = "warning",
        [SEVERITY_HOLD] = "hold",
        [SEVERITY_ERROR] = "error",
    };

    return names[severity];
}

void finding_describe(struct buf *out, const struct finding *finding)
{
    static const char *const opinions[] = {
        [OPINION_NONE] = "no second opinion",
        [OPINION_SOUND] = "the second opinion agrees",
        [OPINION_UNSOUND] = "the second opinion objects",
    };

    if (*finding->path)
        buf_format(out, "%s:%d: ", finding->path, finding->line);
    buf_format(out, "%s: %s: %s\n", severity_name(finding->severity), finding->rule,
               finding->message);
    if (finding->why)
        buf_format(out, "  %s%s%s\n", opinions[finding->opinion], *finding->why ? ": " : "",
                   finding->why);
    if (*finding->fix)
        buf_format(out, "  fix: %s\n", finding->fix);
}

static void doubt_to_json(const struct finding *finding, json_t *object)
{
    json_auto_t *evidence = json_array();

    EACH (excerpt, &finding->evidence)
        json_array_append_new(evidence, json_pack("{so so}", "source", json_text(excerpt->source),
                                                  "text", json_text(excerpt->text)));
    if (finding->evidence.count)
        json_object_set(object, "evidence", evidence);
    if (finding->doubt)
        json_object_set_new(object, "doubt", json_text(finding->doubt));
    if (finding->edit)
        json_object_set_new(object, "edit", json_text(finding->edit));
    if (finding->why)
        json_object_set_new(object, "opinion",
                            json_pack("{so so}", "sound",
                                      finding->opinion == OPINION_NONE
                                          ? json_null()
                                          : json_boolean(finding->opinion == OPINION_SOUND),
                                      "why", json_text(finding->why)));
}

static void doubt_from_json(struct arena *arena, const json_t *object, struct finding *finding)
{
    const json_t *evidence = json_object_get(object, "evidence");
    const json_t *opinion = json_object_get(object, "opinion");
    const json_t *sound = json_object_get(opinion, "sound");

    for (size_t i = 0; i < json_array_size(evidence); i++) {
        const json_t *item = json_array_get(evidence, i);

        PUSH(arena, &finding->evidence,
             (struct excerpt){text_copy(arena, or_empty(json_get_text(item, "source"))),
                              text_copy(arena, or_empty(json_get_text(item, "text")))});
    }
    finding->doubt = text_copy(arena, json_get_text(object, "doubt"));
    finding->edit = text_copy(arena, json_get_text(object, "edit"));
    finding->why = text_copy(arena, json_get_text(opinion, "why"));
    if (json_is_boolean(sound))
        finding->opinion = json_is_true(sound) ? OPINION_SOUND : OPINION_UNSOUND;
}

json_t *findings_to_json(const struct findings *findings)
{
    json_t *array = json_array();

    EACH (finding, findings) {
        json_t *object = json_pack("{ss ss so si so so so}", "rule", finding->rule, "severity",
                                   finding->severity == SEVERITY_ERROR ? "error" : "warning",
                                   "path", json_text(finding->path), "line", finding->line,
                                   "subject", json_text(finding->subject), "message",
                                   json_text(finding->message), "fix", json_text(finding->fix));

        if (finding->severity == SEVERITY_HOLD)
            json_object_set_new(object, "hold", json_true());
        doubt_to_json(finding, object);
        json_array_append_new(array, object);
    }
    return array;
}

static enum severity severity_from_json(const json_t *object)
{
    if (text_equal(json_get_text(object, "severity"), "error"))
        return SEVERITY_ERROR;
    return json_is_true(json_object_get(object, "hold")) ? SEVERITY_HOLD : SEVERITY_WARNING;
}

struct findings findings_from_json(struct arena *arena, const json_t *array)
{
    struct findings findings = {.arena = arena};

    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);

        findings_add(&findings,
                     (struct finding){
                         .rule = text_copy(arena, json_get_text(object, "rule")),
                         .severity = severity_from_json(object),
                         .path = text_copy(arena, json_get_text(object, "path")),
                         .line = (int)json_integer_value(json_object_get(object, "line")),
                         .subject = text_copy(arena, json_get_text(object, "subject")),
                         .message = text_copy(arena, json_get_text(object, "message")),
                         .fix = text_copy(arena, json_get_text(object, "fix")),
                     });
        doubt_from_json(arena, object, &findings.items[i]);
    }
    return findings;
}
