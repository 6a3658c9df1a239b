#include "config/keys.h"

#include "base/process.h"

enum {
    LONGEST_PLACEHOLDER = 11,
    SHORTEST_KEY = 8,
};

/* Local servers take any word as a key, and hiding a word would garble the pages that use it. */
static bool is_placeholder(const char *key)
{
    size_t length = strlen(key);

    return length < SHORTEST_KEY || (length <= LONGEST_PLACEHOLDER && !text_starts(key, "sk-") &&
                                     !strpbrk(key, "0123456789"));
}

struct strings key_variables(struct arena *arena, const struct settings *settings)
{
    const char *const candidates[] = {
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "CLAUDE_CODE_OAUTH_TOKEN",
        "OPENAI_API_KEY",
        "CODEX_API_KEY",
        settings->api_key_env,
        settings->embeddings_key_env,
        settings->semantic_scholar_key_env,
        settings->forge_token_env,
    };
    struct strings names = {0};

    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (candidates[i] && !strings_has(&names, candidates[i]))
            PUSH(arena, &names, candidates[i]);
    }
    return names;
}

const char *key_get(struct arena *arena, const char *variable)
{
    struct str key = str_trim(str_of(variable ? env_get(variable) : NULL));

    return key.len ? str_copy(arena, key) : NULL;
}

struct str key_hide(struct arena *arena, const char *key, struct str text)
{
    struct buf out = {.arena = arena};

    for (const char *at; (at = str_find(text, str_of(key)));) {
        size_t start = (size_t)(at - text.ptr);

        buf_add(&out, str_slice(text, 0, start));
        buf_text(&out, "[key removed]");
        text = str_slice(text, start + strlen(key), text.len);
    }
    if (out.len == 0)
        return text;
    buf_add(&out, text);
    return buf_str(&out);
}

struct str keys_hide(struct arena *arena, const struct settings *settings, struct str text)
{
    struct strings variables = key_variables(arena, settings);

    EACH (variable, &variables) {
        const char *key = key_get(arena, *variable);

        if (key && !is_placeholder(key))
            text = key_hide(arena, key, text);
    }
    return text;
}

bool keys_appear_in(struct arena *arena, const struct settings *settings, struct str text)
{
    return keys_hide(arena, settings, text).ptr != text.ptr;
}
