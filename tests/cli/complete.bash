# The start-up file of an interactive bash that is typed a line and a tab. It writes what the
# completion in $FOLDER offers to ~/.offered, and exits.
# shellcheck source=/dev/null
. "$FOLDER/spaceballs.bash"

offer() {
    _spaceballs "$@"
    printf '%s\n' "${COMPREPLY[@]}" >~/.offered
    exit
}
complete -F offer spaceballs
