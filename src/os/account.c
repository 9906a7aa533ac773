#include "os/account.h"

#include <grp.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

unsigned long account_number(void)
{
    return geteuid();
}

long account_process_number(void)
{
    return getpid();
}

const char *account_name(void)
{
    const char *name = getenv("LOGNAME");
    return name ? name : "";
}

const char *account_machine(void)
{
    static struct utsname system;
    return uname(&system) >= 0 ? system.nodename : "";
}

void account_give_to_owner(int fd, const char *folder)
{
    struct stat status;
    if (geteuid() != 0 || stat(folder, &status) < 0 || status.st_uid == 0)
        return;
    const int refused =
        fchown(fd, status.st_uid, status.st_gid); /* a file that stays root's is still usable */
    (void)refused;
}

bool account_become_owner(const char *folder, Error *error)
{
    struct stat status;
    if (geteuid() != 0 || stat(folder, &status) < 0 || status.st_uid == 0)
        return true;
    return (setgroups(0, NULL) == 0 && setgid(status.st_gid) == 0 && setuid(status.st_uid) == 0) ||
           error_system(error, "cannot become the owner of %s", folder);
}
