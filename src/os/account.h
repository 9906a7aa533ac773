/* The user account that runs the program, and the owners of the files that it makes. */
#pragma once

#include "text/error.h"

unsigned long account_number(void);
long account_process_number(void);

/* The login name; empty if it is not known. */
const char *account_name(void);

/* The name of this machine; empty if it is not known. */
const char *account_machine(void);

/* Root may be working in somebody else's home, as after `su` or `sudo -E`, and what it left there
 * as its own the owner could not write. So root gives a file or folder that it has just made to the
 * owner of `folder`, which holds it. For any other account this does nothing. */
void account_give_to_owner(int fd, const char *folder);

/* When run as root, permanently switches to the account that owns the folder. For any other account
 * this does nothing. */
bool account_become_owner(const char *folder, Error *error);
