#include "contest/field.h"

#include <stdlib.h>

/* The long tournament is so many times as long, so its own error is a twentieth of a trial's. */
enum { LIMIT_FACTOR = 400 };

enum { LIVES = 3 };

static Tournament tournament;

const Game *field_game(ContestFormat format)
{
    static const GameContest contests[FORMATS] = {
        [FORMAT_SOLO] = {.max_seats = 1},
        [FORMAT_PAIRS] = {.max_seats = PAIR_SEATS},
        [FORMAT_RING] = {.max_seats = MAX_SEATS},
    };
    static Game games[FORMATS];
    if (!games[format].name)
        games[format] = (Game){"imagined", .seats.names = {"a", "b", "c", "d", "e", "f", "g", "h"},
                               .ranking = format == FORMAT_PAIRS ? RANK_WINS : RANK_HIGHEST,
                               .contest = &contests[format]};
    return &games[format];
}

Schedule field_schedule(PilotField field, long seeds)
{
    const Game *game = field_game(field.format);
    Schedule schedule = {
        field.pilots, field.gauntlet,
        .seed = 1,    seeds,
        game,         field.seats ? field.seats : schedule_usual_seats(game, field.pilots)};
    for (int i = 0; i < field.pilots; i++)
        schedule.numbers[i] = i + 1;
    return schedule;
}

static double exponential(Rng *rng)
{
    return -log(1 - rng_between(rng, 0, 1));
}

/* Marsaglia's polar method. */
static double normal(Rng *rng)
{
    for (;;) {
        const Vec point = rng_point(rng, -1, 1);
        const double square = point.x * point.x + point.y * point.y;
        if (square > 0 && square < 1)
            return point.x * sqrt(-2 * log(square) / square);
    }
}

static double chance(PilotField field, int pilot, int other)
{
    return elo_score((other - pilot) * field.gap);
}

/* Of the first seat, whose luck is normally distributed. */
static int winner(PilotField field, Pairing pairing, double luck)
{
    const double p =
        elo_score((pairing.pilots[1] - pairing.pilots[0]) * field.gap + field.seat_bias);
    const double margin = p - erfc(luck / sqrt(2)) / 2;
    if (fabs(margin) < field.draws * lesser(p, 1 - p))
        return NO_SEAT;
    return margin > 0 ? 0 : 1;
}

static double true_elo(PilotField field, int pilot)
{
    return ((field.pilots - 1) / 2.0 - pilot) * field.gap;
}

/* `form` is in logits. */
static double draw_points(Luck luck, int pilot, double form, Rng *rng)
{
    double lives = 0;
    if (luck == LUCK_GUMBEL)
        return 1e4 * (20 + form - log(exponential(rng) + 1e-300));
    if (luck == LUCK_COARSE)
        return 2 + form + (1 + pilot % 3) * 0.6 * normal(rng);
    if (luck == LUCK_WILD)
        return 3000 * exp(0.8 * (form + normal(rng)));
    for (int life = 0; life < LIVES; life++)
        lives += exponential(rng);
    return 1000 * exp(form / 2) * lives;
}

static void play_for_points(PilotField field, Pairing pairing, const double *suits,
                            ContestResult *result, Rng *rng)
{
    for (int seat = 0; seat < result->seat_count; seat++) {
        const int pilot = pairing.pilots[seat];
        const double bias = field.seat_bias * (0.5 - seat / greater(1, result->seat_count - 1));
        const double form = (true_elo(field, pilot) + bias) / ELO_PER_LOGIT + 2 * suits[pilot];
        const bool forfeits = pilot % 3 == 1 && rng_between(rng, 0, 1) < field.forfeits;
        result->report.seats[seat].score =
            (int)clamp(round(draw_points(field.luck, pilot, form, rng)), 0, 1e9);
        result->conduct[seat].forfeit = forfeits ? FORFEIT_START : 0;
    }
}

static void play_seed(PilotField field, Rng *rng)
{
    static ContestResult result;
    const Schedule *schedule = &tournament.schedule;
    double suits[FIELD_MAX_PILOTS] = {0};
    double luck = 0;
    result.game = schedule->game;
    result.seat_count = schedule->seats;
    result.conduct[0].forfeit = result.conduct[1].forfeit = 0;
    for (int i = 0; field.arena > 0 && i < field.pilots; i++)
        suits[i] = normal(rng) * sqrt(field.arena / 2);
    for (int game = 0; game < schedule_games_per_seed(schedule); game++) {
        const Pairing pairing = schedule_pairing(schedule, tournament.played);
        if (field.format != FORMAT_PAIRS) {
            play_for_points(field, pairing, suits, &result, rng);
        } else {
            if (game % 2 && rng_between(rng, 0, 1) < field.mirrored)
                luck = -luck;
            else
                luck = suits[pairing.pilots[0]] - suits[pairing.pilots[1]] +
                       normal(rng) * sqrt(1 - field.arena);
            result.winner = winner(field, pairing, luck);
        }
        result.report.seed = pairing.seed;
        tournament_add(&tournament, pairing, &result);
    }
}

const Tournament *field_play(PilotField field, long seeds, const Sprt *sprt, Rng *rng)
{
    static Pilot pilots[FIELD_MAX_PILOTS];
    Schedule schedule = field_schedule(field, seeds);
    Error error;
    schedule.seed = rng_next(rng) / 2; /* so that each trial has rings of its own */
    for (int i = 0; i < field.pilots; i++)
        pilots[i].text = "imagined";
    tournament_free(&tournament);
    if (!tournament_start(&tournament, schedule, pilots, sprt, &error))
        abort();
    while (!tournament_is_complete(&tournament))
        play_seed(field, rng);
    tournament.sprt = NULL;
    return &tournament;
}

static double true_pairs_score(PilotField field, int pilot)
{
    double points = 0;
    for (int other = 0; other < field.pilots; other++)
        points += (double)tournament.of[pilot].against[other].games * chance(field, pilot, other);
    return points / (double)tournament.of[pilot].total.games;
}

static void find_truth(PilotField field, long seeds, Rng *rng, double truth[][FIGURE_KINDS])
{
    const bool pairs = field.format == FORMAT_PAIRS;
    const bool modelled =
        field.luck == LUCK_GUMBEL && field.arena + field.seat_bias + field.forfeits == 0;
    const Standings limit =
        standings_of(field_play(field, pairs ? 1 : LIMIT_FACTOR * seeds, NULL, rng));
    for (int i = 0; i < field.pilots; i++) {
        for (int kind = 0; kind < FIGURE_KINDS; kind++)
            truth[i][kind] = limit.figures[i][kind].value;
        if (pairs || modelled)
            truth[i][FIGURE_ELO] = true_elo(field, i);
        if (pairs)
            truth[i][FIGURE_SCORE] = true_pairs_score(field, i);
    }
}

typedef struct {
    double shown, held;
} Count;

static void count_intervals(const Standings *standings, double truth[][FIGURE_KINDS],
                            Count counts[][FIGURE_KINDS])
{
    const Column *end = standings->columns + standings->column_count;
    for (int place = 0; place < tournament.schedule.count; place++) {
        const int pilot = standings->order[place];
        for (const Column *column = standings->columns; column < end; column++) {
            const Interval interval = standings_figure(standings, place, column->kind).interval;
            double value = truth[pilot][column->kind];
            if (column->interval == INTERVAL_NONE || isnan(interval.low))
                continue;
            if (column->kind == FIGURE_LEAD)
                value =
                    truth[pilot][FIGURE_POINTS] - truth[standings->order[place + 1]][FIGURE_POINTS];
            counts[pilot][column->kind].shown++;
            counts[pilot][column->kind].held += interval.low <= value && value <= interval.high;
        }
    }
}

void field_coverage(PilotField field, long seeds, int trials, Rng *rng, Coverage held[FIGURE_KINDS])
{
    double truth[FIELD_MAX_PILOTS][FIGURE_KINDS] = {0};
    Count counts[FIELD_MAX_PILOTS][FIGURE_KINDS] = {0};
    find_truth(field, seeds, rng, truth);
    for (int trial = 0; trial < trials; trial++) {
        const Standings standings = standings_of(field_play(field, seeds, NULL, rng));
        count_intervals(&standings, truth, counts);
    }
    for (int kind = 0; kind < FIGURE_KINDS; kind++) {
        Count all = {0};
        held[kind].least = NAN;
        for (int i = 0; i < field.pilots; i++) {
            all = (Count){all.shown + counts[i][kind].shown, all.held + counts[i][kind].held};
            /* The weakest pilot is mostly last, and then has no lead. */
            if (counts[i][kind].shown >= trials / 2.0)
                held[kind].least =
                    fmin(held[kind].least, counts[i][kind].held / counts[i][kind].shown);
        }
        held[kind].all = all.shown > 0 ? all.held / all.shown : NAN;
    }
}

double field_favour(PilotField field, long seeds, int trials, Rng *rng, double *elo)
{
    Sample samples[FIELD_MAX_PILOTS] = {0};
    double errors = 0;
    for (int trial = 0; trial < trials; trial++) {
        Estimate ratings[TOURNAMENT_MAX_PILOTS];
        elo_rate(field_play(field, seeds, NULL, rng), ratings);
        for (int i = 0; i < field.pilots; i++)
            if (!isnan(ratings[i].value))
                sample_add(&samples[i], ratings[i].value);
    }
    *elo = 0;
    for (const Sample *sample = samples; sample < samples + field.pilots; sample++) {
        *elo = greater(*elo, fabs(sample->mean));
        errors =
            greater(errors, fabs(sample->mean) * (double)sample->count / sqrt(sample->squares));
    }
    return errors;
}

TestTrials field_test(PilotField field, Sprt sprt, int trials, Rng *rng)
{
    TestTrials sum = {0};
    for (int trial = 0; trial < trials; trial++) {
        field_play(field, TOURNAMENT_MAX_SEEDS / 100, &sprt, rng);
        sum.better += tournament.verdict == SPRT_ABOVE;
        sum.seeds += (double)tournament.whole_seeds;
    }
    return (TestTrials){sum.better / trials, sum.seeds / trials};
}
