#include "setup/install/json_settings.h"

#include "base/path.h"
#include "base/process.h"
#include "config/schema.h"
#include "setup/install/json_splice.h"

#define ADVISE " --advise"
#define BY_HAND "repair the file, or add what `groom install TARGET --print` shows by hand"

struct settings_file {
    struct planned_file *file;
    struct str text;
    json_t *root;
    json_t *original;
};

static bool open_document(struct plan *plan, const char *path, const char *what,
                          struct settings_file *out, struct error *err)
{
    if (!plan_file(plan, path, what, &out->file, err))
        return false;

    out->text = str_trim(str_skip_bom(out->file->after)).len ? out->file->after : str_of("{}\n");
    if (!json_parse(plan->arena, path, out->text, &out->root, err)) {
        error_hint(err, BY_HAND);
        return false;
    }
    out->original = json_keep(plan->arena, json_deep_copy(out->root));
    return json_is_object(out->root) || FAIL_HINT(err, BY_HAND, "%s: not a JSON object", path);
}

/* The member of that type, added when it is absent. */
static bool member(const struct settings_file *document, json_t *parent, const char *key,
                   json_type type, json_t **out, struct error *err)
{
    if (!json_object_get(parent, key))
        json_object_set_new(parent, key, type == JSON_ARRAY ? json_array() : json_object());
    *out = json_object_get(parent, key);
    return json_typeof(*out) == type ||
           FAIL_HINT(err, BY_HAND, "%s: '%s' is not %s", document->file->path, key,
                     type == JSON_ARRAY ? "a list" : "an object");
}

static void drop_if_empty(json_t *parent, const char *key)
{
    const json_t *value = json_object_get(parent, key);

    if (!json_array_size(value) && !json_object_size(value))
        json_object_del(parent, key);
}

static void close_document(const struct plan *plan, const struct settings_file *document)
{
    struct planned_file *file = document->file;
    size_t filler = json_object_get(document->root, "version") != NULL;

    if (json_equal(document->root, document->original))
        return;
    if (json_object_size(document->root) == filler)
        file->after = (struct str){0};
    else
        file->after = json_splice(plan->arena, document->text, document->root);
}

/* As groom writes it: its name or its path, and nothing else. */
static bool is_groom_hook(const char *written)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t flag = text_ends(written, ADVISE) ? strlen(ADVISE) : 0;
    const char *command = str_copy(scratch, (struct str){written, strlen(written) - flag});

    return text_equal(command, "groom hook") ||
           (text_starts(command, "'/") && text_ends(command, "/groom' hook")) ||
           (*command == '/' && text_ends(command, "/groom hook") &&
            str_count(str_of(command), ' ') == 1);
}

struct hook_edit {
    const char *command; /* for groom's hooks; NULL removes them */
    const char *matcher;
    bool found;
    bool users_own; /* some other command calls `groom hook` */
};

static void revise_hooks(json_t *list, struct hook_edit *revision)
{
    for (size_t i = json_array_size(list); i--;) {
        json_t *entry = json_array_get(list, i);
        json_t *inner = json_object_get(entry, "hooks");
        const char *command = str_of(json_get_text(entry, "command")).ptr;

        if (json_array_size(inner) > 0) {
            bool was_found = revision->found;

            revise_hooks(inner, revision);
            /* An entry that is groom's alone also takes the tools that it now listens to. */
            if (revision->found && !was_found && json_array_size(inner) == 1 && revision->matcher &&
                text_starts(revision->matcher, str_of(json_get_text(entry, "matcher")).ptr) &&
                *str_of(json_get_text(entry, "matcher")).ptr)
                json_object_set_new(entry, "matcher", json_text(revision->matcher));
            if (json_array_size(inner) == 0)
                json_array_remove(list, i);
        } else if (!is_groom_hook(command)) {
            revision->users_own |= strstr(command, "groom hook") != NULL;
        } else {
            revision->found = true;
            if (revision->command)
                json_object_set_new(entry, "command", json_text(revision->command));
            else
                json_array_remove(list, i);
        }
    }
}

static json_t *new_hook(const struct hook_shape *shape, const char *command)
{
    if (!shape->matcher)
        return json_pack("{so si}", "command", json_text(command), "timeout", shape->timeout);
    return json_pack("{ss s[{ss so si}]}", "matcher", shape->matcher, "hooks", "type", "command",
                     "command", json_text(command), "timeout", shape->timeout);
}

bool plan_json_hook(struct plan *plan, const char *path, const struct hook_shape *shape,
                    const char *program, struct error *err)
{
    const char *command =
        text_format(plan->arena, "%s hook" ADVISE, shell_quote(plan->arena, program));
    struct hook_edit revision = {plan->request.remove ? NULL : command, shape->matcher};
    struct settings_file document;
    json_t *events;
    json_t *list;

    if (!open_document(plan, path, "hook", &document, err))
        return false;
    if (!shape->matcher && !json_object_get(document.root, "version"))
        json_object_set_new(document.root, "version", json_integer(1));
    if (!member(&document, document.root, "hooks", JSON_OBJECT, &events, err) ||
        !member(&document, events, shape->event, JSON_ARRAY, &list, err))
        return false;
    revise_hooks(list, &revision);
    if (revision.users_own)
        plan_leave_alone(plan, path, "hook");
    if (!revision.found && (revision.users_own || plan->request.remove))
        return true;
    if (!revision.found)
        json_array_append_new(list, new_hook(shape, command));
    drop_if_empty(events, shape->event);
    drop_if_empty(document.root, "hooks");
    close_document(plan, &document);
    return true;
}

/* The wiki that an entry serves, when it is as groom writes them; else NULL. */
static const char *wiki_served(const json_t *server)
{
    const char *program = str_of(json_get_text(server, "command")).ptr;
    const json_t *arguments = json_object_get(server, "args");

    if (!text_equal(path_name(program), "groom") || json_array_size(arguments) != 3 ||
        !text_equal(json_string_value(json_array_get(arguments, 0)), "-C"))
        return NULL;
    return json_string_value(json_array_get(arguments, 1));
}

const char *json_server_wiki(struct arena *arena, const char *path, const char *name)
{
    struct error unusable; /* planning the file reports it */
    struct str text;
    json_t *root;

    if (!schema_file(arena, path, &text, &unusable) || !text.ptr ||
        !json_parse(arena, path, text, &root, &unusable))
        return NULL;
    return wiki_served(json_object_get(json_object_get(root, "mcpServers"), name));
}

bool plan_json_server(struct plan *plan, const char *path, const char *name, const char *program,
                      const char *wiki, struct error *err)
{
    struct settings_file document;
    json_t *servers;
    json_t *server;

    if (!open_document(plan, path, "MCP server", &document, err) ||
        !member(&document, document.root, "mcpServers", JSON_OBJECT, &servers, err))
        return false;
    if ((server = json_object_get(servers, name)) && !text_equal(wiki_served(server), wiki)) {
        plan_leave_alone(plan, path, "server");
        return true;
    }
    if (plan->request.remove) {
        if (json_object_del(servers, name) != 0)
            return true;
        drop_if_empty(document.root, "mcpServers");
    } else {
        if (!member(&document, servers, name, JSON_OBJECT, &server, err))
            return false;
        json_object_update_new(server, json_pack("{so s[sos]}", "command", json_text(program),
                                                 "args", "-C", json_text(wiki), "mcp"));
    }
    close_document(plan, &document);
    return true;
}
