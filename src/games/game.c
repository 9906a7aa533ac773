#include "games/game.h"

#include "text/choice.h"

#include <assert.h>
#include <string.h>

static Command fly_idle(void *memory, const void *state, int seat)
{
    (void)memory, (void)state, (void)seat;
    return (Command){0};
}

const BuiltinPilot PILOT_IDLE = {
    .name = "idle", .about = "never moves", .fly = fly_idle, .unranked = true};

bool game_has(const Game *game, Capability capability)
{
    switch (capability) {
    case CAPABILITY_CONTEST:
        return game->contest;
    case CAPABILITY_LADDER:
        return game->ranking == RANK_WINS && game->pilots && game->seats.max == 2;
    case CAPABILITY_PUBLIC:
        return game->sharing && game->sharing->public_room;
    case CAPABILITY_VOYAGE:
        return game->voyage;
    }
    return false;
}

int game_pilot_names(const Game *game, const char *names[GAME_MAX_PILOTS + 1])
{
    int count = 0;
    for (; game->pilots && game->pilots[count]; count++) {
        assert(count < GAME_MAX_PILOTS);
        names[count] = game->pilots[count]->name;
    }
    names[count] = NULL;
    return count;
}

const BuiltinPilot *game_find_pilot(const Game *game, const char *name)
{
    const char *names[GAME_MAX_PILOTS + 1];
    game_pilot_names(game, names);
    const int index = choice_find(names, name);
    return index < 0 ? NULL : game->pilots[index];
}

int game_rung(const Game *game, const BuiltinPilot *pilot)
{
    int below = 0;
    for (const BuiltinPilot *const *other = game->pilots; *other != pilot; other++)
        below += !(*other)->unranked;
    return pilot->unranked ? 0 : below + 1;
}

int game_action_count(const Game *game)
{
    int count = 0;
    while (game->controls->actions[count].name)
        count++;
    assert(count <= MAX_ACTIONS);
    return count;
}

int game_rule_set_count(const Game *game)
{
    int count = 0;
    while (game->rule_sets && game->rule_sets[count])
        count++;
    return count;
}

int game_revision(const Game *game, int rule_set)
{
    return game->rule_set_revisions ? game->rule_set_revisions[rule_set] : game->revision;
}

int game_board_revision(const Game *game, const char *board)
{
    const size_t length = strcspn(board, ", ");
    for (int i = 0; i < game_rule_set_count(game); i++)
        if (strlen(game->rule_sets[i]) == length &&
            choice_same_start(game->rule_sets[i], board, length))
            return game_revision(game, i);
    return game_revision(game, 0);
}
