#include "agenda/drift/file_parts.h"

#include "agenda/drift/word_list.h"
#include "base/path.h"
#include "corpus/vendored.h"

static const char no_names[] =
    "md markdown mdx rst adoc asciidoc org rdoc tex txt po pot csv tsv jsonl ndjson log lock sum "
    "lockb map snap svg png jpg jpeg gif webp ico pdf mp4 webm woff woff2 ttf otf eot zip gz xz "
    "tgz jar wasm bin db patch diff pem crt cast";
static const char prose_names[] = "changelog changes history news license licence copying notice "
                                  "authors contributors readme";
static const char support_folders[] =
    "test tests testdata test-data test_data __tests__ __mocks__ __snapshots__ spec specs e2e "
    "fixtures __fixtures__ t example examples _examples sample samples demo demos bench benches "
    "benchmark benchmarks eval evals fuzz doc docs book website playground locale locales translations";
static const char test_words[] = "test tests spec conftest";
static const char support_stems[] = "demo example tsconfig dockerfile eslint";
static const char manifests[] =
    "package.json cargo.toml go.mod pyproject.toml setup.py setup.cfg gemfile pom.xml build.gradle "
    "build.gradle.kts composer.json mix.exs pubspec.yaml mkdocs.yml flake.nix tox.ini";

static struct str extension_of(const char *name)
{
    const char *extension = path_extension(name);

    return str_of(extension + (*extension == '.'));
}

static bool holds_no_names(const char *name)
{
    bool is_built = strstr(name, ".min.") || strstr(name, "-lock.");

    if (text_equal(name, "CMakeLists.txt"))
        return false;
    return is_built || word_list_has(no_names, extension_of(name)) ||
           word_list_has(prose_names, str_of(name));
}

static bool is_test_name(const char *name)
{
    struct str stem = {name, strlen(name) - strlen(path_extension(name))};
    bool has_several_words = strcspn(name, "._-") < stem.len;

    return (has_several_words && word_list_meets(test_words, stem)) || str_is(stem, "tests") ||
           str_ends(stem, "Test") || str_ends(stem, "Tests");
}

static bool has_folder_of(const char *list, struct str path)
{
    for (struct str folder; str_next(&path, '/', &folder) && path.len > 0;) {
        if (word_list_has(list, folder))
            return true;
    }
    return false;
}

bool path_is_manifest(const char *path)
{
    return word_list_has(manifests, str_of(path_name(path)));
}

bool path_is_stencil(struct str path)
{
    return word_list_meets("template templates generators scaffold skeleton fixtures testdata",
                           path);
}

struct str command_of_file(const char *path)
{
    const char *name = path_name(path);
    struct str stem = {name, strcspn(name, ".")};
    struct str folders = {path, (size_t)(name - path)};

    if (!has_folder_of("cmd cmds command commands subcommands", str_of(path)))
        return str_of("");
    if (!word_list_has("mod index __init__", stem))
        return stem;
    while (str_next(&folders, '/', &stem) && folders.len > 0)
        continue;
    return stem;
}

static bool sets_up_tool(const char *name)
{
    return *name == '.' || strstr(name, ".config.") || path_is_manifest(name) ||
           word_list_has(support_stems, (struct str){name, strcspn(name, ".")}) ||
           strstr(name, ".example") || strstr(name, ".sample");
}

enum file_part file_part_of(const char *path)
{
    const char *name = path_name(path);
    struct str folders = {path, (size_t)(name - path)};
    bool supports = false;

    if (holds_no_names(name))
        return PART_NONE;
    if (path_is_foreign(path))
        return PART_FOREIGN;
    for (struct str folder; str_next(&folders, '/', &folder);) {
        if (str_is(folder, "_meta"))
            return PART_NONE;

        supports |= str_starts(folder, ".") || word_list_has(support_folders, folder);
    }
    supports |= sets_up_tool(name) || is_test_name(name);
    return supports ? PART_SUPPORT : PART_PRODUCT;
}
