#include "support/tactics.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/sight.h"

#include <stdlib.h>
#include <string.h>

/* Costs are in beats of lost fire. */
#define HARM_COST 45.0     /* of a point of hull */
#define DISTANCE_COST 35.0 /* of being the field's width from the right place */
#define SURE_HARM 0.75     /* a harm this sure is worth the special move */

#define NOTCH_DEGREES 7.5
#define MINE_REACH 0.14 /* how far a sector's mine is known to blast */

enum {
    NOTCHES = 48,
    MAX_RUN = 4,
    POST_DIRECTIONS = 12,
    PATIENCE_BEATS = 32,
    DETOUR_BEATS = 16,
    URGENT_BEATS = 3,
};

/* The notches that each tap of a run turns. */
static const int RUN_NOTCHES[MAX_RUN] = {1, 3, 8, 12};

/* What the cards of a build tell a person to do. */
typedef struct {
    bool rams, keeps_still, arms_special;
    double near, far; /* the range of gaps to the target's rim at which to fight */
} Style;

typedef struct {
    Outlook outlook;
    Style style;
    int run; /* the run of turning taps that the next one may continue */
    bool has_target, is_mine, is_locked, has_post;
    Quarry target;
    Vec post; /* where to go */
    double aim_weight;
} Thought;

/* A run of turning taps, and then some taps of thrust. Negative is right, or backwards. */
typedef struct {
    int turns, thrusts;
} Move;

/* What practice has taught, worked out once. */
static struct {
    bool ready;
    Vec directions[NOTCHES];
    int beats[2 * MAX_RUN + 1][NOTCHES]; /* to turn by some notches, from each length of run */
    UpgradeSet ram, steady, long_shot, point_blank, close, special;
    UpgradeSet families[FAMILY_COUNT];
} practice;

static UpgradeSet named(const char *name)
{
    return upgrade_find(name) < 0 ? 0 : upgrade_bit(upgrade_find(name));
}

/* Returns the notches that a turning tap turns, and updates the run. */
static int turn_once(int *run, int sign)
{
    const int length = *run * sign > 0 ? int_min(abs(*run) + 1, MAX_RUN) : 1;
    *run = sign * length;
    return sign * RUN_NOTCHES[length - 1];
}

static int beats_after_best_key(int run, int notches)
{
    int least = practice.beats[MAX_RUN][notches]; /* a pause ends the run */
    for (int sign = -1; sign <= 1; sign += 2) {
        int next = run;
        const int left = int_wrap(notches - turn_once(&next, sign), NOTCHES);
        least = int_min(least, practice.beats[MAX_RUN + next][left]);
    }
    return least;
}

static void practise(void)
{
    for (int pass = 0; pass < NOTCHES; pass++)
        for (int run = -MAX_RUN; run <= MAX_RUN; run++)
            for (int notches = 1; notches < NOTCHES; notches++)
                practice.beats[MAX_RUN + run][notches] =
                    pass == 0 ? NOTCHES : 1 + beats_after_best_key(run, notches);
    for (int i = 0; i < NOTCHES; i++)
        practice.directions[i] = angle_direction(i * NOTCH_DEGREES);
    for (int i = 0; i < UPGRADE_COUNT; i++) {
        practice.families[UPGRADES[i].family] |= upgrade_bit(i);
        practice.special |= UPGRADES[i].when == ON_SPECIAL ? upgrade_bit(i) : 0;
    }
    practice.ram = named("ram");

    practice.steady = named("steady aim");
    practice.long_shot = named("long shot");
    practice.point_blank = named("point blank");
    practice.close = named("flail") | named("satellite") | named("tides") | named("lightning");
    practice.ready = true;
}

/* A card that asks for a risk is played up to only if it is of the ship's largest family. */
static Style style_of(UpgradeSet held, const Fit *fit)
{
    UpgradeSet main = 0;
    for (int family = 0; family < FAMILY_COUNT; family++)
        if (__builtin_popcountll(held & practice.families[family]) > __builtin_popcountll(main))
            main = held & practice.families[family];
    Style style = {held & practice.ram,

                   held & practice.steady, held & practice.special, 0.14,
                   lesser(0.8 * fit->range, 0.6)};
    if ((main & practice.close) || (held & practice.point_blank)) {
        style.near = 0.09;
        style.far = 0.2;
    } else if (main & practice.long_shot) {
        style.near = 0.25;
        style.far = 0.8 * fit->range;
    }
    return style;
}

/* Aiming. */

static Vec place_of(const Quarry *quarry, int beat)
{
    return vec_step(quarry->body.pos, quarry->body.vel, beat * BEAT_SECONDS);
}

static Vec aim_at(const Thought *thought, const Quarry *quarry, Vec from, int beat)
{
    const Vec way = vec_sub(place_of(quarry, beat), from);
    return vec_step(way, quarry->body.vel, vec_length(way) / thought->outlook.fit.shot_speed);
}

/* Returns the direction of a vector in notches, to a quarter of a degree. */
static double notches_of(Vec way)
{
    const double across = fabs(way.x);
    const double up = fabs(way.y);
    const double slope = lesser(across, up) / greater(greater(across, up), 1e-9);
    const double low = slope * (45 + 15.64 * (1 - slope));
    const double quarter = up > across ? 90 - low : low;
    return copysign(way.x < 0 ? 180 - quarter : quarter, way.y) / NOTCH_DEGREES;
}

/* Returns the beats that it takes to bring `aim` into the sight, after turning by `turned`. */
static int beats_to_aim(const Thought *thought, Vec aim, double radius, int turned, int run)
{
    const double off = notches_of(aim) - thought->outlook.heading / NOTCH_DEGREES - turned;
    const double sure = 0.5 + 4 * radius / greater(vec_length(aim), 2 * radius);
    /* The sight settles a doubt about the present aim. */
    const double slack = sure + (thought->is_locked && turned == 0 ? 0.6 : 0);
    const int lift = 4 * NOTCHES; /* keeps the numbers positive, so that a cast rounds down */
    int least = NOTCHES;
    for (int notch = (int)(lift + off - slack) + 1; notch <= (int)(lift + off + slack); notch++)
        least = int_min(least, practice.beats[MAX_RUN + run][notch % NOTCHES]);
    return least;
}

static bool is_clear(const Asteroids *field, Vec from, Vec way, double radius)
{
    const Enclosure enclosure = {field->sector.obstacles, field->sector.obstacle_count};
    return enclosure.count == 0 ||
           rebound_first_touch(&enclosure, (Body){from, way}, radius, 1).seconds > 1;
}

static bool can_see(const Asteroids *field, Vec from, Vec place, double radius)
{
    const Vec way = vec_sub(place, from);
    return is_clear(field, from, vec_step(way, vec_unit(way), -radius), 0.008);
}

/* Choosing a target. */

static bool has_minions(const Asteroids *field, const Enemy *parent)
{
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        if (enemy->blame == parent->kind && enemy->kind != parent->kind)
            return true;
    return false;
}

/* Whether it will run into the ship within a few seconds, if neither swerves. */
static bool is_bearing_down(const Quarry *quarry, Vec ship)
{
    const Vec later = place_of(quarry, 12);
    return collide_path_distance(quarry->body.pos, later, &ship, 1) < quarry->radius + 0.05;
}

static double target_cost(const Thought *thought, const Quarry *quarry, Vec ship)
{
    const Asteroids *field = thought->outlook.field;
    const Enemy *enemy = quarry->enemy;
    const bool bears_down = is_bearing_down(quarry, ship);
    if (!enemy && !bears_down && field->enemy_count > 0)
        return INFINITY;
    const Vec aim = aim_at(thought, quarry, ship, 2);
    const double distance = vec_length(aim) - quarry->radius;
    const double cost = beats_to_aim(thought, aim, quarry->radius, 0, thought->run) + 5 * distance +
                        20 * greater(distance - thought->style.far, 0) +
                        8 * !can_see(field, ship, vec_add(ship, aim), quarry->radius);
    if (!enemy)
        return cost + (bears_down ? 3 : 10);
    return cost - 4 * bears_down + 10 * enemy_is_shielded(enemy, vec_scale(aim, -1)) -
           1.5 * (enemy->mode == ENEMY_WARNING) - 3 * (enemy->mode == ENEMY_DAZED) -
           3 * (enemy->mode == ENEMY_FOLLOWING) - 4 * has_minions(field, enemy) +
           2 * (enemy->arriving_ticks > 0);
}

/* A mine that lies beside a shielded target, and well away from the ship, is the better target. */
static void consider_mines(Thought *thought, Vec ship)
{
    const Asteroids *field = thought->outlook.field;
    for (int i = 0; i < field->sector.obstacle_count && !thought->is_mine; i++) {
        const Obstacle *mine = &field->sector.obstacles[i];
        if (mine->kind == OBSTACLE_MINE &&
            collide_circles(mine->from, thought->target.body.pos,
                            MINE_REACH + thought->target.radius / 2) &&
            !collide_circles(mine->from, ship, MINE_REACH + 0.04) &&
            can_see(field, ship, mine->from, mine->radius + 0.02) &&
            !collide_path(ship, mine->from, thought->target.body.pos,
                          thought->target.radius + 0.02)) {
            thought->target = (Quarry){{mine->from}, mine->radius / 2, NO_ID};
            thought->is_mine = true;
        }
    }
}

static void choose_target(Thought *thought, Tactics *tactics)
{
    const Outlook *outlook = &thought->outlook;
    const Vec ship = asteroids_confine(outlook->field, outlook->coast.at[2]);
    double least = INFINITY;
    for (const Quarry *it = outlook->quarries; it < outlook->quarries + outlook->quarry_count;
         it++) {
        const double cost = target_cost(thought, it, ship) - 3 * (it->id == tactics->target);
        if (cost < least) {
            least = cost;
            thought->target = *it;
        }
    }
    thought->has_target = least < INFINITY;
    if (!thought->has_target)
        return;
    tactics->target = thought->target.id;
    if (thought->target.enemy && thought->target.enemy->shield == SHIELD_ALL)
        consider_mines(thought, ship);
}

/* Choosing a place. */

static bool faces(const Quarry *target, Vec place, double cosine)
{
    return target->enemy->shield == SHIELD_FRONT &&
           vec_dot(vec_unit(vec_sub(place, target->body.pos)), target->enemy->facing) > cosine;
}

/* Finds the nearest place from which the target can be hurt. */
static void find_post(Thought *thought, Vec ship, double distance)
{
    const Asteroids *field = thought->outlook.field;
    const Quarry *target = &thought->target;
    const Vec centre = place_of(target, 4);
    const Vec outwards = vec_unit(vec_sub(ship, centre));
    double least = INFINITY;
    for (int i = 0; i < NOTCHES; i += NOTCHES / POST_DIRECTIONS) {
        const Vec place = vec_step(centre, vec_rotate(outwards, practice.directions[i]), distance);
        const Vec way = asteroids_offset(field, ship, place);
        double cost = vec_length(way);
        if (cost >= least || faces(target, place, -0.2) || collide_wall_distance(place) < 0.04 ||
            !can_see(field, place, centre, target->radius))
            continue;
        cost += 0.4 * !is_clear(field, ship, way, 0.03);
        if (cost < least) {
            least = cost;
            thought->post = vec_add(thought->outlook.coast.at[4], way);
            thought->has_post = true;
        }
    }
}

static void consider_pickups(Thought *thought, Vec ship)
{
    const Asteroids *field = thought->outlook.field;
    const bool is_calm = field->enemy_count == 0;
    double least = is_calm ? 0.45 : 0.2;
    for (const Pickup *it = field->pickups; it < field->pickups + field->pickup_count; it++) {
        const Vec way = asteroids_offset(field, ship, it->body.pos);
        const bool pays =
            is_calm || it->kind != PICKUP_SALVAGE || thought->outlook.ship->heat_ticks > 0;
        if (pays && vec_length(way) < least && is_clear(field, ship, way, 0.02)) {
            least = vec_length(way);
            thought->post = vec_add(thought->outlook.coast.at[4], way);
            thought->has_post = true;
            thought->aim_weight = is_calm ? 0.2 : 1;
        }
    }
}

static void choose_post(Thought *thought, const Tactics *tactics)
{
    const Asteroids *field = thought->outlook.field;
    const Quarry *target = &thought->target;
    const Style *style = &thought->style;
    const Vec ship = asteroids_confine(field, thought->outlook.coast.at[4]);
    thought->aim_weight = field->enemy_count > 0 ? 1 : 0.5;
    if (tactics->idle_beats > PATIENCE_BEATS) {
        thought->post = tactics->detour;
        thought->has_post = true;
        thought->aim_weight = 0.2;
        return;
    }
    if (thought->has_target && target->enemy) {
        const double gap = vec_distance(ship, place_of(target, 4)) - target->radius;
        const bool useless = gap > 0.95 * thought->outlook.fit.range || faces(target, ship, 0.25) ||
                             !can_see(field, ship, place_of(target, 4), target->radius);
        const double wanted =
            faces(target, ship, 0.25) ? 0.18 : clamp(gap, style->near, 0.85 * style->far);
        if (useless || gap > style->far)
            find_post(thought, ship, wanted + target->radius);
        if (useless && thought->has_post)
            thought->aim_weight = 0.25;
    }
    if (!thought->has_post)
        consider_pickups(thought, ship);
}

/* Weighing moves. */

static bool is_at_ramming_speed(const Course *course, int beat)
{
    const Vec flown = vec_sub(course->at[beat + 1], course->at[beat]);
    const double least = 1.15 * RAM_SPEED * BEAT_SECONDS;
    return vec_dot(flown, flown) >= least * least;
}

static void plot(const Thought *thought, Move move, Vec nose, Course *course)
{
    const Outlook *outlook = &thought->outlook;
    const Vec push = vec_scale(nose, copysign(outlook->fit.thrust, move.thrusts));
    const double edge = asteroids_rulebook(outlook->field)->ship_radius;
    const int first = 1 + abs(move.turns);
    double distance = 0;
    for (int beat = 0; beat <= BEATS; beat++) {
        if (beat > first && move.thrusts != 0)
            distance += outlook_tap_distance(beat - first) -
                        outlook_tap_distance(beat - first - abs(move.thrusts));
        const Vec at = vec_step(outlook->coast.at[beat], push, distance);
        course->at[beat] = outlook->field->sector.walled
                               ? vec(clamp(at.x, edge, 1 - edge), clamp(at.y, edge, 1 - edge))
                               : at;
    }
}

/* Returns how near the course comes to the target at ramming speed. */
static double ramming_gap(const Thought *thought, const Course *course)
{
    double least = vec_distance(course->at[BEATS], place_of(&thought->target, BEATS)) + 0.25;
    for (int beat = 1; beat < BEATS; beat++)
        if (is_at_ramming_speed(course, beat))
            least = lesser(
                least, vec_distance(course->at[beat + 1], place_of(&thought->target, beat + 1)) +
                           0.015 * beat);
    return least;
}

static double place_cost(const Thought *thought, const Course *course)
{
    const Style *style = &thought->style;
    const Enemy *enemy = thought->has_target ? thought->target.enemy : NULL;
    const Vec end = asteroids_confine(thought->outlook.field, course->at[BEATS]);
    const double speed = vec_distance(course->at[5], course->at[6]) / BEAT_SECONDS;
    const double cramped = greater(0.2 - collide_wall_distance(end), 0);
    const double cost = cramped * (thought->outlook.field->sector.walled ? 25 : 15);
    if (style->rams && enemy && thought->aim_weight == 1 && enemy->shield != SHIELD_ALL &&
        enemy_type(enemy)->rank != RANK_MINION)
        return cost + DISTANCE_COST * ramming_gap(thought, course);
    const double haste = (style->keeps_still ? 25 : 6) * greater(speed - 0.05, 0);
    if (thought->has_post)
        return cost + haste +
               DISTANCE_COST * (0.3 * vec_distance(course->at[5], thought->post) +
                                0.7 * vec_distance(course->at[BEATS], thought->post));
    if (!enemy)
        return cost + haste;
    const double gap = vec_distance(end, place_of(&thought->target, 5)) - thought->target.radius;
    return cost + haste + DISTANCE_COST * greater(greater(style->near - gap, gap - style->far), 0);
}

static double aim_cost(const Thought *thought, Move move, const Course *course, int turned, int run)
{
    if (!thought->has_target)
        return 0;
    const int keys = int_max(abs(move.turns) + abs(move.thrusts), 1);
    const int beat = int_min(keys + 1, BEATS);
    const Vec from = asteroids_confine(thought->outlook.field, course->at[beat]);
    const int beats = beats_to_aim(thought, aim_at(thought, &thought->target, from, beat),
                                   thought->target.radius, turned, move.thrusts ? 0 : run);
    return thought->aim_weight * (beats > 0 ? keys + beats : abs(move.turns));
}

static double harm_in_beat(const Thought *thought, const Course *course, int beat)
{
    const Outlook *outlook = &thought->outlook;
    const bool rams = thought->style.rams && is_at_ramming_speed(course, beat);

    double harm = 0;
    for (int i = 0; i < outlook->danger_counts[beat]; i++) {
        const Danger *mark = &outlook->dangers[beat][i];
        if (!(rams && mark->kind == DANGER_SOLID))
            harm += outlook_harm(outlook, mark, course->at[beat], course->at[beat + 1]);
    }
    return harm;
}

/* Whether the course runs into the target at ramming speed, after which the ship bounces away. */
static bool ends_in_a_ram(const Thought *thought, const Course *course, int beat)
{
    return thought->style.rams && thought->has_target && is_at_ramming_speed(course, beat) &&
           collide_circles(course->at[beat + 1], place_of(&thought->target, beat + 1),
                           thought->target.radius + 0.02);
}

/* A later danger counts for less, since there is time to think again. It stops at `enough`. */
static double danger_cost(const Thought *thought, const Course *course, double enough)
{
    static const double weights[BEATS] = {0, 1, 1, 0.9, 0.75, 0.6, 0.45, 0.35};
    double worst = 0;
    double sum = 0;
    double cost = 0;
    for (int beat = 1; beat < BEATS && cost < enough; beat++) {
        const double harm = weights[beat] * harm_in_beat(thought, course, beat);
        worst = greater(worst, harm);
        sum += harm;
        cost = HARM_COST * (0.75 * worst + 0.25 * sum);
        if (ends_in_a_ram(thought, course, beat))
            break;
    }
    return cost;
}

typedef struct {
    Move move;
    Course course;
    double cost;
} Choice;

static void weigh(const Thought *thought, Move move, Vec nose, Choice *best)
{
    double cost = 0.1 * abs(move.turns) + 0.4 * abs(move.thrusts);
    if (cost + thought->has_target * thought->aim_weight * abs(move.turns) >= best->cost)
        return;
    int run = move.turns ? thought->run : 0;
    int turned = 0;
    Course course;
    for (int i = 0; i < abs(move.turns); i++)
        turned += turn_once(&run, move.turns > 0 ? 1 : -1);
    plot(thought, move, vec_rotate(nose, practice.directions[int_wrap(turned, NOTCHES)]), &course);
    cost += aim_cost(thought, move, &course, turned, run);
    if (cost < best->cost)
        cost += place_cost(thought, &course);
    if (cost < best->cost)
        cost += danger_cost(thought, &course, best->cost - cost);
    if (cost < best->cost)
        *best = (Choice){move, course, cost};
}

/* Moves that turn away from the target are thought of only if something is amiss. */
static Choice best_move(const Thought *thought)
{
    static const int turns[] = {0, 1, -1, 2, -2, 3, -3};
    static const int thrusts[] = {1, -1, 2, -2, 3};
    const Vec nose = angle_direction(thought->outlook.heading);
    Choice best = {.cost = INFINITY};
    for (int i = 0; i < 3; i++)
        weigh(thought, (Move){turns[i]}, nose, &best);
    const double amiss = place_cost(thought, &best.course) + danger_cost(thought, &best.course, 3);
    const int turn_count = amiss > 2.5 ? COUNT_OF(turns) : amiss > 0.4;
    for (int i = 0; i < turn_count; i++)
        for (int j = 0; j < COUNT_OF(thrusts) - !thought->style.rams; j++)
            weigh(thought, (Move){turns[i], thrusts[j]}, nose, &best);
    return best;
}

/* The special move. */

static bool special_pays(const Thought *thought, bool is_aimed)
{
    const Outlook *outlook = &thought->outlook;
    const Enemy *target = thought->has_target ? thought->target.enemy : NULL;
    const Vec ship = outlook->coast.at[1];
    int near = 0;
    for (const Quarry *it = outlook->quarries; it < outlook->quarries + outlook->quarry_count; it++)
        near += it->enemy && it->enemy->arriving_ticks == 0 &&
                collide_circles(ship, it->body.pos, 0.25);
    if (near >= 3 - thought->style.arms_special)
        return true;
    if (!target || target->arriving_ticks > 0 || target->shield != SHIELD_NONE ||
        !collide_circles(ship, thought->target.body.pos, 0.35))
        return false;
    const char *special = SHIP_TYPES[outlook->field->voyage.ship_type].special;
    if (strcmp(special, "charge") == 0 && is_aimed && target->mode == ENEMY_DAZED)
        return true;
    return thought->style.arms_special && enemy_type(target)->rank == RANK_BOSS;
}

static bool cannot_dodge(const Thought *thought, const Course *course)
{
    for (int beat = 1; beat < URGENT_BEATS; beat++)
        if (harm_in_beat(thought, course, beat) >= SURE_HARM)
            return true;
    return false;
}

static void count_idleness(Tactics *tactics, const Asteroids *field, int seat, Rng *rng)
{
    const int shots = field->ships[seat].shots_fired;
    const bool idles = shots == tactics->shots_fired && field->enemy_count > 0;
    tactics->shots_fired = shots;
    tactics->idle_beats = idles ? (tactics->idle_beats + 1) % (PATIENCE_BEATS + DETOUR_BEATS) : 0;
    if (tactics->idle_beats == PATIENCE_BEATS)
        tactics->detour = rng_point(rng, 0.1, 0.9);
}

int tactics_next_key(Tactics *tactics, const Asteroids *field, int seat,
                     const AsteroidsControls *controls, Rng *rng)
{
    Thought thought; /* too large to clear at every beat */
    AimLock lock;
    if (!practice.ready)
        practise();
    count_idleness(tactics, field, seat, rng);
    outlook_take(&thought.outlook, field, seat, controls, rng);
    thought.style = style_of(field->ships[seat].upgrades, &thought.outlook.fit);
    thought.run = controls->run_age + BEAT_TICKS <= ASTEROIDS_QUICK_TAP_TICKS ? controls->run : 0;
    thought.is_locked = controls->turn == 0 && sight_lock(field, seat, &lock);
    thought.is_mine = thought.has_post = false;
    choose_target(&thought, tactics);
    choose_post(&thought, tactics);
    const Choice best = best_move(&thought);
    const bool is_aimed = thought.has_target && best.move.turns == 0 &&
                          aim_cost(&thought, (Move){0}, &thought.outlook.coast, 0, 0) == 0;
    if (field->ships[seat].heat_ticks == 0 && controls->jump_wait <= BEAT_TICKS &&
        (cannot_dodge(&thought, &best.course) || special_pays(&thought, is_aimed)))
        return ASTEROIDS_HYPERSPACE;
    if (best.move.turns != 0)
        return best.move.turns > 0 ? ASTEROIDS_LEFT : ASTEROIDS_RIGHT;
    if (best.move.thrusts != 0)
        return best.move.thrusts > 0 ? ASTEROIDS_FORWARD : ASTEROIDS_BACK;
    return thought.is_mine && is_aimed ? ASTEROIDS_FIRE : NO_KEY;
}
