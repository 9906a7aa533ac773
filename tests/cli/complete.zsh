# Usage: zsh -f complete.zsh FOLDER. Prints what the completions there offer at the end of $LINE.
# zsh completes only in its line editor, so a second one runs on a pseudo-terminal.
zmodload zsh/zpty
export FOLDER=$1

setup() {
    fpath=($FOLDER $fpath)
    autoload -U compinit
    compinit -u -C -d $HOME/.zcompdump
    compadd() {
        local -a found
        if (( ! ${@[(I)-[ODA]]} )); then
            builtin compadd -O found "$@"
            print -rl -- $found >>$HOME/.offered
        fi
        builtin compadd "$@"
    }
    offer() {
        BUFFER=$LINE CURSOR=$#LINE
        zle complete-word
        exit
    }
    zle -N zle-line-init offer
}

: >$HOME/.offered
functions setup >$HOME/.zshrc
print setup >>$HOME/.zshrc
ZDOTDIR=$HOME zpty inner zsh -d -i
zpty -r inner >/dev/null
cat $HOME/.offered
