#include "contest/elo.h"

#include "contest/tally.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PILOTS = TOURNAMENT_MAX_PILOTS, MAX_STEPS = 100 };

#define TOLERANCE 1e-9

/* The variance that is assumed before any is seen, as a number of seeds that could go either
 * way. More keeps the intervals of short tournaments from being too narrow, but widens all
 * intervals. */
#define PRIOR_SEEDS 2.0

/* A square matrix, with a row for each pilot. */
typedef struct {
    double (*at)[MAX_PILOTS];
} Matrix;

/* The Bradley-Terry model, with Firth's correction: each pair is given drawn seeds in proportion to
 * its leverage, so that a perfect score has a finite rating. */
typedef struct {
    const Tournament *tournament;
    int count;
    double strength[MAX_PILOTS]; /* in logits */
    Matrix leverage;
    /* The inverse of the information matrix: how each strength moves with each pilot's
     * points. */
    Matrix response;
    /* Once the fit is done: the covariance of two pilots' total points, and the variance that the
     * prior adds to their games. */
    Matrix covariance, prior;
} Fit;

static double expected(const Fit *fit, int i, int j)
{
    return 1 / (1 + exp(fit->strength[j] - fit->strength[i]));
}

/* Returns how many of two pilots' games make one piece of evidence. */
static double repeated(const Fit *fit, int i, int j)
{
    const PilotTotals *totals = &fit->tournament->of[i];
    return redundancy_factor(totals->repeats_against[j], totals->against[j].games);
}

static double games_between(const Fit *fit, int i, int j)
{
    return (double)fit->tournament->of[i].against[j].games / repeated(fit, i, j);
}

static double information(const Fit *fit, int i, int j)
{
    const double games = games_between(fit, i, j) + 2 * fit->leverage.at[i][j];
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
    update_response(fit);
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < i; j++) {
            const double share = points_share(fit->tournament->of[i].against[j]);
            const double spread = response->at[i][i] + response->at[j][j] - 2 * response->at[i][j];
            const double leverage = information(fit, i, j) * spread;
            const double points = games_between(fit, i, j) * (share - expected(fit, i, j)) +
                                  2 * leverage * (0.5 - expected(fit, i, j));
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

/* Estimates the covariance of two pilots' total points, from how their points varied between
 * seeds. */
static double covariance(const Fit *fit, int i, int j, double repeats)
{
    const PilotTotals *of = fit->tournament->of;
    const double played = (double)fit->tournament->whole_seeds;
    const double seeds = played / repeats;
    const double centred =
        (double)of[i].products[j] - (double)of[i].halves * (double)of[j].halves / played;
    /* Like Student's t, this widens an estimate from few seeds. */
    const double small_sample_factor = 1 + 4 / seeds;
    return centred / repeats / 4 * seeds / greater(1, seeds - 1) * small_sample_factor;
}

static void estimate_spread(Fit *fit)
{
    /* The sums by seed cannot be split by pair. Discounting them by the pair that repeats least is
     * exact if all pairs repeat alike, and otherwise errs towards wider intervals. */
    double fewest_repeats = INFINITY;
    for (int i = 0; i < fit->count; i++)
        for (int j = 0; j < i; j++)
            if (games_between(fit, i, j) > 0)
                fewest_repeats = lesser(fewest_repeats, repeated(fit, i, j));
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < fit->count; j++) {
            const double p = expected(fit, i, j);
            fit->covariance.at[i][j] = covariance(fit, i, j, fewest_repeats);
            /* The variance of the seeds that Firth's correction and PRIOR_SEEDS assume. */
            fit->prior.at[i][j] =
                fit->leverage.at[i][j] * (1 - 2 * p * (1 - p) + PRIOR_SEEDS * 4 * p * (1 - p));
        }
    }
}

static double variance(const Fit *fit, int pilot)
{
    const double *response = fit->response.at[pilot];
    double sum = 0;
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < fit->count; j++) {
            const double swing = response[i] - response[j];
            sum += response[i] * response[j] * fit->covariance.at[i][j] +
                   swing * swing * fit->prior.at[i][j];
        }
    }
    return sum;
}

/* Rounds to a tenth of an Elo, so that the order in which the pilots were named cannot show in
 * the last digit. Adding 0.0 turns -0 into 0. */
static double to_elo(double logits)
{
    return round(10 * ELO_PER_LOGIT * logits) / 10 + 0.0;
}

/* The interval is skewed: for a pilot that wins nearly every game, the lower end is better known
 * than the upper. The likelihood's third derivative gives the skew. */
static Rating rate(const Fit *fit, int pilot)
{
    const double strength = fit->strength[pilot];
    const double margin = NORMAL_975 * sqrt(variance(fit, pilot));
    const double against_the_rest = margin * fit->count / (fit->count - 1);
    const double dominance = 2 * tally_score(&fit->tournament->of[pilot].total) - 1;
    const double skew = 1 + fabs(dominance) * against_the_rest / 6;
    const double upward = dominance > 0 ? skew : 1 / skew;
    return (Rating){to_elo(strength),
                    {to_elo(strength - margin / upward), to_elo(strength + margin * upward)}};
}

bool elo_rate(const Tournament *tournament, Rating ratings[TOURNAMENT_MAX_PILOTS])
{
    const int count = tournament->schedule.count;
    memset(ratings, 0, (size_t)count * sizeof *ratings);
    double(*rows)[MAX_PILOTS] =
        tournament->whole_seeds ? calloc(4 * (size_t)count, sizeof *rows) : NULL;
    if (!rows)
        return false;
    Fit fit = {tournament,
               count,
               .leverage = {rows},
               .response = {rows + count},
               .covariance = {rows + 2 * count},
               .prior = {rows + 3 * count}};
    for (int step = 0; step < MAX_STEPS && newton_step(&fit) > TOLERANCE; step++) {
    }
    estimate_spread(&fit);
    for (int i = 0; i < count; i++)
        ratings[i] = rate(&fit, i);
    free(rows);
    return true;
}
