#include "games/asteroids/styles.h"

const Role SHIP_ROLES[MAX_SHIPS] = {ROLE_BLUE, ROLE_PINK, ROLE_GREEN, ROLE_ORANGE};

const RockStyle ROCK_STYLES[ROCK_KINDS] = {
    [ROCK_STONE] = {ROLE_ROCK},
    [ROCK_IRON] = {ROLE_FAINT, '0' + IRON_ARMOUR, 'H'},
    [ROCK_EXPLOSIVE] = {ROLE_RED, '%', '%'},
    [ROCK_GOLD] = {ROLE_FUEL, '$', '$'},
};

const char PICKUP_SIGNS[PICKUP_KINDS] = {
    [PICKUP_SHIELD] = 'S', [PICKUP_TRIPLE] = 'T', [PICKUP_FREEZE] = 'F'};

EnemyStyle styles_enemy(const Enemy *enemy)
{
    static const EnemyStyle by_mode[] = {[ENEMY_DRIFTING] = {ROLE_MINE, '?'},
                                         [ENEMY_FOLLOWING] = {ROLE_RED, '!'},
                                         [ENEMY_FLEEING] = {ROLE_ACCENT, '~'}};
    if (enemy->flee_ticks > 0 && enemy->mode == ENEMY_DRIFTING)
        return by_mode[ENEMY_FLEEING];
    /* A saucer is never in doubt about where the ship is. */
    if (enemy->kind != ENEMY_SENTRY && enemy->mode == ENEMY_DRIFTING)
        return (EnemyStyle){ROLE_MINE, 'o'};
    return by_mode[enemy->mode];
}

int styles_seconds(int ticks)
{
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}
