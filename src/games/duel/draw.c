#include "games/duel/draw.h"

#include "engine/burn.h"
#include "engine/collide.h"
#include "games/duel/controls.h"
#include "games/duel/ladder/pilots.h"
#include "games/steering.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

enum { VANISH_WARNING_TICKS = 100, VANISH_STEP_TICKS = 34 };

static Role side_role(int side)
{
    return side == RED ? ROLE_RED : ROLE_BLUE;
}

static void draw_mines(const Duel *duel, int viewer, Scene *scene)
{
    const int wait = DUEL_VANISH_TICKS - 1 - duel->tick % DUEL_VANISH_TICKS;
    const bool soon = duel_mines_vanish(duel) && wait > 0 && wait <= VANISH_WARNING_TICKS;
    const int vanishing = soon && duel->ending == ENDING_NONE ? duel_next_to_vanish(duel) : -1;
    for (int i = 0; i < duel->arena.mine_count; i++)
        steering_draw_mine(scene, i == vanishing ? ROLE_WARNING : ROLE_MINE, duel->arena.mines[i],
                           MINE_RADIUS, viewer == NO_SEAT ? NULL : &duel->balls[viewer].body);
    if (vanishing >= 0) { /* a ring closes in on the mine that is about to vanish */
        const int steps_left = wait / VANISH_STEP_TICKS;
        scene_ring(scene, ROLE_WARNING, duel->arena.mines[vanishing],
                   MINE_RADIUS * (1.6 + 0.4 * steps_left), ':');
    }
}

static Badge badge_of(const Duel *duel, int side, const View *view)
{
    const int viewer = steering_point_of_view(view);
    if (view->seats[side].controls || side == viewer)
        return BADGE_OWN;
    if (viewer == NO_SEAT)
        return BADGE_NONE;
    if (duel_lead(duel, side) == 0)
        return BADGE_PLAIN;
    return duel_lead(duel, side) > 0 ? BADGE_HUNTER : BADGE_PREY;
}

static void draw_ball(const Duel *duel, int side, const View *view, Scene *scene)
{
    const Ball *ball = &duel->balls[side];
    const Vec pos = ball->body.pos;
    const bool flying = duel->ending == ENDING_NONE;
    const bool hunts = duel_lead(duel, side) > 0;
    if (view->vectors) {
        scene_line(scene, side_role(side), pos, ball->body.vel);
        scene_line(scene, ROLE_ACCENT, pos, vec_scale(ball->acceleration, 0.8));
    }
    if (view->seats[side].guard_active && flying)
        steering_draw_guard(scene, pos, ball->acceleration, 0.045);
    if (ball->crashed) {
        scene_glyph(scene, ROLE_WARNING, pos, 'X', 'X');
        return;
    }
    scene_halo(scene, side_role(side), pos, hunts ? 0.135 : 0.115, hunts ? 0.45 : 0.38);
    scene_add(scene,
              (Shape){SHAPE_BALL, side_role(side), pos, BALL_RADIUS,
                      vec_scale(steering_course(ball->body, ball->acceleration), flying),
                      .thrust = vec_scale(vec_unit(ball->acceleration), flying),
                      .glyph = side == RED ? U'●' : U'○', .ascii_char = side == RED ? '@' : 'O',
                      .hunting = hunts && steering_point_of_view(view) == NO_SEAT,
                      .hollow = side == BLUE, .badge = badge_of(duel, side, view)});
}

/* A ball is taken to be making for a place if the cosine of the angle between its course and that
 * place is above this. A lower value names a target sooner, and more often a wrong one. */
#define STEERING_COSINE 0.6
#define COASTING_COSINE 0.98 /* for a ball whose engine is off, which may simply be adrift */

/* The least speeds at which the opponent is expected to fly, and to arrive. */
static const Pace LEAST_PACE = {0.1, 0.05};

/* Returns the index of the place that the body could reach soonest, of those that lie within that
 * angle of the course; -1 if there is none. */
static int soonest_ahead(const Space *space, Body body, Vec course, double cosine,
                         const Vec *places, int count)
{
    double least = INFINITY;
    int soonest = -1;
    for (int i = 0; i < count; i++) {
        const double ticks = burn_ticks_to(space, body, places[i], BALL_RADIUS + FUEL_RADIUS);
        if (ticks < least &&
            vec_dot(vec_unit(course), vec_unit(vec_sub(places[i], body.pos))) > cosine) {
            least = ticks;
            soonest = i;
        }
    }
    return soonest;
}

/* Draws the opponent's likely path, and a ring round the fuel that it is making for. The guess
 * comes from the ball's motion alone, so it is the same for any kind of pilot. */
static void draw_forecast(const Duel *duel, int side, const View *view, Scene *scene)
{
    const int step_ticks = 4;
    const Space space = duel_space(duel);
    const Ball *ball = &duel->balls[side];
    const int lead = duel_lead(duel, side);
    const int fuel_count = lead < 0 && duel_race_decided(duel) ? 0 : duel->arena.fuel_count;
    const double speed = vec_length(ball->body.vel);
    const Pace pace = {greater(LEAST_PACE.cruise, speed), greater(LEAST_PACE.arrival, speed / 2)};
    Body body = ball->body;
    Vec places[ARENA_CAPACITY + 1];
    int count = fuel_count + (lead > 0);
    memcpy(places, duel->arena.fuel, sizeof duel->arena.fuel);
    places[fuel_count] = steer_lead(&space, body, duel->balls[duel_other(side)].body);
    int next = soonest_ahead(&space, body, steering_course(body, ball->acceleration),
                             vec_is_zero(ball->acceleration) ? COASTING_COSINE : STEERING_COSINE,
                             places, count);
    if (next >= 0 && next < fuel_count)
        scene_ring(scene, side_role(side), places[next], 0.04, '.');
    for (int tick = 0; tick < STEERING_FORECAST_TICKS; tick += step_ticks) {
        const Vec before = body.pos;
        const Vec thrust = next < 0 ? vec(0, 0) : steer_to(&space, body, places[next], pace);
        body = burn_fly(&space, body, vec_unit(thrust), step_ticks);
        if (collide_wall(body.pos, BALL_RADIUS) ||
            collide_any(body.pos, space.mines, space.mine_count, MINE_RADIUS) >= 0)
            return;
        steering_draw_step(scene, view, side_role(side), before, body.pos);
        if (next >= 0 && collide_circles(body.pos, places[next], BALL_RADIUS + FUEL_RADIUS)) {
            arena_remove(places, &count, next);
            next = soonest_ahead(&space, body, body.vel, -1, places, count);
        }
    }
}

/* A ball's picture is larger than its reach, and so can hide a fuel that it has not taken. */
static void point_to_hidden_fuel(const Duel *duel, Vec ball, const bool *lit, const View *view,
                                 Scene *scene)
{
    const int fuel = collide_any(ball, duel->arena.fuel, duel->arena.fuel_count, view->row_height);
    char text[SCENE_WORD_SIZE];
    if (fuel < 0 || lit[fuel])
        return;
    utf8_format(text, sizeof text, "◆ %s", scene_arrow(vec_sub(duel->arena.fuel[fuel], ball)));
    scene_label(scene, ROLE_FUEL, ball, text);
}

void duel_draw_arena(const Duel *duel, const View *view, Scene *scene)
{
    bool lit[ARENA_CAPACITY] = {0};
    for (int side = 0; side < SIDES; side++) {
        if (!view->seats[side].controls || duel->ending != ENDING_NONE)
            continue;
        const Surroundings around = duel_surroundings(duel, side);
        steering_draw_path(scene, view, side, &around, duel->balls[side].body, lit);
        steering_draw_target(scene, side_role(side), view->seats[side].controls, &around);
        point_to_hidden_fuel(duel, duel->balls[side].body.pos, lit, view, scene);
        if (!duel->solo && !view->seats[duel_other(side)].controls)
            draw_forecast(duel, duel_other(side), view, scene);
    }
    draw_mines(duel, steering_point_of_view(view), scene);
    for (int i = 0; i < duel->arena.fuel_count; i++)
        steering_draw_fuel(scene, duel->arena.fuel[i], lit[i]);
    /* The hunter is drawn last, so that it shows where both balls share a cell. */
    const int above = duel_hunter(duel) == BLUE ? BLUE : RED;
    if (!duel->solo)
        draw_ball(duel, duel_other(above), view, scene);
    draw_ball(duel, above, view, scene);
    scene->sparse = true;
    scene->frame = duel_hunter(duel) == NO_SEAT ? ROLE_FAINT : side_role(above);
}

/* The text round the arena: the clock, a panel for each side, and the result. */

enum { TIME_WARNING_SECONDS = 10 };

static const char *const TITLES[SIDES] = {"RED", "BLUE"};

static const char *ball_mark(int side)
{
    return side == RED ? "●" : "○";
}

static void draw_instruments(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const double speed = vec_length(ball->body.vel);
    const int first = panel->count;
    scene_panel_gap(panel);
    steering_draw_instruments(panel, &view->seats[side], ball->acceleration,
                              duel->ending == ENDING_NONE);
    const int speed_line = panel->count;
    scene_panel_value(panel, "speed", ROLE_PLAIN, "%.2f", speed);
    /* A mission may score the speed, and speed is what wakes the lurker. */
    const bool matters =
        view->in_mission || strcmp(view->seats[duel_other(side)].name, DUEL_LURKER.name) == 0;
    scene_panel_demote(panel, view->seats[side].controls ? speed_line + matters : first);
}

static void draw_side(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const SeatView *seat = &view->seats[side];
    const int lead = duel_lead(duel, side);
    const bool both = view->seats[RED].controls && view->seats[BLUE].controls;
    const char *name = both ? DUEL_SIDE_NAMES[side] : seat->name;
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", ball->fuel, 7);
    scene_caption(&panel->brief, side_role(side), "%s %.*s ◆%d%s%s", ball_mark(side),
                  utf8_fit(name, view->long_briefs ? 20 : 7), name, ball->fuel,
                  lead > 0 ? " HUNTS" : "", seat->guard_active ? " !" : "");
    scene_panel(panel, side_role(side), "%s %s", ball_mark(side), TITLES[side]);
    scene_panel(panel, ROLE_PLAIN, "%s", seat->name);
    const bool short_panel = view->in_mission && side == BLUE;
    if (short_panel) {
        scene_panel_value(panel, "fuel", side_role(side), "%d", ball->fuel);
    } else {
        scene_panel_gap(panel);
        scene_panel_number(panel, "fuel", side_role(side), ball->fuel, ball->fuel ? fuel : "");
    }
    if (lead > 0)
        scene_panel_alert(panel, side_role(side), "HUNTING");
    else
        scene_panel(panel, ROLE_PLAIN, "%s", lead < 0 ? "fleeing" : "");
    if (duel->first_to > 0)
        scene_panel_value(panel, "rounds", ROLE_PLAIN, "%d of %d", ball->rounds_won,
                          duel->first_to);
    if (!short_panel)
        draw_instruments(duel, side, view, panel);
    if (duel->first_to == 0 && !view->in_mission && !duel->solo) {
        scene_panel_value(panel, "rounds", ROLE_PLAIN, "%d", ball->rounds_won);
        scene_panel_demote(panel, panel->count - 1);
    }
}

static void explain_ending(const Duel *duel, Scene *scene)
{
    const int ahead = duel_lead(duel, RED) > 0 ? RED : BLUE;
    const int loser = duel->solo ? RED : duel_other(duel_winner(duel));
    switch (duel->ending) {
    case ENDING_CATCH:
        scene_banner(scene, ROLE_PLAIN, "%s caught %s%s", DUEL_SIDE_NAMES[ahead],
                     DUEL_SIDE_NAMES[duel_other(ahead)],
                     duel->balls[ahead].crashed ? ", but crashed" : "");
        break;
    case ENDING_WALL:
    case ENDING_MINE:
        scene_banner(scene, ROLE_PLAIN, "%s %s hit a %s", ball_mark(loser), DUEL_SIDE_NAMES[loser],
                     DUEL_ENDING_NAMES[duel->ending]);
        break;
    case ENDING_BOTH:
        scene_banner(scene, ROLE_PLAIN, "both crashed");
        break;
    case ENDING_TIME:
        scene_banner(scene, ROLE_PLAIN, "time ran out%s", duel->solo ? "" : " with no catch");
        break;
    case ENDING_CLEARED:
        scene_banner(scene, ROLE_PLAIN, "all fuel taken");
        break;
    case ENDING_FORFEIT:
        scene_banner(scene, ROLE_PLAIN, "%s forfeited",
                     duel_winner(duel) < 0 ? "both" : DUEL_SIDE_NAMES[loser]);
        break;
    case ENDING_NONE:
        break;
    }
}

static void draw_winner(const Duel *duel, const View *view, Scene *scene)
{
    const int winner = duel_winner(duel);
    const bool alone = !view->seats[RED].controls != !view->seats[BLUE].controls;
    const char *prize = "";
    if (duel->first_to > 1)
        prize = duel_series_won(duel) ? " THE SERIES" : " THE ROUND";
    if (winner < 0) {
        scene_banner(scene, ROLE_ACCENT, "DRAW");
        scene_headline(scene, "DRAW");
        return;
    }
    const bool won = view->seats[winner].controls;
    if (alone)
        scene_banner(scene, side_role(winner), "YOU %s%s", won ? "WIN" : "LOSE", prize);
    else
        scene_banner(scene, side_role(winner), "%s WINS%s", TITLES[winner], prize);
    if (alone && (duel->first_to == 0 || duel_series_won(duel)))
        scene_headline(scene, "%s", won ? "VICTORY" : "DEFEAT");
    else
        scene_headline(scene, "%d-%d", duel->balls[RED].rounds_won, duel->balls[BLUE].rounds_won);
}

static void draw_result(const Duel *duel, const View *view, Scene *scene)
{
    const Ball *red = &duel->balls[RED];
    const Ball *blue = &duel->balls[BLUE];
    scene->focus = (blue->crashed ? blue : red)->body.pos;
    if (duel->solo) {
        scene_banner(scene, ROLE_ACCENT, "%.2f s", duel->tick * TICK_SECONDS);
        explain_ending(duel, scene);
        return;
    }
    draw_winner(duel, view, scene);
    explain_ending(duel, scene);
    if (duel_series_complete(duel))
        scene_banner(scene, ROLE_ACCENT, "final score: red %d, blue %d", red->rounds_won,
                     blue->rounds_won);
    else
        scene_banner(scene, ROLE_FAINT, "%.1f s · fuel %d-%d · rounds %d-%d",
                     duel->tick * TICK_SECONDS, red->fuel, blue->fuel, red->rounds_won,
                     blue->rounds_won);
}

/* Introduces a rung of the ladder by its habit. Whoever meets the first rung may be new to the
 * game, and so is told the rules in the first round. */
static void draw_advice(const Duel *duel, int side, const View *view, Caption *advice)
{
    const char *opponent = view->seats[duel_other(side)].name;
    scene_caption(advice, ROLE_PLAIN, "You are %s: take more ◆, then catch %s", ball_mark(side),
                  ball_mark(duel_other(side)));
    for (int i = duel->round > 1 ? 0 : 1; !DUEL_PILOTS[i]->unranked; i++)
        if (strcmp(DUEL_PILOTS[i]->name, opponent) == 0)
            scene_caption(advice, ROLE_PLAIN, "%s: %s", opponent, DUEL_PILOTS[i]->about);
}

/* Before the start, tells a lone player which ball is theirs and what to do. */
static void draw_introduction(const Duel *duel, const View *view, Scene *scene)
{
    const int side = view->seats[RED].controls ? RED : BLUE;
    if (!view->seats[side].controls)
        return;
    scene->focus = duel->balls[side].body.pos;
    if (duel->tick > 0 || view->seats[duel_other(side)].controls)
        return;
    scene_label(scene, side_role(side), scene->focus, "YOU");
    scene_ring(scene, side_role(side), scene->focus, 0.06, '.');
    if (!view->in_mission && !duel->solo)
        draw_advice(duel, side, view, &scene->advice);
}

/* The clock counts down in a duel, and up in a fuel run. */
static void draw_clock(const Duel *duel, Caption *title)
{
    const int left = (duel_last_tick(duel) - duel->tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const int seconds = duel->solo ? duel->tick / TICKS_PER_SECOND : left;
    scene_caption(title, left <= TIME_WARNING_SECONDS ? ROLE_WARNING : ROLE_PLAIN, "%d:%02d",
                  seconds / 60, seconds % 60);
}

void duel_draw_panels(const Duel *duel, const View *view, Scene *scene)
{
    draw_clock(duel, &scene->title);
    draw_side(duel, RED, view, &scene->left);
    if (!duel->solo)
        draw_side(duel, BLUE, view, &scene->right);
    if (duel->round_limit && !view->in_mission && !duel->solo)
        scene_panel(&scene->right, ROLE_FAINT, "round %d of %d", duel->round, duel->round_limit);
    scene_caption(&scene->right.footer, ROLE_FAINT, "seed %" PRIu64, duel->seed);
    if (duel->ending != ENDING_NONE)
        draw_result(duel, view, scene);
    else
        draw_introduction(duel, view, scene);
}

/* The effects of what happens in a tick. */

enum { TRAIL_INTERVAL_TICKS = 7 };

/* The gaps, between surfaces, that count as near misses. */
#define NEAR_MISS_BALL_GAP 0.03
#define NEAR_MISS_MINE_GAP 0.012

static void add_effect_where_removed(const Vec *before, int count, const Vec *after, int left,
                                     Effect effect, Effects *effects)
{
    for (int i = 0; count > left && i < count; i++) {
        effect.at = before[i];
        if (collide_any(before[i], after, left, 0) < 0)
            effects_add(effects, effect);
    }
}

static Body seen_from_red(const Duel *duel)
{
    const Body red = duel->balls[RED].body;
    const Body blue = duel->balls[BLUE].body;
    return (Body){vec_sub(blue.pos, red.pos), vec_sub(blue.vel, red.vel)};
}

static void add_near_miss_effects(const Duel *old, const Duel *now, Effects *effects)
{
    const int hunter = duel_hunter(now);
    if (hunter != NO_SEAT && collide_passed(seen_from_red(old), seen_from_red(now),
                                            2 * BALL_RADIUS + NEAR_MISS_BALL_GAP))
        effects_add(effects,
                    (Effect){EFFECT_GRAZE, ROLE_PLAIN, now->balls[duel_other(hunter)].body.pos,
                             0.06, .text = "close!"});
    for (int side = 0; side < duel_sides(now); side++) {
        const Body from = old->balls[side].body;
        const Body to = now->balls[side].body;
        for (int i = 0; i < now->arena.mine_count; i++) {
            const Vec mine = now->arena.mines[i];
            if (collide_passed((Body){vec_sub(from.pos, mine), from.vel},
                               (Body){vec_sub(to.pos, mine), to.vel},
                               BALL_RADIUS + MINE_RADIUS + NEAR_MISS_MINE_GAP))
                effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_PLAIN, to.pos, 0.06,
                                              vec_sub(to.pos, mine)});
        }
    }
}

static void add_ending_effects(const Duel *duel, Effects *effects)
{
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &duel->balls[side];
        if (ball->crashed || (duel->ending == ENDING_CATCH && duel_lead(duel, side) < 0))
            effects_add(effects, (Effect){EFFECT_EXPLOSION, side_role(side), ball->body.pos, 0.2});
    }
}

void duel_add_effects(const void *before, const void *after, Effects *effects)
{
    const Duel *old = before;
    const Duel *now = after;
    const int hunter = duel_hunter(now);
    if (now->tick < old->tick || now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    add_effect_where_removed(
        old->arena.fuel, old->arena.fuel_count, now->arena.fuel, now->arena.fuel_count,
        (Effect){EFFECT_PICKUP, ROLE_FUEL, .radius = 0.1, .text = "+1"}, effects);
    add_effect_where_removed(old->arena.mines, old->arena.mine_count, now->arena.mines,
                             now->arena.mine_count,
                             (Effect){EFFECT_DEBRIS, ROLE_MINE, .radius = 0.1}, effects);
    if (hunter != NO_SEAT && hunter != duel_hunter(old))
        effects_add(effects,
                    (Effect){EFFECT_PULSE, side_role(hunter), now->balls[hunter].body.pos, 0.13});
    for (int side = 0; now->tick > old->tick && side < duel_sides(now); side++)
        effects_track(effects, side, side_role(side), now->balls[side].body.pos,
                      TRAIL_INTERVAL_TICKS);
    if (now->ending == ENDING_NONE)
        add_near_miss_effects(old, now, effects);
    else if (old->ending == ENDING_NONE)
        add_ending_effects(now, effects);
}

bool duel_highlight(const void *state, Vec *at)
{
    const Duel *duel = state;
    *at = duel->balls[RED].body.pos;
    return duel->ending == ENDING_CATCH;
}
