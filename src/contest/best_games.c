#include "contest/best_games.h"

#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const BEST_KIND_NAMES[BEST_KINDS] = {"closest", "upset", "final"};

/* How many games of each kind are kept. How close a game was is known at once, but upsets and
 * finals depend on ratings that may yet change. 28 finals are those among the first eight pilots,
 * and 6 those among the first four. */
static const int POOL_DEPTHS[BEST_KINDS] = {3, 15, 28};
static const int SHORTLIST_DEPTHS[BEST_KINDS] = {2, 4, 6};

/* Checking a replay takes time, and a results file may name millions that are not what it says. */
enum { MAX_MISSES = 24 };

static bool append(Candidates *list, const Candidate *candidate)
{
    if (list->count == list->capacity) {
        const long capacity = 2 * list->capacity + BEST_POOL_SIZE;
        Candidate *items = realloc(list->items, (size_t)capacity * sizeof *items);
        if (!items)
            return false;
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = *candidate;
    return true;
}

static void drop(const BestSearch *search, const Candidate *candidate)
{
    if (candidate->recording.kind != RECORDING_NONE)
        search->drop(search->context, candidate);
}

static int leader_of(const Candidate *candidate)
{
    return candidate->pairing.pilots[candidate->leader];
}

/* From 0 to 1. A lead of 1 is closer at 5 to 4 than at 1 to 0, and any game in which one of the
 * two scored nothing has 0. */
static double closeness(const Candidate *candidate)
{
    const double own = candidate->scores[candidate->leader];
    const double rival = candidate->rival_score;
    if (!candidate->leads_heat || rival < 0)
        return 0;
    return 1 - (fabs(own - rival) + 1) / (own + rival + 1);
}

/* Returns the pilot with the highest rating of those whom the leader beat and who are above the
 * leader in the table, or -1. */
static int victim_of(const BestSearch *search, const Candidate *candidate)
{
    const int leader = leader_of(candidate);
    int victim = leader;
    for (int pilot = 0; pilot < search->schedule->count; pilot++)
        if ((candidate->beaten[pilot / 8] >> pilot % 8 & 1) &&
            search->ranks[pilot] < search->ranks[leader] &&
            search->ratings[pilot] > search->ratings[victim])
            victim = pilot;
    return victim == leader ? -1 : victim;
}

/* The two finishers of a game who are highest in the table. A pilot that flies alone is both. */
typedef struct {
    int first, second;
} Favourites;

static Favourites favourites_of(const BestSearch *search, const Candidate *candidate)
{
    Favourites top = {0};
    for (int seat = 0, seen = 0; seat < search->schedule->seats; seat++) {
        const int pilot = candidate->pairing.pilots[seat];
        if (seats_have(candidate->forfeited, seat))
            continue;
        if (++seen == 1)
            top = (Favourites){pilot, pilot};
        else if (search->places[pilot] < search->places[top.first])
            top = (Favourites){pilot, top.first};
        else if (seen == 2 || search->places[pilot] < search->places[top.second])
            top.second = pilot;
    }
    return top;
}

static void set_appeal(Candidate *candidate, const double appeal[BEST_APPEALS])
{
    memcpy(candidate->appeal, appeal, sizeof candidate->appeal);
}

/* A final has as much of the top of the table as can be. Among such games, it is one that goes as
 * the table does, with the most points scored. */
static void judge_final(const BestSearch *search, Candidate *candidate)
{
    const Favourites top = favourites_of(search, candidate);
    double company = 0;
    double points = 0;
    for (int seat = 0; seat < search->schedule->seats; seat++) {
        if (seats_have(candidate->forfeited, seat))
            continue;
        company += ldexp(1, -search->places[candidate->pairing.pilots[seat]]);
        points += candidate->scores[seat];
    }
    const bool favourite_won = leader_of(candidate) == top.first &&
                               (search->schedule->seats == 1 || candidate->winner != NO_SEAT);
    candidate->eligible = true;
    candidate->pair = top.first * TOURNAMENT_MAX_PILOTS + top.second;
    set_appeal(candidate,
               (double[BEST_APPEALS]){-search->places[top.second], -search->places[top.first],
                                      company, favourite_won, points, -candidate->ticks});
}

static void judge_upset(const BestSearch *search, Candidate *candidate)
{
    const int leader = leader_of(candidate);
    const int victim = victim_of(search, candidate);
    candidate->eligible = victim >= 0;
    candidate->pair = leader * TOURNAMENT_MAX_PILOTS + victim;
    if (candidate->eligible)
        set_appeal(candidate,
                   (double[BEST_APPEALS]){search->ratings[victim] - search->ratings[leader],
                                          candidate->finishers,
                                          candidate->scores[candidate->leader], -candidate->ticks});
}

static void judge_closest(const BestSearch *search, Candidate *candidate)
{
    (void)search;
    set_appeal(candidate, (double[BEST_APPEALS]){closeness(candidate), candidate->finishers,
                                                 -candidate->ticks});
    candidate->eligible = candidate->appeal[0] > 0;
    candidate->pair = -1;
}

static void judge_all(const BestSearch *search, Candidates *list, BestKind kind)
{
    static void (*const judges[BEST_KINDS])(const BestSearch *, Candidate *) = {
        judge_closest, judge_upset, judge_final};
    for (long i = 0; i < list->count; i++)
        judges[kind](search, &list->items[i]);
}

static bool is_better(const Candidate *a, const Candidate *b)
{
    for (int i = 0; i < BEST_APPEALS; i++)
        if (a->appeal[i] != b->appeal[i])
            return a->appeal[i] > b->appeal[i];
    return a->serial < b->serial;
}

/* Returns the best candidate that is eligible and not yet chosen, or NULL. */
static Candidate *find_best(Candidates *list)
{
    Candidate *best = NULL;
    for (long i = 0; i < list->count; i++) {
        Candidate *candidate = &list->items[i];
        if (candidate->eligible && !candidate->chosen &&
            candidate->recording.kind != RECORDING_NONE && (!best || is_better(candidate, best)))
            best = candidate;
    }
    return best;
}

/* Like find_best(), but passes over any whose replay is not to be had. */
static Candidate *obtain_best(BestSearch *search, Candidates *list, BestGame *game)
{
    for (Candidate *best; search->misses < MAX_MISSES && (best = find_best(list));) {
        if (search->obtain(search->context, best, game))
            return best;
        drop(search, best);
        best->recording.kind = RECORDING_NONE;
        search->misses++;
    }
    return NULL;
}

static void choose(Candidates *list, Candidate *chosen, BestKind kind)
{
    chosen->chosen = true;
    chosen->chosen_as = kind;
    for (long i = 0; chosen->pair >= 0 && i < list->count; i++)
        if (list->items[i].pair == chosen->pair)
            list->items[i].eligible = false;
}

/* Chooses games of a kind until there are `depth`, with any that have been chosen already. */
static void choose_up_to(BestSearch *search, Candidates *list, BestKind kind, int depth,
                         bool obtain)
{
    judge_all(search, list, kind);
    for (long i = 0; i < list->count; i++) {
        if (list->items[i].chosen && list->items[i].chosen_as == kind) {
            choose(list, &list->items[i], kind);
            depth--;
        }
    }
    for (; depth > 0; depth--) {
        Candidate *best = obtain ? obtain_best(search, list, NULL) : find_best(list);
        if (!best)
            return;
        choose(list, best, kind);
    }
}

/* Keeps so many games of each kind, and drops the others. */
static void narrow(BestSearch *search, Candidates *list, const int depths[BEST_KINDS], bool obtain)
{
    for (int kind = BEST_KINDS - 1; kind >= 0; kind--)
        choose_up_to(search, list, (BestKind)kind, depths[kind], obtain);
    const long count = list->count;
    list->count = 0;
    for (long i = 0; i < count; i++) {
        Candidate candidate = list->items[i];
        const bool chosen = candidate.chosen;
        candidate.chosen = false;
        if (chosen)
            list->items[list->count++] = candidate;
        else
            drop(search, &candidate);
    }
}

/* Rates each pilot by the odds of its results so far, with one win and one loss added. */
static void rate_roughly(BestSearch *search)
{
    const int count = search->schedule->count;
    for (int i = 0; i < count; i++) {
        const double wins = (double)search->compared[i].halves / 2;
        search->ratings[i] = log((wins + 1) / ((double)search->compared[i].games - wins + 1));
    }
    for (int i = 0; i < count; i++) {
        search->places[i] = 0;
        for (int j = 0; j < count; j++)
            search->places[i] += j < i ? search->ratings[j] >= search->ratings[i]
                                       : search->ratings[j] > search->ratings[i];
        search->ranks[i] = search->places[i] + 1;
    }
}

/* Compares each pilot of a game with each of another, or of the same game. */
static void compare(BestSearch *search, Candidate *own, const Candidate *other)
{
    for (int seat = 0; seat < search->schedule->seats; seat++) {
        const int rival = other->pairing.pilots[seat];
        for (int i = 0; i < search->schedule->seats; i++)
            if (own->pairing.pilots[i] != rival)
                points_add(&search->compared[own->pairing.pilots[i]], own->merits[i],
                           other->merits[seat]);
        if (rival == leader_of(own) || seats_have(other->forfeited, seat))
            continue;
        own->rival_score = int_max(own->rival_score, other->scores[seat]);
        if (own->merits[own->leader] > other->merits[seat])
            own->beaten[rival / 8] |= (uint8_t)(1 << rival % 8);
        else if (own->merits[own->leader] < other->merits[seat])
            own->leads_heat = false;
    }
}

static void admit(BestSearch *search, const Candidate *candidate)
{
    if (search->pool.count == BEST_POOL_SIZE) {
        rate_roughly(search);
        narrow(search, &search->pool, POOL_DEPTHS, false);
    }
    if (candidate->finishers < int_min(search->schedule->seats, PAIR_SEATS) ||
        candidate->recording.kind == RECORDING_NONE ||
        !append(candidate->recording.pinned ? &search->pinned : &search->pool, candidate))
        drop(search, candidate);
}

static void close_heat(BestSearch *search)
{
    Candidates *heat = &search->heat;
    for (long i = 0; i < heat->count; i++)
        for (long j = 0; j < heat->count; j++)
            compare(search, &heat->items[i], &heat->items[j]);
    for (long i = 0; i < heat->count; i++)
        admit(search, &heat->items[i]);
    heat->count = 0;
}

void best_search_add(BestSearch *search, const PlayedGame *played, Recording recording)
{
    const ContestResult *result = &played->result;
    Candidate candidate = {played->pairing,
                           recording,
                           played->key,
                           search->games++,
                           result->report.ticks,
                           result->winner,
                           .lacks_scores = played->lacks_scores,
                           .leads_heat = true,
                           .rival_score = -1};
    for (int seat = 0; seat < result->seat_count; seat++) {
        candidate.scores[seat] = result->report.seats[seat].score;
        candidate.merits[seat] = match_merit(result, seat);
        if (result->conduct[seat].forfeit)
            candidate.forfeited |= seat_bit(seat);
        else
            candidate.finishers++;
        if (candidate.merits[seat] > candidate.merits[candidate.leader])
            candidate.leader = seat;
    }
    if (search->heat.count > 0 &&
        (result->seat_count > 1 || search->heat.items[0].pairing.seed != played->pairing.seed))
        close_heat(search);
    if (!append(&search->heat, &candidate))
        drop(search, &candidate);
}

/* The table has no ratings until a whole seed has been played. The rough ones then stay. */
static void follow_standings(BestSearch *search, const Standings *standings)
{
    const bool rated = !isnan(standings_figure(standings, 0, FIGURE_ELO).value);
    rate_roughly(search);
    for (int place = 0; place < search->schedule->count; place++) {
        const int pilot = standings->order[place];
        search->places[pilot] = place;
        search->ranks[pilot] = standings->ranks[place];
        if (rated)
            search->ratings[pilot] = standings_figure(standings, place, FIGURE_ELO).value;
    }
}

static void explain(const BestSearch *search, const Standings *standings,
                    const Candidate *candidate, BestGame *game)
{
    const bool alone = search->schedule->seats == 1;
    const int score = candidate->scores[candidate->leader];
    const Favourites top = favourites_of(search, candidate);
    if (game->kind == BEST_CLOSEST) {
        game->title = "The closest game";
        utf8_format(game->why, sizeof game->why, "The best two%s scored %d and %d.",
                    alone ? " on this seed" : "", score, candidate->rival_score);
    } else if (game->kind == BEST_UPSET) {
        game->title = "The biggest upset";
        utf8_format(game->why, sizeof game->why, "Number %d in the table beat number %d%s.",
                    search->ranks[leader_of(candidate)],
                    search->ranks[victim_of(search, candidate)], alone ? " on this seed" : "");
    } else if (alone) {
        const double best =
            standings_figure(standings, search->places[top.first], FIGURE_BEST).value;
        game->title = score < best ? "A game of the winner" : "The winner's best game";
        utf8_format(game->why, sizeof game->why, "Number 1 in the table scored %d.", score);
    } else {
        game->title = "The final";
        if (search->ranks[top.second] == 1)
            utf8_format(game->why, sizeof game->why, "Two who share the first place met.");
        else
            utf8_format(game->why, sizeof game->why, "Number 1 in the table met number %d.",
                        search->ranks[top.second]);
    }
}

static bool pick(BestSearch *search, const Standings *standings, BestKind kind, BestGame *game)
{
    Candidates *list = &search->pinned;
    judge_all(search, list, kind);
    for (long i = 0; kind == BEST_FINAL && i < list->count; i++)
        list->items[i].eligible = search->ranks[favourites_of(search, &list->items[i]).first] == 1;
    Candidate *best = obtain_best(search, list, game);
    if (!best)
        return false;
    choose(list, best, kind);
    game->kind = kind;
    game->pairing = best->pairing;
    explain(search, standings, best, game);
    return true;
}

void best_search_pick(BestSearch *search, const Standings *standings, BestGames *best)
{
    bool found[BEST_KINDS];
    close_heat(search);
    for (long i = 0; i < search->pool.count; i++)
        if (!append(&search->pinned, &search->pool.items[i]))
            drop(search, &search->pool.items[i]);
    search->pool.count = 0;
    follow_standings(search, standings);
    /* The final has the fewest games to choose from, and so goes first. */
    for (int kind = BEST_KINDS - 1; kind >= 0; kind--)
        found[kind] = pick(search, standings, (BestKind)kind, &best->games[kind]);
    best->count = 0;
    for (int kind = 0; kind < BEST_KINDS; kind++)
        if (found[kind])
            memmove(&best->games[best->count++], &best->games[kind], sizeof(BestGame));
}

void best_search_shortlist(BestSearch *search)
{
    narrow(search, &search->pinned, SHORTLIST_DEPTHS, true);
}

void best_search_free(BestSearch *search)
{
    free(search->heat.items);
    free(search->pool.items);
    free(search->pinned.items);
    search->heat = search->pool = search->pinned = (Candidates){0};
}
