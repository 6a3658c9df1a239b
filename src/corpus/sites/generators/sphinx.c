/* Sphinx with MyST, and Jupyter Book 1, which is built on it: the profile and its settings. */
#include "corpus/sites/generators/sphinx.h"

#include "corpus/sites/generators/generator.h"
#include "corpus/sites/generators/python_settings.h"

enum effect {
    EFFECT_NONE,
    EFFECT_OBJECTS, /* it adds names that a link can use */
    EFFECT_PAGES,   /* it also writes pages about them */
};

static const struct {
    const char *name;
    enum effect effect;
} known_extensions[] = {
    {"myst_parser"},
    {"myst_nb"},
    {"nbsphinx"},
    {"notfound.extension"},
    {"sphinx.ext.coverage"},
    {"sphinx.ext.doctest"},
    {"sphinx.ext.duration"},
    {"sphinx.ext.extlinks"},
    {"sphinx.ext.githubpages"},
    {"sphinx.ext.graphviz"},
    {"sphinx.ext.ifconfig"},
    {"sphinx.ext.linkcode"},
    {"sphinx.ext.mathjax"},
    {"sphinx.ext.napoleon"},
    {"sphinx.ext.todo"},
    {"sphinx.ext.viewcode"},
    {"sphinx_autodoc_typehints"},
    {"sphinx_copybutton"},
    {"sphinx_design"},
    {"sphinx_external_toc"},
    {"sphinx_inline_tabs"},
    {"sphinx_pyscript"},
    {"sphinx_rtd_theme"},
    {"sphinx_sitemap"},
    {"sphinx_tabs.tabs"},
    {"sphinx_tippy"},
    {"sphinx_togglebutton"},
    {"sphinxcontrib.jquery"},
    {"sphinxcontrib.mermaid"},
    {"sphinxcontrib.spelling"},
    {"sphinxext.opengraph"},
    {"sphinxext.rediraffe"},
    {"breathe", EFFECT_OBJECTS},
    {"numpydoc", EFFECT_OBJECTS},
    {"sphinx.ext.autodoc", EFFECT_OBJECTS},
    {"sphinx.ext.autosectionlabel", EFFECT_OBJECTS},
    {"sphinx.ext.intersphinx", EFFECT_OBJECTS},
    {"autoapi.extension", EFFECT_PAGES},
    {"autodoc2", EFFECT_PAGES},
    {"sphinx.ext.autosummary", EFFECT_PAGES},
};

/* Jupyter Book keeps Sphinx's settings under `sphinx: config:`. */
struct sphinx_settings {
    const struct site_reader *reader;
    struct str python;
    const struct yaml *book;
};

static bool is_book(const char *marker)
{
    return text_equal(path_name(marker), "_toc.yml");
}

static bool is_marker(const struct site_reader *reader, const char *marker)
{
    struct str text = site_read(reader, marker);

    if (is_book(marker))
        return site_setting(reader, marker, "root") != NULL;
    return str_find(text, str_of("myst")) || str_find(text, str_of("recommonmark")) ||
           str_find(text, str_of("m2r"));
}

static const char *find_content(const struct site_reader *reader, const char *marker)
{
    return text_starts(marker, "../") ? "" : path_folder(reader->arena, marker);
}

static struct python_setting setting(const struct sphinx_settings *settings, const char *name)
{
    struct arena *arena = settings->reader->arena;
    const struct yaml *sphinx = yaml_get(settings->book, "sphinx");
    const struct yaml *value = yaml_get(yaml_get(sphinx, "config"), name);

    if (text_equal(name, "extensions"))
        value = yaml_get(sphinx, "extra_extensions");
    if (!value)
        value = yaml_get(settings->book, name);
    if (!value)
        value = yaml_get(yaml_get(settings->book, "parse"), name);
    return value ? (struct python_setting){true, false, yaml_texts(arena, value)}
                 : python_setting(arena, settings->python, name);
}

static const char *last_value(const struct sphinx_settings *settings, const char *name)
{
    struct strings texts = setting(settings, name).texts;

    return texts.count ? texts.items[texts.count - 1] : NULL;
}

static bool is_on(const struct sphinx_settings *settings, const char *name)
{
    const char *value = last_value(settings, name);

    return value && strchr("Tty1", *value) && *value;
}

static void read_extension(const struct sphinx_settings *settings, const char *name,
                           struct site *site, struct sphinx *sphinx)
{
    static const char *const usual[] = {"apidocs", "autoapi",    "generated", "_autosummary",
                                        "api",     "_generated", "stubs"};
    static const char *const keys[] = {"autodoc2_output_dir", "autoapi_root"};
    struct arena *arena = settings->reader->arena;
    size_t row = 0;

    while (row < COUNT_OF(known_extensions) && !text_equal(known_extensions[row].name, name))
        row++;
    if (row == COUNT_OF(known_extensions)) {
        site_unmodelled(settings->reader, site, REACH_ALL, "the extension '%s' (%s)", name,
                        site->marker);
        return;
    }
    sphinx->has_objects |= known_extensions[row].effect != EFFECT_NONE;
    if (known_extensions[row].effect != EFFECT_PAGES || sphinx->built.count)
        return;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        PUSH(arena, &sphinx->built, usual[i]);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (last_value(settings, keys[i]))
            PUSH(arena, &sphinx->built, path_name(last_value(settings, keys[i])));
    }
}

static void note_unmodelled(const struct sphinx_settings *settings, struct site *site)
{
    static const struct {
        const char *name;
        unsigned reach;
        bool only_if_computed;
    } rows[] = {
        {"extensions", REACH_ALL, true},           {"myst_heading_anchors", REACH_ANCHORS, true},
        {"myst_heading_slug_func", REACH_ANCHORS}, {"html_extra_path", REACH_FILES},
        {"html_additional_pages", REACH_FILES},    {"source_parsers", REACH_ALL},
    };
    const struct site_reader *reader = settings->reader;

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct python_setting found = setting(settings, rows[i].name);

        if (found.computed || (found.texts.count && !rows[i].only_if_computed))
            site_unmodelled(reader, site, rows[i].reach, "the setting '%s' (%s)", rows[i].name,
                            site->marker);
    }
    if (str_find(settings->python, str_of(".connect(")) ||
        str_find(settings->python, str_of("transform(")) ||
        str_find(settings->python, str_of(" import *")) ||
        yaml_get(yaml_get(settings->book, "sphinx"), "local_extensions"))
        site_unmodelled(reader, site, REACH_ALL, "the project's own build code (%s)", site->marker);
}

/* The builder is chosen outside conf.py, and only Read the Docs has a settled place for it. */
static bool uses_dirhtml(const struct site_reader *reader)
{
    const char *root = path_relative(reader->arena, reader->source->prefix, "");

    EACH_NAME (name, LIST(".readthedocs.yaml", ".readthedocs.yml")) {
        if (str_find(site_read(reader, path_join(reader->arena, root, *name)), str_of("dirhtml")))
            return true;
    }
    return false;
}

static void read_settings(const struct site_reader *reader, struct site *site)
{
    struct arena *arena = reader->arena;
    struct sphinx *sphinx = NEW(arena, struct sphinx);
    struct sphinx_settings settings = {reader, site_read(reader, site->marker)};

    if (is_book(site->marker)) {
        const char *path = path_join(arena, path_folder(arena, site->marker), "_config.yml");
        struct yaml_problem problem;

        settings = (struct sphinx_settings){reader, str_of(""),
                                            yaml_read(arena, site_read(reader, path), &problem)};
        if (!settings.book)
            site_unmodelled(reader, site, REACH_ALL, "settings that cannot be read (%s)", path);
    }

    struct strings extensions = setting(&settings, "extensions").texts;
    const char *depth = last_value(&settings, "myst_heading_anchors");

    *sphinx = (struct sphinx){
        .prefix = reader->source->prefix,
        .excluded = setting(&settings, "exclude_patterns").texts,
        .heading_anchors = depth ? strtol(depth, NULL, 10) : 0,
        .has_objects = setting(&settings, "intersphinx_mapping").present,
        .folder_urls = uses_dirhtml(reader),
        .plain_links = is_on(&settings, "myst_all_links_external") ||
                       is_on(&settings, "myst_commonmark_only") ||
                       is_on(&settings, "myst_gfm_only"),
    };
    site->settings = sphinx;
    EACH (name, &extensions)
        read_extension(&settings, *name, site, sphinx);
    if (sphinx->plain_links)
        site_unmodelled(reader, site, REACH_ALL, "links that MyST leaves as written (%s)",
                        site->marker);
    note_unmodelled(&settings, site);
}

const struct profile sphinx_profile = {
    .name = "sphinx",
    .title = "Sphinx",
    .markers = LIST("conf.py", "source/conf.py", "docs/conf.py", "doc/conf.py",
                    "docs/source/conf.py", "doc/source/conf.py", "_toc.yml", "docs/_toc.yml"),
    .content = "",
    .entries = LIST("index.md", "contents.md", "intro.md", "README.md"),
    .lists_pages = true,
    .rendered = true,
    .is_marker = is_marker,
    .find_content = find_content,
    .read_settings = read_settings,
    .slugs = sphinx_slugs,
    .more_anchors = sphinx_more_anchors,
    .build_table = sphinx_build_table,
    .resolve = sphinx_resolve,
    .spell = sphinx_spell,
};
