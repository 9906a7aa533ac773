#include "contest/octave.h"

#include "games/assets.h"
#include "os/child.h"
#include "os/file.h"

#include <string.h>

static const char PROGRAM[] = "octave-cli";

/* Shell commands that copy the team's tree as real folders of symbolic links. A link to the
 * whole folder would not do, because `cd ../..` would not lead back from it. Unreadable files are
 * left out, and chmod lets us remove a read-only folder later. */
static const char MIRROR_TEAM[] =
    "; mkdir teams; for side in rot blau; do "
    "cp -Rs \"$SPACEBALLS_TEAM\" teams/$side; done; chmod -R u+w teams; ";

static bool folder_has(const char *folder, const char *name)
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    return file_path(path, &ignored, "%s/%s", folder, name) && file_exists(path);
}

bool octave_check(const char *folder, Error *error)
{
    if (!file_exists(folder))
        return error_system(error, "%s", folder);
    if (!folder_has(folder, "beschleunigung.m") && folder_has(folder, "beschleunigung.p"))
        return error_set(error,
                         "%s/beschleunigung.p: Octave cannot run compiled .p files; expected the "
                         "team's beschleunigung.m",
                         folder);
    if (!folder_has(folder, "beschleunigung.m"))
        return error_set(error, "%s: no beschleunigung.m here; expected a team's folder", folder);
    if (!child_can_run(PROGRAM))
        return error_set(error,
                         "octave:%s needs GNU Octave, and %s is not on the PATH; install it, on "
                         "Debian with `apt install octave`",
                         folder, PROGRAM);
    return true;
}

bool octave_command(const char *folder, Buffer *command, Error *error)
{
    char team[FILE_PATH_SIZE];
    if (!file_absolute_path(folder, team, error))
        return false;
    if (strchr(team, ':'))
        return error_set(error, "%s: Octave cannot use a path with a colon; rename the folder",
                         team);
    buffer_put(command, "export SPACEBALLS_TEAM=");
    buffer_shell(command, team);
    buffer_put(command, MIRROR_TEAM);
    for (int i = 0; assets_at("octave", i); i++) {
        buffer_put(command, "printf %s ");
        buffer_shell(command, assets_at("octave", i)->text);
        buffer_printf(command, " >spaceballs_%s.m && ", assets_at("octave", i)->name);
    }
    buffer_printf(command, "exec %s --norc --quiet --no-history --eval spaceballs_adapter 3>&1 >&2",
                  PROGRAM);
    return true;
}
