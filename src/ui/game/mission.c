#include "ui/game/mission.h"

#include "games/assets.h"
#include "text/utf8.h"

enum { GOAL_COLUMNS = 13 }; /* the room beside a goal's mark, in a window of 80 by 24 */

static const PlayerProgress *progress_of(const MissionRun *run)
{
    return &run->goals->screen->app->results.progress;
}

static int chapters_open(const MissionRun *run)
{
    int count = 0;
    while (count < run->campaign.chapter_count &&
           progress_has_opened(progress_of(run), &run->campaign, count))
        count++;
    return count;
}

static bool has_next(const MissionRun *run)
{
    const CampaignEntry *entry = &run->campaign.missions[run->index];
    return run->index + 1 < run->campaign.count &&
           (entry[1].chapter == entry->chapter || entry[1].chapter < chapters_open(run));
}

static void began(void *self, LiveGame *live)
{
    MissionRun *run = self;
    const Attempt *attempt = live->session->attempt;
    run->index = attempt->in_campaign ? assets_find(MISSION_FOLDER, attempt->name) : -1;
    run->earlier = run->index >= 0 ? progress_stars(progress_of(run), attempt->name) : 0;
    run->opened = false;
    if (run->selected)
        *run->selected = run->index;
}

static void ended(void *self, LiveGame *live)
{
    MissionRun *run = self;
    const Attempt *attempt = live->session->attempt;
    if (attempt->stars & ~run->earlier)
        effects_celebrate(&live->effects);
    if (attempt->status != ATTEMPT_WON || run->index < 0)
        return;
    const int before = chapters_open(run);
    result_store_add_stars(&run->goals->screen->app->results, attempt->name, attempt->stars);
    run->opened = chapters_open(run) > before;
}

Transition mission_run_event(MissionRun *run, const Event *event)
{
    const GameScreen *screen = run->goals->screen;
    Error error;
    if (run->index < 0 || screen->live->session->attempt->status != ATTEMPT_WON ||
        app_action(screen->app, COMMON_ACTIONS, event) != COMMON_CONFIRM)
        return go(GO_UNHANDLED);
    if (!has_next(run))
        return go(GO_BACK);
    Attempt *next =
        attempt_of_mission(*run->campaign.missions[run->index + 1].source, true, &error);
    return next ? goals_start(run->goals, next) : go_fail(screen->app, &error);
}

/* The stars that would be earned if the goal were met now. */
static StarSet stars_in_reach(const Session *session)
{
    const Attempt *attempt = session->attempt;
    StarSet stars = 0;
    if (attempt->status != ATTEMPT_RUNNING)
        return attempt->stars;
    for (int star = 1; star < MISSION_STARS; star++)
        stars |=
            (StarSet)goal_holds(&attempt->mission->goals[star], session->state, &attempt->counts)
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

static const char *star_mark(StarSet stars, int star)
{
    return stars >> star & 1 ? "★" : "☆";
}

/* A star is gold once this try or an earlier one has earned it. A bonus is faint while it is not
 * met. */
static void draw_panel(const LiveGame *live, StarSet earlier, Scene *scene)
{
    const Attempt *attempt = live->session->attempt;
    const Mission *mission = attempt->mission;
    const StarSet in_reach = stars_in_reach(live->session);
    const StarSet earned = earlier | attempt->stars;
    const Caption title = scene->title;
    Panel *panel = &scene->right;
    if (panel->count > 0)
        scene_panel_gap(panel);
    scene_panel(panel, ROLE_ACCENT, "GOAL");
    list_conditions(panel, &mission->goals[0], ROLE_PLAIN, star_mark(earned, 0));
    list_conditions(panel, &mission->limit, attempt->broken ? ROLE_WARNING : ROLE_PLAIN, "!");
    scene_panel(panel, ROLE_ACCENT, "BONUS");
    for (int star = 1; star < MISSION_STARS; star++)
        list_conditions(panel, &mission->goals[star],
                        in_reach >> star & 1 ? ROLE_PLAIN : ROLE_FAINT, star_mark(earned, star));
    scene_caption(&panel->brief, ROLE_FUEL, "%s", stars_text(earned));
    if (mission_uses_counter(mission, "time") && live->countdown == 0)
        scene_caption(&scene->title, ROLE_PLAIN, "%s · %d s", mission->title,
                      attempt->counts.ticks / TICKS_PER_SECOND);
    else
        scene_caption(&scene->title, title.role, "%s%s%s", mission->title,
                      title.text[0] ? " · " : "", title.text);
}

static bool show_briefing(Goals *goals, const Attempt *attempt)
{
    const Mission *mission = attempt->mission;
    char goal[SCENE_TEXT_SIZE] = "Goal: ";
    goal_describe(&mission->goals[0], goal, sizeof goal);
    return goals_brief(goals, mission->brief[0] ? mission->brief : goal);
}

static void show_step(const Goals *goals, const Attempt *attempt, Scene *scene)
{
    const Mission *mission = attempt->mission;
    scene->banner_instructs = true;
    scene->advice = (Caption){0}; /* the step says which key to press */
    scene_banner(scene, ROLE_ACCENT, "step %d of %d", attempt->step + 1, mission->step_count);
    goals_say(goals, ROLE_PLAIN, mission->steps[attempt->step].text);
}

static void show_win(const Attempt *attempt, StarSet earlier, Scene *scene)
{
    char lines[MISSION_STARS][SCENE_TEXT_SIZE];
    int width = 0;
    if (mission_uses_counter(attempt->mission, "time"))
        scene_banner(scene, ROLE_FUEL, "DONE in %.1f s", attempt->counts.ticks * TICK_SECONDS);
    else
        scene_banner(scene, ROLE_FUEL, "DONE");
    scene_headline(scene, "%.*s", stars_count(attempt->stars), "***");
    for (int star = 0; star < MISSION_STARS; star++) {
        const bool earned = attempt->stars >> star & 1;
        utf8_format(lines[star], SCENE_TEXT_SIZE, "%s ", star_mark(attempt->stars | earlier, star));
        goal_describe(&attempt->mission->goals[star], lines[star], SCENE_TEXT_SIZE);
        if (!earned)
            utf8_append(lines[star], SCENE_TEXT_SIZE,
                        earlier >> star & 1 ? ": earlier" : ": missed");
        else if (earlier && !(earlier >> star & 1))
            utf8_append(lines[star], SCENE_TEXT_SIZE, ": new!");
        width = int_max(width, utf8_width(lines[star]));
    }
    /* The lines are padded to one length, so that they line up. */
    for (int star = 0; star < MISSION_STARS; star++)
        scene_banner(scene, attempt->stars >> star & 1 ? ROLE_PLAIN : ROLE_FAINT, "%s%*s",
                     lines[star], width - utf8_width(lines[star]), "");
}

static void show_loss(const Goals *goals, const Attempt *attempt, const Caption *reason,
                      Scene *scene)
{
    char missed[SCENE_TEXT_SIZE] = "";
    scene_banner(scene, ROLE_WARNING, "NOT THIS TIME");
    scene_headline(scene, "MISSED");
    if (attempt->broken)
        condition_describe(attempt->broken, missed);
    else
        goal_describe(&attempt->mission->goals[0], missed, sizeof missed);
    if (!attempt->broken && reason->text[0])
        scene_banner(scene, ROLE_WARNING, "%s", reason->text);
    else
        scene_banner(scene, ROLE_WARNING, "missed: %s", missed);
    goals_say(goals, ROLE_PLAIN, attempt->mission->hint);
    goals_say(goals, ROLE_ACCENT, "{retry} try again · {menu} leave");
}

static void show_way_on(const MissionRun *run, Scene *scene)
{
    const char *keys = "{retry} again";
    if (run->opened)
        scene_banner(scene, ROLE_FUEL, "New chapter: %s",
                     run->campaign.chapters[chapters_open(run) - 1].title);
    if (run->index >= 0 && has_next(run))
        keys = "{confirm} next · {retry} again";
    else if (run->index >= 0)
        keys = run->selected ? "{confirm} map · {retry} again" : "{confirm} leave · {retry} again";
    goals_say(run->goals, ROLE_ACCENT, keys);
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const MissionRun *run = self;
    const Attempt *attempt = live->session->attempt;
    Caption reason;
    const bool has_banner = goals_take_banner(run->goals, &reason);
    if (attempt->status == ATTEMPT_WON) {
        show_win(attempt, run->earlier, scene);
        show_way_on(run, scene);
    } else if (attempt->status == ATTEMPT_LOST) {
        show_loss(run->goals, attempt, &reason, scene);
    } else if (has_banner && !show_briefing(run->goals, attempt) &&
               attempt->step < attempt->mission->step_count) {
        show_step(run->goals, attempt, scene);
    }
    draw_panel(live, run->earlier, scene);
}

const ListenerType MISSION_LISTENER = {.began = began, .ended = ended, .draw = draw};

bool mission_run_open(MissionRun *run, Goals *goals, int *selected, Error *error)
{
    run->goals = goals;
    run->selected = selected;
    return campaign_load(&run->campaign, error);
}
