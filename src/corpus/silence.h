/* `<!-- groom-ignore RULE -->` silences a finding on its own line or, alone on a line, on the next.
 * With no rule it silences any. */
#pragma once

#include "corpus/finding.h"
#include "corpus/page/page.h"

bool page_silences(const struct page *page, int line, const char *rule);

void findings_drop_silenced(const struct page *page, struct findings *findings);
