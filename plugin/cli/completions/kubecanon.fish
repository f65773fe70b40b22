# Completion for fish. The program gives the candidates, then a line that says what to offer if
# there are none: ":0" for files, ":16" for folders, ":4" for nothing.

function __kubecanon_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l lines ($words[1] __complete $words[2..] "$word" 2>/dev/null)
    if set -q lines[2]
        printf '%s\n' $lines[1..-2]
        return
    end
    set -l option (string match --regex -- '^--[^=]*=' "$word")
    set -l path (string replace --regex -- '^--[^=]*=' '' "$word")
    if test "$lines" = :0
        printf '%s\n' "$option"(__fish_complete_path "$path")
    else if test "$lines" = :16
        printf '%s\n' "$option"(__fish_complete_directories "$path")
    end
end

complete --command kubecanon --no-files --arguments '(__kubecanon_complete)'
