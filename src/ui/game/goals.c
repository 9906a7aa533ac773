#include "ui/game/goals.h"

#include "text/utf8.h"
#include "ui/screens/help.h"

enum { BANNER_COLUMNS = 38, ROWS_ABOVE_ARENA = 2 };

static const char HOW_TO_START[] = "Your first key starts it";

static Attempt *attempt_of(const Goals *goals)
{
    return goals->screen->live->session->attempt;
}

/* Such a mission asks for its first key in its first instruction. */
static bool has_no_briefing(const Mission *mission)
{
    return !mission->brief[0] && mission->step_count > 0;
}

static void began(void *self, LiveGame *live)
{
    Goals *goals = self;
    Attempt *attempt = live->session->attempt;
    attempt->free_target = goals->screen->app->settings.values[SETTING_FREE_TARGET];
    live->held = attempt->counts.ticks == 0;
    live->countdown = 0;
    goals->part = 0;
    goals->briefed = goals->briefed || has_no_briefing(attempt->mission);
}

static void stepped(void *self, LiveGame *live)
{
    Attempt *attempt = live->session->attempt;
    (void)self;
    attempt_observe(attempt, live->session);
    live->finished = attempt->status != ATTEMPT_RUNNING;
}

const ListenerType GOALS_LISTENER = {began, stepped};

Transition goals_start(Goals *goals, Attempt *attempt)
{
    App *app = goals->screen->app;
    LiveGame *live = goals->screen->live;
    Session *session = live->session;
    Session next;
    Error error;
    if (!live->finished) {
        session->attempt->status = ATTEMPT_LOST;
        live_game_end(live);
    }
    if (attempt == session->attempt)
        session->attempt = NULL;
    else
        goals->briefed = false;
    if (!attempt_start(&next, attempt, settings_person(&app->settings), &error))
        return go_fail(app, &error);
    session_close(session);
    *session = next;
    if (!live_game_attach(live, session, &error))
        return go_fail(app, &error);
    live_game_pause(live, false);
    live_game_begin(live);
    return go(GO_NOWHERE);
}

static const char *why_refused(const Attempt *attempt, Input input)
{
    const Action *actions = attempt->mission->setup.game->controls->actions;
    if (input.kind != INPUT_POINT_DOWN && actions[input.action].kind == ACTION_GUARD)
        return "The guard is off here.";
    return attempt_allows(attempt, input)
               ? "The target key's uses are spent. Fly by hand."
               : "The target key is off here. Settings can give it back.";
}

Transition goals_event(Goals *goals, const Event *event)
{
    const GameScreen *screen = goals->screen;
    const LiveGame *live = screen->live;
    Attempt *attempt = attempt_of(goals);
    Input input;
    const GameView view = {live->session, .local = screen->local};
    if (game_view_translate(screen->app, view, event, &input) != NO_SEAT) {
        if (!live->finished && attempt_admit(attempt, input))
            return go(GO_UNHANDLED);
        if (!live->finished && input_is_deliberate(input))
            app_notify(screen->app, "%s", why_refused(attempt, input));
        return go(GO_NOWHERE);
    }
    const int action = app_action(screen->app, COMMON_ACTIONS, event);
    const bool waiting = live->held && !live->clock.paused;
    if (action == COMMON_RETRY || (action == COMMON_CONFIRM && live->finished)) {
        goals->briefed =
            !waiting || !goals->briefed; /* before a try, it brings the briefing back */
        return goals_start(goals, attempt);
    }
    if (action == COMMON_CONFIRM && waiting &&
        (!goals->briefed || has_no_briefing(attempt->mission))) {
        goals->briefed = !goals->has_next_part;
        goals->part++;
        return go(GO_NOWHERE);
    }
    /* While nothing moves, the pause key can only mean "back". */
    return go(action == COMMON_PAUSE && (waiting || live->finished) ? GO_BACK : GO_UNHANDLED);
}

void goals_change_hints(const Goals *goals, LayoutHints *hints)
{
    static const CommonAction bar[] = {COMMON_RETRY, COMMON_HELP, COMMON_QUIT, COMMON_MENU,
                                       COMMON_PAUSE};
    const Action *actions = goals->screen->live->session->game->controls->actions;
    const Hints keys = hints->left;
    hints->left.count = hints->bar.count = 0;
    for (const Hint *key = keys.items; key < keys.items + keys.count; key++) {
        int action = 0;
        while (actions[action].hint != key->label)
            action++;
        if (attempt_allows(attempt_of(goals), (Input){INPUT_TAP, action}))
            hints_add(&hints->left, key->keys, key->label);
    }
    for (int i = 0; i < COUNT_OF(bar); i++)
        hints_add_common(&hints->bar, &goals->screen->app->settings.keymap, bar[i], NULL);
}

bool goals_take_banner(const Goals *goals, Caption *reason)
{
    const LiveGame *live = goals->screen->live;
    Scene *scene = &goals->screen->app->scene;
    scene->right.footer = (Caption){0};
    *reason = scene->banner_count > 1 ? scene->banner[1] : (Caption){0};
    if (!live->finished &&
        (live->clock.paused || live->countdown > 0 || session_over(live->session)))
        return false;
    scene_clear_banner(scene);
    return true;
}

static void add_lines(App *app, Role role, const char *text)
{
    for (const char *rest = text; *rest;) {
        const char *line = rest;
        canvas_line_length(line, int_min(BANNER_COLUMNS, app->width - 4), &rest);
        /* An instruction's lines keep their last space, since they are joined and wrapped anew. */
        const bool trimmed = rest[-1] == ' ' && !app->scene.banner_instructs;
        scene_banner(&app->scene, role, "%.*s", (int)(rest - line) - trimmed, line);
    }
}

void goals_say(const Goals *goals, Role role, const char *text)
{
    App *app = goals->screen->app;
    char whole[HELP_TEXT_SIZE];
    help_name_keys(app, goals->screen->live->session->game, text, whole);
    add_lines(app, role, whole);
}

void goals_say_limits(const Goals *goals)
{
    char limits[HELP_TEXT_SIZE];
    attempt_describe_limits(attempt_of(goals), goals->screen->live->session->state, limits,
                            sizeof limits);
    add_lines(goals->screen->app, ROLE_WARNING, limits);
}

/* Adds the present part of the briefing, or the last part if a wider window has left fewer. */
static void say_part(Goals *goals, const char *text)
{
    App *app = goals->screen->app;
    const Game *game = goals->screen->live->session->game;
    char whole[HELP_TEXT_SIZE];
    char brief[HELP_TEXT_SIZE];
    help_name_keys(app, game, text, brief);
    /* The limits come first, since a player need not read on. */
    attempt_describe_limits(attempt_of(goals), goals->screen->live->session->state, whole,
                            sizeof whole);
    utf8_append(whole, sizeof whole, "%s%s", whole[0] ? " " : "", brief);
    const char *start = whole;
    const char *end = whole;
    for (int row = 0; row < (goals->part + 1) * ROWS_ABOVE_ARENA && *end; row++) {
        start = row % ROWS_ABOVE_ARENA ? start : end;
        canvas_line_length(end, app->width, &end);
    }
    goals->has_next_part = *end != '\0';
    whole[end - whole] = '\0';
    add_lines(app, ROLE_PLAIN, start);
    help_name_keys(app, game,
                   goals->has_next_part ? "{confirm} read on · or just play" : HOW_TO_START, whole);
    scene_caption(&app->scene.advice, ROLE_PLAIN, "%s", whole);
}

bool goals_brief(Goals *goals, const char *text)
{
    App *app = goals->screen->app;
    Scene *scene = &app->scene;
    goals->has_next_part = false;
    if (!goals->screen->live->held)
        return false;
    if (goals->briefed) {
        scene_caption(&scene->advice, ROLE_PLAIN, "%s", HOW_TO_START);
        return false;
    }
    scene->banner_instructs = true;
    scene_banner(scene, ROLE_ACCENT, "%s", attempt_of(goals)->mission->title);
    if (app_layout(app).panel_width == 0) {
        say_part(goals, text);
        return true;
    }
    scene->left.count = 0; /* the briefing takes the place of facts that are still all zero */
    goals_say(goals, ROLE_PLAIN, text);
    goals_say_limits(goals);
    scene_banner(scene, ROLE_ACCENT, "%s.", HOW_TO_START);
    return true;
}
