/* Docusaurus. */
#include "corpus/generators/generator.h"

const struct profile docusaurus_profile = {
    .name = "docusaurus",
    .title = "Docusaurus",
    .markers = LIST("docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs",
                    "docusaurus.config.cjs", "website/docusaurus.config.js",
                    "website/docusaurus.config.ts"),
    .content = "docs",
    .assets = LIST("static"),
    .entries = LIST("index.md", "index.mdx", "README.md", "intro.md", "intro.mdx"),
    .lists_pages = true,
    .rendered = true,
    .folder_urls = true,
    .links_from_root = true,
};
