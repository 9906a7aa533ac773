#include "ui/screens/attempt_view.h"

#include "ui/arcade/arcade_game.h"
#include "ui/screens/help.h"

enum { BANNER_COLUMNS = 38, EXPANDED_SIZE = 1024 };

static GameView view_of(const AttemptView *view)
{
    return (GameView){&view->live.session, &view->live.effects, seat_bit(0), .in_mission = true};
}

static bool running(const AttemptView *view)
{
    return view->attempt.status == ATTEMPT_RUNNING;
}

/* For the first key. */
static bool waiting(const AttemptView *view)
{
    return view->live.held && running(view);
}

static void stepped(void *self, const Session *session)
{
    AttemptView *view = self;
    Error error;
    if (!recorder_step(&view->recorder, session, &error))
        app_warn(view->app, &error);
    attempt_observe(&view->attempt, session);
    view->live.held = !running(view);
    arcade_game_step(view->app, session);
    if (view->attempt.status == ATTEMPT_WON)
        arcade_game_submit(view->app, session, view->attempt.stars);
    view->hooks->stepped(self, view->app);
}

static void end_try(AttemptView *view)
{
    recorder_abandon(&view->recorder);
    live_game_close(&view->live);
}

void attempt_view_close(void *self, App *app, bool last)
{
    (void)last;
    arcade_game_end(app);
    end_try(self);
}

static bool opens_on_a_step(const Mission *mission)
{
    return !mission->brief[0] && mission->step_count > 0;
}

bool attempt_view_open(AttemptView *view, App *app, const Mission *mission,
                       const AttemptHooks *hooks, Error *error)
{
    const Setup setup = mission_setup(mission, settings_person(&app->settings));
    Session session;
    end_try(view);
    *view = (AttemptView){app, hooks, .attempt = {mission}, .briefed = opens_on_a_step(mission)};
    if (!session_start(&session, &setup, error) || !live_game_open(&view->live, &session, error))
        return false;
    view->live.countdown = 0;
    view->live.held = true;
    view->live.observer = (StepObserver){stepped, view};
    hooks->started(view, app);
    return true;
}

void attempt_view_store(AttemptView *view, bool (*work)(void *self, int *value, Error *error))
{
    Recorder *recorder = &view->recorder;
    const bool ended = !running(view);
    if (view->app->paths.stores_nothing)
        return;
    background_start(
        &view->app->result_writer,
        (BackgroundJob){work, view, recorder->active && ended ? recorder->file.fd : 0});
    if (recorder->active && ended)
        recorder_let_go(recorder);
}

/* Before a try has begun, this brings the briefing back. */
static Transition retry(AttemptView *view, App *app)
{
    const bool briefed = !waiting(view) || !view->briefed;
    Error error;
    if (!attempt_view_open(view, app, view->attempt.mission, view->hooks, &error))
        return go_fail(app, &error);
    view->briefed = view->briefed || briefed;
    return go(GO_NOWHERE);
}

static Transition confirm(AttemptView *view, App *app)
{
    if (!running(view))
        return retry(view, app);
    if (view->live.clock.paused)
        live_game_pause(&view->live, false);
    else if (waiting(view) && (!view->briefed || opens_on_a_step(view->attempt.mission)))
        view->briefed = true; /* a step asks for a key of its own, so this starts no clock */
    else if (!live_game_again(&view->live))
        view->live.held = false;
    return go(GO_NOWHERE);
}

static void take_input(AttemptView *view, App *app, Input input)
{
    const bool deliberate = input_is_deliberate(input);
    if (!running(view))
        return;
    if (attempt_allows(&view->attempt, input)) {
        session_input(&view->live.session, 0, input);
        view->live.held = view->live.held && !deliberate;
    } else if (deliberate) {
        app_notify(app, "That assist is off here.");
    }
}

static void name_keys(const AttemptView *view, const char *text, char out[EXPANDED_SIZE])
{
    const Keymap *keymap = &view->app->settings.keymap;
    char half[EXPANDED_SIZE];
    hints_expand(text, keymap, view->live.session.game->controls->actions, half, sizeof half);
    hints_expand(half, keymap, COMMON_ACTIONS, out, EXPANDED_SIZE);
}

static Transition show_help(const AttemptView *view, App *app)
{
    const Mission *mission = view->attempt.mission;
    const char *const texts[] = {mission->brief, mission->hint};
    Buffer advice = {0};
    Error error;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        char line[EXPANDED_SIZE];
        name_keys(view, texts[i], line);
        if (line[0])
            buffer_printf(&advice, "%s\n", line);
    }
    const Screen help = help_for_mission(app, mission, buffer_text(&advice), &error);
    buffer_free(&advice);
    return go_into(app, help, &error);
}

Transition attempt_view_event(void *self, App *app, const Event *event)
{
    AttemptView *view = self;
    Input input;
    if (event->kind == EVENT_FOCUS_LOST)
        session_let_go(&view->live.session);
    if (game_view_translate(app, view_of(view), event, &input) != NO_SEAT) {
        take_input(view, app, input);
        return go(GO_NOWHERE);
    }
    switch (app_action(app, COMMON_ACTIONS, event)) {
    case COMMON_MENU:
        return go(GO_BACK);
    case COMMON_HELP:
        return show_help(view, app);
    case COMMON_CONFIRM:
        return confirm(view, app);
    case COMMON_RETRY:
        return retry(view, app);
    case COMMON_PAUSE:
        if (view->live.held &&
            !view->live.clock.paused) /* nothing moves, so it can only mean "back" */
            return go(GO_BACK);
        live_game_pause(&view->live, !view->live.clock.paused);
        return go(GO_NOWHERE);
    default:
        return go(GO_UNHANDLED);
    }
}

bool attempt_view_moving(const void *self, const App *app)
{
    (void)app;
    return live_game_moving(&((const AttemptView *)self)->live);
}

Transition attempt_view_advance(void *self, App *app, bool on_top)
{
    AttemptView *view = self;
    Error ignored; /* only a pilot's program can fail */
    (void)on_top;
    if (app_too_small(app)) {
        game_clock_stop(&view->live.clock);
    } else {
        app->stale = app->stale || live_game_moving(&view->live);
        live_game_advance(&view->live, app->now, &ignored);
    }
    return go(GO_NOWHERE);
}

void attempt_view_interrupt(void *self, App *app, Interruption cause)
{
    AttemptView *view = self;
    (void)app;
    if (view->live.held || cause == INTERRUPT_TOO_SMALL)
        return;
    if (cause == INTERRUPT_LARGE_ENOUGH)
        live_game_count_down(&view->live);
    else if (live_game_moving(&view->live))
        live_game_pause(&view->live, true);
}

bool attempt_view_compose(const AttemptView *view, App *app, Caption *reason)
{
    const LiveGame *live = &view->live;
    Scene *scene = &app->scene;
    game_view_compose(app, view_of(view), app_layout(app).arena.height);
    scene->right.footer = (Caption){0};
    *reason = scene->banner_count > 1 ? scene->banner[1] : (Caption){0};
    if (running(view) &&
        (live->clock.paused || live->countdown > 0 || session_over(&live->session))) {
        game_view_announce(app, live, seat_bit(0));
        return false;
    }
    scene_clear_banner(scene);
    return true;
}

void attempt_view_say(const AttemptView *view, App *app, Role role, const char *text)
{
    char whole[EXPANDED_SIZE];
    name_keys(view, text, whole);
    for (const char *rest = whole; *rest;) {
        const char *line = rest;
        canvas_line_length(line, int_min(BANNER_COLUMNS, app->width - 4), &rest);
        scene_banner(&app->scene, role, "%.*s", (int)(rest - line) - (rest[-1] == ' '), line);
    }
}

bool attempt_view_brief(const AttemptView *view, App *app, const char *text)
{
    if (!waiting(view))
        return false;
    if (view->briefed) {
        scene_caption(&app->scene.advice, ROLE_PLAIN, "Your first key starts it");
        return false;
    }
    app->scene.banner_at_edge = true;
    scene_banner(&app->scene, ROLE_ACCENT, "%s", view->attempt.mission->title);
    attempt_view_say(view, app, ROLE_PLAIN, text);
    attempt_view_say(view, app, ROLE_FAINT, "{confirm} look first · or just play");
    return true;
}

void attempt_view_draw(const AttemptView *view, App *app, Canvas *canvas)
{
    static const CommonAction bar[] = {COMMON_RETRY, COMMON_HELP, COMMON_MENU, COMMON_QUIT,
                                       COMMON_PAUSE};
    const Action *actions = view->live.session.game->controls->actions;
    LayoutHints hints = game_view_hints(app, view_of(view));
    Hints keys = hints.left;
    hints.left.count = hints.bar.count = 0;
    for (const Hint *key = keys.items; key < keys.items + keys.count; key++) {
        int action = 0;
        while (actions[action].hint != key->label)
            action++;
        if (attempt_allows(&view->attempt, (Input){INPUT_TAP, action}))
            hints_add(&hints.left, key->keys, key->label);
    }
    for (int i = 0; i < COUNT_OF(bar); i++)
        hints_add_common(&hints.bar, &app->settings.keymap, bar[i], NULL);
    arcade_game_draw(app);
    game_layout_draw(canvas, &app->scene, &hints);
}
