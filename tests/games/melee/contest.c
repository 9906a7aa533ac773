#include "games/melee/contest.h"
#include "games/melee/layout.h"
#include "games/melee/melee.h"
#include "play/session.h"
#include "store/game_lines.h"
#include "support/test.h"

static Melee melee;
static Command commands[MAX_SEATS];

static void run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        MELEE_GAME.step(&melee, commands, MELEE_GAME.revision);
}

/* Each of these texts is valid until the next one is asked for. */
static Buffer text;

static const char *question(void)
{
    buffer_clear(&text);
    MELEE_CONTEST.protocol->describe(&melee, &text);
    return buffer_text(&text);
}

static const char *ending(void)
{
    buffer_clear(&text);
    MELEE_CONTEST.protocol->conclude(&melee, &text);
    return buffer_text(&text);
}

TEST(the_greeting_names_the_game_the_side_and_the_rules)
{
    melee_begin(&melee, 1, DIFFICULTY_EASY, 3);
    MELEE_CONTEST.protocol->greet(&melee, 2, &text);
    ck_assert_str_eq(text.data,
                     "spaceballs 1\ngame melee\nside green\nrules dt 0.01 period 5 ticks "
                     "12000 players 3 thrust 0.14 boost_thrust 0.42 ball_radius 0.02 "
                     "fuel_radius 0.012 mine_radius 0.05 max_fuel 5 bounty 2 finale "
                     "3000\nstart\n");
}

TEST(a_question_has_a_line_for_each_thing_that_shows)
{
    melee = (Melee){
        .tick = 9500,
        .last_tick = MELEE_ROUND_TICKS,
        .finale_ticks = MELEE_FINALE_TICKS,
        .balls = {{{{0.123456, 0.5}, {-0.25, 0}}, {0, 0.42}, 5, 7, 11, 12, 0, 13, 400},
                  {.points = 9, .away = 20, .shield = MELEE_SHIELD_TICKS, .crowned = true},
                  {.points = 3, .away = MELEE_GONE}},
        .mines = {{0.3, 0.7}},
        .fuel = {{0.1, 0.2}},
        .pending_fuel = {{{0.8, 0.8}, MELEE_FUEL_MARKER_TICKS + 1},
                         {{0.6, 0.4}, MELEE_FUEL_MARKER_TICKS}},
        .ball_count = 3,
        .mine_count = 1,
        .fuel_count = 1,
        .pending_count = 2,
    };
    ck_assert_str_eq(question(), "tick 9501\nleft 2500\n"
                                 "ball red 0.12346 0.5 -0.25 0 0 0.42 5 7 11 12 13 600\n"
                                 "away blue 9 20\ngone green\ncrown blue\nring 0.465\n"
                                 "fuel 0.1 0.2\nmarker 0.6 0.4 150\nmine 0.3 0.7\ngo\n");
    ck_assert_str_eq(ending(),
                     "result red 2 7\nresult blue 1 9\nresult green 3 3\nend blue time\n");
}

static void write_everything(const Melee *state, Buffer *out)
{
    buffer_clear(out);
    MELEE_CONTEST.protocol->greet(state, 0, out);
    MELEE_CONTEST.protocol->describe(state, out);
    MELEE_CONTEST.protocol->conclude(state, out);
}

/* Changes all that the screen hides, and returns how many places were among that. */
static int change_secrets(Melee *state, Rng *rng)
{
    int places = 0;
    state->seed = rng_next(rng);
    state->rng.state = rng_next(rng);
    for (MeleeBall *ball = state->balls; ball < state->balls + state->ball_count; ball++) {
        ball->difficulty = DIFFICULTY_HIDER;
        if (ball->away > 0)
            ball->body.pos = rng_point(rng, 0, 1);
        places += ball->away > 0;
    }
    for (int i = 0; i < MELEE_CAPACITY; i++) {
        PendingFuel *fuel = &state->pending_fuel[i];
        if (fuel->ticks > MELEE_FUEL_MARKER_TICKS || i >= state->pending_count)
            *fuel = (PendingFuel){rng_point(rng, 0, 1), MELEE_LONGEST_TICKS};
    }
    return places;
}

TEST(a_pilot_is_told_nothing_that_the_screen_hides)
{
    Session session;
    Error error;
    Buffer other = {0};
    Rng rng = {1};
    int hidden_places = 0;
    ck_assert(session_start(&session, &(Setup){&MELEE_GAME, .seed = 5}, &error));
    while (!session_over(&session) && session_tick(&session, &error) == TICK_DONE) {
        if (session.tick % 25 != 0)
            continue;
        melee = *(const Melee *)session.state;
        write_everything(&melee, &text);
        hidden_places += change_secrets(&melee, &rng);
        write_everything(&melee, &other);
        REQUIRE(strcmp(text.data, other.data) == 0, "tick %d:\n%s", session.tick, other.data);
    }
    ck_assert_int_gt(hidden_places, 0);
    buffer_free(&other);
    session_close(&session);
}

TEST(a_ball_that_resigns_is_gone_for_good_and_comes_last)
{
    Report report;
    melee_begin(&melee, 1, DIFFICULTY_EASY, 3);
    melee.balls[0].points = 9;
    melee.balls[1] = (MeleeBall){melee.balls[0].body, .fuel = 3, .points = 1};
    melee.fuel[melee.fuel_count++] = melee.balls[2].body.pos;
    melee_award_crown(&melee);
    commands[0].buttons = commands[2].buttons = BUTTON_RESIGN;
    run(1);
    commands[0].buttons = commands[2].buttons = 0;
    run(2 * MELEE_AWAY_TICKS);
    ck_assert(melee_is_gone(&melee.balls[0]) && melee_crown(&melee) == 1 && !melee_over(&melee));
    ck_assert(melee.balls[1].catches == 0 && melee.fuel_count == 1);
    MELEE_CONTEST.report(&melee, &report);
    ck_assert_str_eq(MELEE_CONTEST.endings[report.seats[0].ending].name, "forfeit");
    ck_assert_str_eq(MELEE_CONTEST.endings[report.seats[1].ending].name, "time");
    ck_assert(report.seats[0].members[0].values[0] > 1 && report.seats[1].score == 1);
}

TEST(a_ball_that_is_gone_stays_so_in_a_save)
{
    static Melee loaded;
    Reader reader;
    Error error;
    melee_begin(&melee, 1, DIFFICULTY_EASY, 2);
    commands[1].buttons = BUTTON_RESIGN;
    run(1);
    schema_write(MELEE_SCHEMA, &melee, &text);
    reader_start(&reader, (Source){"save", text.data, text.size}, &error);
    reader.version = GAME_FORMAT_VERSION;
    ck_assert(schema_read(MELEE_SCHEMA, &loaded, &reader) && melee_is_gone(&loaded.balls[1]));
}

TEST(a_round_ends_when_every_ball_is_gone_and_the_next_is_whole)
{
    melee_begin(&melee, 1, DIFFICULTY_EASY, 2);
    commands[0].buttons = commands[1].buttons = BUTTON_RESIGN;
    run(1);
    ck_assert(melee_over(&melee));
    ASSERT_CONTAINS(ending(), "end draw forfeit\n");
    static Scene scene;
    MELEE_GAME.draw(&melee, &(View){.seats = {{"a"}, {"b"}}, .row_height = 0.05}, &scene);
    ck_assert_str_eq(scene.headline, "ALL OUT");
    commands[0].buttons = commands[1].buttons = BUTTON_AGAIN;
    run(1);
    ck_assert(melee.last_tick == MELEE_ROUND_TICKS && !melee_is_gone(&melee.balls[0]));
}

/* Returns where the first ball is after ten seconds in which that pilot flies both. */
static Vec place_after_flight(const char *name, Difficulty rule_set)
{
    const Pilot pilot = pilot_builtin(game_find_pilot(&MELEE_GAME, name));
    const Setup setup = {&MELEE_GAME, .rule_set = (int)rule_set, .seat_count = 2,
                         .pilots = {pilot, pilot}};
    Session session;
    Error error;
    ck_assert(session_start(&session, &setup, &error));
    while (session.tick < 10 * TICKS_PER_SECOND)
        session_tick(&session, &error);
    const Vec place = MELEE_GAME.position(session.state, 0);
    session_close(&session);
    return place;
}

TEST(a_pilot_named_after_a_rule_set_flies_so_under_any)
{
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++) {
        const Difficulty other = (level + 1) % (DIFFICULTY_HARD + 1);
        const Vec named = place_after_flight(MELEE_RULE_SET_NAMES[level], other);
        ck_assert(vec_equal(named, place_after_flight("pilot", level)));
        ck_assert(!vec_equal(named, place_after_flight("pilot", other)));
    }
}

/* Plays a round in which the seats have the starting places in their order, or in the reverse. */
static Melee play_from_places(uint64_t seed, bool reversed)
{
    const Setup setup = {&MELEE_GAME, .rule_set = DIFFICULTY_NORMAL, .seed = seed,
                         .seat_count = MAX_SEATS};
    Session session;
    Error error;
    ck_assert(session_start(&session, &setup, &error));
    Melee *state = session.state;
    const Melee start = *state;
    for (int seat = 0; reversed && seat < MAX_SEATS; seat++)
        state->balls[seat] = start.balls[MAX_SEATS - 1 - seat];
    while (!session_over(&session))
        session_tick(&session, &error);
    const Melee end = *state;
    session_close(&session);
    return end;
}

TEST(a_round_goes_the_same_way_whichever_seat_has_which_starting_place)
{
    const Melee plain = play_from_places(1, false);
    const Melee reversed = play_from_places(1, true);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ck_assert_int_eq(plain.balls[seat].points, reversed.balls[MAX_SEATS - 1 - seat].points);
}
