#include "ui/arcade/arcade.h"

#include "arcade/storage.h"
#include "os/date.h"
#include "play/attempt.h"
#include "store/config.h"
#include "store/replay.h"
#include "store/theme.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

#define REFRESH_SECONDS 2.0
#define ANNOUNCE_GAP_SECONDS 15.0  /* between notices of challenges, which hide part of a game */
#define RESULT_TIMEOUT_SECONDS 1.0 /* the wait, on leaving, for a result to be stored */

/* The least time between two checks of the quota during play, in which every round adds a
 * replay. */
#define QUOTA_SECONDS 60.0

static void copy_name(App *app)
{
    app->name.chosen = true;
    utf8_format(app->name.text, sizeof app->name.text, "%s", app->arcade->visit.self.name);
}

static void limit_frame_rate(App *app)
{
    Settings *settings = &app->settings;
    settings->max_fps = app->arcade->visit.limits.fps;
    settings->values[SETTING_FPS] = int_min(settings->values[SETTING_FPS], settings->max_fps);
}

static void load_settings(App *app)
{
    Settings own;
    Error error;
    if (!file_exists(app->paths.config))
        return;
    if (!config_load(&own, app->paths.config, true, NULL, &error)) {
        app_warn(app, &error);
        return;
    }
    for (int setting = 0; setting < SETTING_COUNT; setting++)
        if (own.stated[setting])
            app->settings.values[setting] = own.values[setting];
    app->settings.keymap = own.keymap;
    if (own.stated[SETTING_THEME] && theme_load(&app->theme, &app->paths, own.theme, &error))
        utf8_format(app->settings.theme, sizeof app->settings.theme, "%s", own.theme);
    if (app->settings.values[SETTING_FPS] > app->settings.max_fps)
        app_notify(app, "This arcade draws at most %d frames a second.", app->settings.max_fps);
    limit_frame_rate(app);
}

void arcade_adopt_player(App *app)
{
    const Visit *visit = &app->arcade->visit;
    copy_name(app);
    if (!visit->player.id)
        return;
    app->paths = players_paths(visit->player.id, &visit->limits);
    app->newcomer = !file_exists(app->paths.state);
    load_settings(app);
}

bool arcade_enter(App *app, const Limits *limits, Error *error)
{
    app->arcade = calloc(1, sizeof *app->arcade);
    if (!app->arcade)
        return error_system(error, "cannot start");
    app->venue = VENUE_ARCADE;
    app->arcade->visit.limits = *limits;
    if (!visit_open(&app->arcade->visit, error))
        return false;
    app->idle_seconds = limits->idle_seconds;
    app->max_width = limits->width;
    app->max_height = limits->height;
    limit_frame_rate(app);
    arcade_adopt_player(app);
    return true;
}

/* A rank is shown only once it is on the disk. */
static void poll_result(App *app, double seconds)
{
    Arcade *arcade = app->arcade;
    char place[BOARD_TEXT_SIZE];
    char title[BOARD_TEXT_SIZE];
    BackgroundResult result;
    if (!background_take(&arcade->submission.writer, seconds, &result))
        return;
    if (!result.done) {
        error_prefix(&result.error, "that result is not on the board");
        app_warn(app, &result.error);
    } else if (arcade->result_visible) {
        arcade->rank = result.value;
        app->needs_redraw = true;
    } else if (result.value > 0) {
        board_format_rank(result.value, place);
        board_title(&arcade->submitted, title);
        app_notify(app, "You are %s on the board: %s", place, title);
    }
}

void arcade_leave(App *app)
{
    Arcade *arcade = app->arcade;
    if (!arcade)
        return;
    poll_result(app, RESULT_TIMEOUT_SECONDS);
    if (arcade->submission.writer.busy)
        buffer_put(&app->exit_messages, "The boards are busy; your result is waiting its turn.\n");
    background_detach(&arcade->submission.writer);
    visit_close(&arcade->visit);
    free(arcade);
    app->arcade = NULL;
}

static void poll_quota_check(App *app)
{
    const Limits *limits = &app->arcade->visit.limits;
    BackgroundResult result;
    if (!background_take(&app->arcade->visit.quota_check, 0, &result))
        return;
    if (result.value == STORAGE_OVER_OWN_LIMIT)
        app_notify(app, "A player may keep %d MB here, so your oldest replays or saves have gone.",
                   limits->player_megabytes);
    else if (result.value == STORAGE_OVER_TOTAL)
        app_notify(app,
                   "This arcade has used all of its %d MB, so your oldest replays or saves "
                   "have gone.",
                   limits->total_megabytes);
    else if (!result.done)
        app_warn(app, &result.error);
}

static void announce_challenge(App *app)
{
    Arcade *arcade = app->arcade;
    const Visitor *challenger = visit_challenger(&arcade->visit);
    if (!challenger || challenger->challenge == arcade->announced ||
        app->now < arcade->announce_after)
        return;
    arcade->announced = challenger->challenge;
    arcade->announce_after = app->now + ANNOUNCE_GAP_SECONDS;
    app_notify(app, "%s challenges you to a duel. Answer in the menu.", challenger->name);
}

bool arcade_advance(App *app)
{
    Arcade *arcade = app->arcade;
    Error reason;
    if (!arcade)
        return true;
    const ArcadePlayer *player = &arcade->visit.player;
    const int rating = player->rating;
    const int watchers = arcade->visit.broadcast.watchers.count;
    poll_result(app, 0);
    poll_quota_check(app);
    const bool woken = visit_advance(&arcade->visit, app->now);
    app->needs_redraw = app->needs_redraw || watchers != arcade->visit.broadcast.watchers.count;
    if (!woken)
        return true;
    arcade->version++;
    if (player->banned || (arcade->visit.self.player && !player->id)) {
        error_set(&reason, "%s %s", arcade->visit.self.name,
                  player->banned ? "is banned from this arcade" : "has no account here any more");
        app_warn(app, &reason);
        return false;
    }
    if (player->rating != rating && player->rating != 0)
        app_notify(app, "Your rating is %d (%+d).", player->rating,
                   player->rating - (rating ? rating : RATING_START));
    copy_name(app);
    announce_challenge(app);
    return true;
}

void arcade_add_polls(const App *app, PollSet *polls)
{
    const Arcade *arcade = app->arcade;
    if (!arcade)
        return;
    visit_add_polls(&arcade->visit, app->now, polls);
    background_add_polls(&arcade->submission.writer, polls);
    if (arcade->refresh_at > app->now)
        poll_set_until(polls, arcade->refresh_at);
}

void arcade_refresh(App *app)
{
    Arcade *arcade = app->arcade;
    if (arcade->visit.self.activity == ACTIVITY_MENU && app->now < arcade->refresh_at)
        return;
    visit_set_activity(&arcade->visit, ACTIVITY_MENU, VISIT_IN_MENU, NO_ROOM);
    visit_refresh(&arcade->visit);
    arcade->refresh_at = app->now + REFRESH_SECONDS;
    arcade->version++;
}

static const char ENTRY_TASK[] = "put this game on the board";

bool arcade_prepare_race(App *app, const Board *board, const Entry *entry, Source text,
                         Session *start, Error *error)
{
    Race *race = &app->arcade->race;
    Replay replay;
    const Session *first = &replay.session;
    bool ready = replay_open(&replay, text, error) &&
                 ((first->game->position && entry->seat >= 0 && entry->seat < first->seat_count) ||
                  error_set(error, "that entry has no ghost"));
    Setup setup = {first->game, first->revision, .seat_count = first->seat_count};
    for (int seat = 0; ready && seat < MAX_SEATS; seat++)
        setup.pilots[seat] = seat == entry->seat ? settings_person(&app->settings)
                                                 : settings_opponent(&app->settings, first->game);
    ready = ready && session_start(start, &setup, error);
    if (ready) {
        memcpy(start->state, first->state, first->game->state_size);
        ghost_free(&race->ghost);
        *race = (Race){*board, *entry, session_hash(first)};
        replay_track(&replay, entry->seat, &race->ghost);
    }
    replay_close(&replay);
    return ready;
}

static void restart_ghost(void *self, LiveGame *live)
{
    Race *race = self;
    race->flying = race->ghost.ticks > 0 && session_hash(live->session) == race->start;
    race->tick = 0;
}

static void move_ghost(void *self, LiveGame *live)
{
    ((Race *)self)->tick++;
    if (live->session->snapshot && !live->session->attempt) /* the player has changed the level */
        restart_ghost(self, live);
}

static void draw_ghost(const void *self, const LiveGame *live, Scene *scene)
{
    const Race *race = self;
    const Vec at = ghost_position(&race->ghost, race->tick);
    char result[BOARD_TEXT_SIZE];
    (void)live;
    if (!race->flying)
        return;
    scene_glyph(scene, ROLE_VIOLET, at, '@', '@');
    scene_label(scene, ROLE_VIOLET, at, race->entry.name);
    board_format_result(&race->board, &race->entry, result);
    utf8_append(scene->title.text, SCENE_TEXT_SIZE, " · @ %s", result);
}

static void end_race(void *self, LiveGame *live)
{
    (void)live;
    ghost_free(&((Race *)self)->ghost);
}

static const ListenerType RACE_LISTENER = {restart_ghost, move_ghost, .draw = draw_ghost,
                                           .close = end_race};

/* Returns false if the game counts for no board. */
static bool find_board(const Session *session, Board *board)
{
    const Attempt *attempt = session->attempt;
    if (attempt && attempt->date) {
        *board = board_of_day(attempt->date);
        return attempt->date == date_today();
    }
    if (attempt) {
        *board = board_named(BOARD_MISSION, session->game, attempt->name);
        return attempt->in_campaign;
    }
    const Outcome outcome = session->game->outcome(session->state);
    *board = board_named(BOARD_SCORE, session->game, outcome.board);
    return session->game->ranking != RANK_WINS && scores_count(session);
}

static void start_entry(void *self, LiveGame *live)
{
    App *app = self;
    Arcade *arcade = app->arcade;
    Visit *visit = &arcade->visit;
    const bool has_board = find_board(live->session, &arcade->playing);
    char doing[BOARD_TEXT_SIZE];
    Error error;
    utf8_format(doing, sizeof doing, "%s",
                arcade->playing.kind == BOARD_DAILY ? "Daily" : live->session->game->title);
    if (has_board && arcade->playing.kind != BOARD_DAILY)
        board_title(&arcade->playing, doing);
    if (app->now >= arcade->quota_at) {
        visit_enforce_quota(visit);
        arcade->quota_at = app->now + QUOTA_SECONDS;
    }
    visit_set_activity(visit, ACTIVITY_ALONE, doing, NO_ROOM);
    submission_abandon(&arcade->submission);
    if (has_board && arcade->resumed)
        app_notify(app, "The boards take only games that were played in one go.");
    else if (has_board && visit->player.id &&
             !submission_start(&arcade->submission, live->session, &visit->limits, &error))
        live_game_warn(live, ENTRY_TASK, &error);
    arcade->result_visible = arcade->resumed = false;
}

static void stepped(void *self, LiveGame *live)
{
    App *app = self;
    const Session *session = live->session;
    Error error;
    if (session->snapshot && !session->new_round && !session->attempt) /* the level changed */
        start_entry(app, live);
    else if (!submission_step(&app->arcade->submission, session, &error))
        live_game_warn(live, ENTRY_TASK, &error);
}

static void submit(void *self, LiveGame *live)
{
    Arcade *arcade = ((App *)self)->arcade;
    const Attempt *attempt = live->session->attempt;
    if (!arcade->submission.recorder.active ||
        (attempt && (attempt->status != ATTEMPT_WON || attempt->practice)))
        return;
    arcade->submitted = arcade->playing;
    arcade->result_visible = true;
    arcade->rank = 0;
    submission_enter(
        &arcade->submission, live->session,
        &(BoardResult){arcade->playing, arcade->visit.player.id, attempt ? attempt->stars : 0},
        &arcade->visit.limits);
}

static void draw_rank(const void *self, const LiveGame *live, Scene *scene)
{
    const Arcade *arcade = ((const App *)self)->arcade;
    char place[BOARD_TEXT_SIZE];
    (void)live;
    if (!arcade->result_visible || arcade->rank == 0)
        return;
    board_format_rank(arcade->rank, place);
    scene_caption(&scene->title, ROLE_FUEL, "★ %s on the board ★", place);
}

/* The game's own files have been written by now, so the quota counts them. */
static void leave_game(void *self, LiveGame *live)
{
    Arcade *arcade = ((App *)self)->arcade;
    (void)live;
    arcade->result_visible = false;
    submission_abandon(&arcade->submission);
    visit_set_activity(&arcade->visit, ACTIVITY_MENU, VISIT_IN_MENU, NO_ROOM);
    visit_enforce_quota(&arcade->visit);
    arcade->refresh_at = 0;
}

static const ListenerType ENTRY_LISTENER = {start_entry, stepped, submit, .draw = draw_rank,
                                            .close = leave_game};

void arcade_add_listeners(App *app, LiveGame *live, bool resumed)
{
    Arcade *arcade = app->arcade;
    arcade->resumed = resumed;
    arcade->quota_at = app->now + QUOTA_SECONDS;
    live_game_listen(live, &RACE_LISTENER, &arcade->race);
    live_game_listen(live, &ENTRY_LISTENER, app);
    live_game_listen(live, &BROADCAST_LISTENER, &arcade->visit.broadcast);
}
