/* A real OpenSSH server on loopback, whose keys and settings are in the test's folder. It lets in
 * only the account that runs the test, with that folder as its home, and ends with the test. */
#pragma once

/* The start of a shell command that logs in; the remote command follows. */
#define SSH "ssh -F ssh_config -t server"

/* Skips the test unless ssh and sshd are installed and this account can log in. */
void sshd_require(void);

/* `extra` goes at the end of its sshd_config. */
void sshd_start(const char *extra);
void sshd_stop(void);

const char *sshd_account(void);

/* For a test whose programs start an sshd themselves, even if its account has no login. */
void sshd_allow_this_account(void);
