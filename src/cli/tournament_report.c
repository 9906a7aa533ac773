#include "cli/tournament_report.h"

#include "cli/headless.h"
#include "contest/standings_json.h"
#include "contest/standings_text.h"
#include "text/json.h"

bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error)
{
    const char *test = arguments->text[OPTION_SPRT] ? arguments->text[OPTION_SPRT] : terms->test;
    report->json = arguments->text[OPTION_JSON];
    if (*test && terms->schedule.count != CONTEST_SEATS)
        return error_usage(error, "--sprt compares two pilots, the new one first; found %d",
                           terms->schedule.count);
    return (!*test || sprt_parse(&report->sprt, test, error)) &&
           tournament_start(&report->tournament, terms->schedule, pilots,
                            *test ? &report->sprt : NULL, error);
}

void tournament_report_add(TournamentReport *report, long index, const PlayedGame *played)
{
    Tournament *tournament = &report->tournament;
    ContestResult result = played->result;
    /* The games that finish first are the short ones, so a test must not skip ahead to them. */
    if (tournament_test_is_over(tournament) || (tournament->sprt && index != report->next_index))
        return;
    report->next_index = index + 1;
    if (report->rough_identities)
        result.identity = results_rough_identity(&result);
    tournament_add(tournament, played->pairing, &result);
    if (played->replay[0])
        (report->json ? standings_write_game_json : standings_write_game)(
            tournament, played->pairing, &result, played->replay, &report->rows);
}

void tournament_report_add_stored(TournamentReport *report, ResultsFile *results, long before)
{
    for (; report->stored_added < results->selected_count; report->stored_added++) {
        const long index = results->selected[report->stored_added].index;
        PlayedGame played;
        if (index >= before && index != report->next_index)
            return;
        results_read(results, report->stored_added, &played);
        tournament_report_add(report, index, &played);
    }
}

void tournament_report_write(const TournamentReport *report, Buffer *out)
{
    const Standings standings = standings_of(&report->tournament);
    out->failed = report->rows.failed;
    if (report->json) {
        json_begin_object(out, NULL);
        standings_write_json(&standings, out);
        if (report->rows.size > 0)
            json_array_from(out, "replays", &report->rows);
        json_end_object(out);
        json_end_document(out);
    } else { /* the games come first, so that a long list does not scroll the table away */
        buffer_printf(out, "%s%s", buffer_text(&report->rows), report->rows.size ? "\n" : "");
        standings_write(&standings, headless_columns(), out);
    }
}

void tournament_report_close(TournamentReport *report)
{
    tournament_free(&report->tournament);
    buffer_free(&report->rows);
}
