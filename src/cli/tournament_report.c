#include "cli/tournament_report.h"

#include "cli/headless.h"
#include "contest/standings_json.h"

bool tournament_report_start(TournamentReport *report, const Arguments *arguments,
                             const Terms *terms, const Pilot *pilots, Error *error)
{
    const Schedule schedule = terms->schedule;
    const char *test = arguments->text[OPTION_SPRT] ? arguments->text[OPTION_SPRT] : terms->test;
    report->json = arguments->text[OPTION_JSON];
    report->tournament.schedule = schedule;
    report->tournament.pilots = pilots;
    if (!*test)
        return true;
    report->tournament.sprt = &report->sprt;
    if (schedule.count != CONTEST_SEATS)
        return error_usage(error, "--sprt compares two pilots, the new one first; found %d",
                           schedule.count);
    return sprt_parse(&report->sprt, test, error);
}

void tournament_report_add(TournamentReport *report, const PlayedGame *played)
{
    tournament_add(&report->tournament, played->pairing, &played->result);
    if (played->replay[0])
        (report->json ? standings_json_write_game : standings_write_game)(
            &report->tournament, played->pairing, &played->result, played->replay, &report->rows);
}

bool tournament_report_print(const TournamentReport *report, Error *error)
{
    const Standings standings = standings_of(&report->tournament);
    Buffer text = {.failed = report->rows.failed};
    if (report->json) {
        standings_json_write(&standings, &report->rows, &text);
    } else { /* the rows come first, since they may be many */
        buffer_printf(&text, "%s%s", buffer_text(&report->rows), report->rows.size ? "\n" : "");
        standings_write(&standings, &text);
    }
    return headless_print(&text, error);
}

void tournament_report_close(TournamentReport *report)
{
    buffer_free(&report->rows);
}
