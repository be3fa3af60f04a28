// Rewrites strokes as the fewest polylines. Pieces that lie on one line and meet are merged, and
// Hierholzer's walk then covers the rest, with an imaginary hub joined to every odd vertex.
#include <stdlib.h>

#include "font/snap.h"

#define HUB 0x10000U // Past every vertex_of().

struct piece {
    wb_font_point from, to; // In order of x, then y. Equal for a dot.
    int across, down;       // The direction, in lowest terms.
};

typedef LIST(struct piece) piece_list;

// One end of an edge.
struct link {
    uint32_t from, to, edge;
};

struct graph {
    LIST(struct link) links; // In order of `from`.
    uint32_t *skipped;       // For a vertex's first link, how many from there on are done with.
    bool *is_walked;         // By edge.
};

static uint32_t vertex_of(wb_font_point point)
{
    return (uint32_t)((point.x - INT8_MIN) << 8 | (point.y - INT8_MIN));
}

static wb_font_point point_of(uint32_t vertex)
{
    return (wb_font_point){(int8_t)((int)(vertex >> 8) + INT8_MIN),
                           (int8_t)((int)(vertex & 0xFF) + INT8_MIN)};
}

static struct piece piece_between(wb_font_point a, wb_font_point b)
{
    struct piece piece = vertex_of(a) < vertex_of(b) ? (struct piece){a, b} : (struct piece){b, a};
    piece.across = piece.to.x - piece.from.x;
    piece.down = piece.to.y - piece.from.y;
    int divisor = piece.across;
    for (int rest = abs(piece.down), next; rest != 0; divisor = rest, rest = next)
        next = divisor % rest;
    if (divisor > 1) {
        piece.across /= divisor;
        piece.down /= divisor;
    }
    return piece;
}

// Equal for the points of one line in the piece's direction.
static int line_through(const struct piece *piece, wb_font_point point)
{
    return piece->across * point.y - piece->down * point.x;
}

static int compare_lines(const struct piece *a, const struct piece *b)
{
    if (a->across != b->across)
        return a->across - b->across;
    return a->down != b->down ? a->down - b->down
                              : line_through(a, a->from) - line_through(b, b->from);
}

static int compare_pieces(const void *a, const void *b)
{
    const struct piece *first = a, *second = b;
    int order = compare_lines(first, second);
    if (order == 0)
        order = (int)vertex_of(first->from) - (int)vertex_of(second->from);
    return order ? order : (int)vertex_of(first->to) - (int)vertex_of(second->to);
}

static piece_list merged_pieces(const stroke_list *strokes, struct arena *arena)
{
    piece_list pieces = {ARENA_NEW(arena, struct piece, strokes->count)};
    const wb_font_point *points = strokes->items;
    for (size_t i = 0; i < strokes->count; i++) {
        bool continues = i > 0 && points[i - 1].x != WB_FONT_PEN_UP;
        bool is_last = i + 1 == strokes->count || points[i + 1].x == WB_FONT_PEN_UP;
        if (points[i].x != WB_FONT_PEN_UP && (continues || is_last))
            pieces.items[pieces.count++] = piece_between(points[i - continues], points[i]);
    }
    qsort(pieces.items, pieces.count, sizeof *pieces.items, compare_pieces);
    size_t last = 0;
    for (size_t i = 1; i < pieces.count; i++) {
        struct piece *into = &pieces.items[last], next = pieces.items[i];
        if (compare_lines(into, &next) != 0 || vertex_of(next.from) > vertex_of(into->to))
            pieces.items[++last] = next;
        else if (vertex_of(next.to) > vertex_of(into->to))
            into->to = next.to;
    }
    pieces.count = last + 1;
    return pieces;
}

static bool is_dot(const struct piece *piece)
{
    return piece->across == 0 && piece->down == 0;
}

static int compare_links(const void *a, const void *b)
{
    const struct link *first = a, *second = b;
    return first->from != second->from ? (int)first->from - (int)second->from
                                       : (int)first->edge - (int)second->edge;
}

static void add_edge(struct graph *graph, uint32_t from, uint32_t to, struct arena *arena)
{
    uint32_t edge = (uint32_t)graph->links.count / 2;
    LIST_PUSH(arena, &graph->links, (struct link){from, to, edge});
    LIST_PUSH(arena, &graph->links, (struct link){to, from, edge});
}

static struct graph graph_of(const piece_list *pieces, struct arena *arena)
{
    struct graph graph = {0};
    for (size_t i = 0; i < pieces->count; i++)
        if (!is_dot(&pieces->items[i]))
            add_edge(&graph, vertex_of(pieces->items[i].from), vertex_of(pieces->items[i].to),
                     arena);
    if (graph.links.count == 0)
        return graph;
    qsort(graph.links.items, graph.links.count, sizeof(struct link), compare_links);
    for (size_t first = 0, end = 0, count = graph.links.count; first < count; first = end) {
        while (end < count && graph.links.items[end].from == graph.links.items[first].from)
            end++;
        if ((end - first) % 2)
            add_edge(&graph, HUB, graph.links.items[first].from, arena);
    }
    qsort(graph.links.items, graph.links.count, sizeof(struct link), compare_links);
    graph.skipped = ARENA_NEW(arena, uint32_t, graph.links.count);
    graph.is_walked = ARENA_NEW(arena, bool, graph.links.count / 2);
    return graph;
}

// Null when every edge at the vertex has been walked.
static const struct link *take_link(struct graph *graph, uint32_t vertex)
{
    const struct link *links = graph->links.items;
    size_t first = 0;
    for (size_t end = graph->links.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (links[middle].from < vertex)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i; (i = first + graph->skipped[first]) < graph->links.count;) {
        if (links[i].from != vertex)
            break;
        graph->skipped[first]++;
        if (!graph->is_walked[links[i].edge]) {
            graph->is_walked[links[i].edge] = true;
            return &links[i];
        }
    }
    return nullptr;
}

static void lift_pen(stroke_list *out, struct arena *arena)
{
    if (out->count > 0 && out->items[out->count - 1].x != WB_FONT_PEN_UP)
        LIST_PUSH(arena, out, (wb_font_point){WB_FONT_PEN_UP, 0});
}

static void walk_from(struct graph *graph, uint32_t start, uint32_t *trail, stroke_list *out,
                      struct arena *arena)
{
    lift_pen(out, arena);
    trail[0] = start;
    for (size_t depth = 1; depth > 0;) {
        const struct link *link = take_link(graph, trail[depth - 1]);
        if (link)
            trail[depth++] = link->to;
        else if (trail[--depth] == HUB)
            lift_pen(out, arena);
        else
            LIST_PUSH(arena, out, point_of(trail[depth]));
    }
}

static bool is_on_a_line(const piece_list *pieces, wb_font_point point)
{
    for (const struct piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++)
        if (!is_dot(piece) && line_through(piece, point) == line_through(piece, piece->from) &&
            vertex_of(point) >= vertex_of(piece->from) && vertex_of(point) <= vertex_of(piece->to))
            return true;
    return false;
}

stroke_list strokes_chain(const stroke_list *strokes, struct arena *scratch, struct arena *arena)
{
    piece_list pieces = merged_pieces(strokes, scratch);
    struct graph graph = graph_of(&pieces, scratch);
    uint32_t *trail = ARENA_NEW(scratch, uint32_t, graph.links.count + 1);
    stroke_list out = {0};
    // The hub's links are last, and go first: a walk from there ends its strokes at odd vertices.
    for (size_t i = graph.links.count; i-- > 0;)
        if (!graph.is_walked[graph.links.items[i].edge])
            walk_from(&graph, graph.links.items[i].from, trail, &out, arena);
    for (size_t i = 0; i < pieces.count; i++) {
        if (is_dot(&pieces.items[i]) && !is_on_a_line(&pieces, pieces.items[i].from)) {
            lift_pen(&out, arena);
            LIST_PUSH(arena, &out, pieces.items[i].from);
        }
    }
    out.count -= out.count > 0 && out.items[out.count - 1].x == WB_FONT_PEN_UP;
    return out;
}
