#include "games/melee/layout.h"

#include "engine/angle.h"
#include "engine/collide.h"

enum {
    MINES = 4,
    EXTRA_FUEL = 2,     /* the arena has this many more fuel than balls */
    REGROW_TICKS = 400, /* a shorter time means more points, and less to race for */
    /* A new position is the best of this many random ones. More tries would put everything in the
     * corners. */
    FUEL_TRIES = 3,
    RETURN_TRIES = 8,
    MAX_TRIES = 200,
};

#define START_RADIUS 0.4
#define MINE_SPACING 0.26 /* between mines' centres: leaves room for two balls to pass */
#define MINE_INSET 0.19
#define CLEARANCE 0.07 /* the least distance from a new thing's centre to any wall or mine */

static bool is_open(const Melee *melee, Vec spot)
{
    return collide_any(spot, melee->mines, melee->mine_count, MELEE_MINE_RADIUS + CLEARANCE) < 0;
}

static double distance_to_balls(const Melee *melee, Vec spot)
{
    double least = INFINITY;
    for (const MeleeBall *ball = melee->balls; ball < melee->balls + melee->ball_count; ball++)
        if (!melee_is_gone(ball))
            least = lesser(least, vec_distance(spot, ball->body.pos));
    return least;
}

static double distance_to_anything(const Melee *melee, Vec spot)
{
    double least = lesser(distance_to_balls(melee, spot),
                          collide_path_distance(spot, spot, melee->fuel, melee->fuel_count));
    for (int i = 0; i < melee->pending_count; i++)
        least = lesser(least, vec_distance(spot, melee->pending_fuel[i].at));
    return least;
}

/* Returns the spot, of `tries` random open ones, for which `room` is greatest. Returns `otherwise`
 * if mines fill the arena. In the finale, only spots well inside the ring are open. */
static Vec pick_spot(Melee *melee, int tries, double (*room)(const Melee *, Vec), Vec otherwise)
{
    const double radius = melee_ring_radius(melee, melee->tick + REGROW_TICKS) - MELEE_BALL_RADIUS;
    Vec best = otherwise;
    double best_room = -1;
    for (int i = 0; i < MAX_TRIES && tries > 0; i++) {
        const Vec spot = rng_point(&melee->rng, CLEARANCE, 1 - CLEARANCE);
        if (!is_open(melee, spot) || vec_distance(spot, MELEE_MIDDLE) > radius)
            continue;
        tries--;
        if (room(melee, spot) > best_room) {
            best_room = room(melee, spot);
            best = spot;
        }
    }
    return best;
}

static void place_mines(Melee *melee)
{
    for (int i = 0; i < MAX_TRIES && melee->mine_count < MINES; i++) {
        const Vec spot = rng_point(&melee->rng, MINE_INSET, 1 - MINE_INSET);
        if (collide_any(spot, melee->mines, melee->mine_count, MINE_SPACING) < 0 &&
            distance_to_balls(melee, spot) > MELEE_MINE_RADIUS + CLEARANCE)
            melee->mines[melee->mine_count++] = spot;
    }
}

void melee_begin(Melee *melee, uint64_t seed, Difficulty difficulty, int ball_count)
{
    *melee = (Melee){seed,
                     {seed},
                     difficulty,
                     .last_tick = MELEE_ROUND_TICKS,
                     .regrow_ticks = REGROW_TICKS,
                     .bounty = MELEE_BOUNTY,
                     .finale_ticks = MELEE_FINALE_TICKS,
                     .ball_count = ball_count};
    /* A random turn, so that no seat always has the best place. */
    const double turned = rng_between(&melee->rng, 0, 360);
    for (int seat = 0; seat < ball_count; seat++) {
        const Vec outwards = angle_direction(turned + 360.0 * seat / ball_count);
        melee->balls[seat] = (MeleeBall){{vec_step(MELEE_MIDDLE, outwards, START_RADIUS)},
                                         .catcher = NO_SEAT,
                                         .difficulty = difficulty};
    }
}

void melee_make_plain(Melee *melee)
{
    melee->last_tick = MELEE_LONGEST_TICKS;
    melee->bounty = melee->finale_ticks = 0;
}

void melee_place_mines_and_fuel(Melee *melee)
{
    place_mines(melee);
    while (melee->fuel_count < melee->ball_count + EXTRA_FUEL) {
        const Vec spot = pick_spot(melee, RETURN_TRIES, distance_to_anything, MELEE_MIDDLE);
        melee->fuel[melee->fuel_count++] = spot;
    }
}

void melee_schedule_fuel(Melee *melee, Vec taken_at)
{
    if (melee->regrow_ticks == 0 || melee->pending_count == MELEE_CAPACITY)
        return;
    const Vec spot =
        melee->fixed_fuel ? taken_at : pick_spot(melee, FUEL_TRIES, distance_to_anything, taken_at);
    melee->pending_fuel[melee->pending_count++] = (PendingFuel){spot, melee->regrow_ticks};
}

void melee_remove_from_play(Melee *melee, int seat)
{
    MeleeBall *ball = &melee->balls[seat];
    const Vec spot = pick_spot(melee, RETURN_TRIES, distance_to_balls, MELEE_MIDDLE);
    ball->body = (Body){spot};
    ball->acceleration = vec(0, 0);
    ball->fuel = ball->boost = ball->recharge = 0;
    ball->away = MELEE_AWAY_TICKS;
    ball->shield = MELEE_SHIELD_TICKS;
}

void melee_add_ball(Melee *melee)
{
    if (melee->ball_count == MAX_SEATS)
        return;
    melee->balls[melee->ball_count++] =
        (MeleeBall){.catcher = NO_SEAT, .difficulty = melee->default_difficulty};
    melee_remove_from_play(melee, melee->ball_count - 1);
    if (!melee->fixed_fuel)
        melee_schedule_fuel(melee, MELEE_MIDDLE);
}

/* Reading a mission's map. */

enum { MAX_SECONDS = MELEE_LONGEST_TICKS / TICKS_PER_SECOND, MAX_MAP_POINTS = 999 };

typedef enum {
    KEYWORD_SECONDS,
    KEYWORD_REGROW,
    KEYWORD_CROWN,
    KEYWORD_FINALE,
    KEYWORD_POINTS,
    KEYWORD_BALL, /* this keyword and the rest each place a thing, and may be repeated */
    KEYWORD_FUEL,
    KEYWORD_MINE,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {"seconds", "regrow", "crown", "finale",
                                                        "points",  "ball",   "fuel",  "mine"};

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
    const bool has_difficulty = reader->count > 4;
    int difficulty = (int)melee->default_difficulty;
    if (seat == melee->ball_count)
        return reader_fail(reader,
                           "one `ball` too many for %d players; expected a higher `players` before "
                           "the map, of at most %d",
                           seat, MAX_SEATS);
    MeleeBall *ball = &melee->balls[seat];
    const bool read =
        reader_form(reader, has_difficulty ? "ball X Y FUEL MANNER" : "ball X Y FUEL") &&
        read_place(reader, &ball->body.pos) &&
        reader_int(reader, 3, "the fuel", 0, MELEE_MAX_FUEL, &ball->fuel) &&
        (!has_difficulty ||
         reader_choice(reader, 4, "manner", MELEE_DIFFICULTY_NAMES, &difficulty));
    ball->difficulty = (Difficulty)difficulty;
    return read;
}

static bool read_seconds(Reader *reader, const char *form, int least, int *ticks)
{
    int seconds = 0;
    const bool read = reader_form(reader, form) &&
                      reader_int(reader, 1, "the seconds", least, MAX_SECONDS, &seconds);
    *ticks = seconds * TICKS_PER_SECOND;
    return read;
}

static bool read_crown(Reader *reader, Melee *melee)
{
    bool on = false;
    const bool read =
        reader_form(reader, "crown SWITCH") && reader_switch(reader, 1, "switch", &on);
    melee->bounty = on ? MELEE_BOUNTY : 0;
    return read;
}

static bool read_points(Reader *reader, Melee *melee)
{
    const int count = reader->count - 1;
    if (count < 1 || count > melee->ball_count)
        return reader_fail(reader,
                           "`points` has %d numbers; expected from 1 to %d, one for each ball",
                           count, melee->ball_count);
    for (int seat = 0; seat < count; seat++)
        if (!reader_int(reader, 1 + seat, "the points", 0, MAX_MAP_POINTS,
                        &melee->balls[seat].points))
            return false;
    return true;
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
    case KEYWORD_CROWN:
        return read_crown(reader, melee);
    case KEYWORD_FINALE:
        return read_seconds(reader, "finale SECONDS", 0, &melee->finale_ticks);
    case KEYWORD_POINTS:
        return read_points(reader, melee);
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

/* The lines may come in any order, so this check runs after all of them are read. */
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
    melee_begin(&opened, setup->seed, (Difficulty)setup->rule_set, setup->seat_count);
    melee_make_plain(&opened);
    reader_start_typed(&reader, *setup->map, error);
    while (reader_next(&reader) && reader_choice(&reader, 0, "keyword", KEYWORDS, &keyword))
        read_line(&reader, &opened, (Keyword)keyword, seen[keyword]++);
    if (reader.failed || !check_places(&opened, *setup->map, error))
        return false;
    if (opened.finale_ticks > opened.last_tick)
        return refuse(*setup->map, KEYWORD_FINALE, 0,
                      "is longer than the round; expected it within `seconds`", error);
    melee_award_crown(&opened);
    opened.fixed_fuel = seen[KEYWORD_BALL] + seen[KEYWORD_FUEL] + seen[KEYWORD_MINE] > 0;
    if (!opened.fixed_fuel)
        melee_place_mines_and_fuel(&opened);
    *melee = opened;
    return true;
}
