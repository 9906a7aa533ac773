#include "games/asteroids/enemy.h"

#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"

#include <assert.h>

enum {
    INTERRUPT_TICKS = 50,
    PHASE_PAUSE_TICKS = 100,
    MINE_DAZE_TICKS = 350,
    REST_PERCENT_PER_SECTOR = -13,
    MIN_REST_PERCENT = 25,
    PATIENCE_TICKS = 1500, /* from the coming of the latest group */
    BOSS_PATIENCE_TICKS = 4500,
    TICKS_PER_PERCENT = 40, /* how fast rests then shorten */
};

#define SHIELD_SHARE 0.15 /* of the damage gets through, so that any ship can win in the end */
#define FRONT_SHIELD_COSINE 0.35 /* a front shield covers 70 degrees to either side */

/* Enemies rest less in later sectors. They also grow impatient as a fight drags on, so that a ship
 * which cannot win meets a quick end. */
static int rest_length(const Asteroids *field, const EnemyType *type)
{
    const int percent = 100 + enemy_gentleness_percent(field) +
                        sectors_hardship(field).rest_percent +
                        REST_PERCENT_PER_SECTOR * asteroids_depth(field);
    const int overtime = field->voyage.group_ticks -
                         (type->rank == RANK_BOSS ? BOSS_PATIENCE_TICKS : PATIENCE_TICKS);
    return type->rest_ticks *
           int_max(percent - int_max(overtime, 0) / TICKS_PER_PERCENT, MIN_REST_PERCENT) / 100;
}

static int mode_length(const Asteroids *field, const Enemy *enemy)
{
    const EnemyType *type = enemy_type(enemy);
    switch (enemy->mode) {
    case ENEMY_WARNING:
        return enemy_warning_ticks(field, enemy);
    case ENEMY_STRIKING:
        return type->strike_ticks;
    case ENEMY_DAZED: /* only a mine dazes an enemy whose row has no daze */
        return type->daze_ticks > 0 ? type->daze_ticks : MINE_DAZE_TICKS;
    default:
        return rest_length(field, type);
    }
}

static EnemyMode next_mode(const Enemy *enemy)
{
    if (enemy->mode == ENEMY_DRIFTING)
        return ENEMY_WARNING;
    if (enemy->mode == ENEMY_WARNING)
        return ENEMY_STRIKING;
    return enemy->mode == ENEMY_STRIKING && enemy_type(enemy)->daze_ticks > 0 ? ENEMY_DAZED
                                                                              : ENEMY_DRIFTING;
}

static void act(Asteroids *field, Enemy *enemy)
{
    const EnemyType *type = enemy_type(enemy);
    const EnemyMode mode = enemy->mode;
    type->act(field, enemy);
    if (type->warning_ticks > 0 && enemy->mode == mode &&
        ++enemy->mode_ticks >= mode_length(field, enemy))
        enemy_set_mode(enemy, next_mode(enemy));
}

/* A stunned enemy starts its attack again, with a whole warning. */
static void stay_stunned(Enemy *enemy)
{
    enemy->stun_ticks--;
    if (enemy->mode != ENEMY_DAZED && enemy->mode != ENEMY_FLEEING)
        enemy_set_mode(enemy, ENEMY_DRIFTING);
}

void enemy_advance(Asteroids *field, Enemy *enemy)
{
    if (enemy->arriving_ticks > 0) {
        enemy->arriving_ticks--;
    } else if (enemy->stun_ticks > 0) {
        stay_stunned(enemy);
    } else {
        act(field, enemy);
        const Rebound flight =
            asteroids_move(field, enemy->body, enemy_radius(enemy), enemy_type(enemy)->wraps);
        enemy->body = flight.body;
        asteroids_touch_obstacle(field, flight.obstacle);
    }
}

Body enemy_body(const Enemy *enemy)
{
    return enemy->stun_ticks > 0 || enemy->arriving_ticks > 0 ? (Body){enemy->body.pos}
                                                              : enemy->body;
}

bool enemy_is_shielded(const Enemy *enemy, Vec from)
{
    return enemy->shield == SHIELD_ALL ||
           (enemy->shield == SHIELD_FRONT &&
            vec_dot(vec_unit(from), enemy->facing) > FRONT_SHIELD_COSINE);
}

/* A boss that enters its next phase pauses, so that its new attack has a warning too. */
static void update_phase(Enemy *boss)
{
    const int phase = int_min(BOSS_PHASES * boss->hits / int_max(boss->armour, 1), BOSS_PHASES - 1);
    if (phase > boss->phase) {
        boss->phase = phase;
        boss->stun_ticks = PHASE_PAUSE_TICKS;
    }
}

static void take_damage(Asteroids *field, Enemy *enemy, Blow blow)
{
    const EnemyType *type = enemy_type(enemy);
    Trigger trigger = {field,
                       blow.seat,
                       .shot = blow.shot,
                       .enemy = enemy,
                       .damage = blow.damage,
                       .shield_share = SHIELD_SHARE,
                       .interrupts = blow.interrupts};
    upgrades_react(ON_HIT, &trigger);
    double damage = trigger.damage * upgrades_focus(trigger.ship->upgrades);
    if (enemy->mode == ENEMY_DAZED) {
        damage *= 2;
    } else if (enemy_is_shielded(enemy, blow.from) && !blow.dazes) {
        damage *= trigger.shield_share;
        asteroids_increment(&field->tally.wasted);
    }
    enemy->hits = (int)lesser(enemy->hits + greater(damage + 0.5, 1), MAX_DAMAGE);
    if (blow.dazes && type->warning_ticks > 0)
        enemy_set_mode(enemy, ENEMY_DAZED);
    if (type->rank == RANK_BOSS)
        update_phase(enemy);
    else if (trigger.interrupts && enemy->mode == ENEMY_WARNING)
        enemy->stun_ticks = int_max(enemy->stun_ticks, INTERRUPT_TICKS);
}

void enemy_hit(Asteroids *field, int index, Blow blow)
{
    assert(index >= 0 && index < field->enemy_count);
    Enemy *enemy = &field->enemies[index];
    const EnemyType *type = enemy_type(enemy);
    if (type->rank != RANK_EARLIER)
        take_damage(field, enemy, blow);
    if (type->struck)
        type->struck(field, enemy, blow.seat);
    if (!asteroids_rulebook(field)->waves || enemy->hits < enemy_armour(field, enemy))
        return;
    const Enemy wreck = *enemy;
    const bool large = wreck.kind == ENEMY_MOTHERSHIP || type->rank == RANK_BOSS;
    if (wreck.kind == ENEMY_MOTHERSHIP)
        pickups_drop(field, wreck.body);
    else if (type->rank == RANK_ROLE)
        pickups_drop_salvage(field, wreck.body.pos);
    *enemy = field->enemies[--field->enemy_count];
    asteroids_increment(large ? &field->tally.motherships : &field->tally.saucers);
    score_award(field, blow.seat, type->points);
    upgrades_react(ON_KILL, &(Trigger){field, blow.seat, .at = wreck.body.pos, .enemy = &wreck});
}

int enemy_armour(const Asteroids *field, const Enemy *enemy)
{
    return enemy_type(enemy)->rank == RANK_EARLIER ? saucer_armour(field, enemy)
                                                   : int_max(enemy->armour, 1);
}

const Enemy *enemy_find(const Asteroids *field, int kind)
{
    for (int i = 0; i < field->enemy_count; i++)
        if (field->enemies[i].kind == kind)
            return &field->enemies[i];
    return NULL;
}

const Enemy *enemy_find_boss(const Asteroids *field)
{
    for (int i = 0; i < field->enemy_count; i++)
        if (enemy_type(&field->enemies[i])->rank == RANK_BOSS)
            return &field->enemies[i];
    return NULL;
}
