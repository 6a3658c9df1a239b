/* What tokens cost. A price is configured, listed here, or unknown: none is guessed. */
#pragma once

#include "config/settings.h"
#include "maintainer/api/api.h"

/* Dollars per million tokens. */
struct price {
    double input;
    double output;
};

/* For a request of `input_tokens`, as long ones can cost more. False when it is unknown. */
bool price_find(const struct settings *settings, const char *model, long input_tokens,
                struct price *out);

double price_of(const struct price *price, const struct spend *spend);
