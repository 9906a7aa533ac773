#include "cli/arcade_fetch.h"

#include "arcade/folder.h"
#include "arcade/log.h"
#include "arcade/tables.h"
#include "arcade/visit.h"
#include "cli/export.h"
#include "cli/headless.h"
#include "engine/body.h"
#include "os/allowance.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "store/replay.h"
#include "store/save_folder.h"
#include "store/summary.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

#define COMMAND_VARIABLE "SSH_ORIGINAL_COMMAND"
#define FILM_LOCK "films"

#define GRAMMAR "`replays`, or `replay NUMBER|latest[.svg|.cast] [FROM [TO]]`"

enum { MAX_COMMAND_BYTES = 80, MAX_WORDS = 5, MAX_NUMBER = 1000000 };
enum { WHAT_COLUMNS = 30, RESULT_COLUMNS = 18, LINE_SIZE = 256 };

typedef enum { FORM_REPLAY, FORM_CAST, FORM_SVG } Form;
static const char *const FORM_NAMES[] = {"replay", "cast", "svg", NULL};

typedef struct {
    int number; /* the replay's place in the list, from 1; 0 to print the list */
    Form form;
    int from, to; /* in seconds; `to` is 0 for the end */
} FetchRequest;

/* The list has the files of these folders, and then the player's entries. */
static const struct {
    const SaveFolder *folder;
    const char *heading;
} SECTIONS[] = {
    {&FOLDER_REPLAYS, "Recent games"},
    {&FOLDER_GHOSTS, "Best runs of dailies"},
    {&FOLDER_WATCHED, "Pilots' games that you watched"},
};

/* It is too large for the stack. */
typedef struct {
    FetchRequest request;
    int count; /* of the replays that the list has had so far */
    bool has_entries;
    Buffer list;
    /* The replay that is asked for. */
    Buffer text;
    Entry entry; /* its id is 0 for a file */
    Listing listing;
    Replay replay;
    Visit visit;
} Fetch;

/* Reading the command. */

static bool parse_number(const char *word, int least, int *number)
{
    return number_parse_int(word, number) && *number >= least && *number <= MAX_NUMBER;
}

/* Returns the number of words, or 0 if there are too many. */
static int split(char *text, const char *words[MAX_WORDS])
{
    int count = 0;
    for (char *word = strtok(text, " \t"); word; word = strtok(NULL, " \t")) {
        if (count == MAX_WORDS)
            return 0;
        words[count++] = word;
    }
    return count;
}

/* The form may follow the number after a dot or a space, as in `3.svg` or `3 svg`. */
static bool parse_request(const char *command, FetchRequest *request)
{
    char text[MAX_COMMAND_BYTES + 1];
    const char *words[MAX_WORDS];
    if (strlen(command) > MAX_COMMAND_BYTES)
        return false;
    utf8_format(text, sizeof text, "%s", command);
    char *dot = strchr(text, '.');
    if (dot)
        *dot = ' ';
    const int count = split(text, words);
    if (count == 1)
        return !dot && choice_same(words[0], "replays");
    if (count == 0 || !choice_same(words[0], "replay"))
        return false;
    const int form = count > 2 ? choice_find(FORM_NAMES, words[2]) : FORM_REPLAY;
    *request = (FetchRequest){1, (Form)int_max(form, 0)};
    return form >= 0 && (!dot || (count > 2 && dot > words[1] && dot < words[2])) &&
           (count <= 3 || form != FORM_REPLAY) &&
           (choice_same(words[1], "latest") || parse_number(words[1], 1, &request->number)) &&
           (count <= 3 || parse_number(words[3], 0, &request->from)) &&
           (count <= 4 || parse_number(words[4], request->from + 1, &request->to));
}

/* Going through the player's replays. */

static void put_row(Fetch *fetch, const char *what, const char *result, double date)
{
    char line[LINE_SIZE] = "";
    char when[SCHEMA_TEXT_SIZE];
    clock_format(when, sizeof when, "%Y-%m-%d %H:%M", date);
    utf8_append_column(line, sizeof line, what, WHAT_COLUMNS);
    utf8_append(line, sizeof line, "  ");
    utf8_append_column(line, sizeof line, result, RESULT_COLUMNS);
    buffer_printf(&fetch->list, "%4d  %s  %s\n", fetch->count, line, when);
}

static void put_file(Fetch *fetch, const char *path, double date)
{
    const Summary summary = summary_of_replay(path);
    char what[LINE_SIZE];
    char result[LINE_SIZE];
    utf8_format(what, sizeof what, "%s %s", summary.game, summary.against);
    utf8_format(result, sizeof result, "%s%s%s", summary.result, summary.length[0] ? ", " : "",
                summary.length);
    put_row(fetch, what, result, date);
}

static bool walk_files(Fetch *fetch, int section, Error *error)
{
    const Paths paths = players_paths(fetch->visit.player.id, &fetch->visit.limits);
    const Listing *listing = &fetch->listing;
    save_folder_list(&paths, SECTIONS[section].folder, &fetch->listing);
    if (listing->count > 0)
        buffer_printf(&fetch->list, "%s\n", SECTIONS[section].heading);
    for (int i = 0; i < listing->count; i++) {
        char path[FILE_PATH_SIZE];
        save_folder_item_path(listing, i, path);
        fetch->count++;
        if (fetch->request.number == 0)
            put_file(fetch, path, listing->items[i].time);
        if (fetch->request.number != fetch->count)
            continue;
        if (!file_read(path, &fetch->text, error)) /* that message has a path in it */
            return error_set(error, "replay %d cannot be read", fetch->count);
    }
    return true;
}

static void walk_entry(void *context, const Board *board, const Entry *entry)
{
    Fetch *fetch = context;
    char title[BOARD_TEXT_SIZE];
    char place[BOARD_TEXT_SIZE];
    char result[BOARD_TEXT_SIZE];
    char standing[LINE_SIZE];
    if (++fetch->count == fetch->request.number)
        fetch->entry = *entry;
    buffer_put(&fetch->list, fetch->has_entries ? "" : "Entries on the boards\n");
    fetch->has_entries = true;
    board_title(board, title);
    board_format_rank(entry->rank, place);
    board_format_result(board, entry, result);
    utf8_format(standing, sizeof standing, "%s, %s", place, result);
    put_row(fetch, title, standing, (double)entry->at);
}

/* Makes the list, or reads the replay that is asked for. Both number the replays here. */
static bool walk(Fetch *fetch, Error *error)
{
    Database database;
    for (int section = 0; section < COUNT_OF(SECTIONS); section++)
        if (!walk_files(fetch, section, error))
            return false;
    tables_open(&database, DATABASE_READ, error);
    boards_list_entries_of(&database, fetch->visit.player.id, walk_entry, fetch);
    if (fetch->entry.id)
        boards_read_replay(&database, fetch->entry.id, &fetch->text);
    if (!database_close(&database))
        return false;
    if (fetch->count == 0)
        buffer_put(&fetch->list, "You have no replays yet.\n");
    else
        buffer_put(&fetch->list, "\nTo fetch one:  ssh ... replay 1 >run.replay\n"
                                 "As a film:     ssh ... replay 1.svg >run.svg   (or 1.cast)\n");
    return fetch->request.number <= fetch->count ||
           error_set(error, "you have %d replay%s here; the command `replays` lists them",
                     fetch->count, plural(fetch->count));
}

/* Drawing a film. */

static bool check_length(Fetch *fetch, Source replay, Error *error)
{
    const FetchRequest *request = &fetch->request;
    const int most = fetch->visit.limits.film_seconds;
    ReplayResult result = {0};
    if (most == 0)
        return error_set(error, "this arcade draws no films; fetch the replay itself");
    const bool read =
        replay_open(&fetch->replay, replay, error) && replay_skim(&fetch->replay, &result);
    replay_close(&fetch->replay);
    if (!read)
        return error_set(error, "replay %d is damaged", request->number);
    const double length = result.ticks * TICK_SECONDS;
    return (request->to && request->to < length ? request->to : length) - request->from <= most ||
           error_set(error,
                     "that replay lasts %.0f seconds, and this arcade draws at most %d; ask for a "
                     "part, as in `replay %d.%s 0 %d`",
                     length, most, request->number, FORM_NAMES[request->form], most);
}

/* Films are drawn one at a time, so all visitors together take at most one processor for them. */
static bool print_film(Fetch *fetch, Error *error)
{
    const FetchRequest *request = &fetch->request;
    char name[SCHEMA_TEXT_SIZE]; /* for messages, since a visitor is shown no file's name */
    utf8_format(name, sizeof name, "replay %d", request->number);
    const Source replay = file_source(name, &fetch->text);
    const ExportOptions options = {request->form == FORM_SVG ? EXPORT_SVG : EXPORT_CAST,
                                   .start = request->from, .end = request->to,
                                   .name = fetch->entry.id ? fetch->entry.name : NULL,
                                   .seat = fetch->entry.seat};
    Buffer film = {0};
    if (!check_length(fetch, replay, error))
        return false;
    int turn = folder_lock(FILM_LOCK, error);
    const bool drawn = turn >= 0 && export_write(replay, options, &film, error);
    folder_unlock(FILM_LOCK, &turn);
    const bool printed = drawn && headless_print(&film, error);
    buffer_free(&film);
    return printed;
}

static bool serve(Fetch *fetch, Error *error)
{
    const Visit *visit = &fetch->visit;
    const FetchRequest *request = &fetch->request;
    if (!walk(fetch, error))
        return false;
    if (request->number == 0)
        return headless_print(&fetch->list, error);
    log_event(&visit->limits, visit->self.address, visit->self.name, "asked for replay %d.%s",
              request->number, FORM_NAMES[request->form]);
    return request->form == FORM_REPLAY ? headless_print(&fetch->text, error)
                                        : print_film(fetch, error);
}

bool arcade_fetch_is_asked(void)
{
    return getenv(COMMAND_VARIABLE) && !descriptor_is_terminal(DESCRIPTOR_INPUT);
}

bool arcade_fetch(const Arguments *arguments, Error *error)
{
    const char *command = getenv(COMMAND_VARIABLE);
    FetchRequest request = {0};
    Error for_operator; /* the operator's commands report a mistake in the limits */
    if (!command || !parse_request(command, &request))
        return error_set(error, "this is not a terminal, so the command must be " GRAMMAR
                                "; to play, give ssh no command");
    if (!arcade_folder_enter(arguments->words[ARCADE_WORD_FOLDER], ENTER_TO_VISIT, error))
        return false;
    Fetch *fetch = calloc(1, sizeof *fetch);
    if (!fetch)
        return error_system(error, "cannot start");
    Visit *visit = &fetch->visit;
    fetch->request = request;
    visit->fetching = true;
    limits_load_and_remember(&visit->limits, &for_operator);
    allowance_limit(options_int(arguments, OPTION_IDLE, visit->limits.idle_seconds));
    const bool served = visit_open(visit, error) && serve(fetch, error);
    visit_close(visit);
    buffer_free(&fetch->list);
    buffer_free(&fetch->text);
    free(fetch);
    return served;
}
