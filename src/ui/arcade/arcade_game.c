#include "ui/arcade/arcade_game.h"

#include "text/utf8.h"
#include "ui/arcade/arcade.h"

/* For one who plays round after round, each of which leaves a replay. */
#define SETTLE_SECONDS 60.0

static void warn(App *app, Error *error)
{
    error_prefix(error, "this game cannot go on the board");
    app_warn(app, error);
}

void arcade_game_start(App *app, const LiveGame *live, const Board *board)
{
    Arcade *arcade = app->arcade;
    char doing[BOARD_TEXT_SIZE];
    Error error;
    if (!arcade)
        return;
    Visit *visit = &arcade->visit;
    arcade->result_shows = false;
    utf8_format(doing, sizeof doing, "%s",
                board && board->kind == BOARD_DAILY ? "Daily" : live->session.game->title);
    if (board && board->kind != BOARD_DAILY)
        board_title(board, doing);
    if (visit->broadcast.live && app->now >= arcade->settle_at) {
        visit_settle(visit);
        arcade->settle_at = app->now + SETTLE_SECONDS;
    }
    visit_set_activity(visit, ACTIVITY_ALONE, doing, NO_ROOM);
    broadcast_start(&visit->broadcast, live);
    rival_line_up(&arcade->rival, &live->session);
    submission_abandon(&arcade->submission);
    if (!board || !visit->player.id)
        return;
    arcade->playing = *board;
    if (!submission_start(&arcade->submission, &live->session, &visit->limits, &error))
        warn(app, &error);
}

void arcade_game_step(App *app, const Session *session)
{
    Arcade *arcade = app->arcade;
    Error error;
    if (!arcade)
        return;
    broadcast_step(&arcade->visit.broadcast);
    rival_step(&arcade->rival);
    if (!submission_step(&arcade->submission, session, &error))
        warn(app, &error);
}

void arcade_game_submit(App *app, const Session *session, StarSet stars)
{
    Arcade *arcade = app->arcade;
    if (!arcade || !arcade->submission.recorder.active)
        return;
    arcade->submitted = arcade->playing;
    arcade->result_shows = true;
    arcade->rank = 0;
    submission_enter(&arcade->submission, session,
                     &(Result){arcade->playing, arcade->visit.player.id, stars},
                     &arcade->visit.limits);
}

void arcade_game_draw(App *app)
{
    const Arcade *arcade = app->arcade;
    char place[BOARD_TEXT_SIZE];
    if (!arcade)
        return;
    const int watchers = arcade->visit.broadcast.lobby.watchers;
    rival_draw(&arcade->rival, &app->scene);
    if (arcade->result_shows && arcade->rank > 0) {
        board_place(arcade->rank, place);
        scene_caption(&app->scene.title, ROLE_FUEL, "★ %s on the board ★", place);
    }
    if (watchers > 0)
        utf8_append(app->scene.title.text, SCENE_TEXT_SIZE, " · %d watching", watchers);
}

void arcade_game_end(App *app)
{
    Arcade *arcade = app->arcade;
    if (!arcade)
        return;
    arcade->result_shows = false;
    broadcast_stop(&arcade->visit.broadcast);
    submission_abandon(&arcade->submission);
    rival_close(&arcade->rival);
    visit_set_activity(&arcade->visit, ACTIVITY_MENU, VISIT_IN_MENU, NO_ROOM);
    visit_settle(&arcade->visit);
    arcade->look_at = 0;
}
