#include "ui/screens/document_view.h"

#include "games/mission.h"
#include "store/score_challenge.h"
#include "text/utf8.h"
#include "ui/screens/sharing.h"

static void describe_level(DocumentRecord *record, const Game *game, const Score *best, Source map)
{
    record->par = game->maps->par(map);
    record->best = best ? best->value : 0;
    record->mastered = best && record->best <= record->par;
    utf8_format(record->brief, sizeof record->brief, "par %d", record->par);
    utf8_format(record->about, sizeof record->about, "A level of %s, with par %d. ", game->title,
                record->par);
    if (!best) {
        utf8_append(record->brief, sizeof record->brief, " ☆");
        utf8_append(record->about, sizeof record->about, "You have no score on it yet.");
        return;
    }
    utf8_append(record->brief, sizeof record->brief, ", best %d %s", record->best,
                record->mastered ? "★" : "☆");
    utf8_append(record->about, sizeof record->about, "Your best is %d %s%s.", record->best,
                game->score_unit, plural(record->best));
}

static void describe_arena(DocumentRecord *record, OpponentRecord tally)
{
    const long rounds = (long)tally.won + tally.drawn + tally.lost;
    utf8_format(record->brief, sizeof record->brief, "arena");
    utf8_format(record->about, sizeof record->about, "An arena, which is not on the ladder.");
    if (rounds == 0)
        return;
    utf8_format(record->brief, sizeof record->brief, "won %d of %ld", tally.won, rounds);
    utf8_format(record->about, sizeof record->about,
                "On this arena you have won %d round%s, drawn %d and lost %d.", tally.won,
                plural(tally.won), tally.drawn, tally.lost);
}

static void describe_map(DocumentRecord *record, const Scores *scores, const Game *game, Source map)
{
    char board[SCHEMA_TEXT_SIZE];
    const bool known = scores && scores_find_board(game, &map, board);
    if (game->maps->par)
        describe_level(record, game, known ? scores_best(scores, game, board) : NULL, map);
    else
        describe_arena(record, known ? scores_tally(scores, board) : (OpponentRecord){0});
}

static void describe_mission(DocumentRecord *record, const App *app, const Mission *mission,
                             Source file)
{
    char name[SCHEMA_TEXT_SIZE];
    progress_name_own_mission(file, name);
    const StarSet stars = progress_stars(&app->results.progress, name);
    record->mastered = stars_count(stars) == MISSION_STARS;
    utf8_format(record->brief, sizeof record->brief, "mission %s", stars_text(stars));
    utf8_format(record->about, sizeof record->about,
                "%s, a mission in %s. You have %d of its %d stars.", mission->title,
                mission->setup.game->title, stars_count(stars), MISSION_STARS);
}

static void describe_challenge(DocumentRecord *record, const App *app, const Scores *scores,
                               const ScoreChallenge *challenge)
{
    const Game *game = challenge->setup.game;
    const Score *best = NULL;
    Session session;
    Error ignored; /* the challenge has been checked */
    if (scores &&
        score_challenge_start(&session, challenge, settings_person(&app->settings), &ignored)) {
        best = scores_best(scores, game, session.to_beat.board);
        session_close(&session);
    }
    const char *verb = score_challenge_verb(game, challenge->score);
    record->mastered = best && score_challenge_is_met(game, best->value, challenge->score);
    utf8_format(record->brief, sizeof record->brief, "%s %d %s", verb, challenge->score,
                record->mastered ? "★" : "☆");
    utf8_format(record->about, sizeof record->about, "A challenge to %s %d %s%s in %s.", verb,
                challenge->score, game->score_unit, plural(challenge->score), game->title);
    if (best)
        utf8_append(record->about, sizeof record->about, " Your best is %d.", best->value);
}

static void describe_fault(DocumentRecord *record, const Error *error)
{
    *record = (DocumentRecord){.brief = "does not play"};
    utf8_format(record->about, sizeof record->about, "%s", error->message);
}

void document_record(DocumentRecord *record, const App *app, const Scores *scores,
                     const Document *document)
{
    const Source file = document_source(document);
    const Game *game = document_map_game(document->kind);
    ScoreChallenge challenge;
    Mission mission;
    Error error;
    *record = (DocumentRecord){document_validate(document, &error)};
    if (!record->reads)
        describe_fault(record, &error);
    else if (game)
        describe_map(record, scores, game, file);
    else if (document->kind == DOCUMENT_MISSION && mission_read(&mission, file, &error))
        describe_mission(record, app, &mission, file);
    else if (score_challenge_read(&challenge, file, &error))
        describe_challenge(record, app, scores, &challenge);
}

/* A level of the player's own is solved if it holds a solution that works. That is apart from the
 * best and the star, which only play outside the editor earns. */
static void describe_solution(DocumentRecord *record, const Game *game, const Document *level)
{
    const char *star = record->mastered ? "★" : "☆";
    record->solved = !document_lacks_solution(level);
    if (record->best > 0)
        utf8_format(record->brief, sizeof record->brief, "%s, best %d %s",
                    record->solved ? "solved" : "no solution", record->best, star);
    else if (record->solved)
        utf8_format(record->brief, sizeof record->brief, "solved, par %d", record->par);
    else
        utf8_format(record->brief, sizeof record->brief, "unsolved");
    if (record->solved)
        utf8_format(record->about, sizeof record->about, "Solved, with par %d. ", record->par);
    else
        utf8_format(record->about, sizeof record->about,
                    "Finish it in the editor to store a solution. ");
    if (record->best > 0)
        utf8_append(record->about, sizeof record->about, "Your best is %d %s%s.", record->best,
                    game->score_unit, plural(record->best));
    else if (record->solved)
        utf8_append(record->about, sizeof record->about,
                    "Play it from here for a best and a star.");
}

void document_record_of_item(DocumentRecord *record, const App *app, const Scores *scores,
                             const LibraryItem *item, Document *document)
{
    const Game *game = document_map_game(item->kind);
    Error error;
    if (library_load(&app->paths, item, document, &error))
        document_record(record, app, scores, document);
    else
        describe_fault(record, &error);
    if (!record->reads && item->shelf == SHELF_OWN)
        utf8_format(record->brief, sizeof record->brief, "unfinished");
    else if (item->shelf == SHELF_OWN && game && game->maps->solutions)
        describe_solution(record, game, document);
}

void document_preview(MenuPreview *preview, const App *app, const Document *document)
{
    const Pilot person = settings_person(&app->settings);
    const Game *game = document_map_game(document->kind);
    Source file = document_source(document);
    ScoreChallenge challenge;
    Mission mission;
    Error ignored; /* its record says what is wrong */
    Setup setup = {0};
    if (game)
        setup = sharing_setup(app, game, &file);
    else if (document->kind == DOCUMENT_MISSION && mission_read(&mission, file, &ignored))
        setup = mission_setup(&mission, person);
    else if (document->kind == DOCUMENT_CHALLENGE &&
             score_challenge_read(&challenge, file, &ignored))
        setup = score_challenge_setup(&challenge, person, &file);
    menu_preview_show(preview, &setup, document->name);
}
