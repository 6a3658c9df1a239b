/* The MCP tools. Each answers in plain text, which is what a model reads. */
#pragma once

#include "base/json.h"
#include "read/consult/consult.h"

/* The `tools` array, in a fixed order. */
json_t *mcp_tools_list(void);

/* The result of a call, with `isError` when it failed; NULL when there is no such tool. */
json_t *mcp_tools_call(struct arena *arena, struct reader *reader, const char *name,
                       const json_t *arguments);
