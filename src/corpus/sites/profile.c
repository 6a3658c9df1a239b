#include "corpus/sites/profile.h"

#include "corpus/sites/generators/generator.h"

#include <strings.h>

static const char *const usual_entries[] = {
    "index.md",   "wiki/index.md", "README.md",      "_index.md",     "Home.md",
    "SUMMARY.md", "index.mdx",     "index.markdown", "docs/index.md", NULL,
};

static const struct profile groom_profile = {
    .name = "groom",
    .title = "GROOM",
    .content = "",
    .entries = LIST("index.md"),
    .required_pages = LIST("index.md", "sources.md", "glossary.md"),
    .schema = "groom",
    .strict = true,
};

static const struct profile obsidian_profile = {
    .name = "obsidian",
    .title = "Obsidian",
    .markers = LIST(".obsidian"),
    .content = "",
    .entries = usual_entries,
    .links_by_name = true,
};

static const struct profile okf_profile = {
    .name = "okf",
    .title = "Open Knowledge Format",
    .content = "",
    .entries = LIST("index.md"),
    .schema = "okf",
};

static const struct profile plain_profile = {
    .name = "plain",
    .title = "plain",
    .content = "",
    .entries = usual_entries,
};

extern const struct profile mkdocs_profile;
extern const struct profile mdbook_profile;
extern const struct profile docusaurus_profile;
extern const struct profile hugo_profile;
extern const struct profile sphinx_profile;
extern const struct profile jekyll_profile;
extern const struct profile vitepress_profile;
extern const struct profile starlight_profile;
extern const struct profile mintlify_profile;
extern const struct profile github_wiki_profile;
extern const struct profile gitlab_wiki_profile;
extern const struct profile logseq_profile;
extern const struct profile dendron_profile;
extern const struct profile zk_profile;
extern const struct profile marksman_profile;
extern const struct profile zettelkasten_profile;

const struct profile *const profiles[] = {
    &groom_profile,       &mkdocs_profile,      &mdbook_profile,
    &docusaurus_profile,  &vitepress_profile,   &starlight_profile,
    &mintlify_profile,    &hugo_profile,        &sphinx_profile,
    &github_wiki_profile, &gitlab_wiki_profile, &logseq_profile,
    &dendron_profile,     &obsidian_profile,    &jekyll_profile,
    &zk_profile,          &marksman_profile,    &zettelkasten_profile,
    &okf_profile,         &plain_profile,       NULL,
};

const struct profile *profile_named(const char *name)
{
    for (const struct profile *const *profile = profiles; *profile; profile++) {
        if (strcasecmp((*profile)->name, name) == 0)
            return *profile;
    }
    return NULL;
}
