#include "games/asteroids/enemy_types.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/voyage/sectors.h"

#include <assert.h>
#include <string.h>

enum {
    ARMOUR_PERCENT_PER_PARTNER = 70,
    FIRST_HARSH_WAVE = 9,
    GENTLENESS_PERCENT_PER_WAVE = 6,
    MAX_WITH_MITES = 10, /* no mite is sent into a larger crowd, which leaves room for a group */
    QUICK_ARRIVAL_TICKS = 60, /* of a mite, and of a phantom that has jumped */
    SHOT_LIFE_TICKS = 500,
    STRIKE_SHOWN_TICKS = 25, /* how long a beam or a shell's blast lasts */
};

/* A shot from across half the field leaves time to turn and to thrust, at four keys a second. */
#define SHOT_SPEED 0.27
#define FAST_SHIP_SPEED 0.25 /* a dodge by a tap or two stays below this */

/* The parts that habits are made of. */

/* Returns the body of the nearest ship, or the middle of the field if there is no ship. */
static Body target_of(const Asteroids *field, const Enemy *enemy)
{
    const int seat = asteroids_nearest_ship(field, enemy->body.pos);
    return seat == NO_SEAT ? (Body){{0.5, 0.5}} : field->ships[seat].body;
}

/* Returns the unit direction to the target. It never crosses an edge, since the enemy cannot. */
static Vec towards_target(const Asteroids *field, const Enemy *enemy)
{
    const Vec way = vec_unit(vec_sub(target_of(field, enemy).pos, enemy->body.pos));
    return vec_is_zero(way) ? vec(0, -1) : way;
}

/* Returns the place at which an enemy aims as its warning begins. It allows for the course of a
 * fast ship, or holding the thrust would dodge everything. */
static Vec aiming_point(const Asteroids *field, const Enemy *enemy)
{
    const Body target = target_of(field, enemy);
    const double seconds = vec_length(target.vel) > FAST_SHIP_SPEED
                               ? enemy_warning_ticks(field, enemy) * TICK_SECONDS
                               : 0;
    return asteroids_confine(field, vec_step(target.pos, target.vel, seconds));
}

static bool begins(const Enemy *enemy, EnemyMode mode)
{
    return enemy->mode == mode && enemy->mode_ticks == 0;
}

/* Turns the enemy to face its target, by at most `degrees` a second. */
static void turn_to_target(const Asteroids *field, Enemy *enemy, double degrees)
{
    const Vec wanted = towards_target(field, enemy);
    const double step = degrees * TICK_SECONDS * ANGLE_PI / 180;
    const double across = vec_cross(enemy->facing, wanted);
    const double turn =
        vec_dot(enemy->facing, wanted) > 0 ? clamp(across, -step, step) : copysign(step, across);
    enemy->facing = vec_unit(vec_step(enemy->facing, vec_left(enemy->facing), turn));
}

/* While the enemy rests, it circles its target at about `distance`, and faces it. Otherwise it
 * stands still, and keeps the aim that it took as its warning began. */
static void circle_while_resting(const Asteroids *field, Enemy *enemy, double distance,
                                 double speed)
{
    enemy->body.vel = vec(0, 0);
    if (begins(enemy, ENEMY_WARNING) && !vec_equal(aiming_point(field, enemy), enemy->body.pos))
        enemy->facing = vec_unit(vec_sub(aiming_point(field, enemy), enemy->body.pos));
    if (enemy->mode != ENEMY_DRIFTING)
        return;
    const double too_far = vec_distance(enemy->body.pos, target_of(field, enemy).pos) - distance;
    const double side = (enemy->id % 2 + enemy->attacks % 2) == 1 ? 0.6 : -0.6;
    enemy->facing = towards_target(field, enemy);
    enemy->body.vel = vec_scale(vec_unit(vec_step(vec_scale(vec_left(enemy->facing), side),
                                                  enemy->facing, clamp(12 * too_far, -1, 1))),
                                speed);
}

static Bullet hostile_shot(const Asteroids *field, const Enemy *enemy)
{
    return (Bullet){.hostile = true,
                    .life = SHOT_LIFE_TICKS,
                    .bounces = field->sector.mirrored,
                    .last_hit = NO_ID,
                    .blame = enemy->blame};
}

static double shot_speed(const Asteroids *field)
{
    return SHOT_SPEED * (100 + sectors_hardship(field).shot_speed_percent) / 100;
}

/* Fires a shot that is turned `degrees` from the way that the enemy faces. */
static void fire(Asteroids *field, const Enemy *enemy, double degrees)
{
    Bullet shot = hostile_shot(field, enemy);
    shot.body =
        (Body){enemy->body.pos,
               vec_scale(vec_rotate(enemy->facing, angle_direction(degrees)), shot_speed(field))};
    asteroids_add_bullet(field, shot);
}

static void fire_fan(Asteroids *field, const Enemy *enemy, int count, double degrees_apart)
{
    for (int i = 0; i < count; i++)
        fire(field, enemy, (i - (count - 1) / 2.0) * degrees_apart);
}

static void fire_ring(Asteroids *field, const Enemy *enemy, int count)
{
    for (int i = 0; i < count; i++)
        fire(field, enemy, 360.0 * i / count);
}

/* Returns a device that shows for the rest of the enemy's warning, and then strikes. */
static Device threat(const Asteroids *field, const Enemy *enemy, DeviceKind kind, HarmKind harm,
                     double radius)
{
    return (Device){kind,
                    .body = {enemy->body.pos},
                    radius,
                    .ticks = STRIKE_SHOWN_TICKS,
                    .wait = enemy_warning_ticks(field, enemy),
                    .owner = NO_SEAT,
                    .source = enemy->id,
                    .harm = {harm, enemy->blame}};
}

static void aim_beam(Asteroids *field, const Enemy *enemy, double degrees)
{
    Device beam = threat(field, enemy, DEVICE_BEAM, HARM_BEAM, 0.005);
    beam.along =
        asteroids_ray(field, enemy->body.pos, vec_rotate(enemy->facing, angle_direction(degrees)));
    asteroids_add_device(field, beam);
}

/* A shell falls even if the enemy that threw it is gone. */
static void throw_shell(Asteroids *field, const Enemy *enemy, Vec place, int delay)
{
    Device shell = threat(field, enemy, DEVICE_BLAST, HARM_SHELL, 0.1);
    shell.body.pos = place;
    shell.source = NO_ID;
    shell.wait += delay;
    asteroids_add_device(field, shell);
}

/* Marks a lane in the warning, and charges down it in the strike. Returns true in the tick in which
 * the enemy has run into something, and is dazed. */
static bool charge(Asteroids *field, Enemy *enemy, double speed)
{
    const Vec full_speed = vec_scale(enemy->facing, speed);
    const bool crashed = enemy->mode == ENEMY_STRIKING && enemy->mode_ticks > 0 &&
                         !vec_equal(enemy->body.vel, full_speed);
    Device lane = threat(field, enemy, DEVICE_LANE, HARM_COLLISION, enemy_radius(enemy));
    if (crashed)
        enemy_set_mode(enemy, ENEMY_DAZED);
    circle_while_resting(field, enemy, 0.4, 0.06);
    if (begins(enemy, ENEMY_WARNING)) {
        lane.along = asteroids_ray(field, enemy->body.pos, enemy->facing);
        asteroids_add_device(field, lane);
    }
    if (enemy->mode == ENEMY_STRIKING)
        enemy->body.vel = full_speed;
    return crashed;
}

static void release_mites(Asteroids *field, const Enemy *parent, int count)
{
    for (int i = 0; i < count && field->enemy_count < MAX_WITH_MITES; i++) {
        const Vec way = vec_rotate(parent->facing, angle_direction(360.0 * (i + 0.5) / count));
        const Vec place = vec_step(parent->body.pos, way, enemy_radius(parent) + 0.03);
        enemy_send(field, enemy_kind_named("mite"),
                   vec(clamp(place.x, 0.03, 0.97), clamp(place.y, 0.03, 0.97)));
        field->enemies[field->enemy_count - 1].blame = parent->blame;
        field->enemies[field->enemy_count - 1].arriving_ticks = QUICK_ARRIVAL_TICKS;
    }
}

static void shield_while_resting(Enemy *enemy)
{
    enemy->shield = enemy->mode == ENEMY_DRIFTING ? SHIELD_ALL : SHIELD_NONE;
}

/* The roles. */

static void mite(Asteroids *field, Enemy *self)
{
    self->facing = towards_target(field, self);
    self->body.vel = vec_limit(vec_step(self->body.vel, self->facing, 0.3 * TICK_SECONDS), 0.14);
}

/* It flees whenever it has lost another third of its armour. If it fled from every hit, a stream of
 * weak shots would keep it away for ever. */
static void follower(Asteroids *field, Enemy *self)
{
    const double slowness = 1 + enemy_gentleness_percent(field) / 100.0;
    const SentryHabit habit = {.speed = 0.11 / slowness,
                               .shot_speed = shot_speed(field),
                               .warning_ticks = (int)(TICKS_PER_SECOND * slowness),
                               .reload_ticks = (int)(ENEMY_RELOAD_TICKS * slowness),
                               .shot = hostile_shot(field, self)};
    const int thirds = int_min(3 * self->hits / int_max(self->armour, 1), 2);
    self->facing = towards_target(field, self);
    /* It sets out towards the ship. So does the last enemy, which nobody should have to chase. */
    if (vec_is_zero(self->body.vel) || (field->enemy_count == 1 && self->mode == ENEMY_DRIFTING))
        self->body.vel = vec_scale(vec_rotate(self->facing, angle_direction(20)), habit.speed);
    if (thirds > self->phase) {
        self->phase = thirds;
        sentry_flee(field, self, int_max(asteroids_nearest_ship(field, self->body.pos), 0));
        self->flee_ticks /= 2;
    }
    sentry_follow(field, self, &habit);
}

/* The duel's `classic` pilot flies it: to a refuge as when behind, and at its prey as when ahead.
 */
static void duelist(Asteroids *field, Enemy *self)
{
    Vec mines[MAX_OBSTACLES];
    const Space space = asteroids_space(field, mines, enemy_radius(self), 0.16);
    const Body prey = target_of(field, self);
    const bool hunts = self->mode == ENEMY_STRIKING;
    const Vec goal =
        hunts ? steer_lead(&space, self->body, prey) : steer_refuge(&space, self->body, prey);
    const Vec wish =
        self->mode == ENEMY_WARNING
            ? body_brake(self->body, space.thrust)
            : steer_to(&space, self->body, goal, hunts ? (Pace){0.2, 0.15} : (Pace){0.09, 0});
    const Vec thrust = body_thrust(protect_classic(&space, self->body, goal, wish), space.thrust);
    self->facing = towards_target(field, self);
    self->body.vel = vec_limit(vec_step(self->body.vel, thrust, TICK_SECONDS), 0.3);
}

static void lancer(Asteroids *field, Enemy *self)
{
    charge(field, self, 0.55);
}

static void spotter(Asteroids *field, Enemy *self)
{
    circle_while_resting(field, self, 0.6, 0.06);
    if (begins(self, ENEMY_WARNING))
        aim_beam(field, self, 0);
}

static void warden(Asteroids *field, Enemy *self)
{
    const bool rests = self->mode == ENEMY_DRIFTING;
    if (rests)
        turn_to_target(field, self, 25);
    self->shield = self->mode == ENEMY_DAZED ? SHIELD_NONE : SHIELD_FRONT;
    self->body.vel = vec_scale(self->facing, rests ? 0.045 : 0);
    if (begins(self, ENEMY_STRIKING))
        fire_fan(field, self, 3, 20);
}

static void hive(Asteroids *field, Enemy *self)
{
    circle_while_resting(field, self, 0.55, 0.025);
    if (begins(self, ENEMY_STRIKING))
        release_mites(field, self, 2);
}

static void mortar(Asteroids *field, Enemy *self)
{
    circle_while_resting(field, self, 0.5, 0.04);
    if (begins(self, ENEMY_WARNING))
        throw_shell(field, self, aiming_point(field, self), 0);
}

static void urchin(Asteroids *field, Enemy *self)
{
    circle_while_resting(field, self, 0.28, 0.05);
    shield_while_resting(self);
    if (begins(self, ENEMY_STRIKING))
        fire_ring(field, self, 7);
}

static void phantom(Asteroids *field, Enemy *self)
{
    const int seat = asteroids_nearest_ship(field, self->body.pos);
    circle_while_resting(field, self, 0.45, 0.04);
    if (begins(self, ENEMY_STRIKING))
        fire_fan(field, self, 3, 22);
    if (!begins(self, ENEMY_WARNING) || seat == NO_SEAT)
        return;
    /* It tries straight behind the ship first, and then further and further to either side. */
    const Ship *ship = &field->ships[seat];
    for (int i = 0; i < 8; i++) {
        const int degrees = 180 + 40 * ((i + 1) / 2) * (i % 2 ? 1 : -1);
        const Vec way = angle_direction(ship->heading + degrees);
        const Vec place = vec_step(ship->body.pos, way, 0.27);
        if (asteroids_clearance(field, place) > enemy_radius(self)) {
            self->body.pos = place;
            self->facing = vec_scale(way, -1);
            self->arriving_ticks = QUICK_ARRIVAL_TICKS;
            return;
        }
    }
}

/* The bosses. Each phase adds to a boss's attack, and so does coming late in the voyage. */

static int fury_of(const Asteroids *field, const Enemy *boss)
{
    return boss->phase + (asteroids_depth(field) + 1) / 2;
}

static void queen(Asteroids *field, Enemy *self)
{
    const int fury = fury_of(field, self);
    const bool rests = self->mode == ENEMY_DRIFTING;
    if (rests)
        turn_to_target(field, self, 60);
    self->shield = SHIELD_FRONT;
    self->body.vel = vec_scale(self->facing, rests ? 0.06 + 0.015 * fury : 0);
    if (!begins(self, ENEMY_STRIKING))
        return;
    fire_fan(field, self, 3 + 2 * ((fury + 1) / 2), 18);
    if (self->attacks % 2 == 0)
        release_mites(field, self, 2 + fury);
    if (self->phase == 2 || (self->phase == 1 && self->attacks % 2 == 1))
        fire_ring(field, self, 7 + 2 * fury);
}

static void bull(Asteroids *field, Enemy *self)
{
    const int fury = fury_of(field, self);
    if (charge(field, self, 0.45 + 0.04 * fury) && self->phase > 0)
        fire_ring(field, self, 4 + 2 * fury);
    /* In its last phase, it shakes off every other crash. */
    if (self->phase == 2 && self->mode == ENEMY_DAZED && self->attacks % 2 == 1) {
        self->facing = towards_target(field, self);
        enemy_set_mode(self, ENEMY_WARNING);
    }
    self->shield = self->mode == ENEMY_DAZED ? SHIELD_NONE : SHIELD_ALL;
}

static void sapper(Asteroids *field, Enemy *self)
{
    const int fury = fury_of(field, self);
    const Vec target = aiming_point(field, self);
    circle_while_resting(field, self, 0.22, 0.06);
    /* A mine's blast dazes it. With few mines left, it has to do without its shield. */
    self->shield =
        self->mode != ENEMY_DAZED && field->sector.obstacle_count > 3 ? SHIELD_ALL : SHIELD_NONE;
    if (begins(self, ENEMY_STRIKING) && self->phase == 2)
        fire_fan(field, self, 3, 30);
    if (!begins(self, ENEMY_WARNING))
        return;
    const Vec way = angle_direction(67.0 * self->attacks);
    throw_shell(field, self, target, 0);
    for (int i = 0; i < fury; i++)
        throw_shell(field, self,
                    vec_step(target, vec_rotate(way, angle_direction(360.0 * i / fury)), 0.22), 50);
}

static void maw(Asteroids *field, Enemy *self)
{
    const int fury = fury_of(field, self);
    const int gap = 36 - 4 * fury; /* the ticks between the shots of its stream */
    circle_while_resting(field, self, 0.42, 0.04);
    shield_while_resting(self);
    if (begins(self, ENEMY_WARNING)) {
        Device breath = threat(field, self, DEVICE_WELL, HARM_COLLISION, 0.2);
        breath.ticks = breath.wait;
        breath.wait = 0;
        asteroids_add_device(field, breath);
    }
    if (self->mode == ENEMY_STRIKING && self->mode_ticks % gap == 0) {
        self->facing = towards_target(field, self);
        fire_fan(field, self, self->phase > 0 && self->mode_ticks == 0 ? 5 : 1, 25);
    }
    if (begins(self, ENEMY_STRIKING) && self->phase == 2)
        fire_ring(field, self, 9);
}

static void beacon(Asteroids *field, Enemy *self)
{
    const int spokes = 4 + fury_of(field, self);
    circle_while_resting(field, self, 0.4, 0.04);
    shield_while_resting(self);
    for (int i = 0; begins(self, ENEMY_WARNING) && i < spokes; i++)
        aim_beam(field, self, 360.0 * i / spokes);
    if (begins(self, ENEMY_STRIKING) && self->phase > 0)
        fire_fan(field, self, 2 * self->phase, 32);
}

/* The numbers before `act` are the points and the radius. Those after the role are the armour, and
 * the ticks of rest, warning, strike and daze. */
// clang-format off
const EnemyType ENEMY_TYPES[] = {
    [ENEMY_SENTRY] = {"sentry", RANK_EARLIER, 500, ENEMY_RADIUS, sentry_act, sentry_struck, true},
    [ENEMY_SAUCER] = {"saucer", RANK_EARLIER, 200, ENEMY_RADIUS, saucer_act, saucer_struck, true},
    [ENEMY_MOTHERSHIP] = {"mothership", RANK_EARLIER, 2000, MOTHERSHIP_RADIUS, mothership_act,
                          mothership_struck, true},

    {"mite", RANK_MINION, 0, 0.02, mite, .role = ROLE_ORANGE, .armour = 4,
     .habit = "It flies straight at you.", "It is frail, so shoot it early."},
    {"follower", RANK_ROLE, 100, ENEMY_RADIUS, follower, NULL, true, 'f', ROLE_MINE, 55,
     .habit = "Inside its circle, it follows you and fires.",
     "Hurt it, and it flees for a while.", SENTRY_RANGE},
    {"duelist", RANK_ROLE, 150, 0.03, duelist, NULL, false, 'd', ROLE_RED, 35, 280, 100, 400,
     .habit = "A ball from the duel. It backs off, and then hunts you.",
     "Meet it head on, or sidestep late: it turns slowly."},
    {"lancer", RANK_ROLE, 150, 0.035, lancer, NULL, false, 'l', ROLE_ORANGE, 80, 95, 105, 300, 90,
     .habit = "It marks a lane, and charges down it.",
     "Leave the lane, and shoot it while it is dazed."},
    {"spotter", RANK_ROLE, 150, 0.035, spotter, NULL, false, 's', ROLE_PINK, 50, 200, 150, 30,
     .habit = "It keeps its distance, marks a line, and fires a beam.",
     "Get off the line, or destroy it first."},
    {"warden", RANK_ROLE, 250, 0.042, warden, NULL, false, 'w', ROLE_SILVER, 60, 170, 100, 30, 80,
     .lateness = 1, .habit = "It walks at you behind a shield, and fires a fan.",
     "Get behind it, or hit it just after it fires."},
    {"hive", RANK_ROLE, 250, 0.048, hive, NULL, false, 'h', ROLE_FUEL, 120, 190, 100, 30,
     .lateness = 1, .habit = "It keeps sending mites after you.",
     "Destroy it first."},
    {"mortar", RANK_ROLE, 200, 0.038, mortar, NULL, false, 'm', ROLE_GREEN, 70, 210, 160, 30,
     .habit = "It lobs a shell at you, or ahead if you are fast.",
     "Fly out of the ring."},
    {"urchin", RANK_ROLE, 250, 0.04, urchin, NULL, false, 'u', ROLE_TEAL, 60, 320, 130, 80,
     .lateness = 2, .habit = "Its shell opens only to fire a ring of shots.",
     "Wait, and shoot while it is open."},
    {"phantom", RANK_ROLE, 200, 0.035, phantom, NULL, false, 'p', ROLE_VIOLET, 58, 170, 95, 80,
     .lateness = 2, .habit = "It jumps to just behind you, and fires.",
     "Turn round, or be moving sideways."},

    {"queen", RANK_BOSS, 3000, 0.085, queen, .role = ROLE_FUEL, 1000, 85, 90, 30,
     .habit = "She bears down behind a shield, with fans and mites; later rings.",
     "She cannot cross an edge. You can, and come out behind her."},
    {"bull", RANK_BOSS, 3000, 0.07, bull, .role = ROLE_ORANGE, 900, 110, 150, 400, 260,
     .habit = "It charges behind a shield; later its crashes throw shots.",
     "Let it hit a wall, and shoot it while it is dazed."},
    {"sapper", RANK_BOSS, 3000, 0.07, sapper, .role = ROLE_GREEN, 1200, 190, 168, 40, 0,
     .habit = "It shells you from behind a shield, with more shells in each phase.",
     "Lure it on to a mine, or shoot a mine beside it."},
    {"maw", RANK_BOSS, 3000, 0.08, maw, .role = ROLE_VIOLET, 1000, 110, 140, 200,
     .habit = "It draws you in, and spits a stream of shots; later fans and rings.",
     "Shoot while it is open, and fly across the stream."},
    {"beacon", RANK_BOSS, 3000, 0.065, beacon, .role = ROLE_PINK, 850, 150, 150, 120,
     .habit = "It opens to fire a star of beams; later it adds fans of shots.",
     "Slip between the lines, or hide behind something solid."},
    {0},
};
// clang-format on

int enemy_kind_named(const char *name)
{
    int kind = 0;
    while (strcmp(ENEMY_TYPES[kind].name, name) != 0)
        kind++;
    return kind;
}

int enemy_kind_lettered(char letter)
{
    int kind = 0;
    while (ENEMY_TYPES[kind].name && ENEMY_TYPES[kind].letter != letter)
        kind++;
    assert(ENEMY_TYPES[kind].name);
    return kind;
}

double enemy_toughness(const Asteroids *field)
{
    const int waves = int_min(field->wave, VOYAGE_WAVES) - 1;
    return 1 + waves * (0.12 + waves * (0.068 + waves * 0.0057));
}

int enemy_gentleness_percent(const Asteroids *field)
{
    return GENTLENESS_PERCENT_PER_WAVE *
           int_max(FIRST_HARSH_WAVE - field->wave - sectors_hardship(field).waves_ahead, 0);
}

int enemy_warning_ticks(const Asteroids *field, const Enemy *enemy)
{
    return enemy_type(enemy)->warning_ticks * (100 + enemy_gentleness_percent(field)) / 100;
}

void enemy_send(Asteroids *field, int kind, Vec place)
{
    const EnemyType *type = &ENEMY_TYPES[kind];
    const double wave = enemy_toughness(field);
    const double crew = 1 + ARMOUR_PERCENT_PER_PARTNER * field->partner_count / 100.0;
    const double level = 1 + sectors_hardship(field).armour_percent / 100.0;
    Enemy enemy = {{place},
                   .kind = kind,
                   .id = asteroids_new_id(field),
                   .armour = (int)(type->armour * wave * crew * level),
                   .blame = kind,
                   .arriving_ticks = ARRIVAL_TICKS};
    enemy.facing = towards_target(field, &enemy);
    /* The members of a group are part way through their first rest, so that they take turns. */
    enemy.mode_ticks = type->rest_ticks * (field->enemy_count % 3) / 4;
    field->voyage.met |= (uint64_t)1 << kind;
    asteroids_add_enemy(field, enemy);
}

void enemy_set_mode(Enemy *enemy, EnemyMode mode)
{
    enemy->mode = mode;
    enemy->mode_ticks = 0;
    if (mode == ENEMY_WARNING)
        enemy->attacks = (enemy->attacks + 1) % MAX_TIMER;
}
