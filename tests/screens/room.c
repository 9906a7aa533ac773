/* The screens of those in a room, joined to it by real sockets. */
#include "ui/game/room.h"

#include "games/asteroids/asteroids.h"
#include "games/duel/duel.h"
#include "games/melee/melee.h"
#include "store/achievements.h"
#include "support/console.h"
#include "support/peer.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#define ASSERT_SHOWS(stack, text) ASSERT_CONTAINS(console_text(stack), text)

static ScreenStack *host, *guest, *watcher;

static void pass(double seconds)
{
    ScreenStack *const stacks[3] = {host, guest, watcher};
    for (int step = 0; step < seconds / PEER_STEP_SECONDS; step++) {
        peer_pass(PEER_STEP_SECONDS);
        for (int i = 0; i < 3; i++)
            if (stacks[i])
                console_wait(stacks[i], PEER_STEP_SECONDS);
    }
}

static void press(ScreenStack *stack, const char *keys)
{
    console_keys(stack, keys);
    pass(0.1);
}

static void enter(ScreenStack **stack, const char *name, bool watch)
{
    const RoomScreenOptions options = {
        .from_menu = peer_room.shared.lobby.kind == ROOM_PAIR,
        .ending = peer_room.shared.lobby.kind == ROOM_PAIR ? "Your opponent has left." : NULL};
    Client client;
    ck_assert(peer_enter(&client, name, watch));
    *stack = console_open(80, 24);
    (*stack)->app.venue = options.from_menu ? VENUE_KIOSK : VENUE_HOME;
    ck_assert(stack_push(*stack, room_screen(&(*stack)->app, &client, &options, &(Error){0})));
    pass(0.1);
}

static void open_room(Setup setup)
{
    peer_open(setup);
    enter(&host, "ann", false);
}

static void open_host(int rounds)
{
    open_room((Setup){&DUEL_GAME, .seed = 4711, .rounds = rounds});
}

static void join(void)
{
    enter(&guest, "bob", false);
}

static void agree(void)
{
    press(host, "enter");
    press(guest, "enter");
}

static void drop_guest(void)
{
    for (int i = 0; i < peer_room.members.count; i++)
        if (peer_room.members.items[i].seat == 1)
            shutdown(peer_room.members.items[i].fd, SHUT_RDWR);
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
    ck_assert(!stack_advance(stack, stack->app.now + 1) && !stack->app.needs_redraw);
    stack_add_polls(stack, &polls);
    ck_assert(isinf(polls.deadline));
    ck_assert_int_eq(poll(polls.fds, (nfds_t)polls.count, 0), 0);
}

static void assert_room_sleeps(void)
{
    PollSet polls = poll_set_new();
    room_add_polls(&peer_room, &polls);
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
        assert_room_sleeps();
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
    ASSERT_SHOWS(host, "rematch");
    press(host, "enter");
    assert_both_show("ready in 3");
}

TEST(each_draws_for_its_own_terminal)
{
    open_host(0);
    stack_resize(host, 40, 14);
    ASSERT_SHOWS(host, peer_room.acceptor.code.text);
    join();
    agree();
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
    ASSERT_SHOWS(host, "the way back in");
    ASSERT_SHOWS(host, peer_room.acceptor.code.text);
    join();
    assert_both_show("0:58");
    press(guest, "enter");
    assert_both_show("ready in 3");
    await_on_both("0:57");
}

TEST(a_duel_whose_guest_stays_away_goes_on_against_a_pilot)
{
    open_host(0);
    join();
    agree();
    await_on_both("0:58");
    drop_guest();
    ASSERT_SHOWS(host, "p: to the lobby");
    press(host, "p");
    console_select(host, "opponent");
    press(host, "right");
    press(host, "enter");
    ASSERT_SHOWS(host, "rookie");
    ASSERT_SHOWS(host, "0:58 · ready in 3");
}

TEST(a_guest_is_told_when_the_host_stalls_or_the_room_ends)
{
    open_host(0);
    join();
    agree();
    stack_interrupt(host, INTERRUPT_STALLED);
    pass(0.1);
    ASSERT_SHOWS(guest, "is not responding");
    host->app.query_terminal = false; /* the terminal has answered */
    pass(0.1);
    ASSERT_SHOWS(guest, "waiting for your opponent");
    press(host, "enter");
    assert_both_show("ready in 3");
    peer_room.over = true;
    room_close(&peer_room);
    pass(0.1);
    ck_assert(guest->depth == 0 && !guest->app.failed);
    ASSERT_CONTAINS(buffer_text(&guest->app.exit_messages), "room has closed");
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
    pass(1);
    assert_sleeps(host);
    assert_room_sleeps();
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
    peer_open_kiosk((Setup){&DUEL_GAME});
    enter(&host, NULL, false);
    ASSERT_SHOWS(host, "Waiting for another visitor");
    join();
    agree();
    stack_interrupt(guest, INTERRUPT_STALLED);
    pass(0.1);
    ASSERT_SHOWS(host, "is not responding");
    drop_guest();
    ck_assert(peer_room.over);
    room_close(&peer_room);
    pass(0.1);
    ASSERT_SHOWS(host, "Your opponent has left");
    ASSERT_SHOWS(host, "Friends");
}

TEST(the_lobby_shows_names_ready_marks_pilots_and_the_choices)
{
    open_room((Setup){&MELEE_GAME, .seed = 1});
    join();
    enter(&watcher, NULL, true);
    press(guest, "enter");
    ASSERT_SHOWS(host, "ann (you)");
    ASSERT_SHOWS(host, "bob                READY");
    ASSERT_SHOWS(host, "  pilot");
    ASSERT_SHOWS(host, "1 watching");
    ck_assert(!strstr(console_text(watcher), "(you)") && !strstr(console_text(watcher), "seats"));
    press(host, "right left");
    ASSERT_SHOWS(guest, "READY"); /* arrows that were meant for the game change nothing */
    console_select(host, "seats");
    press(host, "right");
    ASSERT_SHOWS(host, "‹ 7 ›");
    ck_assert(!strstr(console_text(guest), "READY"));
    console_select(host, "game");
    press(host, "left");
    ASSERT_SHOWS(watcher, "Asteroids");
}

TEST(a_full_lobby_fits_the_smallest_window)
{
    open_room((Setup){&MELEE_GAME, .seat_count = MAX_SEATS});
    for (int i = 1; i < MAX_SEATS; i++)
        peer_join(&"twelve chars"[i]);
    pass(0.1);
    stack_resize(host, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
    ASSERT_SHOWS(host, "ann (you)");
    ASSERT_SHOWS(host, "● chars");
    ASSERT_SHOWS(host, "rules");
    ASSERT_SHOWS(host, peer_room.acceptor.code.text);
}

TEST(the_standings_follow_a_round_with_the_winner_first)
{
    open_host(0);
    join();
    agree();
    press(host, "g left");
    await_on_both("★");
    const char *text = console_text(host);
    ASSERT_CONTAINS(text, "YOU LOSE");
    ASSERT_CONTAINS(strstr(text, "● bob"), "● ann");
    ASSERT_CONTAINS(text, "1 ★");
}

TEST(a_pilot_flies_for_whoever_reads_the_help_and_the_others_play_on)
{
    open_room((Setup){&ASTEROIDS_GAME, .seed = 1});
    join();
    agree();
    enter(&watcher, NULL, true);
    pass(3);
    press(guest, "?");
    ck_assert(!strstr(console_text(host), "PAUSED") && !strstr(console_text(host), "flies for"));
    press(guest, "enter");
    ASSERT_SHOWS(guest, "A pilot flies for you");
    press(guest, "left");
    ck_assert(!strstr(console_text(guest), "flies for"));
    press(watcher, "p");
    ASSERT_SHOWS(watcher, "watching");
    drop_guest();
    ASSERT_SHOWS(host, "bob has left");
    pass(4);
    ck_assert(!strstr(console_text(host), "has left") && !strstr(console_text(host), "PAUSED"));
}

TEST(friends_lists_the_open_rooms_with_the_command_for_each)
{
    char command[SCENE_TEXT_SIZE];
    open_room((Setup){&MELEE_GAME});
    guest = console_open(200, 24);
    console_menu(guest);
    ASSERT_SHOWS(guest, "1 room open");
    console_select(guest, "Friends");
    press(guest, "enter");
    ASSERT_SHOWS(guest, "Melee, ann");
    utf8_format(command, sizeof command, "SPACEBALLS_SOCKET_DIR=%s spaceballs join %s",
                getenv("HOME"), peer_room.acceptor.code.text);
    ASSERT_SHOWS(guest, command);
    console_select(guest, "Melee, ann");
    press(guest, "enter");
    pass(0.2);
    ASSERT_SHOWS(guest, "player (you)");
}

TEST(a_rooms_save_is_resumed_alone_with_pilots_for_the_others)
{
    open_room((Setup){&ASTEROIDS_GAME, .seed = 1});
    join();
    agree();
    pass(3);
    peer_room.over = true;
    room_close(&peer_room);
    watcher = console_open(80, 24);
    paths_find(&watcher->app.paths);
    console_menu(watcher);
    console_select(watcher, "Continue");
    press(watcher, "enter");
    ASSERT_SHOWS(watcher, "Pilots fly for the others");
    press(watcher, "enter tab");
    pass(8);
    ASSERT_SHOWS(watcher, "auto   on");
    ASSERT_SHOWS(watcher, "bob");
}

TEST(whoever_waits_for_a_friend_sees_a_countdown_and_then_the_lobby)
{
    open_host(0);
    join();
    agree();
    pass(4);
    drop_guest();
    ASSERT_SHOWS(host, "waiting 30 s more");
    pass(12);
    ASSERT_SHOWS(host, "waiting 18 s more");
    pass(18);
    ASSERT_SHOWS(host, "▸ I am ready");
    assert_room_sleeps();
    join();
    ck_assert_int_eq(peer_room.shared.lobby.players[1].presence, PRESENCE_HERE);
}

static void crash_guest(void)
{
    pass(3.1);
    press(guest, "g right");
    await_on_both("hit a");
}

TEST(keys_left_over_from_play_change_no_choice_in_the_lobby)
{
    open_host(0);
    join();
    agree();
    crash_guest();
    for (int i = 0; i < 24; i++) {
        press(guest, i % 2 ? "down" : "right");
        pass(0.2);
    }
    ck_assert(!peer_room.shared.lobby.playing && peer_room.shared.session.game == &DUEL_GAME);
    ASSERT_SHOWS(guest, "▸ next round");
    pass(1);
    press(guest, "down right");
    ck_assert(peer_room.shared.session.game != &DUEL_GAME);
}

static const char *records_of(ScreenStack *stack)
{
    static Buffer text;
    Scores *scores = result_store_scores(&stack->app.results);
    buffer_clear(&text);
    scoreboard_write(scores, "", &text);
    free(scores);
    return buffer_text(&text);
}

TEST(a_game_in_a_room_enters_each_players_own_records_and_no_spectators)
{
    char line[SCENE_TEXT_SIZE];
    open_host(0);
    join();
    enter(&watcher, NULL, true);
    agree();
    crash_guest();
    pass(5);
    ASSERT_CONTAINS(records_of(host), "people       1    0    0");
    ASSERT_CONTAINS(records_of(guest), "people       0    0    1");
    ASSERT_CONTAINS(records_of(watcher), "No scores yet");
    press(host, "down right");
    while (peer_room.shared.session.game != &MELEE_GAME)
        press(host, "right");
    agree();
    press(guest, "p"); /* so that a pilot scores for the guest */
    while (!session_over(&peer_room.shared.session)) {
        live_game_skip(&peer_room.shared.live, 100);
        pass(PEER_STEP_SECONDS);
    }
    pass(0.1);
    const int points = MELEE_GAME.sharing->points(peer_room.shared.session.state, 1);
    ck_assert_int_ne(points, MELEE_GAME.sharing->points(peer_room.shared.session.state, 0));
    snprintf(line, sizeof line, " balls, in a room\n 1. %9d ", points);
    ASSERT_CONTAINS(records_of(guest), line);
}

static Vec red_ball(ScreenStack *stack)
{
    const Scene *scene = &stack->app.scene;
    Vec at = {0};
    console_text(stack);
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        if (shape->kind == SHAPE_BALL && shape->role == ROLE_RED)
            at = shape->at;
    return at;
}

TEST(each_player_is_drawn_ahead_by_their_own_round_trip)
{
    open_host(0);
    join();
    enter(&watcher, "cy", true);
    guest->app.round_trip = watcher->app.round_trip = 0.3;
    agree();
    press(host, "right");
    for (int frame = 0; frame < 9; frame++) {
        pass(0.5);
        console_text(guest);
    }
    ASSERT_SHOWS(guest, "ping 300 ms");
    ck_assert(!strstr(console_text(host), "ping") && !strstr(console_text(watcher), "ping"));
    const Vec ahead = red_ball(guest);
    ck_assert(vec_equal(red_ball(host), red_ball(watcher)) && !vec_equal(red_ball(host), ahead));
    pass(0.3);
    ASSERT_VEC(red_ball(host), ahead.x, ahead.y, 0.008);
}
