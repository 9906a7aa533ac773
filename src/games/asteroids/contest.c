#include "games/asteroids/contest.h"

#include "games/asteroids/controls.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/groups.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/voyage.h"
#include "text/utf8.h"

#include <assert.h>

enum {
    QUESTION_TICKS = 5,
    CARD_TICKS = 100, /* how long cards lie before one is taken, so that a watcher sees them */
    /* Where a match stops a game. A higher limit would reward staying alive more and pace less, but
     * good pilots already take most of a contest's time. Winning a voyage takes about 20 minutes.
     */
    MATCH_TICKS = 10 * 60 * TICKS_PER_SECOND,
    VOYAGE_MATCH_TICKS = 40 * 60 * TICKS_PER_SECOND,
};

static_assert(CARD_TICKS > QUESTION_TICKS, "a pilot is shown the cards before it takes one");

static int max_ticks(const void *state)
{
    return asteroids_is_voyage(state) ? VOYAGE_MATCH_TICKS : MATCH_TICKS;
}

/* Writing lines. */

static const char HOSTILE[] = "hostile";
static const char NEUTRAL[] = "neutral";

static const char *seat_name(int seat)
{
    static const char *const names[MAX_SHIPS] = ASTEROIDS_SEAT_NAMES;
    return names[seat];
}

static const char *owner_name(int owner)
{
    return owner == NO_SEAT ? HOSTILE : seat_name(owner);
}

static void put_word(Buffer *out, const char *word)
{
    buffer_put(out, " ");
    buffer_put(out, word);
}

/* Every line but the first begins by ending the one before it. */
static void begin_line(Buffer *out, const char *keyword)
{
    buffer_put(out, "\n");
    buffer_put(out, keyword);
}

static void begin_seat_line(Buffer *out, const char *keyword, int seat)
{
    begin_line(out, keyword);
    put_word(out, seat_name(seat));
}

/* The lines of all things on the field begin alike, so that a pilot can treat them alike. */
static void begin_thing(Buffer *out, const char *keyword, Body body, double radius,
                        const char *whose)
{
    begin_line(out, keyword);
    protocol_put_vec(out, body.pos);
    protocol_put_vec(out, body.vel);
    buffer_rounded(out, radius);
    put_word(out, whose);
}

/* The things on the field, with no more of each than its picture shows. */

static const char *ship_state(const Asteroids *field, int seat)
{
    const Ship *ship = &field->ships[seat];
    if (asteroids_has_resigned(field, seat))
        return "gone";
    if (ship->away_ticks > 0)
        return "down";
    if (ship->jump_ticks > 0)
        return "jumping";
    return ship->guard_ticks > 0 ? "braking" : "flying";
}

static void put_ship(const Asteroids *field, int seat, Buffer *out)
{
    const Ship *ship = &field->ships[seat];
    begin_thing(out, "ship", ship->body, asteroids_rulebook(field)->ship_radius, seat_name(seat));
    buffer_rounded(out, ship->heading);
    buffer_int(out, ship->thrust);
    put_word(out, ship_state(field, seat));
}

/* The mark where a rock or an enemy is about to arrive shows only its size. */
static void put_arrival(Buffer *out, const char *kind, Vec place, double radius)
{
    begin_thing(out, "arrival", (Body){place}, radius, HOSTILE);
    put_word(out, kind);
}

static void put_rock(const Asteroids *field, const Rock *rock, Buffer *out)
{
    if (rock->arriving_ticks > 0) {
        put_arrival(out, "rock", rock->body.pos, rock->radius);
        return;
    }
    begin_thing(out, "rock", rocks_body(field, rock), rock->radius, HOSTILE);
    put_word(out, ROCK_KIND_NAMES[rock->kind]);
    if (rock->fuse_ticks > 0)
        buffer_int(out, 0);
    else
        buffer_int(out, rock->kind == ROCK_IRON ? IRON_ARMOUR - rock->hits : 1);
}

static const char *enemy_state(EnemyLook look)
{
    switch (look.sign) {
    case '!':
        return "attacking";
    case '~':
        return "fleeing";
    case 'z':
        return "dazed";
    default:
        return "calm";
    }
}

/* Only a boss and a mothership have a meter. Another enemy shows cracks, and no more. */
static int armour_percent(const Asteroids *field, const Enemy *enemy, EnemyLook look)
{
    if (enemy_type(enemy)->rank == RANK_BOSS || enemy->kind == ENEMY_MOTHERSHIP)
        return 100 - 100 * enemy->hits / enemy_armour(field, enemy);
    return look.cracked ? 33 : 100;
}

static void put_enemy(const Asteroids *field, const Enemy *enemy, Buffer *out)
{
    const EnemyType *type = enemy_type(enemy);
    const EnemyLook look = asteroids_enemy_look(enemy);
    if (enemy->arriving_ticks > 0) {
        if (enemy->arriving_ticks <= MAX_MARKED_TICKS)
            put_arrival(out, "enemy", enemy->body.pos, type->radius);
        return;
    }
    begin_thing(out, "enemy", enemy_body(enemy), type->radius, HOSTILE);
    put_word(out, type->name);
    put_word(out, enemy_state(look));
    buffer_int(out, armour_percent(field, enemy, look));
    buffer_int(out, type->rank == RANK_BOSS ? enemy->phase + 1 : 0);
    put_word(out, SHIELD_NAMES[look.shield]);
    protocol_put_vec(out,
                     look.sign == '!' || look.shield == SHIELD_FRONT ? enemy->facing : vec(0, 0));
    buffer_rounded(out, enemy->kind == ENEMY_SENTRY ? SENTRY_RANGE : type->sense_range);
}

static void put_device(const Device *device, Buffer *out)
{
    static const char *const stages[] = {
        [ZONE_WAITING] = "waiting", [ZONE_IMMINENT] = "imminent", [ZONE_ACTIVE] = "active"};
    const bool is_zone = voyage_is_zone(device);
    begin_thing(out, is_zone ? "zone" : "device", device->body, device->radius,
                owner_name(device->owner));
    put_word(out, DEVICE_NAMES[device->kind]);
    if (is_zone) {
        protocol_put_vec(out, device->along);
        put_word(out, stages[voyage_zone_stage(device)]);
    }
}

static void put_obstacle(const Obstacle *obstacle, Buffer *out)
{
    begin_thing(out, "obstacle", (Body){obstacle->from}, obstacle->radius,
                obstacle->kind >= OBSTACLE_MINE ? HOSTILE : NEUTRAL);
    put_word(out, OBSTACLE_NAMES[obstacle->kind]);
    protocol_put_vec(out, vec_sub(obstacle->to, obstacle->from));
}

static void put_pickup(const Pickup *pickup, Buffer *out)
{
    begin_thing(out, "pickup", pickup->body, PICKUP_RADIUS, NEUTRAL);
    put_word(out, PICKUP_NAMES[pickup->kind]);
    put_word(out, pickup->ticks > 0 && pickup->ticks <= PICKUP_FADING_TICKS ? "fading" : "steady");
}

static void put_things(const Asteroids *field, Buffer *out)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        put_ship(field, seat, out);
    for (int i = 0; i < field->rock_count; i++)
        put_rock(field, &field->rocks[i], out);
    for (int i = 0; i < field->enemy_count; i++)
        put_enemy(field, &field->enemies[i], out);
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        begin_thing(out, "shot", shot->body, 0, owner_name(shot->hostile ? NO_SEAT : shot->owner));
    for (int i = 0; i < field->device_count; i++)
        put_device(&field->devices[i], out);
    for (int i = 0; i < field->sector.obstacle_count; i++)
        put_obstacle(&field->sector.obstacles[i], out);
    for (int i = 0; i < field->pickup_count; i++)
        put_pickup(&field->pickups[i], out);
}

/* The panels, which give times in whole seconds, and the cards. */

static void put_wave(const Asteroids *field, Buffer *out)
{
    const bool voyage = asteroids_is_voyage(field);
    begin_line(out, "wave");
    buffer_int(out, field->wave);
    put_word(out, STAGE_NAMES[field->wave_gap_ticks > 0 ? STAGE_CLEARED : field->voyage.stage]);
    if (!voyage)
        buffer_int(out, rocks_remaining(field));
    else if (field->voyage.stage != STAGE_FLYING)
        buffer_int(out, 0);
    else
        buffer_int(out, int_max(groups_in_wave(field) - voyage_groups_beaten(field), 1));
    begin_line(out, "score");
    buffer_int(out, field->score);
    buffer_int(out, field->lives);
    if (field->freeze_ticks > 0) {
        begin_line(out, "freeze");
        buffer_int(out, asteroids_whole_seconds(field->freeze_ticks));
    }
    if (field->stall_ticks > STALL_TICKS - STALL_WARNING_TICKS) {
        begin_line(out, "saucer");
        buffer_int(out, asteroids_whole_seconds(STALL_TICKS - field->stall_ticks));
    }
}

static void put_sector(const Asteroids *field, Buffer *out)
{
    const Sector *sector = &field->sector;
    begin_line(out, "sector");
    put_word(out, asteroids_is_voyage(field) ? sectors_type(field)->name : "space");
    if (sector->mirrored)
        put_word(out, "mirrors");
    else
        put_word(out, sector->walled ? "walls" : "wrap");
    protocol_put_vec(out, sector->wind);
}

static void put_panel(const Asteroids *field, int seat, Buffer *out)
{
    const Ship *ship = &field->ships[seat];
    const Fit fit = ship_fit(field, seat);
    const int best_streak = HITS_PER_MULTIPLIER_STEP * (MAX_MULTIPLIER - 1);
    begin_seat_line(out, "panel", seat);
    buffer_int(out, score_share(field, seat));
    buffer_int(out, asteroids_rulebook(field)->extras ? int_min(ship->streak, best_streak) : 0);
    buffer_int(out, ship->hull);
    buffer_int(out, ship->max_hull);
    buffer_int(out, asteroids_whole_seconds(ship->shield_ticks));
    buffer_int(out, asteroids_whole_seconds(ship->triple_ticks));
    buffer_int(out, asteroids_whole_seconds(ship->heat_ticks));
    begin_seat_line(out, "fit", seat);
    buffer_rounded(out, fit.thrust);
    buffer_rounded(out, fit.shot_speed);
    buffer_rounded(out, field->unarmed ? 0 : fit.range);
    buffer_int(out, (int)fit.reload);
}

/* The name comes last, since it may be several words. */
static void put_upgrade(Buffer *out, int upgrade)
{
    const bool repair = upgrade == CARD_REPAIR;
    put_word(out, repair ? "repair" : FAMILY_NAMES[UPGRADES[upgrade].family]);
    put_word(out, repair ? "repair" : UPGRADES[upgrade].name);
}

static void put_build(const Asteroids *field, int seat, Buffer *out)
{
    for (int upgrade = 0; upgrade < UPGRADE_COUNT; upgrade++) {
        if (field->ships[seat].upgrades & upgrade_bit(upgrade)) {
            begin_seat_line(out, "upgrade", seat);
            put_upgrade(out, upgrade);
        }
    }
}

static void put_draft(const Asteroids *field, int seat, Buffer *out)
{
    int cards[DRAFT_CARDS];
    cards_offer(field, seat, cards);
    begin_seat_line(out, "draft", seat);
    buffer_int(out, field->voyage.drafts - field->ships[seat].drafts);
    for (int i = 0; i < DRAFT_CARDS; i++) {
        begin_seat_line(out, "card", seat);
        buffer_int(out, i);
        put_upgrade(out, cards[i]);
    }
}

static void put_routes(const Asteroids *field, Buffer *out)
{
    Leg routes[ROUTE_CARDS];
    cards_routes(field, routes);
    for (int i = 0; i < ROUTE_CARDS; i++) {
        begin_line(out, "route");
        buffer_int(out, i);
        put_word(out, SECTOR_TYPES[routes[i].sector].name);
        put_word(out, SECTOR_TYPES[routes[i].sector].boss);
        put_word(out, PRIZES[routes[i].prize].name);
        for (int j = 0; j < COMMON_ENEMIES; j++)
            put_word(out, ENEMY_TYPES[routes[i].common[j]].name);
    }
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (field->ships[seat].voted) {
            begin_seat_line(out, "vote", seat);
            buffer_int(out, field->ships[seat].card);
        }
    }
}

static void describe(const void *state, Buffer *out)
{
    const Asteroids *field = state;
    buffer_put(out, "tick");
    buffer_int(out, field->tick + 1);
    put_wave(field, out);
    put_sector(field, out);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        put_panel(field, seat, out);
        put_build(field, seat, out);
        if (field->voyage.stage == STAGE_DRAFT && voyage_card_count(field, seat) > 0)
            put_draft(field, seat, out);
    }
    if (field->voyage.stage == STAGE_ROUTE)
        put_routes(field, out);
    put_things(field, out);
    begin_line(out, "go\n");
}

static void greet(const void *state, int seat, Buffer *out)
{
    const Asteroids *field = state;
    const Rulebook *book = asteroids_rulebook(field);
    buffer_printf(out, "spaceballs 1\ngame asteroids\nside %s\n", seat_name(seat));
    buffer_printf(out, "rules dt %g period %d ticks %d", TICK_SECONDS, QUESTION_TICKS,
                  book->ticks > 0 ? book->ticks : max_ticks(field));
    buffer_printf(out, " turn_rate %g max_speed %g drag %g max_shots %d\n", book->turn_rate,
                  book->max_speed, book->drag, book->max_shots);
    buffer_printf(out, "rule_set %s", ASTEROIDS_RULES_NAMES[field->rules]);
    if (asteroids_is_voyage(field))
        buffer_printf(out, " %s %d", SHIP_TYPES[field->voyage.ship_type].name,
                      field->voyage.difficulty + 1);
    begin_line(out, "start\n");
}

/* Answers. */

static const AnswerWord WORDS[] = {{"fire", BUTTON_FIRE}, {"jump", BUTTON_JUMP}, {0}};

/* Every answer points at some card, and the card is taken when it has lain for CARD_TICKS. So no
 * answer stalls a draft, and none that was given for the fight or for other cards takes one. */
static Command command_for_cards(const Asteroids *field, int seat, double number)
{
    const int last = int_max(voyage_card_count(field, seat) - 1, 0);
    const int card = (int)(clamp(number, 0, last) + 0.5);
    const bool takes = (field->voyage.stage_ticks + 1) % CARD_TICKS == 0;
    return (Command){.buttons = BUTTON_POINT << card | (takes ? BUTTON_CHOOSE : 0)};
}

/* The drive does not cool in hyperspace, so its heat tells how long ago the ship jumped. */
static bool has_just_jumped(const Asteroids *field, int seat)
{
    return !asteroids_is_voyage(field) &&
           JUMP_TICKS + JUMP_HEAT_TICKS - field->ships[seat].heat_ticks < JUMP_WAIT_TICKS;
}

static Command command(const void *state, int seat, Vec numbers, int buttons)
{
    if (asteroids_is_choosing(state))
        return command_for_cards(state, seat, numbers.x);
    if (has_just_jumped(state, seat)) /* a person's key would do nothing yet */
        buttons &= ~BUTTON_JUMP;
    return (Command){{0, (numbers.y > 0) - (numbers.y < 0)}, clamp(numbers.x, -1, 1), buttons};
}

/* The end. */

typedef enum { ENDED_WON, ENDED_LOST, ENDED_TIME, ENDED_FORFEIT } AsteroidsEnding;

static const EndingKind ENDINGS[] = {
    [ENDED_WON] = {"won"},
    [ENDED_LOST] = {"lost"},
    [ENDED_TIME] = {"time"},
    [ENDED_FORFEIT] = {"forfeit"},
    {0},
};

/* A match stops a game at its limit by having the seat resign. */
static AsteroidsEnding ending_of(const Asteroids *field)
{
    if (field->status == STATUS_WON)
        return asteroids_rulebook(field)->ticks > 0 ? ENDED_TIME : ENDED_WON;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (!asteroids_has_resigned(field, seat))
            return ENDED_LOST;
    return field->tick >= max_ticks(field) ? ENDED_TIME : ENDED_FORFEIT;
}

static void conclude(const void *state, Buffer *out)
{
    const Asteroids *field = state;
    buffer_printf(out, "end %d %s\n", field->score, ENDINGS[ending_of(field)].name);
}

static void make_report(const void *state, Report *report)
{
    const Asteroids *field = state;
    const AsteroidsTally *tally = &field->tally;
    const AsteroidsEnding ending = ending_of(field);
    *report = (Report){
        .seed = field->seed,
        .ticks = field->tick,
        .members = {{"wave", 1, {field->wave}},
                    {"rocks", 1, {tally->rocks}},
                    {"enemies", 1, {tally->saucers + tally->motherships}},
                    {"shots", 1, {tally->shots}},
                    {"hits", 1, {tally->hits}}},
    };
    utf8_format(report->reason, sizeof report->reason, "%s", ENDINGS[ending].name);
    utf8_format(report->summary, sizeof report->summary, "%d points, wave %d", field->score,
                field->wave);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        report->seats[seat].ending = (int)ending;
        report->seats[seat].score = score_share(field, seat);
        report->seats[seat].members[0] = (JsonMember){"score", 1, {score_share(field, seat)}};
    }
}

static const PilotProtocol PROTOCOL = {greet, describe, conclude, QUESTION_TICKS, WORDS, command};

const GameContest ASTEROIDS_CONTEST = {
    .protocol = &PROTOCOL,
    .endings = ENDINGS,
    .report = make_report,
    .max_seats = 1,
    .usual_seeds = 30,
    .max_ticks = max_ticks,
};
