#include "ui/game/local_game.h"

#include "games/assets.h"
#include "os/date.h"
#include "os/entropy.h"
#include "play/pilot_log.h"
#include "play/score_challenge.h"
#include "ui/arcade/listeners.h"
#include "ui/game/challenge_run.h"
#include "ui/game/daily.h"
#include "ui/game/daily_view.h"
#include "ui/game/debrief.h"
#include "ui/game/followed_file.h"
#include "ui/game/logbook.h"
#include "ui/game/mission.h"
#include "ui/screens/code_screen.h"
#include "ui/screens/help.h"

#include <string.h>

typedef struct {
    GameScreen screen;
    Session session;
    LiveGame live;
    SeatSet warned;    /* the seats of whose programs' stray lines the player has been told */
    SeatSet forfeited; /* the seats of whose forfeits in this round the player has been told */
    bool scored;       /* the round that is over has gone to the scores, and its rank is awaited */
    bool new_best;     /* that round has taken the top of its board */
    Logbook logbook;
    Goals goals;
    Debrief debrief;
    Autosave autosave;
    bool resumed;
    double paused_at;
    FollowedFile file;
    union {
        ChallengeRun challenge;
        MissionRun mission;
        DailyRace daily;
    };
} LocalGame;

/* A round of a mission that is a series counts on the ladder, as one from the menu does, unless it
 * has a player's own map, which may be unfair. */
static bool enters_scores(const LocalGame *game)
{
    const Attempt *attempt = game->session.attempt;
    return !attempt || (attempt->mission->setup.first_to > 0 &&
                        (attempt->in_campaign || !attempt->mission->map.text));
}

/* A voyage opens no ships and no levels if somebody else chose or began it, or a program helped. */
static bool enters_logbook(const Session *session)
{
    const int people = seats_count(session_people(session));
    return !session->received && !session_is_challenge(session) && !session_programs(session) &&
           !(session->reseated && people == 1);
}

static void add_results(void *self, LiveGame *live)
{
    LocalGame *game = self;
    if (game->screen.local && enters_logbook(live->session))
        logbook_update(&game->logbook, game->screen.app, live->session,
                       seats_first(game->screen.local));
    game->new_best = false;
    game->scored = session_over(live->session) && enters_scores(game);
    if (game->scored)
        result_store_add_game(&game->screen.app->results, live->session);
}

/* A score of zero is never a record, even on an empty board. A challenge has its own verdict. */
static bool notice_new_best(void *self, LiveGame *live, double now)
{
    LocalGame *game = self;
    const Session *session = live->session;
    (void)now;
    if (game->new_best || !game->scored || game->screen.app->results.rank != 1 ||
        session_is_challenge(session) || session->game->outcome(session->state).score <= 0)
        return false;
    game->new_best = true;
    effects_celebrate(&live->effects);
    return true;
}

static void draw_score(const void *self, const LiveGame *live, Scene *scene)
{
    const Session *session = live->session;
    const LocalGame *game = self;
    logbook_draw(&game->logbook, session, scene);
    if (session->attempt || !session_over(session) || !scores_count(session))
        return;
    const TargetUse use = session->seats[seats_first(session_people(session))].target_use;
    if (game->new_best)
        scene_banner(scene, ROLE_FUEL, "★ your best yet! ★");
    if (session->game->controls->target_active && use != TARGET_UNKNOWN &&
        !voyage_is_played(session->game, session->state))
        scene_banner(scene, ROLE_FAINT, "%s",
                     use == TARGET_USED ? "played with the target key" : "played by hand");
}

static const ListenerType SCORES_LISTENER = {
    .stepped = add_results, .advance = notice_new_best, .draw = draw_score};

static void report_conduct(LocalGame *game, int seat)
{
    const Session *session = &game->session;
    const Conduct *conduct = &session->seats[seat].conduct;
    Error error = conduct->why;
    if (conduct->stray.tick && !seats_have(game->warned, seat)) {
        game->warned |= seat_bit(seat);
        error_set(&error, "tick %d: stray line: %s; " STRAY_ADVICE, conduct->stray.tick,
                  conduct->stray.text);
    } else if (conduct->forfeit && !seats_have(game->forfeited, seat)) {
        game->forfeited |= seat_bit(seat);
    } else {
        return;
    }
    session_prefix_error(session, seat, &error);
    app_warn(game->screen.app, &error);
    /* The log is on the screen already, so the notice need not quote it. */
    const char *quote = strstr(error.message, PILOT_LOG_QUOTE);
    if (quote && game->screen.watch.log == LOG_SHOWN)
        app_notify(game->screen.app, "%.*s", (int)(quote - error.message), error.message);
}

static void follow_programs(void *self, LiveGame *live)
{
    LocalGame *game = self;
    if (live->session->new_round || live->session->snapshot)
        game->forfeited = 0;
    if (game->screen.watch_actions > 0)
        watch_open_log_if_written(&game->screen.watch, live->session);
    for (int seat = 0; seat < live->session->seat_count; seat++)
        report_conduct(game, seat);
}

static const ListenerType PROGRAMS_LISTENER = {.stepped = follow_programs};

static void note_pause(void *self, LiveGame *live)
{
    LocalGame *game = self;
    (void)live;
    game->paused_at = game->screen.app->now;
}

static const ListenerType PAUSE_LISTENER = {.paused = note_pause};

static bool offers_save(const LocalGame *game)
{
    return game->screen.local && game->live.clock.paused && !game->live.finished;
}

/* Where the key also steers, one player may still be pressing it as the other pauses. */
static bool asks_for_save(const LocalGame *game, const Event *event)
{
    const App *app = game->screen.app;
    const GameView view = {&game->session, .local = game->screen.local};
    Input input;
    return offers_save(game) && app_action(app, RESULT_ACTIONS, event) == RESULT_CHALLENGE &&
           (game_view_translate(app, view, event, &input) == NO_SEAT ||
            app->now >= game->paused_at + STRAY_KEY_SECONDS);
}

static Transition share_save(App *app, const Session *session)
{
    Document save = {0};
    Screen screen = {0};
    Error error;
    if (document_of_session(&save, session, &error))
        screen = code_screen(app, &save, &error);
    document_free(&save);
    return go_into_or_notify(app, screen, &error);
}

/* Without panels, a longer banner would have to lie over the arena. */
static void offer_save(App *app, Hints *bar)
{
    const Hints others = *bar;
    Hints own = {0};
    hints_add_action(&own, &app->settings.keymap, RESULT_ACTIONS, RESULT_CHALLENGE, "share save");
    if (own.count > 0 && app_layout(app).panel_width > 0) {
        scene_banner(&app->scene, ROLE_PLAIN, "%s: %s", own.items[0].keys, own.items[0].label);
        return;
    }
    *bar = own;
    for (int i = 0; i < others.count; i++)
        hints_add(bar, others.items[i].keys, others.items[i].label);
}

/* In a game of levels, the retry key and the game's own key both start the level again. */
static bool asks_to_restart(const GameScreen *screen, const Event *event)
{
    const GameView view = {screen->live->session, .local = screen->local};
    const Controls *controls = view.session->game->controls;
    Input input;
    if (!screen->local || !controls->restart_button)
        return false;
    if (game_view_translate(screen->app, view, event, &input) == NO_SEAT)
        return app_action(screen->app, COMMON_ACTIONS, event) == COMMON_RETRY;
    return input.kind <= INPUT_PRESS && input.action == controls->restart_action;
}

static bool asks_to_try_again(const GameScreen *screen, const Event *event)
{
    const int action = app_action(screen->app, COMMON_ACTIONS, event);
    return action == COMMON_RETRY || (action == COMMON_CONFIRM && screen->live->finished) ||
           asks_to_restart(screen, event);
}

static Transition handle(GameScreen *screen, const Event *event)
{
    LocalGame *game = (LocalGame *)screen;
    const Attempt *attempt = game->session.attempt;
    if (asks_for_save(game, event))
        return share_save(screen->app, &game->session);
    if (!attempt && asks_to_restart(screen, event)) {
        live_game_restart(&game->live, seats_first(screen->local));
        return go(GO_NOWHERE);
    }
    Attempt *changed =
        attempt && asks_to_try_again(screen, event) ? followed_file_new_attempt(&game->file) : NULL;
    if (changed)
        return goals_start(&game->goals, changed);
    Transition transition = debrief_event(&game->debrief, event);
    if (!attempt && transition.kind == GO_UNHANDLED)
        return challenge_run_event(&game->challenge, event);
    if (attempt && !attempt->date && transition.kind == GO_UNHANDLED)
        transition = mission_run_event(&game->mission, event);
    return attempt && transition.kind == GO_UNHANDLED ? goals_event(&game->goals, event)
                                                      : transition;
}

static void annotate(const GameScreen *screen, LayoutHints *hints)
{
    const LocalGame *game = (const LocalGame *)screen;
    if (game->session.attempt)
        goals_change_hints(&game->goals, hints);
    help_reword_hints(&game->session, &hints->left);
    if (screen->watch_actions > 0)
        watch_show_clock(screen->app, &game->live);
    else if (game->live.clock.paused && !game->session.attempt)
        watch_show_last_lines(&game->session, &screen->app->scene);
    if (!game->live.finished)
        game_view_announce(screen->app, &game->live, screen->local);
    if (!game->session.attempt)
        challenge_run_offer_keys(&game->challenge);
    if (offers_save(game))
        offer_save(screen->app, &hints->bar);
}

static void close_game(GameScreen *screen, bool last)
{
    LocalGame *game = (LocalGame *)screen;
    App *app = screen->app;
    if (app->failed && game->autosave.steps == 0) /* a pilot's program never started */
        autosave_discard(&game->autosave);
    if (autosave_close(&game->autosave, &game->live) && last)
        buffer_put(&app->exit_messages, app->venue == VENUE_HOME
                                            ? "Saved. `spaceballs resume` goes on from here.\n"
                                            : "Saved. Continue, in the menu, goes on from here.\n");
    live_game_close(&game->live);
    session_close(&game->session);
}

static void announce_seats(App *app, const Session *session)
{
    if (session->received)
        app_notify(app, "This is a shared save, so it earns no scores or stars.");
    else if (session->reseated && seats_count(session_people(session)) == 1 &&
             !session_over(session))
        app_notify(app, "A seat has changed hands, so this round will not count in the scores.");
    const bool has_sides = game_has(session->game, CAPABILITY_LADDER);
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].replaces_program)
            app_notify(app,
                       "A save never starts a program, so the built-in %s flies in its place. To "
                       "name it again, use `resume --%s PILOT`.",
                       session->seats[seat].name,
                       has_sides ? session->game->seats.names[seat] : "pilot");
}

/* For a room's game that is played on alone. The others keep their seats, so that the game can be
 * hosted again. */
static void substitute_absent_players(App *app, Session *session)
{
    const SeatSet people = session_people(session);
    if (seats_count(people) < 2 || !game_substitute(session->game))
        return;
    for (int seat = seats_first(people) + 1; seat < session->seat_count; seat++)
        session->seats[seat].absent = seats_have(people, seat);
    app_notify(app,
               "Pilots fly for the others. To play on together: spaceballs host --from latest");
}

/* An arcade follows one game at a time, so a mission must be closed before its voyage starts. This
 * screen stands between the two, and is gone before it could be drawn. */
static Transition depart(void *setup, App *app, bool on_top)
{
    const Transition started = local_game_start(app, setup);
    (void)on_top;
    return started.kind == GO_INTO ? (Transition){GO_INSTEAD, started.screen} : go(GO_BACK);
}

static Transition ignore_event(void *self, App *app, const Event *event)
{
    (void)self, (void)app, (void)event;
    return go(GO_NOWHERE);
}

static void draw_nothing(void *self, App *app, Canvas *canvas)
{
    (void)self, (void)app, (void)canvas;
}

static Transition set_out(App *app, const Game *game)
{
    static const ScreenType type = {ignore_event, draw_nothing, depart};
    Error error;
    const Screen screen = screen_new(&type, sizeof(Setup), &error);
    if (!screen.self)
        return go_into(app, screen, &error);
    *(Setup *)screen.self =
        (Setup){game, .rule_set = game->voyage->rule_set, .seed = entropy_seed(),
                .pilots = {settings_person(&app->settings)}};
    return (Transition){GO_INSTEAD, screen};
}

static bool add_goals(LocalGame *game, int *selected, Error *error)
{
    const Attempt *attempt = game->session.attempt;
    game->goals = (Goals){&game->screen};
    result_store_load(&game->screen.app->results);
    if (attempt->date ? !daily_race_open(&game->daily, &game->goals, error)
                      : !mission_run_open(&game->mission, &game->goals, selected, error))
        return false;
    live_game_listen(&game->live, &GOALS_LISTENER, &game->goals);
    if (attempt->date) {
        game->debrief.judge = daily_turning_point;
        game->debrief.judge_context = &game->daily;
        live_game_listen(&game->live, &DAILY_LISTENER, &game->daily);
        live_game_listen(&game->live, &DAILY_VIEW_LISTENER, &game->daily);
    } else {
        game->mission.set_out = set_out;
        live_game_listen(&game->live, &MISSION_LISTENER, &game->mission);
    }
    return true;
}

static bool start(LocalGame *game, AutosaveOptions options, int *selected, Error *error)
{
    App *app = game->screen.app;
    Session *session = &game->session;
    LiveGame *live = &game->live;
    announce_seats(app, session);
    substitute_absent_players(app, session);
    game->screen.local = session_present(session);
    game->screen.watch_actions = game->screen.local ? 0 : WATCH_STEP_BACK;
    session->explains = !game->screen.local && !session->attempt;
    game->debrief = (Debrief){&game->screen};
    live->source = &SESSION_SOURCE;
    game_screen_show(&game->screen, live, game->screen.local != 0);
    if (!live_game_attach(live, session, error) ||
        !autosave_open(&game->autosave, &app->paths, session, options, error) ||
        (session->attempt && !add_goals(game, selected, error)))
        return false;
    game->resumed = options.resumed;
    if (!session->attempt)
        challenge_run_open(&game->challenge, &game->screen, options.resumed);
    live_game_listen(live, &PAUSE_LISTENER, game);
    live_game_listen(live, &AUTOSAVE_LISTENER, &game->autosave);
    if (!options.replay_only)
        live_game_listen(live, &SCORES_LISTENER, game);
    live_game_listen(live, &DEBRIEF_LISTENER, &game->debrief);
    if (app->venue == VENUE_ARCADE)
        arcade_add_listeners(app, live, options.resumed);
    else
        live_game_listen(live, &PROGRAMS_LISTENER, game);
    live_game_begin(live);
    live_game_count_down(live);
    if (options.resumed)
        live_game_pause(live, true);
    return true;
}

static const GameMode MODE = {handle, .annotate = annotate, .close = close_game};

static Screen open_screen(App *app, Session *session, AutosaveOptions options, int *selected,
                          Error *error)
{
    const Screen screen = game_screen_new(app, &MODE, sizeof(LocalGame), error);
    LocalGame *game = screen.self;
    if (!game) {
        session_close(session);
        return screen;
    }
    game->session = *session;
    *session = (Session){0};
    return start(game, options, selected, error) ? screen : screen_close(screen, app, false);
}

Screen local_game_screen(App *app, Session *session, AutosaveOptions options, Error *error)
{
    return open_screen(app, session, options, NULL, error);
}

Transition local_game_start(App *app, const Setup *setup)
{
    Session session;
    Screen screen = {0};
    Error error;
    if (session_start(&session, setup, &error))
        screen = local_game_screen(app, &session, (AutosaveOptions){0}, &error);
    return go_into(app, screen, &error);
}

static Screen try_screen(App *app, Attempt *attempt, int *selected, Error *error)
{
    Session session;
    if (!attempt_start(&session, attempt, settings_person(&app->settings), error))
        return (Screen){0};
    return open_screen(app, &session, (AutosaveOptions){0}, selected, error);
}

Screen mission_screen(App *app, int *index, Error *error)
{
    app->newcomer = false;
    return try_screen(app, attempt_of_mission(*assets_at(MISSION_FOLDER, *index), true, error),
                      index, error);
}

Screen mission_file_screen(App *app, Source file, Error *error)
{
    return try_screen(app, attempt_of_mission(file, false, error), NULL, error);
}

Screen score_challenge_screen(App *app, Source file, Error *error)
{
    ScoreChallenge challenge;
    Session session;
    if (!score_challenge_read(&challenge, file, error) ||
        !score_challenge_start(&session, &challenge, settings_person(&app->settings), error))
        return (Screen){0};
    return local_game_screen(app, &session, (AutosaveOptions){0}, error);
}

Screen local_game_follow_file(Screen screen, const char *path)
{
    LocalGame *game = screen.self;
    if (game && !game->resumed && !session_is_challenge(&game->session))
        followed_file_open(&game->file, &game->screen, path);
    return screen;
}

Screen daily_screen(App *app, DailyId id, Error *error)
{
    return try_screen(app, attempt_of_daily(id, error), NULL, error);
}
