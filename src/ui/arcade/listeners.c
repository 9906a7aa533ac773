#include "ui/arcade/listeners.h"

#include "arcade/tables.h"
#include "games/assets.h"
#include "os/date.h"
#include "play/attempt.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"

#include <string.h>

/* The least time between two checks of the quota during play, in which every round adds a
 * replay. */
#define QUOTA_SECONDS 60.0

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
        if (board_find_daily(board, &race->daily))
            while (replay_step(&replay))
                daily_track(race->daily.kind, replay.session.state, &race->ghost);
        /* Two voyages spend different times on their cards, so a ghost would show nothing. */
        else if (!board_is_of_voyages(board))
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
    const int tick = race->tick + live->ticks_ahead;
    char result[BOARD_TEXT_SIZE];
    if (!race->flying)
        return;
    const Vec at = race->daily.date ? daily_ghost_position(race->daily.kind, &race->ghost, 1,
                                                           live->session->state, tick)
                                    : ghost_position(&race->ghost, tick);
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

static const char TICKET_STEM[] = "entry";

/* Returns false unless a game with that outcome is of a published level. */
static bool find_level_board(const Outcome *outcome, Board *board)
{
    Database database;
    Error ignored; /* reading fails only while the disk is full, and then nothing is stored */
    tables_open(&database, DATABASE_QUICK_READ, &ignored);
    const PublishedLevel level = levels_find_played(&database, outcome->board);
    if (level.id)
        *board = level.board;
    return database_close(&database) && level.id;
}

/* Returns false if games of this kind have no board. A player's own level has none, and nor has a
 * challenge, whose seed somebody has chosen. */
static bool find_board(const Session *session, Board *board)
{
    const Attempt *attempt = session->attempt;
    const GameMaps *maps = session->game->maps;
    if (attempt && attempt->date) {
        *board = board_of_daily(attempt_daily(attempt));
        return true;
    }
    if (attempt) {
        *board = board_named(BOARD_MISSION, session->game, attempt->name);
        return attempt->in_campaign;
    }
    const Outcome outcome = session->game->outcome(session->state);
    *board = board_named(BOARD_SCORE, session->game, outcome.board);
    if (session->game->ranking == RANK_WINS || !outcome.board[0] || session_is_challenge(session))
        return false;
    return !maps || !maps->par || assets_find(maps->folder, outcome.board) >= 0 ||
           find_level_board(&outcome, board);
}

/* Whether a new round is sure to start as everybody's does, whatever the round before it was. A
 * level is opened anew, and results.c checks the start of a daily and of a voyage. */
static bool starts_afresh(const Session *session, const Board *board)
{
    if (!session->attempt || session->attempt->date)
        return board->kind != BOARD_SCORE || session->game->next_setup ||
               board_is_of_voyages(board);
    const Source *built_in = assets_at(MISSION_FOLDER, assets_find(MISSION_FOLDER, board->name));
    const Source file = session->attempt->file;
    return built_in && built_in->size == file.size &&
           memcmp(built_in->text, file.text, file.size) == 0;
}

/* A resumed game takes its first part from its ticket. Returns why the game will not be ranked, or
 * NULL. */
static const char *start_recording(App *app, const LiveGame *live)
{
    Arcade *arcade = app->arcade;
    const Session *session = live->session;
    const Limits *limits = &arcade->visit.limits;
    const Attempt *attempt = session->attempt;
    const int day =
        arcade->playing.kind == BOARD_LEVEL ? 0 : scores_board_day(arcade->playing.name);
    Replay first_part = {0};
    Error error;
    if (!arcade->visit.player.id)
        return "you are a guest";
    if (attempt && attempt->date && attempt->date != date_today())
        return "this daily is not today's";
    if (day != 0 && (arcade->resumed ? !results_day_is_open(day) : day != date_today()))
        return "its day is over";
    if (session->received)
        return "it is a shared save";
    if (attempt ? session->reseated : !scores_count(session))
        return "a seat has changed hands";
    if (!arcade->resumed && arcade->unproven && !starts_afresh(session, &arcade->playing))
        return "it follows a save that was not ranked";
    const bool whole = !arcade->resumed ||
                       ticket_open(&arcade->ticket, &app->paths, TICKET_STEM, session, &first_part);
    const bool recording =
        whole && (arcade->resumed
                      ? submission_resume(&arcade->submission, &first_part, session, limits, &error)
                      : submission_start(&arcade->submission, session, limits, &error));
    replay_close(&first_part);
    if (!whole)
        return "its first part was not kept";
    if (!recording)
        live_game_warn(live, ENTRY_TASK, &error);
    return recording ? NULL : "it could not be recorded";
}

static void start_entry(void *self, LiveGame *live)
{
    App *app = self;
    Arcade *arcade = app->arcade;
    Visit *visit = &arcade->visit;
    const bool has_board = find_board(live->session, &arcade->playing);
    char doing[BOARD_TEXT_SIZE];
    /* A save or a race may have older rules, or an earlier edition of its mission. */
    arcade->playing.revision = live->session->revision;
    if (live->session->attempt)
        arcade->playing.revision =
            mission_board_revision(live->session->attempt->mission, live->session->revision);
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
    ticket_use(&arcade->ticket);
    arcade->unranked_because =
        has_board && !session_over(live->session) ? start_recording(app, live) : NULL;
    if (arcade->resumed)
        arcade->unproven = !arcade->submission.recorder.active;
    /* A voyage takes too long for the player to learn this only at its end. */
    if ((arcade->resumed || arcade->unproven || board_is_of_voyages(&arcade->playing)) &&
        arcade->unranked_because)
        app_notify(app, "This game will not be on the board: %s.", arcade->unranked_because);
    arcade->result_visible = arcade->resumed = false;
}

static void stepped(void *self, LiveGame *live)
{
    App *app = self;
    Arcade *arcade = app->arcade;
    const Session *session = live->session;
    Error error;
    if (session->snapshot && !session->new_round && !session->attempt) { /* the level changed */
        start_entry(app, live);
    } else if (!ticket_use(&arcade->ticket)) {
        submission_abandon(&arcade->submission);
        arcade->unranked_because = "it went on at another terminal";
    } else if (session->attempt && attempt_is_assisted(session->attempt)) {
        submission_abandon(&arcade->submission);
        arcade->unranked_because = "you used the target key";
    } else if (!submission_step(&arcade->submission, session, &error)) {
        live_game_warn(live, ENTRY_TASK, &error);
        arcade->unranked_because = "it could not be recorded";
    }
}

static void leave_ticket(void *self, LiveGame *live)
{
    App *app = self;
    Arcade *arcade = app->arcade;
    Error error;
    if (!live_game_over(live) && !ticket_leave(&arcade->ticket, &app->paths, TICKET_STEM,
                                               &arcade->submission.recorder, live->session, &error))
        live_game_warn(live, "store the game so far for its board", &error);
}

/* A game at rest sends no frames, so the player may go on elsewhere before it notices that its line
 * has died. */
static bool leave_ticket_at_rest(void *self, LiveGame *live, double now)
{
    Arcade *arcade = ((App *)self)->arcade;
    const bool resting = session_resting(live->session);
    (void)now;
    if (resting && !arcade->resting)
        leave_ticket(self, live);
    arcade->resting = resting;
    return false;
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
    const Attempt *attempt = live->session->attempt;
    const bool finished = attempt ? attempt->status == ATTEMPT_WON : session_over(live->session);
    if (finished && arcade->unranked_because) {
        scene_banner(scene, ROLE_WARNING, "not on the board:");
        scene_banner(scene, ROLE_PLAIN, "%s", arcade->unranked_because);
    }
    if (!arcade->result_visible || arcade->rank == 0)
        return;
    board_format_rank(arcade->rank, place);
    scene_caption(&scene->title, ROLE_FUEL, "★ %s on the board ★", place);
}

/* The game's own files have been written by now, so the quota counts them. */
static void leave_game(void *self, LiveGame *live)
{
    Arcade *arcade = ((App *)self)->arcade;
    leave_ticket(self, live);
    arcade->ticket = (Ticket){0};
    arcade->result_visible = false;
    submission_abandon(&arcade->submission);
    visit_set_activity(&arcade->visit, ACTIVITY_MENU, VISIT_IN_MENU, NO_ROOM);
    visit_enforce_quota(&arcade->visit);
    arcade->refresh_at = 0;
}

static const ListenerType ENTRY_LISTENER = {start_entry,
                                            stepped,
                                            submit,
                                            .paused = leave_ticket,
                                            .advance = leave_ticket_at_rest,
                                            .draw = draw_rank,
                                            .close = leave_game};

void arcade_add_listeners(App *app, LiveGame *live, bool resumed)
{
    Arcade *arcade = app->arcade;
    arcade->resumed = resumed;
    arcade->unproven = false;
    arcade->quota_at = app->now + QUOTA_SECONDS;
    live_game_listen(live, &RACE_LISTENER, &arcade->race);
    live_game_listen(live, &ENTRY_LISTENER, app);
    live_game_listen(live, &BROADCAST_LISTENER, &arcade->visit.broadcast);
}
