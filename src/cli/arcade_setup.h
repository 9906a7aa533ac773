/* The `setup` action prints a shell script with which root makes an arcade's account, and
 * configures sshd and PAM for it. */
#pragma once

#include "cli/options.h"

#define SETUP_SSHD_FOLDER "/etc/ssh/sshd_config.d"
#define SETUP_PAM_FILE "/etc/pam.d/sshd"

/* With the account's name, this begins the name of each file that the script writes. */
#define SETUP_FILE_PREFIX "spaceballs-"

typedef struct {
    const char *keyword, *value;
    bool vital; /* with any other value, the arcade is unsafe or does not work */
} SshdSetting;

/* The lines of sshd_config that every arcade gets. Ends with {0}. */
extern const SshdSetting SETUP_SSHD_SETTINGS[];

bool arcade_print_setup(const Arguments *arguments, Error *error);
