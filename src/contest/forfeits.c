#include "contest/forfeits.h"

#include "text/json.h"

#include <inttypes.h>
#include <string.h>

/* -1 if it needs a new one. */
static int find_group(const Forfeits *forfeits, const Conduct *conduct)
{
    int alike = -1;
    for (int i = 0; i < forfeits->group_count; i++) {
        if (forfeits->groups[i].cause != conduct->forfeit)
            continue;
        if (strcmp(forfeits->groups[i].why.message, conduct->why.message) == 0)
            return i;
        alike = i;
    }
    return forfeits->group_count < FORFEITS_MESSAGES ? -1 : alike;
}

bool forfeits_is_new(const Forfeits *forfeits, const Conduct *conduct)
{
    return conduct->forfeit && find_group(forfeits, conduct) < 0;
}

void forfeits_add(Forfeits *forfeits, const Result *result, int seat)
{
    const Conduct *conduct = &result->conduct[seat];
    if (!conduct->forfeit)
        return;
    const int group = find_group(forfeits, conduct);
    forfeits->count++;
    if (group >= 0)
        forfeits->groups[group].count++;
    else
        forfeits->groups[forfeits->group_count++] = (ForfeitGroup){
            conduct->forfeit, 1, result->report.seed, result->report.ticks + 1, conduct->why};
}

long forfeits_with_cause(const Forfeits *forfeits, ForfeitCause cause)
{
    long count = 0;
    for (int i = 0; i < forfeits->group_count; i++)
        if (forfeits->groups[i].cause == cause)
            count += forfeits->groups[i].count;
    return count;
}

void forfeits_write(const Forfeits *forfeits, const char *who, Buffer *out)
{
    for (int i = 0; i < forfeits->group_count; i++) {
        const ForfeitGroup *group = &forfeits->groups[i];
        buffer_printf(out, "  %s, ", who);
        if (group->count > 1)
            buffer_printf(out, "%ld games, first at ", group->count);
        buffer_printf(out, "seed %" PRIu64 ", tick %d:\n    %s\n", group->seed, group->tick,
                      group->why.message);
    }
}

void forfeits_write_json(const Forfeits *forfeits, Buffer *out)
{
    json_int(out, "forfeits", forfeits->count);
    json_begin_array(out, "causes");
    for (int i = 0; i < forfeits->group_count; i++) {
        const ForfeitGroup *group = &forfeits->groups[i];
        json_begin_object(out, NULL);
        json_string(out, "cause", FORFEIT_NAMES[group->cause]);
        json_int(out, "games", group->count);
        json_uint(out, "seed", group->seed);
        json_int(out, "tick", group->tick);
        json_string(out, "message", group->why.message);
        json_end_object(out);
    }
    json_end_array(out);
}
