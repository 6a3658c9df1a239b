#include "fix/link_target.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/page/syntax.h"
#include "corpus/text/mirror_trees.h"
#include "corpus/text/name_match.h"
#include "fix/answer.h"
#include "fix/file_history.h"

#include <strings.h>

struct target_finder {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct past *past;
    struct trees *trees;
    struct file_history *renames;
    struct map by_key;      /* name_key() -> struct strings * of files */
    struct map by_slip_key; /* the same by name_slip_key(), of pages */
    struct map by_alias;    /* the same by name_key() of a page's aliases */
    struct map gone;        /* the last name of an old path, folded -> struct strings * of them */
    struct map former;      /* today's path -> struct strings * of old ones */
    struct map listed;      /* the files that the entry page lists */
    struct map listed_dead; /* wanted_key() of its entries that lead nowhere */
    struct map used_words;  /* word -> bool * */
};

/* A dead link, taken apart. Paths have no page extension and no folder page's name. */
struct wanted {
    const struct page *from;
    const struct link *link;
    const char *written; /* its address less any "../" */
    const char *place;   /* where the file would be, from the wiki's root */
    bool folder_page;    /* the address ends in README.md or its kind */
    bool html;           /* it ends in .html, and so may mean a template and not a page */
    bool by_name;        /* a wikilink that does not say where to start */
};

/* Where a wiki keeps a page for each source, which may share its name with a page on the topic. */
static const char source_folders[] = "sources source summaries summary papers";

/* What editors and exporters call an attachment, with a number to tell it from the next. */
static const char generic_attachments[] = "image img untitled figure fig picture screenshot";

/* "a/b.md" and "a/b/README.md" both give "a/b". */
static const char *bare(struct arena *arena, const char *path)
{
    const char *extension = path_extension(path);

    if (!path_is_page(path_name(path)) && strcasecmp(extension, ".html") != 0)
        return path;
    if (path_is_folder_page(path) || text_equal(path_name(path), "index.html"))
        return path_folder(arena, path);
    return str_copy(arena, (struct str){path, strlen(path) - strlen(extension)});
}

/* A file in .trash/ or in an ignored folder was put out of the wiki, and a vendored one never was
 * in it. */
static bool may_be_target(const struct snapshot *snapshot, const char *path)
{
    const char *inner = path;

    while (text_starts(inner, "../"))
        inner += strlen("../");
    return !path_is_meta(path) && !path_is_hidden(inner) &&
           !source_is_vendored(snapshot->source, path) &&
           snapshot_kind(snapshot, path) == FILE_REGULAR &&
           (!path_is_page(path) || !globs_cover(&snapshot->policy.ignore, path));
}

static void index_aliases(struct target_finder *finder, const struct page *page)
{
    struct strings aliases = yaml_texts(finder->arena, yaml_get(page->fields, "aliases"));

    EACH (alias, &aliases)
        strings_map_add(&finder->by_alias, name_key(finder->arena, *alias), page->path);
}

static void index_files(struct target_finder *finder)
{
    struct arena *arena = finder->arena;

    finder->by_key.arena = finder->by_slip_key.arena = finder->by_alias.arena = arena;
    EACH (node, &finder->snapshot->nodes)
        index_aliases(finder, node->page);
    EACH (file, &finder->snapshot->files) {
        const char *name = path_name(bare(arena, file->path));

        if (!may_be_target(finder->snapshot, file->path))
            continue;
        strings_map_add(&finder->by_key, name_key(arena, name), file->path);
        if (path_is_page(file->path))
            strings_map_add(&finder->by_slip_key, name_slip_key(arena, name), file->path);
    }
}

static void index_renames(struct target_finder *finder)
{
    struct arena *arena = finder->arena;

    if (finder->renames)
        return;
    finder->gone.arena = finder->former.arena = arena;
    finder->renames = file_history_new(arena, finder->snapshot, finder->past);

    struct strings gone = file_history_removed(finder->renames);

    EACH (old, &gone) {
        const char *now = file_history_guess(finder->renames, *old);

        strings_map_add(&finder->gone, unicode_fold(arena, str_of(path_name(bare(arena, *old)))),
                        *old);
        if (now)
            strings_map_add(&finder->former, now, *old);
    }
}

struct target_finder *link_target_finder(struct arena *arena, const struct snapshot *snapshot,
                                         const struct past *past)
{
    struct target_finder *finder = NEW(arena, struct target_finder);

    *finder = (struct target_finder){arena, snapshot, past, trees_new(arena, snapshot),
                                     .used_words = {.arena = arena}};
    return finder;
}

static struct wanted take_apart(const struct target_finder *finder, const struct page *from,
                                const struct link *link)
{
    struct arena *arena = finder->arena;
    const char *address = address_of(arena, link).path;
    const char *path = path_clean(arena, address + (*address == '/'));
    const char *in_repository = path_inside(finder->snapshot->source->prefix, path);
    struct wanted wanted = {from, link};

    if (*address == '/' && in_repository)
        path = in_repository;
    wanted.folder_page = path_is_folder_page(path_name(path));
    wanted.html = text_ends(path, ".html");
    wanted.by_name = link->form == LINK_WIKI && !address_is_relative(address) && *address != '/';
    wanted.written = wanted.place = bare(arena, path);
    if (*address != '/' && !(wanted.by_name && strchr(address, '/')))
        wanted.place =
            path_clean(arena, path_join(arena, path_folder(arena, from->path), wanted.place));
    if (path_inside("..", from->path) &&
        source_path(arena, finder->snapshot->source, "", wanted.place))
        wanted.place = source_path(arena, finder->snapshot->source, "", wanted.place);
    while (text_starts(wanted.written, "../") || text_equal(wanted.written, ".."))
        wanted.written += size_min(3, strlen(wanted.written));
    return wanted;
}

static struct str wanted_key(const struct wanted *wanted)
{
    return str_of(wanted->by_name ? wanted->written : wanted->place);
}

static void index_entries(struct target_finder *finder)
{
    const struct page *index = finder->snapshot->entry;

    finder->listed.arena = finder->listed_dead.arena = finder->arena;
    for (size_t i = 0; index && i < index->links.count; i++) {
        const struct link *link = &index->links.items[i];
        const struct target *target = &snapshot_node(finder->snapshot, index->path)->targets[i];

        if (!opens_list_item(index->bytes, link->span.start))
            continue;
        if (target->path) {
            map_add(&finder->listed, str_of(target->path));
        } else if (target->state == TARGET_NO_FILE) {
            struct wanted wanted = take_apart(finder, index, link);

            map_add(&finder->listed_dead, wanted_key(&wanted));
        }
    }
}

static void index_once(struct target_finder *finder)
{
    if (finder->by_key.arena)
        return;
    index_files(finder);
    index_renames(finder);
    index_entries(finder);
}

/* How many names, from the last one back, two paths have in common. */
static size_t common_tail(struct arena *arena, const char *a, const char *b)
{
    size_t count = 0;

    while (*a && *b && text_equal(name_key(arena, path_name(a)), name_key(arena, path_name(b)))) {
        a = path_folder(arena, a);
        b = path_folder(arena, b);
        count++;
    }
    return count;
}

/* The files that the link led to before they were removed. */
static struct strings former_targets(const struct target_finder *finder,
                                     const struct wanted *wanted)
{
    struct arena *arena = finder->arena;
    const char *name = unicode_fold(arena, str_of(path_name(wanted->place)));
    struct strings olds = strings_map_get(&finder->gone, name);
    size_t names = str_count(str_of(wanted->written), '/') + 1;
    struct strings found = {0};

    EACH (old, &olds) {
        const char *was = bare(arena, *old);

        if (wanted->by_name ? common_tail(arena, wanted->written, was) == names
                            : text_equal(was, wanted->place))
            PUSH(arena, &found, *old);
    }

    const struct profile *profile = finder->snapshot->profile;

    if (found.count || !finder->gone.count || !(profile->rendered || profile->own_wikilinks))
        return found;

    /* A site's URL, or a wiki's name for a page, need not look like the path of its file. */
    const char *was =
        snapshot_resolve(arena, file_history_restored(finder->renames), wanted->from, wanted->link)
            .path;

    if (was && snapshot_kind(finder->snapshot, was) == FILE_ABSENT)
        PUSH(arena, &found, was);
    return found;
}

static struct answer renamed_in_git(struct target_finder *finder, const struct wanted *wanted)
{
    struct strings olds = former_targets(finder, wanted);
    struct answer answer = {0};

    EACH (old, &olds) {
        const char *path = file_history_follow(finder->renames, *old);

        if (path && may_be_target(finder->snapshot, path))
            offer(&answer, path);
    }
    return answer;
}

/* Rejects an answer that git or the index shows to be another page: one that already existed beside
 * the deleted page, or one that the index lists as well as the dead link. */
static struct answer unless_ruled_out(struct target_finder *finder, const struct wanted *wanted,
                                      struct answer answer)
{
    struct strings olds = former_targets(finder, wanted);

    answer.ambiguous |= answer.text && map_has(&finder->listed, str_of(answer.text)) &&
                        map_has(&finder->listed_dead, wanted_key(wanted));
    for (size_t i = 0; answer.text && i < olds.count; i++)
        answer.ambiguous |= file_history_rules_out(finder->renames, olds.items[i], answer.text);
    return answer;
}

/* The page itself was moved, and the link still holds from where it was, or led from there to a
 * file that has moved too. */
static struct answer left_behind(struct target_finder *finder, const struct wanted *wanted)
{
    struct strings olds = strings_map_get(&finder->former, wanted->from->path);
    struct answer answer = {0};

    EACH (old, &olds) {
        struct page then = *wanted->from;

        then.path = *old;

        const char *path =
            snapshot_resolve(finder->arena, finder->snapshot, &then, wanted->link).path;
        struct wanted from_there = take_apart(finder, &then, wanted->link);
        struct answer found = path ? (struct answer){path} : renamed_in_git(finder, &from_there);

        if (found.text && file_history_follow(finder->renames, *old)) {
            offer(&answer, found.text);
            answer.ambiguous |= found.ambiguous;
        }
    }
    return answer;
}

static bool is_about_source(struct arena *arena, const char *path)
{
    return word_among(name_key(arena, path_name(path_folder(arena, path))), source_folders);
}

/* False when `path` is another kind of page than the link asks for: a raw source in place of its
 * summary, or the same page in another version or language. */
static bool may_stand_in(struct target_finder *finder, const struct wanted *wanted,
                         const char *path)
{
    const struct policy *policy = &finder->snapshot->policy;
    const char *meant = text_format(finder->arena, "%s%s", wanted->place,
                                    wanted->folder_page ? "/index.md" : ".md");
    const char *written = text_format(finder->arena, "%s.md", wanted->written);
    bool source = policy_read_only(policy, meant) || policy_read_only(policy, written);

    if (strchr(written, '/') &&
        is_about_source(finder->arena, written) != is_about_source(finder->arena, path))
        return false;
    return source == policy_read_only(policy, path) && !trees_apart(finder->trees, meant, path);
}

static bool is_generic_attachment(struct arena *arena, const char *path)
{
    struct strings words = name_words(arena, str_of(path_stem(arena, path)));

    EACH (word, &words) {
        size_t letters = strcspn(*word, "0123456789");

        if (strlen(*word) > letters + strlen("999") ||
            (letters &&
             !word_among(str_copy(arena, (struct str){*word, letters}), generic_attachments)))
            return false;
    }
    return !path_is_page(path);
}

/* Scores how much of the link's path matches this file's path; 0 when too little does. */
static size_t likeness(struct target_finder *finder, const struct wanted *wanted, const char *path)
{
    struct arena *arena = finder->arena;
    const char *name = path_name(wanted->written);
    const char *in_repository = path_join(arena, finder->snapshot->source->prefix, path);
    size_t names = str_count(str_of(wanted->written), '/') + 1;
    size_t tail = common_tail(arena, wanted->written, bare(arena, in_repository));
    bool same_name = strcasecmp(name, path_name(bare(arena, path))) == 0;

    if (text_equal(unicode_fold(arena, str_of(bare(arena, path))),
                   unicode_fold(arena, str_of(wanted->place))))
        return SIZE_MAX;
    /* A folder outside the wiki may be another project. */
    if (text_starts(wanted->place, "../") && tail < names)
        return 0;
    if (is_generic_attachment(arena, path))
        return 0;
    if (tail < size_min(names, 2) && (wanted->html || name_is_generic(arena, name)))
        return 0;
    return tail * 2 + same_name;
}

/* A file of the same name, or of another slug of it, in any folder. */
static struct answer named_alike(struct target_finder *finder, const struct wanted *wanted)
{
    const char *key = name_key(finder->arena, path_name(wanted->written));
    struct strings paths = strings_map_get(&finder->by_key, key);
    struct answer answer = {0};
    size_t best = 1;

    /* An empty key is right only for the root's own index. */
    if (!*key && !(wanted->folder_page && !*wanted->written))
        return answer;
    EACH (path, &paths) {
        if (!may_stand_in(finder, wanted, *path))
            continue;

        size_t score = likeness(finder, wanted, *path);

        if (score > best)
            answer = (struct answer){0};
        if (score >= best) {
            best = score;
            offer(&answer, *path);
        }
    }
    return unless_ruled_out(finder, wanted, answer);
}

/* Between spaces or before punctuation, with any first letter, and outside a wikilink. */
static bool in_prose(const struct page *page, const char *word)
{
    const char *text = page->bytes.ptr;
    size_t length = strlen(word);
    size_t uses = 0;

    for (const char *at = strstr(text, word + 1); at; at = strstr(at + 1, word + 1))
        uses += at > text && (at == text + 1 || strchr(" \n*\"", at[-2])) &&
                strncasecmp(at - 1, word, 1) == 0 && strchr(" .,;:!?*\"')\r\n", at[length - 1]);
    for (size_t i = 0; uses && i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        const char *at = link->form == LINK_WIKI ? strcasestr(link->target, word) : NULL;

        uses -= at && at > link->target && at[-1] == ' ' && at[length] == ' ';
    }
    return uses > 0;
}

/* A word that occurs in the wiki's prose is no typing error. The link asks for a page that is not
 * written yet. */
static bool is_used_word(struct target_finder *finder, const char *word)
{
    bool *used = map_get(&finder->used_words, str_of(word));

    if (!used) {
        used = NEW(finder->arena, bool);
        EACH (node, &finder->snapshot->nodes)
            *used = *used || in_prose(node->page, word);
        map_put(&finder->used_words, str_of(word), used);
    }
    return *used;
}

/* True when the difference counts as a typing error. A name that the page displays was probably
 * read by its author, so it needs stronger evidence than one hidden in a link's target. */
static bool is_slip(struct target_finder *finder, const struct wanted *wanted,
                    const struct slip *slip)
{
    bool shown = wanted->link->form == LINK_WIKI || strcasestr(wanted->link->label, slip->word);
    bool capitalised = !strstr(wanted->link->target, slip->word);

    /* Capitalised names that differ only at the end, such as Martin and Martina, are two names. */
    return !shown ||
           (slip->evident && !(slip->at_end && capitalised) && !is_used_word(finder, slip->word));
}

static struct answer misspelt(struct target_finder *finder, const struct wanted *wanted)
{
    struct arena *arena = finder->arena;
    const char *name = path_name(wanted->written);
    const char *folder = path_folder(arena, wanted->place);
    struct strings paths = strings_map_get(&finder->by_slip_key, name_slip_key(arena, name));
    struct strings aliased = strings_map_get(&finder->by_alias, name_key(arena, name));
    bool anywhere = wanted->by_name && !strchr(wanted->written, '/');
    struct answer answer = {0};

    EACH (path, &paths) {
        if (!anywhere && !path_inside(folder, *path))
            continue;

        AUTO_ARENA struct arena *scratch = arena_new();
        const char *other = bare(scratch, *path);
        struct slip slip;

        if ((anywhere || text_equal(path_folder(scratch, other), folder)) &&
            name_slip(scratch, name, path_name(other), &slip) &&
            may_stand_in(finder, wanted, *path)) {
            slip.word = text_copy(arena, slip.word);
            offer(&answer, *path);
            answer.ambiguous |= !is_slip(finder, wanted, &slip);
        }
    }
    /* The link is no typing error if it matches an alias of another page. */
    EACH (path, &aliased)
        answer.ambiguous |= !text_equal(*path, answer.text);
    return unless_ruled_out(finder, wanted, answer);
}

struct found_file link_target_find(struct target_finder *finder, const struct page *from,
                                   const struct link *link)
{
    /* The surest first. A rule that finds two files ends the search. */
    static const struct {
        struct answer (*find)(struct target_finder *, const struct wanted *);
        enum found_by name;
    } rules[] = {
        {renamed_in_git, FOUND_IN_GIT},
        {left_behind, FOUND_IN_GIT},
        {named_alike, FOUND_BY_NAME},
        {misspelt, FOUND_BY_SPELLING},
    };
    struct wanted wanted = take_apart(finder, from, link);

    index_once(finder);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct answer answer = rules[i].find(finder, &wanted);
        bool guesses_own_page =
            rules[i].name != FOUND_IN_GIT && text_equal(answer.text, from->path);

        if (answer.text && (answer.ambiguous || guesses_own_page))
            break;
        if (answer.text)
            return (struct found_file){answer.text, rules[i].name};
    }
    return (struct found_file){0};
}

bool link_target_once_existed(struct target_finder *finder, const struct page *from,
                              const struct link *link)
{
    struct wanted wanted = take_apart(finder, from, link);

    index_renames(finder);
    return former_targets(finder, &wanted).count || left_behind(finder, &wanted).text;
}

const char *link_target_by_alias(struct target_finder *finder, const struct link *link)
{
    const char *key = name_key(finder->arena, address_of(finder->arena, link).path);
    struct answer answer = {0};

    index_once(finder);

    struct strings paths = strings_map_get(&finder->by_alias, key);

    EACH (path, &paths)
        offer(&answer, *path);
    return link->form == LINK_WIKI && *key && !answer.ambiguous ? answer.text : NULL;
}
