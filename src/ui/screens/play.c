#include "ui/screens/play.h"

#include "store/scores.h"
#include "ui/arcade/arcade_game.h"
#include "ui/screens/help.h"
#include "ui/screens/watch.h"

typedef struct {
    App *app;
    LiveGame live;
    Autosave autosave;
    SlowReplay replay;
    Watch watch;
    SeatSet warned; /* of their programs' surplus lines */
    bool resumed;   /* it opened paused, so its first tick is somebody's doing */
    bool begun;     /* a tick has been played */
} Play;

static bool watching(const Play *play)
{
    return session_people(&play->live.session) == 0;
}

static GameView view_of(const Play *play)
{
    const LiveGame *live = &play->live;
    return (GameView){&live->session, &live->effects, session_present(&live->session)};
}

static void warn(void *app, const Error *error)
{
    app_warn(app, error);
}

static bool has_board(const Session *session)
{
    return session->game->ranking != RANK_WINS && scores_count(session);
}

/* A board takes only a game whose replay is whole, which that of a resumed one is not. */
static void show_in_arcade(Play *play, bool whole)
{
    const Session *session = &play->live.session;
    const Outcome outcome = session->game->outcome(session->state);
    const Board board = board_named(BOARD_SCORE, session->game, outcome.board);
    arcade_game_start(play->app, &play->live, whole && has_board(session) ? &board : NULL);
}

static void report_conduct(Play *play, const Session *session, int seat)
{
    const Conduct *conduct = &session->seats[seat].conduct;
    Error error = conduct->why;
    if (conduct->surplus && !seats_have(play->warned, seat)) {
        play->warned |= seat_bit(seat);
        error_set(&error, "%s", CONDUCT_SURPLUS_WARNING);
    } else if (!(session->commands[seat].buttons & BUTTON_RESIGN)) {
        return;
    }
    session_name_seat_in(session, seat, &error);
    app_warn(play->app, &error);
}

static void stepped(void *context, const Session *session)
{
    Play *play = context;
    if (play->resumed && !play->begun)
        autosave_touch(&play->autosave);
    play->begun = true;
    watch_notice_log(&play->watch, session);
    autosave_step(&play->autosave, session);
    arcade_game_step(play->app, session);
    if (session->new_setup || (session->commands[0].buttons & BUTTON_AGAIN))
        show_in_arcade(play, true);
    else if (session_over(session))
        arcade_game_submit(play->app, session, 0);
    if (!watching(play) && play->app->settings.values[SETTING_MOTION])
        slow_replay_record(&play->replay, session);
    for (int seat = 0; seat < session->seat_count; seat++)
        report_conduct(play, session, seat);
}

static bool watch_key(Play *play, const App *app, const Event *event)
{
    LiveGame *live = &play->live;
    const WatchResult watched = watch_event(&play->watch, app, &live->session, &live->clock, event);
    if (watched == WATCH_TICK_CHOSEN)
        live_game_go_to(live, play->watch.tick);
    if (watched != WATCH_IGNORED)
        return true;
    if (app_action(app, WATCH_ACTIONS, event) != WATCH_STEP)
        return false;
    if (!live->clock.paused)
        live_game_pause(live, true);
    live->clock.single_steps++;
    return true;
}

static void confirm(Play *play)
{
    if (play->live.clock.paused)
        live_game_pause(&play->live, false);
    else
        live_game_again(&play->live);
}

void play_export(App *app, const Session *session)
{
    char path[FILE_PATH_SIZE];
    Error error;
    if (app->venue != VENUE_HOME &&
        !app->paths.stores_nothing) /* a visitor could not fetch the file */
        app_notify(app, "Your own games are saved by themselves: see Continue, in the menu.");
    else if (autosave_export(&app->paths, session, path, &error))
        app_notify(app, "Saved as %s", path);
    else
        app_warn(app, &error);
}

AutosaveOptions play_autosave_options(App *app, PlayOptions options)
{
    return (AutosaveOptions){options.record, options.origin, warn, app, options.scope};
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Play *play = self;
    (void)app;
    /* A small window only stops the clock, and a stall harms nobody who merely watches. */
    const bool pauses = cause == INTERRUPT_AWAY || (cause == INTERRUPT_STALLED && !watching(play));
    if (cause == INTERRUPT_LARGE_ENOUGH)
        live_game_count_down(&play->live);
    else if (pauses && live_game_moving(&play->live))
        live_game_pause(&play->live, true);
    autosave_flush(&play->autosave, &play->live.session);
}

static Transition common_key(Play *play, App *app, int action)
{
    const Session *session = &play->live.session;
    Error error;
    switch (action) {
    case COMMON_MENU:
        return go(GO_BACK);
    case COMMON_HELP:
        return go_into(app, help_for_game(app, session->game, session_present(session), &error),
                       &error);
    case COMMON_CONFIRM:
    case COMMON_RETRY:
        confirm(play);
        return go(GO_NOWHERE);
    case COMMON_PAUSE:
        if (play->begun && !session_over(session))
            autosave_touch(&play->autosave);
        live_game_pause(&play->live, !play->live.clock.paused);
        return go(GO_NOWHERE);
    case COMMON_SAVE:
        if (play->live.clock.paused) /* its key lies beside those that steer */
            play_export(app, session);
        return go(GO_NOWHERE);
    default:
        return go(GO_UNHANDLED);
    }
}

static Transition handle(void *self, App *app, const Event *event)
{
    Play *play = self;
    Input input;
    if (event->kind == EVENT_FOCUS_LOST)
        session_let_go(&play->live.session);
    if (event_is_key_down(event) && play->replay.tick >= 0) /* not by a key meant for the game */
        play->replay.running = false;
    const int seat = game_view_translate(app, view_of(play), event, &input);
    if (seat != NO_SEAT && input_is_deliberate(input) && !session_over(&play->live.session))
        autosave_touch(&play->autosave);
    if (seat != NO_SEAT)
        session_input(&play->live.session, seat, input);
    else if (!watching(play) || !watch_key(play, app, event))
        return common_key(play, app, app_action(app, COMMON_ACTIONS, event));
    return go(GO_NOWHERE);
}

/* Nothing scored is no feat, even on an empty board. */
static bool broke_record(const Play *play)
{
    const Session *session = &play->live.session;
    return play->autosave.rank == 1 && session->game->outcome(session->state).score > 0;
}

static bool moving(const void *self, const App *app)
{
    const Play *play = self;
    (void)app;
    return live_game_moving(&play->live) || play->replay.running;
}

static Transition advance(void *self, App *app, bool on_top)
{
    Play *play = self;
    Error error;
    (void)on_top;
    app->stale = app->stale || (moving(play, app) && !app_too_small(app));
    if (app_too_small(app))
        game_clock_stop(&play->live.clock);
    else if (!live_game_advance(&play->live, app->now, &error))
        return go_fail(app, &error);
    slow_replay_advance(&play->replay, play->live.session.game, app->now);
    if (autosave_advance(&play->autosave, &play->live, app->now)) {
        app->stale = true;
        if (broke_record(play))
            effects_celebrate(&play->live.effects);
    }
    return go(GO_NOWHERE);
}

static void add_polls(const void *self, PollSet *polls)
{
    const Play *play = self;
    live_game_add_polls(&play->live, polls);
    autosave_add_polls(&play->autosave, &play->live, polls);
}

/* Below a result that enters the scores. */
static void show_way_flown(const Play *play, Scene *scene)
{
    const Session *session = &play->live.session;
    if (!session_over(session) || !scores_count(session) || !session->game->controls->automatic)
        return;
    const TargetUse use = session->seats[seats_first(session_people(session))].target_use;
    if (use != TARGET_UNKNOWN)
        scene_banner(scene, ROLE_FAINT, "%s",
                     use == TARGET_USED ? "with the target key" : "by hand");
}

static void draw_watched(const Play *play, App *app, Canvas *canvas)
{
    const LiveGame *live = &play->live;
    LayoutHints hints = game_view_hints(app, view_of(play));
    hints_add_group(&hints.left, &app->settings.keymap, WATCH_ACTIONS, WATCH_STEP_BACK,
                    WHOLE_KEYBOARD);
    watch_compose(&play->watch, app, &live->session, &live->effects);
    watch_show_tick(app, &live->session, &live->clock);
    game_view_announce(app, live, 0);
    watch_draw(&play->watch, app, canvas, &live->session, &hints);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Play *play = self;
    const GameView view = view_of(play);
    if (watching(play)) {
        draw_watched(play, app, canvas);
        return;
    }
    const LayoutHints hints = game_view_hints(app, view);
    game_view_compose(app, view, app_layout(app).arena.height);
    arcade_game_draw(app);
    if (broke_record(play))
        scene_banner(&app->scene, ROLE_FUEL, "★ your best yet! ★");
    show_way_flown(play, &app->scene);
    game_view_announce(app, &play->live, view.local);
    game_view_show_replay(app, view, &play->replay);
    game_layout_draw(canvas, &app->scene, &hints);
}

static void close_play(void *self, App *app, bool last)
{
    Play *play = self;
    if (app->failed && !play->begun) /* a pilot's program never started */
        autosave_discard(&play->autosave);
    if (autosave_close(&play->autosave, &play->live.session) && last)
        buffer_put(&app->exit_messages, app->venue != VENUE_HOME
                                            ? "Saved. Continue, in the menu, goes on from here.\n"
                                            : "Saved. `spaceballs resume` goes on from here.\n");
    arcade_game_end(app);
    slow_replay_close(&play->replay);
    live_game_close(&play->live);
}

static const ScreenType PLAY = {handle, draw, advance, moving, add_polls, interrupt, close_play};

static void announce_seats(App *app, const Session *session)
{
    if (session->reseated && seats_count(session_people(session)) == 1 && !session_over(session))
        app_notify(app, "A seat has changed hands, so this round will not count in the scores.");
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].stand_in)
            app_notify(app,
                       "A save never starts a program, so %s flies in its place. To name it again, "
                       "use `resume --%s PILOT`.",
                       session->seats[seat].name, session->game->seats.names[seat]);
}

/* A room's game, played on alone. The others keep their seats, so that it can be hosted again. */
static void excuse_the_others(App *app, Session *session)
{
    const SeatSet people = session_people(session);
    if (seats_count(people) < 2 || !game_substitute(session->game))
        return;
    for (int seat = seats_first(people) + 1; seat < session->seat_count; seat++)
        session->seats[seat].absent = seats_have(people, seat);
    app_notify(app,
               "Pilots fly for the others. To play on together: spaceballs host --from latest");
}

Screen play_screen(App *app, Session *session, PlayOptions options, Error *error)
{
    const Screen screen = screen_new(&PLAY, sizeof(Play), error);
    Play *play = screen.self;
    if (!play || !live_game_open(&play->live, session, error) ||
        !autosave_open(&play->autosave, &app->paths, &play->live.session,
                       play_autosave_options(app, options), error)) {
        session_close(session);
        return screen_close(screen, app, false);
    }
    announce_seats(app, &play->live.session);
    excuse_the_others(app, &play->live.session);
    play->app = app;
    play->resumed = options.paused;
    play->live.observer = (StepObserver){stepped, play};
    show_in_arcade(play, !play->resumed);
    if (app->venue == VENUE_ARCADE && play->resumed && has_board(&play->live.session))
        app_notify(app, "The boards take only games that were played in one go.");
    if (options.paused)
        live_game_pause(&play->live, true);
    return screen;
}

Transition play_start(App *app, const Setup *setup)
{
    Session session;
    Screen screen = {0};
    Error error;
    if (session_start(&session, setup, &error))
        screen = play_screen(app, &session, (PlayOptions){0}, &error);
    return go_into(app, screen, &error);
}
