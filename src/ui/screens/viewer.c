#include "ui/screens/viewer.h"

#include "engine/body.h"
#include "store/replay.h"
#include "text/utf8.h"
#include "ui/screens/board.h"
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
    Table table; /* borrows the replay's session, and is never advanced */
    bool vectors;
} Viewer;

static void step(Viewer *viewer)
{
    Table *table = &viewer->table;
    const Session *session = &viewer->replay.session;
    memcpy(table->before, session->state, session->game->state_size);
    if (viewer->replay.tick < viewer->length && replay_step(&viewer->replay))
        session->game->observe(table->before, session->state, &table->effects);
    effects_advance(&table->effects, 1);
}

static void seek(Viewer *viewer, long tick)
{
    replay_seek(&viewer->replay, (tick < viewer->length ? tick : viewer->length) - RUN_UP_TICKS);
    viewer->table.effects = (Effects){0};
    while (viewer->replay.tick < tick && viewer->replay.tick < viewer->length &&
           !viewer->replay.reader.failed)
        step(viewer);
}

static bool watch_key(Viewer *viewer, int action)
{
    const long tick = viewer->replay.tick;
    if (action == WATCH_STEP || action == WATCH_STEP_BACK) {
        viewer->table.paused = true;
        seek(viewer, action == WATCH_STEP ? tick + 1 : tick - 1);
    } else if (action == WATCH_FORWARD || action == WATCH_REWIND) {
        seek(viewer, action == WATCH_FORWARD ? tick + SEEK_TICKS : tick - SEEK_TICKS);
    } else if (action == WATCH_RESTART) {
        seek(viewer, 0);
    } else {
        return board_watch_key(action, &viewer->table, &viewer->vectors);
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
        viewer->table.paused = common == COMMON_PAUSE && !viewer->table.paused;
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
    Table *table = &viewer->table;
    const double interval = ldexp(TICK_SECONDS, -table->speed);
    const bool moving = !table->paused && !app_cramped(app) && app_on_top(app, viewer) &&
                        (viewer->replay.tick < viewer->length || effects_bursting(&table->effects));
    if (!moving || table->clock == 0 || app->now - table->clock > 1)
        table->clock = moving ? app->now : 0;
    while (moving && table->clock + interval <= app->now) {
        step(viewer);
        table->clock += interval;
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
    scene_caption(&scene->title, ROLE_ACCENT, "%.*f of %.0f s%s", viewer->table.paused ? 2 : 0,
                  (double)tick * TICK_SECONDS, (double)viewer->length * TICK_SECONDS,
                  viewer->table.paused ? " PAUSED" : "");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Viewer *viewer = self;
    const Keymap *keymap = &app->settings.keymap;
    StageHints hints = board_hints(app, &viewer->table.session, (Locals){0});
    hints_add_group(&hints.left, keymap, WATCH_ACTIONS, WATCH_RESTART, HAND_BOTH);
    if (viewer->replay.tick == viewer->length)
        hints_add_common(&hints.right, keymap, COMMON_CONFIRM, "again");
    board_compose(app, &viewer->table, (Locals){0},
                  stage_layout(app->width, app->height).arena.height, viewer->vectors);
    show_position(viewer, &app->scene);
    board_show_speed(app, &viewer->table);
    stage_draw(canvas, &app->scene, &hints);
}

static void close_viewer(void *self, App *app)
{
    Viewer *viewer = self;
    (void)app;
    replay_close(&viewer->replay);
    buffer_free(&viewer->text);
    free(viewer->table.before);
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
    viewer->table.session = viewer->replay.session;
    viewer->table.before = malloc(viewer->replay.session.game->state_size);
    return viewer->table.before || error_system(error, "%s", path);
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
