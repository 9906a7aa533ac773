#include "store/save.h"
#include "games/assets.h"
#include "games/asteroids/state.h"
#include "games/duel/duel.h"
#include "games/registry.h"
#include "play/attempt.h"
#include "store/sample.h"
#include "support/test.h"
#include "text/utf8.h"

enum { SEEDS = 4, LATEST_SAVE = 1500, MAX_TICKS = 6000, PLANNER_TICKS = 400 };

static Session copy_of(const Session *session)
{
    Buffer text = {0};
    Session copy;
    Error error;
    save_write(session, &text);
    MUST(save_read(&copy, file_source("copy", &text), &error));
    buffer_free(&text);
    return copy;
}

/* The copy is itself saved and loaded again now and then, to catch orders at every stage. */
static void compare(Session session, uint64_t seed, int latest_save, int most_ticks)
{
    Rng dice = {seed};
    Rng hands = {~seed};
    for (int ticks = (int)rng_between(&dice, 1, latest_save); ticks > 0; ticks--)
        sample_step(&session, &hands);
    Session copy = copy_of(&session);
    Rng copied_hands = hands;
    for (int tick = 0; tick < most_ticks && !(tick > 0 && session_over(&session)); tick++) {
        sample_step(&session, &hands);
        sample_step(&copy, &copied_hands);
        REQUIRE(sample_hash(&copy) == sample_hash(&session), "%s, %s, seed %d: tick %d differs",
                session.game->name, session.seats[0].name, (int)seed, tick);
        if (rng_between(&dice, 0, 1) < 0.02) {
            const Session next = copy_of(&copy);
            session_close(&copy);
            copy = next;
        }
    }
    session_close(&copy);
    session_close(&session);
}

/* Odd seeds take the second rule set, and a built-in map. */
static Setup setup_for(const Game *game, int seed)
{
    return (Setup){.seed = (uint64_t)seed,
                   .rule_set = game->rule_sets ? seed % 2 : 0,
                   .map = game->maps && seed % 2 ? assets_at(game->maps->folder, seed) : NULL};
}

TEST(a_persons_game_goes_on_exactly_from_any_tick)
{
    for (const Game *const *game = GAMES; *game; game++)
        for (int seed = 0; seed < SEEDS; seed++)
            compare(sample_session(*game, setup_for(*game, seed), "guard:you", "guard:you"),
                    (uint64_t)seed, LATEST_SAVE, MAX_TICKS);
}

TEST(every_built_in_pilot_goes_on_exactly_from_any_tick)
{
    for (const Game *const *game = GAMES; *game; game++) {
        for (const BuiltinPilot *const *builtin = (*game)->pilots; builtin && *builtin; builtin++) {
            const bool planner = strcmp((*builtin)->name, "ace") == 0; /* slow under a sanitizer */
            const char *other = game_find_pilot(*game, "idle") ? "guard:idle" : (*builtin)->name;
            for (int seed = 0; seed < (planner ? 1 : SEEDS); seed++)
                compare(sample_session(*game, setup_for(*game, seed), (*builtin)->name, other),
                        (uint64_t)seed, planner ? PLANNER_TICKS : LATEST_SAVE,
                        planner ? PLANNER_TICKS : MAX_TICKS);
        }
    }
}

TEST(the_assists_used_so_far_are_kept)
{
    Session session = sample_session(&DUEL_GAME, (Setup){0}, "you", "guard:classic");
    session.seats[0].used_guard = true;
    Session copy = copy_of(&session);
    const Seat *seat = &copy.seats[0];
    ck_assert(seat->used_guard && !seat->used_aim && !seat->pilot.guarded && seat->pilot.aim);
    ck_assert(copy.seats[1].pilot.guarded);
    session_close(&copy);
    session_close(&session);
}

TEST(a_program_is_not_named_and_stays_a_stand_in)
{
    Session session = sample_session(&DUEL_GAME, (Setup){0}, "you", "exec:touch ran");
    Error error;
    MUST(save_store(&session, "a.save", &error));
    ck_assert_ptr_null(strstr(test_read_file("a.save"), "touch"));
    for (int generation = 0; generation < 2; generation++) {
        const Session copy = copy_of(&session);
        ck_assert(copy.seats[1].replaces_program && copy.seats[1].pilot.kind == PILOT_BUILTIN);
        session_close(&session);
        session = copy;
    }
    session_close(&session);
}

static void assert_refused(const char *text, const char *message)
{
    Session session;
    Error error;
    ck_assert(!save_read(&session, (Source){"a.save", text, strlen(text)}, &error));
    ASSERT_CONTAINS(error.message, message);
}

TEST(a_save_that_names_a_command_is_refused)
{
    Buffer text = {0};
    const char *sound = test_read_file(FIXTURES "v1-duel.save");
    buffer_add(&text, sound, (size_t)(strstr(sound, "pilot classic") - sound));
    buffer_put(&text, "pilot exec:>ran off off off off\nend\n");
    assert_refused(text.data, "a.save:33: unknown pilot `exec:>ran`");
    ck_assert(!file_exists("ran"));
    buffer_free(&text);
}

/* A fixture with the first `old` in it replaced. Valid until the next call. */
static Source edited(const char *path, const char *old, const char *new)
{
    static Buffer text;
    const char *sound = test_read_file(path);
    const char *found = strstr(sound, old);
    REQUIRE(found, "%s lacks %s", path, old);
    buffer_clear(&text);
    buffer_printf(&text, "%.*s%s%s", (int)(found - sound), sound, new, found + strlen(old));
    return file_source("a.save", &text);
}

#define PLANNED FIXTURES "v1-duel-planned-450.save" /* ace is red, against rookie */

TEST(a_pilot_whose_memory_does_not_read_plans_afresh)
{
    static const char *const edits[][2] = {
        {"\nmind ", "\nplan "},
        {"\nmind ", "\nmind 7 "},
        {"\nmind ", "\n# "},
        {"\nleg ", "\nleg 99"},
        {"\nleg ", "\nleg 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 "},
    };
    Session sound;
    Session session = {0};
    Error error;
    MUST(save_load(&sound, PLANNED, &error));
    for (int i = 0; i < COUNT_OF(edits); i++) {
        session_close(&session);
        MUST(save_read(&session, edited(PLANNED, edits[i][0], edits[i][1]), &error));
        const BuiltinPilot *ace = session.seats[0].pilot.builtin;
        const char *memory = session.seats[0].memory;
        ck_assert(session_hash(&session) == session_hash(&sound));
        ck_assert(ace == sound.seats[0].pilot.builtin && !session.seats[0].replaces_program);
        for (size_t byte = 0; byte < ace->memory_size; byte++)
            REQUIRE(memory[byte] == 0, "edit %d left a part of the memory", i);
    }
    while (!session_over(&session))
        MUST(session_tick(&session, &error) == TICK_DONE);
    ck_assert_int_eq(DUEL_GAME.outcome(session.state).winner, 0);
    session_close(&session);
    session_close(&sound);
}

TEST(damage_outside_a_pilots_memory_is_refused_with_its_line)
{
    static const char *const cases[][4] = {
        {PLANNED, "clock 450", "clock 450 1", "a.save:4: `clock` has 3 values"},
        {PLANNED, "pilot ace off", "pilot ace 0ff", "unknown switch `0ff`"},
        {PLANNED, "end\npilot rookie", "pilot rookie", "found `pilot`; expected `end`"},
        {PLANNED, "rookie off off off off\nend", "rookie off off off off\nmind", "cut short"},
        {FIXTURES "v1-duel-series-3122.save", "\nhelm ", "\nhelm 1 ", "`helm` has 11 values"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(edited(cases[i][0], cases[i][1], cases[i][2]).text, cases[i][3]);
}

TEST(a_later_revision_or_a_wrong_number_of_seats_is_refused)
{
    assert_refused("spaceballs-save 2\ngame duel\nrevision 99\n",
                   "a.save:3: revision 99 of duel is from a newer spaceballs");
    assert_refused("spaceballs-save 2\ngame duel\nrevision 0\n", "a.save:3: the revision is `0`");
    assert_refused("spaceballs-save 2\ngame duel\nseats 2\n", "expected `revision NUMBER`");
    assert_refused("spaceballs-save 2\ngame duel\nrevision 1\nseats 9\n",
                   "a.save:4: the number of seats is `9`");
}

TEST(other_files_are_refused_by_name)
{
    assert_refused("", "a.save:1: the file is empty");
    assert_refused("spaceballs-save 99\n", "a.save:1: format version 99 is from a newer");
    assert_refused("spaceballs-replay 1\n", "expected `spaceballs-save 9`");
    assert_refused("spaceballs-save 1\ngame chess\n", "a.save:2: unknown game `chess`");
}

static void step_attempt(Session *session, Rng *rng, int ticks)
{
    for (; ticks > 0 && session->attempt->status == ATTEMPT_RUNNING; ticks--) {
        sample_step(session, rng);
        attempt_observe(session->attempt, session);
    }
}

TEST(a_try_at_any_mission_goes_on_from_its_save_as_if_it_had_never_stopped)
{
    int compared = 0;
    for (int i = 0; assets_at(MISSION_FOLDER, i); i++) {
        Session session;
        Rng keys = {(uint64_t)i};
        Error error;
        MUST(attempt_start(&session,
                           attempt_of_mission(*assets_at(MISSION_FOLDER, i), true, &error),
                           pilot_person(true, true), &error));
        step_attempt(&session, &keys, 1 + rng_below(&keys, 100));
        if (session.attempt->status == ATTEMPT_RUNNING) {
            Session copy = copy_of(&session);
            Rng same_keys = keys;
            step_attempt(&session, &keys, 200);
            step_attempt(&copy, &same_keys, 200);
            const Attempt *a = session.attempt;
            const Attempt *b = copy.attempt;
            REQUIRE(sample_hash(&session) == sample_hash(&copy) && a->status == b->status &&
                        a->stars == b->stars && a->step == b->step && b->in_campaign &&
                        memcmp(&a->counts, &b->counts, sizeof a->counts) == 0 &&
                        strcmp(a->name, b->name) == 0,
                    "%s differs", a->name);
            session_close(&copy);
            compared++;
        }
        session_close(&session);
    }
    ck_assert_int_ge(compared, 40);
}

TEST(a_save_cut_at_any_byte_is_refused)
{
    static const char *const names[] = {"v1-duel",      "v1-duel-ace", "v1-asteroids",
                                        "v1-bounce",    "v2-duel-150", "v6-mission-221",
                                        "v6-daily-221", "v8-mission",  "v8-daily"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char path[FILE_PATH_SIZE];
        utf8_format(path, sizeof path, "%s%s.save", FIXTURES, names[i]);
        const char *text = test_read_file(path);
        for (size_t size = 0; size + 1 < strlen(text); size++) {
            Session session;
            Error error;
            REQUIRE(!save_read(&session, (Source){"a.save", text, size}, &error) &&
                        strstr(error.message, "a.save:"),
                    "%s passes with %zu bytes", path, size);
        }
    }
}

TEST(the_tutorials_pixels_and_frames_are_converted)
{
    Session session;
    Error error;
    MUST(save_load(&session, FIXTURES "tutorial.txt", &error));
    const Asteroids *field = session.state;
    ck_assert(field->rules == RULES_CLASSIC && field->rock_count == 2 && field->bullet_count == 1);
    ASSERT_VEC(field->ships[0].body.pos, 0.25, 0.25, 1e-12);
    ASSERT_VEC(field->ships[0].body.vel, 0.075, -0.03, 1e-12);
    ck_assert_double_eq_tol(field->ships[0].heading, 270, 1e-4);
    ASSERT_VEC(field->rocks[0].body.pos, 0.9, 0.8, 1e-12);
    ASSERT_VEC(field->rocks[0].body.vel, 0.15, 0.075, 1e-12);
    ck_assert_double_eq_tol(field->rocks[0].radius, 0.03, 1e-12);
    ASSERT_VEC(field->bullets[0].body.vel, 0, -0.6, 1e-12);
    compare(session, 1, 10, MAX_TICKS);
}

TEST(mistakes_in_the_tutorials_file_are_named)
{
    assert_refused("asteroid 1 1 0 0 20\n", "there is no ship");
    assert_refused("ship 1 1 0 0 0\nship 1 1 0 0 0\n", "a.save:2: a second `ship`");
    assert_refused("ship 1 1 0 0\n", "expected `ship X Y VX VY ANGLE`");
    assert_refused("ship 1 1 NaN 0 0\n", "not a finite number");
    assert_refused("ship 1 1 0 0 0\nrock 1 1 0 0 20\n", "a.save:2: unknown keyword `rock`");
}
