#include "cli/match_summary.h"

#include "cli/headless.h"
#include "games/rule_sets.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { NAME_COLUMNS = 22, CELL_SIZE = 128 };

/* Pilots that share a game go by their seats, since several may be the same. */
static const char *name_of(const Match *match, int index, char name[CELL_SIZE])
{
    utf8_format(name, CELL_SIZE, "%s",
                match_is_solo(match) ? pilot_label(&match->pilots[index])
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
        const int i = match_is_solo(match) ? index : seat;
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

/* Two pilots each get a command. Of more, only the first that has lost does. The opponents that
 * fill the seats get none. */
static void put_watch_commands(const Match *match, Buffer *out)
{
    const char *separator = "\n";
    for (int i = 0;
         i < match->arguments->word_count && (separator[0] || match->count == PAIR_SEATS); i++) {
        char name[CELL_SIZE];
        const Tally *tally = &match->rivals[i].tally;
        if (!match_is_solo(match) && tally->verdicts[VERDICT_LOST] == 0)
            continue;
        buffer_printf(out, "%sWatch %s%s:\n", separator, name_of(match, i, name),
                      !match_is_solo(match) ? " lose"
                      : tally->games > 1    ? " at its worst"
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
    bool rules_count = false;
    for (int i = 0; i < match->count; i++)
        rules_count = rules_count || rule_sets_affect(game, pilot_label(&match->pilots[i]));
    if (game->rule_sets && rules_count && !match->contest.save_path[0])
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
    const int decimals = tally->games > 1 && !match_is_solo(match) ? 1 : 0;
    const char *label = pilot_label(&match->pilots[index]);
    const bool fits = utf8_width(label) <= NAME_COLUMNS;
    if (!match_is_solo(match))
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
    /* A lone pilot's ending may be called "won", so coming first goes by another word. */
    char rows[1 + MAX_SEATS][CELLS][CELL_SIZE] = {
        {"pilot", "first", "place", "points", "95% interval"}};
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
    for (int other = 1; match_is_solo(match) && other < match->count; other++)
        put_lead(match, other, out);
    if (match_is_solo(match))
        return;
    const Interval interval = tally_interval(first);
    const bool crowd = match->count > PAIR_SEATS;
    const char *of_pair = match->contest.game->ranking == RANK_WINS ? "" : " of the possible wins";
    buffer_printf(out, "%c%s %s %.1f%%%s (95%% interval: %.1f%% to %.1f%%).\n", toupper(name[0]),
                  name + 1, crowd ? "beats" : "scores", 100 * tally_score(first),
                  crowd ? " of its rivals" : of_pair, 100 * interval.low, 100 * interval.high);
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

bool match_summary_print(const Match *match, Error *error)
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
    if (!match_is_solo(match) && match->count == PAIR_SEATS)
        buffer_printf(&text,
                      "\nThe first pilot flew only as %s, and the second only as %s.\n"
                      "`spaceballs tournament` flies each from both sides.\n",
                      game->seats.names[0], game->seats.names[1]);
    else if (!match_is_solo(match))
        buffer_put(
            &text,
            "\nEach pilot kept its seat. `spaceballs tournament` flies each from every seat.\n");
    if (match->contest.entrants.folders > 0)
        buffer_put(&text, "\n");
    entrants_describe(&match->contest.entrants, &text);
    put_faults(match, &text);
    put_watch_commands(match, &text);
    return headless_print(&text, error);
}
