/* The address rule, on addresses that are only ever parsed. Nothing here opens a socket. */
#include "web/address_rule.h"

#include <arpa/inet.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/un.h>

#include <cmocka.h>

static bool is_public(const char *text)
{
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};

    if (inet_pton(AF_INET, text, &four.sin_addr) == 1)
        return address_is_public((const struct sockaddr *)&four);
    assert_int_equal(inet_pton(AF_INET6, text, &six.sin6_addr), 1);
    return address_is_public((const struct sockaddr *)&six);
}

static void expect(bool public, const char *const *addresses, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_public(addresses[i]) != public)
            fail_msg("%s should be %s", addresses[i], public ? "allowed" : "refused");
    }
}

static void both_ends_of_each_closed_range_are_refused(void **state)
{
    static const char *const addresses[] = {
        "0.0.0.0",     "0.255.255.255",
        "10.0.0.0",    "10.255.255.255",
        "100.64.0.0",  "100.127.255.255",
        "127.0.0.1",   "127.255.255.255",
        "169.254.0.0", "169.254.255.255",
        "172.16.0.0",  "172.31.255.255",
        "192.0.0.0",   "192.0.0.255",
        "192.168.0.0", "192.168.255.255",
        "198.18.0.0",  "198.19.255.255",
        "224.0.0.0",   "255.255.255.255",
        "::",          "::1",
        "fc00::",      "fdff::1",
        "fe80::",      "febf::1",
        "fec0::1",     "ff02::1",
        "2001:db8::1",
    };

    (void)state;
    expect(false, addresses, COUNT_OF(addresses));
}

static void their_neighbours_are_allowed(void **state)
{
    static const char *const addresses[] = {
        "1.0.0.0",         "9.255.255.255",   "11.0.0.0",        "100.63.255.255", "100.128.0.0",
        "126.255.255.255", "128.0.0.0",       "169.253.255.255", "169.255.0.0",    "172.15.255.255",
        "172.32.0.0",      "192.167.255.255", "192.169.0.0",     "198.17.255.255", "198.20.0.0",
        "223.255.255.255", "2001:200::1",     "2001:db9::1",     "2a00::1",
    };

    (void)state;
    expect(true, addresses, COUNT_OF(addresses));
}

static void an_ipv4_address_inside_an_ipv6_one_is_judged_as_itself(void **state)
{
    static const char *const closed[] = {
        "::ffff:127.0.0.1", "::ffff:169.254.0.1", "::10.0.0.1",       "64:ff9b::10.0.0.1",
        "64:ff9b:1::1",     "2002:7f00:1::",      "2002:c0a8:101::1", "2001::1",
    };
    static const char *const open[] = {"::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "2002:b00:1::"};

    (void)state;
    expect(false, closed, COUNT_OF(closed));
    expect(true, open, COUNT_OF(open));
}

static void other_families_are_refused(void **state)
{
    struct sockaddr_un local = {.sun_family = AF_UNIX};

    (void)state;
    assert_false(address_is_public((const struct sockaddr *)&local));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_ends_of_each_closed_range_are_refused),
        cmocka_unit_test(their_neighbours_are_allowed),
        cmocka_unit_test(an_ipv4_address_inside_an_ipv6_one_is_judged_as_itself),
        cmocka_unit_test(other_families_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
