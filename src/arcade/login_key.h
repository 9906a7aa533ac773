/* The key with which a visitor has logged in, as sshd tells it under ExposeAuthInfo. */
#pragma once

#include "text/reader.h"

enum { LOGIN_KEY_SIZE = 16384 }; /* the longest RSA key takes 2,800 bytes, and a certificate more */

/* "TYPE BASE64" from the first line that has a key; empty if none has. */
bool login_key_parse(Source source, char key[LOGIN_KEY_SIZE], Error *error);

/* From the file that SSH_USER_AUTH names; empty if it names none. */
bool login_key_load(char key[LOGIN_KEY_SIZE], Error *error);
