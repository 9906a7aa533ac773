#include "games/asteroids/voyage/groups.h"

#include "engine/angle.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/voyage/sectors.h"

#include <assert.h>
#include <string.h>

enum {
    GROUPS_PER_WAVE = 5,
    WRITTEN_MEMBERS = 5,
    FIRST_GROUP_TICKS = 60,
    NEWCOMER_ARRIVAL_TICKS = 280, /* time to read what the new enemy does */
    /* The next group comes this long after the last, if that one is beaten; and at the latest after
     * the longer time, so that a weak ship is overrun. */
    MIN_GROUP_GAP_TICKS = 650,
    MAX_GROUP_GAP_TICKS = 950,
    MAX_CROWD = 8, /* no group comes while there are this many enemies */
    COMMON_WEIGHT = 3,
    PLACE_TRIES = 12,
    PIECES_PER_ROCK = 1 << ROCK_LARGE,
};

#define ENTRY_RADIUS 0.42 /* things enter on a circle round the middle of the field */
#define ENTRY_ROOM 0.28   /* and at least this far from any ship, if they can */

/* The number of roles that have come by the end of each wave. After the last entry, all have. */
static const int ROLES_BY_WAVE[] = {0, 2, 3, 4, 4, 5, 6, 7, 7, 8};

/* The members of a group are letters of ENEMY_TYPES. An early wave sends only the first few, and a
 * larger group starts again from the first. */
static const struct {
    char members[WRITTEN_MEMBERS + 1];
    double degrees_apart; /* round the middle of the field: 20 is a line, and 180 a pincer */
    int since;            /* the first revision that sends it; 0 for all */
} GROUPS[] = {
    // clang-format off
    /* One question, from several sides. */
    {"fffdf", 120}, {"dddsd", 180}, {"lllml", 90}, {"sssws", 100}, {"wwsws", 25},
    {"hhwhm", 180}, {"mmmlm", 120}, {"uuuhu", 140}, {"pppup", 120},
    /* One makes you move, and the other punishes a careless move. */
    {"mlmlu", 160}, {"sdsdp", 180}, {"lslsw", 90}, {"mfmfh", 150}, {"dmdmu", 170},
    {"flflp", 110}, {"fsfsm", 60}, {"dfdfl", 180}, {"ldldh", 130}, {"smsmd", 45},
    /* One hides behind the other. */
    {"whwsm", 20}, {"wmwms", 20}, {"wsdws", 20}, {"uhumw", 25}, {"usuls", 25},
    /* One holds your eye while the other comes from behind. */
    {"hphpl", 180}, {"wpwpd", 180}, {"upfup", 120}, {"hlhdf", 180}, {"pdpms", 100},
    {"ufuwd", 150}, {"hfhsu", 160}, {"wlwfh", 170}, {"psplf", 140},
    // clang-format on
};

int groups_roles_by_wave(const Asteroids *field, int wave, int kinds[MAX_ROLES])
{
    double lots[MAX_ROLES];
    int count = 0;
    for (int kind = 0; ENEMY_TYPES[kind].name; kind++) {
        const EnemyType *type = &ENEMY_TYPES[kind];
        if (type->rank != RANK_ROLE || type->since > field->revision)
            continue;
        Rng rng = sectors_generator(field, "role", kind);
        const double lot = rng_between(&rng, 0, 3) + type->lateness;
        int place = count++;
        for (; place > 0 && lots[place - 1] > lot; place--) {
            lots[place] = lots[place - 1];
            kinds[place] = kinds[place - 1];
        }
        lots[place] = lot;
        kinds[place] = kind;
    }
    return wave < COUNT_OF(ROLES_BY_WAVE) ? int_min(ROLES_BY_WAVE[wave], count) : count;
}

/* Returns the role that a group of this wave brings in alone, or NO_KIND. Groups count from 0. */
static int newcomer_of(const Asteroids *field, int group)
{
    int kinds[MAX_ROLES] = {0};
    if (group < 0 || groups_is_boss_wave(field))
        return NO_KIND;
    const int known = groups_roles_by_wave(field, field->wave - 1, kinds);
    return known + group < groups_roles_by_wave(field, field->wave, kinds) ? kinds[known + group]
                                                                           : NO_KIND;
}

int groups_newcomer(const Asteroids *field)
{
    return newcomer_of(field, field->voyage.groups - 1);
}

int groups_in_wave(const Asteroids *field)
{
    return groups_is_boss_wave(field) ? 1 : GROUPS_PER_WAVE;
}

/* Returns the first place on the circle of entry, from `degrees` on, that has room for a thing. */
static Vec entry_place(const Asteroids *field, double degrees, double radius)
{
    Vec best = {0};
    double most = -INFINITY;
    for (int i = 0; i < PLACE_TRIES && most < 0; i++) {
        const Vec way = angle_direction(degrees + 360.0 * i / PLACE_TRIES);
        const Vec place = vec_step(vec(0.5, 0.5), way, ENTRY_RADIUS);
        const int seat = asteroids_nearest_ship(field, place);
        const Enemy *other = NULL;
        double room = 10 * (asteroids_clearance(field, place) - radius);
        if (seat != NO_SEAT)
            room = lesser(room,
                          vec_length(asteroids_offset(field, place, field->ships[seat].body.pos)) -
                              ENTRY_ROOM);
        for (other = field->enemies; other < field->enemies + field->enemy_count; other++)
            room =
                lesser(room, vec_distance(place, other->body.pos) - radius - enemy_radius(other));
        if (room > most) {
            most = room;
            best = place;
        }
    }
    return best;
}

static void send_enemy(Asteroids *field, int kind, double degrees)
{
    enemy_send(field, kind, entry_place(field, degrees, ENEMY_TYPES[kind].radius));
}

/* Adds a rock if the field has fewer than the sector should. */
static void send_rock(Asteroids *field, Rng *rng)
{
    static const RockKind kinds[] = {ROCK_STONE, ROCK_STONE, ROCK_STONE,
                                     ROCK_STONE, ROCK_IRON,  ROCK_GOLD};
    const RockKind kind = kinds[rng_below(rng, COUNT_OF(kinds))];
    const double degrees = rng_between(rng, 0, 360);
    const Vec vel = vec_scale(rng_direction(rng), 0.045);
    const RockSize size = kind == ROCK_STONE ? ROCK_LARGE : ROCK_MEDIUM;
    int pieces = 1 << size;
    for (int i = 0; i < field->rock_count; i++)
        pieces += 1 << field->rocks[i].size;
    if (pieces > PIECES_PER_ROCK * (sectors_type(field)->rocks + sectors_hardship(field).rocks))
        return;
    rocks_add(field, (Body){entry_place(field, degrees, rocks_radius(size)), vel}, kind, size);
    field->rocks[field->rock_count - 1].arriving_ticks = ARRIVAL_TICKS;
}

/* Returns how likely a group is to be sent, which is 0 if it has a role that has not come yet. */
static int weight_of(const Asteroids *field, int group, int size)
{
    const Leg *leg = sectors_leg(field);
    int kinds[MAX_ROLES] = {0};
    char known[MAX_ROLES + 1] = "";
    const int count = groups_roles_by_wave(field, field->wave, kinds);
    const int leader = enemy_kind_lettered(GROUPS[group].members[0]);
    for (int i = 0; i < count; i++)
        known[i] = ENEMY_TYPES[kinds[i]].letter;
    if ((int)strspn(GROUPS[group].members, known) < int_min(size, WRITTEN_MEMBERS) ||
        GROUPS[group].since > field->revision)
        return 0;
    return leader == leg->common[0] || leader == leg->common[1] ? COMMON_WEIGHT : 1;
}

/* Sends `size` members of a written group, or as many as any group of known roles has. */
static void send_written_group(Asteroids *field, Rng *rng, int size)
{
    int weights[COUNT_OF(GROUPS)];
    int total = 0;
    for (size++; total == 0;) {
        size--;
        for (int i = 0; i < COUNT_OF(GROUPS); i++) {
            weights[i] = weight_of(field, i, size);
            total += weights[i];
        }
    }
    int group = 0;
    for (int lot = rng_below(rng, total); lot >= weights[group]; group++)
        lot -= weights[group];
    const double first = rng_between(rng, 0, 360);
    for (int i = 0; i < size; i++)
        send_enemy(field, enemy_kind_lettered(GROUPS[group].members[i % WRITTEN_MEMBERS]),
                   first + i * GROUPS[group].degrees_apart);
}

static void send_group(Asteroids *field)
{
    const int group = field->voyage.groups++;
    const int wave = int_min(field->wave, VOYAGE_WAVES);
    const Hardship hardship = sectors_hardship(field);
    const int newcomer = newcomer_of(field, group);
    Rng rng = sectors_generator(field, "group", wave * GROUPS_PER_WAVE + group);
    field->voyage.group_ticks = 0;
    if (groups_is_boss_wave(field)) {
        enemy_send(field, enemy_kind_named(sectors_type(field)->boss), BOSS_PLACE);
        send_written_group(field, &rng, hardship.boss_escorts);
    } else if (newcomer != NO_KIND) {
        send_enemy(field, newcomer, rng_between(&rng, 0, 360));
        field->enemies[field->enemy_count - 1].arriving_ticks = NEWCOMER_ARRIVAL_TICKS;
    } else { /* groups grow from two members to five, and the last of a wave is the largest */
        const int size = 2 + (wave + group + 1) / 7;
        send_written_group(
            field, &rng, size + hardship.group_size + PRIZES[sectors_leg(field)->prize].group_size);
    }
    for (int i = 0; i < (group == 0 ? 4 : 1); i++)
        send_rock(field, &rng);
}

/* A newcomer has the field to itself: it waits for the last group to be beaten, and the next waits
 * for it. */
static bool is_group_due(const Asteroids *field)
{
    const Voyage *voyage = &field->voyage;
    if (voyage->groups == 0)
        return voyage->group_ticks >= FIRST_GROUP_TICKS;
    if (field->enemy_count == 0)
        return voyage->group_ticks >= MIN_GROUP_GAP_TICKS;
    return voyage->group_ticks * 100.0 >=
               MAX_GROUP_GAP_TICKS * (100 + sectors_hardship(field).group_gap_percent) &&
           field->enemy_count < MAX_CROWD && groups_newcomer(field) == NO_KIND;
}

static_assert((int)NEWCOMER_ARRIVAL_TICKS < (int)MAX_MARKED_TICKS, "only a mission's enemies wait");

/* A mission's enemies may wait unseen for their time. Each then counts as a new group, and they
 * all come sooner if nothing is left to fight. */
static void bring_on_waiting_enemies(Asteroids *field)
{
    Enemy *const end = field->enemies + field->enemy_count;
    int soonest = MAX_TIMER;
    for (const Enemy *enemy = field->enemies; enemy < end; enemy++)
        soonest = int_min(soonest, enemy->arriving_ticks);
    for (Enemy *enemy = field->enemies; enemy < end; enemy++) {
        enemy->arriving_ticks -= int_max(soonest - MAX_MARKED_TICKS, 0);
        if (enemy->arriving_ticks == MAX_MARKED_TICKS)
            field->voyage.group_ticks = 0;
    }
}

bool groups_advance(Asteroids *field)
{
    Voyage *voyage = &field->voyage;
    asteroids_increment(&voyage->group_ticks);
    bring_on_waiting_enemies(field);
    if (voyage->groups >= groups_in_wave(field))
        return groups_is_boss_wave(field) ? enemy_find_boss(field) != NULL : field->enemy_count > 0;
    if (is_group_due(field))
        send_group(field);
    return true;
}
