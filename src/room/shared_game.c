#include "room/shared_game.h"

#include "games/voyage.h"
#include "os/entropy.h"
#include "room/lobby.h"
#include "text/utf8.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#define RESULT_SECONDS 3.0         /* the result shows for this long before the lobby covers it */
#define VOYAGE_RESULT_SECONDS 20.0 /* a voyage's result has more to read */

static Pilot pilot_for_seat(const SharedGame *shared, int seat)
{
    const Game *game = shared->session.game;
    const Claim *claim = &shared->claims[seat];
    const Pilot *present = &shared->session.seats[seat].pilot;
    const bool empty = shared->lobby.players[seat].presence == PRESENCE_NONE;
    if (empty && game_substitute(game)) {
        Pilot substitute = pilot_builtin(game_substitute(game));
        substitute.guarded = game->guard != NULL;
        return present->kind == PILOT_BUILTIN ? *present : substitute;
    }
    if (empty && shared->lobby.opponent > 0)
        return pilot_builtin(game->pilots[shared->lobby.opponent - 1]);
    return pilot_person(claim->guard, claim->aim);
}

/* Makes the session's seats agree with the lobby's. */
static void fill_seats(SharedGame *shared)
{
    Session *session = &shared->session;
    Error error;
    shared->lobby.seat_count = session->seat_count;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Pilot pilot = pilot_for_seat(shared, seat);
        const char *name = shared->lobby.players[seat].name;
        if (!session_hand_over(session, seat, pilot, &error))
            live_game_warn(&shared->live, "fill a seat", &error);
        if (pilot.kind == PILOT_PERSON)
            utf8_format(session->seats[seat].name, SEAT_NAME_SIZE, "%s",
                        name[0] ? name : PILOT_PERSON_NAME);
    }
    shared->changed = true;
}

static void vacate(SharedGame *shared, SeatSet seats)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(seats, seat))
            shared->lobby.players[seat] = (Player){0};
}

static void unready_all(SharedGame *shared)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        shared->lobby.players[seat].ready = false;
}

/* Reserves the seats of the players whom a save names, until those players join. */
static void keep_saved_seats(SharedGame *shared)
{
    const Session *session = &shared->session;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Seat *saved = &session->seats[seat];
        if (saved->pilot.kind != PILOT_PERSON || strcmp(saved->name, PILOT_PERSON_NAME) == 0)
            continue;
        shared->lobby.players[seat].presence = PRESENCE_GONE;
        shared->claims[seat] = (Claim){.guard = saved->pilot.guarded, .aim = saved->pilot.aim};
        lobby_name_player(&shared->lobby, seat, player_name_default(saved->name).text);
    }
}

/* Returns the seat with the most points, or NO_SEAT for a tie. */
static int leader(const Session *session)
{
    int best_points = INT_MIN;
    int found = NO_SEAT;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const int points = session->game->sharing->points(session->state, seat);
        if (points >= best_points)
            found = points > best_points ? seat : NO_SEAT;
        best_points = int_max(best_points, points);
    }
    return found;
}

static void award_win(void *self, LiveGame *live)
{
    SharedGame *shared = self;
    const int winner = leader(live->session);
    if (winner != NO_SEAT && shared->lobby.players[winner].presence != PRESENCE_NONE)
        shared->lobby.players[winner].wins++;
    unready_all(shared);
}

/* Takes over the session, which then waits for the players to be ready. */
static bool replace_session(SharedGame *shared, Session *session, Error *error)
{
    session_close(&shared->session);
    shared->session = *session;
    *session = (Session){0};
    session_drop_attempt(&shared->session);
    if (!live_game_attach(&shared->live, &shared->session, error))
        return false;
    shared->live.countdown = 0;
    live_game_pause(&shared->live, true);
    return autosave_open(&shared->autosave, shared->options.paths, &shared->session,
                         shared->options.autosave, error);
}

bool shared_game_open(SharedGame *shared, Session *session, SharedOptions options, Error *error)
{
    static const ListenerType wins = {.ended = award_win};
    const Session *own = &shared->session;
    shared->options = options;
    shared->options.autosave.in_room = true;
    shared->live.source = &SESSION_SOURCE;
    if (!replace_session(shared, session, error))
        return false;
    if (!own->game->sharing || (own->seat_count < ROOM_MIN_SEATS && !session_can_grow(own)))
        return error_set(error, "this game of %s is for one, and cannot be hosted",
                         own->game->title);
    live_game_listen(&shared->live, &AUTOSAVE_LISTENER, &shared->autosave);
    live_game_listen(&shared->live, &wins, shared);
    if (options.listener.type)
        live_game_listen(&shared->live, options.listener.type, options.listener.self);
    shared->lobby =
        (Lobby){.kind = options.kind,
                .folder_hash = lobby_folder_hash(options.paths->state),
                .paused = true,
                .resumed = options.resumed && !session_over(own),
                .rule_set = options.resumed ? LOBBY_SAVED_RULES : options.setup.rule_set,
                .ship = options.setup.ship,
                .difficulty = options.setup.difficulty,
                .seat_count = own->seat_count};
    shared->first_seat = int_max(0, seats_first(session_people(own)));
    keep_saved_seats(shared);
    fill_seats(shared);
    return true;
}

bool shared_game_close(SharedGame *shared)
{
    const bool saved = autosave_close(&shared->autosave, &shared->live);
    live_game_close(&shared->live);
    session_close(&shared->session);
    return saved;
}

/* Moves each connected player beyond `seat_count` to an empty seat, or else to an absent
 * player's. */
static void compact_seats(SharedGame *shared, int seat_count, SeatMoves *moves)
{
    Lobby *lobby = &shared->lobby;
    const SeatSet remaining = seat_bit(seat_count) - 1;
    for (int from = seat_count; from < lobby->seat_count; from++) {
        if (!seats_have(lobby_connected(lobby), from))
            continue;
        const SeatSet empty = lobby_seats(lobby, PRESENCE_NONE) & remaining;
        const int to = seats_first(empty ? empty : lobby_seats(lobby, PRESENCE_GONE) & remaining);
        assert(to != NO_SEAT);
        lobby->players[to] = lobby->players[from];
        shared->claims[to] = shared->claims[from];
        moves->to[from] = to;
    }
    vacate(shared, ~remaining);
}

/* Replaces the present game with a new one. An unfinished game is saved first. */
static bool replace_game(SharedGame *shared, Setup setup, SeatMoves *moves)
{
    const Setup *first = &shared->options.setup;
    Session session;
    Error error;
    if (shared->begun || shared->options.resumed) {
        shared->options.setup.seed = entropy_seed();
        shared->options.resumed = false;
        shared->options.autosave.origin = NULL;
    }
    setup.seed = first->seed;
    if (setup.game == first->game) { /* keep the host's options that the lobby does not offer */
        setup.map = first->map;
        setup.rounds = first->rounds;
        setup.first_to = first->first_to;
    }
    for (int seat = 0; seat < setup.seat_count; seat++)
        setup.pilots[seat] = pilot_person(false, false);
    if (!session_start(&session, &setup, &error)) {
        live_game_warn(&shared->live, "change the game", &error);
        return false;
    }
    if (shared->begun) /* a replay holds one game */
        shared->options.autosave.record = NULL;
    autosave_close(&shared->autosave, &shared->live);
    if (!replace_session(shared, &session, &error))
        live_game_warn(&shared->live, "change the game", &error);
    shared->begun = false;
    shared->lobby.round++;
    shared->lobby.rule_set = setup.rule_set;
    shared->lobby.ship = setup.ship;
    shared->lobby.difficulty = setup.difficulty;
    compact_seats(shared, setup.seat_count, moves);
    fill_seats(shared);
    return true;
}

static void choose(SharedGame *shared, Request request, SeatMoves *moves)
{
    Lobby *lobby = &shared->lobby;
    const Game *game = shared->session.game;
    const int step = request.backwards ? -1 : 1;
    if (lobby->playing || !lobby_offers(lobby, game, request.choice))
        return;
    if (request.choice == CHOICE_OPPONENT) {
        lobby->opponent = lobby_next_opponent(lobby, game, step);
        fill_seats(shared);
    } else {
        const Setup setup = lobby_next_setup(lobby, game, request.choice, step);
        if (setup.game == game && setup.seat_count == lobby->seat_count &&
            (request.choice == CHOICE_GAME || request.choice == CHOICE_SEATS))
            return;
        lobby->opponent = 0;
        replace_game(shared, setup, moves);
    }
    unready_all(shared); /* they were ready for the old choice */
}

static void begin_play(SharedGame *shared)
{
    LiveGame *live = &shared->live;
    if (!shared->lobby.resumed || shared->lobby.opponent > 0)
        vacate(shared, lobby_seats(&shared->lobby, PRESENCE_GONE));
    fill_seats(shared);
    if (!shared->begun)
        live_game_begin(live);
    shared->begun = shared->lobby.playing = true;
    shared->lobby.resumed = false;
    shared->lobby_at = 0;
    if (session_over(live->session)) {
        live_game_next_round(live);
        shared->lobby.round++;
    }
}

/* A game with no substitute needs somebody in every seat that is a person's. */
static bool enough_are_ready(const SharedGame *shared, bool under_way)
{
    const Lobby *lobby = &shared->lobby;
    const Session *session = &shared->session;
    const SeatSet ready = lobby_ready(lobby);
    SeatSet needed =
        under_way || lobby->kind == ROOM_PUBLIC ? 0 : lobby_seats(lobby, PRESENCE_HERE);
    if (!game_substitute(session->game))
        needed =
            under_way || lobby->opponent == 0 ? session_people(session) : lobby_connected(lobby);
    return ready != 0 && (needed & ~ready) == 0;
}

/* Starts or stops play, to match who is there and ready. */
static void start_or_pause(SharedGame *shared)
{
    LiveGame *live = &shared->live;
    Session *session = &shared->session;
    Lobby *lobby = &shared->lobby;
    if ((!lobby->playing || session_over(session)) && enough_are_ready(shared, false))
        begin_play(shared);
    for (int seat = 0; seat < session->seat_count; seat++)
        session->seats[seat].absent = game_substitute(session->game) &&
                                      session->seats[seat].pilot.kind == PILOT_PERSON &&
                                      !lobby->players[seat].ready;
    lobby->paused = !lobby->playing || (!session_over(session) && !enough_are_ready(shared, true));
    if (lobby->paused != live->clock.paused) {
        live_game_pause(live, lobby->paused);
        live_game_count_down(live);
    }
}

/* A game that has not begun starts afresh, so that its opening suits the number of seats. */
static bool add_seat(SharedGame *shared)
{
    Session *session = &shared->session;
    Error error;
    if (!session_can_grow(session))
        return false;
    if (!shared->begun && !shared->options.resumed) {
        Setup setup = lobby_setup(&shared->lobby, session->game);
        setup.seat_count = session->seat_count + 1;
        return replace_game(shared, setup, &(SeatMoves){0});
    }
    if (!session_add_seat(session, pilot_person(false, false), &error))
        return false;
    shared->lobby.seat_count = session->seat_count;
    shared->changed = true;
    live_game_stepped(&shared->live);
    return true;
}

static int free_seat(SharedGame *shared)
{
    const Lobby *lobby = &shared->lobby;
    const SeatSet empty = lobby_seats(lobby, PRESENCE_NONE);
    const SeatSet gone = lobby_seats(lobby, PRESENCE_GONE);
    if (shared->first_seat != NO_SEAT)
        return shared->first_seat;
    if (empty)
        return seats_first(empty);
    if (add_seat(shared))
        return lobby->seat_count - 1;
    if (lobby->kind == ROOM_CHALLENGE)
        return NO_SEAT;
    /* In a game that waits for every player, a newcomer may replace a stalled one. */
    if (!gone && !game_substitute(shared->session.game))
        return seats_first(lobby_seats(lobby, PRESENCE_STALLED));
    return seats_first(gone);
}

/* The first to come is the host, who cannot be asked while the room is opening. */
SeatSet shared_game_doubtful_seats(const SharedGame *shared, const Claim *newcomer)
{
    const Lobby *lobby = &shared->lobby;
    const SeatSet own = lobby_returning_seats(lobby, shared->claims, newcomer);
    if (!own || newcomer->seat != CLAIM_ANY_SEAT || lobby->kind != ROOM_FRIENDS ||
        shared->first_seat != NO_SEAT)
        return 0;
    const bool known =
        newcomer->name.chosen || (newcomer->identity && shared->claims[seats_first(own)].identity);
    const bool may_be_new = lobby_seats(lobby, PRESENCE_NONE) || session_can_grow(&shared->session);
    return seats_count(own) > 1 || (!known && may_be_new) ? own : 0;
}

int shared_game_sit(SharedGame *shared, const Claim *newcomer)
{
    const int own = seats_first(lobby_returning_seats(&shared->lobby, shared->claims, newcomer));
    const int seat = own != NO_SEAT ? own : free_seat(shared);
    if (seat == NO_SEAT)
        return seat;
    Player *player = &shared->lobby.players[seat];
    Claim *claim = &shared->claims[seat];
    if (own == NO_SEAT) { /* a returning player keeps their wins and assists */
        *player = (Player){0};
        lobby_name_player(&shared->lobby, seat, newcomer->name.text);
        *claim = (Claim){.guard = newcomer->guard && shared->options.guard, .aim = newcomer->aim};
    }
    claim->account = newcomer->account;
    claim->name = newcomer->name;
    claim->identity = newcomer->identity;
    player->presence = PRESENCE_HERE;
    player->ready = false;
    shared->first_seat = NO_SEAT;
    fill_seats(shared);
    session_input(&shared->session, seat, (Input){.kind = INPUT_RELEASE_ALL});
    start_or_pause(shared);
    return seat;
}

void shared_game_leave(SharedGame *shared, int seat, bool dropped)
{
    Player *player = &shared->lobby.players[seat];
    const bool kept = dropped && shared->lobby.kind != ROOM_FRIENDS;
    player->presence = PRESENCE_GONE;
    player->ready = false;
    shared->left_by_choice =
        (shared->left_by_choice & ~seat_bit(seat)) | (dropped ? 0 : seat_bit(seat));
    if (!shared->begun && !shared->options.resumed && !kept) {
        vacate(shared, seat_bit(seat));
        fill_seats(shared);
    }
    start_or_pause(shared);
}

SeatSet shared_game_held_seats(const SharedGame *shared)
{
    return lobby_connected(&shared->lobby) |
           (lobby_seats(&shared->lobby, PRESENCE_GONE) & ~shared->left_by_choice);
}

static void apply_input(SharedGame *shared, int seat, Input input)
{
    Session *session = &shared->session;
    if (input.action >= game_action_count(session->game))
        return;
    /* A steering key takes the seat back from the substitute. */
    if (shared->lobby.playing && !session_over(session) && session->seats[seat].absent &&
        input_is_deliberate(input))
        shared->lobby.players[seat].ready = true;
    /* A key that comes before the player is at the controls takes no card. */
    if (session_choosing(session) && input_is_deliberate(input) &&
        (shared->lobby.paused || session->seats[seat].absent))
        return;
    session_input(session, seat, input);
    shared->claims[seat].guard = session->seats[seat].pilot.guarded;
}

SeatMoves shared_game_request(SharedGame *shared, int seat, Request request)
{
    Player *player = &shared->lobby.players[seat];
    SeatMoves moves;
    for (int each = 0; each < MAX_SEATS; each++)
        moves.to[each] = each;
    player->presence = request.kind == REQUEST_STALLED ? PRESENCE_STALLED : PRESENCE_HERE;
    if (request.kind == REQUEST_INPUT) {
        apply_input(shared, seat, request.input);
    } else if (request.kind == REQUEST_CHOOSE) {
        choose(shared, request, &moves);
    } else if (request.kind == REQUEST_READY) {
        player->ready = true;
    } else if (request.kind == REQUEST_LOBBY) {
        if (lobby_may_stop_waiting(&shared->lobby, &shared->session))
            shared->lobby.playing = player->ready = false;
    } else if (request.kind != REQUEST_ALIVE) {
        player->ready = false;
        session_input(&shared->session, seat, (Input){.kind = INPUT_RELEASE_ALL});
    }
    start_or_pause(shared);
    return moves;
}

int shared_game_overdue_seat(const SharedGame *shared)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(shared->awaited, seat) && shared->waited[seat] >= ROOM_WAIT_SECONDS)
            return seat;
    return NO_SEAT;
}

static double seconds_left_to_wait(const SharedGame *shared)
{
    double left = ROOM_WAIT_SECONDS;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(shared->awaited, seat))
            left = lesser(left, ROOM_WAIT_SECONDS - shared->waited[seat]);
    return left;
}

/* Within a rated round, time that was waited is won back only by playing for as long. Otherwise a
 * player could start the countdown afresh by coming back for a moment. */
void shared_game_count_wait(SharedGame *shared, double now)
{
    Lobby *lobby = &shared->lobby;
    const double passed = now - shared->counted_at;
    const bool rated =
        lobby->kind == ROOM_CHALLENGE && lobby->playing && !session_over(&shared->session);
    const bool moving = !lobby->paused && shared->live.countdown == 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (seats_have(shared->awaited, seat))
            shared->waited[seat] += passed;
        else
            shared->waited[seat] = rated ? greater(0, shared->waited[seat] - moving * passed) : 0;
    shared->counted_at = now;
    shared->awaited = lobby_awaited(lobby, &shared->session);
    if (lobby->kind == ROOM_FRIENDS && shared_game_overdue_seat(shared) != NO_SEAT) {
        lobby->playing = false;
        shared->awaited = 0;
        unready_all(shared);
    }
    lobby->wait_seconds = shared->awaited ? int_max(1, (int)ceil(seconds_left_to_wait(shared))) : 0;
}

void shared_game_advance(SharedGame *shared, double now)
{
    Error ignored; /* only a pilot's program can fail, and a room runs none */
    bool changed = false;
    live_game_advance(&shared->live, now, &changed, &ignored);
    if (shared->lobby.playing && session_over(&shared->session) && shared->lobby_at == 0)
        shared->lobby_at = now + (voyage_is_played(shared->session.game, shared->session.state)
                                      ? VOYAGE_RESULT_SECONDS
                                      : RESULT_SECONDS);
    if (shared->lobby_at > 0 && now >= shared->lobby_at) {
        shared->lobby.playing = false;
        shared->lobby_at = 0;
    }
    start_or_pause(shared);
    shared->lobby.saved = shared->autosave.has_save;
}

void shared_game_add_polls(const SharedGame *shared, PollSet *polls)
{
    live_game_add_polls(&shared->live, polls);
    if (shared->lobby_at > 0)
        poll_set_until(polls, shared->lobby_at);
    if (shared->lobby.wait_seconds > 0) /* the countdown's next second */
        poll_set_until(polls, shared->counted_at + seconds_left_to_wait(shared) -
                                  (shared->lobby.wait_seconds - 1));
}
