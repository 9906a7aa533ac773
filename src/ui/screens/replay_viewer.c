#include "ui/screens/replay_viewer.h"

#include "engine/body.h"
#include "store/replay.h"
#include "text/utf8.h"
#include "ui/screens/game_view.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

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
    LiveGame live; /* borrows the replay's session, and is never advanced */
    bool vectors;
} Viewer;

static void step(Viewer *viewer)
{
    LiveGame *live = &viewer->live;
    const Session *session = &viewer->replay.session;
    memcpy(live->before, session->state, session->game->state_size);
    if (viewer->replay.tick < viewer->length && replay_step(&viewer->replay))
        session->game->observe(live->before, session->state, &live->effects);
    effects_advance(&live->effects, 1);
}

static void seek(Viewer *viewer, long tick)
{
    replay_seek(&viewer->replay, (tick < viewer->length ? tick : viewer->length) - RUN_UP_TICKS);
    viewer->live.effects = (Effects){0};
    while (viewer->replay.tick < tick && viewer->replay.tick < viewer->length &&
           !viewer->replay.reader.failed)
        step(viewer);
}

static bool watch_key(Viewer *viewer, int action)
{
    const long tick = viewer->replay.tick;
    if (action == WATCH_STEP || action == WATCH_STEP_BACK) {
        viewer->live.paused = true;
        seek(viewer, action == WATCH_STEP ? tick + 1 : tick - 1);
    } else if (action == WATCH_FORWARD || action == WATCH_REWIND) {
        seek(viewer, action == WATCH_FORWARD ? tick + SEEK_TICKS : tick - SEEK_TICKS);
    } else if (action == WATCH_RESTART) {
        seek(viewer, 0);
    } else {
        return game_view_watch_key(action, &viewer->live, &viewer->vectors);
    }
    return true;
}

static bool handle(void *self, App *app, const Event *event)
{
    Viewer *viewer = self;
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (common == COMMON_CONFIRM && viewer->replay.tick == viewer->length)
        seek(viewer, 0);
    if (common == COMMON_PAUSE || common == COMMON_CONFIRM)
        viewer->live.paused = common == COMMON_PAUSE && !viewer->live.paused;
    else if (common == COMMON_MENU)
        menu_return(app, viewer);
    else if (common == COMMON_HELP)
        help_open(app, viewer->replay.session.game, HELP_REPLAY);
    else
        return watch_key(viewer, app_action(app, WATCH_ACTIONS, event));
    return true;
}

static bool advance(void *self, App *app)
{
    Viewer *viewer = self;
    LiveGame *live = &viewer->live;
    const double interval = ldexp(TICK_SECONDS, -live->speed);
    const bool moving = !live->paused && !app_too_small(app) && app_on_top(app, viewer) &&
                        (viewer->replay.tick < viewer->length || effects_bursting(&live->effects));
    if (!moving || live->clock == 0 || app->now - live->clock > 1)
        live->clock = moving ? app->now : 0;
    while (moving && live->clock + interval <= app->now) {
        step(viewer);
        live->clock += interval;
        app->stale = true;
    }
    return moving;
}

static void show_position(const Viewer *viewer, Scene *scene)
{
    const long tick = viewer->replay.tick;
    char bar[SCENE_TEXT_SIZE] = "";
    for (long i = 0; i < BAR_CELLS; i++)
        utf8_append(bar, sizeof bar, "%s", i * viewer->length < tick * BAR_CELLS ? "█" : "░");
    scene_caption(&scene->right.footer, ROLE_ACCENT, "%s", bar);
    scene_caption(&scene->title, ROLE_ACCENT, "%.*f of %.0f s%s", viewer->live.paused ? 2 : 0,
                  (double)tick * TICK_SECONDS, (double)viewer->length * TICK_SECONDS,
                  viewer->live.paused ? " PAUSED" : "");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Viewer *viewer = self;
    const Keymap *keymap = &app->settings.keymap;
    LayoutHints hints = game_view_hints(app, &viewer->live.session, (Locals){0});
    hints_add_group(&hints.left, keymap, WATCH_ACTIONS, WATCH_RESTART, HAND_BOTH);
    if (viewer->replay.tick == viewer->length)
        hints_add_common(&hints.right, keymap, COMMON_CONFIRM, "again");
    game_view_compose(app, &viewer->live, (Locals){0},
                      game_layout_fit(app->width, app->height).arena.height, viewer->vectors);
    show_position(viewer, &app->scene);
    game_view_show_speed(app, &viewer->live);
    game_layout_draw(canvas, &app->scene, &hints);
}

static void close_viewer(void *self, App *app)
{
    Viewer *viewer = self;
    (void)app;
    replay_close(&viewer->replay);
    buffer_free(&viewer->text);
    free(viewer->live.before);
}

static const ScreenType VIEWER = {
    .event = handle, .advance = advance, .draw = draw, .close = close_viewer};

static bool load(Viewer *viewer, App *app, const char *path, Error *error)
{
    Error fault;
    if (!file_path(viewer->path, error, "%s", path) || !file_read(path, &viewer->text, error) ||
        !replay_open(&viewer->replay, file_source(viewer->path, &viewer->text), error))
        return false;
    if (!replay_check(&viewer->replay, &fault))
        app_warn(app, &fault);
    viewer->length = viewer->replay.tick;
    replay_seek(&viewer->replay, 0);
    viewer->live.session = viewer->replay.session;
    viewer->live.before = malloc(viewer->replay.session.game->state_size);
    return viewer->live.before || error_system(error, "%s", path);
}

bool viewer_open(App *app, const char *path, Error *error)
{
    Viewer *viewer = app_push(app, &VIEWER, sizeof *viewer);
    if (!viewer)
        return error_system(error, "%s", path);
    if (load(viewer, app, path, error))
        return true;
    app_pop(app, viewer);
    return false;
}
