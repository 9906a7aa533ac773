#include "ui/arcade/arcade.h"

#include "arcade/folder.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "os/signals.h"
#include "store/config.h"
#include "store/theme.h"
#include "text/utf8.h"

#include <stdlib.h>

#define REFRESH_SECONDS 2.0
#define ANNOUNCE_GAP_SECONDS 15.0  /* between notices of challenges, which hide part of a game */
#define RESULT_TIMEOUT_SECONDS 1.0 /* the wait, on leaving, for a result to be stored */

static void copy_name(App *app)
{
    app->identity = visit_identity(&app->arcade->visit);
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

bool arcade_enter(App *app, const Limits *limits, bool guests, Error *error)
{
    app->arcade = calloc(1, sizeof *app->arcade);
    if (!app->arcade)
        return error_system(error, "cannot start");
    app->venue = VENUE_ARCADE;
    app->arcade->visit.limits = *limits;
    app->arcade->visit.keys_may_be_guests = guests && !limits->invitation_only;
    if (!visit_open(&app->arcade->visit, error))
        return false;
    app->idle_seconds = limits->idle_seconds;
    app->max_width = limits->width;
    app->max_height = limits->height;
    limit_frame_rate(app);
    arcade_adopt_player(app);
    const ArcadePlayer *player = &app->arcade->visit.player;
    if (player->rated_at > player->seen)
        app_notify(app, "Your last duel was rated after you had gone: your rating is %d.",
                   player->rating);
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
    if (arcade->result_visible && (!result.done || result.value == 0))
        arcade->unranked_because =
            result.done ? "your earlier entry is as good" : "it could not be stored";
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

/* A line that has really been hung up has nobody to read its message. */
static const char *explain_dismissal(void)
{
    switch (signals_ending()) {
    case DISMISSAL_KICKED:
        return "The arcade's operator has ended your visit.\n";
    case DISMISSAL_REPLACED:
        return "This connection went silent, and your key has come in on another.\n";
    case DISMISSAL_RESTORE:
        return file_exists(TABLES_FILE) || file_exists(ARCADE_STAGING_FOLDER)
                   ? "The arcade is being restored from a backup. Connect again in a moment.\n"
                   : "The arcade has lost its database, and is starting afresh.\n";
    default:
        return "";
    }
}

void arcade_leave(App *app)
{
    Arcade *arcade = app->arcade;
    if (!arcade)
        return;
    buffer_put(&app->exit_messages, explain_dismissal());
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

/* Tells the player of a new challenge, and of an announced one that has gone unanswered. */
static void announce_challenge(App *app)
{
    Arcade *arcade = app->arcade;
    const Visit *visit = &arcade->visit;
    const Visitor *challenger = visit_challenger(visit);
    Visitor *announced = &arcade->announced;
    const Visitor *sender = visitors_at(&visit->visitors, announced->socket);
    if (announced->challenge && (!sender || sender->challenge != announced->challenge)) {
        if (announced->challenge != visit->self.answered)
            app_notify(app, "%s's challenge has lapsed.", announced->name);
        announced->challenge = 0;
    }
    if (!challenger || challenger->challenge == announced->challenge ||
        app->now < arcade->announce_after)
        return;
    *announced = *challenger;
    arcade->announce_after = app->now + ANNOUNCE_GAP_SECONDS;
    app_notify(app, "%s challenges you to a duel. Answer in the menu.", challenger->name);
    arcade->announced_until = app->notice_until;
}

void arcade_drop_announcement(App *app)
{
    if (app->notice_until == app->arcade->announced_until)
        app->notice[0] = '\0';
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
    announce_challenge(app);
    arcade->refresh_at = app->now + REFRESH_SECONDS;
    arcade->version++;
}
