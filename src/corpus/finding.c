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
    finding->fix =
        text_format(arena, "link to '%s' if that is the one, or run `groom run lint`", target);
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
    if (*finding->path)
        buf_format(out, "%s:%d: ", finding->path, finding->line);
    buf_format(out, "%s: %s: %s\n", severity_name(finding->severity), finding->rule,
               finding->message);
    if (*finding->fix)
        buf_format(out, "  fix: %s\n", finding->fix);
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
    }
    return findings;
}
