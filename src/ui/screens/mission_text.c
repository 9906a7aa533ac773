#include "ui/screens/mission_text.h"

#include "text/utf8.h"

enum { GOAL_COLUMNS = 13 }; /* beside its mark, in a window of 80 by 24 */

/* The stars that would be earned if the goal were met now. */
static StarSet stars_in_reach(const AttemptView *view)
{
    const Attempt *attempt = &view->attempt;
    StarSet stars = 0;
    if (attempt->status != ATTEMPT_RUNNING)
        return attempt->stars;
    for (int star = 1; star < MISSION_STARS; star++)
        stars |= (StarSet)goal_holds(&attempt->mission->goals[star], view->live.session.state,
                                     &attempt->counts)
                 << star;
    return stars;
}

static void list_conditions(Panel *panel, const MissionGoal *goal, Role role, const char *mark)
{
    for (int i = 0; i < goal->count; i++) {
        char text[GOAL_TEXT_SIZE];
        condition_describe(&goal->conditions[i], text);
        for (const char *rest = text; *rest; mark = " ") {
            const char *line = rest;
            canvas_line_length(line, GOAL_COLUMNS, &rest);
            scene_panel(panel, role, "%s %.*s", mark, (int)(rest - line), line);
        }
    }
}

void mission_text_panel(const AttemptView *view, Scene *scene)
{
    const Mission *mission = view->attempt.mission;
    const StarSet stars = stars_in_reach(view);
    const Caption title = scene->title;
    Panel *panel = &scene->right;
    if (panel->count > 0)
        scene_panel_gap(panel);
    scene_panel(panel, ROLE_ACCENT, "GOAL");
    list_conditions(panel, &mission->goals[0], stars & 1 ? ROLE_FUEL : ROLE_PLAIN,
                    stars & 1 ? "★" : "▸");
    list_conditions(panel, &mission->limit, view->attempt.broken ? ROLE_WARNING : ROLE_PLAIN, "!");
    scene_panel(panel, ROLE_ACCENT, "BONUS");
    for (int star = 1; star < MISSION_STARS; star++)
        list_conditions(panel, &mission->goals[star], stars >> star & 1 ? ROLE_FUEL : ROLE_FAINT,
                        stars >> star & 1 ? "★" : "·");
    scene_caption(&panel->brief, ROLE_FUEL, "%s", stars_text(stars));
    if (mission_counts(mission, "time") && view->live.countdown == 0)
        scene_caption(&scene->title, ROLE_PLAIN, "%s · %d s", mission->title,
                      view->attempt.counts.ticks / TICKS_PER_SECOND);
    else
        scene_caption(&scene->title, title.role, "%s%s%s", mission->title,
                      title.text[0] ? " · " : "", title.text);
}

static bool show_briefing(const AttemptView *view, App *app)
{
    const Mission *mission = view->attempt.mission;
    char goal[SCENE_TEXT_SIZE] = "Goal: ";
    goal_describe(&mission->goals[0], goal, sizeof goal);
    return attempt_view_brief(view, app, mission->brief[0] ? mission->brief : goal);
}

static void show_step(const AttemptView *view, App *app)
{
    const Mission *mission = view->attempt.mission;
    app->scene.banner_at_edge = true;
    scene_banner(&app->scene, ROLE_ACCENT, "step %d of %d", view->attempt.step + 1,
                 mission->step_count);
    attempt_view_say(view, app, ROLE_PLAIN, mission->steps[view->attempt.step].text);
}

static void show_win(const AttemptView *view, App *app, StarSet earlier)
{
    const Attempt *attempt = &view->attempt;
    Scene *scene = &app->scene;
    char lines[MISSION_STARS][SCENE_TEXT_SIZE];
    int width = 0;
    if (mission_counts(attempt->mission, "time"))
        scene_banner(scene, ROLE_FUEL, "DONE in %.1f s", attempt->counts.ticks * TICK_SECONDS);
    else
        scene_banner(scene, ROLE_FUEL, "DONE");
    scene_headline(scene, "%.*s", stars_count(attempt->stars), "***");
    for (int star = 0; star < MISSION_STARS; star++) {
        const bool earned = attempt->stars >> star & 1;
        utf8_format(lines[star], SCENE_TEXT_SIZE, "%s ", earned ? "★" : "·");
        goal_describe(&attempt->mission->goals[star], lines[star], SCENE_TEXT_SIZE);
        if (!earned || (earlier && !(earlier >> star & 1)))
            utf8_append(lines[star], SCENE_TEXT_SIZE, earned ? ": new!" : ": missed");
        width = int_max(width, utf8_length(lines[star]));
    }
    for (int star = 0; star < MISSION_STARS;
         star++) /* as long as each other, so that they line up */
        scene_banner(scene, attempt->stars >> star & 1 ? ROLE_PLAIN : ROLE_FAINT, "%s%*s",
                     lines[star], width - utf8_length(lines[star]), "");
}

static void show_loss(const AttemptView *view, App *app, const Caption *reason)
{
    const Attempt *attempt = &view->attempt;
    char missed[SCENE_TEXT_SIZE] = "";
    scene_banner(&app->scene, ROLE_WARNING, "NOT THIS TIME");
    if (attempt->broken)
        condition_describe(attempt->broken, missed);
    else
        goal_describe(&attempt->mission->goals[0], missed, sizeof missed);
    if (!attempt->broken && reason->text[0])
        scene_banner(&app->scene, ROLE_WARNING, "%s", reason->text);
    else
        scene_banner(&app->scene, ROLE_WARNING, "missed: %s", missed);
    attempt_view_say(view, app, ROLE_PLAIN, attempt->mission->hint);
    attempt_view_say(view, app, ROLE_ACCENT, "{retry} try again · {menu} leave");
}

void mission_text_banner(const AttemptView *view, App *app, const Caption *reason, StarSet earlier)
{
    const Attempt *attempt = &view->attempt;
    const Mission *mission = attempt->mission;
    if (attempt->status == ATTEMPT_WON)
        show_win(view, app, earlier);
    else if (attempt->status == ATTEMPT_LOST)
        show_loss(view, app, reason);
    else if (!show_briefing(view, app) && attempt->step < mission->step_count)
        show_step(view, app);
}
