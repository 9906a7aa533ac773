#include "ui/game/replay_viewer.h"

#include "os/date.h"
#include "store/replay.h"
#include "store/summary.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"

enum {
    SEEK_TICKS = 5 * TICKS_PER_SECOND,
    RUN_UP_TICKS = 2 * TICKS_PER_SECOND, /* played before a seek's target, to draw the trails */
    BAR_CELLS = 12,
};

typedef struct {
    GameScreen screen;
    LiveGame live;
    long length;   /* the ticks that play without a fault */
    DailyId daily; /* its date is 0 unless the replay is a run of a daily */
    Buffer text;
    char path[FILE_PATH_SIZE];
    Replay replay;
} Viewer;

static bool has_ticks_left(const LiveGame *live)
{
    const Viewer *viewer = live->source_data;
    return viewer->replay.tick < viewer->length;
}

static TickResult play_tick(LiveGame *live, Error *error)
{
    Viewer *viewer = live->source_data;
    (void)error;
    if (has_ticks_left(live) && replay_step(&viewer->replay))
        live_game_stepped(live);
    return TICK_DONE;
}

/* `tick` counts from the start of the replay, through all of its rounds. */
static void seek(Viewer *viewer, long tick)
{
    const long target = tick < viewer->length ? tick : viewer->length;
    replay_seek(&viewer->replay, target - RUN_UP_TICKS);
    live_game_jumped(&viewer->live);
    live_game_skip(&viewer->live, target - viewer->replay.tick);
}

/* `tick` counts within the round that shows, as the ticks that a pilot is told do. */
static void go_to(LiveGame *live, int tick)
{
    Viewer *viewer = live->source_data;
    Replay *replay = &viewer->replay;
    const Session *session = &replay->session;
    if (tick < session->tick)
        replay_seek(replay, replay->tick - (session->tick - tick));
    while (session->tick < tick && !session_over(session) && has_ticks_left(live) &&
           replay_step(replay)) {
    }
    seek(viewer, replay->tick);
}

static void toggle_pause(LiveGame *live)
{
    live_game_pause(live, !live->clock.paused);
}

static void confirm(LiveGame *live)
{
    if (!has_ticks_left(live))
        seek(live->source_data, 0);
    live_game_pause(live, false);
}

static void interrupt(LiveGame *live, Interruption cause)
{
    if (cause == INTERRUPT_AWAY && has_ticks_left(live))
        live_game_pause(live, true);
}

static void save_moment(Viewer *viewer)
{
    Session session;
    Error error;
    live_game_pause(&viewer->live, true);
    if (replay_save_session(&viewer->replay, &session, &error))
        game_screen_export(viewer->screen.app, &session);
    else
        app_warn(viewer->screen.app, &error);
    session_close(&session);
}

static Transition handle(GameScreen *screen, const Event *event)
{
    Viewer *viewer = (Viewer *)screen;
    const int action = app_action(screen->app, WATCH_ACTIONS, event);
    const long tick = viewer->replay.tick;
    if (app_action(screen->app, COMMON_ACTIONS, event) == COMMON_SAVE) {
        save_moment(viewer);
    } else if (action == WATCH_STEP_BACK) {
        live_game_pause(&viewer->live, true);
        seek(viewer, tick - 1);
    } else if (action == WATCH_FORWARD || action == WATCH_REWIND) {
        seek(viewer, action == WATCH_FORWARD ? tick + SEEK_TICKS : tick - SEEK_TICKS);
    } else if (action == WATCH_RESTART) {
        seek(viewer, 0);
    } else {
        return go(GO_UNHANDLED);
    }
    return go(GO_NOWHERE);
}

static void show_daily(const Viewer *viewer, Scene *scene)
{
    const DailyKind kind = viewer->daily.kind;
    const Session *session = &viewer->replay.session;
    const Caption position = scene->title;
    char date[DATE_TEXT_SIZE];
    char score[SCENE_WORD_SIZE];
    date_format(viewer->daily.date, date);
    daily_format_score(kind, daily_score(kind, session->tick, daily_spent(kind, session->state)),
                       score);
    scene_caption(&scene->title, position.role, "%s · %s", DAILY_RULES[kind].title, position.text);
    daily_draw(kind, session->state, scene);
    if (scene->right.count > 0)
        scene_panel_gap(&scene->right);
    scene_panel(&scene->right, ROLE_ACCENT, "DAILY");
    scene_panel(&scene->right, ROLE_PLAIN, "%s", date);
    if (DAILY_RULES[kind].unit || scene->at_rest)
        scene_panel(&scene->right, ROLE_PLAIN, "%s", score);
}

static void show_position(const GameScreen *screen, LayoutHints *hints)
{
    const Viewer *viewer = (const Viewer *)screen;
    Scene *scene = &screen->app->scene;
    const long tick = viewer->replay.tick;
    char bar[SCENE_TEXT_SIZE] = "";
    for (long i = 0; i < BAR_CELLS; i++)
        utf8_append(bar, sizeof bar, "%s", i * viewer->length < tick * BAR_CELLS ? "█" : "░");
    scene_caption(&scene->right.footer, ROLE_ACCENT, "%s", bar);
    scene_caption(&scene->title, ROLE_ACCENT, "%.*f of %.0f s", viewer->live.clock.paused ? 2 : 0,
                  (double)tick * TICK_SECONDS, (double)viewer->length * TICK_SECONDS);
    scene->at_rest = viewer->live.clock.paused || tick == viewer->length;
    if (viewer->daily.date)
        show_daily(viewer, scene);
    watch_show_clock(screen->app, &viewer->live);
    if (tick == viewer->length)
        hints_add_common(&hints->right, &screen->app->settings.keymap, COMMON_CONFIRM, "again");
}

static void close_viewer(GameScreen *screen, bool last)
{
    Viewer *viewer = (Viewer *)screen;
    (void)last;
    live_game_close(&viewer->live);
    replay_close(&viewer->replay);
    buffer_free(&viewer->text);
}

static const GameMode VIEWER = {handle, .annotate = show_position, .close = close_viewer};

static bool load(Viewer *viewer, App *app, const char *path, Error *error)
{
    static const StepSource source = {has_ticks_left, play_tick, NULL, toggle_pause,
                                      confirm,        interrupt, go_to};
    DailyId id;
    Error fault;
    if (!file_path(viewer->path, error, "%s", path) ||
        !replay_open(&viewer->replay, file_source(viewer->path, &viewer->text), error))
        return false;
    if (!replay_check(&viewer->replay, &fault))
        app_warn(app, &fault);
    viewer->length = viewer->replay.tick;
    watch_open_log_if_written(&viewer->screen.watch, &viewer->replay.session);
    replay_seek(&viewer->replay, 0);
    viewer->screen.watch.in_mission = summary_find_daily(path, &viewer->replay.session, &id);
    viewer->daily = viewer->screen.watch.in_mission ? id : (DailyId){0};
    viewer->live = (LiveGame){&source, viewer};
    viewer->screen.watch_actions = WATCH_RESTART + 1;
    game_screen_show(&viewer->screen, &viewer->live, true);
    return live_game_attach(&viewer->live, &viewer->replay.session, error);
}

Screen replay_viewer_screen(App *app, const char *path, Error *error)
{
    const Screen screen = game_screen_new(app, &VIEWER, sizeof(Viewer), error);
    Viewer *viewer = screen.self;
    if (viewer && file_read(path, &viewer->text, error) && load(viewer, app, path, error))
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
    if (!load(viewer, app, source_name, error))
        return screen_close(screen, app, false);
    utf8_format(viewer->replay.session.seats[int_clamp(seat, 0, MAX_SEATS - 1)].name,
                SEAT_NAME_SIZE, "%s", name);
    return screen;
}
