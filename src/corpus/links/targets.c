#include "corpus/links/targets.h"

#include "corpus/draft.h"

struct str page_without_targets(struct arena *arena, const struct page *page,
                                target_stand_in *stand_in)
{
    struct splices splices = {0};

    EACH (link, &page->links) {
        if (link->span.end > link->span.start)
            PUSH(arena, &splices,
                 (struct splice){link->span, stand_in ? stand_in(arena, page, link) : ""});
    }
    return splice_all(arena, page->bytes, &splices);
}
