#include "games/duel/panels.h"

#include "engine/collide.h"
#include "games/duel/draw.h"
#include "games/steering_draw.h"

#include <inttypes.h>

enum { HURRY_SECONDS = 10 };

/* Fills the meter. Few go faster, since it takes half the arena to stop. */
#define METER_SPEED 0.3

static const char *const TITLES[SIDES] = {"RED", "BLUE"};

static const char *ball_mark(int side)
{
    return side == RED ? "●" : "○";
}

static void draw_instruments(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const double speed = vec_length(ball->body.vel);
    scene_panel_value(panel, "speed", ROLE_PLAIN, "%.2f", speed);
    scene_panel_meter(panel, duel_role(side), speed / METER_SPEED);
    steering_draw_instruments(panel, &view->seats[side], ball->acceleration,
                              duel->ending == ENDING_NONE);
}

static void draw_side(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const SeatView *seat = &view->seats[side];
    const int lead = duel_lead(duel, side);
    const bool both = view->seats[RED].controls && view->seats[BLUE].controls;
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", ball->fuel, 7);
    scene_caption(&panel->brief, duel_role(side), "%s %.*s ◆%d%s%s", ball_mark(side),
                  view->long_briefs ? 20 : 7, both ? DUEL_SIDE_NAMES[side] : seat->name, ball->fuel,
                  lead > 0 ? " HUNTS" : "", seat->guard_active ? " !" : "");
    scene_panel(panel, duel_role(side), "%s %s", ball_mark(side), TITLES[side]);
    scene_panel(panel, ROLE_PLAIN, "%s", seat->name);
    const bool short_panel = view->in_mission && side == BLUE;
    if (short_panel) {
        scene_panel_value(panel, "fuel", duel_role(side), "%d", ball->fuel);
    } else {
        scene_panel_gap(panel);
        scene_panel_number(panel, "fuel", duel_role(side), ball->fuel, ball->fuel ? fuel : "");
    }
    if (lead > 0)
        scene_panel_alert(panel, duel_role(side), "HUNTING");
    else
        scene_panel(panel, ROLE_PLAIN, "%s", lead < 0 ? "fleeing" : "");
    if (!short_panel) {
        scene_panel_gap(panel);
        draw_instruments(duel, side, view, panel);
    }
    if (duel->first_to > 0)
        scene_panel_value(panel, "rounds", ROLE_PLAIN, "%d of %d", ball->rounds_won,
                          duel->first_to);
    else if (!view->in_mission && !duel->solo)
        scene_panel_value(panel, "rounds", ROLE_PLAIN, "%d", ball->rounds_won);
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

static void draw_verdict(const Duel *duel, const View *view, Scene *scene)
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
        scene_banner(scene, duel_role(winner), "YOU %s%s", won ? "WIN" : "LOSE", prize);
    else
        scene_banner(scene, duel_role(winner), "%s WINS%s", TITLES[winner], prize);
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
    draw_verdict(duel, view, scene);
    explain_ending(duel, scene);
    if (duel_series_complete(duel))
        scene_banner(scene, ROLE_ACCENT, "final score: red %d, blue %d", red->rounds_won,
                     blue->rounds_won);
    else
        scene_banner(scene, ROLE_FAINT, "%.1f s · fuel %d-%d · rounds %d-%d",
                     duel->tick * TICK_SECONDS, red->fuel, blue->fuel, red->rounds_won,
                     blue->rounds_won);
}

/* Before the start, tells a lone player which ball is theirs and what to do. */
static void introduce(const Duel *duel, const View *view, Scene *scene)
{
    const int side = view->seats[RED].controls ? RED : BLUE;
    if (!view->seats[side].controls)
        return;
    scene->focus = duel->balls[side].body.pos;
    if (duel->tick > 0 || view->seats[duel_other(side)].controls)
        return;
    scene_label(scene, duel_role(side), scene->focus, "YOU");
    scene_ring(scene, duel_role(side), scene->focus, 0.06, '.');
    if (!view->in_mission && !duel->solo)
        scene_caption(&scene->advice, ROLE_PLAIN, "You are %s: take more ◆, then catch %s",
                      ball_mark(side), ball_mark(duel_other(side)));
}

/* A duel counts down, and a fuel run up. */
static void draw_clock(const Duel *duel, Caption *title)
{
    const int left = (duel_last_tick(duel) - duel->tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    const int seconds = duel->solo ? duel->tick / TICKS_PER_SECOND : left;
    scene_caption(title, left <= HURRY_SECONDS ? ROLE_WARNING : ROLE_PLAIN, "%d:%02d", seconds / 60,
                  seconds % 60);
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
        introduce(duel, view, scene);
}
