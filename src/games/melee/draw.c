#include "games/melee/draw.h"

#include "games/melee/controls.h"
#include "games/melee/pilot.h"
#include "games/melee/rules.h"
#include "games/pilot.h"
#include "games/steering.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RETURN_STEP_TICKS = 50, FINALE_NOTICE_TICKS = 400 };

const Role MELEE_ROLES[MAX_SEATS] = {ROLE_RED,    ROLE_BLUE,   ROLE_GREEN, ROLE_PINK,
                                     ROLE_SILVER, ROLE_VIOLET, ROLE_TEAL,  ROLE_ORANGE};

static const char *const COLORS[MAX_SEATS] = {MELEE_SEAT_NAMES};

/* Returns the seat's name, or its colour if the seat has the built-in pilot or shares its name with
 * another seat. */
static const char *name_of(const Melee *melee, const View *view, int seat)
{
    const char *name = view->seats[seat].name;
    bool distinctive = name[0] && strcmp(name, MELEE_PILOT.name) != 0;
    for (int other = 0; other < melee->ball_count; other++)
        distinctive = distinctive && (other == seat || strcmp(name, view->seats[other].name) != 0);
    return distinctive ? name : COLORS[seat];
}

/* Returns the seat of the one person at this screen, or NO_SEAT if there is none or more than
 * one. */
static int viewer_seat(const Melee *melee, const View *view)
{
    SeatSet here = 0;
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (view->seats[seat].controls)
            here |= seat_bit(seat);
    return seats_count(here) == 1 ? seats_first(here) : NO_SEAT;
}

/* The viewer's own shield is ignored, so that the badges show who will be a danger once the shield
 * ends. In a picture that is drawn ahead, they are for the moment when a key arrives. */
static Badge badge_of(const Melee *melee, int seat, const View *view)
{
    const int viewer = steering_point_of_view(view);
    if (view->seats[seat].controls || seat == viewer)
        return BADGE_OWN;
    if (viewer == NO_SEAT)
        return BADGE_NONE;
    /* A hunter that is expected to catch the viewer, and so to be empty, is still a hunter. */
    const bool viewer_caught = seats_have(melee->forecast.caught, viewer);
    const MeleeBall ball = viewer_caught ? melee->balls[seat] : melee_expected_ball(melee, seat);
    const MeleeBall own = viewer_caught ? melee->balls[viewer] : melee_expected_ball(melee, viewer);
    if (!melee_is_solid(&ball))
        return BADGE_PLAIN;
    if (melee_outranks(&ball, &own))
        return BADGE_HUNTER;
    return melee_outranks(&own, &ball) ? BADGE_PREY : BADGE_PLAIN;
}

static bool shows_ram_cue(const Melee *melee, int seat)
{
    return !melee_over(melee) && melee_ram_would_land(melee, seat, MELEE_RAM_CUE_TICKS);
}

/* Whether the finale is about to begin, or has only just begun. */
static bool announces_finale(const Melee *melee)
{
    return melee->finale_ticks > 0 && abs(melee_ticks_to_finale(melee)) < FINALE_NOTICE_TICKS;
}

/* The ring shows faintly before the finale, and is a warning while it drains the viewer. */
static void draw_ring(const Melee *melee, int viewer, Scene *scene)
{
    const int wait = int_max(0, melee_ticks_to_finale(melee));
    const double radius = melee_ring_radius(melee, melee->tick + wait);
    Role role = wait > 0 ? ROLE_FAINT : ROLE_FUEL;
    if (viewer != NO_SEAT && melee_is_draining(melee, &melee->balls[viewer]))
        role = ROLE_WARNING;
    scene_add(scene, (Shape){SHAPE_AREA, role, MELEE_MIDDLE, radius, .large = true});
}

/* A ring closes in on the place where a person's ball will come back. */
static void draw_return(const MeleeBall *ball, Role role, Scene *scene)
{
    const int steps_left = ball->away / RETURN_STEP_TICKS;
    scene_ring(scene, role, ball->body.pos, 0.06 + 0.03 * steps_left, '.');
    scene_glyph(scene, role, ball->body.pos, '+', '+');
    scene_label(scene, role, ball->body.pos, "YOU");
}

static void draw_ball(const Melee *melee, int seat, const View *view, Scene *scene)
{
    const MeleeBall *ball = &melee->balls[seat];
    const Role role = MELEE_ROLES[seat];
    const Vec pos = ball->body.pos;
    const bool own = view->seats[seat].controls;
    const bool flying = !melee_over(melee);
    if (ball->away > 0) {
        if (own && flying && !melee_is_gone(ball))
            draw_return(ball, role, scene);
        return;
    }
    if (view->vectors) {
        scene_line(scene, role, pos, ball->body.vel);
        scene_line(scene, ROLE_ACCENT, pos, vec_scale(ball->acceleration, 0.6));
    }
    if (own && flying && view->seats[seat].guard_active)
        steering_draw_guard(scene, pos, ball->acceleration, 0.06);
    if (ball->shield > 0)
        scene_ring(scene, role, pos, 0.055, '.');
    if (view->seats[seat].followed && flying)
        scene_label(scene, role, pos, name_of(melee, view, seat));
    if (own)
        scene_halo(scene, role, pos, 0.135, 0.5);
    scene_add(scene, (Shape){SHAPE_BALL, role, pos, MELEE_BALL_RADIUS,
                             vec_scale(steering_course(ball->body, ball->acceleration), flying),
                             .thrust = vec_scale(vec_unit(ball->acceleration), flying),
                             .glyph = (uint32_t)('0' + ball->fuel),
                             .ascii_char = (char)('0' + ball->fuel), .boosting = ball->boost > 0,
                             .crowned = ball->crowned, .badge = badge_of(melee, seat, view)});
}

static void draw_order(const Melee *melee, int seat, const View *view, Scene *scene, bool *lit)
{
    const MeleeControls *controls = view->seats[seat].controls;
    const Surroundings around = melee_surroundings(melee, seat, controls);
    steering_draw_path(scene, view, seat, &around, melee->balls[seat].body, lit);
    steering_draw_target(scene, MELEE_ROLES[seat], &controls->steering, &around);
    if (shows_ram_cue(melee, seat))
        scene_label(scene, ROLE_ACCENT, melee->balls[melee_crown(melee)].body.pos, "BOOST!");
}

void melee_draw_arena(const Melee *melee, const View *view, Scene *scene)
{
    const int seen_from = steering_point_of_view(view);
    bool lit[MELEE_CAPACITY] = {0};
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (view->seats[seat].controls && !melee_over(melee))
            draw_order(melee, seat, view, scene, lit);
    if (melee_in_finale(melee) || announces_finale(melee))
        draw_ring(melee, seen_from, scene);
    for (int i = 0; i < melee->mine_count; i++)
        steering_draw_mine(scene, ROLE_MINE, melee->mines[i], MELEE_MINE_RADIUS,
                           seen_from == NO_SEAT ? NULL : &melee->balls[seen_from].body);
    for (int i = 0; i < melee->pending_count; i++)
        if (melee->pending_fuel[i].ticks <= MELEE_FUEL_MARKER_TICKS)
            scene_glyph(scene, ROLE_FAINT, melee->pending_fuel[i].at, U'◇', ',');
    for (int i = 0; i < melee->fuel_count; i++) {
        /* A picture that is drawn ahead shows which fuel a rival will have reached. */
        if (melee->forecast.taken[i] && melee->forecast.taker[i] != seen_from &&
            seen_from != NO_SEAT)
            scene_glyph(scene, ROLE_FAINT, melee->fuel[i], U'◆', '*');
        else
            steering_draw_fuel(scene, melee->fuel[i], lit[i]);
    }
    /* People's balls are drawn last, so that they show where two balls share a cell. */
    for (int own = 0; own < 2; own++)
        for (int seat = 0; seat < melee->ball_count; seat++)
            if ((view->seats[seat].controls != NULL) == own)
                draw_ball(melee, seat, view, scene);
    const int viewer = viewer_seat(melee, view);
    const bool out = viewer != NO_SEAT && melee->balls[viewer].away > 0 && !melee_over(melee);
    scene->frame = out ? ROLE_WARNING : ROLE_FAINT;
}

/* The text round the arena: the clock, a person's instruments, the standings and the result. */

enum { TIME_WARNING_SECONDS = 10, PLACES_SHOWN = 3, NAME_COLUMNS = 12 };

/* Advice hides the hints for the keys, so each kind shows only until this tick. */
enum { ADVICE_TICKS = 500, CROWN_ADVICE_TICKS = 2000 };

static const char *const PLACES[MAX_SEATS] = {"1st", "2nd", "3rd", "4th",
                                              "5th", "6th", "7th", "8th"};

/* Lists the seats, from the most points to the fewest. */
static void rank_seats(const Melee *melee, int order[MAX_SEATS])
{
    int count = 0;
    for (int place = 1; place <= melee->ball_count; place++)
        for (int seat = 0; seat < melee->ball_count; seat++)
            if (melee_place(melee, seat) == place)
                order[count++] = seat;
}

/* If the viewer is not among the first `count` seats of the order, puts them last of those. */
static void keep_viewer_listed(const Melee *melee, const View *view, int order[MAX_SEATS],
                               int count)
{
    for (int i = count; i < melee->ball_count; i++)
        if (order[i] == viewer_seat(melee, view))
            order[count - 1] = order[i];
}

static int whole_seconds(int ticks)
{
    return (int_max(ticks, 0) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void draw_boost(const Melee *melee, int seat, const View *view, Panel *panel)
{
    const MeleeBall *ball = &melee->balls[seat];
    if (ball->boost > 0)
        scene_panel_value(panel, "boost", ROLE_WARNING, "ON");
    else if (shows_ram_cue(melee, seat))
        scene_panel_value(panel, "boost", ROLE_ACCENT, "NOW!");
    else if (view->seats[seat].guard_active && melee_can_boost(ball)) /* it would refuse one */
        scene_panel_value(panel, "boost", ROLE_FAINT, "no room");
    else if (ball->fuel > 0)
        scene_panel_value(panel, "boost", ROLE_PLAIN, "for 1 ◆");
    else if (ball->recharge > 0)
        scene_panel_value(panel, "boost", ROLE_FAINT, "wait");
    else
        scene_panel_value(panel, "boost", ROLE_PLAIN, "free");
    scene_panel_meter(panel, MELEE_ROLES[seat],
                      ball->fuel > 0 ? 1 : 1 - (double)ball->recharge / MELEE_RECHARGE_TICKS);
}

static void draw_status(const Melee *melee, int seat, const View *view, Panel *panel)
{
    const MeleeBall *ball = &melee->balls[seat];
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", ball->fuel, MELEE_MAX_FUEL);
    if (ball->away > 0 && ball->catcher != NO_SEAT) {
        scene_panel_alert(panel, ROLE_WARNING, "CAUGHT");
        scene_panel(panel, MELEE_ROLES[ball->catcher], "by %s",
                    name_of(melee, view, ball->catcher));
        return;
    }
    scene_panel_value(panel, "fuel", ROLE_FUEL, "%s", fuel);
    if (melee_is_gone(ball))
        scene_panel_alert(panel, ROLE_WARNING, "GONE");
    else if (ball->away > 0 && ball->crashes > 0)
        scene_panel_alert(panel, ROLE_WARNING, "CRASHED");
    else if (ball->fuel == MELEE_MAX_FUEL)
        scene_panel(panel, ROLE_ACCENT, "leaks in %d s",
                    whole_seconds(MELEE_LEAK_TICKS - ball->full_ticks));
    else
        scene_panel(panel, ROLE_PLAIN, "%s", ball->shield > 0 ? "shielded" : "");
}

/* Adds one line, which is blank unless the ball wears the crown. */
static void draw_crown(const Melee *melee, const MeleeBall *ball, Panel *panel)
{
    if (!ball->crowned || melee_over(melee))
        scene_panel_gap(panel);
    else if (melee_is_draining(melee, ball))
        scene_panel_alert(panel, ROLE_WARNING, "♛ OUT OF RING");
    else
        scene_panel(panel, ROLE_FUEL, "♛ +1 in %d s",
                    whole_seconds(MELEE_WAGE_TICKS - melee->tick % MELEE_WAGE_TICKS));
}

static void draw_own(const Melee *melee, int seat, const View *view, Panel *panel)
{
    const MeleeBall *ball = &melee->balls[seat];
    const Role role = MELEE_ROLES[seat];
    const char *place = PLACES[melee_place(melee, seat) - 1];
    scene_caption(&panel->brief, role, "[%d] %d point%s, %s", ball->fuel, ball->points,
                  plural(ball->points), place);
    scene_panel(panel, role, "%s", name_of(melee, view, seat));
    scene_panel_number(panel, "points", role, ball->points, ball->points ? place : "");
    draw_crown(melee, ball, panel);
    draw_status(melee, seat, view, panel);
    if (melee_is_gone(ball))
        return;
    scene_panel_gap(panel);
    draw_boost(melee, seat, view, panel);
    steering_draw_instruments(panel, &view->seats[seat], ball->acceleration, !melee_over(melee));
}

static void draw_standings(const Melee *melee, const View *view, Panel *panel)
{
    const int lines = view->in_mission ? VIEW_MISSION_LINES - 1 : MAX_SEATS;
    int order[MAX_SEATS] = {0};
    rank_seats(melee, order);
    keep_viewer_listed(melee, view, order, lines);
    scene_caption(&panel->brief, MELEE_ROLES[order[0]], "%s %d", name_of(melee, view, order[0]),
                  melee->balls[order[0]].points);
    scene_panel(panel, ROLE_PLAIN, "standings");
    for (int i = 0; i < int_min(melee->ball_count, lines); i++) {
        const int seat = order[i];
        const MeleeBall *ball = &melee->balls[seat];
        if (melee_is_gone(ball))
            scene_panel(panel, ROLE_FAINT, "gone %s", name_of(melee, view, seat));
        else
            scene_panel(panel, MELEE_ROLES[seat], "%2d %s%s", ball->points,
                        name_of(melee, view, seat), ball->crowned ? " ♛" : "");
        if (view->seats[seat].controls)
            panel->lines[panel->count - 1].kind = LINE_ALERT;
    }
    if (view->in_mission)
        return;
    scene_caption(&panel->footer, ROLE_FAINT, "seed %" PRIu64, melee->seed);
    if (viewer_seat(melee, view) == NO_SEAT)
        return;
    scene_panel_gap(panel);
    scene_panel(panel, ROLE_ACCENT, "◖ ◗ catch it");
    scene_panel(panel, ROLE_WARNING, "◄ ► keep away");
    if (melee->bounty > 0)
        scene_panel(panel, ROLE_FUEL, " ♛  boost at it");
    if (melee_in_finale(melee))
        scene_panel(panel, ROLE_FUEL, "x2  in the ring");
}

static void draw_result(const Melee *melee, const View *view, Scene *scene)
{
    const int winner = melee_leader(melee);
    const int viewer = viewer_seat(melee, view);
    int order[MAX_SEATS] = {0};
    rank_seats(melee, order);
    keep_viewer_listed(melee, view, order, PLACES_SHOWN);
    if (winner == NO_SEAT)
        scene_banner(scene, ROLE_ACCENT, "DRAW");
    else if (winner == viewer)
        scene_banner(scene, MELEE_ROLES[winner], "YOU WIN");
    else
        scene_banner(scene, MELEE_ROLES[winner], "WINNER: %s", name_of(melee, view, winner));
    for (int i = 0; i < int_min(melee->ball_count, PLACES_SHOWN); i++) {
        char name[SCENE_TEXT_SIZE] = "";
        const char *place = PLACES[melee_place(melee, order[i]) - 1];
        const MeleeBall *ball = &melee->balls[order[i]];
        utf8_append_column(name, sizeof name, name_of(melee, view, order[i]), NAME_COLUMNS);
        if (melee_is_gone(ball))
            scene_banner(scene, ROLE_FAINT, "%s  %sgone", place, name);
        else
            scene_banner(scene, MELEE_ROLES[order[i]], "%s  %s %3d", place, name, ball->points);
    }
    if (viewer == NO_SEAT) {
        scene_headline(scene, melee_is_deserted(melee) ? "ALL OUT" : "TIME UP");
        return;
    }
    const MeleeBall *ball = &melee->balls[viewer];
    if (winner == viewer)
        scene_headline(scene, "VICTORY");
    else
        scene_headline(scene, "PLACE %d", melee_place(melee, viewer));
    scene_banner(scene, ROLE_FAINT, "%d catch%s · caught %d time%s", ball->catches,
                 ball->catches == 1 ? "" : "es", ball->caught, plural(ball->caught));
    if (ball->stolen + ball->lost > 0)
        scene_banner(scene, ROLE_FAINT, "took %d from the ♛ · lost %d as the ♛", ball->stolen,
                     ball->lost);
}

/* Tells a person of the rule that has just come to matter, if there is one. */
static void draw_advice(const Melee *melee, const MeleeBall *ball, Caption *advice)
{
    const int wait = melee_ticks_to_finale(melee);
    const bool learning = melee->tick < CROWN_ADVICE_TICKS && melee_crown(melee) != NO_SEAT;
    if (melee->tick < ADVICE_TICKS)
        scene_caption(advice, ROLE_PLAIN, "Take ◆, then touch a lower number");
    else if (melee_is_draining(melee, ball))
        scene_caption(advice, ROLE_WARNING, "Your ♛ loses points outside the ring");
    else if (announces_finale(melee) && wait > 0)
        scene_caption(advice, ROLE_FUEL, "The finale begins in %d", whole_seconds(wait));
    else if (announces_finale(melee))
        scene_caption(advice, ROLE_FUEL, "Catches inside the ring count double");
    else if (learning && ball->crowned)
        scene_caption(advice, ROLE_PLAIN, "You lead: any ball can boost into your ♛");
    else if (learning)
        scene_caption(advice, ROLE_PLAIN, "Boost into the ♛ to take its points");
}

/* At the start, shows a person which ball is theirs. */
static void draw_introduction(const Melee *melee, int seat, const View *view, Scene *scene)
{
    scene->focus = melee->balls[seat].body.pos;
    if (melee->tick == 0) {
        scene_label(scene, MELEE_ROLES[seat], scene->focus, "YOU");
        scene_ring(scene, MELEE_ROLES[seat], scene->focus, 0.08, '.');
    }
    if (!view->in_mission)
        draw_advice(melee, &melee->balls[seat], &scene->advice);
}

void melee_draw_panels(const Melee *melee, const View *view, Scene *scene)
{
    const int left = whole_seconds(melee->last_tick - melee->tick);
    const int viewer = viewer_seat(melee, view);
    int shown = 0;
    while (shown < melee->ball_count && !view->seats[shown].controls &&
           !view->seats[shown].followed)
        shown++;
    scene_caption(&scene->title, left <= TIME_WARNING_SECONDS ? ROLE_WARNING : ROLE_PLAIN,
                  "%s%d:%02d", melee_in_finale(melee) && left > 0 ? "FINALE " : "", left / 60,
                  left % 60);
    draw_own(melee, shown < melee->ball_count ? shown : 0, view, &scene->left);
    draw_standings(melee, view, &scene->right);
    if (melee_over(melee))
        draw_result(melee, view, scene);
    else if (viewer != NO_SEAT)
        draw_introduction(melee, viewer, view, scene);
}

/* The effects of what happens in a tick. */

/* A trail lasts a second: long enough to show the course, and short enough for eight to fit. */
enum { TRAIL_INTERVAL_TICKS = 2 };

/* The least change of velocity that makes sparks, since balls in contact bump at every tick. */
#define MIN_SHOWN_BUMP 0.03

static void add_ball_effects(const MeleeBall *old, const MeleeBall *now, Role role,
                             Effects *effects)
{
    const Vec pos = now->body.pos;
    const Vec velocity_change = vec_sub(now->body.vel, old->body.vel);
    if (melee_is_gone(now)) {
        if (old->away == 0)
            effects_add(effects, (Effect){EFFECT_DEBRIS, role, pos, 0.13, .text = "gone"});
    } else if (now->crashes > old->crashes) {
        Effect crash = {EFFECT_DEBRIS, role, old->body.pos, 0.13};
        utf8_format(crash.text, sizeof crash.text, "crash%s", old->points > 0 ? " -1" : "");
        effects_add(effects, crash);
    } else if (now->caught > old->caught) {
        effects_add(effects, (Effect){EFFECT_CATCH, role, old->body.pos, 0.14});
    } else if (now->fuel > old->fuel) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_FUEL, pos, 0.07});
    } else if (now->bumps > old->bumps && vec_length(velocity_change) > MIN_SHOWN_BUMP) {
        effects_add(effects,
                    (Effect){EFFECT_GRAZE, ROLE_PLAIN, pos, 0.08, vec_scale(velocity_change, -1)});
    } else if (now->boosts > old->boosts) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_WARNING, pos, 0.12,
                                      vec_scale(velocity_change, -1)});
    } else if (now->fuel < old->fuel && now->catches == old->catches) {
        effects_add(effects, (Effect){EFFECT_GRAZE, ROLE_FUEL, pos, 0.07, .text = "leak"});
    }
}

/* Shows what a catch scored with the word "points", since a bare number would look like a ball. */
static void add_catch_effect(const Melee *old, const Melee *now, int seat, Effects *effects)
{
    const MeleeBall *before = &old->balls[seat];
    const MeleeBall *ball = &now->balls[seat];
    const int scored = ball->points - before->points;
    Effect word = {EFFECT_WORD, MELEE_ROLES[seat], before->body.pos};
    if (ball->rams > before->rams)
        utf8_format(word.text, sizeof word.text, "RAM! %d point%s", scored, plural(scored));
    else
        utf8_format(word.text, sizeof word.text, "%d point%s%s", scored, plural(scored),
                    melee_inside_ring(old, ball->body.pos) ? " (x2)" : "");
    effects_add(effects, word);
}

static void add_points_effects(const Melee *old, const Melee *now, int seat, Effects *effects)
{
    const MeleeBall *before = &old->balls[seat];
    const MeleeBall *ball = &now->balls[seat];
    Effect loss = {EFFECT_WORD, ROLE_WARNING, before->body.pos};
    if (ball->catches > before->catches) {
        add_catch_effect(old, now, seat, effects);
    } else if (ball->lost > before->lost) {
        utf8_format(loss.text, sizeof loss.text, "♛ -%d", ball->lost - before->lost);
        effects_add(effects, loss);
    } else if (ball->points > before->points && ball->away == 0) {
        effects_add(effects, (Effect){EFFECT_WORD, ROLE_FUEL, ball->body.pos, .text = "♛ +1"});
    }
    if (melee_leader(now) == seat && melee_leader(old) != seat && ball->away == 0)
        effects_add(effects,
                    (Effect){EFFECT_PULSE, ROLE_FUEL, ball->body.pos, 0.1, .text = "leads"});
}

void melee_add_effects(const void *before, const void *after, Effects *effects)
{
    const Melee *old = before;
    const Melee *now = after;
    if (now->tick < old->tick || now->seed != old->seed) {
        *effects = (Effects){0};
        return;
    }
    if (melee_in_finale(now) && !melee_in_finale(old))
        effects_add(effects, (Effect){EFFECT_PULSE, ROLE_FUEL, MELEE_MIDDLE,
                                      melee_ring_radius(now, now->tick), .text = "FINALE"});
    for (int seat = 0; now->tick > old->tick && seat < old->ball_count; seat++) {
        const MeleeBall *ball = &now->balls[seat];
        add_ball_effects(&old->balls[seat], ball, MELEE_ROLES[seat], effects);
        add_points_effects(old, now, seat, effects);
        if (ball->away > 0)
            effects->trails[seat].count = 0;
        else
            effects_track(effects, seat, MELEE_ROLES[seat], ball->body.pos, TRAIL_INTERVAL_TICKS);
    }
}
