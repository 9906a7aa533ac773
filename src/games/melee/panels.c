#include "games/melee/panels.h"

#include "games/melee/draw.h"
#include "games/melee/pilot.h"
#include "games/steering_draw.h"

#include <inttypes.h>
#include <string.h>

enum { HURRY_SECONDS = 10, PODIUM = 3, ADVICE_TICKS = 500 };

static const char *const COLORS[SEATS_MAX] = {MELEE_SEAT_NAMES};
static const char *const PLACES[SEATS_MAX] = {"1st", "2nd", "3rd", "4th",
                                              "5th", "6th", "7th", "8th"};

/* A pilot goes by its colour, and so does whoever shares a name with another. */
static const char *name_of(const Melee *melee, const View *view, int seat)
{
    const char *name = view->seats[seat].name;
    bool telling = name[0] && strcmp(name, MELEE_PILOT.name) != 0;
    for (int other = 0; other < melee->ball_count; other++)
        telling = telling && (other == seat || strcmp(name, view->seats[other].name) != 0);
    return telling ? name : COLORS[seat];
}

/* The seats, from the most points down. */
static void rank(const Melee *melee, int order[SEATS_MAX])
{
    int count = 0;
    for (int place = 1; place <= melee->ball_count; place++)
        for (int seat = 0; seat < melee->ball_count; seat++)
            if (melee_place(melee, seat) == place)
                order[count++] = seat;
}

static int whole_seconds(int ticks)
{
    return (int_max(ticks, 0) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

static void draw_boost(const MeleeBall *ball, Role role, Panel *panel)
{
    if (ball->boost > 0)
        scene_panel_value(panel, "boost", ROLE_WARNING, "ON");
    else if (ball->fuel > 0)
        scene_panel_value(panel, "boost", ROLE_PLAIN, "for 1 ◆");
    else if (ball->recharge > 0)
        scene_panel_value(panel, "boost", ROLE_FAINT, "wait");
    else
        scene_panel_value(panel, "boost", ROLE_PLAIN, "free");
    scene_panel_meter(panel, role,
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
    if (ball->away > 0 && ball->crashes > 0)
        scene_panel_alert(panel, ROLE_WARNING, "CRASHED");
    else if (ball->fuel == MELEE_MAX_FUEL)
        scene_panel(panel, ROLE_ACCENT, "leaks in %d s",
                    whole_seconds(MELEE_LEAK_TICKS - ball->full_for));
    else
        scene_panel(panel, ROLE_PLAIN, "%s", ball->shield > 0 ? "shielded" : "");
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
    scene_panel_gap(panel);
    draw_status(melee, seat, view, panel);
    scene_panel_gap(panel);
    draw_boost(ball, role, panel);
    steering_draw_instruments(panel, &view->seats[seat], ball->acceleration, !melee_over(melee));
}

static void draw_standings(const Melee *melee, const View *view, Panel *panel)
{
    const int lines = view->in_mission ? VIEW_MISSION_LINES - 1 : SEATS_MAX;
    int order[SEATS_MAX] = {0};
    rank(melee, order);
    scene_caption(&panel->brief, MELEE_ROLES[order[0]], "%s %d", name_of(melee, view, order[0]),
                  melee->balls[order[0]].points);
    scene_panel(panel, ROLE_PLAIN, "standings");
    for (int i = 0; i < int_min(melee->ball_count, lines); i++) {
        const int seat = order[i];
        scene_panel(panel, MELEE_ROLES[seat], "%2d %s", melee->balls[seat].points,
                    name_of(melee, view, seat));
        if (view->seats[seat].controls)
            panel->lines[panel->count - 1].kind = LINE_ALERT;
    }
    if (view->in_mission)
        return;
    scene_caption(&panel->footer, ROLE_FAINT, "seed %" PRIu64, melee->seed);
    if (melee_viewer(melee, view) != NO_SEAT) {
        scene_panel_gap(panel);
        scene_panel(panel, ROLE_ACCENT, "( ) catch it");
        scene_panel(panel, ROLE_WARNING, "◄ ► keep away");
    }
}

static void draw_result(const Melee *melee, const View *view, Scene *scene)
{
    const int winner = melee_leader(melee);
    const int viewer = melee_viewer(melee, view);
    int order[SEATS_MAX] = {0};
    rank(melee, order);
    if (winner == NO_SEAT)
        scene_banner(scene, ROLE_ACCENT, "DRAW");
    else if (winner == viewer)
        scene_banner(scene, MELEE_ROLES[winner], "YOU WIN");
    else
        scene_banner(scene, MELEE_ROLES[winner], "WINNER: %s", name_of(melee, view, winner));
    for (int i = 0; i < int_min(melee->ball_count, PODIUM); i++)
        scene_banner(scene, MELEE_ROLES[order[i]], "%s  %-12s %3d",
                     PLACES[melee_place(melee, order[i]) - 1], name_of(melee, view, order[i]),
                     melee->balls[order[i]].points);
    if (viewer == NO_SEAT) {
        scene_headline(scene, "TIME UP");
        return;
    }
    const MeleeBall *ball = &melee->balls[viewer];
    if (winner == viewer)
        scene_headline(scene, "VICTORY");
    else
        scene_headline(scene, "PLACE %d", melee_place(melee, viewer));
    scene_banner(scene, ROLE_FAINT, "%d catch%s · caught %d time%s", ball->catches,
                 ball->catches == 1 ? "" : "es", ball->caught, plural(ball->caught));
}

/* At the start, tells a person which ball is theirs and what to do. */
static void introduce(const Melee *melee, int seat, const View *view, Scene *scene)
{
    scene->focus = melee->balls[seat].body.pos;
    if (melee->tick == 0) {
        scene_label(scene, MELEE_ROLES[seat], scene->focus, "YOU");
        scene_ring(scene, MELEE_ROLES[seat], scene->focus, 0.08, '.');
    }
    if (melee->tick < ADVICE_TICKS && !view->in_mission)
        scene_caption(&scene->advice, ROLE_PLAIN, "Take ◆, then touch a lower number");
}

void melee_draw_panels(const Melee *melee, const View *view, Scene *scene)
{
    const int left = whole_seconds(melee->last_tick - melee->tick);
    const int viewer = melee_viewer(melee, view);
    int shown = 0;
    while (shown < melee->ball_count && !view->seats[shown].controls)
        shown++;
    scene_caption(&scene->title, left <= HURRY_SECONDS ? ROLE_WARNING : ROLE_PLAIN, "%d:%02d",
                  left / 60, left % 60);
    draw_own(melee, shown < melee->ball_count ? shown : 0, view, &scene->left);
    draw_standings(melee, view, &scene->right);
    if (melee_over(melee))
        draw_result(melee, view, scene);
    else if (viewer != NO_SEAT)
        introduce(melee, viewer, view, scene);
}
