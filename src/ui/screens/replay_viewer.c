#include "ui/screens/replay_viewer.h"

#include "engine/body.h"
#include "store/replay.h"
#include "store/replay_save.h"
#include "text/utf8.h"
#include "ui/screens/help.h"
#include "ui/screens/play.h"
#include "ui/screens/watch.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEK_TICKS = 5 * TICKS_PER_SECOND,
    RUN_UP_TICKS = 2 * TICKS_PER_SECOND, /* played before a seek's target, to draw the trails */
    BAR_CELLS = 12,
};

typedef struct {
    char path[FILE_PATH_SIZE];
    Buffer text;
    Replay replay;
    long length;
    GameClock clock;
    Effects effects;
    void *before; /* the state as it was one step ago */
    Watch watch;
} Viewer;

static void step(Viewer *viewer)
{
    const Session *session = &viewer->replay.session;
    memcpy(viewer->before, session->state, session->game->state_size);
    if (viewer->replay.tick < viewer->length && replay_step(&viewer->replay))
        session->game->add_effects(viewer->before, session->state, &viewer->effects);
    effects_advance(&viewer->effects);
}

static void seek(Viewer *viewer, long tick)
{
    replay_seek(&viewer->replay, (tick < viewer->length ? tick : viewer->length) - RUN_UP_TICKS);
    viewer->effects = (Effects){0};
    while (viewer->replay.tick < tick && viewer->replay.tick < viewer->length &&
           !viewer->replay.reader.failed)
        step(viewer);
}

/* Within the round that shows, whose ticks are those that a pilot was told. */
static void go_to_tick(Viewer *viewer, int tick)
{
    Replay *replay = &viewer->replay;
    const Session *session = &replay->session;
    if (tick < session->tick)
        replay_seek(replay, replay->tick - (session->tick - tick));
    while (session->tick < tick && !session_over(session) && replay->tick < viewer->length &&
           replay_step(replay)) {
    }
    seek(viewer, replay->tick);
}

static void save_moment(Viewer *viewer, App *app)
{
    Session session;
    Error error;
    viewer->clock.paused = true;
    if (replay_save_session(&viewer->replay, &session, &error))
        play_export(app, &session);
    else
        app_warn(app, &error);
    session_close(&session);
}

static bool seek_key(Viewer *viewer, int action)
{
    const long tick = viewer->replay.tick;
    if (action == WATCH_STEP || action == WATCH_STEP_BACK) {
        viewer->clock.paused = true;
        seek(viewer, action == WATCH_STEP ? tick + 1 : tick - 1);
    } else if (action == WATCH_FORWARD || action == WATCH_REWIND) {
        seek(viewer, action == WATCH_FORWARD ? tick + SEEK_TICKS : tick - SEEK_TICKS);
    } else if (action == WATCH_RESTART) {
        seek(viewer, 0);
    } else {
        return false;
    }
    return true;
}

static Transition handle(void *self, App *app, const Event *event)
{
    Viewer *viewer = self;
    const int common = app_action(app, COMMON_ACTIONS, event);
    Error error;
    const WatchResult watched =
        watch_event(&viewer->watch, app, &viewer->replay.session, &viewer->clock, event);
    if (watched == WATCH_TICK_CHOSEN)
        go_to_tick(viewer, viewer->watch.tick);
    if (watched != WATCH_IGNORED)
        return go(GO_NOWHERE);
    if (common == COMMON_MENU)
        return go(GO_BACK);
    if (common == COMMON_HELP)
        return go_into(app, help_for_replay(app, viewer->replay.session.game, &error), &error);
    if (common_confirms(common) && viewer->replay.tick == viewer->length)
        seek(viewer, 0);
    if (common == COMMON_PAUSE || common_confirms(common))
        viewer->clock.paused = common == COMMON_PAUSE && !viewer->clock.paused;
    else if (common == COMMON_SAVE)
        save_moment(viewer, app);
    else if (!seek_key(viewer, app_action(app, WATCH_ACTIONS, event)))
        return go(GO_UNHANDLED);
    return go(GO_NOWHERE);
}

static bool moving(const void *self, const App *app)
{
    const Viewer *viewer = self;
    return !viewer->clock.paused && !app_too_small(app) &&
           (viewer->replay.tick < viewer->length || effects_running(&viewer->effects));
}

static Transition advance(void *self, App *app, bool on_top)
{
    Viewer *viewer = self;
    while (on_top && moving(viewer, app) && game_clock_due(&viewer->clock, app->now)) {
        step(viewer);
        game_clock_count(&viewer->clock);
        app->stale = true;
    }
    if (!on_top || !moving(viewer, app))
        game_clock_stop(&viewer->clock);
    return go(GO_NOWHERE);
}

static void show_position(const Viewer *viewer, App *app)
{
    Scene *scene = &app->scene;
    const long tick = viewer->replay.tick;
    char bar[SCENE_TEXT_SIZE] = "";
    for (long i = 0; i < BAR_CELLS; i++)
        utf8_append(bar, sizeof bar, "%s", i * viewer->length < tick * BAR_CELLS ? "█" : "░");
    scene_caption(&scene->right.footer, ROLE_ACCENT, "%s", bar);
    scene_caption(&scene->title, ROLE_ACCENT, "%.*f of %.0f s", viewer->clock.paused ? 2 : 0,
                  (double)tick * TICK_SECONDS, (double)viewer->length * TICK_SECONDS);
    watch_show_tick(app, &viewer->replay.session, &viewer->clock);
    if (viewer->clock.paused)
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, " PAUSED");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Viewer *viewer = self;
    const Keymap *keymap = &app->settings.keymap;
    const Session *session = &viewer->replay.session;
    LayoutHints hints = game_view_hints(app, (GameView){session});
    hints_add_group(&hints.left, keymap, WATCH_ACTIONS, WATCH_RESTART, WHOLE_KEYBOARD);
    if (viewer->replay.tick == viewer->length)
        hints_add_common(&hints.right, keymap, COMMON_CONFIRM, "again");
    watch_compose(&viewer->watch, app, session, &viewer->effects);
    show_position(viewer, app);
    watch_draw(&viewer->watch, app, canvas, session, &hints);
}

static void close_viewer(void *self, App *app, bool last)
{
    Viewer *viewer = self;
    (void)app, (void)last;
    replay_close(&viewer->replay);
    buffer_free(&viewer->text);
    free(viewer->before);
}

static const ScreenType VIEWER = {handle, draw, advance, moving, .close = close_viewer};

static bool load(Viewer *viewer, App *app, const char *path, Error *error)
{
    Error fault;
    if (!file_path(viewer->path, error, "%s", path) ||
        !replay_open(&viewer->replay, file_source(viewer->path, &viewer->text), error))
        return false;
    if (!replay_check(&viewer->replay, &fault))
        app_warn(app, &fault);
    viewer->length = viewer->replay.tick;
    watch_notice_log(&viewer->watch, &viewer->replay.session);
    replay_seek(&viewer->replay, 0);
    viewer->before = malloc(viewer->replay.session.game->state_size);
    return viewer->before || error_system(error, "%s", path);
}

Screen replay_viewer_screen(App *app, const char *path, Error *error)
{
    const Screen screen = screen_new(&VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (viewer && file_read(path, &viewer->text, error) && load(viewer, app, path, error))
        return screen;
    return screen_close(screen, app, false);
}

Screen replay_viewer_text_screen(App *app, Buffer *text, int seat, const char *name, Error *error)
{
    const Screen screen = screen_new(&VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (!viewer)
        return screen;
    viewer->text = *text;
    *text = (Buffer){0};
    if (!load(viewer, app, "the replay", error))
        return screen_close(screen, app, false);
    utf8_format(viewer->replay.session.seats[int_clamp(seat, 0, SEATS_MAX - 1)].name,
                SEAT_NAME_SIZE, "%s", name);
    return screen;
}
