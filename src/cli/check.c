#include "cli/check.h"

#include "cli/check_files.h"
#include "cli/check_pilots.h"
#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "contest/tournament.h"
#include "text/json.h"
#include "text/utf8.h"

/* A run of the command. The pilots' reports arrive in order, and the files between two pilots are
 * checked before the later one's report goes out. */
typedef struct {
    const Arguments *arguments;
    const Game *game;
    bool is_pilot[TOURNAMENT_MAX_PILOTS]; /* for each operand */
    int next;                             /* the first operand that has no report yet */
    int files, unsound_files;
    Buffer objects; /* with --json, the reports so far */
} Run;

/* A pilot comes first, so `ace` is no mission. A word that is nothing at all is refused as a pilot.
 */
static bool names_a_pilot(const Game *game, const char *word)
{
    Pilot pilot;
    Error ignored;
    return pilot_has_prefix(word) || pilot_parse(&pilot, game, word, &ignored) ||
           !check_file_is_meant(word);
}

static bool put_report(Run *run, const Buffer *report, Error *error)
{
    const bool json = run->arguments->text[OPTION_JSON];
    Buffer text = {0};
    Buffer *out = json ? &run->objects : &text;
    buffer_printf(out, "%s%s", out->size > 0 ? "," : "", buffer_text(report));
    out->failed = out->failed || report->failed;
    return json || headless_print_wrapped(&text, error);
}

/* Reports on the operands up to the next pilot. */
static bool check_next_files(Run *run, Error *error)
{
    const Arguments *arguments = run->arguments;
    bool printed = true;
    for (; printed && run->next < arguments->word_count && !run->is_pilot[run->next]; run->next++) {
        Buffer report = {0};
        run->files++;
        run->unsound_files += !check_file(arguments->words[run->next], run->game,
                                          arguments->text[OPTION_JSON], &report);
        printed = put_report(run, &report, error);
        buffer_free(&report);
    }
    return printed;
}

static bool take_pilot_report(void *context, const Buffer *report, Error *error)
{
    Run *run = context;
    const bool printed = check_next_files(run, error) && put_report(run, report, error);
    run->next++;
    return printed;
}

/* `verdict` is that on the pilots. */
static bool finish(const Run *run, Error verdict, Error *error)
{
    Buffer text = {0};
    if (run->arguments->text[OPTION_JSON]) {
        json_array_from(&text, NULL, &run->objects);
        json_end_document(&text);
    }
    if (run->unsound_files > 0)
        utf8_append(verdict.message, ERROR_SIZE, "%s%d of %d %s failed",
                    verdict.message[0] ? "; " : "", run->unsound_files, run->files,
                    run->files == 1 ? "file or code" : "files or codes");
    return headless_print(&text, error) &&
           (!verdict.message[0] || error_set(error, "%s", verdict.message));
}

bool check_command(const Arguments *arguments, Error *error)
{
    Run run = {arguments};
    char *pilots[TOURNAMENT_MAX_PILOTS];
    Arguments for_pilots = *arguments;
    Error verdict = {0};
    if (!contest_read_game(arguments, &run.game, error))
        return false;
    for_pilots.words = pilots;
    for_pilots.word_count = 0;
    for (int i = 0; i < arguments->word_count; i++) {
        run.is_pilot[i] = names_a_pilot(run.game, arguments->words[i]);
        if (run.is_pilot[i])
            pilots[for_pilots.word_count++] = arguments->words[i];
    }
    const bool has_pilots = for_pilots.word_count > 0 || arguments->text[OPTION_ROSTER] ||
                            arguments->text[OPTION_ENTRANTS];
    if (!has_pilots && arguments->word_count == 0)
        return error_usage(error, "no pilots, files or codes; usage: spaceballs check THING... "
                                  "[--entrants DIR] [OPTION...]");
    const PilotReports reports = {take_pilot_report, &run};
    const bool done =
        (!has_pilots || check_pilots(&for_pilots, run.game, &reports, &verdict, error)) &&
        check_next_files(&run, error) && finish(&run, verdict, error);
    buffer_free(&run.objects);
    return done;
}
