#include "corpus/page/blocks.h"

#include "corpus/page/markdown.h"

/* Where a block stands. */
struct nesting {
    int depth;
    int group;
    int step;
    bool quoted;
};

struct builder {
    struct arena *arena;
    struct markdown markdown;
    struct blocks blocks;
    int groups;
    struct block block; /* the one being built */
    struct piece piece; /* the same; its text is still in `pending` */
    struct buf pending;
    struct buf text;
};

enum {
    MAX_DEPTH = 400 /* of images within images; deeper ones are read flat */
};

static void finish_piece(struct builder *builder)
{
    struct piece piece = builder->piece;

    if (builder->pending.len == 0 && !piece.target)
        return;
    piece.text =
        (struct str){str_copy(builder->arena, buf_str(&builder->pending)), builder->pending.len};
    PUSH(builder->arena, &builder->block.pieces, piece);
    buf_add(&builder->text, piece.text);
    builder->pending.len = 0;
    builder->piece = (struct piece){0};
}

/* Returns where the text goes. Neighbouring text of one link, or of none, is one piece. */
static struct buf *open_piece(struct builder *builder, enum piece_kind kind,
                              const struct link *link)
{
    const char *target = link ? link->target : NULL;

    if (kind != PIECE_TEXT || builder->piece.kind != PIECE_TEXT || builder->piece.target != target)
        finish_piece(builder);
    builder->piece = (struct piece){.kind = kind, .target = target};
    if (link) {
        builder->piece.form = link->form;
        builder->piece.embed = link->embed;
    }
    return &builder->pending;
}

static void add_text(struct builder *builder, struct str text, const struct link *around)
{
    struct str bytes = builder->markdown.marks.bytes;

    while (text.len) {
        struct str before;
        const struct link_mark *mark = marks_next(&builder->markdown.marks, &text, &before);
        struct link link;

        if (before.len)
            buf_add(open_piece(builder, PIECE_TEXT, around), before);
        if (mark && markdown_marked_link(builder->arena, bytes, mark, &link))
            buf_add(open_piece(builder, PIECE_TEXT, &link),
                    link.form == LINK_WIKI ? wikilink_text(bytes, mark) : str_of(""));
        else if (mark)
            buf_add(open_piece(builder, PIECE_TEXT, around), span_text(bytes, mark->covered));
    }
}

static void add_inlines(struct builder *builder, cmark_node *parent, const struct link *around,
                        int depth);

static void add_link(struct builder *builder, cmark_node *node, int depth)
{
    struct link link;
    bool real = markdown_link(builder->arena, &builder->markdown, node, 0, &link);
    cmark_node_type first = cmark_node_get_type(cmark_node_first_child(node));

    /* A link with no text of its own still gets a piece. */
    if (real && (first == CMARK_NODE_NONE || first == CMARK_NODE_IMAGE))
        open_piece(builder, PIECE_TEXT, &link);
    if (!real)
        buf_text(open_piece(builder, PIECE_TEXT, NULL), "[");
    add_inlines(builder, node, real ? &link : NULL, depth + 1);
    if (!real)
        buf_format(open_piece(builder, PIECE_TEXT, NULL), "](%s)", link.target);
}

static void add_inlines(struct builder *builder, cmark_node *parent, const struct link *around,
                        int depth)
{
    const struct link_marks *marks = &builder->markdown.marks;

    for (cmark_node *node = cmark_node_first_child(parent); node;) {
        cmark_node_type type = cmark_node_get_type(node);
        bool link = (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) && depth < MAX_DEPTH;

        if (link)
            add_link(builder, node, depth);
        else if (type == CMARK_NODE_TEXT)
            add_text(builder, markdown_literal(node), around);
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            buf_char(open_piece(builder, PIECE_TEXT, around), ' ');
        else if (type == CMARK_NODE_CODE)
            marks_restore(marks, markdown_literal(node), open_piece(builder, PIECE_CODE, around));
        else if (type == CMARK_NODE_HTML_INLINE)
            marks_restore(marks, markdown_literal(node), open_piece(builder, PIECE_HTML, around));
        node = link ? markdown_skip(node, parent) : markdown_next(node, parent);
    }
}

static void open_block(struct builder *builder, enum block_kind kind, cmark_node *node,
                       struct nesting place)
{
    int line = markdown_line(&builder->markdown, node);
    int last_line = markdown_last_line(&builder->markdown, node);

    builder->block = (struct block){
        .kind = kind,
        .line = line,
        .last_line = last_line > line ? last_line : line,
        .level = kind == BLOCK_HEADING ? cmark_node_get_heading_level(node) : place.depth,
        .group = place.group,
        .step = place.step,
        .quoted = place.quoted,
        .info = "",
    };
    builder->text.len = 0;
}

static void finish_block(struct builder *builder)
{
    finish_piece(builder);
    builder->block.text =
        (struct str){str_copy(builder->arena, buf_str(&builder->text)), builder->text.len};
    PUSH(builder->arena, &builder->blocks, builder->block);
}

static void add_verbatim(struct builder *builder, cmark_node *node, struct nesting place)
{
    bool code = cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK;
    const struct link_marks *marks = &builder->markdown.marks;
    struct buf info = {.arena = builder->arena};

    open_block(builder, code ? BLOCK_CODE : BLOCK_HTML, node, place);
    marks_restore(marks, str_of(cmark_node_get_fence_info(node)), &info);
    builder->block.info = buf_str(&info).ptr;
    if (!code)
        builder->block.last_line =
            builder->block.line + (int)str_count(markdown_literal(node), '\n') - 1;
    marks_restore(marks, markdown_literal(node),
                  open_piece(builder, code ? PIECE_CODE : PIECE_HTML, NULL));
    finish_block(builder);
}

/* A table that follows a paragraph directly is given that paragraph's first line, so the head's
 * line is counted back from the table's end. */
static void add_table(struct builder *builder, cmark_node *table, struct nesting place)
{
    cmark_node *head = cmark_node_first_child(table);
    cmark_node *first_row = cmark_node_next(head);
    int head_line = first_row ? markdown_line(&builder->markdown, first_row) - 2
                              : markdown_last_line(&builder->markdown, table) - 1;

    place.group = ++builder->groups;
    for (cmark_node *row = head; row; row = cmark_node_next(row)) {
        open_block(builder, row == head ? BLOCK_TABLE_HEAD : BLOCK_TABLE_ROW, row, place);
        if (row == head)
            builder->block.line = head_line;
        builder->block.last_line = builder->block.line;
        for (cmark_node *cell = cmark_node_first_child(row); cell; cell = cmark_node_next(cell)) {
            finish_piece(builder);
            if (builder->block.pieces.count)
                buf_text(&builder->text, " | ");
            PUSH(builder->arena, &builder->block.pieces,
                 (struct piece){.kind = PIECE_CELL, .text = str_of("")});
            add_inlines(builder, cell, NULL, 0);
        }
        finish_block(builder);
    }
}

static void add_children(struct builder *builder, cmark_node *parent, struct nesting place);

static void add_list(struct builder *builder, cmark_node *list, struct nesting place)
{
    bool numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;

    place = (struct nesting){place.depth + 1, ++builder->groups, 0, place.quoted};
    for (cmark_node *item = cmark_node_first_child(list); item; item = cmark_node_next(item)) {
        place.step += numbered;
        add_children(builder, item, place);
    }
}

static void add_children(struct builder *builder, cmark_node *parent, struct nesting place)
{
    for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);

        if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING) {
            open_block(builder, type == CMARK_NODE_HEADING ? BLOCK_HEADING : BLOCK_PARAGRAPH, node,
                       place);
            add_inlines(builder, node, NULL, 0);
            finish_block(builder);
        } else if (type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_HTML_BLOCK) {
            add_verbatim(builder, node, place);
        } else if (type == CMARK_NODE_LIST) {
            add_list(builder, node, place);
        } else if (type == CMARK_NODE_BLOCK_QUOTE) {
            add_children(builder, node,
                         (struct nesting){place.depth, place.group, place.step, true});
        } else if (type != CMARK_NODE_THEMATIC_BREAK) {
            add_table(builder, node, place);
        }
    }
}

struct blocks page_blocks(struct arena *arena, const struct page *page)
{
    if (page->past_limit)
        return (struct blocks){0};

    AUTO_ARENA struct arena *scratch = arena_new();
    struct builder builder = {
        .arena = arena,
        .markdown = markdown_parse(scratch, page),
        .pending = {.arena = scratch},
        .text = {.arena = scratch},
    };

    if (builder.markdown.root)
        add_children(&builder, builder.markdown.root, (struct nesting){0});
    return builder.blocks;
}
