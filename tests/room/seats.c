/* Who sits where in a room, when play starts and stops, and what is left when all have gone. */
#include "games/asteroids/asteroids.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/state.h"
#include "games/duel/duel.h"
#include "games/melee/melee.h"
#include "games/steering.h"
#include "os/descriptor.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save_folder.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

static const Lobby *const lobby = &peer_room.shared.lobby;
static const Session *const session = &peer_room.shared.session;
static Client *ann, *bob;

static void agree(void)
{
    peer_ask(ann, (Request){REQUEST_READY});
    peer_ask(bob, (Request){REQUEST_READY});
    ck_assert(lobby->playing && !lobby->paused);
}

static void gather(Setup setup)
{
    peer_open(setup);
    ann = peer_join("ann");
    bob = peer_join("bob");
}

static void start(const Game *game)
{
    gather((Setup){game, .seed = 7});
    agree();
    peer_pass(3);
}

static void drop(Client *client)
{
    client_close(client);
    peer_pass(0.1);
}

static void choose(Client *client, LobbyChoice choice, bool backwards)
{
    peer_ask(client, (Request){REQUEST_CHOOSE, .choice = choice, .backwards = backwards});
}

static void play_to_the_lobby(void)
{
    for (int second = 0; lobby->playing; second++) {
        REQUIRE(second < 200, "the round never ends");
        peer_pass(1);
    }
}

static void assert_follows(const Client *client)
{
    ck_assert(session_hash(&client->room.session) == session_hash(session));
}

static const char *only_file(const Paths *paths, const SaveFolder *folder)
{
    static char path[FILE_PATH_SIZE];
    Listing listing;
    save_folder_list(paths, folder, &listing);
    ck_assert_int_eq(listing.count, 1);
    save_folder_item_path(&listing, 0, path);
    return path;
}

TEST(play_waits_for_all_who_are_here_and_pilots_fill_the_other_seats)
{
    gather((Setup){&MELEE_GAME});
    peer_ask(ann, (Request){REQUEST_READY});
    peer_pass(5);
    ck_assert(!lobby->playing);
    agree();
    ck_assert_int_eq(session->seat_count, 6);
    ck_assert_int_eq(session_people(session), 3);
    ck_assert_str_eq(bob->room.session.seats[0].name, "ann");
    peer_pass(5);
    assert_follows(ann);
    assert_follows(bob);
}

TEST(a_duel_waits_for_a_second_player_unless_a_pilot_is_chosen)
{
    peer_open((Setup){&DUEL_GAME});
    ann = peer_join("ann");
    peer_ask(ann, (Request){REQUEST_READY});
    ck_assert(!lobby->playing);
    choose(ann, CHOICE_OPPONENT, false);
    ck_assert(!lobby->playing);
    peer_ask(ann, (Request){REQUEST_READY});
    ck_assert(lobby->playing);
    ck_assert_str_eq(session->seats[1].name, "rookie");
    bob = peer_join("bob");
    ck_assert(lobby->paused && session_people(session) == 3);
    agree();
}

TEST(a_duel_pauses_for_whoever_drops_and_they_get_their_own_ball_back)
{
    start(&DUEL_GAME);
    drop(ann);
    const uint64_t hash = session_hash(session);
    peer_pass(5);
    ck_assert(!peer_room.over && bob->room.lobby.paused && session_hash(session) == hash);
    ann = peer_join("ann");
    ck_assert_int_eq(ann->room.seat, 0);
    agree();
}

TEST(in_a_melee_a_pilot_flies_for_whoever_drops_and_keeps_their_seat)
{
    start(&MELEE_GAME);
    drop(ann);
    ck_assert(!lobby->paused);
    int thrusts = 0;
    for (int i = 0; i < 20; i++, peer_pass(0.2))
        thrusts += !vec_is_zero(session->commands[0].thrust);
    ck_assert_int_gt(thrusts, 0);
    ck_assert_int_eq(peer_join("cy")->room.seat, 2);
    ann = peer_join("ANN");
    ck_assert(ann->room.seat == 0 && session->seats[0].absent);
    peer_ask(ann, (Request){REQUEST_INPUT, {INPUT_TAP}});
    ck_assert(!session->seats[0].absent);
    assert_follows(ann);
}

TEST(a_game_stands_still_while_nobody_is_at_the_controls)
{
    start(&ASTEROIDS_GAME);
    peer_ask(ann, (Request){REQUEST_PAUSE});
    ck_assert(!lobby->paused && session->seats[0].absent);
    peer_ask(bob, (Request){REQUEST_STALLED});
    ck_assert(lobby->paused);
    peer_ask(ann, (Request){REQUEST_READY});
    ck_assert(!lobby->paused && peer_room.shared.live.countdown > 0);
}

TEST(a_chosen_name_takes_its_seat_back_from_a_connection_that_still_holds_it)
{
    start(&MELEE_GAME);
    const Client *again = peer_join("bob");
    ck_assert(again->room.seat == 1 && bob->farewell == FAREWELL_REPLACED);
    ck_assert_int_eq(lobby_connected(lobby), 3);
}

/* `names` has the first two seats that the room offers, with `-` for one that it does not. */
static void assert_asked(const char *names)
{
    SeatQuestion question;
    char offered[2 * PLAYER_NAME_SIZE];
    ck_assert(!peer_join(NULL) && message_read_question(peer_answer, &question));
    utf8_format(offered, sizeof offered, "%s %s", question.names[0][0] ? question.names[0] : "-",
                question.names[1]);
    ck_assert_str_eq(offered, names);
}

static Client *join_as_seat(int seat)
{
    peer_extras = (Greeting){.names_seat = true, .seat = seat};
    Client *client = peer_join(NULL);
    peer_extras = (Greeting){0};
    return client;
}

TEST(with_no_name_a_live_connection_is_another_player_and_a_dead_one_gives_way)
{
    peer_open((Setup){&MELEE_GAME});
    ann = peer_join(NULL);
    bob = peer_join(NULL);
    ck_assert_str_eq(lobby->players[bob->room.seat].name, "user 2");
    peer_freeze(bob, true);
    assert_asked("- user 2");
    ck_assert_int_eq(join_as_seat(1)->room.seat, 1);
    ck_assert(ann->fd >= 0 && lobby_connected(lobby) == 3);
}

TEST(two_friends_with_no_names_are_asked_whose_seat_is_whose)
{
    peer_open((Setup){&DUEL_GAME});
    ann = peer_join(NULL);
    bob = peer_join(NULL);
    agree();
    peer_watch();
    drop(ann);
    peer_freeze(bob, true); /* a line that has died without anybody noticing */
    assert_asked("user user 2");
    ck_assert_int_eq(join_as_seat(1)->room.seat, 1);
    ck_assert_int_eq(peer_join(NULL)->room.seat, 0);
}

TEST(a_third_friend_with_no_name_need_not_take_the_seat_of_one_who_has_dropped)
{
    peer_open((Setup){&MELEE_GAME});
    ann = peer_join(NULL);
    bob = peer_join(NULL);
    agree();
    drop(bob);
    assert_asked("- user 2");
    ck_assert_int_eq(join_as_seat(CLAIM_NEW_SEAT)->room.seat, 2);
    ck_assert_int_eq(lobby->players[1].presence, PRESENCE_GONE);
}

static Client *join_as(const char *name, uint64_t identity)
{
    peer_extras = (Greeting){.identity = identity};
    return peer_join(name);
}

TEST(friends_whose_keys_are_known_get_their_own_seats_unasked)
{
    peer_open((Setup){&MELEE_GAME});
    ann = join_as(NULL, 1);
    bob = join_as(NULL, 2);
    agree();
    peer_watch();
    drop(ann);
    drop(bob);
    ck_assert_int_eq(join_as(NULL, 3)->room.seat, 2);
    ck_assert_int_eq(join_as(NULL, 2)->room.seat, 1);
    ck_assert_int_eq(join_as(NULL, 1)->room.seat, 0);
}

static int leaver = NO_SEAT;

static void note_leaver(void *self, LiveGame *live, int seat)
{
    (void)self, (void)live;
    leaver = seat;
}

static void start_in_arcade(const Game *game, RoomKind kind)
{
    static const ListenerType referee = {.left = note_leaver};
    peer_open_kind((Setup){game, .seed = 7}, kind, (GameListener){&referee});
    ann = join_as("ann", 1);
    bob = join_as("bob", 2);
    agree();
    peer_pass(4);
}

static bool holds_seat_for(uint64_t identity)
{
    RoomEntry found;
    return directory_find_holder(identity, &found);
}

TEST(a_challenge_keeps_a_dropped_players_seat_for_them_alone_and_loses_them_nothing)
{
    start_in_arcade(&DUEL_GAME, ROOM_CHALLENGE);
    drop(bob);
    const uint64_t before = session_hash(session);
    peer_pass(7);
    ck_assert_int_eq(ann->room.lobby.wait_seconds, ROOM_WAIT_SECONDS - 7);
    ck_assert(holds_seat_for(2) && !holds_seat_for(3) && !join_as("bob", 3));
    bob = join_as("robert", 2);
    ck_assert(bob->room.seat == 1 && session_hash(session) == before);
    peer_ask(bob, (Request){REQUEST_READY});
    peer_pass(12);
    ck_assert(!peer_room.over && leaver == NO_SEAT && ann->room.lobby.wait_seconds == 0);
    drop(bob);
    peer_pass(0.1);
    ck_assert_int_eq(ann->room.lobby.wait_seconds, ROOM_WAIT_SECONDS);
}

TEST(neither_a_pause_nor_coming_back_for_a_moment_puts_off_a_rated_loss)
{
    start_in_arcade(&DUEL_GAME, ROOM_CHALLENGE);
    drop(bob);
    peer_pass(10);
    bob = join_as("bob", 2);
    peer_pass(10);
    peer_ask(bob, (Request){REQUEST_READY});
    peer_ask(bob, (Request){REQUEST_PAUSE});
    peer_pass(9);
    ck_assert(!peer_room.over);
    peer_pass(1.5);
    ck_assert(peer_room.over && leaver == 1);
}

static void assert_ends_after_the_wait(int expected_leaver)
{
    peer_pass(ROOM_WAIT_SECONDS - 1);
    ck_assert(!peer_room.over);
    peer_pass(1.5);
    ck_assert(peer_room.over);
    ck_assert_int_eq(leaver, expected_leaver);
}

TEST(whoever_stays_away_from_a_challenge_loses_the_round)
{
    start_in_arcade(&DUEL_GAME, ROOM_CHALLENGE);
    peer_ask(bob, (Request){REQUEST_STALLED});
    assert_ends_after_the_wait(1);
}

TEST(a_challenge_from_which_both_have_dropped_is_lost_by_neither)
{
    start_in_arcade(&DUEL_GAME, ROOM_CHALLENGE);
    drop(ann);
    drop(bob);
    assert_ends_after_the_wait(NO_SEAT);
}

TEST(a_public_melee_waits_for_its_last_player_but_holds_no_seat_for_one_who_left)
{
    start_in_arcade(&MELEE_GAME, ROOM_PUBLIC);
    peer_ask(ann, (Request){REQUEST_LEAVE});
    drop(bob);
    ck_assert(!holds_seat_for(1) && holds_seat_for(2));
    leaver = NO_SEAT;
    assert_ends_after_the_wait(NO_SEAT);
}

TEST(a_room_stays_open_for_one_who_comes_back_just_as_their_old_connection_closes)
{
    peer_open((Setup){&MELEE_GAME});
    ann = peer_join(NULL);
    peer_freeze(ann, true);
    peer_greet(peer_room.acceptor.code, NULL, false);
    peer_pass(0.1);
    drop(ann);
    ck_assert(!peer_room.over && lobby_connected(lobby) == 1);
}

TEST(a_seat_that_is_kept_goes_to_a_newcomer_only_if_no_other_is_left)
{
    start(&ASTEROIDS_GAME);
    drop(bob);
    ck_assert_int_eq(peer_join("cy")->room.seat, 2);
    ck_assert_int_eq(peer_join("di")->room.seat, 3);
    ck_assert_int_eq(peer_join("ed")->room.seat, 1);
    ck_assert(!peer_join("bob"));
    assert_follows(ann);
}

TEST(a_choice_takes_back_the_ready_marks_and_leaves_nobody_without_a_seat)
{
    gather((Setup){&MELEE_GAME});
    Client *cy = peer_join("cy");
    const Client *di = peer_join("di");
    peer_ask(ann, (Request){REQUEST_READY});
    choose(bob, CHOICE_GAME, false);
    ck_assert(session->game == &ASTEROIDS_GAME && session->seat_count == 4 && !lobby_ready(lobby));
    choose(bob, CHOICE_SEATS, true);
    ck_assert_int_eq(session->seat_count, 4);
    drop(ann);
    drop(bob);
    choose(cy, CHOICE_GAME, true);
    ck_assert(di->room.session.game == &DUEL_GAME);
    ck_assert(cy->room.seat == 0 && di->room.seat == 1);
    ck_assert_str_eq(di->room.lobby.players[1].name, "di");
}

TEST(a_choice_keeps_the_hosts_options_and_the_seats_of_those_who_are_away)
{
    static const char arena[] = "fuel 0.5 0.5\n";
    gather((Setup){&DUEL_GAME, .first_to = 7, .map = &(Source){"arena", arena, strlen(arena)}});
    Buffer before = {0}, after = {0};
    schema_write(DUEL_GAME.schema, session->state, &before);
    choose(ann, CHOICE_GAME, false);
    choose(ann, CHOICE_GAME, true);
    schema_write(session->game->schema, session->state, &after);
    ck_assert_str_eq(after.data, before.data);
    buffer_free(&before);
    buffer_free(&after);
    agree();
    drop(bob);
    peer_ask(ann, (Request){REQUEST_LOBBY});
    choose(ann, CHOICE_GAME, true);
    ck_assert_int_eq(peer_join("cy")->room.seat, 2);
    ck_assert_int_eq(peer_join("bob")->room.seat, 1);
}

TEST(a_connection_that_died_in_the_lobby_is_not_waited_for)
{
    gather((Setup){&MELEE_GAME});
    peer_freeze(bob, true);
    peer_ask(ann, (Request){REQUEST_READY});
    peer_pass(2);
    ck_assert(lobby->playing && session->seats[1].absent);
}

TEST(a_kiosks_visitor_chooses_nothing_until_the_other_has_come)
{
    peer_open_kiosk((Setup){&DUEL_GAME});
    ann = peer_join(NULL);
    choose(ann, CHOICE_GAME, true);
    choose(ann, CHOICE_OPPONENT, false);
    ck_assert(session->game == &DUEL_GAME && lobby->opponent == 0);
    bob = peer_join(NULL);
    choose(ann, CHOICE_GAME, true);
    ck_assert(session->game == &MELEE_GAME);
}

TEST(nothing_can_be_chosen_during_play)
{
    start(&MELEE_GAME);
    peer_ask(ann, (Request){REQUEST_LOBBY});
    choose(ann, CHOICE_GAME, false);
    ck_assert(session->game == &MELEE_GAME && !lobby->paused);
}

TEST(a_round_ends_in_standings_and_then_a_rematch_or_another_game)
{
    start(&DUEL_GAME);
    const JoinCode code = peer_room.acceptor.code;
    peer_ask(bob, (Request){REQUEST_INPUT, {INPUT_TAP, game_action_count(&DUEL_GAME) - 1}});
    peer_ask(bob, (Request){REQUEST_INPUT, {INPUT_TAP, 3}}); /* unguarded, into the wall */
    play_to_the_lobby();
    ck_assert(lobby->players[0].wins == 1 && lobby->players[1].wins == 0);
    agree();
    ck_assert(!session_over(session) && !session->seats[1].pilot.guarded);
    play_to_the_lobby();
    choose(ann, CHOICE_GAME, true);
    agree();
    ck_assert(session->game == &MELEE_GAME && lobby->players[0].wins == 1);
    ck_assert_str_eq(ann->room.lobby.code, code.text);
    ck_assert_int_eq(program_shell("ls state/spaceballs/scores").status, 2);
}

TEST(a_tied_round_awards_no_win_and_a_won_round_one)
{
    start(&DUEL_GAME);
    play_to_the_lobby(); /* neither has moved */
    ck_assert(lobby->players[0].wins == 0 && lobby->players[1].wins == 0);
    agree();
    peer_ask(bob, (Request){REQUEST_INPUT, {INPUT_TAP, STEERING_GUARD}});
    peer_ask(bob, (Request){REQUEST_INPUT, {INPUT_TAP, STEERING_RIGHT}});
    play_to_the_lobby();
    ck_assert(lobby->players[0].wins == 1 && lobby->players[1].wins == 0);
}

TEST(every_player_gets_a_replay_that_checks_whoever_came_and_went)
{
    static const Paths homes[] = {{.state = "bob"}, {.state = "cy"}};
    gather((Setup){&ASTEROIDS_GAME, .rule_set = 2, .seed = 7});
    client_follow(ann, peer_room.shared.options.paths);
    client_follow(bob, &homes[0]);
    agree();
    peer_pass(5);
    Client *cy = peer_join("cy");
    client_follow(cy, &homes[1]);
    peer_ask(cy, (Request){REQUEST_READY});
    peer_freeze(bob, true);
    peer_pass(100);
    peer_freeze(bob, false);
    play_to_the_lobby();
    char result[REPLAY_TEXT_SIZE];
    replay_result(session, 0, result);
    client_close(ann);
    client_close(bob);
    client_close(cy);
    room_close(&peer_room);
    for (int i = 0; i <= COUNT_OF(homes); i++) {
        const char *path = only_file(i < COUNT_OF(homes) ? &homes[i] : ann->paths, &FOLDER_REPLAYS);
        REQUIRE(replay_is_valid(path), "%s does not check", path);
        const char *text = test_read_file(path);
        ASSERT_CONTAINS(text, "player ann\nplayer bob\n");
        ASSERT_CONTAINS(strstr(text, "\nresult"), result + 1);
    }
    ck_assert_int_ne(program_shell("ls bob/saves || ls cy/saves").status, 0);
}

TEST(a_replay_in_which_the_crew_grew_can_be_wound_back)
{
    Replay replay;
    Buffer text = {0};
    Error error;
    start(&ASTEROIDS_GAME);
    peer_join("cy");
    peer_pass(3);
    room_close(&peer_room);
    const char *path = only_file(peer_room.shared.options.paths, &FOLDER_REPLAYS);
    ck_assert(file_read(path, &text, &error) &&
              replay_open(&replay, file_source(path, &text), &error));
    for (int round = 0; round < 2; round++) {
        ck_assert(replay.session.seat_count == 2 && replay_check(&replay, &error));
        ck_assert_int_eq(replay.session.seat_count, 3);
        replay_seek(&replay, 5);
    }
    replay_close(&replay);
    buffer_free(&text);
}

TEST(the_last_to_leave_ends_the_room_and_its_save_gives_each_their_seat_again)
{
    start(&MELEE_GAME);
    Client *watcher = peer_watch();
    drop(ann);
    drop(bob);
    ck_assert(!peer_room.over && lobby->paused);
    const uint64_t hash = session_hash(session);
    peer_ask(watcher, (Request){REQUEST_LEAVE});
    ck_assert(peer_room.over);
    room_close(&peer_room);
    peer_pass(0.1);
    ck_assert(watcher->farewell == FAREWELL_SAVED);
    ck_assert_str_eq(program_shell("ls -d spaceballs-*").out, "");

    peer_open_save(only_file(peer_room.shared.options.paths, &FOLDER_SAVES));
    bob = peer_join("bob");
    ck_assert_int_eq(peer_join("cy")->room.seat, 2);
    ann = peer_join("ann");
    choose(ann, CHOICE_GAME, false);
    ck_assert(ann->room.seat == 0 && bob->room.seat == 1 && session_hash(session) == hash);
}

TEST(the_tutorials_file_and_old_saves_are_played_on_together)
{
    static const char *const saves[] = {FIXTURES "tutorial.txt", FIXTURES "v1-asteroids.save",
                                        FIXTURES "v3-asteroids-921.save", FIXTURES "v1-duel.save"};
    for (int i = 0; i < COUNT_OF(saves); i++) {
        peer_open_save(saves[i]);
        ann = peer_join("ann");
        bob = peer_join("bob");
        agree();
        peer_pass(3);
        ck_assert_int_eq(session_people(session), 3);
        assert_follows(bob);
        room_close(&peer_room);
    }
    ck_assert_int_eq(program_shell("for f in state/spaceballs/replays/*; do "
                                   "\"$SPACEBALLS\" replay $f --check || exit; done")
                         .status,
                     0);
    ck_assert_int_eq(sample_count(&FOLDER_REPLAYS), COUNT_OF(saves));
}

TEST(what_cannot_be_stored_is_told_to_the_hosts_account)
{
    char line[MESSAGE_LINE_SIZE * 4] = "";
    test_write_file("state", "not a folder");
    gather((Setup){&DUEL_GAME});
    peer_ask(ann, (Request){REQUEST_READY});
    peer_freeze(bob, true);
    peer_ask(bob, (Request){REQUEST_READY});
    descriptor_read(bob->fd, line, sizeof line - 1);
    ASSERT_CONTAINS(line, "warning could not store the replay");
    ck_assert(ann->fd >= 0 && ann->room.lobby.playing);
}

TEST(a_crew_chooses_its_voyage_and_each_takes_a_card_of_their_own)
{
    const Request take = {REQUEST_INPUT, {INPUT_TAP, ASTEROIDS_FIRE}};
    gather((Setup){&ASTEROIDS_GAME, .rule_set = RULES_VOYAGE, .seed = 7});
    choose(ann, CHOICE_SHIP, false);
    choose(bob, CHOICE_DIFFICULTY, true);
    Client *cat = peer_join("cat");
    const Asteroids *field = session->state;
    ck_assert(field->voyage.ship_type == 1 && field->voyage.difficulty == DIFFICULTY_LEVELS - 1);
    peer_ask(cat, (Request){REQUEST_READY});
    peer_ask(cat, take); /* in the lobby, where no card shows */
    agree();
    peer_ask(ann, take);
    peer_ask(bob, take);
    peer_pass(0.2);
    ck_assert(field->ships[0].drafts == 1 && field->ships[1].drafts == 1);
    ck_assert(field->ships[2].drafts == 0 && asteroids_is_choosing(field));
    peer_ask(cat, take);
    peer_pass(0.2);
    ck_assert(!asteroids_is_choosing(field));
}
