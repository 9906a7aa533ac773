#include "ui/screens/play.h"

#include "ui/screens/game_view.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

typedef struct {
    App *app;
    LiveGame live;
    Autosave autosave;
    bool vectors;
    bool begun; /* a tick has been played */
} Play;

static bool watching(const Play *play)
{
    return session_people(&play->live.session) == 0;
}

static void warn(void *app, const Error *error)
{
    app_warn(app, error);
}

static void stepped(void *context, const Session *session)
{
    Play *play = context;
    play->begun = true;
    autosave_step(&play->autosave, session);
    for (int seat = 0; seat < session->game->seat_count; seat++)
        if (session->commands[seat].buttons & BUTTON_RESIGN)
            app_warn(play->app, &session->seats[seat].forfeit);
}

static bool watch_key(Play *play, int action)
{
    if (action != WATCH_STEP)
        return game_view_watch_key(action, &play->live, &play->vectors);
    if (!play->live.paused)
        live_game_pause(&play->live, true);
    play->live.single_steps++;
    return true;
}

static void confirm(Play *play)
{
    if (play->live.paused)
        live_game_pause(&play->live, false);
    else
        live_game_again(&play->live);
}

void play_export(App *app, const Autosave *autosave, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    app_interrupt(app, INTERRUPT_AWAY); /* the notice covers a part of the arena */
    if (autosave_export(autosave, session, path, &error))
        app_notify(app, "Saved as %s", path);
    else
        app_warn(app, &error);
}

bool play_open_autosave(App *app, Autosave *autosave, const Session *session, PlayOptions options,
                        Error *error)
{
    return autosave_open(autosave, &app->paths, session,
                         (AutosaveOptions){options.record, options.origin, warn, app}, error);
}

static bool common_key(Play *play, App *app, int action)
{
    const Session *session = &play->live.session;
    const HelpKind people[] = {HELP_WATCH, HELP_ONE_PLAYER, HELP_TWO_PLAYERS};
    const bool graduated = session->game->ranking == RANK_NONE && session_over(session);
    if (action == COMMON_MENU || (action == COMMON_CONFIRM && graduated))
        menu_return(app, play);
    else if (action == COMMON_PAUSE)
        live_game_pause(&play->live, !play->live.paused);
    else if (action == COMMON_CONFIRM)
        confirm(play);
    else if (action == COMMON_SAVE)
        play_export(app, &play->autosave, &play->live.session);
    else if (action == COMMON_HELP)
        help_open(app, session->game, people[session_people(session)]);
    else
        return false;
    return true;
}

static bool handle(void *self, App *app, const Event *event)
{
    Play *play = self;
    Session *session = &play->live.session;
    Input input;
    for (int seat = 0; event->kind == EVENT_FOCUS_LOST && seat < session->game->seat_count; seat++)
        session_input(session, seat, (Input){.kind = INPUT_LET_GO});
    const int seat =
        game_view_translate(app, session->game, game_view_everyone(session), event, &input);
    if (seat != NO_SEAT) {
        session_input(session, seat, input);
        return true;
    }
    return (watching(play) && watch_key(play, app_action(app, WATCH_ACTIONS, event))) ||
           common_key(play, app, app_action(app, COMMON_ACTIONS, event));
}

static bool advance(void *self, App *app)
{
    Play *play = self;
    Error error;
    if (app_too_small(app)) {
        play->live.clock = 0;
        return false;
    }
    app->stale = app->stale || live_game_moving(&play->live);
    if (!live_game_advance(&play->live, app->now, &error))
        app_fail(app, &error);
    return live_game_moving(&play->live);
}

static void polls(const void *self, PollSet *polls)
{
    const Play *play = self;
    if (play->live.clock > 0)
        live_game_add_polls(&play->live, polls);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Play *play = self;
    (void)app;
    if (cause == INTERRUPT_LARGE_ENOUGH)
        live_game_count_down(&play->live);
    else if (cause != INTERRUPT_TOO_SMALL && !(cause == INTERRUPT_STALLED && watching(play)) &&
             live_game_moving(&play->live))
        live_game_pause(&play->live, true);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Play *play = self;
    const LiveGame *live = &play->live;
    const Locals locals = game_view_everyone(&live->session);
    LayoutHints hints = game_view_hints(app, &live->session, locals);
    if (watching(play))
        hints_add_group(&hints.left, &app->settings.keymap, WATCH_ACTIONS, WATCH_STEP_BACK,
                        HAND_BOTH);
    game_view_compose(app, live, locals, game_layout_fit(app->width, app->height).arena.height,
                      play->vectors);
    game_view_show_speed(app, live);
    if (play->autosave.rank == 1)
        scene_banner(&app->scene, ROLE_FUEL, "your best yet!");
    game_view_announce(app, live, locals);
    game_layout_draw(canvas, &app->scene, &hints);
}

static void close_play(void *self, App *app)
{
    Play *play = self;
    if (app->failed && !play->begun) /* a pilot's program never started */
        autosave_discard(&play->autosave);
    if (autosave_close(&play->autosave, &play->live.session) && app->screens[0].closing)
        buffer_put(&app->exit_messages, "Saved. `spaceballs resume` goes on from here.\n");
    live_game_close(&play->live);
}

static const ScreenType PLAY = {handle, advance, polls, interrupt, draw, close_play};

bool play_open(App *app, Session *session, PlayOptions options, Error *error)
{
    Play *play = app_push(app, &PLAY, sizeof *play);
    if (!play) {
        session_close(session);
        *error = app->error;
        return false;
    }
    if (!live_game_open(&play->live, session, error) ||
        !play_open_autosave(app, &play->autosave, &play->live.session, options, error)) {
        app_pop(app, play);
        return false;
    }
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (play->live.session.seats[seat].stand_in)
            app_notify(app,
                       "A save never starts a program, so %s flies in its place. To name it again, "
                       "use `resume --%s PILOT`.",
                       play->live.session.seats[seat].name,
                       play->live.session.game->seat_names[seat]);
    play->app = app;
    play->live.observer = (StepObserver){stepped, play};
    if (options.paused)
        live_game_pause(&play->live, true);
    return true;
}

void play_start(App *app, const Game *game, const Setup *setup, const Pilot *pilots)
{
    Session session;
    Error error;
    if (!session_start(&session, game, setup, pilots, &error) ||
        !play_open(app, &session, (PlayOptions){0}, &error))
        app_warn(app, &error);
    session_close(&session);
}
