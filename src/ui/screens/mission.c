#include "ui/screens/mission.h"

#include "store/replay.h"
#include "store/save_folder.h"
#include "store/scores.h"
#include "store/summary.h"
#include "text/utf8.h"
#include "ui/arcade/arcade_game.h"
#include "ui/screens/attempt_view.h"
#include "ui/screens/mission_text.h"

typedef struct {
    AttemptView view;
    Mission mission;
    const Campaign *campaign; /* NULL for a player's own file */
    int *index;
    Buffer file;
    StarSet earlier; /* earned before this try */
    bool opened;     /* this try has opened a chapter */
} MissionScreen;

static const char *name_of(const MissionScreen *screen)
{
    return screen->campaign->missions[*screen->index].source->name;
}

static int chapters_open(const MissionScreen *screen, const App *app)
{
    int count = 0;
    while (count < screen->campaign->chapter_count &&
           progress_has_opened(&app->progress, screen->campaign, count))
        count++;
    return count;
}

static void started(void *self, App *app)
{
    MissionScreen *screen = self;
    const Session *session = &screen->view.live.session;
    char path[FILE_PATH_SIZE];
    Error error;
    if (screen->campaign) {
        const Board board = board_named(BOARD_MISSION, session->game, name_of(screen));
        arcade_game_start(app, &screen->view.live, &board);
    }
    screen->opened = false;
    screen->earlier = screen->campaign ? progress_stars(&app->progress, name_of(screen)) : 0;
    char stem[SCHEMA_TEXT_SIZE];
    utf8_format(stem, sizeof stem, SUMMARY_MISSION_PREFIX "%s",
                screen->campaign ? name_of(screen) : "own");
    if (!app->paths.stores_nothing &&
        (!save_folder_fresh_path(&app->paths, &FOLDER_REPLAYS, stem, path, &error) ||
         !recorder_start_kept(&screen->view.recorder, &app->paths, path, session, &error)))
        app_warn(app, &error);
}

/* A round of a plain series counts on the ladder, as one from the menu does. */
static bool enters_scores(const MissionScreen *screen)
{
    return screen->mission.setup.first_to > 0 && !screen->mission.map.text &&
           session_over(&screen->view.live.session);
}

static bool write_results(void *self, int *rank, Error *error)
{
    MissionScreen *screen = self;
    AttemptView *view = &screen->view;
    App *app = view->app;
    const bool won = view->attempt.status == ATTEMPT_WON;
    bool written = !won || !screen->campaign || progress_store(&app->progress, &app->paths, error);
    if (enters_scores(screen))
        written = scores_add(&app->paths, &view->live.session, rank, error) && written;
    if (won) {
        written = recorder_finish(&view->recorder, &view->live.session, error) && written;
        save_folder_prune(&app->paths, &FOLDER_REPLAYS, replay_is_valid);
    }
    return written;
}

static void add_stars(MissionScreen *screen, App *app)
{
    const int before = chapters_open(screen, app);
    Error error;
    if (!progress_add_stars(&app->progress, name_of(screen), screen->view.attempt.stars, &error))
        app_warn(app, &error);
    screen->opened = chapters_open(screen, app) > before;
}

static void stepped(void *self, App *app)
{
    MissionScreen *screen = self;
    AttemptView *view = &screen->view;
    const bool won = view->attempt.status == ATTEMPT_WON;
    if (view->attempt.status == ATTEMPT_LOST)
        recorder_abandon(&view->recorder);
    if (won && screen->campaign)
        add_stars(screen, app);
    if (view->attempt.stars & ~screen->earlier)
        effects_celebrate(&view->live.effects);
    if (won || enters_scores(screen))
        attempt_view_store(view, write_results);
}

static bool open_mission(MissionScreen *screen, App *app, Source source, Error *error)
{
    static const AttemptHooks hooks = {started, stepped};
    return mission_read(&screen->mission, source, error) &&
           attempt_view_open(&screen->view, app, &screen->mission, &hooks, error);
}

static bool has_next(const MissionScreen *screen, const App *app)
{
    const Campaign *campaign = screen->campaign;
    const CampaignEntry *entry = &campaign->missions[*screen->index];
    return *screen->index + 1 < campaign->count &&
           (entry[1].chapter == entry->chapter || entry[1].chapter < chapters_open(screen, app));
}

static Transition handle(void *self, App *app, const Event *event)
{
    MissionScreen *screen = self;
    Error error;
    if (!screen->campaign || screen->view.attempt.status != ATTEMPT_WON ||
        app_action(app, COMMON_ACTIONS, event) != COMMON_CONFIRM)
        return attempt_view_event(self, app, event);
    if (!has_next(screen, app))
        return go(GO_BACK);
    if (!open_mission(screen, app, *screen->campaign->missions[++*screen->index].source, &error))
        return go_fail(app, &error);
    return go(GO_NOWHERE);
}

static void show_way_on(const MissionScreen *screen, App *app)
{
    const char *keys = "{retry} again";
    if (screen->opened)
        scene_banner(&app->scene, ROLE_FUEL, "New chapter: %s",
                     screen->campaign->chapters[chapters_open(screen, app) - 1].title);
    if (screen->campaign)
        keys = has_next(screen, app) ? "{confirm} next · {retry} again"
                                     : "{confirm} map · {retry} again";
    attempt_view_say(&screen->view, app, ROLE_ACCENT, keys);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const MissionScreen *screen = self;
    const AttemptView *view = &screen->view;
    Caption reason;
    if (attempt_view_compose(view, app, &reason))
        mission_text_banner(view, app, &reason, screen->earlier);
    if (view->attempt.status == ATTEMPT_WON)
        show_way_on(screen, app);
    mission_text_panel(view, &app->scene);
    attempt_view_draw(view, app, canvas);
}

static void close_mission(void *self, App *app, bool last)
{
    attempt_view_close(self, app, last);
    buffer_free(&((MissionScreen *)self)->file);
}

static const ScreenType MISSION = {handle,
                                   draw,
                                   attempt_view_advance,
                                   attempt_view_moving,
                                   .interrupt = attempt_view_interrupt,
                                   .close = close_mission};

Screen mission_screen(App *app, const Campaign *campaign, int *index, Error *error)
{
    const Screen screen = screen_new(&MISSION, sizeof(MissionScreen), error);
    MissionScreen *self = screen.self;
    if (!self)
        return screen;
    self->campaign = campaign;
    self->index = index;
    app->newcomer = false;
    return open_mission(self, app, *campaign->missions[*index].source, error)
               ? screen
               : screen_close(screen, app, false);
}

Screen mission_file_screen(App *app, Source file, Error *error)
{
    const Screen screen = screen_new(&MISSION, sizeof(MissionScreen), error);
    MissionScreen *self = screen.self;
    if (!self)
        return screen;
    buffer_add(&self->file, file.text, file.size);
    return open_mission(self, app, file_source(file.name, &self->file), error)
               ? screen
               : screen_close(screen, app, false);
}
