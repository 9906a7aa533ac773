#include "ui/game/daily_view.h"

#include "os/date.h"
#include "text/utf8.h"
#include "ui/game/daily.h"

#include <ctype.h>
#include <stdlib.h>

enum { SPLIT_SHOWN_TICKS = 200 };

void daily_time_to_next(char out[SCENE_WORD_SIZE])
{
    const int minutes = (date_seconds_to_next_day() + 59) / 60;
    if (minutes < 60)
        utf8_format(out, SCENE_WORD_SIZE, "%d min", minutes);
    else
        utf8_format(out, SCENE_WORD_SIZE, "%d h", (minutes + 30) / 60);
}

const char *daily_next_title(void)
{
    return DAILY_RULES[daily_on(date_add(date_today(), 1)).kind].title;
}

static char letter_of(Medal medal)
{
    return (char)toupper(MEDAL_NAMES[medal][0]);
}

/* Among other balls, a ring would be taken for one of them. */
static bool best_is_a_ring(const DailyRace *race)
{
    return race->daily->rules->seat_count == 1;
}

static const char *best_mark(const DailyRace *race)
{
    return best_is_a_ring(race) ? "○" : "+";
}

static void draw_ghosts(const DailyRace *race, const LiveGame *live, Scene *scene)
{
    const Daily *daily = race->daily;
    const void *state = live->session->state;
    const char letter = letter_of(race->next);
    const int tick = daily_race_attempt(race)->counts.ticks + live->ticks_ahead;
    if (tick == 0 || daily_race_attempt(race)->status != ATTEMPT_RUNNING)
        return;
    scene_glyph(scene, ROLE_ACCENT,
                daily_ghost_position(race->daily->id.kind, &daily->planned,
                                     daily_slowness(daily, race->next), state, tick),
                (uint32_t)letter, letter);
    const bool ring = best_is_a_ring(race);
    if (race->best.ticks > 0)
        scene_glyph(scene, ROLE_BLUE,
                    daily_ghost_position(race->daily->id.kind, &race->best, 1, state, tick),
                    ring ? U'○' : '+', ring ? 'o' : '+');
}

/* Adds how far the run was behind a ghost at the latest checkpoint, if the ghost passed that. */
static void add_split(const DailyRace *race, Scene *scene, const char *name, const Ghost *ghost,
                      double slowness)
{
    const DailyKind kind = race->daily->id.kind;
    const int last = race->run.split_count - 1;
    char gap[SCENE_WORD_SIZE];
    if (last >= ghost->split_count)
        return;
    const int behind = daily_split_score(kind, &race->run, last) -
                       (int)lround(daily_split_score(kind, ghost, last) * slowness);
    if (race->daily->rules->unit)
        utf8_format(gap, sizeof gap, "%+d", behind);
    else
        utf8_format(gap, sizeof gap, "%+.2f", behind * TICK_SECONDS);
    scene_panel_value(&scene->right, name, behind > 0 ? ROLE_WARNING : ROLE_FUEL, "%s", gap);
    utf8_append(scene->right.brief.text, SCENE_TEXT_SIZE, " %s %s", name, gap);
}

static void draw_splits(const DailyRace *race, Scene *scene)
{
    const Ghost *run = &race->run;
    const Daily *daily = race->daily;
    const char *checkpoint = daily->rules->checkpoint;
    if (run->split_count == 0)
        return;
    const int split = run->splits[run->split_count - 1];
    scene_panel_gap(&scene->right);
    if (daily->rules->unit)
        scene_panel(&scene->right, ROLE_PLAIN, "at %s %d", checkpoint, run->split_count);
    else
        scene_panel(&scene->right, ROLE_PLAIN, "%s %-*d%.2f", checkpoint,
                    7 - utf8_width(checkpoint), run->split_count, split * TICK_SECONDS);
    add_split(race, scene, MEDAL_NAMES[race->next], &daily->planned,
              daily_slowness(daily, race->next));
    add_split(race, scene, "best", &race->best, 1);
    /* This is nearer to where the eye is. The game's own advice matters more. */
    if (run->ticks < split + SPLIT_SHOWN_TICKS && scene->right.brief.text[0] &&
        !scene->advice.text[0])
        scene_caption(&scene->advice, ROLE_PLAIN, "%s %d:%s", checkpoint, run->split_count,
                      scene->right.brief.text);
}

/* During a race against the clock, only the medal that the ghost flies for is shown. */
static void draw_medals(const DailyRace *race, const DailyResult *result, Panel *panel)
{
    const char letter[] = {letter_of(race->next), '\0'};
    const bool counted = race->daily->rules->unit != NULL;
    const double scale = counted ? 1 : TICK_SECONDS;
    for (int medal = MEDAL_ACE; medal > MEDAL_NONE; medal--) {
        const bool earned = result && (int)result->medal >= medal;
        const bool flies = medal == (int)race->next;
        const Role role = earned ? ROLE_FUEL : ROLE_FAINT;
        scene_panel(panel, flies ? ROLE_ACCENT : role, "%s %-6s %4.*f %s", earned ? "★" : "☆",
                    MEDAL_NAMES[medal], counted ? 0 : 1, race->daily->medal_scores[medal] * scale,
                    flies ? letter : "");
        panel->lines[panel->count - 1].minor = !flies && !counted;
    }
    if (result)
        scene_panel(panel, ROLE_BLUE, "%s best  %*.*f", best_mark(race), counted ? 5 : 6,
                    counted ? 0 : 2,
                    daily_score(result->kind, result->ticks, result->spent) * scale);
    if (result && result->assisted)
        scene_panel(panel, ROLE_FAINT, "  target key");
}

/* Returns the run's limit if that is an allowance which play uses up, or NULL. */
static const Condition *allowance_of(const DailyRace *race)
{
    const MissionGoal *limit = &race->daily->mission.limit;
    return limit->count > 0 && limit->conditions[0].bound > 0 ? limit->conditions : NULL;
}

static void draw_allowance(const DailyRace *race, const void *state, Panel *panel)
{
    const Condition *allowance = allowance_of(race);
    if (!allowance)
        return;
    const double used = allowance->counter->read(state);
    scene_panel_value(panel, allowance->counter->name,
                      2 * used > allowance->bound ? ROLE_WARNING : ROLE_PLAIN, "%.0f of %.0f", used,
                      allowance->bound);
}

static void draw_panel(const DailyRace *race, Scene *scene)
{
    const int streak = progress_streak(daily_race_progress(race), date_today());
    Panel *panel = &scene->right;
    char date[DATE_TEXT_SIZE];
    char wait[SCENE_WORD_SIZE];
    date_format(race->daily->id.date, date);
    daily_time_to_next(wait);
    if (panel->count > 0)
        scene_panel_gap(panel);
    if (daily_race_attempt(race)->practice)
        scene_panel(panel, ROLE_WARNING, "DAILY: practice");
    else
        scene_panel(panel, ROLE_ACCENT, "DAILY");
    draw_medals(race, progress_day(daily_race_progress(race), race->daily->id), panel);
    panel->brief = (Caption){ROLE_PLAIN};
    if (daily_race_attempt(race)->status == ATTEMPT_RUNNING)
        draw_splits(race, scene);
    const int first_minor = panel->count;
    scene_panel_gap(panel);
    scene_panel(panel, ROLE_PLAIN, "%s", date);
    if (streak > 0)
        scene_panel(panel, ROLE_FUEL, "%d day%s in a row", streak, plural(streak));
    scene_panel(panel, ROLE_FAINT, "new in %s:", wait);
    scene_panel(panel, ROLE_FAINT, "%s", daily_next_title());
    scene_panel_demote(panel, first_minor);
}

/* The title shows the score so far, unless the game has a warning there. */
static void draw_title(const DailyRace *race, const Session *session, Caption *title)
{
    const DailyRules *rules = race->daily->rules;
    const int spent = daily_spent(race->daily->id.kind, session->state);
    if (title->role == ROLE_WARNING || title->role == ROLE_RED)
        return;
    if (rules->unit)
        scene_caption(title, ROLE_PLAIN, "%s · %d %s%s", rules->title, spent, rules->unit,
                      plural(spent));
    else
        scene_caption(title, ROLE_PLAIN, "%s · %d s", rules->title,
                      session->attempt->counts.ticks / TICKS_PER_SECOND);
}

/* Between runs that have spent the same, time decides. */
static void compare_with_best(const DailyResult *run, const DailyResult *best, Scene *scene)
{
    char gap[SCENE_WORD_SIZE];
    if (run->spent != best->spent)
        daily_format_score(run->kind, abs(run->spent - best->spent), gap);
    else
        utf8_format(gap, sizeof gap, "%.2f s", abs(run->ticks - best->ticks) * TICK_SECONDS);
    if (daily_result_beats(run, best))
        scene_banner(scene, ROLE_FUEL, "★ your best yet, by %s ★", gap);
    else
        scene_banner(scene, ROLE_PLAIN, "%s behind your best", gap);
}

static void show_result(const DailyRace *race, Scene *scene)
{
    static const Role roles[MEDAL_COUNT] = {ROLE_PLAIN, ROLE_ORANGE, ROLE_SILVER, ROLE_FUEL,
                                            ROLE_ACCENT};
    const Daily *daily = race->daily;
    const DailyResult result = daily_race_result(race, &race->run);
    const Medal medal = result.medal;
    char text[SCENE_WORD_SIZE];
    daily_result_format(&result, text);
    scene_banner(scene, roles[medal], "%s, %s medal", text, daily_medal_word(medal));
    scene_headline(scene, "%s", medal == MEDAL_NONE ? "DONE" : "");
    for (const char *c = MEDAL_NAMES[medal]; medal != MEDAL_NONE && *c; c++)
        utf8_append(scene->headline, sizeof scene->headline, "%c", toupper(*c));
    if (attempt_is_assisted(daily_race_attempt(race)))
        scene_banner(scene, ROLE_FAINT, "played with the target key");
    if (race->before.ticks > 0)
        compare_with_best(&result, &race->before, scene);
    if (medal < MEDAL_ACE) {
        daily_format_score(
            result.kind,
            daily_ghost_score(result.kind, &race->run) - daily->medal_scores[medal + 1], text);
        scene_banner(scene, ROLE_PLAIN, "%s %s %s", text,
                     daily->rules->unit ? "too many for" : "short of", MEDAL_NAMES[medal + 1]);
    }
    if (daily_race_attempt(race)->on_the_day && date_today() > daily->id.date)
        scene_banner(scene, ROLE_PLAIN, "A new daily is out, in the menu.");
}

/* `reason` is what the game says of its own ending, if anything. */
static void show_no_result(const DailyRace *race, const Session *session, const Caption *reason,
                           Scene *scene)
{
    const Attempt *attempt = session->attempt;
    const DailyKind kind = race->daily->id.kind;
    char text[SCENE_WORD_SIZE];
    scene_banner(scene, ROLE_WARNING, "NO RESULT");
    scene_headline(scene, attempt->status == ATTEMPT_WON ? "DONE" : "MISSED");
    if (attempt->status == ATTEMPT_WON) {
        daily_format_score(
            kind, daily_score(kind, attempt->counts.ticks, daily_spent(kind, session->state)),
            text);
        scene_banner(scene, ROLE_PLAIN, "%s, in practice", text);
    } else if (attempt->broken && allowance_of(race)) {
        scene_banner(scene, ROLE_PLAIN, "too many %s", attempt->broken->counter->name);
    } else {
        const char *loss = race->daily->rules->loss;
        scene_banner(scene, ROLE_PLAIN, "%s", loss ? loss : reason->text);
    }
}

static void show_banner(const DailyRace *race, const Session *session, const Caption *reason,
                        Scene *scene)
{
    char text[4 * SCENE_TEXT_SIZE];
    if (session->attempt->status == ATTEMPT_RUNNING) {
        utf8_format(text, sizeof text, "%s The ghost %c sets the pace for %s",
                    race->daily->rules->brief, letter_of(race->next), MEDAL_NAMES[race->next]);
        if (race->best.ticks > 0)
            utf8_append(text, sizeof text, ", and %s is your best", best_mark(race));
        utf8_append(text, sizeof text, ".");
        goals_brief(race->goals, text);
        return;
    }
    if (race->won)
        show_result(race, scene);
    else
        show_no_result(race, session, reason, scene);
    goals_say(race->goals, ROLE_ACCENT, "{retry} again · {menu} menu");
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const DailyRace *race = self;
    Caption reason;
    if (goals_take_banner(race->goals, &reason))
        show_banner(race, live->session, &reason, scene);
    draw_title(race, live->session, &scene->title);
    daily_draw(race->daily->id.kind, live->session->state, scene);
    draw_ghosts(race, live, scene);
    draw_allowance(race, live->session->state, &scene->right);
    draw_panel(race, scene);
}

static int score_on_leg(DailyKind kind, const Ghost *ghost, int split)
{
    return daily_split_score(kind, ghost, split) -
           (split > 0 ? daily_split_score(kind, ghost, split - 1) : 0);
}

/* Returns how much more than the medal's ghost the run spent on the way to one checkpoint. */
static int loss_on_leg(const DailyRace *race, int split, Medal medal)
{
    const int planned = score_on_leg(race->daily->id.kind, &race->daily->planned, split);
    return score_on_leg(race->daily->id.kind, &race->run, split) -
           (int)lround(planned * daily_slowness(race->daily, medal));
}

/* The leg is chosen against gold whatever the result, so that it is known while the run is young
 * and its start can be kept. The loss that is named is against the medal that the run missed. */
static TurningPoint worst_leg(const DailyRace *race)
{
    const Ghost *run = &race->run;
    const DailyRules *rules = race->daily->rules;
    const Medal medal = daily_medal(race->daily, daily_ghost_score(race->daily->id.kind, run));
    const Medal missed = (Medal)int_min((int)medal + 1, MEDAL_ACE);
    const int legs = int_min(run->split_count, race->daily->planned.split_count);
    char text[SCENE_WORD_SIZE];
    int worst = 0;
    for (int leg = 1; leg < legs; leg++)
        if (loss_on_leg(race, leg, MEDAL_GOLD) > loss_on_leg(race, worst, MEDAL_GOLD))
            worst = leg;
    if (legs == 0 || loss_on_leg(race, worst, missed) <= 0)
        return (TurningPoint){0};
    const int tick = run->splits[worst];
    int start = worst > 0 ? run->splits[worst - 1] : 0;
    if (rules->unit) /* nothing was spent until the leg's first throw or shot */
        start = int_min(tick, ghost_tick_of_spending(run, ghost_spent_by(run, start) + 1) - 1);
    TurningPoint point = {tick, tick - start, ghost_position(run, tick), true};
    daily_format_score(race->daily->id.kind, loss_on_leg(race, worst, missed), text);
    utf8_format(point.lines[0], SCENE_TEXT_SIZE, "Decided at %s %d (circled):", rules->checkpoint,
                worst + 1);
    utf8_format(point.lines[1], SCENE_TEXT_SIZE, "there you lost %s to %s", text,
                MEDAL_NAMES[missed]);
    return point;
}

TurningPoint daily_turning_point(const void *self)
{
    const DailyRace *race = self;
    const Session *session = race->goals->screen->live->session;
    if (session->attempt->status != ATTEMPT_LOST)
        return worst_leg(race);
    TurningPoint point = {session->tick, TURNING_POINT_LEAD_IN_TICKS,
                          session->game->position(session->state, 0), true};
    utf8_format(point.lines[0], SCENE_TEXT_SIZE,
                "Decided at %.1f s (circled):", session->tick * TICK_SECONDS);
    utf8_format(point.lines[1], SCENE_TEXT_SIZE, "the run ended short of %s %d",
                race->daily->rules->checkpoint,
                session->game->time_trial->checkpoints(session->state) + 1);
    return point;
}

const ListenerType DAILY_VIEW_LISTENER = {.draw = draw};
