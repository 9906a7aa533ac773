#include "os/account.h"

#include <sys/stat.h>
#include <unistd.h>

unsigned long account_number(void)
{
    return geteuid();
}

long account_process_number(void)
{
    return getpid();
}

void account_give_to_owner(int fd, const char *folder)
{
    struct stat status;
    if (geteuid() != 0 || stat(folder, &status) < 0 || status.st_uid == 0)
        return;
    const int refused = fchown(fd, status.st_uid, status.st_gid); /* it still holds the text */
    (void)refused;
}
