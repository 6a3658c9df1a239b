#include "web/address_rule.h"

#include <netinet/in.h>

struct range {
    uint8_t start[16];
    unsigned bits;
};

static const struct range closed_ipv4[] = {
    {{0}, 8},             /* this network */
    {{10}, 8},            /* private */
    {{100, 64}, 10},      /* shared by carriers */
    {{127}, 8},           /* loopback */
    {{169, 254}, 16},     /* link-local */
    {{172, 16}, 12},      /* private */
    {{192, 0, 0}, 24},    /* protocol assignments */
    {{192, 0, 2}, 24},    /* documentation */
    {{192, 88, 99}, 24},  /* 6to4 relays */
    {{192, 168}, 16},     /* private */
    {{198, 18}, 15},      /* benchmarking */
    {{198, 51, 100}, 24}, /* documentation */
    {{203, 0, 113}, 24},  /* documentation */
    {{224}, 3},           /* multicast, reserved and broadcast */
};

static const struct range global_ipv6 = {{0x20}, 3};

static const struct range closed_global_ipv6[] = {
    {{0x20, 0x01}, 23},             /* protocol assignments, Teredo among them */
    {{0x20, 0x01, 0x0d, 0xb8}, 32}, /* documentation */
    {{0x3f, 0xff}, 20},             /* documentation */
};

/* In each of these an IPv4 address follows the prefix, and is where the packets end up. */
static const struct range ipv4_carriers[] = {
    {{[10] = 0xff, 0xff}, 96},      /* mapped */
    {{0x00, 0x64, 0xff, 0x9b}, 96}, /* NAT64 */
    {{0x20, 0x02}, 16},             /* 6to4 */
};

static const struct range *range_holding(const struct range *ranges, size_t count,
                                         const uint8_t *address)
{
    for (const struct range *range = ranges; range < ranges + count; range++) {
        size_t whole = range->bits / 8;
        unsigned spare = range->bits % 8;

        if (memcmp(address, range->start, whole) == 0 &&
            (spare == 0 || (address[whole] ^ range->start[whole]) >> (8 - spare) == 0))
            return range;
    }
    return NULL;
}

static bool ipv4_is_public(const uint8_t *address)
{
    return !range_holding(closed_ipv4, COUNT_OF(closed_ipv4), address);
}

static bool ipv6_is_public(const uint8_t *address)
{
    const struct range *carrier = range_holding(ipv4_carriers, COUNT_OF(ipv4_carriers), address);

    if (carrier)
        return ipv4_is_public(address + carrier->bits / 8);
    return range_holding(&global_ipv6, 1, address) &&
           !range_holding(closed_global_ipv6, COUNT_OF(closed_global_ipv6), address);
}

bool address_is_public(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ipv4_is_public((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    if (address->sa_family == AF_INET6)
        return ipv6_is_public(((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr);
    return false;
}
