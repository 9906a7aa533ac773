#include "games/duel/panels.h"

#include "engine/collide.h"
#include "games/duel/controls.h"
#include "games/duel/draw.h"

#include <inttypes.h>

enum { HURRY_SECONDS = 10 };

/* Fills the meter. Few go faster, since it takes half the arena to stop. */
#define METER_SPEED 0.3

static const char *const TITLES[SIDES] = {"RED", "BLUE"};

static const char *ball_mark(int side)
{
    return side == RED ? "●" : "○";
}

static const char *order_note(const SeatView *seat)
{
    static const char *const notes[] = {
        [ORDER_COAST] = "",    [ORDER_THRUST] = "",     [ORDER_BRAKE] = "brake",
        [ORDER_FUEL] = "auto", [ORDER_CHASE] = "chase", [ORDER_SPOT] = "auto",
    };
    return seat->controls ? notes[((const DuelControls *)seat->controls)->order] : "";
}

void duel_draw_instruments(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const SeatView *seat = &view->seats[side];
    const DuelControls *controls = seat->controls;
    /* A person's key shows at once, before the next tick and during the countdown. */
    const Vec thrust =
        controls && controls->order == ORDER_THRUST ? controls->direction : ball->acceleration;
    const double speed = vec_length(ball->body.vel);
    scene_panel_value(panel, "speed", ROLE_PLAIN, "%.2f", speed);
    scene_panel_meter(panel, duel_role(side), speed / METER_SPEED);
    scene_panel_value(panel, "thrust", ROLE_PLAIN, "%s %s", scene_arrow(thrust), order_note(seat));
    if (seat->guard_active && duel->ending == ENDING_NONE)
        scene_panel_value(panel, "guard", ROLE_ACCENT, "STEERS");
    else if (seat->guarded || controls)
        scene_panel_value(panel, "guard", ROLE_PLAIN, "%s", seat->guarded ? "on" : "OFF");
    else
        scene_panel_gap(panel);
}

static void draw_side(const Duel *duel, int side, const View *view, Panel *panel)
{
    const Ball *ball = &duel->balls[side];
    const SeatView *seat = &view->seats[side];
    const int lead = duel_lead(duel, side);
    const bool both = view->seats[RED].controls && view->seats[BLUE].controls;
    char fuel[SCENE_TEXT_SIZE];
    scene_tally(fuel, "◆", ball->fuel, 7);
    scene_panel(panel, duel_role(side), "%s %s", ball_mark(side), TITLES[side]);
    scene_panel(panel, ROLE_PLAIN, "%s", seat->name);
    scene_panel_gap(panel);
    scene_panel_number(panel, "fuel", duel_role(side), ball->fuel, ball->fuel ? fuel : "");
    if (lead > 0)
        scene_panel_alert(panel, duel_role(side), "HUNTING");
    else
        scene_panel(panel, ROLE_PLAIN, "%s", lead < 0 ? "fleeing" : "");
    scene_panel_gap(panel);
    duel_draw_instruments(duel, side, view, panel);
    scene_panel_value(panel, "rounds", ROLE_PLAIN, "%d", ball->rounds_won);
    scene_caption(&panel->brief, duel_role(side), "%s %.7s ◆%d%s%s", ball_mark(side),
                  both ? DUEL_SIDE_NAMES[side] : seat->name, ball->fuel, lead > 0 ? " HUNTS" : "",
                  seat->guard_active ? " !" : "");
}

static void explain_ending(const Duel *duel, Scene *scene)
{
    const int ahead = duel_lead(duel, RED) > 0 ? RED : BLUE;
    const int loser = duel_other(duel_winner(duel));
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
        scene_banner(scene, ROLE_PLAIN, "time ran out with no catch");
        break;
    case ENDING_FORFEIT:
        scene_banner(scene, ROLE_PLAIN, "%s forfeited",
                     duel_winner(duel) < 0 ? "both" : DUEL_SIDE_NAMES[loser]);
        break;
    case ENDING_NONE:
        break;
    }
}

static void draw_result(const Duel *duel, const View *view, Scene *scene)
{
    const int winner = duel_winner(duel);
    const Ball *red = &duel->balls[RED];
    const Ball *blue = &duel->balls[BLUE];
    const bool alone = !view->seats[RED].controls != !view->seats[BLUE].controls;
    if (winner < 0) {
        scene_banner(scene, ROLE_ACCENT, "DRAW");
        scene_headline(scene, "DRAW");
    } else if (alone) {
        const bool won = view->seats[winner].controls;
        scene_banner(scene, duel_role(winner), "YOU %s", won ? "WIN" : "LOSE");
        scene_headline(scene, "%s", won ? "VICTORY" : "DEFEAT");
    } else {
        scene_banner(scene, duel_role(winner), "%s WINS", TITLES[winner]);
        scene_headline(scene, "%d-%d", red->rounds_won, blue->rounds_won);
    }
    explain_ending(duel, scene);
    if (duel_series_complete(duel))
        scene_banner(scene, ROLE_ACCENT, "final score: red %d, blue %d", red->rounds_won,
                     blue->rounds_won);
    else
        scene_banner(scene, ROLE_FAINT, "%.1f s · fuel %d-%d · rounds %d-%d",
                     duel->tick * TICK_SECONDS, red->fuel, blue->fuel, red->rounds_won,
                     blue->rounds_won);
    scene->focus = (blue->crashed ? blue : red)->body.pos;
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
    scene_caption(&scene->advice, ROLE_PLAIN, "You are %s: take more ◆, then catch %s",
                  ball_mark(side), ball_mark(duel_other(side)));
}

void duel_draw_panels(const Duel *duel, const View *view, Scene *scene)
{
    const int seconds = (DUEL_TICKS - duel->tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    scene_caption(&scene->title, seconds <= HURRY_SECONDS ? ROLE_WARNING : ROLE_PLAIN, "%d:%02d",
                  seconds / 60, seconds % 60);
    draw_side(duel, RED, view, &scene->left);
    draw_side(duel, BLUE, view, &scene->right);
    if (duel->round_limit)
        scene_panel(&scene->right, ROLE_FAINT, "round %d of %d", duel->round, duel->round_limit);
    scene_caption(&scene->right.footer, ROLE_FAINT, "seed %" PRIu64, duel->seed);
    if (duel->ending != ENDING_NONE)
        draw_result(duel, view, scene);
    else
        introduce(duel, view, scene);
}
