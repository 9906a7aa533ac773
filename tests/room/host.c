/* Who gets the guest's seat, and what the others can do to the game: nothing. */
#include "room/host.h"

#include "engine/body.h"
#include "games/duel/duel.h"
#include "os/clock.h"
#include "os/socket.h"
#include "store/save.h"
#include "support/peer.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CROWD = 100 };

#define STEP_SECONDS 0.03125

static LiveGame live;
static Host host;
static Guest guest = {.fd = -1};

static void open_game(LiveGame *opened)
{
    const Pilot people[SEATS_MAX] = {pilot_person(true, true), pilot_person(true, true)};
    Session session;
    Error error;
    ck_assert(session_start(
        &session, &(Setup){&DUEL_GAME, .seed = 1, .pilots = {people[0], people[1]}}, &error));
    ck_assert(live_game_open(opened, &session, &error));
}

static void open_host(void)
{
    Error error;
    open_game(&live);
    ck_assert(listener_open(&host.listener, &error));
    host_start(&host, &live, 0);
}

static void pass(double seconds)
{
    Error ignored;
    for (int step = 0; step < seconds / STEP_SECONDS; step++) {
        host_advance(&host, host.now + STEP_SECONDS);
        if (guest.fd >= 0)
            guest_advance(&guest, 1, &ignored);
    }
}

static int greet(const char *offered)
{
    return peer_greet(&host.listener.code, offered);
}

static void seat_and_start(void)
{
    const int fd = greet(host.listener.code.text);
    guest_close(&guest);
    pass(0.1);
    guest = peer_sit(fd);
    guest_request(&guest, (Request){REQUEST_READY});
    host_request(&host, 0, (Request){REQUEST_READY});
    pass(0.1);
    ck_assert(!live.clock.paused);
}

/* Expects the host to say just that, and hang up. */
static void assert_dismissed(int fd, const char *answer)
{
    char delivered[MESSAGE_LINE_SIZE] = "";
    pass(0.1);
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
    while (join_code_socket(&code) != join_code_socket(&host.listener.code));
    return code;
}

static void turn_away_nuisances(void)
{
    static const char *const garbled[] = {"\n",       "ready\n",         "join\n", "\377\033[2J\n",
                                          "join 2\n", "join 2 - on up\n"};
    const JoinCode *code = &host.listener.code;
    char endless[2000] = "";
    for (int i = 0; i < COUNT_OF(garbled); i++)
        assert_dismissed(peer_call(code, garbled[i]), "refused garbled\n");
    assert_dismissed(peer_call(code, memset(endless, 'x', sizeof endless - 1)),
                     "refused garbled\n");
    assert_dismissed(peer_call(code, "join 999 - on on\n"), "refused version\n");
    assert_dismissed(peer_call(code, "join 1 - on on\n"), "refused version\n");
    const JoinCode wrong = near_miss();
    assert_dismissed(greet(wrong.text), "refused code\n");
    const int silent = peer_call(code, "join 1");
    pass(3);
    assert_dismissed(silent, "refused garbled\n");
}

static bool join(const JoinCode *code)
{
    Joiner joiner;
    Error error;
    JoinStatus status =
        joiner_start(&joiner, code, pilot_person(true, true), &error) ? JOIN_WAITING : JOIN_FAILED;
    while (status == JOIN_WAITING && program_keep_waiting(clock_now()))
        status = joiner_advance(&joiner, clock_now(), &guest, &error);
    return status == JOIN_SEATED;
}

/* Joins in a child of that account. Returns whether it got the seat. */
static bool joins_as(uid_t account, const JoinCode *code)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0)
        _exit(setuid(account) != 0 ? 2 : !join(code));
    for (const double start = clock_now(); waitpid(child, &status, WNOHANG) == 0; pass(0.03))
        REQUIRE(program_keep_waiting(start), "the guest never gave up");
    ck_assert_int_le(program_status(status), 1);
    pass(0.1);
    return status == 0;
}

TEST(nuisances_get_no_seat_and_leave_it_free)
{
    open_host();
    turn_away_nuisances();
    ck_assert(!host.had_guest);
    seat_and_start();
}

TEST(nuisances_and_a_third_joiner_leave_the_game_as_it_would_have_been)
{
    Buffer disturbed = {0}, calm = {0};
    LiveGame alone;
    Error error;
    open_host();
    seat_and_start();
    open_game(&alone);
    alone.clock = live.clock;
    alone.countdown = live.countdown;
    turn_away_nuisances();
    assert_dismissed(greet(host.listener.code.text), "refused full\n");
    assert_dismissed(greet("-"), "refused full\n");
    while (alone.clock.time < live.clock.time - TICK_SECONDS / 2)
        live_game_advance(&alone, lesser(alone.clock.time + 1, host.now), &error);
    save_write(&alone.session, &calm);
    save_write(&guest.live.session, &disturbed);
    ck_assert(live.countdown == 0 && !live.clock.paused);
    ck_assert_str_eq(disturbed.data, calm.data);
    buffer_free(&calm);
    buffer_free(&disturbed);
    live_game_close(&alone);
}

TEST(a_silent_crowd_neither_keeps_the_guest_out_nor_stops_play)
{
    open_host();
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < CROWD; i++)
            peer_call(&host.listener.code, "");
        if (round == 0)
            seat_and_start();
        pass(0.1);
        ck_assert(!live.clock.paused && guest.fd >= 0);
    }
}

TEST(a_seated_guest_that_garbles_or_floods_loses_its_seat)
{
    static const char *const offences[] = {"input 0 999 0 0\n", "input 0 0 nan 0\n", "\377\n",
                                           "no end of line ", "ready\n"};
    open_host();
    for (int i = 0; i < COUNT_OF(offences); i++) {
        Buffer flood = {0};
        seat_and_start();
        for (int count = 0; count < 3000; count++)
            buffer_put(&flood, offences[i]);
        ck_assert(peer_send(guest.fd, flood.data));
        buffer_free(&flood);
        pass(0.1);
        REQUIRE(!host.lobby.seated && live.clock.paused && guest.fd < 0, "put up with %s",
                offences[i]);
    }
}

TEST(a_guest_that_stops_reading_is_owed_one_frame_at_most)
{
    Buffer frame = {0};
    open_host();
    seat_and_start();
    for (int step = 0; step < 1000; step++)
        host_advance(&host, host.now + STEP_SECONDS);
    message_write_frame(&live, &host.lobby, &frame);
    ck_assert(!live.clock.paused && host.pending.size > 0 && host.pending.size < 2 * frame.size);
    pass(0.1);
    ck_assert(host.pending.size == 0 && guest.fd >= 0);
    buffer_free(&frame);
}

TEST(a_guest_whose_line_has_stalled_can_come_back_on_another)
{
    open_host();
    seat_and_start();
    guest_request(&guest, (Request){REQUEST_AWAY});
    pass(0.1);
    ck_assert(live.clock.paused);
    const int fd = greet(host.listener.code.text);
    pass(0.1);
    ck_assert_int_lt(guest.fd, 0);
    guest_close(&guest);
    guest = peer_sit(fd);
}

TEST(a_client_that_gave_up_waiting_is_not_seated)
{
    open_host();
    close(greet(host.listener.code.text));
    pass(0.1);
    ck_assert(!host.had_guest);
}

TEST(no_code_finds_a_waiting_game_of_the_same_account)
{
    open_host();
    ck_assert(joins_as(geteuid(), NULL));
    seat_and_start();
    ck_assert(!joins_as(geteuid(), NULL));
}

TEST(another_account_needs_the_code)
{
    test_require_root();
    ck_assert_int_eq(chmod(".", 01777), 0);
    umask(077);
    open_host();
    const JoinCode wrong = near_miss();
    ck_assert(!joins_as(TEST_NOBODY, &wrong));
    ck_assert(seteuid(TEST_NOBODY) == 0);
    const int codeless = greet("-");
    ck_assert(seteuid(0) == 0);
    assert_dismissed(codeless, "refused code\n");
    ck_assert(!host.had_guest);
    ck_assert(joins_as(TEST_NOBODY, &host.listener.code));
}
