/* Who gets into a room, and what the others can do to the game: nothing. */
#include "games/duel/duel.h"
#include "games/melee/melee.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

enum { CROWD = 100 };

static const Lobby *const lobby = &peer_room.shared.lobby;
static const LiveGame *const live = &peer_room.shared.live;
static Client *ann, *bob;

static void start(const Game *game)
{
    peer_open((Setup){game, .seed = 1});
    ann = peer_join("ann");
    bob = peer_join("bob");
    peer_ask(ann, (Request){REQUEST_READY});
    peer_ask(bob, (Request){REQUEST_READY});
    ck_assert(!lobby->paused);
}

/* Expects the room to say just that, and hang up. */
static void assert_dismissed(int fd, const char *answer)
{
    char delivered[MESSAGE_LINE_SIZE] = "";
    peer_pass(0.1);
    ck_assert_int_ge(read(fd, delivered, sizeof delivered - 1), 0);
    ck_assert_str_eq(delivered, answer);
    ck_assert(!peer_send(fd, "ready\n"));
    close(fd);
}

/* A wrong code that leads to the right socket. */
static JoinCode near_miss(void)
{
    JoinCode code;
    Error error;
    do
        ck_assert(join_code_generate(&code, &error));
    while (join_code_socket(&code) != join_code_socket(&peer_room.acceptor.code));
    return code;
}

static void turn_away_nuisances(void)
{
    static const char *const garbled[] = {
        "\n",
        "ready\n",
        "join\n",
        "\377\033[2J\n",
        "join 7\n",
        "join 7 - off ann on on up 0 -1\n",
        "join 7 - off %00 on on on 0 -1\n",
        "join 7 - off a-name-too-long on on on 0 -1\n",
        "join 7 - off ann on on on 0 8\n",
    };
    char endless[2000] = "";
    for (int i = 0; i < COUNT_OF(garbled); i++)
        assert_dismissed(peer_call(garbled[i]), "refused garbled\n");
    assert_dismissed(peer_call(memset(endless, 'x', sizeof endless - 1)), "refused garbled\n");
    assert_dismissed(peer_call("join 999 - on on\n"), "refused version\n");
    assert_dismissed(peer_call("join 2 - on on\n"), "refused version\n");
    assert_dismissed(peer_greet(near_miss(), NULL, false), "refused code\n");
    assert_dismissed(peer_greet(near_miss(), NULL, true), "refused code\n");
    const int silent = peer_call("join 1");
    peer_pass(3);
    assert_dismissed(silent, "refused garbled\n");
}

/* Joins as that account, on the room's clock, so that neither side can time out because the machine
 * is slow. Returns whether the guest got in. */
static bool joins_as(uid_t account, Greeting greeting)
{
    const uid_t own = geteuid();
    const double deadline = peer_room.now + 60;
    Joiner joiner;
    Client client;
    Error error;
    greeting.name = player_name_default("guest");
    ck_assert_int_eq(seteuid(account), 0);
    JoinStatus status =
        joiner_start(&joiner, &greeting, NO_SOCKET, &error) ? JOIN_WAITING : JOIN_FAILED;
    while (status == JOIN_WAITING) {
        REQUIRE(peer_room.now < deadline, "the guest never gave up");
        status = joiner_advance(&joiner, peer_room.now, &client, &error);
        ck_assert_int_eq(seteuid(own), 0);
        peer_pass(PEER_STEP_SECONDS);
        ck_assert_int_eq(seteuid(account), 0);
    }
    ck_assert_int_eq(seteuid(own), 0);
    if (status == JOIN_ADMITTED)
        client_close(&client);
    peer_pass(0.1);
    return status == JOIN_ADMITTED;
}

/* The hash that an undisturbed game has after so many ticks. */
static uint64_t calm_hash(const Game *game, int ticks)
{
    const Pilot person = pilot_person(true, true);
    Session session;
    Error error;
    ck_assert(
        session_start(&session, &(Setup){game, .seed = 1, .pilots = {person, person}}, &error));
    while (ticks-- > 0)
        session_tick(&session, &error);
    const uint64_t hash = session_hash(&session);
    session_close(&session);
    return hash;
}

static int ticks_played(void)
{
    return live->session->game->summary(live->session->state).ticks;
}

TEST(nuisances_get_no_seat_and_leave_it_free)
{
    peer_open((Setup){&DUEL_GAME});
    ck_assert(peer_join("ann"));
    turn_away_nuisances();
    ck_assert_int_eq(lobby_connected(lobby), 1);
    ck_assert(peer_join("bob"));
}

TEST(nuisances_a_third_joiner_and_spectators_leave_the_game_as_it_would_have_been)
{
    start(&DUEL_GAME);
    turn_away_nuisances();
    ck_assert(!peer_join("cy") && !peer_join(NULL));
    Client *watcher = peer_watch();
    for (RequestKind kind = REQUEST_INPUT; kind < REQUEST_LEAVE; kind++)
        peer_ask(watcher, (Request){kind});
    ck_assert(watcher->fd >= 0 && !lobby->paused && ticks_played() > 100);
    ck_assert(session_hash(&watcher->room.session) == calm_hash(&DUEL_GAME, ticks_played()));
}

TEST(a_spectator_chooses_nothing_and_is_not_waited_for)
{
    peer_open((Setup){&MELEE_GAME});
    Client *watcher = peer_watch();
    ann = peer_join("ann");
    peer_ask(watcher, (Request){REQUEST_CHOOSE, .choice = CHOICE_GAME});
    peer_ask(watcher, (Request){REQUEST_READY});
    ck_assert(live->session->game == &MELEE_GAME && !lobby->playing);
    peer_ask(watcher, (Request){REQUEST_PAUSE});
    peer_ask(ann, (Request){REQUEST_READY});
    ck_assert(watcher->room.lobby.playing && watcher->room.seat == NO_SEAT);
}

TEST(thirty_two_may_watch_beside_eight_who_play)
{
    peer_open((Setup){&MELEE_GAME});
    for (int i = 0; i < ROOM_MAX_WATCHERS; i++)
        ck_assert(peer_watch());
    for (int i = 0; i < MAX_SEATS; i++)
        ck_assert(peer_join(NULL));
    ck_assert(!peer_watch() && !peer_join(NULL));
    ck_assert_int_eq(lobby->watchers, ROOM_MAX_WATCHERS);
    PollSet polls = poll_set_new();
    room_add_polls(&peer_room, &polls);
    ck_assert_int_gt(polls.count, ROOM_MAX_MEMBERS);
}

TEST(a_silent_crowd_neither_keeps_a_guest_out_nor_stops_play)
{
    start(&MELEE_GAME);
    for (int i = 0; i < CROWD; i++)
        peer_call("");
    ck_assert(peer_join("cy"));
    ck_assert(!lobby->paused && ann->fd >= 0 && bob->fd >= 0);
}

TEST(a_player_who_garbles_or_floods_costs_only_themselves)
{
    static const char *const offences[] = {
        "input 0 999 0 0\n", "input 0 0 nan 0\n", "\377\n",
        "no end of line ",   "ready\n",           "choose game off\n",
    };
    start(&MELEE_GAME);
    for (int i = 0; i < COUNT_OF(offences); i++) {
        Buffer flood = {0};
        for (int count = 0; count < 3000; count++)
            buffer_put(&flood, offences[i]);
        ck_assert(peer_send(bob->fd, flood.data));
        buffer_free(&flood);
        peer_pass(0.1);
        REQUIRE(bob->fd < 0 && ann->fd >= 0 && !lobby->paused, "put up with %s", offences[i]);
        bob = peer_join("bob");
    }
}

TEST(an_action_that_the_game_lacks_is_passed_over)
{
    start(&DUEL_GAME);
    peer_ask(bob, (Request){REQUEST_INPUT, {INPUT_TAP, MAX_ACTIONS - 1}});
    peer_pass(3);
    ck_assert(session_hash(&bob->room.session) == calm_hash(&DUEL_GAME, ticks_played()));
}

TEST(a_client_that_stops_reading_takes_bounded_memory_and_catches_up)
{
    start(&MELEE_GAME);
    const Member *member = &peer_room.members.items[1];
    peer_freeze(bob, true);
    peer_pass(90);
    ck_assert(!lobby->paused && lobby->players[1].presence == PRESENCE_STALLED);
    ck_assert(live->session->seats[1].absent && member->unsent.save);
    ck_assert_int_lt(member->pending.size + member->unsent.steps.size, 40000);
    ck_assert(session_hash(&ann->room.session) == session_hash(live->session));
    peer_freeze(bob, false);
    peer_ask(bob, (Request){REQUEST_READY});
    ck_assert(session_hash(&bob->room.session) == session_hash(live->session));
    ck_assert(!live->session->seats[1].absent);
}

TEST(a_client_that_gave_up_waiting_is_not_seated)
{
    peer_open((Setup){&DUEL_GAME});
    close(peer_greet(peer_room.acceptor.code, NULL, false));
    peer_pass(0.1);
    ck_assert(!peer_room.visited && !peer_room.over);
}

TEST(a_room_that_nobody_enters_ends)
{
    peer_open((Setup){&DUEL_GAME});
    peer_pass(6);
    ck_assert(peer_room.over);
}

TEST(no_code_finds_a_room_of_the_same_account_that_has_a_seat)
{
    peer_open((Setup){&DUEL_GAME});
    peer_join("ann");
    ck_assert(joins_as(geteuid(), (Greeting){0}));
    peer_join("bob");
    ck_assert(!joins_as(geteuid(), (Greeting){0}));
    ck_assert(joins_as(geteuid(), (Greeting){.watch = true}));
}

TEST(another_account_needs_the_code_to_play_or_watch_and_cannot_read_it)
{
    test_require_root();
    ck_assert_int_eq(chmod(".", 01777), 0);
    umask(077);
    peer_open((Setup){&DUEL_GAME});
    peer_join("ann");
    for (int watch = 0; watch < 2; watch++) {
        ck_assert(!joins_as(TEST_NOBODY, (Greeting){near_miss(), watch}));
        ck_assert(seteuid(TEST_NOBODY) == 0);
        const int codeless = peer_greet((JoinCode){0}, NULL, watch);
        ck_assert(seteuid(0) == 0);
        assert_dismissed(codeless, "refused code\n");
        ck_assert(joins_as(TEST_NOBODY, (Greeting){peer_room.acceptor.code, watch}));
    }
    ck_assert_str_eq(program_shell("stat -c %a spaceballs-*/note").out, "600\n");
}

TEST(the_same_name_from_another_account_is_another_player)
{
    test_require_root();
    ck_assert_int_eq(chmod(".", 01777), 0);
    start(&MELEE_GAME);
    ck_assert(seteuid(TEST_NOBODY) == 0);
    peer_greet(peer_room.acceptor.code, "Ann", false);
    ck_assert(seteuid(0) == 0);
    peer_pass(0.1);
    ck_assert_int_ge(ann->fd, 0);
    ck_assert_str_eq(lobby->players[2].name, "Ann 2");
}
