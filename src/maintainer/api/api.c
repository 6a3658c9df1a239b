#include "maintainer/api/api.h"

long api_count(const json_t *usage, const char *key)
{
    double count = json_get_number(usage, key);

    return count > 0 && count < 1e12 ? (long)count : 0;
}

struct spend api_read_usage(struct arena *arena, const json_t *body, const char *input_key,
                            const char *output_key)
{
    const json_t *usage = json_object_get(body, "usage");
    const json_t *details = json_object_get(usage, text_format(arena, "%s_details", input_key));

    return (struct spend){
        .input = api_count(usage, input_key),
        .cache_read = api_count(details, "cached_tokens"),
        .cache_written = api_count(details, "cache_write_tokens"),
        .output = api_count(usage, output_key),
        /* With the user's own key at the provider, OpenRouter's `cost` is only its fee. */
        .billed_usd = json_get_number(usage, "cost") +
                      (json_is_false(json_object_get(usage, "is_byok"))
                           ? 0
                           : json_get_number(json_object_get(usage, "cost_details"),
                                             "upstream_inference_cost")),
    };
}

struct call api_read_function(struct arena *arena, json_t *function, const char *id)
{
    const char *name = json_get_text(function, "name");
    const json_t *given = json_object_get(function, "arguments");
    const char *arguments =
        json_is_object(given) ? json_line(arena, given).ptr : json_string_value(given);

    arguments = text_copy(arena, str_trim(str_of(arguments)).len ? arguments : "{}");

    json_auto_t *parsed = json_loads(arguments, 0, NULL);

    json_object_set_new(function, "arguments",
                        json_text(json_is_object(parsed) ? arguments : "{}"));
    return (struct call){.id = id, .name = name ? name : "", .arguments = arguments};
}
