#include "ui/screens/daily.h"

#include "os/date.h"
#include "store/ghost_file.h"
#include "store/replay.h"
#include "text/utf8.h"
#include "ui/arcade/arcade_game.h"
#include "ui/screens/attempt_view.h"

#include <ctype.h>
#include <stdlib.h>

enum { SPLIT_SHOWN_TICKS = 200 };

typedef struct {
    AttemptView view;
    Daily *daily;
    char date[DATE_TEXT_SIZE];
    bool on_the_day; /* it was opened on its own date, which midnight does not undo */
    char ghost_path[FILE_PATH_SIZE];
    Ghost run, best;    /* the best before this run */
    DailyResult before; /* with no ticks if there was none */
    Medal next;         /* whose ghost flies */
} DailyScreen;

static void started(void *self, App *app)
{
    DailyScreen *screen = self;
    const Session *session = &screen->view.live.session;
    const DailyResult *result = progress_day(&app->progress, screen->daily->date);
    const bool finished = screen->run.ticks > 0 && result && screen->run.ticks == result->ticks &&
                          screen->run.split_count == screen->daily->planned.split_count;
    const Board board = board_of_day(screen->daily->date);
    Error error;
    arcade_game_start(app, &screen->view.live, screen->daily->date == date_today() ? &board : NULL);
    screen->before = result ? *result : (DailyResult){0};
    screen->next = (Medal)int_min((int)screen->before.medal + 1, MEDAL_ACE);
    if (finished)
        screen->best = screen->run;
    ghost_start(&screen->run, session->game->position(session->state, 0));
    if (screen->ghost_path[0] && !recorder_start_kept(&screen->view.recorder, &app->paths,
                                                      screen->ghost_path, session, &error))
        app_warn(app, &error);
}

/* Another game may have stored a better run meanwhile, whose ghost then stays. */
static bool write_results(void *self, int *value, Error *error)
{
    DailyScreen *screen = self;
    AttemptView *view = &screen->view;
    App *app = view->app;
    const bool stored = progress_store(&app->progress, &app->paths, error);
    const DailyResult *best = progress_day(&app->progress, screen->daily->date);
    (void)value;
    if (best && best->ticks < screen->run.ticks) {
        recorder_abandon(&view->recorder);
        return stored;
    }
    const bool recorded = recorder_finish(&view->recorder, &view->live.session, error);
    save_folder_prune(&app->paths, &FOLDER_GHOSTS, replay_is_valid);
    return stored && recorded;
}

/* In ASCII, so that it can be pasted anywhere. */
static void write_share_line(const DailyScreen *screen, App *app)
{
    const DailyResult *best = progress_day(&app->progress, screen->daily->date);
    const int streak = progress_streak(&app->progress, date_today());
    if (!best)
        return;
    utf8_format(app->share_line, sizeof app->share_line, "spaceballs daily %s: %.2f s, %s medal",
                screen->date, best->ticks * TICK_SECONDS,
                best->medal == MEDAL_NONE ? "no" : MEDAL_NAMES[best->medal]);
    if (best->on_the_day && streak > 1)
        utf8_append(app->share_line, sizeof app->share_line, ", %d days in a row", streak);
}

static void stepped(void *self, App *app)
{
    DailyScreen *screen = self;
    const Daily *daily = screen->daily;
    const Game *game = screen->view.live.session.game;
    const void *state = screen->view.live.session.state;
    Error error;
    ghost_track(&screen->run, game->position(state, 0), game->time_trial->checkpoints(state));
    if (screen->view.attempt.status == ATTEMPT_LOST)
        screen->run.split_count = 0; /* so that a crash on the last fuel makes no ghost */
    if (screen->view.attempt.status != ATTEMPT_WON)
        return;
    const DailyResult result = {daily->date, screen->run.ticks,
                                daily_medal(daily, screen->run.ticks),
                                screen->on_the_day || daily->date == date_today()};
    if (!progress_add_day(&app->progress, result, &error))
        app_warn(app, &error);
    if (result.medal > screen->before.medal || result.ticks < screen->before.ticks)
        effects_celebrate(&screen->view.live.effects);
    write_share_line(screen, app);
    attempt_view_store(&screen->view, write_results);
}

static char letter_of(Medal medal)
{
    return (char)toupper(MEDAL_NAMES[medal][0]);
}

static void draw_ghosts(const DailyScreen *screen, Scene *scene)
{
    const Daily *daily = screen->daily;
    const char letter = letter_of(screen->next);
    const int tick = screen->run.ticks;
    if (tick == 0 || screen->view.attempt.status != ATTEMPT_RUNNING)
        return;
    scene_glyph(scene, ROLE_ACCENT,
                ghost_position(&daily->planned, tick / daily_slowness(daily, screen->next)),
                (uint32_t)letter, letter);
    if (screen->best.ticks > 0)
        scene_glyph(scene, ROLE_BLUE, ghost_position(&screen->best, tick), U'○', 'o');
}

/* Seconds behind a ghost at the latest fuel; negative if ahead. */
static double behind(const Ghost *run, const Ghost *ghost, double slowness)
{
    const int last = run->split_count - 1;
    return (run->splits[last] - ghost->splits[last] * slowness) * TICK_SECONDS;
}

static void add_split(Scene *scene, const char *name, double seconds)
{
    scene_panel_value(&scene->right, name, seconds > 0 ? ROLE_WARNING : ROLE_FUEL, "%+.2f",
                      seconds);
    utf8_append(scene->right.brief.text, SCENE_TEXT_SIZE, " %s %+.2f", name, seconds);
}

static void draw_splits(const DailyScreen *screen, Scene *scene)
{
    const Ghost *run = &screen->run;
    const Daily *daily = screen->daily;
    if (run->split_count == 0)
        return;
    const int split = run->splits[run->split_count - 1];
    scene_panel_gap(&scene->right);
    scene_panel(&scene->right, ROLE_PLAIN, "◆ %d    %.2f", run->split_count, split * TICK_SECONDS);
    add_split(scene, MEDAL_NAMES[screen->next],
              behind(run, &daily->planned, daily_slowness(daily, screen->next)));
    if (screen->best.ticks > 0)
        add_split(scene, "best", behind(run, &screen->best, 1));
    if (run->ticks < split + SPLIT_SHOWN_TICKS) /* nearer to where the eye is */
        scene_caption(&scene->advice, ROLE_PLAIN, "◆ %d:%s", run->split_count,
                      scene->right.brief.text);
}

static void draw_panel(const DailyScreen *screen, const App *app, Scene *scene)
{
    const DailyResult *result = progress_day(&app->progress, screen->daily->date);
    const int streak = progress_streak(&app->progress, date_today());
    Panel *panel = &scene->right;
    scene_panel(panel, ROLE_ACCENT, "DAILY");
    scene_panel(panel, ROLE_PLAIN, "%s", screen->date);
    scene_panel_gap(panel);
    for (int medal = MEDAL_ACE; medal > MEDAL_NONE; medal--) {
        const bool earned = result && (int)result->medal >= medal;
        const bool flies = medal == (int)screen->next;
        const Role role = flies ? ROLE_ACCENT : ROLE_FAINT;
        const char letter[] = {letter_of(screen->next), '\0'};
        const char *mark = flies ? letter : " ";
        scene_panel(panel, earned ? ROLE_FUEL : role, "%s %-6s %5.1f", earned ? "★" : mark,
                    MEDAL_NAMES[medal], screen->daily->medal_ticks[medal] * TICK_SECONDS);
    }
    if (result)
        scene_panel(panel, ROLE_BLUE, "○ best  %6.2f", result->ticks * TICK_SECONDS);
    panel->brief = (Caption){ROLE_PLAIN};
    draw_splits(screen, scene);
    if (streak > 0)
        scene_caption(&panel->footer, ROLE_FUEL, "%d day%s in a row", streak, plural(streak));
}

static void show_result(const DailyScreen *screen, App *app)
{
    const Daily *daily = screen->daily;
    const int ticks = screen->run.ticks;
    const Medal medal = daily_medal(daily, ticks);
    const int gain = screen->before.ticks - ticks;
    Scene *scene = &app->scene;
    scene_banner(scene, ROLE_FUEL, "%.2f s, %s medal", ticks * TICK_SECONDS,
                 medal == MEDAL_NONE ? "no" : MEDAL_NAMES[medal]);
    for (const char *c = MEDAL_NAMES[medal]; medal != MEDAL_NONE && *c; c++)
        utf8_append(scene->headline, sizeof scene->headline, "%c", toupper(*c));
    if (gain > 0)
        scene_banner(scene, ROLE_FUEL, "★ your best yet, by %.2f s ★", gain * TICK_SECONDS);
    else if (screen->before.ticks > 0)
        scene_banner(scene, ROLE_PLAIN, "%.2f s behind your best", -gain * TICK_SECONDS);
    if (medal < MEDAL_ACE)
        scene_banner(scene, ROLE_PLAIN, "%.2f s short of %s",
                     (ticks - daily->medal_ticks[medal + 1]) * TICK_SECONDS,
                     MEDAL_NAMES[medal + 1]);
    if (screen->on_the_day && date_today() > daily->date)
        scene_banner(scene, ROLE_PLAIN, "A new daily is out, in the menu.");
}

static void show_banner(const DailyScreen *screen, App *app, const Caption *reason)
{
    const AttemptView *view = &screen->view;
    char text[2 * SCENE_TEXT_SIZE];
    if (view->attempt.status == ATTEMPT_RUNNING) {
        utf8_format(text, sizeof text,
                    "Take every ◆, in any order, by hand. The ghost %c flies the time for %s%s.",
                    letter_of(screen->next), MEDAL_NAMES[screen->next],
                    screen->best.ticks > 0 ? ", and ○ your best" : "");
        attempt_view_brief(view, app, text);
        return;
    }
    if (view->attempt.status == ATTEMPT_WON) {
        show_result(screen, app);
    } else {
        scene_banner(&app->scene, ROLE_WARNING, "NO TIME SET");
        scene_banner(&app->scene, ROLE_PLAIN, "%s", reason->text);
    }
    attempt_view_say(view, app, ROLE_ACCENT, "{retry} again · {menu} menu");
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const DailyScreen *screen = self;
    Caption reason;
    if (attempt_view_compose(&screen->view, app, &reason))
        show_banner(screen, app, &reason);
    draw_ghosts(screen, &app->scene);
    draw_panel(screen, app, &app->scene);
    attempt_view_draw(&screen->view, app, canvas);
}

static void close_daily(void *self, App *app, bool last)
{
    attempt_view_close(self, app, last);
    free(((DailyScreen *)self)->daily);
}

static const ScreenType DAILY = {attempt_view_event,
                                 draw,
                                 attempt_view_advance,
                                 attempt_view_moving,
                                 .interrupt = attempt_view_interrupt,
                                 .close = close_daily};

Screen daily_screen(App *app, int date, Error *error)
{
    static const AttemptHooks hooks = {started, stepped};
    const Screen screen = screen_new(&DAILY, sizeof(DailyScreen), error);
    DailyScreen *self = screen.self;
    Error fault;
    if (!self || !(self->daily = daily_make(date, error)))
        return screen_close(screen, app, false);
    date_format(date, self->date);
    self->on_the_day = date == date_today();
    app_load_progress(app);
    if (!app->paths.stores_nothing && !ghost_file_path(&app->paths, date, self->ghost_path, &fault))
        app_warn(app, &fault);
    if (!attempt_view_open(&self->view, app, &self->daily->mission, &hooks, error))
        return screen_close(screen, app, false);
    ghost_file_load(&self->best, self->ghost_path, &self->view.live.session);
    write_share_line(self, app);
    return screen;
}
