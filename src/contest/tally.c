#include "contest/tally.h"

#include "text/json.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

/* The variance is estimated as if so many more seeds had varied as independent heats do. More keeps
 * the intervals of short matches steady, but is wrong where a seed decides much. */
#define PRIOR_SEEDS 1.0

/* The continuity correction, in comparisons, at each end of an interval. Without it, one rare loss
 * would make the interval too narrow; the usual 0.5 would give 97% intervals. */
#define CONTINUITY 0.3

double points_share(Points points)
{
    return points.games ? (double)points.halves / (double)(2 * points.games) : 0;
}

Verdict points_verdict(Points heat)
{
    const long ties = heat.halves - 2 * heat.wins;
    if (heat.wins + ties < heat.games)
        return VERDICT_LOST;
    return ties > 0 ? VERDICT_DRAWN : VERDICT_WON;
}

/* Adds the latest seed's products to the sums if `sign` is 1, and takes them out if it is -1. */
static void sum_seed(Tally *tally, double sign)
{
    const double games = (double)tally->seed_games;
    const double halves = (double)tally->seed_halves;
    tally->sum_gg += sign * games * games;
    tally->sum_gh += sign * games * halves;
    tally->sum_hh += sign * halves * halves;
}

void tally_add_heat(Tally *tally, uint64_t seed, int merit, Points heat, long earlier)
{
    if (tally->games == 0 || tally->seed != seed) {
        tally->seeds++;
        tally->seed = seed;
        tally->seed_games = tally->seed_halves = 0;
    }
    sum_seed(tally, -1);
    tally->seed_games += heat.games;
    tally->seed_halves += heat.halves;
    sum_seed(tally, 1);
    tally->games++;
    tally->verdicts[points_verdict(heat)]++;
    tally->compared.games += heat.games;
    tally->compared.wins += heat.wins;
    tally->compared.halves += heat.halves;
    sample_add(&tally->points, merit_points(merit));
    tally->best = int_max(tally->best, merit);
    redundancy_add(&tally->redundancy, earlier);
}

void tally_add(Tally *tally, const ContestResult *result, int seat, long earlier)
{
    const int ending = result->report.seats[seat].ending;
    const int merit = match_merit(result, seat);
    Points heat = {0};
    assert(ending >= 0 && ending < CONTEST_MAX_ENDINGS && seat < result->seat_count);
    for (int rival = 0; rival < result->seat_count; rival++)
        if (rival != seat)
            points_add(&heat, merit, match_merit(result, rival));
    tally_add_heat(tally, result->report.seed, merit, heat, earlier);
    tally->endings[points_verdict(heat)][ending]++;
}

double tally_score(const Tally *tally)
{
    return points_share(tally->compared);
}

double tally_place(const Tally *tally)
{
    const long halves_lost = 2 * tally->compared.games - tally->compared.halves;
    return tally->games > 0 ? 1 + (double)halves_lost / (double)(2 * tally->games) : NAN;
}

Estimate tally_points(const Tally *tally)
{
    Estimate mean = sample_mean(&tally->points, redundancy_factor(tally->redundancy, tally->games));
    if (tally->seeds < tally->games)
        return estimate_without_interval(mean.value);
    if (mean.interval.low < 0)
        mean.interval.low = 0;
    return mean;
}

static double rivals_per_game(const Tally *tally)
{
    return (double)tally->compared.games / (double)tally->games;
}

/* Returns the effective sample size, in independent games. It is the number of seeds if each
 * seed was wholly won or lost, and larger if the seeds' scores vary less than that.
 * Identical games count once, and Student's t allows for a variance that comes from few seeds. */
static double effective_games(const Tally *tally)
{
    const double repeated = redundancy_factor(tally->redundancy, tally->games);
    const double seeds = (double)tally->seeds / repeated;
    const double p = tally_score(tally);
    if (p == 0 || p == 1)
        return seeds;
    const double squares = tally->sum_hh / 4 - p * tally->sum_gh + p * p * tally->sum_gg;
    /* Both variances of a seed's score are shares of the greatest possible. The second is that of
     * independent heats. */
    const double seen = squares / (p * (1 - p) * tally->sum_gg);
    const double assumed = heat_design_effect(rivals_per_game(tally) + 1) * (double)tally->seeds /
                           (double)tally->compared.games;
    /* Many rivals give a finer score, whose variance shows sooner. */
    const double prior = PRIOR_SEEDS / sqrt(rivals_per_game(tally));
    const double freedom = seeds - 1 + prior;
    const double share = (seeds * seen + prior * assumed) / freedom;
    return seeds / lesser(share * pow(student_975(freedom) / NORMAL_975, 2), 1);
}

/* Returns one end of Wilson's score interval, which has a width even at 0% and 100%. `side` is
 * -1 for the low end and 1 for the high. */
static double wilson_bound(double p, double games, double correction, double side)
{
    const double weight = NORMAL_975 * NORMAL_975 / games;
    const double shifted = p == 0 || p == 1 ? p : clamp(p + side * correction / games, 0, 1);
    const double spread = sqrt(weight * shifted * (1 - shifted) + weight * weight / 4);
    return (shifted + weight / 2 + side * spread) / (1 + weight);
}

Interval tally_interval(const Tally *tally)
{
    if (tally->compared.games == 0)
        return (Interval){0, 1};
    const double p = tally_score(tally);
    const double games = effective_games(tally);
    const double correction = CONTINUITY / rivals_per_game(tally);
    return (Interval){clamp(wilson_bound(p, games, correction, -1), 0, p),
                      clamp(wilson_bound(p, games, correction, 1), p, 1)};
}

void redundancy_write(Redundancy redundancy, long games, Buffer *out)
{
    if (redundancy.games > 0)
        buffer_printf(out,
                      "Of the %ld games, %ld repeated an earlier one exactly. Identical games are "
                      "one\npiece of evidence; other arenas would give more.\n",
                      games, redundancy.games);
}

void tally_write_endings(const Tally *tally, const EndingKind *endings, Verdict verdict,
                         Buffer *out)
{
    const char *separator = "";
    bool prefaced = false;
    for (int ending = 0; endings[ending].name; ending++) {
        const long count = tally->endings[verdict][ending];
        if (count == 0)
            continue;
        const char *preface = endings[ending].preface && !prefaced ? endings[ending].preface : "";
        buffer_printf(out, "%s%s%s %ld", separator, preface, endings[ending].name, count);
        prefaced = prefaced || endings[ending].preface;
        separator = ", ";
    }
}

/* Returns the index of the group that the forfeit counts in, or -1 if it needs a new group. */
static int find_group(const Faults *faults, const Conduct *conduct)
{
    int same_cause = -1;
    for (int i = 0; i < faults->group_count; i++) {
        if (faults->groups[i].cause != conduct->forfeit)
            continue;
        if (strcmp(faults->groups[i].why.message, conduct->why.message) == 0)
            return i;
        same_cause = i;
    }
    return faults->group_count < FORFEITS_MAX_MESSAGES ? -1 : same_cause;
}

bool faults_forfeit_is_new(const Faults *faults, const Conduct *conduct)
{
    return conduct->forfeit && find_group(faults, conduct) < 0;
}

void faults_add(Faults *faults, const ContestResult *result, int seat)
{
    const Conduct *conduct = &result->conduct[seat];
    if (conduct->stray.tick && faults->strays++ == 0) {
        faults->stray_seed = result->report.seed;
        faults->stray = conduct->stray;
    }
    if (!conduct->forfeit)
        return;
    const int group = find_group(faults, conduct);
    faults->forfeits++;
    if (group >= 0)
        faults->groups[group].count++;
    else
        faults->groups[faults->group_count++] = (ForfeitGroup){
            conduct->forfeit, 1, result->report.seed, conduct->forfeit_tick, conduct->why};
}

long faults_with_cause(const Faults *faults, ForfeitCause cause)
{
    long count = 0;
    for (int i = 0; i < faults->group_count; i++)
        if (faults->groups[i].cause == cause)
            count += faults->groups[i].count;
    return count;
}

static void write_fault(const char *who, long games, uint64_t seed, int tick, const char *message,
                        Buffer *out)
{
    buffer_printf(out, "  %s, ", who);
    if (games > 1)
        buffer_printf(out, "%ld games, first at ", games);
    buffer_printf(out, "seed %" PRIu64 ", tick %d:\n    %s\n", seed, tick, message);
}

void faults_write_forfeits(const Faults *faults, const char *who, Buffer *out)
{
    for (int i = 0; i < faults->group_count; i++) {
        const ForfeitGroup *group = &faults->groups[i];
        write_fault(who, group->count, group->seed, group->tick, group->why.message, out);
    }
}

void faults_write_strays(const Faults *faults, const char *who, Buffer *out)
{
    if (faults->strays > 0)
        write_fault(who, faults->strays, faults->stray_seed, faults->stray.tick, faults->stray.text,
                    out);
}

/* Adds the members of write_fault() to an open JSON object, and ends it. */
static void end_fault_json(long games, uint64_t seed, int tick, const char *message, Buffer *out)
{
    json_int(out, "games", games);
    json_uint(out, "seed", seed);
    json_int(out, "tick", tick);
    json_string(out, "message", message);
    json_end_object(out);
}

void faults_write_json(const Faults *faults, Buffer *out)
{
    json_int(out, "forfeits", faults->forfeits);
    json_begin_array(out, "causes");
    for (int i = 0; i < faults->group_count; i++) {
        const ForfeitGroup *group = &faults->groups[i];
        json_begin_object(out, NULL);
        json_string(out, "cause", FORFEIT_NAMES[group->cause]);
        end_fault_json(group->count, group->seed, group->tick, group->why.message, out);
    }
    json_end_array(out);
    if (faults->strays == 0) {
        json_null(out, "strays");
        return;
    }
    json_begin_object(out, "strays");
    end_fault_json(faults->strays, faults->stray_seed, faults->stray.tick, faults->stray.text, out);
}
