/* The MCP server, for both generations of the protocol: with a handshake, and stateless.
 *
 * No request can end it, and it keeps nothing from one request to the next but
 * the search index and the negotiated version. */
#pragma once

#include "base/json.h"
#include "read/consult/consult.h"

enum {
    MCP_LINE_LIMIT = 4 << 20
};

struct mcp_server {
    struct reader reader;
    const char *negotiated; /* by `initialize`; else NULL */
};

/* The reply to one line of JSON-RPC, which the caller owns; NULL when none is due. */
json_t *mcp_answer(struct arena *arena, struct mcp_server *server, struct str line);
