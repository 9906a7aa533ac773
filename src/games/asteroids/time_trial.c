#include "games/asteroids/time_trial.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/catalog.h"
#include "games/course.h"
#include "text/utf8.h"

static const Vec CENTRE = {0.5, 0.5}; /* where the ship starts, and where the planner stays */

enum { BLASTS = 4, STONES_PER_BLAST = 4 };

/* The planner's memory. */
typedef struct {
    int blast_ticks[BLASTS]; /* when each explosive should go off; its id is its index */
    int next_blast;
    int ready_tick;           /* the planner does nothing before this tick */
    int doomed, doomed_until; /* the id of the rock that a shot is flying at, and for how long */
} Gunner;

static void write_rock(Buffer *map, const char *kind_and_size, Body body)
{
    buffer_put(map, "\nrock ");
    course_write(map, kind_and_size, body.pos);
    course_write(map, "", body.vel);
}

/* Whether a rock stays that far from the centre for so many seconds. */
static bool keeps_away(Body rock, double distance, int seconds)
{
    for (int half = 0; half <= 2 * seconds; half++)
        if (vec_length(torus_offset(CENTRE, torus_wrap(vec_step(rock.pos, rock.vel, half / 2.0)))) <
            distance)
            return false;
    return true;
}

/* Aiming, as a quick person does. */

enum { LOOK_TICKS = 65 }; /* after each shot, the time to choose the next rock */

#define TURN_RATE 120.0 /* degrees a second */

/* Returns the vector from the ship to where a shot fired now would meet the rock. */
static Vec lead(const Asteroids *field, const Rock *rock)
{
    const Vec offset = vec_sub(rock->body.pos, field->ships[0].body.pos);
    Vec aim = offset;
    for (int i = 0; i < 2; i++)
        aim = vec_step(offset, rock->body.vel,
                       vec_length(aim) / asteroids_rulebook(field)->bullet_speed);
    return aim;
}

static int flight_ticks(const Asteroids *field, const Rock *rock)
{
    const double distance = vec_length(lead(field, rock)) - rock->radius;
    return (int)(TICKS_PER_SECOND * distance / asteroids_rulebook(field)->bullet_speed);
}

/* Turns towards the rock, and fires if `may_fire` and the shot would hit. */
static Command aim_at(const Asteroids *field, const Rock *rock, bool may_fire)
{
    const double full_rate = asteroids_rulebook(field)->turn_rate;
    const Vec nose = angle_direction(field->ships[0].heading);
    const Vec aim = lead(field, rock);
    const bool ahead = vec_dot(nose, aim) > 0;
    const double sine = vec_cross(nose, vec_unit(aim));
    const double turn = ahead      ? sine / angle_direction(full_rate * TICK_SECONDS).y
                        : sine < 0 ? -1
                                   : 1;
    const bool fires = may_fire && ahead && ship_can_fire(field, 0) &&
                       fabs(vec_cross(nose, aim)) < rock->radius / 2;
    return (Command){.turn = clamp(turn, -TURN_RATE / full_rate, TURN_RATE / full_rate),
                     .buttons = fires ? BUTTON_FIRE : 0};
}

/* Rockfall. */

enum { ROCKFALL_STYLES = 8 };

/* Each field takes the same number of hits: 7 for a large stone, and 3 for the other two. */
static const char *const ROCKFALLS[][7] = {
    {"stone large", "stone large", "stone medium", "stone medium"},
    {"stone large", "stone large", "stone medium", "iron small"},
    {"stone large", "stone medium", "stone medium", "stone medium", "iron small", "stone small"},
};

static void lay_out_rockfall(Rng *rng, Buffer *map, void *memory)
{
    const int safe_seconds = 6;
    const char *const *rocks = ROCKFALLS[rng_below(rng, COUNT_OF(ROCKFALLS))];
    const double first_degrees = rng_between(rng, 0, 360);
    int count = 0;
    (void)memory;
    while (rocks[count])
        count++;
    buffer_put(map, "waves off\nsaucers off\nships 3");
    for (int i = 0; i < count; i++) {
        const Vec outwards =
            angle_direction(first_degrees + 360.0 * (i + rng_between(rng, 0, 0.5)) / count);
        Body body = {vec_step(CENTRE, outwards, rng_between(rng, 0.28, 0.42))};
        do {
            const Vec direction = rng_direction(rng);
            body.vel = vec_scale(direction, rng_between(rng, 0.03, 0.06));
        } while (!keeps_away(body, 0.13, safe_seconds));
        write_rock(map, rocks[i], body);
    }
}

/* Returns the rock that needs least turning and is nearest, or NULL. The style weighs the two. */
static const Rock *choose_rock(const Gunner *gunner, const Asteroids *field, int style)
{
    const Ship *ship = &field->ships[0];
    const Vec nose = angle_direction(ship->heading);
    const Rock *best = NULL;
    double least = INFINITY;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++) {
        const Vec aim = lead(field, rock);
        const double cost = vec_distance(nose, vec_unit(aim)) + 0.4 * style * vec_length(aim);
        if (cost < least && collide_wall_distance(vec_add(ship->body.pos, aim)) > 0 &&
            (rock->id != gunner->doomed || field->tick >= gunner->doomed_until)) {
            least = cost;
            best = rock;
        }
    }
    return best;
}

static Command fly_rockfall(void *memory, const void *state, int style)
{
    Gunner *gunner = memory;
    const Asteroids *field = state;
    const Rock *rock = field->tick < gunner->ready_tick ? NULL : choose_rock(gunner, field, style);
    if (!rock || !asteroids_has_ship(field, 0))
        return (Command){0};
    const Command command = aim_at(field, rock, true);
    if (command.buttons & BUTTON_FIRE)
        *gunner = (Gunner){.ready_tick = field->tick + LOOK_TICKS,
                           .doomed = rock->id,
                           .doomed_until = field->tick + flight_ticks(field, rock) + LOOK_TICKS};
    return command;
}

/* Demolition. Each explosive stands still, and has four stones that are all within its blast at one
 * moment. */

enum {
    FIRST_BLAST_TICK = 500,
    BLAST_INTERVAL_TICKS = 650,
    BLAST_SPREAD_TICKS = 150,
    RING_STEP_DEGREES = 10, /* with fewer dots, one ring cannot be told from the next */
    SAFE_SECONDS = 45,      /* no stone comes at a ship that waits in the centre for this long */
};

/* One stone has been within the blast for this long at that moment, and one will stay for this
 * long. Less makes the best score rarer. */
#define LEEWAY_SECONDS 0.22

/* Returns a stone as it starts. The first of an explosive's stones comes last, and the second
 * leaves first. */
static Body draw_stone(Rng *rng, Vec explosive, double seconds, int index)
{
    const Vec outwards = rng_direction(rng);
    const Vec slant = angle_direction(rng_between(rng, -45, 45));
    const double speed = rng_between(rng, 0.035, 0.055) * (index == 1 ? 1 : -1);
    const double distance = index < 2 ? BLAST_RADIUS : rng_between(rng, 0.07, 0.14);
    const double earlier = index == 0 ? LEEWAY_SECONDS : index == 1 ? -LEEWAY_SECONDS : 0;
    const Vec vel = vec_scale(vec_rotate(outwards, slant), speed);
    return (Body){
        torus_wrap(vec_step(vec_step(explosive, outwards, distance), vel, earlier - seconds)), vel};
}

static void lay_out_demolition(Rng *rng, Buffer *map, void *memory)
{
    Gunner *gunner = memory;
    int corners[BLASTS] = {0};
    Vec explosives[BLASTS];
    for (int i = 1; i < BLASTS; i++) { /* the inside-out shuffle of Fisher and Yates */
        const int other = rng_below(rng, i + 1);
        corners[i] = corners[other];
        corners[other] = i;
    }
    buffer_put(map, "waves off\nsaucers off\nships 1");
    for (int i = 0; i < BLASTS; i++) {
        const Vec outwards = angle_direction(90 * corners[i] + rng_between(rng, 30, 60));
        explosives[i] = vec_step(CENTRE, outwards, rng_between(rng, 0.3, 0.36));
        gunner->blast_ticks[i] =
            FIRST_BLAST_TICK + i * BLAST_INTERVAL_TICKS + rng_below(rng, BLAST_SPREAD_TICKS);
        write_rock(map, "explosive medium", (Body){explosives[i]});
    }
    for (int i = 0; i < BLASTS * STONES_PER_BLAST; i++) {
        const int blast = i / STONES_PER_BLAST;
        Body stone;
        do
            stone = draw_stone(rng, explosives[blast], gunner->blast_ticks[blast] * TICK_SECONDS,
                               i % STONES_PER_BLAST);
        while (!keeps_away(stone, 0.08, SAFE_SECONDS));
        write_rock(map, "stone small", stone);
    }
}

static Command fly_demolition(void *memory, const void *state, int style)
{
    Gunner *gunner = memory;
    const Asteroids *field = state;
    (void)style;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++) {
        if (rock->id != gunner->next_blast || rock->kind != ROCK_EXPLOSIVE)
            continue;
        const Command command = aim_at(field, rock,
                                       field->tick + flight_ticks(field, rock) + FUSE_TICKS >=
                                           gunner->blast_ticks[gunner->next_blast]);
        gunner->next_blast += (command.buttons & BUTTON_FIRE) != 0;
        return command;
    }
    return (Command){0};
}

/* Shows each explosive's ring all the time, and how many stones are in it. */
static void draw_demolition(const void *state, Scene *scene)
{
    const Asteroids *field = state;
    const Rock *const end = field->rocks + field->rock_count;
    for (const Rock *explosive = field->rocks; explosive < end; explosive++) {
        char text[SCENE_WORD_SIZE];
        int stones = 0;
        if (explosive->kind != ROCK_EXPLOSIVE)
            continue;
        for (const Rock *rock = field->rocks; rock < end; rock++)
            stones += rock->kind == ROCK_STONE &&
                      vec_length(torus_offset(explosive->body.pos, rock->body.pos)) <= BLAST_RADIUS;
        const Role role = stones >= STONES_PER_BLAST ? ROLE_FUEL : ROLE_PLAIN;
        utf8_format(text, sizeof text, "%d", stones);
        for (int degrees = 0; degrees < 360; degrees += RING_STEP_DEGREES)
            scene_dot(
                scene, role,
                torus_wrap(vec_step(explosive->body.pos, angle_direction(degrees), BLAST_RADIUS)),
                '.');
        scene_label(scene, role, explosive->body.pos, text);
    }
}

static int checkpoints(const void *state)
{
    return ((const Asteroids *)state)->tally.rocks;
}

static int spent(const void *state)
{
    return ((const Asteroids *)state)->tally.shots;
}

/* A ship that shoots seldom moves, so its ghost shows where it aims, and then follows its shot. */
static Vec mark(const void *state)
{
    const double sight_distance = 0.12;
    const Asteroids *field = state;
    const Ship *ship = &field->ships[0];
    if (field->bullet_count > 0)
        return field->bullets[field->bullet_count - 1].body.pos;
    return torus_wrap(vec_step(ship->body.pos, angle_direction(ship->heading), sight_distance));
}

static void recall(const void *state, Setup *setup, Buffer *map)
{
    const Asteroids *field = state;
    (void)map;
    setup->revision = field->revision;
    setup->rule_set = (int)field->rules;
    setup->seed = field->seed;
    ASTEROIDS_VOYAGE.recall(state, setup);
}

static const DailyCourse COURSES[] = {
    {"rockfall", lay_out_rockfall, fly_rockfall, ROCKFALL_STYLES, sizeof(Gunner)},
    {"demolition", lay_out_demolition, fly_demolition, 1, sizeof(Gunner), draw_demolition},
};

const GameTimeTrial ASTEROIDS_TIME_TRIAL = {COURSES, checkpoints, recall, spent, .mark = mark};
