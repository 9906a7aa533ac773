/* An arcade behind a real OpenSSH server, set up by the very script that `setup` prints. That makes
 * an account, so each test has an /etc of its own, which no other process sees. */
#pragma once

#include "arcade/sample.h"
#include "support/program.h"
#include "support/sshd.h"
#include "support/tmux.h"
#include "support/windows.h"

#define LOGIN "ssh -F visitor_config -l sbplay "
#define WITHOUT_KEY "-o PubkeyAuthentication=no -o BatchMode=no "

/* Skips the test unless it runs as root. */
void use_own_etc(void);

/* `flags` go after `setup`. It also makes the keys ann, bob and cy. */
void start_server(const char *flags);
void stop_server(void);

/* Runs an operator's action, which must succeed, and returns what it prints. */
const char *operate(const char *words);
void await_report(const char *words, const char *text);

/* Each opens a window, and returns its number. */
int connect_as(const char *key);
int sign_up(const char *name);

void choose(int window, const char *label);
void quit(int window);
