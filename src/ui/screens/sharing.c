#include "ui/screens/sharing.h"

#include "os/entropy.h"
#include "store/library.h"
#include "store/save.h"
#include "ui/game/local_game.h"

#include <string.h>

Setup sharing_setup(const App *app, const Game *game, const Source *map)
{
    Setup setup = {game, .seed = entropy_seed(), .map = map,
                   .pilots = {settings_person(&app->settings)}};
    if (game->ranking == RANK_WINS)
        setup.first_to = SETUP_USUAL_FIRST_TO;
    for (int seat = 1; seat < MAX_SEATS; seat++)
        setup.pilots[seat] = settings_opponent(&app->settings, game);
    return setup;
}

static Screen save_screen(App *app, const Document *save, bool keep, Error *error)
{
    char path[FILE_PATH_SIZE];
    Session session;
    Buffer text = {0};
    Error why;
    if (!document_open_save(&session, save, error))
        return (Screen){0};
    save_write(&session, &text);
    const bool kept = keep && library_receive_save(&app->paths, &text, path, &why);
    buffer_free(&text);
    const AutosaveOptions options = {.origin = kept ? path : NULL, .resumed = true};
    const Screen screen = local_game_screen(app, &session, options, error);
    if (keep && !kept)
        app_notify(app, "This save is not kept: %s.", why.message);
    return screen;
}

Screen document_play_screen(App *app, const Document *document, Error *error)
{
    const Source file = document_source(document);
    const Game *game = document_map_game(document->kind);
    Session session;
    if (document->kind == DOCUMENT_SAVE)
        return save_screen(app, document, false, error);
    if (document->kind == DOCUMENT_MISSION)
        return mission_file_screen(app, file, error);
    if (document->kind == DOCUMENT_CHALLENGE)
        return score_challenge_screen(app, file, error);
    const Setup setup = sharing_setup(app, game, &file);
    return session_start(&session, &setup, error)
               ? local_game_screen(app, &session, (AutosaveOptions){0}, error)
               : (Screen){0};
}

static void add_to_notice(App *app, const char *sentence)
{
    char earlier[sizeof app->notice];
    memcpy(earlier, app->notice, sizeof earlier);
    app_notify(app, "%s %s", earlier, sentence);
}

Screen document_receive_screen(App *app, const Document *document, Error *error)
{
    const char *kind = DOCUMENT_KINDS[document->kind];
    const bool keep = !app->paths.stores_nothing;
    LibraryItem item;
    Error why;
    if (document->kind == DOCUMENT_SAVE)
        return save_screen(app, document, keep, error);
    const uint64_t notices = app->notice_count;
    const Screen screen = document_play_screen(app, document, error);
    if (!screen.self || !keep)
        return screen;
    if (!library_receive(&app->paths, document, &item, &why))
        app_notify(app, "This %s is not kept: %s.", kind, why.message);
    else if (app->notice_count == notices) /* a warning about the document matters more */
        app_notify(app, "%s is now in your workshop.", item.name);
    else if (document->kind == DOCUMENT_CHALLENGE)
        add_to_notice(app, "It is now in your workshop.");
    return screen;
}
