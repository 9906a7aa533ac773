#include "contest/standings.h"

#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

#define ELO_MEANING "Elo: 0 is mid-field. With 100 more, a pilot beats another 64% of the time."

/* clang-format off */
#define CONDUCT_COLUMNS(section)                                                 \
    {FIGURE_FORFEITS, "forfeits", "forfeits", 0, false, INTERVAL_NONE, section}, \
    {FIGURE_STRAYS, "strays", "strays", 0, false, INTERVAL_NONE, section},       \
    {FIGURE_MEAN_MS, "mean_ms", "ms/answer", 2, false, INTERVAL_NONE, section},  \
    {FIGURE_LONGEST_MS, "longest_ms", "longest", 1, false, INTERVAL_NONE, section}
/* clang-format on */

/* What the table of one format shows. */
typedef struct {
    Column columns[FIGURE_KINDS]; /* ends with one that has no key */
    Column cross;
    FigureKind ranked_by;
} TablePlan;

#define CROSS_SHARE                                                                       \
    {                                                                                     \
        FIGURE_SCORE, "above", "above", 0, true,                                          \
            .meaning = "How often each row finished above each column, in the same order" \
    }

static const TablePlan PLANS[FORMATS] = {
    [FORMAT_SOLO] =
        {
            {
                {FIGURE_WON, "won", "won", .meaning = "won: the seeds on which it alone did best."},
                {FIGURE_SCORE, "score", "beat", 1, true, INTERVAL_LEFT_OUT,
                 .meaning =
                     "beat: the share of the others that it beat on a seed, with a tie as half."},
                {FIGURE_ELO, "elo", "Elo", 0, false, INTERVAL_MARGIN, .meaning = ELO_MEANING},
                {FIGURE_POINTS, "mean_points", "points", 0, false, INTERVAL_RANGE,
                 .meaning = "points: its mean. A forfeit has none, and is last on its seed."},
                {FIGURE_BEST, "best_points", "best", .section = 1},
                {FIGURE_LEAD, "lead", "lead", 0, false, INTERVAL_RANGE, 1,
                 "lead: its mean points less those of the next row, compared seed by seed."},
                CONDUCT_COLUMNS(2),
            },
            CROSS_SHARE,
            FIGURE_SCORE,
        },
    [FORMAT_PAIRS] =
        {
            {
                {FIGURE_WON, "won", "won"},
                {FIGURE_DRAWN, "drawn", "drawn"},
                {FIGURE_LOST, "lost", "lost"},
                {FIGURE_SCORE, "score", "score", 1, true, INTERVAL_RANGE},
                {FIGURE_ELO, "elo", "Elo", 0, false, INTERVAL_MARGIN},
                {FIGURE_FIRST_SEAT, "score_as_", "as ", 1, true, .section = 1},
                {FIGURE_SECOND_SEAT, "score_as_", "as ", 1, true, .section = 1},
                CONDUCT_COLUMNS(1),
            },
            {FIGURE_WON, "wins", "wins",
             .meaning = "Wins of each row against each column, in the same order"},
            FIGURE_SCORE,
        },
    [FORMAT_RING] =
        {
            {
                {FIGURE_GAMES, "games", "games"},
                {FIGURE_WON, "won", "won",
                 .meaning = "won: the games in which it was first alone."},
                {FIGURE_PLACE, "mean_place", "place", 2,
                 .meaning =
                     "place: its mean. Pilots that tie share their places, and a forfeit is last."},
                {FIGURE_POINTS, "mean_points", "points", 1,
                 .meaning = "points: its mean. A forfeit has none."},
                {FIGURE_SCORE, "score", "beat", 1, true, INTERVAL_LEFT_OUT,
                 .meaning =
                     "beat: the share of its rivals that it finished above, with a tie as half."},
                {FIGURE_ELO, "elo", "Elo", 0, false, INTERVAL_MARGIN, .meaning = ELO_MEANING},
                CONDUCT_COLUMNS(1),
            },
            CROSS_SHARE,
            FIGURE_ELO,
        },
};

static void choose_columns(Standings *standings, const TablePlan *plan)
{
    const char *const *seats = standings->tournament->schedule.game->seats.names;
    for (const Column *planned = plan->columns; planned->key[0]; planned++) {
        Column *column = &standings->columns[standings->column_count++];
        *column = *planned;
        if (column->kind == FIGURE_FIRST_SEAT || column->kind == FIGURE_SECOND_SEAT) {
            const char *seat = seats[column->kind - FIGURE_FIRST_SEAT];
            utf8_append(column->key, sizeof column->key, "%s", seat);
            utf8_append(column->title, sizeof column->title, "%s", seat);
        }
    }
    standings->cross = plan->cross;
}

static double seat_score(const long verdicts[VERDICTS])
{
    const long games = verdicts[VERDICT_WON] + verdicts[VERDICT_DRAWN] + verdicts[VERDICT_LOST];
    const long halves = 2 * verdicts[VERDICT_WON] + verdicts[VERDICT_DRAWN];
    return games > 0 ? points_share((Points){games, .halves = halves}) : NAN;
}

/* Fills in the figures that need only the pilot's own totals. */
static void fill_figures(const PilotTotals *totals, Estimate figures[FIGURE_KINDS])
{
    const Tally *tally = &totals->total;
    const Thinking *thinking = &totals->thinking;
    const double values[FIGURE_KINDS] = {
        [FIGURE_GAMES] = (double)tally->games,
        [FIGURE_WON] = (double)tally->verdicts[VERDICT_WON],
        [FIGURE_DRAWN] = (double)tally->verdicts[VERDICT_DRAWN],
        [FIGURE_LOST] = (double)tally->verdicts[VERDICT_LOST],
        [FIGURE_PLACE] = tally_place(tally),
        [FIGURE_BEST] = tally->games > 0 ? (double)tally->best : NAN,
        [FIGURE_LEAD] = NAN,
        [FIGURE_FIRST_SEAT] = seat_score(totals->by_seat[0]),
        [FIGURE_SECOND_SEAT] = seat_score(totals->by_seat[1]),
        [FIGURE_FORFEITS] = (double)totals->faults.forfeits,
        [FIGURE_STRAYS] = (double)totals->faults.strays,
        [FIGURE_MEAN_MS] = thinking->answers > 0 ? thinking_mean_ms(thinking) : NAN,
        [FIGURE_LONGEST_MS] = thinking->answers > 0 ? (double)thinking->longest / 1000 : NAN,
    };
    for (int kind = 0; kind < FIGURE_KINDS; kind++)
        figures[kind] = estimate_without_interval(values[kind]);
    figures[FIGURE_SCORE] = (Estimate){tally_score(tally), tally_interval(tally)};
    figures[FIGURE_POINTS] = tally_points(tally);
}

static void fill_leads(Standings *standings)
{
    const Tournament *tournament = standings->tournament;
    for (int place = 0; place + 1 < tournament->schedule.count; place++) {
        const int pilot = standings->order[place];
        const int next = standings->order[place + 1];
        const Sample leads = tournament_lead(tournament, pilot, next);
        standings->figures[pilot][FIGURE_LEAD] = sample_mean(
            &leads, redundancy_factor(tournament->of[pilot].repeats_against[next], leads.count));
    }
}

/* A pilot that has no such figure yet comes last. */
static double ranking_key(const Standings *standings, FigureKind kind, int pilot)
{
    const double value = standings->figures[pilot][kind].value;
    return isnan(value) ? -INFINITY : value;
}

/* Pilots that are level are listed by name, so that the order of entry shows nowhere. */
static bool is_listed_before(const Standings *standings, FigureKind kind, int pilot, int other)
{
    const Pilot *pilots = standings->tournament->pilots;
    if (ranking_key(standings, kind, pilot) != ranking_key(standings, kind, other))
        return ranking_key(standings, kind, pilot) > ranking_key(standings, kind, other);
    return strcmp(pilot_label(&pilots[pilot]), pilot_label(&pilots[other])) < 0;
}

static void rank_by(Standings *standings, FigureKind kind)
{
    const int count = standings->tournament->schedule.count;
    int *order = standings->order;
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place > 0 && is_listed_before(standings, kind, i, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    for (int place = 0; place < count; place++) {
        const bool level = place > 0 && ranking_key(standings, kind, order[place]) ==
                                            ranking_key(standings, kind, order[place - 1]);
        standings->ranks[place] = level ? standings->ranks[place - 1] : place + 1;
    }
    standings->ranked_by = kind;
    standings->ranking = kind == FIGURE_ELO
                             ? "Pilots are ranked by Elo, which allows for the company they had."
                             : "Pilots are ranked by how often they finished above the others.";
}

static void write_heading(const Tournament *tournament, char text[STANDINGS_SENTENCE_SIZE])
{
    const Schedule *schedule = &tournament->schedule;
    const bool stopped = tournament_test_is_over(tournament);
    const long seeds = stopped ? tournament->whole_seeds : schedule->seeds;
    utf8_format(text, STANDINGS_SENTENCE_SIZE, "%ld of %ld games: %ld seed%s from %" PRIu64 ", ",
                tournament->played, stopped ? tournament->played : schedule_games(schedule), seeds,
                plural(seeds), schedule->seed);
    if (schedule->seats > PAIR_SEATS)
        utf8_append(text, STANDINGS_SENTENCE_SIZE, "each from all %d seats", schedule->seats);
    else
        utf8_append(text, STANDINGS_SENTENCE_SIZE, "each %s",
                    schedule->seats == PAIR_SEATS ? "from both sides" : "flown by every pilot");
    if (tournament->counted < tournament->played)
        utf8_append(text, STANDINGS_SENTENCE_SIZE, "; the table has only the %ld whole seed%s",
                    tournament->whole_seeds, plural(tournament->whole_seeds));
}

Standings standings_of(const Tournament *tournament)
{
    const Schedule *schedule = &tournament->schedule;
    const TablePlan *plan = &PLANS[schedule_format(schedule)];
    const bool solo = schedule_format(schedule) == FORMAT_SOLO;
    Standings standings = {tournament};
    Estimate ratings[TOURNAMENT_MAX_PILOTS];
    elo_rate(tournament, ratings);
    for (int pilot = 0; pilot < schedule->count; pilot++) {
        fill_figures(&tournament->of[pilot], standings.figures[pilot]);
        standings.figures[pilot][FIGURE_ELO] = ratings[pilot];
        /* The JSON of pairs has always had a score of 0 for a pilot without games. */
        if (tournament->of[pilot].total.games == 0 && schedule_format(schedule) != FORMAT_PAIRS)
            standings.figures[pilot][FIGURE_SCORE] = estimate_without_interval(NAN);
    }
    /* In a gauntlet the first pilot has other opponents than the rest, so scores do not compare. */
    const bool by_elo = schedule->gauntlet && !solo && tournament->whole_seeds > 0;
    rank_by(&standings, by_elo ? FIGURE_ELO : plan->ranked_by);
    if (solo)
        fill_leads(&standings);
    choose_columns(&standings, plan);
    write_heading(tournament, standings.heading);
    return standings;
}

const Column *standings_ranked_by(const Standings *standings)
{
    const Column *column = standings->columns;
    while (column->kind != standings->ranked_by)
        column++;
    return column;
}

const Pilot *standings_pilot(const Standings *standings, int place)
{
    return &standings->tournament->pilots[standings->order[place]];
}

const PilotTotals *standings_totals(const Standings *standings, int place)
{
    return &standings->tournament->of[standings->order[place]];
}

Estimate standings_figure(const Standings *standings, int place, FigureKind kind)
{
    return standings->figures[standings->order[place]][kind];
}

bool standings_is_tied(const Standings *standings, int place)
{
    return standings->ranks[place] != place + 1 ||
           (place + 1 < standings->tournament->schedule.count &&
            standings->ranks[place + 1] == standings->ranks[place]);
}

double standings_cross(const Standings *standings, int place, int other_place)
{
    const Points pair = standings_versus(standings, place, other_place);
    if (pair.games == 0)
        return NAN;
    return (double)pair.wins / (standings->cross.share ? (double)pair.games : 1);
}

Points standings_versus(const Standings *standings, int place, int other_place)
{
    return standings_totals(standings, place)->against[standings->order[other_place]];
}

const char *column_format(const Column *column, double value, char text[FIGURE_TEXT_SIZE])
{
    const double shown = column->share ? 100 * value : value;
    if (isnan(value))
        utf8_format(text, FIGURE_TEXT_SIZE, "-");
    else /* adding 0.0 turns -0 into 0 */
        utf8_format(text, FIGURE_TEXT_SIZE, "%.*f%s", column->decimals,
                    column->decimals > 0 ? shown : round(shown) + 0.0, column->share ? "%" : "");
    return text;
}
