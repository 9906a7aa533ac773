#include "play/stopwatch.h"

#include "engine/vec.h"

/* The time between two looks. Less would time short sleeps better, and take more of a processor. */
#define SETTLE_SECONDS 0.02

/* Waits for the disk and for a processor are the machine's doing. They are charged at these rates
 * only so that no answer can take for ever. */
#define ON_DISK_RATE 0.1
#define RUNNABLE_RATE 0.002

static double routine_seconds(const Stopwatch *watch)
{
    return SETTLE_SECONDS * (1 + watch->skipped_looks);
}

void stopwatch_start_lap(Stopwatch *watch, double now)
{
    watch->lap = (Charge){0};
    watch->lap_asleep = 0;
    watch->read_at = now;
}

void stopwatch_read(Stopwatch *watch, double now)
{
    watch->total.unsettled += now - watch->read_at;
    watch->lap.unsettled += now - watch->read_at;
    watch->read_at = now;
}

double stopwatch_due(const Stopwatch *watch, TimeLimits limits)
{
    const double to_limit = lesser(limits.total - charge_at_most(watch->total),
                                   limits.lap - charge_at_most(watch->lap));
    const double to_look = lesser(routine_seconds(watch) - watch->total.unsettled,
                                  SETTLE_SECONDS - watch->lap.unsettled);
    return watch->read_at + lesser(to_limit, to_look);
}

void stopwatch_settle(Stopwatch *watch, Usage usage, bool answered)
{
    static const double rates[] = {
        [PROCESS_ASLEEP] = 1, [PROCESS_ON_DISK] = ON_DISK_RATE, [PROCESS_RUNNABLE] = RUNNABLE_RATE};
    const double passed = watch->total.unsettled;
    const double busy = clamp(usage.cpu_seconds - watch->cpu_settled, 0, passed);
    /* A look is not instant, and may miss a hand-over between processes. So a wait counts only if
     * the look before saw one too. */
    const Wakefulness state = watch->waited_before ? usage.wakefulness : PROCESS_RUNNABLE;
    /* One look stands for all the time since the last, unless that is so long that we ourselves
     * must have been stopped. */
    const double waited =
        answered ? 0 : rates[state] * lesser(passed - busy, 2 * routine_seconds(watch));
    const double lap_share = passed > 0 ? watch->lap.unsettled / passed : 0;
    watch->total = (Charge){watch->total.settled + busy + waited};
    watch->lap = (Charge){watch->lap.settled + lap_share * (busy + waited)};
    watch->lap_asleep += state == PROCESS_ASLEEP ? lap_share * waited : 0;
    watch->waited_before = !answered && usage.wakefulness != PROCESS_RUNNABLE;
    /* The system reports processor time a little late, so a little is carried over. The rest was
     * used between answers or on other cores, and is free. The sum falls if a process ends that
     * nobody waits for. */
    watch->cpu_settled = clamp(watch->cpu_settled + busy, usage.cpu_seconds - SETTLE_SECONDS,
                               usage.cpu_seconds + SETTLE_SECONDS);
}
