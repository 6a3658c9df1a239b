#include "web/http.h"

#include "base/unicode.h"
#include "web/address_rule.h"

#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <pthread.h>
#include <strings.h>

enum {
    DEFAULT_SECONDS = 30,
    CONNECT_SECONDS = 15,
    DEFAULT_LIMIT = 8 << 20,
    MAX_HEADER_BYTES = 256 << 10,
    MAX_REDIRECTS = 5,
};

struct transfer {
    struct buf body;
    struct strings headers;
    size_t header_bytes;
    size_t limit;
    double seconds;
    bool too_large;
    bool refused; /* the last address tried broke the address rule */
    char problem[CURL_ERROR_SIZE];
};

static void start_library(void)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK)
        atexit(curl_global_cleanup);
}

static void release_handle(CURL **handle)
{
    curl_easy_cleanup(*handle);
}

static void release_list(struct curl_slist **list)
{
    curl_slist_free_all(*list);
}

static void release_url(CURLU **url)
{
    curl_url_cleanup(*url);
}

/* Sees decoded bytes, so a small compressed reply cannot fill the memory. */
static size_t take_body(char *bytes, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    struct str piece = {bytes, size * count};

    if (piece.len > transfer->limit - transfer->body.len) {
        transfer->too_large = true;
        return 0;
    }
    buf_add(&transfer->body, piece);
    return piece.len;
}

static size_t take_header(char *bytes, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    struct str line = str_trim((struct str){bytes, size * count});
    struct arena *arena = transfer->body.arena;

    transfer->header_bytes += size * count;
    if (transfer->header_bytes > MAX_HEADER_BYTES)
        return 0;
    if (str_starts(line, "HTTP/"))
        transfer->headers.count = 0; /* those so far belonged to a redirect */
    else if (line.len > 0)
        PUSH(arena, &transfer->headers, str_copy(arena, line));
    return size * count;
}

/* Every connection, the first or a redirect's, comes through here with its resolved address, so
 * no name can resolve differently between the check and the use. */
static curl_socket_t open_public_socket(void *context, curlsocktype purpose,
                                        struct curl_sockaddr *address)
{
    struct transfer *transfer = context;

    (void)purpose;
    transfer->refused = !address_is_public(&address->addr);
    if (transfer->refused)
        return CURL_SOCKET_BAD;
    return socket(address->family, address->socktype, address->protocol);
}

static int close_on_exec(void *context, curl_socket_t fd, curlsocktype purpose)
{
    (void)context;
    (void)purpose;
    return fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 ? CURL_SOCKOPT_OK : CURL_SOCKOPT_ERROR;
}

static void set_transfer_options(CURL *handle, struct transfer *transfer)
{
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "groom/" GROOM_VERSION);
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)(transfer->seconds * 1000) + 1);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->problem);
    curl_easy_setopt(handle, CURLOPT_SOCKOPTFUNCTION, close_on_exec);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
}

static CURLcode set_destination(CURL *handle, const struct http_request *request,
                                struct transfer *transfer)
{
    if (!request->trusted) {
        curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
        curl_easy_setopt(handle, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    }
    if (!request->trusted && !request->allow_private) {
        /* A proxy would resolve the name itself, out of the rule's sight. */
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
        curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
        curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, transfer);
    }
    curl_easy_setopt(handle, CURLOPT_URL, request->url);
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    return curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    return curl_easy_setopt(handle, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
}

/* libcurl gives one code for a name that does not exist and for a resolver that is down. */
static bool host_is_unknown(const char *host)
{
    struct addrinfo *found = NULL;
    int result = getaddrinfo(host, NULL, NULL, &found);

    if (result == 0)
        freeaddrinfo(found);
    return result == EAI_NONAME;
}

/* Errors name only the host: the rest of a URL can hold a key. */
static bool explain(const char *host, const struct transfer *transfer, CURLcode result,
                    struct error *err)
{
    if (transfer->too_large) {
        error_set(err, "the reply from %s is larger than %zu KB", host, transfer->limit >> 10);
        err->code = EFBIG;
    } else if (transfer->refused) {
        error_set(err, "%s leads to a private, loopback or link-local address", host);
        error_hint(err, "to allow that, set `fetch_private: true` in your own groom settings");
        err->code = EACCES;
    } else if (result == CURLE_OPERATION_TIMEDOUT) {
        error_set(err, "%s did not answer in time", host);
        err->code = ETIMEDOUT;
    } else if (result == CURLE_COULDNT_RESOLVE_HOST && host_is_unknown(host)) {
        error_set(err, "there is no host named %s", host);
        err->code = ENOENT;
    } else {
        error_set(err, "cannot reach %s: %s", host,
                  transfer->problem[0] ? transfer->problem : curl_easy_strerror(result));
        /* Any other failure came before the request was sent. */
        err->code = result == CURLE_RECV_ERROR || result == CURLE_GOT_NOTHING ||
                            result == CURLE_PARTIAL_FILE || result == CURLE_HTTP2_STREAM
                        ? ECONNRESET
                        : 0;
    }
    return false;
}

bool http_send(struct arena *arena, const struct http_request *request, struct http_response *out,
               struct error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);

    const char *host = url_is_web(request->url) ? url_host(arena, request->url) : NULL;
    if (!host) {
        error_set(err, "'%s' is not an http:// or https:// URL", request->url);
        err->code = EINVAL;
        return false;
    }
    struct transfer transfer = {
        .body = {.arena = arena},
        .limit = request->limit ? request->limit : DEFAULT_LIMIT,
        .seconds = request->seconds > 0 ? request->seconds : DEFAULT_SECONDS,
    };
    /* Some local model servers never answer "Expect: 100-continue". */
    CLEANUP(release_list) struct curl_slist *headers = curl_slist_append(NULL, "Expect:");
    CLEANUP(release_handle) CURL *handle = curl_easy_init();
    if (!handle)
        return FAIL(err, "cannot start libcurl");
    EACH (header, &request->headers) {
        if (strpbrk(*header, "\r\n"))
            return FAIL(err, "the header %.*s holds a line break", (int)strcspn(*header, ":\r\n"),
                        *header);
        headers = curl_slist_append(headers, *header);
    }
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    if (request->body.ptr) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request->body.ptr);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.len);
    }
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    set_transfer_options(handle, &transfer);

    CURLcode result = set_destination(handle, request, &transfer);
    if (result == CURLE_OK)
        result = curl_easy_perform(handle);
    if (result != CURLE_OK)
        return explain(host, &transfer, result, err);
    *out = (struct http_response){.body = buf_str(&transfer.body), .headers = transfer.headers};
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &out->status);
    return true;
}

const char *http_header(const struct http_response *response, const char *name)
{
    size_t length = strlen(name);

    EACH (header, &response->headers) {
        if (strncasecmp(*header, name, length) == 0 && (*header)[length] == ':')
            return *header + length + 1 + strspn(*header + length + 1, " \t");
    }
    return NULL;
}

bool http_is_gone(const struct http_response *response)
{
    return response->status == 404 || response->status == 410;
}

int64_t http_date(const char *text)
{
    time_t seconds = text ? curl_getdate(text, NULL) : 0;

    return seconds > 0 ? seconds : 0;
}

bool url_is_web(const char *text)
{
    return strncasecmp(text, "http://", 7) == 0 || strncasecmp(text, "https://", 8) == 0;
}

static const char *take_curl_text(struct arena *arena, char *text)
{
    const char *copy = text_copy(arena, text);

    curl_free(text);
    return copy;
}

const char *url_host(struct arena *arena, const char *url)
{
    CLEANUP(release_url) CURLU *parsed = curl_url();
    char *host = NULL;

    if (curl_url_set(parsed, CURLUPART_URL, url, 0) != CURLUE_OK ||
        curl_url_get(parsed, CURLUPART_HOST, &host, 0) != CURLUE_OK)
        return NULL;
    return unicode_fold(arena, str_of(take_curl_text(arena, host)));
}

const char *url_escape(struct arena *arena, const char *text)
{
    return take_curl_text(arena, curl_easy_escape(NULL, text, 0));
}
