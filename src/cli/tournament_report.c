#include "cli/tournament_report.h"

#include "cli/headless.h"
#include "cli/publish.h"
#include "contest/standings_json.h"
#include "contest/standings_text.h"
#include "os/signals.h"
#include "text/json.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>

/* With more results files than this, the command that shows the best games names their replays. */
enum { MAX_NAMED_SOURCES = 8 };

bool tournament_report_check_options(const Arguments *arguments, Error *error)
{
    return !(arguments->text[OPTION_CSV] && arguments->text[OPTION_JSON]) ||
           error_usage(error, "--csv and --json both take standard output; expected one of them");
}

bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error)
{
    const char *test = arguments->text[OPTION_SPRT] ? arguments->text[OPTION_SPRT] : terms->test;
    report->arguments = arguments;
    report->terms = terms;
    best_replays_start(&report->replays, &report->tournament.schedule, pilots);
    if (*test && terms->schedule.count != SPRT_PILOTS)
        return error_usage(error, "--sprt compares two pilots, the new one first; found %d",
                           terms->schedule.count);
    return (!*test || sprt_parse(&report->sprt, test, error)) &&
           tournament_start(&report->tournament, terms->schedule, pilots,
                            *test ? &report->sprt : NULL, error);
}

/* Returns whether the game counts. */
static bool add_game(TournamentReport *report, long index, const PlayedGame *played)
{
    Tournament *tournament = &report->tournament;
    ContestResult result = played->result;
    /* The games that finish first are the short ones, so a test must not skip ahead to them. */
    if (tournament_test_is_over(tournament) || (tournament->sprt && index != report->next_index))
        return false;
    report->next_index = index + 1;
    if (report->rough_identities)
        result.identity = results_rough_identity(&result);
    tournament_add(tournament, played->pairing, &result);
    if (played->replay[0])
        (report->arguments->text[OPTION_JSON] ? standings_write_game_json : standings_write_game)(
            tournament, played->pairing, &result, played->replay, &report->rows);
    return true;
}

void tournament_report_add(TournamentReport *report, long index, const PlayedGame *played)
{
    if (add_game(report, index, played))
        best_replays_add_played(&report->replays, index, played);
}

void tournament_report_add_stored(TournamentReport *report, ResultsFile *results, long before)
{
    for (; report->stored_added < results->selected_count; report->stored_added++) {
        const long index = results->selected[report->stored_added].index;
        PlayedGame played;
        if (index >= before && index != report->next_index)
            return;
        results_read(results, report->stored_added, &played);
        if (add_game(report, index, &played))
            best_replays_add_stored(&report->replays, &played);
    }
}

bool tournament_report_finish(TournamentReport *report, Error *error)
{
    if (report->tournament.failed)
        return error_set(error, "no memory for the standings");
    report->standings = standings_of(&report->tournament);
    best_search_pick(&report->replays.search, &report->standings, &report->best);
    return true;
}

static void add_operand(const char *path, Buffer *command)
{
    buffer_put(command, path[0] == '-' ? " ./" : " ");
    buffer_shell(command, path);
}

/* A report or the results files are better to show than the replays, since they have the table. */
static void write_show_command(const TournamentReport *report, Buffer *out)
{
    int sources = 0;
    for (const char *path = NULL; (path = buffer_next_text(&report->sources, path));)
        sources++;
    buffer_put(out, "spaceballs replay");
    if (report->published)
        add_operand(report->arguments->text[OPTION_REPORT], out);
    else if (sources > 0 && sources <= MAX_NAMED_SOURCES)
        for (const char *path = NULL; (path = buffer_next_text(&report->sources, path));)
            add_operand(path, out);
    else
        for (int i = 0; i < report->best.count; i++)
            add_operand(report->best.games[i].replay, out);
}

static void write_best_text(const TournamentReport *report, const char *command, Buffer *out)
{
    const Tournament *tournament = &report->tournament;
    Error line; /* which makes any name or path safe to print */
    buffer_put(out, "\nThe best games:\n");
    for (int i = 0; i < report->best.count; i++) {
        const BestGame *game = &report->best.games[i];
        buffer_printf(out, "  %s, at seed %" PRIu64 ":", game->title, game->pairing.seed);
        for (int seat = 0; seat < tournament->schedule.seats; seat++) {
            error_set(&line, "%s", pilot_label(&tournament->pilots[game->pairing.pilots[seat]]));
            buffer_printf(out, "%s %s", seat ? "," : "", line.message);
        }
        buffer_printf(out, "\n    %s\n", game->why);
    }
    buffer_printf(out, "Watch them:\n  %s\n", command);
}

static void write_best_json(const TournamentReport *report, const char *command, Buffer *out)
{
    const Tournament *tournament = &report->tournament;
    json_begin_array(out, "best");
    for (int i = 0; i < report->best.count; i++) {
        const BestGame *game = &report->best.games[i];
        json_begin_object(out, NULL);
        json_string(out, "kind", BEST_KIND_NAMES[game->kind]);
        json_string(out, "why", game->why);
        match_write_outcome_json(&game->result, out);
        json_begin_array(out, "pilots");
        for (int seat = 0; seat < tournament->schedule.seats; seat++)
            json_string(out, NULL, pilot_label(&tournament->pilots[game->pairing.pilots[seat]]));
        json_end_array(out);
        json_string(out, "file", game->replay);
        json_end_object(out);
    }
    json_end_array(out);
    json_string(out, "watch", command);
}

static void write_json(const TournamentReport *report, const char *command, Buffer *out)
{
    json_begin_object(out, NULL);
    standings_write_json(&report->standings, out);
    if (report->best.count > 0)
        write_best_json(report, command, out);
    if (report->rows.size > 0)
        json_array_from(out, "replays", &report->rows);
    json_end_object(out);
    json_end_document(out);
}

static void write_output(const TournamentReport *report, Buffer *out)
{
    Buffer command = {0};
    write_show_command(report, &command);
    out->failed = report->rows.failed || command.failed;
    if (report->arguments->text[OPTION_CSV]) {
        publish_csv(&report->standings, out);
    } else if (report->arguments->text[OPTION_JSON]) {
        write_json(report, buffer_text(&command), out);
    } else { /* the games come first, so that a long list does not scroll the table away */
        buffer_printf(out, "%s%s", buffer_text(&report->rows), report->rows.size ? "\n" : "");
        standings_write(&report->standings, headless_columns(), out);
        if (report->best.count > 0)
            write_best_text(report, buffer_text(&command), out);
    }
    buffer_free(&command);
}

/* Ctrl-C also ends the reader of a pipe, such as `tee`, so then the standings go to standard error.
 */
static bool print(const TournamentReport *report, Error *error)
{
    Buffer text = {0};
    write_output(report, &text);
    if ((report->arguments->text[OPTION_CSV] ? headless_print : headless_print_wrapped)(&text,
                                                                                        error))
        return true;
    if (signals_ending()) {
        write_output(report, &text);
        fputs(buffer_text(&text), stderr);
        buffer_free(&text);
    }
    return false;
}

/* Replays that were recorded only for the report last no longer than the command. */
static void refer_to_published_replays(TournamentReport *report, const char *folder)
{
    Error ignored;
    if (!report->published)
        report->best.count = 0;
    for (int i = 0; i < report->best.count; i++) {
        BestGame *game = &report->best.games[i];
        file_path(game->replay, &ignored, "%s/%s.replay", folder, BEST_KIND_NAMES[game->kind]);
    }
}

bool tournament_report_give_out(TournamentReport *report, Error *error)
{
    const char *folder = report->arguments->text[OPTION_REPORT];
    Error note;
    report->published =
        folder && publish_report(folder, report->terms, &report->standings, &report->best, error);
    if (report->replays.temporary)
        refer_to_published_replays(report, folder);
    const bool failed = folder && !report->published;
    const bool printed = print(report, failed ? &note : error);
    /* The CSV has no heading to say so. */
    if (report->arguments->text[OPTION_CSV] && !tournament_is_complete(&report->tournament))
        fprintf(stderr, "spaceballs: the contest is incomplete: %s\n", report->standings.heading);
    if (report->published) {
        error_set(&note, "the report is %s/index.html%s", folder,
                  report->best.count > 0
                      ? ""
                      : "; it shows no game, since none that was played to the end has a replay");
        fprintf(stderr, "spaceballs: %s\n", note.message);
    }
    return printed && !failed;
}

void tournament_report_close(TournamentReport *report)
{
    best_replays_close(&report->replays);
    tournament_free(&report->tournament);
    buffer_free(&report->rows);
    buffer_free(&report->sources);
}
