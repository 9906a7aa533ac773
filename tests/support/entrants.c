#include "support/entrants.h"

#include "os/confinement.h"
#include "os/folder.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

void entrants_add(const char *folder, const char *name, const char *text)
{
    char path[FILE_PATH_SIZE];
    Error error;
    REQUIRE(folder_make(folder, &error) && file_path(path, &error, "%s/%s", folder, name), "%s",
            error.message);
    test_write_file(path, text);
}

void entrants_shell(const char *command)
{
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "`%.500s` failed: %.1500s%.500s", command, run.out, run.err);
}

static void require_landlock(int version)
{
    Confinement confinement = {0};
    Error error;
    const bool enough = confinement_open(&confinement, &error) && confinement.landlock >= version;
    confinement_close(&confinement);
    if (!enough)
        ck_abort_msg(SKIP_MARK "this machine lacks version %d of Landlock", version);
}

void entrants_require_confinement(void)
{
    require_landlock(1);
}

void entrants_cap_landlock(int version)
{
    char text[16];
    if (version > 0)
        require_landlock(version);
    snprintf(text, sizeof text, "%d", version);
    setenv("SPACEBALLS_LANDLOCK", text, true);
}
