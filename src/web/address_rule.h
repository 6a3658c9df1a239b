/* The address rule: where a URL from a page or a model may lead. Pure. */
#pragma once

#include "base/compiler.h"

#include <sys/socket.h>

/* False for private, loopback, link-local, multicast and reserved addresses, for an IPv6 address
 * that carries such an IPv4 one, and for any other address family. */
bool address_is_public(const struct sockaddr *address);
