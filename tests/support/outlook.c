#include "support/outlook.h"

#include "engine/angle.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"

/* The errors of a look. Each is uniform, up to this much either way. */
#define PLACE_ERROR ((Vec){0.5 / 44, 0.5 / 22}) /* half a cell */
#define VELOCITY_ERROR 0.12                     /* along and across, as a share of the speed */
#define HEADING_ERROR 2.0                       /* degrees */
#define TIMING_ERROR 0.15                       /* seconds */
#define OVERLOOKED_SHARE 0.1                    /* of the moving dangers, at each look */

#define HORIZON (BEATS * BEAT_SECONDS)
#define MARGIN 0.035          /* the room that a careful person leaves */
#define USUAL_SHOT_SPEED 0.28 /* what is expected of a shot that is not yet fired */
#define STRIKE_SECONDS 0.25   /* how long a beam or a blast is expected to last */
#define ELBOW_ROOM 0.14       /* the gap that is kept from enemies and stars, where that is cheap */

enum { SETTLED_BEAT = 5 }; /* the beat at which a place is judged for comfort */

/* A danger that lasts from `start` to `end`, in seconds from the look. */
typedef struct {
    DangerKind kind;
    Body body; /* at the start */
    double radius;
    double start, end;
} Mover;

static double error(const Outlook *outlook, double most)
{
    return rng_between(outlook->rng, -most, most);
}

static Body glimpse(const Outlook *outlook, Body body)
{
    body.pos.x += error(outlook, PLACE_ERROR.x);
    body.pos.y += error(outlook, PLACE_ERROR.y);
    const double along = error(outlook, VELOCITY_ERROR);
    body.vel = vec_rotate(body.vel, vec(1 + along, error(outlook, VELOCITY_ERROR)));
    return body;
}

static bool is_noticed(const Outlook *outlook)
{
    return rng_between(outlook->rng, 0, 1) >= OVERLOOKED_SHARE;
}

static double ship_radius(const Outlook *outlook)
{
    return asteroids_rulebook(outlook->field)->ship_radius;
}

double outlook_tap_distance(int beats)
{
    /* A tap is 0.1 s of thrust, after which drag takes 0.6 of the speed in a second. */
    static const double distances[BEATS + 1] = {0,      0.0193, 0.0406, 0.0589, 0.0747,
                                                0.0883, 0.1000, 0.1100, 0.1187};
    return distances[int_max(beats, 0)];
}

static void foresee_coasting(Outlook *outlook, const AsteroidsControls *controls)
{
    const Asteroids *field = outlook->field;
    const Enclosure enclosure = {field->sector.obstacles, field->sector.obstacle_count};
    const double kept = 1 - asteroids_rulebook(field)->drag * BEAT_SECONDS / 2;
    Body body = glimpse(outlook, outlook->ship->body);
    outlook->heading = outlook->ship->heading + controls->turn + error(outlook, HEADING_ERROR);
    if (controls->thrust_ticks != 0)
        body.vel = vec_step(body.vel, angle_direction(outlook->heading),
                            controls->thrust_ticks * TICK_SECONDS * outlook->fit.thrust);
    body.vel = vec_limit(body.vel, asteroids_rulebook(field)->max_speed);
    outlook->coast.at[0] = body.pos;
    for (int beat = 1; beat <= BEATS; beat++) {
        const Vec pull = vec_add(asteroids_gravity(field, body.pos), field->sector.wind);
        body.vel = vec_step(vec_scale(body.vel, kept), pull, BEAT_SECONDS / 2);
        body = rebound_fly(&enclosure, body, ship_radius(outlook), BEAT_SECONDS).body;
        body.vel = vec_step(vec_scale(body.vel, kept), pull, BEAT_SECONDS / 2);
        outlook->coast.at[beat] = body.pos;
    }
}

/* Keeps the mark, unless the ship is still shielded then, or no keys could bring it near. */
static void add_danger(Outlook *outlook, int beat, Danger mark)
{
    if (outlook->danger_counts[beat] == MAX_DANGERS ||
        outlook->ship->shield_ticks > (beat + 2) * BEAT_TICKS)
        return;
    if (mark.kind != DANGER_LINE) {
        const Vec *coast = &outlook->coast.at[beat];
        Vec apart = vec_sub(mark.from, coast[0]);
        if (!outlook->field->sector.walled) { /* the mark is moved to the ship's side of an edge */
            const Vec shift = {(apart.x < -0.5) - (apart.x > 0.5),
                               (apart.y < -0.5) - (apart.y > 0.5)};
            mark.from = vec_add(mark.from, shift);
            mark.to = vec_add(mark.to, shift);
            apart = vec_add(apart, shift);
        }
        const Vec middle = vec_scale(vec_add(apart, vec_sub(mark.to, coast[1])), 0.5);
        const double range = mark.reach + mark.margin + 0.05 +
                             2.5 * outlook->fit.thrust * outlook_tap_distance(beat);
        if (vec_dot(middle, middle) > range * range)
            return;
    }
    outlook->dangers[beat][outlook->danger_counts[beat]++] = mark;
}

/* Marks each beat of a span of time but the first, in which no new key can act. */
static void add_span(Outlook *outlook, Danger mark, double start, double end)
{
    for (int beat = int_max((int)(start / BEAT_SECONDS), 1);
         beat < BEATS && beat * BEAT_SECONDS < end; beat++)
        add_danger(outlook, beat, mark);
}

static Vec place_at(Body body, Touch touch, double seconds)
{
    const Vec straight = vec_step(body.pos, body.vel, seconds);
    if (seconds <= touch.seconds)
        return straight;
    return vec_step(straight, touch.normal,
                    -2 * vec_dot(body.vel, touch.normal) * (seconds - touch.seconds));
}

/* A person foresees one rebound. */
static void add_mover(Outlook *outlook, Mover mover)
{
    const Sector *sector = &outlook->field->sector;
    const bool is_shot = mover.kind == DANGER_SHOT;
    const Enclosure enclosure = {sector->obstacles, sector->obstacle_count,
                                 sector->walled || is_shot};
    const Touch touch = rebound_first_touch(&enclosure, mover.body, mover.radius, HORIZON);
    if (is_shot && touch.obstacle == NO_OBSTACLE && !sector->mirrored)
        mover.end = lesser(mover.end, mover.start + touch.seconds);
    int beat = int_max((int)(mover.start / BEAT_SECONDS), 1);
    Vec from = place_at(mover.body, touch, greater(beat * BEAT_SECONDS - mover.start, 0));
    for (; beat < BEATS && beat * BEAT_SECONDS < mover.end; beat++) {
        const Vec to = place_at(mover.body, touch, (beat + 1) * BEAT_SECONDS - mover.start);
        add_danger(outlook, beat,
                   (Danger){mover.kind, from, to, mover.radius + ship_radius(outlook), MARGIN, 1});
        from = to;
    }
}

static void add_quarry(Outlook *outlook, Quarry quarry, int arriving_ticks)
{
    const double start = greater(arriving_ticks * TICK_SECONDS - TIMING_ERROR, 0);
    if (outlook->quarry_count < MAX_QUARRIES)
        outlook->quarries[outlook->quarry_count++] = quarry;
    if (is_noticed(outlook))
        add_mover(outlook, (Mover){DANGER_SOLID, quarry.body, quarry.radius, start, HORIZON});
}

static bool has_marked_its_attack(const Asteroids *field, const Enemy *enemy)
{
    for (const Device *line = field->devices; line < field->devices + field->device_count; line++)
        if (line->source == enemy->id && line->kind != DEVICE_WELL)
            return true;
    return false;
}

/* A person has learnt how long each warning lasts. An enemy that marks nothing may fire ahead. */
static void see_enemy(Outlook *outlook, const Enemy *enemy)
{
    const EnemyType *type = enemy_type(enemy);
    const Body body = glimpse(outlook, enemy_body(enemy));
    const Vec later = vec_step(body.pos, body.vel, SETTLED_BEAT * BEAT_SECONDS);
    const bool has_circle = type->rank == RANK_ROLE && type->warning_ticks == 0;
    add_quarry(outlook, (Quarry){body, type->radius, enemy->id, enemy}, enemy->arriving_ticks);
    add_danger(outlook, SETTLED_BEAT,
               (Danger){DANGER_SOLID, later, later, type->radius,
                        has_circle ? SENTRY_RANGE : ELBOW_ROOM + ship_radius(outlook), 0.2});
    if (enemy->mode != ENEMY_WARNING || has_marked_its_attack(outlook->field, enemy))
        return;
    const double wait =
        (type->warning_ticks - enemy->mode_ticks + enemy->arriving_ticks) * TICK_SECONDS;
    const Body shot =
        glimpse(outlook, (Body){body.pos, vec_scale(enemy->facing, USUAL_SHOT_SPEED)});
    add_mover(outlook, (Mover){DANGER_SHOT, shot, 0, wait + error(outlook, TIMING_ERROR), HORIZON});
}

/* A line or a ring is a bad place from the moment it shows, and a deadly one when it strikes. */
static void see_device(Outlook *outlook, const Device *device)
{
    const Vec from = glimpse(outlook, device->body).pos;
    const double wait = device->wait * TICK_SECONDS + error(outlook, TIMING_ERROR);
    Danger mark = {DANGER_AREA, from, from, device->radius, MARGIN, 1};
    if (device->kind != DEVICE_BLAST) {
        mark.kind = DANGER_LINE;
        mark.to = vec_add(from, device->along);
        mark.reach += ship_radius(outlook);
    }
    add_span(outlook, mark, lesser(wait - TIMING_ERROR, HORIZON - BEAT_SECONDS),
             device->kind == DEVICE_LANE ? HORIZON : wait + STRIKE_SECONDS + TIMING_ERROR);
}

/* Only a star does harm, but a person would rather not bump into anything. */
static void see_obstacle(Outlook *outlook, const Obstacle *obstacle)
{
    const bool burns = obstacle->kind == OBSTACLE_STAR;
    const Danger mark = {obstacle->kind == OBSTACLE_PLATFORM ? DANGER_LINE : DANGER_AREA,
                         obstacle->from,
                         obstacle->to,
                         obstacle->radius + ship_radius(outlook),
                         burns ? MARGIN : 0.01,
                         burns ? 1 : 0.15};
    add_span(outlook, mark, 0, burns ? HORIZON : SETTLED_BEAT * BEAT_SECONDS);
    if (burns)
        add_danger(outlook, BEATS - 1,
                   (Danger){DANGER_AREA, mark.from, mark.to, mark.reach, ELBOW_ROOM, 0.6});
}

void outlook_take(Outlook *outlook, const Asteroids *field, int seat,
                  const AsteroidsControls *controls, Rng *rng)
{
    outlook->field = field;
    outlook->ship = &field->ships[seat];
    outlook->rng = rng;
    outlook->fit = upgrades_fit(field, seat);
    outlook->quarry_count = 0;
    for (int beat = 0; beat < BEATS; beat++)
        outlook->danger_counts[beat] = 0;
    foresee_coasting(outlook, controls);
    for (const Device *it = field->devices; it < field->devices + field->device_count; it++)
        if (it->owner == NO_SEAT && it->kind != DEVICE_WELL)
            see_device(outlook, it);
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        if (shot->hostile && is_noticed(outlook))
            add_mover(outlook, (Mover){DANGER_SHOT, glimpse(outlook, shot->body), 0, 0, HORIZON});
    for (int i = 0; i < field->enemy_count; i++)
        see_enemy(outlook, &field->enemies[i]);
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        add_quarry(outlook,
                   (Quarry){glimpse(outlook, rocks_body(field, rock)), rock->radius, rock->id},
                   rock->arriving_ticks);
    for (int i = 0; i < field->sector.obstacle_count; i++)
        see_obstacle(outlook, &field->sector.obstacles[i]);
}

/* Returns the square of the distance from the origin to a straight path. */
static double nearest_square(Vec from, Vec to)
{
    const Vec path = vec_sub(to, from);
    const double along = -vec_dot(from, path);
    const double length = vec_dot(path, path);
    if (along <= 0)
        return vec_dot(from, from);
    return along >= length ? vec_dot(to, to) : vec_dot(from, from) - along * along / length;
}

double outlook_harm(const Outlook *outlook, const Danger *mark, Vec from, Vec to)
{
    const double wide = mark->reach + mark->margin;
    double square;
    if (mark->kind == DANGER_LINE) {
        const Vec middle = asteroids_confine(outlook->field, vec_scale(vec_add(from, to), 0.5));
        square = nearest_square(vec_sub(mark->from, middle), vec_sub(mark->to, middle));
    } else {
        square = nearest_square(vec_sub(mark->from, from), vec_sub(mark->to, to));
    }
    if (square >= wide * wide)
        return 0;
    const double gap = sqrt(greater(square, 0)) - mark->reach;
    const double nearness = 1 - gap / mark->margin;
    return mark->weight * (gap > 0 ? nearness * nearness : 1 - 0.5 * gap / mark->reach);
}
