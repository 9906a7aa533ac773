#include "cli/new_entrant.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "games/assets.h"
#include "games/registry.h"
#include "os/atomic_file.h"
#include "os/folder.h"
#include "text/utf8.h"

static const char STARTER_FOLDER[] = "pilots";
static const char *const LANGUAGES[] = {"python", "c", NULL};
static const char *const EXTENSIONS[] = {".py", ".c"};

/* Whether commands mean this game when they are not given --game. */
static bool is_usual(const Game *game)
{
    return game == registry_game_with(CAPABILITY_CONTEST);
}

static bool read_extension(const Arguments *arguments, const char **extension, Error *error)
{
    const char *name = arguments->text[OPTION_LANGUAGE];
    const int language = name ? choice_find(LANGUAGES, name) : 0;
    if (language < 0)
        return choice_refuse(error, "language", name, LANGUAGES);
    *extension = EXTENSIONS[language];
    return true;
}

/* Hidden files do not count, so that a fresh repository can take a pilot. */
static bool check_empty(const char *folder, Error *error)
{
    Buffer names = {0};
    bool empty = folder_names(folder, &names, error);
    for (const char *name = NULL; empty && (name = buffer_next_text(&names, name));)
        empty = name[0] == '.' ||
                error_set(error, "%s already holds `%.60s`; expected a new or an empty folder",
                          folder, name);
    buffer_free(&names);
    return empty;
}

static bool write_starter(const Game *game, const char *extension, const char *path, Error *error)
{
    char name[SCHEMA_TEXT_SIZE];
    Buffer text = {0};
    utf8_format(name, sizeof name, "%s%s", is_usual(game) ? "starter" : game->name, extension);
    buffer_put(&text, assets_at(STARTER_FOLDER, assets_find(STARTER_FOLDER, name))->text);
    const bool written = atomic_file_write(path, &text, error);
    buffer_free(&text);
    return written;
}

/* A bare name could be taken for a built-in pilot or an option, and A=B for a named pilot. */
static bool needs_prefix(const Game *game, const char *folder)
{
    Pilot pilot;
    Error ignored;
    return folder[0] == '-' || !pilot_parse(&pilot, game, folder, &ignored) ||
           pilot.argument != folder;
}

/* Appends a command, with the pilot between its two parts. */
static void put_command(Buffer *out, const char *before, const char *pilot, const char *after)
{
    buffer_printf(out, "  spaceballs %s ", before);
    buffer_shell(out, pilot);
    buffer_printf(out, "%s\n", after);
}

static bool print_next_steps(const Game *game, const char *folder, const char *path, Error *error)
{
    char watch[SCHEMA_TEXT_SIZE];
    char match[SCHEMA_TEXT_SIZE] = "match";
    char rival[SCHEMA_TEXT_SIZE];
    char shown_path[FILE_PATH_SIZE];
    char pilot[FILE_PATH_SIZE];
    const char *opponent = game->contest->opponent;
    Buffer text = {0};
    utf8_format(pilot, sizeof pilot, "%s%s", needs_prefix(game, folder) ? "folder:" : "", folder);
    if (is_usual(game)) {
        utf8_format(watch, sizeof watch, "%s --%s", game->name, game->seats.names[0]);
    } else {
        utf8_format(watch, sizeof watch, "%s --demo --pilot", game->name);
        utf8_append(match, sizeof match, " --game %s", game->name);
    }
    utf8_format(rival, sizeof rival, " %s --games 10", opponent ? opponent : PILOT_IDLE.name);
    utf8_format(shown_path, sizeof shown_path, "%s", path);
    buffer_printf(&text, "Wrote %s, a first pilot for %s.\n\nWatch it fly:\n", shown_path,
                  game->name);
    put_command(&text, watch, pilot, "");
    buffer_put(&text, "Play it against another pilot:\n");
    put_command(&text, match, pilot, rival);
    buffer_put(&text,
               "\n`man spaceballs-pilot` says what it is told, and how to hold a contest.\n");
    return headless_print(&text, error);
}

bool new_entrant_command(const Arguments *arguments, Error *error)
{
    const char *folder = arguments->words[0];
    const char *extension = "";
    const Game *game = NULL;
    char path[FILE_PATH_SIZE];
    if (!*folder)
        return error_usage(error, "the folder's name is empty; usage: spaceballs new FOLDER");
    return contest_read_game(arguments, &game, error) &&
           read_extension(arguments, &extension, error) &&
           file_path(path, error, "%s/pilot%s", folder, extension) && folder_make(folder, error) &&
           check_empty(folder, error) && write_starter(game, extension, path, error) &&
           print_next_steps(game, folder, path, error);
}
