#include "cli/latest_save.h"

#include "store/save.h"

#include <string.h>

/* One that does not read passes, so that its damage is reported and not passed over. */
static bool passes(const char *path, SaveFilter filter)
{
    Session session;
    Error ignored;
    const bool passed = !save_load(&session, path, &ignored) ||
                        ((!filter.game || session.game == filter.game) &&
                         (!filter.shared || (session.game->sharing && !session.attempt)));
    session_close(&session);
    return passed;
}

static bool find_latest(const Paths *paths, SaveFilter filter, LatestSave *latest, Error *error)
{
    Listing saves;
    save_folder_list(paths, &FOLDER_SAVES, &saves);
    for (int i = 0; i < saves.count; i++) {
        save_folder_item_path(&saves, i, latest->path);
        latest->file = saves.items[i];
        latest->newest = i == 0;
        if (passes(latest->path, filter))
            return true;
    }
    const char *wanted = filter.game ? filter.game->name : "game that can be hosted";
    return error_set(error, "there is no saved %s; quitting one in the middle saves it",
                     saves.count > 0 ? wanted : "game");
}

bool latest_save_load(const Paths *paths, const char *name, SaveFilter filter, LatestSave *latest,
                      Session *session, Error *error)
{
    if (strcmp(name, "latest") != 0)
        return save_load(session, name, error);
    return find_latest(paths, filter, latest, error) && save_load(session, latest->path, error);
}
