/* Bounds what this process takes of a shared machine. */
#pragma once

/* From now on the process runs only when others leave the processor free, and dumps no core. The
 * kernel ends it after that many seconds by the clock, whatever it is waiting for. */
void allowance_limit(int seconds);
