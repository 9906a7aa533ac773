#include "games/asteroids/score.h"

#include "games/asteroids/rulebook.h"

int score_multiplier(const Asteroids *field, int streak)
{
    if (!asteroids_rulebook(field)->extras)
        return 1;
    return int_min(1 + streak / HITS_PER_MULTIPLE, MAX_MULTIPLIER);
}

/* With a multiplier, points come ever faster, so each life there takes twice the score. A crew
 * needs that much for each ship. */
static int lives_earned(const Asteroids *field, int score)
{
    const Rulebook *book = asteroids_rulebook(field);
    const int needed = book->extra_life_points * asteroids_ship_count(field);
    const int steps = needed > 0 ? score / needed : 0;
    int doublings = 0;
    while (steps >> doublings > 0)
        doublings++;
    return book->extras ? doublings : steps;
}

void score_award(Asteroids *field, int seat, int points)
{
    const int before = field->score;
    Ship *ship = &field->ships[seat];
    const int multiplier = score_multiplier(field, ship->streak);
    field->score = int_min(before + points * multiplier, ASTEROIDS_COUNTER_LIMIT);
    if (seat > 0)
        ship->points = int_min(ship->points + field->score - before, ASTEROIDS_COUNTER_LIMIT);
    if (lives_earned(field, field->score) > lives_earned(field, before) &&
        !asteroids_is_last_stand(field))
        field->lives = int_min(field->lives + 1, MAX_LIVES);
}

int score_share(const Asteroids *field, int seat)
{
    int rest = field->score;
    for (int partner = 1; partner <= field->partner_count; partner++)
        rest = int_max(rest - field->ships[partner].points, 0);
    return seat > 0 ? field->ships[seat].points : rest;
}

void score_hit(Asteroids *field, const Bullet *bullet)
{
    Ship *ship = &field->ships[bullet->owner];
    if (bullet->spare)
        return;
    asteroids_count(&ship->streak);
    asteroids_count(&field->feats.hits);
    field->feats.best_streak = int_max(field->feats.best_streak, ship->streak);
}

void score_miss(Asteroids *field, const Bullet *bullet)
{
    if (bullet->spare)
        return;
    field->ships[bullet->owner].streak = 0;
    asteroids_count(&field->feats.misses);
}
