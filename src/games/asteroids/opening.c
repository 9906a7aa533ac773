#include "games/asteroids/opening.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/earlier/waves.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "text/choice.h"

enum { MAX_WAVE = 99, MAX_SCORE = 1000000 };

#define MAX_SPEED 0.5 /* the limit on each component of a velocity */

typedef enum {
    KEYWORD_WAVE,
    KEYWORD_SHIPS,
    KEYWORD_SCORE,
    KEYWORD_WAVES,
    KEYWORD_SAUCERS,
    KEYWORD_GUN,
    KEYWORD_SHIP,
    KEYWORD_ROCK, /* this keyword and the rest each place a thing, and may be repeated */
    KEYWORD_PICKUP,
    KEYWORD_SAUCER,
    KEYWORD_MOTHERSHIP,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {
    "wave", "ships", "score",  "waves",  "saucers",    "gun",
    "ship", "rock",  "pickup", "saucer", "mothership",
};

/* The first kinds of pick-up. Salvage means nothing outside a voyage. */
static const char *const POWER_NAMES[] = {"shield", "triple", "freeze", NULL};

static const struct {
    const char *form;
    const char *moving_form; /* the form with a velocity; NULL if the thing takes none */
} FORMS[KEYWORD_COUNT] = {
    [KEYWORD_WAVE] = {"wave NUMBER"},
    [KEYWORD_SHIPS] = {"ships COUNT"},
    [KEYWORD_SCORE] = {"score POINTS"},
    [KEYWORD_WAVES] = {"waves SWITCH"},
    [KEYWORD_SAUCERS] = {"saucers SWITCH"},
    [KEYWORD_GUN] = {"gun SWITCH"},
    [KEYWORD_SHIP] = {"ship X Y HEADING"},
    [KEYWORD_ROCK] = {"rock KIND SIZE X Y", "rock KIND SIZE X Y VX VY"},
    [KEYWORD_PICKUP] = {"pickup KIND X Y", "pickup KIND X Y VX VY"},
    [KEYWORD_SAUCER] = {"saucer X Y"},
    [KEYWORD_MOTHERSHIP] = {"mothership X Y", "mothership X Y VX VY"},
};

static bool check_form(Reader *reader, Keyword keyword)
{
    int words = 1;
    for (const char *c = FORMS[keyword].form; *c; c++)
        words += *c == ' ';
    const bool moves = FORMS[keyword].moving_form && reader->count > words;
    return reader_form(reader, moves ? FORMS[keyword].moving_form : FORMS[keyword].form);
}

static bool read_place(Reader *reader, int index, Vec *place)
{
    const bool read = reader_real(reader, index, "coordinates", 0, 1, &place->x) &&
                      reader_real(reader, index + 1, "coordinates", 0, 1, &place->y);
    *place = torus_wrap(*place);
    return read;
}

/* Reads a position, and a velocity if the line has more values. */
static bool read_body(Reader *reader, int index, Body *body)
{
    *body = (Body){0};
    return read_place(reader, index, &body->pos) &&
           (reader->count == index + 2 ||
            (reader_real(reader, index + 2, "velocities", -MAX_SPEED, MAX_SPEED, &body->vel.x) &&
             reader_real(reader, index + 3, "velocities", -MAX_SPEED, MAX_SPEED, &body->vel.y)));
}

static bool has_room(Reader *reader, int count, int max_count, const char *things)
{
    return count < max_count || reader_fail(reader, "one `%s` too many; expected at most %d %s",
                                            reader->words[0], max_count, things);
}

static void read_thing(Reader *reader, Asteroids *field, Keyword keyword)
{
    int kind = 0;
    int size = 0;
    Body body;
    if (keyword == KEYWORD_ROCK) {
        if (has_room(reader, field->rock_count, MAX_ROCKS, "rocks") &&
            reader_choice(reader, 1, "kind of rock", ROCK_KIND_NAMES, &kind) &&
            reader_choice(reader, 2, "size", ROCK_SIZE_NAMES, &size) && read_body(reader, 3, &body))
            rocks_add(field, body, (RockKind)kind, (RockSize)size);
    } else if (keyword == KEYWORD_PICKUP) {
        if (has_room(reader, field->pickup_count, MAX_PICKUPS, "pick-ups") &&
            reader_choice(reader, 1, "pick-up", POWER_NAMES, &kind) && read_body(reader, 2, &body))
            field->pickups[field->pickup_count++] = (Pickup){body, (PickupKind)kind};
    } else if (has_room(reader, field->enemy_count, MAX_SAUCERS, "saucers and motherships") &&
               read_body(reader, 1, &body)) {
        asteroids_add_enemy(
            field,
            saucer_new(field, keyword == KEYWORD_SAUCER ? ENEMY_SAUCER : ENEMY_MOTHERSHIP, body));
    }
}

static bool read_ship(Reader *reader, Ship *ship)
{
    double heading = 0;
    const bool read = read_place(reader, 1, &ship->body.pos) &&
                      reader_real(reader, 3, "the heading", -360, 360, &heading);
    ship->heading = angle_wrap(heading);
    return read;
}

/* Reads a switch and stores its opposite. The state's flags say what is turned off, so that all
 * zeros mean the usual game. */
static bool read_switched_off(Reader *reader, bool *off)
{
    bool on = false;
    const bool read = reader_switch(reader, 1, "switch", &on);
    *off = !on;
    return read;
}

static bool read_setting(Reader *reader, Asteroids *field, Keyword keyword)
{
    switch (keyword) {
    case KEYWORD_WAVE:
        return reader_int(reader, 1, "the wave", 1, MAX_WAVE, &field->wave);
    case KEYWORD_SHIPS:
        if (asteroids_rulebook(field)->lives == 0)
            return reader_fail(reader, "timed rules have endless ships; expected no `ships`");
        return reader_int(reader, 1, "the number of ships", 1, MAX_LIVES, &field->lives);
    case KEYWORD_SCORE:
        return reader_int(reader, 1, "the score", 0, MAX_SCORE, &field->score);
    case KEYWORD_WAVES:
        return read_switched_off(reader, &field->last_wave);
    case KEYWORD_SAUCERS:
        return read_switched_off(reader, &field->no_stall_saucers);
    case KEYWORD_GUN:
        return read_switched_off(reader, &field->unarmed);
    default:
        return read_ship(reader, &field->ships[0]);
    }
}

static void read_lines(Reader *reader, Asteroids *field)
{
    bool seen[KEYWORD_COUNT] = {0};
    int keyword = 0;
    while (reader_next(reader) && reader_choice(reader, 0, "keyword", KEYWORDS, &keyword) &&
           check_form(reader, (Keyword)keyword)) {
        if (!asteroids_rulebook(field)->extras)
            reader_fail(reader, "these rules take no field; expected arcade or timed rules");
        else if (keyword >= KEYWORD_ROCK)
            read_thing(reader, field, (Keyword)keyword);
        else if (seen[keyword])
            reader_fail(reader, "a second `%s`; expected one", KEYWORDS[keyword]);
        else
            read_setting(reader, field, (Keyword)keyword);
        seen[keyword] = true;
    }
}

/* Checks that a thing does not lie on the ship. The thing is on the `index`th line with that
 * keyword. */
static bool check_clear(const Asteroids *field, Body body, double radius, Reader *reader,
                        Keyword keyword, int index)
{
    const double reach = asteroids_rulebook(field)->ship_radius + radius;
    return vec_length(torus_offset(field->ships[0].body.pos, body.pos)) > reach ||
           error_set(reader->error, "%s:%d: this %s lies on the ship; expected it over %.3f away",
                     reader->source.name,
                     reader_find_line(reader->source, KEYWORDS[keyword], index), KEYWORDS[keyword],
                     reach);
}

/* The ship's line may come last, so this check runs after all lines are read. */
static bool check_ship_is_clear(const Asteroids *field, Reader *reader)
{
    int seen[KEYWORD_COUNT] = {0};
    for (int i = 0; i < field->rock_count; i++)
        if (!check_clear(field, field->rocks[i].body, field->rocks[i].radius, reader, KEYWORD_ROCK,
                         i))
            return false;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        const Keyword keyword = enemy->kind == ENEMY_SAUCER ? KEYWORD_SAUCER : KEYWORD_MOTHERSHIP;
        if (!check_clear(field, enemy->body, enemy_radius(enemy), reader, keyword, seen[keyword]++))
            return false;
    }
    return true;
}

bool opening_read(Asteroids *field, const Setup *setup, Error *error)
{
    Asteroids opened;
    Reader reader;
    if (setup->rule_set == RULES_VOYAGE)
        return error_set(error, "%s: a voyage takes no field; expected arcade or timed rules",
                         setup->map->name);
    asteroids_prepare(&opened, setup);
    reader_start_typed(&reader, *setup->map, error);
    read_lines(&reader, &opened);
    if (reader.failed || !check_ship_is_clear(&opened, &reader))
        return false;
    if (opened.rock_count + opened.enemy_count + opened.pickup_count == 0)
        waves_begin(&opened);
    *field = opened;
    return true;
}

/* The Processing tutorial's save file measures in pixels with y down, in pixels per frame, and in
 * radians clockwise from up. */
#define PIXELS 400.0
#define FRAMES_PER_SECOND 60.0
#define MAX_PIXEL_SPEED 200.0

typedef enum { LINE_SHIP, LINE_ASTEROID, LINE_BULLET } TutorialLine;

static const char *const TUTORIAL_KEYWORDS[] = {"ship", "asteroid", "bullet", NULL};
static const char *const TUTORIAL_FORMS[] = {"ship X Y VX VY ANGLE", "asteroid X Y VX VY DIAMETER",
                                             "bullet X Y VX VY"};

static bool read_imported_body(Reader *reader, Body *body)
{
    Vec pos = {0};
    Vec vel = {0};
    const bool read = reader_real(reader, 1, "positions", -PIXELS, 2 * PIXELS, &pos.x) &&
                      reader_real(reader, 2, "positions", -PIXELS, 2 * PIXELS, &pos.y) &&
                      reader_real(reader, 3, "speeds", -MAX_PIXEL_SPEED, MAX_PIXEL_SPEED, &vel.x) &&
                      reader_real(reader, 4, "speeds", -MAX_PIXEL_SPEED, MAX_PIXEL_SPEED, &vel.y);
    body->pos = vec(pos.x / PIXELS, 1 - pos.y / PIXELS);
    body->vel = vec(vel.x * FRAMES_PER_SECOND / PIXELS, -vel.y * FRAMES_PER_SECOND / PIXELS);
    return read;
}

static void read_imported_line(Reader *reader, Asteroids *field, int *ships)
{
    int line = 0;
    double last = 0;
    Body body;
    if (!reader_choice(reader, 0, "keyword", TUTORIAL_KEYWORDS, &line) ||
        !reader_form(reader, TUTORIAL_FORMS[line]) || !read_imported_body(reader, &body))
        return;
    const Body wrapped = {torus_wrap(body.pos), body.vel};
    if (line == LINE_SHIP && (*ships)++ > 0)
        reader_fail(reader, "a second `ship`; expected one");
    else if (line == LINE_SHIP && reader_real(reader, 5, "angles", -1e6, 1e6, &last))
        field->ships[0] =
            (Ship){.body = wrapped, .heading = angle_wrap(90 - last * 180 / ANGLE_PI)};
    else if ((line == LINE_ASTEROID && field->rock_count == MAX_ROCKS) ||
             (line == LINE_BULLET && field->bullet_count == MAX_BULLETS))
        reader_fail(reader, "too many; expected at most %d asteroids and %d bullets", MAX_ROCKS,
                    MAX_BULLETS);
    else if (line == LINE_ASTEROID && reader_real(reader, 5, "diameters", 1, PIXELS / 2, &last))
        field->rocks[field->rock_count++] =
            (Rock){wrapped, last / 2 / PIXELS, ROCK_SMALL, field->next_id++};
    /* A bullet past an edge is dropped. */
    else if (line == LINE_BULLET && vec_equal(body.pos, wrapped.pos))
        field->bullets[field->bullet_count++] = (Bullet){body, false};
}

bool import_processing_save(void *state, Reader *reader)
{
    Asteroids *field = state;
    int ships = 0;
    if (!reader_next(reader) || choice_find(TUTORIAL_KEYWORDS, reader->words[0]) < 0)
        return false;
    asteroids_start(field, &(Setup){.rule_set = RULES_CLASSIC});
    field->rock_count = field->enemy_count = 0;
    do
        read_imported_line(reader, field, &ships);
    while (reader_next(reader));
    if (ships == 0)
        return reader_fail(reader, "there is no ship; expected `%s`", TUTORIAL_FORMS[LINE_SHIP]);
    asteroids_add_enemy(
        field, sentry_new(field)); /* the file holds no enemy, but the classic game has one */
    return !reader->failed;
}
