#include "setup/install/json_splice.h"

#define SPACE " \t\r\n"

struct splicer {
    struct arena *arena;
    struct buf out;
    struct str indent; /* one level */
    const char *line_end;
};

/* A value, and how it is written. */
struct written {
    struct str text;
    const json_t *value;
};

/* A member or an element. */
struct item {
    struct str lead;  /* the space after the bracket or comma before it */
    struct str label; /* a member's key, and its colon */
    const char *key;
    struct written written;
};

struct items {
    VEC(struct item);
    struct str lead; /* of the last one */
    struct str tail; /* the space before the closing bracket */
};

static struct str take_any(struct str *rest, const char *bytes)
{
    struct str taken = {rest->ptr, 0};

    while (taken.len < rest->len && strchr(bytes, rest->ptr[taken.len]))
        taken.len++;
    *rest = str_slice(*rest, taken.len, rest->len);
    return taken;
}

static struct written take_value(struct arena *arena, struct str *rest)
{
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK;
    json_error_t end;
    const json_t *value = json_keep(arena, json_loadb(rest->ptr, rest->len, flags, &end));
    struct str text = str_slice(*rest, 0, (size_t)end.position);

    *rest = str_slice(*rest, text.len, rest->len);
    return (struct written){text, value};
}

static struct items items_of(struct arena *arena, struct written container)
{
    struct str rest = str_slice(container.text, 1, container.text.len - 1);
    struct items items = {.tail = take_any(&rest, SPACE)};

    while (rest.len > 0) {
        struct item item = {.lead = items.tail, .label = {rest.ptr, 0}};

        if (json_is_object(container.value)) {
            item.key = json_string_value(take_value(arena, &rest).value);
            take_any(&rest, SPACE ":");
            item.label.len = (size_t)(rest.ptr - item.label.ptr);
        }
        item.written = take_value(arena, &rest);
        PUSH(arena, &items, item);
        items.lead = item.lead;
        items.tail = take_any(&rest, SPACE);
        if (take_any(&rest, ",").len > 0)
            items.tail = take_any(&rest, SPACE);
    }
    return items;
}

/* The indent of the line that is being written. */
static const char *margin(const struct splicer *splicer)
{
    const char *text = buf_str(&splicer->out).ptr;
    const char *line = strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;

    return str_copy(splicer->arena, (struct str){line, strspn(line, " \t")});
}

static void write_new(struct splicer *splicer, const json_t *value, bool on_one_line)
{
    struct arena *arena = splicer->arena;
    struct str text = on_one_line ? json_line(arena, value) : json_document(arena, value);
    const char *start = margin(splicer);
    struct str line;

    for (bool first = true; str_next_line(&text, &line); first = false) {
        if (!first)
            buf_format(&splicer->out, "%s%s", splicer->line_end, start);
        for (; str_starts(line, "  "); line = str_slice(line, 2, line.len))
            buf_add(&splicer->out, splicer->indent);
        buf_add(&splicer->out, line);
    }
}

static void append(struct splicer *splicer, const struct items *items, size_t count,
                   const char *key, const json_t *value)
{
    buf_format(&splicer->out, "%s%.*s", count ? "," : "", STR_ARG(items->lead));
    if (key) {
        write_new(splicer, json_keep(splicer->arena, json_text(key)), true);
        buf_text(&splicer->out, ": ");
    }
    write_new(splicer, value, str_count(items->lead, '\n') == 0);
}

static void rewrite(struct splicer *splicer, struct written old, const json_t *value);

static void keep(struct splicer *splicer, const struct item *item, size_t count,
                 const json_t *value)
{
    buf_format(&splicer->out, "%s%.*s%.*s", count ? "," : "", STR_ARG(item->lead),
               STR_ARG(item->label));
    rewrite(splicer, item->written, value);
}

static void rewrite_members(struct splicer *splicer, const struct items *items, const json_t *old,
                            const json_t *object)
{
    size_t count = 0;
    const char *key;
    json_t *value;

    EACH (item, items) {
        if ((value = json_object_get(object, item->key)))
            keep(splicer, item, count++, value);
    }
    json_object_foreach ((json_t *)object, key, value) {
        if (!json_object_get(old, key))
            append(splicer, items, count++, key, value);
    }
}

/* An element that differs was removed while too many are left, and else was changed. */
static void rewrite_elements(struct splicer *splicer, const struct items *items,
                             const json_t *array)
{
    size_t size = json_array_size(array);
    size_t count = 0;

    for (size_t i = 0; i < items->count && count < size; i++) {
        const json_t *value = json_array_get(array, count);

        if (items->count - i <= size - count || json_equal(items->items[i].written.value, value))
            keep(splicer, &items->items[i], count++, value);
    }
    for (; count < size; count++)
        append(splicer, items, count, NULL, json_array_get(array, count));
}

static bool has_items(const json_t *value)
{
    return json_object_size(value) + json_array_size(value) > 0;
}

static void rewrite(struct splicer *splicer, struct written old, const json_t *value)
{
    if (json_equal(old.value, value)) {
        buf_add(&splicer->out, old.text);
        return;
    }
    if (!has_items(old.value) || !has_items(value) ||
        json_typeof(old.value) != json_typeof(value)) {
        write_new(splicer, value, false);
        return;
    }

    struct items items = items_of(splicer->arena, old);

    buf_char(&splicer->out, old.text.ptr[0]);
    if (json_is_object(value))
        rewrite_members(splicer, &items, old.value, value);
    else
        rewrite_elements(splicer, &items, value);
    buf_add(&splicer->out, items.tail);
    buf_char(&splicer->out, old.text.ptr[old.text.len - 1]);
}

struct str json_splice(struct arena *arena, struct str text, const json_t *value)
{
    struct str rest = str_trim(str_skip_bom(text));
    struct str before = {text.ptr, (size_t)(rest.ptr - text.ptr)};
    struct str after = str_slice(text, before.len + rest.len, text.len);
    const char *newline = str_find(rest, str_of("\n"));
    struct str second = str_slice(rest, newline ? (size_t)(newline - rest.ptr) : 0, rest.len);
    struct splicer splicer = {
        .arena = arena,
        .out = {.arena = arena},
        .line_end = str_find(text, str_of("\r\n")) ? "\r\n" : "\n",
    };

    take_any(&second, "\r\n");
    splicer.indent = take_any(&second, " \t");
    if (splicer.indent.len == 0)
        splicer.indent = str_of("  ");
    buf_add(&splicer.out, before);
    rewrite(&splicer, take_value(arena, &rest), value);
    buf_add(&splicer.out, after);
    return buf_str(&splicer.out);
}
