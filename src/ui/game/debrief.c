#include "ui/game/debrief.h"

#include "ui/game/mission.h"
#include "ui/screens/help.h"

#include <stdlib.h>

enum {
    GHOST_LABEL_TICKS = 200,
    TRACK_STEP_TICKS = 10,
    TRACK_AHEAD_TICKS = 400, /* how much of the real flight shows before a try in practice */
};

static int seat_of(const Debrief *debrief)
{
    return seats_first(debrief->screen->local);
}

static bool applies(const Debrief *debrief)
{
    const Game *game = debrief->screen->live->session->game;
    return seats_count(debrief->screen->local) == 1 && (game->debrief || debrief->judge);
}

static TurningPoint turning_point(const Debrief *debrief)
{
    const Session *session = debrief->screen->live->session;
    TurningPoint point = {0};
    if (debrief->notes)
        point =
            session->game->debrief->turning_point(debrief->notes, session->state, seat_of(debrief));
    return point.lines[0][0] || !debrief->judge ? point : debrief->judge(debrief->judge_context);
}

static void forget(void *self, LiveGame *live)
{
    Debrief *debrief = self;
    (void)live;
    history_clear(&debrief->history);
    free(debrief->notes);
    debrief->notes = NULL;
    debrief->looking = false;
}

static void follow(Debrief *debrief, const Session *session)
{
    if (!applies(debrief))
        return;
    if (debrief->notes)
        session->game->debrief->follow(debrief->notes, session->state, seat_of(debrief));
    if (!history_is_due(&debrief->history, session) || live_game_over(debrief->screen->live))
        return;
    const TurningPoint point = turning_point(debrief);
    history_add(&debrief->history, session, seat_of(debrief), point.tick - point.lead_in_ticks);
}

static void began(void *self, LiveGame *live)
{
    Debrief *debrief = self;
    const GameDebrief *part = live->session->game->debrief;
    forget(debrief, live);
    debrief->notes = part && applies(debrief) ? calloc(1, part->size) : NULL;
    follow(debrief, live->session);
}

/* The later rounds of a mission's series are not announced as begun. */
static void stepped(void *self, LiveGame *live)
{
    if (live->session->new_round)
        began(self, live);
    else
        follow(self, live->session);
}

static bool offers_practice(const Debrief *debrief, const TurningPoint *point)
{
    return debrief->history.count > 0 && point->lines[0][0] &&
           (point->settled || live_game_over(debrief->screen->live));
}

static void draw_mark(const TurningPoint *point, Scene *scene)
{
    if (point->marked)
        scene_add(scene, (Shape){SHAPE_RING, ROLE_ACCENT, point->at, 0.06, .ascii_char = ':',
                                 .large = true});
}

static void draw_track(const History *history, Role role, int from_tick, int to_tick, Scene *scene)
{
    Vec at;
    for (int tick = from_tick; tick <= to_tick && history_position(history, tick, &at);
         tick += TRACK_STEP_TICKS)
        scene_dot(scene, role, at, '.');
}

/* Returns the text with the name of a key in the place of each {action}. It is valid until the next
 * call. */
static const char *with_keys(const GameScreen *screen, const char *text)
{
    static char whole[HELP_TEXT_SIZE];
    char partly[HELP_TEXT_SIZE];
    hints_expand(text, &screen->app->settings.keymap, RESULT_ACTIONS, partly, sizeof partly);
    hints_expand(partly, &screen->app->settings.keymap, COMMON_ACTIONS, whole, sizeof whole);
    return whole;
}

static bool is_won(const Debrief *debrief)
{
    const LiveGame *live = debrief->screen->live;
    const Session *session = live->session;
    return live->finished ? session->attempt->status == ATTEMPT_WON
                          : session->game->outcome(session->state).winner == seat_of(debrief);
}

static void draw_card(const Debrief *debrief, const TurningPoint *point, Scene *scene)
{
    const LiveGame *live = debrief->screen->live;
    /* The result of a try ends with its keys, which stay last. */
    const Caption keys = live->finished ? scene->banner[--scene->banner_count] : (Caption){0};
    for (int i = 0; i < TURNING_POINT_LINES; i++)
        scene_banner(scene, ROLE_FUEL, "%s", point->lines[i]);
    scene_banner(scene, ROLE_ACCENT, "%s",
                 with_keys(debrief->screen, point->marked ? "{practise} practise from just before"
                                                          : "{practise} practise this arena"));
    if (keys.text[0])
        scene_banner(scene, keys.role, "%s", keys.text);
    if (!is_won(debrief)) /* the large letters would hide the lesson */
        scene->headline[0] = '\0';
    if (!point->marked)
        return;
    draw_mark(point, scene);
    if (point->at_fuel)
        scene_glyph(scene, ROLE_ACCENT, point->at, U'◇', '+');
    scene->focus = point->at;
    scene->focus_explains = !is_won(debrief);
}

static void draw_route(const Debrief *debrief, Scene *scene)
{
    const Game *game = debrief->screen->live->session->game;
    const int end = game->debrief->draw_route(debrief->notes, seat_of(debrief), scene);
    if (end == 0)
        return;
    draw_track(&debrief->history, ROLE_PLAIN, debrief->history.moments[0].tick, end, scene);
    scene_panel_prose(&scene->left, ROLE_ACCENT, "%s",
                      with_keys(debrief->screen, debrief->looking ? "{look} shows the result."
                                                                  : "{look} hides the result."));
}

/* A mission that has earned every star has nothing to teach. */
static bool is_perfect(const Attempt *attempt)
{
    return attempt && !attempt->date && stars_count(attempt->stars) == MISSION_STARS;
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const Debrief *debrief = self;
    const TurningPoint point = turning_point(debrief);
    const bool offered = offers_practice(debrief, &point);
    if (offered && !live_game_over(live))
        scene_caption(&scene->advice, ROLE_PLAIN, "%s",
                      with_keys(debrief->screen, "Dodge for a draw · {practise} practise"));
    if (!live_game_over(live) || debrief->history.count == 0 || is_perfect(live->session->attempt))
        return;
    if (offered && scene->banner_count > 0)
        draw_card(debrief, &point, scene);
    /* A mode that judges for itself has a better measure than the game's estimate. */
    if (debrief->notes && !debrief->judge)
        draw_route(debrief, scene);
    if (debrief->looking)
        scene_clear_banner(scene);
}

const ListenerType DEBRIEF_LISTENER = {began, stepped, .draw = draw, .close = forget};

/* The screen for practice. */

typedef struct {
    GameScreen screen;
    Session session;
    LiveGame live;
    Goals goals;
    const Debrief *real; /* of the game beneath, which stands still meanwhile */
    TurningPoint point;
    int moment; /* the index in the history from which each try starts */
} Practice;

static void start_try(Practice *practice)
{
    LiveGame *live = &practice->live;
    history_restore(&practice->real->history, practice->moment, &practice->session);
    live_game_jumped(live);
    live_game_pause(live, false);
    live_game_begin(live);
    live->finished = false;
    live->held = true;
}

static Transition practice_event(GameScreen *screen, const Event *event)
{
    Practice *practice = (Practice *)screen;
    const LiveGame *live = screen->live;
    const int action = app_action(screen->app, COMMON_ACTIONS, event);
    const bool practises = app_action(screen->app, RESULT_ACTIONS, event) == RESULT_PRACTISE;
    if (practises || action == COMMON_RETRY) {
        if (practises && live->held)
            practice->moment = int_max(0, practice->moment - 1);
        start_try(practice);
        return go(GO_NOWHERE);
    }
    if (action == COMMON_SAVE) {
        if (live->clock.paused)
            app_notify(screen->app, "Practice is not saved.");
        return go(GO_NOWHERE);
    }
    if ((action == COMMON_CONFIRM && live_game_over(live)) ||
        (action == COMMON_PAUSE && !live->clock.paused && (live->held || live_game_over(live))))
        return go(GO_BACK);
    return practice->session.attempt ? goals_event(&practice->goals, event) : go(GO_UNHANDLED);
}

static int daily_score_of(const Session *session)
{
    const Attempt *attempt = session->attempt;
    return daily_score(attempt->kind, attempt->counts.ticks,
                       daily_spent(attempt->kind, session->state));
}

static void show_daily_result(const Practice *practice, Scene *scene)
{
    const Session *real = practice->real->screen->live->session;
    const Attempt *attempt = practice->session.attempt;
    const int score = daily_score_of(&practice->session);
    const int gain = daily_score_of(real) - score;
    char text[SCENE_WORD_SIZE];
    Caption reason;
    goals_take_banner(&practice->goals, &reason);
    scene_headline(scene, "%s", attempt->status == ATTEMPT_WON ? "DONE" : "MISSED");
    if (attempt->status != ATTEMPT_WON) {
        scene_banner(scene, ROLE_WARNING, "NOT THIS TIME");
        return;
    }
    daily_format_score(attempt->kind, score, text);
    scene_banner(scene, ROLE_FUEL, "DONE in %s", text);
    daily_format_score(attempt->kind, abs(gain), text);
    if (real->attempt->status == ATTEMPT_WON && gain != 0)
        scene_banner(scene, ROLE_PLAIN, "%s %s than your real run", text,
                     gain > 0 ? "better" : "worse");
}

static void draw_ghost(Vec at, bool labelled, Scene *scene)
{
    scene_glyph(scene, ROLE_VIOLET, at, U'●', 'o');
    if (labelled)
        scene_label(scene, ROLE_VIOLET, at, "your real run");
}

static void draw_real_flight(const Practice *practice, Scene *scene)
{
    const History *history = &practice->real->history;
    const int tick = practice->session.tick + practice->live.ticks_ahead;
    Vec at;
    if (practice->live.held)
        draw_track(history, ROLE_VIOLET, tick, tick + TRACK_AHEAD_TICKS, scene);
    else if (history_position(history, tick, &at))
        draw_ghost(at, tick < history->moments[practice->moment].tick + GHOST_LABEL_TICKS, scene);
    if (tick <= practice->point.tick + TRACK_AHEAD_TICKS / 2)
        draw_mark(&practice->point, scene);
}

static void annotate_practice(const GameScreen *screen, LayoutHints *hints)
{
    const Practice *practice = (const Practice *)screen;
    const LiveGame *live = screen->live;
    const Keymap *keymap = &screen->app->settings.keymap;
    Scene *scene = &screen->app->scene;
    const Attempt *attempt = practice->session.attempt;
    Goals goals = practice->goals; /* a copy, since drawing a briefing would turn its pages */
    if (attempt)
        goals_change_hints(&goals, hints);
    if (attempt && attempt->date)
        daily_draw(attempt->kind, practice->session.state, scene);
    if (attempt && !attempt->date)
        mission_draw(&goals, 0, scene);
    else if (attempt && live->finished)
        show_daily_result(practice, scene);
    hints->bar.count = 0;
    hints_add_action(&hints->bar, keymap, RESULT_ACTIONS, RESULT_PRACTISE, NULL);
    hints_add_common(&hints->bar, keymap, COMMON_MENU, "back");
    hints_add_common(&hints->bar, keymap, COMMON_HELP, NULL);
    const Caption clock = scene->title;
    scene_caption(&scene->title, ROLE_VIOLET, "PRACTICE%s%s", clock.text[0] ? " · " : "",
                  clock.text);
    if (live_game_over(live)) {
        scene_banner(scene, ROLE_FAINT, "Practice does not count.");
        scene_banner(scene, ROLE_ACCENT, "%s",
                     with_keys(screen, "{practise} again · {confirm} back"));
        return;
    }
    draw_real_flight(practice, scene);
    game_view_announce(screen->app, live, screen->local);
    if (live->held)
        scene_caption(&scene->advice, ROLE_PLAIN, "%s",
                      with_keys(screen, practice->moment > 0
                                            ? "Your first key starts it · {practise} earlier"
                                            : "Your first key starts it · {menu} back"));
}

static void close_practice(GameScreen *screen, bool last)
{
    Practice *practice = (Practice *)screen;
    (void)last;
    live_game_close(&practice->live);
    session_close(&practice->session);
}

/* Starts a session with the same game, pilots and goals. A moment then gives it its state. */
static bool start_like(Session *session, const Session *real, Error *error)
{
    Setup setup = {real->game, real->revision, .seat_count = real->seat_count};
    for (int seat = 0; seat < real->seat_count; seat++)
        setup.pilots[seat] = real->seats[seat].pilot;
    if (!session_start(session, &setup, error))
        return false;
    session->attempt = real->attempt ? calloc(1, sizeof *session->attempt) : NULL;
    return session->attempt || !real->attempt || error_system(error, "cannot start practice");
}

static Screen practice_screen(const Debrief *real, const TurningPoint *point, Error *error)
{
    static const GameMode mode = {practice_event, .annotate = annotate_practice,
                                  .close = close_practice};
    App *app = real->screen->app;
    const Screen screen = game_screen_new(app, &mode, sizeof(Practice), error);
    Practice *practice = screen.self;
    if (!practice)
        return screen;
    LiveGame *live = &practice->live;
    practice->real = real;
    practice->point = *point;
    practice->moment = history_find(&real->history, point->tick - point->lead_in_ticks);
    practice->goals = (Goals){&practice->screen, .briefed = true};
    practice->screen.local = real->screen->local;
    live->source = &SESSION_SOURCE;
    game_screen_show(&practice->screen, live, false);
    if (!start_like(&practice->session, real->screen->live->session, error) ||
        !live_game_attach(live, &practice->session, error))
        return screen_close(screen, app, false);
    if (practice->session.attempt)
        live_game_listen(live, &GOALS_LISTENER, &practice->goals);
    start_try(practice);
    return screen;
}

Transition debrief_event(Debrief *debrief, const Event *event)
{
    App *app = debrief->screen->app;
    Error error;
    const int action = app_action(app, RESULT_ACTIONS, event);
    if (action == RESULT_LOOK && debrief->history.count > 0 &&
        live_game_over(debrief->screen->live)) {
        debrief->looking = !debrief->looking;
        return go(GO_NOWHERE);
    }
    if (action != RESULT_PRACTISE)
        return go(GO_UNHANDLED);
    const TurningPoint point = turning_point(debrief);
    if (!offers_practice(debrief, &point))
        return go(GO_UNHANDLED);
    return go_into(app, practice_screen(debrief, &point, &error), &error);
}
