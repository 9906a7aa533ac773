#include "contest/field.h"
#include "games/duel/arena.h"
#include "support/test.h"

enum { PILOTS = 5, SEEDS = 3, FIRST_SEED = 40, GAMES_A_SEED = PILOTS * (PILOTS - 1) };

TEST(every_pair_plays_each_seed_from_both_sides_before_the_next_seed)
{
    Schedule schedule = field_schedule((PilotField){PILOTS, .format = FORMAT_PAIRS}, SEEDS);
    schedule.seed = FIRST_SEED;
    int met[SEEDS][PILOTS][PILOTS] = {0};
    ck_assert_int_eq(schedule_games(&schedule), (long)SEEDS * GAMES_A_SEED);
    for (long i = 0; i < schedule_games(&schedule); i++) {
        const Pairing pairing = schedule_pairing(&schedule, i);
        const int red = pairing.pilots[RED];
        const int blue = pairing.pilots[BLUE];
        ck_assert_uint_eq(pairing.seed, FIRST_SEED + i / GAMES_A_SEED);
        ck_assert(red != blue && int_min(red, blue) >= 0 && int_max(red, blue) < PILOTS);
        ck_assert_int_eq(schedule_index(&schedule, pairing), i);
        ck_assert_int_eq(met[i / GAMES_A_SEED][red][blue]++, 0);
    }
}

TEST(in_a_gauntlet_the_first_pilot_is_in_every_game)
{
    const Schedule schedule =
        field_schedule((PilotField){PILOTS, true, .format = FORMAT_PAIRS}, SEEDS);
    int met[PILOTS] = {0};
    for (long i = 0; i < schedule_games(&schedule); i++) {
        const Pairing pairing = schedule_pairing(&schedule, i);
        ck_assert_int_eq(pairing.pilots[i % 2], 0);
        met[pairing.pilots[1 - i % 2]]++;
    }
    for (int pilot = 1; pilot < PILOTS; pilot++)
        ck_assert_int_eq(met[pilot], 2 * SEEDS);
}

static Schedule ring_of(int pilots, int seats, long seeds)
{
    return field_schedule((PilotField){pilots, .format = FORMAT_RING, .seats = seats}, seeds);
}

static Schedule random_schedule(Rng *rng, ContestFormat format)
{
    const int pilots = TOURNAMENT_MIN_PILOTS + rng_below(rng, 14);
    Schedule schedule = field_schedule((PilotField){pilots, .format = format}, SEEDS);
    if (format == FORMAT_RING)
        schedule.seats = PAIR_SEATS + rng_below(rng, schedule.seats - 1);
    schedule.seed = rng_next(rng);
    for (int i = 1; i < pilots; i++)
        schedule.numbers[i] = schedule.numbers[i - 1] + 1 + rng_below(rng, 9);
    return schedule;
}

static void assert_seats_are_shared(const Schedule *schedule, long seed)
{
    const int games = schedule_games_per_seed(schedule);
    int taken[TOURNAMENT_MAX_PILOTS][MAX_SEATS] = {0};
    for (long i = seed * games; i < (seed + 1) * games; i++) {
        const Pairing pairing = schedule_pairing(schedule, i);
        REQUIRE(pairing.seed == schedule->seed + (uint64_t)seed, "game %ld has another seed", i);
        for (int seat = 0; seat < schedule->seats; seat++) {
            taken[pairing.pilots[seat]][seat]++;
            for (int other = 0; other < seat; other++)
                REQUIRE(pairing.pilots[other] != pairing.pilots[seat], "game %ld has twins", i);
        }
    }
    for (int pilot = 0; pilot < (schedule->gauntlet ? 1 : schedule->count); pilot++)
        for (int seat = 0; seat < schedule->seats; seat++)
            REQUIRE(taken[pilot][seat] == 1, "pilot %d has seat %d %d times", pilot, seat,
                    taken[pilot][seat]);
}

TEST(alone_or_in_a_ring_every_pilot_has_every_seat_once_a_seed)
{
    const Schedule largest = ring_of(TOURNAMENT_MAX_PILOTS, MAX_SEATS, 1);
    Rng rng = {1};
    for (int i = 0; i < 200; i++) {
        Schedule schedule = random_schedule(&rng, i % 4 ? FORMAT_RING : FORMAT_SOLO);
        schedule.gauntlet = i % 4 == 1;
        assert_seats_are_shared(&schedule, i % SEEDS);
    }
    assert_seats_are_shared(&largest, 0);
}

TEST(a_pairing_gives_back_its_index_and_no_other_pairing_has_one)
{
    Rng rng = {2};
    for (int i = 0; i < 120; i++) {
        Schedule schedule = random_schedule(&rng, (ContestFormat)(i % FORMATS));
        schedule.gauntlet = i % 2;
        for (long index = 0; index < schedule_games(&schedule); index++) {
            const Pairing pairing = schedule_pairing(&schedule, index);
            Pairing other = pairing;
            REQUIRE(schedule_index(&schedule, pairing) == index, "game %ld is lost", index);
            const int seat = rng_below(&rng, schedule.seats);
            other.pilots[seat] = rng_below(&rng, schedule.count + 1) - 1;
            const long found = schedule_index(&schedule, other);
            REQUIRE((found == index) == (other.pilots[seat] == pairing.pilots[seat]) &&
                        (found < 0 || other.pilots[seat] >= 0),
                    "a changed game %ld has the index %ld", index, found);
            other = pairing;
            other.seed = index % 2 ? schedule.seed - 1 : schedule.seed + SEEDS;
            REQUIRE(schedule_index(&schedule, other) == -1, "another seed has an index");
        }
    }
}

TEST(a_gauntlet_in_a_ring_is_the_games_that_have_the_first_pilot)
{
    const Schedule all = ring_of(12, 5, SEEDS);
    Schedule gauntlet = all;
    gauntlet.gauntlet = true;
    for (long i = 0; i < schedule_games(&all); i++) {
        const Pairing pairing = schedule_pairing(&all, i);
        bool has_first = false;
        for (int seat = 0; seat < all.seats; seat++)
            has_first = has_first || pairing.pilots[seat] == 0;
        ck_assert_int_eq(schedule_index(&gauntlet, pairing) >= 0, has_first);
    }
}

TEST(over_many_seeds_each_pilot_has_each_other_in_each_seat_equally_often)
{
    enum { COUNT = 9, SEATS = 4, MANY = 4000 };
    const Schedule schedule = ring_of(COUNT, SEATS, MANY);
    int met[COUNT][COUNT][SEATS] = {0};
    for (long i = 0; i < schedule_games(&schedule); i++) {
        const Pairing pairing = schedule_pairing(&schedule, i);
        for (int seat = 1; seat < SEATS; seat++)
            met[pairing.pilots[0]][pairing.pilots[seat]][seat]++;
    }
    for (int pilot = 0; pilot < COUNT; pilot++)
        for (int other = 0; other < COUNT; other++)
            for (int seat = 1; pilot != other && seat < SEATS; seat++)
                /* This is 4.5 standard deviations, since there are 216 counts. */
                ck_assert_double_eq_tol(met[pilot][other][seat], MANY / (COUNT - 1.0), 94);
}

TEST(a_late_pilot_changes_only_the_games_round_its_place_in_the_ring)
{
    Rng rng = {3};
    for (int i = 0; i < 100; i++) {
        const Schedule before = random_schedule(&rng, FORMAT_RING);
        Schedule after = before;
        long lost = 0;
        after.numbers[after.count++] = 1000;
        for (long index = 0; index < schedule_games(&before); index++)
            lost += schedule_index(&after, schedule_pairing(&before, index)) < 0;
        ck_assert_int_eq(lost, (long)SEEDS * (before.seats - 1));
    }
}

/* Stored results are found by their pairings, so another ring would orphan them all. */
TEST(the_ring_never_changes_and_goes_by_the_numbers_and_not_by_the_list)
{
    const int ring[] = {1, 3, 2, 4, 8, 6, 7, 5};
    Schedule schedule = ring_of(MAX_SEATS, MAX_SEATS, 1);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ck_assert_int_eq(schedule_pairing(&schedule, 0).pilots[seat] + 1, ring[seat]);
    for (int i = 0; i < MAX_SEATS; i++)
        schedule.numbers[i] = MAX_SEATS - i;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ck_assert_int_eq(MAX_SEATS - schedule_pairing(&schedule, MAX_SEATS - 1).pilots[seat],
                         ring[seat]);
}
