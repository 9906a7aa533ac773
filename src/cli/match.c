#include "cli/match.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/roster.h"
#include "os/signals.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_COLUMNS = 22, CELL_SIZE = 128 };

/* All that a match knows of one pilot. */
typedef struct {
    Tally tally;
    Faults faults;
    Warned warned;
    Sample deficit; /* the points by which it was behind the first pilot in each heat */
    long worst;     /* its half points in its worst heat or, if it flies alone, its merit */
    uint64_t worst_seed;
} Rival;

/* A run of the `match` command. A heat has one result for each pilot: it is one game or, where each
 * flies alone, all the games of a seed. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    int count; /* of pilots, with the opponents that fill the seats */
    int games_per_heat;
    Pilot pilots[MAX_SEATS];
    Rival rivals[MAX_SEATS];
    Repeats repeats;
    long played;
    ContestResult heat; /* the latest, with each pilot in the seat of its index */
    uint64_t last_seed; /* of the whole heats */
} Match;

static bool flies_alone(const Match *match)
{
    return match->contest.setup.seat_count == 1;
}

/* Playing. */

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    const long heat = index / match->games_per_heat;
    const int first = (int)(index % match->games_per_heat);
    ContestGame game = {match->contest.seed};
    for (int seat = 0; seat < match->contest.setup.seat_count; seat++)
        game.pilots[seat] = match->pilots[first + seat];
    if (!match->contest.save_path[0])
        game.seed += (uint64_t)heat;
    else if (heat > 0)
        utf8_format(game.label, sizeof game.label, "-%ld", heat + 1);
    if (match->games_per_heat > 1)
        utf8_append(game.label, sizeof game.label, "-pilot%d", first + 1);
    return contest_play(&match->contest, &game, result, error);
}

/* `first` is the index of the pilot in the game's first seat. */
static void add_to_heat(ContestResult *heat, const ContestResult *game, int first)
{
    if (first == 0) {
        *heat = *game;
        return;
    }
    heat->seat_count++;
    heat->conduct[first] = game->conduct[0];
    heat->report.seats[first] = game->report.seats[0];
    heat->identity = game->identity ? hash_word(heat->identity, game->identity) | 1 : 0;
}

static void count_heat(Match *match)
{
    const ContestResult *heat = &match->heat;
    const long earlier = heat->identity ? repeats_add(&match->repeats, heat->identity) : 0;
    match->last_seed = heat->report.seed;
    for (int i = 0; i < match->count; i++) {
        Rival *rival = &match->rivals[i];
        const int merit = match_merit(heat, i);
        const long halves_before = rival->tally.compared.halves;
        tally_add(&rival->tally, heat, i, earlier);
        sample_add(&rival->deficit, merit_points(match_merit(heat, 0)) - merit_points(merit));
        const long result =
            flies_alone(match) ? merit : rival->tally.compared.halves - halves_before;
        if (rival->tally.games == 1 || result < rival->worst) {
            rival->worst = result;
            rival->worst_seed = heat->report.seed;
        }
    }
}

static bool collect_result(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const ContestResult *result = &((const PlayedGame *)played)->result;
    const int first = (int)(index % match->games_per_heat);
    Buffer line = {0};
    match->played++;
    for (int seat = 0; seat < result->seat_count; seat++) {
        const Pilot *pilot = &match->pilots[first + seat];
        Rival *rival = &match->rivals[first + seat];
        contest_warn(result, seat, pilot, &rival->warned);
        if (result->conduct[seat].forfeit)
            contest_report_forfeit(result, seat, pilot);
        faults_add(&rival->faults, result, seat);
    }
    add_to_heat(&match->heat, result, first);
    if (match->heat.seat_count == match->count)
        count_heat(match);
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, &match->pilots[first], &line);
    return headless_print(&line, error);
}

/* The summary. */

/* Pilots that share a game go by their seats, since several may be the same. */
static const char *name_of(const Match *match, int index, char name[CELL_SIZE])
{
    utf8_format(name, CELL_SIZE, "%s",
                flies_alone(match) ? pilot_label(&match->pilots[index])
                                   : match->contest.game->seats.names[index]);
    return name;
}

/* Appends a space and then the text, quoted as one shell word. */
static void put_word(Buffer *out, const char *text)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", text);
    buffer_put(out, " ");
    buffer_shell(out, clean);
}

static void put_option(Buffer *out, const char *name, const char *value)
{
    if (!value)
        return;
    buffer_printf(out, " --%s", name);
    put_word(out, value);
}

/* A game with a series has an option for each seat, and the others have --pilot. */
static void put_watch_command(const Match *match, int index, Buffer *out)
{
    static const OptionId rules[] = {OPTION_RULES, OPTION_SHIP, OPTION_DIFFICULTY};
    const Arguments *arguments = match->arguments;
    const Game *game = match->contest.game;
    const bool series = game_has(game, CAPABILITY_LADDER);
    const uint64_t seed = match->rivals[index].worst_seed;
    const int seats = match->contest.setup.seat_count;
    const char *save = match->contest.save_path;
    buffer_printf(out, "  spaceballs %s", save[0] ? "resume" : game->name);
    if (save[0])
        put_word(out, save);
    else if (!series && seats > 1)
        buffer_printf(out, " --demo --players %d", seats);
    for (int seat = 0; seat < seats; seat++) {
        const int i = flies_alone(match) ? index : seat;
        put_option(out, series ? game->seats.names[seat] : OPTIONS[OPTION_PILOT].name,
                   i < arguments->word_count ? arguments->words[i] : match->pilots[i].text);
    }
    if (arguments->text[OPTION_TRUST])
        buffer_put(out, " --trust");
    for (const char *const *folder = arguments->allowed; *folder; folder++)
        put_option(out, OPTIONS[OPTION_ALLOW].name, *folder);
    for (int i = 0; i < COUNT_OF(rules); i++)
        put_option(out, OPTIONS[rules[i]].name, arguments->text[rules[i]]);
    put_option(out, OPTIONS[OPTION_ARENA].name,
               arguments->arenas[contest_arena_of(&match->contest, seed)]);
    if (!save[0])
        buffer_printf(out, " --seed %" PRIu64 "%s", seed, series ? " --rounds 1" : "");
    buffer_put(out, "\n");
}

/* Two pilots each get a command. Of more, only the first that has lost does. */
static void put_watch_commands(const Match *match, Buffer *out)
{
    const char *separator = "\n";
    for (int i = 0; i < match->count && (separator[0] || match->count == PAIR_SEATS); i++) {
        char name[CELL_SIZE];
        const Tally *tally = &match->rivals[i].tally;
        if (!flies_alone(match) && tally->verdicts[VERDICT_LOST] == 0)
            continue;
        buffer_printf(out, "%sWatch %s%s:\n", separator, name_of(match, i, name),
                      !flies_alone(match) ? " lose"
                      : tally->games > 1  ? " at its worst"
                                          : "");
        put_watch_command(match, i, out);
        separator = "";
    }
}

static void put_heading(const Match *match, Buffer *out)
{
    const Game *game = match->contest.game;
    const Report *last = &match->heat.report;
    const long heats = match->rivals[0].tally.games;
    const char *each = match->games_per_heat > 1 ? " each" : "";
    if (game->ranking != RANK_WINS)
        buffer_put(out, game->title);
    for (int seat = 0; game->ranking == RANK_WINS && seat < match->count; seat++) {
        buffer_printf(out, "%s%s", seat ? ", " : "", game->seats.names[seat]);
        put_word(out, pilot_label(&match->pilots[seat]));
    }
    if (game->rule_sets && !match->contest.save_path[0])
        buffer_printf(out, ", %s rules", game->rule_sets[match->contest.setup.rule_set]);
    if (match->played == 1)
        buffer_printf(out, ": seed %" PRIu64 ", %d ticks, %s\n\n", last->seed, last->ticks,
                      last->summary);
    else if (match->contest.save_path[0])
        buffer_printf(out, ": %ld game%s%s from one save\n\n", heats, plural(heats), each);
    else if (heats == 1)
        buffer_printf(out, ": seed %" PRIu64 "\n\n", match->last_seed);
    else
        buffer_printf(out, ": %ld games%s, seeds %" PRIu64 " to %" PRIu64 "\n\n", heats, each,
                      match->contest.seed, match->last_seed);
}

/* For a game that is only won or lost. `tally` is the first seat's, so its losses are the second
 * seat's wins. */
static void put_verdicts(const Game *game, const Tally *tally, Buffer *out)
{
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        const long count = tally->verdicts[verdict];
        char label[SEAT_NAME_SIZE] = "drawn";
        if (verdict != VERDICT_DRAWN)
            utf8_format(label, sizeof label, "%s won", game->seats.names[verdict == VERDICT_LOST]);
        buffer_printf(out, "  %-8s %6ld %6.1f%%%s", label, count,
                      100.0 * (double)count / (double)tally->games, count ? "   " : "");
        tally_write_endings(tally, game->contest->endings, (Verdict)verdict, out);
        buffer_put(out, "\n");
    }
}

typedef enum { CELL_NAME, CELL_WON, CELL_PLACE, CELL_POINTS, CELL_INTERVAL, CELLS } Cell;

/* A cell that has nothing to say is left empty. */
static void fill_row(const Match *match, int index, char row[CELLS][CELL_SIZE])
{
    const Tally *tally = &match->rivals[index].tally;
    const Estimate points = tally_points(tally);
    const int decimals = tally->games > 1 && !flies_alone(match) ? 1 : 0;
    const char *label = pilot_label(&match->pilots[index]);
    const bool fits = utf8_width(label) <= NAME_COLUMNS;
    if (!flies_alone(match))
        utf8_format(row[CELL_NAME], CELL_SIZE, "%-6s ", match->contest.game->seats.names[index]);
    utf8_append(row[CELL_NAME], CELL_SIZE, "%.*s%s",
                utf8_fit(label, NAME_COLUMNS - (fits ? 0 : (int)strlen("..."))), label,
                fits ? "" : "...");
    if (match->count > 1) {
        utf8_format(row[CELL_WON], CELL_SIZE, "%ld", tally->verdicts[VERDICT_WON]);
        utf8_format(row[CELL_PLACE], CELL_SIZE, "%.1f", tally_place(tally));
    }
    utf8_format(row[CELL_POINTS], CELL_SIZE, "%.*f", decimals, points.value);
    if (!isnan(points.interval.low))
        utf8_format(row[CELL_INTERVAL], CELL_SIZE, "%.*f to %.*f", decimals,
                    greater(points.interval.low, 0), decimals, points.interval.high);
}

static void put_endings(const Game *game, const Tally *tally, Buffer *out)
{
    Tally all = {0};
    for (int verdict = 0; verdict < VERDICTS; verdict++)
        for (int ending = 0; ending < CONTEST_MAX_ENDINGS; ending++)
            all.endings[VERDICT_WON][ending] += tally->endings[verdict][ending];
    tally_write_endings(&all, game->contest->endings, VERDICT_WON, out);
}

/* For a game that is ranked by points: a row for each pilot, with its means. */
static void put_table(const Match *match, Buffer *out)
{
    char rows[1 + MAX_SEATS][CELLS][CELL_SIZE] = {
        {"pilot", "won", "place", "points", "95% interval"}};
    int widths[CELLS] = {0};
    for (int row = 1; row <= match->count; row++) {
        fill_row(match, row - 1, rows[row]);
        for (int cell = 0; cell < CELLS; cell++)
            if (rows[row][cell][0])
                widths[cell] = int_max(
                    widths[cell], int_max(utf8_width(rows[0][cell]), utf8_width(rows[row][cell])));
    }
    for (int row = 0; row <= match->count; row++) {
        for (int cell = 0; cell < CELLS; cell++) {
            const int spare = widths[cell] - utf8_width(rows[row][cell]);
            const int before = cell == CELL_NAME ? 0 : spare;
            if (widths[cell] > 0)
                buffer_printf(out, "  %*s%s%*s", before, "", rows[row][cell], spare - before, "");
        }
        buffer_put(out, row == 0 ? "  endings" : "  ");
        if (row > 0)
            put_endings(match->contest.game, &match->rivals[row - 1].tally, out);
        buffer_put(out, "\n");
    }
}

/* Both have had the same luck with each seed, so this is surer than their own intervals. */
static void put_lead(const Match *match, int other, Buffer *out)
{
    const Estimate lead = sample_mean(&match->rivals[other].deficit, 1);
    const bool behind = lead.value < 0;
    char names[2][CELL_SIZE];
    buffer_printf(out, "Seed by seed, %s leads %s by %.0f points (95%% interval: %.0f to %.0f).\n",
                  name_of(match, behind ? other : 0, names[0]),
                  name_of(match, behind ? 0 : other, names[1]), fabs(lead.value),
                  behind ? -lead.interval.high : lead.interval.low,
                  behind ? -lead.interval.low : lead.interval.high);
}

/* Says how the first pilot compares with the others. */
static void put_comparison(const Match *match, Buffer *out)
{
    const char *name = match->contest.game->seats.names[0];
    const Tally *first = &match->rivals[0].tally;
    if (first->seeds < 2 || match->count == 1)
        return;
    buffer_put(out, "\n");
    for (int other = 1; flies_alone(match) && other < match->count; other++)
        put_lead(match, other, out);
    if (flies_alone(match))
        return;
    const Interval interval = tally_interval(first);
    const bool crowd = match->count > PAIR_SEATS;
    buffer_printf(out, "%c%s %s %.1f%%%s (95%% interval: %.1f%% to %.1f%%).\n", toupper(name[0]),
                  name + 1, crowd ? "beats" : "scores", 100 * tally_score(first),
                  crowd ? " of its rivals" : "", 100 * interval.low, 100 * interval.high);
}

static void put_faults(const Match *match, Buffer *out)
{
    char name[CELL_SIZE];
    long forfeits = 0;
    long strays = 0;
    for (int i = 0; i < match->count; i++) {
        forfeits += match->rivals[i].faults.forfeits;
        strays += match->rivals[i].faults.strays;
    }
    buffer_put(out, forfeits > 0 ? "\nForfeits:\n" : "");
    for (int i = 0; i < match->count; i++)
        faults_write_forfeits(&match->rivals[i].faults, name_of(match, i, name), out);
    buffer_put(out, strays > 0 ? FAULTS_STRAYS_HEADING : "");
    for (int i = 0; i < match->count; i++)
        faults_write_strays(&match->rivals[i].faults, name_of(match, i, name), out);
}

static bool summarise(const Match *match, Error *error)
{
    const Game *game = match->contest.game;
    const Tally *first = &match->rivals[0].tally;
    Buffer text = {0};
    put_heading(match, &text);
    if (game->ranking == RANK_WINS)
        put_verdicts(game, first, &text);
    else
        put_table(match, &text);
    put_comparison(match, &text);
    if (first->redundancy.games > 0)
        buffer_put(&text, "\n");
    redundancy_write(first->redundancy, first->games, &text);
    /* A pilot that takes itself for red does well in a match, and loses every game as blue. */
    if (!flies_alone(match))
        buffer_printf(&text,
                      "\nThe first pilot flew only as %s, and the second only as %s.\n"
                      "`spaceballs tournament` flies each from %s.\n",
                      game->seats.names[0], game->seats.names[1],
                      match->count == PAIR_SEATS ? "both sides" : "every seat");
    if (match->contest.entrants.folders > 0)
        buffer_put(&text, "\n");
    entrants_describe(&match->contest.entrants, &text);
    put_faults(match, &text);
    put_watch_commands(match, &text);
    return headless_print(&text, error);
}

/* The command. */

static bool read_pilots(Match *match, Error *error)
{
    const Arguments *arguments = match->arguments;
    const Game *game = NULL;
    if (!contest_read_game(arguments, &game, error))
        return false;
    const bool pair = game->contest->max_seats == PAIR_SEATS;
    if (pair && arguments->word_count < PAIR_SEATS)
        return error_usage(error, "too few arguments; expected two pilots for --game %s",
                           game->name);
    if (pair && arguments->word_count > PAIR_SEATS)
        return error_usage(error,
                           "unexpected `%.60s`; expected two pilots, or another --game than %s",
                           arguments->words[PAIR_SEATS], game->name);
    for (; match->count < arguments->word_count; match->count++)
        if (!roster_parse_pilot(&match->pilots[match->count], game, arguments->words[match->count],
                                error))
            return false;
    return true;
}

static bool fill_seats(Match *match, Error *error)
{
    const int seats = match->contest.setup.seat_count;
    match->games_per_heat = flies_alone(match) ? match->count : 1;
    if (!flies_alone(match) && match->count > seats)
        return error_usage(error, "%d pilots, but %s %d seats; expected a seat for each",
                           match->count,
                           match->contest.save_path[0] ? "the save has" : "--players gives", seats);
    while (match->count < seats)
        match->pilots[match->count++] = contest_opponent(&match->contest);
    return true;
}

static bool play_all(Match *match, Error *error)
{
    const Arguments *arguments = match->arguments;
    const long heats = options_int(arguments, OPTION_GAMES, match->contest.arena_count);
    const Batch batch = {
        .count = heats * match->games_per_heat,
        .workers = options_int(arguments, OPTION_JOBS, 1),
        .result_size = sizeof(PlayedGame),
        .context = match,
        .work = play_game,
        .collect = collect_result,
    };
    Error ignored;
    bool done = batch_run(&batch, error);
    /* The games that were finished are summed up even after a failure or a signal. */
    if (!arguments->text[OPTION_JSON] && match->rivals[0].tally.games > 0)
        done = summarise(match, done ? error : &ignored) && done;
    return done && (!signals_ending() || error_set(error, "interrupted after %ld of %ld games",
                                                   match->played, batch.count));
}

bool match_command(const Arguments *arguments, Error *error)
{
    Match *match = calloc(1, sizeof *match);
    if (!match)
        return error_system(error, "cannot start");
    match->arguments = arguments;
    const bool done =
        read_pilots(match, error) &&
        contest_open(&match->contest, arguments, match->pilots, match->count, error) &&
        fill_seats(match, error) && play_all(match, error);
    repeats_free(&match->repeats);
    contest_close(&match->contest);
    free(match);
    return done;
}
