/* A host's screen and its guest's, joined by a real socket. */
#include "games/duel/duel.h"
#include "support/console.h"
#include "support/peer.h"
#include "support/test.h"
#include "ui/screens/guest.h"
#include "ui/screens/host.h"
#define STEP_SECONDS 0.03125
#define ASSERT_SHOWS(stack, text) ASSERT_CONTAINS(console_text(stack), text)

static ScreenStack *host, *guest;
static JoinCode code;

static void pass(double seconds)
{
    for (int step = 0; step < seconds / STEP_SECONDS; step++) {
        console_wait(host, STEP_SECONDS);
        if (guest)
            console_wait(guest, STEP_SECONDS);
    }
}

static void press(ScreenStack *stack, const char *keys)
{
    console_keys(stack, keys);
    pass(0.1);
}

static void open_host(int rounds)
{
    Session session;
    Error error;
    host = console_open(80, 24);
    const Pilot people[SEATS_MAX] = {settings_person(&host->app.settings),
                                     settings_person(&host->app.settings)};
    ck_assert(session_start(
        &session,
        &(Setup){&DUEL_GAME, .seed = 4711, .rounds = rounds, .pilots = {people[0], people[1]}},
        &error));
    ck_assert(stack_push(host, host_screen(&host->app, &session, (PlayOptions){0}, &error)));
    code = peer_read_code(console_text(host));
}

static void join(void)
{
    const int fd = peer_greet(&code, code.text[0] ? code.text : "-");
    pass(0.1);
    Guest seated = peer_sit(fd);
    guest = console_open(100, 30);
    ck_assert(stack_push(guest, guest_screen(&seated, false, &(Error){0})));
    pass(0.1);
}

static void agree(void)
{
    press(host, "enter");
    press(guest, "enter");
}

static void drop_guest(void)
{
    console_close(guest);
    guest = NULL;
    pass(0.1);
}

static void assert_both_show(const char *text)
{
    ASSERT_SHOWS(host, text);
    ASSERT_SHOWS(guest, text);
}

static void await_on_both(const char *text)
{
    for (int i = 0; i < 100 && !strstr(console_text(guest), text); i++)
        pass(0.1);
    assert_both_show(text);
}

static void assert_sleeps(ScreenStack *stack)
{
    PollSet polls = poll_set_new();
    console_text(stack);
    ck_assert(!stack_advance(stack, stack->app.now + 1) && !stack->app.stale);
    stack_add_polls(stack, &polls);
    ck_assert(isinf(polls.deadline));
    ck_assert_int_eq(poll(polls.fds, (nfds_t)polls.count, 0), 0);
}

/* A byte sent by either would make the other's picture stale. */
static void assert_both_sleep(void)
{
    pass(3);
    for (int i = 0; i < 2; i++) {
        assert_sleeps(host);
        assert_sleeps(guest);
    }
}

TEST(play_starts_with_a_countdown_once_both_are_ready)
{
    open_host(0);
    join();
    assert_both_show("I am ready");
    press(guest, "enter");
    pass(5);
    ASSERT_SHOWS(guest, "waiting for your opponent");
    ASSERT_SHOWS(host, "your opponent is ready");
    press(host, "enter");
    assert_both_show("ready in 3");
    await_on_both("ready in 1");
    await_on_both("0:58");
}

TEST(each_flies_its_own_ball_and_the_score_carries_into_the_rematch)
{
    open_host(0);
    join();
    agree();
    press(guest, "g right");
    await_on_both("blue hit a wall");
    pass(2);
    ASSERT_SHOWS(host, "YOU WIN");
    ASSERT_SHOWS(guest, "YOU LOSE");
    press(host, "enter");
    pass(5);
    ASSERT_SHOWS(guest, "your opponent is ready");
    ASSERT_SHOWS(guest, "next round");
    press(guest, "enter");
    assert_both_show("seed 4712");
    assert_both_show("rounds 1");
    assert_both_show("ready in 3");
}

TEST(a_finished_series_can_be_played_again)
{
    open_host(1);
    join();
    agree();
    press(host, "g left");
    await_on_both("red hit a wall");
    press(guest, "enter");
    pass(2);
    ASSERT_SHOWS(host, "your opponent is ready");
    ASSERT_SHOWS(host, "nter: ");
    press(host, "enter");
    assert_both_show("ready in 3");
}

TEST(each_draws_for_its_own_terminal)
{
    open_host(0);
    stack_resize(host, 40, 14);
    ASSERT_SHOWS(host, code.text);
    join();
    press(guest, "v");
    ASSERT_SHOWS(guest, "@ RED");
    ASSERT_SHOWS(host, "●");
}

TEST(a_drop_pauses_the_game_until_the_guest_is_back)
{
    open_host(0);
    join();
    agree();
    await_on_both("0:58");
    drop_guest();
    pass(10);
    ASSERT_SHOWS(host, "dropped out");
    ASSERT_SHOWS(host, code.text);
    join();
    assert_both_show("0:58");
    press(guest, "enter");
    assert_both_show("ready in 3");
    await_on_both("0:57");
}

TEST(a_guest_is_told_when_the_host_stalls_or_leaves)
{
    open_host(0);
    join();
    agree();
    stack_interrupt(host, INTERRUPT_STALLED);
    pass(0.1);
    ASSERT_SHOWS(guest, "line has stalled");
    press(host, "enter");
    assert_both_show("ready in 3");
    press(host, "q");
    ck_assert(guest->depth == 0 && !guest->app.failed);
    ASSERT_CONTAINS(buffer_text(&guest->app.exit_messages), "host has left");
}

TEST(neither_can_play_on_while_the_other_cannot_see)
{
    open_host(0);
    join();
    agree();
    await_on_both("0:58");
    press(guest, "?");
    press(host, "enter");
    ASSERT_SHOWS(host, "PAUSED");
    press(guest, "enter enter");
    assert_both_show("ready in 3");
    stack_resize(guest, 20, 5);
    press(guest, "enter");
    ASSERT_SHOWS(host, "PAUSED");
}

TEST(a_waiting_or_paused_pair_sends_nothing_and_never_wakes)
{
    open_host(0);
    assert_sleeps(host);
    join();
    assert_both_sleep();
    agree();
    await_on_both("0:58");
    press(guest, "p");
    assert_both_show("PAUSED");
    assert_both_sleep();
    press(guest, "enter g right");
    await_on_both("blue hit a wall");
    assert_both_sleep();
    drop_guest();
    assert_sleeps(host);
}

TEST(a_visitor_is_told_when_the_other_stalls_or_leaves)
{
    host = console_open(80, 24);
    host->app.kiosk = true;
    console_menu(host);
    console_select(host, "Duel a friend");
    press(host, "enter enter");
    ASSERT_SHOWS(host, "Waiting for another visitor");
    join();
    agree();
    stack_interrupt(guest, INTERRUPT_STALLED);
    pass(0.1);
    ASSERT_SHOWS(host, "line has stalled");
    drop_guest();
    ASSERT_SHOWS(host, "Your opponent has left");
    ASSERT_SHOWS(host, "Against another visitor");
}
