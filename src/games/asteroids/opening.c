#include "games/asteroids/opening.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/earlier/waves.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/asteroids/voyage/voyage.h"
#include "games/voyage.h"
#include "text/choice.h"
#include "text/utf8.h"

enum { MAX_WAVE = 99, MAX_SCORE = 1000000, MAX_OPENING_DRAFTS = 9, MAX_WAIT_SECONDS = 600 };

#define MAX_SPEED 0.5 /* the limit on each component of a velocity */

typedef enum {
    KEYWORD_WAVE,
    KEYWORD_SHIPS,
    KEYWORD_SCORE,
    KEYWORD_WAVES,
    KEYWORD_SAUCERS,
    KEYWORD_GUN,
    KEYWORD_SHIP_TYPE,
    KEYWORD_SECTOR,
    KEYWORD_HULL,
    KEYWORD_DRAFTS,
    KEYWORD_UPGRADE, /* this keyword and the rest, but for `ship`, may be repeated */
    KEYWORD_SHIP,    /* this keyword and the rest each place a thing */
    KEYWORD_ROCK,
    KEYWORD_PICKUP,
    KEYWORD_SAUCER,
    KEYWORD_MOTHERSHIP,
    KEYWORD_ENEMY,
    KEYWORD_COUNT,
} Keyword;

static const char *const KEYWORDS[KEYWORD_COUNT + 1] = {
    "wave",   "ships",   "score", "waves", "saucers", "gun",    "ship-type",  "sector", "hull",
    "drafts", "upgrade", "ship",  "rock",  "pickup",  "saucer", "mothership", "enemy",
};

/* The first kinds of pick-up. Salvage means nothing outside a voyage. */
static const char *const POWER_NAMES[] = {"shield", "triple", "freeze", NULL};

typedef enum { FOR_ALL_RULES, FOR_EARLIER_RULES, FOR_A_VOYAGE } Scope;

static const struct {
    Scope scope;
    const char *form;
    const char *longer_form; /* the form with its optional values; NULL if it has none */
} FORMS[KEYWORD_COUNT] = {
    [KEYWORD_WAVE] = {FOR_ALL_RULES, "wave NUMBER"},
    [KEYWORD_SHIPS] = {FOR_EARLIER_RULES, "ships COUNT"},
    [KEYWORD_SCORE] = {FOR_ALL_RULES, "score POINTS"},
    [KEYWORD_WAVES] = {FOR_EARLIER_RULES, "waves SWITCH"},
    [KEYWORD_SAUCERS] = {FOR_EARLIER_RULES, "saucers SWITCH"},
    [KEYWORD_GUN] = {FOR_ALL_RULES, "gun SWITCH"},
    [KEYWORD_SHIP_TYPE] = {FOR_A_VOYAGE, "ship-type NAME"},
    [KEYWORD_SECTOR] = {FOR_A_VOYAGE, "sector NAME"},
    [KEYWORD_HULL] = {FOR_A_VOYAGE, "hull POINTS"},
    [KEYWORD_DRAFTS] = {FOR_A_VOYAGE, "drafts COUNT"},
    [KEYWORD_UPGRADE] = {FOR_A_VOYAGE, "upgrade NAME", "upgrade NAME NAME"},
    [KEYWORD_SHIP] = {FOR_ALL_RULES, "ship X Y HEADING"},
    [KEYWORD_ROCK] = {FOR_ALL_RULES, "rock KIND SIZE X Y", "rock KIND SIZE X Y VX VY"},
    [KEYWORD_PICKUP] = {FOR_ALL_RULES, "pickup KIND X Y", "pickup KIND X Y VX VY"},
    [KEYWORD_SAUCER] = {FOR_EARLIER_RULES, "saucer X Y"},
    [KEYWORD_MOTHERSHIP] = {FOR_EARLIER_RULES, "mothership X Y", "mothership X Y VX VY"},
    [KEYWORD_ENEMY] = {FOR_A_VOYAGE, "enemy KIND X Y", "enemy KIND X Y SECONDS"},
};

static bool check_scope(Reader *reader, const Asteroids *field, Keyword keyword)
{
    if (!asteroids_rulebook(field)->extras)
        return reader_fail(reader,
                           "these rules take no field; expected voyage, arcade or timed rules");
    if (FORMS[keyword].scope == FOR_A_VOYAGE && !asteroids_is_voyage(field))
        return reader_fail(reader, "`%s` is for a voyage; expected `rules voyage` before the map",
                           KEYWORDS[keyword]);
    if (FORMS[keyword].scope == FOR_EARLIER_RULES && asteroids_is_voyage(field))
        return reader_fail(reader, "a voyage has no `%s`; expected arcade or timed rules",
                           KEYWORDS[keyword]);
    return true;
}

static bool check_form(Reader *reader, Keyword keyword)
{
    int words = 1;
    for (const char *c = FORMS[keyword].form; *c; c++)
        words += *c == ' ';
    const bool is_longer = FORMS[keyword].longer_form && reader->count > words;
    return reader_form(reader, is_longer ? FORMS[keyword].longer_form : FORMS[keyword].form);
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

static void read_rock(Reader *reader, Asteroids *field)
{
    int kind = 0;
    int size = 0;
    Body body;
    if (!has_room(reader, field->rock_count, MAX_ROCKS, "rocks") ||
        !reader_choice(reader, 1, "kind of rock", ROCK_KIND_NAMES, &kind) ||
        !reader_choice(reader, 2, "size", ROCK_SIZE_NAMES, &size) || !read_body(reader, 3, &body))
        return;
    if (kind == ROCK_EXPLOSIVE && asteroids_is_voyage(field))
        reader_fail(reader, "a voyage has no explosive rocks; expected stone, iron or gold");
    else
        rocks_add(field, body, (RockKind)kind, (RockSize)size);
}

/* A boss comes with its sector, and cannot be placed. */
static void read_enemy(Reader *reader, Asteroids *field)
{
    const char *names[CATALOG_MAX_ITEMS + 1] = {0};
    int count = 0;
    int chosen = 0;
    double seconds = ARRIVAL_TICKS * TICK_SECONDS;
    Vec place;
    for (const EnemyType *type = ENEMY_TYPES; type->name; type++)
        if (type->rank == RANK_MINION || type->rank == RANK_ROLE)
            names[count++] = type->name;
    /* One place is kept free for a boss. */
    if (!has_room(reader, field->enemy_count, MAX_ENEMIES - 1, "enemies") ||
        !reader_choice(reader, 1, "enemy", names, &chosen) || !read_place(reader, 2, &place) ||
        (reader->count > 4 &&
         !reader_real(reader, 4, "the seconds", 0, MAX_WAIT_SECONDS, &seconds)))
        return;
    enemy_send(field, enemy_kind_named(names[chosen]), place);
    field->enemies[field->enemy_count - 1].arriving_ticks = (int)lround(seconds * TICKS_PER_SECOND);
}

static bool read_ship(Reader *reader, Ship *ship)
{
    double heading = 0;
    const bool read = read_place(reader, 1, &ship->body.pos) &&
                      reader_real(reader, 3, "the heading", -360, 360, &heading);
    ship->heading = angle_wrap(heading);
    return read;
}

static void read_thing(Reader *reader, Asteroids *field, Keyword keyword)
{
    const char *const *pickups = asteroids_is_voyage(field) ? PICKUP_NAMES : POWER_NAMES;
    int kind = 0;
    Body body;
    if (keyword == KEYWORD_SHIP) {
        read_ship(reader, &field->ships[0]);
    } else if (keyword == KEYWORD_ROCK) {
        read_rock(reader, field);
    } else if (keyword == KEYWORD_ENEMY) {
        read_enemy(reader, field);
    } else if (keyword == KEYWORD_PICKUP) {
        if (has_room(reader, field->pickup_count, MAX_PICKUPS, "pick-ups") &&
            reader_choice(reader, 1, "pick-up", pickups, &kind) && read_body(reader, 2, &body))
            field->pickups[field->pickup_count++] = (Pickup){body, (PickupKind)kind};
    } else if (has_room(reader, field->enemy_count, MAX_SAUCERS, "saucers and motherships") &&
               read_body(reader, 1, &body)) {
        asteroids_add_enemy(
            field,
            saucer_new(field, keyword == KEYWORD_SAUCER ? ENEMY_SAUCER : ENEMY_MOTHERSHIP, body));
    }
}

/* Reads the name of a row, which may have two words. `first_name` is that of the table's first
 * row, and the table ends with a row that has none. */
static bool read_row(Reader *reader, const char *const *first_name, size_t row_size, int *row)
{
    const char *names[CATALOG_MAX_ITEMS + 1] = {0};
    char name[SCHEMA_TEXT_SIZE];
    for (int i = 0; i == 0 || names[i - 1]; i++)
        names[i] = *(const char *const *)((const char *)first_name + (size_t)i * row_size);
    utf8_format(name, sizeof name, "%s", reader->words[1]);
    if (reader->count > 2)
        utf8_append(name, sizeof name, " %s", reader->words[2]);
    *row = choice_find(names, name);
    return *row >= 0 || reader_refuse(reader, reader->words[0], name, names);
}

static bool read_outset(Reader *reader, VoyageOutset *outset, Keyword keyword)
{
    int upgrade = 0;
    switch (keyword) {
    case KEYWORD_SHIP_TYPE:
        return read_row(reader, &SHIP_TYPES->name, sizeof *SHIP_TYPES, &outset->ship_type);
    case KEYWORD_SECTOR:
        return read_row(reader, &SECTOR_TYPES->name, sizeof *SECTOR_TYPES, &outset->sector);
    case KEYWORD_HULL:
        return reader_int(reader, 1, "the hull", 1, MAX_HULL, &outset->hull);
    case KEYWORD_DRAFTS:
        return reader_int(reader, 1, "the drafts", 0, MAX_OPENING_DRAFTS, &outset->drafts);
    default:
        if (!read_row(reader, &UPGRADES->name, sizeof *UPGRADES, &upgrade))
            return false;
        outset->upgrades |= upgrade_bit(upgrade);
        return true;
    }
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
        return reader_int(reader, 1, "the wave", 1,
                          asteroids_is_voyage(field) ? VOYAGE_WAVES : MAX_WAVE, &field->wave);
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
    default:
        return read_switched_off(reader, &field->unarmed);
    }
}

/* Reads all but the things, which depend on the settings wherever those stand. */
static bool read_settings(Reader *reader, Asteroids *field, VoyageOutset *outset)
{
    bool seen[KEYWORD_COUNT] = {0};
    int keyword = 0;
    while (reader_next(reader) && reader_choice(reader, 0, "keyword", KEYWORDS, &keyword) &&
           check_scope(reader, field, (Keyword)keyword) && check_form(reader, (Keyword)keyword)) {
        if (seen[keyword] && (keyword < KEYWORD_UPGRADE || keyword == KEYWORD_SHIP))
            reader_fail(reader, "a second `%s`; expected one", KEYWORDS[keyword]);
        else if (keyword < KEYWORD_SHIP_TYPE)
            read_setting(reader, field, (Keyword)keyword);
        else if (keyword < KEYWORD_SHIP)
            read_outset(reader, outset, (Keyword)keyword);
        seen[keyword] = true;
    }
    return !reader->failed;
}

static bool read_things(Reader *reader, Asteroids *field)
{
    while (reader_next(reader)) {
        const int keyword = choice_find(KEYWORDS, reader->words[0]);
        if (keyword >= KEYWORD_SHIP)
            read_thing(reader, field, (Keyword)keyword);
    }
    return !reader->failed;
}

/* Fails at the `index`th line with that keyword, from 0. */
static bool refuse_thing(const Reader *reader, Keyword keyword, int index, const char *fault,
                         double distance)
{
    return error_set(reader->error, "%s:%d: this %s lies on %s; expected it over %.3f away",
                     reader->source.name,
                     reader_find_line(reader->source, KEYWORDS[keyword], index), KEYWORDS[keyword],
                     fault, distance);
}

/* Checks that a thing lies neither on the ship, nor on a part of a voyage's sector. */
static bool check_clear(const Asteroids *field, Body body, double radius, const Reader *reader,
                        Keyword keyword, int index)
{
    const double reach = asteroids_rulebook(field)->ship_radius + radius;
    if (keyword != KEYWORD_SHIP &&
        vec_length(torus_offset(field->ships[0].body.pos, body.pos)) <= reach)
        return refuse_thing(reader, keyword, index, "the ship", reach);
    return !asteroids_is_voyage(field) || asteroids_clearance(field, body.pos) > radius ||
           refuse_thing(reader, keyword, index, "an edge or one of the sector's obstacles", radius);
}

static Keyword keyword_of(const Enemy *enemy)
{
    if (enemy_type(enemy)->rank != RANK_EARLIER)
        return KEYWORD_ENEMY;
    return enemy->kind == ENEMY_SAUCER ? KEYWORD_SAUCER : KEYWORD_MOTHERSHIP;
}

/* The ship's line may come last, so this check runs after all lines are read. */
static bool check_places(const Asteroids *field, const Reader *reader)
{
    int seen[KEYWORD_COUNT] = {0};
    for (int i = 0; i < field->rock_count; i++)
        if (!check_clear(field, field->rocks[i].body, field->rocks[i].radius, reader, KEYWORD_ROCK,
                         i))
            return false;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        const Keyword keyword = keyword_of(enemy);
        if (!check_clear(field, enemy->body, enemy_radius(enemy), reader, keyword, seen[keyword]++))
            return false;
    }
    return check_clear(field, field->ships[0].body, asteroids_rulebook(field)->ship_radius, reader,
                       KEYWORD_SHIP, 0);
}

static bool open_voyage(Reader *reader, Asteroids *field, const VoyageOutset *outset)
{
    voyage_start_midway(field, outset);
    const Ship usual = field->ships[0];
    if (!read_things(reader, field) || !check_places(field, reader))
        return false;
    if (asteroids_is_empty(field) && (usual.heading != field->ships[0].heading ||
                                      !vec_equal(usual.body.pos, field->ships[0].body.pos)))
        return error_set(reader->error,
                         "%s:%d: a usual wave places the ship itself; expected an `enemy`, a "
                         "`rock` or a `pickup` too",
                         reader->source.name, reader_find_line(reader->source, "ship", 0));
    voyage_release(field);
    return true;
}

static bool open_earlier_game(Reader *reader, Asteroids *field)
{
    if (!read_things(reader, field) || !check_places(field, reader))
        return false;
    if (asteroids_is_empty(field))
        waves_begin(field);
    return true;
}

bool opening_read(Asteroids *field, const Setup *setup, Error *error)
{
    VoyageOutset outset = {.sector = USUAL_SECTOR};
    Asteroids opened;
    Reader reader;
    asteroids_prepare(&opened, setup);
    reader_start_typed(&reader, *setup->map, error);
    if (!read_settings(&reader, &opened, &outset))
        return false;
    reader_start_typed(&reader, *setup->map, error);
    if (asteroids_is_voyage(&opened) ? !open_voyage(&reader, &opened, &outset)
                                     : !open_earlier_game(&reader, &opened))
        return false;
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
