// SVG path data, flattened. Curves are cut finely enough for the greatest height, and snapping
// later keeps only the points that the pixels need.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "font/typeface.h"

#define CURVE_PIECES 24
#define ARC_PIECE_DEGREES 5
#define MAX_ARGUMENTS 7
#define SEPARATORS " \t\r\n,"

struct spot {
    double x, y;
};

struct pen {
    struct source_glyph *glyph;
    struct arena *arena;
    struct spot at, start;
    struct spot control; // The last curve's, which S and T reflect.
    char curve;          // 'C' or 'Q' after such a curve.
    bool is_down;
};

static void line_to(struct pen *pen, struct spot to)
{
    if (!pen->is_down)
        LIST_PUSH(pen->arena, &pen->glyph->points, (struct pen_point){pen->at.x, pen->at.y, true});
    LIST_PUSH(pen->arena, &pen->glyph->points, (struct pen_point){to.x, to.y, false});
    pen->is_down = true;
    pen->at = to;
}

static void sample_at(struct pen *pen, struct spot spot)
{
    line_to(pen, spot);
    pen->glyph->points.items[pen->glyph->points.count - 1].is_sampled = true;
}

static struct spot blend(struct spot a, struct spot b, double share)
{
    return (struct spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void cubic_to(struct pen *pen, struct spot first, struct spot second, struct spot to)
{
    struct spot from = pen->at;
    for (int piece = 1; piece < CURVE_PIECES; piece++) {
        double t = (double)piece / CURVE_PIECES;
        struct spot middle = blend(first, second, t);
        sample_at(pen, blend(blend(blend(from, first, t), middle, t),
                             blend(middle, blend(second, to, t), t), t));
    }
    line_to(pen, to);
    pen->control = second;
}

static void quadratic_to(struct pen *pen, struct spot control, struct spot to)
{
    cubic_to(pen, blend(pen->at, control, 2.0 / 3), blend(to, control, 2.0 / 3), to);
    pen->control = control;
}

static struct spot turn(struct spot spot, double degrees)
{
    double cosine = cos_degrees(degrees), sine = sin_degrees(degrees);
    return (struct spot){spot.x * cosine - spot.y * sine, spot.x * sine + spot.y * cosine};
}

// Worked out where the ellipse is a unit circle, with the middle of the chord as the origin.
static void arc_to(struct pen *pen, const double *arguments, struct spot to)
{
    struct spot radii = {fabs(arguments[0]), fabs(arguments[1])};
    double tilt = fmod(arguments[2], 360);
    bool is_large = arguments[3] != 0, sweeps_up = arguments[4] != 0;
    struct spot middle = blend(pen->at, to, 0.5);
    struct spot from = turn((struct spot){pen->at.x - middle.x, pen->at.y - middle.y}, -tilt);
    from = (struct spot){from.x / radii.x, from.y / radii.y};
    double reach = sqrt(from.x * from.x + from.y * from.y);
    if (!isnormal(reach * reach)) {
        line_to(pen, to);
        return;
    }
    if (reach > 1) {
        radii = (struct spot){radii.x * reach, radii.y * reach};
        from = (struct spot){from.x / reach, from.y / reach};
        reach = 1;
    }
    double offset = sqrt(1 - reach * reach) / reach * (is_large == sweeps_up ? -1 : 1);
    struct spot centre = {from.y * offset, -from.x * offset};
    struct spot spoke = {from.x - centre.x, from.y - centre.y};
    double short_way = 180 - 2 * acos_degrees(reach);
    double sweep = is_large ? 360 - short_way : short_way;

    int pieces = (int)ceil(sweep / ARC_PIECE_DEGREES);
    for (int piece = 1; piece < pieces; piece++) {
        struct spot on = turn(spoke, (sweeps_up ? sweep : -sweep) * piece / pieces);
        on = turn((struct spot){(centre.x + on.x) * radii.x, (centre.y + on.y) * radii.y}, tilt);
        sample_at(pen, (struct spot){middle.x + on.x, middle.y + on.y});
    }
    line_to(pen, to);
}

static void obey(struct pen *pen, char command, const double *arguments, size_t count)
{
    char kind = (char)toupper(command);
    struct spot origin = command == kind ? (struct spot){0, 0} : pen->at;
    struct spot spots[3] = {{0}};
    const double *pairs = kind == 'A' ? arguments + 5 : arguments;
    for (size_t i = 0; pairs + 2 * i + 1 < arguments + count; i++)
        spots[i] = (struct spot){origin.x + pairs[2 * i], origin.y + pairs[2 * i + 1]};
    char curve = (char)(strchr("CS", kind) ? 'C' : strchr("QT", kind) ? 'Q' : 0);
    struct spot reflected = pen->curve == curve ? blend(pen->control, pen->at, 2) : pen->at;
    pen->curve = curve;

    switch (kind) {
    case 'M':
        pen->at = pen->start = spots[0];
        pen->is_down = false;
        break;
    case 'H':
        line_to(pen, (struct spot){origin.x + arguments[0], pen->at.y});
        break;
    case 'V':
        line_to(pen, (struct spot){pen->at.x, origin.y + arguments[0]});
        break;
    case 'C':
        cubic_to(pen, spots[0], spots[1], spots[2]);
        break;
    case 'S':
        cubic_to(pen, reflected, spots[0], spots[1]);
        break;
    case 'Q':
        quadratic_to(pen, spots[0], spots[1]);
        break;
    case 'T':
        quadratic_to(pen, reflected, spots[0]);
        break;
    case 'A':
        arc_to(pen, arguments, spots[0]);
        break;
    default:
        line_to(pen, kind == 'Z' ? pen->start : spots[0]);
    }
}

// An arc's flags are one digit, which may touch the next number.
static bool read_argument(const char **text, bool is_flag, double *value)
{
    const char *start = *text + strspn(*text, SEPARATORS);
    if (is_flag) {
        *value = *start - '0';
        *text = start + 1;
        return *start == '0' || *start == '1';
    }
    char *end;
    *value = strtod(start, &end);
    *text = end;
    // strtod() also takes hexadecimal and words such as "inf".
    for (const char *c = start; c < end; c++)
        if (!strchr("+-.0123456789eE", *c))
            return false;
    return end > start && isfinite(*value);
}

const char *glyph_add_path(struct source_glyph *glyph, const char *path, struct arena *arena)
{
    static const char commands[] = "MLHVCSQTAZ";
    static const size_t argument_counts[] = {2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
    struct pen pen = {.glyph = glyph, .arena = arena};
    char command = 0;
    while (*(path += strspn(path, SEPARATORS)) && glyph->points.count <= GLYPH_POINT_LIMIT) {
        const char *place = path;
        if (!command && toupper((unsigned char)*path) != 'M')
            return "path data must start with M";
        if (strchr(commands, toupper((unsigned char)*path)))
            command = *path++;
        else if (toupper(command) == 'Z' || !strchr("+-.0123456789", *path))
            return arena_printf(arena, "\"%.12s\" does not start with a path command", place);
        else if (toupper(command) == 'M')
            command = command == 'M' ? 'L' : 'l';

        double arguments[MAX_ARGUMENTS] = {0};
        size_t count = argument_counts[strchr(commands, toupper(command)) - commands];
        for (size_t i = 0; i < count; i++)
            if (!read_argument(&path, count == MAX_ARGUMENTS && (i == 3 || i == 4), &arguments[i]))
                return arena_printf(arena, "path command %c needs %zu number%s at \"%.20s\"",
                                    command, count, count == 1 ? "" : "s", place);
        obey(&pen, command, arguments, count);
    }
    return nullptr;
}
