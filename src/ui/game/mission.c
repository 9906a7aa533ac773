#include "ui/game/mission.h"

#include "games/assets.h"
#include "store/review.h"
#include "text/utf8.h"

#include <string.h>

enum { GOAL_COLUMNS = 13 }; /* the room beside a goal's mark, in a window of 80 by 24 */

static const char GONE_MARK[] = "×";
static const char LIMIT_MARK[] = "!";

static const PlayerProgress *progress_of(const MissionRun *run)
{
    return &run->goals->screen->app->results.progress;
}

/* Returns the last chapter that stars have opened, or 0. */
static int latest_chapter(const MissionRun *run)
{
    int chapter = run->campaign.chapter_count - 1;
    while (chapter > 0 && (run->campaign.chapters[chapter].aside ||
                           !progress_has_opened(progress_of(run), &run->campaign, chapter)))
        chapter--;
    return chapter;
}

static bool has_next(const MissionRun *run)
{
    const CampaignEntry *entry = &run->campaign.missions[run->index];
    return run->index + 1 < run->campaign.count &&
           (entry[1].chapter == entry->chapter ||
            progress_has_opened(progress_of(run), &run->campaign, entry[1].chapter));
}

static bool leads_to_voyage(const MissionRun *run)
{
    const Chapter *chapter = &run->campaign.chapters[run->campaign.missions[run->index].chapter];
    return chapter->teaches_voyage && run->index == chapter->first + chapter->count - 1;
}

static void began(void *self, LiveGame *live)
{
    MissionRun *run = self;
    const Attempt *attempt = live->session->attempt;
    run->index = attempt->in_campaign ? assets_find(MISSION_FOLDER, attempt->name) : -1;
    if (run->index >= 0)
        memcpy(run->name, attempt->name, sizeof run->name);
    else
        progress_name_own_mission(attempt->file, run->name);
    run->earlier = progress_stars(progress_of(run), run->name);
    run->opened = false;
    if (run->selected)
        *run->selected = run->index;
    Error warning;
    if (!attempt->in_campaign && review_mission_for_player(attempt->file, &warning))
        app_warn(run->goals->screen->app, &warning);
}

static void ended(void *self, LiveGame *live)
{
    MissionRun *run = self;
    const Attempt *attempt = live->session->attempt;
    if (attempt->stars & ~run->earlier)
        effects_celebrate(&live->effects);
    if (attempt->status != ATTEMPT_WON || live->session->received)
        return;
    const int before = latest_chapter(run);
    result_store_add_stars(&run->goals->screen->app->results, run->name, attempt->stars);
    run->opened = latest_chapter(run) > before;
}

Transition mission_run_event(MissionRun *run, const Event *event)
{
    const GameScreen *screen = run->goals->screen;
    Error error;
    if (run->index < 0 || screen->live->session->attempt->status != ATTEMPT_WON ||
        app_action(screen->app, COMMON_ACTIONS, event) != COMMON_CONFIRM)
        return go(GO_UNHANDLED);
    if (leads_to_voyage(run))
        return run->set_out(screen->app, screen->live->session->game);
    if (!has_next(run))
        return go(GO_BACK);
    Attempt *next =
        attempt_of_mission(*run->campaign.missions[run->index + 1].source, true, &error);
    return next ? goals_start(run->goals, next) : go_fail(screen->app, &error);
}

/* The stars that would be earned if the goal were met now. */
static StarSet stars_met(const Session *session)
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

/* The mark goes before the first condition or every limit, and a cross before a condition that is
 * out of reach. */
static void list_conditions(Panel *panel, const Session *session, const MissionGoal *goal,
                            Role role, const char *mark)
{
    const Attempt *attempt = session->attempt;
    const bool running = attempt->status == ATTEMPT_RUNNING;
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
        const bool gone =
            attempt->status != ATTEMPT_WON && attempt_has_lost(attempt, it, session->state);
        char text[GOAL_TEXT_SIZE];
        condition_describe(it, text);
        if (gone || goal == &attempt->mission->limit)
            mark = gone ? GONE_MARK : LIMIT_MARK;
        for (const char *rest = text; *rest; mark = " ") {
            const char *line = rest;
            canvas_line_length(line, GOAL_COLUMNS, &rest);
            scene_panel(panel, gone ? ROLE_WARNING : role, "%s %.*s", mark, (int)(rest - line),
                        line);
        }
        if (running && condition_describe_progress(it, session->state, &attempt->counts, text))
            scene_panel(panel, ROLE_FAINT, "  %s", text);
    }
}

static const char *star_mark(StarSet stars, int star)
{
    return stars >> star & 1 ? "★" : "☆";
}

/* A star is filled once this try or an earlier one has earned it. A bonus is faint while it is not
 * met. */
static void list_goals(const Session *session, StarSet earned, Panel *panel)
{
    const Attempt *attempt = session->attempt;
    const Mission *mission = attempt->mission;
    const StarSet met = stars_met(session) & attempt_open_stars(attempt, session->state);
    const int seconds = mission_game_seconds(mission, session->state);
    scene_panel(panel, ROLE_ACCENT, "GOAL");
    list_conditions(panel, session, &mission->goals[0], ROLE_PLAIN, star_mark(earned, 0));
    list_conditions(panel, session, &mission->limit, ROLE_PLAIN, LIMIT_MARK);
    if (seconds > 0)
        scene_panel(panel, ROLE_PLAIN, "%s within %d s", LIMIT_MARK, seconds);
    scene_panel(panel, ROLE_ACCENT, "BONUS");
    for (int star = 1; star < MISSION_STARS; star++)
        list_conditions(panel, session, &mission->goals[star],
                        met >> star & 1 ? ROLE_PLAIN : ROLE_FAINT, star_mark(earned, star));
}

/* Writes the line that stands for the panel in a narrow window. */
static void sum_up_goals(const Session *session, StarSet earned, Caption *line)
{
    const Attempt *attempt = session->attempt;
    const StarSet open = attempt_open_stars(attempt, session->state);
    *line = (Caption){ROLE_FUEL};
    if (attempt_is_rationed(attempt))
        scene_caption(line, ROLE_FUEL, "target %d ", attempt_uses_left(attempt));
    for (int star = 0; star < MISSION_STARS; star++) {
        const bool gone = attempt->status == ATTEMPT_RUNNING && !(open >> star & 1);
        utf8_append(line->text, sizeof line->text, "%s",
                    gone ? GONE_MARK : star_mark(earned, star));
    }
}

static void draw_panel(const LiveGame *live, StarSet earlier, Scene *scene)
{
    const Attempt *attempt = live->session->attempt;
    const Mission *mission = attempt->mission;
    const Caption title = scene->title;
    const int uses = attempt_uses_left(attempt);
    Panel *panel = &scene->right;
    if (panel->count > 0)
        scene_panel_gap(panel);
    list_goals(live->session, earlier | attempt->stars, panel);
    if (attempt_is_rationed(attempt)) {
        scene_panel(panel, ROLE_ACCENT, "TARGET KEY");
        scene_panel(panel, uses > 0 ? ROLE_PLAIN : ROLE_FAINT, "  %d use%s left", uses,
                    uses == 1 ? "" : "s");
        if (attempt->target_active && !live->finished)
            scene_panel(panel, ROLE_PLAIN, "  on for %d s",
                        (ERRAND_TICKS - attempt->errand_ticks) / TICKS_PER_SECOND + 1);
        else
            scene_panel(panel, ROLE_FAINT, "  %d s each", ERRAND_TICKS / TICKS_PER_SECOND);
    }
    sum_up_goals(live->session, earlier | attempt->stars, &panel->brief);
    if (mission_uses_counter(mission, "time") && live->countdown == 0 && scene->choice.count == 0)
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
    if (goals->screen->live->held && !mission->brief[0]) /* the step stands for the briefing */
        goals_say_limits(goals);
}

/* Says how a condition was missed. One that lost the try did so the moment it could not be kept, so
 * a time limit is always missed by one tick, and a limit on throws by none. */
static void describe_miss(const Session *session, const Condition *condition,
                          char out[GOAL_TEXT_SIZE])
{
    const Attempt *attempt = session->attempt;
    const char *name = condition->counter->name;
    if (condition == attempt->broken && (strcmp(name, "time") == 0 || strcmp(name, "engine") == 0))
        utf8_format(out, GOAL_TEXT_SIZE, "time ran out");
    else if (condition_holds(condition, session->state, &attempt->counts))
        utf8_format(out, GOAL_TEXT_SIZE, "none left");
    else
        condition_describe_miss(condition, session->state, &attempt->counts, out);
}

/* Adds a line for each condition of the goal that is missed, with the mark before the first. */
static void list_misses(const Session *session, const MissionGoal *goal, Role role,
                        const char *mark, Scene *scene)
{
    const Attempt *attempt = session->attempt;
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
        char asked[GOAL_TEXT_SIZE];
        char miss[GOAL_TEXT_SIZE];
        if (it != attempt->broken && condition_holds(it, session->state, &attempt->counts))
            continue;
        condition_describe(it, asked);
        describe_miss(session, it, miss);
        scene_banner(scene, role, "%s %s: %s", mark, asked, miss);
        mark = " ";
    }
}

/* Pads the banner's lines from `first` on to one length, so that they line up when centred. */
static void align_lines(Scene *scene, int first)
{
    int width = 0;
    for (int i = first; i < scene->banner_count; i++)
        width = int_max(width, utf8_width(scene->banner[i].text));
    for (int i = first; i < scene->banner_count; i++) {
        char *text = scene->banner[i].text;
        utf8_append(text, SCENE_TEXT_SIZE, "%*s", width - utf8_width(text), "");
    }
}

static void show_win(const Session *session, StarSet earlier, Scene *scene)
{
    const Attempt *attempt = session->attempt;
    if (mission_uses_counter(attempt->mission, "time"))
        scene_banner(scene, ROLE_FUEL, "DONE in %.1f s", attempt->counts.ticks * TICK_SECONDS);
    else
        scene_banner(scene, ROLE_FUEL, "DONE");
    scene_headline(scene, "%.*s", stars_count(attempt->stars), "***");
    for (int star = 0; star < MISSION_STARS; star++) {
        const MissionGoal *goal = &attempt->mission->goals[star];
        char text[SCENE_TEXT_SIZE] = "";
        goal_describe(goal, text, sizeof text);
        if (attempt->stars >> star & 1)
            scene_banner(scene, ROLE_PLAIN, "★ %s%s", text,
                         earlier && !(earlier >> star & 1) ? ": new!" : "");
        else
            list_misses(session, goal, ROLE_FAINT, star_mark(earlier, star), scene);
    }
    align_lines(scene, 1);
}

/* `reason` is what the game says of its own ending, which may even be a win. */
static void show_loss(const Goals *goals, const Session *session, const Caption *reason,
                      Scene *scene)
{
    const Attempt *attempt = session->attempt;
    const Mission *mission = attempt->mission;
    const MissionGoal *goal = &mission->goals[0];
    bool out_of_reach = false;
    for (int i = 0; i < goal->count; i++)
        out_of_reach = out_of_reach || attempt->broken == &goal->conditions[i];
    scene_banner(scene, ROLE_WARNING, "NOT THIS TIME");
    scene_headline(scene, "MISSED");
    if (out_of_reach)
        scene_banner(scene, ROLE_PLAIN, "the goal is out of reach");
    else if (session_over(session) && session->game->outcome(session->state).winner == 0)
        scene_banner(scene, ROLE_PLAIN, "you won the game, but not the mission");
    else if (session_over(session) && reason->text[0])
        scene_banner(scene, ROLE_PLAIN, "%s", reason->text);
    const int first = scene->banner_count;
    list_misses(session, &mission->limit, ROLE_WARNING, LIMIT_MARK, scene);
    list_misses(session, goal, ROLE_WARNING, GONE_MARK, scene);
    align_lines(scene, first);
    goals_say(goals, ROLE_PLAIN, mission->hint);
}

static void show_way_on(const MissionRun *run, Scene *scene)
{
    const char *keys = "{retry} again";
    if (run->opened)
        scene_banner(scene, ROLE_FUEL, "New chapter: %s",
                     run->campaign.chapters[latest_chapter(run)].title);
    if (run->index >= 0 && leads_to_voyage(run)) {
        goals_say(run->goals, ROLE_FUEL, "{confirm} set out on the Voyage");
        keys = "{retry} again · {menu} leave";
    } else if (run->index >= 0 && has_next(run)) {
        keys = "{confirm} next · {retry} again";
    } else if (run->index >= 0) {
        keys = run->selected ? "{confirm} map · {retry} again" : "{confirm} leave · {retry} again";
    }
    goals_say(run->goals, ROLE_ACCENT, keys);
}

void mission_draw(Goals *goals, StarSet earlier, Scene *scene)
{
    const LiveGame *live = goals->screen->live;
    const Attempt *attempt = live->session->attempt;
    Caption reason;
    const bool has_banner = goals_take_banner(goals, &reason);
    if (attempt->status == ATTEMPT_WON)
        show_win(live->session, earlier, scene);
    else if (attempt->status == ATTEMPT_LOST)
        show_loss(goals, live->session, &reason, scene);
    else if (has_banner && !show_briefing(goals, attempt) &&
             attempt->step < attempt->mission->step_count)
        show_step(goals, attempt, scene);
    draw_panel(live, earlier, scene);
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const MissionRun *run = self;
    const AttemptStatus status = live->session->attempt->status;
    mission_draw(run->goals, run->earlier, scene);
    if (status == ATTEMPT_WON)
        show_way_on(run, scene);
    else if (status == ATTEMPT_LOST)
        goals_say(run->goals, ROLE_ACCENT, "{retry} try again · {menu} leave");
}

const ListenerType MISSION_LISTENER = {.began = began, .ended = ended, .draw = draw};

bool mission_run_open(MissionRun *run, Goals *goals, int *selected, Error *error)
{
    run->goals = goals;
    run->selected = selected;
    return campaign_load(&run->campaign, error);
}
