/* Processes that outlive their test. Check ends only the test's process group, which a game on a
 * terminal has left. One that is hung up on as it exits can spin in LeakSanitizer for ever. */
#pragma once

/* From now on, a descendant whose parent ends becomes a child of this process. */
void leftovers_adopt(void);

/* Kills every descendant of this process, and waits until none is left. */
void leftovers_end(void);
