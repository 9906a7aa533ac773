#include "cli/publish.h"

#include "contest/standings_text.h"
#include "os/folder.h"

void publish_csv(const Standings *standings, Buffer *out)
{
    standings_write_table(standings, 0, out);
}

bool publish_check_folder(const char *folder, Error *error)
{
    return folder_make(folder, error);
}

bool publish_report(const char *folder, const Standings *standings, const BestGames *best,
                    Error *error)
{
    (void)standings, (void)best;
    return publish_check_folder(folder, error);
}
