#include "validators/validate.h"

#include "base/parallel.h"
#include "corpus/silence.h"

#include "validators/canary_check.h"
#include "validators/checks.h"
#include "validators/include_check.h"
#include "validators/rules.h"

#include <strings.h>

const struct rule wiki_rules[] = {
    {"link.dead", SEVERITY_ERROR, "A link names a file that does not exist"},
    {"link.anchor", SEVERITY_ERROR, "A link names a heading or block that its page does not have"},
    {"include.missing", SEVERITY_ERROR, "An include names a file that does not exist"},
    {"include.folder", SEVERITY_WARNING, "Includes lead into a folder that is not checked out"},
    {"include.section", SEVERITY_WARNING, "An include names a section that its file does not mark"},
    {"include.link", SEVERITY_WARNING, "A link in included text is dead on the including page"},
    {"reference.undefined", SEVERITY_WARNING, "A reference or a footnote has no definition"},
    {"link.form", SEVERITY_WARNING,
     "Many links of one form fail alike, so groom may be misreading them"},
    {"markup.table", SEVERITY_WARNING, "A table's rows or rule do not fit its head"},
    {"markup.fence", SEVERITY_WARNING, "A block of code is never closed"},
    {"markup.heading", SEVERITY_WARNING, "A heading lacks the space after its #"},
    {"page.orphan", SEVERITY_WARNING, "No links lead to a page from the entry page or navigation"},
    {"page.missing", SEVERITY_ERROR, "A required page does not exist"},
    {"page.not_included", SEVERITY_WARNING, "`include` names a file that is not there"},
    {"page.long", SEVERITY_WARNING, "A page has more lines than `long_page_lines`"},
    {"page.limit", SEVERITY_ERROR, "A page or folder is unreadable, not UTF-8 or past a limit"},
    {"frontmatter.invalid", SEVERITY_ERROR, "The frontmatter is not valid YAML"},
    {"frontmatter.missing", SEVERITY_ERROR, "A required key is absent or empty"},
    {"frontmatter.value", SEVERITY_ERROR, "A key has a value that the schema does not allow"},
    {"frontmatter.date", SEVERITY_ERROR, "`updated` is not a date, or is an ambiguous one"},
    {"frontmatter.future", SEVERITY_ERROR, "`updated` is later than today"},
    {"site.invalid", SEVERITY_WARNING, "mkdocs.yml is not valid YAML, so its `nav` was not read"},
    {"canary.lost", SEVERITY_ERROR, "A canary's fact is not on its page"},
    {"canary.page", SEVERITY_ERROR, "A canary names a page that does not exist"},
    {"canary.slow", SEVERITY_ERROR, "A canary's pattern takes too many steps to match"},
    {0},
};

struct page_checks {
    const struct snapshot *snapshot;
    day_t today;
    struct findings *by_node;
};

static void check_node(struct arena *arena, size_t index, void *context)
{
    const struct page_checks *checks = context;
    const struct node *node = &checks->snapshot->nodes.items[index];
    struct findings *out = &checks->by_node[index];

    out->arena = arena;
    if (node->page->past_limit)
        return;
    check_page(checks->snapshot, node, out);
    check_frontmatter(checks->snapshot, node->page, checks->today, out);
    check_links(checks->snapshot, node, out);
    check_includes(checks->snapshot, node, out);
    check_definitions(checks->snapshot, node->page, out);
    if (!path_is_auxiliary(node->page->path))
        check_markup(node->page, out);
    findings_drop_silenced(node->page, out);
}

static bool names_rule(const char *key, const char *rule)
{
    return text_ends(key, ".*") ? strncasecmp(key, rule, strlen(key) - 1) == 0
                                : strcasecmp(key, rule) == 0;
}

static bool check_rule_name(struct arena *arena, const struct pair *setting, struct error *err)
{
    struct strings names = {0};

    for (const struct rule *rule = wiki_rules; rule->name; rule++) {
        if (names_rule(setting->key, rule->name))
            return true;
        PUSH(arena, &names, rule->name);
    }

    error_set(err, "%s:%d: there is no rule '%s'", CONFIG_FILE, setting->line, setting->key);
    error_suggest(err, setting->key, &names);
    return false;
}

const char *severity_setting(const struct policy *policy, const char *rule)
{
    const char *set = NULL;

    EACH (setting, &policy->severity) {
        if (names_rule(setting->key, rule) && (!set || !text_ends(setting->key, "*")))
            set = setting->value;
    }
    return set;
}

/* The policy's word comes first, then the check's, then the table's. */
static enum severity severity_of(const struct policy *policy, const struct finding *finding)
{
    const char *set = severity_setting(policy, finding->rule);

    if (set)
        return strcasecmp(set, "off") == 0     ? SEVERITY_OFF
               : strcasecmp(set, "error") == 0 ? SEVERITY_ERROR
                                               : SEVERITY_WARNING;
    if (finding->severity != SEVERITY_OFF)
        return finding->severity;
    for (const struct rule *rule = wiki_rules; rule->name; rule++) {
        if (text_equal(rule->name, finding->rule))
            return rule->severity;
    }
    return SEVERITY_ERROR;
}

enum severity rule_severity(const struct policy *policy, const char *rule)
{
    return severity_of(policy, &(struct finding){.rule = rule});
}

static void keep_findings(const struct policy *policy, const struct findings *found,
                          struct findings *out)
{
    EACH (finding, found) {
        finding->severity = severity_of(policy, finding);
        if (finding->severity != SEVERITY_OFF)
            findings_add(out, *finding);
    }
}

bool validate(struct arena *arena, const struct snapshot *snapshot, day_t today,
              struct findings *out, struct error *err)
{
    struct findings whole = {.arena = arena};
    struct page_checks checks = {snapshot, today,
                                 NEW_ARRAY(arena, struct findings, snapshot->nodes.count)};

    EACH (setting, &snapshot->policy.severity) {
        if (!check_rule_name(arena, setting, err))
            return false;
    }
    if (!check_canaries(arena, snapshot, &whole, err))
        return false;
    check_unread(snapshot, &whole);
    check_required_pages(snapshot, &whole);
    check_navigation(snapshot, &whole);
    check_include_folders(snapshot, &whole);
    parallel_for(arena, snapshot->nodes.count, check_node, &checks);

    *out = (struct findings){.arena = arena};
    keep_findings(&snapshot->policy, &whole, out);
    for (size_t i = 0; i < snapshot->nodes.count; i++)
        keep_findings(&snapshot->policy, &checks.by_node[i], out);
    findings_sort(out);
    return true;
}

static struct str identity(struct arena *arena, const struct finding *finding)
{
    return str_of(text_format(arena, "%s\n%s\n%s", finding->rule, finding->path, finding->subject));
}

struct findings findings_new(struct arena *arena, const struct findings *before,
                             const struct findings *after)
{
    struct map counts = {.arena = arena};
    struct findings added = {.arena = arena};

    EACH (finding, before) {
        void **count = map_slot(&counts, identity(arena, finding));

        *count = (void *)((uintptr_t)*count + 1);
    }
    EACH (finding, after) {
        void **count = map_slot(&counts, identity(arena, finding));

        if (*count)
            *count = (void *)((uintptr_t)*count - 1);
        else
            findings_add(&added, *finding);
    }
    return added;
}

struct findings findings_renamed(struct arena *arena, const struct findings *old,
                                 const struct map *renamed)
{
    struct findings moved = {.arena = arena};

    EACH (finding, old) {
        const struct page *heir = map_get(renamed, str_of(finding->path));
        struct finding copy = *finding;

        if (heir) {
            copy.subject = text_equal(copy.subject, copy.path) ? heir->path : copy.subject;
            copy.path = heir->path;
        }
        findings_add(&moved, copy);
    }
    return moved;
}
