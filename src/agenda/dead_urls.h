/* With `check_urls: all`, the addresses in the text of pages that no longer answer. */
#pragma once

#include "agenda/survey.h"

/* Asks those that have waited longest, if the survey may use the web, and adds a task for each page
 * with one that was gone twice running. */
void find_dead_urls(struct survey *survey);
