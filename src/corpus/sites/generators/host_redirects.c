#include "corpus/sites/generators/host_redirects.h"

#include "corpus/sites/generators/served.h"

void host_redirects_read(const struct site_reader *reader, struct site *site, const char *folder)
{
    static const struct url_rules rules = {0};
    struct served served = {&rules, .prefix = reader->source->prefix,
                            .redirects = {.arena = reader->arena}};
    size_t cursor = 0;

    if (folder)
        PUSH(reader->arena, &served.public, folder);
    served_add_host_redirects(reader, site, &served);
    site->redirects.arena = reader->arena;
    for (const struct map_entry *entry; (entry = map_next(&served.redirects, &cursor));) {
        const char *url = str_copy(reader->arena, entry->key);
        const char *path =
            source_path(reader->arena, reader->source, site->content, url + strspn(url, "/"));

        if (path)
            map_add(&site->redirects, str_of(path));
    }
    if (served.uncertain.count)
        site_unmodelled(reader, site, REACH_FILES, "the host's redirects from '%s'",
                        served.uncertain.items[0]);
}
