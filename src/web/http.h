/* HTTP(S), bounded in size and time. web/ is the only user of libcurl and libxml2. */
#pragma once

#include "base/error.h"
#include "base/str.h"

enum {
    HTTP_OK = 200,
    HTTP_NOT_MODIFIED = 304,
};

struct http_request {
    const char *url;
    struct strings headers; /* "Name: value" */
    struct str body;        /* a POST when `ptr` is set */
    const char *method;     /* in place of GET or POST; or NULL */
    double seconds;         /* 0: 30 */
    size_t limit;           /* bytes of reply; 0: 8 MB */
    /* True for an endpoint of the user's own settings, which is never redirected, so that a key
     * cannot reach another host. False for a URL from a page or a model: redirects are followed,
     * and each address must be public unless `allow_private`. */
    bool trusted;
    bool allow_private;
};

struct http_response {
    long status;
    struct str body;
    struct strings headers;
};

/* Fails only when no whole reply came; any status is a reply. The error's code is EINVAL for a
 * bad URL, EACCES for a refused address, ENOENT for an unknown host, ETIMEDOUT, EFBIG, or 0. */
MUST_USE bool http_send(struct arena *arena, const struct http_request *request,
                        struct http_response *out, struct error *err);

/* A header's value, by its name in any letter case; or NULL. */
const char *http_header(const struct http_response *response, const char *name);

/* True when the server says that there is no such thing: 404 or 410. */
bool http_is_gone(const struct http_response *response);

/* A date as headers write it, in seconds since the epoch; 0 for NULL or any other text. */
int64_t http_date(const char *text);

/* What a person would read in the reply: the text of HTML, the entries of a feed, or the body. */
struct str http_readable(struct arena *arena, const struct http_response *response);

/* True when the text starts with http:// or https://, in any letter case. */
bool url_is_web(const char *text);

/* In lower case; NULL when `url` is not a URL. */
const char *url_host(struct arena *arena, const char *url);

/* `text` percent-encoded, as one value of a query. */
const char *url_escape(struct arena *arena, const char *text);
