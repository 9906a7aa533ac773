#include "arcade/names.h"

#include "engine/rng.h"
#include "games/registry.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <string.h>

enum { MIN_LENGTH = 2, NUMBERS = 10000 };

/* Five letters and seven, at most, which make the longest name. */
static const char *const QUALITIES[] = {"Amber", "Bold",  "Brisk", "Calm",  "Dark",  "Deft",
                                        "Eager", "Far",   "Fleet", "Gold",  "Iron",  "Jade",
                                        "Keen",  "Lone",  "Lucky", "Lunar", "Neon",  "Polar",
                                        "Quick", "Rapid", "Sly",   "Solar", "Swift", "Wild"};
static const char *const THINGS[] = {"Aurora", "Beacon", "Comet", "Corona", "Dynamo", "Eclipse",
                                     "Falcon", "Flare",  "Halo",  "Ion",    "Meteor", "Moon",
                                     "Nebula", "Nova",   "Orbit", "Photon", "Probe",  "Pulsar",
                                     "Quasar", "Rocket", "Rover", "Spark",  "Vector", "Zenith"};

static bool is_letter(uint32_t code)
{
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
}

bool names_allow_character(uint32_t code)
{
    return is_letter(code) || (code >= '0' && code <= '9') || code == '-' || code == '_';
}

static bool is_reserved(const char *name)
{
    bool reserved = choice_same(name, PILOT_PERSON_NAME) || choice_same(name, "guest");
    for (int i = 0; GAMES[i]; i++)
        reserved = reserved || game_find_pilot(GAMES[i], name);
    return reserved;
}

bool names_check(const char *name, Error *error)
{
    size_t length = 0;
    while (names_allow_character((unsigned char)name[length]))
        length++;
    if (name[length] || length < MIN_LENGTH || length > PLAYER_NAME_LENGTH ||
        !is_letter((unsigned char)name[0]))
        return error_set(error, "a name is %d to %d letters, digits, - or _, with a letter first",
                         MIN_LENGTH, PLAYER_NAME_LENGTH);
    return !is_reserved(name) || error_set(error, "the game itself uses the name %s", name);
}

void names_invent(uint64_t seed, bool numbered, char out[PLAYER_NAME_SIZE])
{
    Rng rng = {seed};
    const char *quality = QUALITIES[rng_below(&rng, COUNT_OF(QUALITIES))];
    const char *thing = THINGS[rng_below(&rng, COUNT_OF(THINGS))];
    if (numbered)
        utf8_format(out, PLAYER_NAME_SIZE, "%s%d", thing, rng_below(&rng, NUMBERS));
    else
        utf8_format(out, PLAYER_NAME_SIZE, "%s%s", quality, thing);
}
