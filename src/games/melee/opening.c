#include "games/melee/opening.h"

#include "engine/collide.h"
#include "games/melee/layout.h"

enum { LONGEST_SECONDS = MELEE_ROUND_TICKS / TICKS_PER_SECOND };

typedef enum {
    KEYWORD_SECONDS,
    KEYWORD_REGROW,
    KEYWORD_BALL, /* from here on, it places a thing, and may come more than once */
    KEYWORD_FUEL,
    KEYWORD_MINE,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {"seconds", "regrow", "ball", "fuel",
                                                        "mine"};

static bool read_place(Reader *reader, Vec *place)
{
    return reader_real(reader, 1, "coordinates", 0, 1, &place->x) &&
           reader_real(reader, 2, "coordinates", 0, 1, &place->y);
}

static bool read_point(Reader *reader, const char *form, Vec *points, int *count)
{
    if (*count == MELEE_CAPACITY)
        return reader_fail(reader, "one `%s` too many; expected at most %d", reader->words[0],
                           *count);
    return reader_form(reader, form) && read_place(reader, &points[(*count)++]);
}

static bool read_ball(Reader *reader, Melee *melee, int seat)
{
    const bool mannered = reader->count > 4;
    int manner = (int)melee->level;
    if (seat == melee->ball_count)
        return reader_fail(reader,
                           "one `ball` too many for %d players; expected a higher `players` before "
                           "the map, of at most %d",
                           seat, SEATS_MAX);
    MeleeBall *ball = &melee->balls[seat];
    const bool read =
        reader_form(reader, mannered ? "ball X Y FUEL MANNER" : "ball X Y FUEL") &&
        read_place(reader, &ball->body.pos) &&
        reader_int(reader, 3, "the fuel", 0, MELEE_MAX_FUEL, &ball->fuel) &&
        (!mannered || reader_choice(reader, 4, "manner", MELEE_MANNER_NAMES, &manner));
    ball->manner = (Manner)manner;
    return read;
}

static bool read_seconds(Reader *reader, const char *form, int least, int *ticks)
{
    int seconds = 0;
    const bool read = reader_form(reader, form) &&
                      reader_int(reader, 1, "the seconds", least, LONGEST_SECONDS, &seconds);
    *ticks = seconds * TICKS_PER_SECOND;
    return read;
}

/* `seen` counts the earlier lines with this keyword. */
static bool read_line(Reader *reader, Melee *melee, Keyword keyword, int seen)
{
    if (keyword < KEYWORD_BALL && seen > 0)
        return reader_fail(reader, "a second `%s`; expected one", KEYWORDS[keyword]);
    switch (keyword) {
    case KEYWORD_SECONDS:
        return read_seconds(reader, "seconds SECONDS", 1, &melee->last_tick);
    case KEYWORD_REGROW:
        return read_seconds(reader, "regrow SECONDS", 0, &melee->regrow_ticks);
    case KEYWORD_BALL:
        return read_ball(reader, melee, seen);
    case KEYWORD_FUEL:
        return read_point(reader, "fuel X Y", melee->fuel, &melee->fuel_count);
    default:
        return read_point(reader, "mine X Y", melee->mines, &melee->mine_count);
    }
}

static bool refuse(Source map, Keyword keyword, int index, const char *why, Error *error)
{
    return error_set(error, "%s:%d: this %s %s", map.name,
                     reader_find_line(map, KEYWORDS[keyword], index), KEYWORDS[keyword], why);
}

/* The lines may come in any order, so this waits until all are read. */
static bool check_places(const Melee *melee, Source map, Error *error)
{
    for (int seat = 0; seat < melee->ball_count; seat++) {
        const Vec pos = melee->balls[seat].body.pos;
        const int mine = collide_any(pos, melee->mines, melee->mine_count,
                                     MELEE_MINE_RADIUS + MELEE_BALL_RADIUS);
        if (collide_wall(pos, MELEE_BALL_RADIUS))
            return refuse(map, KEYWORD_BALL, seat, "touches a wall; expected it over 0.02 away",
                          error);
        if (mine >= 0)
            return refuse(map, KEYWORD_MINE, mine, "touches a ball; expected it over 0.07 away",
                          error);
    }
    for (int i = 0; i < melee->fuel_count; i++)
        if (collide_any(melee->fuel[i], melee->mines, melee->mine_count,
                        MELEE_MINE_RADIUS - MELEE_FUEL_RADIUS) >= 0)
            return refuse(map, KEYWORD_FUEL, i, "is inside a mine; expected it within reach",
                          error);
    return true;
}

bool melee_read_opening(Melee *melee, const Setup *setup, Error *error)
{
    Melee opened;
    Reader reader;
    int seen[KEYWORD_COUNT] = {0};
    int keyword = 0;
    melee_begin(&opened, setup->seed, (Manner)setup->rule_set, setup->seat_count);
    reader_start_typed(&reader, *setup->map, error);
    while (reader_next(&reader) && reader_choice(&reader, 0, "keyword", KEYWORDS, &keyword))
        read_line(&reader, &opened, (Keyword)keyword, seen[keyword]++);
    if (reader.failed || !check_places(&opened, *setup->map, error))
        return false;
    opened.fixed_fuel = seen[KEYWORD_BALL] + seen[KEYWORD_FUEL] + seen[KEYWORD_MINE] > 0;
    if (!opened.fixed_fuel)
        melee_furnish(&opened);
    *melee = opened;
    return true;
}
