/* Each pilot of a roster that is accepted reads the same from the command line. */
#include "cli/roster.h"
#include "cli/pilot_name.h"
#include "fuzz/exercise.h"
#include "games/registry.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static Roster roster;
    Error error;
    roster.count = 0;
    if (!roster_read(&roster, registry_game_with(CAPABILITY_CONTEST), exercise_source(bytes, count),
                     &error)) {
        exercise_refusal(&error);
        return 0;
    }
    for (int i = 0; i < roster.count; i++) {
        Pilot again;
        require(pilot_parse(&again, registry_game_with(CAPABILITY_CONTEST), roster.pilots[i].text,
                            &error) &&
                again.kind == roster.pilots[i].kind &&
                (!again.name[0] || again.source == PROGRAM_FOLDER));
    }
    return 0;
}
