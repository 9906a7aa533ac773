#include "ui/game/replay_viewer.h"

#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/game/playback.h"

#include <string.h>

enum { SEEK_TICKS = 5 * TICKS_PER_SECOND, BAR_CELLS = 12 };

typedef struct {
    GameScreen screen;
    Buffer text;
    char path[FILE_PATH_SIZE];
    Playback playback;
    const char *show_title; /* NULL unless the replay is part of a show */
    long show_end;          /* the tick at which the show goes on */
} Viewer;

static void save_moment(Viewer *viewer)
{
    Session session;
    Error error;
    live_game_pause(&viewer->playback.live, true);
    if (replay_save_session(&viewer->playback.replay, &session, &error))
        game_screen_export(viewer->screen.app, &session);
    else
        app_warn(viewer->screen.app, &error);
    session_close(&session);
}

static Transition handle(GameScreen *screen, const Event *event)
{
    Viewer *viewer = (Viewer *)screen;
    const int action = app_action(screen->app, WATCH_ACTIONS, event);
    const long tick = viewer->playback.replay.tick;
    if (app_action(screen->app, COMMON_ACTIONS, event) == COMMON_SAVE) {
        save_moment(viewer);
    } else if (action == WATCH_STEP_BACK) {
        live_game_pause(&viewer->playback.live, true);
        playback_seek(&viewer->playback, tick - 1);
    } else if (action == WATCH_FORWARD || action == WATCH_REWIND) {
        playback_seek(&viewer->playback,
                      action == WATCH_FORWARD ? tick + SEEK_TICKS : tick - SEEK_TICKS);
    } else if (action == WATCH_RESTART) {
        playback_seek(&viewer->playback, 0);
    } else {
        return go(GO_UNHANDLED);
    }
    return go(GO_NOWHERE);
}

/* Puts the position in the title. The name of a mission or a daily goes before it, and gives way in
 * a pause. */
static void show_position(const Viewer *viewer, Caption *title)
{
    const Playback *playback = &viewer->playback;
    const LiveGame *live = &playback->live;
    const char *name = viewer->show_title ? viewer->show_title : playback_title(playback);
    App *app = viewer->screen.app;
    scene_caption(title, ROLE_ACCENT, "%.*f of %.0f s", live->clock.paused ? 2 : 0,
                  (double)playback->replay.tick * TICK_SECONDS,
                  (double)playback->length * TICK_SECONDS);
    if (!viewer->show_title || live->clock.paused || live->clock.speed != 0)
        watch_show_clock(app, live);
    if (!name)
        return;
    const Caption position = *title;
    const int room =
        app_layout(app).arena.width - utf8_width("  · ") - utf8_width(position.text) - 1;
    if (viewer->show_title && utf8_width(name) > room)
        return;
    const int shown = live->clock.paused ? utf8_fit(name, room) : (int)strlen(name);
    if (shown > 0)
        scene_caption(title, position.role, "%.*s · %s", shown, name, position.text);
}

static void annotate(const GameScreen *screen, LayoutHints *hints)
{
    const Viewer *viewer = (const Viewer *)screen;
    const Playback *playback = &viewer->playback;
    Scene *scene = &screen->app->scene;
    const long tick = playback->replay.tick;
    char bar[SCENE_TEXT_SIZE] = "";
    playback_annotate(playback, screen->app);
    show_position(viewer, &scene->title);
    for (long i = 0; i < BAR_CELLS; i++)
        utf8_append(bar, sizeof bar, "%s", i * playback->length < tick * BAR_CELLS ? "█" : "░");
    scene_caption(&scene->right.footer, ROLE_ACCENT, "%s", bar);
    if (viewer->show_title && !playback->live.clock.paused)
        hints_add_common(&hints->right, &screen->app->settings.keymap, COMMON_CONFIRM, "skip");
    else if (tick == playback->length)
        hints_add_common(&hints->right, &screen->app->settings.keymap, COMMON_CONFIRM, "again");
}

static void close_viewer(GameScreen *screen, bool last)
{
    Viewer *viewer = (Viewer *)screen;
    (void)last;
    playback_close(&viewer->playback);
    buffer_free(&viewer->text);
}

static const GameMode VIEWER = {handle, .annotate = annotate, .close = close_viewer};

static bool load(Viewer *viewer, App *app, Source text, Error *error)
{
    Playback *playback = &viewer->playback;
    if (!file_path(viewer->path, error, "%s", text.name))
        return false;
    text.name = viewer->path;
    if (!playback_open(playback, text, &viewer->screen.watch, error))
        return false;
    if (playback->damaged)
        app_warn(app, &playback->fault);
    viewer->screen.watch_actions = WATCH_RESTART + 1;
    game_screen_show(&viewer->screen, &playback->live, true);
    return true;
}

Screen replay_viewer_screen(App *app, const char *path, Error *error)
{
    const Screen screen = game_screen_new(app, &VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (viewer && file_read(path, &viewer->text, error) &&
        load(viewer, app, file_source(path, &viewer->text), error))
        return screen;
    return screen_close(screen, app, false);
}

Screen replay_viewer_text_screen(App *app, const char *source_name, Buffer *text, int seat,
                                 const char *name, Error *error)
{
    const Screen screen = game_screen_new(app, &VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (!viewer)
        return screen;
    viewer->text = *text;
    *text = (Buffer){0};
    if (!load(viewer, app, file_source(source_name, &viewer->text), error))
        return screen_close(screen, app, false);
    playback_name_seat(&viewer->playback, seat, name);
    return screen;
}

Screen replay_viewer_show_screen(App *app, Source text, const char *title,
                                 const ReplayOverview *overview, Error *error)
{
    const Screen screen = game_screen_new(app, &VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (!viewer)
        return screen;
    viewer->show_title = overview->seat_count == 1 ? overview->seats[0].name : title;
    viewer->screen.watch =
        (Watch){.drawings_hidden = true, .log = LOG_HIDDEN, .following = FOLLOW_ALL};
    if (!load(viewer, app, text, error))
        return screen_close(screen, app, false);
    for (int seat = 0; seat < viewer->playback.replay.session.seat_count; seat++)
        playback_name_seat(&viewer->playback, seat, overview->seats[seat].name);
    playback_seek(&viewer->playback, overview->start);
    viewer->show_end = overview->end;
    return screen;
}

ViewerState replay_viewer_state(Screen screen)
{
    const Viewer *viewer = screen.self;
    const Playback *playback = &viewer->playback;
    if (playback->live.clock.paused)
        return VIEWER_PAUSED;
    return playback->replay.tick < viewer->show_end || viewer->screen.slow_motion.running
               ? VIEWER_PLAYING
               : VIEWER_AT_END;
}
