#include "corpus/sites/generators/script.h"

#include "corpus/sites/generators/script_tokens.h"

enum {
    MAX_DEPTH = 8,       /* of names that stand for names, and of nested calls */
    MAX_EXPANSIONS = 64, /* of spreads and names in one value, which may refer to itself */
    MAX_PLUGINS = 512,   /* that are looked at in one list, with those of the lists in it */
};

static const struct js_token *token_at(struct js value, size_t at)
{
    static const struct js_token none = {JS_OPAQUE, "", 0, SIZE_MAX};

    return value.script && at < value.script->count ? &value.script->items[at] : &none;
}

/* True for a word or a sign, and never for a string that spells it. */
static bool token_is(struct js value, size_t at, const char *text)
{
    return token_at(value, at)->kind != JS_STRING && text_equal(token_at(value, at)->text, text);
}

static size_t after(struct js value, size_t at)
{
    return token_at(value, at)->next;
}

static struct js inside(struct js value, size_t bracket)
{
    return (struct js){value.script, bracket + 1, after(value, bracket) - 1};
}

/* The first `text` outside any brackets, or the end. */
static size_t find(struct js value, const char *text)
{
    size_t at = value.start;

    while (at < value.end && !token_is(value, at, text))
        at = after(value, at);
    return size_min(at, value.end);
}

/* Without a semicolon, a statement ends where a new line starts with a word after a value. */
static bool starts_statement(struct js value, size_t at)
{
    const struct js_token *token = token_at(value, at);
    const struct js_token *last = token_at(value, at - 1);

    return token->kind == JS_WORD && token->line > last->line &&
           (last->kind != JS_SIGN || strchr(")]}", last->text[0]));
}

static struct js expression_at(struct js within, size_t start)
{
    size_t at = start;

    while (at < within.end && !token_is(within, at, ",") && !token_is(within, at, ";") &&
           (at == start || !starts_statement(within, at)))
        at = after(within, at);
    return (struct js){within.script, start, size_min(at, within.end)};
}

static bool is_bracketed(struct js value, const char *bracket)
{
    return js_present(value) && token_is(value, value.start, bracket) &&
           after(value, value.start) == value.end;
}

static const struct js *constant_at(struct js value, size_t at)
{
    const struct js_token *token = token_at(value, at);

    return token->kind == JS_WORD ? map_get(&value.script->constants, str_of(token->text)) : NULL;
}

static const char *import_at(struct js value, size_t at)
{
    const struct js_token *token = token_at(value, at);

    return token->kind == JS_WORD ? map_get(&value.script->imports, str_of(token->text)) : NULL;
}

/* Without types and parentheses, and with a name replaced by its value. */
static struct js plain(struct js value)
{
    for (int depth = 0; depth < MAX_DEPTH && js_present(value); depth++) {
        value.end = size_min(find(value, "as"), find(value, "satisfies"));
        if (is_bracketed(value, "("))
            value = inside(value, value.start);
        else if (value.end == value.start + 1 && constant_at(value, value.start))
            value = *constant_at(value, value.start);
        else
            break;
    }
    return value;
}

/* The module in `require("x")`, or NULL. */
static const char *required_at(struct js value, size_t at)
{
    bool requires = token_is(value, at, "require") || token_is(value, at, "import");

    return requires && token_is(value, at + 1, "(") && token_at(value, at + 2)->kind == JS_STRING
               ? token_at(value, at + 2)->text
               : NULL;
}

static void add_imports(struct script *script, struct js names, const char *module)
{
    for (size_t at = names.start; at < names.end; at++) {
        if (token_at(names, at)->kind == JS_WORD)
            map_put(&script->imports, str_of(token_at(names, at)->text), module);
    }
}

/* A name that is given two values stands for neither. */
static void add_constant(struct script *script, const char *name, struct js value)
{
    struct js *kept = NEW(script->arena, struct js);

    *kept = value;
    map_put(&script->constants, str_of(name),
            map_has(&script->constants, str_of(name)) ? NULL : kept);
}

/* Reads the declaration that `rest` may start with. Returns where the next one may start. */
static size_t read_declaration(struct script *script, struct js rest)
{
    size_t at = rest.start;
    const char *name = token_at(rest, at + 1)->text;

    if (token_is(rest, at, "import") && !token_is(rest, at + 1, "(") &&
        !token_is(rest, at + 1, ".")) {
        size_t module = at;

        while (module < rest.end && token_at(rest, module)->kind != JS_STRING)
            module++;
        add_imports(script, (struct js){script, at + 1, module - 1}, token_at(rest, module)->text);
        return module;
    }
    if (token_is(rest, at, "function") && token_is(rest, at + 2, "(")) {
        rest.end = size_min(after(rest, find(rest, "{")), rest.end);
        add_constant(script, name, rest);
    } else if (token_is(rest, at, "const")) {
        size_t equals = find(expression_at(rest, at), "=");

        if (required_at(rest, equals + 1))
            add_imports(script, (struct js){script, at + 1, equals}, required_at(rest, equals + 1));
        else if (token_is(rest, equals, "="))
            add_constant(script, name, expression_at(rest, equals + 1));
    }
    return at + 1;
}

struct js js_read(struct arena *arena, struct str text)
{
    struct script *script = NEW(arena, struct script);

    script->arena = script->imports.arena = script->constants.arena = arena;
    script_tokenize(script, text);
    for (size_t at = 0; at < script->count;)
        at = read_declaration(script, (struct js){script, at, script->count});
    return (struct js){script, 0, script->count};
}

/* What a function gives back; absent for anything else. */
static struct js returned(struct js function)
{
    size_t arrow = find(function, "=>");
    size_t body = arrow < function.end ? arrow + 1 : find(function, "{");

    if (arrow == function.end && find(function, "function") == function.end)
        return (struct js){0};
    if (!token_is(function, body, "{"))
        return (struct js){function.script, body, function.end};
    return expression_at(inside(function, body), find(inside(function, body), "return") + 1);
}

static struct js exported_expression(struct js file)
{
    for (size_t at = file.start; at < file.end; at = after(file, at)) {
        if ((token_is(file, at, "export") && token_is(file, at + 1, "default")) ||
            (token_is(file, at, "exports") && token_is(file, at + 1, "=")))
            return expression_at(file, at + 2);
    }
    return (struct js){0};
}

struct js js_exported(struct js file, struct strings *wrappers)
{
    struct js value = plain(exported_expression(file));

    for (int depth = 0; depth < MAX_DEPTH && js_present(value) && !js_is_object(value); depth++) {
        size_t call = find(value, "(");
        const char *module = import_at(value, value.start);

        if (js_present(returned(value))) {
            value = plain(returned(value));
        } else if (call < value.end && after(value, call) == value.end) {
            PUSH(file.script->arena, wrappers, module ? module : JS_OWN_CODE);
            value = plain(expression_at(inside(value, call), call + 1));
        }
    }
    return js_is_object(value) ? value : (struct js){0};
}

bool js_present(struct js value)
{
    return value.start < value.end;
}

bool js_is_object(struct js value)
{
    return is_bracketed(value, "{");
}

bool js_is_list(struct js value)
{
    return is_bracketed(value, "[");
}

int js_line(struct js value)
{
    return token_at(value, value.start)->line;
}

const char *js_text(struct js value)
{
    const struct js_token *token = token_at(value, value.start);

    return value.end == value.start + 1 && token->kind == JS_STRING ? token->text : NULL;
}

bool js_is(struct js value, const char *word)
{
    return value.end == value.start + 1 && token_is(value, value.start, word);
}

/* `key: value`, the shorthand `key`, or the method `key() {}`. */
static struct js_member member_of(struct js item)
{
    item.start += token_is(item, item.start, "async") && !token_is(item, item.start + 1, ":");

    const struct js_token *key = token_at(item, item.start);

    if (key->kind != JS_WORD && key->kind != JS_STRING)
        return (struct js_member){NULL, item};
    if (item.end > item.start + 1)
        item.start += token_is(item, item.start + 1, ":") ? 2 : 1;
    return (struct js_member){key->text, plain(item)};
}

static void add_members(struct js value, int *expansions, struct js_members *out)
{
    struct js rest = inside(value, value.start);

    while (js_present(rest)) {
        struct js item = {rest.script, rest.start, find(rest, ",")};
        bool spread = token_is(item, item.start, "...");
        struct js other = plain((struct js){item.script, item.start + spread, item.end});

        rest.start = item.end + 1;
        if (spread && (js_is_object(other) || js_is_list(other)) && ++*expansions < MAX_EXPANSIONS)
            add_members(other, expansions, out);
        else if (js_present(item))
            PUSH(value.script->arena, out,
                 js_is_object(value) ? member_of(item) : (struct js_member){NULL, other});
    }
}

struct js_members js_members(struct js value)
{
    struct js_members members = {0};
    int expansions = 0;

    if (js_is_object(value) || js_is_list(value))
        add_members(value, &expansions, &members);
    return members;
}

struct js js_get(struct js object, const char *keys)
{
    struct str rest = str_of(keys);

    for (struct str key; str_next(&rest, '.', &key);) {
        struct js_members members = js_members(object);

        object = (struct js){0};
        EACH (member, &members) {
            if (member->key && str_is(key, member->key))
                object = member->value;
        }
    }
    return object;
}

bool js_is_whole(struct js object)
{
    struct js_members members = js_members(object);

    EACH (member, &members) {
        if (!member->key)
            return false;
    }
    return js_is_object(object);
}

bool js_texts(struct js list, struct strings *out)
{
    struct js_members members = js_members(list);
    bool whole = js_is_list(list) || !js_present(list);

    EACH (member, &members) {
        if (js_text(member->value))
            PUSH(list.script->arena, out, js_text(member->value));
        else
            whole = false;
    }
    return whole;
}

struct js_members js_search(struct js within, const char *key)
{
    struct js_members found = {0};

    for (size_t at = within.start; at + 2 < within.end; at++) {
        if (!text_equal(token_at(within, at)->text, key) || !token_is(within, at + 1, ":"))
            continue;

        struct js value = {within.script, at + 2, at + 2};

        while (value.end < within.end && !token_is(value, value.end, ",") &&
               !token_is(value, value.end, "}"))
            value.end = after(value, value.end);
        PUSH(within.script->arena, &found, (struct js_member){key, plain(value)});
    }
    return found;
}

struct js_leaves js_leaves(struct js tree, const char *inherited)
{
    struct js_leaves pending = {0};
    struct js_leaves leaves = {0};

    if (js_present(tree))
        PUSH(tree.script->arena, &pending, (struct js_leaf){NULL, tree});
    for (size_t i = 0; i < pending.count; i++) {
        struct js_leaf node = pending.items[i];

        if (js_text(node.value))
            PUSH(tree.script->arena, &leaves, node);
        if (pending.count > tree.script->count)
            continue;

        struct js_members members = js_members(node.value);
        struct js own = inherited ? js_get(node.value, inherited) : (struct js){0};

        EACH (member, &members)
            PUSH(tree.script->arena, &pending,
                 (struct js_leaf){member->key ? member->key : node.key, member->value,
                                  js_present(own) ? own : node.inherited});
    }
    return leaves;
}

struct js js_argument(struct js file, const char *module)
{
    for (size_t at = file.start; at < file.end; at++) {
        if (text_equal(import_at(file, at), module) && token_is(file, at + 1, "("))
            return plain(expression_at(inside(file, at + 1), at + 2));
    }
    return (struct js){0};
}

struct plugin_search {
    struct strings found;
    int expansions;
};

static void add_plugins(struct js value, int depth, struct plugin_search *search);

/* A list in a list is one plugin and its options. Other brackets only group. */
static void add_listed_plugins(struct js list, int depth, struct plugin_search *search)
{
    struct js_members members = js_members(list);

    EACH (member, &members) {
        struct js_members pair = js_members(member->value);
        bool has_options = js_is_list(member->value) && pair.count;

        add_plugins(has_options ? pair.items[0].value : member->value, depth, search);
        if (search->expansions > MAX_PLUGINS)
            break;
    }
}

/* One plugin, or a list of them, after any condition and before any arguments. */
static void add_plugin(struct js value, int depth, struct plugin_search *search)
{
    size_t at = value.start;
    const char *module = required_at(value, at) ? required_at(value, at) : import_at(value, at);
    struct js head = plain((struct js){value.script, at, size_min(after(value, at), value.end)});
    bool is_nothing = js_is(value, "null") || js_is(value, "undefined") || js_is(value, "false");

    if (token_is(value, at, "require") && token_is(value, at + 2, "resolve"))
        module = token_at(value, at + 4)->text;
    if (module || js_text(value))
        PUSH(value.script->arena, &search->found, module ? module : js_text(value));
    else if (js_is_list(head))
        add_listed_plugins(head, depth + 1, search);
    else if (!is_nothing)
        PUSH(value.script->arena, &search->found, JS_OWN_CODE);
}

static void add_plugins(struct js value, int depth, struct plugin_search *search)
{
    value = plain(value);
    if (!value.script || !js_present(value))
        return;

    size_t question = find(value, "?");
    size_t colon = find(value, ":");
    size_t both = find(value, "&");

    if (++search->expansions > MAX_PLUGINS || depth > MAX_DEPTH) {
        PUSH(value.script->arena, &search->found, JS_OWN_CODE);
    } else if (question < colon && colon < value.end) {
        add_plugins((struct js){value.script, question + 1, colon}, depth + 1, search);
        add_plugins((struct js){value.script, colon + 1, value.end}, depth + 1, search);
    } else if (both < value.end) {
        add_plugins((struct js){value.script, both + 2, value.end}, depth + 1, search);
    } else {
        add_plugin(value, depth, search);
    }
}

struct strings js_plugins(struct js list)
{
    struct plugin_search search = {0};

    add_plugins(list, 0, &search);
    return search.found;
}

struct strings js_plugins_used(struct js function)
{
    struct plugin_search search = {0};
    size_t arrow = find(function, "=>");
    size_t brace = find(function, "{");
    struct js body = brace < function.end ? inside(function, brace) : function;

    if (brace == function.end && arrow < function.end)
        body.start = arrow + 1;
    for (size_t at = body.start; at < body.end; at = after(body, at)) {
        if (token_is(body, at, ".") && token_is(body, at + 1, "use") &&
            token_is(body, at + 2, "(")) {
            at += 2;
            add_plugins(expression_at(inside(body, at), at + 1), 0, &search);
        } else if (!token_is(body, at, ";") && !token_is(body, at + 2, "use")) {
            PUSH(body.script->arena, &search.found, JS_OWN_CODE);
            break;
        }
    }
    return search.found;
}
