# Completion of spaceballs(6) for fish. The program knows the candidates: see src/cli/completion.h.

function __spaceballs_complete
    set -l words (commandline -opc)
    set -l partial (commandline -ct | string trim -lc \"\')
    set -l program (string replace -r '^~' $HOME -- $words[1])
    command -q $program; or set program spaceballs
    command -q $program; or return
    set -l lines ($program __complete $words[2..] "$partial" 2>/dev/null)
    set -q lines[1]; or return

    set -l header (string split -m 1 \t -- $lines[1])
    set -l found $lines[2..]
    set -l rest (string sub -s (math 1 + (string length -- "$header[2]")) -- "$partial")
    # For a command that it does not know, fish completes paths.
    switch $header[1]
        case files
            set -a found (complete -C "__spaceballs_unknown $rest")
        case folders
            set -a found (complete -C "__spaceballs_unknown $rest" | string match -r '.*/$')
    end
    string join \n -- "$header[2]"$found
end

complete -c spaceballs -f -a '(__spaceballs_complete)'
