# Completion of spaceballs(6) for bash. The program knows the candidates: see src/cli/completion.h.

_spaceballs() {
    local line=${COMP_LINE:0:COMP_POINT} words=() last=0 word program paths kept candidate
    # bash splits --red=exec:./pilot at each sign, so join the pieces that no space separates.
    for word in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        [[ $line == [[:space:]]* && ${words[0]-} ]] && last=$((last + 1))
        line=${line#"${line%%[![:space:]]*}"}
        word=${line:0:${#word}}
        line=${line:${#word}}
        words[last]+=${word//[\"\']/}
    done
    program=$(type -P "${1/#\~/$HOME}") || program=spaceballs # $1 may be an alias
    local partial=${words[last]} found=()
    {
        IFS=$'\t' read -r paths kept || return
        while IFS=$'\t' read -r candidate _; do
            [[ $kept$candidate == "$partial"* ]] && found+=("$candidate")
        done
    } < <("$program" __complete "${words[@]:1}" 2>/dev/null)
    [[ ${#found[@]} == 1 && ${found[0]} == *: ]] && compopt -o nospace
    if [[ $paths != none ]]; then
        local action=file
        [[ $paths == folders ]] && action=directory
        compopt -o filenames
        while IFS= read -r candidate; do
            found+=("$candidate")
        done < <(compgen -A "$action" -- "${partial#"$kept"}")
    fi
    # bash replaces only $2, which is the piece after the last sign.
    COMPREPLY=()
    for candidate in "${found[@]}"; do
        candidate=$kept$candidate
        COMPREPLY+=("${candidate#"${partial%"$2"}"}")
    done
}

complete -F _spaceballs spaceballs
