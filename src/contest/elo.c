#include "contest/elo.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PILOTS = TOURNAMENT_MAX_PILOTS, MAX_STEPS = 100 };

#define TOLERANCE 1e-9

/* The variance is estimated as if so many more seeds had varied as the model expects. More keeps
 * the intervals of short tournaments steady, but believes the model more. */
#define PRIOR_SEEDS 1.0

/* With a seed or two, the variance is mostly the model's. Student's t with fewer degrees of freedom
 * than this would take it for a guess, and give margins of thousands. */
#define MIN_FREEDOM 3.0

/* In finding the middle of the field, nobody counts as further from it than so many Elo. Less
 * makes the middle depend on fewer pilots. */
#define MIDDLE_REACH 400.0

/* A square matrix, with a row for each pilot. */
typedef struct {
    double (*at)[MAX_PILOTS];
} Matrix;

/* The Plackett-Luce model of a heat, fitted by breaking each heat into its pairs, for which it is
 * the Bradley-Terry model. It has Firth's correction: each pair is given drawn seeds in proportion
 * to its leverage, so that a perfect score has a finite rating. */
typedef struct {
    const Tournament *tournament;
    /* Only the pilots that have met somebody are fitted. They are numbered anew. */
    int count;
    int pilots[MAX_PILOTS];      /* each one's index in the tournament */
    int fitted[MAX_PILOTS];      /* the reverse of `pilots` */
    double strength[MAX_PILOTS]; /* in logits */
    Matrix expected;             /* the share of the points, at those strengths */
    Matrix leverage;
    /* The inverse of the information matrix: how each strength moves with each pilot's
     * points. */
    Matrix response;
    /* Once the fit is done: for each strength, the sum of the squares of the seeds' pulls on it. */
    double squares[MAX_PILOTS];
} Fit;

static const PilotTotals *totals_of(const Fit *fit, int i)
{
    return &fit->tournament->of[fit->pilots[i]];
}

static Points points_between(const Fit *fit, int i, int j)
{
    return totals_of(fit, i)->against[fit->pilots[j]];
}

static double expected(const Fit *fit, int i, int j)
{
    return fit->expected.at[i][j];
}

static void update_expected(Fit *fit)
{
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j <= i; j++) {
            const double odds = exp(fit->strength[i] - fit->strength[j]);
            fit->expected.at[i][j] = odds / (1 + odds);
            fit->expected.at[j][i] = 1 / (1 + odds);
        }
    }
}

/* Returns how many of two pilots' games make one piece of evidence. */
static double repeated(const Fit *fit, int i, int j)
{
    return redundancy_factor(totals_of(fit, i)->repeats_against[fit->pilots[j]],
                             points_between(fit, i, j).games);
}

static double games_between(const Fit *fit, int i, int j)
{
    return (double)points_between(fit, i, j).games / repeated(fit, i, j);
}

/* Returns how often two pilots are compared in one of the drawn seeds of Firth's correction. */
static double seed_games(const Fit *fit)
{
    return int_min(fit->tournament->schedule.seats, PAIR_SEATS);
}

static double information(const Fit *fit, int i, int j)
{
    const double games = games_between(fit, i, j) + seed_games(fit) * fit->leverage.at[i][j];
    return games * expected(fit, i, j) * expected(fit, j, i);
}

/* Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting. */
static void invert(Matrix *matrix, int count)
{
    for (int k = 0; k < count; k++) {
        const double pivot = matrix->at[k][k];
        matrix->at[k][k] = 1;
        for (int j = 0; j < count; j++)
            matrix->at[k][j] /= pivot;
        for (int i = 0; i < count; i++) {
            const double factor = matrix->at[i][k];
            if (i == k)
                continue;
            matrix->at[i][k] = 0;
            for (int j = 0; j < count; j++)
                matrix->at[i][j] -= factor * matrix->at[k][j];
        }
    }
}

/* Only differences in strength matter, so the information matrix is singular. Adding 1 to every
 * entry makes it invertible, and changes nothing for points that sum to zero. */
static void update_response(Fit *fit)
{
    for (int i = 0; i < fit->count; i++) {
        fit->response.at[i][i] = 1;
        for (int j = 0; j < fit->count; j++) {
            if (i == j)
                continue;
            fit->response.at[i][j] = 1 - information(fit, i, j);
            fit->response.at[i][i] += information(fit, i, j);
        }
    }
    invert(&fit->response, fit->count);
}

/* Takes one step of Newton's method. Returns the largest change in a strength or a leverage,
 * before damping. */
static double newton_step(Fit *fit)
{
    const Matrix *response = &fit->response;
    double residual[MAX_PILOTS] = {0};
    double steps[MAX_PILOTS] = {0};
    double largest = 0;
    update_expected(fit);
    update_response(fit);
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < i; j++) {
            const double share = points_share(points_between(fit, i, j));
            const double spread = response->at[i][i] + response->at[j][j] - 2 * response->at[i][j];
            const double leverage = information(fit, i, j) * spread;
            const double points = games_between(fit, i, j) * (share - expected(fit, i, j)) +
                                  seed_games(fit) * leverage * (0.5 - expected(fit, i, j));
            largest = greater(largest, fabs(leverage - fit->leverage.at[i][j]));
            fit->leverage.at[i][j] = fit->leverage.at[j][i] = leverage;
            residual[i] += points;
            residual[j] -= points;
        }
    }
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < fit->count; j++)
            steps[i] += response->at[i][j] * residual[j];
        largest = greater(largest, fabs(steps[i]));
    }
    for (int i = 0; i < fit->count; i++)
        fit->strength[i] += steps[i] / greater(1, largest); /* a long step may overshoot */
    return largest;
}

/* Returns the point from which the strengths' distances, cut to `reach`, sum to zero. This is
 * Huber's estimate, and it is the mean if everybody is within reach. */
static double find_middle(const Fit *fit, double reach)
{
    double middle = 0;
    double shift = INFINITY;
    for (int step = 0; step < MAX_STEPS * fit->count && fabs(shift) > TOLERANCE; step++) {
        shift = 0;
        for (int i = 0; i < fit->count; i++)
            shift += clamp(fit->strength[i] - middle, -reach, reach) / fit->count;
        middle += shift;
    }
    return middle;
}

/* A pilot that loses nearly every game, as one that crashes does, could be any distance below the
 * rest. It would carry that doubt through the mean into everybody's rating, so the strengths are
 * measured from the middle instead, which moves only with those within reach of it. */
static void measure_from_middle(Fit *fit)
{
    const double reach = MIDDLE_REACH / ELO_PER_LOGIT;
    const double middle = find_middle(fit, reach);
    double response[MAX_PILOTS] = {0};
    int near = 0;
    for (int i = 0; i < fit->count; i++) {
        fit->strength[i] -= middle;
        if (fabs(fit->strength[i]) > reach)
            continue;
        near++;
        for (int j = 0; j < fit->count; j++)
            response[j] += fit->response.at[i][j];
    }
    /* A lone pilot in the middle would seem to be known exactly, so it keeps the wider doubt. */
    for (int i = 0; near > 1 && i < fit->count; i++)
        for (int j = 0; j < fit->count; j++)
            fit->response.at[i][j] -= response[j] / near;
}

/* Adds to each pilot's surprise the points that it took in a heat beyond those expected. A game
 * that was played r times has 1 / r of the weight in the fit, and its r copies err together, so
 * each adds 1 / r of its square to the variance. */
static void add_surprises(const Fit *fit, const Finish *heat, double *surprises)
{
    for (int a = 0; a < fit->tournament->heat_size; a++) {
        for (int b = 0; b < a; b++) {
            const int i = fit->fitted[heat[a].pilot];
            const int j = fit->fitted[heat[b].pilot];
            Points points = {0};
            points_add(&points, heat[a].merit, heat[b].merit);
            const double surprise =
                ((double)points.halves / 2 - expected(fit, i, j)) / sqrt(repeated(fit, i, j));
            surprises[i] += surprise;
            surprises[j] -= surprise;
        }
    }
}

/* The sandwich estimate, with each seed as one observation. It needs no model of how the pairs of a
 * heat or the games of a seed go together, and it allows for each seed's own company. */
static void sum_pulls(Fit *fit)
{
    const Tournament *tournament = fit->tournament;
    Sample pulls[MAX_PILOTS] = {0};
    for (long seed = 0; seed < tournament->seed_count; seed++) {
        const SeedGames *games = &tournament->seeds[seed];
        double surprises[MAX_PILOTS];
        memset(surprises, 0, (size_t)fit->count * sizeof *surprises);
        for (int first = 0; first < games->counted; first += tournament->heat_size)
            add_surprises(fit, &games->finishes[first], surprises);
        for (int i = 0; games->counted > 0 && i < fit->count; i++) {
            double pull = 0;
            for (int j = 0; j < fit->count; j++)
                pull += fit->response.at[i][j] * surprises[j];
            sample_add(&pulls[i], pull);
        }
    }
    for (int i = 0; i < fit->count; i++)
        fit->squares[i] = pulls[i].squares;
}

/* Returns the number of different seeds that the pilot has played. */
static double evidence(const Fit *fit, int pilot)
{
    double fewest_repeats = INFINITY;
    for (int other = 0; other < fit->count; other++)
        if (points_between(fit, pilot, other).games > 0)
            fewest_repeats = lesser(fewest_repeats, repeated(fit, pilot, other));
    return greater(1, (double)totals_of(fit, pilot)->total.seeds / fewest_repeats);
}

/* Returns half the width of the interval of a strength. */
static double margin_of(const Fit *fit, int pilot)
{
    const double *response = fit->response.at[pilot];
    double modelled = 0; /* the variance if all comparisons were independent */
    double drawn = 0;    /* that of the seeds which Firth's correction assumes */
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < i; j++) {
            const double swing = response[i] - response[j];
            const double spread = expected(fit, i, j) * expected(fit, j, i);
            modelled += swing * swing * games_between(fit, i, j) * spread;
            drawn += swing * swing * seed_games(fit) * seed_games(fit) * fit->leverage.at[i][j] *
                     (0.5 - spread);
        }
    }
    modelled *= heat_design_effect(fit->tournament->heat_size);
    const double seeds = evidence(fit, pilot);
    const double freedom = seeds - 1 + PRIOR_SEEDS;
    const double variance = (seeds * fit->squares[pilot] + PRIOR_SEEDS * modelled) / freedom;
    const double reach = student_975(greater(freedom, MIN_FREEDOM));
    return sqrt(reach * reach * variance + NORMAL_975 * NORMAL_975 * drawn);
}

/* Rounds to a tenth of an Elo, so that the order in which the pilots were named cannot show in
 * the last digit. Adding 0.0 turns -0 into 0. */
static double to_elo(double logits)
{
    return round(10 * ELO_PER_LOGIT * logits) / 10 + 0.0;
}

/* The interval is skewed: for a pilot that wins nearly every game, the lower end is better known
 * than the upper. The likelihood's third derivative gives the skew. */
static Estimate rate(const Fit *fit, int pilot)
{
    const double strength = fit->strength[pilot];
    const double margin = margin_of(fit, pilot);
    const double against_the_rest = margin * fit->count / (fit->count - 1);
    const double dominance = 2 * tally_score(&totals_of(fit, pilot)->total) - 1;
    const double skew = 1 + fabs(dominance) * against_the_rest / 6;
    const double upward = dominance > 0 ? skew : 1 / skew;
    return (Estimate){to_elo(strength),
                      {to_elo(strength - margin / upward), to_elo(strength + margin * upward)}};
}

void elo_rate(const Tournament *tournament, Estimate ratings[TOURNAMENT_MAX_PILOTS])
{
    Fit fit = {tournament};
    for (int pilot = 0; pilot < tournament->schedule.count; pilot++) {
        ratings[pilot] = estimate_without_interval(NAN);
        fit.fitted[pilot] = fit.count;
        if (tournament->of[pilot].total.games > 0)
            fit.pilots[fit.count++] = pilot;
    }
    if (tournament->whole_seeds == 0 || fit.count == 0)
        return;
    double(*rows)[MAX_PILOTS] = calloc(3 * (size_t)fit.count, sizeof *rows);
    if (!rows)
        return;
    fit.expected.at = rows;
    fit.leverage.at = rows + fit.count;
    fit.response.at = rows + 2 * fit.count;
    for (int step = 0; step < MAX_STEPS && newton_step(&fit) > TOLERANCE; step++) {
    }
    if (schedule_format(&tournament->schedule) != FORMAT_PAIRS)
        measure_from_middle(&fit);
    sum_pulls(&fit);
    for (int i = 0; i < fit.count; i++)
        ratings[fit.pilots[i]] = rate(&fit, i);
    free(rows);
}
