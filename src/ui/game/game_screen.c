#include "ui/game/game_screen.h"

#include "store/autosave.h"
#include "ui/screens/help.h"

#define SLOW_MOTION_ZOOM 4.0

static GameView view_of(const GameScreen *screen)
{
    const LiveGame *live = screen->live;
    return (GameView){live->session, &live->effects, screen->local,
                      .in_mission = live->session->attempt != NULL};
}

void game_screen_export(App *app, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (app->venue != VENUE_HOME && !app->paths.stores_nothing) /* a visitor cannot fetch a file */
        app_notify(app, "Your own games are saved by themselves: see Continue, in the menu.");
    else if (autosave_export(&app->paths, session, path, &error))
        app_notify(app, "Saved as %s", path);
    else
        app_warn(app, &error);
}

static Transition common_key(GameScreen *screen, int action)
{
    App *app = screen->app;
    LiveGame *live = screen->live;
    Error error;
    switch (action) {
    case COMMON_HELP:
        return go_into(
            app, help_for_game(app, live->session, screen->local, screen->watch_actions, &error),
            &error);
    case COMMON_CONFIRM:
    case COMMON_RETRY:
        if (action == COMMON_CONFIRM && screen->local && !live->clock.paused &&
            session_choosing(live->session))
            live_game_input(live, seats_first(screen->local),
                            (Input){INPUT_TAP, live->session->game->controls->choose_action});
        else
            live->source->confirm(live);
        return go(GO_NOWHERE);
    case COMMON_PAUSE:
        live->source->toggle_pause(live);
        return go(GO_NOWHERE);
    case COMMON_SAVE:
        if (live->clock.paused) /* its key lies beside those that steer */
            game_screen_export(app, live->session);
        return go(GO_NOWHERE);
    default:
        return go(action == COMMON_MENU ? GO_BACK : GO_UNHANDLED);
    }
}

/* In a pause, the key that makes a choice shows the game's notes, and hides them again. */
static bool offers_notes(const GameScreen *screen)
{
    return screen->local && screen->live->clock.paused && screen->app->scene.note_count > 0;
}

static void offer_notes(GameScreen *screen)
{
    const Controls *controls = screen->live->session->game->controls;
    Scene *scene = &screen->app->scene;
    char key[KEY_NAME_SIZE];
    screen->reads_notes = screen->reads_notes && offers_notes(screen);
    if (!offers_notes(screen) || scene->banner_count == 0)
        return;
    keymap_key_name(&screen->app->settings.keymap, controls->actions, WHOLE_KEYBOARD,
                    controls->choose_action, key);
    scene_banner(scene, ROLE_ACCENT, "%s: %s", key, screen->reads_notes ? "close" : "details");
    scene->shows_notes = screen->reads_notes;
}

static Transition game_event(GameScreen *screen, const Event *event)
{
    App *app = screen->app;
    LiveGame *live = screen->live;
    Input input;
    if (screen->watch_actions > 0 && watch_event(&screen->watch, app, live, event))
        return go(GO_NOWHERE);
    const Transition own =
        screen->mode->event ? screen->mode->event(screen, event) : go(GO_UNHANDLED);
    if (own.kind != GO_UNHANDLED)
        return own;
    const int seat = game_view_translate(app, view_of(screen), event, &input);
    if (seat == NO_SEAT)
        return common_key(screen, app_action(app, COMMON_ACTIONS, event));
    if (offers_notes(screen) && event->kind <= EVENT_PRESS &&
        input.action == live->session->game->controls->choose_action)
        screen->reads_notes = !screen->reads_notes;
    else
        live_game_input(live, seat, input);
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    GameScreen *screen = self;
    const int action = app_action(app, COMMON_ACTIONS, event);
    if (!screen->live->session || (app_too_small(app) && event_is_key_down(event)))
        return go(action == COMMON_MENU ? GO_BACK : GO_UNHANDLED);
    /* The release of a key that is held now will never be reported. */
    for (int seat = 0; event->kind == EVENT_FOCUS_LOST && seat < MAX_SEATS; seat++)
        if (seats_have(screen->local, seat))
            live_game_input(screen->live, seat, (Input){.kind = INPUT_RELEASE_ALL});
    /* A key that comes before the slow motion shows was meant for the game, and skips nothing. */
    if (!event_is_key_down(event) || !slow_motion_shows(&screen->slow_motion))
        return game_event(screen, event);
    screen->slow_motion.running = false;
    /* These two keys would leave a mission's result, which the slow motion has been hiding. */
    if (screen->live->finished && (action == COMMON_CONFIRM || action == COMMON_PAUSE))
        return go(GO_NOWHERE);
    return game_event(screen, event);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    LiveGame *live = ((GameScreen *)self)->live;
    (void)app;
    live->source->interrupt(live, cause);
}

static Transition advance(void *self, App *app, bool on_top)
{
    GameScreen *screen = self;
    LiveGame *live = screen->live;
    Error error;
    (void)on_top;
    const Transition own = screen->mode->advance ? screen->mode->advance(screen) : go(GO_NOWHERE);
    if (own.kind != GO_NOWHERE)
        return own;
    live->unseen = app_too_small(app);
    return live_game_advance(live, app->now, &app->needs_redraw, &error) ? go(GO_NOWHERE)
                                                                         : go_fail(app, &error);
}

static bool moving(const void *self, const App *app)
{
    const GameScreen *screen = self;
    (void)app;
    return live_game_moving(screen->live) || screen->slow_motion.running;
}

static void add_polls(const void *self, PollSet *polls)
{
    const GameScreen *screen = self;
    live_game_add_polls(screen->live, polls);
    if (screen->mode->add_polls)
        screen->mode->add_polls(screen, polls);
}

/* The panels go on showing the result, and only the arena goes back in time. */
static void show_slow_motion(const SlowMotion *slow, App *app, int rows)
{
    Scene *scene = &app->scene;
    const Panel left = scene->left;
    const Panel right = scene->right;
    game_view_compose(app, (GameView){&slow->session, &slow->live.effects}, rows);
    scene->left = left;
    scene->right = right;
    scene_zoom(scene, slow->at, vec(0.5, 0.5), SLOW_MOTION_ZOOM);
    scene_clear_banner(scene);
    scene_caption(&scene->advice, ROLE_FAINT, "any key skips");
    scene_caption(&scene->title, ROLE_ACCENT, "slow motion");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    GameScreen *screen = self;
    const LiveGame *live = screen->live;
    const Watch *watch = &screen->watch;
    const bool watching = screen->watch_actions > 0;
    if (!screen->slow_motion.running && screen->mode->draw_instead &&
        screen->mode->draw_instead(screen, canvas))
        return;
    const int rows = watch_arena(watch, app).height;
    LayoutHints hints = game_view_hints(app, view_of(screen));
    hints_add_group(&hints.left, &app->settings.keymap, WATCH_ACTIONS, screen->watch_actions,
                    WHOLE_KEYBOARD);
    if (watching)
        watch_compose(watch, app, live);
    else if (screen->local)
        game_view_compose_ahead(app, view_of(screen), screen->live, &screen->prediction, rows);
    else
        game_view_compose(app, view_of(screen), rows);
    live_game_draw(live, &app->scene);
    screen->mode->annotate(screen, &hints);
    offer_notes(screen);
    if (slow_motion_shows(&screen->slow_motion))
        show_slow_motion(&screen->slow_motion, app, rows);
    if (watching)
        watch_draw(watch, app, canvas, live->session, &hints);
    else
        game_layout_draw(canvas, &app->scene, &hints);
}

static void close_screen(void *self, App *app, bool last)
{
    GameScreen *screen = self;
    (void)app;
    prediction_close(&screen->prediction);
    screen->mode->close(screen, last);
}

Screen game_screen_new(App *app, const GameMode *mode, size_t size, Error *error)
{
    static const ScreenType type = {handle,    draw,      advance,     moving,
                                    add_polls, interrupt, close_screen};
    const Screen screen = screen_new(&type, size, error);
    GameScreen *self = screen.self;
    if (self) {
        self->mode = mode;
        self->app = app;
    }
    return screen;
}

void game_screen_show(GameScreen *screen, LiveGame *live, bool slow_motion)
{
    screen->live = live;
    live->warn = app_warn_callback;
    live->warn_context = screen->app;
    if (slow_motion && screen->app->settings.values[SETTING_MOTION])
        live_game_listen(live, &SLOW_MOTION_LISTENER, &screen->slow_motion);
}
