#include "maintainer/api/price.h"

#define CACHE_READ_FACTOR 0.1
#define CACHE_WRITE_FACTOR 1.25
#define WEB_SEARCH_USD 0.01

/* List prices in December 2026. The first row that fits counts. */
static const struct {
    const char *model;
    long above; /* input tokens in one request */
    struct price price;
} list_prices[] = {
    {"claude-fable-5-2", 0, {8, 40}},         {"claude-fable-5-1", 0, {10, 50}},
    {"claude-opus-5-6", 0, {4, 20}},          {"claude-opus-5-5", 0, {4, 20}},
    {"claude-sonnet-5-6", 0, {2, 10}},        {"claude-sonnet-5-5", 0, {2, 10}},
    {"claude-haiku-5-5", 100000, {0.5, 2.5}}, {"claude-haiku-5-5", 0, {0.1, 0.5}},
    {"gpt-6.2-sol", 272000, {4, 15}},         {"gpt-6.2-sol", 0, {2, 10}},
    {"gpt-6-sol", 272000, {4, 15}},           {"gpt-6-sol", 0, {2, 10}},
    {"gpt-6-luna", 272000, {0.2, 0.75}},      {"gpt-6-luna", 0, {0.1, 0.5}},
};

bool price_find(const struct settings *settings, const char *model, long input_tokens,
                struct price *out)
{
    if (settings->input_price > 0 && settings->output_price > 0) {
        *out = (struct price){settings->input_price, settings->output_price};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(list_prices); i++) {
        if (text_equal(list_prices[i].model, model) &&
            (list_prices[i].above == 0 || input_tokens > list_prices[i].above)) {
            *out = list_prices[i].price;
            return true;
        }
    }
    return false;
}

double price_of(const struct price *price, const struct spend *spend)
{
    long plain = spend->input - spend->cache_read - spend->cache_written;
    double input = (double)(plain > 0 ? plain : 0) + CACHE_READ_FACTOR * (double)spend->cache_read +
                   CACHE_WRITE_FACTOR * (double)spend->cache_written;

    return (input * price->input + (double)spend->output * price->output) / 1e6 +
           WEB_SEARCH_USD * (double)spend->searches;
}
