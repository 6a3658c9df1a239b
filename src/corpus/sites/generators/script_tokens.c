#include "corpus/sites/generators/script_tokens.h"

#include <ctype.h>

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static size_t length_through(struct str text, size_t from, const char *end)
{
    const char *found = str_find(str_slice(text, from, text.len), str_of(end));

    return found ? (size_t)(found - text.ptr) + strlen(end) : text.len;
}

/* Of a string, a template or a regular expression. Only a template goes past its line. */
static size_t quoted_length(struct str text)
{
    char quote = text.ptr[0];
    int depth = 0;

    for (size_t i = 1; i < text.len; i++) {
        char byte = text.ptr[i];

        if (byte == '\\')
            i++;
        else if ((byte == quote && !depth) || (byte == '\n' && quote != '`'))
            return i + 1;
        else if (quote == '/' && (byte == '[' || byte == ']'))
            depth = byte == '[';
        else if (quote == '`' && byte == '{' && (depth || text.ptr[i - 1] == '$'))
            depth++;
        else if (quote == '`' && byte == '}' && depth)
            depth--;
    }
    return text.len;
}

static const char *unquoted(struct arena *arena, struct str quoted)
{
    struct buf text = {.arena = arena};

    for (size_t i = 1; i + 1 < quoted.len; i++) {
        i += quoted.ptr[i] == '\\';
        buf_char(&text, quoted.ptr[i]);
    }
    return buf_str(&text).ptr;
}

/* A slash after a value divides it. */
static bool expects_value(const struct script *script)
{
    const struct js_token *last = script->count ? &script->items[script->count - 1] : NULL;

    return !last || (last->kind == JS_SIGN && !strchr(")]}<", last->text[0])) ||
           text_equal(last->text, "return");
}

/* Returns the length of the token that starts `text`. */
static size_t add_token(struct script *script, struct str text, int line)
{
    struct js_token token = {JS_SIGN, NULL, line, script->count + 1};
    char first = text.ptr[0];
    size_t length = str_starts(text, "...") ? 3 : str_starts(text, "=>") ? 2 : 1;

    if (is_word_byte(first)) {
        token.kind = JS_WORD;
        while (length < text.len && is_word_byte(text.ptr[length]))
            length++;
    } else if (strchr("'\"`", first) || (first == '/' && expects_value(script))) {
        length = quoted_length(text);

        bool computed = first == '`' && str_find(str_slice(text, 0, length), str_of("${"));

        token.kind = computed || first == '/' ? JS_OPAQUE : JS_STRING;
    }
    text = str_slice(text, 0, length);
    token.text =
        token.kind == JS_STRING ? unquoted(script->arena, text) : str_copy(script->arena, text);
    PUSH(script->arena, script, token);
    return length;
}

static void pair_brackets(struct script *script)
{
    struct {
        VEC(size_t);
    } open = {0};

    for (size_t i = 0; i < script->count; i++) {
        struct js_token *token = &script->items[i];

        if (token->kind == JS_SIGN && strchr("([{", token->text[0])) {
            token->next = script->count + 1;
            PUSH(script->arena, &open, i);
        } else if (token->kind == JS_SIGN && strchr(")]}", token->text[0]) && open.count) {
            script->items[open.items[--open.count]].next = i + 1;
        }
    }
}

void script_tokenize(struct script *script, struct str text)
{
    for (int line = 1; text.len;) {
        size_t length = 1;

        if (str_starts(text, "//"))
            length = length_through(text, 2, "\n");
        else if (str_starts(text, "/*"))
            length = length_through(text, 2, "*/");
        else if ((unsigned char)text.ptr[0] > ' ')
            length = add_token(script, text, line);
        line += (int)str_count(str_slice(text, 0, length), '\n');
        text = str_slice(text, length, text.len);
    }
    pair_brackets(script);
}
