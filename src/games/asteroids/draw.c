#include "games/asteroids/draw.h"

#include "engine/angle.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/earlier/saucers.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/pilot.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"
#include "text/utf8.h"

#include <string.h>

#include <inttypes.h>

const Role SHIP_ROLES[MAX_SHIPS] = {ROLE_BLUE, ROLE_PINK, ROLE_GREEN, ROLE_ORANGE};

const Role FAMILY_ROLES[FAMILY_COUNT] = {
    [FAMILY_SNIPER] = ROLE_PINK, [FAMILY_RICOCHET] = ROLE_TEAL, [FAMILY_RAMMER] = ROLE_ORANGE,
    [FAMILY_MINER] = ROLE_GREEN, [FAMILY_DRONES] = ROLE_BLUE,   [FAMILY_GRAVITY] = ROLE_VIOLET,
    [FAMILY_STORM] = ROLE_FUEL,
};

const RockStyle ROCK_STYLES[ROCK_KINDS] = {
    [ROCK_STONE] = {ROLE_ROCK},
    [ROCK_IRON] = {ROLE_FAINT, '0' + IRON_ARMOUR, 'H'},
    [ROCK_EXPLOSIVE] = {ROLE_RED, '%', '%'},
    [ROCK_GOLD] = {ROLE_FUEL, '$', '$'},
};

const char PICKUP_SIGNS[PICKUP_KINDS] = {
    [PICKUP_SHIELD] = 'S', [PICKUP_TRIPLE] = 'T', [PICKUP_FREEZE] = 'F'};

EnemyStyle asteroids_enemy_style(const Enemy *enemy)
{
    static const EnemyStyle by_mode[] = {[ENEMY_DRIFTING] = {ROLE_MINE, '?'},
                                         [ENEMY_FOLLOWING] = {ROLE_RED, '!'},
                                         [ENEMY_FLEEING] = {ROLE_ACCENT, '~'}};
    if (enemy->flee_ticks > 0 && enemy->mode == ENEMY_DRIFTING)
        return by_mode[ENEMY_FLEEING];
    /* A saucer always knows where the ship is, so it does not show the sentry's `?`. */
    if (enemy->kind != ENEMY_SENTRY && enemy->mode == ENEMY_DRIFTING)
        return (EnemyStyle){ROLE_MINE, 'o'};
    return by_mode[int_min((int)enemy->mode, ENEMY_FLEEING)]; /* a save may hold any mode */
}

static char voyage_sign(const Enemy *enemy)
{
    if (enemy->stun_ticks > 0 || enemy->mode == ENEMY_DAZED)
        return 'z';
    if (enemy->mode == ENEMY_FLEEING)
        return '~';
    return enemy->mode == ENEMY_DRIFTING ? '\0' : '!';
}

EnemyLook asteroids_enemy_look(const Enemy *enemy)
{
    const bool dashes = enemy->kind == ENEMY_MOTHERSHIP && enemy->flee_ticks > 0;
    if (enemy_type(enemy)->rank == RANK_EARLIER)
        return (EnemyLook){asteroids_enemy_style(enemy).sign,
                           .shield = dashes ? SHIELD_ALL : SHIELD_NONE};
    return (EnemyLook){voyage_sign(enemy), 3 * enemy->hits >= 2 * int_max(enemy->armour, 1),
                       enemy->mode == ENEMY_DAZED ? SHIELD_NONE : enemy->shield};
}

const char *asteroids_demo_mark(const Asteroids *field, const SeatView *seat)
{
    const bool by_pilot = !seat->controls && (!seat->name || !seat->name[0] ||
                                              strcmp(seat->name, ASTEROIDS_GUNNER.name) == 0);
    return by_pilot && !asteroids_is_crew(field) ? " demo" : "";
}

int asteroids_whole_seconds(int ticks)
{
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

enum {
    SHIELD_FADING_TICKS = 80,
    BLINK_TICKS = 20, /* ticks on, and as many off: fewer than three flashes a second */
    FLICKER_TICKS = 7,
};

#define MOTHERSHIP_SHIELD_RADIUS 0.16 /* large enough to be clear of the hull */

/* What is across the border raises an alarm if it will pass this near within this time. */
#define ALARM_GAP 0.04
#define ALARM_SECONDS 2.0

/* Whether to draw a thing that has `ticks` left. It blinks during its last `fading_ticks`. */
static bool blink_is_on(int ticks, int fading_ticks)
{
    return ticks > fading_ticks || ticks / BLINK_TICKS % 2;
}

/* Marks where a shot fired now would hit, and the blast radius if the target is explosive. */
static void draw_sight(const Asteroids *field, int seat, Scene *scene)
{
    const Vec pos = field->ships[seat].body.pos;
    AimLock lock;
    if (!asteroids_rulebook(field)->extras || field->unarmed || !sight_lock(field, seat, &lock))
        return;
    /* The mark goes on the target's near side, clear of the sign in the target's middle. */
    const Vec rim = vec_step(lock.aim, vec_unit(lock.aim), -lock.hazard.radius - 0.02);
    if (lock.hazard.shootable)
        scene_glyph(scene, ROLE_ACCENT, vec_add(pos, rim), '+', '+');
    if (lock.hazard.explosive)
        scene_ring(scene, ROLE_WARNING, vec_add(pos, lock.hazard.offset), BLAST_RADIUS, ':');
}

/* Marks the border where something is about to come in, if it will then pass near the ship. */
static void draw_alarms(const Asteroids *field, int seat, Scene *scene)
{
    const Body ship = field->ships[seat].body;
    Hazard hazards[MAX_HAZARDS];
    const int count = sight_list_hazards(field, seat, hazards);
    for (const Hazard *hazard = hazards; hazard < hazards + count; hazard++) {
        const Vec pos = vec_add(ship.pos, hazard->offset);
        const Vec border = vec(clamp(pos.x, 0, 1), clamp(pos.y, 0, 1));
        const Vec inwards = vec_sub(border, pos);
        if (vec_length(inwards) > hazard->radius && hazard->shootable &&
            sight_gap(field, hazard, ship.vel, ALARM_SECONDS) < ALARM_GAP)
            scene_add(scene,
                      (Shape){SHAPE_ALARM, ROLE_WARNING, border, .along = vec_unit(inwards)});
    }
}

static void draw_ship(const Asteroids *field, int seat, const View *view, Scene *scene)
{
    const Ship *ship = &field->ships[seat];
    const Vec pos = ship->body.pos;
    const Vec nose = angle_direction(ship->heading);
    const double radius = asteroids_rulebook(field)->ship_radius;
    const bool own = view->seats[seat].controls || !asteroids_is_crew(field);
    if (own)
        draw_alarms(field, seat, scene);
    if (ship->thrust > 0)
        scene_halo(scene, ROLE_WARNING, vec_step(pos, nose, -0.08), 0.1, 0.45);
    scene_add(scene, (Shape){SHAPE_SHIP, SHIP_ROLES[seat], pos, radius, nose, ship->body.vel,
                             vec_scale(nose, ship->thrust), .number = field->tick / FLICKER_TICKS,
                             .badge = own ? BADGE_OWN : BADGE_NONE,
                             .figure = asteroids_is_voyage(field)
                                           ? SHIP_TYPES[field->voyage.ship_type].name
                                           : NULL});
    if (blink_is_on(ship->shield_ticks, SHIELD_FADING_TICKS))
        scene_ring(scene, ROLE_ACCENT, pos, radius + 0.055, ':');
    if (view->seats[seat].controls && view->seats[seat].aim)
        draw_sight(field, seat, scene);
    if (view->vectors)
        scene_line(scene, ROLE_ACCENT, pos, vec_limit(ship->body.vel, 0.5));
}

static void draw_bullet(const Asteroids *field, const Bullet *bullet, Scene *scene)
{
    const Role role = asteroids_is_crew(field) ? SHIP_ROLES[bullet->owner] : ROLE_PLAIN;
    scene_add(scene, (Shape){SHAPE_SHOT, bullet->hostile ? ROLE_RED : role, bullet->body.pos,
                             .velocity = vec_scale(bullet->body.vel, asteroids_is_voyage(field)),
                             .number = asteroids_is_voyage(field) ? field->bullet_count : 0,
                             .along = vec_unit(bullet->body.vel),
                             .badge = bullet->hostile ? BADGE_HUNTER : BADGE_NONE});
}

static void draw_rock(const Asteroids *field, const Rock *rock, Scene *scene)
{
    const RockStyle *style = &ROCK_STYLES[rock->kind];
    const bool frosted = rock->kind == ROCK_STONE && field->freeze_ticks > 0;
    const int sign = rock->kind == ROCK_IRON ? style->sign - rock->hits : style->sign;
    if (rock->arriving_ticks > 0) {
        scene_add(scene, (Shape){SHAPE_ARRIVAL, ROLE_ROCK, rock->body.pos, rock->radius,
                                 .ascii_char = '.'});
        return;
    }
    scene_add(scene, (Shape){SHAPE_ROCK, frosted ? ROLE_SILVER : style->role, rock->body.pos,
                             rock->radius, .velocity = rock->body.vel, .number = rock->id,
                             .glyph = (uint32_t)sign, .ascii_char = style->fill});
    if (rock->fuse_ticks > 0)
        scene_ring(scene, ROLE_WARNING, rock->body.pos, BLAST_RADIUS, ':');
}

static void draw_enemy(const Enemy *enemy, Scene *scene)
{
    const EnemyStyle style = asteroids_enemy_style(enemy);
    if (enemy->kind == ENEMY_SENTRY)
        scene_add(scene, (Shape){SHAPE_RING, style.role, enemy->body.pos, SENTRY_RANGE,
                                 .velocity = enemy->body.vel, .ascii_char = '\''});
    if (asteroids_enemy_look(enemy).shield == SHIELD_ALL)
        scene_add(scene, (Shape){SHAPE_RING, ROLE_ACCENT, enemy->body.pos, MOTHERSHIP_SHIELD_RADIUS,
                                 .velocity = enemy->body.vel, .ascii_char = ':'});
    scene_add(scene, (Shape){SHAPE_SAUCER, style.role, enemy->body.pos, enemy_radius(enemy),
                             .velocity = enemy->body.vel, .glyph = (uint32_t)style.sign,
                             .ascii_char = style.sign, .large = enemy->kind == ENEMY_MOTHERSHIP});
}

static void draw_pickup(const Pickup *pickup, Scene *scene)
{
    const char sign = PICKUP_SIGNS[pickup->kind];
    if (pickup->ticks > 0 && !blink_is_on(pickup->ticks, PICKUP_FADING_TICKS))
        return;
    if (pickup->kind == PICKUP_SALVAGE)
        scene_add(scene, (Shape){SHAPE_FIGURE, ROLE_FUEL, pickup->body.pos, .figure = "salvage"});
    else
        scene_add(scene,
                  (Shape){SHAPE_GLYPH, ROLE_ACCENT, pickup->body.pos, .velocity = pickup->body.vel,
                          .glyph = (uint32_t)sign, .ascii_char = sign, .boxed = true});
}

/* Shows a crew's ship by its number as well as by its colour. */
static void label_ship(const Asteroids *field, int seat, bool own, Scene *scene)
{
    char text[SCENE_WORD_SIZE] = "YOU";
    if (!own)
        utf8_format(text, sizeof text, asteroids_is_wreck(field, seat) ? "SOS" : "P%d", seat + 1);
    scene_label(scene, SHIP_ROLES[seat], field->ships[seat].body.pos, text);
}

static void draw_wreck(const Asteroids *field, int seat, Scene *scene)
{
    const Vec pos = field->ships[seat].body.pos;
    const char digit = (char)('1' + seat);
    scene_add(scene, (Shape){SHAPE_GLYPH, SHIP_ROLES[seat], pos, .glyph = (uint32_t)digit,
                             .ascii_char = digit, .boxed = true});
    if (field->status == STATUS_PLAYING)
        scene_ring(scene, SHIP_ROLES[seat], pos, RESCUE_REACH, '.');
}

/* Says how to rescue a wreck. Advice on the viewer's own wreck wins over advice on a friend's. */
static void advise_rescue(const Asteroids *field, const View *view, Caption *advice)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const Role role = SHIP_ROLES[seat];
        if (!asteroids_is_wreck(field, seat))
            continue;
        if (asteroids_nearest_ship(field, field->ships[seat].body.pos) == NO_SEAT)
            return;
        if (crew_rescuer(field, seat) != NO_SEAT)
            scene_caption(advice, role, "rescuing P%d: stay in the ring", seat + 1);
        else
            scene_caption(advice, role, "fly to [%d] to rescue %s", seat + 1,
                          view->seats[seat].name);
        if (view->seats[seat].controls) {
            scene_caption(advice, role, "a friend who flies to [%d] rescues you", seat + 1);
            return;
        }
    }
}

/* Labels the ships, draws the wrecks, and says how to rescue one. */
static void draw_crew_labels(const Asteroids *field, const View *view, Scene *scene)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            draw_wreck(field, seat, scene);
    if (field->status != STATUS_PLAYING)
        return;
    /* The viewer's label is added first, so that no other label takes its place. */
    for (int own = 1; own >= 0; own--)
        for (int seat = 0; seat < asteroids_ship_count(field); seat++)
            if ((view->seats[seat].controls != NULL) == own && field->ships[seat].jump_ticks == 0)
                label_ship(field, seat, own, scene);
    advise_rescue(field, view, &scene->advice);
}

/* Writes the remark beside a ship's points. For a wreck, it gives the seconds left for a free
 * rescue. */
static void describe_ship(const Asteroids *field, int seat, bool own, char text[SCENE_WORD_SIZE])
{
    const int ticks = field->ships[seat].away_ticks;
    const bool counts = ticks > 1 && field->status == STATUS_PLAYING &&
                        asteroids_rulebook(field)->waves && !asteroids_is_last_stand(field);
    if (counts)
        utf8_format(text, SCENE_WORD_SIZE, "down %d", asteroids_whole_seconds(ticks));
    else if (asteroids_is_wreck(field, seat))
        utf8_format(text, SCENE_WORD_SIZE, "down");
    else if (asteroids_has_resigned(field, seat))
        utf8_format(text, SCENE_WORD_SIZE, "gone");
    else
        utf8_format(text, SCENE_WORD_SIZE, "%s", own ? "YOU" : "");
}

/* Lists the crew in the panel, with two lines for each ship. */
static void draw_crew_list(const Asteroids *field, const View *view, Panel *panel)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        char remark[SCENE_WORD_SIZE];
        describe_ship(field, seat, view->seats[seat].controls != NULL, remark);
        scene_panel(panel, SHIP_ROLES[seat], "P%d %s", seat + 1, view->seats[seat].name);
        scene_panel(panel, asteroids_is_wreck(field, seat) ? ROLE_WARNING : ROLE_PLAIN, "%-6s %7d",
                    remark, score_share(field, seat));
    }
}

/* The text round the field: the title, both panels, and the banner at the end. */

enum { CLEARED_TITLE_TICKS = 150, TIME_WARNING_SECONDS = 10 };

/* Returns the seat that the left panel describes: that of the first person at this screen, or else
 * 0. */
static int own_seat(const Asteroids *field, const View *view)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (view->seats[seat].controls)
            return seat;
    return 0;
}

/* Shows the time that is left if the game has a time limit, and otherwise the ships that are
 * left. */
static void draw_time_or_lives(const Asteroids *field, Panel *panel, Caption *brief)
{
    const char *reserve = asteroids_is_crew(field) ? "lives" : "ships";
    const int limit = asteroids_rulebook(field)->ticks;
    const int left = asteroids_whole_seconds(int_max(limit - field->tick, 0));
    const Role role = limit > 0 && left <= TIME_WARNING_SECONDS ? ROLE_WARNING : ROLE_BLUE;
    char text[SCENE_TEXT_SIZE];
    if (limit > 0)
        utf8_format(text, sizeof text, "%d:%02d", left / 60, left % 60);
    else
        scene_tally(text, "▲", field->lives, 6);
    scene_panel_value(panel, limit > 0 ? "time" : reserve, role, "%s", text);
    scene_caption(brief, role, "%s %d", text, field->score);
}

/* Shows the multiplier, with a mark for each hit towards the next higher one. */
static void draw_multiplier(const Asteroids *field, const Ship *ship, Panel *panel)
{
    const int multiplier = score_multiplier(field, ship->streak);
    char marks[SCENE_TEXT_SIZE] = "";
    for (int i = 0; multiplier < MAX_MULTIPLIER && i < HITS_PER_MULTIPLIER_STEP; i++)
        utf8_append(marks, sizeof marks, i < ship->streak % HITS_PER_MULTIPLIER_STEP ? "•" : "·");
    scene_panel_value(panel, "streak", multiplier > 1 ? ROLE_FUEL : ROLE_PLAIN, "x%d %s",
                      multiplier, marks[0] ? marks : "max");
    utf8_append(panel->brief.text, SCENE_TEXT_SIZE, " x%d", multiplier);
}

static void draw_gun(const Asteroids *field, const Ship *ship, Panel *panel)
{
    if (field->unarmed)
        scene_panel_value(panel, "gun", ROLE_WARNING, "dead");
    else if (asteroids_rulebook(field)->extras)
        draw_multiplier(field, ship, panel);
}

/* Autofire and a risky jump are always shown, and their usual states only in a pause. */
static void draw_instruments(const Asteroids *field, const Ship *ship,
                             const AsteroidsControls *controls, Panel *panel)
{
    /* In steps of 10%, to be readable. */
    const int risk = 10 * (int)ceil(10 * ship_jump_risk(ship));
    scene_panel_value(panel, "auto", ROLE_PLAIN, "%s", controls->autofire ? "on" : "off");
    scene_panel_demote(panel, panel->count - !controls->autofire);
    if (!asteroids_rulebook(field)->extras) {
        scene_panel_value(panel, "speed", ROLE_PLAIN, "%.1f", vec_length(ship->body.vel));
    } else if (risk > 0) {
        scene_panel_value(panel, "jump", ROLE_WARNING, "%d%% risk", risk);
    } else {
        scene_panel_value(panel, "jump", ROLE_PLAIN, "ready");
        scene_panel_demote(panel, panel->count - 1);
    }
}

static void draw_left_panel(const Asteroids *field, const Ship *ship,
                            const AsteroidsControls *controls, Panel *panel)
{
    scene_panel_number(panel, "score", ROLE_BLUE, field->score, "");
    draw_time_or_lives(field, panel, &panel->brief);
    draw_gun(field, ship, panel);
    if (controls) {
        scene_panel_gap(panel);
        draw_instruments(field, ship, controls, panel);
    }
}

/* The crew's list fills the left panel, so the shared score and lives go in the right panel. */
static void draw_crew_panels(const Asteroids *field, const View *view, int seat, Scene *scene)
{
    const AsteroidsControls *controls = view->seats[seat].controls;
    scene_panel(&scene->left, ROLE_BLUE, "CREW");
    draw_crew_list(field, view, &scene->left);
    scene_panel_value(&scene->right, "score", ROLE_BLUE, "%d", field->score);
    draw_time_or_lives(field, &scene->right, &scene->left.brief);
    if (controls) {
        scene_panel_gap(&scene->left);
        draw_gun(field, &field->ships[seat], &scene->left);
        draw_instruments(field, &field->ships[seat], controls, &scene->left);
    }
}

static void draw_enemies(const Asteroids *field, Panel *panel)
{
    int saucers = 0;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        const EnemyStyle style = asteroids_enemy_style(enemy);
        saucers += enemy->kind == ENEMY_SAUCER;
        if (enemy->kind == ENEMY_SENTRY) {
            scene_panel(panel, style.role, "<%c> %s", style.sign, ENEMY_MODE_NAMES[enemy->mode]);
        } else if (enemy->kind == ENEMY_MOTHERSHIP) {
            const int armour = enemy_armour(field, enemy);
            if (enemy->flee_ticks > 0)
                scene_panel(panel, ROLE_ACCENT, "shield up");
            else
                scene_panel(panel, ROLE_RED, "mothership %d", int_max(armour - enemy->hits, 1));
            scene_panel_meter(panel, ROLE_RED, 1 - (double)enemy->hits / armour);
        }
    }
    if (field->stall_ticks > STALL_TICKS - STALL_WARNING_TICKS)
        scene_panel(panel, ROLE_WARNING, "saucer in %d",
                    asteroids_whole_seconds(STALL_TICKS - field->stall_ticks));
    else if (saucers > 0)
        scene_panel(panel, ROLE_MINE, "%d saucer%s", saucers, plural(saucers));
}

static void draw_powers(const Asteroids *field, const Ship *ship, Panel *panel)
{
    const int ticks[PICKUP_KINDS] = {[PICKUP_SHIELD] = ship->shield_ticks,
                                     [PICKUP_TRIPLE] = ship->triple_ticks,
                                     [PICKUP_FREEZE] = field->freeze_ticks};
    for (int kind = 0; kind < PICKUP_KINDS; kind++)
        if (ticks[kind] > 0)
            scene_panel_value(panel, PICKUP_NAMES[kind], ROLE_ACCENT, "%d s",
                              asteroids_whole_seconds(ticks[kind]));
}

/* Explains the signs of the rocks and pick-ups that are on the field. */
static void draw_legend(const Asteroids *field, Panel *panel)
{
    bool rocks[ROCK_KINDS] = {0};
    bool pickups[PICKUP_KINDS] = {0};
    for (int i = 0; i < field->rock_count; i++)
        rocks[field->rocks[i].kind] = true;
    for (int i = 0; i < field->pickup_count; i++)
        pickups[field->pickups[i].kind] = true;
    for (int kind = ROCK_IRON; kind < ROCK_KINDS; kind++)
        if (rocks[kind])
            scene_panel(panel, ROCK_STYLES[kind].role, " %c  %s", ROCK_STYLES[kind].sign,
                        ROCK_KIND_NAMES[kind]);
    for (int kind = 0; kind < PICKUP_KINDS; kind++)
        if (pickups[kind])
            scene_panel(panel, ROLE_ACCENT, "[%c] %s", PICKUP_SIGNS[kind], PICKUP_NAMES[kind]);
}

/* The most urgent lines come first, since a mission leaves room for only a few. */
static void draw_right_panel(const Asteroids *field, const Ship *ship, bool in_mission,
                             Panel *panel)
{
    scene_panel_value(panel, "rocks", ROLE_PLAIN, "%d", rocks_remaining(field));
    if (!in_mission)
        scene_panel_gap(panel);
    const int fixed_lines = panel->count;
    draw_enemies(field, panel);
    if (asteroids_rulebook(field)->extras)
        draw_powers(field, ship, panel);
    if (!in_mission && panel->count > fixed_lines)
        scene_panel_gap(panel);
    draw_legend(field, panel);
    scene_caption(&panel->brief, ROLE_PLAIN, "wave %d", field->wave);
    if (in_mission)
        panel->count = int_min(panel->count, VIEW_MISSION_LINES);
    else
        scene_caption(&panel->footer, ROLE_FAINT, "seed %" PRIu64, field->seed);
}

static void draw_result(const Asteroids *field, Scene *scene)
{
    const Rulebook *book = asteroids_rulebook(field);
    const AsteroidsTally *tally = &field->tally;
    const char *won = book->ticks > 0 ? "TIME UP" : "YOU WIN";
    scene_banner(scene, ROLE_ACCENT, "%s", field->status == STATUS_WON ? won : "GAME OVER");
    scene_headline(scene, "%d", field->score);
    scene_banner(scene, ROLE_PLAIN, "%d points", field->score);
    if (book->extras && tally->shots > 0)
        scene_banner(scene, ROLE_FAINT, "wave %d · %.0f%% hits · best x%d", field->wave,
                     100.0 * tally->hits / tally->shots,
                     score_multiplier(field, tally->best_streak));
    else
        scene_banner(scene, ROLE_FAINT, "wave %d · %d s", field->wave,
                     field->tick / TICKS_PER_SECOND);
}

static void draw_panels(const Asteroids *field, const View *view, Scene *scene)
{
    const int seat = own_seat(field, view);
    const Ship *ship = &field->ships[seat];
    const AsteroidsControls *controls = view->seats[seat].controls;
    const bool crew = asteroids_is_crew(field);
    scene->focus = ship->body.pos;
    if (!view->in_mission)
        scene_caption(&scene->title, ROLE_PLAIN, "%s%s", ASTEROIDS_RULES_NAMES[field->rules],
                      asteroids_demo_mark(field, &view->seats[seat]));
    scene_panel(&scene->right, ROLE_ACCENT, "WAVE %d", field->wave);
    if (!view->in_mission)
        scene_panel_gap(&scene->right);
    if (crew)
        draw_crew_panels(field, view, seat, scene);
    else
        draw_left_panel(field, ship, controls, &scene->left);
    draw_right_panel(field, ship, view->in_mission, &scene->right);
    if (field->status != STATUS_PLAYING) {
        if (!view->in_mission)
            draw_result(field, scene);
    } else if (ship->away_ticks > 0 && (controls || !crew)) {
        scene_caption(&scene->title, ROLE_RED, "ship lost");
        scene->frame = ROLE_RED;
    } else if (asteroids_is_last_stand(field)) {
        scene_caption(&scene->title, ROLE_WARNING, "last stand: no lives left");
        scene->frame = ROLE_WARNING;
    } else if (field->wave_gap_ticks > WAVE_GAP_TICKS - CLEARED_TITLE_TICKS) {
        scene_caption(&scene->title, ROLE_ACCENT, "wave %d cleared", field->wave);
        scene->frame = ROLE_ACCENT;
    }
}

void asteroids_draw(const void *state, const View *view, Scene *scene)
{
    const Asteroids *field = state;
    scene->wraps = !field->sector.walled;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            draw_ship(field, seat, view, scene);
    for (int i = 0; i < field->pickup_count; i++)
        draw_pickup(&field->pickups[i], scene);
    for (int i = 0; i < field->bullet_count; i++)
        draw_bullet(field, &field->bullets[i], scene);
    for (int i = 0; i < field->rock_count; i++)
        draw_rock(field, &field->rocks[i], scene);
    for (int i = 0; i < field->enemy_count; i++)
        if (enemy_type(&field->enemies[i])->rank == RANK_EARLIER)
            draw_enemy(&field->enemies[i], scene);
    if (asteroids_is_crew(field))
        draw_crew_labels(field, view, scene);
    if (!asteroids_is_voyage(field)) {
        draw_panels(field, view, scene);
        return;
    }
    voyage_draw_field(field, view, scene);
    voyage_draw_panels(field, view, own_seat(field, view), scene);
    /* A mission waits for its first key, and shows its briefing meanwhile. */
    if (asteroids_is_choosing(field) && !(view->in_mission && field->tick == 0))
        voyage_draw_cards(field, view, own_seat(field, view), scene);
}
