#include "bench/voyage_runs.h"

#include "games/asteroids/enemy.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/devices.h"

#include <time.h>

enum {
    LONGEST_TICKS = 60 * 60 * TICKS_PER_SECOND,
    LONGEST_TRIAL_TICKS = 10 * 60 * TICKS_PER_SECOND,
    CHECKPOINT_TICKS = 500,
    TRIAL_WAVE = WAVES_PER_SECTOR + 2,
    TIMED_TICKS = 100,
    TIMINGS = 3, /* the least is taken, which leaves out the machine's interruptions */
};

typedef struct {
    Asteroids field;
    Voyager voyager;
} Playing;

static void step(Playing *game)
{
    const Command command = voyager_command(&game->voyager, &game->field);
    asteroids_step(&game->field, &command);
}

static int cause_of(Harm harm)
{
    return harm.kind >= HARM_ROCK ? CAUSE_ROCK + (int)(harm.kind - HARM_ROCK) : harm.blame;
}

/* Warnings. `before` is the field in the tick before a harm, and `earlier` half a second before. */

static double gap_to_ship(const Asteroids *field, Vec place, double radius)
{
    return vec_length(asteroids_offset(field, field->ships[0].body.pos, place)) - radius;
}

/* Ids only grow, so a thing was on the earlier field if its id had been given out by then. */
static bool was_there(const Asteroids *earlier, int id)
{
    return id < earlier->next_id;
}

/* Returns the id of the nearest thing that can do the harm. */
static int culprit(const Asteroids *before, HarmKind harm)
{
    double least = INFINITY;
    int id = before->next_id;
    for (int i = 0; i < MAX_ROCKS; i++) {
        double gap = INFINITY;
        int its_id = NO_ID;
        if (harm == HARM_ROCK && i < before->rock_count &&
            before->rocks[i].arriving_ticks + before->rocks[i].harmless_ticks == 0) {
            gap = gap_to_ship(before, before->rocks[i].body.pos, before->rocks[i].radius);
            its_id = before->rocks[i].id;
        } else if (harm == HARM_COLLISION && i < before->enemy_count &&
                   before->enemies[i].arriving_ticks == 0) {
            const Enemy *enemy = &before->enemies[i];
            gap = gap_to_ship(before, enemy->body.pos, enemy_radius(enemy));
            its_id = enemy->id;
        } else if (harm != HARM_COLLISION && i < before->device_count &&
                   before->devices[i].harm.kind == harm && before->devices[i].wait == 0) {
            gap = device_distance(before, &before->devices[i], before->ships[0].body.pos);
            its_id = before->devices[i].id;
        }
        if (gap < least) {
            least = gap;
            id = its_id;
        }
    }
    return id;
}

static bool shot_was_announced(const Asteroids *before, const Asteroids *earlier, int blame)
{
    double least = INFINITY;
    bool announced = false;
    for (const Bullet *it = before->bullets; it < before->bullets + before->bullet_count; it++) {
        if (it->hostile && it->blame == blame && gap_to_ship(before, it->body.pos, 0) < least) {
            least = gap_to_ship(before, it->body.pos, 0);
            announced = it->age + 1 >= WARNING_TICKS; /* it harms in the next tick */
        }
    }
    for (const Enemy *it = earlier->enemies; it < earlier->enemies + earlier->enemy_count; it++)
        announced = announced || (it->blame == blame &&
                                  (it->mode == ENEMY_WARNING || it->mode == ENEMY_STRIKING ||
                                   it->mode == ENEMY_FOLLOWING));
    return announced;
}

/* Plays again from a checkpoint up to the harm, to see what the screen had shown of its cause. */
static void judge_warning(Run *run, const Playing *checkpoint, const Asteroids *after)
{
    const Harm harm = after->ships[0].last_harm;
    Playing game = *checkpoint;
    while (game.field.tick < after->tick - WARNING_TICKS)
        step(&game);
    const Asteroids earlier = game.field;
    while (game.field.tick < after->tick - 1)
        step(&game);
    if (harm.kind == HARM_STAR ||
        (harm.kind == HARM_SHOT ? shot_was_announced(&game.field, &earlier, harm.blame)
                                : was_there(&earlier, culprit(&game.field, harm.kind))))
        return;

    run->unwarned[cause_of(harm)]++;
}

void run_voyage(Run *run, const Setup *setup, VoyagerKind kind, int opening)
{
    Playing game = {.voyager = voyager_new(kind, 0, opening, setup->seed)};
    const Asteroids *field = &game.field;
    const Ship *ship = &field->ships[0];
    asteroids_start(&game.field, setup);
    Playing checkpoints[2] = {game, game};
    *run = (Run){.seed = setup->seed};
    while (field->status == STATUS_PLAYING && field->tick < LONGEST_TICKS) {
        const int hull = ship->hull;
        const int wave = field->wave;
        const int period = field->tick / CHECKPOINT_TICKS;
        if (field->tick % CHECKPOINT_TICKS == 0)
            checkpoints[period % 2] = game;
        run->wave_ticks[wave] += !asteroids_is_choosing(field);
        step(&game);
        if (ship->hull >= hull)
            continue;
        run->last_cause = cause_of(ship->last_harm);
        run->harms[run->last_cause]++;
        run->harm_kinds[ship->last_harm.kind]++;
        run->wave_harms[wave]++;
        judge_warning(run, &checkpoints[(period + 1) % 2], field);
    }
    run->status = field->status;
    run->plan = game.voyager.plan;
    run->upgrades = ship->upgrades;
    run->voyage = field->voyage;
    run->wave = field->wave;
    run->choices = ship->drafts + asteroids_depth(field);
}

/* Parts of voyages. */

static void start_at_wave(Asteroids *field, const Setup *setup, int wave, const UpgradeSet *builds)
{
    asteroids_start(field, setup);
    field->wave = wave;
    while (field->voyage.leg_count * WAVES_PER_SECTOR < wave) {
        Leg routes[ROUTE_CARDS];
        cards_routes(field, routes);
        routes[0].prize = 0;
        field->voyage.legs[field->voyage.leg_count++] = routes[0];
    }
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        for (int i = 0; i < UPGRADE_COUNT; i++)
            if (builds[seat] & upgrade_bit(i))
                upgrades_take(field, seat, i);
}

/* Skips every draft, and fills a hull before it can run out. */
static void keep_going(Asteroids *field)
{
    for (Ship *ship = field->ships; ship < field->ships + asteroids_ship_count(field); ship++) {
        ship->drafts = field->voyage.drafts;
        ship->hull = ship->hull > 1 ? ship->hull : ship->max_hull;
    }
}

Toll run_trial(const Setup *setup, UpgradeSet build, double toughness)
{
    Playing game = {.voyager = voyager_new(VOYAGER_PLANNER, 0, 0, setup->seed)};
    Asteroids *field = &game.field;
    asteroids_start(field, setup);
    Toll toll = {field->ships[0].hull};
    start_at_wave(field, setup, TRIAL_WAVE, &build);
    toll.hull -= field->ships[0].hull;
    while (field->voyage.stage != STAGE_ROUTE && field->tick < LONGEST_TRIAL_TICKS) {
        keep_going(field);
        const int hull = field->ships[0].hull;
        const int first_new = field->next_id;
        step(&game);
        toll.hull += field->ships[0].hull < hull;
        for (Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
            if (enemy->id >= first_new)
                enemy->armour = (int)(enemy->armour * toughness + 0.5);
    }
    toll.seconds = field->voyage.flown_ticks * TICK_SECONDS;
    return toll;
}

static double microseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

/* Returns the time of one tick, by playing recorded commands without the players who gave them. */
static double time_ticks(const Asteroids *start, Command commands[TIMED_TICKS][MAX_SHIPS])
{
    double least = INFINITY;
    for (int timing = 0; timing < TIMINGS; timing++) {
        Asteroids field = *start;
        const double began = microseconds_now();
        for (int tick = 0; tick < TIMED_TICKS; tick++) {
            keep_going(&field);
            asteroids_step(&field, commands[tick]);
        }
        least = lesser(least, microseconds_now() - began);
    }
    return least / TIMED_TICKS;
}

TickTime run_timed(const Setup *setup, const UpgradeSet builds[MAX_SHIPS])
{
    Asteroids field;
    Voyager crew[MAX_SHIPS];
    Command commands[TIMED_TICKS][MAX_SHIPS];
    TickTime time = {0};
    int spans = 0;
    start_at_wave(&field, setup, VOYAGE_WAVES - WAVES_PER_SECTOR + 1, builds);
    for (int seat = 0; seat < MAX_SHIPS; seat++)
        crew[seat] = voyager_new(VOYAGER_PLANNER, seat, 0, setup->seed);
    for (; field.status == STATUS_PLAYING && field.tick < LONGEST_TRIAL_TICKS; spans++) {
        const Asteroids start = field;
        for (int tick = 0; tick < TIMED_TICKS; tick++) {
            keep_going(&field);
            for (int seat = 0; seat < asteroids_ship_count(&field); seat++)
                commands[tick][seat] = voyager_command(&crew[seat], &field);
            asteroids_step(&field, commands[tick]);
        }
        const double microseconds = time_ticks(&start, commands);
        time.mean += microseconds;
        time.worst = greater(time.worst, microseconds);
    }
    time.mean /= int_max(spans, 1);
    return time;
}
